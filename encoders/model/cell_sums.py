"""Sums of cells, made stronger by knowing which cells cannot repeat a digit."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from encoders.core.encoder import Encoder
from encoders.core.terms import Int, Term
from encoders.core.value_sets import presence, require_distinct_sum
from encoders.model.cell import Cell, Cells

if TYPE_CHECKING:
    from encoders.model.board import Board


class CellSums:
    """`groups` hold no repeats in any solution. `encoder` is the unguarded one, for shared parts."""

    def __init__(self, encoder: Encoder, board: "Board", groups: Sequence[Cells]) -> None:
        self._encoder = encoder
        self._board = board
        self._groups: dict[Cell, list[frozenset[Cell]]] = defaultdict(list)
        for group in map(frozenset, () if encoder.prefers_plain_sums else groups):
            for cell in group:
                self._groups[cell].append(group)
        self._parts: dict[Cells, Int] = {}

    def require(self, encoder: Encoder, terms: Iterable[tuple[int, Cell]], total: int) -> None:
        """The cells, each times its weight, add up to the total."""
        weights: dict[Cell, int] = defaultdict(int)
        for weight, cell in terms:
            weights[cell] += weight
        if set(weights.values()) == {1} and self._groups_around(list(weights)):
            self.require_distinct(encoder, list(weights), total)
            return
        alike = defaultdict(list)
        for cell, weight in weights.items():
            alike[weight].append(cell)
        parts: list[Term] = []
        for weight, cells in alike.items():
            for constant, sign, part in self._split(cells) if weight else ():
                parts.append((weight * sign, part))
                total -= weight * constant
        encoder.linear(parts, total, total)

    def require_distinct(self, encoder: Encoder, cells: Sequence[Cell], total: int) -> None:
        """The same for cells that are known or required to differ."""
        board = self._board
        require_distinct_sum(encoder, board.unknowns(cells), total)
        if len(cells) > 2 and (groups := self._groups_around(cells)):
            present = presence(encoder, board.unknowns(cells))
            for group in groups:
                rest = sorted(group.difference(cells))
                for digit, inside in present.items():
                    outside = [board.has(cell, digit) for cell in rest]
                    encoder.clauses([-inside, -lit] for lit in outside)
                    if len(group) == len(board.layout.digits):
                        encoder.clause([inside, *outside])

    def _groups_around(self, cells: Sequence[Cell]) -> list[frozenset[Cell]]:
        return [group for group in self._groups[cells[0]] if group.issuperset(cells)]

    def _split(self, cells: list[Cell]) -> Iterable[tuple[int, int, Int]]:
        """The sum in parts that each lie in one group, as a constant, a sign and an integer."""
        digits = self._board.layout.digits
        left = set(cells)
        # Boxes come after rows and columns, and the last of equals wins.
        groups = dict.fromkeys(reversed([group for cell in cells for group in self._groups[cell]]))
        while left:
            group = max(groups, key=lambda each: len(each & left), default=frozenset())
            if len(inside := tuple(sorted(group & left))) < 2:
                yield from ((0, 1, self._board[cell]) for cell in cells if cell in left)
                return
            left -= group
            if len(group) == len(digits) < 2 * len(inside):
                yield sum(digits), -1, self._part(tuple(sorted(group.difference(inside))))
            else:
                yield 0, 1, self._part(inside)

    def _part(self, cells: Cells) -> Int:
        if cells not in self._parts:
            unknowns = self._board.unknowns(cells)
            values = sorted({value for unknown in unknowns for value in unknown.values})
            low, high = sum(values[: len(cells)]), sum(values[::-1][: len(cells)])
            self._parts[cells] = self._encoder.total([(1, unknown) for unknown in unknowns], low, high)
        return self._parts[cells]
