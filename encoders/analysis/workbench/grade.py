"""Which clues a grid of bare digits breaks."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Unpack

from encoders.analysis.results import MEANINGS
from encoders.analysis.workbench.findings import (
    Digits,
    Finding,
    cells_of,
    clues_as_json,
    told,
)
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import OutOfTimeError, at
from encoders.formats.loading import Source, path_of, read_file
from encoders.formats.native.puzzle_file import read_digits
from encoders.model.cell import Cell, Cells
from encoders.model.clues import Clue, PuzzleClues
from encoders.model.facts import NoRepeats
from encoders.model.frozen import FrozenMap
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution, in_rows
from encoders.rules.in_force import base_rules

Grid = str | os.PathLike[str] | Sequence[Sequence[int | None]] | Mapping[Cell, int]
"""A text grid or its path, rows of digits, or the digit of each cell."""


@dataclass(frozen=True, kw_only=True)
class GradeResult(Finding):
    verdict: Literal["right", "wrong", "incomplete", "unknown"] = "unknown"
    answer: Mapping[Cell, int] = field(default_factory=FrozenMap)
    broken: tuple[Clue, ...] = ()
    """The first clue that the answer breaks, or the first set that cannot all hold on it."""

    def _is_good(self) -> bool:
        return self.verdict == "right"

    def lines(self) -> list[str]:
        meanings = MEANINGS | {
            "right": "the answer obeys every rule",
            "incomplete": f"{len(self.marked())} cells are empty",
        }
        meaning = f"the answer breaks {told(self.broken)}" if self.broken else meanings[self.verdict]
        return [f"{self.verdict}: {meaning}"]

    def marked(self) -> Cells:
        return cells_of(self.broken) or tuple(
            cell for cell in self.puzzle.layout.cells if cell not in self.answer
        )

    def written(self) -> Digits:
        return {cell: (digit,) for cell, digit in self.answer.items()}

    def to_json(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "broken": clues_as_json(self.broken)} | super().to_json()


def digits_in(grid: Grid, puzzle: Puzzle, what: str) -> Mapping[Cell, int]:
    with at(what):
        if isinstance(grid, str | os.PathLike) and (path := path_of(grid)):
            grid = read_file(path)
        return read_digits(grid, puzzle.layout)


def grade(puzzle: Source, answer: Grid, **options: Unpack[Options]) -> GradeResult:
    """Check a filled grid against the rules, not against a stored solution."""
    query = Query.begin(puzzle, options)
    return judge(query, digits_in(answer, query.puzzle, "the answer"))


def judge(query: Query, digits: Mapping[Cell, int]) -> GradeResult:
    if not set(digits) >= set(query.puzzle.layout.cells):
        return GradeResult(verdict="incomplete", answer=digits, complete=True, **query.report())
    try:
        broken = next(breaches(query, PuzzleClues(query.puzzle), digits), ())
    except OutOfTimeError:
        return GradeResult(answer=digits, **query.report())
    return GradeResult(
        verdict="wrong" if broken else "right", answer=digits, broken=broken, complete=True, **query.report()
    )


def breaches(query: Query, clues: PuzzleClues, digits: Mapping[Cell, int]) -> Iterator[tuple[Clue, ...]]:
    """Each clue that the digits break, then sets of clues for which no layers or blanks can be found.

    The plain checks judge all that they can alone. The solver only looks for what the digits leave open.
    """
    layout = query.puzzle.layout
    always_on = [*base_rules(query.puzzle), *(rule for each in clues.sets for rule in each.base)]
    base = [Clue(f"the rule {rule.kind}", (), rule) for rule in always_on]
    undecided = clues.all
    if set(digits) >= set(layout.cells):
        bare = Solution(layout, in_rows(layout, digits), _UnknownLayers())
        verdicts = {clue: _plainly_holds(clue, bare) for clue in (*base, *clues.all)}
        broken = [clue for clue, holds in verdicts.items() if holds is False]
        for clue in broken:
            yield (_pinpointed(clue, bare),)
        if None not in verdicts.values() or not set(base).isdisjoint(broken):
            return
        undecided = [clue for clue in clues.all if verdicts[clue] is None]
        base = [clue for clue in base if verdicts[clue] is None]

    with query.oracle(pinned=digits, clue_sets=clues.sets) as oracle:
        while not oracle.solve(switches := oracle.on(undecided)):
            oracle.minimise_core(switches)
            clash = oracle.clues_among(switches)
            yield clash or tuple(base)
            if not clash:
                return
            undecided = [clue for clue in undecided if clue not in clash]


class _NeedsLayerError(Exception):
    """It is no `KeyError`, so that a check cannot take an unknown layer for an absent one."""


class _UnknownLayers(FrozenMap[str, Any]):
    def __getitem__(self, name: str) -> Any:
        raise _NeedsLayerError


def _plainly_holds(clue: Clue, bare: Solution) -> bool | None:
    """None if that depends on a layer."""
    if clue.part is None:
        return None
    try:
        return clue.part.holds(bare)
    except _NeedsLayerError:
        return None


def _pinpointed(clue: Clue, grid: Solution) -> Clue:
    """For a rule that has no cells of its own, say where a digit repeats."""
    if clue.cells or clue.part is None:
        return clue
    for fact in clue.part.facts(grid.layout):
        if isinstance(fact, NoRepeats):
            [(digit, times)] = Counter(grid.digits(fact.cells)).most_common(1)
            if times > 1:
                cells = tuple(cell for cell in fact.cells if grid[cell] == digit)
                name = f"{clue.name}, with a {digit} at both {cells[0]} and {cells[1]}"
                return Clue(name, cells, clue.part)
    return clue
