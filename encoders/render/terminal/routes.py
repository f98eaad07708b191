"""Loops, paths, walls and posts as characters between the cells of a text grid."""

from collections.abc import Sequence
from itertools import count, product
from string import ascii_lowercase

from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.shapes import Barrier, Shape, Track
from encoders.render.layer_shapes import numbered_tags, whose

RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
"""Small numbers, which do not pass for a cell's digit."""

_WALL_LEFT, _WALL_ABOVE, _POST, _DIAGONAL_WALL = "║", "═", "●", "◇"
_STEP_LEFT, _STEP_ABOVE = "━", "┃"
_FALLING, _RISING, _CROSSING = "╲", "╱", "╳"  # noqa: RUF001


class TextRoutes:
    """A mark stands `left` of a cell, `above` it, at its top left `corner`, or `after` its digit.

    If there are several tracks, each has a letter after the digits of its cells.
    """

    def __init__(self, layout: Layout, shapes: Sequence[Shape]) -> None:
        self.left: dict[Cell, str] = {}
        self.corner: dict[Cell, str] = {}
        self.legend: dict[str, str] = {}
        self._walls_above: set[Cell] = set()
        self._steps_above: set[Cell] = set()
        self._after = dict.fromkeys(layout.cells, "")
        barriers = [shape for shape in shapes if isinstance(shape, Barrier)]
        tracks = [shape for shape in shapes if isinstance(shape, Track)]
        self.needs_gaps = bool(barriers or tracks)
        for barrier in barriers:
            self._add_barrier(barrier.cells)
        if walls := [barrier for barrier in barriers if len(barrier.cells) == 2]:
            self.legend[f"wall {whose(walls)}"] = _WALL_LEFT
        if posts := [barrier for barrier in barriers if len(barrier.cells) > 2]:
            self.legend[f"post {whose(posts)}"] = _POST
        # A track goes over a barrier, which can only be that of another route.
        letters = ("".join(word) for size in count(1) for word in product(ascii_lowercase, repeat=size))
        for track, letter in zip(tracks, letters, strict=False):
            self._add_track(track, letter if len(tracks) > 1 else "")
        for tag in numbered_tags(shapes):
            self.legend[tag.meaning] = tag.text.translate(RAISED)
            self._after[tag.cell] += self.legend[tag.meaning]
        self.width = max(map(len, self._after.values()))
        """How much wider it makes each cell."""

    def after(self, cell: Cell) -> str:
        return self._after[cell].ljust(self.width)

    def above(self, cell: Cell, ruling: str, digit_at: int) -> str:
        """The ruling above a cell, with any wall, and any step in line with the digits."""
        if cell in self._walls_above:
            ruling = _WALL_ABOVE * len(ruling)
        if cell in self._steps_above:
            ruling = ruling[:digit_at] + _STEP_ABOVE + ruling[digit_at + 1 :]
        return ruling

    def _add_barrier(self, cells: Cells) -> None:
        first, last = min(cells), max(cells)
        if len(cells) > 2:
            self.corner[last] = _POST
        elif first.row == last.row:
            self.left[last] = _WALL_LEFT
        elif first.column == last.column:
            self._walls_above.add(last)
        else:
            self.corner.setdefault(_below_corner(first, last), _DIAGONAL_WALL)
            self.legend[f"wall between {first} and {last}"] = _DIAGONAL_WALL

    def _add_track(self, track: Track, letter: str) -> None:
        self.legend[track.name] = letter or _STEP_LEFT * 2
        for cell in {cell for step in (*track.steps, *track.jumps) for cell in step}:
            self._after[cell] += letter
        for first, last in map(sorted, track.steps):
            if first.row == last.row:
                self.left[last] = _STEP_LEFT
            elif first.column == last.column:
                self._steps_above.add(last)
            else:
                self._add_diagonal(first, last)

    def _add_diagonal(self, first: Cell, last: Cell) -> None:
        place = _below_corner(first, last)
        stroke, other = (_FALLING, _RISING) if first.column < last.column else (_RISING, _FALLING)
        self.corner[place] = _CROSSING if self.corner.get(place) in (other, _CROSSING) else stroke


def _below_corner(first: Cell, last: Cell) -> Cell:
    """The cell whose top left corner lies between two diagonal neighbours."""
    return Cell(last.row, max(first.column, last.column))
