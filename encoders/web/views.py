"""What the page shows of a puzzle file before any search: its picture, and the list of its clues."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from encoders.errors import InputError, printable_lines
from encoders.formats.native.puzzle_file import read_toml
from encoders.formats.native.puzzle_writer import toml_value
from encoders.model.cell import Cell, parse_cells
from encoders.model.fields import Field
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Margins, Shade, Shape
from encoders.render.pictures import svg
from encoders.render.pictures.figures import CELL
from encoders.rules import registry
from encoders.rules.expressions.clue_table import PLACES, ClueTable
from encoders.web import clue_lists, forms, switching
from encoders.web.document import Address, Off, Table, TomlBlocks
from encoders.web.edits import PUZZLE_FIELDS
from encoders.web.tools import settings_of

_LONGEST_SUMMARY = 70


def picture(puzzle: Puzzle, shapes: Iterable[Shape]) -> str:
    return svg.of_shapes(puzzle, on_the_page(shapes), None, titled=False)


def on_the_page(shapes: Iterable[Shape]) -> list[Shape]:
    """The margins fix the grid's place, so that the page knows which cell is under the mouse."""
    shown: list[Shape] = [Margins()]
    for shape in shapes:
        if isinstance(shape, Shade) and shape.meaning == "exempt box":
            shape = shape._replace(colour="green")  # On the page, red means a clash.
        shown.append(shape)
    return shown


def view_of(text: str) -> dict[str, Any]:
    try:
        puzzle = read_toml(text)
    except InputError as error:
        return {"error": message_of(error)}
    layout, document = puzzle.layout, TomlBlocks(text)
    return {
        "title": puzzle.title,
        "picture": picture(puzzle, puzzle.shapes()),
        "grid": {
            "rows": layout.height,
            "columns": layout.width,
            "holes": [(hole.row, hole.column) for hole in sorted(layout.holes)],
            "lowest": layout.digits[0],
            "highest": layout.digits[-1],
            "origin": svg.ORIGIN_WITH_MARGINS,
            "cell": CELL,
        },
        "inputs": forms.inputs_for(PUZZLE_FIELDS, document.head),
        "rules": [_entry(number, entry, layout) for number, entry in enumerate(document.entries)],
        "undecided": [style.name for style in puzzle.styles],
        "off": [_off_row(off, document, layout) for off in document.off_comments()],
    }


def message_of(error: Exception) -> str:
    return "\n".join(printable_lines(str(error)))


def _entry(number: int, entry: Table, layout: Layout) -> dict[str, Any]:
    kind = registry.find(entry["kind"])
    items = clue_lists.items_in(entry, kind, layout)
    settings = {
        key: value
        for key, value in entry.items()
        if key not in (*items, "name", "style", "sentences", "partly")
    }
    fields = [
        field for field in settings_of(kind) if clue_lists.CLUES not in items or _is_shared(field, entry)
    ]
    label = str(entry.get("name") or entry.get("style") or "")
    row = _row(
        Address(number), f"{kind.kind} {label}".strip(), settings, forms.inputs_for(fields, entry), layout
    )
    row["tools"] = [f"{kind.kind}:{field.key}" for field in clue_lists.listing_fields(kind)]
    row["items"] = []
    for key, listed in items.items():
        shared = clue_lists.shared_keys(kind, key, entry)
        for index, item in enumerate(listed):
            inputs = forms.inputs_for(clue_lists.fields_of_item(kind, key, item), shared | item)
            row["items"].append(
                _row(Address(number, key, index), key.removesuffix("s"), item, inputs, layout)
            )
    return row


def _off_row(off: Off, document: TomlBlocks, layout: Layout) -> dict[str, Any]:
    """The row that it has while it is on, with the address of the rule or clue above which it stands."""
    place = switching.place_of(off, document)
    try:
        row = _entry(place.entry, off.entry, layout)
    except InputError:  # Nothing checks a comment until it is switched on.
        return _row(Address(place.entry + bool(place.key)), off.entry["kind"], off.entry, [], layout)
    if off.table and len(row["items"]) == 1:
        [item] = row["items"]
        if place.key:
            return dict(item, address=place)
        if place.entry and document.entries[place.entry - 1]["kind"] == off.entry["kind"]:
            return dict(item, address=item["address"]._replace(entry=place.entry - 1))
    return row | {"address": place}


def _is_shared(field: Field, entry: Table) -> bool:
    return field.key in entry or not field.required


def _row(address: Address, label: str, keys: Table, inputs: list[Table], layout: Layout) -> dict[str, Any]:
    return {
        "address": address,
        "label": label,
        "summary": _summary(keys),
        "cells": list(_cells_named(keys, layout)),
        "inputs": inputs,
    }


def _summary(keys: Table) -> str:
    said = []
    for key, value in keys.items():
        words = (value if isinstance(value, str) else toml_value(value)).replace('"', "")
        if key in ("cells", "require"):
            said.append(words.strip("[]").replace(", r", " r"))
        elif key not in ("kind", "text", "shape", "colour", "form"):
            said.append(f"{key} {words}")
    summary = ", ".join(said)
    return summary if len(summary) <= _LONGEST_SUMMARY else f"{summary[:_LONGEST_SUMMARY]}…"


def _cells_named(keys: Table, layout: Layout) -> Iterator[tuple[int, int]]:
    """The rows and columns of the cells that the keys name, whatever those keys are."""
    cells: list[Cell] = []
    with suppress(InputError):
        cells += ClueTable.from_plain({key: keys[key] for key in PLACES if key in keys}).cells_on(layout)
    cells += [cell for cell, box in layout.box_numbers.items() if box == keys.get(clue_lists.BOX.key)]
    waiting = list(keys.values())
    for value in waiting:
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, str):
            with suppress(InputError):
                cells += parse_cells(value)
    return ((cell.row, cell.column) for cell in dict.fromkeys(cells) if cell in layout and not cell.group)
