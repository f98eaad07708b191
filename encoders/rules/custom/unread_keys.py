"""A further key of a clue must have an effect, or else a slip such as `totl = 5` would pass in silence."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from encoders.errors import InputError, at, quoted
from encoders.language.parsing import parse
from encoders.model.fields import cells_in
from encoders.model.frozen import FrozenMap
from encoders.model.puzzle import Puzzle
from encoders.model.rule import CELLS_IN_A_NAME
from encoders.rules.custom.clue_table import PLACES, ClueTable
from encoders.rules.custom.rule import Custom

_STANDARD_KEYS = ("cells", "clue", *PLACES)


def refuse_unread_keys(puzzle: Puzzle) -> None:
    """This is for a file as it was written. The workbench may well take away the rule that reads a key."""
    rules = _custom_rules(puzzle)
    for rule in rules:
        read = _names_read(rule, rules)
        for table in () if isinstance(rule.clues, str) else rule.clues:
            if keys := _unread_keys(rule, table, read):
                with at(f"{rule._heading()} {table.where(CELLS_IN_A_NAME)}".rstrip()):
                    raise _unread(keys[0], table, read)


def without_unread_keys(puzzle: Puzzle) -> Puzzle:
    """The same puzzle in a form that a file may have, after rules were taken out of it."""
    rules = _custom_rules(puzzle)
    return replace(puzzle, rules=tuple(_tidied(rule, rules) for rule in puzzle.rules))


def _tidied(rule: Any, rules: Sequence[Custom]) -> Any:
    if rule.parts():
        return replace(rule, rules=tuple(_tidied(part, rules) for part in rule.parts()))
    if not isinstance(rule, Custom) or isinstance(rule.clues, str):
        return rule
    read = _names_read(rule, rules)
    tables = []
    for table in rule.clues:
        unread = _unread_keys(rule, table, read)
        kept = FrozenMap({key: item for key, item in table.others.items() if key not in unread})
        tables.append(replace(table, others=kept))
    return replace(rule, clues=tuple(tables))


def _custom_rules(puzzle: Puzzle) -> list[Custom]:
    return [rule for rule in puzzle.all_rules() if isinstance(rule, Custom)]


def _unread_keys(rule: Custom, table: ClueTable, read: Collection[str]) -> list[str]:
    return [key for key in table.others if key not in read and not _is_only_drawn(rule, table, key)]


def _names_read(rule: Custom, rules: Sequence[Custom]) -> set[str]:
    """The names in its expression, and in those of the rules that take over its clues."""
    read = set(parse(rule.require).names()) if rule.require is not None else set()
    for other in rules:
        if rule.rule_id and other.clues == rule.rule_id:
            read |= _names_read(other, rules)
    return read


def _is_only_drawn(rule: Custom, table: ClueTable, key: str) -> bool:
    """Whether the key holds further cells of a rule that does nothing but draw."""
    return rule.require is None and rule.shape is not None and any(cells_in(table.others[key]))


def _unread(key: str, table: ClueTable, read: Collection[str]) -> InputError:
    candidates = sorted({*_STANDARD_KEYS, *read} - set(table.others))
    if nearest := get_close_matches(key.lower(), candidates, n=1):
        advice = f"did you mean '{nearest[0]}'?"
    elif table.clue is None and not any(cells_in(table.others[key])):
        advice = "a clue's number goes under 'clue'"
    else:
        advice = "use it in 'require', or remove it"
    return InputError(f"no expression reads the key {quoted(key)}; {advice}")
