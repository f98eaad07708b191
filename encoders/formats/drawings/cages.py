"""Cages, also those that are drawn as outlines, their totals, and coloured areas."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from encoders.formats.drawings.canvas import Canvas
from encoders.formats.drawings.chains import Chain, Pen
from encoders.formats.drawings.elements import Cage, Element, Figure, Shade
from encoders.formats.drawings.geometry import Point, between, cell_at, cells_meeting_at, off_grid_line
from encoders.formats.drawings.looks import Finding, Look, unrecognised
from encoders.model.cell import Cell, Cells, pieces_of
from encoders.model.colours import code_for, is_blank, word_for
from encoders.model.layout import ORTHOGONAL, Layout
from encoders.model.styles import Mark

_DEEPEST_DASH = 0.26

DrawnCage = tuple[Cage, Sequence[Element]]
"""A cage, and the elements that draw it."""


def is_cage_outline(chain: Chain) -> bool:
    """Whether it is closed, and keeps just off the lines of the grid."""
    return (
        chain.is_closed
        and chain.span > 0.6
        and all(_hugs_a_line(*side, 0.2) or math.dist(*side) < 0.2 for side in pairwise(chain.points))
    )


def _hugs_a_line(start: Point, end: Point, inset: float) -> bool:
    return any(
        abs(one - other) < 0.01 and 0.02 < off_grid_line(one) < inset
        for one, other in zip(start, end, strict=True)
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
            inside ^= set(layout.places[row][max(round(start[1]), 0) :])
    return inside


def dashed_cages(chains: Iterable[Chain], layout: Layout) -> list[DrawnCage]:
    """Cages whose dashes are strokes of their own. All the dashes of a pen must be parts of such cages."""
    by_pen: dict[Pen, list[Chain]] = defaultdict(list)
    for chain in chains:
        is_dash = chain.span < 0.4 and not chain.has_arrowhead
        if is_dash and all(_hugs_a_line(*side, _DEEPEST_DASH) for side in pairwise(chain.points)):
            by_pen[chain.pen].append(chain)
    cages: list[DrawnCage] = []
    for pen, dashes in by_pen.items():
        areas = _areas_within({side for dash in dashes for side in _sides_along(dash)}, layout)
        drawn = [[dash for dash in dashes if cell_at(dash.points[0]) in area] for area in areas]
        if sum(map(len, drawn)) == len(dashes):
            for area, own in zip(areas, drawn, strict=True):
                cages.append((Cage(area, colour=pen.colour), [part for dash in own for part in dash.parts]))
    return cages


def _sides_along(dash: Chain) -> Iterator[tuple[Cell, Cell]]:
    """Its cell and the neighbour that it fences off. In a corner it might belong to either side."""
    for start, end in pairwise(dash.points):
        middle = between(start, end)
        if len(pair := cells_meeting_at(middle, _DEEPEST_DASH)) == 2:
            yield (pair[0], pair[1]) if pair[0] == cell_at(middle) else (pair[1], pair[0])


def _areas_within(fenced: set[tuple[Cell, Cell]], layout: Layout) -> list[Cells]:
    """There are none if a fence has a gap, or stands inside an area, as where two cages overlap."""
    areas: list[Cells] = []
    while fenced:
        area = [min(fenced)[0]]
        sides = set()
        for cell in area:
            if cell not in layout:
                return []
            beside = [cell.shifted(*step) for step in ORTHOGONAL]
            sides |= {(cell, other) for other in beside} & fenced
            area += [other for other in beside if (cell, other) not in fenced and other not in area]
        if any(other in area for _, other in sides):
            return []
        areas.append(tuple(sorted(area)))
        fenced = fenced - sides
    return areas


def find_cages(cages: Sequence[DrawnCage], canvas: Canvas) -> Iterator[Finding]:
    """A total may stand apart from its cage: as a text, or as the label of an invisible cage.

    Old links end with a cage that has no cells and the label 0, which is no finding.
    """
    labels = {cage.cells[0]: cage for cage, _ in cages if _is_only_a_label(cage)}
    colours = defaultdict(set)
    for cage, _ in cages:
        for cell in cage.cells:
            colours[cell].add(word_for(cage.colour))
    used = set()
    for cage, drawn in cages:
        if not cage.is_visible or not cage.cells or not all(cell in canvas.layout for cell in cage.cells):
            continue
        label, parts = cage.label.strip(), list(drawn)
        first = min(cage.cells)
        if not label and first in labels:
            label = labels[first].label.strip()
            parts.append(labels[first])
        # Where cages overlap, a total in the colour of one is not that of another.
        rivals = colours[first] - {"", word_for(cage.colour) or "black"}
        texts = [text for text in _corner_texts(cage, canvas) if word_for(text.ink) not in rivals]
        written = {text.text.strip() for text in texts} | ({label} if label else set())
        if len(written) == 1:
            label = written.pop()
            parts += canvas.take(texts)
        used.update(parts)
        noun = "cage" if not label or label.isdecimal() else "cage with text"
        if cage.allows_repeats:
            noun += " with repeats"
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
    by_colour: dict[str, list[tuple[Element, Cells]]] = defaultdict(list)
    for shade in shades:
        by_colour[code_for(shade.colour) or shade.colour].append((shade, (shade.cell,)))
    for figure in canvas.untaken():
        if cells := cells_filled_by(figure):
            by_colour[code_for(figure.fill) or figure.fill].append((figure, cells))
            canvas.take([figure])
    for colour, patches in by_colour.items():
        covered = {cell for _, cells in patches for cell in cells}
        parts = [element for element, _ in patches]
        if covered.issuperset(layout.cells):
            continue
        if any(cell in layout for cell in covered):
            yield Finding(Look("cell", "cell", colour), list(map(Mark, pieces_of(covered))), parts)
        else:
            yield unrecognised(parts, colour, layout)
