"""Sums of cells, made stronger by knowing which cells cannot repeat a digit."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, Int, Term
from encoders.core.value_sets import presence, require_distinct_sum

Cell = TypeVar("Cell", bound=tuple[Any, ...])
"""All that this module needs of a cell is that it can be hashed and sorted."""


class _Part(NamedTuple):
    """A piece of a sum, whose value is `constant + sign * unknown`."""

    constant: int
    sign: int
    unknown: Int


class CellSums(Generic[Cell]):
    """States sums of cells, cut into parts that each lie in one group of different digits.

    Three cells of a box add up to at least 1 + 2 + 3, which says more than three times "at least 1".
    Seven cells of a box add up to 45 less the other two, which is a smaller sum. An encoding that
    asks for plain sums gets none of this.

    `encoder` is the unguarded one, since parts are shared between rules. `unknown_of` gives a cell's
    integer, and `groups` hold no repeats in any solution. A group is *full* if its cells can hold only as
    many digits as they are, and so hold them all.
    """

    def __init__(
        self, encoder: Encoder, unknown_of: Callable[[Cell], Int], groups: Iterable[Iterable[Cell]]
    ) -> None:
        self._encoder = encoder
        self._unknown_of = unknown_of
        self._digits: dict[frozenset[Cell], set[int]] = {}
        self._totals: dict[tuple[Cell, ...], Int] = {}
        self._groups: dict[Cell, list[frozenset[Cell]]] = defaultdict(list)
        if not encoder.prefers_plain_sums:
            for cells in groups:
                group = frozenset(cells)
                for cell in group:
                    self._groups[cell].append(group)

    def require(self, encoder: Encoder, terms: Iterable[tuple[int, Cell]], total: int) -> None:
        """The cells, each times its weight, add up to the total."""
        weights: dict[Cell, int] = defaultdict(int)
        for weight, cell in terms:
            weights[cell] += weight
        if set(weights.values()) == {1} and self._groups_around(list(weights)):
            self.require_distinct(encoder, list(weights), total)
            return
        encoder.add_row([(weight, self._unknown_of(cell)) for cell, weight in weights.items()], total, total)
        cells_by_weight = defaultdict(list)
        for cell, weight in weights.items():
            if weight != 0:
                cells_by_weight[weight].append(cell)
        parts: list[Term] = []
        for weight, cells in cells_by_weight.items():
            for part in self._split(cells):
                parts.append((weight * part.sign, part.unknown))
                total -= weight * part.constant
        encoder.linear_without_row(parts, total, total)

    def require_distinct(self, encoder: Encoder, cells: Sequence[Cell], total: int) -> None:
        """Cells that are known or required to differ add up to the total."""
        unknowns = [self._unknown_of(cell) for cell in cells]
        require_distinct_sum(encoder, unknowns, total)
        if len(cells) <= 2 or not (groups := self._groups_around(cells)):
            return
        # A digit that is among the cells is nowhere else in their group, and a full group has every digit.
        present = presence(encoder, unknowns)
        encoder.comment("the rest of their house has the other digits")
        for group in groups:
            rest = [encoder.literals(self._unknown_of(cell)) for cell in sorted(group.difference(cells))]
            for digit, inside in present.items():
                outside = [has.get(digit, FALSE) for has in rest]
                encoder.clauses([-inside, -lit] for lit in outside)
                if len(group) == len(self._digits_of(group)):
                    encoder.clause([inside, *outside])

    def _digits_of(self, group: frozenset[Cell]) -> set[int]:
        """The digits that any of the cells can hold."""
        if group not in self._digits:
            self._digits[group] = {digit for cell in group for digit in self._unknown_of(cell).values}
        return self._digits[group]

    def _groups_around(self, cells: Sequence[Cell]) -> list[frozenset[Cell]]:
        return [group for group in self._groups[cells[0]] if group.issuperset(cells)]

    def _split(self, cells: list[Cell]) -> Iterator[_Part]:
        """The sum of the cells in parts. The group that holds the most of those left makes the next part."""
        left = set(cells)
        # Boxes come after rows and columns, and the last of equals wins.
        groups = dict.fromkeys(reversed([group for cell in cells for group in self._groups[cell]]))
        no_group: frozenset[Cell] = frozenset()
        while left:
            group = max(groups, key=lambda each: len(each & left), default=no_group)
            inside = group & left
            if len(inside) < 2:
                break
            left -= group
            outside = group - inside
            if len(outside) < len(inside) and len(group) == len(self._digits_of(group)):
                yield _Part(sum(self._digits_of(group)), -1, self._total(outside))
            else:
                yield _Part(0, 1, self._total(inside))
        for cell in cells:
            if cell in left:
                yield _Part(0, 1, self._unknown_of(cell))

    def _total(self, part: Iterable[Cell]) -> Int:
        """The sum of cells of one group, defined once."""
        cells = tuple(sorted(part))
        if cells not in self._totals:
            unknowns = [self._unknown_of(cell) for cell in cells]
            values = sorted({value for unknown in unknowns for value in unknown.values})
            low, high = sum(values[: len(cells)]), sum(values[::-1][: len(cells)])
            self._totals[cells] = self._encoder.total([(1, unknown) for unknown in unknowns], low, high)
        return self._totals[cells]
