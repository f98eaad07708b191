"""What a setter does in the page, as changes to the puzzle file. An edit that would spoil it is refused."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from encoders.errors import InputError
from encoders.formats import text_grid
from encoders.formats.puzzle_file import givens_in, read_toml
from encoders.formats.puzzle_writer import rule_table
from encoders.model.cell import Cell
from encoders.model.fields import Field, coerce, plain
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules import registry
from encoders.rules.custom.clue_table import PLACES
from encoders.rules.givens import Givens, PencilMarks
from encoders.web import forms, parts
from encoders.web.document import Document, Table
from encoders.web.tools import brings_a_layer, settings_of, tool_called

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
        self._document = Document(text)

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
        changes = _changes(typed, PUZZLE_FIELDS, head)
        givens = [rule for rule in self._puzzle.rules if isinstance(rule, Givens | PencilMarks)]
        if "size" in changes and not givens:
            changes["givens"] = None  # An empty grid of the old size would not fit.
        self._document.change_head(changes)

    def place(self, tool: str, cells: Sequence[Cell], typed: forms.Typed) -> None:
        chosen = tool_called(tool)
        kind, key = chosen.kind, chosen.key
        entry = {"kind": kind.kind, **_present(forms.values_in(typed, chosen.settings))}
        if key == parts.CLUES and not cells and entry.get("require"):
            self._add(entry)  # A custom rule may be about the whole grid.
            return
        numbers = _present(forms.values_in(typed, chosen.item_fields))
        places = chosen.places(tuple(cells), self._puzzle.layout)
        if not key:
            for place in places:
                self._add({"kind": kind.kind, **place, **entry})
        elif chosen.gesture == "cells" and not numbers and self._erase(entry, key, places):
            return
        else:
            _require(numbers, chosen.item_fields)
            self._add({**entry, key: parts.as_value(kind, key, [place | numbers for place in places])})

    def change(self, address: Address, typed: forms.Typed) -> None:
        kind, entry, items = self._at(address.entry)
        if not address.key:
            self._document.change_entry(address.entry, _changes(typed, settings_of(kind), entry))
            return
        item = items[address.key][address.item]
        fields = parts.fields_of_item(kind, address.key, item)
        items[address.key][address.item] = changed = _present(item | _changes(typed, fields, item))
        _require(entry | changed, fields)
        self._store(address.entry, items)

    def delete(self, address: Address) -> None:
        if address.key:
            _, _, items = self._at(address.entry)
            del items[address.key][address.item]
            self._store(address.entry, items)
        else:
            self._document.remove_entry(address.entry)

    def switch_off(self, address: Address) -> None:
        kind, entry, items = self._at(address.entry)
        if address.key:
            settings = {key: value for key, value in entry.items() if key not in items}
            item = items[address.key][address.item]
            entry = {**settings, address.key: parts.as_value(kind, address.key, [item])}
        self.delete(address)
        self._document.switch_off(entry)

    def switch_on(self, number: int) -> None:
        self._add(self._document.take_switched_off(number), keeps_settings=True)

    def forget(self, number: int) -> None:
        self._document.take_switched_off(number)

    def become(self, changed: Puzzle) -> None:
        """For an offer of `why`, which adds rules or changes some."""
        gone = {rule.kind for rule in self._puzzle.rules if rule not in changed.rules}
        for rule in changed.rules:
            if rule in self._puzzle.rules:
                continue
            table = rule_table(rule, is_short=True)
            numbers = [n for n, entry in enumerate(self._document.entries) if _kind_of(entry) is type(rule)]
            if rule.kind in gone and len(numbers) == 1:
                self._document.change_entry(
                    numbers[0], dict.fromkeys(self._document.entries[numbers[0]]) | table
                )
            else:
                self._document.add_entry(table)
        if set(read_toml(str(self._document)).rules) != set(changed.rules):
            raise InputError("this change must be made by hand")

    def _at(self, number: int) -> tuple[type[Rule], Table, dict[str, list[Table]]]:
        entry = self._document.entries[number]
        kind = _kind_of(entry)
        return kind, entry, parts.items_in(entry, kind, self._puzzle.layout)

    def _store(self, number: int, items: Mapping[str, list[Table]]) -> None:
        """An entry that means nothing without clues goes with its last one."""
        kind, entry, before = self._at(number)
        if not any(items.values()) and _needs_clues(kind, entry):
            self._document.remove_entry(number)
            return
        keys = parts.as_keys(kind, items)
        if kind.from_drawings(entry, self._puzzle.layout) == entry:
            keys = {
                key: value
                for key, value in keys.items()
                if items.get(key) != before.get(key) or key not in entry
            }
        self._document.change_entry(number, keys)

    def _add(self, new: Table, keeps_settings: bool = False) -> None:
        """Its clues join an entry of the same rule, if there is one."""
        kind, number = _kind_of(new), self._same_rule(new)
        new_items = parts.items_in(new, kind, self._puzzle.layout)
        if number is None:
            self._document.add_entry(new | _present(parts.as_keys(kind, new_items)))
            return
        _, entry, items = self._at(number)
        settings = {
            key: value for key, value in new.items() if key not in new_items and entry.get(key) != value
        }
        if not new_items and not settings:
            raise InputError(f"the puzzle has this {kind.kind} already")
        if not keeps_settings:
            self._document.change_entry(number, settings)
        for key, added in new_items.items():
            places = list(map(_place_of, added))
            items[key] = [item for item in items.get(key, ()) if _place_of(item) not in places] + added
        if new_items:
            self._store(number, items)

    def _erase(self, new: Table, key: str, places: list[Table]) -> bool:
        """Whether there were items in all the places, which are now gone."""
        number = self._same_rule(new)
        if number is None:
            return False
        _, _, items = self._at(number)
        kept = [item for item in items.get(key, ()) if _place_of(item) not in places]
        if len(items.get(key, ())) - len(kept) < len(places):
            return False
        self._store(number, {**items, key: kept})
        return True

    def _same_rule(self, new: Table) -> int | None:
        """A rule with a name or a layer is known by that, and any other by all its settings."""
        kind = _kind_of(new)
        lists = {parts.CLUES, *(field.key for field in parts.listing_fields(kind))}
        is_known_by_name = bool(new.get("name")) or brings_a_layer(kind) or _is_single(kind)
        for number, entry in enumerate(self._document.entries):
            if _kind_of(entry) is not kind or isinstance(entry.get(parts.CLUES), str):
                continue
            keys = {"name"} if is_known_by_name else {*entry, *new} - lists - {"kind"}
            has_same_lists = (parts.CLUES in entry) == (parts.CLUES in new) or lists != {parts.CLUES}
            if all(entry.get(key) == new.get(key) for key in keys) and (has_same_lists or is_known_by_name):
                return number
        return None


EDITS = ("set_givens", "change_puzzle", "place", "change", "delete", "switch_off", "switch_on", "forget")


def edited(text: str, edit: str, arguments: Mapping[str, Any]) -> str:
    if edit not in EDITS:
        raise InputError("there is no such edit")
    editor, arguments = Editor(text), dict(arguments)
    if "cells" in arguments:
        arguments["cells"] = [Cell(*coerce(each, tuple[int, int])) for each in arguments["cells"]]
    if "address" in arguments:
        arguments["address"] = Address(*arguments["address"])
    getattr(editor, edit)(**arguments)
    return editor.result()


def _kind_of(entry: Table) -> type[Rule]:
    return registry.find(entry["kind"])


def _is_single(kind: type[Rule]) -> bool:
    """Whether its clues only qualify a rule of the whole grid, as Box Path's arrows do."""
    listing = parts.listing_fields(kind)
    return bool(listing) and not any(field.required or field.key == parts.CLUES for field in listing)


def _needs_clues(kind: type[Rule], entry: Table) -> bool:
    if any(field.required for field in parts.listing_fields(kind)):
        return True
    return parts.CLUES in entry and not brings_a_layer(kind)


def _changes(typed: forms.Typed, fields: Sequence[Field], old: Table) -> Table:
    """Only what was typed over, so that the other keys stay as they were written."""
    shown = {each["key"]: each["value"] for each in forms.inputs_for(fields, old)}
    return forms.values_in({key: text for key, text in typed.items() if text != shown.get(key)}, fields)


def _present(values: Table) -> Table:
    return {key: value for key, value in values.items() if value is not None}


def _require(values: Table, fields: Sequence[Field]) -> None:
    for field in fields:
        if field.required and field.key not in values:
            raise InputError(f"'{field.key}' is missing")


def _place_of(item: Table) -> Table:
    return {key: value for key, value in item.items() if key in ("cells", *PLACES)}
