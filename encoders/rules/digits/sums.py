"""Sums in which digits may repeat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import Annotated

from encoders.core.automata import require_accepted
from encoders.core.encoder import Encoder
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.draft import Draft, ProposesClues
from encoders.model.facts import Fact, Total
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout, step_between
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Claim, Example, Rule
from encoders.model.shapes import Badge, Line, Note, Outline, Pointer, Shape
from encoders.model.solution import Solution
from encoders.model.styles import AREAS, UNDIRECTED, DrawnAs, Keys, Meaning, group_for_each_mark
from encoders.model.walks import walks
from encoders.rules.bases import (
    LineRule,
    bracketed,
    in_a_row,
    line_of,
    proposed_lines,
    require_at_least,
    round_a_corner,
)


def _require_equal_sums(encoder: Encoder, board: Board, groups: Sequence[Cells]) -> None:
    shortest, *others = sorted(groups, key=len)
    for group in others:
        difference = [(1, cell) for cell in group] + [(-1, cell) for cell in shortest]
        board.require_sum(encoder, difference, 0)


def _sums_of_values_agree(groups: Sequence[Cells]) -> Claim:
    shortest, *others = sorted(groups, key=len)
    names = {"shortest": shortest, "others": tuple(others)}
    return "all(sum(values(group)) == sum(values(shortest)) for group in others)", names


class Sum(LineRule):
    """The digits, each times its weight, add up to the total. They may repeat."""

    kind = "sum"
    drawn_as = DrawnAs(forms=AREAS, usual={"cage": 2})
    examples = (round_a_corner(total=5), round_a_corner(total=1, weights=[2, -3, 1]), in_a_row(3, total=8))

    cells: Annotated[Cells, "its cells"]
    total: Annotated[int, "the sum"]
    weights: Annotated[tuple[int, ...], "one for each cell; without them all are 1"] = ()

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if self.weights and len(self.weights) != len(self.cells):
            raise InputError(f"there are {len(self.weights)} weights for {len(self.cells)} cells")

    def encode(self, encoder: Encoder, board: Board) -> None:
        weights = self.weights or (1,) * len(self.cells)
        board.require_sum(encoder, zip(weights, self.cells, strict=True), self.total)

    def holds(self, solution: Solution) -> bool:
        digits = solution.digits(self.cells)
        if not self.weights:
            return sum(digits) == self.total
        return sum(weight * digit for weight, digit in zip(self.weights, digits, strict=True)) == self.total

    def about_values(self, layout: Layout) -> Claim:
        names = {"cells": self.cells, "weights": self.weights or (1,) * len(self.cells), "total": self.total}
        return "sum(weight * value(c) for weight, c in zip(weights, cells)) == total", names

    def facts(self, layout: Layout) -> Iterable[Fact]:
        return [] if self.weights else [Total(self.cells, self.total)]

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        if self.weights:
            yield Outline(self.cells, "*", colour="navy")
            yield Note(f"* {self._equation()}")
        else:
            yield Outline(self.cells, f"Σ{self.total}", colour="navy")

    def _equation(self) -> str:
        terms = (f"{weight:+}·{cell}" for weight, cell in zip(self.weights, self.cells, strict=True))
        return f"{' '.join(terms)} = {self.total}"

    def prose(self, layout: Layout) -> str:
        if not self.weights:
            return 'The digits in a cage marked "ΣN" add up to N, and may repeat.'
        return f'In the cage marked "*" at {min(self.cells)}, {self._equation()}.'


class EqualSums(Rule):
    """The digits of each group add up to the same number."""

    kind = "equal-sums"
    drawn_as = DrawnAs(forms=AREAS, all_marks=group_for_each_mark)
    examples = (
        Example(groups=[["r1c1", "r1c2"], ["r2c1", "r2c2"]]),
        Example(groups=[["r1c2"], ["r2c2", "r2c3"]]),
    )

    groups: Annotated[tuple[Cells, ...], "two or more groups of cells"]

    def validate(self, layout: Layout) -> None:
        require_at_least(len(self.groups), 2, "the number of groups")
        require_at_least(min(map(len, self.groups)), 1, "the number of cells in a group")

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_equal_sums(encoder, board, self.groups)

    def holds(self, solution: Solution) -> bool:
        return len({sum(solution.digits(group)) for group in self.groups}) == 1

    def about_values(self, layout: Layout) -> Claim:
        return _sums_of_values_agree(self.groups)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        return (Outline(group, "Σ=", colour="navy") for group in self.groups)

    def prose(self, layout: Layout) -> str:
        return f'The cages {bracketed(self.groups)}, marked "Σ=", all have the same sum. Digits may repeat.'


class Arrow(LineRule, ProposesClues):
    """The digits along an arrow add up to the digit in its circle."""

    kind = "arrow"
    drawn_as = DrawnAs(
        forms={"arrow", "thermometer"}, usual={"arrow": 1}, with_pill="pill-arrow", on_each_branch=True
    )
    fewest_cells = 2
    examples = (round_a_corner(), in_a_row(4, Layout(6)))

    cells: Annotated[Cells, "the circle, then the cells along the arrow"]

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_equal_sums(encoder, board, [self.cells[:1], self.cells[1:]])

    def holds(self, solution: Solution) -> bool:
        circle, *shaft = solution.digits(self.cells)
        return circle == sum(shaft)

    def about_values(self, layout: Layout) -> Claim:
        return _sums_of_values_agree([self.cells[:1], self.cells[1:]])

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Puzzle]:
        def can_grow(digits: list[int]) -> bool:
            circle, *shaft = digits
            return shaft[0] < circle and sum(shaft) <= circle

        return proposed_lines(draft, cls, can_grow)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, "grey", 0.05, start="circle", end="arrow")

    def prose(self, layout: Layout) -> str:
        return "The digits along an arrow add up to the digit in its circle, and may repeat."


class PillArrow(LineRule):
    """The digits along an arrow add up to the decimal number in its pill."""

    kind = "pill-arrow"
    drawn_as = DrawnAs(forms={"arrow"}, usual={"arrow": 2})
    examples = (
        Example(Layout(9), pill=["r1c1", "r1c2"], cells=["r1c3", "r1c4"]),
        Example(Layout(1, 3, digits=range(11)), pill=["r1c1", "r1c2"], cells=["r1c3"]),
    )

    cells: Annotated[Cells, "the cells along the arrow, without the pill"]
    pill: Annotated[Cells, "the cells of the number, highest place first"]

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if not 1 <= len(self.pill) <= 4:
            raise InputError(f"a pill has 1 to 4 cells, not {len(self.pill)}")

    def encode(self, encoder: Encoder, board: Board) -> None:
        number = [(-(10**place), cell) for place, cell in enumerate(reversed(self.pill))]
        board.require_sum(encoder, [*((1, cell) for cell in self.cells), *number], 0)
        encoder.clauses([-encoder.at_least(board[cell], 10)] for cell in self.pill[1:])

    def holds(self, solution: Solution) -> bool:
        number = solution.digits(self.pill)
        if any(digit > 9 for digit in number[1:]):
            return False
        return int("".join(map(str, number))) == sum(solution.digits(self.cells))

    def about_values(self, layout: Layout) -> Claim:
        """The pill's values are the figures of its number: none is negative, and only the first over 9."""
        text = """
            number(values(pill)) == sum(values(cells))
            and all(value(pill[0]) >= 0 and 0 <= value(c) <= 9 for c in pill[1:])
        """
        return text, {"cells": self.cells, "pill": self.pill}

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        root = min(self.pill, key=self.cells[0].distance)
        yield Line((root, *self.cells), "grey", 0.05, end="arrow")
        yield Line(self.pill, "grey", 0.84)
        yield Line(self.pill, "white", 0.74)
        if not self._reads_as_usual():
            for cell, following in pairwise(self.pill):
                if cell.distance(following) == 1:
                    yield Pointer(cell, step_between(cell, following))

    def _reads_as_usual(self) -> bool:
        steps = {step_between(a, b) for a, b in pairwise(self.pill)}
        return steps <= {(0, 1)} or steps == {(1, 0)}

    def prose(self, layout: Layout) -> str:
        lines = [
            "The digits along an arrow add up to the number in its pill, and may repeat.",
            "A pill is read from left to right or from top to bottom, unless its order is stated.",
        ]
        if layout.digits[-1] > 9:
            lines.append("Only the first cell of a pill may hold more than 9.")
        if not self._reads_as_usual():
            lines.append("An arrowhead inside a pill only shows the order in which it is read.")
            lines.append(f"The pill at {min(self.pill)} is read in the order {names(self.pill)}.")
        return "\n".join(lines)


