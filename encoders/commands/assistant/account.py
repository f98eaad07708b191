"""Each rule beside the sentences that it claims to state."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from encoders.commands import views
from encoders.formats.native.puzzle_writer import rule_table, toml_value
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.verdict_scope import sentences
from encoders.rules.digits.givens import Givens, given_digits
from encoders.rules.expressions.custom import Custom

_NOT_LISTED = ("kind", "style", "colour", "shape", "text", "sentences", "partly")


def rules_beside_sentences(puzzle: Puzzle) -> Iterator[str]:
    """What a person needs in order to judge whether the rules say what the prose does."""
    prose = set(sentences(puzzle.rules_text))
    alike: dict[tuple[str, str, str | None, str], list[Rule]] = defaultdict(list)
    for rule in puzzle.rules:
        if type(rule) is Givens:
            continue
        stated = [each for each in (*rule.origin.sentences, *rule.origin.partly) if each in prose]
        alike[rule.kind, rule.origin.style, rule_table(rule).get("require"), " ".join(stated)].append(rule)
    backed = [f'"{stated}" is {_in_full(rules)}' for (*_, stated), rules in alike.items() if stated]
    givens = given_digits(puzzle)
    lists = {
        "Given digits": [", ".join(f"{cell} = {digit}" for cell, digit in givens.items())] if givens else [],
        "Sentences, each with its rule": backed,
        "Rules that no sentence backs": [_in_full(alike[key]) for key in alike if not key[-1]],
        "Definitions": [f"{name} = {meaning}" for name, meaning in puzzle.definitions.items()],
        "Drawn, but not applied": [style.name for style in puzzle.reading.styles],
        "Sentences that are said to need no rule": puzzle.reading.sentences,
        "Sentences that no rule claims, or only in part": puzzle.unread,
    }
    for title, items in lists.items():
        if items:
            yield from views.titled_list(title, items)


def _in_full(rules: Sequence[Rule]) -> str:
    """Rules of one kind: the keys that they share, and then each one's own. No picture shows them all."""
    first = rules[0]
    words = first.kind if len(rules) == 1 else f"{len(rules)} x {first.kind}"
    if first.origin.style:
        words += f" on the {first.origin.style}"
    if isinstance(first, Custom) and first.require is None:
        words += ", which only draws"
    keys = [_keys_of(rule) for rule in rules]
    shared = [key for key in keys[0] if all(key in others for others in keys)]
    own = [", ".join(key for key in each if key not in shared) for each in keys]
    return "; ".join([words, *shared, *(f"({each})" for each in own if len(rules) > 1)])


def _keys_of(rule: Rule) -> list[str]:
    table = rule_table(rule)
    return [f"{key} = {toml_value(value)}" for key, value in table.items() if key not in _NOT_LISTED]
