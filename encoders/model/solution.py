"""A filled grid, with whatever else the rules ask the solver to find."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from encoders.model.cell import REGION, Cell
from encoders.model.fields import plain
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout


class MissingLayerError(KeyError):
    """A rule looked for regions or extra cells in a grid of bare digits."""


@dataclass(frozen=True)
class Solution:
    """The digits, row by row, and named layers ("moves", "regions", "extra"). Index it with a cell."""

    layout: Layout = field(repr=False)
    grid: tuple[tuple[int, ...], ...]
    layers: Mapping[str, Any] = field(default_factory=FrozenMap)

    @classmethod
    def of(cls, layout: Layout, digits: Mapping[Cell, int], **layers: object) -> "Solution":
        grid = tuple(tuple([digits[cell] for cell in row]) for row in layout.rows)
        if layout.extra:
            layers["extra"] = FrozenMap({cell: digits[cell] for cell in layout.extra_cells})
        return cls(layout, grid, FrozenMap(layers))

    def __getitem__(self, cell: Cell) -> int:
        row, column, group = cell
        if not group:
            return self.grid[row - 1][column - 1]
        if group == REGION:
            return self.layout.digits.start + self.region(cell) - 1
        return int(self._layer("extra")[cell])

    def _layer(self, name: str) -> Any:
        if name not in self.layers:
            raise MissingLayerError(name)
        return self.layers[name]

    def region(self, cell: Cell) -> int:
        """The cell's deduced region, numbered from 1 in reading order."""
        return int(self._layer("regions")[cell.row - 1][cell.column - 1])

    def digits(self, cells: Iterable[Cell]) -> list[int]:
        return list(map(self.__getitem__, cells))

    def by_cell(self) -> dict[Cell, int]:
        return {cell: self[cell] for cell in self.layout.cells}

    def to_json(self) -> dict[str, Any]:
        return {"grid": [list(row) for row in self.grid], **plain(self.layers)}
