"""The page's tools. They follow from the rules' declarations, so a plug-in's rule gets one by itself."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from encoders.errors import InputError, unknown
from encoders.formats.drawings.forms import forms_of
from encoders.formats.drawings.geometry import direction_of
from encoders.formats.drawings.outside import side_and_line
from encoders.model.cell import Cell, Cells, names
from encoders.model.fields import Field, fields_of, keys_of
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.model.styles import IN_CELLS
from encoders.rules import registry
from encoders.rules.bases import LineRule
from encoders.rules.digits.givens import Givens
from encoders.rules.everyday_names import names_for
from encoders.rules.expressions import on_values
from encoders.rules.expressions.named import NamedRule
from encoders.web import clue_lists, forms
from encoders.web.document import Table

Gesture = Literal["none", "line", "area", "cells", "edge", "corner", "outside", "diagonal"]
"""The ways to draw a clue with the mouse."""

_HINTS: dict[Gesture, str] = {
    "none": "It applies to the whole grid.",
    "line": "Drag through its cells, in order. Drag back to take a step back.",
    "area": "Drag over its cells. Shift adds another stroke.",
    "cells": "Click a cell, or drag over several.",
    "edge": "Click between two cells, or drag from one to the other.",
    "corner": "Click where four cells meet.",
    "outside": "Click just outside the grid.",
    "diagonal": "Drag from just outside the grid along a diagonal.",
}

_COMMON = (
    "killer thermo arrow whisper renban white-dot black-dot xv region-sum-line sandwich little-killer "
    "quadruple even:cells odd:cells tile-mover:tiles tile-mover:walls box-path box-path:arrows "
    "box-path:exempt jigsaw custom:clues diagonal anti-knight anti-king non-consecutive negative-kropki "
    "yin-yang loop"
)
_ON_AN_EDGE = {"dot", "letter", "sign"}
_LETTERS = {"V": "5", "X": "10", "XV": "15"}
_NUMBER_KEYS = ("total", "clue", "number", "digits", "says")

JIGSAW: dict[str, Any] = {
    "name": "jigsaw",
    "label": "jigsaw box",
    "about": "An irregular box. Its cells leave the boxes that they were in.",
    "hint": f"{_HINTS['area']} Draw each box that differs from what the grid shows.",
    "words": ["irregular", "regions"],
    "gesture": "area",
    "number": None,
    "is_common": True,
    "inputs": [],
}
"""The one tool that changes the grid, and so belongs to no rule."""


@dataclass(frozen=True)
class Tool:
    """It adds a rule, or with a `key`, an item to that list of a rule."""

    kind: type[Rule]
    key: str = ""

    @property
    def name(self) -> str:
        return f"{self.kind.kind}:{self.key}" if self.key else self.kind.kind

    @property
    def gesture(self) -> Gesture:
        keys, drawn_as = set(keys_of(self.kind)), forms_of(self.kind)
        if self.key in clue_lists.BOX_KEYS:
            return "cells"
        if self.key and self.key != clue_lists.CLUES:
            return "cells" if clue_lists.is_cell_by_cell(self.kind, self.key) else "line"
        if not self.key and not self._place_keys():
            return "none"
        if drawn_as == {"outside number"}:
            return "outside"
        if {"start", "direction"} <= keys:
            return "diagonal"
        if drawn_as and drawn_as <= _ON_AN_EDGE:
            return "edge"
        if drawn_as == {"corner circle"}:
            return "corner"
        if self.key and drawn_as == IN_CELLS:
            return "cells"
        return "area" if "cage" in drawn_as and not issubclass(self.kind, LineRule) else "line"

    def _place_keys(self) -> list[str]:
        """The keys that the gesture fills, if the rule is one clue."""
        listing = clue_lists.listing_fields(self.kind)
        required = [each for each in fields_of(self.kind) if each.required and each not in listing]
        for keys in (["side", "line"], ["start", "direction"]):
            if {field.key for field in required}.issuperset(keys):
                return keys
        return [field.key for field in required if field.hint in (Cell, Cells, tuple[Cell, Cell])][:1]

    @property
    def settings(self) -> list[Field]:
        """What its form asks of the rule. If another tool switches the rule on, that one has its settings."""
        if self.key and _is_a_switch(self.kind):
            return [field for field in fields_of(self.kind) if field.key == "name"]
        return [field for field in settings_of(self.kind) if field.key not in self._place_keys()]

    @property
    def item_fields(self) -> list[Field]:
        """What its form asks of the item, such as a tile's number."""
        if not self.key:
            return []
        if issubclass(self.kind, NamedRule) and self.key == clue_lists.CLUES:
            recipe = self.kind.recipe
            if not recipe.numbered and not recipe.listed:
                return []
        return clue_lists.fields_of_item(self.kind, self.key, {})[1:]

    def places(self, cells: Cells, layout: Layout) -> list[Table]:
        """For each clue that the selected cells make, the keys that say where it lies."""
        if self.gesture == "none":
            return [{}]
        if not cells:
            raise InputError(_HINTS[self.gesture])
        is_outside = cells[0] not in layout and (self.key == clue_lists.CLUES or self.gesture == "outside")
        if self.gesture == "diagonal" or (is_outside and self.gesture != "outside" and cells[1:]):
            return [_diagonal_place(cells, layout)]
        if self.gesture == "outside" or is_outside:
            return [_outside_place(cell, layout) for cell in cells]
        if self.key in clue_lists.BOX_KEYS:
            return _box_places(cells, layout)
        if self.gesture == "cells":
            return [{"cells": str(cell)} for cell in cells]
        if self.gesture == "line" and len(cells) < 2 and issubclass(self.kind, LineRule | NamedRule):
            raise InputError(f"a line needs two cells or more. {_HINTS['line']}")
        return [{"cells" if self.key else self._place_keys()[0]: names(cells)}]

    def usual_look(self, place: Table) -> Table:
        """A rule that takes a shape is not drawn without one, unless its clue lies outside the grid."""
        if "shape" not in keys_of(self.kind) or "cells" not in place:
            return {}
        return {"shape": "line" if len(place["cells"].split()) > 1 else "circle"}

    @property
    def _names_its_key(self) -> bool:
        """Whether the kind's name alone would not tell it from the kind's other tools."""
        return bool(self.key) and len(list(_tools_of(self.kind))) > 1

    @property
    def number_key(self) -> str | None:
        """What differs from clue to clue, and so is asked for after each gesture."""
        keys = [field.key for field in (*self.item_fields, *self.settings) if field.key in _NUMBER_KEYS]
        return keys[0] if keys and self.gesture != "none" else None

    def _hint(self) -> str:
        if self.gesture == "none" and any(field.hint == tuple[Cells, ...] for field in self.settings):
            return 'Select one group of cells at a time, and press "Add selection" after each.'
        if self.key in clue_lists.BOX_KEYS:
            return f"Click any cell of a box to make it {self.key}. Click again to take that back."
        sentences = [_HINTS[self.gesture]]
        if self._names_its_key and self.key != clue_lists.CLUES:
            [field] = [each for each in fields_of(self.kind) if each.key == self.key]
            sentences.insert(0, f"{self.key.capitalize()}: {field.help}.")
        if self.number_key:
            required = [field.key for field in (*self.item_fields, *self.settings) if field.required]
            unless = "" if self.number_key in required else ", if it has one,"
            sentences.append(f"Then type its {self.number_key}{unless} and press Enter.")
        elif self.gesture == "cells":
            sentences.append("Click again to take one away.")
        return " ".join(sentences)

    def to_json(self) -> dict[str, Any]:
        fields = [*self.item_fields, *self.settings]
        return {
            "name": self.name,
            "label": self.name.replace(":", " ") if self._names_its_key else self.kind.kind,
            "about": " ".join((inspect.getdoc(self.kind) or "").split("\n\n")[0].split()),
            "hint": self._hint(),
            "words": names_for(self.kind),
            "gesture": self.gesture,
            "number": self.number_key,
            "is_common": self.name in _COMMON.split(),
            "inputs": forms.inputs_for(fields, {}),
        }


