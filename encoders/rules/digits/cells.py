"""Marks in single cells."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, ClassVar

from encoders.core.encoder import Encoder
from encoders.core.value_sets import presence
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.clues import ClueSet, HasOwnClues, Items
from encoders.model.facts import Allowed
from encoders.model.layout import Layout, step_between
from encoders.model.rule import Claim
from encoders.model.shapes import Badge, Pointer, Shade, Shape
from encoders.model.solution import Solution
from encoders.model.styles import IN_CELLS, DrawnAs
from encoders.rules.bases import CellsRule, in_a_row, round_a_corner
from encoders.rules.digits.composites import AllOf
from encoders.rules.digits.lines import Thermo


class _Parity(CellsRule):
    remainder: ClassVar[int]
    clue_field = "cells"

    def _digits(self, layout: Layout) -> range:
        return range(self.remainder, layout.digits.stop, 2)

    def encode(self, encoder: Encoder, board: Board) -> None:
        allowed = self._digits(board.layout)
        for cell in self.cells:
            encoder.clauses([-lit] for digit, lit in board.digits(cell).items() if digit not in allowed)

    def holds(self, solution: Solution) -> bool:
        return all(digit % 2 == self.remainder for digit in solution.digits(self.cells))

    def facts(self, layout: Layout) -> Iterator[Allowed]:
        return (Allowed(cell, self._digits(layout)) for cell in self.cells)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        for cell in self.cells:
            yield Badge((cell,), "", "circle" if self.remainder == 1 else "square", 0.72, "silver")


class Odd(_Parity):
    """A cell with a grey circle holds an odd digit."""

    kind = "odd"
    drawn_as = DrawnAs(usual={"circle": 1})
    remainder = 1
    examples = (in_a_row(2),)

    def about_values(self, layout: Layout) -> Claim:
        return "all(v % 2 == 1 for v in values(cells))", {"cells": self.cells}


class Even(_Parity):
    """A cell with a grey square holds an even digit."""

    kind = "even"
    drawn_as = DrawnAs(usual={"square": 1})
    remainder = 0
    examples = (in_a_row(2), in_a_row(1, Layout(4, digits=range(4))))

    def about_values(self, layout: Layout) -> Claim:
        return "all(v % 2 == 0 for v in values(cells))", {"cells": self.cells}


class _Extreme(CellsRule, HasOwnClues):
    """Marked cells that are all higher, or all lower, than their unmarked neighbours."""

    is_maximum: ClassVar[bool]
    clue_field = "cells"

    cells: Annotated[Cells, "all the marked cells: two that touch are not compared"]

    def comparisons(self, layout: Layout) -> list[tuple[Cell, Cell]]:
        return [
            (cell, near) for cell in self.cells for near in layout.neighbours(cell) if near not in self.cells
        ]

    def encode(self, encoder: Encoder, board: Board) -> None:
        sign = 1 if self.is_maximum else -1
        for cell, near in self.comparisons(board.layout):
            encoder.linear([(sign, board[cell]), (-sign, board[near])], low=1)

    def holds(self, solution: Solution) -> bool:
        groups = {cell.group for cell in self.cells}
        unmarked = {other for group in groups for other in solution.layout.cells_of(group)} - set(self.cells)
        pairs = (
            (solution[cell], solution[other])
            for cell in self.cells
            for other in unmarked
            if cell.group == other.group and cell.distance(other) == 1
        )
        if self.is_maximum:
            return all(own > other for own, other in pairs)
        return all(own < other for own, other in pairs)

    def clue_set(self, layout: Layout) -> ClueSet:
        """A mark that is switched off still spares its marked neighbours the comparison."""
        rising = self.comparisons(layout)
        if self.is_maximum:
            rising = [(near, cell) for cell, near in rising]
        marks = Items(self, layout)
        marks.clues = [
            replace(clue, part=AllOf(tuple(Thermo(pair) for pair in rising if clue.cells[0] in pair)))
            for clue in marks.clues
        ]
        return marks

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Shade(self.cells, "silver")
        for cell, near in self.comparisons(layout):
            yield Pointer(cell, step_between(cell, near), inward=not self.is_maximum)


class Minimum(_Extreme):
    """A marked cell's digit is lower than that of each orthogonal neighbour without the mark."""

    kind = "minimum"
    is_maximum = False
    examples = (in_a_row(2), in_a_row(2, Layout(2, 3)))

    def prose(self, layout: Layout) -> str:
        return "The digit in a grey cell is lower than each neighbour from which an arrowhead points into it."


class Maximum(_Extreme):
    """A marked cell's digit is higher than that of each orthogonal neighbour without the mark."""

    kind = "maximum"
    drawn_as = DrawnAs(usual={"cell": 2})
    is_maximum = True
    examples = (in_a_row(2), in_a_row(2, Layout(2, 3)))

    def prose(self, layout: Layout) -> str:
        return "The digit in a grey cell is higher than each neighbour at which an arrowhead in it points."


class CountingCircles(CellsRule):
    """A digit in a circle says how many of these circles hold that digit."""

    kind = "counting-circles"
    drawn_as = DrawnAs(forms=IN_CELLS, usual={"circle": 2}, takes_lookalikes=True)
    examples = (round_a_corner(), round_a_corner(Layout(4, digits=range(4))))

    def encode(self, encoder: Encoder, board: Board) -> None:
        present = presence(encoder, board.unknowns(self.cells))
        for digit, occurs in present.items():
            encoder.when(occurs).count((board.has(cell, digit) for cell in self.cells), digit, digit)
        # Implied, but quicker stated: the digits that occur add up to the number of circles.
        encoder.linear(present.items(), len(self.cells), len(self.cells))

    def holds(self, solution: Solution) -> bool:
        return all(digit == times for digit, times in Counter(solution.digits(self.cells)).items())

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        return (Badge((cell,), "", "circle", 0.8) for cell in self.cells)

    def prose(self, layout: Layout) -> str:
        return f"A digit in one of the circles {names(self.cells)} says how many of them hold that digit."
