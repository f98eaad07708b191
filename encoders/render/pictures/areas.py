"""Shadings and regions as SVG elements. Each has a look of its own, which shows without colour."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.shapes import Colouring, Note, Regions, Shape, Table
from encoders.render.layer_shapes import colourings, map_colours
from encoders.render.pictures.figures import Locate, Point, border, element, path, square


class _Look(NamedTuple):
    """A flat fill; or strokes of `hatching`, from a cell's middle; or a ring, which may have `corners`."""

    words: str
    ink: str
    hatching: Sequence[tuple[Point, Point]] = ()
    is_ring: bool = False
    corners: int = 0


_RISING = [((-0.5, shift - 0.5), (shift - 0.5, -0.5)) for shift in (0.25, 0.5, 0.75, 1)]
_RISING += [((shift - 0.5, 0.5), (0.5, shift - 0.5)) for shift in (0.25, 0.5, 0.75)]
_FALLING = [((-x, y), (-end_x, end_y)) for (x, y), (end_x, end_y) in _RISING]

_FILLS = (
    _Look("solid fill", "#7FA0C2"),
    _Look("rising stripes", "#F0A040", _RISING),
    _Look("falling stripes", "#58B868", _FALLING),
)
_RINGS = (
    _Look("ring", "#C2185B", is_ring=True),
    _Look("hexagon", "#00796B", is_ring=True, corners=6),
    _Look("diamond", "#96602C", is_ring=True, corners=4),
)
_CORNERS = {"lower right": (1, 1), "lower left": (-1, 1), "upper right": (1, -1), "upper left": (-1, -1)}


class _Outline(NamedTuple):
    """Regions are outlined inside their cells, so that a box's border shows beside theirs."""

    words: str
    ink: str
    inset: float
    dashes: str = "none"


_OUTLINES = (
    _Outline("violet outlines", "#7B2FB5", 0.11),
    _Outline("dotted outlines", "#C25A00", 0.19, "0.1 5"),
)
_TINTS = ("#FFE594", "#BFE2FF", "#C6EEBA", "#FFCBD5", "#DACBF7", "#FFD2AA")


class AreaFigures:
    """The shadings and regions among some shapes. Those for which no look is left become tables."""

    def __init__(self, layout: Layout, shapes: Sequence[Shape]) -> None:
        self._layout = layout
        self._tables: list[Table] = []
        self._shadings: list[tuple[Colouring, _Look, str]] = []
        looks, corners = [*_FILLS, *_RINGS], list(_CORNERS)
        for shading in colourings(shapes):
            if not corners:
                self._tabulate_shading(shading)
                continue
            suitable = [look for look in looks if look.is_ring == shading.is_sparse] or looks
            looks.remove(look := suitable[0])
            self._shadings.append((shading, look, corners.pop(0)))
        partitions = [shape for shape in shapes if isinstance(shape, Regions) and shape.areas]
        self._partitions = list(zip(partitions, _OUTLINES, strict=False))
        for regions in partitions[len(_OUTLINES) :]:
            numbers = {cell: str(number) for number, area in enumerate(regions.areas, 1) for cell in area}
            self._tabulate(regions.name, numbers)

    def _tabulate_shading(self, shading: Colouring) -> None:
        if signs := dict.fromkeys(shading.shaded, "#") | dict.fromkeys(shading.unshaded, "x"):
            self._tabulate(f"{shading.name} (#), or given as not (x)", signs)

    def _tabulate(self, title: str, signs: dict[Cell, str]) -> None:
        signs = dict.fromkeys(self._layout.cells, "·") | signs
        rows = tuple(tuple(signs.get(cell, "") for cell in row) for row in self._layout.places)
        self._tables.append(Table(title, rows))

    def captions(self) -> Iterator[Shape]:
        """What goes under the grid."""
        for shading, look, corner in self._shadings:
            if shading.shaded:
                yield Note(f"{look.words}: {shading.name}")
            if shading.unshaded:
                yield Note(f"{corner} cross: not {shading.name}")
        for regions, outline in self._partitions:
            yield Note(f"{outline.words}: {regions.name}")
        yield from self._tables

    def backgrounds(self, locate: Locate) -> Iterator[str]:
        """What goes below all lines and clues."""
        fills = [(shading, look) for shading, look, _ in self._shadings if not look.is_ring]
        if self._partitions and not fills:  # A tint would pass for a shading.
            regions, _ = self._partitions[0]
            for area, number in zip(regions.areas, map_colours(self._layout, regions.areas), strict=True):
                yield from (_tint(locate(cell), _TINTS[number % len(_TINTS)]) for cell in area)
        for shading, look in fills:
            yield from (_fill(locate(cell), look) for cell in shading.shaded)

    def marks(self, locate: Locate) -> Iterator[str]:
        """What goes above the grid's lines."""
        for regions, outline in self._partitions:
            sides = [side for area in regions.areas for side in border(area, locate, outline.inset)]
            yield path(
                *sides,
                stroke=outline.ink,
                stroke_width=0.045,
                stroke_linecap="round",
                stroke_dasharray=outline.dashes,
            )
        for shading, look, corner in self._shadings:
            if look.is_ring:
                yield from (_ring(locate(cell), look) for cell in shading.shaded)
            yield from (_cross(locate(cell), _CORNERS[corner]) for cell in shading.unshaded)


def _tint(middle: Point, ink: str) -> str:
    """A wall or a marked cell shows through it."""
    return square(middle, fill=ink, opacity="0.6")


def _fill(middle: Point, look: _Look) -> str:
    if not look.hatching:
        return _tint(middle, look.ink)
    x, y = middle
    strokes = [[(x + right, y + down) for right, down in stroke] for stroke in look.hatching]
    return path(*strokes, stroke=look.ink, stroke_width=0.03)


def _ring(middle: Point, look: _Look) -> str:
    x, y = middle
    if not look.corners:
        return element("circle", cx=x, cy=y, r=0.34, fill="none", stroke=look.ink, stroke_width=0.05)
    angles = [math.tau * corner / look.corners for corner in range(look.corners + 1)]
    points = [(x + 0.45 * math.sin(angle), y + 0.45 * math.cos(angle)) for angle in angles]
    return path(points, stroke=look.ink, stroke_width=0.04, stroke_linejoin="round", stroke_linecap="round")


def _cross(middle: Point, corner: tuple[int, int]) -> str:
    x, y, arm = middle[0] + 0.33 * corner[0], middle[1] + 0.33 * corner[1], 0.06
    strokes = [(x - arm, y - arm), (x + arm, y + arm)], [(x - arm, y + arm), (x + arm, y - arm)]
    return path(*strokes, stroke="#333", stroke_width=0.03, stroke_linecap="round")
