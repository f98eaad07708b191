"""A small region as a list. A forest gives its size and its digits, so its cells are built only if read."""

from functools import cached_property

from encoders.core.forest import Forest
from encoders.core.pieces import Pieces
from encoders.core.terms import Lit
from encoders.language.compiler import numbers
from encoders.language.compiler.nodes import Linear, Truth
from encoders.language.compiler.truths import atom
from encoders.language.compiler.values import Items, Value, listing
from encoders.language.compiler.workspace import current_board
from encoders.model.cell import Cell


class Tree(Items):
    """The region of a cell. With `is_first`, the list matters only where the cell is its region's first."""

    def __init__(self, pieces: Pieces[Cell], forest: Forest[Cell], cell: Cell, is_first: bool) -> None:
        self._pieces = pieces
        self._forest = forest
        self._cell = cell
        self._is_first = is_first
        self.defined = self.wholly_defined = True
        self.is_unbroken = False
        self.clue = None

    @cached_property
    def entries(self) -> tuple[tuple[Truth, Value], ...]:  # type: ignore[override]
        mates = [(atom(lit), mate) for mate, lit in self._pieces.mates(self._cell).items()]
        if self._is_first:
            mates = [(True, self._cell), *[(is_mate, mate) for is_mate, mate in mates if mate > self._cell]]
        return listing(mates).entries

    @property
    def size(self) -> Linear:
        return numbers.ladder(0, enumerate(map(atom, self._forest.sizes[self._cell]), 1))

    @cached_property
    def content(self) -> Items:
        digits = current_board().layout.digits
        return listing([(atom(self._regions_with(digit)[self._cell]), digit) for digit in digits])

    def _regions_with(self, digit: int) -> dict[Cell, Lit]:
        board = current_board()

        def define() -> dict[Cell, Lit]:
            holds_it = {cell: board.has(cell, digit) for cell in board.layout.cells}
            return self._forest.has_marked(holds_it, digit)

        return board.shared((self._forest, digit), define)
