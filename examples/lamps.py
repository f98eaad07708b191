"""A layer of your own, and a rule that reads it. docs/plug-ins.md explains it."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated

from encoders import (
    Badge,
    Board,
    Cell,
    Cells,
    Encoder,
    Example,
    Layer,
    Layout,
    Listed,
    Lit,
    Model,
    Rule,
    Shade,
    Solution,
    Word,
)

Switches = dict[Cell, Lit]


class LampLayer(Layer[Switches, Cells]):
    """In a formula, a literal for each cell. In a solution, the cells that have a lamp."""

    name = "lamps"
    value_type = Cells

    def declare(self, encoder: Encoder, board: Board) -> Switches:
        return encoder.new_bools(board.layout.cells)

    def read(self, unknowns: Switches, model: Model) -> Cells:
        return tuple(cell for cell, lit in unknowns.items() if model.is_true(lit))

    def literals(self, unknowns: Switches, value: Cells) -> list[Lit]:
        return [lit if cell in value else -lit for cell, lit in unknowns.items()]

    def possible_values(self, solution: Solution) -> Iterator[Cells]:
        cells = solution.layout.cells
        for size in range(len(cells) + 1):
            yield from combinations(cells, size)

    def words(self) -> dict[str, Word]:
        """`lamps(c)` and `lamps.cells`, each stated first on the value and then on the unknowns."""
        return {
            "()": Word(lambda value, c: c in value, lambda switches, c: switches[c], cells=1, is_test=True),
            "cells": Word(lambda value: sorted(value), lambda switches: Listed(switches)),
        }

    def solution_shapes(self, solution: Solution) -> list[Shade]:
        return [Shade(solution.layers["lamps"], "yellow")]


class Lamps(Rule):
    """Each row has exactly one lamp, in a cell with an even digit."""

    kind = "lamps"
    examples = (Example(Layout(2, 3)),)

    def layers(self, layout: Layout) -> list[LampLayer]:
        return [LampLayer()]

    def encode(self, encoder: Encoder, board: Board) -> None:
        lamps = board.layer("lamps")
        even = [digit for digit in board.layout.digits if digit % 2 == 0]
        for row in board.layout.rows:
            encoder.count([lamps[cell] for cell in row], 1, 1)
            for cell in row:
                encoder.implies(lamps[cell], [board.has_any(cell, even)])

    def holds(self, solution: Solution) -> bool:
        lamps = solution.layers["lamps"]
        rows = sorted(cell.row for cell in lamps)
        are_even = all(solution[cell] % 2 == 0 for cell in lamps)
        return are_even and rows == list(range(1, solution.layout.height + 1))


class Meter(Rule):
    """The digit in a square counts the lamps in its column."""

    kind = "meter"
    examples = (Example(Layout(2, 3), cell="r1c1").beside(Lamps()),)

    cell: Annotated[Cell, "the cell with the square"]

    def encode(self, encoder: Encoder, board: Board) -> None:
        lamps = board.layer("lamps")
        column = board.layout.columns[self.cell.column - 1]
        encoder.linear([*((1, lamps[cell]) for cell in column), (-1, board[self.cell])], 0, 0)

    def holds(self, solution: Solution) -> bool:
        columns = [lamp.column for lamp in solution.layers["lamps"]]
        return solution[self.cell] == columns.count(self.cell.column)

    def shapes(self, layout: Layout) -> list[Badge]:
        return [Badge((self.cell,), "", "square", 0.7)]
