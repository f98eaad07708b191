"""Small copies of the grid, in rows under a picture. Each shows a few routes that share no cell."""

import math
from collections.abc import Iterator
from itertools import cycle

from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.shapes import Panel, Panels
from encoders.render.pictures import figures
from encoders.render.pictures.figures import CELL, Point, element

_GAP = 0.2
_SMALLEST_CELL = 0.18
_COLOURS = ("#1658C4", "#C2410C", "#0F766E", "#8A3FC0")


class PanelFigures:
    """They fill `width`, in as many columns as stay legible."""

    def __init__(self, shape: Panels, layout: Layout, corner: Point, width: float) -> None:
        self._shape, self._layout, self._corner = shape, layout, corner
        fitting = int((width + _GAP) / (layout.width * _SMALLEST_CELL + _GAP))
        self._columns = max(2, min(fitting, len(shape.panels)))
        self._scale = ((width + _GAP) / self._columns - _GAP) / layout.width
        self._pitch = layout.width * self._scale + _GAP, layout.height * self._scale + _GAP
        self.height = math.ceil(len(shape.panels) / self._columns) * self._pitch[1]

    def draw(self) -> Iterator[str]:
        for index, panel in enumerate(self._shape.panels):
            row, column = divmod(index, self._columns)
            x, y = self._corner[0] + column * self._pitch[0], self._corner[1] + row * self._pitch[1]
            transform = f"translate({x * CELL:.1f} {y * CELL:.1f}) scale({self._scale:.4f})"
            yield element("g", "".join(self._panel(panel)), transform=transform)

    def _panel(self, panel: Panel) -> Iterator[str]:
        layout = self._layout
        for wall in self._shape.walls:
            yield figures.square(_locate(wall), fill="#BDBDBD")
        thin = [side for cell in layout.cells for side in figures.border([cell], _locate)]
        yield figures.path(*thin, stroke="#999", stroke_width=0.03)
        areas = [*layout.cells_by_grid, *layout.boxes]
        thick = [side for area in areas for side in figures.border(area, _locate)]
        yield figures.path(*thick, stroke="#444", stroke_width=0.07, stroke_linecap="square")
        for x, y in map(_locate, panel.standing):
            yield element("rect", x=x - 0.2, y=y - 0.2, width=0.4, height=0.4, fill="#777")
        for (number, cells), ink in zip(panel.routes, cycle(_COLOURS)):
            points = list(map(_locate, cells))
            tip = [figures.chevron(points[-1], figures.heading_of(*points[-2:]), 0.4)] if cells[1:] else []
            yield figures.path(
                points, *tip, stroke=ink, stroke_width=0.15, stroke_linecap="round", stroke_linejoin="round"
            )
            yield element("circle", cx=points[0][0], cy=points[0][1], r=0.46, fill=ink)
            yield figures.text(str(number), points[0], 0.62 if number < 100 else 0.45, "white")


def _locate(cell: Cell) -> Point:
    return cell.column - 0.5, cell.row - 0.5
