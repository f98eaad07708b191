"""A large text grid that uses only a small grid's digits is several grids that overlap."""

from collections.abc import Sequence
from dataclasses import replace

from encoders.errors import InputError
from encoders.formats.grids.lines import Line, cells_of
from encoders.formats.grids.symbols import Table
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.rules.digits.givens import given_digits

_SIDE_OF_A_SAMURAI = 21
_CORNERS_OF_A_SAMURAI = (Cell(1, 1), Cell(1, 13), Cell(7, 7), Cell(13, 1), Cell(13, 13))
_FEWEST_UNUSED_DIGITS = 3


def with_holes_filled(lines: Sequence[Line], layout: Layout | None) -> Table | None:
    """The symbols with a dot for each hole, if each line has only the cells of its row."""
    layout = layout or _samurai_of(len(lines))
    if not (layout and layout.holes):
        return None
    rows = []
    for line, places in zip(lines, layout.places, strict=True):
        cells = [cell for cell in places if cell in layout]
        symbols = cells_of(line.text, len(cells))
        if len(symbols) != len(cells):
            return None
        symbol_at = dict(zip(cells, symbols, strict=True))
        rows.append([symbol_at.get(place, ".") for place in places])
    return rows


def _samurai_of(side: int) -> Layout | None:
    return Layout(side, grids=_CORNERS_OF_A_SAMURAI) if side == _SIDE_OF_A_SAMURAI else None


def as_meant(puzzle: Puzzle) -> Puzzle:
    """Only a samurai is known by its gaps. A few small givens prove nothing, and leave the grid as it is."""
    side, givens = puzzle.layout.height, given_digits(puzzle)
    if side <= 9 or len(givens) < 2 * side or max(givens.values()) > min(9, side - _FEWEST_UNUSED_DIGITS):
        return puzzle
    if (samurai := _samurai_of(side)) and samurai.holes.isdisjoint(givens):
        told = "the 21x21 grid has a samurai's gaps, and was read as five 9x9 grids that overlap"
        reading = replace(puzzle.reading, warnings=(*puzzle.reading.warnings, told))
        return replace(puzzle, layout=samurai, reading=reading)
    raise InputError(
        f"the {side}x{side} grid has no digit above {max(givens.values())}. If it is several grids that "
        'overlap, put it in a puzzle file with their top left cells, as in grids = ["r1c1", "r4c4"]. '
        f"If it is one grid, say size = {side} there"
    )
