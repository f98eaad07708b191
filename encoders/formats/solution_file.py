"""A solution as JSON: its grid and its layers."""

from collections.abc import Mapping

from encoders.errors import InputError, at, unknown
from encoders.model.cell import Cell
from encoders.model.fields import coerce
from encoders.model.frozen import FrozenMap
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution

_GRID = tuple[tuple[int, ...], ...]


def from_table(table: object, puzzle: Puzzle) -> Solution:
    """A grid of the puzzle's size and digits, with layers of the right types. No rule is checked."""
    if not isinstance(table, Mapping) or "grid" not in table:
        raise InputError('a solution is an object with a "grid"')
    layout = puzzle.layout
    with at("grid"):
        grid = coerce(table["grid"], _GRID)
    types = {rule.layer: rule.layer_type for rule in puzzle.all_rules() if rule.layer}
    types |= {"regions": _GRID} if layout.region_size else {}
    types |= {"extra": Mapping[Cell, int]} if layout.extra else {}
    layers = {}
    for name in table.keys() - {"grid"}:
        if name not in types:
            raise unknown("layer", name, types)
        with at(name):
            layers[name] = coerce(table[name], types[name])
    for name, rows in {
        "grid": grid,
        **({"regions": layers.get("regions", ())} if layout.region_size else {}),
    }.items():
        if list(map(len, rows)) != [layout.width] * layout.height:
            raise InputError(f"{name}: expected {layout.height} rows of {layout.width} numbers")
    if set(layers.get("extra", ())) != set(layout.extra_cells):
        raise InputError("extra: expected a digit for each extra cell of the puzzle")
    solution = Solution(layout, grid, FrozenMap(layers))
    for cell in layout.all_cells:
        layout.require_digit(solution[cell], cell)
    return solution
