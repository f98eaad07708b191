"""convert and draw."""

from pathlib import Path
from typing import Annotated

from typer import Option

import encoders
from encoders.analysis.publish.conversion import FORMATS
from encoders.commands import asking
from encoders.commands.options import Batch, ForceOption, Input, OutputOption, Solving
from encoders.formats.saving import format_suffix


def convert(
    given: Input,
    solving: Solving,
    how: Batch,
    to: Annotated[
        str | None,
        Option(
            metavar="FORMAT",
            help=f"{', '.join(FORMATS)}. Default: toml, or json for a FILE so named.",
            autocompletion=lambda: FORMATS,
        ),
    ] = None,
    output: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """Write a puzzle in another format, or as a link to play.

    Example: gridproof convert examples/tile-mover-9x9.toml --to sudokupad
    """
    contents = asking.read(given.puzzle)
    view = asking.as_documents(output, contents, how, force)
    usual = "json" if output and format_suffix(output).lower() == ".json" else "toml"
    options = asking.keywords(solving, given, to=to or usual)
    asking.answer(encoders.convert, contents, how, view, options)


def draw(
    given: Input,
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="FILE", help="An .svg, .png or .html; for a collection, a folder."),
    ],
    solving: Solving,
    how: Batch,
    solution: Annotated[
        bool, Option("--solution", help="Fill in the solution, with its paths or routes.")
    ] = False,
    original: Annotated[
        bool, Option("--original", help="For a link, also show how it was really drawn.")
    ] = False,
    to: Annotated[
        str | None, Option(metavar="FORMAT", help="svg, png or html. Default: as FILE is named.")
    ] = None,
    force: ForceOption = False,
) -> None:
    """Draw a puzzle as a picture, or as a page that steps through its moves.

    Example: gridproof draw examples/box-path-9x9.toml --solution -o box-path.png
    """
    contents = asking.read(given.puzzle)
    if not to and contents.is_collection:
        to = "svg"
    view = asking.as_files(asking.OutputPaths(output, contents, force), lambda picture: picture.content)
    options = asking.keywords(
        solving, given, to=to or format_suffix(output) or "no suffix", solution=solution, original=original
    )
    asking.answer(encoders.draw, contents, how, view, options)
