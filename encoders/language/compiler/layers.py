"""What expressions read of a puzzle besides its digits: its layers, and the clues of its rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from encoders.core.graphs.forest import Forest
from encoders.core.graphs.pieces import Pieces
from encoders.core.terms import Int, Lit
from encoders.errors import InputError
from encoders.language import vocabulary
from encoders.language.compiler import comparing, lines, numbers
from encoders.language.compiler.geometry import of_cells, test_of_cells
from encoders.language.compiler.nodes import Linear, Position, Truth
from encoders.language.compiler.trees import Area, SmallRegion
from encoders.language.compiler.truths import all_of, any_of, atom, both, negation
from encoders.language.compiler.values import (
    UNDEFINED,
    Items,
    Named,
    Value,
    choose,
    fixed_list,
    listing,
    number,
)
from encoders.language.compiler.workspace import current_board, shared
from encoders.language.scope import Data, Mark
from encoders.model.cell import Cell
from encoders.model.layers.layer import Layer
from encoders.model.layers.numbers import Numbers
from encoders.model.layers.partition import Partition, PartitionLiterals
from encoders.model.layers.route import Route, RouteLiterals
from encoders.model.layers.shading import Shading, ShadingLiterals


def of_data(data: Data) -> Value:
    if isinstance(data, int | Cell):
        return data
    cells = tuple(item for item in data if isinstance(item, Cell))
    return lines.line(cells) if cells == data else fixed_list(map(of_data, data))


def of_layer(layer: Layer[Any, Any]) -> Value:
    """What the name of a layer stands for."""
    unknowns = current_board().layer(layer.name)
    if isinstance(layer, Shading):
        return _Shading(unknowns)
    if isinstance(layer, Route):
        return _Route(layer, unknowns)
    if isinstance(layer, Partition) and unknowns.forest:
        return _SmallRegions(unknowns, unknowns.forest)
    if not isinstance(layer, Numbers):
        return _Regions(unknowns)
    if layer.per:
        return _NumberForEach(unknowns, 1 if layer.per == "cell" else 2)
    each = [number(numbers.of_integer(integer)) for integer in unknowns.values()]
    return each[0] if layer.count is None else fixed_list(each)


class Marks(Named):
    """The clues of a rule with an id."""

    attributes = vocabulary.OF_RULE

    def __init__(self, marks: Sequence[Mark]) -> None:
        self._marks = marks

    def clues(self) -> Value:
        lists = []
        for mark in self._marks:
            clue = UNDEFINED if mark.clue is None else of_data(mark.clue)
            lists.append(lines.line(mark.cells, clue=((True, clue),)))
        return fixed_list(lists)

    def cells(self) -> Value:
        return fixed_list(sorted({cell for mark in self._marks for cell in mark.cells}))


def _chosen(cells: Mapping[Cell, Lit]) -> Items:
    return listing([(atom(lit), cell) for cell, lit in cells.items()])


def _piece_of(pieces: Pieces[Cell], value: Value) -> Value:
    return of_cells(lambda cell: _chosen(pieces.mates(cell)), value)


def _each_piece(pieces: Pieces[Cell]) -> Items:
    """Each piece once, in the order of their first cells."""
    entries = []
    for first in current_board().layout.cells:
        is_first = atom(pieces.is_first(first))
        if is_first is not False:
            later = [(atom(lit), cell) for cell, lit in pieces.mates(first).items() if cell > first]
            entries.append((is_first, listing([(True, first), *later])))
    return listing(entries)


class _Shading(Named):
    attributes = vocabulary.OF_SHADING

    def __init__(self, unknowns: ShadingLiterals) -> None:
        self._unknowns = unknowns

    def at(self, *cells: Value) -> Value:
        return test_of_cells(lambda cell: atom(self._unknowns.shaded[cell]), *cells)

    def cells(self) -> Value:
        return _chosen(self._unknowns.shaded)

    def area(self, cell: Value) -> Value:
        return of_cells(lambda each: shared(Area, self._unknowns, each, False), cell)

    def areas(self) -> Value:
        entries = []
        for cell, is_shaded in self._unknowns.shaded.items():
            is_first = both(atom(self._unknowns.areas.is_first(cell)), atom(is_shaded))
            entries.append((is_first, shared(Area, self._unknowns, cell, True)))
        return listing(entries)


class _Regions(Named):
    attributes = vocabulary.OF_REGIONS

    def __init__(self, pieces: Pieces[Cell]) -> None:
        self._pieces = pieces

    def at(self, *cells: Value) -> Value:
        return _piece_of(self._pieces, *cells)

    def all(self) -> Value:
        return _each_piece(self._pieces)

    def same(self, first: Value, second: Value) -> Value:
        return test_of_cells(lambda a, b: atom(self._pieces.same(a, b)), first, second)

    def has(self, cell: Value) -> Value:
        return test_of_cells(lambda each: atom(self._pieces.same(each, each)), cell)


class _SmallRegions(_Regions):
    def __init__(self, regions: PartitionLiterals, forest: Forest[Cell]) -> None:
        super().__init__(regions)
        self._regions = regions
        self._forest = forest

    def at(self, *cells: Value) -> Value:
        return of_cells(lambda cell: shared(SmallRegion, self._regions, cell, False), *cells)

    def all(self) -> Value:
        roots = self._forest.roots.items()
        return listing([(atom(lit), shared(SmallRegion, self._regions, cell, True)) for cell, lit in roots])


class _NumberForEach(Named):
    """An unknown for each cell, or for each edge."""

    def __init__(self, integers: Mapping[tuple[Cell, ...], Int], cells: int) -> None:
        self.attributes = {vocabulary.CALL: cells}
        self._integers = integers

    def at(self, *cells: Value) -> Value:
        return of_cells(self._of, *cells)

    def _of(self, *cells: Cell) -> Value:
        integer = self._integers.get(tuple(sorted(cells)))
        return number(numbers.of_integer(integer)) if integer else UNDEFINED


class _Route(Named):
    attributes = vocabulary.OF_ROUTE

    def __init__(self, layer: Route, unknowns: RouteLiterals) -> None:
        self._layer = layer
        self._unknowns = unknowns

    def at(self, *cells: Value) -> Value:
        return test_of_cells(lambda cell: atom(self._unknowns.on[cell]), *cells)

    def cells(self) -> Value:
        return _chosen(self._unknowns.on)

    def joins(self, first: Value, second: Value) -> Value:
        return test_of_cells(lambda a, b: atom(self._unknowns.joins(a, b)), first, second)

    def goes(self, first: Value, second: Value) -> Value:
        return test_of_cells(lambda a, b: atom(self._unknowns.goes(a, b)), first, second)

    def starts(self, cell: Value) -> Value:
        return test_of_cells(lambda each: atom(self._unknowns.starts[each]), cell)

    def ends(self, cell: Value) -> Value:
        return test_of_cells(lambda each: atom(self._unknowns.ends[each]), cell)

    def turns(self, cell: Value) -> Value:
        return test_of_cells(self._turns, cell)

    def _turns(self, cell: Cell) -> Truth:
        route = self._unknowns
        exceptions = [] if self._layer.is_closed else [atom(route.starts[cell]), atom(route.ends[cell])]
        for down, right in ((0, 1), (1, -1), (1, 0), (1, 1)):
            sides = cell.shifted(down, right), cell.shifted(-down, -right)
            exceptions.append(all_of([side in route.on and atom(route.joins(cell, side)) for side in sides]))
        return both(atom(route.on[cell]), negation(any_of(exceptions)))

    def _onward(self, cell: Cell) -> Iterable[tuple[Truth, Cell]]:
        return [(atom(self._unknowns.goes(cell, near)), near) for near in self._unknowns.successors(cell)]

    def steps(self) -> Value:
        cells = self._unknowns.on
        return listing([(goes, fixed_list([a, b])) for a in cells for goes, b in self._onward(a)])

    def triples(self) -> Value:
        entries = []
        for a in self._unknowns.on:
            for goes, b in self._onward(a):
                entries += [(both(goes, on), fixed_list([a, b, c])) for on, c in self._onward(b) if c != a]
        return listing(entries)

    def segment(self, cell: Value) -> Value:
        return _piece_of(self._unknowns.segments, cell)

    def segments(self) -> Value:
        return _each_piece(self._unknowns.segments)

    def all(self) -> Value:
        return _each_piece(self._unknowns.pieces)

    def position(self, cell: Value) -> Value:
        return of_cells(lambda each: number(self._position(each)), cell)

    def _position(self, cell: Cell) -> Linear:
        if not self._layer.has_positions:
            raise InputError('a loop has positions only if it has a start; give it one, as in start = "r1c1"')
        if self._layer.is_single:
            return numbers.of_variable(shared(Position, self._unknowns, cell))
        return numbers.of_integer(self._unknowns.positions[cell])

    def order(self) -> Value:
        if not self._layer.is_single:
            raise InputError("several paths have no one order; use their steps, or the position of a cell")
        positions = {cell: self._position(cell) for cell in self._unknowns.on}
        entries = []
        for place in range(1, len(positions) + 1):
            options = [
                (comparing.within(position, place, place), cell) for cell, position in positions.items()
            ]
            entries.append((any_of([is_here for is_here, _ in options]), choose(options)))
        return listing(entries, is_unbroken=True)
