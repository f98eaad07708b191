"""The unknowns that rules share."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, Int, Lit, Model
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.solution import Solution


class Board:
    """An integer for each cell. These stand outside all guards, and any rule may name them.

    `over` lists the aspects, besides the digits, in which two answers can differ.
    """

    def __init__(
        self,
        encoder: Encoder,
        layout: Layout,
        domains: Mapping[Cell, Collection[int]],
        over: Collection[str] = (),
    ) -> None:
        self.layout = layout
        self.over = over
        self._encoder = encoder
        unknowns = encoder.new_ints({str(cell): domains.get(cell, layout.digits) for cell in layout.cells})
        self._unknowns = dict(zip(layout.cells, unknowns, strict=True))
        self._literals = {cell: encoder.literals(unknown) for cell, unknown in self._unknowns.items()}
        self._layers: dict[str, tuple[Lit, Callable[[Model], object]]] = {}
        self.aspects: dict[str, Callable[[Any, Any], Lit]] = {}
        """For each aspect, set by its rule: the literal for one key and value of `Rule.aspect`."""

    def __getitem__(self, cell: Cell) -> Int:
        return self._unknowns[cell]

    def unknowns(self, cells: Iterable[Cell]) -> list[Int]:
        return [self._unknowns[cell] for cell in cells]

    def has(self, cell: Cell, digit: int) -> Lit:
        """Whether the cell holds the digit: constant false if it cannot."""
        return self._literals[cell].get(digit, FALSE)

    def digits(self, cell: Cell) -> Mapping[int, Lit]:
        """The digits that the cell can hold, each with its literal."""
        return self._literals[cell]

    def add_layer(self, name: str, encoder: Encoder, read: Callable[[Model], object]) -> None:
        """Give solutions a layer, wherever the guard of the rule's `encoder` is true."""
        self._layers[name] = encoder.guard, read

    def read(self, model: Model) -> Solution:
        layers = {name: read(model) for name, (guard, read) in self._layers.items() if model.is_true(guard)}
        digits = {cell: model.value(unknown) for cell, unknown in self._unknowns.items()}
        return Solution.of(self.layout, digits, **layers)
