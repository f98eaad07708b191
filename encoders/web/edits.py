"""What a setter does in the page, as changes to the puzzle file. An edit that would spoil it is refused."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from encoders.errors import InputError
from encoders.formats.grids import text_grid
from encoders.formats.native.puzzle_file import givens_in, read_toml
from encoders.formats.native.puzzle_writer import rule_table
from encoders.model.cell import Cell, cells_by_label
from encoders.model.clues import PuzzleClues
from encoders.model.fields import Field, coerce, plain
from encoders.model.puzzle import Puzzle
from encoders.rules.digits.givens import Givens, PencilMarks
from encoders.web import clue_lists, forms
from encoders.web.document import Table, TomlBlocks
from encoders.web.entries import Entries, kind_of
from encoders.web.tools import JIGSAW, settings_of, tool_called

PUZZLE_FIELDS = (
    Field("title", str, "the puzzle's name", ""),
    Field("author", str, "who set it", ""),
    Field("rules_text", str, "the rules in your own words; they are shown, but not interpreted", ""),
    Field("code", tuple[str, ...], "the rows and columns of the solution code, as in r5 c5", ()),
    Field("size", int | tuple[int, int], "one number, or rows and columns", None),
    Field("digits", str, "a span such as 0-8", ""),
    Field("boxes", bool | tuple[int, int], "the rows and columns of one box, or false for none", None),
    Field("regions", str, 'irregular boxes, as a grid of labels; or the word "deduced"', ""),
)


class Address(NamedTuple):
    """An entry of the file, counted from 0. With a `key`, it is one item of that entry's list."""

    entry: int
    key: str = ""
    item: int = 0


