"""Linear programs, solved by HiGHS. Its answers are floats, so they serve only as hints."""

from collections.abc import Hashable, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from encoders.core.deadline import Deadline

_Options = dict[str, bool | int | str]

# The dual program has half as many constraints here, and is solved in two thirds of the time.
_AMID: _Options = {"solver": "ipm", "run_crossover": "off", "presolve": "off", "ipx_dualize_strategy": 1}
_AT_A_CORNER: _Options = {"solver": "simplex", "presolve": "off"}


class Variable(NamedTuple):
    cost: float
    weights: Mapping[Any, float]
    """By constraint. Any for a constraint that the program lacks is left out."""
    least: float = -inf
    most: float = inf


def minimise(
    variables: Sequence[Variable],
    constraints: Mapping[Hashable, tuple[float, float]],
    deadline: Deadline,
    at_a_corner: bool,
) -> list[float] | None:
    """The values of least total cost that keep each constraint within its two limits, if HiGHS finds any.

    Of all the best answers, one at a corner has few values that are not 0. Any other blends them all.
    """
    import highspy

    place = {name: index for index, name in enumerate(constraints)}
    starts, indices, weights = [0], list[int](), list[float]()
    for variable in variables:
        own = {place[name]: weight for name, weight in variable.weights.items() if name in place}
        indices += own
        weights += own.values()
        starts.append(len(indices))
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = len(variables), len(constraints)
    program.col_cost_ = [float(variable.cost) for variable in variables]
    program.col_lower_ = [variable.least for variable in variables]
    program.col_upper_ = [variable.most for variable in variables]
    program.row_lower_ = [low for low, _ in constraints.values()]
    program.row_upper_ = [high for _, high in constraints.values()]
    program.a_matrix_.start_, program.a_matrix_.index_, program.a_matrix_.value_ = starts, indices, weights

    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.silent()
    for name, setting in (_AT_A_CORNER if at_a_corner else _AMID).items():
        highs.setOptionValue(name, setting)
    highs.setOptionValue("time_limit", max(0.0, deadline.remaining))
    highs.passModel(program)
    highs.run()
    solution = highs.getSolution()
    return list(solution.col_value) if solution.value_valid else None
