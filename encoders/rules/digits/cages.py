"""Cages: what digits a set of cells holds, in whatever order."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, ClassVar

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE
from encoders.core.value_sets import presence, sets_with_sum
from encoders.errors import InputError, quoted
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.clues import Clue, ClueSet, HasOwnClues, WholeRule
from encoders.model.draft import Draft, ProposesClues
from encoders.model.facts import Fact, NoRepeats, Total
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Claim, Example
from encoders.model.shapes import Badge, Outline, Shape
from encoders.model.solution import Solution
from encoders.model.styles import DrawnAs
from encoders.rules.bases import CellsRule, bracketed, in_a_row, require_different, round_a_corner
from encoders.rules.digits.connected_areas import Areas

_TRIES_FOR_EACH_CELL = 5
_RANDOM_SIZES = (2, 2, 3, 3, 3, 4, 4, 5)


class _Cage(WholeRule):
    def in_full(self, clue: Clue) -> str:
        """The name has the total, and the clue's cells go with it."""
        return clue.name


class Killer(CellsRule, HasOwnClues, ProposesClues):
    """Digits do not repeat in a cage, and add up to its total if it has one."""

    kind = "killer"
    drawn_as = DrawnAs(usual={"cage": 1}, on_any_walk=True)
    examples = (
        round_a_corner(total=7),
        in_a_row(3, Layout(6), total=9),
        in_a_row(2, total=4),
        round_a_corner(),
    )

    total: Annotated[int | None, "the sum of its digits"] = None

    def encode(self, encoder: Encoder, board: Board) -> None:
        require_different(encoder, board, self.cells)
        if self.total is not None:
            board.sums.require_distinct(encoder, self.cells, self.total)

    def holds(self, solution: Solution) -> bool:
        digits = solution.digits(self.cells)
        return len(set(digits)) == len(digits) and self.total in (None, sum(digits))

    def about_values(self, layout: Layout) -> Claim:
        if self.total is None:
            return "distinct(cells)", {"cells": self.cells}
        return "distinct(cells) and sum(values(cells)) == total", {"cells": self.cells, "total": self.total}

    def but_for_digits(self) -> str:
        return ", except that it is the digits that do not repeat"

    def facts(self, layout: Layout) -> Iterator[Fact]:
        yield NoRepeats(self.cells)
        if self.total is not None:
            yield Total(self.cells, self.total)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Outline(self.cells, "" if self.total is None else str(self.total))

    def name(self, layout: Layout) -> str:
        if self.total is None:
            return f"the cage at {min(self.cells)}"
        return f"the cage of {self.total} at {min(self.cells)}"

    def clue_set(self, layout: Layout) -> ClueSet:
        return _Cage(self, layout)

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Puzzle]:
        """Cage the free cells, and redraw the cages around a cell where the second solution differs."""
        layout, cages = draft.puzzle.layout, draft.rules(cls)
        free = set(layout.cells).difference(*(cage.cells for cage in cages))
        for cell in draft.differing() * _TRIES_FOR_EACH_CELL:
            neighbours = layout.neighbours(cell)
            around = {cell, *draft.random.sample(neighbours, k=min(1, len(neighbours)))}
            old = [cage for cage in cages if not around.isdisjoint(cage.cells) and cage not in draft.setters]
            area = free.union(*(cage.cells for cage in old))
            new = [cls(cells, sum(draft.solution.digits(cells))) for cells in _random_cages(draft, area)]
            left_free = len(area) - sum(len(cage.cells) for cage in new)
            if any(draft.ruling_out_rival(new)) and left_free <= len(free):
                yield draft.adding(*new, instead_of=old)

    def prose(self, layout: Layout) -> str:
        no_repeats = "Digits do not repeat in a black cage."
        if self.total is None:
            return no_repeats
        return f"{no_repeats}\nThe digits in a black cage add up to the number in its corner."


