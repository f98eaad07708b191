"""What the terminal and the pictures both need to know of shadings and regions."""

from collections.abc import Iterable, Sequence
from itertools import count

from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.shapes import Colouring, Shape


def colourings(shapes: Iterable[Shape]) -> list[Colouring]:
    """One for each shading, with all that the shapes say of it, in the order of first mention."""
    merged: dict[str, Colouring] = {}
    for shape in shapes:
        if isinstance(shape, Colouring):
            known = merged.get(shape.name, shape)
            merged[shape.name] = known._replace(
                shaded=tuple(sorted({*known.shaded, *shape.shaded})),
                unshaded=tuple(sorted({*known.unshaded, *shape.unshaded})),
            )
    return list(merged.values())


def map_colours(layout: Layout, areas: Sequence[Cells]) -> list[int]:
    """A small number for each area, from 0, which differs from that of every area beside it."""
    numbers: dict[Cell, int] = {}
    for area in areas:
        taken = {numbers.get(near) for cell in area for near in layout.neighbours(cell)}
        free = next(number for number in count() if number not in taken)
        numbers |= dict.fromkeys(area, free)
    return [numbers[area[0]] for area in areas]
