"""serve."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from encoders.commands import console
from encoders.errors import printable

if TYPE_CHECKING:
    from encoders.web.storage import Storage


def serve(
    puzzle: Annotated[
        str | None,
        Argument(metavar="[PUZZLE]", help="A .toml file to edit or to create, or any other puzzle."),
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="By default, a free port.")] = 0,
    browser: Annotated[bool, Option(help="Open the page in a browser.")] = True,
    fetch: Annotated[bool, Option("--fetch", help="Let the page download short SudokuPad links.")] = False,
) -> None:
    """Set a puzzle in a local page, which answers as you draw.

    Example: gridproof serve mine.toml
    """
    import webbrowser
    from threading import Thread

    from encoders.web import server

    def announce(address: str) -> None:
        console.show([address])
        console.tell("note", "the page is at this address until you press Ctrl-C")
        if browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    server.serve(_storage_for(puzzle, fetch), port, fetch, announce)


def _storage_for(puzzle: str | None, fetch: bool) -> "Storage":
    """Only a puzzle file is saved in place. The page has anything else converted."""
    from encoders.analysis.publish.conversion import convert
    from encoders.formats.loading import read_file
    from encoders.web.opening import new_text
    from encoders.web.storage import Storage

    if puzzle is None:
        return Storage(None, new_text())
    if puzzle.lower().endswith(".toml"):
        if Path(puzzle).exists():
            read_file(Path(puzzle))  # This refuses a file that the page could not show.
        return Storage(Path(puzzle), new_text())
    converted = convert(puzzle, "toml", fetch=fetch)
    for warning in converted.warnings:
        console.tell("warning", printable(warning))
    return Storage(None, converted.text)
