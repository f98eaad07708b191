"""The geometry of a puzzle: its size, its digits and its boxes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from math import isqrt
from typing import Any, SupportsIndex

from encoders import limits
from encoders.errors import InputError
from encoders.model.cell import REGION, Cell, Cells
from encoders.model.frozen import FrozenMap

ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))
KING = (*ORTHOGONAL, (-1, -1), (-1, 1), (1, -1), (1, 1))


@dataclass(frozen=True, init=False)
class Layout:
    """A grid of `height` rows and `width` columns.

    By default it is square, the digits run from 1 to the longer side, and the boxes are the usual
    rectangles. `boxes` takes any groups of cells instead, or `()` for none. With `houses=False` digits
    may repeat in rows, columns and boxes, and there are no boxes unless some are given.

    With a `region_size` the solver deduces regions of so many cells, again in place of the usual boxes.
    `extra` names groups of cells outside the grid, each with its rows and columns.

    `grids` has the top left cells of squares that may overlap, as a samurai's five do. A square's side is
    the number of digits, by default 9, and it has its own rows, columns and boxes. A place in no square
    is a *hole*: it is not among the `cells`, and whatever moves or looks across the grid stops there.
    """

    height: int
    width: int
    digits: range
    boxes: tuple[Cells, ...]
    houses: bool
    region_size: int
    extra: Mapping[str, tuple[int, int]]
    grids: Cells

    def __init__(
        self,
        height: int = 9,
        width: int | None = None,
        *,
        digits: range | None = None,
        boxes: Iterable[Iterable[Cell]] | None = None,
        houses: bool = True,
        region_size: int = 0,
        extra: Mapping[str, tuple[int, int]] | None = None,
        grids: Iterable[Cell] = (),
    ) -> None:
        width = height if width is None else width
        if min(height, width) < 1:
            raise InputError("a grid has at least one row and one column")
        limits.enforce(max(height, width), limits.GRID_SIDE, "rows or columns")
        corners = tuple(sorted(set(grids)))
        if digits is None:
            digits = range(1, 10 if corners else max(height, width) + 1)
        is_one_square = corners == (Cell(1, 1),) and height == width == len(digits)
        # A frozen dataclass refuses ordinary assignment.
        vars(self).update(
            height=height,
            width=width,
            digits=digits,
            boxes=() if boxes is None else tuple(sorted(tuple(sorted(box)) for box in boxes)),
            houses=houses,
            region_size=region_size,
            extra=FrozenMap(sorted((extra or {}).items())),
            grids=() if is_one_square else corners,
        )
        self._validate_digits()
        self._validate_grids()
        self._validate_groups()
        if boxes is not None:
            self._validate_boxes()
        elif houses and not region_size:
            vars(self).update(boxes=self.usual_boxes)

    def _validate_digits(self) -> None:
        if not self.digits or self.digits.step != 1 or self.digits.start < 0:
            raise InputError("the digits must be a rising run that starts at 0 or more")
        limits.enforce(self.digits.stop - 1, limits.DIGITS, "for the highest digit")
        if self.houses and len(self.digits) < max(self.grid_shape):
            raise InputError(f"the digits {self.digit_span} are too few for a {self} grid")

    def _validate_grids(self) -> None:
        side = len(self.digits)
        for corner in self.grids:
            last = corner.shifted(side - 1, side - 1)
            if corner.group or min(corner.row, corner.column) < 1:
                raise InputError(f"no grid can begin at {corner}")
            if last.row > self.height or last.column > self.width:
                raise InputError(f"the {side}x{side} grid at {corner} does not fit in {self}")

    def _validate_groups(self) -> None:
        size = self.region_size
        if size and (not 2 <= size <= len(self.digits) or len(self.cells) % size):
            raise InputError(
                f"a {self} grid with the digits {self.digit_span} has no regions of {size} cells"
            )
        for name, shape in self.extra.items():
            if not re.fullmatch("[a-z]+", name) or name == REGION or min(shape) < 1:
                raise InputError(
                    f"extra cells need a size, and a name of small letters other than '{REGION}'"
                )
        limits.enforce(
            sum(rows * columns for rows, columns in self.extra.values()), limits.EXTRA_CELLS, "extra cells"
        )

    def _validate_boxes(self) -> None:
        seen: set[Cell] = set()
        for box in self.boxes:
            if not box:
                raise InputError("a box has no cells")
            if len(box) > len(self.digits):
                raise InputError(
                    f"the box at {box[0]} has {len(box)} cells, but there are only {len(self.digits)} digits"
                )
            for cell in box:
                self.require_on_grid(cell)
                if cell in seen:
                    raise InputError(f"{cell} is in two boxes")
                seen.add(cell)

    @property
    def grid_shape(self) -> tuple[int, int]:
        """The rows and columns of each of the `grids`, or of the whole if there are none."""
        return (len(self.digits),) * 2 if self.grids else (self.height, self.width)

    @property
    def usual_boxes(self) -> tuple[Cells, ...]:
        shape = usual_box_shape(*self.grid_shape)
        return self.cut_into(shape) if shape else ()

    def cut_into(self, shape: tuple[int, int]) -> tuple[Cells, ...]:
        """Each grid in boxes of so many rows and columns. Grids that overlap must share whole boxes."""
        boxes = tuple(sorted(self._in_each_grid(shape)))
        if self.grids and sum(map(len, boxes)) > len(self.cells):
            raise InputError(
                "the boxes of the grids overlap in part; set boxes = false, and state each as an extra-region"
            )
        return boxes

    def has_boxes_of(self, shape: tuple[int, int]) -> bool:
        return set(self.boxes) == set(self._in_each_grid(shape))

    def _in_each_grid(self, shape: tuple[int, int]) -> tuple[Cells, ...]:
        return self.on_each_grid(rectangles(*self.grid_shape, shape))

    def on_each_grid(self, of_one: Sequence[Cells]) -> tuple[Cells, ...]:
        """Groups of cells of a grid that begins at r1c1, moved onto each of the grids."""
        if not self.grids:
            return tuple(of_one)
        shifts = [(corner.row - 1, corner.column - 1) for corner in self.grids]
        return tuple(
            dict.fromkeys(tuple(cell.shifted(*shift) for cell in each) for shift in shifts for each in of_one)
        )

    @cached_property
    def places(self) -> tuple[Cells, ...]:
        """The whole rectangle from top to bottom, holes and all, for whatever is written as a table."""
        return rectangles(self.height, self.width, (1, self.width))

    @cached_property
    def rows(self) -> tuple[Cells, ...]:
        """Grid by grid. Where grids overlap, a cell is in several."""
        return self._in_each_grid((1, self.grid_shape[1]))

    @cached_property
    def columns(self) -> tuple[Cells, ...]:
        return self._in_each_grid((self.grid_shape[0], 1))

    @cached_property
    def cells_by_grid(self) -> tuple[Cells, ...]:
        return self._in_each_grid(self.grid_shape)

    @cached_property
    def holes(self) -> frozenset[Cell]:
        return frozenset(chain(*self.places)).difference(*self.rows) if self.grids else frozenset()

    @cached_property
    def cells(self) -> Cells:
        return tuple(cell for row in self.places for cell in row if cell not in self.holes)

    @cached_property
    def box_indices(self) -> tuple[tuple[int, ...], ...]:
        """For each box, the numbers of its cells among all the `places`, from 0."""
        return tuple(
            tuple((row - 1) * self.width + column - 1 for row, column, _ in box) for box in self.boxes
        )

    @cached_property
    def extra_cells(self) -> Cells:
        return tuple(cell for group in self.extra for cell in self.cells_of(group))

    @cached_property
    def all_cells(self) -> Cells:
        return self.cells + self.extra_cells

    def cells_of(self, group: str) -> Cells:
        """The cells of an extra group, or of the grid if the name is empty."""
        height, width = self._shape_of(group)
        places = (Cell(row + 1, column + 1, group) for row in range(height) for column in range(width))
        return tuple(filter(self.__contains__, places))

    def _shape_of(self, group: str) -> tuple[int, int]:
        has_labels = self.region_size and len(self.cells) <= self.region_size * len(self.digits)
        if not group or (group == REGION and has_labels):
            return self.height, self.width
        return self.extra.get(group, (0, 0))

    def edges(self, group: str = "") -> list[tuple[Cell, Cell]]:
        """Each pair of orthogonal neighbours once, in reading order."""
        return [
            (cell, near) for cell in self.cells_of(group) for near in self.neighbours(cell, ((0, 1), (1, 0)))
        ]

    def squares(self) -> list[Cells]:
        """Every 2x2."""
        found = ((cell, cell.shifted(0, 1), cell.shifted(1, 0), cell.shifted(1, 1)) for cell in self.cells)
        return [cells for cells in found if all(cell in self for cell in cells)]

    def ray(self, cell: Cell, step: tuple[int, int]) -> Cells:
        """The cells beyond one, in a straight line to the edge."""
        cells = []
        cell = cell.shifted(*step)
        while cell in self:
            cells.append(cell)
            cell = cell.shifted(*step)
        return tuple(cells)

    def in_one_house(self, cells: Cells) -> bool:
        """Whether these cells share a row, a column or a box in which digits may not repeat."""
        if not self.houses or any(cell.group for cell in cells) or len(set(cells)) < len(cells):
            return False
        boxes = {self.box_numbers.get(cell) for cell in cells}
        rows = {cell.row for cell in cells}
        columns = {cell.column for cell in cells}
        if len(boxes) == 1 and None not in boxes:
            return True
        is_in_line = len(rows) == 1 or len(columns) == 1
        return is_in_line and (not self.grids or any(self._holds(corner, cells) for corner in self.grids))

    def _holds(self, corner: Cell, cells: Cells) -> bool:
        side = len(self.digits)
        return all(0 <= step < side for cell in cells for step in step_between(corner, cell))

    @property
    def thirds(self) -> tuple[range, range, range]:
        """The low, middle and high digits. If they cannot be equally many, the middle is the odd one out."""
        outer = round(len(self.digits) / 3)
        upper = len(self.digits) - outer
        return self.digits[:outer], self.digits[outer:upper], self.digits[upper:]

    @cached_property
    def box_numbers(self) -> Mapping[Cell, int]:
        """Each boxed cell's box. Boxes count from 1, in the reading order of their first cells."""
        return {cell: number for number, box in enumerate(self.boxes, 1) for cell in box}

    @property
    def orthogonal_neighbours(self) -> Mapping[Cell, Cells]:
        return _orthogonal_neighbours(self.height, self.width, self.holes)

    @property
    def digit_span(self) -> str:
        return f"{self.digits[0]}-{self.digits[-1]}"

    def neighbours(self, cell: Cell, steps: Iterable[tuple[int, int]] = ORTHOGONAL) -> Cells:
        """The cells of the grid that are one of the steps (down, right) away."""
        return tuple(near for step in steps if (near := cell.shifted(*step)) in self)

    def require_cell(self, cell: Cell) -> None:
        if cell in self:
            return
        if cell.group:
            raise InputError(f"there is no extra cell {cell}")
        raise InputError(
            f"{cell} is in none of the grids" if cell in self.holes else f"{cell} is off the {self} grid"
        )

    def require_on_grid(self, cell: Cell) -> None:
        if cell.group:
            raise InputError(f"{cell} is not on the grid itself")
        self.require_cell(cell)

    def has_digits(self, numbers: Iterable[int]) -> bool:
        return all(number in self.digits for number in numbers)

    def require_digit(self, digit: int, cell: Cell) -> None:
        if digit not in self.digits:
            raise InputError(f"the {digit} at {cell} is not among the digits {self.digit_span}")

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """A usual grid goes to another process as one number, and not as all its cells."""
        if not self.grids and self == square(self.height):
            return square, (self.height,)
        return super().__reduce_ex__(protocol)

    def __contains__(self, cell: Cell) -> bool:
        height, width = self._shape_of(cell.group) if cell.group else (self.height, self.width)
        if not (1 <= cell.row <= height and 1 <= cell.column <= width):
            return False
        return not self.grids or cell.group in self.extra or Cell(cell.row, cell.column) not in self.holes

    def __str__(self) -> str:
        return f"{self.height}x{self.width}"


