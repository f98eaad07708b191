"""A clause that no phrase reads, as an expression of the rule language. Its parts are in conditions.toml."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from encoders.formats.prose.tables import Pattern, PhraseEntry, Words, entry_of, pattern_of, table

KIND = "custom"
ALL_MARKS = "{id}"
"""It stands in an expression for the id of its rule, until the style is known."""

_COUNTED = ("digit", "cell", "orthogonal", "adjacent")


@dataclass(frozen=True)
class Scope:
    entry: PhraseEntry
    group: str
    each: str = ""
    value: str = ""
    otherwise: str = ""
    pairs: bool = False


@dataclass(frozen=True)
class _Part:
    """A test, a quantity or a value."""

    needs: Pattern
    words: Pattern | None
    says: str
    of_pairs: bool = False
    of_digits: bool = False
    among_marks: bool = False
    only_of: str = ""


class _Test(NamedTuple):
    """An expression that holds of one group. With a `loop`, it must hold in each round of that."""

    says: str
    loop: str = ""

    def __str__(self) -> str:
        return f"all({self.says} for {self.loop})" if self.loop else self.says


@cache
def scopes() -> list[Scope]:
    found = []
    for keys in map(dict, table("conditions")["scope"]):
        own = {key: keys.pop(key) for key in ("group", "each", "value", "otherwise", "pairs") if key in keys}
        found.append(Scope(entry_of({"kind": KIND, **keys}), **own))
    return found


@cache
def _parts(sort: str) -> list[_Part]:
    def part(needs: str, words: str = "", **keys: Any) -> _Part:
        return _Part(pattern_of(needs), pattern_of(words) if words else None, **keys)

    return [part(**keys) for keys in table("conditions")[sort]]


def _fillers(scope: Scope, clause: Sequence[str]) -> Words:
    """Of pairs, 2 is one too if it counts their cells."""
    written = table("conditions")
    counts = {word for word, after in pairwise(clause) if word == "2" and after in _COUNTED}
    of_pairs = {*written["pair_fillers"].split(), *counts} if scope.pairs else set()
    return frozenset(written["fillers"].split()) | of_pairs


def expression(scope: Scope, size: int, words: Sequence[str], clause: Sequence[str]) -> str | None:
    """What the words, which are all that the scope left of the clause, demand of its cells."""
    is_negated = words.count("not") == 1
    text = " ".join(word for word in words if not (is_negated and word in ("not", "may")))
    reader = _Reader(scope, _amounts_in(clause), _fillers(scope, clause), is_negated)
    if not (test := reader.test(text) or reader.one_of_two(text, ("or", "all") in pairwise(clause))):
        return None
    says = str(_Test(f"not ({test.says})" if is_negated else test.says, test.loop))
    says = str(_Test(says, scope.each))
    if reads_labels(says):
        says = f"label == '' or {says}"
    return says.replace("{xs}", scope.group).replace("{size}", str(size))


def _amounts_in(words: Sequence[str]) -> Words:
    """The numbers that do not just count cells, as the 2 does in "the sum of 2 digits"."""
    followed = pairwise([*words, ""])
    return frozenset(word for word, after in followed if word.isdecimal() and after not in _COUNTED)


def may_be_of_only_some(text: str) -> bool:
    return bool(pattern_of("|".join(table("conditions")["of_only_some"])).search(text))


def reads_labels(require: str) -> bool:
    return bool(re.search(r"\bclue\b", require))


@dataclass(frozen=True)
class _Reader:
    scope: Scope
    amounts: Words
    fillers: Words
    is_negated: bool

    def test(self, text: str) -> _Test | None:
        if self.scope.otherwise and self._is_spent(text):
            return _Test(self.scope.otherwise)
        for _, says, rest in self._found("test", text):
            if self._is_spent(rest) and not self.scope.value:
                return _Test(says)
        for part, quantity, rest in self._found("quantity", text):
            if test := self._with_value(quantity, rest, part.among_marks):
                return test
        return self._of_digits(text)

    def one_of_two(self, text: str, is_of_all: bool) -> _Test | None:
        """In "odd or prime" each digit has the choice, but in "all odd or all prime" the group has."""
        for join in re.finditer(" or ", text):
            first, second = self.test(text[: join.start()]), self.test(text[join.end() :])
            if first and second and first.loop == second.loop and not self.is_negated:
                if is_of_all:
                    return _Test(f"({first} or {second})")
                return _Test(f"({first.says} or {second.says})", first.loop)
        return None

    def _with_value(self, quantity: str, text: str, only_among_marks: bool) -> _Test | None:
        if self.scope.value:
            is_whole = self._is_spent(text) and not only_among_marks
            return _Test(f"{quantity} == {self.scope.value}") if is_whole else None
        for value, says, rest in self._found("value", text):
            if not self._is_spent(rest) or (only_among_marks and not value.among_marks):
                continue
            if not quantity.startswith(value.only_of):
                continue
            says = says.replace("{x}", f"({quantity})" if " " in quantity and "%" in says else quantity)
            if not value.among_marks:
                return _Test(says)
            if self.scope.group == "cells":
                other = quantity.replace("{xs}", "other")
                return _Test(says.replace("{other}", other), f"other in {ALL_MARKS}.clues[:index]")
        return None

    def _of_digits(self, text: str) -> _Test | None:
        """Marks may hold only such digits, or none. Other cells, and a pair, may only not all hold them."""
        for value, says, rest in self._found("value", text):
            if value.of_digits and self._is_spent(rest):
                test = _Test(says.replace("{x}", "c"), "c in {xs}")
                is_not_all = self.is_negated and (self.scope.pairs or "only" in text.split())
                if self.scope.entry.about and not (self.scope.each or self.scope.value or is_not_all):
                    return test
                if self.is_negated:
                    return _Test(str(test))
        return None

    def _found(self, sort: str, text: str) -> Iterator[tuple[_Part, str, str]]:
        """Each part that is in the text, its expression with the numbers in it, and the rest of the text."""
        for part in _parts(sort):
            for match in part.needs.finditer(text) if self.scope.pairs or not part.of_pairs else ():
                numbers = [number for number in match.groupdict().values() if number]
                rest = f"{text[: match.start()]}{text[match.end() :]}"
                rest = part.words.sub("", rest) if part.words else rest
                if self.amounts.issuperset(numbers):
                    yield part, part.says.replace("{n}", ", ".join(numbers)), " ".join(rest.split())

    def _is_spent(self, text: str) -> bool:
        return self.fillers.issuperset(text.split())
