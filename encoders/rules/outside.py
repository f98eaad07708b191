"""Clues outside the grid, and the lunchbox, which is a sandwich on any line."""

from collections.abc import Iterator
from itertools import accumulate, combinations, pairwise
from typing import Annotated, ClassVar, Literal

from encoders.core.automata import require_accepted
from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, TRUE
from encoders.core.value_sets import require_case, sets_with_sum
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.facts import Fact, Total
from encoders.model.layout import Layout
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Badge, Line, Outline, Pointer, Shape
from encoders.model.solution import Solution
from encoders.rules.bases import LineRule, in_a_row, require_different, require_less
from encoders.rules.indexing import digit_at, require_indexed

Side = Literal["left", "right", "top", "bottom"]

_Sandwich = tuple[int, int, tuple[int, ...], int]

_MOST_DIGITS_LISTED = 16
_ONE_ROW = Layout(1, 4)
_FROM_ZERO = Layout(1, 3, digits=range(5))


def line_from(layout: Layout, side: Side, number: int) -> Cells:
    line = (layout.rows if side in ("left", "right") else layout.columns)[number - 1]
    return line if side in ("left", "top") else line[::-1]


class Outside(Rule):
    """A number beside a row or a column, which is read starting from the number."""

    form: ClassVar[Literal["", "circle", "square"]] = ""
    """With `fill`, the figure around the number, by which the kinds are told apart."""
    fill: ClassVar[str] = "white"

    side: Annotated[Side, "where the clue stands"]
    line: Annotated[int, "the row or column, from 1"]
    clue: Annotated[int, "the number"]

    def validate(self, layout: Layout) -> None:
        if not 1 <= self.line <= (layout.height if self.side in ("left", "right") else layout.width):
            raise InputError(f"the {self.side} of the {layout} grid has no line {self.line}")

    def cells(self, layout: Layout) -> Cells:
        return line_from(layout, self.side, self.line)

    def cells_concerned(self, layout: Layout) -> Cells:
        return self.cells(layout)

    def name(self, layout: Layout) -> str:
        line = "row" if self.side in ("left", "right") else "column"
        return f"the {self.kind} clue {self.clue} at the {self.side} of {line} {self.line}"

    def seen(self, solution: Solution) -> list[int]:
        return solution.digits(self.cells(solution.layout))

    def place(self, layout: Layout) -> Cell:
        """Just off the grid."""
        down, right = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}[self.side]
        return self.cells(layout)[0].shifted(down, right)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        size = 0.74 if self.form else 0.5
        meaning = f"{self._look()} outside: {self.kind}"
        yield Badge((self.place(layout),), str(self.clue), self.form, size, self.fill, meaning)

    def _look(self) -> str:
        return f"number in a {self.fill} {self.form}" if self.form else "plain number"

    def _clue_that(self, says: str) -> str:
        """The prose of a kind, given what its number says."""
        return f"A {self._look()} outside the grid {says}"


def _require_sandwich(encoder: Encoder, board: Board, cells: Cells, total: int) -> None:
    require_different(encoder, board, cells)
    is_whole = 2 <= len(cells) == len(board.layout.digits) <= _MOST_DIGITS_LISTED
    (_require_whole_sandwich if is_whole else _require_any_sandwich)(encoder, board, cells, total)


def _require_whole_sandwich(encoder: Encoder, board: Board, cells: Cells, total: int) -> None:
    """With every digit present: a choice of the filling's digits and a choice of its cells, of one size."""
    low, *fillers, high = board.layout.digits
    sizes = [("size", size) for size in range(len(fillers) + 1)]
    of_digits = encoder.new_bools([*sizes, *(("digit", digit) for digit in fillers)])
    fillings = [
        {key, *(("digit", digit) for digit in digits)}
        for key in sizes
        for digits in sets_with_sum(fillers, key[1], total)
    ]
    require_case(encoder, of_digits, fillings)
    of_cells = {key: of_digits[key] for key in sizes} | encoder.new_bools(
        [("inside", i) for i in range(len(cells))]
    )
    of_cells |= {("crust", index): board.has_any(cell, (low, high)) for index, cell in enumerate(cells)}
    spans = [
        {
            ("size", last - first - 1),
            ("crust", first),
            ("crust", last),
            *(("inside", i) for i in range(first + 1, last)),
        }
        for first, last in combinations(range(len(cells)), 2)
    ]
    require_case(encoder, of_cells, spans)
    encoder.clauses(
        [-board.has(cell, digit), sign * of_cells["inside", index], -sign * of_digits["digit", digit]]
        for index, cell in enumerate(cells)
        for digit in fillers
        for sign in (1, -1)
    )


