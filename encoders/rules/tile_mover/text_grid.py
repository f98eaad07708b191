"""Tiles and walls that a puzzle file draws as a text grid."""

import re
from collections.abc import Mapping
from typing import Any

from encoders.errors import InputError, at, quoted
from encoders.model.cell import Cell, Cells
from encoders.model.fields import coerce
from encoders.model.layout import Layout, labels_by_cell

_WALLS = ("#", "x", "X")


def with_grids_read(keys: Mapping[str, Any], layout: Layout) -> dict[str, Any]:
    """A grid under either key may show both: a number is a tile, and # is a wall."""
    tiles, walls = keys.get("tiles"), keys.get("walls", ())
    grids = {}
    if isinstance(tiles, str):
        grids["tiles"], tiles = tiles, {}
    if isinstance(walls, str) and re.search("[.#]", walls):  # Any other string lists cells.
        grids["walls"], walls = walls, ()
    if not grids:
        return dict(keys)
    with at("tiles"):
        all_tiles = dict(coerce(tiles or {}, Mapping[Cell, int]))
    with at("walls"):
        all_walls = list(coerce(walls, Cells))
    for key, grid in grids.items():
        with at(key):
            for cell, label in labels_by_cell(grid, layout).items():
                if label in _WALLS:
                    all_walls.append(cell)
                elif not re.fullmatch("[0-9]{1,9}", label):
                    raise InputError(f"{cell} holds {quoted(label)}; write a tile's number, # or a dot")
                elif all_tiles.setdefault(cell, int(label)) != int(label):
                    raise InputError(f"the tile at {cell} has two numbers")
    return {**keys, "tiles": all_tiles, "walls": tuple(dict.fromkeys(all_walls))}
