"""A solution as JSON: its grid and its layers."""

from collections.abc import Mapping

from encoders.errors import InputError, at, unknown
from encoders.model.fields import coerce
from encoders.model.frozen import FrozenMap
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution


def from_table(table: object, puzzle: Puzzle) -> Solution:
    """A grid of the puzzle's size and digits, with layers of the right types. No rule is checked."""
    if not isinstance(table, Mapping) or "grid" not in table:
        raise InputError('a solution is an object with a "grid"')
    layout = puzzle.layout
    with at("grid"):
        grid = coerce(table["grid"], tuple[tuple[int, ...], ...])
    if list(map(len, grid)) != [layout.width] * layout.height:
        raise InputError(f"the grid is not {layout}")
    types = {rule.layer: rule.layer_type for rule in puzzle.rules if rule.layer}
    layers = {}
    for name in table.keys() - {"grid"}:
        if name not in types:
            raise unknown("layer", name, types)
        with at(name):
            layers[name] = coerce(table[name], types[name])
    solution = Solution(layout, grid, FrozenMap(layers))
    for cell in layout.cells:
        layout.require_digit(solution[cell], cell)
    return solution
