"""How the clues of a custom rule are drawn."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from encoders.errors import unknown
from encoders.model.cell import Cell, Cells
from encoders.model.colours import lightness, word_for
from encoders.model.fields import cells_in
from encoders.model.layout import KING, Layout, meet_at_a_point, step_between
from encoders.model.shapes import PALETTE, Badge, Gloss, Label, Line, Outline, Pointer, Shape
from encoders.rules.digits.outside import INWARDS
from encoders.rules.expressions.clue_table import STEPS, ClueTable

Figure = Literal["line", "cage", "circle", "square", "dot", "arrow", "outside"]

_USUAL_COLOURS = {"line": "silver", "cage": "black", "arrow": "grey"}
_DARK = ("black", "brown", "ink", "navy", "violet")


def figure_for(table: ClueTable, wanted: Figure | None) -> Figure | None:
    """A clue that has its place outside the grid is drawn there, unless its rule says otherwise."""
    if table.direction:
        return wanted or "arrow"
    return wanted or ("outside" if table.place else None)


def colour_for(figure: Figure, wanted: str | None) -> str:
    colour = in_palette(wanted) if wanted else _USUAL_COLOURS.get(figure, "white")
    if figure in ("circle", "square") and colour in _DARK:
        return "grey"  # The digit on it must stay legible.
    return colour


def shapes_of(
    table: ClueTable, figure: Figure, wanted_colour: str | None, meaning: str, layout: Layout
) -> Iterator[Shape]:
    """The figure with the clue's number, then the same figure on the cells of each further key."""
    colour = colour_for(figure, wanted_colour)
    cells, label = table.cells_on(layout), text_on(table)
    further = _further_cells(table)
    if not cells:
        return
    if figure == "outside":
        yield from _outside(table, cells, label, colour, layout)
    elif figure == "arrow" and table.direction:
        yield Pointer(cells[0], STEPS[table.direction])
        if label:
            yield Label(cells[0], label)
    elif figure == "arrow":
        yield from _arrow(cells, further, label, colour)
    else:
        yield from _on_cells(figure, cells, label, colour)
        for others in further:
            yield from _on_cells(figure, others, "", colour)
    inwards = _step_inwards(table, cells, layout) if figure == "outside" else None
    groups = (cells[:1],) if inwards else (cells, *further)
    yield Gloss(figure, groups, label, meaning, table.index or 0, inwards)


def _on_cells(figure: Figure, cells: Cells, label: str, colour: str) -> Iterator[Shape]:
    if figure == "line":
        yield Line(cells, colour, 0.1 if colour in _DARK else 0.22, label=label)
    elif figure == "cage":
        yield Outline(cells, label, colour=colour)
    elif figure == "dot" and meet_at_a_point(cells):
        yield Badge(cells, label, "circle", _dot_size(label), colour)
    else:
        form: Literal["circle", "square"] = "square" if figure == "square" else "circle"
        size = 0.3 if figure == "dot" else 0.78
        yield from (Badge((cell,), "", form, size, colour) for cell in cells)
        if label:
            yield Label(cells[0], label)


def _dot_size(label: str) -> float:
    if not label:
        return 0.24
    return 0.38 if len(label) < 3 else 0.6


def _arrow(cells: Cells, arms: list[Cells], label: str, colour: str) -> Iterator[Shape]:
    """An arm that begins beside the circle is joined to it."""
    yield Line(cells, colour, 0.05, "circle", "arrow", label)
    for arm in arms:
        start = cells[:1] if step_between(cells[0], arm[0]) in KING else ()
        yield Line((*start, *arm), colour, 0.05, end="arrow")


def _outside(table: ClueTable, cells: Cells, label: str, colour: str, layout: Layout) -> Iterator[Shape]:
    """The number stands one step before the first cell. Cells that do not start at the edge get a line."""
    step = _step_inwards(table, cells, layout)
    if step is None:
        yield Line(cells, "grey" if colour == "white" else colour, 0.05, end="arrow", label=label)
        return
    place = cells[0].shifted(-step[0], -step[1])
    if colour == "white" and label:
        yield Badge((place,), label, size=0.45)
    else:
        yield Badge((place,), label, "circle", 0.7, colour)
    if all(step):
        yield Pointer(place, step)


def _step_inwards(table: ClueTable, cells: Cells, layout: Layout) -> tuple[int, int] | None:
    """The step from outside the grid to the first cell, if the cells run straight on from there."""
    if table.place:
        return INWARDS[table.place.get("side") or table.place["direction"]]
    for down, right in INWARDS.values():
        is_straight = all(step_between(a, b) == (down, right) for a, b in pairwise(cells))
        if is_straight and not cells[0].group and cells[0].shifted(-down, -right) not in layout:
            return down, right
    return None


def text_on(table: ClueTable) -> str:
    return table.label or label_of(table.clue)


def label_of(clue: object) -> str:
    if isinstance(clue, tuple):
        return " ".join(map(label_of, clue))
    return "" if clue is None else str(clue)


def _further_cells(table: ClueTable) -> list[Cells]:
    """Each list of cells under its further keys."""
    return [cells for value in table.others.values() for cells in _lists_of_cells(value)]


def _lists_of_cells(value: object) -> Iterator[Cells]:
    if isinstance(value, tuple) and value:
        if isinstance(value[0], Cell):
            yield tuple(cells_in(value))
        else:
            yield from (each for item in value for each in _lists_of_cells(item))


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
