"""What expressions can ask of a solved layer, and of a rule that has an id."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from encoders.language import vocabulary
from encoders.language.plain.route_view import RouteView
from encoders.language.plain.values import ClueCells, Reader, Value, View, from_data, gives_truth, lists
from encoders.language.scope import Mark
from encoders.model.cell import Cell
from encoders.model.layers.layer import Layer
from encoders.model.layers.numbers import Numbers
from encoders.model.layers.route import Route
from encoders.model.layers.shading import Shading
from encoders.model.solution import Rows, by_cell


def of_layer(read: Reader, layer: Layer[Any, Any]) -> Value:
    """What the name of a layer stands for."""
    value = read.solution.layers[layer.name]
    if isinstance(layer, Shading):
        return ShadingView(read, value)
    if isinstance(layer, Route):
        return RouteView(read, layer, value)
    if not isinstance(layer, Numbers):
        return RegionsView(read, value)
    if layer.per == "cell":
        return CellNumbersView(read, value)
    if layer.per == "edge":
        return EdgeNumbersView(read, value)
    return from_data(value)


class RuleView(View):
    attributes = vocabulary.OF_RULE
    description = "the id of a rule"

    def __init__(self, marks: Sequence[Mark]) -> None:
        self._marks = marks

    def clues(self) -> Value:
        return [ClueCells(mark.cells, from_data(mark.clue)) for mark in self._marks]

    def cells(self) -> Value:
        return [*sorted({cell for mark in self._marks for cell in mark.cells})]


class ShadingView(View):
    attributes = vocabulary.OF_SHADING
    description = "a shading"

    def __init__(self, read: Reader, shaded: Iterable[Cell]) -> None:
        self._read = read
        self._shaded = set(shaded)

    @gives_truth
    def __call__(self, c: Value) -> bool:
        return self._read.place(c) in self._shaded

    def cells(self) -> Value:
        return [*sorted(self._shaded)]

    def area(self, c: Value) -> Value:
        return list(self._area_of[self._read.place(c)])

    def areas(self) -> Value:
        firsts = [cell for cell in sorted(self._shaded) if self._area_of[cell][0] == cell]
        return lists(self._area_of[first] for first in firsts)

    @cached_property
    def _area_of(self) -> dict[Cell, list[Cell]]:
        area_of: dict[Cell, list[Cell]] = {}
        for cell in self._read.layout.cells:
            if cell not in area_of:
                area = sorted(self._flood(cell))
                area_of.update(dict.fromkeys(area, area))
        return area_of

    def _flood(self, start: Cell) -> set[Cell]:
        is_shaded = start in self._shaded
        area, waiting = {start}, [start]
        while waiting:
            for near in self._read.layout.neighbours(waiting.pop()):
                if near not in area and (near in self._shaded) == is_shaded:
                    area.add(near)
                    waiting.append(near)
        return area


class RegionsView(View):
    attributes = vocabulary.OF_REGIONS
    description = "a layer of regions"

    def __init__(self, read: Reader, numbers: Rows) -> None:
        self._read = read
        self._number_of = {cell: number for cell, number in by_cell(read.layout, numbers).items() if number}
        self._members: dict[int, list[Cell]] = defaultdict(list)
        for cell, number in self._number_of.items():
            self._members[number].append(cell)

    def __call__(self, c: Value) -> Value:
        cell = self._read.place(c)
        return list(self._members[self._number_of[cell]]) if cell in self._number_of else []

    def all(self) -> Value:
        return lists(sorted(self._members.values()))

    @gives_truth
    def same(self, a: Value, b: Value) -> bool:
        one, other = self._read.place(a), self._read.place(b)
        return one in self._number_of and self._number_of[one] == self._number_of.get(other)

    @gives_truth
    def has(self, c: Value) -> bool:
        return self._read.place(c) in self._number_of


class CellNumbersView(View):
    attributes = vocabulary.OF_CELL_NUMBERS
    description = "an unknown for each cell"

    def __init__(self, read: Reader, numbers: Rows) -> None:
        self._read = read
        self._numbers = by_cell(read.layout, numbers)

    def __call__(self, c: Value) -> Value:
        return self._numbers[self._read.place(c)]


class EdgeNumbersView(View):
    attributes = vocabulary.OF_EDGE_NUMBERS
    description = "an unknown for each edge"

    def __init__(self, read: Reader, numbers: Sequence[int]) -> None:
        self._read = read
        self._numbers = dict(zip(read.layout.edges(), numbers, strict=True))

    def __call__(self, a: Value, b: Value) -> Value:
        first, second = sorted([self._read.place(a), self._read.place(b)])
        return self._numbers.get((first, second))
