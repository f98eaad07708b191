"""Regular expressions over digits, as automata: a state is the sequence of items still to be matched."""

import re
from collections import deque
from typing import NamedTuple

from encoders import limits
from encoders.errors import InputError, quoted

SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

_TOKEN = re.compile(r"\[\^?(?:[0-9A-Z](?:-[0-9A-Z])?)+\]|\{\d{1,4}(?:,\d{0,4})?\}|.")
_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


class Item(NamedTuple):
    """One of the `digits` or one of the `options`, from `least` to `most` times."""

    digits: frozenset[int]
    options: tuple["State", ...] = ()
    least: int = 1
    most: int | None = 1


State = tuple[Item, ...]


def parse(pattern: str) -> State:
    tokens = deque(_TOKEN.findall("".join(pattern.upper().split())))
    try:
        whole = _choice(tokens, depth=0)
        if tokens:
            raise InputError("a ) has no (")
    except InputError as error:
        raise InputError(f"the pattern {quoted(pattern)} is broken: {error}") from None
    return (whole,)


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


def can_end(state: State) -> bool:
    return all(item.least == 0 or any(map(can_end, item.options)) for item in state)


def after(state: State, digit: int) -> list[State]:
    """What can be left to match once the digit has been read (Antimirov's partial derivatives)."""
    found = []
    for index, item in enumerate(state):
        if item.most != 0:
            again = item._replace(least=max(0, item.least - 1), most=item.most and item.most - 1)
            rest = (*([again] if again.most != 0 else []), *state[index + 1 :])
            found += [rest] if digit in item.digits else []
            found += [(*inner, *rest) for option in item.options for inner in after(option, digit)]
        if not can_end((item,)):
            break
    return list(dict.fromkeys(found))