def settings_of(kind: type[Rule]) -> list[Field]:
    """The fields that list no clues. Nested rules are left to the file."""
    listing = clue_lists.listing_fields(kind)
    fields = [field for field in fields_of(kind) if field not in listing and field.key != "rules"]
    if any(field.key == "name" for field in fields) and any(field.key == "require" for field in fields):
        fields.sort(key=lambda field: field.key != "name")
    return [*fields, on_values.ON] if on_values.takes_values(kind) else fields


def spelt_out(typed: forms.Typed, kind: type[Rule], layout: Layout) -> forms.Typed:
    """A number may be typed as the grid shows it: X for 10, or 123 for three digits."""
    spelt = dict(typed)
    lists = _digit_lists(kind)
    for key, text in typed.items():
        if key in _NUMBER_KEYS and "letter" in forms_of(kind):
            spelt[key] = _LETTERS.get(text.strip().upper(), text)
        elif key in lists and re.fullmatch("[0-9]{2,99}", text):
            is_one_digit = int(text) in layout.digits and not text.startswith("0")
            spelt[key] = text if is_one_digit else " ".join(text)
    return spelt


def _digit_lists(kind: type[Rule]) -> set[str]:
    fields = [field for tool in _tools_of(kind) for field in (*tool.item_fields, *tool.settings)]
    return {
        field.key for field in fields if field.key in ("digits", "number") and field.hint == tuple[int, ...]
    }


