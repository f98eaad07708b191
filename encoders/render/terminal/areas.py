"""Shadings and regions as characters in the cells of a text grid."""

from collections.abc import Sequence
from itertools import chain, cycle
from string import ascii_lowercase

from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.shapes import Regions, Shape
from encoders.render.layer_shapes import colourings, map_colours

_FILLS = ("▒▒", "//", "\\\\", "==")
_RINGS = ("()", "{}", "<>")
_UNSHADED = "xyzwvuts"
_IN_NO_REGION = "·"


class TextAreas:
    """Each shading has one character on either side of the digit.

    The first set of regions is `ruled` with lines. Any other has a letter, which changes at its borders.
    """

    def __init__(self, layout: Layout, shapes: Sequence[Shape]) -> None:
        self.before = dict.fromkeys(layout.cells, "")
        self.after = dict.fromkeys(layout.cells, "")
        self.fills: dict[Cell, str] = {}
        """What pads a cell, so that an area shows as one block."""
        self.legend: dict[str, str] = {}
        self._layout = layout
        self._add_shadings(shapes)
        partitions = [shape for shape in shapes if isinstance(shape, Regions)]
        self.ruled = partitions[0] if partitions else None
        if self.ruled:
            self._add_ruled(self.ruled)
        for regions in partitions[1:]:
            self._add_letters(regions)

    @property
    def width(self) -> int:
        """How much wider it makes each cell."""
        cell = self._layout.cells[0]
        return len(self.before[cell]) + len(self.after[cell])

    def _add_shadings(self, shapes: Sequence[Shape]) -> None:
        spare = (letter * 2 for letter in cycle("ABCDEFGHJKLMNPQRSTUVWYZ"))
        fills, rings = chain(_FILLS, spare), chain(_RINGS, spare)
        for shading, crossed in zip(colourings(shapes), cycle(_UNSHADED)):
            pair = next(rings if shading.is_sparse else fills)
            marks = dict.fromkeys(shading.shaded, pair)
            if shading.shaded:
                self.legend[shading.name] = pair
            if shading.unshaded:
                marks |= dict.fromkeys(shading.unshaded, crossed * 2)
                self.legend[f"not {shading.name}"] = crossed * 2
            if pair == _FILLS[0]:
                self.fills |= dict.fromkeys(shading.shaded, pair[0])
            if marks:
                self._surround(marks)

    def _surround(self, marks: dict[Cell, str]) -> None:
        for cell in self._layout.cells:
            pair = marks.get(cell, "  ")
            self.before[cell] = pair[0] + self.before[cell]
            self.after[cell] += pair[1]

    def _add_ruled(self, regions: Regions) -> None:
        self.legend[regions.name] = "──"
        if self._layout.boxes or self._layout.region_size:
            self.legend["box" if self._layout.boxes else "deduced region"] = "┈┈"
        if outside := set(self._layout.cells).difference(*regions.areas):
            self.fills = dict.fromkeys(outside, _IN_NO_REGION) | self.fills
            if _IN_NO_REGION in self.fills.values():
                self.legend[f"in no {regions.name}"] = _IN_NO_REGION * 2

    def _add_letters(self, regions: Regions) -> None:
        letters = dict.fromkeys(self._layout.cells, "-")
        for area, number in zip(regions.areas, map_colours(self._layout, regions.areas), strict=True):
            letters |= dict.fromkeys(area, ascii_lowercase[number])
        for cell, letter in letters.items():
            self.after[cell] += letter
        self.legend[f"{regions.name} (neighbours with one letter share it)"] = "a b"
