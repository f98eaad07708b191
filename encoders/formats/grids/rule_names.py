"""Noticing that words beside a grid name a rule, as the title "Anti-knight no. 4" does."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.verdict_scope import Ignored
from encoders.rules import registry
from encoders.rules.everyday_names import HINTS

_OTHER_NAMES = ("anti", "jigsaw", "irregular", "samurai", "toroidal", "latin square", "no boxes")
_CALLED = (
    "thermometer",
    "inequality",
    "quad",
    "disjoint",
    "region sum",
    "sukaku",
    "global mod",
    "ten line",
    "10 line",
    "arithmetic line",
)
"""The kinds' own other names. To load every kind for them would take longer than checking the grid."""
_ORDINARY_WORDS = (
    "givens rows columns boxes candidate table path unknown contains custom own expression "
    "and or min max 159 all-of any-of"
)
"""These name rules too, but in a title they seldom do."""
_MOST_WORDS_IN_A_NAME = 3


def words_of(text: str) -> list[str]:
    """In lower case. `boxRows`, `box_rows` and `Box rows` have the same words."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def joined(text: str) -> str:
    return "".join(words_of(text))


def names_a_rule(text: str) -> bool:
    return bool(_rules_in(text))


def with_rules_listed(puzzle: Puzzle, texts: Iterable[str]) -> Puzzle:
    """The puzzle, with each text that names a rule listed as not applied."""
    named = dict.fromkeys(
        Ignored("rule name", text=text.strip("# \t\r"))
        for text in texts
        if not _all_applied(_rules_in(text), puzzle)
    )
    if not named:
        return puzzle
    ignored = [*puzzle.ignored, *(each for each in named if each not in puzzle.ignored)]
    return replace(puzzle, reading=replace(puzzle.reading, ignored=ignored))


def _rules_in(text: str) -> set[str]:
    if re.match(r"[#\s]*[xX]( |$)", text):
        return {"diagonal"}  # An x further on may be a size, as in 9 x 9.
    if not re.search(r"(?<!\w)[a-z]{2}[a-z]*+(?!\d)|[a-z]{5}", text, re.IGNORECASE):
        return set()  # Most records have only numbers, and need not wait for the list of rules.
    words = words_of(text)
    phrases = {
        "".join(words[start : start + length]).removesuffix("s")
        for start in range(len(words))
        for length in range(1, _MOST_WORDS_IN_A_NAME + 1)
    }
    return phrases & _names()


def _all_applied(names: set[str], puzzle: Puzzle) -> bool:
    """A title may say that a killer is a killer, or that a jigsaw is a jigsaw."""
    if not names:
        return True
    applied = [word for rule in puzzle.rules for word in (joined(rule.kind), *words_of(rule.kind))]
    if puzzle.layout.boxes != Layout(puzzle.layout.height).boxes:
        applied += ["jigsaw", "irregular"]
    return names <= {name.removesuffix("s") for name in applied}


@cache
def _names() -> set[str]:
    names = {*registry.own_files(), *registry.plugin_kinds(), *HINTS}
    telling = names.union(_OTHER_NAMES, _CALLED).difference(_ORDINARY_WORDS.split())
    return {joined(name).removesuffix("s") for name in telling}
