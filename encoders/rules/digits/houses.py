"""Groups of cells in which no digit repeats."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import Annotated, Literal

from encoders.core.encoder import Encoder
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.facts import NoRepeats
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout, rectangles, usual_box_shape
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Line, Outline, Shade, Shape
from encoders.model.solution import Solution
from encoders.model.styles import DrawnAs
from encoders.rules.bases import CellsRule, bracketed, listed, round_a_corner


class Houses(Rule):
    """A rule that is encoded as groups of cells in which no digit repeats, such as the rows.

    Each kind's `holds` finds those cells in its own way, so that an audit notices a fault in `groups`.
    """

    @abstractmethod
    def groups(self, layout: Layout) -> Iterable[Cells]: ...

    def encode(self, encoder: Encoder, board: Board) -> None:
        for group in self.groups(board.layout):
            encoder.all_different(board.unknowns(group))

    def facts(self, layout: Layout) -> Iterator[NoRepeats]:
        return map(NoRepeats, self.groups(layout))


def _have_no_repeats(groups: Iterable[Sequence[int | None]]) -> bool:
    return all(len(set(digits)) == len(digits) for digits in groups)


class Rows(Houses):
    """No digit repeats in a row."""

    kind = "rows"
    examples = (Example(Layout(2, 3, houses=False)), Example(Layout(2, digits=range(3), houses=False)))

    def groups(self, layout: Layout) -> Iterable[Cells]:
        return layout.rows

    def holds(self, solution: Solution) -> bool:
        return _have_no_repeats(row for grid in solution.grids() for row in grid)


class Columns(Houses):
    """No digit repeats in a column."""

    kind = "columns"
    examples = (Example(Layout(3, 2, houses=False)),)

    def groups(self, layout: Layout) -> Iterable[Cells]:
        return layout.columns

    def holds(self, solution: Solution) -> bool:
        return _have_no_repeats(column for grid in solution.grids() for column in zip(*grid, strict=True))


class Boxes(Houses):
    """No digit repeats in a box."""

    kind = "boxes"
    examples = (
        Example(
            Layout(
                2,
                3,
                boxes=[[Cell(1, 1), Cell(1, 2), Cell(2, 1)], [Cell(1, 3), Cell(2, 2), Cell(2, 3)]],
                houses=False,
            )
        ),
    )

    def validate(self, layout: Layout) -> None:
        if not layout.boxes:
            raise InputError("the grid has no boxes")

    def groups(self, layout: Layout) -> Iterable[Cells]:
        return layout.boxes

    def holds(self, solution: Solution) -> bool:
        digits = list(chain.from_iterable(solution.grid))
        return _have_no_repeats([digits[index] for index in box] for box in solution.layout.box_indices)

    def prose(self, layout: Layout) -> str:
        shape = usual_box_shape(*layout.grid_shape)
        if shape and layout.has_boxes_of(shape):
            return f"No digit repeats in a box of {shape[0]} rows and {shape[1]} columns."
        if len(layout.box_numbers) < len(layout.cells):
            # The cells outside the boxes have a bold border around them too.
            return f"No digit repeats in a box; the boxes are {bracketed(layout.boxes)}."
        return "No digit repeats in a box, which is an area with a bold border."


class Diagonal(Houses):
    """No digit repeats on a main diagonal."""

    kind = "diagonal"
    drawn_as = DrawnAs(forms={"diagonal", "line", "cell"}, usual={"diagonal": 1})
    examples = (
        Example(direction="both"),
        Example(Layout(2), direction="rising"),
        Example(Layout(2), direction="falling"),
    )

    direction: Annotated[Literal["both", "rising", "falling"], "which, seen from the left"] = "both"

    def validate(self, layout: Layout) -> None:
        height, width = layout.grid_shape
        if height != width:
            raise InputError("it needs a square grid")

    def groups(self, layout: Layout) -> Iterable[Cells]:
        side, _ = layout.grid_shape
        falling = tuple(Cell(row, row) for row in range(1, side + 1))
        rising = tuple(Cell(row, side + 1 - row) for row in range(1, side + 1))
        of_one = {"both": [falling, rising], "falling": [falling], "rising": [rising]}[self.direction]
        return layout.on_each_grid(of_one)

    def holds(self, solution: Solution) -> bool:
        diagonals = []
        for grid in solution.grids():
            if self.direction != "rising":
                diagonals.append([row[index] for index, row in enumerate(grid)])
            if self.direction != "falling":
                diagonals.append([row[-1 - index] for index, row in enumerate(grid)])
        return _have_no_repeats(diagonals)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        return (Line(group, "blue", 0.04) for group in self.groups(layout))

    def prose(self, layout: Layout) -> str:
        return "\n".join(
            f"No digit repeats on the diagonal from {cells[0]} to {cells[-1]}, marked by a thin blue line."
            for cells in self.groups(layout)
        )


class Windoku(Houses):
    """No digit repeats in the windows: boxes set one cell in from the edges and from each other."""

    kind = "windoku"
    called = FrozenMap({"hyper sudoku": {}})
    examples = (Example(), Example(Layout(9)))

    def validate(self, layout: Layout) -> None:
        height, width = layout.grid_shape
        if not usual_box_shape(height, width):
            raise InputError(f"a {height}x{width} grid has no usual boxes to give the windows their shape")

    def groups(self, layout: Layout) -> Iterable[Cells]:
        height, width = layout.grid_shape
        tall, wide = usual_box_shape(height, width) or (1, 1)
        [first_box] = rectangles(tall, wide, (tall, wide))
        windows = [
            tuple(cell.shifted(down, right) for cell in first_box)
            for down in range(1, height - tall, tall + 1)
            for right in range(1, width - wide, wide + 1)
        ]
        return layout.on_each_grid(windows)

    def holds(self, solution: Solution) -> bool:
        """Cut each grid into tiles. Each has a gap along its top and its left, and then a window."""
        height, width = solution.layout.grid_shape
        tall, wide = usual_box_shape(height, width) or (1, 1)
        windows = defaultdict(list)
        for number, grid in enumerate(solution.grids()):
            for row, column in product(range(height - 1), range(width - 1)):
                band, down = divmod(row, tall + 1)
                stack, right = divmod(column, wide + 1)
                if down > 0 and right > 0:
                    windows[number, band, stack].append(grid[row][column])
        return _have_no_repeats(digits for digits in windows.values() if len(digits) == tall * wide)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        return (Shade(group, "silver") for group in self.groups(layout))

    def prose(self, layout: Layout) -> str:
        windows = listed(f"{cells[0]} to {cells[-1]}" for cells in self.groups(layout))
        return f"No digit repeats in a shaded window; the windows are {windows}."


class DisjointGroups(Houses):
    """No digit repeats among the cells that have the same position in their boxes."""

    kind = "disjoint-groups"
    called = FrozenMap({"disjoint": {}, "disjoint set": {}, "disjoint subset": {}})
    examples = (Example(), Example(Layout(2, digits=range(3), boxes=Layout(2).rows)))

    def validate(self, layout: Layout) -> None:
        if len(set(map(len, layout.boxes))) != 1:
            raise InputError("it needs boxes, all of one size")
        for box in layout.boxes:
            if not any(map(set(box).issubset, layout.cells_by_grid)):
                raise InputError(f"the box at {box[0]} lies in no single grid")

    def groups(self, layout: Layout) -> Iterable[Cells]:
        for grid in map(set, layout.cells_by_grid):
            yield from zip(*filter(grid.issuperset, layout.boxes), strict=True)

    def holds(self, solution: Solution) -> bool:
        at_position = defaultdict(list)
        for grid, box in product(solution.layout.cells_by_grid, solution.layout.boxes):
            if all(cell in grid for cell in box):
                for position, cell in enumerate(sorted(box)):
                    at_position[grid[0], position].append(solution[cell])
        return _have_no_repeats(at_position.values())

    def prose(self, layout: Layout) -> str:
        cells = "the cells of one grid" if layout.grids else "the cells"
        return (
            f"No digit repeats among {cells} that have the same position, in reading order, in their boxes."
        )


class ExtraRegion(CellsRule, Houses):
    """No digit repeats in these cells."""

    kind = "extra-region"
    drawn_as = DrawnAs(usual={"cell": 1}, on_any_walk=True)
    examples = (round_a_corner(),)

    def groups(self, layout: Layout) -> Iterable[Cells]:
        return [self.cells]

    def holds(self, solution: Solution) -> bool:
        return _have_no_repeats([solution.digits(self.cells)])

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Shade(self.cells, "silver")
        yield Outline(self.cells, colour="grey")

    def prose(self, layout: Layout) -> str:
        return f"No digit repeats in the shaded cells {names(self.cells)}."
