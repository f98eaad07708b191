"""What a solver adds to a picture: pencil marks, and the fog that is left."""

from collections.abc import Iterator
from math import ceil, sqrt

from encoders.model.shapes import Fogged, Pencil
from encoders.render import figures
from encoders.render.figures import Locate

_WIDTH = 0.74
"""Of the square in a cell that its marks fill. It leaves the corners to cage totals."""
_STRUCK = "#C81E1E"
_OPEN = "#33415C"


def pencil(shape: Pencil, locate: Locate, digits: range) -> Iterator[str]:
    """Each digit has a place of its own in the cell, as on a keypad."""
    columns = ceil(sqrt(len(digits)))
    rows = ceil(len(digits) / columns)
    pitch = _WIDTH / columns
    size = min(0.26, pitch * 0.92 if digits[-1] < 10 else pitch * 0.78)
    middle_x, middle_y = locate(shape.cell)
    for digit in shape.digits:
        row, column = divmod(digit - digits[0], columns)
        x = middle_x + pitch * (column - (columns - 1) / 2)
        y = middle_y + pitch * (row - (rows - 1) / 2) + 0.03
        yield figures.text(str(digit), (x, y), size, _STRUCK if digit in shape.struck else _OPEN)
        if digit in shape.struck:
            reach = size * 0.45
            stroke = [(x - reach, y + reach), (x + reach, y - reach)]
            yield figures.path(stroke, stroke=_STRUCK, stroke_width=0.02)


def fog(shape: Fogged, locate: Locate) -> Iterator[str]:
    """It is thin, so that a setter still sees what lies under it."""
    for x, y in map(locate, shape.cells):
        yield figures.element("rect", x=x - 0.5, y=y - 0.5, width=1, height=1, fill="#6B7280", opacity="0.45")
