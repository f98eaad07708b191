"""What the pictures and the text grid share in showing shadings, regions and routes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.shapes import Barrier, Colouring, Shape, Tag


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


def numbered_tags(shapes: Iterable[Shape]) -> list[Tag]:
    """The tags among some shapes. Where one character has several meanings, each gets a number."""
    tags = list(dict.fromkeys(shape for shape in shapes if isinstance(shape, Tag)))
    numbers: dict[str, dict[str, int]] = defaultdict(dict)
    for tag in tags:
        numbers[tag.text].setdefault(tag.meaning, len(numbers[tag.text]) + 1)
    numbered = []
    for tag in tags:
        if len(numbers[tag.text]) > 1:
            numbered.append(tag._replace(text=f"{tag.text}{numbers[tag.text][tag.meaning]}"))
        else:
            numbered.append(tag)
    return numbered


def whose(barriers: Iterable[Barrier]) -> str:
    """For a legend: which routes these barriers stop."""
    places: dict[str, set[Cells]] = defaultdict(set)
    for barrier in barriers:
        places[barrier.stops].add(barrier.cells)
    if len(set(map(frozenset, places.values()))) > 1:
        return "for the routes that the rules name"
    return f"for {' and '.join(places)}"
