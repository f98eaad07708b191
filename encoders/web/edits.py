"""What a setter does in the page, as changes to the puzzle file. An edit that would spoil it is refused."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from encoders.errors import InputError, at
from encoders.formats.grids import text_grid
from encoders.formats.native.puzzle_file import from_table, givens_in, read_toml
from encoders.formats.native.puzzle_writer import rule_table, toml_value
from encoders.model.cell import Cell, Cells, cells_by_label, names
from encoders.model.fields import Field, coerce, plain
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.digits.givens import Givens, PencilMarks
from encoders.web import clue_lists, forms, offers, switching
from encoders.web.document import Address, Table, TomlBlocks
from encoders.web.entries import Entries, is_only_once, kind_of, leave_unread
from encoders.web.tools import JIGSAW, settings_of, spelt_out, tool_called

PUZZLE_FIELDS = (
    Field("title", str, "the puzzle's name", ""),
    Field("author", str, "who set it", ""),
    Field("rules_text", str, "the rules in your own words; they are shown, but not interpreted", ""),
    Field("code", tuple[str, ...], "the rows and columns of the solution code, as in r5 c5", ()),
    Field("size", int | tuple[int, int], "one number, or rows and columns", None),
    Field("digits", str, "a span such as 0-8", ""),
    Field("grids", Cells, "the top left cells of overlapping grids, as in r1c1 r7c7", ()),
    Field("boxes", bool | tuple[int, int], "the rows and columns of one box, or false for none", None),
    Field("regions", str, 'irregular boxes, as a grid of labels; or the word "deduced"', ""),
)
_SHAPE_KEYS = ("size", "digits", "grids", "houses")


class Editor:
    """Each of the methods in `EDITS` is one step to undo. The page names it, and gives its arguments."""

    def __init__(self, text: str) -> None:
        self._layout = read_toml(text).layout
        self._document = TomlBlocks(text)
        self._entries = Entries(self._document, self._layout)

    def result(self) -> str:
        try:
            from_table(tomllib.loads(self._document.text))
        except InputError as error:
            # A refused text is never shown, so the number of a rule or a clue in it would not help.
            raise InputError(re.sub(r"^rule \d+: ([\w-]+: )?(clue \d+: )?", r"\1", str(error))) from None
        return self._document.text

    def set_givens(self, cells: Sequence[Cell], digit: int | None) -> None:
        digits = self._givens()
        for cell in cells:
            self._layout.require_on_grid(cell)
            self._entries.erase_given(cell)
            if digit is None:
                digits.pop(cell, None)
            else:
                self._layout.require_digit(digit, cell)
                digits[cell] = digit
        if digits != self._givens():
            self._write_givens(digits, self._layout)

    def _rules_in_grid(self) -> list[Rule]:
        return givens_in(self._document.head.get("givens") or "", self._layout)

    def _givens(self) -> dict[Cell, int]:
        rules = [rule for rule in self._rules_in_grid() if isinstance(rule, Givens)]
        return {cell: digit for rule in rules for cell, digit in rule.digits.items()}

    def _write_givens(self, digits: Mapping[Cell, int], layout: Layout) -> None:
        for rule in self._rules_in_grid():
            if isinstance(rule, PencilMarks):  # They stood in the grid of givens.
                self._document.add_entry(rule_table(rule))
        is_table = isinstance(self._document.head.get("givens"), Mapping)
        written = plain(digits) if is_table else text_grid.write_givens(digits, layout)
        self._document.change_head({"givens": written})

    def change_puzzle(self, typed: forms.Typed) -> None:
        head = self._document.head
        changes = forms.changes_in(typed, PUZZLE_FIELDS, head)
        if not changes.keys().isdisjoint(_SHAPE_KEYS):
            keys = forms.present(head | changes)
            if "grids" not in keys:  # Or else they give the size.
                keys.setdefault("size", [self._layout.height, self._layout.width])
            self._refit(from_table({key: keys[key] for key in _SHAPE_KEYS if key in keys}).layout)
        self._document.change_head(changes)

    def _refit(self, layout: Layout) -> None:
        """Givens keep their cells. A stored solution is for the old grid, so it becomes a comment."""
        head, old = self._document.head, self._layout
        if (layout.cells, layout.digits) == (old.cells, old.digits):
            return
        digits = self._givens()
        with at("the givens do not fit the new grid"):
            for cell, digit in digits.items():
                if not cell.group:
                    layout.require_on_grid(cell)
                layout.require_digit(digit, cell)
        if "givens" in head:
            self._write_givens(digits, layout)
        if head.get("solution"):
            self._document.change_head({"solution": None})
            lines = [
                f"The solution of the {old} grid was:",
                *toml_value(head["solution"]).strip('"\n').split("\n"),
            ]
            self._document.text += "".join(f"# {line}\n" for line in lines)

    def place(self, tool: str, cells: Sequence[Cell], typed: forms.Typed) -> None:
        if tool == JIGSAW["name"]:
            self._draw_box(cells)
            return
        chosen = tool_called(tool)
        kind, key = chosen.kind, chosen.key
        typed = spelt_out(typed, kind, self._layout)
        entry = {"kind": kind.kind, **forms.present(forms.values_in(typed, chosen.settings))}
        if key == clue_lists.CLUES and not cells and entry.get("require"):
            self._add_without_clues(entry)
            return
        numbers = forms.present(forms.values_in(typed, chosen.item_fields))
        if chosen.gesture == "area" and chosen.number_key and cells:
            cells = self._redraw_area({**entry, key: []} if key else entry, cells)
        places = chosen.places(tuple(cells), self._layout)
        if not key:
            for place in places:
                self._place_rule(kind, place, entry, typed)
        elif chosen.gesture == "cells" and not numbers and self._entries.erase(entry, key, places):
            return
        else:
            _require(numbers, chosen.item_fields)
            items = clue_lists.as_value(kind, key, [place | numbers for place in places])
            self._entries.add({**entry, key: items}, chosen.usual_look(places[0]))

    def _redraw_area(self, entry: Table, cells: Sequence[Cell]) -> Sequence[Cell]:
        """The cells of the clue that is meant. An area that the new one would hide is moved onto them."""
        areas, drawn = self._entries.areas_like(entry), set(cells)
        if drawn in map(set, areas.values()):
            return cells
        around = [address for address, area in areas.items() if drawn < set(area)]
        if around and len(drawn) == 1:
            return areas[around[-1]]
        if hidden := [address for address, area in areas.items() if drawn > set(area)] or around[-1:]:
            for address in reversed(hidden[1:]):
                self.delete(address)
            self.change(hidden[0], {"cells": names(cells)})
        return cells

    def _place_rule(self, kind: type[Rule], place: Table, entry: Table, typed: forms.Typed) -> None:
        """Drawing over a clue edits it, and so does switching on a rule that a puzzle has only once."""
        if place and (address := self._entries.clue_at(kind, place)):
            self.change(address, {**typed, **{key: str(value) for key, value in place.items()}})
        elif is_only_once(kind) and (number := self._entries.same_rule(entry)) is not None:
            self.change(Address(number), typed)
        else:
            self._entries.add({"kind": kind.kind, **place, **entry}, {})

    def _add_without_clues(self, entry: Table) -> None:
        """An expression about the whole grid is added. One about clues is only checked, on a trial clue."""
        before = self._document.text
        try:
            self._document.add_entry(entry)
            self.result()
        except InputError:
            self._document.text = before
            self._document.add_entry({**entry, clue_lists.CLUES: [{"cells": "r1c1", "clue": 1}]})
            self.result()
            self._document.text = before
        else:
            self._document.text = before
            self._entries.add(entry, {})

    def _draw_box(self, cells: Sequence[Cell]) -> None:
        if not cells:
            raise InputError(JIGSAW["hint"])
        layout = self._layout
        if set(cells) in map(set, layout.boxes):
            return
        boxes = cells_by_label({**layout.box_numbers, **dict.fromkeys(cells, 0)})
        numbers = replace(layout, boxes=tuple(boxes.values())).box_numbers
        self._entries.renumber_boxes({old: numbers[box[0]] for old, box in boxes.items()})
        grid = text_grid.write_givens(numbers, layout)
        # Where the regions are to be deduced, the boxes stand beside them.
        self._document.change_head(
            {"boxes": grid} if layout.region_size else {"regions": grid, "boxes": None}
        )

    def change(self, address: Address, typed: forms.Typed) -> None:
        kind, entry, items = self._entries.at(address.entry)
        typed = spelt_out(typed, kind, self._layout)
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
        before = self._document.entries
        if address.key:
            _, _, items = self._entries.at(address.entry)
            del items[address.key][address.item]
            self._entries.store(address.entry, items)
        else:
            self._document.remove_entry(address.entry)
        self._leave_unread(before)

    def _leave_unread(self, before: Sequence[Table]) -> None:
        """For the sentences of each rule that has gone altogether."""
        left = [(kind_of(entry), entry.get("style")) for entry in self._document.entries]
        gone = [entry for entry in before if (kind_of(entry), entry.get("style")) not in left]
        leave_unread(self._document, gone)

    def switch_off(self, address: Address) -> None:
        switching.switch_off(address, self._document, self._entries)

    def switch_on(self, number: int) -> None:
        switching.switch_on(self._document.off_comments()[number], self._document, self._entries)

    def forget(self, number: int) -> None:
        self._document.take_switched_off(number)

    def become(self, changed: Puzzle) -> None:
        """For an offer of `why`, which adds, removes or changes clues."""
        before = self._document.entries
        if any(rule not in changed.rules for rule in self._rules_in_grid()):
            self._write_givens(self._givens(), self._layout)  # Pencil marks get an entry.
        givens, by_entry = self._rules_in_grid(), offers.rules_by_entry(self._document, self._layout)
        found, added = offers.successors([*chain(givens, *by_entry)], changed.rules)
        for number, old in reversed(list(enumerate(by_entry))):
            new = [found.pop() for _ in old][::-1]
            if new != old:
                offers.change_entry(number, old, new, self._document, self._layout)
        digits: dict[Cell, int] = {}
        for rule in (*found, *added):
            if isinstance(rule, Givens) and not rule.rule_id:
                digits |= rule.digits
            elif rule in added:
                self._document.add_entry(rule_table(rule))
        if digits != self._givens():
            self._write_givens(digits, self._layout)
        self._leave_unread(before)
        if not offers.have_same_rules(read_toml(self._document.text), changed):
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
