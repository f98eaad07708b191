"""Regular expressions over digits, as automata with a state for each symbol (Glushkov, 1961)."""

import re
from collections import deque
from typing import NamedTuple

from encoders import limits
from encoders.errors import InputError, quoted

SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

# A set of digits such as [^1-3], a repeat such as {2,5}, or any one character.
_TOKEN = re.compile(r"\[\^?(?:[0-9A-Z](?:-[0-9A-Z])?)+\]|\{[0-9]{1,4}(?:,[0-9]{0,4})?\}|.")
_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


class Item(NamedTuple):
    """A part of a pattern, which matches from `least` to `most` times (None is no limit).

    Each time it matches one of the `digits`, or one of the `options`, which are sequences of items.
    "[12]+" has the digits 1 and 2 and no upper limit. "(12|3)" has two options, of two items and of one.
    """

    digits: frozenset[int]
    options: tuple[tuple["Item", ...], ...] = ()
    least: int = 1
    most: int | None = 1


def parse(pattern: str) -> Item:
    """The pattern as one item. Spaces and case do not matter, and letters are the digits from 10 up."""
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
    """How many symbols the item has once its repeats are written out."""
    inner = sum(_length(each) for option in item.options for each in option)
    return max(1, item.most or item.least) * max(1, inner)


def _choice(tokens: deque[str], depth: int) -> Item:
    """Take tokens up to the next unmatched ")", and give the options that "|" separates among them."""
    limits.enforce(depth, limits.NESTING, "levels of brackets")
    options: list[list[Item]] = [[]]
    while tokens and tokens[0] != ")":
        if (token := tokens.popleft()) == "|":
            options.append([])
            continue
        if token == "(":
            item = _choice(tokens, depth + 1)
            if not tokens:
                raise InputError("a ( is not closed")
            tokens.popleft()
        else:
            item = Item(_digits(token))
        options[-1].append(_repeated(item, tokens))
    return Item(frozenset(), tuple(map(tuple, options)))


def _digits(token: str) -> frozenset[int]:
    every = frozenset(range(len(SYMBOLS)))
    if token == ".":
        return every
    if token not in SYMBOLS and not (token[0] == "[" and len(token) > 1):
        raise InputError(f"{quoted(token)} cannot stand there")
    listed: set[int] = set()
    for first, last in re.findall(r"(\w)(?:-(\w))?", token):
        low, high = SYMBOLS.index(first), SYMBOLS.index(last or first)
        if high < low:
            raise InputError(f"a range in {token} runs backwards")
        listed.update(range(low, high + 1))
    return every - listed if token.startswith("[^") else frozenset(listed)


def _repeated(item: Item, tokens: deque[str]) -> Item:
    """The item with the repeat, such as "*" or "{2,5}", that the tokens begin with, if there is one."""
    if tokens and tokens[0] in _REPEATS:
        least, most = _REPEATS[tokens.popleft()]
    elif tokens and tokens[0][0] == "{" and len(tokens[0]) > 1:
        numbers = tokens.popleft()[1:-1].split(",")
        least = int(numbers[0])
        most = int(numbers[-1]) if numbers[-1] else None
        if most is not None and most < least:
            raise InputError(f"{{{least},{most}}} runs backwards")
    else:
        return item
    return item._replace(least=least, most=most)


class Positions:
    """A pattern as a state machine, for `require_accepted`.

    State 0 is the start. Each other state is one symbol of the pattern, which has just been read. So "12*"
    has three states: the start, "read the 1" and "read a 2". The last two are `accepting`.
    """

    def __init__(self, pattern: str) -> None:
        self._digits = [frozenset[int]()]
        self._following: list[set[int]] = [set()]
        self.accepting = self._add(parse(pattern), {0})

    def after(self, state: int, digit: int) -> list[int]:
        """The states that can follow `state` on reading `digit`."""
        return sorted(each for each in self._following[state] if digit in self._digits[each])

    def _add(self, item: Item, before: set[int]) -> set[int]:
        """Let the item begin after these states, and give the states in which it can end."""
        if item.most is None:
            for _ in range(item.least - 1):
                before = self._add_once(item, before)
            ends = self._add_loop(item, before)
            return ends | before if item.least == 0 else ends
        for _ in range(item.least):
            before = self._add_once(item, before)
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
            states = before
            for each in option:
                states = self._add(each, states)
            ends |= states
        return ends

    def _add_loop(self, item: Item, before: set[int]) -> set[int]:
        """Add the item once or more. What follows a dummy state shows how the item can begin again."""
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
