"""Sandwich sums, along a row or a column or along any line.

The lowest and the highest digit are the crusts, and the digits between them are the filling.
In 4 1 3 5 9 2, the crusts are 1 and 9, and the filling adds up to 8.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated

from encoders.core.automata import require_accepted
from encoders.core.encoder import Encoder
from encoders.core.value_sets import require_case, sets_with_sum
from encoders.model.board import Board
from encoders.model.cell import Cells
from encoders.model.layout import Layout
from encoders.model.rule import Example
from encoders.model.shapes import Line, Outline, Shape
from encoders.model.solution import Solution
from encoders.model.styles import DrawnAs
from encoders.rules.bases import LineRule, in_a_row, require_different
from encoders.rules.digits.outside import Outside

_MOST_DIGITS_LISTED = 16


def _require_sandwich(encoder: Encoder, board: Board, cells: Cells, total: int) -> None:
    require_different(encoder, board, cells)
    if 2 <= len(cells) == len(board.layout.digits) <= _MOST_DIGITS_LISTED:
        _require_whole_sandwich(encoder, board, cells, total)
    else:
        _require_any_sandwich(encoder, board, cells, total)


def _require_whole_sandwich(encoder: Encoder, board: Board, cells: Cells, total: int) -> None:
    """A sandwich on cells that hold every digit, so that the crusts are known.

    One choice is the set of digits in the filling: for a total of 7, it is {7}, {2, 5} or {3, 4}. Another
    is the two places of the crusts. Both choices share the literals for the filling's size, and a cell is
    between the crusts exactly if its digit is in the filling.
    """
    low, *fillers, high = board.layout.digits
    size_keys = [("size", size) for size in range(len(fillers) + 1)]
    digit_keys = [("digit", digit) for digit in fillers]
    of_digits = encoder.new_bools(size_keys + digit_keys)
    fillings = []
    for size in range(len(fillers) + 1):
        for digits in sets_with_sum(fillers, size, total):
            fillings.append({("size", size)} | {("digit", digit) for digit in digits})
    require_case(encoder, of_digits, fillings)

    of_cells = {key: of_digits[key] for key in size_keys}
    of_cells |= encoder.new_bools([("inside", index) for index in range(len(cells))])
    for index, cell in enumerate(cells):
        of_cells["crust", index] = board.has_any(cell, (low, high))
    spans = []
    for first, last in combinations(range(len(cells)), 2):
        between = {("inside", index) for index in range(first + 1, last)}
        spans.append({("size", len(between)), ("crust", first), ("crust", last)} | between)
    require_case(encoder, of_cells, spans)

    links = []
    for index, cell in enumerate(cells):
        inside = of_cells["inside", index]
        for digit in fillers:
            has_digit, in_filling = board.has(cell, digit), of_digits["digit", digit]
            links += [[-has_digit, inside, -in_filling], [-has_digit, -inside, in_filling]]
    encoder.clauses(links)


_State = tuple[int, int, tuple[int, ...], int]
"""The low crust, the high crust, the crusts not yet met, and the sum of the filling so far."""


def _require_any_sandwich(encoder: Encoder, board: Board, cells: Cells, total: int) -> None:
    """An automaton guesses the two crusts, reads the line, and adds up what it reads between them."""

    def step(state: _State, digit: int) -> list[_State]:
        low, high, awaited, filling = state
        if digit in awaited:
            return [(low, high, tuple(crust for crust in awaited if crust != digit), filling)]
        if len(awaited) == 1:
            filling += digit
        if low < digit < high and filling <= total:
            return [(low, high, awaited, filling)]
        return []

    def accepts(state: _State) -> bool:
        _, _, awaited, filling = state
        return not awaited and filling == total

    starts: list[_State] = []
    for low, high in combinations(board.layout.digits, 2):
        if high - low >= len(cells) - 1:
            starts.append((low, high, (low, high), 0))
    require_accepted(encoder, board.unknowns(cells), starts, step, accepts)


def _is_sandwich(digits: list[int], total: int) -> bool:
    first, last = sorted([digits.index(min(digits)), digits.index(max(digits))])
    return len(set(digits)) == len(digits) > 1 and sum(digits[first + 1 : last]) == total


class Sandwich(Outside):
    """The digits between the lowest and the highest of the row or column add up to the clue."""

    kind = "sandwich"
    drawn_as = DrawnAs(usual={"outside number": 1})
    examples = (Example(side="top", line=2, clue=5), Example(Layout(1, 4), side="left", line=1, clue=2))

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_sandwich(encoder, board, self.cells(board.layout), self.clue)

    def holds(self, solution: Solution) -> bool:
        return _is_sandwich(self.seen(solution), self.clue)

    def prose(self, layout: Layout) -> str:
        if len(self.cells(layout)) == len(layout.digits):
            crusts = f"the {layout.digits[0]} and the {layout.digits[-1]}"
        else:
            crusts = "the lowest and the highest digit"
        text = self._clue_that(f"is the sum of the digits between {crusts} of its row or column.")
        if not layout.houses:
            text += " Digits do not repeat in that row or column."
        return text


class Lunchbox(LineRule):
    """Digits do not repeat, and those between the lowest and the highest of them add up to the total."""

    kind = "lunchbox"
    fewest_cells = 2
    examples = (in_a_row(3, total=2), in_a_row(4, Layout(5), total=0))

    total: Annotated[int, "the sum of the filling"]

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_sandwich(encoder, board, self.one_lap, self.total)

    def holds(self, solution: Solution) -> bool:
        return _is_sandwich(solution.digits(self.one_lap), self.total)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, "peach", 0.1)
        yield Outline(self.cells, f":{self.total}:", colour="brown")

    def prose(self, layout: Layout) -> str:
        return (
            'Digits do not repeat in a cage marked ":N:". Along the thin peach line in it, '
            "those between the lowest and the highest add up to N."
        )
