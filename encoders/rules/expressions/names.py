"""The names that a puzzle's definitions, layers and ids give to its expressions."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from encoders.errors import InputError, at, blaming, quoted
from encoders.language.checking import check_definitions
from encoders.language.expression import Definition
from encoders.language.parsing import is_name, parse_definition
from encoders.language.scope import ListedClue, Scope
from encoders.model.layers.layer import Layer
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.expressions.shared_clues import CluesById


class Names(NamedTuple):
    scope: Scope
    clues: CluesById
    """It knows more of a clue than the scope does: its place outside the grid, and its further keys."""


def names_of(puzzle: Puzzle) -> Names:
    """Made and checked once for each puzzle."""
    with blaming(puzzle):  # The rule that asks first is not at fault.
        return puzzle.shared(Names, lambda: _gather(puzzle))


def _gather(puzzle: Puzzle) -> Names:
    layout = puzzle.layout
    definitions = [parse_definition(heading, text) for heading, text in puzzle.definitions.items()]
    definitions += _definitions_of_rules(puzzle, [definition.name for definition in definitions])
    rules_by_id = _rules_by_id(puzzle)
    taken = _own_names(puzzle, definitions, list(rules_by_id))
    clues = CluesById(layout, rules_by_id, rules_by_id.__getitem__)
    marks_by_id = {}
    for rule_id in rules_by_id:
        with at(f"the rule with the id {quoted(rule_id)}"):
            marks_by_id[rule_id] = tuple(
                ListedClue(each.cells_on(layout), each.number) for each in clues.of(rule_id)
            )
    scope = Scope(layout, {each.name: each for each in definitions}, _layers(puzzle, taken), marks_by_id)
    check_definitions(scope)
    return Names(scope, clues)


def _definitions_of_rules(puzzle: Puzzle, hidden: Sequence[str]) -> list[Definition]:
    found: dict[str, tuple[Rule, Definition]] = {}
    for rule in puzzle.all_rules():
        for heading, text in rule.definitions().items():
            definition = parse_definition(heading, text)
            if definition.name in found:
                raise InputError(
                    f"{found[definition.name][0].kind} and {rule.kind} both define {heading}; "
                    "say under [definitions] what it is with both"
                )
            if definition.name not in hidden:
                found[definition.name] = rule, definition
    return [definition for _, definition in found.values()]


def _rules_by_id(puzzle: Puzzle) -> dict[str, list[Rule]]:
    """Several rules have one id only if one entry stands for them all, by listing their clues."""
    found = {}
    for siblings in [puzzle.rules, *(rule.parts() for rule in puzzle.all_rules())]:
        for (rule_id, _), rules in groupby(siblings, lambda rule: (rule.rule_id, rule.full_kind)):
            if rule_id in found:
                raise id_used_twice(rule_id)
            if rule_id:
                found[rule_id] = list(rules)
    return found


def id_used_twice(rule_id: str) -> InputError:
    return InputError(f"two rules have the id {quoted(rule_id)}; list all the clues in one, or rename one")


def _own_names(puzzle: Puzzle, definitions: Sequence[Definition], ids: Sequence[str]) -> dict[str, str]:
    """What each name that the file chose stands for. No name may stand for two things."""
    claims = [(layer.name, "a layer") for layer in puzzle.layers if layer.is_named_by_setter]
    claims += [(definition.name, "a definition") for definition in definitions]
    claims += [(rule_id, "a rule's id") for rule_id in ids]
    taken: dict[str, str] = {}
    for name, what in claims:
        if name in taken:
            raise InputError(f"{quoted(name)} is the name of {taken[name]} and of {what}; rename one of them")
        if not is_name(name):
            raise InputError(f"{quoted(name)} cannot be {what}; use letters, digits and _, as in big_cages")
        if Scope(puzzle.layout).cell_named(name):
            raise InputError(f"{quoted(name)} is the name of a cell, so it cannot be {what}")
        taken[name] = what
    return taken


def _layers(puzzle: Puzzle, taken: Mapping[str, str]) -> dict[str, Layer[Any, Any]]:
    """A layer whose name the file did not choose gives way to the file's own names."""
    layers = {}
    for layer in puzzle.layers:
        name = layer.name_in_expressions
        if layer.is_named_by_setter or name not in taken:
            layers[name] = layer
    return layers
