"""Our shapes in the layers of Penpa+. The numbers that choose a style are the editor's own."""

from collections.abc import Hashable
from itertools import pairwise
from statistics import fmean
from typing import Any

from encoders.formats.drawings.geometry import Point
from encoders.formats.links.penpa.points import Points
from encoders.model.cell import Cell, Cells
from encoders.model.layout import ORTHOGONAL, Layout
from encoders.model.shapes import PALETTE, Badge, Digit, Label, Line, Outline, Pointer, Shade, Shape

_BY_POINT = ("surface", "number", "numberS", "symbol", "line", "lineE", "wall", "cage", "deletelineE")
_PATHS = ("thermo", "nobulbthermo", "arrows", "direction", "squareframe", "polygon", "killercages")
_HISTORY = ("command_redo", "command_undo", "command_replay")

_BLACK_TEXT, _WHITE_TEXT, _TEXT_ON_WHITE = 1, 4, 5
_LARGE, _MEDIUM, _SMALL, _QUADRUPLE = "1", "6", "5", "4"
_BORDER, _THIN_LINE, _DASHES, _GREY_SHADE = 2, 5, 10, 8
_FILLS = {"white": 1, "black": 2}
_COLOURED, _RING = 3, 10
_SIZES = {"SS": 0.26, "S": 0.44, "M": 0.7, "L": 0.86}
_UNDER_LINES, _OVER_LINES = 1, 2
_CLOCKWISE = ((0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1))
_FIRST_THIN_INEQUALITY = 5


class NoPlaceError(Exception):
    """Penpa+ has no such mark, or another mark has taken its place."""


