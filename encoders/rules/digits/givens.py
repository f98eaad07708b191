"""Digits that the setter has written in."""

from collections.abc import Iterator, Mapping
from textwrap import fill
from typing import Annotated

from encoders.core.encoder import Encoder
from encoders.model.board import Board
from encoders.model.cell import Cell
from encoders.model.facts import Given
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Badge, Digit
from encoders.model.solution import Solution


class Givens(Rule):
    """Each of these cells holds its given digit."""

    kind = "givens"
    clue_field = "digits"
    examples = (
        Example(digits={"r1c1": 1, "r2c3": 2, "r3c2": 3, "r4c4": 4}),
        Example(Layout(1, 3, digits=range(3)), digits={"r1c2": 0}),
    )

    digits: Annotated[Mapping[Cell, int], "the digit in each cell"]

    def validate(self, layout: Layout) -> None:
        for cell, digit in self.digits.items():
            layout.require_digit(digit, cell)

    def encode(self, encoder: Encoder, board: Board) -> None:
        for cell, digit in self.digits.items():
            encoder.comment("{} holds {}", cell, digit)
            encoder.clause([board.has(cell, digit)])

    def holds(self, solution: Solution) -> bool:
        return all(solution[cell] == digit for cell, digit in self.digits.items())

    def facts(self, layout: Layout) -> Iterator[Given]:
        return (Given(cell, (digit,)) for cell, digit in self.digits.items())

    def name(self, layout: Layout) -> str:
        return "; ".join(f"the given {digit} at {cell}" for cell, digit in self.digits.items())

    def shapes(self, layout: Layout) -> Iterator[Digit]:
        return (Digit(cell, digit) for cell, digit in self.digits.items())

    def prose(self, layout: Layout) -> str:
        return "A large digit is given."

    def in_full(self, layout: Layout) -> str:
        return self.name(layout)


def given_digits(puzzle: Puzzle) -> dict[Cell, int]:
    """The digits that stand in the puzzle's grid from the start."""
    return {
        cell: digit
        for rule in puzzle.rules
        if isinstance(rule, Givens)
        for cell, digit in rule.digits.items()
    }


class PencilMarks(Rule):
    """Each of these cells holds one of the digits pencilled in it."""

    kind = "pencil-marks"
    called = FrozenMap({"sukaku": {}})
    clue_field = "marks"
    examples = (
        Example(marks={"r1c1": [1, 2], "r1c2": [2, 3, 4]}),
        Example(Layout(1, 3), marks={"r1c1": [3], "r1c3": [1, 3]}),
    )

    marks: Annotated[Mapping[Cell, tuple[int, ...]], "the digits allowed in each cell"]

    def validate(self, layout: Layout) -> None:
        for cell, digits in self.marks.items():
            for digit in digits:
                layout.require_digit(digit, cell)

    def encode(self, encoder: Encoder, board: Board) -> None:
        for cell, digits in self.marks.items():
            for barred in sorted(set(board.layout.digits).difference(digits)):
                encoder.clause([-board.has(cell, barred)])

    def holds(self, solution: Solution) -> bool:
        return all(solution[cell] in digits for cell, digits in self.marks.items())

    def facts(self, layout: Layout) -> Iterator[Given]:
        return (Given(cell, digits) for cell, digits in self.marks.items())

    def shapes(self, layout: Layout) -> Iterator[Badge]:
        separator = "" if layout.digits[-1] < 10 else " "
        for cell, digits in self.marks.items():
            yield Badge((cell,), fill(separator.join(map(str, digits)), 5), size=0.24)

    def prose(self, layout: Layout) -> str:
        return "A cell with small digits in its middle holds one of them."
