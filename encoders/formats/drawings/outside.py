"""Clues outside the grid: numbers beside rows and columns, and little arrows along diagonals."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from encoders.formats.drawings.canvas import Canvas, colour_of, outline_of
from encoders.formats.drawings.chains import Chain
from encoders.formats.drawings.elements import Element, Figure, Shade
from encoders.formats.drawings.geometry import (
    Point,
    between,
    cell_at,
    centre_of,
    direction_of,
    heading,
    off_grid_line,
)
from encoders.formats.drawings.looks import Finding, Look
from encoders.model.cell import Cell
from encoders.model.colours import word_for
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.shapes import POINTERS
from encoders.model.styles import Mark
from encoders.rules.digits.outside import INWARDS, Side, diagonal_from, line_from

_SLANTED = {pointer: step for step, pointer in POINTERS.items() if all(step)}


class LittleArrow(NamedTuple):
    middle: Point
    step: tuple[int, int]
    start: Cell
    """The first cell of the diagonal at which it points."""
    colour: str
    parts: Sequence[Element]
    label: str = ""


def side_and_line(layout: Layout, place: Cell) -> tuple[str, int] | None:
    """The side of the grid on which a cell lies, and the row or column that it faces."""
    if place.column == 0:
        return "left", place.row
    if place.column == layout.width + 1:
        return "right", place.row
    if place.row == 0:
        return "top", place.column
    if place.row == layout.height + 1:
        return "bottom", place.column
    return _beside_hole(place, layout) if place in layout.holes else None


def _beside_hole(hole: Cell, layout: Layout) -> tuple[Side, int] | None:
    """The side and the line of the clue that would be drawn in this hole, if there is just one."""
    found = []
    for side in get_args(Side):
        line = hole.row if side in ("left", "right") else hole.column
        first = hole.shifted(*INWARDS[side])
        if first in layout and line_from(layout, side, line)[0] == first:
            found.append((side, line))
    return found[0] if len(found) == 1 else None


def little_arrow(chain: Chain, layout: Layout) -> LittleArrow | None:
    if not chain.has_arrowhead or chain.span > 1.2:
        return None
    middle, step = between(chain.points[0], chain.points[-1]), heading(chain.points[0], chain.points[-1])
    start = _first_cell(middle, step, layout)
    return LittleArrow(middle, step, start, chain.pen.colour, chain.parts) if start else None


def line_pointer(chain: Chain, layout: Layout) -> Finding | None:
    """A small arrow beside a row or a column. Contests mark the rows of their answer code so."""
    tail, tip = chain.points[0], chain.points[-1]
    facing = _facing(tail, layout)
    if not chain.has_arrowhead or not facing or cell_at(tail) != cell_at(tip) or all(heading(tail, tip)):
        return None
    side, line = facing
    place = FrozenMap({"side": side, "line": line})
    mark = Mark(line_from(layout, side, line), POINTERS[heading(tail, tip)], place=place)
    return Finding(Look("outside number", "outside pointer", chain.pen.colour), [mark], chain.parts)


def _first_cell(point: Point, step: tuple[int, int], layout: Layout) -> Cell | None:
    """Where a diagonal from a point just outside enters the grid, unless it runs between two diagonals."""
    down, right = step
    is_inside = 0.1 < point[0] < layout.height - 0.1 and 0.1 < point[1] < layout.width - 0.1
    if (is_inside and cell_at(point) not in layout.holes) or not all(step):
        return None
    here = cell_at(point)
    cells = []
    for cell in (here.shifted(rows, columns) for rows in range(-2, 3) for columns in range(-2, 3)):
        centre = centre_of(cell)
        aside = (centre[0] - point[0]) * down - (centre[1] - point[1]) * right
        ahead = (centre[0] - point[0]) * down + (centre[1] - point[1]) * right
        if cell in layout and cell.shifted(-down, -right) not in layout and abs(aside) < 0.4 and ahead > 0:
            cells.append(cell)
    return cells[0] if cells else None


def find_little_killers(drawn: Sequence[LittleArrow], canvas: Canvas) -> Iterator[Finding]:
    """Each arrow takes the text behind it. Where two could, the nearer does."""
    arrows = [*drawn, *_written_arrows(canvas)]
    pairs = []
    for number, arrow in enumerate(arrows):
        behind = arrow.middle[0] - 0.3 * arrow.step[0], arrow.middle[1] - 0.3 * arrow.step[1]
        for text in canvas.near(behind, 0.65):
            if not arrow.label and text.text.strip() and cell_at(text.centre) not in canvas.layout:
                pairs.append((math.dist(text.centre, behind), number, text))
    texts: dict[tuple[Cell, tuple[int, int], Point], Figure] = {}
    taken: set[Figure] = set()
    for _, number, text in sorted(pairs, key=lambda pair: pair[:2]):
        key = arrows[number].start, arrows[number].step, arrows[number].middle
        if key not in texts and text not in taken:
            texts[key] = text
            taken.add(text)
    canvas.take(taken)
    for arrow in arrows:
        if found := texts.get((arrow.start, arrow.step, arrow.middle)):
            arrow = arrow._replace(label=found.text.strip(), parts=[*arrow.parts, found])
        yield _little_killer(arrow, canvas.layout)


def _written_arrows(canvas: Canvas) -> Iterator[LittleArrow]:
    """Arrows that are characters, perhaps in one text with their number."""
    for figure in canvas.untaken():
        pointers = [character for character in figure.text if character in _SLANTED]
        if len(pointers) == 1 and not figure.angle:
            step = _SLANTED[pointers[0]]
            if start := _first_cell(figure.centre, step, canvas.layout):
                label = figure.text.replace(pointers[0], "").strip()
                yield LittleArrow(figure.centre, step, start, figure.ink, canvas.take([figure]), label)


def _little_killer(arrow: LittleArrow, layout: Layout) -> Finding:
    place: dict[str, Any] = {"start": arrow.start, "direction": direction_of(*arrow.step)}
    mark = Mark(diagonal_from(layout, **place), arrow.label, place=FrozenMap(place))
    if arrow.label.isdecimal():
        noun = "outside arrow"
    else:
        noun = "outside arrow with text" if arrow.label else "bare outside arrow"
    return Finding(Look("outside arrow", noun, arrow.colour), [mark], arrow.parts)


class _Number(NamedTuple):
    """A text beside a row or a column. Its `rank` is 1 in a cell that touches the grid."""

    text: str
    rank: int
    colour: str
    in_a_frame: str
    parts: Sequence[Element]


def find_outside_numbers(shades: Sequence[Shade], canvas: Canvas) -> Iterator[Finding]:
    """The numbers that face one line from one side are one clue, in reading order.

    But if some line has only a number further out, each distance from the grid is a sort of clue by itself.
    """
    layout, behind = canvas.layout, {shade.cell: shade for shade in shades}
    stacks: dict[tuple[Side, int], list[_Number]] = defaultdict(list)
    for figure in sorted(canvas.untaken(), key=lambda figure: figure.centre):
        if figure.text.strip() and canvas.has(figure) and (facing := _facing(figure.centre, layout)):
            stacks[facing].append(_number(figure, behind, canvas))
    ranks = [{number.rank for number in stack} for stack in stacks.values()]
    is_ranked = any(1 not in each for each in ranks)
    has_rivals = is_ranked and any(1 in each and len(each) > 1 for each in ranks)
    clues: dict[tuple[Side, int, int], list[_Number]] = defaultdict(list)
    for (side, line), stack in stacks.items():
        for number in stack:
            clues[side, line, number.rank if is_ranked else 1].append(number)
    mixes_colours = any(len({word_for(each.colour) for each in clue}) > 1 for clue in clues.values())
    for (side, line, rank), clue in clues.items():
        label, colour = " ".join(each.text for each in clue), clue[0].colour
        if mixes_colours:  # A style has one colour, so the label must tell them.
            label, colour = ", ".join(f"{word_for(each.colour)} {each.text}" for each in clue), ""
        noun = "outside number" if re.fullmatch(r"[0-9\s]+", label) else "outside text"
        look = Look("outside number", noun + max(each.in_a_frame for each in clue), colour)
        if rank > 1 or has_rivals:  # As a text it gets no guess, which could not tell the distances apart.
            look = look._replace(form="text", noun=f"{look.noun} at distance {rank}")
        mark = Mark(line_from(layout, side, line), label, place=FrozenMap({"side": side, "line": line}))
        yield Finding(look, [mark], [part for each in clue for part in each.parts])


def _number(figure: Figure, shades: Mapping[Cell, Shade], canvas: Canvas) -> _Number:
    """It takes its copies and what lies behind it. Its colour is that of its frame, its cell or its ink."""
    cell, text, layout = cell_at(figure.centre), figure.text.strip(), canvas.layout
    rank = max(1, 1 - cell.row, 1 - cell.column, cell.row - layout.height, cell.column - layout.width)
    near = [each for each in canvas.near(figure.centre, 0.15) if each is not figure and each.size <= 1]
    parts = canvas.take([figure, *(each for each in near if each.text.strip() in ("", text))])
    if body := next((part for part in parts if part.has_body), None):
        return _Number(text, rank, colour_of(body), f" in a {outline_of(body)}", parts)
    if cell in shades:
        return _Number(text, rank, shades[cell].colour, "", [*parts, shades[cell]])
    return _Number(text, rank, figure.ink or "#000000", "", parts)


def _facing(point: Point, layout: Layout) -> tuple[Side, int] | None:
    cell = cell_at(point)
    if cell in layout.holes:
        return _beside_hole(cell, layout)
    if cell in layout:
        return None
    if 1 <= cell.row <= layout.height and off_grid_line(point[0]) > 0.2:
        return "left" if cell.column < 1 else "right", cell.row
    if 1 <= cell.column <= layout.width and off_grid_line(point[1]) > 0.2:
        return "top" if cell.row < 1 else "bottom", cell.column
    return None
