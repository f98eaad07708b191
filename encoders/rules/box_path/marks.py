"""What a setter draws for Box Path."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Literal, Self

from encoders.internal import internal
from encoders.model.cell import Cells
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.rules.box_path.encoding import Segment
from encoders.rules.box_path.planning import diagonals_in


class Marks(Rule):
    """The red boxes and the arrows."""

    exempt: Annotated[tuple[int, ...], "the red boxes, numbered from 1 in reading order"] = ()
    arrows: Annotated[tuple[Cells, ...], "diagonal steps within a box, bulb first"] = ()
    arrows_are: Annotated[
        Literal["required", "allowed"],
        '"required": the path takes every arrow; "allowed": it may, and digits rise along each',
    ] = "required"

    @internal
    def segments(self) -> list[Segment]:
        return [segment for arrow in self.arrows for segment in pairwise(arrow)]

    @internal
    def path_boxes(self, layout: Layout) -> dict[int, Cells]:
        return {number: box for number, box in enumerate(layout.boxes, 1) if number not in self.exempt}

    @internal
    def undrawn_diagonals(self, layout: Layout) -> list[Segment]:
        """Where one more arrow could go."""
        drawn = self.segments()
        diagonals = [step for box in self.path_boxes(layout).values() for step in diagonals_in(layout, box)]
        return [step for step in diagonals if step not in drawn]

    @internal
    def only_in(self, numbers: Collection[Hashable], layout: Layout) -> Self:
        """The rule with all other boxes exempt, and without their arrows."""
        exempt = [number for number in range(1, len(layout.boxes) + 1) if number not in numbers]
        arrows = [arrow for arrow in self.arrows if layout.box_numbers[arrow[0]] in numbers]
        return replace(self, exempt=tuple(exempt), arrows=tuple(arrows))
