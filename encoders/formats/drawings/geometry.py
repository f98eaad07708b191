"""Points of a drawing, and the cells at which they lie. Lengths are in cells."""

import math
from collections.abc import Sequence

from encoders.model.cell import Cell, Cells

Point = tuple[float, float]
"""Down and right from the grid's corner, so the middle of r1c1 is (0.5, 0.5)."""

REACH = 0.38
"""How near a line comes to a centre that it visits. A cut corner is 0.35 away, and a knight's move 0.45."""
_FARTHEST = 1000


def bounded(point: Point) -> Point:
    """A point that lies absurdly far from the grid is moved in."""
    down, right = (max(-_FARTHEST, min(_FARTHEST, float(axis))) for axis in point)
    return down, right


def cell_at(point: Point) -> Cell:
    return Cell(math.floor(point[0]) + 1, math.floor(point[1]) + 1)


def centre_of(cell: Cell) -> Point:
    return cell.row - 0.5, cell.column - 0.5


def is_within(point: Point, cell: Cell, margin: float = 0) -> bool:
    """Whether the point lies in the cell, at least so far from its sides."""
    return all(
        abs(axis - middle) < 0.53 - margin for axis, middle in zip(point, centre_of(cell), strict=True)
    )


def bounds(points: Sequence[Point]) -> tuple[Point, Point]:
    """The top left and bottom right corners of the rectangle around the points."""
    downs, rights = zip(*points, strict=True)
    return (min(downs), min(rights)), (max(downs), max(rights))


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def nearest_on_segment(start: Point, end: Point, point: Point) -> Point:
    down, right = end[0] - start[0], end[1] - start[1]
    squared_length = down * down + right * right
    if squared_length == 0:
        return start
    share = ((point[0] - start[0]) * down + (point[1] - start[1]) * right) / squared_length
    return between(start, end, max(0, min(1, share)))


def off_grid_line(axis: float) -> float:
    """How far a coordinate is from the nearest line of the grid."""
    return abs(axis - round(axis))


def cells_meeting_at(point: Point, slack: float) -> Cells:
    """One cell if the point is near its centre, two near the middle of an edge, four near a corner.

    Anywhere else there are none.
    """
    rows, columns = (_lines_at(axis, slack) for axis in point)
    return tuple(Cell(row, column) for row in rows for column in columns)


def _lines_at(axis: float, slack: float) -> Sequence[int]:
    if off_grid_line(axis) <= slack:
        return round(axis), round(axis) + 1
    if off_grid_line(axis) >= 0.5 - slack:
        return (math.floor(axis) + 1,)
    return ()


def heading(start: Point, end: Point) -> tuple[int, int]:
    """The nearest of the eight directions, as a step down and a step right."""
    eighths = round(math.atan2(end[0] - start[0], end[1] - start[1]) / (math.pi / 4))
    return round(math.sin(eighths * math.pi / 4)), round(math.cos(eighths * math.pi / 4))


def direction_of(down: int, right: int) -> str:
    """A step in words, such as "up" or "down-right"."""
    words = {"up": down < 0, "down": down > 0, "left": right < 0, "right": right > 0}
    return "-".join(word for word, applies in words.items() if applies)