def brings_a_layer(kind: type[Rule]) -> bool:
    return any(kind(**example.fields).layers(example.layout) for example in kind.examples[:1])


def _is_a_switch(kind: type[Rule]) -> bool:
    """Whether a rule with lists of clues means something even while those are empty."""
    listing = clue_lists.listing_fields(kind)
    if any(field.required for field in listing):
        return False
    return brings_a_layer(kind) or all(field.key != clue_lists.CLUES for field in listing)


def all_tools() -> list[Tool]:
    return [tool for kind in registry.kinds().values() for tool in _tools_of(kind)]


def palette() -> list[dict[str, Any]]:
    """What the page knows of each tool. The common ones come first."""
    ranks = {name: rank for rank, name in enumerate(_COMMON.split())}
    drawn = [tool for tool in all_tools() if tool.kind is not Givens]  # Givens are typed, with no tool.
    tools = [JIGSAW, *(tool.to_json() for tool in drawn)]
    return sorted(tools, key=lambda tool: ranks.get(tool["name"], len(ranks)))


def _tools_of(kind: type[Rule]) -> Iterator[Tool]:
    if "rules" in keys_of(kind):
        return
    listing = clue_lists.listing_fields(kind)
    if not listing or _is_a_switch(kind):
        yield Tool(kind)
    yield from (Tool(kind, field.key) for field in listing)


def tool_called(name: str) -> Tool:
    tools = {tool.name: tool for tool in _tools_of(registry.find(name.partition(":")[0]))}
    if name not in tools:
        raise unknown("tool", name, tools)
    return tools[name]


def _box_places(cells: Cells, layout: Layout) -> list[Table]:
    for cell in cells:
        if cell not in layout.box_numbers:
            raise InputError(f"{cell} is in no box")
    return [{clue_lists.BOX.key: number} for number in sorted({layout.box_numbers[cell] for cell in cells})]


def _outside_place(cell: Cell, layout: Layout) -> Table:
    position = side_and_line(layout, cell)
    if position is None:
        raise InputError(_HINTS["outside"])
    return {"side": position[0], "line": position[1]}


def _diagonal_place(cells: Cells, layout: Layout) -> Table:
    if len(cells) < 2 or cells[0].row == cells[1].row or cells[0].column == cells[1].column:
        raise InputError(_HINTS["diagonal"])
    direction = direction_of(cells[1].row - cells[0].row, cells[1].column - cells[0].column)
    return {"start": str(cells[0] if cells[0] in layout else cells[1]), "direction": direction}
