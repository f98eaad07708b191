"""A puzzle in another format."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from encoders.analysis.results import DONE
from encoders.analysis.uniqueness import check
from encoders.engine.settings import Options, Settings
from encoders.errors import unknown
from encoders.formats import text_grid
from encoders.formats.puzzle_writer import write_json, write_toml
from encoders.formats.reading import Source
from encoders.model.puzzle import Puzzle

_SITES = {"fpuzzles": "https://www.f-puzzles.com/?load=", "sudokupad": "https://sudokupad.app/fpuzzles"}
_NOT_KEPT = {
    "text": ("rules_text", "code", "solution", "fog"),
    "iss": ("title", "author", "rules_text", "code", "solution", "fog"),
}


@dataclass(frozen=True)
class Document:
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


def convert(puzzle: Source, to: str = "toml", **options: Unpack[Options]) -> Document:
    """Write a puzzle as "toml", "json", "text", "iss", "fpuzzles" or "sudokupad".

    A rule that the format cannot state is drawn, with a warning, or else refused. A link gets the
    solution, so the puzzle is checked first.
    """
    name, settings = to.lower().replace("-", ""), Settings(**options)
    if name not in FORMATS:
        raise unknown("format", to, FORMATS)
    puzzle = settings.load(puzzle)
    warnings = list(puzzle.warnings)
    if puzzle.ignored:
        fate = "are written as comments" if name == "toml" else "are left out"
        warnings.append(f"these were not applied, and {fate}: {', '.join(puzzle.ignored_summary)}")
    if lost := [part for part in _NOT_KEPT.get(name, ()) if getattr(puzzle, part)]:
        warnings.append(f"this format has no place for the puzzle's {', '.join(lost)}")
    if name in _FILES:
        suffix, write = _FILES[name]
        return Document(write(puzzle), suffix, tuple(warnings))
    from encoders.formats.links import fpuzzles_writer

    _, only_drawn = fpuzzles_writer.payload(puzzle)  # Refuse before the search, not after it.
    warnings += [
        f"{kind} is drawn and explained, but the link's logic does not hold it" for kind in only_drawn
    ]
    if name == "fpuzzles":
        warnings += fpuzzles_writer.add_on_warnings(puzzle)
    if puzzle.fog and puzzle.fog.triggers:
        warnings.append(
            "this format has no place for the fog's triggers, so a correct digit clears the cells around it"
        )
    if not puzzle.solution:
        result = check(puzzle, **options)
        if result.verdict == "unique" and not puzzle.ignored:
            puzzle = replace(puzzle, solution=result.solutions[0].by_cell())
        else:
            warnings.append("the link holds no solution, since the puzzle was not shown to be unique")
    packed, _ = fpuzzles_writer.payload(puzzle)
    return Document(_SITES[name] + packed + "\n", ".txt", tuple(warnings))
