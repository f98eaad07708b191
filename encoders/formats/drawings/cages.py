"""Cages, also those that are drawn as outlines, their totals, and coloured areas."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from encoders.formats.drawings.canvas import Canvas
from encoders.formats.drawings.chains import Chain
from encoders.formats.drawings.elements import Cage, Element, Figure, Shade
from encoders.formats.drawings.geometry import cell_at, off_grid_line
from encoders.formats.drawings.looks import Finding, Look, unrecognised
from encoders.model.cell import Cell, Cells, pieces_of
from encoders.model.colours import code_for, is_blank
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
            inside ^= set(layout.places[row][max(round(start[1]), 0) :])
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
        if all(cell in layout for cell in covered):
            yield Finding(Look("cell", "cell", colour), list(map(Mark, pieces_of(covered))), parts)
        else:
            yield unrecognised(parts, colour, layout)
