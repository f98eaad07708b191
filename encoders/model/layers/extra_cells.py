"""The digits of the cells that stand outside the grid."""

from collections.abc import Iterator, Mapping
from itertools import groupby, product

from encoders.core.encoder import Encoder
from encoders.core.terms import Lit, Model
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell
from encoders.model.frozen import FrozenMap
from encoders.model.layers.layer import Layer
from encoders.model.solution import EXTRA_LAYER, Solution

Digits = Mapping[Cell, int]


class ExtraCells(Layer[Board, Digits]):
    """Rules use an extra cell like any other, so the board holds its integer. It is no part of the answer."""

    name = EXTRA_LAYER
    value_type = Digits
    should_be_forced = False

    def declare(self, encoder: Encoder, board: Board) -> Board:
        return board

    def read(self, unknowns: Board, model: Model) -> Digits:
        return FrozenMap({cell: model.value(unknowns[cell]) for cell in unknowns.layout.extra_cells})

    def literals(self, unknowns: Board, value: Digits) -> list[Lit]:
        return [unknowns.has(cell, value[cell]) for cell in unknowns.layout.extra_cells]

    def possible_values(self, solution: Solution) -> Iterator[Digits]:
        cells = solution.layout.extra_cells
        for digits in product(solution.layout.digits, repeat=len(cells)):
            yield FrozenMap(zip(cells, digits, strict=True))

    def validate(self, solution: Solution) -> None:
        digits = solution.layers[self.name]
        if set(digits) != set(solution.layout.extra_cells):
            raise InputError("expected a digit for each extra cell of the puzzle")
        for cell, digit in digits.items():
            solution.layout.require_digit(digit, cell)

    def explain(self, solution: Solution) -> Iterator[str]:
        for group in solution.layout.extra:
            yield f"Extra cells {group}:"
            for _, row in groupby(solution.layout.cells_of(group), lambda cell: cell.row):
                yield "  " + " ".join(map(str, solution.digits(row)))
