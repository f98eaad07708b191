"""Our shapes as the drawings of f-puzzles, which have no logic."""

from collections.abc import Iterable, Iterator

from encoders.formats.links.fpuzzles.constraint import cell_names
from encoders.formats.links.fpuzzles.tags import TAG
from encoders.formats.links.sketch import Entry
from encoders.model.cell import Cell
from encoders.model.shapes import PALETTE, POINTERS, Badge, Label, Line, Outline, Pointer, Shade, Shape

Drawing = tuple[str, Entry]
"""A key of the format, such as "circle", and an entry for its list."""

_TEXT_COLOUR = "#000000"


def draw(shape: Shape) -> Iterator[Drawing]:
    """A `Shade` is left to the caller, since it is a colour of the cells and no drawing."""
    match shape:
        case Line():
            yield from _line(shape)
        case Outline(cells, label, colour=colour):
            colours = {"outlineC": PALETTE[colour], "fontC": _TEXT_COLOUR}
            yield "cage", {"cells": cell_names(cells), "value": label, **colours}
        case Badge(cells, text, "", size):
            yield _text(cells, text, size * 1.4)
        case Badge(cells, text, form, size, fill):
            key = "circle" if form == "circle" else "rectangle"
            yield key, {**_figure(cells, fill, "black", size), "value": text}
        case Label(cell, text):  # Only a cage has its text in a corner.
            colours = {"outlineC": "#00000000", "fontC": _TEXT_COLOUR}
            yield "cage", {"cells": cell_names([cell]), "value": text, **colours}
        case Pointer(cell, (down, right), inward):
            heading = (-down, -right) if inward else (down, right)
            yield _text([cell, cell.shifted(down, right)], POINTERS.get(heading, "?"), 0.4)


def draw_with_tag(shapes: Iterable[Shape], tag: str) -> Iterator[Drawing]:
    """The picture of an extension, for programs that lack its key."""
    for shape in shapes:
        for part in _without_rectangles(shape):
            for key, entry in draw(part):
                yield key, {**entry, TAG: tag}


def _without_rectangles(shape: Shape) -> list[Shape]:
    """The add-on removes tagged drawings before it draws its own, but it overlooks rectangles."""
    if isinstance(shape, Shade):
        return [Outline(shape.cells, colour=shape.colour)]
    if isinstance(shape, Badge) and shape.form == "square":
        return [Badge(shape.cells, "□", size=0.9), Badge(shape.cells, shape.text)]
    return [shape]


def _line(line: Line) -> Iterator[Drawing]:
    width = round(line.width * 2, 2)
    yield "line", {"lines": [cell_names(line.cells)], "outlineC": PALETTE[line.colour], "width": width}
    for cell, end in ((line.cells[0], line.start), (line.cells[-1], line.end)):
        if end == "diamond":
            yield "rectangle", {**_figure([cell], "white", line.colour, 0.55), "angle": 45}
        elif end == "bulb":
            yield "circle", _figure([cell], line.colour, line.colour, 0.8)
        elif end == "circle":
            yield "circle", _figure([cell], "white", line.colour, 0.8)
    if line.end == "arrow" and len(line.cells) > 1:
        before, last = line.cells[-2:]
        yield _text([last], POINTERS.get((last.row - before.row, last.column - before.column), ""), 0.5)
    if line.label:
        yield _text(line.cells[:2], line.label, 0.3)


def _figure(cells: Iterable[Cell], fill: str, edge: str, size: float) -> Entry:
    colours = {"baseC": PALETTE[fill], "outlineC": PALETTE[edge], "fontC": _TEXT_COLOUR}
    return {"cells": cell_names(cells), **colours, "width": size, "height": size}


def _text(cells: Iterable[Cell], text: str, size: float) -> Drawing:
    return "text", {"cells": cell_names(cells), "value": text, "fontC": _TEXT_COLOUR, "size": size}
