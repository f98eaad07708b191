"""How hard a path is. docs/benchmarks.md says how the weights were chosen."""

from collections.abc import Sequence
from math import inf, log

LEVELS = {"easy": 1.0, "medium": 2.0, "hard": 5.25, "expert": inf}
"""For each level, the highest cost that a step may have."""

_WEIGHT_OF_LENGTH = 0.1
_WEIGHT_OF_NARROWNESS = 0.15
_COST_OF_A_PLAIN_SIGHT = 0.25
_LEAST_HARDEST = 0.5
_OFFSET = 1  # It keeps a 9x9 above 0.


def time_to_look(empty_cells: int, singles: Sequence[float]) -> float:
    """For one step. It is shorter the more singles there are to be found, and the lower their costs."""
    return empty_cells / (1 + sum(_COST_OF_A_PLAIN_SIGHT / max(cost, 0.1) for cost in singles))


def rating_of(costs: Sequence[float], narrowness: float) -> float:
    """It grows with the hardest step, with all the work, and with the time spent looking."""
    if not costs:
        return 0.0
    hardest, length = log(max(_LEAST_HARDEST, *costs)), log(sum(costs))
    score = hardest + _WEIGHT_OF_LENGTH * length + _WEIGHT_OF_NARROWNESS * log(1 + narrowness)
    return round(max(0.0, _OFFSET + score), 2)


def level_of(costs: Sequence[float]) -> str:
    return next(level for level, highest in LEVELS.items() if max(costs, default=0) <= highest)
