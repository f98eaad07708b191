"""Groups of cells that hold the same digits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated

from encoders.core.encoder import Encoder
from encoders.core.tables import require_equal
from encoders.core.terms import FALSE
from encoders.core.value_sets import presence
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cells
from encoders.model.layout import Layout
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Outline, Shade, Shape
from encoders.model.solution import Solution
from encoders.model.styles import AREAS, DrawnAs, Keys, Style, group_for_each_mark
from encoders.rules.bases import bracketed

_COLOURS = ("yellow", "green", "blue", "pink", "orange", "purple")


class _Alike(Rule):
    groups: Annotated[tuple[Cells, ...], "groups of cells, all of one size"]

    def validate(self, layout: Layout) -> None:
        if len(set(map(len, self.groups))) != 1 or not self.groups[0]:
            raise InputError("the groups must all have one size, of at least one cell")

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        # The colour depends on the place, so that two such rules in one grid mostly look different.
        colour = _COLOURS[(self.groups[0][0].row * 2 + self.groups[0][0].column) % len(_COLOURS)]
        return (Shade(group, colour) for group in self.groups)


def _groups_of_one_shape(style: Style) -> Keys:
    groups = [tuple(sorted(mark.cells)) for mark in style.marks]
    shapes = {tuple(cell.shifted(-group[0].row, -group[0].column) for cell in group) for group in groups}
    if len(shapes) > 1:
        raise InputError("clones must all have one shape, neither turned nor mirrored")
    return {"groups": groups}


class Clone(_Alike):
    """The groups hold the same digits at the same positions."""

    kind = "clone"
    drawn_as = DrawnAs(forms={"cage", "cell"}, all_marks=_groups_of_one_shape)
    examples = (Example(groups=[["r1c2", "r2c2"], ["r2c3", "r1c3"]]),)

    def encode(self, encoder: Encoder, board: Board) -> None:
        for one, other in pairwise(self.groups):
            for first, second in zip(one, other, strict=True):
                require_equal(encoder, board[first], board[second])

    def holds(self, solution: Solution) -> bool:
        return len({tuple(solution.digits(group)) for group in self.groups}) == 1

    def prose(self, layout: Layout) -> str:
        return f"The shaded groups {bracketed(self.groups)} hold the same digits in the same order."


class SameValues(_Alike):
    """The groups hold the same digits, each equally often, in any order."""

    kind = "same-values"
    drawn_as = DrawnAs(forms=AREAS, all_marks=group_for_each_mark)
    examples = (
        Example(groups=[["r1c2", "r2c2"], ["r1c3", "r2c3"]]),
        Example(Layout(2, 3, houses=False), groups=[["r1c1", "r1c2", "r2c3"], ["r2c1", "r2c2", "r1c3"]]),
    )

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_same_digits(encoder, board, self.groups)

    def holds(self, solution: Solution) -> bool:
        return len({tuple(sorted(solution.digits(group))) for group in self.groups}) == 1

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield from super().shapes(layout)
        yield from (Outline(group, "same", colour="teal") for group in self.groups)

    def prose(self, layout: Layout) -> str:
        return (
            f'The groups {bracketed(self.groups)}, marked "same", hold the same digits, '
            "each equally often, in any order."
        )


class SameDigitsInHouses(Rule):
    """Where there are digits to spare, the largest rows, columns and boxes all use the same ones."""

    kind = "same-digits-in-houses"
    examples = (Example(Layout(4, digits=range(1, 7))), Example(Layout(2, digits=range(4))))

    def _houses(self, layout: Layout) -> list[Cells]:
        houses = [*layout.rows, *layout.columns, *layout.boxes]
        largest = max(map(len, houses))
        return [house for house in houses if len(house) == largest]

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_same_digits(encoder, board, self._houses(board.layout))

    def holds(self, solution: Solution) -> bool:
        boxes = map(solution.digits, solution.layout.boxes)
        lines = [line for grid in solution.grids() for line in (*grid, *zip(*grid, strict=True))]
        contents_by_size = defaultdict(set)
        for digits in (*lines, *boxes):
            contents_by_size[len(digits)].add(tuple(sorted(digits)))
        return len(contents_by_size[max(contents_by_size)]) == 1

    def prose(self, layout: Layout) -> str:
        size = len(self._houses(layout)[0])
        return f"All rows, columns and boxes of {size} cells hold the same {size} digits."


def _require_same_digits(encoder: Encoder, board: Board, groups: Sequence[Cells]) -> None:
    """Each digit is in every group or in none. Where it can repeat, its counts are equal too."""
    first, *others = groups
    in_first = presence(encoder, board.unknowns(first))
    for group in others:
        in_group = presence(encoder, board.unknowns(group))
        can_repeat = not (board.layout.in_one_house(first) or board.layout.in_one_house(group))
        for digit in sorted(in_first.keys() | in_group.keys()):
            one, other = in_first.get(digit, FALSE), in_group.get(digit, FALSE)
            encoder.clauses([[-one, other], [one, -other]])
            if can_repeat and len(group) > 2:
                difference = [(1, board.has(cell, digit)) for cell in first]
                difference += [(-1, board.has(cell, digit)) for cell in group]
                encoder.linear(difference, 0, 0)
