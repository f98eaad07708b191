"""The packed arguments of Interactive Sudoku Solver: sets of bits, and automata."""

import base64
import binascii
import string
from collections import defaultdict
from typing import Any

from encoders.errors import InputError

ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"

_BREAK = -1


def set_bits(text: str) -> list[int]:
    """The positions of the 1s, at six a character, lowest first."""
    if not set(text) <= set(ALPHABET):
        raise InputError("its packed bits are mangled")
    return [
        6 * place + bit
        for place, letter in enumerate(text)
        for bit in range(6)
        if ALPHABET.index(letter) >> bit & 1
    ]


def unpack_bytes(text: str) -> bytes:
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), "-_", validate=True)
    except (binascii.Error, ValueError):
        raise InputError("its packed text is mangled") from None


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._bits = "".join(f"{byte:08b}" for byte in data)
        self._position = 0

    @property
    def remaining(self) -> int:
        return len(self._bits) - self._position

    def take(self, width: int) -> int:
        if width > self.remaining:
            raise InputError("its packed automaton is cut short")
        self._position += width
        return int(self._bits[self._position - width : self._position] or "0", 2)


def unpack_automaton(text: str, digits: range) -> dict[str, Any]:
    """The fields of our `automaton` rule. The symbol after the last digit is a break between segments."""
    if not text:
        return {"transitions": (), "accept": ()}
    bits = _Bits(unpack_bytes(text))
    form, state_width, symbols = bits.take(2), bits.take(4) + 1, bits.take(4) + 1
    if form > 1:
        raise InputError("its packed automaton has an unknown form")
    starts, other_accepting = bits.take(state_width), bits.take(state_width)
    accepting_starts = bits.take(starts)
    # A state lists its moves after a mask of their symbols (form 1), or after their number.
    head_width = symbols if form else bits.take(4)
    meanings = dict(enumerate([*digits, _BREAK]))
    moves = defaultdict(list)
    state = 0
    while 0 < head_width <= bits.remaining:
        head = bits.take(head_width)
        for index in [index for index in range(symbols) if head >> index & 1] if form else range(head):
            symbol = index if form else bits.take((symbols - 1).bit_length())
            target = bits.take(state_width)
            if symbol in meanings:
                moves[state, target].append(meanings[symbol])
        state += 1
    return {
        "transitions": tuple((*pair, *on) for pair, on in moves.items()),
        "start": tuple(range(starts)),
        "accept": (
            *(s for s in range(starts) if accepting_starts >> s & 1),
            *range(starts, starts + other_accepting),
        ),
    }
