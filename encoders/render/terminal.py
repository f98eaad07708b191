"""A ruled grid in text. Every mark shows without colour, which only repeats it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import POINTERS, Borders, Digit, Line, Outline, Shade, Shape
from encoders.model.solution import Solution

_FILLS = {"grey": ("▓", "48;5;242;97"), "red": ("░", "48;5;217;30")}
_BOLD, _MARKED = "1", "1;30;43"
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_JUNCTIONS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the bits up, right, down, left


@dataclass
class _Look:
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
        for shape in puzzle.shapes():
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
                self._looks[cells[0]].label = label.translate(_RAISED)
                self._legend.setdefault(meaning, label.translate(_RAISED))
            case Line(cells, meaning=meaning) if meaning:
                for tail, head in pairwise(cells):
                    arrow = POINTERS.get((head.row - tail.row, head.column - tail.column), "~")
                    self._looks[tail].arrows += arrow
                    self._legend.setdefault(meaning, arrow)

    @property
    def legend(self) -> str:
        return "   ".join(f"{sample} {meaning}" for meaning, sample in self._legend.items())

    def draw(self, solution: Solution | None = None, marked: Collection[Cell] = ()) -> list[str]:
        """The grid, with the givens or a whole solution, and brackets around the marked cells."""
        cells = {cell: self._cell(cell, solution, cell in marked) for cell in self._layout.cells}
        return list(_ruled(self._layout, self._area_numbers(solution), cells, self._cell_width))

    def _area_numbers(self, solution: Solution | None) -> Mapping[Cell, int]:
        """The areas to rule off: those that the solution has borders for, or else the boxes."""
        if solution:
            for shape in self._puzzle.solution_shapes(solution):
                if isinstance(shape, Borders):
                    return {cell: number for number, area in enumerate(shape.areas) for cell in area}
        return self._layout.box_numbers

    def _cell(self, cell: Cell, solution: Solution | None, is_marked: bool) -> str:
        look = self._looks[cell]
        fill, background = _FILLS.get(look.shade, (" ", ""))
        fill = " " if self._colour else fill
        digit = (
            solution[cell]
            if solution
            else self._written.get(cell) or ("." if look.given is None else look.given)
        )
        text = f"{digit:>{self._digit_width}}"
        if is_marked:
            before, after = look.label + "[", "]" + look.arrows
        else:
            before, after = look.label, look.arrows
        text = before.rjust(self._label_width + 1, fill) + text + after.ljust(self._arrows_width + 1, fill)
        style = (
            _MARKED if is_marked else ";".join(filter(None, [background, _BOLD * (look.given is not None)]))
        )
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour and style else text


def _ruled(
    layout: Layout, areas: Mapping[Cell, int], cells: dict[Cell, str], cell_width: int
) -> Iterator[str]:
    """Cells with a line wherever two areas meet. Only gaps that hold a line somewhere take up room."""

    def parted(row: int, column: int, down: int, right: int) -> bool:
        first, second = Cell(row - down, column - right), Cell(row, column)
        same_side = (first in layout) == (second in layout)
        return not same_side or areas.get(first) != areas.get(second)

    rows, columns = range(1, layout.height + 2), range(1, layout.width + 2)
    ruled_columns = {column for column in columns if any(parted(row, column, 0, 1) for row in rows)}

    def joined(gaps: Iterable[str], fills: Iterable[str]) -> str:
        parts = zip(columns, gaps, [*fills, ""], strict=True)
        return "".join(gap * (column in ruled_columns) + fill for column, gap, fill in parts)

    for row in rows:
        above = [parted(row, column, 1, 0) for column in columns]
        if any(above):
            junctions = (
                parted(row - 1, column, 0, 1) + 2 * right + 4 * parted(row, column, 0, 1) + 8 * left
                for column, (left, right) in zip(columns, pairwise([False, *above]), strict=True)
            )
            yield joined(
                (_JUNCTIONS[bits] for bits in junctions), (" ─"[on] * cell_width for on in above[:-1])
            )
        if row <= layout.height:
            walls = (" │"[parted(row, column, 0, 1)] for column in columns)
            yield joined(walls, (cells[cell] for cell in layout.rows[row - 1]))
