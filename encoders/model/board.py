"""The unknowns that rules share."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from encoders.core.cell_sums import CellSums
from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, Int, Lit, Model
from encoders.model.cell import REGION, Cell, Cells
from encoders.model.layout import Layout
from encoders.model.regions import Regions
from encoders.model.solution import Solution

Shared = TypeVar("Shared")


class Board:
    """An integer for each cell, and any deduced regions. These stand outside all guards.

    Presolve gives the `domains`, and the `groups` that are known to hold no repeats. `over` lists the
    aspects, besides the digits, in which two answers can differ.
    """

    def __init__(
        self,
        encoder: Encoder,
        layout: Layout,
        domains: Mapping[Cell, Collection[int]],
        groups: Sequence[Cells] = (),
        over: Collection[str] = (),
    ) -> None:
        self.layout = layout
        self.over = over
        self._encoder = encoder
        self._groups = groups
        named = {str(cell): domains.get(cell, layout.digits) for cell in layout.all_cells}
        # A digit of a cell is a variable, and stands in a count for the cell and for each of its houses.
        encoder.expect(sum(map(len, named.values())) * (2 + layout.houses * (3 if layout.boxes else 2)))
        unknowns = encoder.new_ints(named)
        self._unknowns = dict(zip(layout.all_cells, unknowns, strict=True))
        self._literals = {cell: encoder.literals(unknown) for cell, unknown in self._unknowns.items()}
        self._layers: dict[str, tuple[Lit, Callable[[Model], object]]] = {}
        self._shared: dict[Hashable, Any] = {}
        self.stops: dict[Cell, dict[Cell, Lit]] = {}
        """For each thing that moves, by its start: whether it ends on each cell."""
        self.aspects: dict[str, Callable[[Any, Any], Lit]] = {}
        """For each aspect, set by its rule: the literal for one key and value of `Rule.aspect`."""

    def __getitem__(self, cell: Cell) -> Int:
        if cell.group == REGION:
            return self.regions.labels[cell._replace(group="")]
        return self._unknowns[cell]

    def unknowns(self, cells: Iterable[Cell]) -> list[Int]:
        return [self[cell] for cell in cells]

    def digits(self, cell: Cell) -> Mapping[int, Lit]:
        """The digits that the cell can hold, each with its literal."""
        return self._literals.get(cell) or self._encoder.literals(self[cell])

    def has(self, cell: Cell, digit: int) -> Lit:
        """Whether the cell holds the digit: constant false if it cannot."""
        return (self._literals.get(cell) or self.digits(cell)).get(digit, FALSE)

    def has_any(self, cell: Cell, digits: Collection[int]) -> Lit:
        """Whether the cell holds one of the digits."""

        def define() -> Lit:
            lit = self._encoder.any_of(self.has(cell, digit) for digit in digits)
            self._encoder.clauses(
                [-lit, -other] for digit, other in self.digits(cell).items() if digit not in digits
            )
            self._encoder.clause(
                [lit, *[other for digit, other in self.digits(cell).items() if digit not in digits]]
            )
            return lit

        return self.shared((cell, frozenset(digits)), define)

    def require_sum(self, encoder: Encoder, terms: Iterable[tuple[int, Cell]], total: int) -> None:
        """The cells, each times its weight, add up to the total."""
        self.sums.require(encoder, terms, total)

    @cached_property
    def sums(self) -> CellSums[Cell]:
        return CellSums(self._encoder, self.__getitem__, self.layout.digits, self._groups)

    @cached_property
    def regions(self) -> Regions:
        return Regions(self._encoder, self.layout)

    def shared(self, key: Hashable, define: Callable[[], Shared]) -> Shared:
        """A definition that several rules need, made once. It must rule nothing out."""
        if key not in self._shared:
            self._shared[key] = define()
        known: Shared = self._shared[key]
        return known

    @property
    def unguarded(self) -> Encoder:
        """The encoder for the clauses of shared definitions."""
        return self._encoder

    def add_layer(self, name: str, encoder: Encoder, read: Callable[[Model], object]) -> None:
        """Give solutions a layer, wherever the guard of the rule's `encoder` is true."""
        self._layers[name] = encoder.guard, read

    def read(self, model: Model) -> Solution:
        layers = {name: read(model) for name, (guard, read) in self._layers.items() if model.is_true(guard)}
        digits = {cell: model.value(unknown) for cell, unknown in self._unknowns.items()}
        return Solution.of(self.layout, digits, **layers)
