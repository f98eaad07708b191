"""What is still possible: the true candidates of each cell, and of each choice in a layer."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Unpack

from encoders.analysis.results import MEANINGS
from encoders.analysis.workbench.findings import Digits, Finding
from encoders.core.terms import Lit
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import OutOfTimeError
from encoders.formats.loading import Source
from encoders.model.cell import Cell, Cells, names
from encoders.model.fields import plain
from encoders.model.frozen import FrozenMap
from encoders.model.layers.layer import Choices
from encoders.model.shapes import Shape
from encoders.model.solution import Solution


@dataclass(frozen=True, kw_only=True)
class CandidatesResult(Finding):
    """Each digit and each option is taken in some solution. If it is `complete`, there are no others."""

    candidates: Digits = field(default_factory=FrozenMap)
    layers: Mapping[str, Mapping[Any, tuple[Any, ...]]] = field(default_factory=FrozenMap)
    """For each layer, the possible options of each thing that it decides."""
    matching: tuple[Cells, ...] = ()
    """Groups of cells with a choice. The cells of a group hold the same digit in every solution."""

    @property
    def stops(self) -> Mapping[Cell, Cells]:
        """For the start of each thing that moves, such as a tile, the cells where it can end."""
        stops = {}
        for choices in self.layers.values():
            for subject, options in choices.items():
                if options and all(isinstance(option, Cell) for option in options):
                    stops[subject] = options
        return FrozenMap(stops)

    def _is_good(self) -> bool:
        return any(self.candidates.values())

    def lines(self) -> list[str]:
        if self.complete and not self._is_good():
            return [f"none: {MEANINGS['none']}"]
        lines: list[str] = []
        if self.layers and not self.complete:
            lines.append("Time ran out, so what seems forced below may have other options.")
        for layer in self.puzzle.layers:
            if layer.name in self.layers:
                lines += layer.describe_choices(self.layers[layer.name])
        lines += [f"These cells must match: {names(cells)}" for cells in self.matching]
        total = sum(map(len, self.candidates.values()))
        return [*lines, f"{total} candidates, and {len(self.marked())} cells with a choice"]

    def marked(self) -> Cells:
        return tuple(cell for cell, digits in self.candidates.items() if len(digits) > 1)

    def written(self) -> Digits:
        return self.candidates

    def shapes(self) -> list[Shape]:
        shapes: list[Shape] = []
        for layer in self.puzzle.layers:
            if layer.name in self.layers and self.complete:
                shapes += layer.choice_shapes(self.layers[layer.name])
        return shapes + super().shapes()

    def to_json(self) -> dict[str, Any]:
        rows = self.puzzle.layout.places if self.candidates else ()
        digits = [[plain(self.candidates.get(cell)) for cell in row] for row in rows]
        own = {"candidates": digits, "stops": plain(self.stops), "layers": plain(self.layers)}
        return own | {"matching": plain(self.matching)} | super().to_json()


def candidates(puzzle: Source, **options: Unpack[Options]) -> CandidatesResult:
    """The digits that each cell takes in some solution, and the same for the layers, such as tiles' stops."""
    query = Query.begin(puzzle, options)
    digits: Choices = {cell: {} for cell in query.puzzle.layout.cells}
    layers: dict[str, Choices] = {}
    possible: set[Lit] = set()
    seen: list[Solution] = []
    matching: list[Cells] = []
    complete = False
    with suppress(OutOfTimeError), query.oracle() as oracle:
        digits = {cell: oracle.board.digits(cell) for cell in digits}
        for layer in query.puzzle.layers:
            if choices := layer.choices(oracle.board.layer(layer.name)):
                layers[layer.name] = choices
        lits = {lit for choices in (digits, *layers.values()) for lit in _literals(choices)}
        for model in oracle.covering(oracle.model(), sorted(lits)):
            seen.append(oracle.compiled.read(model))
            possible.update(filter(model.is_true, lits - possible))
        for group in _matching(oracle, seen):
            matching.append(group)
        complete = True
    return CandidatesResult(
        candidates=_possible_options(digits, possible),
        layers=FrozenMap({name: _possible_options(choices, possible) for name, choices in layers.items()}),
        matching=tuple(matching),
        complete=complete,
        **query.report(),
    )


def _matching(oracle: Oracle, seen: list[Solution]) -> Iterator[Cells]:
    """`seen` has every candidate. Cells that agree in it match only if the solver cannot make them differ."""
    grids = [solution.by_cell() for solution in seen]

    def must_match(one: Cell, other: Cell) -> bool:
        if any(grid[one] != grid[other] for grid in grids):
            return False
        for digit in sorted({grid[one] for grid in grids}):
            apart = [oracle.board.digits(one)[digit], -oracle.board.digits(other)[digit]]
            if solution := oracle.solve(apart):
                grids.append(solution.by_cell())
                return False
        return True

    left = [cell for cell in oracle.board.layout.cells if len({grid[cell] for grid in grids}) > 1]
    while left:
        first = left.pop(0)
        if others := [cell for cell in left if must_match(first, cell)]:
            yield first, *others
            left = [cell for cell in left if cell not in others]


def _literals(choices: Choices) -> list[Lit]:
    return [lit for options in choices.values() for lit in options.values()]


def _possible_options(choices: Choices, possible: set[Lit]) -> Mapping[Any, tuple[Any, ...]]:
    found: dict[Hashable, tuple[Any, ...]] = {}
    for subject, options in choices.items():
        found[subject] = tuple(option for option, lit in options.items() if lit in possible)
    return FrozenMap(found)
