"""Each neutral shape as SVG elements, with a cell as the unit of length."""

import math
from collections.abc import Callable, Container, Iterator, Sequence
from html import escape
from itertools import pairwise
from math import ceil, sqrt
from statistics import fmean

from encoders.errors import printable
from encoders.model.cell import Cell, Cells
from encoders.model.shapes import (
    PALETTE,
    Badge,
    Edge,
    End,
    Flagged,
    Fogged,
    Label,
    Line,
    Outline,
    Pencil,
    Pointer,
    Shade,
)

CELL = 64
"""Pixels."""

Point = tuple[float, float]
Locate = Callable[[Cell], Point]
"""The middle of a cell, as x and y."""

_INSET = 0.08
_DARK = ("black", "brown", "navy", "violet")
_STRUCK = "#C81E1E"
_OPEN = "#33415C"


def element(tag: str, content: str = "", **attributes: float | str) -> str:
    """Numbers are lengths in cells. `content` is markup, and must be escaped already."""
    values = {
        name: f"{value * CELL:.1f}" if not isinstance(value, str) else value
        for name, value in attributes.items()
    }
    written = "".join(f' {name.replace("_", "-")}="{escape(value)}"' for name, value in values.items())
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def colour(name: str) -> str:
    return PALETTE.get(name, name)


def path(*strokes: Sequence[Point], **attributes: float | str) -> str:
    moves = ("M" + "L".join(f"{x * CELL:.1f} {y * CELL:.1f}" for x, y in points) for points in strokes)
    return element("path", "", d="".join(moves), **{"fill": "none", **attributes})


def square(middle: Point, **attributes: float | str) -> str:
    """It covers one cell."""
    return element("rect", "", x=middle[0] - 0.5, y=middle[1] - 0.5, width=1, height=1, **attributes)


def text(
    words: str, at: Point, size: float, ink: str = "black", anchor: str = "middle", halo: bool = False
) -> str:
    """Lines of text, centred on a point's height."""
    lines = words.split("\n")
    edge: dict[str, float | str] = {}
    if halo:
        edge = {"stroke": "#fff", "stroke_width": size / 3, "paint_order": "stroke"}
    elements = []
    for index, line in enumerate(lines):
        lines_below_middle = index - (len(lines) - 1) / 2
        baseline = at[1] + size * (0.36 + 1.1 * lines_below_middle)
        content = escape(printable(line))
        elements.append(
            element(
                "text",
                content,
                x=at[0],
                y=baseline,
                font_size=size,
                fill=colour(ink),
                text_anchor=anchor,
                **edge,
            )
        )
    return "".join(elements)


def middle(cells: Cells, locate: Locate) -> Point:
    points = list(map(locate, cells))
    return fmean(x for x, _ in points), fmean(y for _, y in points)


def border(cells: Sequence[Cell], locate: Locate, inset: float = 0) -> list[list[Point]]:
    """The sides around some cells, drawn a little inside them."""
    members: Container[Cell] = set(cells)
    sides = []
    for cell in cells:
        x, y = locate(cell)
        for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            if cell.shifted(down, right) in members:
                continue
            ends = []
            for along in (-1, 1):
                beside = cell.shifted(along * abs(right), along * abs(down))
                if beside not in members:  # An outer corner: the side stops short.
                    reach = 0.5 - inset
                elif beside.shifted(down, right) in members:  # An inner corner: it runs on.
                    reach = 0.5 + inset
                else:
                    reach = 0.5
                end_x = x + right * (0.5 - inset) + along * abs(down) * reach
                end_y = y + down * (0.5 - inset) + along * abs(right) * reach
                ends.append((end_x, end_y))
            sides.append(ends)
    return sides


def shade(shape: Shade, locate: Locate) -> Iterator[str]:
    for cell in shape.cells:
        yield square(locate(cell), fill=colour(shape.colour), opacity="1" if shape.meaning else "0.55")


def outline(shape: Outline, locate: Locate) -> Iterator[str]:
    ink = colour(shape.colour)
    yield path(*border(shape.cells, locate, _INSET), stroke=ink, stroke_width=0.022, stroke_dasharray="4 3")
    if shape.label:
        legible = shape.colour if shape.colour in _DARK else "black"
        yield from label(Label(min(shape.cells), shape.label), locate, legible)


def edge(shape: Edge, locate: Locate) -> Iterator[str]:
    (x, y), (first, second) = middle(shape.cells, locate), shape.cells
    ends = [(x, y - 0.5), (x, y + 0.5)] if first.row == second.row else [(x - 0.5, y), (x + 0.5, y)]
    yield path(ends, stroke=colour(shape.colour), stroke_width=0.08, stroke_linecap="round")


def _points(shape: Line, locate: Locate) -> list[Point]:
    return [(x + shape.offset, y + shape.offset) for x, y in map(locate, shape.cells)]


def line(shape: Line, locate: Locate) -> Iterator[str]:
    points = _points(shape, locate)
    ink = colour(shape.colour)
    stroke: dict[str, float | str] = {"stroke": ink, "stroke_linecap": "round", "stroke_linejoin": "round"}
    # A stroke from a point to itself shows as a dot.
    yield path(points * 2 if len(points) == 1 else points, stroke_width=shape.width, **stroke)
    if shape.end == "arrow" and len(points) > 1:
        yield path(chevron(points[-1], heading_of(*points[-2:]), 0.2), stroke_width=shape.width, **stroke)


