"""A link's drawings that have no meaning yet: their shapes, and a tag with the name of each style."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from encoders.errors import printable
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Badge, Edge, End, Label, Line, Outline, Pointer, Shade, Shape, Table
from encoders.model.styles import Form, Mark, Style
from encoders.render.pictures import figures
from encoders.render.pictures.figures import Locate, Point, element
from encoders.rules.digits.outside import INWARDS

_THIN = 0.05
_LINES: dict[Form, tuple[float, End, End]] = {
    "line": (0.18, "", ""),
    "thermometer": (0.24, "bulb", ""),
    "pointed line": (_THIN, "", "arrow"),
    "line between circles": (0.08, "circle", "circle"),
    "line between diamonds": (0.08, "diamond", "diamond"),
    "diagonal": (_THIN, "", ""),
}
"""The width of each form of line, and its two ends."""
_STEPS = INWARDS | {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_LONGEST_LABEL = 12

_TEXT_SIZE = 0.19
_LETTER_WIDTH = 0.56 * _TEXT_SIZE
_HEIGHT = 0.28
_REACH = 0.5
"""How far above or below its mark a tag lies. From a cell's middle, that puts it between two digits."""
_LONGEST_NAME = 32
_MOST_SPOTS = 40
"""How many places of one style are tried."""
_AT_A_POINT = ("dot", "letter", "sign", "corner circle", "text", "shape", "border")
"""The forms that lie in the middle of their cells, and not on each of them."""


def not_applied(puzzle: Puzzle) -> Iterator[Shape]:
    """The marks of every style that has no meaning, and a caption that says so."""
    for style in puzzle.styles:
        for mark in style.marks:
            if cells := _cells_shown(mark, puzzle.layout):
                yield from _shapes(style, mark, cells)
    if puzzle.styles:
        yield Table("The styles that are named here are not applied.")


def _cells_shown(mark: Mark, layout: Layout) -> Cells:
    """A picture has a margin of one cell, into which anything that lies farther out is moved."""
    if mark.place and mark.cells:
        down, right = _inwards(mark)
        return (mark.cells[0].shifted(-down, -right),)
    if mark.direction:
        return mark.cells[:1]
    return tuple(
        Cell(min(max(cell.row, 0), layout.height + 1), min(max(cell.column, 0), layout.width + 1))
        for cell in mark.cells
    )


def _ink_of(style: Style) -> str:
    """The colour for a stroke, which must show on white."""
    if style.colour == "white":
        return "silver"
    return style.code or "grey"


def _inwards(mark: Mark) -> tuple[int, int]:
    return INWARDS[str(mark.place.get("side") or mark.place["direction"])]


def _shapes(style: Style, mark: Mark, cells: Cells) -> Iterator[Shape]:
    form, ink = style.form, _ink_of(style)
    label = mark.label if len(mark.label) <= _LONGEST_LABEL else f"{mark.label[: _LONGEST_LABEL - 1]}…"
    if form in _LINES:
        width, start, end = _LINES[form]
        yield Line(cells, ink, width, start, end, label)
    elif form == "arrow":
        yield from _arrow(cells, mark.head, ink)
    elif form == "cage":
        yield Outline(cells, label, colour=ink if style.code else "black")
    elif form == "cell":
        yield Shade(cells, ink)
    elif form == "sign":
        first, second = cells
        yield Pointer(first, (second.row - first.row, second.column - first.column))
    elif mark.direction:
        yield Pointer(cells[0], _STEPS[mark.direction])
    elif mark.place:
        yield Badge(cells, label or "?", size=0.45)
        if all(_inwards(mark)):
            yield Pointer(cells[0], _inwards(mark))
    elif form in ("letter", "text"):
        yield Badge(cells, label, size=0.34)
    elif form == "border":
        yield Edge((cells[0], cells[-1]), ink)
    elif form == "shape":
        yield Badge(cells, "?", "square", 0.3, style.code or "white")
    elif form == "diamond":
        yield Line(cells[:1], ink, _THIN, start="diamond")
    else:
        yield from _figure(style, cells, label)


def _arrow(cells: Cells, head: Cells, ink: str) -> Iterator[Shape]:
    if len(head) > 1:
        root = min(head, key=cells[0].distance)
        yield Line((root, *cells), ink, _THIN, end="arrow")
        yield Line(head, ink, 0.84)
        yield Line(head, "white", 0.74)
    else:
        yield Line((*head, *cells), ink, _THIN, "circle" if head else "", "arrow")


