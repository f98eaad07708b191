"""Which entry of the file a clue belongs to, and putting it in or taking it out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from encoders.errors import InputError
from encoders.formats.native.rule_entries import origin_of
from encoders.model.cell import Cell, Cells
from encoders.model.fields import coerce, keys_of
from encoders.model.layout import Layout
from encoders.model.rule import ORIGIN_KEYS, Rule
from encoders.rules import registry
from encoders.rules.digits.givens import Givens
from encoders.rules.expressions.clue_table import PLACES
from encoders.web import clue_lists, forms
from encoders.web.document import Address, Table, TomlBlocks
from encoders.web.tools import brings_a_layer, settings_of

Items = dict[str, list[Table]]


class Entries:
    """A clue that joins an entry never changes its settings, since they hold for its other clues too."""

    def __init__(self, document: TomlBlocks, layout: Layout) -> None:
        self._document = document
        self._layout = layout

    def at(self, number: int) -> tuple[type[Rule], Table, Items]:
        entry = self._document.entries[number]
        return kind_of(entry), entry, self._items_in(entry)

    def is_spent(self, number: int, items: Items) -> bool:
        """Whether the entry would mean nothing with these items."""
        kind, entry, _ = self.at(number)
        return not any(items.values()) and _needs_clues(kind, entry)

    def is_written_as_list(self, number: int, key: str) -> bool:
        """Whether each item has its own place in the text, unlike the cells of a range or of a text grid."""
        kind, entry, items = self.at(number)
        if key not in items or not self._document.list_span(number, key):
            return False
        is_drawn = kind.from_drawings(entry, self._layout) != entry
        return not is_drawn and len(self._document.item_spans(number, key)) == len(items[key])

    def store(self, number: int, items: Items) -> None:
        """An entry that means nothing without clues goes with its last one."""
        kind, entry, before = self.at(number)
        if self.is_spent(number, items):
            self._document.remove_entry(number)
            return
        keys = clue_lists.as_keys(kind, items)
        if kind.from_drawings(entry, self._layout) != entry:
            self._document.change_entry(number, keys)
            return
        for key, value in keys.items():
            if key in entry and items.get(key) == before.get(key):
                continue
            if value and self.is_written_as_list(number, key):
                self._store_list(number, key, clue_lists.as_value(kind, key, before[key]) or [], value)
            else:
                self._document.change_entry(number, {key: value})

    def _store_list(self, number: int, key: str, old: list[object], new: list[object]) -> None:
        """Only the items that differ are written."""
        spare = len(old) - len(new)
        for index, value in enumerate(new):
            while spare > 0 and old[index] != value:
                self._document.remove_item(Address(number, key, index))
                del old[index]
                spare -= 1
            if index >= len(old):
                self._document.append_item(number, key, value)
            elif old[index] != value:
                self._document.change_item(Address(number, key, index), value)
        for _ in range(spare):
            self._document.remove_item(Address(number, key, len(new)))

    def clue_at(self, kind: type[Rule], place: Table) -> Address | None:
        """For a kind whose rule is one clue: where the file has one in this place."""
        for number, entry in enumerate(self._document.entries):
            if kind_of(entry) is not kind or _borrows_clues(entry):
                continue
            clues = self._items_in(entry).get(clue_lists.CLUES)
            for index, clue in enumerate(clues or [{}]):
                if _place_of({key: (entry | clue).get(key) for key in place}) == _place_of(place):
                    return Address(number, clue_lists.CLUES, index) if clues else Address(number)
        return None

    def areas_like(self, new: Table) -> dict[Address, Cells]:
        """The cells of each clue that the tool of a new one could have drawn."""
        areas = {}
        for number, entry in enumerate(self._document.entries):
            if kind_of(entry) is not kind_of(new) or _borrows_clues(entry):
                continue
            if clue_lists.CLUES in new and not _can_join(_own_keys(entry, ["shape"]) | new, entry):
                continue
            clues = self._items_in(entry).get(clue_lists.CLUES)
            for index, clue in enumerate(clues or [entry]):
                address = Address(number, clue_lists.CLUES, index) if clues else Address(number)
                if "cells" in clue:
                    areas[address] = coerce(clue["cells"], Cells)
        return areas

    def add(self, new: Table, defaults: Table) -> None:
        """For a clue that was just drawn. It replaces one of the same rule in the same place.

        An entry that it begins gets the `defaults`, for which an entry that it joins has its own values.
        """
        number = self._drawn_over(new, self._items_in(new), defaults)
        if number is None:
            self._append({"kind": new["kind"], **defaults, **new})
            return
        self._require_same_settings(number, new, new)
        _, _, items = self.at(number)
        for key, added in self._items_in(new).items():
            for item in added:
                present = items.setdefault(key, [])
                places = [_place_of(each) for each in present]
                if _place_of(item) in places:
                    index = places.index(_place_of(item))
                    present[index] = forms.present(present[index] | {clue_lists.NUMBER.key: None} | item)
                else:
                    present.append(item)
        self.store(number, items)

    def require_room_for(self, new: Table) -> None:
        """What was switched off replaces nothing."""
        number = self.same_rule(new)
        if number is None:
            return
        kind, _, items = self.at(number)
        for key, added in self._items_in(new).items():
            present = items.get(key, [])
            if clue_lists.is_cell_by_cell(kind, key) and _elsewhere(present, added) != present:
                raise InputError(f"one of the {key} has taken its cell; delete that first")

    def restore(self, new: Table) -> None:
        """For what was switched off, and has lost its place."""
        number = self.same_rule(new)
        if number is None or not (self._items_in(new) or _is_known_by_name(new)):
            self._append(new)
            return
        _, entry, items = self.at(number)
        self._require_same_settings(number, new, entry | new)
        for key, added in self._items_in(new).items():
            items[key] = items.get(key, []) + added
        self.store(number, items)

    def add_up(self, first: Table, second: Table, whole: Table) -> bool:
        """Whether two entries have the settings of a third, and between them its items."""
        lists = _lists_of(kind_of(whole))
        if any(first.get(key) != whole.get(key) for key in {*first, *whole} - lists):
            return False
        return self._counted(first) + self._counted(second) == self._counted(whole)

    def _counted(self, entry: Table) -> Counter[str]:
        return Counter(f"{key} {item}" for key, items in self._items_in(entry).items() for item in items)

    def erase(self, new: Table, key: str, places: list[Table]) -> bool:
        """Whether there were items in all the places, which are now gone."""
        number = self._drawn_over({**new, key: []}, {key: places}, {})
        if number is None:
            return False
        _, _, items = self.at(number)
        present = items.get(key, [])
        if _elsewhere(places, present):
            return False
        self.store(number, {**items, key: _elsewhere(present, places)})
        return True

    def erase_given(self, cell: Cell) -> None:
        """Givens may stand in entries too, as they do when they have an id."""
        for number, entry in reversed(list(enumerate(self._document.entries))):
            if kind_of(entry) is Givens:
                items = self._items_in(entry)
                self.store(number, {key: _elsewhere(items[key], [{"cells": str(cell)}]) for key in items})

    def renumber_boxes(self, numbers: Mapping[int, int]) -> None:
        """A rule that lists boxes goes on meaning the same ones. It forgets any that has no new number."""
        for number, entry in enumerate(self._document.entries):
            for key in entry.keys() & clue_lists.BOX_KEYS:
                new = [numbers[old] for old in coerce(entry[key], tuple[int, ...]) if old in numbers]
                if new != entry[key]:
                    self._document.change_entry(number, {key: new})

    def _items_in(self, entry: Table) -> Items:
        return clue_lists.items_in(entry, kind_of(entry), self._layout)

    def _append(self, new: Table) -> None:
        self._document.add_entry(new | forms.present(clue_lists.as_keys(kind_of(new), self._items_in(new))))

    def _require_same_settings(self, number: int, new: Table, keys: Iterable[str]) -> None:
        kind, entry, _ = self.at(number)
        fields, not_settings = settings_of(kind), _lists_of(kind) | {"kind"}
        retyped = forms.values_in(forms.as_typed(fields, entry), fields)
        for key in keys:
            alike = [entry.get(key), retyped.get(key, entry.get(key))]
            if key not in not_settings and new.get(key) not in alike:
                raise InputError(
                    f"the puzzle has this {kind.kind} already, with another '{key}'; "
                    'change that under "Clues", or make the two agree under "File"'
                )
        if not self._items_in(new):
            raise InputError(f"the puzzle has this {kind.kind} already")

    def _drawn_over(self, new: Table, drawn: Items, defaults: Table) -> int | None:
        """The entry with a clue in the new one's place, wherever it came from, or else the one to join."""
        for number, entry in enumerate(self._document.entries):
            if _can_join(_own_keys(entry, defaults) | new, entry):
                items = self._items_in(entry)
                if any(_elsewhere(drawn[key], items.get(key, [])) != drawn[key] for key in drawn):
                    return number
        return self.same_rule(new, defaults)

    def same_rule(self, new: Table, free_keys: Iterable[str] = ()) -> int | None:
        for number, entry in enumerate(self._document.entries):
            if _can_join({key: entry[key] for key in free_keys if key in entry} | new, entry):
                return number
        return None


