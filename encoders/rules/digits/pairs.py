"""Marks between two neighbouring cells, and the negative rules for neighbours without one."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import field, replace
from itertools import pairwise
from typing import Annotated, Literal, Self

from encoders.core.encoder import Encoder
from encoders.core.tables import require_pair
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.draft import Draft, ProposesClues
from encoders.model.facts import Fact, Total
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout, step_between
from encoders.model.puzzle import Contextual, Puzzle
from encoders.model.rule import Claim, Example, Rule
from encoders.model.shapes import Badge, Pointer, Shape
from encoders.model.solution import Solution
from encoders.model.styles import DrawnAs
from encoders.rules.bases import CellsRule, in_a_row, listed, require_at_least

_NUMERALS = {5: "V", 10: "X", 15: "XV"}


class Pair(CellsRule, ProposesClues):
    """A mark on the edge between two cells."""

    cells: Annotated[Cells, "two neighbouring cells"]

    @abstractmethod
    def partners(self, digit: int, layout: Layout) -> Iterable[int]:
        """What the second cell may hold if the first holds the digit."""

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if len(self.cells) != 2:
            raise InputError(f"expected two cells, found {len(self.cells)}")
        first, second = self.cells
        if not (first.group or second.group) and first.distance(second) != 1:
            raise InputError(f"{first} and {second} are not neighbours")

    def named(self, **numbers: int) -> dict[str, Cell | int]:
        """Its cells as `a` and `b` of an expression, beside these numbers."""
        return {"a": self.cells[0], "b": self.cells[1], **numbers}

    @classmethod
    def usual_marks(cls, cells: Cells) -> Iterable["Pair"]:
        """The marks of this kind that a generated puzzle may put between these cells."""
        return [cls(cells)]

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Puzzle]:
        layout = draft.puzzle.layout
        marked = {frozenset(mark.cells) for mark in draft.puzzle.rules if isinstance(mark, Pair)}
        edges = ((cell, near) for cell in draft.differing() for near in layout.neighbours(cell))
        marks = (mark for edge in edges if frozenset(edge) not in marked for mark in cls.usual_marks(edge))
        return map(draft.adding, draft.ruling_out_rival(marks))

    def encode(self, encoder: Encoder, board: Board) -> None:
        first, second = board.unknowns(self.cells)
        require_pair(encoder, first, second, lambda digit: self.partners(digit, board.layout))


def _at_distance(digit: int, difference: int) -> set[int]:
    return {digit - difference, digit + difference}


def _in_ratio(digit: int, ratio: int) -> set[int]:
    partners = {digit * ratio}
    if digit % ratio == 0:
        partners.add(digit // ratio)
    return partners


class WhiteDot(Pair):
    """Kropki: the digits on either side of a white dot are consecutive, or differ by the number in it."""

    kind = "white-dot"
    drawn_as = DrawnAs(usual={"dot": 1})
    examples = (in_a_row(2), in_a_row(2, difference=2))

    difference: Annotated[int, "by how much they differ"] = 1

    def partners(self, digit: int, layout: Layout) -> Iterable[int]:
        return _at_distance(digit, self.difference)

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        require_at_least(self.difference, 0, "the difference")

    def holds(self, solution: Solution) -> bool:
        low, high = sorted(solution.digits(self.cells))
        return high - low == self.difference

    def about_values(self, layout: Layout) -> Claim:
        return "abs(value(a) - value(b)) == difference", self.named(difference=self.difference)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Badge(self.cells, "" if self.difference == 1 else str(self.difference), "circle", 0.28)

    def prose(self, layout: Layout) -> str:
        if self.difference == 1:
            return "The digits on either side of a plain white dot are consecutive."
        return "The digits on either side of a white dot with a number differ by that number."


class BlackDot(Pair):
    """Kropki: of the digits on either side of a black dot, one is twice the other, or that many times."""

    kind = "black-dot"
    drawn_as = DrawnAs(usual={"dot": 2}, colours=("black",))
    examples = (in_a_row(2), in_a_row(2, Layout(4, digits=range(4)), ratio=3))

    ratio: Annotated[int, "how many times the other one digit is"] = 2

    def partners(self, digit: int, layout: Layout) -> Iterable[int]:
        return _in_ratio(digit, self.ratio)

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        require_at_least(self.ratio, 1, "the ratio")

    def holds(self, solution: Solution) -> bool:
        low, high = sorted(solution.digits(self.cells))
        return high == low * self.ratio

    def about_values(self, layout: Layout) -> Claim:
        return "value(a) == ratio * value(b) or value(b) == ratio * value(a)", self.named(ratio=self.ratio)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Badge(self.cells, "" if self.ratio == 2 else str(self.ratio), "circle", 0.28, "black")

    def prose(self, layout: Layout) -> str:
        if self.ratio == 2:
            return "Of the digits on either side of a plain black dot, one is twice the other."
        return "Of the digits on either side of a black dot with a number, one is that many times the other."


class XV(Pair):
    """The digits on either side of an X add up to 10, and of a V to 5."""

    kind = "xv"
    drawn_as = DrawnAs(usual={"letter": 1})
    examples = (in_a_row(2, total=5),)

    total: Annotated[int, "10 for an X, 5 for a V, or any other sum"]

    def partners(self, digit: int, layout: Layout) -> Iterable[int]:
        return [self.total - digit]

    @classmethod
    def usual_marks(cls, cells: Cells) -> Iterable[Pair]:
        return [cls(cells, 5), cls(cells, 10)]

    def encode(self, encoder: Encoder, board: Board) -> None:
        super().encode(encoder, board)
        encoder.add_row([(1, board[cell]) for cell in self.cells], self.total, self.total)

    def holds(self, solution: Solution) -> bool:
        return sum(solution.digits(self.cells)) == self.total

    def about_values(self, layout: Layout) -> Claim:
        return "value(a) + value(b) == total", self.named(total=self.total)

    def facts(self, layout: Layout) -> Iterator[Fact]:
        yield Total(self.cells, self.total)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Badge(self.cells, _NUMERALS.get(self.total, str(self.total)), size=0.32)

    def prose(self, layout: Layout) -> str:
        if self.total in _NUMERALS:
            return f'The digits on either side of "{_NUMERALS[self.total]}" add up to {self.total}.'
        return "The digits on either side of a bare number add up to that number."


class GreaterThan(Pair):
    """The first cell's digit is greater than the second's."""

    kind = "greater-than"
    called = FrozenMap({"inequality": {}})
    drawn_as = DrawnAs(forms={"sign"}, usual={"sign": 1})
    examples = (in_a_row(2),)

    def partners(self, digit: int, layout: Layout) -> Iterable[int]:
        return range(digit)

    def holds(self, solution: Solution) -> bool:
        return solution[self.cells[0]] > solution[self.cells[1]]

    def about_values(self, layout: Layout) -> Claim:
        return "value(a) > value(b)", self.named()

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Pointer(self.cells[0], step_between(*self.cells))

    def prose(self, layout: Layout) -> str:
        return "An arrowhead at the side of a cell points at the lower digit."

    def in_full(self, layout: Layout) -> str:
        first, second = self.cells
        return f"the {self.kind} at {first} {second} (it points at {second})"


def marks_of(puzzle: Puzzle) -> list[tuple[Rule, Pair]]:
    """Each rule that marks an edge, with its mark. A dot that reads values is still a dot."""
    return [(rule, rule.on_digits) for rule in puzzle.all_rules() if isinstance(rule.on_digits, Pair)]


class Negative(Contextual):
    """A rule for all orthogonal neighbours, except those that carry certain marks."""

    _marked_edges: frozenset[frozenset[Cell]] = field(default=frozenset(), kw_only=True, repr=False)

    @abstractmethod
    def barred(self, digit: int) -> set[int]:
        """The digits that may not stand next to this one, unless there is a mark between them."""

    @abstractmethod
    def is_spared_by(self, mark: Pair) -> bool: ...

    def in_puzzle(self, puzzle: Puzzle) -> Self:
        marks = [mark for _, mark in marks_of(puzzle) if self.is_spared_by(mark)]
        return replace(self, _marked_edges=frozenset(frozenset(mark.cells) for mark in marks))

    def unmarked(self, layout: Layout) -> list[tuple[Cell, Cell]]:
        return [edge for edge in layout.edges() if frozenset(edge) not in self._marked_edges]

    def encode(self, encoder: Encoder, board: Board) -> None:
        partners = {digit: set(board.layout.digits) - self.barred(digit) for digit in board.layout.digits}
        for first, second in self.unmarked(board.layout):
            require_pair(encoder, board[first], board[second], partners.__getitem__)

    def unmarked_digits(self, solution: Solution) -> Iterator[list[int]]:
        """For the plain checks: the digits of each two neighbours without a mark, lower first."""
        layout = solution.layout
        for line in (*layout.places, *zip(*layout.places, strict=True)):
            for pair in pairwise(line):
                if layout.holes.isdisjoint(pair) and set(pair) not in self._marked_edges:
                    yield sorted(solution.digits(pair))


_TINY = Layout(2, digits=range(1, 6))


class NonConsecutive(Negative):
    """Orthogonal neighbours never hold consecutive digits."""

    kind = "non-consecutive"
    called = FrozenMap({"anti-consecutive": {}})
    examples = (Example(Layout(6)), Example(_TINY))

    def barred(self, digit: int) -> set[int]:
        return _at_distance(digit, 1)

    def is_spared_by(self, mark: Pair) -> bool:
        return False

    def holds(self, solution: Solution) -> bool:
        return all(high - low != 1 for low, high in self.unmarked_digits(solution))

    def about_values(self, layout: Layout) -> Claim:
        return "all(abs(value(a) - value(b)) != 1 for a, b in edges)", {}


class NegativeKropki(Negative):
    """All Kropki dots are given: neighbours without a dot are not consecutive, and not in the ratio 1:2."""

    kind = "negative-kropki"
    examples = (
        Example(differences=[], ratios=[4]),
        Example(_TINY),
        Example(_TINY, differences=[2], ratios=[]),
    )

    differences: Annotated[tuple[int, ...], "the differences that need a dot"] = (1,)
    ratios: Annotated[tuple[int, ...], "the ratios that need a dot"] = (2,)
    spared_by: Annotated[tuple[Literal["white-dot", "black-dot"], ...], "the dots that lift the rule"] = (
        "white-dot",
        "black-dot",
    )

    def validate(self, layout: Layout) -> None:
        require_at_least(min(self.ratios, default=1), 1, "a ratio")
        require_at_least(min(self.differences, default=0), 0, "a difference")

    def barred(self, digit: int) -> set[int]:
        barred = set()
        for difference in self.differences:
            barred |= _at_distance(digit, difference)
        for ratio in self.ratios:
            barred |= _in_ratio(digit, ratio)
        return barred

    def is_spared_by(self, mark: Pair) -> bool:
        return mark.kind in self.spared_by

    def holds(self, solution: Solution) -> bool:
        return not any(
            high - low in self.differences or any(high == low * ratio for ratio in self.ratios)
            for low, high in self.unmarked_digits(solution)
        )

    def about_values(self, layout: Layout) -> Claim:
        text = """
            all(abs(value(a) - value(b)) != n for a, b in unmarked for n in differences)
            and all(value(a) != n * value(b) for a, b in unmarked for n in ratios)
            and all(value(b) != n * value(a) for a, b in unmarked for n in ratios)
        """
        unmarked = tuple(self.unmarked(layout))
        return text, {"unmarked": unmarked, "differences": self.differences, "ratios": self.ratios}

    def prose(self, layout: Layout) -> str:
        pairs = "Orthogonal neighbours"
        if self.spared_by:
            dots = listed((kind.replace("-", " ") for kind in dict.fromkeys(self.spared_by)), "or")
            pairs += f" with no {dots} between them"
        lines = [f"{pairs} never differ by {difference}." for difference in self.differences]
        lines += [f"{pairs} are never in the ratio 1:{ratio}." for ratio in self.ratios]
        return "\n".join(lines)


class NegativeXV(Negative):
    """All Xs and Vs are given: neighbours without one add up to neither 5 nor 10."""

    kind = "negative-xv"
    examples = (Example(Layout(6)), Example(_TINY))

    totals: Annotated[tuple[int, ...], "the sums that need a mark"] = (5, 10)

    def barred(self, digit: int) -> set[int]:
        return {total - digit for total in self.totals}

    def is_spared_by(self, mark: Pair) -> bool:
        return isinstance(mark, XV)

    def holds(self, solution: Solution) -> bool:
        return all(sum(pair) not in self.totals for pair in self.unmarked_digits(solution))

    def about_values(self, layout: Layout) -> Claim:
        text = "all(value(a) + value(b) != total for a, b in unmarked for total in totals)"
        return text, {"unmarked": tuple(self.unmarked(layout)), "totals": self.totals}

    def prose(self, layout: Layout) -> str:
        return "\n".join(
            f"Orthogonal neighbours with no X, V or other sum between them never add up to {total}."
            for total in self.totals
        )
