"""A puzzle as a picture or a page."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Unpack

from encoders.analysis.publish.original import original_picture
from encoders.analysis.results import DONE
from encoders.analysis.solving.uniqueness import check
from encoders.analysis.steps.path import StepsResult, scenes_of
from encoders.analysis.workbench.findings import Finding
from encoders.engine.settings import Options, Settings
from encoders.errors import InputError, NoSolutionError, OutOfTimeError, unknown
from encoders.formats.loading import Source
from encoders.formats.saving import format_suffix, require_replaceable, save_file
from encoders.model.puzzle import Puzzle
from encoders.render.pictures import page, png, svg

FORMATS = ("svg", "png", "html")


@dataclass(frozen=True)
class Picture:
    content: bytes = field(repr=False)
    suffix: str
    warnings: tuple[str, ...] = ()

    status = DONE

    def to_json(self) -> dict[str, Any]:
        return {"warnings": list(self.warnings)}


def format_of(name: str, formats: Sequence[str] = FORMATS) -> str:
    form = name.lower().removeprefix(".")
    if form not in formats:
        raise unknown("picture format", form, formats)
    return form


def draw(
    puzzle: Source | Finding | StepsResult,
    file: str | os.PathLike[str] | None = None,
    *,
    to: str | None = None,
    solution: bool = False,
    original: bool = False,
    force: bool = False,
    **options: Unpack[Options],
) -> Picture:
    """Draw a puzzle, with or without its solution, as "svg", "png" or "html": by default as `file` is named.

    The page always has the verdict, and a button that shows the solution. The result of `why`,
    `candidates`, `redundant`, `hint` or `grade` is drawn with its cells marked,
    and that of `steps` as a page. A `file` that may have been written by hand is replaced only with `force`.
    With `original`, an SVG or a PNG of a link also shows, on the left, how the link was really drawn.
    """
    if file:
        source = str(puzzle) if isinstance(puzzle, str | os.PathLike) else ""
        require_replaceable(Path(file), source, force=force)
    asked = to or (format_suffix(Path(file)) if file else "svg")
    if original and isinstance(puzzle, StepsResult | Finding):
        raise InputError("only a link from a puzzle editor has an original drawing")
    if isinstance(puzzle, StepsResult):
        form = format_of(asked, ("html",)) if to or file else "html"
        text, warnings = page.write(puzzle.puzzle, puzzle.statement, list(scenes_of(puzzle)), 0), list[str]()
    elif isinstance(puzzle, Finding):
        form, text, warnings = format_of(asked, ("svg", "png")), puzzle._repr_svg_(), list[str]()
    else:
        form = format_of(asked, ("svg", "png") if original else FORMATS)
        loaded = Settings(**options).load(puzzle)
        on_the_left = original_picture(loaded) if original else ""
        text, warnings = _drawn(loaded, form, solution, options)
        if original:
            text = svg.framed([on_the_left, text])
    if form == "png" and (missing := png.missing_characters(text)):
        warnings.append(f"the PNG lacks {' '.join(missing)}; install a font that has them, or write an SVG")
    picture = Picture(png.from_svg(text) if form == "png" else text.encode(), f".{form}", tuple(warnings))
    if file:
        save_file(Path(file), picture.content)
    return picture


def _drawn(puzzle: Puzzle, form: str, solution: bool, options: Options) -> tuple[str, list[str]]:
    warnings = puzzle.reading.warnings_for("picture")
    if puzzle.fog:
        warnings.append("the fog is not drawn, so every clue shows")
    if not solution and form != "html":
        return svg.write(puzzle), warnings
    result = check(puzzle, **options)
    shown = next(iter(result.solutions), None)
    if form == "html":
        scenes = list(page.scenes_of(puzzle, shown, result.code))
        return page.write(puzzle, result.statement, scenes, len(scenes) - 1 if solution else 0), warnings
    if not shown:
        raise (NoSolutionError if result.verdict == "none" else OutOfTimeError)(result.statement)
    if result.verdict != "unique":
        warnings.append(f"this is only one solution; {result.statement}")
    return svg.write(puzzle, shown), warnings
