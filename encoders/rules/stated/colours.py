"""From a colour as a setter writes it to the colour of the palette that is drawn."""

import re

from encoders.errors import unknown
from encoders.model.colours import lightness, word_for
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


def in_palette(colour: str) -> str:
    """The colour of the palette that stands for a name such as "light green", or for "#RRGGBB"."""
    if re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return _nearest(colour)
    name = _SHADE.sub("", re.sub(r"[\s_-]", "", colour.lower()))
    if name not in _BY_NAME:
        raise unknown("colour", colour, _BY_NAME)
    return _BY_NAME[name]


def _nearest(code: str) -> str:
    """The word counts for more than the lightness, since the palette is pale: #FF0000 is red, not brown."""
    alike = [name for name, drawn in PALETTE.items() if word_for(drawn) == word_for(code)]
    return min(alike, key=lambda name: abs(lightness(PALETTE[name]) - lightness(code)))
