"""How a rule looks, in terms that no renderer owns.

A colour is a name from `PALETTE`. A `meaning` is the shape's line in a legend; the terminal shows only
shapes that have one.
"""

import re
from collections.abc import Hashable
from typing import Literal, NamedTuple

from encoders.model.cell import Cell, Cells

PALETTE = {
    "black": "#000000",
    "white": "#FFFFFF",
    "grey": "#A0A0A0",
    "silver": "#CFCFCF",
    "red": "#FFB0B0",
    "orange": "#FFAA40",
    "peach": "#FFCCAA",
    "yellow": "#F0D848",
    "green": "#70DC70",
    "teal": "#35B5AD",
    "blue": "#7CC4F4",
    "navy": "#27479E",
    "purple": "#B9A4F2",
    "violet": "#8A3FC0",
    "pink": "#F49AE8",
    "brown": "#96602C",
    "ink": "#1658C4",
}

End = Literal["", "bulb", "circle", "diamond", "arrow"]

POINTERS = {
    (-1, -1): "↖",
    (-1, 0): "↑",
    (-1, 1): "↗",
    (0, -1): "←",
    (0, 1): "→",
    (1, -1): "↙",
    (1, 0): "↓",
    (1, 1): "↘",
}
"""The character for a step of so many rows and columns."""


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
    offset: float = 0
    """Down and right from the centres, to keep lines on the same cells apart."""


class Badge(NamedTuple):
    """A figure or a text at the middle of some cells, which may lie just outside the grid."""

    cells: Cells
    text: str = ""
    form: Literal["", "circle", "square"] = ""
    size: float = 0.4
    fill: str = "white"
    meaning: str = ""


class Label(NamedTuple):
    """A short text in the corner of a cell, where it leaves room for the digit."""

    cell: Cell
    text: str


class Pointer(NamedTuple):
    """A small arrowhead at the side or corner of a cell, in the direction (down, right)."""

    cell: Cell
    direction: tuple[int, int]
    inward: bool = False


class Borders(NamedTuple):
    """Thick lines around some areas, like those around boxes."""

    areas: tuple[Cells, ...]


class Edge(NamedTuple):
    """A coloured stroke on the side that two cells share."""

    cells: tuple[Cell, Cell]
    colour: str


class Colouring(NamedTuple):
    """What is known of a shading. Each name gets a look of its own: a ring, if it `is_sparse`."""

    name: str
    shaded: Cells = ()
    unshaded: Cells = ()
    is_sparse: bool = False


class Regions(NamedTuple):
    """Regions that lie across the boxes. Each name gets a look of its own."""

    name: str
    areas: tuple[Cells, ...]


class Table(NamedTuple):
    """A line of its own under the grid, and any rows of short texts under that."""

    title: str
    rows: tuple[tuple[str, ...], ...] = ()


class Barrier(NamedTuple):
    """A wall between two neighbouring cells, or a post on the corner that four cells share."""

    cells: Cells
    stops: str
    """What it is in the way of, such as "the loop"."""


class Tag(NamedTuple):
    """A character in a corner of a cell, which leaves room for the digit."""

    cell: Cell
    text: str
    colour: str
    meaning: str


class Track(NamedTuple):
    """A deduced loop or path, as the steps that it takes. Each track gets a look of its own."""

    name: str
    steps: tuple[tuple[Cell, Cell], ...]
    jumps: tuple[tuple[Cell, Cell], ...] = ()
    """Further steps, which do not run along the grid."""
    start: Cell | None = None


class Gloss(NamedTuple):
    """A custom rule's clue as a whole, for the terminal, which has no room for the clue's other shapes."""

    figure: str
    groups: tuple[Cells, ...]
    """The clue's cells, and then those of its further keys."""
    label: str
    meaning: str
    number: int
    """Its place among its rule's clues, from 0."""
    inwards: tuple[int, int] | None = None
    """For a clue outside the grid: the step from there to its first cell."""


class Pencil(NamedTuple):
    """The digits that a cell may still hold. Some of them may be `struck` out."""

    cell: Cell
    digits: tuple[int, ...]
    struck: tuple[int, ...] = ()


class Fogged(NamedTuple):
    """Cells that fog still hides."""

    cells: Cells


class Flagged(NamedTuple):
    """Cells at which something is wrong."""

    cells: Cells


class Margins(NamedTuple):
    """Room for clues on every side of the grid, whether or not there are any."""


class Panel(NamedTuple):
    """A small copy of the grid, with numbered routes and the cells on which other things stand."""

    routes: tuple[tuple[int, Cells], ...]
    standing: Cells


class Panels(NamedTuple):
    """Routes that would overlap on the grid itself. They are drawn under it."""

    title: str
    panels: tuple[Panel, ...]
    walls: Cells = ()


class Note(NamedTuple):
    """Words under the grid, for a rule that has no place on it."""

    text: str


Shape = (
    Digit
    | Shade
    | Outline
    | Line
    | Badge
    | Label
    | Pointer
    | Borders
    | Edge
    | Colouring
    | Regions
    | Table
    | Barrier
    | Tag
    | Track
    | Gloss
    | Flagged
    | Margins
    | Panels
    | Pencil
    | Fogged
    | Note
)


def look_of(shape: Shape) -> Hashable:
    """A key that is equal for two shapes if a person would take them for the same sort of mark.

    Place and numbers do not count: all black cages with a total have one look. A digit or a note has none.
    """
    match shape:
        case Shade():
            return Shade, shape.colour
        case Outline():
            return Outline, shape.colour, _without_numbers(shape.label), len(shape.cells) == 1
        case Line():
            is_thin = shape.width < 0.15
            return Line, shape.colour, is_thin, shape.start, shape.end, _without_numbers(shape.label)
        case Badge():
            is_small = shape.size < 0.3
            return Badge, shape.form, shape.fill, is_small, len(shape.cells), _without_numbers(shape.text)
        case Pointer():
            return Pointer, shape.inward, all(shape.direction)
    return None


def _without_numbers(label: str) -> str:
    return re.sub(r"[0-9]+", "0", label)