class DoubleArrow(LineRule):
    """The digits between two circles add up to the same as the digits in the circles."""

    kind = "double-arrow"
    drawn_as = DrawnAs(forms=UNDIRECTED, usual={"line between circles": 2}, on_each_branch=True)
    fewest_cells = 3
    examples = (round_a_corner(), in_a_row(4))

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_equal_sums(encoder, board, [(self.cells[0], self.cells[-1]), self.cells[1:-1]])

    def holds(self, solution: Solution) -> bool:
        first, *inner, last = solution.digits(self.cells)
        return first + last == sum(inner)

    def about_values(self, layout: Layout) -> Claim:
        return _sums_of_values_agree([(self.cells[0], self.cells[-1]), self.cells[1:-1]])

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, "brown", 0.05, start="circle", end="circle")

    def prose(self, layout: Layout) -> str:
        return (
            "The digits on a brown line that joins two circles have the same sum as the digits "
            "in the circles, and may repeat."
        )


class Zipper(LineRule):
    """Digits equally far from the line's middle have one sum: the middle digit, if there is one."""

    kind = "zipper"
    fewest_cells = 2
    colour = "purple"
    examples = (round_a_corner(), in_a_row(4))

    def _groups(self) -> list[Cells]:
        half = len(self.cells) // 2
        groups: list[Cells] = [(self.cells[index], self.cells[-1 - index]) for index in range(half)]
        if len(self.cells) % 2 == 1:
            groups.append((self.cells[half],))
        return groups

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_equal_sums(encoder, board, self._groups())

    def holds(self, solution: Solution) -> bool:
        digits, sums = solution.digits(self.cells), set()
        while len(digits) > 1:
            sums.add(digits.pop() + digits.pop(0))
        return len(sums.union(digits)) == 1

    def about_values(self, layout: Layout) -> Claim:
        return _sums_of_values_agree(self._groups())

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, self.colour)
        # One cell if the length is odd, and else the two cells on either side of the middle.
        first, last = (len(self.cells) - 1) // 2, len(self.cells) // 2
        yield Badge(self.cells[first : last + 1], "", "circle", 0.42, self.colour)

    def prose(self, layout: Layout) -> str:
        return (
            "On a purple line, all pairs of digits that are equally far from the spot at its middle "
            "have the same sum. If the spot is in a cell, that cell's digit is the sum."
        )


