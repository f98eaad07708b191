"""Weighted sums in the order encoding, where a number has a literal for each "at least v".

Two such numbers are added by clauses like "x >= 3 and y >= 4 give x + y >= 7". A longer sum is built from
partial sums, two numbers at a time. `tree` and `chain` differ only in how they bracket the terms.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from encoders.core.formula import Formula
from encoders.core.terms import FALSE, TRUE, Int, Lit, Term, bounds


class _Ladder(NamedTuple):
    """A number whose `rungs[i]` says that it is at least `values[i]`. One more rung, the last, is false.

    With the values 2, 5 and 6, the rungs are true, "at least 5", "at least 6" and false.
    """

    values: Sequence[int]
    rungs: Sequence[Lit]

    def at_least(self, value: int) -> Lit:
        return self.rungs[bisect_left(self.values, value)]

    def steps(self) -> list[tuple[int, Lit, Lit]]:
        """Each value, with the literals for "at least this" and "more than this"."""
        return list(zip(self.values, self.rungs, self.rungs[1:], strict=False))


_ZERO = _Ladder([0], [TRUE, FALSE])


def tree(formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
    """Require that the sum is from `low` to `high`, adding the terms as (a + b) + (c + d)."""
    _require(formula, terms, low, high, guard, split=_in_the_middle)


def chain(formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
    """Require that the sum is from `low` to `high`, adding the terms as ((a + b) + c) + d."""
    _require(formula, terms, low, high, guard, split=_before_the_last)


def total(formula: Formula, terms: Sequence[Term], low: int, high: int, name: str) -> Int:
    """The sum as an integer, given that it lies within these bounds."""
    ladder = _PartialSums(formula, TRUE, _in_the_middle, is_exact=True).of(terms, low, high)
    return Int(ladder.values, name, at_least=dict(zip(ladder.values[1:], ladder.rungs[1:], strict=False)))


def _in_the_middle(length: int) -> int:
    return length // 2


def _before_the_last(length: int) -> int:
    return length - 1


def _require(
    formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit, split: Callable[[int], int]
) -> None:
    """The whole sum needs no ladder: each value of its left half limits its right half directly."""
    least, greatest = bounds(terms)
    is_exact = least < low and high < greatest
    if high == greatest:
        # Only the lower limit matters, and negating the sum makes that an upper limit.
        terms, high = [(-weight, unknown) for weight, unknown in terms], -low
    sums = _PartialSums(formula, guard, split, is_exact)
    by_weight = sorted(terms, key=lambda term: abs(term[0]))
    left, right = sums.halves(by_weight, low if is_exact else high, high)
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
    """Given a number of terms, how many go into the left half."""
    is_exact: bool

    def halves(self, terms: Sequence[Term], low: int, high: int) -> tuple[_Ladder, _Ladder]:
        """The sums of the two halves. What one half can add narrows the limits of the other."""
        middle = self.split(len(terms))
        left, right = terms[:middle], terms[middle:]
        left_least, left_most = bounds(left)
        right_least, right_most = bounds(right)
        return (
            self.of(left, low - right_most, high - right_least),
            self.of(right, low - left_most, high - left_least),
        )

    def of(self, terms: Sequence[Term], low: int, high: int) -> _Ladder:
        """The sum of the terms."""
        formula = self.formula
        if not terms:
            return _ZERO
        if len(terms) == 1:
            return _scaled(formula, *terms[0])
        left, right = self.halves(terms, low, high)
        formula.grow(len(left.values) * len(right.values))
        sums = {a + b for a in left.values for b in right.values}
        if self.is_exact:
            values = sorted(value for value in sums if low <= value <= high)
        else:
            values = sorted({max(value, low) for value in sums if value <= high})
        if not values:
            formula.add_clause([-self.guard])
            return _ZERO
        rungs = formula.new_bools(values[1:], "{rule}_sum_{}_to_{}_at_least_{}", terms[0][1], terms[-1][1])
        ladder = _Ladder(values, [TRUE, *rungs, FALSE])
        formula.add_clauses([-higher, lower] for lower, higher in pairwise(ladder.rungs))
        unless = [] if self.guard == TRUE else [-self.guard]
        lefts, rights = left.steps(), right.steps()
        # If the halves are at least a and at least b, the sum is at least a + b.
        reaches = {value: ladder.at_least(value) for value in sums}
        formula.add_clauses([*unless, -x, -y, reaches[a + b]] for a, x, _ in lefts for b, y, _ in rights)
        if self.is_exact:
            # If they are at most a and at most b, it is at most a + b.
            passes = {value: ladder.at_least(value + 1) for value in sums}
            formula.add_clauses([*unless, x, y, -passes[a + b]] for a, _, x in lefts for b, _, y in rights)
        return ladder


def _scaled(formula: Formula, weight: int, unknown: Int) -> _Ladder:
    """One term as a ladder. A negative weight turns the ladder of its integer upside down."""
    if weight > 0:
        rungs = [formula.at_least(unknown, value) for value in unknown.values]
    else:
        rungs = [-formula.at_least(unknown, value + 1) for value in reversed(unknown.values)]
    return _Ladder(sorted(weight * value for value in unknown.values), [*rungs, FALSE])
