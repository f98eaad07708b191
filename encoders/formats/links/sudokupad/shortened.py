"""SudokuPad's shortened JSON, in which keys are abbreviated and most quotes are left out."""

import json
import re
from typing import Any

_KEYS = {
    "ce": "cells",
    "cs": "cellSize",
    "re": "regions",
    "ca": "cages",
    "l": "lines",
    "a": "arrows",
    "o": "overlays",
    "u": "underlays",
    "v": "value",
    "wp": "wayPoints",
    "ct": "center",
    "c": "color",
    "c1": "borderColor",
    "c2": "backgroundColor",
    "w": "width",
    "h": "height",
    "r": "rounded",
    "th": "thickness",
    "hl": "headLength",
    "fs": "fontSize",
    "te": "text",
    "t": "title",
    "vd": "videos",
    "d": "duration",
}
_WORDS = {"t": "true", "f": "false", "true": "true", "false": "false", "null": "null"}
_PIECE = re.compile(
    r"""
      (?P<quoted> '(?:[^'\\]++|\\.)*+' )
    | (?P<plain> "(?:[^"\\]++|\\.)*+" )
    | (?P<key> [\w-]++ ) (?=:)
    | (?P<word> [^\s,:{}\[\]'"]++ )
    | (?P<slot> (?<=[\[,]) (?=,) | (?<=,) (?=\]) )
    """,
    re.VERBOSE | re.DOTALL,
)


def parse(text: str) -> Any:
    return json.loads(_PIECE.sub(_as_json, text), strict=False)


def _as_json(match: re.Match[str]) -> str:
    piece = match[0]
    if match["quoted"]:
        return _double_quoted(piece[1:-1])
    if match["key"]:
        return json.dumps(_KEYS.get(piece, piece))
    if match["word"]:
        return _word(piece, before=match.string[max(0, match.start() - 4) : match.start()])
    if match["plain"]:
        return piece
    return "{}"  # An empty slot in a list, as in [,,].


def _double_quoted(text: str) -> str:
    """From the inside of a string in single quotes. Only the escapes of quotes differ."""
    changes = {r"\'": "'", '"': r"\""}
    escaped = re.sub(r'\\.|"', lambda part: changes.get(part[0], part[0]), text)
    return f'"{escaped}"'


def _word(word: str, before: str) -> str:
    """A number, a constant, a colour without its #, or a string without quotes."""
    # Only its key tells a colour of six decimal digits from a number.
    follows_colour_key = re.search(r"[{,]c[12]?:$", before)
    if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?(e[-+]\d+)?", word) and not follows_colour_key:
        return word
    if word in _WORDS:
        return _WORDS[word]
    if re.fullmatch("[0-9A-Fa-f]{6}", word):
        return json.dumps(f"#{word}")
    return json.dumps(word)
