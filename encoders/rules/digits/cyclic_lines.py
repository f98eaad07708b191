"""Lines that run through groups of digits in turn."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated

from encoders import limits
from encoders.core.encoder import Encoder
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cells
from encoders.model.layout import Layout
from encoders.model.rule import Claim
from encoders.model.shapes import Line, Shape
from encoders.model.solution import Solution
from encoders.model.styles import (
    DrawnAs,
)
from encoders.rules.bases import LineRule, in_a_row, require_at_least, round_a_corner
from encoders.rules.wording import bracketed, line_of


class _CyclicLine(LineRule):
    """A line that visits groups of digits in a repeating order, such as low, high, middle, low, high."""

    def unrolled(self, period: int) -> Cells:
        """The cells in order. A closed line runs on past its start, so that no window is left out."""
        lap = self.one_lap
        if self.is_closed and len(lap) >= period:
            return lap + lap[: period - 1]
        return lap

    def require_cycle(self, encoder: Encoder, board: Board, groups: Sequence[Collection[int]]) -> None:
        """With n groups, the first n cells are in different groups, and cells n apart are in the same."""
        period = len(groups)
        in_group = [[board.has_any(cell, group) for group in groups] for cell in self.unrolled(period)]
        encoder.clauses(in_group)
        for lits in zip(*in_group[:period], strict=True):
            fewest = 1 if len(lits) == period else 0  # A shorter line misses some groups.
            encoder.count(lits, fewest, 1)
        for earlier, later in zip(in_group, in_group[period:], strict=False):
            for one, other in zip(earlier, later, strict=True):
                encoder.clauses([[-one, other], [one, -other]])

    def cycles_through(self, groups: Sequence[Collection[int]], solution: Solution) -> bool:
        digits = solution.digits(self.one_lap)
        labels = [label for digit in digits for label, group in enumerate(groups) if digit in group]
        return len(labels) == len(digits) and self.repeats_are_apart(labels, len(groups))

    def repeats_are_apart(self, labels: list[int], steps: int) -> bool:
        """Whether equal labels are at least so many steps apart: either way round, on a closed line."""
        for index, label in enumerate(labels):
            ahead = labels[index + 1 :]
            if self.is_closed:
                ahead += labels[:index]
            if label in ahead[: steps - 1]:
                return False
        return True


def _cycle_in_prose(line: str, groups: Sequence[Collection[int]]) -> str:
    return (
        f"On {line}, any {len(groups)} or fewer successive digits all come from different groups. "
        f"The groups are {bracketed(groups)}."
    )


class Entropic(_CyclicLine):
    """Any three successive cells hold a low, a middle and a high digit: 1-3, 4-6 and 7-9 in a 9x9."""

    kind = "entropic"
    colour = "peach"
    examples = (in_a_row(4, Layout(6)), in_a_row(2, Layout(9)))

    def encode(self, encoder: Encoder, board: Board) -> None:
        self.require_cycle(encoder, board, board.layout.thirds)

    def holds(self, solution: Solution) -> bool:
        return self.cycles_through(solution.layout.thirds, solution)

    def prose(self, layout: Layout) -> str:
        return _cycle_in_prose(line_of(self.colour), layout.thirds)


class Modular(_CyclicLine):
    """Any `modulus` successive cells leave different remainders. With 2, odd and even digits alternate."""

    kind = "modular"
    drawn_as = DrawnAs(
        implied={"parity": {"modulus": 2}},
        on_any_walk=True,
        on_each_branch=True,
        forks_only_with={"modulus": 2},
    )
    examples = (in_a_row(4), in_a_row(3, modulus=2), in_a_row(2, Layout(6), modulus=5))

    modulus: Annotated[int, "the divisor"] = 3

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        require_at_least(self.modulus, 1, "the modulus")
        limits.enforce(self.modulus, limits.DIGITS, "for a modulus")

    def encode(self, encoder: Encoder, board: Board) -> None:
        groups = [board.layout.digits[first :: self.modulus] for first in range(self.modulus)]
        self.require_cycle(encoder, board, groups)

    def holds(self, solution: Solution) -> bool:
        remainders = [digit % self.modulus for digit in solution.digits(self.one_lap)]
        return self.repeats_are_apart(remainders, self.modulus)

    def about_values(self, layout: Layout) -> Claim:
        text = "all(distinct([v % n for v in values(cells[i : i + n])]) for i in range(len(cells)))"
        return text, {"cells": self.unrolled(self.modulus), "n": self.modulus}

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, "red" if self.modulus == 2 else "teal", label=self._label())

    def _label(self) -> str:
        return "" if self.modulus in (2, 3) else f"mod {self.modulus}"

    def prose(self, layout: Layout) -> str:
        if self.modulus == 2:
            return f"Odd and even digits alternate along {line_of('red')}."
        return (
            f"On {line_of('teal', self._label())}, any {self.modulus} or fewer successive digits "
            f"all leave different remainders when divided by {self.modulus}."
        )


class GroupLine(_CyclicLine):
    """With n groups of digits, any n successive cells hold one digit from each."""

    kind = "group-line"
    colour = "peach"
    examples = (round_a_corner(groups=[[1], [2, 3]]), in_a_row(2, groups=[[1], [2], [3]]))

    groups: Annotated[tuple[tuple[int, ...], ...], "groups of digits that do not overlap"]

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        digits = [digit for group in self.groups for digit in group]
        if not digits or len(set(digits)) < len(digits):
            raise InputError("there must be groups, and no digit may be in two")

    def encode(self, encoder: Encoder, board: Board) -> None:
        self.require_cycle(encoder, board, self.groups)

    def holds(self, solution: Solution) -> bool:
        return self.cycles_through(self.groups, solution)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, self.colour, label=self._label(layout))

    def _label(self, layout: Layout) -> str:
        separator = "" if layout.digits[-1] < 10 else ","
        return "/".join(separator.join(map(str, group)) for group in self.groups)

    def prose(self, layout: Layout) -> str:
        cycle = _cycle_in_prose(line_of(self.colour, self._label(layout)), self.groups)
        return f"{cycle} No other digit is on that line."
