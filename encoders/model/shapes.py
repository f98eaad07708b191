"""How a rule looks, in terms that no renderer owns.

A colour is a name from the renderer's palette. A `meaning` is the shape's line in the terminal's legend;
the terminal shows only shapes that have one.
"""

from typing import Literal, NamedTuple

from encoders.model.cell import Cell, Cells

End = Literal["", "bulb", "circle", "diamond", "arrow"]


class Digit(NamedTuple):
    """A given digit."""

    cell: Cell
    digit: int


class Shade(NamedTuple):
    """A background colour."""

    cells: Cells
    colour: str
    meaning: str = ""


class Outline(NamedTuple):
    """A dashed outline, with a label in the corner of its first cell."""

    cells: Cells
    label: str = ""
    meaning: str = ""
    colour: str = "black"


class Line(NamedTuple):
    """A line through the centres of cells. Its width is a share of a cell's."""

    cells: Cells
    colour: str = "silver"
    width: float = 0.22
    start: End = ""
    end: End = ""
    label: str = ""
    meaning: str = ""


class Badge(NamedTuple):
    """A figure or a text at the middle of some cells, which may lie just outside the grid."""

    cells: Cells
    text: str = ""
    form: Literal["", "circle", "square"] = ""
    size: float = 0.4
    fill: str = "white"


class Pointer(NamedTuple):
    """A small arrowhead at the side or corner of a cell, in the direction (down, right)."""

    cell: Cell
    direction: tuple[int, int]
    inward: bool = False


class Note(NamedTuple):
    """Words under the grid, for a rule that has no place on it."""

    text: str


Shape = Digit | Shade | Outline | Line | Badge | Pointer | Note
