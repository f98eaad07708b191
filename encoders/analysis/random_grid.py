"""Filled grids, drawn by seed."""

from collections.abc import Iterable, Sequence
from random import Random

from encoders.core.terms import Lit, Model
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.model.cell import Cell
from encoders.model.layout import Layout, usual_box_shape
from encoders.model.solution import Solution

_LARGEST_SEARCHED = 16


def random_solution(query: Query, random: Random, confirmed: bool = True) -> Solution | None:
    """One of a puzzle's solutions, if it has any: cells take random digits for as long as they can."""
    layout = query.puzzle.layout
    if not query.puzzle.rules and layout.height > _LARGEST_SEARCHED and layout == Layout(layout.height):
        return shuffled_pattern(layout.height, random)
    with query.oracle() as oracle:
        if not (model := oracle.model()):
            return None
        cells = random.sample(layout.cells, min(len(layout.cells), 3 * layout.height))
        model = with_random_digits(oracle, model, cells, random)
        return oracle.compiled.read(model) if confirmed else oracle.compiled.read_unconfirmed(model)


def with_random_digits(
    oracle: Oracle, model: Model, cells: Iterable[Cell], random: Random, assumptions: Sequence[Lit] = ()
) -> Model:
    """Wish a random digit for each cell in turn, and keep the wishes that some model can grant."""
    kept = list(assumptions)
    for cell in cells:
        wish = oracle.board.has(cell, random.choice(oracle.board.layout.digits))
        if found := oracle.model([*kept, wish]):
            model = found
            kept.append(wish)
    return model


def shuffled_pattern(side: int, random: Random) -> Solution:
    """A classic grid at any size, without search: shifted rows, with lines, bands and digits shuffled."""
    tall, wide = usual_box_shape(side, side) or (1, side)
    digits = random.sample(range(1, side + 1), side)
    rows, columns = shuffled_lines(side, tall, random), shuffled_lines(side, wide, random)
    grid = (tuple(digits[(wide * (r % tall) + r // tall + c) % side] for c in columns) for r in rows)
    return Solution(Layout(side), tuple(grid))


def shuffled_lines(side: int, band: int, random: Random) -> list[int]:
    """The rows or columns, counted from 0, in an order that keeps each band of so many together."""
    firsts = random.sample(range(0, side, band), side // band)
    return [first + line for first in firsts for line in random.sample(range(band), band)]
