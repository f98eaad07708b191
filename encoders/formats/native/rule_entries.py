"""The [[rules]] of a puzzle file. An entry that lists `clues` stands for one rule for each."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from encoders import limits
from encoders.errors import InputError, at, quoted
from encoders.formats.drawings.forms import forms_of
from encoders.model.cell import Cell, Cells
from encoders.model.fields import (
    Table,
    by_field_name,
    canonical,
    coerce,
    fields_of,
    keys_of,
    known_keys,
    typed,
)
from encoders.model.layout import Layout
from encoders.model.puzzle import validate_rule
from encoders.model.rule import COMMON_KEYS, ORIGIN_KEYS, Origin, Rule, with_nested
from encoders.model.styles import LINES
from encoders.model.verdict_scope import sentences_in
from encoders.rules import registry
from encoders.rules.digits.composites import AllOf, AnyOf
from encoders.rules.expressions.clue_table import ClueTable
from encoders.rules.expressions.custom import Custom
from encoders.rules.expressions.names import id_used_twice
from encoders.rules.expressions.on_values import OnValues, reads_values
from encoders.rules.expressions.shared_clues import VALUE_KEYS, CluesById, ListsClues, id_in

_LISTS_OF_GROUPS = (tuple[Cells, ...], tuple[tuple[Cell, Cell], ...])
_LISTS_OF_CELLS = (Cells, Cell | Cells, *_LISTS_OF_GROUPS)


def with_kind(entry: Any) -> Any:
    """An entry that has an expression needs no kind."""
    is_custom = isinstance(entry, Mapping) and "require" in entry and "kind" not in entry
    return {"kind": Custom.kind, **entry} if is_custom else entry


def _checked_entry(entry: object) -> Table:
    if not isinstance(entry, Mapping) or not isinstance(entry.get("kind"), str):
        raise InputError('a rule needs a kind, such as kind = "tile-mover", or a `require`')
    return entry


def key_for_a_string(kind: type[Rule]) -> str | None:
    """The key that a clue fills if it is only a string of cells."""
    for field in fields_of(kind):
        if field.required and (field.hint in (Cells, Cell) or _is_list_of_lines(kind, field.key)):
            return field.key
    return None


def _is_list_of_lines(kind: type[Rule], key: str) -> bool:
    hints = {field.key: field.hint for field in fields_of(kind)}
    return key == kind.clue_field and hints[key] == tuple[Cells, ...]


class RuleReader:
    """`puzzle_keys` are the keys that belong above the rules."""

    def __init__(self, entries: object, layout: Layout, puzzle_keys: Sequence[str]) -> None:
        self._entries = entries
        self._layout = layout
        self._puzzle_keys = puzzle_keys
        self._read: list[tuple[int, object, list[Rule]]] = []
        """For each entry, inner ones first: its number, itself and its rules."""
        self._by_id: dict[str, Table] = {}
        for entry in all_entries(entries):
            rule_id = _by_canonical_key(entry).get("id")
            if not rule_id or not isinstance(rule_id, str):
                continue
            if rule_id in self._by_id:
                raise id_used_twice(rule_id)
            self._by_id[rule_id] = with_kind(entry)
        self._clues_by_id = CluesById(layout, self._by_id, self._rules_with)
        self._taken = set(self._by_id)

    def read(self) -> list[Rule]:
        return self._list(self._entries, self._outermost_entry)

    def by_entry(self) -> list[list[Rule]]:
        """The rules of each entry, in a file that is known to be sound."""
        assert isinstance(self._entries, list)
        return [self._outermost_entry(with_kind(entry)) for entry in self._entries]

    def place_of(self, rule: object) -> str:
        """Such as "rule 2: clue 3". It is empty for a rule that was not read here."""
        places = []
        for number, entry, rules in self._read:
            for index, own in enumerate(rules, 1):
                if any(each is rule for each in with_nested([own])):
                    clues = (
                        entry.get("clues") if isinstance(entry, Mapping) and "require" not in entry else None
                    )
                    is_one_clue = isinstance(clues, list) and len(clues) == len(rules) > 1
                    places.append(f"rule {number}: clue {index}" if is_one_clue else f"rule {number}")
        return ": ".join(reversed(places))

    def _outermost_entry(self, entry: object) -> list[Rule]:
        return self._entry(entry)

    def _rules_with(self, rule_id: str) -> list[Rule]:
        """An entry may take the clues of a later one, which must then be read and validated early."""
        with at(f"the rule with the id {quoted(rule_id)}"):
            rules = self._rules_of_kind(_checked_entry(self._by_id[rule_id]))
            self._validate(rules)
        return rules

    def _validate(self, rules: Sequence[Rule]) -> None:
        for rule in with_nested(rules):
            validate_rule(rule, self._layout)

    def _list(
        self, entries: object, read: Callable[[object], list[Rule]], are_choices: bool = False
    ) -> list[Rule]:
        if not isinstance(entries, list):
            raise InputError("rules must be a list: begin each with [[rules]], in double brackets")
        rules: list[Rule] = []
        for number, entry in enumerate(map(with_kind, entries), 1):
            with at(f"rule {number}"):
                own = read(entry)
            self._read.append((number, entry, own))
            rules += [AllOf(tuple(own))] if are_choices and len(own) > 1 else own
        return rules

    def _entry(self, written: object) -> list[Rule]:
        entry = _checked_entry(written)
        rules, kind = self._rules_of_kind(entry), registry.find(entry["kind"])
        if "require" not in entry or "require" in keys_of(kind):
            return rules
        if not self._have_clues(rules):
            return [*rules, Custom(require=entry["require"])]
        # A custom rule takes over the clues by their id, so that each stays one clue with its demand.
        if not rules[0].rule_id:
            rules = self._rules_of_kind({**entry, "id": self._new_id(kind)})
        source = f"{rules[0].rule_id}.cells" if kind.drawn_as.takes_lookalikes else rules[0].rule_id
        return [*rules, Custom(source, entry["require"])]

    def _have_clues(self, rules: Sequence[Rule]) -> bool:
        """The cells in a layer's settings, such as its walls, are no clues here."""
        self._validate(rules)
        others = [rule for rule in rules if isinstance(rule, ListsClues) or not rule.layers(self._layout)]
        return any(map(self._clues_by_id.of_rule, others))

    def _new_id(self, kind: type[Rule]) -> str:
        names = (re.sub(r"\W", "_", f"{kind.kind}_clues_{number}") for number in count(1))
        rule_id = next(name for name in names if name not in self._taken)
        self._taken.add(rule_id)
        return rule_id

    def _rules_of_kind(self, entry: Table) -> list[Rule]:
        kind, entry = registry.find(entry["kind"]), registry.implied(entry["kind"], entry)
        with at(kind.kind):
            own_keys = keys_of(kind)
            for key in entry:
                if key in self._puzzle_keys and key not in (*own_keys, *COMMON_KEYS):
                    raise InputError(f"'{key}' belongs to the puzzle: move it above the first [[rules]]")
            if "require" not in own_keys:
                entry.pop("require", None)
            values = known_keys(entry, ["kind", *own_keys, "clues", *COMMON_KEYS])
            origin = origin_of(values)
            is_on_values = reads_values(kind, values.get("on"))
            rule_id = typed(values, "id", str, "")
            values = {key: value for key, value in values.items() if key not in ("kind", *COMMON_KEYS)}
            if "rules" in values:
                values["rules"] = self._list(values["rules"], self._entry, issubclass(kind, AnyOf))
            if "clues" in values and "clues" not in own_keys:
                clues = values.pop("clues")
                if is_on_values and isinstance(clues, list):
                    clues = [_without_on_values(kind, clue) for clue in clues]
                rules = self._one_for_each_clue(kind, clues, values)
            else:
                rules = [self._rule(kind, values)]
        if is_on_values:
            rules = [OnValues(rule, _lenders=rule.lenders) for rule in rules]
        return [rule.with_id(rule_id).with_origin(origin) for rule in rules]

    def _one_for_each_clue(self, kind: type[Rule], clues: object, shared: Table) -> list[Rule]:
        if isinstance(clues, str):
            tables = [self._keys_for(kind, table, shared) for table in self._clues_by_id.to_borrow(clues)]
            rules = self._one_for_each_clue(kind, tables, shared)
            return [replace(rule, _lenders=rule.lenders | {id_in(clues)}) for rule in rules]
        if not isinstance(clues, list) or not clues:
            raise InputError(f'clues: expected a list such as ["r1c1 r1c2"], or an id, found {quoted(clues)}')
        if (key := key_for_a_string(kind)) in shared and all(key in _own_keys(kind, clue) for clue in clues):
            raise InputError(f"every clue has its own '{key}'; move the rule's '{key}' into the clues")
        rules = []
        for number, clue in enumerate(clues, 1):
            with at(f"clue {number}"):
                rules.append(self._rule(kind, {**shared, **_own_keys(kind, clue)}))
        return rules

    def _keys_for(self, kind: type[Rule], table: ClueTable, shared: Table) -> dict[str, Any]:
        """Another rule's clue, in the keys of this kind. Its number goes with it if the entry gives none."""
        own_keys = keys_of(kind)
        if table.place and all(key in own_keys for key in table.place):
            keys = dict(table.place)
        else:
            keys = _own_keys(kind, table.cells_on(self._layout))
        for key in VALUE_KEYS:
            if key in own_keys and key not in shared and table.number is not None:
                table.require_plain_number()
                keys[key] = table.clue
        return keys

    def _rule(self, kind: type[Rule], values: Table) -> Rule:
        values, lenders = dict(values), set()
        for field in fields_of(kind):
            source = values.get(field.key)
            if field.hint in _LISTS_OF_CELLS and isinstance(source, str) and id_in(source) in self._by_id:
                if field.key == "cells" and forms_of(kind) and forms_of(kind) <= LINES:
                    raise InputError(f"cells: a line needs an order; write clues = {quoted(source)} instead")
                values[field.key] = self._borrowed(source, field.hint)
                lenders.add(id_in(source))
        values = kind.from_drawings(values, self._layout)
        for field in fields_of(kind):
            if field.required and field.key not in values:
                raise InputError(f"'{field.key}' is missing ({field.help})")
        rule = kind(**by_field_name(kind, values))
        return replace(rule, _lenders=frozenset(lenders)) if lenders else rule

    def _borrowed(self, source: str, hint: object) -> Cells | tuple[Cells, ...]:
        """Another rule's clues, for a key such as `walls`, or all their cells, for one such as `through`."""
        groups = tuple(table.cells_on(self._layout) for table in self._clues_by_id.to_borrow(source))
        if hint in _LISTS_OF_GROUPS:
            return groups
        return tuple(dict.fromkeys(cell for group in groups for cell in group))


