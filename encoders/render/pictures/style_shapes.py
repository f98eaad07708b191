"""A link's drawings that have no meaning yet, as neutral shapes in their own colours."""

import textwrap
from collections.abc import Iterator
from typing import Literal

from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Badge, Edge, End, Label, Line, Outline, Pointer, Shade, Shape, Table
from encoders.model.styles import Form, Mark, Style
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
_LONGEST_LABEL = 12


def not_applied(puzzle: Puzzle) -> Iterator[Shape]:
    """The marks of every style that has no meaning, and a caption that says so."""
    for style in puzzle.styles:
        for mark in style.marks:
            if cells := cells_shown(mark, puzzle.layout):
                yield from _shapes(style, mark, cells)
    if puzzle.styles:
        yield Table("The styles that are named here are not applied.")


def cells_shown(mark: Mark, layout: Layout) -> Cells:
    """A picture has a margin of one cell, into which anything that lies farther out is moved."""
    if mark.place and mark.cells:
        down, right = _inwards(mark)
        return (mark.cells[0].shifted(-down, -right),)
    return tuple(
        Cell(min(max(cell.row, 0), layout.height + 1), min(max(cell.column, 0), layout.width + 1))
        for cell in mark.cells
    )


def ink_of(style: Style) -> str:
    """The colour for a stroke, which must show on white."""
    if style.colour == "white":
        return "silver"
    return style.code or "grey"


def _inwards(mark: Mark) -> tuple[int, int]:
    return INWARDS[str(mark.place.get("side") or mark.place["direction"])]


def _shapes(style: Style, mark: Mark, cells: Cells) -> Iterator[Shape]:
    form, ink = style.form, ink_of(style)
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
