"""Strokes along the lines of the grid, or through its corners."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from encoders.formats.drawings.canvas import Canvas
from encoders.formats.drawings.chains import Chain, Pen
from encoders.formats.drawings.elements import BORDER, Figure, Stroke
from encoders.formats.drawings.geometry import (
    Point,
    between,
    bounds,
    cell_at,
    cells_meeting_at,
    off_grid_line,
)
from encoders.formats.drawings.looks import OUTSIDE, Finding, Look
from encoders.model.cell import Cells
from encoders.model.colours import is_blank
from encoders.model.layout import Layout
from encoders.model.styles import Mark

_LARGEST_SPECK = 0.12
_MOST_SAMPLES = 400


def is_border(stroke: Stroke) -> bool:
    """Whether it keeps to the lines of the grid. With a round pen, a very short stroke is a dot."""
    is_on_lines = all(
        any(abs(start[axis] - end[axis]) < 0.02 and off_grid_line(start[axis]) < 0.02 for axis in (0, 1))
        for start, end in pairwise(stroke.points)
    )
    is_long = math.dist(*bounds(stroke.points)) > 0.45 and bool(_edges_along(stroke))
    return is_on_lines and not stroke.has_arrowhead and (is_long or stroke.report.what == BORDER)


def _edges_along(stroke: Stroke) -> list[Cells]:
    """The two cells at each edge whose middle it reaches, in the order of the drawing."""
    edges = []
    for start, end in pairwise(stroke.points):
        samples = min(math.ceil(math.dist(start, end) * 8), _MOST_SAMPLES) or 1
        edges += [cells_meeting_at(between(start, end, n / samples), 0.07) for n in range(samples + 1)]
    return [cells for cells in dict.fromkeys(edges) if len(cells) == 2]


def _inner_edges(layout: Layout) -> tuple[set[Cells], set[Cells]]:
    """All the edges between two cells, and those between two boxes."""
    inner: set[Cells] = set(layout.edges())
    return inner, {pair for pair in inner if len(set(map(layout.box_numbers.get, pair))) == 2}


def find_borders(strokes: Iterable[Stroke], layout: Layout) -> Iterator[Finding]:
    """Strokes of one pen are no finding if they exactly repeat the grid's frame, its boxes or its cells."""
    by_pen: dict[Pen, list[Stroke]] = defaultdict(list)
    for stroke in strokes:
        by_pen[Pen(stroke.colour.lower(), round(stroke.width, 2), stroke.is_dashed)].append(stroke)
    if not by_pen:
        return
    inner, of_boxes = _inner_edges(layout)
    for pen, alike in by_pen.items():
        parted = dict.fromkeys(pair for each in alike for pair in _edges_along(each))
        drawn = inner.intersection(parted)
        is_in_margin = any(one not in layout and other not in layout for one, other in parted)
        if is_blank(pen.colour):
            repeats_grid = not drawn
        else:
            repeats_grid = not is_in_margin and (drawn in (set(), of_boxes) or drawn | of_boxes == inner)
        if repeats_grid and all(each.report.what == BORDER for each in alike):
            continue
        margin = sorted({cell for pair in parted for cell in pair if cell not in layout})
        if not drawn or (is_in_margin and drawn == of_boxes and not is_blank(pen.colour)):
            yield Finding(OUTSIDE, [Mark(tuple(margin))], alike)
        else:
            marks = [Mark(pair) for pair in parted if pair in drawn]
            yield Finding(Look("border", "border", pen.colour, pen.width, pen.is_dashed), marks, alike)


def find_dotted_borders(canvas: Canvas) -> Iterator[Finding]:
    """Specks in a row along an edge. Together they may only repeat the boxes, as they do in a maze."""
    rows: dict[tuple[Cells, str], list[Figure]] = defaultdict(list)
    for figure in canvas.untaken():
        if figure.has_body and figure.size <= _LARGEST_SPECK and not figure.text.strip():
            down, right = figure.centre
            middles = {(down, math.floor(right + hair) + 0.5) for hair in (-0.01, 0.01)}
            middles |= {(math.floor(down + hair) + 0.5, right) for hair in (-0.01, 0.01)}
            for middle in sorted(middles):  # One on a corner is on four edges.
                rows[cells_meeting_at(middle, 0.01), figure.fill].append(figure)
    dotted = [(edge, colour) for (edge, colour), row in rows.items() if len(edge) == 2 and len(row) >= 4]
    edges = dict.fromkeys(edge for edge, _ in dotted)
    for colour in dict.fromkeys(colour for _, colour in dotted):
        parts = canvas.take(speck for edge in edges for speck in rows[edge, colour])
        if edges.keys() != _inner_edges(canvas.layout)[1]:
            marks = [Mark(edge) for edge, its_colour in dotted if its_colour == colour]
            yield Finding(Look("border", "dotted border", colour), marks, parts)


def diagonal_of(chain: Chain, layout: Layout) -> Cells:
    """The cells of a straight diagonal from one side of the grid to another, if the chain is one."""
    ends = sorted((chain.points[0], chain.points[-1]))
    first, last = _within(ends[0], ends[1], layout), _within(ends[1], ends[0], layout)
    if (
        chain.has_arrowhead
        or max(map(off_grid_line, (*first, *last))) > 0.1
        or chain.length > math.dist(*ends) + 0.05
    ):
        return ()
    rows, columns = round(last[0] - first[0]), round(last[1] - first[1])
    if rows != abs(columns) or rows < 2:
        return ()
    right = columns // rows
    start = cell_at((first[0] + 0.5, first[1] + right / 2))
    cells = tuple(start.shifted(step, step * right) for step in range(rows))
    is_whole = start.shifted(-1, -right) not in layout and cells[-1].shifted(1, right) not in layout
    return cells if is_whole and all(cell in layout for cell in cells) else ()


def _within(point: Point, towards: Point, layout: Layout) -> Point:
    """An end beside the grid is moved along its diagonal, up to the frame."""
    beyond = max(0, -point[0], -point[1], point[0] - layout.height, point[1] - layout.width)
    return between(point, towards, beyond / max(abs(towards[0] - point[0]), 1))
