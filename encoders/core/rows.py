"""A formula's sums, counts and groups, as linear rows over marks.

A *mark* is the literal for one value of an unknown, such as "r1c1 is 5", and counts as 1 if it is true.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from encoders.core.terms import TRUE, Int, Lit, Term

Terms = Sequence[tuple[int, Int | Lit]]


class Row(NamedTuple):
    """Where the guard is true, the weights of the true variables add up to between `low` and `high`."""

    weights: Mapping[Lit, int]
    low: int | None
    high: int | None
    guard: Lit

    def largest_number(self) -> int:
        return max(map(abs, [*self.weights.values(), self.low or 0, self.high or 0]))


class Rows:
    """What an encoder has been told, kept as it came. Only a long search needs it written out."""

    def __init__(self) -> None:
        self.unknowns: list[Int] = []
        """The integers that have a variable for each value."""
        self.totals: dict[Int, Sequence[Term]] = {}
        """The integers that are sums of others."""
        self.sums: list[tuple[Terms, int | None, int | None, Lit]] = []
        self.groups: dict[tuple[Lit, tuple[Int, ...]], None] = {}
        """Unknowns that all differ, each after its guard, in the order in which they came."""

    def count_marks(self) -> int:
        """About how many marks the rows speak of. This is far quicker than writing them out."""
        operands = {operand for terms, *_ in self.sums for _, operand in terms}
        operands.update(unknown for _, group in self.groups for unknown in group)
        return sum(len(operand.values) if isinstance(operand, Int) else 2 for operand in operands)

    def written_out(self) -> list[Row]:
        """The rows of the groups, and then those of the sums. Their order is part of a certificate."""
        # A pair is left out: there can be very many, and propagation sees all that one says.
        rows = [row for guard, group in self.groups if len(group) > 2 for row in self._of_group(group, guard)]
        return rows + [self._row(*each) for each in self.sums]

    def marks(self) -> dict[Lit, tuple[Lit, ...]]:
        """For each mark of an integer, all the marks of that integer. Exactly one of those is true."""
        all_marks = [tuple(unknown.equals.values()) for unknown in self.unknowns]
        return {mark: marks for marks in all_marks for mark in marks}

    def _of_group(self, group: Sequence[Int], guard: Lit) -> Iterator[Row]:
        places = defaultdict(list)
        for unknown in group:
            for value, mark in unknown.equals.items():
                places[value].append((1, mark))
        for terms in places.values():
            yield self._row(terms, 1 if len(places) == len(group) else None, 1, guard)

    def _row(self, terms: Terms, low: int | None, high: int | None, guard: Lit) -> Row:
        weights: dict[Lit, int] = defaultdict(int)
        for weight, lit in self._by_literals(terms):
            if lit < 0:  # "Not a" counts as 1 - a.
                weights[TRUE] += weight
            weights[abs(lit)] += weight if lit > 0 else -weight
        constant = weights.pop(TRUE, 0)
        low, high = (None if limit is None else limit - constant for limit in (low, high))
        return Row({lit: weight for lit, weight in weights.items() if weight}, low, high, guard)

    def _by_literals(self, terms: Iterable[tuple[int, Int | Lit]]) -> Iterator[tuple[int, Lit]]:
        for weight, operand in terms:
            if not isinstance(operand, Int):
                yield weight, operand
            elif operand in self.totals:
                yield from self._by_literals((weight * inner, part) for inner, part in self.totals[operand])
            else:
                yield from ((weight * value, mark) for value, mark in operand.equals.items())
