"""Strokes along the lines of the grid, or through its corners."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from encoders.formats.drawings.chains import Chain, Pen
from encoders.formats.drawings.elements import BORDER, Stroke
from encoders.formats.drawings.geometry import cell_at, off_grid_line
from encoders.formats.drawings.looks import OUTSIDE, Finding, Look
from encoders.model.cell import Cells
from encoders.model.colours import is_blank
from encoders.model.layout import Layout
from encoders.model.styles import Mark


def is_border(stroke: Stroke) -> bool:
    is_upright_or_level = all(
        min(abs(start[0] - end[0]), abs(start[1] - end[1])) < 0.02 for start, end in pairwise(stroke.points)
    )
    return stroke.report.what == BORDER and is_upright_or_level and not stroke.has_arrowhead


def find_borders(strokes: Iterable[Stroke], layout: Layout) -> Iterator[Finding]:
    """Strokes of one pen are no finding if they exactly repeat the grid's frame, its boxes or its cells."""
    by_pen: dict[Pen, list[Stroke]] = defaultdict(list)
    for stroke in strokes:
        by_pen[Pen(stroke.colour.lower(), round(stroke.width, 2), stroke.is_dashed)].append(stroke)
    if not by_pen:
        return
    beside = ((cell, cell.shifted(*step)) for cell in layout.cells for step in ((0, 1), (1, 0)))
    inner = {(one, other) for one, other in beside if other in layout}
    of_boxes = {
        (one, other) for one, other in inner if layout.box_numbers.get(one) != layout.box_numbers.get(other)
    }
    for pen, alike in by_pen.items():
        parted = {
            pair
            for each in alike
            for pair in zip(each.report.cells[::2], each.report.cells[1::2], strict=True)
        }
        drawn = parted & inner
        is_in_margin = any(one not in layout and other not in layout for one, other in parted)
        if is_blank(pen.colour):
            repeats_grid = not drawn
        else:
            repeats_grid = not is_in_margin and (drawn in (set(), of_boxes) or drawn | of_boxes == inner)
        if repeats_grid:
            continue
        if not drawn or (drawn == of_boxes and not is_blank(pen.colour)):
            margin = sorted({cell for pair in parted for cell in pair if cell not in layout})
            yield Finding(OUTSIDE, [Mark(tuple(margin))], alike)
        else:
            marks = [Mark(pair) for pair in sorted(drawn)]
            yield Finding(Look("border", "border", pen.colour, pen.width, pen.is_dashed), marks, alike)


def diagonal_of(chain: Chain, layout: Layout) -> Cells:
    """The cells of a straight diagonal from one side of the grid to another, if the chain is one."""
    first, last = sorted((chain.points[0], chain.points[-1]))
    if (
        chain.has_arrowhead
        or max(map(off_grid_line, (*first, *last))) > 0.1
        or chain.length > math.dist(first, last) + 0.05
    ):
        return ()
    rows, columns = round(last[0] - first[0]), round(last[1] - first[1])
    if rows != abs(columns) or not 2 <= rows <= layout.height:
        return ()
    right = columns // rows
    start = cell_at((first[0] + 0.5, first[1] + right / 2))
    cells = tuple(start.shifted(step, step * right) for step in range(rows))
    is_whole = start.shifted(-1, -right) not in layout and cells[-1].shifted(1, right) not in layout
    return cells if is_whole and all(cell in layout for cell in cells) else ()
