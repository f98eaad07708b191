"""Filled grids, drawn by seed."""

from random import Random

from encoders.core.deadline import Deadline
from encoders.core.terms import Lit
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.model.layout import Layout, usual_box_shape
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution

_LARGEST_SEARCHED = 16


def random_solution(
    puzzle: Puzzle, random: Random, settings: Settings, deadline: Deadline, confirmed: bool = True
) -> Solution | None:
    """One of a puzzle's solutions, if it has any: cells take random digits for as long as they can."""
    layout = puzzle.layout
    if not puzzle.rules and layout.height > _LARGEST_SEARCHED and layout == Layout(layout.height):
        return shuffled_pattern(layout.height, random)
    with Query(puzzle, settings, deadline).oracle() as oracle:
        if not (model := oracle.model()):
            return None
        kept: list[Lit] = []
        for cell in random.sample(layout.cells, min(len(layout.cells), 3 * layout.height)):
            wish = oracle.board.has(cell, random.choice(layout.digits))
            if found := oracle.model([*kept, wish]):
                model = found
                kept.append(wish)
        return oracle.compiled.read(model) if confirmed else oracle.compiled.read_unconfirmed(model)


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
