"""A ruled grid in text. Every mark shows without colour, which only repeats it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import POINTERS, Borders, Digit, Gloss, Line, Outline, Shade, Shape
from encoders.model.solution import Solution
from encoders.render.terminal import glosses
from encoders.render.terminal.areas import TextAreas
from encoders.render.terminal.routes import RAISED, TextRoutes

_FILLS = {"grey": ("▓", "48;5;242;97"), "red": ("░", "48;5;217;30")}
_LEGEND_WIDTH = 100
_BOLD, _MARKED = "1", "1;30;43"
_JUNCTIONS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
"""The index is the sum of 1, 2, 4 and 8 for the arms that go up, right, down and left."""


@dataclass
class _Look:
    """The marks in one cell."""

    label: str = ""
    arrows: str = ""
    shade: str = ""
    given: int | None = None


class TextGrid:
    """A puzzle's marks, ready to be drawn around any of its solutions."""

    def __init__(
        self, puzzle: Puzzle, colour: bool = False, written: Mapping[Cell, Iterable[int]] | None = None
    ) -> None:
        """`written` digits are shown where there is no solution, in place of the givens."""
        separator = "" if puzzle.layout.digits[-1] < 10 else ","
        self._written = {cell: separator.join(map(str, digits)) for cell, digits in (written or {}).items()}
        self._puzzle = puzzle
        self._layout = puzzle.layout
        self._colour = colour
        self._looks = {cell: _Look() for cell in puzzle.layout.cells}
        self._legend: dict[str, str] = {}
        self._shapes = puzzle.shapes()
        for shape in self._shapes:
            self._add(shape)
        self._label_width = max(len(look.label) for look in self._looks.values())
        self._arrows_width = max(len(look.arrows) for look in self._looks.values())
        self._digit_width = max(map(len, [str(puzzle.layout.digits[-1]), *self._written.values()]))
        self._cell_width = self._label_width + self._digit_width + self._arrows_width + 2

    def _add(self, shape: Shape) -> None:
        match shape:
            case Digit(cell, digit) if not cell.group:
                self._looks[cell].given = digit
            case Shade(cells, colour, meaning) if meaning and colour in _FILLS:
                for cell in cells:
                    self._looks[cell].shade = colour
                    self._legend.setdefault(meaning, _FILLS[colour][0] * 2)
            case Outline(cells, label, meaning) if meaning:
                self._looks[cells[0]].label = label.translate(RAISED)
                self._legend.setdefault(meaning, label.translate(RAISED))
            case Gloss(figure, groups, label, meaning):
                if (first := groups[0][0]) in self._looks:
                    self._looks[first].label += label.translate(RAISED)
                for cell, mark in [(first, ""), *glosses.marks_of(shape)]:
                    if cell in self._looks:
                        self._looks[cell].arrows += mark
                        self._legend.setdefault(meaning, glosses.SYMBOLS[figure])
            case Line(cells, meaning=meaning) if meaning:
                for tail, head in pairwise(cells):
                    arrow = POINTERS.get((head.row - tail.row, head.column - tail.column), "~")
                    self._looks[tail].arrows += arrow
                    self._legend.setdefault(meaning, arrow)

    @property
    def legend(self) -> str:
        """It covers all that has been drawn so far."""
        lines: list[str] = []
        for meaning, sample in self._legend.items():
            entry = f"{sample} {meaning}"
            if lines and len(lines[-1]) + len(entry) < _LEGEND_WIDTH:
                lines[-1] += f"   {entry}"
            else:
                lines.append(entry)
        return "\n".join(lines)

    def draw(
        self, solution: Solution | None = None, marked: Collection[Cell] = (), more: Iterable[Shape] = ()
    ) -> list[str]:
        """The grid, with the givens or a whole solution, and brackets around the marked cells.

        `more` holds the shapes of a workbench's finding, of which the tracks are drawn.
        """
        found = self._puzzle.solution_shapes(solution) if solution else []
        areas = TextAreas(self._layout, [*self._shapes, *found])
        routes = TextRoutes(self._layout, [*self._shapes, *found, *more])
        self._legend |= areas.legend | routes.legend
        cells = {
            cell: self._cell(cell, solution, cell in marked, areas, routes) for cell in self._layout.cells
        }
        houses, grids = self._houses(found), self._layout.cells_by_grid
        if areas.ruled:
            solid, dotted = _memberships(areas.ruled.areas), _memberships([*houses, *grids])
        elif self._layout.grids:
            solid, dotted = _memberships(grids), _memberships(houses)
        else:
            solid, dotted = _memberships(houses), {}
        width = self._cell_width + areas.width + routes.width
        digit_at = self._label_width + len(areas.before[self._layout.cells[0]]) + self._digit_width
        return list(_ruled(self._layout, solid, cells, width, dotted, routes, digit_at))

    def _houses(self, found: Iterable[Shape]) -> tuple[Cells, ...]:
        """The areas that the solution has borders for, or else the boxes."""
        for shape in found:
            if isinstance(shape, Borders):
                return shape.areas
        return self._layout.boxes

    def _cell(
        self, cell: Cell, solution: Solution | None, is_marked: bool, areas: TextAreas, routes: TextRoutes
    ) -> str:
        look = self._looks[cell]
        fill, background = _FILLS.get(look.shade, (" ", ""))
        fill = " " if self._colour else fill
        text = self._digits(cell, solution).rjust(self._digit_width)
        text = areas.before[cell] + text + areas.after[cell] + routes.after(cell)
        if is_marked:
            before, after = look.label + "[", "]" + look.arrows
        else:
            before, after = look.label, look.arrows
        text = before.rjust(self._label_width + 1, fill) + text + after.ljust(self._arrows_width + 1, fill)
        text = text.replace(" ", areas.fills.get(cell, " "))
        styles = []
        if background:
            styles.append(background)
        if look.given is not None:
            styles.append(_BOLD)
        if is_marked:
            styles = [_MARKED]
        if self._colour and styles:
            return f"\x1b[{';'.join(styles)}m{text}\x1b[0m"
        return text

    def _digits(self, cell: Cell, solution: Solution | None) -> str:
        if solution:
            return str(solution[cell])
        if written := self._written.get(cell):
            return written
        given = self._looks[cell].given
        return "." if given is None else str(given)


