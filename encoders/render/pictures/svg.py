"""A whole picture: the grid, every rule's shapes, the digits, and a caption."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from html import escape
from itertools import cycle
from typing import TypeVar

from encoders.errors import printable
from encoders.model.cell import Cell, names
from encoders.model.fields import cells_in
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import (
    Badge,
    Borders,
    Digit,
    Edge,
    Flagged,
    Fogged,
    Label,
    Line,
    Margins,
    Note,
    Outline,
    Panels,
    Pencil,
    Pointer,
    Shade,
    Shape,
    Table,
    look_of,
)
from encoders.model.solution import Solution
from encoders.render.pictures import figures, styles
from encoders.render.pictures.areas import AreaFigures
from encoders.render.pictures.figures import CELL, Point, element
from encoders.render.pictures.panels import PanelFigures
from encoders.render.pictures.routes import RouteFigures

_Sort = TypeVar("_Sort", bound=Shape)

_MARGIN = 0.25
_CAPTION_SIZE = 0.26

ORIGIN_WITH_MARGINS = _MARGIN + 1
"""How many cells from the top and from the left the grid begins, in a picture with `Margins` and no title."""


def write(puzzle: Puzzle, solution: Solution | None = None, more: Iterable[Shape] = ()) -> str:
    """The puzzle, with a solution's digits, paths and routes if one is given."""
    shapes = puzzle.shapes()
    if solution:
        shapes += puzzle.solution_shapes(solution)
    return of_shapes(puzzle, [*shapes, *more], solution)


def of_shapes(
    puzzle: Puzzle,
    shapes: Sequence[Shape],
    solution: Solution | None,
    titled: bool = True,
    beneath: Iterable[str] = (),
) -> str:
    """The grid with these shapes, and with any drawings that have no meaning. `beneath` is markup."""
    shapes = [*_told_apart(_without_hints_on_givens(shapes)), *styles.not_applied(puzzle)]
    areas = AreaFigures(puzzle.layout, shapes)
    routes = RouteFigures(shapes)
    canvas = _Canvas(puzzle, [*shapes, *areas.captions(), *routes.captions()], titled)

    def drawn(sort: type[_Sort], draw: Callable[[_Sort, figures.Locate], Iterable[str]]) -> Iterator[str]:
        for shape in shapes:
            if isinstance(shape, sort):
                yield from draw(shape, canvas.locate)

    badges_below: list[str] = []
    badges_above: list[str] = []
    for badge in shapes:
        if not isinstance(badge, Badge):
            continue
        if len(badge.cells) > 1:
            badges_above += figures.badge(badge, canvas.locate)
        elif not badge.text:
            badges_below += figures.badge(badge, canvas.locate)
        elif not solution or badge.cells[0] not in puzzle.layout:  # Pencil marks give way to a solution.
            badges_above += figures.badge(badge, canvas.locate)

    # Later parts are drawn over earlier ones.
    parts = [
        element("rect", width=canvas.width, height=canvas.height, fill="#fff"),
        *beneath,
        *drawn(Shade, figures.shade),
        *areas.backgrounds(canvas.locate),
        *drawn(Flagged, figures.flag),
        *routes.backgrounds(canvas.locate),
        *badges_below,
        *drawn(Line, figures.line),
        *drawn(Line, figures.line_ends),
        *drawn(Outline, figures.outline),
        *drawn(Label, figures.label),
        *canvas.rulings(),
        *drawn(Edge, figures.edge),
        *areas.marks(canvas.locate),
        *routes.marks(canvas.locate),
        *drawn(Line, figures.line_label),
        *badges_above,
        *drawn(Pointer, figures.pointer),
        *drawn(
            Pencil,
            partial(figures.pencil, digits=puzzle.layout.digits, labelled=_labelled_cells(shapes)),
        ),
        *canvas.digits(solution),
        *drawn(Fogged, figures.fog),
        *styles.tags(puzzle, shapes, canvas.locate, canvas.width),
        *canvas.words(),
        *(part for panels in canvas.panels for part in panels.draw()),
    ]
    name = element("title", escape(printable(puzzle.title) or "Sudoku"))
    return _document([name, *parts], canvas.width, canvas.height)


