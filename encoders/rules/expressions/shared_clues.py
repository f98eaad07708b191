"""The clues of the rules that have an `id`, for other rules to read."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from encoders import limits
from encoders.errors import InputError, quoted, unknown
from encoders.model.cell import Cell
from encoders.model.clues import HasOwnClues
from encoders.model.fields import cells_in
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.puzzle import Contextual
from encoders.model.rule import Rule
from encoders.rules.digits.composites import AnyOf
from encoders.rules.expressions.clue_table import PLACES, ClueTable

VALUE_KEYS = ("clue", "total", "digits")
"""The key of a built-in rule that expressions read as its `.clue`. No rule has two of them."""


def id_in(source: str) -> str:
    """Clues come from a rule, as in "maze", or from one of its keys, as in "maze.walls"."""
    return source.partition(".")[0]


class ListsClues(Contextual):
    """A rule whose clues are tables already."""

    @abstractmethod
    def clue_tables(self, by_id: "CluesById") -> Sequence[ClueTable]: ...

    @abstractmethod
    def with_clues(self, tables: Sequence[ClueTable]) -> Rule | None:
        """The rule with only these clues, if anything is left of it."""


class CluesById:
    """Finds the clues that go with an id. `rules_with` gives the rules that have one of the `ids`."""

    def __init__(self, layout: Layout, ids: Collection[str], rules_with: Callable[[str], Sequence[Rule]]):
        self._layout = layout
        self._ids = ids
        self._rules_with = rules_with
        self._found: dict[str, tuple[ClueTable, ...]] = {}
        self._begun: list[str] = []

    def of(self, rule_id: str) -> tuple[ClueTable, ...]:
        if rule_id not in self._found:
            self._require_usable(rule_id)
            self._begun.append(rule_id)
            tables = tuple(table for rule in self._rules_with(rule_id) for table in self.of_rule(rule))
            self._begun.pop()
            limits.enforce(len(tables), limits.LIST_ITEMS, "clues with one id")
            self._found[rule_id] = tables
        return self._found[rule_id]

    def to_borrow(self, source: str) -> tuple[ClueTable, ...]:
        """The clues for a rule that says `clues = "ID"`, or `clues = "ID.KEY"`."""
        rule_id, _, key = source.partition(".")
        tables = self.of(rule_id)
        if key:
            rules = [rule.on_digits for rule in self._rules_with(rule_id)]
            return tuple(table for rule in rules for table in _listed_under(key, rule))
        if tables:
            return tables
        raise InputError(f"clues: the rule with the id {quoted(rule_id)} has no clues")

    def _require_usable(self, rule_id: str) -> None:
        if rule_id not in self._ids:
            advice = 'A list of clues goes in square brackets, as in clues = ["r1c1 r1c2"]'
            raise InputError(f"clues: {str(unknown('id', rule_id, self._ids)).rstrip('?')}. {advice}")
        if rule_id in self._begun:
            raise InputError(f"clues: the rule with the id {quoted(rule_id)} takes its clues from itself")
        limits.enforce(len(self._begun), limits.NESTING, "rules that each take the clues of the next")

    def of_rule(self, rule: Rule) -> Sequence[ClueTable]:
        if isinstance(rule, ListsClues):
            return rule.clue_tables(self)
        if rule.origin.style and isinstance(rule, AnyOf):
            # The first choice has the lines as drawn, and the other joins those that cross.
            return self.of_rule(rule.parts()[0])
        if rule.parts():
            return [table for part in rule.parts() for table in self.of_rule(part)]
        return list(_of_built_in(rule.on_digits, self._layout))


def _of_built_in(rule: Rule, layout: Layout) -> Iterator[ClueTable]:
    keys = {field.key: value for field, value in rule.field_values()}
    if rule.clue_field:
        yield from _one_for_each(getattr(rule, rule.clue_field), keys)
    elif isinstance(rule, HasOwnClues) and "cells" not in keys:
        for clue in rule.clue_set(layout).clues:
            if clue.cells:
                yield ClueTable(clue.cells, clue=_value_at(clue.cells[0], keys))
    else:
        value = next((keys[key] for key in VALUE_KEYS if key in keys), None)
        place = {key: keys[key] for key in PLACES if key in keys}
        if len(place) == 2:
            yield ClueTable(place=FrozenMap(place), clue=value)
        elif cells := _listed_cells(rule, keys, layout):
            yield ClueTable(cells, clue=value)


def _listed_under(key: str, rule: Rule) -> Iterator[ClueTable]:
    keys = {field.key: value for field, value in rule.field_values()}
    usable = [name for name, value in keys.items() if any(cells_in(value)) and name not in ("clues", "rules")]
    if key not in usable:
        raise InputError(f"clues: {unknown('list of cells', key, usable)}")
    return _one_for_each([keys[key]] if isinstance(keys[key], Cell) else keys[key], keys)


def _one_for_each(items: Iterable[Any], keys: Mapping[str, Any]) -> Iterator[ClueTable]:
    """An item is a cell, or several, such as the two beside a wall."""
    for item in items:
        cells = (item,) if isinstance(item, Cell) else item
        yield ClueTable(cells, clue=_value_at(cells[0], keys))


def _listed_cells(rule: Rule, keys: Mapping[str, Any], layout: Layout) -> tuple[Cell, ...]:
    """As they are written, where one list has them all: a closed line ends on its first cell again."""
    concerned = rule.cells_concerned(layout)
    written: tuple[Cell, ...] = keys.get("cells") or ()
    return written if set(written) == set(concerned) else concerned


def _value_at(cell: Cell, keys: Mapping[str, Any]) -> Any:
    """What a rule writes in a cell, such as a given digit or a tile's number."""
    for table in keys.values():
        if isinstance(table, Mapping) and cell in table:
            return table[cell]
    return None
