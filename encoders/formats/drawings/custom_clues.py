"""A style's marks as the clues of a custom rule."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from encoders import limits
from encoders.model.cell import names
from encoders.model.fields import plain
from encoders.model.styles import Form, Mark, Style
from encoders.rules.expressions.clue_table import ClueTable
from encoders.rules.expressions.drawing import Figure

_NUMBER = rf"(0|-?[1-9][0-9]{{0,{limits.NUMBER_DIGITS - 1}}})"
_NUMBERS = re.compile(f"{_NUMBER}( {_NUMBER})*")
_FIGURES: Mapping[Form, Figure] = {
    "line": "line",
    "thermometer": "line",
    "arrow": "line",
    "pointed line": "line",
    "arrow in a cell": "arrow",
    "line between circles": "line",
    "line between diamonds": "line",
    "diagonal": "line",
    "dot": "dot",
    "letter": "dot",
    "sign": "dot",
    "corner circle": "dot",
    "circle": "circle",
    "square": "square",
    "diamond": "square",
    "cell": "square",
    "cage": "cage",
}
"""The nearest that a custom rule can draw. It needs no figure for a clue outside the grid."""


def has_lists(style: Style) -> bool:
    """Whether some mark has several numbers. Then all are written as lists, for one expression to read."""
    return any(" " in mark.label and _NUMBERS.fullmatch(mark.label) for mark in style.marks)


def clue_of(mark: Mark, as_list: bool = False) -> object:
    clue = plain(mark.place) if mark.place else {"cells": names(mark.cells)}
    if mark.direction:
        clue = {"cell": str(mark.cells[0]), "direction": mark.direction}
    if mark.head:
        clue["head"] = names(mark.head)
    if mark.forks:
        clue["forks"] = True
    if _NUMBERS.fullmatch(mark.label):
        numbers = [int(number) for number in mark.label.split()]
        clue["clue"] = numbers if as_list or len(numbers) > 1 else numbers[0]
    elif mark.label:
        clue["label"] = mark.label
    return clue["cells"] if list(clue) == ["cells"] else clue


def as_custom(style: Style) -> dict[str, Any]:
    clues = []
    for mark in style.marks:
        clue = clue_of(mark)
        # A mark's label is a text even if it looks like a cell, as "x2" does.
        label = clue.pop("label", "") if isinstance(clue, dict) else ""
        clues.append(replace(ClueTable.from_plain(clue), label=label))
    return {
        "name": style.name,
        "shape": _FIGURES.get(style.form),
        "colour": style.code or None,
        "clues": clues,
    }
