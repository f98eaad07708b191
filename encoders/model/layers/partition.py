"""A cut of the grid, or of a part of it, into connected regions."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Any, Self

from encoders.core.encoder import Encoder
from encoders.core.graphs.forest import LARGEST_TREE, Forest
from encoders.core.graphs.pieces import Pieces
from encoders.core.terms import TRUE, Int, Lit, Model
from encoders.errors import InputError
from encoders.model import shapes
from encoders.model.board import Board
from encoders.model.cell import REGION, Cell, Cells, cells_by_label, is_one_piece, names
from encoders.model.layers.equal_regions import EqualRegionLiterals
from encoders.model.layers.layer import Choices, Edge, Layer, rows_around
from encoders.model.layers.words import CALL, Listed, Piece, Term, Word, each_piece
from encoders.model.layout import Layout
from encoders.model.shapes import Borders, Note, Regions, Shape
from encoders.model.solution import Rows, Solution, by_cell, in_rows

_CELL: Mapping[Hashable, str] = {"inside": "   ", "outside": " x ", "open": " ? ", "apart": "###"}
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

    def _forbid_false_mates(self, zone: list[Cell]) -> None:
        """A forest has parents already, and its roots are the first cells of the regions."""
        if not self.forest:
            super()._forbid_false_mates(zone)
            return
        for cell in zone:
            is_root, is_later = self.forest.roots[cell], self._has_earlier_mate[cell]
            self._encoder.clauses([[-is_root, -is_later], [-self.inside[cell], is_root, is_later]])
            # This follows: a region has a cell for each step from one of its cells to another.
            for mate, same in self._mates[cell].items():
                steps = abs(cell.row - mate.row) + abs(cell.column - mate.column)
                self._encoder.clause([-same, self.forest.sizes[cell][steps]])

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


RegionLiterals = PartitionLiterals | EqualRegionLiterals


@dataclass(frozen=True)
class _SmallRegion(Piece):
    """Its forest counts all the way, so its cells are built only if they are read."""

    pieces: PartitionLiterals
    forest: Forest[Cell]

    def sizes(self, compared_to: int | None) -> Sequence[Lit]:
        if not self.is_first:
            self.pieces.note_size_is_read(self.cell)
        return self.forest.sizes[self.cell]

    def forest_for_digits(self) -> Forest[Cell] | None:
        """Where rules speak of its cells already, a solver deduces more from those than from the forest."""
        return None if not self.is_first and self.pieces.are_mates_read(self.cell) else self.forest


def _region_of(regions: RegionLiterals, cell: Cell) -> Term:
    if regions.forest:
        return _SmallRegion(regions, cell, False, regions.forest)
    return Listed(regions.mates(cell))


def _each_region(regions: RegionLiterals) -> Term:
    if regions.forest:
        roots = regions.forest.roots.items()
        return Listed({_SmallRegion(regions, cell, True, regions.forest): lit for cell, lit in roots})
    return each_piece(regions, regions.layout.cells)


_WORDS = {
    CALL: Word(lambda region_of, cell: region_of.get(cell, ()), _region_of, cells=1),
    "all": Word(lambda region_of: sorted(set(region_of.values())), _each_region),
    "same": Word(
        lambda region_of, a, b: b in region_of.get(a, ()),
        lambda lits, a, b: lits.same(a, b),
        cells=2,
        is_test=True,
    ),
    "has": Word(
        lambda region_of, cell: cell in region_of, lambda lits, cell: lits.inside[cell], cells=1, is_test=True
    ),
}


@dataclass(frozen=True)
class Partition(Layer[RegionLiterals, Rows]):
    """Its value is each cell's region, numbered from 1 in reading order, or 0 for a cell in none.

    No region has more than `largest` cells. With `cover`, every cell is in a region.
    If it `has_equal_sizes`, every region has `largest` cells. Those are the regions of a chaos construction,
    which the layout brings in place of boxes.
    """

    name: str
    largest: int | None = None
    cover: bool = True
    has_equal_sizes: bool = False

    value_type = Rows

    def optional(self) -> Self:
        """A rule that is off limits nothing, but the layout is never off."""
        return self if self.has_equal_sizes else replace(self, largest=None, cover=False)

    @property
    def name_in_expressions(self) -> str:
        return "region" if self.has_equal_sizes else self.name

    @property
    def is_named_by_setter(self) -> bool:
        return not self.has_equal_sizes

    def words(self) -> Mapping[str, Word]:
        return _WORDS

    def solved(self, solution: Solution) -> dict[Cell, Cells]:
        """The region of each cell that is in one."""
        regions = regions_in(solution.layout, solution.layers[self.name])
        return {cell: region for region in regions for cell in region}

    def lent_cell(self, board: Board, cell: Cell) -> Int | None:
        if not self.has_equal_sizes or cell.group != REGION:
            return None
        regions: EqualRegionLiterals = board.layer(self.name)
        return regions.labels[cell._replace(group="")]

    def declare(self, encoder: Encoder, board: Board) -> RegionLiterals:
        if self.largest and self.has_equal_sizes:
            return EqualRegionLiterals(encoder, board.layout, self.largest)
        return PartitionLiterals(encoder, board.layout, self.largest, self.cover)

    def read(self, unknowns: RegionLiterals, model: Model) -> Rows:
        cells = [cell for cell, lit in unknowns.inside.items() if model.is_true(lit)]
        edges = [edge for edge, lit in unknowns.joined.items() if model.is_true(lit)]
        return _numbered(unknowns.layout, _joined_up(cells, edges))

    def literals(self, unknowns: RegionLiterals, value: Rows) -> list[Lit]:
        number = by_cell(unknowns.layout, value)
        lits = [lit if number[cell] else -lit for cell, lit in unknowns.inside.items()]
        for (one, other), lit in unknowns.joined.items():
            is_joined = number[one] != 0 and number[one] == number[other]
            lits.append(lit if is_joined else -lit)
        return lits

    def possible_values(self, solution: Solution) -> Iterable[Rows]:
        if self.has_equal_sizes:
            return _remembered_values(self, solution.layout)
        return self._values(solution.layout)

    def _values(self, layout: Layout) -> Iterator[Rows]:
        return (_numbered(layout, regions) for regions in self._cuts(layout.cells))

    def _cuts(self, free: Cells) -> Iterator[list[Cells]]:
        if not free:
            yield []
            return
        first, later = free[0], free[1:]
        largest = self.largest or len(free)
        for size in range(largest if self.has_equal_sizes else 1, min(largest, len(free)) + 1):
            for others in combinations(later, size - 1):
                if is_one_piece(region := (first, *others)):
                    rest = tuple(cell for cell in later if cell not in others)
                    yield from ([region, *cut] for cut in self._cuts(rest))
        if not self.cover:
            yield from self._cuts(later)

    def validate(self, solution: Solution) -> None:
        rows = solution.layers[self.name]
        if self.largest and self.has_equal_sizes:
            # Their shapes are left to the rule chaos-construction.
            count = len(solution.layout.cells) // self.largest
            if set(by_cell(solution.layout, rows).values()) != set(range(1, count + 1)):
                raise InputError(f"expected regions numbered from 1 to {count}")
            return
        regions = regions_in(solution.layout, rows)
        if rows != _numbered(solution.layout, regions):
            raise InputError("expected regions numbered from 1, in the reading order of their first cells")
        for region in regions:
            if not is_one_piece(region):
                raise InputError(f"the region at {region[0]} is not connected")

    def easy_case(self, unknowns: RegionLiterals) -> Sequence[Lit]:
        """The rows are regions without repeats. With few clues, a solver takes long to find any others."""
        if not self.has_equal_sizes or self.largest != unknowns.layout.width:
            return ()
        return [lit for (one, other), lit in unknowns.joined.items() if one.row == other.row]

    def choices(self, unknowns: RegionLiterals) -> Choices:
        if self.has_equal_sizes:
            return {}
        choices: dict[Cell | Edge, dict[str, Lit]] = {}
        for cell, lit in unknowns.inside.items():
            choices[cell] = {"inside": lit, "outside": -lit}
        for (one, other), lit in unknowns.joined.items():
            choices[Edge.between(one, other)] = {"joined": lit, "apart": -lit}
        return choices

    def in_words(self, subject: Any, options: str, is_so: bool) -> str:
        is_in = is_so == (options in ("inside", "joined"))
        if isinstance(subject, Cell):
            return f"{subject} is in {'a' if is_in else 'no'} {self.name}"
        return f"{names(subject.cells, ' and ')} {'share a' if is_in else 'share no'} {self.name}"

    def describe_choices(self, options: Mapping[Any, Sequence[Hashable]]) -> Iterator[str]:
        yield f'The regions "{self.name}" (lines are borders, dots may be; x is in no region, ? may be):'
        yield from _forced_borders(options)

    def choice_shapes(self, options: Mapping[Any, Sequence[Hashable]]) -> Iterator[Shape]:
        """The regions that are wholly forced, and elsewhere the forced borders and links."""
        cells = [subject for subject in options if isinstance(subject, Cell)]
        edges = {
            subject.cells: list(found) for subject, found in options.items() if isinstance(subject, Edge)
        }
        joined = [edge for edge, found in edges.items() if found == ["joined"]]
        unsettled = {cell for cell in cells if list(options[cell]) != ["inside"]}
        unsettled.update(*[edge for edge, found in edges.items() if found not in (["joined"], ["apart"])])
        forced = [region for region in _joined_up(cells, joined) if unsettled.isdisjoint(region)]
        yield Regions(self.name, tuple(forced))
        settled = {cell for region in forced for cell in region}
        apart = [edge for edge, found in edges.items() if found == ["apart"] and settled.isdisjoint(edge)]
        links = [edge for edge in joined if settled.isdisjoint(edge)]
        yield from (shapes.Edge(edge, "violet") for edge in apart)
        yield from (shapes.Line(edge, "purple", 0.1) for edge in links)
        if apart or links:
            yield Note(f"violet: always a border of {self.name}; a link: always together")

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        if self.has_equal_sizes:
            yield Note("regions are to be deduced")

    def solution_shapes(self, solution: Solution) -> Iterator[Shape]:
        regions = tuple(regions_in(solution.layout, solution.layers[self.name]))
        yield Borders(regions) if self.has_equal_sizes else Regions(self.name, regions)


@lru_cache(maxsize=16)
def _remembered_values(partition: Partition, layout: Layout) -> tuple[Rows, ...]:
    """Cuts into equal regions are few but slow to find, and brute force asks for them with every grid."""
    return tuple(partition._values(layout))


def _joined_up(cells: Iterable[Cell], edges: Iterable[tuple[Cell, Cell]]) -> list[Cells]:
    """The regions that some edges make of the cells, in reading order."""
    regions = {cell: {cell} for cell in cells}
    for one, other in edges:
        merged = regions[one] | regions[other]
        regions |= dict.fromkeys(merged, merged)
    return sorted({tuple(sorted(region)) for region in regions.values()})


def regions_in(layout: Layout, rows: Rows) -> list[Cells]:
    """The cells of each region of a `Partition`'s value, in reading order."""
    return [region for number, region in cells_by_label(by_cell(layout, rows)).items() if number]


def _numbered(layout: Layout, regions: list[Cells]) -> Rows:
    numbers = dict.fromkeys(layout.cells, 0)
    for number, region in enumerate(regions, 1):
        numbers |= dict.fromkeys(region, number)
    return in_rows(layout, numbers)


def _forced_borders(options: Mapping[Any, Sequence[Hashable]]) -> Iterator[str]:
    """A drawing in characters, in which each cell and each edge shows what is forced of it."""

    def sign(subject: Cell | Edge, signs: Mapping[Hashable, str]) -> str:
        found = options.get(subject, ["apart"])  # The rim and the holes are no choice.
        return signs[found[0] if len(found) == 1 else "open"]

    cells = [subject for subject in options if isinstance(subject, Cell)]
    rows = rows_around(cells)
    yield "  +" + "---+" * len(rows[0])
    for row in rows:
        insides = [sign(cell, _CELL) + sign(Edge.between(cell, cell.shifted(0, 1)), _SIDE) for cell in row]
        floors = [sign(Edge.between(cell, cell.shifted(1, 0)), _FLOOR) + "+" for cell in row]
        yield "  |" + "".join(insides)
        yield "  +" + "".join(floors)
