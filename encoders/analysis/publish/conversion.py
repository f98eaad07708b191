"""A puzzle in another format."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from encoders.analysis.results import DONE
from encoders.analysis.solving.uniqueness import check
from encoders.analysis.workbench.grade import grade
from encoders.engine.settings import Options, Settings
from encoders.errors import InputError, unknown
from encoders.formats.grids import text_grid
from encoders.formats.loading import Source
from encoders.formats.native.puzzle_writer import write_json, write_toml
from encoders.model.puzzle import Puzzle

_SITES = {
    "fpuzzles": "https://www.f-puzzles.com/?load=",
    "sudokupad": "https://sudokupad.app/fpuzzles",
    "penpa": "https://swaroopg92.github.io/penpa-edit/#m=solve&p=",
}
_NOT_KEPT = {
    "text": ("rules_text", "code", "solution", "fog"),
    "iss": ("title", "author", "rules_text", "code", "solution", "fog"),
    "fpuzzles": ("code",),
    "sudokupad": ("code",),
    "penpa": ("code", "fog"),
}


@dataclass(frozen=True)
class Document:
    """A converted puzzle: its text, the suffix for a file of it, and warnings about what was lost."""

    text: str = field(repr=False)
    suffix: str
    warnings: tuple[str, ...] = ()

    status = DONE

    def to_json(self) -> dict[str, Any]:
        return {"input": self.text, "warnings": list(self.warnings)}


def _iss(puzzle: Puzzle) -> str:
    from encoders.formats.iss import writer

    return writer.write(puzzle) + "\n"


_FILES: dict[str, tuple[str, Callable[[Puzzle], str]]] = {
    "toml": (".toml", write_toml),
    "json": (".json", write_json),
    "text": (".txt", text_grid.write),
    "iss": (".txt", _iss),
}
FORMATS = [*_FILES, *_SITES]
_WITH_GRIDS = ("toml", "json", "penpa")


def convert(puzzle: Source, to: str = "toml", **options: Unpack[Options]) -> Document:
    """Write a puzzle as "toml", "json", "text", "iss", "fpuzzles", "sudokupad" or "penpa".

    A rule that the format cannot state is drawn, with a warning, or else refused. A link gets the
    solution, so the puzzle is checked first.
    """
    name, settings = to.lower().replace("-", "").removesuffix("+"), Settings(**options)
    if name not in FORMATS:
        raise unknown("format", to, FORMATS)
    puzzle = settings.load(puzzle)
    if puzzle.layout.grids and name not in _WITH_GRIDS:
        raise InputError(
            f"the format {name} cannot hold overlapping grids; these can: {', '.join(_WITH_GRIDS)}"
        )
    warnings = [*puzzle.reading.warnings_for("file" if name in _FILES else "link"), *_losses(puzzle, name)]
    if name in _FILES:
        suffix, write = _FILES[name]
        return Document(write(puzzle), suffix, tuple(warnings))
    return _link(puzzle, name, warnings, options)


def _losses(puzzle: Puzzle, name: str) -> list[str]:
    """Warnings about the parts of the puzzle, other than its rules, that a format leaves out."""
    warnings = []
    if name in _SITES:
        if puzzle.ignored:
            warnings.append("a link has no place for what was not applied, so that is left out")
    elif name in _NOT_KEPT and (puzzle.reading.is_guess or puzzle.ignored):
        warnings.append("this format has no place for what was guessed or not applied, so that is left out")
    if lost := [part for part in _NOT_KEPT.get(name, ()) if getattr(puzzle, part)]:
        warnings.append(f"this format has no place for the puzzle's {', '.join(lost)}")
    return warnings


def _bears_out_its_solution(puzzle: Puzzle, options: Options) -> bool:
    has_own_digits = puzzle.layout.has_digits(puzzle.solution.values())
    return has_own_digits and grade(puzzle, puzzle.solution, **options).verdict == "right"


def _link(puzzle: Puzzle, site: str, warnings: list[str], options: Options) -> Document:
    from encoders.formats.links.fpuzzles import embedded_rules, writer as fpuzzles
    from encoders.formats.links.penpa import writer as penpa

    write = penpa.payload if site == "penpa" else fpuzzles.payload
    # Writing it once now refuses a puzzle before the search for its solution, not after.
    warnings += write(puzzle).warnings
    if site == "fpuzzles":
        warnings += fpuzzles.add_on_warnings(puzzle)
    if 0 < len(puzzle.solution) < len(puzzle.layout.cells):
        warnings.append("the link holds no solution, since the stored one has blank cells")
    elif puzzle.solution and not _bears_out_its_solution(puzzle, options):
        warnings.append("the stored solution is left out, since it was not shown to solve the puzzle")
        puzzle = replace(puzzle, solution={})
    is_draft = False
    if not puzzle.solution:
        result = check(puzzle, **options)
        is_draft = result.verdict in ("none", "multiple") and not puzzle.ignored and not puzzle.unread
        if result.verdict == "unique" and not puzzle.ignored and not puzzle.reading.is_guess:
            puzzle = replace(puzzle, solution=result.solutions[0].by_cell())
        else:
            warnings.append("the link holds no solution, since the puzzle was not shown to be unique")
    # A draft has no answer to give away, and most other links hold theirs anyway.
    is_answer_secret = not is_draft and len(puzzle.solution) < len(puzzle.layout.cells)
    embed_rules = not (is_answer_secret and embedded_rules.has_unshown_expression(puzzle))
    if not embed_rules:
        warnings.append("the link holds no rules as data, since an expression might give the solution away")
    packed = write(puzzle, embed_rules).packed
    return Document(_SITES[site] + packed + "\n", ".txt", tuple(warnings))
