"""A solution as JSON: its grid and its layers.

A stored solution is untrusted. The plain checks were written for what a solver finds, and take its form
for granted, so each part has a reader here that lets nothing of another form through.
"""

from collections.abc import Callable, Mapping
from functools import partial

from encoders.errors import InputError, at, unknown
from encoders.model.cell import Cell
from encoders.model.fields import cells_in, coerce
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution

_Rows = tuple[tuple[int, ...], ...]
_LayerReader = Callable[[object, Layout], object]


def from_table(table: object, puzzle: Puzzle) -> Solution:
    """A solution with the puzzle's layers, which names only its cells and digits. No rule is checked."""
    if not isinstance(table, Mapping) or "grid" not in table:
        raise InputError('a solution is an object with a "grid"')
    layout = puzzle.layout
    with at("grid"):
        grid = _read_grid(table["grid"], layout)

    readers = _layer_readers(puzzle)
    for name in table:
        if name != "grid" and name not in readers:
            raise unknown("layer", name, readers)
    # A nested rule need not be in force, and then it has no layer.
    optional = {rule.layer for rule in puzzle.all_rules()} - {rule.layer for rule in puzzle.rules}
    layers = {}
    for name, read in readers.items():
        if name in table:
            with at(name):
                layers[name] = read(table[name], layout)
        elif name not in optional:
            raise InputError(f'the layer "{name}" is missing')
    return Solution(layout, grid, FrozenMap(layers))


def _layer_readers(puzzle: Puzzle) -> dict[str, _LayerReader]:
    readers: dict[str, _LayerReader] = {}
    if puzzle.layout.region_size:
        readers["regions"] = _read_regions
    if puzzle.layout.extra:
        readers["extra"] = _read_extra
    for rule in puzzle.all_rules():
        if rule.layer:
            readers[rule.layer] = partial(_read_layer_of, rule)
    return readers


def _read_rows(stored: object, layout: Layout) -> _Rows:
    rows: _Rows = coerce(stored, _Rows)
    if len(rows) != layout.height or any(len(row) != layout.width for row in rows):
        raise InputError(f"expected {layout.height} rows of {layout.width} numbers")
    return rows


def _read_grid(stored: object, layout: Layout) -> _Rows:
    rows = _read_rows(stored, layout)
    for cell in layout.cells:
        layout.require_digit(rows[cell.row - 1][cell.column - 1], cell)
    return rows


def _read_regions(stored: object, layout: Layout) -> _Rows:
    rows = _read_rows(stored, layout)
    count = len(layout.cells) // layout.region_size
    if {number for row in rows for number in row} != set(range(1, count + 1)):
        raise InputError(f"expected regions numbered from 1 to {count}")
    return rows


def _read_extra(stored: object, layout: Layout) -> Mapping[Cell, int]:
    digits: Mapping[Cell, int] = coerce(stored, Mapping[Cell, int])
    if set(digits) != set(layout.extra_cells):
        raise InputError("expected a digit for each extra cell of the puzzle")
    for cell, digit in digits.items():
        layout.require_digit(digit, cell)
    return digits


def _read_layer_of(rule: Rule, stored: object, layout: Layout) -> object:
    """A rule's layer may name only the cells that the rule itself may."""
    layer = coerce(stored, rule.layer_type)
    for cell in cells_in(layer):
        if rule.on_grid_only:
            layout.require_on_grid(cell)
        else:
            layout.require_cell(cell)
    return layer