def leave_unread(document: TomlBlocks, dropped: Sequence[Table]) -> None:
    """A sentence is no longer followed once one of its rules is gone, so the others state it only partly."""
    lost = {sentence for entry in dropped for sentence in origin_of(entry).sentences}
    for number, entry in enumerate(document.entries):
        origin = origin_of(entry)
        if partly := [sentence for sentence in origin.sentences if sentence in lost]:
            kept = [sentence for sentence in origin.sentences if sentence not in lost]
            document.change_entry(number, {"sentences": kept or None, "partly": [*origin.partly, *partly]})


def kind_of(entry: Table) -> type[Rule]:
    return registry.find(entry["kind"])


def _own_keys(entry: Table, free_keys: Iterable[str]) -> Table:
    """What a clue that is drawn over one of the entry's need not repeat."""
    return {key: entry[key] for key in ("id", *ORIGIN_KEYS, *free_keys) if key in entry}


def _can_join(new: Table, entry: Table) -> bool:
    """A rule with a name or a layer is known by that, and any other by all its settings."""
    kind = kind_of(new)
    if kind_of(entry) is not kind or _borrows_clues(entry) or _borrows_clues(new):
        return False
    is_one_sided = (clue_lists.CLUES in entry) != (clue_lists.CLUES in new)
    if is_one_sided and clue_lists.CLUES not in keys_of(kind):
        return False  # One of them stands for several rules, and the other for one.
    if _is_known_by_name(new):
        return entry.get("name") == new.get("name")
    if is_one_sided and _lists_of(kind) == {clue_lists.CLUES}:
        return False
    settings = {*entry, *new} - _lists_of(kind) - {"kind"}
    return all(entry.get(key) == new.get(key) for key in settings)