@lru_cache(maxsize=16)
def square(side: int) -> Layout:
    """The usual layout. The puzzles of a collection share it, and what it has worked out."""
    return Layout(side)


def step_between(start: Cell, end: Cell) -> tuple[int, int]:
    return end.row - start.row, end.column - start.column


def meet_at_a_point(cells: Cells) -> bool:
    return len(set(cells)) > 1 and all(a == b or step_between(a, b) in KING for a in cells for b in cells)


def usual_box_shape(height: int, width: int, area: int = 0) -> tuple[int, int] | None:
    """The squarest rectangle that tiles the grid with this area, by default its longer side."""
    area = area or max(height, width)
    for short in range(isqrt(area), 1, -1):
        for shape in ((short, area // short), (area // short, short)):
            if area % short == 0 and height % shape[0] == 0 and width % shape[1] == 0:
                return shape
    return None


@lru_cache(maxsize=16)
def rectangles(height: int, width: int, shape: tuple[int, int]) -> tuple[Cells, ...]:
    """A grid cut into boxes of so many rows and columns."""
    tall, wide = shape
    if min(shape) < 1 or height % tall or width % wide:
        raise InputError(f"{tall}x{wide} boxes do not tile a {height}x{width} grid")
    return tuple(
        tuple(Cell(top + down, left + right) for down in range(tall) for right in range(wide))
        for top in range(1, height + 1, tall)
        for left in range(1, width + 1, wide)
    )


@lru_cache(maxsize=4)
def _orthogonal_neighbours(height: int, width: int, holes: frozenset[Cell]) -> Mapping[Cell, Cells]:
    cells = dict.fromkeys(cell for [cell] in rectangles(height, width, (1, 1)) if cell not in holes)
    return {
        cell: tuple(near for step in ORTHOGONAL if (near := cell.shifted(*step)) in cells) for cell in cells
    }


def labels_by_cell(text: str, layout: Layout) -> dict[Cell, str]:
    """Labels are words with spaces between them, or else single characters. A dot is no label."""
    places = list(chain(*layout.places))
    labels = text.split() if len(text.split()) == len(places) else list("".join(text.split()))
    if len(labels) != len(places):
        raise InputError(f"there are {len(labels)} labels, but a {layout} grid has {len(places)} cells")
    labelled = {cell: label for cell, label in zip(places, labels, strict=True) if label != "."}
    for cell in labelled:
        layout.require_cell(cell)
    return labelled
