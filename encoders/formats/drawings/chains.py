"""From strokes to chains, which are strokes joined end to end, and on to the cells that they visit."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from encoders.formats.drawings.elements import Element, Stroke
from encoders.formats.drawings.geometry import (
    REACH,
    Point,
    between,
    bounds,
    cell_at,
    cells_meeting_at,
    centre_of,
    nearest_on_segment,
    off_grid_line,
)
from encoders.formats.drawings.polygons import arrow_drawn_by
from encoders.model.cell import Cell, Cells
from encoders.model.layout import KING, Layout, step_between

_SAMPLES_IN_A_CELL = 4


class Pen(NamedTuple):
    """Only strokes of one pen can be parts of one line."""

    colour: str
    width: float
    is_dashed: bool


@dataclass(eq=False)
class Chain:
    pen: Pen
    points: list[Point]
    parts: list[Element]
    has_arrowhead: bool = False

    @property
    def is_closed(self) -> bool:
        return len(self.points) > 3 and math.dist(self.points[0], self.points[-1]) < 0.02

    @property
    def span(self) -> float:
        """The longer side of the rectangle around it."""
        (top, left), (bottom, right) = bounds(self.points)
        return max(bottom - top, right - left)

    @property
    def length(self) -> float:
        return sum(math.dist(start, end) for start, end in pairwise(self.points))


def chevron(chain: Chain) -> tuple[Point, Point] | None:
    """The middle of the opening and the tip, if the chain is a small V."""
    if len(chain.points) != 3 or chain.span > 0.7:
        return None
    one, tip, other = chain.points
    is_even = abs(math.dist(one, tip) - math.dist(other, tip)) < 0.05
    opening = between(one, other)
    return (opening, tip) if is_even and math.dist(opening, tip) > 0.03 else None


class Visit(NamedTuple):
    """`point` is where the line ends in the cell, or else where it comes nearest to its centre."""

    cell: Cell
    point: Point


@dataclass(eq=False)
class Path:
    """A chain through the centres of cells."""

    pen: Pen
    visits: list[Visit]
    parts: list[Element]
    has_arrowhead: bool

    @property
    def cells(self) -> Cells:
        return tuple(visit.cell for visit in self.visits)


def chains_of(strokes: Iterable[Stroke]) -> list[Chain]:
    """Long strokes that meet at a centre are not joined yet: they may be two thermometers with one tip."""
    pieces = _without_duplicates(strokes)
    ends: dict[tuple[Pen, Point], list[Chain]] = defaultdict(list)
    for piece in pieces:
        is_short = piece.span < 0.4
        for point in (piece.points[0], piece.points[-1]):
            if not piece.has_arrowhead and (is_short or len(cells_meeting_at(point, 0.005)) != 1):
                ends[piece.pen, _rounded(point)].append(piece)
    unused = set(pieces)

    def extend(chain: Chain) -> None:
        while len(meeting := ends.get((chain.pen, _rounded(chain.points[-1])), ())) == 2:
            onward = next((piece for piece in meeting if piece in unused), None)
            if onward is None:
                return
            unused.remove(onward)
            if _rounded(onward.points[0]) != _rounded(chain.points[-1]):
                onward.points.reverse()
            chain.points += onward.points[1:]
            chain.parts += onward.parts

    chains = []
    for piece in pieces:
        if piece in unused:
            unused.remove(piece)
            chains.append(piece)
            if not piece.has_arrowhead:
                for _ in range(2):
                    extend(piece)
                    piece.points.reverse()
    return _with_barbs_as_heads(chains)


def _with_barbs_as_heads(chains: list[Chain]) -> list[Chain]:
    """An arrow may be drawn as a line that turns back in one barb, with a short stroke for the other."""
    barbs = {
        (chain.pen, _rounded(tip)): (chain, end)
        for chain in chains
        if len(chain.points) == 2 and chain.span < 0.45 and not chain.has_arrowhead
        for tip, end in (chain.points, chain.points[::-1])
    }
    used = set()
    for chain in chains:
        for points in (chain.points, chain.points[::-1]):
            if len(points) > 2 and not chain.has_arrowhead and (chain.pen, _rounded(points[-2])) in barbs:
                before, tip, one = points[-3:]
                barb, other = barbs[chain.pen, _rounded(tip)]
                is_even = all(abs(math.dist(at, one) - math.dist(at, other)) < 0.02 for at in (before, tip))
                if (
                    is_even
                    and one != other
                    and math.dist(before, between(one, other)) < math.dist(before, tip) - 0.05
                ):
                    chain.points, chain.has_arrowhead = points[:-1], True
                    chain.parts += barb.parts
                    used.add(barb)
    return [chain for chain in chains if chain not in used]


def _without_duplicates(strokes: Iterable[Stroke]) -> list[Chain]:
    pieces: dict[object, Chain] = {}
    for stroke in strokes:
        pen = Pen(stroke.shown_colour.lower(), round(stroke.width, 2), stroke.is_dashed)
        outlined = None if stroke.has_arrowhead else arrow_drawn_by(stroke.points)
        points, has_arrowhead = outlined or stroke.points, stroke.has_arrowhead or bool(outlined)
        if not has_arrowhead:
            points = _without_way_back(_without_way_back(points)[::-1])[::-1]
        course = tuple(map(_rounded, points))
        if not has_arrowhead:
            course = min(course, course[::-1])
        key = pen, course, has_arrowhead
        if key not in pieces:
            pieces[key] = Chain(pen, list(points), [], has_arrowhead)
        pieces[key].parts.append(stroke)
    return list(pieces.values())


def _without_way_back(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """A last segment that runs back over the one before it cannot be seen."""
    is_unseen = len(points) > 2 and math.dist(nearest_on_segment(*points[-3:]), points[-1]) < 0.001
    return points[:-1] if is_unseen else points


def _rounded(point: Point) -> Point:
    return round(point[0], 4), round(point[1], 4)


def path_of(chain: Chain, layout: Layout) -> Path | None:
    """None unless the chain plainly leads from cell to cell."""
    first, last = chain.points[0], chain.points[-1]
    if any(cell_at(point) not in layout for point in chain.points):
        return None
    visits = list(_passes(chain))
    if chain.is_closed:
        if visits and visits[0].cell != visits[-1].cell:
            visits.append(visits[0])
    elif min(map(off_grid_line, (*first, *last))) < 0.02:
        return None  # An end on a line of the grid belongs to neither cell.
    else:
        visits = [
            Visit(cell_at(first), first),
            *_without_ends(visits, cell_at(first), cell_at(last)),
            Visit(cell_at(last), last),
        ]
    is_exact = all(len(cells_meeting_at(point, 0.02)) == 1 for point in chain.points)
    steps = [(one.cell, other.cell) for one, other in pairwise(visits)]
    if steps and all(one != other and (is_exact or step_between(one, other) in KING) for one, other in steps):
        return Path(chain.pen, visits, chain.parts, chain.has_arrowhead)
    return None


def _without_ends(visits: list[Visit], first: Cell, last: Cell) -> list[Visit]:
    if visits and visits[0].cell == first:
        visits = visits[1:]
    if visits and visits[-1].cell == last:
        visits = visits[:-1]
    return visits


def _passes(chain: Chain) -> Iterator[Visit]:
    """The cells to whose centres the chain comes near, in order."""
    best, least = None, REACH
    for start, end in pairwise(chain.points):
        samples = math.ceil(math.dist(start, end) * _SAMPLES_IN_A_CELL) or 1
        for cell in dict.fromkeys(cell_at(between(start, end, n / samples)) for n in range(samples + 1)):
            point = nearest_on_segment(start, end, centre_of(cell))
            distance = math.dist(point, centre_of(cell))
            if distance > REACH:
                continue
            if best and best.cell != cell:
                yield best
            if not best or best.cell != cell or distance < least:
                best, least = Visit(cell, point), distance
    if best:
        yield best
