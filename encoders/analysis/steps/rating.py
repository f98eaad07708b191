"""How hard a path is. docs/steps.md says how the weights were chosen, and what they were compared with."""

from collections.abc import Sequence
from math import inf, log

LEVELS = {"easy": 1.0, "medium": 2.0, "hard": 4.75, "expert": inf}
"""For each level, the highest cost that a step may have."""

_WEIGHT_OF_LENGTH = 0.5
_WEIGHT_OF_NARROWNESS = 0.25
_OFFSET = 2  # It keeps a 9x9 above 0.


def rating_of(costs: Sequence[float], singles_on_offer: Sequence[int]) -> float:
    """It grows with the hardest step, with all the work, and with how few singles there were to be seen."""
    if not costs:
        return 0.0
    narrowness = sum(1 / (0.5 + offered) for offered in singles_on_offer) or 1
    score = log(max(costs)) + _WEIGHT_OF_LENGTH * log(sum(costs)) + _WEIGHT_OF_NARROWNESS * log(narrowness)
    return round(max(0.0, _OFFSET + score), 2)


def level_of(costs: Sequence[float]) -> str:
    return next(level for level, highest in LEVELS.items() if max(costs, default=0) <= highest)
