"""A cut of the grid, or of a part of it, into connected regions of any size."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, Self

from encoders.core.encoder import Encoder
from encoders.core.graphs.forest import LARGEST_TREE, Forest
from encoders.core.graphs.pieces import Pieces
from encoders.core.terms import TRUE, Lit, Model
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, is_one_piece, names
from encoders.model.layers.layer import Choices, Layer
from encoders.model.layout import Layout
from encoders.model.shapes import Regions, Shape
from encoders.model.solution import Rows, Solution, by_cell, in_rows

_CELL: Mapping[Hashable, str] = {"inside": "   ", "outside": " x ", "open": " ? "}
_SIDE: Mapping[Hashable, str] = {"joined": " ", "apart": "|", "open": ":"}
_FLOOR: Mapping[Hashable, str] = {"joined": "   ", "apart": "---", "open": "..."}


class PartitionLiterals(Pieces[Cell]):
    """`inside` says that a cell is in a region, and `joined` that two neighbours share one.

    Small regions are also a `forest`, which tells their sizes and their digits at less cost than `mates`.
    """

    forest: Forest[Cell] | None = None

    def __init__(self, encoder: Encoder, layout: Layout, largest: int | None, cover: bool) -> None:
        self.layout = layout
        self._with_size_read: set[Cell] = set()
        self._with_mates_read: set[Cell] = set()
        self.inside = dict.fromkeys(layout.cells, TRUE)
        if not cover:
            self.inside = encoder.new_bools(layout.cells, "{rule}_has_{}")
        self.joined = encoder.new_bools(layout.edges(), "{rule}_joins_{}")
        encoder.clauses([-lit, self.inside[cell]] for edge, lit in self.joined.items() for cell in edge)
        super().__init__(encoder, self.inside, self.joined, largest, is_induced=True)
        self._known_largest = len(layout.cells)
        # The forest or the mates are built at once: they forbid a border that ends in the middle of a region.
        if largest and largest <= LARGEST_TREE:
            self.forest = Forest(encoder, self.inside, self.joined, largest)
        else:
            self.mates(layout.cells[0])
            self.require_at_most(encoder, largest or len(layout.cells))
        self._known_largest = largest or len(layout.cells)

    def mates(self, node: Cell) -> Mapping[Cell, Lit]:
        self._note(node, self._with_mates_read)
        return super().mates(node)

    def are_mates_read(self, cell: Cell) -> bool:
        return cell in self._with_mates_read

    def note_size_is_read(self, cell: Cell) -> None:
        """To be called by whoever reads the size of the cell's region in the forest."""
        self._note(cell, self._with_size_read)

    def _note(self, cell: Cell, read: set[Cell]) -> None:
        """Once both are read, a cell's mates are tied to its size. A solver would be slow to see the tie."""
        if cell in read:
            return
        read.add(cell)
        if self.forest and cell in self._with_size_read and cell in self._with_mates_read:
            # With each further mate, the region falls short of one size fewer.
            shortfalls = [-is_reached for is_reached in self.forest.sizes[cell]]
            self._encoder.count([*self.mates(cell).values(), *shortfalls], len(shortfalls), len(shortfalls))

    def require_at_most(self, encoder: Encoder, size: int) -> None:
        """Require that no region has more than so many cells."""
        if size < self._known_largest:
            for cell in self.layout.cells:
                others = [lit for mate, lit in self.mates(cell).items() if mate != cell]
                encoder.count(others, high=size - 1)


