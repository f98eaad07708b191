"""A mark that has been recognised, before it is grouped with those that look like it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from encoders.formats.drawings.elements import Element
from encoders.model.layout import Layout
from encoders.model.styles import Form, Mark


class Look(NamedTuple):
    """`noun` is the heart of a style's name. `size` is the width of a line or a figure, if it matters."""

    form: Form
    noun: str
    colour: str = ""
    size: float = 0
    is_dashed: bool = False
    rim: str = ""
    """The colour of a hollow figure's rim, unless that is black or grey."""


class Finding(NamedTuple):
    """Marks of one look, and the elements that draw them."""

    look: Look
    marks: Sequence[Mark]
    parts: Sequence[Element]


def unrecognised(parts: Iterable[Element], colour: str, layout: Layout, noun: str = "shape") -> Finding:
    """One mark for elements that make no clue that we know."""
    elements = list(parts)
    cells = dict.fromkeys(cell for part in elements for cell in part.report.cells if cell in layout)
    return Finding(Look("shape", noun, colour), [Mark(tuple(cells))], elements)
