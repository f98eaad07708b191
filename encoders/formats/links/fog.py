"""Reading fog: the cells that are lit at the start, and what lifts the fog from the others."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from encoders.formats.links.sketch import Sketch, numbered_cells
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout

Entry = Mapping[str, Any]

LIGHTS, TRIGGERS = 4000, 4001
"""SudokuMaker's two types of constraint for fog."""

_CELL_OR_RANGE = re.compile(r"r([0-9]+)c([0-9]+)(?:-r([0-9]+)c([0-9]+))?", re.IGNORECASE)
_LIGHT_LABEL = re.compile(r"foglight(?::(.*))?", re.IGNORECASE | re.DOTALL)
_SELF, _ORTHOGONAL, _DIAGONAL, _KNIGHT, _ROW, _COLUMN = range(6)
_USUAL_PATTERNS = {_SELF, _ORTHOGONAL, _DIAGONAL}
_PATTERNS: dict[int, Callable[[Layout, Cell], Cells]] = {
    _SELF: lambda layout, cell: (cell,),
    _ORTHOGONAL: lambda layout, cell: layout.neighbours(cell),
    _DIAGONAL: lambda layout, cell: layout.neighbours(cell, [(-1, -1), (-1, 1), (1, -1), (1, 1)]),
    _KNIGHT: lambda layout, cell: layout.neighbours(
        cell, [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
    ),
    _ROW: lambda layout, cell: layout.rows[cell.row - 1],
    _COLUMN: lambda layout, cell: layout.columns[cell.column - 1],
}


def light_lamps(sketch: Sketch, lamps: Iterable[Cell]) -> None:
    """A lamp lights its own cell and the eight around it."""
    for lamp in lamps:
        sketch.light(lamp.shifted(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1))


def is_fog_label(label: object) -> bool:
    return label == "FOW" or bool(_LIGHT_LABEL.fullmatch(str(label)))


def read_cage(sketch: Sketch, label: str, cells: Cells, margin: tuple[int, int] = (0, 0)) -> None:
    """A cage with a fog label. `margin` is the number of rows and columns before the puzzle's first."""
    if light := _LIGHT_LABEL.fullmatch(label):
        sketch.light([*cells, *_named_cells(sketch.layout, light[1] or "", margin)])
    else:
        light_lamps(sketch, cells)


def read_effects(sketch: Sketch, effects: Iterable[Entry], margin: tuple[int, int] = (0, 0)) -> None:
    """SudokuPad's `triggereffect`."""
    for entry in filter(None, effects):
        if entry["effect"].get("type") == "foglight":
            when = _named_cells(sketch.layout, entry["trigger"].get("cell", ""), margin)
            sketch.add_trigger(when, _named_cells(sketch.layout, entry["effect"].get("cells", ""), margin))
        else:
            sketch.ignore("unknown key", text=f"triggereffect: {entry['effect'].get('type')}")


def _named_cells(layout: Layout, text: str, margin: tuple[int, int]) -> list[Cell]:
    """The cells of a text such as `r1c1r2c1-r3c3`, in which a dash joins the corners of a rectangle."""
    cells: dict[Cell, None] = {}
    for row, column, last_row, last_column in _CELL_OR_RANGE.findall(text):
        top, bottom = sorted(int(each) - margin[0] for each in (row, last_row or row))
        left, right = sorted(int(each) - margin[1] for each in (column, last_column or column))
        for whole_row in layout.rows[max(0, top - 1) : max(0, bottom)]:
            cells |= dict.fromkeys(whole_row[max(0, left - 1) : max(0, right)])
    return list(cells)


def read_sudokumaker(sketch: Sketch, constraints: Sequence[Entry]) -> None:
    layout = sketch.layout
    settings = [each for each in constraints if each["type"] == TRIGGERS]
    for lights in constraints:
        if lights["type"] == LIGHTS:
            sketch.light(numbered_cells(layout, lights.get("cells") or lights.get("lightCells") or ()))
            if lights.get("triggers"):
                settings.append(_from_version_1_4(lights))
    if not settings:
        return
    sketch.light(())
    patterns: set[int] = set()
    without_pattern: set[Cell] = set()
    for each in settings:
        patterns.update(each.get("patterns", ()))
        without_pattern.update(numbered_cells(layout, each.get("overrides", ())))
        for trigger in each.get("triggers", ()):
            effects = [effect for effect in each.get("effects", ()) if effect["label"] == trigger["label"]]
            revealed = [index for effect in effects for index in effect["cells"]]
            sketch.add_trigger(numbered_cells(layout, trigger["cells"]), numbered_cells(layout, revealed))
    if patterns == _USUAL_PATTERNS and not without_pattern and not sketch.triggers:
        return
    for cell in layout.cells:
        if cell not in without_pattern:
            around = {other for pattern in patterns for other in _PATTERNS[pattern](layout, cell)}
            sketch.add_trigger([cell], sorted(around))


def _from_version_1_4(lights: Entry) -> Entry:
    """That version keeps the triggers with the lights, as a table from one cell to those it reveals."""
    table = lights["triggers"]
    return {
        "patterns": _USUAL_PATTERNS if lights.get("useDefaults") else (),
        "overrides": [int(index) for index in table],
        "triggers": [{"label": index, "cells": [int(index)]} for index in table],
        "effects": [{"label": index, "cells": cells} for index, cells in table.items()],
    }
