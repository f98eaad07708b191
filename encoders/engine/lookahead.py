"""Cutting a hard puzzle into cubes of about equal work. A cube is some cells with a digit each."""

from collections.abc import Mapping
from typing import NamedTuple

from encoders.backends.configuration import Configuration
from encoders.backends.sat.prover import Prover
from encoders.engine.compiled import Compiled
from encoders.engine.query import Query
from encoders.errors import InputError
from encoders.model.cell import Cell

_IN_CLAUSES = Configuration.of("sat", "minisat22", None)
_MOST_CELLS_TO_TRY = 150


class _Cube(NamedTuple):
    digits: Mapping[Cell, int]
    forced: int | None
    """How many literals unit propagation sets, or None if it meets a conflict."""


def cubes_of(query: Query, wanted: int) -> list[Mapping[Cell, int]]:
    """Every grid lies in exactly one of them, whatever the look-ahead has found. The hardest come first."""
    if query.puzzle.layers:  # The search is mostly about those, and each cube of digits would repeat it.
        return [{}]
    formula = _IN_CLAUSES.new_formula(query.deadline)
    try:
        lookahead = _Lookahead(Compiled(query.puzzle, formula, query.settings.presolve))
    except InputError:  # Too large as clauses, but perhaps not for the solver that was asked for.
        return [{}]
    promising, refuted = [_Cube({}, 0)], []
    while 0 < len(promising) < wanted and (parts := lookahead.best_split(promising[0])):
        refuted += [cube for cube in parts if cube.forced is None]
        promising = promising[1:] + [cube for cube in parts if cube.forced is not None]
        promising.sort(key=lambda cube: cube.forced or 0)
    return [cube.digits for cube in (*promising, *refuted)]


class _Lookahead:
    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        self._prover = Prover.of(compiled.formula)
        board = compiled.board
        self._cells = sorted(board.layout.cells, key=lambda cell: len(board.digits(cell)))
        self._cells = [cell for cell in self._cells if len(board.digits(cell)) > 1][:_MOST_CELLS_TO_TRY]

    def best_split(self, cube: _Cube) -> list[_Cube]:
        """At the cell whose few digits each force the most. There is none if no cell has a choice left."""

        def work(parts: list[_Cube]) -> float:
            gains = [part.forced - (cube.forced or 0) for part in parts if part.forced is not None]
            return sum(1 / max(1, gain) for gain in gains)

        splits = [self._split(cube, cell) for cell in self._cells if cell not in cube.digits]
        real = [parts for parts in splits if sum(1 for part in parts if part.forced is not None) > 1]
        return min(real, key=work, default=[])

    def _split(self, cube: _Cube, cell: Cell) -> list[_Cube]:
        self._compiled.formula.deadline.check()
        parts = []
        for digit in self._compiled.board.layout.digits:
            digits = {**cube.digits, cell: digit}
            has_failed, trail = self._prover.propagate(self._compiled.digit_literals(digits))
            parts.append(_Cube(digits, None if has_failed else len(trail)))
        return parts
