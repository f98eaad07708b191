"""One clue of a custom rule, as a file gives it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from encoders import limits
from encoders.errors import InputError, at, printable, quoted
from encoders.language.parsing import is_name
from encoders.language.scope import Data
from encoders.model.cell import Cell, Cells, names, parse_cells
from encoders.model.fields import SelfReading, cells_in, coerce, plain, typed
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.rules.digits.outside import INWARDS, Diagonal, Side, diagonal_from, line_from

PLACES: Mapping[str, Any] = {"side": Side, "line": int, "start": Cell, "direction": Diagonal}
"""The keys that place a clue outside the grid, with their types."""
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)} | {
    name: step for name, step in INWARDS.items() if all(step)
}
"""Where an arrow in a cell may point."""


@dataclass(frozen=True)
class ClueTable(SelfReading):
    """Its cells are listed, or else follow from its `place` outside the grid.

    `others` holds the further keys. `index` is None unless it differs from the clue's place in its list.
    With a `direction`, it is an arrow in its one cell. `label` is a text that stands in place of a `clue`.
    """

    noun = "clue"

    cells: Cells = ()
    place: Mapping[str, Any] = field(default_factory=FrozenMap)
    clue: Data | None = None
    others: Mapping[str, Data] = field(default_factory=FrozenMap)
    index: int | None = None
    label: str = ""
    direction: str = ""

    def __post_init__(self) -> None:
        if re.search(f"[0-9]{{{limits.NUMBER_DIGITS + 1}}}", self.label):
            raise InputError(f"too large: the limit is {limits.NUMBER_DIGITS} digits in a number")

    @classmethod
    def from_plain(cls, value: object) -> Self:
        if not isinstance(value, Mapping):
            return cls(_some_cells(value))
        keys = {key: item for key, item in value.items() if item is not None}
        cells: Cells = ()
        place = {}
        if "cells" in keys and "cell" in keys:
            raise InputError("a clue has 'cells' or 'cell', not both: 'cell' is the first of its cells")
        if "cells" in keys or "cell" in keys:
            cells = _some_cells(keys.pop("cells" if "cells" in keys else "cell"))
        else:
            place = {key: typed(keys, key, hint, None) for key, hint in PLACES.items() if key in keys}
        if list(place) not in ([], ["side", "line"], ["start", "direction"]):
            raise InputError("a clue outside the grid has a side and a line, or a start and a direction")
        label = _take_text(keys, "label")
        if label and "clue" in keys:
            raise InputError("it has a clue and a label; keep one")
        direction = _take_text(keys, "direction") if cells else ""
        if direction and (direction not in STEPS or len(cells) > 1 or cells[0].group):
            raise InputError(f"an arrow has one cell of the grid, and a direction: {', '.join(STEPS)}")
        index = typed(keys, "index", int, None)
        data = {key: _named_data(key, item) for key, item in keys.items() if key not in (*place, "index")}
        clue = data.pop("clue", None)
        if any(cells_in(clue)):
            raise InputError("clue: expected a number or a list of numbers; give cells another key")
        return cls(cells, FrozenMap(place), clue, FrozenMap(data), index, label, direction)

    def to_plain(self) -> object:
        keys = {"cells": self.cells or None, **self._settings(), "index": self.index}
        if _names_cells(self.label):
            keys["label"] = {"text": self.label}
        table = plain(self.place) | {key: _written(item) for key, item in keys.items() if item is not None}
        return table["cells"] if list(table) == ["cells"] else table

    def cells_on(self, layout: Layout) -> Cells:
        """Its cells in order. From outside the grid, the nearest comes first."""
        if "side" in self.place:
            return line_from(layout, self.place["side"], self.place["line"])
        if "start" in self.place:
            return diagonal_from(layout, self.place["start"], self.place["direction"])
        if self.direction:
            return (*self.cells, *layout.ray(self.cells[0], STEPS[self.direction]))
        return self.cells

    @property
    def number(self) -> Data | None:
        """What expressions read as `clue`: its own, or else the number or the numbers in its label."""
        label = re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", self.label)
        numbers = tuple(map(int, re.findall(r"(?:(?<!\w)-)?[0-9]+", label)))
        return numbers[0] if len(numbers) == 1 else numbers or self.clue

    def require_plain_number(self) -> None:
        """For a built-in kind, which would take "<23" for 23 or for no number at all."""
        if self.label and self.number is not None:
            raise InputError(f"its label {quoted(self.label)} is not a number")

    def bindings(self, layout: Layout) -> dict[str, Data]:
        """The standard names that it gives to an expression."""
        given: dict[str, Data] = {}
        if cells := self.cells_on(layout):
            given |= {"cells": cells, "cell": cells[0]}
        if self.number is not None:
            given["clue"] = self.number
        if self.index is not None:
            given["index"] = self.index
        return given

    def where(self, most_cells: int | None = None) -> str:
        """Such as "at r1c1 r1c2" or "at the left of row 3". It is empty for a clue that has no place."""
        if "side" in self.place:
            line = "row" if self.place["side"] in ("left", "right") else "column"
            return f"at the {self.place['side']} of {line} {self.place['line']}"
        if "start" in self.place:
            return f"on the diagonal {self.place['direction']} from {self.place['start']}"
        shown = self.cells[:most_cells]
        if len(shown) < len(self.cells):
            return f"at {names(shown)} ..."
        return f"at {names(shown)}" if shown else ""

    def settings(self) -> str:
        """Its clue and its further keys, such as "clue 12, other r1c6 r1c7"."""
        said = [f"{key} {_written(item)}" for key, item in self._settings().items() if item is not None]
        return printable(", ".join(said).replace("'", ""))

    def _settings(self) -> dict[str, Any]:
        texts = {"direction": self.direction or None, "label": self.label or None}
        return {**texts, "clue": self.clue, **self.others}


def _take_text(keys: dict[str, Any], key: str) -> str:
    """Remove the key if it holds a text. One that holds cells or numbers is a further key like any other."""
    value = keys.get(key)
    if isinstance(value, Mapping) and list(value) == ["text"]:
        return str(typed(keys.pop(key), "text", str, ""))
    return str(keys.pop(key)) if isinstance(value, str) and not _names_cells(value) else ""


def _names_cells(text: str) -> bool:
    try:
        return bool(parse_cells(text))
    except InputError:
        return False


def _some_cells(value: object) -> Cells:
    cells: Cells = coerce([value] if isinstance(value, Cell) else value, Cells)
    if not cells:
        raise InputError("a clue's list of cells is empty")
    return cells


def _named_data(key: object, value: object) -> Data:
    if not isinstance(key, str) or not is_name(key):
        raise InputError(f"the key {quoted(key)} cannot be a name in an expression; choose another")
    with at(key):
        return _data(value, depth=1)


def _data(value: object, depth: int) -> Data:
    """A string is always a list of cells, even if it names one, so that a key has one type in all clues."""
    limits.enforce(depth, limits.NESTING, "levels of nested lists")
    if isinstance(value, str):
        return parse_cells(value)
    if isinstance(value, Cell):
        return (value,)
    if isinstance(value, list | tuple):
        if _are_cells(value):
            return tuple(value)
        return tuple(_data(item, depth + 1) for item in value)
    number: int = int(value) if isinstance(value, bool) else coerce(value, int)
    if abs(number) >= 10**limits.NUMBER_DIGITS:
        raise InputError(f"too large: the limit is {limits.NUMBER_DIGITS} digits in a number")
    return number


def _are_cells(items: list[Any] | tuple[Any, ...]) -> bool:
    return bool(items) and all(isinstance(item, Cell) for item in items)


def _written(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    return names(value) if _are_cells(value) else [_written(item) for item in value]
