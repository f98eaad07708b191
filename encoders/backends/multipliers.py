"""Asking HiGHS how to add rows up. Its floats decide nothing: see `core.lemmas`."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from encoders.backends.linear_programs import Variable, minimise
from encoders.core.deadline import Deadline
from encoders.core.rows import Row
from encoders.core.terms import Lit

_NOISE = 1e-9


class Proposal(NamedTuple):
    multipliers: Mapping[int, float]
    """By the number of the row."""
    slack: float
    """Below 0, the rows cannot all hold."""


def tightest(
    rows: Mapping[int, Row], unknowns: Sequence[Sequence[Lit]], deadline: Deadline
) -> Proposal | None:
    """The sum of rows with the least slack, among those that put a total cost of 1 on the marks.

    `unknowns` has the marks that each can still have. None of those may get a negative cost.
    """
    marks = dict.fromkeys(mark for each in unknowns for mark in each)

    def multiplier(weights: Mapping[Lit, int], limit: int, least: float, most: float) -> Variable:
        total = sum(weight for mark, weight in weights.items() if mark in marks)
        return Variable(limit, {**weights, "costs": total, "slack": limit}, least, most)

    sides = [(number, *side) for number, row in rows.items() for side in _sides_of(row)]
    variables = [multiplier(rows[number].weights, limit, least, most) for number, limit, least, most in sides]
    variables += [multiplier(dict.fromkeys(each, 1), 1, -inf, inf) for each in unknowns]
    # The limit on the slack only keeps it from falling for ever.
    constraints: dict[Hashable, tuple[float, float]] = {
        **dict.fromkeys(marks, (0, inf)),
        "costs": (1, 1),
        "slack": (-1, inf),
    }
    # A blend of all the best answers rules out every mark that any of them does.
    values = minimise(variables, constraints, deadline, at_a_corner=False)
    if values is None:
        return None
    multipliers: dict[int, float] = defaultdict(float)
    for (number, _, least, most), value in zip(sides, values, strict=False):
        if abs(value) > _NOISE and least < value < most:
            multipliers[number] += value
    return Proposal(
        multipliers, sum(each.cost * value for each, value in zip(variables, values, strict=True))
    )


def _sides_of(row: Row) -> Iterator[tuple[int, float, float]]:
    """Each limit of the row, with the least and the greatest multiplier that may take it."""
    if row.low is not None and row.low == row.high:
        yield row.low, -inf, inf
        return
    if row.high is not None:
        yield row.high, 0, inf
    if row.low is not None:
        yield row.low, -inf, 0
