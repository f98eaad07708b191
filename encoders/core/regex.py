"""Regular expressions over digits, as automata with a state for each symbol (Glushkov, 1961)."""

import re
from collections import deque
from functools import reduce
from typing import NamedTuple

from encoders import limits
from encoders.errors import InputError, quoted

SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

_TOKEN = re.compile(r"\[\^?(?:[0-9A-Z](?:-[0-9A-Z])?)+\]|\{[0-9]{1,4}(?:,[0-9]{0,4})?\}|.")
_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


class Item(NamedTuple):
    """One of the `digits` or one of the `options`, from `least` to `most` times."""

    digits: frozenset[int]
    options: tuple[tuple["Item", ...], ...] = ()
    least: int = 1
    most: int | None = 1


def parse(pattern: str) -> Item:
    tokens = deque(_TOKEN.findall("".join(pattern.upper().split())))
    try:
        whole = _choice(tokens, depth=0)
        if tokens:
            raise InputError("a ) has no (")
    except InputError as error:
        raise InputError(f"the pattern {quoted(pattern)} is broken: {error}") from None
    limits.enforce(_length(whole), limits.PATTERN_SYMBOLS, "symbols in a pattern, with repeats written out")
    return whole


def _length(item: Item) -> int:
    inner = sum(_length(each) for option in item.options for each in option)
    return max(1, item.most or item.least) * max(1, inner)


def _choice(tokens: deque[str], depth: int) -> Item:
    limits.enforce(depth, limits.NESTING, "levels of brackets")
    options: list[list[Item]] = [[]]
    while tokens and tokens[0] != ")":
        if (token := tokens.popleft()) == "|":
            options.append([])
            continue
        item = _choice(tokens, depth + 1) if token == "(" else Item(_digits(token))
        if token == "(" and not (tokens and tokens.popleft()):
            raise InputError("a ( is not closed")
        options[-1].append(_repeated(item, tokens))
    return Item(frozenset(), tuple(map(tuple, options)))


def _digits(token: str) -> frozenset[int]:
    every = frozenset(range(len(SYMBOLS)))
    if token == ".":
        return every
    if token not in SYMBOLS and not (token[0] == "[" and len(token) > 1):
        raise InputError(f"{quoted(token)} cannot stand there")
    spans = [
        range(int(low, 36), int(high or low, 36) + 1) for low, high in re.findall(r"(\w)(?:-(\w))?", token)
    ]
    if not all(spans):
        raise InputError(f"a range in {token} runs backwards")
    return every.difference(*spans) if token.startswith("[^") else frozenset().union(*spans)


def _repeated(item: Item, tokens: deque[str]) -> Item:
    if tokens and tokens[0] in _REPEATS:
        least, most = _REPEATS[tokens.popleft()]
    elif tokens and tokens[0][0] == "{" and len(tokens[0]) > 1:
        numbers = tokens.popleft()[1:-1].split(",")
        least, most = int(numbers[0]), int(numbers[-1]) if numbers[-1] else None
        if most is not None and most < least:
            raise InputError(f"{{{least},{most}}} runs backwards")
    else:
        return item
    return item._replace(least=least, most=most)


class Positions:
    """State 0 is the start. Each other state is one symbol of the pattern, which has just been read."""

    def __init__(self, pattern: str) -> None:
        self._digits = [frozenset[int]()]
        self._following: list[set[int]] = [set()]
        self.accepting = self._add(parse(pattern), {0})

    def after(self, state: int, digit: int) -> list[int]:
        return sorted(each for each in self._following[state] if digit in self._digits[each])

    def _add(self, item: Item, before: set[int]) -> set[int]:
        """Let the item begin after these states, and give the states in which it can end."""
        for _ in range(item.least if item.most is not None else item.least - 1):
            before = self._add_once(item, before)
        if item.most is None:
            return self._add_loop(item, before) | (set() if item.least else before)
        ends = before
        for _ in range(item.most - item.least):
            before = self._add_once(item, before)
            ends = ends | before
        return ends

    def _add_once(self, item: Item, before: set[int]) -> set[int]:
        if not item.options:
            return {self._new_state(item.digits, before)}
        ends: set[int] = set()
        for option in item.options:
            ends |= reduce(lambda states, each: self._add(each, states), option, before)
        return ends

    def _add_loop(self, item: Item, before: set[int]) -> set[int]:
        """Once or more. A state that nothing leads to finds out how the item can begin."""
        probe = self._new_state(frozenset(), set())
        ends = self._add_once(item, before | {probe}) - {probe}
        for state in ends:
            self._following[state] |= self._following[probe]
        return ends

    def _new_state(self, digits: frozenset[int], before: set[int]) -> int:
        for state in before:
            self._following[state].add(len(self._digits))
        self._digits.append(digits)
        self._following.append(set())
        return len(self._digits) - 1
