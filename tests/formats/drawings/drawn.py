"""SudokuPad puzzles that are drawn for tests. Points are (down, right), so r1c1's centre is (0.5, 0.5)."""

import json

from encoders import Layout, load
from encoders.model.cell import names, parse_cells

GREEN, PURPLE, GREY, WHITE, BLACK = "#67F067", "#B050F0", "#CFCFCF", "#FFFFFF", "#000000"


def centres(cells):
    return [(cell.row - 0.5, cell.column - 0.5) for cell in parse_cells(cells)]


def middle(cells):
    points = centres(cells)
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))


def line(way, colour=GREEN, thickness=10, **more):
    points = centres(way) if isinstance(way, str) else way
    return "lines", {"wayPoints": points, "color": colour, "thickness": thickness, **more}


def arrow(way):
    return "arrows", line(way, GREY, 3)[1]


def figure(place, size, fill=WHITE, rim=BLACK, **more):
    centre = middle(place) if isinstance(place, str) else place
    look = {"backgroundColor": fill, "borderColor": rim, "rounded": True}
    return "overlays", {"center": centre, "width": size, "height": size, **look, **more}


def disc(place, colour=GREY, size=0.8):
    return figure(place, size, colour, colour)


def diamond(place, colour=GREEN):
    return figure(place, 0.5, colour, colour, rounded=False, angle=45)


def text(place, written, **more):
    return figure(place, 0.25, WHITE, WHITE, text=written, **more)


def shade(cell, colour):
    return figure(cell, 1, colour, colour, rounded=False)


def cage(cells, **more):
    return "cages", {"cells": [(cell.row - 1, cell.column - 1) for cell in parse_cells(cells)], **more}


def link(*drawings, margin=0):
    """A 9x9 grid, perhaps with a margin of cells that make a region of their own."""
    side = 9 + 2 * margin
    regions = [[(row + margin - 1, column + margin - 1) for row, column, _ in box] for box in Layout(9).boxes]
    inside = {place for region in regions for place in region}
    regions.append(
        [(row, column) for row in range(side) for column in range(side) if (row, column) not in inside]
    )
    data = {"cells": [[{}] * side] * side, "regions": regions}
    for key, drawing in drawings:
        data.setdefault(key, []).append(drawing)
    return json.dumps(data)


def marks_in(*drawings, margin=0):
    """For each style, its marks as texts such as "r1c1 > r1c2 r1c3 = 12", where the head is before the >."""
    return {
        style.name: list(map(_written, style.marks)) for style in load(link(*drawings, margin=margin)).styles
    }


def _written(mark):
    head = f"{names(mark.head)} > " if mark.head else ""
    label = f" = {mark.label}" if mark.label else ""
    place = " ".join(map(str, mark.place.values())) or names(mark.cells)
    return head + place + label
