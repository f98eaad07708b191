"""How a rule tells `why` in which ways it could be changed, when its puzzle has no solution."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from encoders.internal import internal
from encoders.model.clues import ClueSet
from encoders.model.layout import Layout


class ProposesMends(ABC):
    """A rule that can be changed in other ways than by deleting a clue."""

    @abstractmethod
    @internal
    def loosenings(self, layout: Layout) -> Iterable[ClueSet]:
        """One set for each way to mend the rule. Each set takes the whole rule apart into demands.

        A demand is a `Clue` that is named after the edit which lifts it, such as "exempt box 5".
        `keeping` gives the rule after the edits that lift all other demands.
        """
