"""From a colour as a setter writes it to the colour of the palette that is drawn."""

import colorsys
import re

from encoders.errors import unknown
from encoders.model.shapes import PALETTE

_DRAWN_AS = {
    "black": "black",
    "white": "white aliceblue azure floralwhite ghostwhite honeydew ivory lavenderblush linen mintcream "
    "oldlace seashell snow whitesmoke",
    "grey": "grey gray dimgray dimgrey slategray slategrey",
    "silver": "silver gainsboro",
    "red": "red crimson firebrick indianred mistyrose orangered salmon tomato",
    "orange": "orange coral sandybrown",
    "peach": "peach antiquewhite beige bisque blanchedalmond burlywood cornsilk moccasin navajowhite "
    "papayawhip peachpuff tan wheat",
    "yellow": "yellow gold goldenrod goldenrodyellow khaki lemonchiffon",
    "green": "green chartreuse forestgreen greenyellow lawngreen lime limegreen olive olivedrab olivegreen "
    "seagreen springgreen yellowgreen",
    "teal": "teal aqua aquamarine cadetblue cyan turquoise",
    "blue": "blue cornflowerblue deepskyblue dodgerblue powderblue royalblue skyblue steelblue",
    "navy": "navy midnightblue",
    "purple": "purple lavender orchid plum slateblue thistle",
    "violet": "violet blueviolet indigo rebeccapurple",
    "pink": "pink deeppink fuchsia hotpink magenta violetred",
    "brown": "brown chocolate maroon peru rosybrown saddlebrown sienna",
    "ink": "ink",
}
"""For each colour of the palette, the names that are drawn in it. With `_SHADE`, they cover those of CSS."""

_BY_NAME = {name: colour for colour, names in _DRAWN_AS.items() for name in names.split()}
_SHADE = re.compile("^(light|pale|medium|dark)")
_GREYS = ("black", "white", "grey", "silver")
_LEAST_SATURATION = 0.2
_HUE_WEIGHT = 8
"""The palette is pale, so a colour's hue says more than its lightness: #FF0000 must be red, not brown."""


def in_palette(colour: str) -> str:
    """The colour of the palette that stands for a name such as "light green", or for "#RRGGBB"."""
    if re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return _nearest(colour)
    name = _SHADE.sub("", re.sub(r"[\s_-]", "", colour.lower()))
    if name not in _BY_NAME:
        raise unknown("colour", colour, _BY_NAME)
    return _BY_NAME[name]


def _nearest(code: str) -> str:
    hue, lightness, saturation = _hls(code)

    def lightness_gap(name: str) -> float:
        return abs(_hls(PALETTE[name])[1] - lightness)

    def gap(name: str) -> float:
        turn = abs(_hls(PALETTE[name])[0] - hue)
        return _HUE_WEIGHT * min(turn, 1 - turn) + lightness_gap(name)

    if saturation < _LEAST_SATURATION or not 0.08 < lightness < 0.96:
        return min(_GREYS, key=lightness_gap)
    return min((name for name in PALETTE if name not in _GREYS), key=gap)


def _hls(code: str) -> tuple[float, float, float]:
    red, green, blue = (byte / 255 for byte in bytes.fromhex(code[1:]))
    return colorsys.rgb_to_hls(red, green, blue)