def _random_cages(draft: Draft, cells: Iterable[Cell]) -> list[Cells]:
    """Connected cages without repeats. A cell that would be alone, and so a given, is left out."""
    random, neighbours = draft.random, draft.puzzle.layout.orthogonal_neighbours
    free = dict.fromkeys(sorted(cells))  # A set that keeps its order, so that a seed gives one result.

    def room_around(cell: Cell) -> float:
        """The number of free neighbours, with ties broken at random."""
        return len(free.keys() & neighbours[cell]) + random.random()

    cages = []
    while free:
        # Start where there is least room, so that few cells are stranded.
        cage = [min(free, key=room_around)]
        del free[cage[0]]
        for _ in range(random.choice(_RANDOM_SIZES) - 1):
            held = draft.solution.digits(cage)
            adjacent = [near for cell in cage for near in neighbours[cell] if near in free]
            candidates = [cell for cell in adjacent if draft.solution[cell] not in held]
            if candidates:
                chosen = random.choice(candidates)
                cage.append(chosen)
                del free[chosen]
        if len(cage) > 1:
            cages.append(tuple(sorted(cage)))
    return cages


class Rellik(CellsRule):
    """Digits do not repeat in the cage, and no selection of them adds up to its number."""

    kind = "rellik"
    examples = (round_a_corner(total=6), in_a_row(2, Layout(4, digits=range(4)), total=3))

    total: Annotated[int, "the sum that cannot be made"]

    def encode(self, encoder: Encoder, board: Board) -> None:
        require_different(encoder, board, self.cells)
        present = presence(encoder, board.unknowns(self.cells))
        for size in range(1, len(self.cells) + 1):
            for digits in sets_with_sum(list(present), size, self.total):
                encoder.spend(size * size)  # There can be very many, and each takes long to list.
                encoder.clause(-present[digit] for digit in digits)

    def holds(self, solution: Solution) -> bool:
        digits = solution.digits(self.cells)
        sums: set[int] = set()
        for digit in digits:
            sums |= {digit, *(digit + earlier for earlier in sums)}
        return len(set(digits)) == len(digits) and self.total not in sums

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Outline(self.cells, f"not {self.total}", colour="brown")

    def prose(self, layout: Layout) -> str:
        return (
            'Digits do not repeat in a cage marked "not N", and no selection of one or more of them '
            "adds up to N."
        )


class EqualityCage(CellsRule):
    """Digits do not repeat in the cage, and it has as many odd as even ones, and as many low as high.

    If the number of digits is odd, the middle one is neither low nor high, and cannot be in the cage.
    """

    kind = "equality-cage"
    examples = (in_a_row(2), in_a_row(2, Layout(5)), in_a_row(4, Layout(6)))

    def encode(self, encoder: Encoder, board: Board) -> None:
        require_different(encoder, board, self.cells)
        digits, present = board.layout.digits, presence(encoder, board.unknowns(self.cells))
        half, share = len(digits) // 2, (len(self.cells) + 1) // 2
        # The digits of each parity, then the low and the high ones, each fill half of the cage.
        for group in (digits[::2], digits[1::2], digits[:half], digits[len(digits) - half :]):
            encoder.count((present.get(digit, FALSE) for digit in group), share, share)

    def holds(self, solution: Solution) -> bool:
        digits = solution.digits(self.cells)
        middle = (solution.layout.digits[0] + solution.layout.digits[-1]) / 2
        odd = [digit for digit in digits if digit % 2 == 1]
        low = [digit for digit in digits if digit < middle]
        high = [digit for digit in digits if digit > middle]
        return len(set(digits)) == len(digits) and len(odd) == len(low) == len(high) == len(digits) / 2

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Outline(self.cells, "=", colour="brown")

    def prose(self, layout: Layout) -> str:
        digits, half = layout.digits, len(layout.digits) // 2
        low, high = bracketed([digits[:half]]), bracketed([digits[len(digits) - half :]])
        return (
            'Digits do not repeat in a cage marked "=". Half of them are odd and half are even. '
            f"Half of them are low {low} and half are high {high}."
        )


def _require_times(
    encoder: Encoder, board: Board, cells: Cells, times: Mapping[int, int], exactly: bool
) -> None:
    """The cells hold each digit at least, or exactly, as often as `times` says."""
    for digit, wanted in times.items():
        encoder.count((board.has(cell, digit) for cell in cells), wanted, wanted if exactly else None)
    group = cells[0].group
    if exactly and set(cells) == set(board.layout.cells_of(group)):
        Areas.of(board, group).add_tally(encoder, times)
    if sum(times.values()) >= len(cells):
        encoder.clauses(
            [-lit] for cell in cells for digit, lit in board.digits(cell).items() if digit not in times
        )


