"""Strokes that draw a figure or an arrow by its outline."""

import math
from collections.abc import Sequence
from itertools import pairwise

from encoders.formats.drawings.elements import Figure, Stroke
from encoders.formats.drawings.geometry import REACH, Point, between, bounds, cell_at, centre_of
from encoders.model.colours import is_blank, is_invisible
from encoders.model.layout import KING

_MOST_CORNERS_OF_AN_ARROW = 10


def figure_drawn_by(stroke: Stroke) -> Figure | None:
    """A circle, a diamond or a rectangle. A large hollow one may be a cage or a line, and stays a stroke."""
    points = stroke.points
    if stroke.is_picture or stroke.has_arrowhead or stroke.is_dashed or len(points) < 4:
        return None
    if not stroke.fill and math.dist(points[0], points[-1]) > 0.02:
        return None
    (top, left), (bottom, right) = bounds(points)
    centre, height, width = between((top, left), (bottom, right)), bottom - top, right - left
    if min(height, width) < 0.06 or (not stroke.fill and max(height, width) > 0.95):
        return None
    # How much of the rectangle around it the outline encloses, and how far out its points lie.
    share = _area(points) / (height * width)
    offsets = [
        (2 * abs(down - centre[0]) / height, 2 * abs(across - centre[1]) / width) for down, across in points
    ]
    is_even = abs(height - width) < 0.1 * height
    is_round, angle = False, 0
    if is_even and 0.72 < share < 0.8 and all(abs(math.hypot(*offset) - 1) < 0.08 for offset in offsets):
        is_round = True
    elif is_even and 0.45 < share < 0.55 and all(abs(sum(offset) - 1) < 0.05 for offset in offsets):
        height, width, angle = height / math.sqrt(2), width / math.sqrt(2), 45
    elif not (0.97 < share < 1.03 and (stroke.fill or max(height, width) <= 0.6)):
        return None
    passed = {cell_at(point) for point in points if math.dist(point, centre_of(cell_at(point))) <= REACH}
    if not stroke.fill and len(passed) > 1 and not (is_round and stroke.width < 0.05):
        return None  # It is a closed line, pulled in from the centres of its cells.
    rim = stroke.colour if stroke.width and not is_invisible(stroke.colour) else ""
    if is_blank(stroke.fill) and (not rim or stroke.width > min(height, width) / 2):
        return None  # With so thick a pen, it is not clear whether a dot is hollow.
    return Figure(centre, height, width, is_round, angle, stroke.fill, rim, is_on_top=stroke.is_on_top)


def _area(points: Sequence[Point]) -> float:
    return (
        abs(sum(one[0] * other[1] - one[1] * other[0] for one, other in pairwise([*points, points[0]]))) / 2
    )


def arrow_drawn_by(points: Sequence[Point]) -> tuple[Point, Point] | None:
    """The tail and the tip of a small outline that points just one way, as a triangle does."""
    if not 3 < len(points) <= _MOST_CORNERS_OF_AN_ARROW or math.dist(*bounds(points)) > 1.3:
        return None
    if len(set(points)) == len(points) or len(set(pairwise(map(cell_at, points)))) > 1:
        return None  # It never comes back to a point, or it may be a line through several cells.
    found = [ends for step in KING if (ends := _pointing(points, step))]
    return found[0] if len(found) == 1 else None


def _pointing(points: Sequence[Point], step: tuple[int, int]) -> tuple[Point, Point] | None:
    """It is symmetric about a line in this direction, and two sides meet in its foremost point."""
    down, right = (axis / math.hypot(*step) for axis in step)
    tip = max(points, key=lambda point: point[0] * down + point[1] * right)
    offsets = [(point[0] - tip[0], point[1] - tip[1]) for point in points]
    turned = [(-y * down - x * right, y * right - x * down) for y, x in offsets]
    spots = [*turned, *(between(*side) for side in pairwise(turned))]
    if not all(any(math.dist((behind, -aside), other) < 0.02 for other in spots) for behind, aside in spots):
        return None
    sides = (sorted(side) for side in pairwise(turned))
    if not any(front == (0, 0) and min(back[0], abs(back[1])) > 0.02 for front, back in sides):
        return None
    length = max(behind for behind, _ in turned)
    return (tip[0] - length * down, tip[1] - length * right), tip