def _forked_region_sum(walk: Cells, settings: Keys, layout: Layout) -> Meaning:
    """The pieces into which the boxes cut the line have one sum."""
    box = layout.box_numbers
    if settings.get("pooled") or len({box.get(cell) for cell in walk}) < 2:
        raise InputError("it forks, and so must cross a box's border and cannot be pooled")
    steps: list[Cells] = [(one, other) for one, other in pairwise(walk) if box.get(one) == box.get(other)]
    pieces = walks([*((cell,) for cell in walk), *steps])
    others = {key: value for key, value in settings.items() if key != "pooled"}
    return Meaning(EqualSums.kind, {"groups": [tuple(dict.fromkeys(piece)) for piece in pieces], **others})


class RegionSumLine(LineRule):
    """Box borders cut the line into stretches that all have the same sum."""

    kind = "region-sum-line"
    called = FrozenMap({"region sum": {}, "equal sum line": {}})
    drawn_as = DrawnAs(usual={"line": 3}, colours=("blue",), forked=_forked_region_sum)
    colour = "blue"
    on_grid_only = True
    examples = (
        Example(cells=["r1c1", "r1c2", "r1c3"]),
        Example(Layout(2, digits=range(4), boxes=Layout(2).columns), cells=["r1c1", "r1c2", "r2c2", "r2c1"]),
        Example(
            Layout(2, digits=range(4), boxes=Layout(2).columns), cells=["r1c1", "r1c2", "r2c1"], pooled=True
        ),
    )

    pooled: Annotated[bool, "whether all visits to one box count as one stretch"] = False

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if not layout.boxes:
            raise InputError("the grid has no boxes")

    def _stretches(self, layout: Layout) -> list[Cells]:
        def box(cell: Cell) -> int:
            """The cells that are in no box share the number 0."""
            return layout.box_numbers.get(cell, 0)

        cells = sorted(self.one_lap, key=box) if self.pooled else self.one_lap
        stretches = [tuple(run) for _, run in groupby(cells, box)]
        if self.is_closed and len(stretches) > 1 and box(cells[0]) == box(cells[-1]):
            last = stretches.pop()
            stretches[0] = last + stretches[0]
        return stretches

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_equal_sums(encoder, board, self._stretches(board.layout))

    def holds(self, solution: Solution) -> bool:
        boxes = [solution.layout.box_numbers.get(cell) for cell in self.cells]
        # A visit is numbered by how many borders the line has crossed before it.
        visits = list(accumulate((box != following for box, following in pairwise(boxes)), initial=0))
        if self.is_closed:
            visits = [0 if visit == visits[-1] else visit for visit in visits]
        sums: Counter[int | None] = Counter()
        for cell, box, visit in zip(self.one_lap, boxes, visits, strict=False):
            sums[box if self.pooled else visit] += solution[cell]
        return len(set(sums.values())) == 1

    def about_values(self, layout: Layout) -> Claim:
        return _sums_of_values_agree(self._stretches(layout))

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, self.colour, label="pooled" if self.pooled else "")

    def prose(self, layout: Layout) -> str:
        if self.pooled:
            text = (
                f"The digits on {line_of(self.colour, 'pooled')} have the same sum in every box. "
                "All its visits to one box count together, and a box that it misses does not count."
            )
        else:
            text = (
                f"Box borders cut {line_of(self.colour)} into stretches that all have the same sum. "
                "Each visit to a box is a stretch of its own."
            )
        if any(cell not in layout.box_numbers for cell in self.cells):
            text += "\nFor such a line, all the cells that are in no box count as one more box."
        return text


