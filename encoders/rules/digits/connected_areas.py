"""What follows from a connected area of digits together with another rule."""

from collections.abc import Mapping
from itertools import chain, groupby
from typing import NamedTuple

from encoders.core.encoder import Encoder
from encoders.core.graphs.areas import forbid_crossing, forbid_islands, limit_span
from encoders.core.terms import Lit
from encoders.model.board import Board
from encoders.model.cell import Cell
from encoders.model.layout import Layout


class _Area(NamedTuple):
    """The cells with these digits are connected, where the guard is true."""

    digits: frozenset[int]
    members: Mapping[Cell, Lit]
    guard: Lit


class _Tally(NamedTuple):
    """Each of some digits appears exactly so many times, where the guard is true."""

    times: Mapping[int, int]
    guard: Lit


class Areas:
    """Rules say here what they require of the whole grid, or of a whole group of extra cells.

    What follows from two rules is added when the second comes, and applies only where both do.
    """

    def __init__(self, layout: Layout, group: str) -> None:
        places = layout.cells_of(group) if group else chain(*layout.places)
        self._rows = [list(row) for _, row in groupby(places, key=lambda cell: cell.row)]
        self._edges = layout.edges(group)
        self._without_size: list[_Area] = []
        self._tallies: list[_Tally] = []

    @staticmethod
    def of(board: Board, group: str) -> "Areas":
        return board.shared((Areas, group), lambda: Areas(board.layout, group))

    def add_area(self, encoder: Encoder, digits: frozenset[int], members: Mapping[Cell, Lit]) -> None:
        """The cells with these digits are connected, and the rule does not say how many they are."""
        area = _Area(digits, members, encoder.guard)
        # This pays for the two colours of a yin-yang. For more areas, it costs more than it gains.
        if len(self._without_size) == 1:
            [first] = self._without_size
            if first.digits.isdisjoint(digits):
                forbid_crossing(encoder.when(first.guard), self._rows, members, first.members)
        for tally in self._tallies:
            self._combine(encoder, area, tally)
        self._without_size.append(area)

    def add_tally(self, encoder: Encoder, times: Mapping[int, int]) -> None:
        """Each of these digits appears exactly so many times."""
        tally = _Tally(times, encoder.guard)
        for area in self._without_size:
            self._combine(encoder, area, tally)
        self._tallies.append(tally)

    def add_sized_area(self, encoder: Encoder, members: Mapping[Cell, Lit], size: int) -> None:
        """The members are connected, and exactly so many."""
        if size + 1 < len(self._rows) + len(self._rows[0]):  # A larger area can span the whole rectangle.
            limit_span(encoder, self._rows, members, size)
            forbid_islands(encoder, members, self._edges, size)

    def _combine(self, encoder: Encoder, area: _Area, tally: _Tally) -> None:
        if area.digits.issubset(tally.times):
            size = sum(tally.times[digit] for digit in area.digits)
            self.add_sized_area(encoder.when(area.guard, tally.guard), area.members, size)
