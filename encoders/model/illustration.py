"""Showing more of a solution than its digits."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from encoders.model.shapes import Shape
from encoders.model.solution import Solution


class Frame(NamedTuple):
    """One stage of a solution that a page plays back: the puzzle's picture with some shapes swapped."""

    caption: str
    added: Sequence[Shape]
    removed: Sequence[Shape] = ()


class Illustrated:
    """Something that adds to how a solution is shown. Every layer is one, and a rule may be."""

    def solution_shapes(self, solution: Solution) -> Iterable[Shape]:
        """What is drawn on the solved grid."""
        return ()

    def explain(self, solution: Solution) -> Iterable[str]:
        """Lines of text to print under the solved grid."""
        return ()

    def frames(self, solution: Solution) -> Iterable[Frame]:
        """The solution stage by stage, if it has stages."""
        return ()
