"""Lemmas: inequalities that follow from adding rows up. All is in integers, and any lemma is true."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from encoders.core.encoder import Encoder
from encoders.core.rows import Row
from encoders.core.terms import Lit

Marks = Mapping[Lit, Sequence[Lit]]
"""See `Rows.marks`."""


class Lemma(NamedTuple):
    """How to derive an inequality. A poor choice of these makes it weak, but never false."""

    multipliers: Mapping[int, int]
    """By the number of the row. A positive one takes the row's upper limit, and a negative one its lower."""
    excluded: Collection[Lit]
    """Marks that are taken to be false. The inequality says nothing where that matters and one is true."""
    divisor: int
    """The costs and the slack are divided by this and rounded down, to keep them small."""


class Inequality(NamedTuple):
    """If all the conditions are true, the costs of the true marks add up to at most the slack."""

    conditions: list[Lit]
    costs: list[dict[Lit, int]]
    """For each unknown concerned, the cost of each of its marks. None is negative."""
    slack: int

    def too_dear(self) -> set[Lit]:
        """The marks that cost more than the slack by themselves, and so are false."""
        return {mark for costs in self.costs for mark, cost in costs.items() if cost > self.slack}


def unknowns_of(variables: Iterable[Lit], marks: Marks) -> list[Sequence[Lit]]:
    """Each unknown once, as its marks. A variable of no integer is an unknown, with its negation."""
    return list(dict.fromkeys([marks.get(variable) or (variable, -variable) for variable in variables]))


def derive(lemma: Lemma, rows: Sequence[Row], marks: Marks) -> Inequality:
    """Add the rows up, and take each unknown's least cost off both sides.

    Raises ValueError if the lemma names a row or a limit that does not exist, or has no proper divisor.
    """
    if lemma.divisor < 1 or not all(0 <= number < len(rows) for number in lemma.multipliers):
        raise ValueError("the lemma does not suit these rows")
    conditions, slack = [], 0
    weights: dict[Lit, int] = defaultdict(int)
    for number, multiplier in lemma.multipliers.items():
        row = rows[number]
        limit = row.high if multiplier > 0 else row.low
        if limit is None:
            raise ValueError(f"row {number} has no limit on that side")
        conditions.append(row.guard)
        slack += multiplier * limit
        for variable, weight in row.weights.items():
            weights[variable] += multiplier * weight

    costs = []
    for unknown in unknowns_of(weights, marks):
        least = min((weights[mark] for mark in unknown if mark not in lemma.excluded), default=0)
        slack -= least
        conditions += [-mark for mark in unknown if weights[mark] < least]
        costs.append({mark: max(0, weights[mark] - least) // lemma.divisor for mark in unknown})
    return Inequality(conditions, [each for each in costs if any(each.values())], slack // lemma.divisor)


def require(encoder: Encoder, inequality: Inequality) -> None:
    """State the inequality. An unknown's cost is an integer, unless each of its marks is free or too dear."""
    guarded = encoder.when(*inequality.conditions)
    if inequality.slack < 0:
        guarded.clause([])
        return
    guarded.clauses([-mark] for mark in sorted(inequality.too_dear()))
    terms = []
    for costs in inequality.costs:
        marks_by_cost = defaultdict(list)
        for mark, cost in costs.items():
            marks_by_cost[cost if cost <= inequality.slack else 0].append(mark)
        if marks_by_cost.keys() != {0}:
            paid = encoder.new_int(marks_by_cost, "lemma_cost")
            for cost, is_paid in encoder.literals(paid).items():
                encoder.implies(is_paid, marks_by_cost[cost])
                encoder.clauses([-mark, is_paid] for mark in marks_by_cost[cost])
            terms.append((1, paid))
    guarded.linear_without_row(terms, high=inequality.slack)
