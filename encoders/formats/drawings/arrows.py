"""Arrows that start in a circle or a pill, or branch off another arrow."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from encoders.formats.drawings.canvas import Canvas, cells_under, outline_of
from encoders.formats.drawings.chains import Chain, Path, Visit, chevron
from encoders.formats.drawings.elements import Figure
from encoders.formats.drawings.geometry import Point, between, cell_at, is_within, off_grid_line
from encoders.formats.drawings.looks import Finding, Look, unrecognised
from encoders.formats.drawings.pointers import SIGNS, step_at, written_steps
from encoders.model.cell import Cell, Cells
from encoders.model.colours import is_blank, word_for
from encoders.model.layout import step_between
from encoders.model.shapes import POINTERS
from encoders.model.styles import Mark

_DEEPEST_BRANCH = 5


class _Way(NamedTuple):
    """The cells of a circle or a pill, and those after it."""

    head: Cells
    cells: Cells


def start_inside_circle(chain: Chain, canvas: Canvas) -> None:
    """An arrow may start on a line of the grid, just short of its circle or in the middle of its pill.

    One that hardly leaves that line is a mark in its own cell, as those of a minimum are.
    """
    start, onward = chain.points[:2]
    is_arrow = chain.has_arrowhead and chain.length > 0.25
    if is_arrow and min(map(off_grid_line, start)) < 0.02 and math.dist(start, onward) > 0.1:
        behind = between(start, onward, -0.1 / math.dist(start, onward))
        if _circles_at(cell_at(behind), canvas):
            chain.points[0] = behind


def attach_arrowheads(paths: Sequence[Path], scraps: Sequence[Chain], canvas: Canvas) -> list[Chain]:
    """Give the paths those arrowheads that are drawn apart from them. The other scraps are returned."""
    ending: dict[tuple[str, Cell], list[Path]] = defaultdict(list)
    for path in paths:
        for end in (path.visits[0], path.visits[-1]):
            ending[word_for(path.pen.colour), end.cell].append(path)
    others = []
    for scrap in scraps:
        tip = _tip_of(scrap)
        owners = ending.get((word_for(scrap.pen.colour), cell_at(tip)), []) if tip else []
        if tip and len(owners) == 1 and _point_at(owners[0], cell_at(tip), scrap):
            owners[0].parts += scrap.parts
        else:
            others.append(scrap)
    for path in paths:
        texts = _written_heads(path, path.visits, canvas)
        if (
            not texts
            and not path.has_arrowhead
            and (texts := _written_heads(path, path.visits[::-1], canvas))
        ):
            path.visits.reverse()
        if texts:
            path.has_arrowhead = True
            path.parts += canvas.take(texts)
    return others


def _written_heads(path: Path, visits: Sequence[Visit], canvas: Canvas) -> list[Figure]:
    """The characters on the last visit that point onward. Our own links have black ones on any line."""
    before, last = visits[-2:]
    step = step_between(before.cell, last.cell)
    heads = []
    for text in canvas.texts_near(last.point, 0.25):
        written = text.text.strip()
        steps = [step_at(SIGNS[written] + text.angle)] if written in SIGNS else written_steps(text)
        is_ours = (
            written == POINTERS.get(step)
            and visits is path.visits
            and math.dist(text.centre, last.point) < 0.1
        )
        is_alike = word_for(text.ink or "black") == word_for(path.pen.colour)
        if steps == [step] and is_within(text.centre, last.cell, 0.2) and (is_alike or is_ours):
            heads.append(text)
    return heads


def _tip_of(scrap: Chain) -> Point | None:
    if scrap.has_arrowhead and scrap.span < 0.7:
        return scrap.points[-1]
    shape = chevron(scrap)
    return shape[1] if shape else None


def _point_at(path: Path, cell: Cell, scrap: Chain) -> bool:
    """Make the path an arrow to this end, if the scrap points the same way."""
    is_reversed = path.visits[-1].cell != cell
    before = path.visits[1 if is_reversed else -2].point
    back, tip = chevron(scrap) or (scrap.points[0], scrap.points[-1])
    gain = math.dist(before, tip) - math.dist(before, back)
    if gain < 0.8 * math.dist(back, tip) or (is_reversed and path.has_arrowhead):
        return False
    if is_reversed:
        path.visits.reverse()
    path.has_arrowhead = True
    return True


def with_shafts_joined(paths: Sequence[Path], canvas: Canvas) -> list[Path]:
    """An arrow with no circle may carry on a line that starts in one, if nothing else meets them there."""
    meeting = defaultdict(list)
    for path in paths:
        for cell in set(path.cells):
            meeting[path.pen, cell].append(path)
    joined = set()
    for path in paths:
        match [other for other in meeting[path.pen, path.cells[0]][:3] if other is not path]:
            case [shaft] if path.has_arrowhead and not shaft.has_arrowhead and shaft not in joined:
                visits = shaft.visits if shaft.visits[-1] == path.visits[0] else shaft.visits[::-1]
                has_circles = [bool(_circles_at(visit.cell, canvas)) for visit in (visits[0], visits[-1])]
                if visits[-1] == path.visits[0] and has_circles == [True, False]:
                    path.visits[:1] = visits
                    path.parts += shaft.parts
                    joined.add(shaft)
    return [path for path in paths if path not in joined]


def find_arrows(paths: Sequence[Path], canvas: Canvas) -> Iterator[Finding]:
    ways_to: dict[tuple[str, Cell], set[_Way]] = defaultdict(set)

    def follow(path: Path, start: _Way, circles: Sequence[Figure] = ()) -> Finding:
        cells = start.cells
        for cell in path.cells[1:]:
            if cells or cell not in start.head:
                cells += (cell,)
                ways_to[path.pen.colour, cell].add(_Way(start.head, cells))
        parts = [*path.parts, *canvas.take(circles)]
        if not cells:
            return unrecognised(parts, path.pen.colour, canvas.layout)
        look = Look("arrow", "arrow", path.pen.colour, is_dashed=path.pen.is_dashed)
        return Finding(look, [Mark(cells, head=start.head)], parts)

    loose = []
    for path in paths:
        if circles := _circles_at(path.cells[0], canvas):
            yield follow(path, _Way(cells_under(circles[0]), ()), circles)
        else:
            loose.append(path)
    for _ in range(_DEEPEST_BRANCH):
        waiting, loose = loose, []
        for path in waiting:
            starts = ways_to[path.pen.colour, path.cells[0]]
            if len(starts) == 1:
                yield follow(path, next(iter(starts)))
            else:
                loose.append(path)
    for path in loose:
        look = Look("pointed line", "pointed line", path.pen.colour, is_dashed=path.pen.is_dashed)
        yield Finding(look, [Mark(path.cells)], path.parts)


def _circles_at(cell: Cell, canvas: Canvas) -> list[Figure]:
    """The circle or the pill on a cell, with its copies. One with a rim goes before a solid one."""
    figures = [figure for figure in canvas.ends_on(cell) if outline_of(figure) in ("circle", "pill")]
    figures = [figure for figure in figures if all(each in canvas.layout for each in cells_under(figure))]
    figures = [figure for figure in figures if is_blank(figure.fill)] or figures
    return figures if len(set(map(cells_under, figures))) == 1 else []
