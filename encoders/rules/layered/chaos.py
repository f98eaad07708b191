"""Chaos construction: regions that the solver deduces, and clues about them."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Annotated

from encoders.core.encoder import Encoder
from encoders.core.terms import Int, Lit
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, is_one_piece, names
from encoders.model.layers.partition import RegionLiterals, regions_in
from encoders.model.layout import KING, ORTHOGONAL, Layout
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Badge, Note, Outline, Pointer, Shape
from encoders.model.solution import REGIONS_LAYER, Solution
from encoders.rules.bases import bracketed, in_a_row, require_at_least, round_a_corner
from encoders.rules.layered.regions import require_distinct

_TINY = Layout(2, 3, region_size=3)
_SMALL = Layout(4, region_size=4)


def _regions(board: Board) -> RegionLiterals:
    regions: RegionLiterals = board.layer(REGIONS_LAYER)
    return regions


class _AboutRegions(Rule):
    on_grid_only = True

    def validate(self, layout: Layout) -> None:
        if not layout.region_size:
            raise InputError('it needs regions = "deduced" above the rules')


class ChaosConstruction(_AboutRegions):
    """The grid is cut into connected regions of one size, to be deduced, in which no digit repeats.

    Every puzzle that says `regions = "deduced"` has this rule.
    """

    kind = "chaos-construction"
    examples = (Example(_SMALL), Example(_TINY), Example(Layout(1, 10, digits=range(10), region_size=10)))

    def encode(self, encoder: Encoder, board: Board) -> None:
        require_distinct(encoder, board, _regions(board))

    def holds(self, solution: Solution) -> bool:
        regions = regions_in(solution.layout, solution.layers[REGIONS_LAYER])
        # Regions are numbered in the reading order of their first cells.
        numbers = dict.fromkeys(map(solution.region, solution.layout.cells))
        if list(numbers) != list(range(1, len(regions) + 1)):
            return False
        size = solution.layout.region_size
        return all(
            is_one_piece(cells) and len(cells) == size and len(set(solution.digits(cells))) == size
            for cells in regions
        )

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Note(self.kind)

    def prose(self, layout: Layout) -> str:
        return (
            f"Cut the grid into orthogonally connected regions of {layout.region_size} cells. "
            "No digit repeats in a region."
        )


def _require_count(encoder: Encoder, digit: Int, counted: Sequence[Lit], counts_start: bool) -> None:
    """The digit is the number of true literals, and one more if the start is counted."""
    difference = -1 if counts_start else 0
    encoder.linear([*((1, lit) for lit in counted), (-1, digit)], difference, difference)


class ChaosArrow(_AboutRegions):
    """A digit counts the cells of one region that are seen along some arms, up to the region's border."""

    kind = "chaos-arrow"
    examples = (
        Example(_SMALL, cell="r2c2"),
        Example(_TINY, cell="r1c2", arms=[["r1c1", "r1c2", "r1c3"]], counts_start=False),
    )

    cell: Annotated[Cell, "the cell that holds the number"]
    arms: Annotated[
        tuple[Cells, ...], "lines from one start; without them, the four directions from the cell"
    ] = ()
    counts_start: Annotated[bool, "whether the start itself is counted"] = True

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if not all(self.arms) or len({arm[0] for arm in self.arms}) > 1:
            raise InputError("all arms must begin with the same cell")

    def _arms(self, layout: Layout) -> Sequence[Cells]:
        return self.arms or [(self.cell, *layout.ray(self.cell, step)) for step in ORTHOGONAL]

    def encode(self, encoder: Encoder, board: Board) -> None:
        """A cell is seen if it is in the start's region, and the cell before it on the arm is seen."""
        counted = []
        for start, *arm in self._arms(board.layout):
            is_seen = None
            for cell in arm:
                same = _regions(board).same(start, cell)
                is_seen = same if is_seen is None else encoder.all_of([is_seen, same])
                counted.append(is_seen)
        _require_count(encoder, board[self.cell], counted, self.counts_start)

    def holds(self, solution: Solution) -> bool:
        layout, arms = solution.layout, self.arms
        if not arms:
            down, right = self.cell.row - 1, self.cell.column - 1
            row, column = layout.places[down], tuple(row[right] for row in layout.places)
            arms = (row[right:], row[right::-1], column[down:], column[down::-1])
        regions = ([solution.region(cell) if cell in layout else None for cell in arm] for arm in arms)
        seen = 1 if self.counts_start else 0
        for own, *rest in regions:
            for region in rest:
                if region != own:
                    break
                seen += 1
        return solution[self.cell] == seen

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        for arm in self._arms(layout):
            if len(arm) > 1:
                start, second = arm[:2]
                yield Pointer(start, (second.row - start.row, second.column - start.column))

    def prose(self, layout: Layout) -> str:
        start = self._arms(layout)[0][0]
        ways = f"along {bracketed(self.arms)}" if self.arms else "in all four directions"
        itself = "is counted once" if self.counts_start else "is not counted"
        return (
            f"The digit at {self.cell} counts the cells seen from {start} {ways}, "
            f"up to the border of its region; {start} itself {itself}."
        )


