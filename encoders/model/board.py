"""The unknowns that rules share."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, Protocol, TypeVar

from encoders.core.cell_sums import CellSums
from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, Int, Lit
from encoders.errors import unknown
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout

Shared = TypeVar("Shared")


class _Layer(Protocol):
    """As much of a `Layer` as the board needs."""

    name: str

    def declare(self, encoder: Encoder, board: "Board") -> object: ...

    def lent_cell(self, board: "Board", cell: Cell) -> Int | None: ...


class Board:
    """An integer for each cell, and the unknowns of each layer. They exist whichever rules are in force.

    Presolve gives the `domains` of the cells, and the `groups` of cells that are known to hold no repeats.
    `over` names the aspects of layers in which two answers can differ besides their digits.
    """

    def __init__(
        self,
        encoder: Encoder,
        layout: Layout,
        domains: Mapping[Cell, Collection[int]],
        groups: Sequence[Cells] = (),
        over: Collection[str] = (),
        layers: Iterable[_Layer] = (),
    ) -> None:
        self.layout = layout
        self.groups = groups
        """Groups of cells in which no solution repeats a digit."""
        self.unguarded = encoder
        """The encoder for the clauses of shared definitions."""
        self._over = over
        self._layers = {layer.name: layer for layer in layers}
        self._shared: dict[Hashable, Any] = {}
        self._original: Board | None = None
        named = {str(cell): domains.get(cell, layout.digits) for cell in layout.all_cells}
        encoder.expect(sum(map(len, named.values())) * _size_for_each_candidate(layout))
        self._unknowns = dict(zip(layout.all_cells, encoder.new_ints(named), strict=True))
        self._literals = {cell: encoder.literals(integer) for cell, integer in self._unknowns.items()}

    def __getitem__(self, cell: Cell) -> Int:
        if cell in self._unknowns:
            return self._unknowns[cell]
        for layer in self._layers.values():
            if integer := layer.lent_cell(self, cell):
                return integer
        raise KeyError(cell)

    def unknowns(self, cells: Iterable[Cell]) -> list[Int]:
        return [self[cell] for cell in cells]

    def digits(self, cell: Cell) -> Mapping[int, Lit]:
        """The digits that the cell can hold, each with its literal."""
        return self._literals.get(cell) or self.unguarded.literals(self[cell])

    def has(self, cell: Cell, digit: int) -> Lit:
        """Whether the cell holds the digit: constant false if it cannot."""
        return (self._literals.get(cell) or self.digits(cell)).get(digit, FALSE)

    def has_any(self, cell: Cell, digits: Collection[int]) -> Lit:
        """Whether the cell holds one of the digits."""

        def define() -> Lit:
            options = [self.has(cell, digit) for digit in digits]
            lit = self.unguarded.any_of(options, "{}_among_{}", cell, tuple(digits))
            others = [other for digit, other in self.digits(cell).items() if digit not in digits]
            # These follow from the definition, but let a solver see sooner that they do.
            self.unguarded.clauses([-lit, -other] for other in others)
            self.unguarded.clause([lit, *others])
            return lit

        return self.shared((cell, frozenset(digits)), define)

    def layer(self, name: str) -> Any:
        """The unknowns of a layer, as its `declare` made them. They are made when first asked for."""
        if self._original:
            return self._original.layer(name)
        if name not in self._layers:
            raise unknown("layer", name, self._layers)

        def declare() -> object:
            with self.unguarded.naming_for(name):
                return self._layers[name].declare(self.unguarded, self)

        return self.shared((_Layer, name), declare)

    def require_sum(self, encoder: Encoder, terms: Iterable[tuple[int, Cell]], total: int) -> None:
        """The cells, each times its weight, add up to the total."""
        self.sums.require(encoder, terms, total)

    @cached_property
    def sums(self) -> CellSums[Cell]:
        return CellSums(self.unguarded, self.__getitem__, self.groups)

    def compares(self, aspect: str) -> bool:
        """Whether two answers that differ only in this aspect of a layer count as different."""
        return aspect in self._over

    def shared(self, key: Hashable, define: Callable[[], Shared]) -> Shared:
        """A definition that several rules need, made once. It must rule nothing out."""
        if key not in self._shared:
            self._shared[key] = define()
        known: Shared = self._shared[key]
        return known

    def with_own_definitions(self, encoder: Encoder) -> "Board":
        """The same cells and layers. Whatever else rules share is defined anew, through this encoder."""
        view = copy(self)
        view.unguarded, view._shared, view._original = encoder, {}, self
        view._unknowns = {cell: replace(integer, at_least={}) for cell, integer in self._unknowns.items()}
        # Given no groups, a sum speaks of its own cells only, and not of the rest of their house.
        view.sums = CellSums(encoder, view.__getitem__, ())
        return view


def _size_for_each_candidate(layout: Layout) -> int:
    """A digit of a cell is a variable, and stands in a count for the cell and for each of its houses."""
    if not layout.houses:
        return 2
    return 5 if layout.boxes else 4
