"""steps."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap
from typing import Annotated

from typer import Option

import encoders
from encoders.commands import asking, views
from encoders.commands.options import Batch, ForceOption, Input, Solving
from encoders.errors import InputError, printable
from encoders.formats.saving import format_suffix

_WIDTH = 110


def steps(
    given: Input,
    solving: Solving,
    how: Batch,
    draw: Annotated[
        Path | None, Option(metavar="FILE", help="Also write an .html page that replays the path.")
    ] = None,
    force: ForceOption = False,
) -> None:
    """Solve a puzzle step by step, with a reason for each, and rate how hard it is.

    Example: gridproof steps examples/classic.txt
    """
    if draw and format_suffix(draw).lower() in (".svg", ".png"):
        raise InputError("a solving path is drawn as a page; name an .html file")
    contents = asking.read(given.puzzle)
    pages = asking.OutputPaths(draw, contents, force) if draw else None

    def save(name: str, path: "encoders.StepsResult") -> dict[str, str]:
        if not pages or not path.steps:
            return {}
        return {"picture": pages.save(name, ".html", encoders.draw(path).content)}

    view = asking.View(lambda _, result: result.statement, _in_full, save, encoders.StepsResult.blank_json)
    asking.answer(encoders.steps, contents, how, view, asking.keywords(solving, given))


def _in_full(_: str, result: "encoders.StepsResult") -> Iterator[str]:
    yield from views.heading(result.puzzle)
    yield from views.grid(result.puzzle)
    yield ""
    for index, step in enumerate(result.steps):
        if index == result.stuck_at:
            yield "Here a solver is stuck. The steps below use clues that the fog still hides."
        text = printable(f"{step.title}: {step.text}")
        number = f"{index + 1:3}. "
        yield from wrap(
            text, _WIDTH, initial_indent=number, subsequent_indent="     ", break_on_hyphens=False
        )
    if result.hardest:
        hardest = [f"{index + 1} ({result.steps[index].title})" for index in result.hardest]
        yield from ["", f"Hardest steps: {'; '.join(hardest)}"]
    yield from views.scope(result)
    yield printable(result.statement)