class Drawing:
    """`layers` has the marks, and `colours` has their colours under the same keys."""

    def __init__(self, layout: Layout, points: Points) -> None:
        self._layout, self._points = layout, points
        self.layers, self.colours = _empty_layers(), _empty_layers()

    def draw(self, shape: Shape) -> None:
        match shape:
            case Digit(cell, digit):
                self._put("number", self._point(cell), [str(digit), _BLACK_TEXT, _LARGE])
            case Shade(cells, colour):
                for cell in cells:
                    self._put("surface", self._point(cell), _GREY_SHADE, colour)
            case Outline():
                self._outline(shape)
            case Label(cell, text):
                self._put("numberS", self._point(cell, (-0.25, -0.25)), [f" {text}", _BLACK_TEXT])
            case Line():
                self._line(shape)
            case Badge():
                self._badge(shape)
            case Pointer():
                self._pointer(shape)
            case _:
                raise NoPlaceError

    def draw_border(self, area: Cells) -> None:
        """Penpa+ itself draws the frame around the whole board."""
        for cell in area:
            for near in self._layout.neighbours(cell):
                if near not in area:
                    first = min(cell, near)
                    before = first.shifted(-1, 0) if cell.row == near.row else first.shifted(0, -1)
                    ends = (self._point(each, (0.5, 0.5)) for each in (before, first))
                    self._put("lineE", _segment(*ends), _BORDER)

    def _outline(self, outline: Outline) -> None:
        """A side runs between two inner corners of a cell, and a shorter piece joins it to the next cell."""
        members = set(outline.cells)
        for cell in outline.cells:
            for down, right in ORTHOGONAL:
                near = cell.shifted(down, right)
                flanks = ((right, down), (-right, -down))
                ends = [self._point(cell, ((down + y) / 4, (right + x) / 4)) for y, x in flanks]
                if near not in members:
                    self._put("cage", _segment(*ends), _DASHES, outline.colour)
                    continue
                for end, (y, x) in zip(ends, flanks, strict=True):
                    if not members >= {cell.shifted(y, x), near.shifted(y, x)}:
                        across = self._point(near, ((y - down) / 4, (x - right) / 4))
                        self._put("cage", _segment(end, across), _DASHES, outline.colour)
        if outline.label:
            self.draw(Label(min(outline.cells), outline.label))

    def _line(self, line: Line) -> None:
        path = [self._point(cell) for cell in line.cells]
        if len(path) < 2:
            raise NoPlaceError
        layer = _layer_of(line)
        if layer in _PATHS:
            self.layers[layer].append(path)
            self.colours[layer].append(PALETTE.get(line.colour, line.colour))
        else:
            for ends in pairwise(path):
                self._put(layer, _segment(*ends), _THIN_LINE, line.colour)
        start = "" if layer in ("thermo", "arrows") else line.start  # These two draw their own.
        for point, form in ((path[0], start), (path[-1], line.end)):
            if form == "bulb":
                self._put("symbol", point, [_COLOURED, "circle_S", _OVER_LINES], line.colour)
            elif form in ("circle", "diamond"):
                self._put("symbol", point, [_RING, f"{form}_L", _OVER_LINES], line.colour)
        if line.label:
            self._badge(Badge(line.cells[:2], line.label, size=0.25))

    def _badge(self, badge: Badge) -> None:
        row, down = divmod(fmean(cell.row for cell in badge.cells), 1)
        column, right = divmod(fmean(cell.column for cell in badge.cells), 1)
        if not {down, right} <= {0, 0.5} or any(cell.group for cell in badge.cells):
            raise NoPlaceError
        cell = Cell(int(row), int(column))
        point = self._point(cell, (down, right))
        if badge.form:
            size = min(_SIZES, key=lambda name: abs(_SIZES[name] - badge.size))
            depth = _OVER_LINES if len(badge.cells) > 1 else _UNDER_LINES
            symbol = [_FILLS.get(badge.fill, _COLOURED), f"{badge.form}_{size}", depth]
            self._put("symbol", point, symbol, badge.fill)
        if not badge.text:
            return
        words = badge.text.split()
        style = _WHITE_TEXT if badge.fill == "black" else _BLACK_TEXT if badge.form else _TEXT_ON_WHITE
        if down and right and style == _BLACK_TEXT and len("".join(words)) == len(words) <= 4:
            self._put("number", point, ["".join(words), _TEXT_ON_WHITE, _QUADRUPLE])
        else:  # Never large, since Penpa+ would take that for a given.
            self._put("number", point, [" ".join(words), style, _SMALL if badge.size < 0.3 else _MEDIUM])

    def _pointer(self, pointer: Pointer) -> None:
        down, right = pointer.direction
        heading = (-down, -right) if pointer.inward else (down, right)
        if heading in ORTHOGONAL:
            point = self._point(pointer.cell, (0.3 * down, 0.3 * right))
            variant = _FIRST_THIN_INEQUALITY + _CLOCKWISE.index(heading) // 2
            self._put("symbol", point, [variant, "inequality", _OVER_LINES])
        elif heading in _CLOCKWISE and not pointer.inward:
            flags = [int(each == heading) for each in _CLOCKWISE]
            self._put("symbol", self._point(pointer.cell), [flags, "arrow_eight", _OVER_LINES])
        else:
            raise NoPlaceError

    def _point(self, cell: Cell, offset: Point = (0, 0)) -> int:
        if cell.group:
            raise NoPlaceError
        return self._points.number(cell, offset)

    def _put(self, layer: str, key: Hashable, mark: object, colour: str = "black") -> None:
        css = PALETTE.get(colour, colour)
        if (
            self.layers[layer].setdefault(key, mark) != mark
            or self.colours[layer].setdefault(key, css) != css
        ):
            raise NoPlaceError


def _layer_of(line: Line) -> str:
    """Each layer has one width."""
    if line.end == "arrow":
        return "arrows" if line.start == "circle" else "direction"
    if line.width < 0.15:
        return "line"
    if line.start == "bulb":
        return "thermo"
    return "squareframe" if line.width > 0.8 else "nobulbthermo"


def _segment(*ends: int) -> str:
    return ",".join(map(str, sorted(ends)))


def _empty_layers() -> dict[str, Any]:
    """The editor needs every key, and histories for undoing."""
    histories = {name: {"__a": list[object]()} for name in _HISTORY}
    return {**{name: {} for name in _BY_POINT}, **{name: [] for name in _PATHS}, **histories}
