"""Regions of one size in a formula, as in a chaos construction."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product

from encoders.core.encoder import Encoder
from encoders.core.graphs.connectivity import require_rooted
from encoders.core.terms import FALSE, TRUE, Int, Lit
from encoders.model.cell import Cell
from encoders.model.layout import Layout

_LARGEST_LISTED_PIECE = 4


class EqualRegionLiterals:
    """A literal for "these two cells share a region". There are no labels, and so no symmetry.

    Sharing spreads along joined edges, and each cell shares with exactly `size - 1` others. A region
    in several pieces would have one of at most half its size, so such pieces are forbidden.
    """

    forest = None

    def __init__(self, encoder: Encoder, layout: Layout, size: int) -> None:
        self._encoder = encoder
        self.layout = layout
        self._size = size
        nears = layout.orthogonal_neighbours
        encoder.expect(4 * len(layout.cells) * min(size * size, len(layout.cells)))
        onward = [step for step in product(range(size), range(1 - size, size)) if step > (0, 0)]
        steps = [(down, right) for down, right in onward if down + abs(right) < size]
        self._pairs = encoder.new_bools(
            [(cell, mate) for cell in layout.cells for mate in layout.neighbours(cell, steps)],
            "same_region_{}",
        )
        self._mates: dict[Cell, dict[Cell, Lit]] = {cell: {} for cell in layout.cells}
        for (one, other), lit in self._pairs.items():
            self._mates[one][other] = self._mates[other][one] = lit
        self.inside = dict.fromkeys(layout.cells, TRUE)
        self.joined = {edge: self.same(*edge) for edge in layout.edges()}
        for cell, mates in self._mates.items():
            encoder.count(mates.values(), size - 1, size - 1)
            encoder.clauses(
                [-lit, -self._mates[mate][near], mates.get(near, FALSE)]
                for mate, lit in mates.items()
                for near in nears[mate]
                if near != cell
            )
        for piece in self._pieces(min(size // 2, _LARGEST_LISTED_PIECE)):
            encoder.clause(
                self.same(cell, near) for cell in sorted(piece) for near in nears[cell] if near not in piece
            )
        if size // 2 > _LARGEST_LISTED_PIECE:
            require_rooted(encoder, self.joined, {cell: -self.is_first(cell) for cell in layout.cells})

    def same(self, one: Cell, other: Cell) -> Lit:
        return TRUE if one == other else self._mates[one].get(other, FALSE)

    def mates(self, cell: Cell) -> Mapping[Cell, Lit]:
        """`same` for each cell that can share a region with this one, itself included, in reading order."""
        return dict(sorted({**self._mates[cell], cell: TRUE}.items()))

    def is_first(self, cell: Cell) -> Lit:
        """Whether the cell comes before the others of its region."""
        return self._encoder.all_of(-lit for mate, lit in self._mates[cell].items() if mate < cell)

    def _pieces(self, largest: int) -> Iterator[frozenset[Cell]]:
        nears = self.layout.orthogonal_neighbours
        pieces = dict.fromkeys(frozenset([cell]) for cell in self.layout.cells)
        for size in range(1, largest + 1):
            yield from pieces
            if size < largest:
                pieces = dict.fromkeys(
                    piece | {near}
                    for piece in pieces
                    for cell in sorted(piece)
                    for near in nears[cell]
                    if near not in piece
                )

    @cached_property
    def labels(self) -> dict[Cell, Int]:
        """For the few rules that read them: regions count from the lowest digit, in reading order."""
        encoder, layout = self._encoder, self.layout
        values = layout.digits[: len(layout.cells) // self._size]
        encoder.expect(2 * len(self._pairs) * len(values))
        labels = {
            cell: encoder.new_int(values[: index + 1], "region_of_{}", cell)
            for index, cell in enumerate(layout.cells)
        }
        for (one, other), same in self._pairs.items():
            for value, lit in encoder.literals(labels[one]).items():
                likewise = encoder.equals(labels[other], value)
                encoder.clauses([[-same, -lit, likewise], [same, -lit, -likewise]])
        for index, cell in enumerate(layout.cells):
            for value, lit in list(encoder.literals(labels[cell]).items())[1:]:
                earlier = (labels[other] for other in layout.cells[:index])
                encoder.implies(lit, [encoder.equals(label, value - 1) for label in earlier])
        # Regions out of each other's reach differ in their labels only because every label is in use.
        encoder.clause(encoder.equals(label, values[-1]) for label in labels.values())
        return labels
