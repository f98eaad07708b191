"""The points of an SVG path, in which SudokuPad holds curved lines."""

import re
from itertools import pairwise

from encoders.formats.drawings.geometry import Point, between

_NUMBERS_TAKEN = {"m": 2, "l": 2, "h": 1, "v": 1, "q": 4, "c": 6}
_COMMAND = re.compile(r"([a-df-z])([^a-df-z]*)", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_PIECES_OF_A_CURVE = 6


def subpaths(path: str) -> list[list[Point]]:
    """The points of each unbroken part, as (y, x). There are none if it has arcs or shorthand curves."""
    parts: list[list[Point]] = [[(0, 0)]]
    for letter, text in _COMMAND.findall(path):
        command = letter.lower()
        numbers = [float(number) for number in _NUMBER.findall(text)]
        if command == "z":
            parts[-1].append(parts[-1][0])
            continue
        if command not in _NUMBERS_TAKEN or len(numbers) % _NUMBERS_TAKEN[command]:
            return []
        for first in range(0, len(numbers), _NUMBERS_TAKEN[command]):
            pen = parts[-1][-1]
            targets = _targets(letter, numbers[first : first + _NUMBERS_TAKEN[command]], pen)
            if command == "m" and first == 0:
                parts.append(targets)
            elif len(targets) == 1:
                parts[-1] += targets
            else:
                shares = (piece / _PIECES_OF_A_CURVE for piece in range(1, _PIECES_OF_A_CURVE + 1))
                parts[-1] += [_on_curve([pen, *targets], share) for share in shares]
    return [part for part in parts if len(part) > 1]


def _targets(letter: str, numbers: list[float], pen: Point) -> list[Point]:
    """The points that a command names. A small letter counts from the pen."""
    top, left = pen if letter.islower() else (0, 0)
    if letter in "hH":
        return [(pen[0], left + numbers[0])]
    if letter in "vV":
        return [(top + numbers[0], pen[1])]
    return [(top + y, left + x) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def _on_curve(controls: list[Point], share: float) -> Point:
    """A point of a Bézier curve, by de Casteljau's algorithm."""
    while len(controls) > 1:
        controls = [between(one, other, share) for one, other in pairwise(controls)]
    return controls[0]