@dataclass
class Partition(Layer[PartitionLiterals, Rows]):
    """Its value is each cell's region, numbered from 1 in reading order, or 0 for a cell in none.

    No region has more than `largest` cells. With `cover`, every cell is in a region.
    """

    name: str
    largest: int | None = None
    cover: bool = True

    value_type = Rows

    def optional(self) -> Self:
        """A rule that is off limits nothing."""
        return replace(self, largest=None, cover=False)

    def declare(self, encoder: Encoder, board: Board) -> PartitionLiterals:
        return PartitionLiterals(encoder, board.layout, self.largest, self.cover)

    def read(self, unknowns: PartitionLiterals, model: Model) -> Rows:
        cells = [cell for cell, lit in unknowns.inside.items() if model.is_true(lit)]
        edges = [edge for edge, lit in unknowns.joined.items() if model.is_true(lit)]
        return _numbered(unknowns.layout, _joined_up(cells, edges))

    def literals(self, unknowns: PartitionLiterals, value: Rows) -> list[Lit]:
        number = by_cell(unknowns.layout, value)
        lits = [lit if number[cell] else -lit for cell, lit in unknowns.inside.items()]
        for (one, other), lit in unknowns.joined.items():
            is_joined = number[one] != 0 and number[one] == number[other]
            lits.append(lit if is_joined else -lit)
        return lits

    def possible_values(self, solution: Solution) -> Iterator[Rows]:
        return (_numbered(solution.layout, regions) for regions in self._cuts(solution.layout.cells))

    def _cuts(self, free: Cells) -> Iterator[list[Cells]]:
        if not free:
            yield []
            return
        first, later = free[0], free[1:]
        for size in range(min(self.largest or len(free), len(free))):
            for others in combinations(later, size):
                if is_one_piece(region := (first, *others)):
                    rest = tuple(cell for cell in later if cell not in others)
                    yield from ([region, *cut] for cut in self._cuts(rest))
        if not self.cover:
            yield from self._cuts(later)

    def validate(self, solution: Solution) -> None:
        rows = solution.layers[self.name]
        regions = regions_in(solution.layout, rows)
        if rows != _numbered(solution.layout, regions):
            raise InputError("expected regions numbered from 1, in the reading order of their first cells")
        for region in regions:
            if not is_one_piece(region):
                raise InputError(f"the region at {region[0]} is not connected")

    def choices(self, unknowns: PartitionLiterals) -> Choices:
        choices: dict[Cell | str, dict[str, Lit]] = {}
        for cell, lit in unknowns.inside.items():
            choices[cell] = {"inside": lit, "outside": -lit}
        for (one, other), lit in unknowns.joined.items():
            choices[names([one, other])] = {"joined": lit, "apart": -lit}
        return choices

    def in_words(self, subject: Any, options: str, is_so: bool) -> str:
        is_in = is_so == (options in ("inside", "joined"))
        if isinstance(subject, Cell):
            return f"{subject} is in {'a' if is_in else 'no'} {self.name}"
        return f"{subject.replace(' ', ' and ')} {'share a' if is_in else 'share no'} {self.name}"

    def describe_choices(self, options: Mapping[Any, Sequence[Hashable]]) -> Iterator[str]:
        """A drawing in which each cell and each edge shows what is forced of it."""

        def sign(subject: Cell | str, signs: Mapping[Hashable, str]) -> str:
            found = options.get(subject, ["apart"])  # The rim is no choice, and always a border.
            return signs[found[0] if len(found) == 1 else "open"]

        layout = _layout_of(options)
        yield f'The regions "{self.name}" (lines are borders, dots may be; x is in no region, ? may be):'
        yield "  +" + "---+" * layout.width
        for row in layout.rows:
            cells = [sign(cell, _CELL) + sign(names([cell, cell.shifted(0, 1)]), _SIDE) for cell in row]
            floors = [sign(names([cell, cell.shifted(1, 0)]), _FLOOR) + "+" for cell in row]
            yield "  |" + "".join(cells)
            yield "  +" + "".join(floors)

    def choice_shapes(self, options: Mapping[Any, Sequence[Hashable]]) -> Iterator[Shape]:
        """Only the regions that are wholly forced."""
        layout = _layout_of(options)
        unsettled = {cell for cell in layout.cells if list(options[cell]) != ["inside"]}
        joined = []
        for edge in layout.edges():
            found = list(options[names(edge)])
            if found == ["joined"]:
                joined.append(edge)
            elif found != ["apart"]:
                unsettled.update(edge)
        forced = [region for region in _joined_up(layout.cells, joined) if unsettled.isdisjoint(region)]
        yield Regions(self.name, tuple(forced))

    def solution_shapes(self, solution: Solution) -> Iterator[Shape]:
        yield Regions(self.name, tuple(regions_in(solution.layout, solution.layers[self.name])))


def _joined_up(cells: Iterable[Cell], edges: Iterable[tuple[Cell, Cell]]) -> list[Cells]:
    """The regions that some edges make of the cells, in reading order."""
    regions = {cell: {cell} for cell in cells}
    for one, other in edges:
        merged = regions[one] | regions[other]
        regions |= dict.fromkeys(merged, merged)
    return sorted({tuple(sorted(region)) for region in regions.values()})


def _layout_of(options: Mapping[Any, object]) -> Layout:
    last = max(subject for subject in options if isinstance(subject, Cell))
    return Layout(last.row, last.column, houses=False)


def regions_in(layout: Layout, rows: Rows) -> list[Cells]:
    """The cells of each region of a `Partition`'s value, in reading order."""
    regions = defaultdict(list)
    for cell, number in by_cell(layout, rows).items():
        if number:
            regions[number].append(cell)
    return [tuple(region) for region in regions.values()]


def _numbered(layout: Layout, regions: list[Cells]) -> Rows:
    numbers = dict.fromkeys(layout.cells, 0)
    for number, region in enumerate(regions, 1):
        numbers |= dict.fromkeys(region, number)
    return in_rows(layout, numbers)
