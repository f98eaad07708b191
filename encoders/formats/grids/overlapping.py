"""A large text grid that uses only a small grid's digits is several grids that overlap."""

from collections.abc import Collection, Sequence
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


def _is_shown_by(givens: Collection[Cell], layout: Layout) -> bool:
    """No hole has a given, and each grid has one that it shares with no other."""
    owners = [[grid for grid in layout.cells_by_grid if cell in grid] for cell in givens]
    return all(owners) and all([grid] in owners for grid in layout.cells_by_grid)


def as_meant(puzzle: Puzzle, has_short_rows: bool = False) -> Puzzle:
    """Only a samurai is known by its gaps. A few small givens prove nothing, and leave the grid as it is."""
    side, givens = puzzle.layout.height, given_digits(puzzle)
    has_many = side > 9 and len(givens) >= 2 * side
    if not has_short_rows and not (has_many and max(givens.values()) <= min(9, side - _FEWEST_UNUSED_DIGITS)):
        return puzzle
    if (samurai := _samurai_of(side)) and (has_short_rows or _is_shown_by(givens, samurai)):
        told = "the 21x21 grid has a samurai's gaps, and was read as five 9x9 grids that overlap"
        reading = replace(puzzle.reading, warnings=(*puzzle.reading.warnings, told))
        return replace(puzzle, layout=samurai, reading=reading)
    raise InputError(
        f"the {side}x{side} grid has no digit above {max(givens.values())}. If it is several grids that "
        'overlap, put it in a puzzle file with their top left cells, as in grids = ["r1c1", "r4c4"]. '
        f"If it is one grid, say size = {side} there"
    )
