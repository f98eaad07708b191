"""What expressions can ask of a solved loop or path, or of several paths."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from encoders.errors import InputError
from encoders.language import vocabulary
from encoders.language.plain.geometry import cut_at_box_borders
from encoders.language.plain.values import Reader, Value, View, gives_truth, lists
from encoders.model.cell import Cell, Cells
from encoders.model.layers.route import Route
from encoders.model.layout import KING


class RouteView(View):
    attributes = vocabulary.OF_ROUTE
    description = "a loop or a path"

    def __init__(self, read: Reader, layer: Route, routes: Sequence[Cells]) -> None:
        self._read = read
        self._layer = layer
        self._routes = routes
        self._positions = {cell: position for route in routes for position, cell in enumerate(route, 1)}
        self._next: dict[Cell, Cell] = {}
        for route in routes:
            self._next.update(pairwise(route))
            if layer.is_closed:
                self._next[route[-1]] = route[0]
        self._previous = {after: before for before, after in self._next.items()}

    @gives_truth
    def __call__(self, c: Value) -> bool:
        return self._read.place(c) in self._positions

    @gives_truth
    def goes(self, a: Value, b: Value) -> bool:
        return self._next.get(self._read.place(a)) == self._read.place(b)

    def joins(self, a: Value, b: Value) -> bool:
        return self.goes(a, b) or self.goes(b, a)

    @gives_truth
    def turns(self, c: Value) -> bool:
        cell = self._read.place(c)
        if cell not in self._previous or cell not in self._next:
            return False
        straight = [(cell.shifted(-down, -right), cell.shifted(down, right)) for down, right in KING]
        return (self._previous[cell], self._next[cell]) not in straight

    @gives_truth
    def starts(self, c: Value) -> bool:
        return self._positions.get(self._read.place(c)) == 1 and self._layer.has_positions

    @gives_truth
    def ends(self, c: Value) -> bool:
        cell = self._read.place(c)
        return cell in self._positions and cell not in self._next

    def position(self, c: Value) -> Value:
        self._require_start()
        return self._positions.get(self._read.place(c), 0)

    def order(self) -> Value:
        self._require_start()
        if not self._layer.is_single:
            raise InputError("several paths have no single order; use .all or .position(c)")
        return [cell for route in self._routes for cell in route]

    def cells(self) -> Value:
        return [*sorted(self._positions)]

    def all(self) -> Value:
        return lists(sorted(sorted(route) for route in self._routes))

    def steps(self) -> Value:
        return lists(sorted(self._next.items()))

    def triples(self) -> Value:
        return [[a, b, self._next[b]] for a, b in sorted(self._next.items()) if b in self._next]

    def segment(self, c: Value) -> Value:
        cell = self._read.place(c)
        for segment in self._segments:
            if cell in segment:
                return list(segment)
        return []

    def segments(self) -> Value:
        return lists(self._segments)

    @cached_property
    def _segments(self) -> list[list[Cell]]:
        layout = self._read.layout
        segments = []
        for route in self._routes:
            stretches = cut_at_box_borders(layout, route)
            closes_in_a_box = layout.box_numbers.get(route[0]) == layout.box_numbers.get(route[-1])
            if self._layer.is_closed and closes_in_a_box and len(stretches) > 1:
                stretches[0] += stretches.pop()
            segments += [sorted(stretch) for stretch in stretches]
        return sorted(segments)

    def _require_start(self) -> None:
        if not self._layer.has_positions:
            raise InputError('a loop has an order only if it has a start; give it one, as in start = "r1c1"')