class SumLine(LineRule):
    """The line can be cut into stretches that each add up to the total."""

    kind = "sum-line"
    called = FrozenMap({"ten line": {"total": 10}, "10 line": {"total": 10}})
    colour = "teal"
    examples = (
        in_a_row(4, total=5),
        Example(cells=["r1c1", "r1c2", "r2c2", "r2c1"], total=5, loop=True),
        in_a_row(3, Layout(4, digits=range(4)), total=3, loop=True),
        Example(Layout(2, digits=range(4)), cells=["r1c1", "r2c2"], total=3),
    )

    total: Annotated[int, "the sum of each stretch"]
    loop: Annotated[bool, "whether the last cell leads back to the first"] = False

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        require_at_least(self.total, 1, "the total")

    @property
    def is_loop(self) -> bool:
        return self.loop or self.is_closed

    def encode(self, encoder: Encoder, board: Board) -> None:
        """An automaton reads the line. Its state is the sum of the current stretch so far.

        A loop may start in the middle of a stretch. So one more unknown, the carry, holds the sum that the
        last cells bring to the first stretch. The automaton reads it before the cells, to start from it,
        and after them, to check that it ends on it. With a total of 5, the loop 2 5 3 has a carry of 3.
        An open line has a carry of 0. A carry c is written as -1 - c, to tell it from the digits.
        """

        def step(partial: int | None, value: int) -> list[int | None]:
            """The state is None before the first carry and after the second."""
            if value < 0:
                amount = -1 - value
                if partial is None:
                    return [amount]
                return [None] if partial == amount else []
            if partial is None or partial + value > self.total:
                return []
            return [(partial + value) % self.total]

        largest_carry = 0
        if self.is_loop:
            largest_carry = min(self.total - 1, len(self.cells) * board.layout.digits[-1])
        carry = encoder.new_int([-1 - amount for amount in range(largest_carry + 1)], "{rule}_carry")
        starts: list[int | None] = [None]
        require_accepted(encoder, [carry, *board.unknowns(self.one_lap), carry], starts, step, lambda _: True)
        if 0 in board.layout.digits:
            # Zeros alone would pass through the automaton without ever making a stretch.
            encoder.clause(-board.has(cell, 0) for cell in self.cells)

    def holds(self, solution: Solution) -> bool:
        digits = solution.digits(self.one_lap)
        if sum(digits) == 0 or sum(digits) % self.total != 0:
            return False
        cuts = set(range(self.total, sum(digits) + 1, self.total))
        if not self.is_loop:
            return cuts.issubset(accumulate(digits))
        rotations = (digits[first:] + digits[:first] for first in range(len(digits)))
        return any(cuts.issubset(accumulate(rotation)) for rotation in rotations)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        drawn = (*self.one_lap, self.cells[0]) if self.is_loop else self.cells
        yield Line(drawn, self.colour, 0.14, label=str(self.total))

    def prose(self, layout: Layout) -> str:
        return (
            "A teal line with only a number on it can be cut into stretches that each add up to that "
            "number. Digits may repeat."
        )
