"""Weighted sums in the order encoding."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from encoders.core.formula import Formula
from encoders.core.terms import FALSE, TRUE, Int, Lit, Term, bounds


class _Ladder(NamedTuple):
    """A number whose `rungs[i]` says that it is at least `values[i]`. One more rung, the last, is false."""

    values: Sequence[int]
    rungs: Sequence[Lit]

    def at_least(self, value: int) -> Lit:
        return self.rungs[bisect_left(self.values, value)]

    def steps(self) -> list[tuple[int, Lit, Lit]]:
        """Each value, with the literals for "at least this" and "more than this"."""
        return list(zip(self.values, self.rungs, self.rungs[1:], strict=False))


_ZERO = _Ladder([0], [TRUE, FALSE])


def tree(formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
    """A balanced tree of partial sums."""
    _require(formula, terms, low, high, guard, split=lambda length: length // 2)


def chain(formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
    """A running total, to which one term is added at a time."""
    _require(formula, terms, low, high, guard, split=lambda length: length - 1)


def total(formula: Formula, terms: Sequence[Term], low: int, high: int) -> Int:
    """The sum as an integer, given that it lies within these bounds."""
    ladder = _PartialSums(formula, TRUE, lambda length: length // 2, is_exact=True).of(terms, low, high)
    return Int(ladder.values, at_least=dict(zip(ladder.values[1:], ladder.rungs[1:], strict=False)))


def _require(
    formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit, split: Callable[[int], int]
) -> None:
    least, greatest = bounds(terms)
    is_exact = least < low and high < greatest
    if high == greatest:
        terms, high = [(-weight, unknown) for weight, unknown in terms], -low
    sums = _PartialSums(formula, guard, split, is_exact)
    left, right = sums.halves(sorted(terms, key=lambda term: abs(term[0])), low if is_exact else high, high)
    formula.add_clauses(
        [-guard, -reached, -right.at_least(high - value + 1)] for value, reached, _ in left.steps()
    )
    if is_exact:
        formula.add_clauses(
            [-guard, passed, right.at_least(low - value)] for value, _, passed in left.steps()
        )


class _PartialSums(NamedTuple):
    """Each partial sum keeps only the values from `low` to `high`, with which the whole can still fit.

    Unless it `is_exact`, only the upper limit matters. Then a ladder may overstate its sum, and all
    values up to `low` are one, since none of them can break the limit.
    """

    formula: Formula
    guard: Lit
    split: Callable[[int], int]
    is_exact: bool

    def halves(self, terms: Sequence[Term], low: int, high: int) -> list[_Ladder]:
        left, right = terms[: self.split(len(terms))], terms[self.split(len(terms)) :]
        return [
            self.of(half, low - rest_most, high - rest_least)
            for half, (rest_least, rest_most) in ((left, bounds(right)), (right, bounds(left)))
        ]

    def of(self, terms: Sequence[Term], low: int, high: int) -> _Ladder:
        formula = self.formula
        if len(terms) < 2:
            return _scaled(formula, *terms[0]) if terms else _ZERO
        left, right = self.halves(terms, low, high)
        formula.grow(len(left.values) * len(right.values))
        sums = {a + b for a in left.values for b in right.values}
        values = sorted(
            {max(value, low) for value in sums if value <= high and (value >= low or not self.is_exact)}
        )
        if not values:
            formula.add_clause([-self.guard])
            return _ZERO
        ladder = _Ladder(values, [TRUE, *formula.new_bools(len(values) - 1), FALSE])
        formula.add_clauses([-higher, lower] for lower, higher in pairwise(ladder.rungs))
        unless = [] if self.guard == TRUE else [-self.guard]
        lefts, rights = left.steps(), right.steps()
        reaches = {value: ladder.at_least(value) for value in sums}
        formula.add_clauses([*unless, -x, -y, reaches[a + b]] for a, x, _ in lefts for b, y, _ in rights)
        if self.is_exact:
            passes = {value: ladder.at_least(value + 1) for value in sums}
            formula.add_clauses([*unless, x, y, -passes[a + b]] for a, _, x in lefts for b, _, y in rights)
        return ladder


def _scaled(formula: Formula, weight: int, unknown: Int) -> _Ladder:
    if weight > 0:
        rungs = [formula.at_least(unknown, value) for value in unknown.values]
    else:
        rungs = [-formula.at_least(unknown, value + 1) for value in reversed(unknown.values)]
    return _Ladder(sorted(weight * value for value in unknown.values), [*rungs, FALSE])
