"""The fields of an entry: one clue or drawing, such as `{"cells": ["R1C1", "R1C2"], "value": "3"}`."""

from collections.abc import Iterable

from encoders.formats.links.sketch import Entry, whole_number
from encoders.model.cell import Cell, Cells


def parse_cells(names: Iterable[str]) -> Cells:
    return tuple(map(Cell.parse, names))


def cells_of(entry: Entry) -> Cells:
    if "cell" in entry:
        return parse_cells([entry["cell"]])
    return parse_cells(entry.get("cells") or ())


def lines_of(entry: Entry) -> list[Cells]:
    return [parse_cells(line) for line in entry.get("lines") or () if line]


def value_of(entry: Entry, default: int | None) -> object:
    """The number, the default for a blank, or else the text, which no rule will accept."""
    value = entry.get("value")
    if value in (None, ""):
        return default
    number = whole_number(value)
    return value if number is None else number


def cell_name(cell: Cell) -> str:
    return str(cell).upper()


def cell_names(cells: Iterable[Cell]) -> list[str]:
    return [cell_name(cell) for cell in cells]
