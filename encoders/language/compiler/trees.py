"""A region or an area as a list. A forest gives its digits, and its size as far as that is small."""

from abc import ABC, abstractmethod
from functools import cached_property

from encoders.core.graphs.forest import Forest
from encoders.core.graphs.pieces import Pieces
from encoders.core.terms import Lit
from encoders.language.compiler import numbers
from encoders.language.compiler.nodes import Linear, Truth
from encoders.language.compiler.truths import atom
from encoders.language.compiler.values import Items, Value, listing
from encoders.language.compiler.workspace import current_board
from encoders.model.cell import Cell
from encoders.model.layers.partition import PartitionLiterals
from encoders.model.layers.shading import ShadingLiterals


class _Tree(Items, ABC):
    """The piece of a cell. With `is_first`, the list matters only where the cell is its piece's first."""

    def __init__(self, pieces: Pieces[Cell], cell: Cell, is_first: bool) -> None:
        self._pieces = pieces
        self._cell = cell
        self._is_first = is_first
        self.defined = self.wholly_defined = True
        self.is_unbroken = False
        self.clue = None
        self.lines = ()

    @abstractmethod
    def _forest(self) -> Forest[Cell]: ...

    @cached_property
    def entries(self) -> tuple[tuple[Truth, Value], ...]:  # type: ignore[override]
        mates = [(atom(lit), mate) for mate, lit in self._pieces.mates(self._cell).items()]
        if self._is_first:
            mates = [(True, self._cell), *[(is_mate, mate) for is_mate, mate in mates if mate > self._cell]]
        return listing(mates).entries

    def _size_in_forest(self) -> Linear:
        return numbers.ladder(0, enumerate(map(atom, self._forest().sizes[self._cell]), 1))

    @cached_property
    def content(self) -> Items:
        digits = current_board().layout.digits
        return listing([(atom(self._pieces_with(digit)[self._cell]), digit) for digit in digits])

    def _pieces_with(self, digit: int) -> dict[Cell, Lit]:
        board, forest = current_board(), self._forest()

        def define() -> dict[Cell, Lit]:
            holds_it = {cell: board.has(cell, digit) for cell in board.layout.cells}
            return forest.has_marked(holds_it, digit)

        return board.shared((forest, digit), define)


class SmallRegion(_Tree):
    """Its forest counts all the way, so its cells are built only if they are read."""

    def __init__(self, regions: PartitionLiterals, cell: Cell, is_first: bool) -> None:
        super().__init__(regions, cell, is_first)
        self._regions = regions

    def _forest(self) -> Forest[Cell]:
        assert self._regions.forest
        return self._regions.forest

    @property
    def size(self) -> Linear:
        if not self._is_first:
            self._regions.note_size_is_read(self._cell)
        return self._size_in_forest()

    @cached_property
    def content(self) -> Items:
        """Where rules speak of its cells already, a solver deduces more from those than from the forest."""
        if not self._is_first and self._regions.are_mates_read(self._cell):
            return self
        return super().content


class Area(_Tree):
    """An area of a shading. It may have any size, but its forest counts only so far."""

    def __init__(self, shading: ShadingLiterals, cell: Cell, is_first: bool) -> None:
        super().__init__(shading.areas, cell, is_first)
        self._shading = shading

    def _forest(self) -> Forest[Cell]:
        return self._shading.forest

    def size_beside(self, other: Linear) -> Linear:
        return self._size_in_forest() if other.bounds[1] < self._shading.counted_to else self.size