class Editor:
    """Each of the methods in `EDITS` is one step to undo. The page names it, and gives its arguments."""

    def __init__(self, text: str) -> None:
        self._puzzle = read_toml(text)
        self._document = TomlBlocks(text)
        self._entries = Entries(self._document, self._puzzle.layout)

    def result(self) -> str:
        text = str(self._document)
        read_toml(text)
        return text

    def set_givens(self, cells: Sequence[Cell], digit: int | None) -> None:
        layout, written = self._puzzle.layout, self._document.head.get("givens")
        rules = givens_in(written or "", layout)
        digits = {
            cell: each for rule in rules if isinstance(rule, Givens) for cell, each in rule.digits.items()
        }
        for cell in cells:
            layout.require_on_grid(cell)
            digits.pop(cell, None)
            if digit is not None:
                layout.require_digit(digit, cell)
                digits[cell] = digit
        is_table = isinstance(written, Mapping)
        self._document.change_head(
            {"givens": plain(digits) if is_table else text_grid.write_givens(digits, layout)}
        )
        for rule in rules:
            if isinstance(rule, PencilMarks):  # They stood in the grid of givens.
                self._document.add_entry(rule_table(rule))

    def change_puzzle(self, typed: forms.Typed) -> None:
        head = self._document.head
        changes = forms.changes_in(typed, PUZZLE_FIELDS, head)
        givens = [rule for rule in self._puzzle.rules if isinstance(rule, Givens | PencilMarks)]
        if "size" in changes and not givens:
            changes["givens"] = None  # An empty grid of the old size would not fit.
        self._document.change_head(changes)

    def place(self, tool: str, cells: Sequence[Cell], typed: forms.Typed) -> None:
        if tool == JIGSAW["name"]:
            self._draw_box(cells)
            return
        chosen = tool_called(tool)
        kind, key = chosen.kind, chosen.key
        entry = {"kind": kind.kind, **forms.present(forms.values_in(typed, chosen.settings))}
        if key == clue_lists.CLUES and not cells and entry.get("require"):
            self._entries.add(entry)  # A custom rule may be about the whole grid.
            return
        numbers = forms.present(forms.values_in(typed, chosen.item_fields))
        places = chosen.places(tuple(cells), self._puzzle.layout)
        if not key:
            for place in places:
                self._entries.add({"kind": kind.kind, **place, **entry})
        elif chosen.gesture == "cells" and not numbers and self._entries.erase(entry, key, places):
            return
        else:
            _require(numbers, chosen.item_fields)
            self._entries.add(
                {**entry, key: clue_lists.as_value(kind, key, [place | numbers for place in places])}
            )

    def _draw_box(self, cells: Sequence[Cell]) -> None:
        if not cells:
            raise InputError(JIGSAW["hint"])
        layout = self._puzzle.layout
        boxes = cells_by_label({**layout.box_numbers, **dict.fromkeys(cells, 0)}).values()
        grid = text_grid.write_givens(replace(layout, boxes=tuple(boxes)).box_numbers, layout)
        # Where the regions are to be deduced, the boxes stand beside them.
        self._document.change_head(
            {"boxes": grid} if layout.region_size else {"regions": grid, "boxes": None}
        )

    def change(self, address: Address, typed: forms.Typed) -> None:
        kind, entry, items = self._entries.at(address.entry)
        if not address.key:
            self._document.change_entry(address.entry, forms.changes_in(typed, settings_of(kind), entry))
            return
        item = items[address.key][address.item]
        fields = clue_lists.fields_of_item(kind, address.key, item)
        shared = clue_lists.shared_keys(kind, address.key, entry)
        changes = forms.changes_in(typed, fields, shared | item)
        for field in fields:
            if field.key in shared and field.key in changes and changes[field.key] is None:
                changes[field.key] = _default_against_shared(field)
        items[address.key][address.item] = changed = forms.present(item | changes)
        _require(shared | changed, fields)
        self._entries.store(address.entry, items)

    def delete(self, address: Address) -> None:
        if address.key:
            _, _, items = self._entries.at(address.entry)
            del items[address.key][address.item]
            self._entries.store(address.entry, items)
        else:
            self._document.remove_entry(address.entry)

    def switch_off(self, address: Address) -> None:
        kind, entry, items = self._entries.at(address.entry)
        if address.key:
            settings = {key: value for key, value in entry.items() if key not in items}
            item = items[address.key][address.item]
            entry = {**settings, address.key: clue_lists.as_value(kind, address.key, [item])}
        self.delete(address)
        self._document.switch_off(entry)

    def switch_on(self, number: int) -> None:
        self._entries.restore(self._document.take_switched_off(number))

    def forget(self, number: int) -> None:
        self._document.take_switched_off(number)

    def remove(self, clue_index: int) -> None:
        """Delete a clue, given by its place in `PuzzleClues.all`."""
        clues = PuzzleClues(self._puzzle)
        self.become(clues.keeping(set(clues.all) - {clues.all[clue_index]}, renumber=True))

    def become(self, changed: Puzzle) -> None:
        """For an offer of `why`, which adds rules or changes some."""
        gone = {rule.kind for rule in self._puzzle.rules if rule not in changed.rules}
        for rule in changed.rules:
            if rule in self._puzzle.rules:
                continue
            table = rule_table(rule)
            numbers = [n for n, entry in enumerate(self._document.entries) if kind_of(entry) is type(rule)]
            if rule.kind in gone and len(numbers) == 1:
                self._document.change_entry(
                    numbers[0], dict.fromkeys(self._document.entries[numbers[0]]) | table
                )
            else:
                self._document.add_entry(table)
        if set(read_toml(str(self._document)).rules) != set(changed.rules):
            raise InputError("this change must be made by hand")


EDITS = ("set_givens", "change_puzzle", "place", "change", "delete", "switch_off", "switch_on", "forget")


def edited(text: str, name: str, arguments: Mapping[str, Any]) -> str:
    if name not in EDITS:
        raise InputError("there is no such edit")
    editor, arguments = Editor(text), dict(arguments)
    if "cells" in arguments:
        arguments["cells"] = [Cell(*coerce(each, tuple[int, int])) for each in arguments["cells"]]
    if "address" in arguments:
        arguments["address"] = Address(*arguments["address"])
    getattr(editor, name)(**arguments)
    return editor.result()


def _default_against_shared(field: Field) -> object:
    """A clue that left the key out would get its rule's value, so it must spell the default out."""
    if field.required or field.default is None:
        raise InputError(f"'{field.key}' cannot be empty, since the rule gives it to all its clues")
    return plain(field.default)


def _require(values: Table, fields: Sequence[Field]) -> None:
    for field in fields:
        if field.required and field.key not in values:
            raise InputError(f"'{field.key}' is missing")
