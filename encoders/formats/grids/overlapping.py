"""A large text grid that uses only a small grid's digits is several grids that overlap."""

from dataclasses import replace

from encoders.errors import InputError
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.rules.digits.givens import given_digits

_SAMURAI = (Cell(1, 1), Cell(1, 13), Cell(7, 7), Cell(13, 1), Cell(13, 13))
_SIDE_OF_A_SAMURAI = 21
_FEWEST_UNUSED_DIGITS = 3


def as_meant(puzzle: Puzzle) -> Puzzle:
    """Only a samurai is known by its gaps. A few small givens prove nothing, and leave the grid as it is."""
    side, givens = puzzle.layout.height, given_digits(puzzle)
    if side <= 9 or len(givens) < 2 * side or max(givens.values()) > min(9, side - _FEWEST_UNUSED_DIGITS):
        return puzzle
    if side == _SIDE_OF_A_SAMURAI and (samurai := Layout(side, grids=_SAMURAI)).holes.isdisjoint(givens):
        told = "the 21x21 grid has a samurai's gaps, and was read as five 9x9 grids that overlap"
        reading = replace(puzzle.reading, warnings=(*puzzle.reading.warnings, told))
        return replace(puzzle, layout=samurai, reading=reading)
    raise InputError(
        f"the {side}x{side} grid has no digit above {max(givens.values())}. If it is several grids that "
        'overlap, put it in a puzzle file with their top left cells, as in grids = ["r1c1", "r4c4"]. '
        f"If it is one grid, say size = {side} there"
    )
