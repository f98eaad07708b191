"""Warnings about a puzzle that is valid, but probably does not say what its writer meant."""

import ast
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from encoders.errors import InputError, quoted
from encoders.language import typos
from encoders.language.expression import Expression
from encoders.language.parsing import parse
from encoders.language.scope import Scope
from encoders.model.fields import cells_in
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.model.styles import Guess
from encoders.model.verdict_scope import guess_behind, sentences
from encoders.rules.expressions.clue_table import PLACES, ClueTable
from encoders.rules.expressions.custom import Custom, is_read
from encoders.rules.expressions.names import names_of
from encoders.rules.expressions.on_values import OnValues, takes_values

_STANDARD_KEYS = ("cells", "clue", *PLACES)


def lint(puzzle: Puzzle) -> Iterator[str]:
    rules = [rule for rule in puzzle.all_rules() if isinstance(rule, Custom)]
    scope = names_of(puzzle).scope
    for definition in scope.definitions.values():
        yield from _typos_in(definition.body, scope)
    for rule in rules:
        if rule.require is not None:
            yield from (f"{rule.heading()}: {typo}" for typo in _typos_in(parse(rule.require), scope))
        yield from _unread_keys(rule, _names_read(rule, rules))
    yield from _unread_values(puzzle)
    yield from broken_guesses(puzzle).values()
    yield from _stray_sentences(puzzle)


def _unread_values(puzzle: Puzzle) -> Iterator[str]:
    definitions = names_of(puzzle).scope.definitions
    if "value" not in definitions or any(isinstance(rule, OnValues) for rule in puzzle.all_rules()):
        return
    if is_read("value", puzzle):
        return
    if kinds := sorted({rule.kind for rule in puzzle.all_rules() if takes_values(type(rule))}):
        yield f'value(c) is defined, but no rule reads it; did you mean on = "values" for {", ".join(kinds)}?'


def _typos_in(expression: Expression, scope: Scope) -> Iterator[str]:
    for node in ast.walk(expression.tree):
        if isinstance(node, ast.expr) and typos.has_a_lone_number(node):
            yield str(expression.error(node, typos.FOR_A_LONE_NUMBER))
        if isinstance(node, ast.expr) and typos.is_a_house_off_the_grid(node, scope):
            yield str(expression.error(node, typos.FOR_A_HOUSE_OFF_THE_GRID))
    for run in typos.possible_runs(expression.tree, scope):
        yield str(expression.error(run, typos.FOR_A_DIFFERENCE_IN_A_LIST))


def _names_read(rule: Custom, rules: Sequence[Custom]) -> set[str]:
    """The names in its expression, and in those of the rules that take over its clues."""
    read = set(parse(rule.require).names()) if rule.require is not None else set()
    for other in rules:
        if rule.rule_id and other.clues == rule.rule_id:
            read |= _names_read(other, rules)
    return read


def _unread_keys(rule: Custom, read: Collection[str]) -> Iterator[str]:
    """Each key once, at the first clue that has it."""
    passed = set(read)
    for table in () if isinstance(rule.clues, str) else rule.clues:
        for key in table.others:
            if key == "forks" and len(set(table.cells)) == len(table.cells):
                continue  # It is one branch of a thermometer, which reads like any other line.
            if key not in passed and not _is_only_drawn(rule, table, key):
                passed.add(key)
                place = rule.heading(table)
                yield f"{place}: no expression reads the key {quoted(key)}; {_advice(key, table, read)}"


def _is_only_drawn(rule: Custom, table: ClueTable, key: str) -> bool:
    """Whether the key holds further cells of a rule that does nothing but draw."""
    return rule.require is None and rule.shape is not None and any(cells_in(table.others[key]))


def _advice(key: str, table: ClueTable, read: Collection[str]) -> str:
    if key == "forks":
        return "its cells go along each branch and back, so delete that key if your rule allows for this"
    candidates = sorted({*_STANDARD_KEYS, *read} - set(table.others))
    if nearest := get_close_matches(key.lower(), candidates, n=1):
        return f"did you mean '{nearest[0]}'?"
    if table.clue is None and not any(cells_in(table.others[key])):
        return "a clue's number goes under 'clue'"
    return "use it in 'require', or remove it"


def broken_guesses(puzzle: Puzzle) -> dict[Guess, str]:
    """A warning for each guess that the setter's stored solution breaks."""
    if not puzzle.reading.guessed or len(puzzle.solution) != len(puzzle.layout.all_cells):
        return {}
    if not puzzle.layout.has_digits(puzzle.solution.values()):
        return {}
    solution = Solution.of(puzzle.layout, puzzle.solution)
    warnings: dict[Guess, str] = {}
    for rule, bound in zip(puzzle.rules, puzzle.bound_rules, strict=True):
        if rule.origin.guessed and _needs_no_layer(rule, puzzle) and not bound.holds(solution):
            guess = guess_behind(rule)
            taken = f"{guess.style} = {guess.meaning.kind}" if guess.style else guess.meaning.kind
            clue = rule.name(puzzle.layout)
            warnings.setdefault(guess, f"the guess {taken} may be wrong: the stored solution breaks {clue}")
    return warnings


def _needs_no_layer(rule: Rule, puzzle: Puzzle) -> bool:
    """A stored solution has none. A rule that reads one is refused in a puzzle that lacks it."""
    try:
        return not puzzle.layers or not Puzzle(replace(puzzle.layout, region_size=0), [rule]).layers
    except InputError:
        return False


def _stray_sentences(puzzle: Puzzle) -> Iterator[str]:
    """A sentence that the file lists as stated must be in its prose, or it covers nothing."""
    origins = [rule.origin for rule in puzzle.all_rules()]
    listed = [sentence for origin in origins for sentence in (*origin.sentences, *origin.partly)]
    prose = set(sentences(puzzle.rules_text))
    for sentence in dict.fromkeys([*puzzle.reading.sentences, *listed]):
        if sentence not in prose:
            yield f"rules_text does not have the sentence {quoted(sentence, 100)}"
