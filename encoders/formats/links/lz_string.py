"""LZ-String, in its base64 flavour: LZW on UTF-16 code units, at six bits a character."""

import string
from io import StringIO
from typing import NamedTuple
from urllib.parse import unquote

from encoders import limits
from encoders.errors import InputError

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {letter: f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
_BYTE, _WORD, _END = 0, 1, 2
"""The first three codes: a new character of 8 bits, one of 16, and the end."""


class Unpacked(NamedTuple):
    text: str
    fault: str
    """Why there is no text, if there is none."""
    letters_left: int
    """How much of the payload was not reached. Any damage lies before that part."""


def compress(text: str) -> str:
    """`text` must be ASCII, which JSON can always be."""
    codes: dict[str, int] = {}
    bits = []
    position, previous = 0, ""

    def send(number: int, width: int) -> None:
        bits.append(f"{number:0{width}b}"[::-1])

    while position < len(text):
        letter, end, width = text[position], position + 1, (len(codes) + 3).bit_length()
        is_new = letter not in codes
        # In the order in which the reader learns them.
        for phrase in (letter, previous + letter):
            codes.setdefault(phrase, len(codes) + 3)
        if is_new:
            send(_BYTE, width)
            send(ord(letter), 8)
        else:
            while end < len(text) and text[position : end + 1] in codes:
                end += 1
            send(codes[text[position:end]], width)
        position, previous = end, text[position:end]
    send(_END, (len(codes) + 3).bit_length())
    stream = "".join(bits) + "0" * 6
    packed = "".join(_ALPHABET[int(stream[start : start + 6], 2)] for start in range(0, len(stream) - 5, 6))
    return packed + "=" * (-len(packed) % 4)


def decompress(payload: str) -> str:
    unpacked = unpack(letters_of(payload))
    if unpacked.fault:
        raise InputError(unpacked.fault)
    return unpacked.text


def letters_of(payload: str) -> str:
    """Plain base64 letters, also from the URI flavour, percent-encoding, and a space where a + was."""
    letters = unquote(payload).replace(" ", "+").replace("-", "/").rstrip("=")
    if not set(letters) <= _BITS.keys():
        raise InputError("the link is mangled: its payload has characters that cannot be in one")
    return letters


def unpack(letters: str) -> Unpacked:
    bits = StringIO("".join(_BITS[letter] for letter in letters))
    text, fault = "", ""
    try:
        text = _text_in(bits)
    except EOFError:
        fault = "the link is cut short: its payload ends too early"
    except IndexError:
        fault = "the link is mangled: its payload does not unpack"
    return Unpacked(text, fault, len(letters) - bits.tell() // 6)


def _text_in(bits: StringIO) -> str:
    """A code that names no phrase raises `IndexError`."""
    phrases = ["", "", ""]  # The first three codes stand for no phrase.
    pieces: list[str] = []
    length = 0
    while (code := _take(bits, len(phrases).bit_length())) != _END:
        if code in (_BYTE, _WORD):
            phrases.append(chr(_take(bits, 8 if code == _BYTE else 16)))
            code = len(phrases) - 1
        # A code may name the very phrase that this step defines: the last piece and its first letter.
        piece = pieces[-1] + pieces[-1][0] if code == len(phrases) else phrases[code]
        if pieces:
            phrases.append(pieces[-1] + piece[0])
        pieces.append(piece)
        length += len(piece)
        limits.enforce(length, limits.UNPACKED_CHARACTERS, "characters unpacked from a link")
    # Characters beyond U+FFFF arrive as two code units each.
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _take(bits: StringIO, width: int) -> int:
    taken = bits.read(width)
    if len(taken) < width:
        raise EOFError
    return int(taken[::-1], 2)
