"""Clues outside the grid."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, ClassVar, Literal

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, TRUE
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.facts import Fact, Total
from encoders.model.layout import Layout
from encoders.model.rule import Claim, Example, Rule
from encoders.model.shapes import Badge, Pointer, Shape
from encoders.model.solution import Solution
from encoders.model.styles import DrawnAs
from encoders.rules.bases import require_less
from encoders.rules.digits.indexing import digit_at, require_indexed

Side = Literal["left", "right", "top", "bottom"]
Diagonal = Literal["down-right", "down-left", "up-right", "up-left"]

INWARDS = {
    "left": (0, 1),
    "right": (0, -1),
    "top": (1, 0),
    "bottom": (-1, 0),
    "down-right": (1, 1),
    "down-left": (1, -1),
    "up-right": (-1, 1),
    "up-left": (-1, -1),
}
"""The step (down, right) that leads into the grid from each side, and along each diagonal."""

_FROM_ZERO = Layout(1, 3, digits=range(5))


def line_from(layout: Layout, side: Side, number: int) -> Cells:
    """The cells of a row or a column, starting from this side. Of several grids, the nearest counts."""
    if side in ("left", "right"):
        lines = [row for row in layout.rows if row[0].row == number]
    else:
        lines = [column for column in layout.columns if column[0].column == number]
    if not lines:
        raise InputError(f"the {side} of the {layout} grid has no line {number}")
    return min(lines) if side in ("left", "top") else max(lines)[::-1]


def diagonal_from(layout: Layout, start: Cell, direction: Diagonal) -> Cells:
    """The cells of a diagonal, from the cell at which it enters the grid."""
    down, right = INWARDS[direction]
    layout.require_on_grid(start)
    if start.shifted(-down, -right) in layout:
        raise InputError(f"a diagonal that runs {direction} does not begin at {start}")
    return (start, *layout.ray(start, (down, right)))


class Outside(Rule):
    """A number beside a row or a column, which is read starting from the number."""

    form: ClassVar[Literal["", "circle", "square"]] = ""
    """With `fill`, the figure around the number, by which the kinds are told apart."""
    fill: ClassVar[str] = "white"

    side: Annotated[Side, "where the clue stands"]
    line: Annotated[int, "the row or column, from 1"]
    clue: Annotated[int, "the number"]

    def validate(self, layout: Layout) -> None:
        self.cells(layout)  # It refuses a line that this grid lacks.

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
        down, right = INWARDS[self.side]
        return self.cells(layout)[0].shifted(-down, -right)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        size = 0.74 if self.form else 0.5
        meaning = f"{self._look()} outside: {self.kind}"
        yield Badge((self.place(layout),), str(self.clue), self.form, size, self.fill, meaning)

    def _look(self) -> str:
        return f"number in a {self.fill} {self.form}" if self.form else "plain number"

    def _clue_that(self, says: str) -> str:
        """The prose of a kind, given what its number says."""
        return f"A {self._look()} outside the grid {says}"


class XSum(Outside):
    """The first X digits add up to the clue, where X is the first digit."""

    kind = "x-sum"
    drawn_as = DrawnAs(usual={"outside number": 2})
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
    drawn_as = DrawnAs(usual={"outside number": 3})
    form = "square"
    examples = (Example(side="left", line=2, clue=3), Example(_FROM_ZERO, side="left", line=1, clue=2))

    def encode(self, encoder: Encoder, board: Board) -> None:
        """Count the cells that are seen. A cell is seen exactly if its height is not blocked.

        A height is blocked once an earlier cell is at least as tall: after 2 5, the heights 1 to 5 are.
        """
        heights = [digit for digit in board.layout.digits if digit > 0]
        is_blocked = dict.fromkeys(heights, FALSE)
        visible = []
        for before, cell in enumerate(self.cells(board.layout)):
            # Implied, but slow to learn: a tall building near the front leaves too few to be seen.
            too_tall = heights[::-1][: max(0, self.clue - before - 1)]
            encoder.clauses([-board.has(cell, height)] for height in too_tall)
            seen = encoder.new_bool("{rule}_sees_{}", cell)
            visible.append(seen)
            for digit, has_digit in board.digits(cell).items():
                blocked = is_blocked.get(digit, TRUE)
                encoder.clauses([[-has_digit, blocked, seen], [-has_digit, -blocked, -seen]])
            for height in heights:
                is_as_tall = encoder.at_least(board[cell], height)
                is_blocked[height] = encoder.any_of([is_blocked[height], is_as_tall])
        encoder.count(visible, self.clue, self.clue)

    def holds(self, solution: Solution) -> bool:
        tallest = count = 0
        for height in self.seen(solution):
            if height > tallest:
                tallest = height
                count += 1
        return count == self.clue

    def about_values(self, layout: Layout) -> Claim:
        text = "sum(value(c) > max([0] + values(cells[:i])) for i, c in enumerate(cells)) == clue"
        return text, {"cells": self.cells(layout), "clue": self.clue}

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
        """While the digits have only risen, the next one rises too or is the hidden clue. One must be."""
        is_rising = TRUE
        for last, cell in pairwise(self.cells(board.layout)):
            goes_on = encoder.new_bool("{rule}_rises_at_{}", cell)
            require_less(encoder.when(is_rising, goes_on), board, last, cell)
            is_hidden = [board.has(cell, self.clue), encoder.at_least(board[last], self.clue)]
            encoder.clauses([-is_rising, goes_on, lit] for lit in is_hidden)
            is_rising = encoder.all_of([is_rising, goes_on])
        encoder.clause([-is_rising])

    def holds(self, solution: Solution) -> bool:
        for previous, digit in pairwise(self.seen(solution)):
            if digit <= previous:
                return digit == self.clue
        return False

    def prose(self, layout: Layout) -> str:
        return self._clue_that("is the first digit seen from it that is not higher than all before it.")


class NumberedRoom(Outside):
    """The clue is the N-th digit, where N is the first digit."""

    kind = "numbered-room"
    drawn_as = DrawnAs(usual={"outside number": 4})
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
    drawn_as = DrawnAs(usual={"outside arrow": 1})
    on_grid_only = True
    examples = (
        Example(start="r1c2", direction="down-right", total=6),
        Example(Layout(2, 3), start="r2c3", direction="up-left", total=4),
    )

    start: Annotated[Cell, "the cell at the edge that the arrow points into"]
    direction: Annotated[Diagonal, "where it points"]
    total: Annotated[int, "the sum"]

    @property
    def step(self) -> tuple[int, int]:
        return INWARDS[self.direction]

    def place(self) -> Cell:
        return self.start.shifted(-self.step[0], -self.step[1])

    def validate(self, layout: Layout) -> None:
        self.cells(layout)  # It refuses a start that is not at the edge.

    def cells(self, layout: Layout) -> Cells:
        return diagonal_from(layout, self.start, self.direction)

    def cells_concerned(self, layout: Layout) -> Cells:
        return self.cells(layout)

    def encode(self, encoder: Encoder, board: Board) -> None:
        board.require_sum(encoder, [(1, cell) for cell in self.cells(board.layout)], self.total)

    def holds(self, solution: Solution) -> bool:
        return sum(solution.digits(self.cells(solution.layout))) == self.total

    def about_values(self, layout: Layout) -> Claim:
        return "sum(values(cells)) == total", {"cells": self.cells(layout), "total": self.total}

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
