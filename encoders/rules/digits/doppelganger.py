"""Doppelgänger: a 0 in every house stands in for the digit that the house lacks."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from encoders.core.encoder import Encoder
from encoders.core.tables import require_equal
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cells, names
from encoders.model.layout import Layout
from encoders.model.rule import Example, Rule
from encoders.model.solution import Solution
from encoders.rules.bases import require_one_grid

_Shown = Annotated[Cells, "cells, usually extra ones, that show in order which digit each of them lacks"]


class Doppelganger(Rule):
    """Each row, column and box holds a 0, and so lacks one other digit.

    No two rows lack the same digit, nor two columns, nor two boxes. The row, the column and the box
    of each 0 lack three different digits. The digits must run from 0 to the grid's side.
    """

    kind = "doppelganger"
    examples = (
        Example(Layout(4, digits=range(5))),
        Example(Layout(2, digits=range(3))),
        Example(Layout(2, digits=range(3), extra={"x": (1, 2)}), rows_lack=["x1", "x2"]),
        Example(Layout(4, digits=range(5), boxes=())),
    )

    rows_lack: _Shown = ()
    columns_lack: _Shown = ()
    boxes_lack: _Shown = ()

    def _families(self, layout: Layout) -> list[tuple[Sequence[Cells], Cells]]:
        return [
            (layout.rows, self.rows_lack),
            (layout.columns, self.columns_lack),
            (layout.boxes, self.boxes_lack),
        ]

    def validate(self, layout: Layout) -> None:
        require_one_grid(layout)
        sizes = {len(house) for house in (*layout.rows, *layout.columns, *layout.boxes)}
        if sizes != {layout.height} or layout.digits != range(layout.height + 1):
            raise InputError(f'it needs a square grid with full boxes, and digits = "0-{layout.height}"')
        for houses, shown in self._families(layout):
            if shown and len(shown) != len(houses):
                raise InputError(f"expected {len(houses)} cells to show what is lacking, found {len(shown)}")

    def encode(self, encoder: Encoder, board: Board) -> None:
        """Each house gets an unknown for the digit that it lacks, which differs from all its cells."""
        lacking_at = defaultdict(list)
        for houses, shown in self._families(board.layout):
            lacking = [encoder.new_int(board.layout.digits[1:], "lacking_from_{}", house) for house in houses]
            encoder.all_different(lacking)
            for house, digit in zip(houses, lacking, strict=True):
                encoder.all_different([*board.unknowns(house), digit])
                for cell in house:
                    lacking_at[cell].append(digit)
            for cell, digit in zip(shown, lacking, strict=False):
                require_equal(encoder, board[cell], digit)
        for cell, lacking in lacking_at.items():
            encoder.when(board.has(cell, 0)).all_different(lacking)

    def holds(self, solution: Solution) -> bool:
        lacking_at = defaultdict(list)
        for houses, shown in self._families(solution.layout):
            absent = [set(solution.layout.digits).difference(solution.digits(house)) for house in houses]
            lacking = [digit for digits in absent for digit in digits]
            if len(set(lacking) - {0}) != len(houses) or len(lacking) != len(houses):
                return False
            if shown and solution.digits(shown) != lacking:
                return False
            for house, digit in zip(houses, lacking, strict=True):
                zero = house[solution.digits(house).index(0)]
                lacking_at[zero].append(digit)
        return all(len(set(digits)) == len(digits) for digits in lacking_at.values())

    def prose(self, layout: Layout) -> str:
        lines = [
            "Each row, column and box holds a 0 and repeats no digit, and so lacks one other digit.",
            "No two rows lack the same digit, nor two columns, nor two boxes.",
            "The row, the column and the box of each 0 all lack different digits.",
        ]
        for house, (_, shown) in zip(("row", "column", "box"), self._families(layout), strict=True):
            if shown:
                lines.append(f"The cells {names(shown)} show, in order, the digit that each {house} lacks.")
        return "\n".join(lines)