def _figure(style: Style, cells: Cells, label: str) -> Iterator[Shape]:
    outline: Literal["circle", "square"] = "square" if style.form == "square" else "circle"
    fill = style.colour if style.colour in ("white", "black") else style.code or "white"
    if len(cells) == 1:
        yield Badge(cells, "", outline, 0.74, fill)
        if label:
            yield Label(cells[0], label)
    elif style.form == "corner circle" and label:
        yield Badge(cells, textwrap.fill(label, 4), outline, 0.62, fill)
    else:
        yield Badge(cells, label, outline, 0.38 if label else 0.26, fill)


class _Tag(NamedTuple):
    text: str
    half_width: float
    centre: Point
    spot: Point
    """What it points at."""

    def covers(self, point: Point) -> bool:
        (x, y), (other_x, other_y) = self.centre, point
        return abs(x - other_x) < self.half_width + 0.2 and abs(y - other_y) <= _REACH + 0.01

    def overlaps(self, other: "_Tag") -> bool:
        (x, y), (other_x, other_y) = self.centre, other.centre
        return abs(x - other_x) < self.half_width + other.half_width and abs(y - other_y) < _HEIGHT


def tags(puzzle: Puzzle, shapes: Sequence[Shape], locate: Locate, width: float) -> Iterator[str]:
    """`shapes` and `width` are the picture's. Styles with few marks have little choice, so they go first."""
    styles, layout = puzzle.styles, puzzle.layout
    top, bottom = locate(layout.cells[0])[1], locate(layout.cells[-1])[1]
    spots = {style.name: list(_spots(style, layout, locate)) for style in styles}
    taken = Counter(spot for each in spots.values() for spot in each)
    taken.update(locate(min(shape.cells)) for shape in shapes if isinstance(shape, Outline) and shape.label)
    placed: list[_Tag] = []

    def harm(tag: _Tag) -> tuple[int, bool, int]:
        overlaps = [other for other in placed if tag.overlaps(other)]
        nears_the_captions = not top <= tag.centre[1] <= bottom
        covered = sum(times for spot, times in taken.items() if tag.covers(spot))
        return len(overlaps), nears_the_captions, covered

    for style in sorted(styles, key=lambda style: len(spots[style.name])):
        text = printable(style.name)[:_LONGEST_NAME]
        if style.form == "letter":
            text = f'"{text}"'  # A bare X would look like one more clue.
        choices = [tag for spot in spots[style.name][:_MOST_SPOTS] for tag in _tags_at(spot, text, width)]
        if choices:
            placed.append(min(choices, key=harm))
            yield from _drawn(placed[-1], _ink_of(style))


def _spots(style: Style, layout: Layout, locate: Locate) -> Iterator[Point]:
    for mark in style.marks:
        cells = _cells_shown(mark, layout)
        if cells and style.form in _AT_A_POINT:
            yield figures.middle(cells, locate)
        else:
            yield from map(locate, cells)


def _tags_at(spot: Point, text: str, width: float) -> Iterator[_Tag]:
    """Above and below the spot; centred on it, or reaching to one side; and always inside the picture."""
    half = len(text) * _LETTER_WIDTH / 2 + 0.07
    slack = max(half - 0.2, 0)
    for down in (-_REACH, _REACH):
        for right in (0, slack, -slack):
            x = min(max(spot[0] + right, half), width - half)
            if spot[1] + down > _HEIGHT / 2:
                yield _Tag(text, half, (x, spot[1] + down), spot)


def _drawn(tag: _Tag, ink: str) -> Iterator[str]:
    (x, y), (spot_x, spot_y) = tag.centre, tag.spot
    tip = spot_x, (spot_y * 3 + y) / 4
    yield figures.path([(spot_x - 0.09, y), tip, (spot_x + 0.09, y)], fill="#333")
    yield element(
        "rect",
        x=x - tag.half_width,
        y=y - _HEIGHT / 2,
        width=2 * tag.half_width,
        height=_HEIGHT,
        rx=0.07,
        fill="#fff",
        stroke=figures.colour(ink),
        stroke_width=0.03,
    )
    yield figures.text(tag.text, tag.centre, _TEXT_SIZE)