def origin_of(keys: Table) -> Origin:
    """The keys of an entry that hold for all its clues are part of a guess."""
    guessed = typed(keys, "guessed", bool, False)
    return Origin(
        typed(keys, "style", str, ""),
        guessed,
        sentences_under("sentences", keys),
        sentences_under("partly", keys),
        frozenset(keys.keys() - {"kind", "id", "clues", "rules", *ORIGIN_KEYS} if guessed else ()),
    )


def sentences_under(key: str, table: Table) -> tuple[str, ...]:
    written = table.get(key, [])
    with at(key):
        return sentences_in(coerce([written] if isinstance(written, str) else written, tuple[str, ...]))


def _without_on_values(kind: type[Rule], clue: object) -> object:
    """A clue may repeat its entry's `on = "values"`."""
    if not isinstance(clue, Mapping):
        return clue
    keys = known_keys(clue, [*keys_of(kind), "on"])
    if not reads_values(kind, keys.pop("on", "values")):
        raise InputError("on: the rule reads values, so a clue that reads digits needs a rule of its own")
    return keys


def _own_keys(kind: type[Rule], clue: object) -> dict[str, Any]:
    """The keys that one clue gives to its rule."""
    if isinstance(clue, Mapping):
        return known_keys(clue, keys_of(kind))
    key = key_for_a_string(kind)
    if key is None:
        wanted = ", ".join(keys_of(kind)) or "none"
        raise InputError(f"a clue of this kind is a table and not just cells; its keys are: {wanted}")
    if isinstance(clue, tuple) and len(clue) == 1:
        clue = str(clue[0])  # It then suits a key for one cell too.
    return {key: [clue] if _is_list_of_lines(kind, key) else clue}


def all_entries(entries: object, depth: int = 1) -> Iterator[Table]:
    """With the nested ones. Whatever is malformed is passed over here, and refused when it is read."""
    limits.enforce(depth, limits.NESTING, "levels of nested rules")
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, Mapping):
            yield entry
            if "rules" in (keys := _by_canonical_key(entry)):
                yield from all_entries(keys["rules"], depth + 1)


def _by_canonical_key(entry: Table) -> Table:
    return {canonical(key): value for key, value in entry.items()}
