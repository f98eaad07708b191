"""How a rule looks, in terms that no renderer owns. `meaning` is the shape's line in a legend."""

from typing import NamedTuple

from encoders.model.cell import Cell, Cells


class Digit(NamedTuple):
    """A given digit."""

    cell: Cell
    digit: int


class Shade(NamedTuple):
    """A background colour."""

    cells: Cells
    colour: str
    meaning: str


class Outline(NamedTuple):
    """A dashed outline, with a label in the corner of its first cell."""

    cells: Cells
    label: str
    meaning: str


class BulbLine(NamedTuple):
    """A line through the centres of cells, with a bulb in the first."""

    cells: Cells
    meaning: str


Shape = Digit | Shade | Outline | BulbLine
