"""Which entry of the file a clue belongs to, and putting it in or taking it out."""

from collections.abc import Iterable, Mapping

from encoders.errors import InputError
from encoders.model.fields import keys_of
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.rules import registry
from encoders.rules.expressions.clue_table import PLACES
from encoders.web import clue_lists, forms
from encoders.web.document import Table, TomlBlocks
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

    def store(self, number: int, items: Mapping[str, list[Table]]) -> None:
        """An entry that means nothing without clues goes with its last one."""
        kind, entry, before = self.at(number)
        if not any(items.values()) and _needs_clues(kind, entry):
            self._document.remove_entry(number)
            return
        keys = clue_lists.as_keys(kind, items)
        if kind.from_drawings(entry, self._layout) == entry:
            unchanged = [key for key in keys if key in entry and items.get(key) == before.get(key)]
            keys = {key: value for key, value in keys.items() if key not in unchanged}
        self._document.change_entry(number, keys)

    def add(self, new: Table) -> None:
        """For a clue that was just drawn. It replaces one of the same rule in the same place."""
        number = self._same_rule(new)
        if number is None:
            self._append(new)
            return
        self._require_same_settings(number, new, new)
        _, _, items = self.at(number)
        for key, added in self._items_in(new).items():
            items[key] = _elsewhere(items.get(key, []), added) + added
        self.store(number, items)

    def restore(self, new: Table) -> None:
        """For what was switched off. It replaces nothing."""
        number = self._same_rule(new)
        if number is None or not (self._items_in(new) or _is_known_by_name(new)):
            self._append(new)
            return
        kind, entry, items = self.at(number)
        self._require_same_settings(number, new, entry | new)
        for key, added in self._items_in(new).items():
            present = items.get(key, [])
            if clue_lists.is_cell_by_cell(kind, key) and _elsewhere(present, added) != present:
                raise InputError(f"one of the {key} has taken its cell; delete that first")
            items[key] = present + added
        self.store(number, items)

    def erase(self, new: Table, key: str, places: list[Table]) -> bool:
        """Whether there were items in all the places, which are now gone."""
        number = self._same_rule({**new, key: []})
        if number is None:
            return False
        _, _, items = self.at(number)
        present = items.get(key, [])
        if _elsewhere(places, present):
            return False
        self.store(number, {**items, key: _elsewhere(present, places)})
        return True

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

    def _same_rule(self, new: Table) -> int | None:
        for number, entry in enumerate(self._document.entries):
            if _can_join(new, entry):
                return number
        return None


def kind_of(entry: Table) -> type[Rule]:
    return registry.find(entry["kind"])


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
    kind = kind_of(entry)
    return bool(entry.get("name")) or brings_a_layer(kind) or _is_single(kind)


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
    return {key: value for key, value in item.items() if key in ("cells", *PLACES)} or item
