"""What a solver adds to a picture: pencil marks, flags on faults, and the fog that is left."""

from collections.abc import Container, Iterator
from math import ceil, sqrt

from encoders.model.cell import Cell
from encoders.model.shapes import Flagged, Fogged, Pencil
from encoders.render.pictures import figures
from encoders.render.pictures.figures import Locate

_STRUCK = "#C81E1E"
_OPEN = "#33415C"


def pencil(shape: Pencil, locate: Locate, digits: range, labelled: Container[Cell]) -> Iterator[str]:
    """Each digit has its own place, as on a keypad. A label in the corner pushes them aside."""
    columns = ceil(sqrt(len(digits)))
    rows = ceil(len(digits) / columns)
    width, shift = (0.6, 0.1) if shape.cell in labelled else (0.74, 0)
    pitch = width / columns
    size = min(0.26, pitch * 0.92 if digits[-1] < 10 else pitch * 0.78)
    middle_x, middle_y = locate(shape.cell)
    for digit in shape.digits:
        row, column = divmod(digit - digits[0], columns)
        x = middle_x + pitch * (column - (columns - 1) / 2) + shift
        y = middle_y + pitch * (row - (rows - 1) / 2) + shift
        yield figures.text(str(digit), (x, y), size, _STRUCK if digit in shape.struck else _OPEN)
        if digit in shape.struck:
            reach = size * 0.45
            stroke = [(x - reach, y + reach), (x + reach, y - reach)]
            yield figures.path(stroke, stroke=_STRUCK, stroke_width=0.02)


def fog(shape: Fogged, locate: Locate) -> Iterator[str]:
    """It is thin, so that a setter still sees what lies under it."""
    for x, y in map(locate, shape.cells):
        yield figures.element("rect", x=x - 0.5, y=y - 0.5, width=1, height=1, fill="#6B7280", opacity="0.45")


def flag(shape: Flagged, locate: Locate) -> Iterator[str]:
    """A red tint, and a folded corner for those who cannot tell it by its colour."""
    for x, y in map(locate, shape.cells):
        yield figures.element("rect", x=x - 0.5, y=y - 0.5, width=1, height=1, fill=_STRUCK, opacity="0.2")
        yield figures.path([(x + 0.2, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y - 0.2)], fill=_STRUCK)
