"""Asking HiGHS how to add rows up. Its floats decide nothing: see `core.lemmas`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

import highspy

from encoders.core.deadline import Deadline
from encoders.core.rows import Row
from encoders.core.terms import Lit

# Without crossover, the answer lies amid all the best ones, and so it rules out every mark that any does.
# The dual program has half as many constraints, and is solved in two thirds of the time.
_OPTIONS: dict[str, bool | int | str] = {
    "output_flag": False,
    "solver": "ipm",
    "run_crossover": "off",
    "presolve": "off",
    "ipx_dualize_strategy": 1,
}
_NOISE = 1e-9


class Proposal(NamedTuple):
    multipliers: Mapping[int, float]
    """By the number of the row."""
    slack: float
    """Below 0, the rows cannot all hold."""


class _Multiplier(NamedTuple):
    """A variable of the linear program."""

    row_number: int | None
    weights: Mapping[Lit, int]
    limit: int
    least: float = -inf
    most: float = inf


def tightest(
    rows: Mapping[int, Row], unknowns: Sequence[Sequence[Lit]], deadline: Deadline
) -> Proposal | None:
    """The sum of rows with the least slack, among those that put a total cost of 1 on the marks.

    `unknowns` has the marks that each can still have. None of those may get a negative cost.
    """
    variables = [each for number, row in rows.items() for each in _multipliers_of(number, row)]
    variables += [_Multiplier(None, dict.fromkeys(marks, 1), 1) for marks in unknowns]
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    for name, setting in _OPTIONS.items():
        highs.setOptionValue(name, setting)
    highs.setOptionValue("time_limit", max(0.0, deadline.remaining))
    highs.passModel(_program(variables, [mark for marks in unknowns for mark in marks]))
    highs.run()
    solution = highs.getSolution()
    if not solution.value_valid:
        return None
    multipliers: dict[int, float] = defaultdict(float)
    for variable, value in zip(variables, solution.col_value, strict=True):
        if variable.row_number is not None and abs(value) > _NOISE and variable.least < value < variable.most:
            multipliers[variable.row_number] += value
    return Proposal(multipliers, highs.getObjectiveValue())


def _multipliers_of(number: int, row: Row) -> Iterator[_Multiplier]:
    if row.low is not None and row.low == row.high:
        yield _Multiplier(number, row.weights, row.low)
        return
    if row.high is not None:
        yield _Multiplier(number, row.weights, row.high, least=0)
    if row.low is not None:
        yield _Multiplier(number, row.weights, row.low, most=0)


def _program(variables: Sequence[_Multiplier], marks: Sequence[Lit]) -> highspy.HighsLp:
    """A constraint for each mark's cost, one for the total cost, and one that keeps the slack above -1."""
    place = {mark: index for index, mark in enumerate(marks)}
    starts, indices, weights = [0], list[int](), list[float]()
    for variable in variables:
        own = {place[mark]: weight for mark, weight in variable.weights.items() if mark in place}
        indices += [*own, len(marks), len(marks) + 1]
        weights += [*own.values(), sum(own.values()), variable.limit]
        starts.append(len(indices))
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = len(variables), len(marks) + 2
    program.col_cost_ = [float(variable.limit) for variable in variables]
    program.col_lower_ = [variable.least for variable in variables]
    program.col_upper_ = [variable.most for variable in variables]
    program.row_lower_ = [0.0] * len(marks) + [1.0, -1.0]
    program.row_upper_ = [inf] * len(marks) + [1, inf]
    program.a_matrix_.start_, program.a_matrix_.index_, program.a_matrix_.value_ = starts, indices, weights
    return program
