"""The colours in links, which are written as in CSS."""

import colorsys
import re
from typing import Literal

_NAMED_COLOURS = {"black": "000000", "white": "ffffff", "red": "ff0000", "gray": "808080", "grey": "808080"}


def is_invisible(colour: object) -> bool:
    if str(colour) in ("transparent", "none"):
        return True
    rgba = _rgba(colour)
    return rgba is not None and rgba[3] == 0


def tone(colour: object) -> Literal["white", "grey", "red", "other"]:
    """The colour as a player would name it. Black counts as grey, and a transparent colour as white."""
    rgba = _rgba(colour)
    if rgba is None:
        return "other"
    red, green, blue, opacity = rgba
    if opacity == 0:
        return "white"
    hue, saturation, brightness = colorsys.rgb_to_hsv(red, green, blue)
    if saturation < 0.12 or brightness < 0.15:
        return "white" if brightness > 0.96 else "grey"
    return "red" if min(hue, 1 - hue) < 0.045 else "other"


def _rgba(colour: object) -> tuple[float, ...] | None:
    """Red, green, blue and opacity, each from 0 to 1. None if the colour cannot be read."""
    text = str(colour).strip().lower()
    digits = _NAMED_COLOURS.get(text, text.removeprefix("#"))
    if len(digits) == 1:
        digits *= 6
    elif len(digits) < 5:
        digits = "".join(digit + digit for digit in digits)
    if not re.fullmatch("[0-9a-f]{6}([0-9a-f]{2})?", digits):
        return None
    return tuple(byte / 255 for byte in bytes.fromhex(digits.ljust(8, "f")))
