"""Each rule beside the sentences that it claims to state."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from encoders.commands import views
from encoders.formats.native.puzzle_writer import rule_table
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.verdict_scope import sentences
from encoders.rules.digits.givens import Givens, given_digits

_ONLY_FOR_THE_PICTURE = ("kind", "cells", "clues", "style", "colour", "shape", "text", "sentences", "partly")
_MOST_VALUES = 3
_LONGEST_LIST = 9


def rules_beside_sentences(puzzle: Puzzle) -> Iterator[str]:
    """What a person needs in order to judge whether the rules say what the prose does."""
    prose = set(sentences(puzzle.rules_text))
    alike: dict[tuple[str, str, str | None, str], list[Rule]] = defaultdict(list)
    for rule in puzzle.rules:
        if type(rule) is Givens:
            continue
        stated = [each for each in (*rule.origin.sentences, *rule.origin.partly) if each in prose]
        alike[rule.kind, rule.origin.style, rule_table(rule).get("require"), " ".join(stated)].append(rule)
    backed = [f'"{stated}" is {_in_brief(rules)}' for (*_, stated), rules in alike.items() if stated]
    givens = given_digits(puzzle)
    lists = {
        "Given digits": [", ".join(f"{cell} = {digit}" for cell, digit in givens.items())] if givens else [],
        "Sentences, each with its rule": backed,
        "Rules that no sentence backs": [_in_brief(alike[key]) for key in alike if not key[-1]],
        "Definitions": [f"{name} = {meaning}" for name, meaning in puzzle.definitions.items()],
        "Sentences that are said to need no rule": puzzle.reading.sentences,
        "Sentences that no rule claims, or only in part": puzzle.unread,
    }
    for title, items in lists.items():
        if items:
            yield from views.titled_list(title, items)


def _in_brief(rules: Sequence[Rule]) -> str:
    """Rules of one kind, with their settings. A key that differs from clue to clue is in the picture."""
    values: dict[str, dict[str, None]] = defaultdict(dict)
    for rule in rules:
        for key, value in rule_table(rule).items():
            if key not in _ONLY_FOR_THE_PICTURE:
                is_long = isinstance(value, list) and len(value) > _LONGEST_LIST
                values[key][f"{len(value)} items" if is_long else json.dumps(value, ensure_ascii=False)] = (
                    None
                )
    shown = [key for key in values if len(values[key]) <= _MOST_VALUES]
    words = rules[0].kind if len(rules) == 1 else f"{len(rules)} x {rules[0].kind}"
    if rules[0].origin.style:
        words += f" on the {rules[0].origin.style}"
    return words + "".join(f"; {key} = {', '.join(values[key])}" for key in shown)
