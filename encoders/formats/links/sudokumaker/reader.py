"""Reading SudokuMaker."""

from collections.abc import Sequence
from dataclasses import replace

from encoders.errors import InputError
from encoders.formats.drawings.elements import Shade
from encoders.formats.links.sketch import Entry, Sketch
from encoders.formats.links.sudokumaker import fog, pairs, table
from encoders.model.layout import Layout
from encoders.rules.digits.houses import Boxes

_GIVENS, _SCRIPT = 0, 1000
_FOG = (fog.LIGHTS, fog.TRIGGERS)
_ZERO_MEANS_BLANK = (500, 502, 503, 504)
"""In version 1.0.0: little killers, X-sums, skyscrapers and numbered rooms. A sandwich may be 0."""
_TEXTS = {"title": "name", "author": "author", "rules_text": "comment"}
"""Our names for a puzzle's texts, and the format's."""


def read(data: Entry) -> Sketch:
    puzzle = data.get("puzzle") or data["sudoku"]
    if data["formatVersion"] == "1.0.0":
        puzzle = _without_zeros(puzzle)
    shown = [each for each in puzzle.get("constraints", ()) if not each.get("disabled")]
    constraints = [each for each in shown if not _is_only_shown(each)]
    sketch = Sketch(_layout(puzzle, constraints))
    sketch.texts = {ours: str(puzzle.get(theirs) or "").strip() for ours, theirs in _TEXTS.items()}
    _read_cells(sketch, puzzle, constraints)
    if sketch.layout.boxes and not sketch.layout.houses:
        sketch.add(Boxes)
    for constraint in constraints:
        _read_constraint(sketch, constraint, constraints)
    for constraint in filter(_is_only_shown, shown):
        sketch.ignore("switched-off constraint", text=_name(constraint))
    fog.read(sketch, shown)
    return sketch


def _read_cells(sketch: Sketch, puzzle: Entry, constraints: Sequence[Entry]) -> None:
    if len(puzzle["cells"]) != len(sketch.layout.cells):
        raise InputError(
            f"the SudokuMaker puzzle has {len(puzzle['cells'])} cells, but its grid is {sketch.layout}"
        )
    shows_colours = puzzle.get("export", {}).get("sudokuPad", {}).get("showColorMarks")
    for cell, entry in zip(sketch.layout.cells, puzzle["cells"], strict=True):
        if shows_colours and entry.get("colors"):
            sketch.draw(Shade(cell))
        if entry.get("given") and entry.get("value") is not None:
            if any(each["type"] == _GIVENS for each in constraints):
                sketch.add_given(cell, entry["value"])
            else:
                sketch.ignore("switched-off given", [cell], text=entry["value"])


def _read_constraint(sketch: Sketch, constraint: Entry, everything: Sequence[Entry]) -> None:
    number = constraint["type"]
    if number in table.TABLE:
        table.TABLE[number](sketch, constraint)
    elif number in pairs.TYPES:
        pairs.read(sketch, constraint, everything)
    elif number == _SCRIPT:
        sketch.ignore("script", text=_name(constraint))
    elif number not in (_GIVENS, *_FOG):
        sketch.ignore("unknown constraint", text=_name(constraint))


def _without_zeros(puzzle: Entry) -> Entry:
    """Version 1.0.0 writes 0 for an empty cell, and for a blank outside clue other than a sandwich."""
    cells: list[Entry] = [entry if entry and entry.get("value") else {} for entry in puzzle["cells"]]
    constraints = []
    for constraint in puzzle.get("constraints", ()):
        if constraint["type"] in _ZERO_MEANS_BLANK:
            clues = [clue for clue in constraint["clues"] if clue.get("value")]
            constraints.append({**constraint, "clues": clues})
        else:
            constraints.append(constraint)
    return {**puzzle, "cells": cells, "constraints": constraints}


def _is_only_shown(constraint: Entry) -> bool:
    """Whether players see its clues, though the setter told the solver not to apply them."""
    return bool(constraint.get("solverIgnored")) and constraint["type"] not in (*table.DRAWINGS, *_FOG)


def _name(constraint: Entry) -> str:
    name = constraint.get("name") or constraint.get("definition", {}).get("name")
    return str(name or f"type {constraint['type']}")


def _layout(puzzle: Entry, constraints: Sequence[Entry]) -> Layout:
    if puzzle.get("type", "sudoku") == "sudoku":
        layout = Layout(puzzle.get("size", 9), boxes=())
    else:
        digits = range(puzzle.get("minDigit", 1), puzzle.get("maxDigit", 9) + 1)
        houses = any(each["type"] == table.ROWS_AND_COLUMNS and not each.get("areas") for each in constraints)
        layout = Layout(
            puzzle.get("height", 9), puzzle.get("width", 9), digits=digits, boxes=(), houses=houses
        )
    for constraint in constraints:
        if constraint["type"] == table.REGIONS:  # The first such constraint gives the boxes.
            regions = table.regions_of(layout, constraint)
            return replace(layout, boxes=tuple(each for each in regions if len(each) <= len(layout.digits)))
    return layout
