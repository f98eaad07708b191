"""Regions that the solver must deduce: a cut of the grid into connected pieces of one size."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import combinations, product

from encoders.core.encoder import Encoder
from encoders.core.graphs.connectivity import require_rooted
from encoders.core.terms import FALSE, TRUE, Int, Lit, Model
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import REGION, Cell, is_one_piece
from encoders.model.layers.layer import Layer
from encoders.model.layout import Layout
from encoders.model.shapes import Borders, Note, Shape
from encoders.model.solution import REGIONS_LAYER, Rows, Solution, by_cell, in_rows

_LARGEST_LISTED_PIECE = 4


class RegionLiterals:
    """A literal for "these two cells share a region". There are no labels, and so no symmetry.

    Sharing spreads along joined edges, and each cell shares with exactly `size - 1` others. A region
    in several pieces would have one of at most half its size, so such pieces are forbidden.
    """

    def __init__(self, encoder: Encoder, layout: Layout) -> None:
        self._encoder = encoder
        self.layout = layout
        size, nears = layout.region_size, layout.orthogonal_neighbours
        encoder.expect(4 * len(layout.cells) * min(size * size, len(layout.cells)))
        onward = [step for step in product(range(size), range(1 - size, size)) if step > (0, 0)]
        steps = [(down, right) for down, right in onward if down + abs(right) < size]
        self.pairs = encoder.new_bools(
            [(cell, mate) for cell in layout.cells for mate in layout.neighbours(cell, steps)],
            "same_region_{}",
        )
        self._mates: dict[Cell, dict[Cell, Lit]] = {cell: {} for cell in layout.cells}
        for (one, other), lit in self.pairs.items():
            self._mates[one][other] = self._mates[other][one] = lit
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
            links = {edge: self.pairs[edge] for edge in layout.edges()}
            require_rooted(encoder, links, {cell: -self.is_first(cell) for cell in layout.cells})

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
        values = layout.digits[: len(layout.cells) // layout.region_size]
        encoder.expect(2 * len(self.pairs) * len(values))
        labels = {
            cell: encoder.new_int(values[: index + 1], "region_of_{}", cell)
            for index, cell in enumerate(layout.cells)
        }
        for (one, other), same in self.pairs.items():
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

    def read(self, model: Model) -> Rows:
        """Each cell's region, numbered from 1 in reading order."""
        numbers: dict[Cell, int] = {}
        firsts = (cell for cell in self.layout.cells if cell not in numbers)
        for number, first in enumerate(firsts, 1):
            members = [first, *(mate for mate, lit in self._mates[first].items() if model.is_true(lit))]
            numbers |= dict.fromkeys(members, number)
        return in_rows(self.layout, numbers)


class DeducedRegions(Layer[RegionLiterals, Rows]):
    """The regions of a chaos construction. Its value is each cell's region, numbered in reading order."""

    name = REGIONS_LAYER
    value_type = Rows

    def declare(self, encoder: Encoder, board: Board) -> RegionLiterals:
        return RegionLiterals(encoder, board.layout)

    def read(self, unknowns: RegionLiterals, model: Model) -> Rows:
        return unknowns.read(model)

    def literals(self, unknowns: RegionLiterals, value: Rows) -> list[Lit]:
        """Regions have one size, so no other cut joins all the edges that this one does."""
        number = by_cell(unknowns.layout, value)
        return [unknowns.same(a, b) for a, b in unknowns.layout.edges() if number[a] == number[b]]

    def possible_values(self, solution: Solution) -> tuple[Rows, ...]:
        return _all_cuts(solution.layout)

    def validate(self, solution: Solution) -> None:
        layout = solution.layout
        count = len(layout.cells) // layout.region_size
        if set(by_cell(layout, solution.layers[self.name]).values()) != set(range(1, count + 1)):
            raise InputError(f"expected regions numbered from 1 to {count}")

    def lent_cell(self, board: Board, cell: Cell) -> Int | None:
        return regions_on(board).labels[cell._replace(group="")] if cell.group == REGION else None

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Note("regions are to be deduced")

    def solution_shapes(self, solution: Solution) -> Iterator[Shape]:
        regions = defaultdict(list)
        for cell in solution.layout.cells:
            regions[solution.region(cell)].append(cell)
        yield Borders(tuple(map(tuple, regions.values())))


def regions_on(board: Board) -> RegionLiterals:
    regions: RegionLiterals = board.layer(DeducedRegions.name)
    return regions


@lru_cache(maxsize=16)
def _all_cuts(layout: Layout) -> tuple[Rows, ...]:
    return tuple(_cuts(layout, {}))


def _cuts(layout: Layout, numbers: dict[Cell, int]) -> Iterator[Rows]:
    """Every way to go on from the regions numbered so far."""
    free = [cell for cell in layout.cells if cell not in numbers]
    if not free:
        yield in_rows(layout, numbers)
        return
    number = len(numbers) // layout.region_size + 1
    for others in combinations(free[1:], layout.region_size - 1):
        if is_one_piece(region := (free[0], *others)):
            yield from _cuts(layout, numbers | dict.fromkeys(region, number))
