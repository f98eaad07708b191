"""Colours, which are written as in CSS, and the words that players have for them."""

import colorsys
import re
from functools import lru_cache

Rgb = tuple[float, float, float]
"""Red, green and blue, each from 0 to 1."""

_HUES = {
    14: "red",
    42: "orange",
    68: "yellow",
    160: "green",
    186: "teal",
    250: "blue",
    303: "purple",
    345: "pink",
}
"""Each word, by the angle at which its hues end. Beyond the last they are red again."""
_LONGEST = 100
"""No colour needs more characters."""
_MOST_ALIKE = 0.09
"""Two colours look the same if no channel differs by more."""


def is_invisible(colour: object) -> bool:
    rgba = _rgba(str(colour or ""))
    return rgba is not None and rgba[3] == 0


def is_opaque(colour: str) -> bool:
    rgba = _rgba(colour)
    return rgba is not None and rgba[3] == 1


def is_blank(colour: str) -> bool:
    """Whether it leaves white paper as it is."""
    return not colour or is_invisible(colour) or word_for(colour) == "white"


@lru_cache(maxsize=1024)
def word_for(colour: str) -> str:
    """The colour as a player would name it, or "" if it cannot be read."""
    rgb = _on_white(colour)
    if rgb is None:
        return ""
    hue, saturation, brightness = colorsys.rgb_to_hsv(*rgb)
    if brightness < 0.2 or (brightness < 0.3 and saturation < 0.3):
        return "black"
    if saturation < 0.07 or (saturation < 0.15 and brightness < 0.8):
        return "white" if min(rgb) > 0.96 else "grey"
    word = next((word for end, word in _HUES.items() if hue * 360 < end), "red")
    return "brown" if word == "orange" and brightness < 0.7 else word


def code_for(colour: str) -> str:
    """The colour as it looks on white paper, as #RRGGBB, or "" if it cannot be read."""
    rgb = _on_white(colour)
    return "#" + bytes(round(255 * channel) for channel in rgb).hex().upper() if rgb else ""


def lightness(colour: str) -> float:
    return sum(_on_white(colour) or ()) / 3


def look_alike(one: str, other: str) -> bool:
    first, second = _on_white(one), _on_white(other)
    if first is None or second is None:
        return one == other
    gap = max(abs(mine - theirs) for mine, theirs in zip(first, second, strict=True))
    return gap <= _MOST_ALIKE and word_for(one) == word_for(other)


@lru_cache(maxsize=1024)
def _on_white(colour: str) -> Rgb | None:
    rgba = _rgba(colour)
    if rgba is None:
        return None
    red, green, blue = (1 - rgba[3] * (1 - channel) for channel in rgba[:3])
    return red, green, blue


@lru_cache(maxsize=1024)
def _rgba(colour: str) -> tuple[float, ...] | None:
    """Red, green, blue and opacity, each from 0 to 1. None if the colour cannot be read."""
    text = colour.strip().lower()
    if text == "none":
        return 0, 0, 0, 0
    digits = text.removeprefix("#")
    if len(digits) == 1:  # SudokuPad shortens black to #0 and white to #F, and may leave out the #.
        digits *= 6
    elif len(digits) < 5:
        digits = "".join(digit + digit for digit in digits)
    if re.fullmatch("[0-9a-f]{6}([0-9a-f]{2})?", digits):
        return tuple(byte / 255 for byte in bytes.fromhex(digits.ljust(8, "f")))
    return _css_rgba(text) if 0 < len(text) <= _LONGEST else None


def _css_rgba(text: str) -> tuple[float, ...] | None:
    from tinycss2.color4 import Color, parse_color

    try:
        colour = parse_color(text)
        channels = colour.to("srgb") if isinstance(colour, Color) else None
    except (NotImplementedError, ValueError):  # Such as lab(...), or color() with no arguments.
        return None
    return tuple(min(1.0, max(0.0, channel)) for channel in channels) if channels else None
