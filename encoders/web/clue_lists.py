"""The keys of a rule that list clues, such as Tile Mover's tiles. The page shows each item by itself."""

from collections.abc import Mapping
from dataclasses import MISSING
from typing import Any, get_args, get_origin

from encoders.formats.native.rule_entries import key_for_a_string
from encoders.model.cell import Cell, Cells, names
from encoders.model.fields import Field, coerce, fields_of, keys_of, plain
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.rules.expressions.clue_table import PLACES
from encoders.rules.expressions.shared_clues import ListsClues
from encoders.web.document import Table, with_plain_keys

CLUES = "clues"
CELLS = Field("cells", Cells, "in order, as in r1c1 r1c2", MISSING)
NUMBER = Field("clue", int | tuple[int, ...], "the number or numbers on this clue, if it has any", None)
BOX = Field("box", int, "numbered from 1 in reading order", MISSING)
BOX_KEYS = ("exempt",)
"""The keys that list boxes by their numbers."""

_LISTS = (Cells, tuple[Cells, ...], tuple[tuple[Cell, Cell], ...])


def listing_fields(kind: type[Rule]) -> list[Field]:
    """Any other field is a setting, or else says where the rule's one clue lies."""
    fields = []
    for field in fields_of(kind):
        is_optional_list = not field.required and field.hint in _LISTS and _may_be_drawn(kind)
        if field.key in (CLUES, kind.clue_field, *BOX_KEYS) or _is_by_cell(field) or is_optional_list:
            fields.append(field)
    return fields


def _may_be_drawn(kind: type[Rule]) -> bool:
    """Its optional lists are no clues if the rule is one clue, or if they are there for extra cells."""
    is_one_clue = any(field.required and field.hint in (Cell, Cells) for field in fields_of(kind))
    return not is_one_clue and not any(example.layout.extra for example in kind.examples)


def _is_by_cell(field: Field) -> bool:
    return get_origin(field.hint) is Mapping and get_args(field.hint)[0] is Cell


def is_cell_by_cell(kind: type[Rule], key: str) -> bool:
    """Whether each item is one cell, and not a line or an area."""
    return any(each.key == key and (each.hint == Cells or _is_by_cell(each)) for each in fields_of(kind))


def fields_of_item(kind: type[Rule], key: str, item: Table) -> list[Field]:
    if key == CLUES and not issubclass(kind, ListsClues):
        return list(fields_of(kind))
    if key == CLUES:
        place = [Field(name, hint, "", MISSING) for name, hint in PLACES.items() if name in item]
        return [*(place or [CELLS]), NUMBER]
    if key in BOX_KEYS:
        return [BOX]
    [field] = [each for each in fields_of(kind) if each.key == key]
    return [CELLS, Field("number", get_args(field.hint)[1], "", MISSING)] if _is_by_cell(field) else [CELLS]


def shared_keys(kind: type[Rule], key: str, entry: Table) -> Table:
    """What an item takes from its entry, unless it has that key itself."""
    if key != CLUES or issubclass(kind, ListsClues):
        return {}
    return {name: value for name, value in entry.items() if name in keys_of(kind)}


def items_in(entry: Table, kind: type[Rule], layout: Layout) -> dict[str, list[Table]]:
    """By key, the items that an entry of a file lists. Each is a table such as `{"cells": "r1c1"}`."""
    found: dict[str, list[Table]] = {}
    if isinstance(entry.get(CLUES), list):
        found[CLUES] = [_clue_as_item(clue, kind) for clue in entry[CLUES]]
        if CLUES not in keys_of(kind):
            return found
    keys = kind.from_drawings(entry, layout)
    for field in listing_fields(kind):
        if field.key != CLUES and field.key in keys:
            value = coerce(keys[field.key], field.hint)
            if _is_by_cell(field):
                found[field.key] = [{"cells": str(cell), "number": plain(value[cell])} for cell in value]
            elif field.key in BOX_KEYS:
                found[field.key] = [{BOX.key: number} for number in value]
            else:
                found[field.key] = [{"cells": _named(each)} for each in value]
    return found


def _clue_as_item(clue: object, kind: type[Rule]) -> Table:
    if not isinstance(clue, Mapping):
        key = "cells" if issubclass(kind, ListsClues) else key_for_a_string(kind)
        return {key or "cells": [clue] if key == kind.clue_field and not is_cell_by_cell(kind, key) else clue}
    if issubclass(kind, ListsClues):
        return {"cells" if key == "cell" else key: value for key, value in clue.items()}
    return with_plain_keys(clue)


def _named(cells: Cell | Cells) -> str:
    return str(cells) if isinstance(cells, Cell) else names(cells)


def as_value(kind: type[Rule], key: str, items: list[Table]) -> Any:
    """The items as a file holds them, or None if there are none."""
    if not items:
        return None
    if key == CLUES:
        is_short = issubclass(kind, ListsClues) or key_for_a_string(kind) == "cells"
        return [item["cells"] if is_short and list(item) == ["cells"] else item for item in items]
    if any("number" in item for item in items):
        return {item["cells"]: item["number"] for item in items}
    return [item[BOX.key if key in BOX_KEYS else "cells"] for item in items]


def as_keys(kind: type[Rule], items: Mapping[str, list[Table]]) -> Table:
    """All the lists at once, since one text grid of a file may stand for several."""
    keys = {key: as_value(kind, key, each) for key, each in items.items()}
    for field in listing_fields(kind):
        if field.required and not keys.get(field.key) and any(keys.values()) and CLUES not in keys:
            keys[field.key] = {} if _is_by_cell(field) else []
    return keys
