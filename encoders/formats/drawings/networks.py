"""Paths that a player sees as one line, because one ends where another runs."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from encoders.formats.drawings.chains import Path, Visit
from encoders.formats.drawings.elements import Element
from encoders.formats.drawings.geometry import Point, centre_of
from encoders.model.cell import Cell, Cells
from encoders.model.walks import walks

_TOUCHING = 0.1
"""An end that is no farther from a line lies on it."""


class Network:
    """Paths of one pen that hang together."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self.pen = paths[0].pen
        self.parts: list[Element] = [part for path in paths for part in path.parts]
        self.drawn = list(dict.fromkeys(path.cells for path in paths))
        """The cells of each path."""
        self.neighbours: dict[Cell, dict[Cell, None]] = defaultdict(dict)
        for cells in self.drawn:
            for one, other in pairwise(cells):
                self.neighbours[one][other] = self.neighbours[other][one] = None

    @cached_property
    def dead_ends(self) -> list[Cell]:
        return [cell for cell, others in self.neighbours.items() if len(others) == 1]

    @property
    def is_centred(self) -> bool:
        """Whether it runs through the very centres of the cells between its ends."""
        visits = (visit for path in self.paths for visit in path.visits[1:-1])
        return all(math.dist(point, centre_of(cell)) < 0.02 for cell, point in visits)

    @cached_property
    def _step_count(self) -> int:
        return sum(map(len, self.neighbours.values())) // 2

    @cached_property
    def _is_one_stroke(self) -> bool:
        """Whether it is one path that takes no step twice. It may cross itself, but not end on itself."""
        cells = self.drawn[0]
        if len(self.drawn) > 1 or len(cells) - 1 != self._step_count:
            return False
        return cells[0] == cells[-1] or len(self.dead_ends) == 2

    @cached_property
    def forks(self) -> bool:
        return not self._is_one_stroke and any(len(others) > 2 for others in self.neighbours.values())

    @cached_property
    def walk(self) -> Cells:
        """Its cells in order. If it forks, the walk turns back at each dead end."""
        return self.drawn[0] if self._is_one_stroke else walks(self.drawn)[0]

    def branches_from(self, root: Cell) -> list[Cells]:
        """The way from a cell to each dead end. There are none if there is a loop."""
        if self._step_count != len(self.neighbours) - 1:
            return []
        branches = []
        begun: list[Cells] = [(root,)]
        while begun:
            way = begun.pop()
            onward = [cell for cell in self.neighbours[way[-1]] if cell not in way[-2:]]
            begun += [(*way, cell) for cell in reversed(onward)]
            if not onward:
                branches.append(way)
        return branches

    def stretches_between(self, stops: Collection[Cell]) -> list[Cells]:
        """The ways from stop to stop, straight on at each crossing. There are none if they miss a step."""
        stretches = set()
        for stop in stops:
            for first in self.neighbours[stop]:
                way = [stop, first]
                while way[-1] not in stops:
                    onward = self._onward(way[-2], way[-1])
                    if onward is None or len(way) > self._step_count:
                        return []
                    way.append(onward)
                stretches.add(min(tuple(way), tuple(reversed(way))))
        return sorted(stretches) if sum(len(way) - 1 for way in stretches) == self._step_count else []

    def _onward(self, before: Cell, here: Cell) -> Cell | None:
        others = [cell for cell in self.neighbours[here] if cell != before]
        if len(others) == 1:
            return others[0]
        ahead = here.shifted(here.row - before.row, here.column - before.column)
        return ahead if ahead in others else None


def networks_of(paths: Sequence[Path]) -> list[Network]:
    """Paths that only cross, or that share a cell without touching, stay apart."""
    passing: dict[object, dict[Point, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        for cell, point in path.visits:
            passing[path.pen, cell][round(point[0], 2), round(point[1], 2)].append(path)
    leaders = {path: path for path in paths}

    def leader_of(path: Path) -> Path:
        while leaders[path] is not path:
            leaders[path] = leaders[leaders[path]]
            path = leaders[path]
        return path

    for path in paths:
        for end in _open_ends(path):
            for point, others in passing[path.pen, end.cell].items():
                if math.dist(point, end.point) <= _TOUCHING:
                    for other in others:
                        leaders[leader_of(other)] = leader_of(path)
                    del others[1:]  # One now stands for all, which keeps the work linear.
    groups = defaultdict(list)
    for path in paths:
        groups[leader_of(path)].append(path)
    return [Network(group) for group in groups.values()]


def _open_ends(path: Path) -> Iterable[Visit]:
    first, last = path.visits[0], path.visits[-1]
    return () if first.cell == last.cell else (first, last)


def cut_at(cells: Cells, stops: Collection[Cell]) -> list[Cells]:
    """The stretches of a line from each stop or end to the next. A loop has no ends."""
    places = [place for place, cell in enumerate(cells) if cell in stops]
    if places and places[0] > 0 and cells[0] == cells[-1]:
        return cut_at(cells[places[0] :] + cells[1 : places[0] + 1], stops)
    cuts = sorted({0, *places, len(cells) - 1})
    return [cells[start : end + 1] for start, end in pairwise(cuts)]
