"""Cages, coloured areas and lines along the grid."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from encoders.formats.drawings.canvas import Canvas
from encoders.formats.drawings.chains import Chain, Pen
from encoders.formats.drawings.colours import code_for, is_blank
from encoders.formats.drawings.elements import BORDER, Cage, Element, Figure, Shade, Stroke
from encoders.formats.drawings.findings import Finding, Look, unrecognised
from encoders.formats.drawings.geometry import cell_at, off_grid_line
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.styles import Mark

DrawnCage = tuple[Cage, Sequence[Element]]
"""A cage, and the elements that draw it."""


def is_cage_outline(chain: Chain) -> bool:
    """Whether it is closed, and keeps just off the lines of the grid."""

    def hugs_a_line(one: float, other: float) -> bool:
        return abs(one - other) < 0.01 and 0.02 < off_grid_line(one) < 0.2

    return (
        chain.is_closed
        and chain.span > 0.6
        and all(
            hugs_a_line(start[0], end[0]) or hugs_a_line(start[1], end[1]) or math.dist(start, end) < 0.2
            for start, end in pairwise(chain.points)
        )
    )


def cages_within(outlines: Iterable[Chain], layout: Layout) -> list[DrawnCage]:
    """An outline that runs outside the cells that it surrounds is a hole in the cage around it."""
    insides = {chain: _cells_within(chain, layout) for chain in outlines}
    holes = {
        cell_at(chain.points[0]): chain for chain in insides if cell_at(chain.points[0]) not in insides[chain]
    }
    cages: list[DrawnCage] = []
    for chain, inside in insides.items():
        if cell_at(chain.points[0]) in inside:
            own_holes = [holes.pop(cell) for cell in inside if cell in holes]
            cells = set(inside).difference(*(insides[hole] for hole in own_holes))
            parts = [part for each in (chain, *own_holes) for part in each.parts]
            cages.append((Cage(tuple(sorted(cells)), colour=chain.pen.colour), parts))
    return cages


def _cells_within(chain: Chain, layout: Layout) -> set[Cell]:
    """Those with an odd number of the outline's upright sides to their left."""
    inside: set[Cell] = set()
    for start, end in pairwise(chain.points):
        top, bottom = sorted((round(start[0]), round(end[0])))
        for row in range(max(top, 0), min(bottom, layout.height)):
            inside ^= set(layout.rows[row][max(round(start[1]), 0) :])
    return inside


def find_cages(cages: Sequence[DrawnCage], canvas: Canvas) -> Iterator[Finding]:
    """A total may stand apart from its cage: as a text, or as the label of an invisible cage.

    Old links end with a cage that has no cells and the label 0, which is no finding.
    """
    labels = {cage.cells[0]: cage for cage, _ in cages if _is_only_a_label(cage)}
    used = set()
    for cage, drawn in cages:
        if not cage.is_visible or not cage.cells or not all(cell in canvas.layout for cell in cage.cells):
            continue
        label, parts = cage.label.strip(), list(drawn)
        first = min(cage.cells)
        if not label and first in labels:
            label = labels[first].label.strip()
            parts.append(labels[first])
        texts = _corner_texts(cage, canvas)
        written = {text.text.strip() for text in texts} | ({label} if label else set())
        if len(written) == 1:
            label = written.pop()
            parts += canvas.take(texts)
        used.update(parts)
        noun = "cage" if not label or label.isdecimal() else "cage with text"
        look = Look("cage", noun, cage.colour if code_for(cage.colour) else "#000000")
        yield Finding(look, [Mark(tuple(dict.fromkeys(cage.cells)), label)], parts)
    for cage, drawn in cages:
        if used.isdisjoint(drawn) and (cage.cells or cage.label not in ("", "0")):
            cells = tuple(cell for cell in cage.cells if cell in canvas.layout)
            if _is_only_a_label(cage):
                yield Finding(Look("text", "corner text"), [Mark(cells, cage.label)], drawn)
            else:
                yield unrecognised(
                    drawn, "", canvas.layout, "unusual cage" if cage.is_visible else "hidden cage"
                )


def _corner_texts(cage: Cage, canvas: Canvas) -> list[Figure]:
    """Those in the top left corner of its first cell, by rows or else by columns."""
    for cell in (min(cage.cells), min(cage.cells, key=lambda cell: (cell.column, cell.row))):
        if texts := canvas.texts_near((cell.row - 0.8, cell.column - 0.78), 0.24):
            return texts
    return []


def _is_only_a_label(cage: Cage) -> bool:
    return not cage.is_visible and len(cage.cells) == 1 and bool(cage.label)


def cells_filled_by(figure: Figure) -> Cells:
    """The cells of a plain rectangle whose sides lie on the lines of the grid."""
    if figure.is_round or figure.angle % 180 or figure.text.strip() or is_blank(figure.fill):
        return ()
    (down, right), height, width = figure.centre, figure.height, figure.width
    sides = down - height / 2, down + height / 2, right - width / 2, right + width / 2
    return figure.report.cells if min(height, width) > 0.9 and max(map(off_grid_line, sides)) < 0.04 else ()


def find_coloured_areas(shades: Iterable[Shade], canvas: Canvas) -> Iterator[Finding]:
    """A colour that fills the whole grid is a background, and no finding."""
    layout = canvas.layout
    filled: list[tuple[Element, str, Cells]] = [(shade, shade.colour, (shade.cell,)) for shade in shades]
    for figure in canvas.untaken():
        if cells := cells_filled_by(figure):
            filled.append((figure, figure.fill, cells))
            canvas.take([figure])
    by_colour: dict[str, list[tuple[Element, Cells]]] = defaultdict(list)
    for element, colour, cells in filled:
        by_colour[code_for(colour) or colour].append((element, cells))
    for colour, patches in by_colour.items():
        covered = {cell for _, cells in patches for cell in cells}
        parts = [element for element, _ in patches]
        if covered.issuperset(layout.cells):
            continue
        if all(cell in layout for cell in covered):
            yield Finding(Look("cell", "cell", colour), list(map(Mark, _areas(covered))), parts)
        else:
            yield unrecognised(parts, colour, layout)


def _areas(cells: set[Cell]) -> Iterator[Cells]:
    """The orthogonally connected pieces."""
    unreached = set(cells)
    for first in sorted(cells):
        if first in unreached:
            unreached.remove(first)
            area = [first]
            for cell in area:
                neighbours = {
                    cell.shifted(-1, 0),
                    cell.shifted(1, 0),
                    cell.shifted(0, -1),
                    cell.shifted(0, 1),
                }
                area += neighbours & unreached
                unreached -= neighbours
            yield tuple(sorted(area))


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
        if not repeats_grid:
            marks = [Mark(pair) for pair in sorted(drawn)] or [Mark(())]
            yield Finding(Look("border", "border", pen.colour, pen.width, pen.is_dashed), marks, alike)


def diagonal_of(chain: Chain, layout: Layout) -> Cells:
    """The cells of a straight diagonal from one side of the grid to another, if the chain is one."""
    first, last = sorted((chain.points[0], chain.points[-1]))
    length = sum(math.dist(start, end) for start, end in pairwise(chain.points))
    if (
        chain.has_arrowhead
        or max(map(off_grid_line, (*first, *last))) > 0.1
        or length > math.dist(first, last) + 0.05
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
