"""How Penpa+ numbers the points of a square grid: each cell has twelve, and they are counted by sorts."""

from dataclasses import dataclass

from encoders.formats.drawings.geometry import Point, centre_of
from encoders.model.cell import Cell

# The sorts of point. Each has the offsets of its points from the cell's centre.
CENTRE = ((0.0, 0.0),)
CORNER = ((0.5, 0.5),)
BOTTOM_EDGE = ((0.5, 0.0),)
RIGHT_EDGE = ((0.0, 0.5),)
INNER_CORNERS = ((-0.25, -0.25), (-0.25, 0.25), (0.25, -0.25), (0.25, 0.25))
INNER_SIDES = ((-0.3, 0.0), (0.0, 0.3), (0.0, -0.3), (0.3, 0.0))

_SORTS = (CENTRE, CORNER, BOTTOM_EDGE, RIGHT_EDGE, INNER_CORNERS, INNER_SIDES)
_PADDING = 2
"""So many hidden cells lie beyond each side."""


@dataclass(frozen=True)
class Points:
    """`rows` and `columns` include any margin, of which `top` and `left` lie before r1c1."""

    rows: int
    columns: int
    top: int = 0
    left: int = 0

    @property
    def _width(self) -> int:
        return self.columns + 2 * _PADDING

    @property
    def _count(self) -> int:
        return self._width * (self.rows + 2 * _PADDING)

    def number(self, cell: Cell, offset: Point = (0, 0)) -> int:
        """The point at this offset from a cell's centre, which must be one of those above."""
        index = (cell.row - 1 + self.top + _PADDING) * self._width + cell.column - 1 + self.left + _PADDING
        first = 0
        for sort in _SORTS:
            if offset in sort:
                return first + len(sort) * index + sort.index(offset)
            first += len(sort) * self._count
        raise ValueError(f"Penpa+ has no point at {offset}")

    def place(self, number: int) -> tuple[Cell, Point]:
        """The cell to which a point belongs, and its offset from the centre."""
        rest = number
        for sort in _SORTS:
            if 0 <= rest < len(sort) * self._count:
                index, which = divmod(rest, len(sort))
                row, column = divmod(index, self._width)
                return Cell(row + 1 - self.top - _PADDING, column + 1 - self.left - _PADDING), sort[which]
            rest -= len(sort) * self._count
        raise ValueError(f"there is no point {number}")

    def point(self, number: int) -> Point:
        cell, (down, right) = self.place(number)
        centre = centre_of(cell)
        return centre[0] + down, centre[1] + right