class Contains(CellsRule):
    """The cells hold each of these digits at least as often as it is listed, or exactly as often."""

    kind = "contains"
    examples: ClassVar[Sequence[Example]] = (
        round_a_corner(digits=[1, 1]),
        round_a_corner(digits=[1, 2], exactly=True),
    )

    digits: Annotated[tuple[int, ...], "the digits, with repeats"]
    exactly: Annotated[bool, "whether a listed digit may not appear more often"] = False

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_times(encoder, board, self.cells, Counter(self.digits), self.exactly)

    def holds(self, solution: Solution) -> bool:
        held = solution.digits(self.cells)
        if self.exactly:
            return all(held.count(digit) == self.digits.count(digit) for digit in self.digits)
        return all(held.count(digit) >= self.digits.count(digit) for digit in self.digits)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        word = "just" if self.exactly else "has"
        digits = ",".join(map(str, self.digits))
        yield Outline(self.cells, f"{word} {digits}", colour="teal")

    def prose(self, layout: Layout) -> str:
        if self.exactly:
            return 'A cage marked "just" holds each listed digit exactly as often as it is listed.'
        return 'A cage marked "has" holds each listed digit at least as often as it is listed.'


class Quadruple(Contains):
    """The four cells around a circle hold the digits in it."""

    kind = "quadruple"
    called = FrozenMap({"quad": {}})
    drawn_as = DrawnAs(forms={"corner circle"}, usual={"corner circle": 1})
    examples = (Example(cells=["r1c2", "r1c3", "r2c2", "r2c3"], digits=[1, 1, 2, 3]),)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        digits = list(map(str, self.digits))
        lines = [digits] if len(digits) < 3 else [digits[:2], digits[2:]]
        fill = "yellow" if self.exactly else "white"
        yield Badge(self.cells, "\n".join(map(" ".join, lines)), "circle", 0.62, fill)

    def prose(self, layout: Layout) -> str:
        colour, bound = ("yellow", "exactly") if self.exactly else ("white", "at least")
        if tuple(sorted(self.cells)) in layout.squares():
            cells = f"The four cells around a {colour} circle on a corner"
        else:
            cells = f"The cells {names(self.cells)}, with a {colour} circle at their middle,"
        return f"{cells} hold each digit in the circle {bound} as often as it is listed."


class LookAndSay(CellsRule):
    """Read the cage's number aloud: 2314 means exactly two 3s and one 4. Other digits are free."""

    kind = "look-and-say"
    examples = (round_a_corner(says="21"), round_a_corner(says="1203"))

    says: Annotated[str, "pairs of a count and a digit"]

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        digits = self.says[1::2]
        if not re.fullmatch(r"([0-9]{2})+", self.says) or len(set(digits)) < len(digits):
            raise InputError(f"{quoted(self.says)} is not pairs of a count and a digit, each digit once")

    def encode(self, encoder: Encoder, board: Board) -> None:
        counts, digits = self.says[::2], self.says[1::2]
        times = {int(digit): int(count) for count, digit in zip(counts, digits, strict=True)}
        _require_times(encoder, board, self.cells, times, exactly=True)

    def holds(self, solution: Solution) -> bool:
        held = solution.digits(self.cells)
        return "".join(f"{held.count(int(digit))}{digit}" for digit in self.says[1::2]) == self.says

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Outline(self.cells, self.says, colour="purple")

    def prose(self, layout: Layout) -> str:
        return (
            "The number of a purple cage is read as pairs of a count and a digit: 2314 means that the cage "
            "holds exactly two 3s and one 4. Other digits are free, and may repeat."
        )


class CountDistinct(CellsRule):
    """The digit in one cell says how many different digits the cage holds."""

    kind = "count-distinct"
    examples = (round_a_corner(counter="r1c3"), round_a_corner(counter="r1c2"))

    counter: Annotated[Cell, "the cell that holds the number"]

    def encode(self, encoder: Encoder, board: Board) -> None:
        present = presence(encoder, board.unknowns(self.cells))
        encoder.linear([*((1, lit) for lit in present.values()), (-1, board[self.counter])], 0, 0)

    def holds(self, solution: Solution) -> bool:
        return len(set(solution.digits(self.cells))) == solution[self.counter]

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Outline(self.cells, "#", colour="teal")
        yield Badge((self.counter,), "", "circle", 0.7)

    def prose(self, layout: Layout) -> str:
        return (
            f"The circled digit at {self.counter} says how many different digits "
            f'the cage marked "#" at {min(self.cells)} holds.'
        )