def _require_any_sandwich(encoder: Encoder, board: Board, cells: Cells, total: int) -> None:
    """The state is the guessed crusts, those not yet met, and the sum of the filling so far."""
    digits = board.layout.digits

    def step(state: _Sandwich, digit: int) -> list[_Sandwich]:
        low, high, awaited, filling = state
        if digit in awaited:
            return [(low, high, tuple(crust for crust in awaited if crust != digit), filling)]
        filling += digit if len(awaited) == 1 else 0
        return [(low, high, awaited, filling)] if low < digit < high and filling <= total else []

    starts: list[_Sandwich] = [
        (low, high, (low, high), 0) for low, high in combinations(digits, 2) if high - low >= len(cells) - 1
    ]
    require_accepted(encoder, board.unknowns(cells), starts, step, lambda state: state[2:] == ((), total))


def _is_sandwich(digits: list[int], total: int) -> bool:
    first, last = sorted([digits.index(min(digits)), digits.index(max(digits))])
    return len(set(digits)) == len(digits) > 1 and sum(digits[first + 1 : last]) == total


class Sandwich(Outside):
    """The digits between the lowest and the highest of the row or column add up to the clue."""

    kind = "sandwich"
    examples = (Example(side="top", line=2, clue=5), Example(_ONE_ROW, side="left", line=1, clue=2))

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


class XSum(Outside):
    """The first X digits add up to the clue, where X is the first digit."""

    kind = "x-sum"
    form = "circle"
    examples = (Example(side="bottom", line=1, clue=6), Example(_FROM_ZERO, side="right", line=1, clue=5))

    def encode(self, encoder: Encoder, board: Board) -> None:
        cells = self.cells(board.layout)
        for length, lit in board.digits(cells[0]).items():
            if length > len(cells):
                encoder.clause([-lit])
            else:
                board.require_sum(
                    encoder.when(lit), [(1, cell) for cell in cells[1:length]], self.clue - length
                )

    def holds(self, solution: Solution) -> bool:
        digits = self.seen(solution)
        return digits[0] <= len(digits) and sum(digits[: digits[0]]) == self.clue

    def prose(self, layout: Layout) -> str:
        return self._clue_that("is the sum of the first X digits seen from it, where X is the first of them.")


class Skyscraper(Outside):
    """The clue counts the digits that are higher than all before them. A 0 is no building."""

    kind = "skyscraper"
    form = "square"
    examples = (Example(side="left", line=2, clue=3), Example(_FROM_ZERO, side="left", line=1, clue=2))

    def encode(self, encoder: Encoder, board: Board) -> None:
        heights = [digit for digit in board.layout.digits if digit]
        is_blocked, visible = dict.fromkeys(heights, FALSE), []
        for before, cell in enumerate(self.cells(board.layout)):
            # Implied, but slow to learn: a tall building near the front leaves too few to be seen.
            too_tall = heights[::-1][: max(0, self.clue - before - 1)]
            encoder.clauses([-board.has(cell, height)] for height in too_tall)
            visible.append(seen := encoder.new_bool())
            encoder.clauses(
                [-lit, sign * is_blocked.get(digit, TRUE), sign * seen]
                for digit, lit in board.digits(cell).items()
                for sign in (1, -1)
            )
            is_blocked = {
                h: encoder.any_of([lit, encoder.at_least(board[cell], h)]) for h, lit in is_blocked.items()
            }
        encoder.count(visible, self.clue, self.clue)

    def holds(self, solution: Solution) -> bool:
        return len(set(accumulate(self.seen(solution), max)) - {0}) == self.clue

    def prose(self, layout: Layout) -> str:
        text = self._clue_that("counts the digits seen from it that are higher than all before them.")
        if 0 in layout.digits:
            text += " A 0 is never counted."
        return text


