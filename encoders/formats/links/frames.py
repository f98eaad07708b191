"""Where a puzzle lies among the cells of a link, which may have a margin, or several grids."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from encoders import limits
from encoders.formats.drawings.geometry import Point, bounded
from encoders.formats.links.sketch import Sketch, layout_with_regions
from encoders.model.cell import Cell, Cells, names

Place = tuple[int, int]
"""A row and a column, counted from 0 and from the corner of the margin."""

_SMALLEST_SUDOKU = 4
"""Regions of fewer cells fill many squares by chance."""
_USUAL_BOX = 9


@dataclass(frozen=True)
class Frame:
    top: int
    left: int
    height: int
    width: int
    side: int = 0
    """That of each grid, if boxes show the grids."""
    grids: tuple[Place, ...] = ()
    doubtful: tuple[Place, ...] = ()
    """Other squares that boxes fill, as they do by chance where grids touch."""

    @property
    def margin(self) -> Place:
        return self.top, self.left

    @property
    def places_in_grids(self) -> set[Place]:
        return {place for corner in self.grids for place in _square(corner, self.side)}

    def cell(self, row: float, column: float) -> Cell:
        return Cell(int(row) - self.top + 1, int(column) - self.left + 1)

    def cells(self, places: Iterable[Sequence[int]]) -> Cells:
        return tuple(self.cell(row, column) for row, column in places)

    def point(self, place: Sequence[float]) -> Point:
        return bounded((place[0] - self.top, place[1] - self.left))

    def empty_sketch(self, regions: Iterable[Cells], houses: bool = True) -> Sketch:
        regions, count = list(regions), self.side or max(self.height, self.width)
        sizes = [len(region) for region in regions]
        if count < _USUAL_BOX and set(sizes) == {_USUAL_BOX} and sum(sizes) == self.height * self.width:
            count = _USUAL_BOX  # Four such boxes fill a 6x6 grid, whose rows then lack some digits.
        digits, grids = range(1, count + 1), self.cells(self.grids)
        layout, misfits = layout_with_regions(self.height, self.width, digits, regions, houses, grids)
        sketch = Sketch(layout)
        for region in misfits:
            if len(region) != len(layout.cells):
                sketch.ignore("region of the wrong size", region)
        if layout.grids:
            sketch.warnings.append(f"the link is read as {len(grids)} grids, which begin at {names(grids)}")
        for corner in self.cells(self.doubtful):
            sketch.ignore("possible further grid", [corner])
        return sketch


def frame_around(places: Iterable[Sequence[int]]) -> Frame:
    rows, columns = zip(*places, strict=True)
    frame = Frame(min(rows), min(columns), max(rows) - min(rows) + 1, max(columns) - min(columns) + 1)
    limits.enforce(max(frame.height, frame.width), limits.GRID_SIDE, "rows or columns")
    return frame


def frame_of_boxes(regions: Sequence[frozenset[Place]]) -> Frame | None:
    """The frame around the grids, which are squares that are filled by regions of as many cells as a side."""
    for side in sorted({len(region) for region in regions}, reverse=True):
        boxes = {place: region for region in regions if len(region) == side for place in region}
        corners = sorted(map(min, set(boxes.values())))
        squares = {corner: _square(corner, side) for corner in corners if _is_filled(corner, side, boxes)}
        if len(squares) == 1 or (squares and side >= _SMALLEST_SUDOKU):
            grids = _needed(squares)
            frame = frame_around(place for corner in grids for place in squares[corner])
            return replace(frame, side=side, grids=grids, doubtful=tuple(sorted(squares.keys() - grids)))
    return None


def _square(corner: Place, side: int) -> frozenset[Place]:
    return frozenset(product(range(corner[0], corner[0] + side), range(corner[1], corner[1] + side)))


def _is_filled(corner: Place, side: int, boxes: dict[Place, frozenset[Place]]) -> bool:
    if side * side > len(boxes) or (corner[0] + side - 1, corner[1] + side - 1) not in boxes:
        return False
    square = _square(corner, side)
    return square <= boxes.keys() and all(box <= square for box in {boxes[place] for place in square})


def _needed(squares: dict[Place, frozenset[Place]]) -> tuple[Place, ...]:
    """Those with a cell of their own, and for any cells left over, those nearest to the middle."""
    owners: dict[Place, list[Place]] = {}
    for corner, square in squares.items():
        for place in square:
            owners.setdefault(place, []).append(corner)
    grids = {corners[0] for corners in owners.values() if len(corners) == 1}
    middle = [sum(axis) / len(squares) for axis in zip(*squares, strict=True)]
    for _, corners in sorted(owners.items()):
        if grids.isdisjoint(corners):
            grids.add(min(corners, key=lambda corner: math.dist(corner, middle)))
    return tuple(sorted(grids))
