"""What an export tells its reader: a name for each variable, and the rule that each part belongs to."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from encoders.core.terms import TRUE, Int, Lit, Term

_LONGEST_NAME = 90
_RESERVED = (
    "true false not and or xor ite distinct abs div mod let par as exists forall match assert exit push pop "
    "echo reset Int Bool Real Array String NUMERAL DECIMAL STRING BINARY HEXADECIMAL divisible "
    "select store min max rem implies iff if equiv equals to_int to_real is_int pi euler"
)
"""Words of SMT-LIB and of its solvers, which a file's own names might otherwise become."""


class Size(NamedTuple):
    variables: int
    constraints: int


class Section(NamedTuple):
    """A stretch of a formula. `rule` is a kind of rule, or a word such as "cells"; `title` is for people."""

    rule: str
    title: str
    start: Size


class Explanation:
    """Only a formula that is to be exported has one, so solving pays nothing for it."""

    def __init__(self) -> None:
        self.names: dict[Lit, str] = {TRUE: "true"}
        """By variable."""
        self.owner = ""
        """What `{rule}` stands for in a name: the rule or the layer that is being encoded."""
        self._uses = dict.fromkeys(_RESERVED.split(), 1)

    def new_name(self, pattern: str, values: Sequence[object] = ()) -> str:
        """A symbol of SMT-LIB that is not yet in use: ("{rule}_at_{}", [r1c2]) may give "loop_at_r1c2"."""
        stem = self.filled(pattern, values)
        if not stem[:1].isalpha():
            stem = f"x_{stem}"
        name = stem
        while name in self._uses:
            self._uses[stem] += 1
            name = f"{stem}_no{self._uses[stem]}"
        self._uses[name] = 1
        return name

    def filled(self, pattern: str, values: Sequence[object]) -> str:
        text = pattern.format(*map(_in_words, values), rule=self.owner)
        return re.sub("[^A-Za-z0-9]+", "_", text)[:_LONGEST_NAME].strip("_")

    def name_of(self, lit: Lit) -> str:
        name = self.names[abs(lit)]
        if lit > 0:
            return name
        return name.removeprefix("not_") if name.startswith("not_") else f"not_{name}"

    def joined(self, word: str, lits: Sequence[Lit]) -> str:
        """A pattern for "a and b" or "a or b". It lists the parts, unless that would be too long to read."""
        # The opening word shows how far a "not" reaches: "not_either_a_or_b", but "either_not_a_or_b".
        opening = "all_of_" if word == "and" else "either_"
        text = opening + f"_{word}_".join(map(self.name_of, lits))
        if len(text) <= _LONGEST_NAME and not re.search("_(and|or)_", "".join(map(self.name_of, lits))):
            return text
        return f"{{rule}}_{'all' if word == 'and' else 'any'}_of_{len(lits)}"


def sum_in_words(terms: Sequence[Term]) -> str:
    """Such as "r1c1 + 2 * r1c2 - r1c3"."""
    words = []
    for weight, unknown in terms:
        words.append("-" if weight < 0 else "+")
        words.append(unknown.name if abs(weight) == 1 else f"{abs(weight)} * {unknown.name}")
    return " ".join(words).removeprefix("+ ")


def _in_words(value: object) -> str:
    if isinstance(value, Int):
        return value.name
    if isinstance(value, int) and value < 0:
        return f"minus{-value}"
    if type(value) is tuple:  # A cell is a tuple too, but has words of its own.
        return "_".join(map(_in_words, value))
    return str(value)
