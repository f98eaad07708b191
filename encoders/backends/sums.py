"""Weighted sums in clauses."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from encoders.core.formula import Formula
from encoders.core.terms import FALSE, TRUE, Int, Lit, Term, bounds


class _Ladder(NamedTuple):
    """A number in the order encoding: `rungs[i]` says that it is at least `values[i]`; the last is false."""

    values: Sequence[int]
    rungs: Sequence[Lit]

    def at_least(self, value: int) -> Lit:
        return self.rungs[bisect_left(self.values, value)]

    def steps(self) -> list[tuple[int, Lit, Lit]]:
        """Each value, with the literals for "at least this" and "more than this"."""
        return list(zip(self.values, self.rungs, self.rungs[1:], strict=False))


_ZERO = _Ladder([0], [TRUE, FALSE])


def tree(formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
    """A balanced tree of order-encoded partial sums, each cut down to the values that can still fit."""
    left, right = _halves(formula, sorted(terms, key=lambda term: abs(term[0])), low, high, guard)
    for value, reached, passed in left.steps():
        formula.add_clause([-guard, -reached, -right.at_least(high - value + 1)])
        formula.add_clause([-guard, passed, right.at_least(low - value)])


def _halves(formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit) -> list[_Ladder]:
    left, right = terms[: len(terms) // 2], terms[len(terms) // 2 :]
    return [
        _partial_sum(formula, half, low - rest_most, high - rest_least, guard)
        for half, (rest_least, rest_most) in ((left, bounds(right)), (right, bounds(left)))
    ]


def _partial_sum(formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit) -> _Ladder:
    if len(terms) < 2:
        return _scaled(formula, *terms[0]) if terms else _ZERO
    left, right = _halves(formula, terms, low, high, guard)
    formula.grow(len(left.values) * len(right.values))
    values = sorted({a + b for a in left.values for b in right.values if low <= a + b <= high})
    if not values:
        formula.add_clause([-guard])
        return _ZERO
    total = _Ladder(values, [TRUE, *[formula.new_bool() for _ in values[1:]], FALSE])
    for lower, higher in pairwise(total.rungs):
        formula.add_clause([-higher, lower])
    right_steps = right.steps()
    for a, a_reached, a_passed in left.steps():
        for b, b_reached, b_passed in right_steps:
            formula.add_clause([-guard, -a_reached, -b_reached, total.at_least(a + b)])
            formula.add_clause([-guard, a_passed, b_passed, -total.at_least(a + b + 1)])
    return total


def _scaled(formula: Formula, weight: int, unknown: Int) -> _Ladder:
    if weight > 0:
        rungs = [formula.at_least(unknown, value) for value in unknown.values]
    else:
        rungs = [-formula.at_least(unknown, value + 1) for value in reversed(unknown.values)]
    return _Ladder(sorted(weight * value for value in unknown.values), [*rungs, FALSE])
