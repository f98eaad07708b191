"""SudokuMaker's fog."""

from collections.abc import Callable, Sequence

from encoders.formats.links.sketch import Entry, Sketch, numbered_cells
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout

LIGHTS, TRIGGERS = 4000, 4001
"""SudokuMaker's two types of constraint for fog."""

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


def read(sketch: Sketch, constraints: Sequence[Entry]) -> None:
    """A pattern says what any correct digit reveals. Cells listed in `overrides` have only their triggers."""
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