class HiddenSkyscraper(Outside):
    """The clue is the first digit that is not higher than all before it."""

    kind = "hidden-skyscraper"
    form = "square"
    fill = "yellow"
    examples = (Example(side="left", line=2, clue=2), Example(_FROM_ZERO, side="left", line=1, clue=0))

    def encode(self, encoder: Encoder, board: Board) -> None:
        is_rising = TRUE
        for last, cell in pairwise(self.cells(board.layout)):
            goes_on = encoder.new_bool()
            require_less(encoder.when(is_rising, goes_on), board, last, cell)
            is_hidden = [board.has(cell, self.clue), encoder.at_least(board[last], self.clue)]
            encoder.clauses([-is_rising, goes_on, lit] for lit in is_hidden)
            is_rising = encoder.all_of([is_rising, goes_on])
        encoder.clause([-is_rising])

    def holds(self, solution: Solution) -> bool:
        return next((b for a, b in pairwise(self.seen(solution)) if b <= a), None) == self.clue

    def prose(self, layout: Layout) -> str:
        return self._clue_that("is the first digit seen from it that is not higher than all before it.")


class NumberedRoom(Outside):
    """The clue is the N-th digit, where N is the first digit."""

    kind = "numbered-room"
    form = "circle"
    fill = "yellow"
    examples = (Example(side="top", line=1, clue=2), Example(_FROM_ZERO, side="left", line=1, clue=3))

    def encode(self, encoder: Encoder, board: Board) -> None:
        cells = self.cells(board.layout)
        require_indexed(encoder, board, cells[0], cells, self.clue)

    def holds(self, solution: Solution) -> bool:
        return digit_at(solution, self.cells(solution.layout), self.seen(solution)[0]) == self.clue

    def prose(self, layout: Layout) -> str:
        return self._clue_that("is the Nth digit seen from it, where N is the first digit.")


class LittleKiller(Rule):
    """The digits along a diagonal add up to the clue. They may repeat."""

    kind = "little-killer"
    on_grid_only = True
    examples = (
        Example(start="r1c2", direction="down-right", total=6),
        Example(Layout(2, 3), start="r2c3", direction="up-left", total=4),
    )

    start: Annotated[Cell, "the cell at the edge that the arrow points into"]
    direction: Annotated[Literal["down-right", "down-left", "up-right", "up-left"], "where it points"]
    total: Annotated[int, "the sum"]

    @property
    def step(self) -> tuple[int, int]:
        return 1 if "down" in self.direction else -1, 1 if "right" in self.direction else -1

    def place(self) -> Cell:
        return self.start.shifted(-self.step[0], -self.step[1])

    def validate(self, layout: Layout) -> None:
        if self.place() in layout:
            raise InputError(f"a diagonal that runs {self.direction} does not begin at {self.start}")

    def cells(self, layout: Layout) -> Cells:
        return (self.start, *layout.ray(self.start, self.step))

    def cells_concerned(self, layout: Layout) -> Cells:
        return self.cells(layout)

    def encode(self, encoder: Encoder, board: Board) -> None:
        board.require_sum(encoder, [(1, cell) for cell in self.cells(board.layout)], self.total)

    def holds(self, solution: Solution) -> bool:
        return sum(solution.digits(self.cells(solution.layout))) == self.total

    def facts(self, layout: Layout) -> Iterator[Fact]:
        yield Total(self.cells(layout), self.total)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Badge((self.place(),), str(self.total), size=0.45)
        yield Pointer(self.place(), self.step)

    def prose(self, layout: Layout) -> str:
        return (
            "A number with a diagonal arrow outside the grid is the sum of the digits along that diagonal, "
            "which may repeat."
        )