def _borrows_clues(entry: Table) -> bool:
    return isinstance(entry.get(clue_lists.CLUES), str)


def _lists_of(kind: type[Rule]) -> set[str]:
    return {clue_lists.CLUES, *(field.key for field in clue_lists.listing_fields(kind))}


def _is_known_by_name(entry: Table) -> bool:
    return bool(entry.get("name")) or is_only_once(kind_of(entry))


def is_only_once(kind: type[Rule]) -> bool:
    """Whether all its clues belong in one entry, or in one for each name."""
    return brings_a_layer(kind) or _is_single(kind)


def _is_single(kind: type[Rule]) -> bool:
    """Whether its clues only qualify a rule of the whole grid, as Box Path's arrows do."""
    listing = clue_lists.listing_fields(kind)
    return bool(listing) and not any(field.required or field.key == clue_lists.CLUES for field in listing)


def _needs_clues(kind: type[Rule], entry: Table) -> bool:
    if clue_lists.CLUES in entry and clue_lists.CLUES not in keys_of(kind):
        return True
    if any(field.required for field in clue_lists.listing_fields(kind)):
        return True
    return clue_lists.CLUES in entry and not brings_a_layer(kind)


def _elsewhere(items: list[Table], others: list[Table]) -> list[Table]:
    """The items that lie where none of the others does."""
    places = [_place_of(other) for other in others]
    return [item for item in items if _place_of(item) not in places]


def _place_of(item: Table) -> Table:
    """An item that names no place is only ever in the same place as its twin."""
    place = {key: value for key, value in item.items() if key in ("cells", *PLACES)} or item
    with suppress(InputError):  # Cells can be written in many ways.
        return {key: set(coerce(value, Cells)) for key, value in place.items()}
    return place
