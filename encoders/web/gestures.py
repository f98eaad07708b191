"""The ways to draw a clue with the mouse, and where those from outside the grid put it."""

from typing import Literal

from encoders.errors import InputError
from encoders.formats.drawings.outside import direction_of, side_and_line
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.web.document import Table

Gesture = Literal["none", "line", "area", "cells", "edge", "corner", "outside", "diagonal"]

HINTS: dict[Gesture, str] = {
    "none": "It applies to the whole grid.",
    "line": "Drag through its cells, in order. Drag back to take a step back.",
    "area": "Drag over its cells. Shift adds another stroke.",
    "cells": "Click a cell, or drag over several.",
    "edge": "Click between two cells, or drag from one to the other.",
    "corner": "Click where four cells meet.",
    "outside": "Click just outside the grid.",
    "diagonal": "Drag from just outside the grid along a diagonal.",
}


def outside_place(cell: Cell, layout: Layout) -> Table:
    position = side_and_line(layout, cell)
    if position is None:
        raise InputError(HINTS["outside"])
    return {"side": position[0], "line": position[1]}


def diagonal_place(cells: Cells, layout: Layout) -> Table:
    if len(cells) < 2 or cells[0].row == cells[1].row or cells[0].column == cells[1].column:
        raise InputError(HINTS["diagonal"])
    direction = direction_of(cells[1].row - cells[0].row, cells[1].column - cells[0].column)
    return {"start": str(cells[0] if cells[0] in layout else cells[1]), "direction": direction}
