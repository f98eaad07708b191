"""steps."""

from pathlib import Path
from typing import Annotated

from typer import Option

import encoders
from encoders.commands import asking, views
from encoders.commands.options import Batch, ForceOption, Input, Solving
from encoders.errors import InputError
from encoders.formats.saving import format_suffix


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

    view = asking.View(
        lambda _, result: result.statement,
        lambda _, result: views.path(result),
        save,
        encoders.StepsResult.blank_json,
    )
    asking.answer(encoders.steps, contents, how, view, asking.keywords(solving, given))
