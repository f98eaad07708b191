"""A filled grid, with whatever else the rules ask the solver to find, and how that is shown."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple

from encoders.errors import InputError
from encoders.model.cell import REGION, Cell
from encoders.model.fields import plain
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.shapes import Shape

# The two layers whose cells can be looked up like those of the grid.
EXTRA_LAYER = "extra"
REGIONS_LAYER = "regions"


@dataclass(frozen=True)
class Solution:
    """The digits, row by row, and the value of each layer by its name. Index it with a cell.

    A hole between overlapping grids is None.
    """

    layout: Layout = field(repr=False)
    grid: "Rows"
    layers: Mapping[str, Any] = field(default_factory=FrozenMap)

    @classmethod
    def of(cls, layout: Layout, digits: Mapping[Cell, int], **layers: object) -> "Solution":
        """From the digit of each cell, extra cells included."""
        if layout.extra:
            layers[EXTRA_LAYER] = FrozenMap({cell: digits[cell] for cell in layout.extra_cells})
        return cls(layout, in_rows(layout, digits), FrozenMap(layers))

    def __getitem__(self, cell: Cell) -> int:
        row, column, group = cell
        if not group:
            digit = self.grid[row - 1][column - 1]
            if digit is None:
                raise KeyError(cell)
            return digit
        if group == REGION:
            return self.layout.digits.start + self.region(cell) - 1
        return int(self.layers[EXTRA_LAYER][cell])

    def region(self, cell: Cell) -> int:
        """The cell's deduced region, numbered from 1 in reading order."""
        return int(self.layers[REGIONS_LAYER][cell.row - 1][cell.column - 1])

    def digits(self, cells: Iterable[Cell]) -> list[int]:
        return list(map(self.__getitem__, cells))

    def grids(self) -> list[list[list[int]]]:
        """The rows of digits of each of the overlapping grids, or of the one grid."""
        height, width = self.layout.grid_shape
        return [
            [
                [digit for digit in row[left - 1 : left - 1 + width] if digit is not None]
                for row in self.grid[top - 1 : top - 1 + height]
            ]
            for top, left, _ in self.layout.grids or [Cell(1, 1)]
        ]

    def by_cell(self) -> dict[Cell, int]:
        return {cell: self[cell] for cell in self.layout.cells}

    def with_layer(self, name: str, value: object) -> "Solution":
        return replace(self, layers=FrozenMap({**self.layers, name: value}))

    def to_json(self) -> dict[str, Any]:
        return {"grid": [list(row) for row in self.grid], **plain(self.layers)}


Rows = tuple[tuple[int | None, ...], ...]


def in_rows(layout: Layout, numbers: Mapping[Cell, int]) -> Rows:
    """A number for each cell of the grid, row by row."""
    holes = layout.holes
    return tuple(tuple([None if cell in holes else numbers[cell] for cell in row]) for row in layout.places)


def by_cell(layout: Layout, rows: Rows) -> dict[Cell, int]:
    """The inverse of `in_rows`, for rows that may come from a file."""
    if len(rows) != layout.height or any(len(row) != layout.width for row in rows):
        raise InputError(f"expected {layout.height} rows of {layout.width} numbers")
    numbers = {}
    for cell, number in zip(chain(*layout.places), chain(*rows), strict=True):
        if number is not None:
            layout.require_cell(cell)
            numbers[cell] = number
        elif cell in layout:
            raise InputError(f"{cell} has no number")
    return numbers


class Frame(NamedTuple):
    """One stage of a solution that a page plays back: the puzzle's picture with some shapes swapped."""

    caption: str
    added: Sequence[Shape]
    removed: Sequence[Shape] = ()


class Illustrated:
    """Something that adds to how a solution is shown. Every layer is one, and a rule may be."""

    def solution_shapes(self, solution: Solution) -> Iterable[Shape]:
        """What is drawn on the solved grid."""
        return ()

    def explain(self, solution: Solution) -> Iterable[str]:
        """Lines of text to print under the solved grid."""
        return ()

    def frames(self, solution: Solution) -> Iterable[Frame]:
        """The solution stage by stage, if it has stages."""
        return ()
