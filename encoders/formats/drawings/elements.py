"""What a link draws, as typed data. Colours are written as in the link, and lengths are in cells.

Each element's `report` is its entry in `Puzzle.ignored`. Elements are equal only to themselves, since a
link may draw the same thing twice.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from encoders.formats.drawings.geometry import Point, cell_at
from encoders.model.cell import Cell, Cells
from encoders.model.colours import is_blank
from encoders.model.verdict_scope import Ignored

# The sorts of drawing, as a verdict names them.
LINE = "drawn line"
BORDER = "line between cells"
CAGE = "drawn cage"
SHAPE = "drawn shape"
TEXT = "drawn text"
COLOURED = "coloured cell"
HIDDEN = "hidden or altered drawing"


@dataclass(frozen=True, eq=False)
class Stroke:
    """Straight segments from point to point. It may be a whole line, or a tiny piece of one."""

    points: tuple[Point, ...]
    colour: str
    width: float = 0
    has_arrowhead: bool = False
    is_dashed: bool = False
    is_picture: bool = False
    """Whether its points do not tell how it looks. It has none if its place is not known."""
    rule_name: str = ""
    """The rule that the link says it stands for. Such a stroke is no decoration of another."""
    fill: str = ""
    is_on_top: bool = False
    """Whether it lies above the lines of the grid, as figures usually do."""

    @property
    def shown_colour(self) -> str:
        return self.colour if is_blank(self.fill) else self.fill

    @cached_property
    def report(self) -> Ignored:
        if self.points and all(round(axis, 2) % 1 == 0 for point in self.points for axis in point):
            return Ignored(BORDER, _cells_astride(self.points), self.colour)
        return Ignored(LINE, _cells_along(self.points), self.colour, self.rule_name)


@dataclass(frozen=True, eq=False)
class Figure:
    """A rectangle or a rounded shape, with a text in it. A bare text has neither `fill` nor `rim`."""

    centre: Point
    height: float = 0
    width: float = 0
    is_round: bool = False
    angle: float = 0
    """In degrees, clockwise."""
    fill: str = ""
    rim: str = ""
    text: str = ""
    ink: str = ""
    text_size: float = 0
    """It is 0 if the link does not say."""
    is_on_top: bool = True
    """Whether it lies above the strokes and the lines of the grid."""

    @property
    def size(self) -> float:
        return max(self.height, self.width)

    @property
    def has_body(self) -> bool:
        """Whether more than its text shows on white paper."""
        return self.size > 0.05 and not (is_blank(self.fill) and is_blank(self.rim))

    @cached_property
    def report(self) -> Ignored:
        """It lies on the cells that it covers or, if it is small, on those that meet at its centre."""
        height, width = (
            (self.width, self.height) if 45 < self.angle % 180 < 135 else (self.height, self.width)
        )
        rows, columns = _covered(self.centre[0], height), _covered(self.centre[1], width)
        cells = tuple(Cell(row, column) for row in rows for column in columns)
        return Ignored(TEXT if self.text else SHAPE, cells, self.fill or self.ink, self.text)


@dataclass(frozen=True, eq=False)
class Cage:
    """An outline around some cells."""

    cells: Cells
    label: str = ""
    colour: str = ""
    is_visible: bool = True
    reports_colour: bool = True
    allows_repeats: bool = False
    """Whether the link says that its digits need not differ."""

    @property
    def report(self) -> Ignored:
        return Ignored(CAGE, self.cells, self.colour if self.reports_colour else "", self.label)


@dataclass(frozen=True, eq=False)
class Shade:
    """A cell's background colour."""

    cell: Cell
    colour: str = ""

    @property
    def report(self) -> Ignored:
        return Ignored(COLOURED, (self.cell,), self.colour)


@dataclass(frozen=True, eq=False)
class StatedCage:
    """A cage that is a killer cage unless it is given another meaning."""

    cage: Cage
    brought: tuple[object, ...]
    """Its rule, and any report of a label that is no total."""


Element = Stroke | Figure | Cage | Shade


def _covered(middle: float, extent: float) -> range:
    """The rows, or the columns, under a figure. One that it only grazes does not count."""
    reach = min(max(0.15, extent / 2 - 0.35), 16)
    return range(math.floor(middle - reach) + 1, math.ceil(middle + reach) + 1)


def _cells_along(points: Sequence[Point]) -> Cells:
    """The cells in which a stroke bends, and those whose centres lie between them."""
    corners = list(map(cell_at, points))
    cells = corners[:1]
    for start, end in pairwise(corners):
        down, right = end.row - start.row, end.column - start.column
        steps = min(math.gcd(down, right), 32)
        cells += [start.shifted(down * step // steps, right * step // steps) for step in range(1, steps + 1)]
    return tuple(cells)


def _cells_astride(points: Sequence[Point]) -> Cells:
    """For each unit of a stroke on the grid's lines, the two cells that it parts."""
    cells = []
    for one, other in pairwise(_cells_along([(round(down), round(right)) for down, right in points])):
        below_right = min(one, other)
        if one.row == other.row:
            cells += [below_right.shifted(-1, 0), below_right]
        else:
            cells += [below_right.shifted(0, -1), below_right]
    return tuple(cells)