def framed(pictures: Sequence[str], above: Iterable[str] = (), room: float = 0) -> str:
    """Pictures side by side, with markup above them. They may reach into the `room` around them all."""
    from xml.etree.ElementTree import fromstring

    parts = []
    width = height = 0.0
    for picture in pictures:
        size = fromstring(picture).attrib
        parts.append(picture.replace("<svg ", f'<svg x="{width * CELL:.1f}" overflow="visible" ', 1))
        width += float(size["width"]) / CELL
        height = max(height, float(size["height"]) / CELL)
    width, height = width + 2 * room, height + 2 * room
    content = element(
        "g", "\n".join([*parts, *above]), transform=f"translate({room * CELL:.1f} {room * CELL:.1f})"
    )
    return _document([element("rect", width=width, height=height, fill="#fff"), content], width, height)


def _document(parts: Iterable[str], width: float, height: float) -> str:
    picture = element(
        "svg",
        "\n".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width * CELL:.0f} {height * CELL:.0f}",
        width=width,
        height=height,
        role="img",
        font_family="'Noto Sans', Helvetica, Arial, sans-serif",
    )
    return picture + "\n"


def _labelled_cells(shapes: Sequence[Shape]) -> set[Cell]:
    cages = {min(shape.cells) for shape in shapes if isinstance(shape, Outline) and shape.label}
    return cages | {shape.cell for shape in shapes if isinstance(shape, Label)}


def _without_hints_on_givens(shapes: Sequence[Shape]) -> list[Shape]:
    """A badge in ink is a digit that was worked out. It would overprint a given in the same cell."""
    given = {(shape.cell,) for shape in shapes if isinstance(shape, Digit)}
    kept = []
    for shape in shapes:
        if not (isinstance(shape, Badge) and shape.fill == "ink" and shape.cells in given):
            kept.append(shape)
    return kept


def _told_apart(shapes: Sequence[Shape]) -> Sequence[Shape]:
    """Where numbers of several meanings look alike, each meaning gets a footnote's mark."""
    meanings: dict[Hashable, dict[str, None]] = defaultdict(dict)
    for shape in shapes:
        if isinstance(shape, Badge) and shape.meaning:
            meanings[look_of(shape)][shape.meaning] = None
    alike = [meaning for each in meanings.values() if len(each) > 1 for meaning in each]
    marks = dict(zip(alike, cycle("*†‡§¶°")))
    marked: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Badge) and (mark := marks.get(shape.meaning)):
            marked.append(shape._replace(text=shape.text + mark, meaning=f"{mark} {shape.meaning}"))
        else:
            marked.append(shape)
    return marked


def _heading(puzzle: Puzzle) -> str:
    parts = []
    if puzzle.title:
        parts.append(puzzle.title)
    if puzzle.author:
        parts.append(f"by {puzzle.author}")
    return " ".join(parts)


