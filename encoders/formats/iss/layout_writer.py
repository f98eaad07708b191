"""A layout in the words of Interactive Sudoku Solver (ISS): its grid, its boxes and its cells' names."""

import string
from collections.abc import Iterator

from encoders.errors import InputError
from encoders.formats.iss import packing
from encoders.model.cell import REGION, Cell
from encoders.model.layout import Layout, rectangles, usual_box_shape

_LARGEST = 16
_MOST_CELLS = 1000
_BASE_17 = string.digits + "abcdefg"
_DOPPELGANGER_GROUPS = ("dgr", "dgc", "dgb", "dgz")


class LayoutWriter:
    def __init__(self, layout: Layout, has_doppelganger: bool) -> None:
        _require_room(layout)
        self._layout = layout
        self._side = max(layout.height, layout.width)
        box_size = len(layout.boxes[0]) if layout.boxes else self._side
        self._region_size = layout.region_size or box_size

        self.prefixes = {"": "", REGION: "CC"}
        """What ISS calls each group of cells."""
        if has_doppelganger:
            self.prefixes |= {group: group.upper() for group in _DOPPELGANGER_GROUPS}
        self._declared = [group for group in layout.extra if group not in self.prefixes]
        for group in self._declared:
            self.prefixes[group] = self._unused_prefix(group)

    def _unused_prefix(self, group: str) -> str:
        """Every prefix begins with V. A group that was read from ISS has its V already."""
        prefix = group.upper()
        if not prefix.startswith("V") or prefix == "V":
            prefix = f"V{prefix}"
        while prefix in self.prefixes.values():
            prefix += "X"
        return prefix

    def name(self, cell: Cell) -> str:
        if not cell.group:
            return f"R{_BASE_17[cell.row]}C{_BASE_17[cell.column]}"
        cells = self._layout.cells_of(cell.group)
        if not cells:
            raise InputError("ISS cannot number more regions than there are digits")
        if len(cells) == 1:
            return self.prefixes[cell.group]
        return f"{self.prefixes[cell.group]}{cells.index(cell) + 1}"

    def items(self) -> Iterator[str]:
        layout = self._layout
        yield f".Shape~{layout}~{layout.digit_span}{'' if layout.houses else '~Raw'}"
        if self._region_size != self._side:
            yield f".RegionSize~{self._region_size}"
        if layout.houses and not self.has_usual_boxes:
            yield ".NoBoxes"
            yield from self._unusual_boxes()
        if layout.region_size:
            yield ".ChaosConstruction"
        for group in self._declared:
            extent = self.rectangle(group) or len(layout.cells_of(group))
            yield f".Var~{self.prefixes[group][1:]}~~{extent}"

    def rectangle(self, group: str) -> str | None:
        """A shape in which the group's cells keep their order and their neighbours, if ISS has one."""
        rows, columns = self._layout.extra[group]
        if columns <= _LARGEST:
            return f"{rows}x{columns}"
        if rows == 1:
            return f"{columns}x1"
        return None

    @property
    def has_usual_boxes(self) -> bool:
        """Whether the boxes are those that ISS would choose."""
        layout = self._layout
        shape = usual_box_shape(layout.height, layout.width, self._region_size)
        return layout.boxes == (rectangles(layout.height, layout.width, shape) if shape else ())

    @property
    def is_jigsaw(self) -> bool:
        """ISS's pieces have one size, no less than a side. It tells the cells left over by their number."""
        layout, size = self._layout, self._region_size
        left_over = len(layout.cells) - len(layout.box_numbers)
        return (
            len(layout.boxes) > 1
            and size >= self._side
            and all(len(box) == size for box in layout.boxes)
            and not self._side <= left_over <= len(layout.digits)
        )

    def _unusual_boxes(self) -> Iterator[str]:
        layout = self._layout
        if self.is_jigsaw:
            labels = [packing.ALPHABET[layout.box_numbers.get(cell, 0)] for cell in layout.cells]
            yield f".Jigsaw~{''.join(labels)}"
            return
        for box in layout.boxes:
            yield "~".join([".AllDifferent", *map(self.name, box)])


def _require_room(layout: Layout) -> None:
    if layout.grids:
        raise InputError("ISS cannot hold overlapping grids")
    if max(layout.height, layout.width, len(layout.digits)) > _LARGEST or layout.digits.start > 1:
        raise InputError(f"ISS holds at most {_LARGEST} rows, columns and digits, which start at 0 or 1")
    cells = len(layout.all_cells)
    if layout.region_size:
        cells += len(layout.cells)  # Each has a second cell, for the number of its region.
    if cells > _MOST_CELLS:
        raise InputError(f"ISS holds at most {_MOST_CELLS:,} cells")
    if not layout.houses and (layout.boxes or layout.region_size):
        raise InputError("ISS holds boxes and regions only on a grid with houses")
