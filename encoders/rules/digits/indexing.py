"""Digits that say where another digit stands."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.rule import Example
from encoders.model.shapes import Line, Shade, Shape
from encoders.model.solution import Solution
from encoders.model.styles import DIRECTED, DrawnAs
from encoders.rules.bases import CellsRule, LineRule, in_a_row


def require_indexed(encoder: Encoder, board: Board, index: Cell, line: Cells, digit: int) -> None:
    """If `index` holds k, the line has a k-th cell, and that holds the digit."""
    encoder.clauses(
        [-lit, board.has(line[k - 1], digit) if 1 <= k <= len(line) else FALSE]
        for k, lit in board.digits(index).items()
    )
    if board.layout.in_one_house(line):
        # The digit stands only once in the line, so its place gives the index too.
        encoder.clauses([-board.has(cell, digit), board.has(index, k)] for k, cell in enumerate(line, 1))


def digit_at(solution: Solution, line: Cells, place: int) -> int | None:
    """The digit at this place of the line, counted from 1, if the line has such a place."""
    if 1 <= place <= len(line):
        return solution[line[place - 1]]
    return None


def _point_at_their_places(marked: Cells, lines: Iterable[Cells], solution: Solution) -> bool:
    return all(
        digit_at(solution, line, solution[cell]) == line.index(cell) + 1
        for line in lines
        for cell in set(line).intersection(marked)
    )


class _Indexing(CellsRule):
    """A marked cell at place p of a line says where the line holds p: in 3 _ 1, the 3 points at the 1."""

    on_grid_only = True
    clue_field = "cells"
    colour: ClassVar[str]

    @abstractmethod
    def lines(self, layout: Layout) -> Iterable[Cells]: ...

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        for cell in self.cells:
            if sum(cell in line for line in self.lines(layout)) > 1:
                raise InputError(f"{cell} is in two grids, which number its place differently")

    def encode(self, encoder: Encoder, board: Board) -> None:
        for line in self.lines(board.layout):
            for place, cell in enumerate(line, 1):
                if cell in self.cells:
                    require_indexed(encoder, board, cell, line, place)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Shade(self.cells, self.colour)


class ColumnIndexing(_Indexing):
    """A marked cell in column c says in which column its row holds the digit c."""

    kind = "column-indexing"
    called = FrozenMap({"159": {"cells": "r1c1-r9c1 r1c5-r9c5 r1c9-r9c9"}})
    drawn_as = DrawnAs(usual={"cell": 3})
    colour = "red"
    examples = (Example(cells=["r1c1", "r2c1"]), in_a_row(2, Layout(1, 3, digits=range(5))))

    def lines(self, layout: Layout) -> Iterable[Cells]:
        return layout.rows

    def holds(self, solution: Solution) -> bool:
        return _point_at_their_places(self.cells, solution.layout.rows, solution)

    def prose(self, layout: Layout) -> str:
        return "The digit in a red cell of column C says in which column its row holds the digit C."


class RowIndexing(_Indexing):
    """A marked cell in row r says in which row its column holds the digit r."""

    kind = "row-indexing"
    colour = "blue"
    examples = (in_a_row(2), Example(Layout(3, 1), cells=["r2c1"]))

    def lines(self, layout: Layout) -> Iterable[Cells]:
        return layout.columns

    def holds(self, solution: Solution) -> bool:
        return _point_at_their_places(self.cells, solution.layout.columns, solution)

    def prose(self, layout: Layout) -> str:
        return "The digit in a blue cell of row R says in which row its column holds the digit R."


class BoxIndexing(_Indexing):
    """A marked cell at position p of its box says at which position the box holds the digit p."""

    kind = "box-indexing"
    colour = "green"
    examples = (in_a_row(2), in_a_row(1, Layout(2, digits=range(1, 5), boxes=[Layout(2).cells])))

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        for cell in self.cells:
            if cell not in layout.box_numbers:
                raise InputError(f"{cell} is in no box")

    def lines(self, layout: Layout) -> Iterable[Cells]:
        return layout.boxes

    def holds(self, solution: Solution) -> bool:
        return _point_at_their_places(self.cells, solution.layout.boxes, solution)

    def prose(self, layout: Layout) -> str:
        return (
            "The digit in a green cell at position P of its box, in reading order, "
            "says at which position the box holds the digit P."
        )


class ValueIndexing(LineRule):
    """The first cell's digit appears again on the line, as many cells after the second as that one says."""

    kind = "value-indexing"
    drawn_as = DrawnAs(forms=DIRECTED)
    fewest_cells = 3
    examples = (Example(cells=["r1c2", "r2c2", "r2c3", "r1c3"]),)

    def encode(self, encoder: Encoder, board: Board) -> None:
        source, index, *line = self.cells
        for digit, lit in board.digits(source).items():
            require_indexed(encoder.when(lit), board, index, tuple(line), digit)

    def holds(self, solution: Solution) -> bool:
        return digit_at(solution, self.cells[2:], solution[self.cells[1]]) == solution[self.cells[0]]

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Line(self.cells, "grey", 0.05, start="diamond", end="arrow")

    def prose(self, layout: Layout) -> str:
        return (
            "On an arrow that starts in a diamond, the digit next to the diamond says "
            "how many cells beyond itself the diamond's digit appears again."
        )
