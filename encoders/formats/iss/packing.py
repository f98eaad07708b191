"""The packed arguments of Interactive Sudoku Solver: sets of bits, and automata."""

import base64
import string
from collections import defaultdict
from collections.abc import Sequence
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


def pack_bytes(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def unpack_bytes(text: str) -> bytes:
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), "-_", validate=True)
    except ValueError:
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


def pack_bits(bits: Sequence[bool]) -> str:
    sixes = (bits[start : start + 6] for start in range(0, len(bits), 6))
    return "".join(ALPHABET[sum(bit << place for place, bit in enumerate(six))] for six in sixes)


def pack_automaton(
    transitions: Sequence[Sequence[int]],
    start: Sequence[int],
    accept: Sequence[int],
    digits: range,
    has_breaks: bool,
) -> str:
    """In form 0, which wants the starting states first and the accepting ones next."""
    starts = list(dict.fromkeys(start))
    order = dict.fromkeys([*starts, *accept, *(state for each in transitions for state in each[:2])])
    numbers = {state: number for number, state in enumerate(order)}
    alphabet = [*digits, _BREAK] if has_breaks else list(digits)
    symbols = {symbol: index for index, symbol in enumerate(alphabet)}
    if len(symbols) > 16 or not starts:
        raise InputError("ISS cannot state this puzzle's automaton")
    moves: dict[int, list[tuple[int, int]]] = {state: [] for state in order}
    for state, following, *on in transitions:
        moves[state] += [(symbols[symbol], numbers[following]) for symbol in on if symbol in symbols]
    state_width, head_width = len(order).bit_length(), max(map(len, moves.values())).bit_length()
    fields = [(0, 2), (state_width - 1, 4), (len(symbols) - 1, 4), (len(starts), state_width)]
    fields += [(len(set(accept) - set(starts)), state_width)]
    fields += [
        (sum((state in accept) << place for place, state in enumerate(starts)), len(starts)),
        (head_width, 4),
    ]
    for each in moves.values():
        fields.append((len(each), head_width))
        for symbol, target in each:
            fields += [(symbol, (len(symbols) - 1).bit_length()), (target, state_width)]
    bits = "".join(f"{value:0{width}b}" for value, width in fields if width)
    bits += "0" * (-len(bits) % 8)
    return pack_bytes(int(bits, 2).to_bytes(len(bits) // 8))