class _Canvas:
    """Where things go: the title, the grid with room for outside clues, any extra cells, then the notes."""

    def __init__(self, puzzle: Puzzle, shapes: Sequence[Shape], titled: bool) -> None:
        self._layout = layout = puzzle.layout
        self._shapes = shapes
        outside = [cell for cell in cells_in(tuple(shapes)) if not cell.group and cell not in layout]
        if any(isinstance(shape, Margins) for shape in shapes):
            outside += [Cell(0, 0), Cell(layout.height + 1, layout.width + 1)]
        # A side with clues outside the grid gets one more cell of room.
        left = _MARGIN + 1 if any(cell.column < 1 for cell in outside) else _MARGIN
        top = _MARGIN + 1 if any(cell.row < 1 for cell in outside) else _MARGIN
        right = 1 if any(cell.column > layout.width for cell in outside) else 0
        bottom = 1 if any(cell.row > layout.height for cell in outside) else 0
        self._fold = max(layout.width, 4)  # A single row of extra cells wraps after so many.
        widths = [
            min(columns, self._fold) if rows == 1 else columns for rows, columns in layout.extra.values()
        ]
        self.width = left + max([layout.width, *widths]) + right + _MARGIN
        heading = _heading(puzzle) if titled else ""
        self._captions: list[tuple[str, Point, float]] = []
        y = self._write(printable(heading), _MARGIN, 0.34)
        self._origins = {"": (left, y + top - _MARGIN)}
        y += top + layout.height + bottom - _MARGIN / 2
        for group in layout.extra:
            y = self._write(f"extra cells {group}", y, _CAPTION_SIZE)
            self._origins[group] = left, y
            y = self.locate(layout.cells_of(group)[-1])[1] + 0.5 + _MARGIN / 2
        self.panels: list[PanelFigures] = []
        for shape in shapes:
            if isinstance(shape, Table):
                y = self._write_table(shape, y)
            elif isinstance(shape, Panels):
                y = self._write(shape.title, y, _CAPTION_SIZE) + _MARGIN / 4
                self.panels.append(PanelFigures(shape, layout, (left, y), layout.width))
                y += self.panels[-1].height
        self.height = self._write("; ".join(self._notes()), y, _CAPTION_SIZE) + _MARGIN / 2

    def _notes(self) -> list[str]:
        """What is written under the grid, each note once."""
        layout = self._layout
        notes = []
        for shape in self._shapes:
            if isinstance(shape, Note):
                notes.append(shape.text)
            elif isinstance(shape, Badge):
                notes.append(shape.meaning)
        if layout.grids:
            notes.append(f"heavy frames: the grids at {names(layout.grids)}")
        if not layout.houses:
            notes.append("digits may repeat in rows and columns")
        if layout.digits != range(1, max(layout.grid_shape) + 1):
            notes.append(f"digits {layout.digit_span}")
        return [note for note in dict.fromkeys(notes) if note]

    def _write(self, words: str, y: float, size: float) -> float:
        """Add centred lines of text from this height down, and give the height below them."""
        for line in textwrap.wrap(words, max(8, int((self.width - 2 * _MARGIN) / size / 0.58))):
            self._captions.append((line, (self.width / 2, y + size * 0.6), size))
            y += size * 1.5
        return y

    def _write_table(self, table: Table, y: float) -> float:
        """Add a centred table from this height down, and give the height below it."""
        y = self._write(table.title, y, _CAPTION_SIZE)
        if not table.rows:
            return y
        columns = len(table.rows[0])
        characters = 1 + max(len(text) for row in table.rows for text in row)
        size = min(_CAPTION_SIZE, (self.width - 2 * _MARGIN) / (columns * characters * 0.7))
        pitch = size * characters * 0.7
        left = self.width / 2 - pitch * (columns - 1) / 2
        for row in table.rows:
            for column, text in enumerate(row):
                if text:
                    self._captions.append((text, (left + column * pitch, y + size * 0.6), size))
            y += size * 1.3
        return y + _MARGIN / 2

    def locate(self, cell: Cell) -> Point:
        x, y = self._origins.get(cell.group, self._origins[""])  # A layer's cells lie on the grid.
        row, column = cell.row - 1, cell.column - 1
        if self._layout.extra.get(cell.group, (0, 0))[0] == 1:
            row, column = divmod(column, self._fold)
        return x + column + 0.5, y + row + 0.5

    def rulings(self) -> Iterator[str]:
        layout = self._layout
        thin = (side for cell in layout.all_cells for side in figures.border([cell], self.locate))
        yield figures.path(*thin, stroke="#555", stroke_width=0.012)
        bordered = [area for shape in self._shapes if isinstance(shape, Borders) for area in shape.areas]
        areas = [layout.cells, *layout.boxes, *bordered]
        thick = (side for area in areas for side in figures.border(area, self.locate))
        yield figures.path(*thick, stroke="#000", stroke_width=0.05, stroke_linecap="square")
        if layout.grids:
            frames = (side for grid in layout.cells_by_grid for side in figures.border(grid, self.locate))
            yield figures.path(*frames, stroke="#000", stroke_width=0.095, stroke_linecap="square")

    def digits(self, solution: Solution | None) -> Iterator[str]:
        givens = {shape.cell: shape.digit for shape in self._shapes if isinstance(shape, Digit)}
        size = min(0.62, 1.05 / len(str(self._layout.digits[-1])))
        for cell in self._layout.all_cells:
            if cell in givens or solution:
                digit = solution[cell] if solution else givens[cell]
                yield figures.text(str(digit), self.locate(cell), size, "black" if cell in givens else "ink")

    def words(self) -> Iterator[str]:
        return (figures.text(words, at, size) for words, at, size in self._captions)
