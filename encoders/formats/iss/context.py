"""The numbers and cells of an ISS string: how they are written, and how replicas shift cells."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from encoders import limits
from encoders.errors import InputError, quoted
from encoders.model.cell import REGION, Cell, Cells
from encoders.model.layout import Layout

_NUMERALS = dict(enumerate("123456789ABCDEFG", 1))
_GRID_CELLS = {
    f"R{r}C{c}": Cell(row, column) for row, r in _NUMERALS.items() for column, c in _NUMERALS.items()
}


def number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise InputError(f"expected a number, found {quoted(text)}")
    return int(text)


@dataclass(frozen=True)
class Context:
    """What a constraint's arguments are read against."""

    layout: Layout
    widths: Mapping[str, int]
    """For each group of extra cells, the width at which ISS folds it into rows."""
    box_shape: tuple[int, int] | None
    ranks_may_tie: bool
    shift: tuple[int, int] = (0, 0)
    _arguments_read: list[int] = field(default_factory=lambda: [0])

    @staticmethod
    def group_name(prefix: str) -> str:
        return REGION if prefix == "CC" else prefix.lower()

    def count(self, arguments: Sequence[str]) -> None:
        """Replicas multiply, so a short text could otherwise ask for any amount of work."""
        self._arguments_read[0] += 1 + len(arguments)
        limits.enforce(self._arguments_read[0], limits.CLUE_CELLS, "cells in all clues")

    def unshifted(self, name: str) -> Cell:
        if cell := _GRID_CELLS.get(name.upper()):
            self.layout.require_cell(cell)
            return cell
        if extra := re.fullmatch(r"([A-Z]+)(\d{0,6})", name):
            return self.cell_at(self.group_name(extra[1]), int(extra[2] or 1) - 1)
        raise InputError(f"{quoted(name)} is not a cell")

    def cell(self, name: str) -> Cell:
        return self.moved(self.unshifted(name), *self.shift)

    def cells(self, written: Iterable[str]) -> Cells:
        return tuple(map(self.cell, written))

    def _our_width(self, group: str) -> int:
        return self.layout.extra[group][1] if group in self.layout.extra else self.layout.width

    def index(self, cell: Cell) -> int:
        return (cell.row - 1) * self._our_width(cell.group) + cell.column - 1

    def cell_at(self, group: str, index: int) -> Cell:
        row, column = divmod(index, self._our_width(group))
        self.layout.require_cell(cell := Cell(row + 1, column + 1, group))
        return cell

    def position(self, cell: Cell) -> tuple[int, int]:
        return divmod(self.index(cell), self.widths.get(cell.group, self.layout.width))

    def moved(self, cell: Cell, down: int, right: int) -> Cell:
        if not (down or right):
            return cell
        (row, column), width = self.position(cell), self.widths.get(cell.group, self.layout.width)
        if not 0 <= column + right < width:
            raise InputError(f"{cell} is moved off its grid")
        return self.cell_at(cell.group, (row + down) * width + column + right)

    def are_neighbours(self, one: Cell, other: Cell) -> bool:
        return (
            one.group == other.group and Cell(*self.position(one)).distance(Cell(*self.position(other))) == 1
        )
