"""Which clues a grid of bare digits breaks."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Unpack

from encoders.analysis.workbench.findings import GradeResult
from encoders.analysis.workbench.switchboard import Switchboard
from encoders.engine.settings import Options, begin
from encoders.errors import OutOfTimeError, at
from encoders.formats.puzzle_file import read_digits
from encoders.formats.reading import Source, path_of, read_file
from encoders.model.cell import Cell
from encoders.model.clue import Clue
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import MissingLayerError, Solution
from encoders.rules.houses import Houses
from encoders.rules.in_force import base_rules

Grid = str | os.PathLike[str] | Sequence[Sequence[int | None]] | Mapping[Cell, int]
"""A text grid or its path, rows of digits, or the digit of each cell."""


def digits_in(grid: Grid, puzzle: Puzzle, what: str) -> Mapping[Cell, int]:
    with at(what):
        if isinstance(grid, str | os.PathLike) and (path := path_of(grid)):
            grid = read_file(path)
        return read_digits(grid, puzzle.layout)


def grade(puzzle: Source, answer: Grid, **options: Unpack[Options]) -> GradeResult:
    """Check a filled grid against the rules, not against a stored solution."""
    puzzle, settings, deadline = begin(puzzle, options)
    board = Switchboard(puzzle, settings, deadline)
    digits = digits_in(answer, board.puzzle, "the answer")
    found: dict[str, Any] = {"verdict": "incomplete"}
    if set(digits) >= set(board.puzzle.layout.cells):
        found = {"verdict": "unknown"}
        with suppress(OutOfTimeError):
            broken = next(breaches(board, digits), ())
            found = {"verdict": "wrong" if broken else "right", "broken": broken}
    return GradeResult(
        answer=digits, complete=found["verdict"] != "unknown", **found, **board.account.fields()
    )


def breaches(board: Switchboard, digits: Mapping[Cell, int]) -> Iterator[tuple[Clue, ...]]:
    """Each clue that the digits break, then sets of clues for which no moves, regions or blanks can be found.

    The plain checks judge all that they can alone. The solver only looks for what the digits leave open.
    """
    layout = board.puzzle.layout
    undecided, base = board.clues, _base_clues(board.puzzle)
    if set(digits) >= set(layout.cells):
        bare = Solution(layout, tuple(tuple(digits[cell] for cell in row) for row in layout.rows))
        verdicts = {clue: _plainly_holds(clue.part, bare) for clue in (*base, *board.clues)}
        yield from ((_pinpointed(clue, bare),) for clue, holds in verdicts.items() if holds is False)
        undecided = [clue for clue in board.clues if verdicts[clue] is None]
        if None not in verdicts.values() or False in map(verdicts.get, base):
            return
        base = [clue for clue in base if verdicts[clue] is None]
    with board.opened():
        board.compiled.pin(digits)
        while not (model := board.solver.solve(lits := board.on(undecided))):
            board.shrink(lits)
            yield board.clues_of(lits) or tuple(base)
            if not lits:
                return
            undecided = [clue for clue in undecided if board.switches[clue] not in lits]
        board.read(model)


def _base_clues(puzzle: Puzzle) -> list[Clue]:
    rules = [
        *base_rules(puzzle),
        *(part for rule in puzzle.rules for part in rule.with_only([]) if not part.layer),
    ]
    return [Clue(f"the rule {rule.kind}", (), rule) for rule in rules]


def _plainly_holds(rule: Rule | None, bare: Solution) -> bool | None:
    """None if it depends on a layer."""
    if rule is None or _has_layer(rule):
        return None
    try:
        return rule.holds(bare)
    except MissingLayerError:
        return None


def _has_layer(rule: Rule) -> bool:
    return bool(rule.layer) or any(map(_has_layer, rule.parts()))


def _pinpointed(clue: Clue, grid: Solution) -> Clue:
    """For a rule that covers the whole grid, say where a digit repeats."""
    for group in clue.part.groups(grid.layout) if isinstance(clue.part, Houses) else ():
        [(digit, times)] = Counter(grid.digits(group)).most_common(1)
        if times > 1:
            cells = tuple(cell for cell in group if grid[cell] == digit)
            return Clue(f"{clue.name}, with a {digit} at both {cells[0]} and {cells[1]}", cells, clue.part)
    return clue
