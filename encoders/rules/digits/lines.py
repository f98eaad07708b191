"""Lines that compare their digits, or run through groups of digits in turn."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Annotated

from encoders import limits
from encoders.core.encoder import Encoder
from encoders.core.tables import require_equal, require_pair
from encoders.core.terms import FALSE
from encoders.core.value_sets import presence, require_set
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.draft import Draft, ProposesClues
from encoders.model.facts import Allowed, Fact, NoRepeats
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Claim, Example
from encoders.model.shapes import Line, Shape
from encoders.model.solution import Solution
from encoders.model.styles import AREAS, DIRECTED, UNDIRECTED, DrawnAs
from encoders.rules.bases import (
    LineRule,
    bracketed,
    in_a_row,
    line_of,
    proposed_lines,
    require_at_least,
    require_different,
    require_less,
    round_a_corner,
)


class Thermo(LineRule, ProposesClues):
    """Digits rise along a thermometer, from its bulb. On a slow one they may also stay the same."""

    kind = "thermo"
    called = FrozenMap({"thermometer": {}, "slow thermo": {"slow": True}, "slow thermometer": {"slow": True}})
    drawn_as = DrawnAs(
        forms=DIRECTED,
        usual={"thermometer": 1, "pointed line": 1},
        on_each_branch=True,
    )
    examples = (round_a_corner(), round_a_corner(slow=True))

    cells: Annotated[Cells, "the cells along it, bulb first"]
    slow: Annotated[bool, "whether neighbours may be equal"] = False

    def encode(self, encoder: Encoder, board: Board) -> None:
        gap = 0 if self.slow else 1
        for lower, higher in pairwise(self.cells):
            require_less(encoder, board, lower, higher, gap)

    def holds(self, solution: Solution) -> bool:
        digits = solution.digits(self.cells)
        if self.slow:
            return all(a <= b for a, b in pairwise(digits))
        return all(a < b for a, b in pairwise(digits))

    def about_values(self, layout: Layout) -> Claim:
        if self.slow:
            return "all(a <= b for a, b in pairs(values(cells)))", {"cells": self.cells}
        return "increasing(values(cells))", {"cells": self.cells}

    def facts(self, layout: Layout) -> Iterator[Fact]:
        if not self.slow:
            yield NoRepeats(self.cells)
            # Each cell leaves room for those before and after it: of 1-9, the second of three holds 2-8.
            choices = max(0, len(layout.digits) - len(self.cells) + 1)
            for index, cell in enumerate(self.cells):
                yield Allowed(cell, layout.digits[index : index + choices])

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, "silver", 0.28, start="circle" if self.slow else "bulb")

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Puzzle]:
        return proposed_lines(draft, cls, lambda digits: 0 < digits[-1] - digits[-2] <= 3)

    def prose(self, layout: Layout) -> str:
        if self.slow:
            return "Digits rise or stay the same along a thermometer with a hollow bulb, from the bulb."
        return "Digits rise along a thermometer with a solid bulb, from the bulb."


class Whisper(LineRule, ProposesClues):
    """Neighbours on the line differ by at least a gap: 5 on a German whisper in a 9x9, 4 on a Dutch one."""

    kind = "whisper"
    called = FrozenMap({"german whisper": {}, "dutch whisper": {"gap": 4}})
    drawn_as = DrawnAs(usual={"line": 1}, on_any_walk=True, on_each_branch=True)
    examples = (round_a_corner(), in_a_row(2, Layout(9)), round_a_corner(gap=3))

    gap: Annotated[int | None, "the least difference; without it, half the number of digits, rounded up"] = (
        None
    )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Puzzle]:
        gap = cls(()).least_gap(draft.puzzle.layout)
        return proposed_lines(draft, cls, lambda digits: abs(digits[-1] - digits[-2]) >= gap)

    def least_gap(self, layout: Layout) -> int:
        return (len(layout.digits) + 1) // 2 if self.gap is None else self.gap

    def encode(self, encoder: Encoder, board: Board) -> None:
        gap, digits = self.least_gap(board.layout), board.layout.digits
        far = {digit: [other for other in digits if abs(other - digit) >= gap] for digit in digits}
        for first, second in pairwise(board.unknowns(self.cells)):
            require_pair(encoder, first, second, far.__getitem__)

    def holds(self, solution: Solution) -> bool:
        return all(
            abs(a - b) >= self.least_gap(solution.layout) for a, b in pairwise(solution.digits(self.cells))
        )

    def about_values(self, layout: Layout) -> Claim:
        return "whisper(values(cells), gap)", {"cells": self.cells, "gap": self.least_gap(layout)}

    def shortfall(self, layout: Layout) -> int:
        """By how much its gap is below the usual: 0 on a German whisper, and 1 on a Dutch one."""
        return Whisper(self.cells).least_gap(layout) - self.least_gap(layout)

    def _line(self, layout: Layout) -> Line:
        shortfall = self.shortfall(layout)
        if shortfall == 0:
            return Line(self.cells, "green")
        if shortfall == 1:
            return Line(self.cells, "orange")
        return Line(self.cells, "green", label=str(self.gap))

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield self._line(layout)

    def prose(self, layout: Layout) -> str:
        line = self._line(layout)
        gap = self.least_gap(layout)
        return f"Neighbouring digits on {line_of(line.colour, line.label)} differ by at least {gap}."

    def in_full(self, layout: Layout) -> str:
        return f"the {self.kind} at {names(self.cells)} (gap: {self.least_gap(layout)})"


class Renban(LineRule, ProposesClues):
    """The line holds a run of consecutive digits without repeats, in any order."""

    kind = "renban"
    drawn_as = DrawnAs(
        forms=AREAS, usual={"line": 2}, colours=("purple", "pink"), on_any_walk=True, crossings_may_join=True
    )
    colour = "pink"
    examples = (round_a_corner(), in_a_row(2), Example(cells=["r1c2", "r2c2", "r2c3", "r1c2"]))

    def encode(self, encoder: Encoder, board: Board) -> None:
        digits, length = board.layout.digits, len(self.cells_met)
        require_different(encoder, board, self.cells_met)
        runs = [digits[first : first + length] for first in range(len(digits) - length + 1)]
        require_set(encoder, board.unknowns(self.cells_met), runs)

    def holds(self, solution: Solution) -> bool:
        return all(b == a + 1 for a, b in pairwise(sorted(solution.digits(self.cells_met))))

    def about_values(self, layout: Layout) -> Claim:
        return "renban(values(cells))", {"cells": self.cells_met}

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Puzzle]:
        def can_grow(digits: list[int]) -> bool:
            has_no_repeats = len(set(digits)) == len(digits)
            lacks_at_most_one = max(digits) - min(digits) <= len(digits)
            return len(digits) <= 5 and has_no_repeats and lacks_at_most_one

        return proposed_lines(draft, cls, can_grow)

    def facts(self, layout: Layout) -> Iterator[Fact]:
        yield NoRepeats(self.cells_met)

    def prose(self, layout: Layout) -> str:
        return f"The digits on {line_of(self.colour)} are consecutive, in any order, and do not repeat."


class Nabner(LineRule):
    """No two digits anywhere on the line are equal or consecutive."""

    kind = "nabner"
    drawn_as = DrawnAs(forms=AREAS, on_any_walk=True)
    colour = "yellow"
    examples = (in_a_row(2), round_a_corner(Layout(6)))

    def encode(self, encoder: Encoder, board: Board) -> None:
        require_different(encoder, board, self.cells_met)
        present = presence(encoder, board.unknowns(self.cells_met))
        encoder.clauses([-lit, -present.get(digit + 1, FALSE)] for digit, lit in present.items())

    def holds(self, solution: Solution) -> bool:
        return all(b - a > 1 for a, b in pairwise(sorted(solution.digits(self.cells_met))))

    def about_values(self, layout: Layout) -> Claim:
        return "nabner(values(cells))", {"cells": self.cells_met}

    def facts(self, layout: Layout) -> Iterator[Fact]:
        yield NoRepeats(self.cells_met)

    def prose(self, layout: Layout) -> str:
        return f"No two digits anywhere on {line_of(self.colour)} are equal or consecutive."


class Palindrome(LineRule):
    """The line reads the same in both directions."""

    kind = "palindrome"
    drawn_as = DrawnAs(usual={"line": 4}, colours=("grey",))
    examples = (round_a_corner(), Example(cells=["r1c2", "r2c2", "r1c3", "r2c3"]))

    def encode(self, encoder: Encoder, board: Board) -> None:
        for index in range(len(self.cells) // 2):
            require_equal(encoder, board[self.cells[index]], board[self.cells[-1 - index]])

    def holds(self, solution: Solution) -> bool:
        digits = solution.digits(self.cells)
        return digits == digits[::-1]

    def about_values(self, layout: Layout) -> Claim:
        return "palindrome(values(cells))", {"cells": self.cells}

    def prose(self, layout: Layout) -> str:
        return f"The digits on {line_of('grey')} read the same in both directions."


class SequenceLine(LineRule):
    """Digits change by the same amount at each step along the line, which may be 0."""

    kind = "sequence"
    called = FrozenMap({"sequence line": {}, "arithmetic line": {}})
    examples = (in_a_row(3), in_a_row(4))

    def encode(self, encoder: Encoder, board: Board) -> None:
        """Equal steps mean that each digit is the mean of its two neighbours."""
        for before, middle, after in zip(self.cells, self.cells[1:], self.cells[2:], strict=False):
            encoder.linear([(1, board[before]), (-2, board[middle]), (1, board[after])], 0, 0)

    def holds(self, solution: Solution) -> bool:
        return len({b - a for a, b in pairwise(solution.digits(self.cells))}) < 2

    def about_values(self, layout: Layout) -> Claim:
        return "all(b - a == c - b for a, b, c in windows(values(cells), 3))", {"cells": self.cells}

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, "navy", 0.08)

    def prose(self, layout: Layout) -> str:
        return "Digits change by the same amount, which may be 0, at each step along a thin navy line."


class _TwoEnded(LineRule):
    """A line whose inner digits are compared with its two ends, of which either may be the lower."""

    fewest_cells = 2

    def either_way(self, encoder: Encoder) -> Iterator[tuple[Encoder, Cell, Cell]]:
        """For each choice of the lower end: an encoder for that case, the lower end and the higher."""
        rises = encoder.new_bool("{rule}_starts_at_its_lower_end")
        yield encoder.when(rises), self.cells[0], self.cells[-1]
        yield encoder.when(-rises), self.cells[-1], self.cells[0]

    def named_parts(self) -> dict[str, Cell | Cells]:
        return {"first": self.cells[0], "inner": self.cells[1:-1], "last": self.cells[-1]}


class Between(_TwoEnded):
    """The digits on the line lie strictly between the digits in the circles at its ends."""

    kind = "between"
    called = FrozenMap({"between line": {}})
    drawn_as = DrawnAs(forms=UNDIRECTED, usual={"line between circles": 1}, on_each_branch=True)
    examples = (round_a_corner(), in_a_row(4))

    def encode(self, encoder: Encoder, board: Board) -> None:
        for view, lower, higher in self.either_way(encoder):
            for cell in self.cells[1:-1]:
                require_less(view, board, lower, cell)
                require_less(view, board, cell, higher)

    def holds(self, solution: Solution) -> bool:
        first, *inner, last = solution.digits(self.cells)
        return all(min(first, last) < digit < max(first, last) for digit in inner)

    def about_values(self, layout: Layout) -> Claim:
        text = """
            all(value(first) < v < value(last) for v in values(inner))
            or all(value(first) > v > value(last) for v in values(inner))
        """
        return text, self.named_parts()

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, "silver", 0.12, start="circle", end="circle")

    def prose(self, layout: Layout) -> str:
        return "The digits on a grey line that joins two circles lie strictly between those in the circles."


class Lockout(_TwoEnded):
    """The diamonds at the ends differ by at least a gap, and the line's digits lie outside their range."""

    kind = "lockout"
    drawn_as = DrawnAs(forms=UNDIRECTED, usual={"line between diamonds": 1}, on_each_branch=True)
    examples = (round_a_corner(), in_a_row(4, gap=1))

    gap: Annotated[
        int | None, "the least difference; without it, half the number of digits, rounded down"
    ] = None

    def least_gap(self, layout: Layout) -> int:
        return max(1, len(layout.digits) // 2 if self.gap is None else self.gap)

    def encode(self, encoder: Encoder, board: Board) -> None:
        """Each inner cell chooses a side: below the lower end, or above the higher."""
        is_below = encoder.new_bools(self.cells[1:-1], "{rule}_below_at_{}")
        for view, lower, higher in self.either_way(encoder):
            require_less(view, board, lower, higher, self.least_gap(board.layout))
            for cell, below in is_below.items():
                require_less(view.when(below), board, cell, lower)
                require_less(view.when(-below), board, higher, cell)

    def holds(self, solution: Solution) -> bool:
        first, *inner, last = solution.digits(self.cells)
        low, high = sorted([first, last])
        if high - low < self.least_gap(solution.layout):
            return False
        return all(digit < low or digit > high for digit in inner)

    def about_values(self, layout: Layout) -> Claim:
        text = """
            abs(value(first) - value(last)) >= gap
            and all(value(first) > v < value(last) or value(first) < v > value(last) for v in values(inner))
        """
        return text, {**self.named_parts(), "gap": self.least_gap(layout)}

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        label = "" if self.gap is None else str(self.gap)
        yield Line(self.cells, "blue", 0.1, start="diamond", end="diamond", label=label)

    def prose(self, layout: Layout) -> str:
        line = "a line without a number" if self.gap is None else f'a line marked "{self.gap}"'
        return (
            f"The digits in two diamonds joined by {line} differ by at least {self.least_gap(layout)}.\n"
            "Each digit on a line between two diamonds is lower than both of theirs or higher than both."
        )

    def in_full(self, layout: Layout) -> str:
        return f"the {self.kind} at {names(self.cells)} (gap: {self.least_gap(layout)})"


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
    called = FrozenMap({"entropy line": {}})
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
    called = FrozenMap({"parity line": {"modulus": 2}})
    drawn_as = DrawnAs(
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