class ChaosCount(_AboutRegions):
    """A digit counts how many of some cells share a region with the first of them."""

    kind = "chaos-count"
    examples = (
        Example(_SMALL, cell="r1c1"),
        Example(_TINY, cell="r1c1", cells=["r1c2", "r1c3", "r2c1"], counts_start=False),
    )

    cell: Annotated[Cell, "the cell that holds the number"]
    cells: Annotated[Cells, "without them, the cell and the eight around it"] = ()
    counts_start: Annotated[bool, "whether the first itself is counted"] = True

    def _cells(self, layout: Layout) -> Cells:
        return self.cells or (self.cell, *layout.neighbours(self.cell, KING))

    def encode(self, encoder: Encoder, board: Board) -> None:
        first, *others = self._cells(board.layout)
        counted = [_regions(board).same(first, cell) for cell in others]
        _require_count(encoder, board[self.cell], counted, self.counts_start)

    def holds(self, solution: Solution) -> bool:
        if self.cells:
            first, *others = self.cells
        else:
            first = self.cell
            others = [
                cell
                for cell in solution.layout.cells
                if max(abs(cell.row - first.row), abs(cell.column - first.column)) == 1
            ]
        count = sum(solution.region(cell) == solution.region(first) for cell in others)
        if self.counts_start:
            count += 1
        return solution[self.cell] == count

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Badge((self.cell,), "", "circle", 0.8)

    def prose(self, layout: Layout) -> str:
        first, *others = self._cells(layout)
        itself = "is counted too" if self.counts_start else "is not counted"
        return (
            f"The circled digit at {self.cell} counts the cells among ({names(others)}) "
            f"that share a region with {first}; {first} itself {itself}."
        )


class _RegionsOfCells(_AboutRegions):
    cells: Annotated[Cells, "its cells"]

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        require_at_least(len(self.cells), 1, "the number of cells")

    def regions_met(self, solution: Solution) -> int:
        return len({solution.region(cell) for cell in self.cells})


class SameRegion(_RegionsOfCells):
    """These cells lie in one deduced region."""

    kind = "same-region"
    examples = (round_a_corner(_SMALL), round_a_corner(_TINY))

    def encode(self, encoder: Encoder, board: Board) -> None:
        encoder.clauses([_regions(board).same(*pair)] for pair in combinations(self.cells, 2))

    def holds(self, solution: Solution) -> bool:
        return self.regions_met(solution) == 1

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Outline(self.cells, "one region", colour="grey")

    def prose(self, layout: Layout) -> str:
        return 'The cells of a cage marked "one region" all lie in one region.'


class DifferentRegions(_RegionsOfCells):
    """These cells all lie in different deduced regions."""

    kind = "different-regions"
    examples = (in_a_row(2, _SMALL), in_a_row(2, _TINY))

    def encode(self, encoder: Encoder, board: Board) -> None:
        encoder.clauses([-_regions(board).same(*pair)] for pair in combinations(self.cells, 2))

    def holds(self, solution: Solution) -> bool:
        return self.regions_met(solution) == len(self.cells)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Outline(self.cells, "apart", colour="grey")

    def prose(self, layout: Layout) -> str:
        return 'The cells of a cage marked "apart" all lie in different regions.'


class RegionCount(_RegionsOfCells):
    """A digit counts the deduced regions that these cells lie in."""

    kind = "region-count"
    on_grid_only = False
    examples = (in_a_row(3, _SMALL, counter="r1c1"), in_a_row(3, _TINY, counter="r2c2"))

    counter: Annotated[Cell, "the cell that holds the number"]

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        for cell in self.cells:
            layout.require_on_grid(cell)

    def encode(self, encoder: Encoder, board: Board) -> None:
        """Count the cells that are the first, in the list, of their region."""
        is_new = (
            encoder.all_of(-_regions(board).same(earlier, cell) for earlier in self.cells[:index])
            for index, cell in enumerate(self.cells)
        )
        encoder.linear([*((1, lit) for lit in is_new), (-1, board[self.counter])], 0, 0)

    def holds(self, solution: Solution) -> bool:
        return self.regions_met(solution) == solution[self.counter]

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Outline(self.cells, "regions", colour="grey")
        yield Badge((self.counter,), "", "square", 0.7)

    def prose(self, layout: Layout) -> str:
        return (
            f"The digit in the square at {self.counter} says in how many regions "
            f'the cage marked "regions" at {min(self.cells)} lies.'
        )