def line_ends(shape: Line, locate: Locate) -> Iterator[str]:
    """These go on top of all lines, so that arrows which share a circle start at its rim."""
    points = _points(shape, locate)
    yield from _end(shape.start, points[0], shape)
    yield from _end(shape.end, points[-1], shape)


def line_label(shape: Line, locate: Locate) -> Iterator[str]:
    """This goes on top of the grid's lines, which would strike it out."""
    points = _points(shape, locate)
    if shape.start == "bulb" and 0 < len(shape.label) < 3:
        yield element("circle", cx=points[0][0], cy=points[0][1], r=0.15, fill=colour(shape.colour))
        yield text(shape.label, points[0], 0.19, "white" if shape.colour in _DARK else "black")
    elif shape.label:
        (x, y), (next_x, next_y) = next(pairwise(points), (points[0], points[0]))
        yield text(shape.label, ((x + next_x) / 2, (y + next_y) / 2), 0.22, halo=True)


def _end(form: End, at: Point, shape: Line) -> Iterator[str]:
    (x, y), ink = at, colour(shape.colour)
    if form == "bulb":
        yield element("circle", cx=x, cy=y, r=min(0.38, shape.width * 1.1 + 0.07), fill=ink)
    elif form == "circle":
        yield element(
            "circle", cx=x, cy=y, r=0.38, fill="#fff", stroke=ink, stroke_width=min(shape.width, 0.08)
        )
    elif form == "diamond":
        corners = [(x - 0.42, y), (x, y - 0.42), (x + 0.42, y), (x, y + 0.42)]
        yield path([*corners, *corners[:2]], fill="#fff", stroke=ink, stroke_width=0.05)


def heading_of(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def chevron(tip: Point, heading: float, size: float) -> list[Point]:
    left, right = (
        (tip[0] - size * math.cos(heading + turn), tip[1] - size * math.sin(heading + turn))
        for turn in (-0.7, 0.7)
    )
    return [left, tip, right]


def badge(shape: Badge, locate: Locate) -> Iterator[str]:
    (x, y), half = middle(shape.cells, locate), shape.size / 2
    look: dict[str, float | str] = {"fill": colour(shape.fill)}
    if shape.fill in ("white", "black"):
        look |= {"stroke": "#000", "stroke_width": 0.022}
    if shape.form == "circle":
        yield element("circle", "", cx=x, cy=y, r=half, **look)
    elif shape.form == "square":
        yield element("rect", "", x=x - half, y=y - half, width=shape.size, height=shape.size, **look)
    if shape.text:
        longest = max(map(len, shape.text.split("\n")))
        if not shape.form:
            size = min(shape.size, 1.5 / longest)
        elif longest < 3:
            size = shape.size * 0.7
        else:
            size = shape.size * 0.38
        ink = {"black": "white", "ink": "ink"}.get(shape.fill, "black")
        yield text(shape.text, (x, y), size, ink, halo=not shape.form and shape.fill != "ink")


def label(shape: Label, locate: Locate, ink: str = "black") -> Iterator[str]:
    x, y = locate(shape.cell)
    yield text(shape.text, (x - 0.45, y - 0.34), 0.25, ink, anchor="start", halo=True)


def pointer(shape: Pointer, locate: Locate) -> Iterator[str]:
    (x, y), (down, right) = locate(shape.cell), shape.direction
    heading = heading_of((0, 0), (right, down))
    reach = 0.33 if shape.inward else 0.45
    tip = x + right * reach, y + down * reach
    if shape.inward:
        heading += math.pi
    strokes = [chevron(tip, heading, 0.15)]
    if down and right:
        strokes.append([(x + right * 0.27, y + down * 0.27), tip])
    yield path(*strokes, stroke="#000", stroke_width=0.03, stroke_linecap="round")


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
        yield text(str(digit), (x, y), size, _STRUCK if digit in shape.struck else _OPEN)
        if digit in shape.struck:
            reach = size * 0.45
            stroke = [(x - reach, y + reach), (x + reach, y - reach)]
            yield path(stroke, stroke=_STRUCK, stroke_width=0.02)


def fog(shape: Fogged, locate: Locate) -> Iterator[str]:
    """It is thin, so that a setter still sees what lies under it."""
    for cell in shape.cells:
        yield square(locate(cell), fill="#6B7280", opacity="0.45")


def flag(shape: Flagged, locate: Locate) -> Iterator[str]:
    """A red frame with a folded corner, which no coloured cell of a puzzle has."""
    for x, y in map(locate, shape.cells):
        yield square((x, y), fill=_STRUCK, opacity="0.2")
        corners = [
            (x + dx * 0.44, y + dy * 0.44) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
        ]
        yield path(corners, stroke=_STRUCK, stroke_width=0.07, stroke_linecap="square")
        yield path([(x + 0.2, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y - 0.2)], fill=_STRUCK)
