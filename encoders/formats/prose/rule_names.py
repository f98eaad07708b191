"""The names of rules in prose. They come from the kinds, and each becomes one word, such as little_killer."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from encoders.model.fields import canonical
from encoders.rules import registry

_SHAPES = ("line", "cage")


class Name(NamedTuple):
    kind: str
    settings: Mapping[str, object]
    word: str
    shape: str
    """The shape that the name ends in, if any. It stays a word of its own."""


@cache
def names_of_kinds(ordinary: frozenset[str]) -> dict[str, Name]:
    """Each by its letters alone. An `ordinary` word, such as "sequence", is a name only before a shape."""
    found = {}
    for kind, rule_class in registry.own_kinds().items():
        spellings = {canonical(name): keys for name, keys in {kind: {}, **rule_class.called}.items()}
        for spelling, settings in spellings.items():
            stem, _, shape = spelling.rpartition("-")
            if spelling not in ordinary and not (shape in _SHAPES and stem in spellings.keys() - ordinary):
                word = spelling.replace("-", "_").removesuffix("s")
                joined = f"rule_{word}" if word.isdecimal() else word
                found[word.replace("_", "")] = Name(kind, settings, joined, shape if shape in _SHAPES else "")
    return found


def _is_a_name(word: str, following: str) -> bool:
    """There is none in "an X sums to 10", or in "Puzzle 159"."""
    if word.startswith("rule_"):
        return following.startswith((":", "rule", "index", "sudoku", "constraint"))
    return not ("sum" in word and (following == "to" or following.isdecimal()))


def with_names_joined(words: list[str], names: Mapping[str, Name], longest: int = 3) -> Iterator[str]:
    start = 0
    while start < len(words):
        for end in range(min(start + longest, len(words)), start, -1):
            name = names.get(re.sub("s$", "", "".join(words[start:end])))
            if name and _is_a_name(name.word, "".join(words[end : end + 1])):
                yield from filter(None, (name.word, name.shape))
                break
        else:
            yield words[start]
        start = end
