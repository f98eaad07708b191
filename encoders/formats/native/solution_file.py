"""A solution as JSON: its grid and its layers.

A stored solution is untrusted. The plain checks were written for what a solver finds, and take its form
for granted, so nothing of another form may get through here.
"""

from collections.abc import Mapping

from encoders.errors import InputError, at, unknown
from encoders.model.fields import coerce
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Rows, Solution, by_cell


def from_table(table: object, puzzle: Puzzle) -> Solution:
    """A solution with the puzzle's layers, which names only its cells and digits. No rule is checked."""
    if not isinstance(table, Mapping) or "grid" not in table:
        raise InputError('a solution is an object with a "grid"')
    layout = puzzle.layout
    with at("grid"):
        rows = coerce(table["grid"], Rows)
        for cell, digit in by_cell(layout, rows).items():
            layout.require_digit(digit, cell)

    names = [layer.name for layer in puzzle.layers]
    for name in table:
        if name != "grid" and name not in names:
            raise unknown("layer", name, names)
    solution = Solution(layout, rows)
    for layer in puzzle.layers:
        with at(layer.name):
            solution = solution.with_layer(layer.name, layer.from_json(table))
            layer.validate(solution)
    return solution
