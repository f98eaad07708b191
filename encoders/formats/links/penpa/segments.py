"""Penpa+ stores lines and outlines as loose segments. These are the lines and areas that they draw."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from encoders.formats.drawings.elements import Stroke
from encoders.formats.drawings.geometry import Point, between, cell_at, centre_of, heading
from encoders.model.cell import Cell
from encoders.model.layout import ORTHOGONAL


def chained(segments: Sequence[tuple[Point, ...]]) -> Iterator[tuple[Point, ...]]:
    """Loose segments as lines, which go straight on at a crossing and end at any other fork."""
    around: dict[Point, list[Point]] = defaultdict(list)
    untaken = {frozenset(ends): ends for ends in segments}
    for one, other in untaken.values():
        around[one].append(other)
        around[other].append(one)

    def onward(before: Point, here: Point) -> Point | None:
        others = [point for point in around[here] if point != before]
        if len(others) == 3:
            ways = {heading(here, point) for point in around[here]}
            if all((-down, -right) in ways for down, right in ways):
                others = [point for point in others if heading(here, point) == heading(before, here)]
        return others[0] if len(others) == 1 else None

    while untaken:
        line = list(untaken.popitem()[1])
        for _ in range(2):
            while (point := onward(*line[-2:])) and untaken.pop(frozenset((line[-1], point)), None):
                line.append(point)
            line.reverse()
        yield min(tuple(line), tuple(reversed(line)))


def flooded(cells: Collection[Cell], walls: Collection[frozenset[Cell]]) -> list[frozenset[Cell]]:
    """The areas into which walls cut the cells. A wall is the two cells that it parts."""
    unreached, areas = set(cells), []
    for first in sorted(cells):
        if first in unreached:
            unreached.remove(first)
            area = [first]
            for cell in area:
                beside = {cell.shifted(*step) for step in ORTHOGONAL} & unreached
                reached = {near for near in beside if frozenset((cell, near)) not in walls}
                unreached -= reached
                area += reached
            areas.append(frozenset(area))
    return areas


def outlined(segments: Sequence[Stroke], cells: Collection[Cell]) -> list[frozenset[Cell]]:
    """The areas that have an outline of their own all round, which does not run on into another area."""
    sides, joined = set(), defaultdict(set)
    for segment in segments:
        one, other = map(cell_at, segment.points)
        joined[one].add(other)
        joined[other].add(one)
        if one == other:
            step = heading(centre_of(one), between(segment.points[0], segment.points[1]))
            sides.add((one, one.shifted(*step)))

    def is_cage(area: frozenset[Cell]) -> bool:
        pairs = ((cell, cell.shifted(*step)) for cell in area for step in ORTHOGONAL)
        is_closed = all(near in area or (cell, near) in sides for cell, near in pairs)
        return is_closed and all(joined[cell] <= area for cell in area)

    return list(filter(is_cage, flooded(cells, set(map(frozenset, sides)))))


def near_the_edge(point: Point) -> Point:
    """An outline is drawn farther out than the inner corners that name it."""
    return between(centre_of(cell_at(point)), point, 1.64)