def _memberships(areas: Iterable[Cells]) -> dict[Cell, list[int]]:
    """For each cell, the numbers of the areas that hold it."""
    numbers: dict[Cell, list[int]] = {}
    for number, area in enumerate(areas):
        for cell in area:
            numbers.setdefault(cell, []).append(number)
    return numbers


def _ruled(
    layout: Layout,
    areas: Mapping[Cell, list[int]],
    cells: dict[Cell, str],
    cell_width: int,
    dotted: Mapping[Cell, list[int]],
    routes: TextRoutes,
    digit_at: int,
) -> Iterator[str]:
    """Cells with a line wherever two areas meet, and a fainter one where only two `dotted` areas do.

    Only gaps that hold a line somewhere take up room, unless there are `routes`, which are drawn in the gaps.
    """

    def gap(first: Cell, second: Cell, line: str, dots: str) -> str:
        if (first in layout) != (second in layout) or areas.get(first) != areas.get(second):
            return line
        return dots if dotted.get(first) != dotted.get(second) else " "

    def above(cell: Cell) -> str:
        return gap(cell.shifted(-1, 0), cell, "─", "┈")

    def left_of(cell: Cell) -> str:
        return gap(cell.shifted(0, -1), cell, "│", "┊")

    def top_left_corner(cell: Cell) -> str:
        arms = {
            1: left_of(cell.shifted(-1, 0)) == "│",
            2: above(cell) == "─",
            4: left_of(cell) == "│",
            8: above(cell.shifted(0, -1)) == "─",
        }
        return _JUNCTIONS[sum(bit for bit, is_drawn in arms.items() if is_drawn)]

    # Each line is above or left of a cell, so the bottom and right edges need one more row and column.
    rows, columns = range(1, layout.height + 2), range(1, layout.width + 2)
    ruled_columns = {column for column in columns if any(left_of(Cell(row, column)) != " " for row in rows)}
    for row in rows:
        ruling = digits = ""
        for column in columns:
            cell = Cell(row, column)
            if routes.needs_gaps or column in ruled_columns:
                ruling += routes.corner.get(cell) or top_left_corner(cell)
                digits += routes.left.get(cell) or left_of(cell)
            if column <= layout.width:
                ruling += routes.above(cell, above(cell) * cell_width, digit_at)
                digits += cells.get(cell, " " * cell_width)
        if routes.needs_gaps or any(above(Cell(row, column)) != " " for column in columns):
            yield ruling
        if row <= layout.height:
            yield digits
