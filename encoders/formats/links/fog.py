"""Fog in links: the cells that are lit at the start, and what lifts the fog from the others."""

import re
from collections.abc import Iterable

from encoders.formats.links.sketch import Entry, Sketch
from encoders.model.cell import Cell, Cells
from encoders.model.fog import Trigger
from encoders.model.layout import Layout

_CELL_OR_RANGE = re.compile(r"r([0-9]+)c([0-9]+)(?:-r([0-9]+)c([0-9]+))?", re.IGNORECASE)
_LIGHT_LABEL = re.compile(r"foglight(?::(.*))?", re.IGNORECASE | re.DOTALL)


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


def write_effect(trigger: Trigger) -> Entry:
    """An entry of `triggereffect`."""
    return {
        "trigger": {"type": "cellvalue", "cell": "".join(map(str, trigger.when))},
        "effect": {"type": "foglight", "cells": "".join(map(str, trigger.reveals))},
    }


def _named_cells(layout: Layout, text: str, margin: tuple[int, int]) -> list[Cell]:
    """The cells of a text such as `r1c1r2c1-r3c3`, in which a dash joins the corners of a rectangle."""
    cells: dict[Cell, None] = {}
    for row, column, last_row, last_column in _CELL_OR_RANGE.findall(text):
        top, bottom = sorted(int(each) - margin[0] for each in (row, last_row or row))
        left, right = sorted(int(each) - margin[1] for each in (column, last_column or column))
        for whole_row in layout.places[max(0, top - 1) : max(0, bottom)]:
            cells |= dict.fromkeys(whole_row[max(0, left - 1) : max(0, right)])
    return list(cells)
