"""From the layers of a Penpa+ puzzle to the elements of a drawing. Sizes and colours are the editor's."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from encoders.formats.drawings.elements import HIDDEN, Cage, Figure, Shade, Stroke
from encoders.formats.drawings.geometry import Point, between, cell_at, cells_meeting_at
from encoders.formats.drawings.grid_lines import is_border
from encoders.formats.drawings.pointers import step_at
from encoders.formats.links.penpa.points import INNER_CORNERS, Points
from encoders.formats.links.penpa.segments import chained, near_the_edge, outlined
from encoders.formats.links.sketch import Entry, Sketch, as_text
from encoders.model.cell import Cell, Cells
from encoders.model.colours import is_invisible, word_for

_BLACK, _WHITE, _GREY, _SILVER, _GREEN, _RED = (
    "#000000",
    "#ffffff",
    "#999999",
    "#cccccc",
    "#208020",
    "#ff0000",
)
_PIXELS_IN_A_CELL = 38

# fmt: off
_SURFACES = {
    1: "#444444", 2: "#b3ffb3", 3: _SILVER, 4: _BLACK, 5: "#c0e0ff", 6: "#ffa3a3", 7: "#ffffa3", 8: _GREY,
    9: "#ffb3ff", 10: "#ffcc80", 11: "#cc99ff", 12: "#eecab1",
}
_PENS = {
    1: (_BLACK, 1), 2: (_BLACK, 3), 3: (_GREEN, 3), 5: (_GREY, 3), 6: (_GREY, 12), 7: ("#777777", 1),
    8: (_RED, 3), 9: ("#187bcd", 3), 10: (_BLACK, 1), 11: (_BLACK, 1), 12: ("#444444", 1), 13: (_BLACK, 3),
    14: ("#777777", 2), 15: ("#777777", 1), 16: (_BLACK, 1), 17: (_BLACK, 3), 20: (_WHITE, 1),
    21: (_BLACK, 5), 30: (_GREEN, 9), 40: (_GREY, 2), 80: (_BLACK, 1),
}
"""Colours and widths in pixels. Any other style is black, and 2 wide."""
_DASHED = (10, 11, 12, 13, 14, 15, 17)
_INKS = {2: "#4c9900", 3: _GREY, 4: _WHITE, 7: _WHITE, 8: "#187bcd", 9: "#0000ff", 10: _RED, 11: _WHITE}
_DISCS = {6: _WHITE, 7: _BLACK, 11: _RED}
"""The styles of text that stand on a disc."""
_TEXT_SIZES = {"5": 0.25, "6": 0.4, "8": 0.5, "10": 0.6}
_FILLS_AND_RIMS = {
    1: (_WHITE, _BLACK), 2: (_BLACK, _BLACK), 3: (_SILVER, ""), 5: (_SILVER, _BLACK), 6: (_WHITE, _GREY),
    7: (_WHITE, ""), 8: (_WHITE, _BLACK), 9: (_SILVER, _BLACK), 10: (_WHITE, _BLACK),
}
_SIZES = {"LL": 1, "L": 0.86, "M": 0.7, "S": 0.44, "SS": 0.26}
_BANDS = {
    "thermo": (_SILVER, 0.4), "nobulbthermo": (_SILVER, 0.3), "squareframe": (_SILVER, 0.8),
    "arrows": ("#b3b3b3", 0.08), "direction": ("#b3b3b3", 0.08),
}
"""The layers that are lists of points, each with its colour and width."""
_LINES = ("line", "freeline", "lineE", "freelineE", "wall")
_OTHERS = ("surface", "number", "numberS", "symbol", "cage", "killercages", "polygon", "deletelineE")
_ARROWS = ("arrow_B_", "arrow_N_", "arrow_S", "arrow_tri_", "arrow_eight", "arrow_cross")
# fmt: on


@dataclass(frozen=True)
class Layers:
    content: Entry
    colours: Entry
    """Custom colours, keyed like the content."""
    points: Points

    def cell(self, number: str | int) -> Cell:
        return cell_at(self._point(number))

    def _point(self, number: str | int) -> Point:
        return self.points.point(int(str(number).removesuffix("E")))

    def _entries(self, layer: str) -> Iterator[tuple[Any, Any, str]]:
        """Each key with its value and its custom colour. Deletions leave empty values behind."""
        colours = _keyed(self.colours.get(layer))
        for key, value in _keyed(self.content.get(layer)).items():
            if value:
                colour = colours.get(key)
                yield key, value, colour if isinstance(colour, str) else ""

    def black_cells(self) -> set[Cell]:
        return {shade.cell for shade in self._shades() if word_for(shade.colour) == "black"}

    def erased_lines(self) -> Iterator[Cells]:
        """Each as the cells on its two sides."""
        for key, _, _ in self._entries("deletelineE"):
            start, end = map(self._point, key.split(","))
            yield cells_meeting_at(between(start, end), 0.1)

    def draw_on(self, sketch: Sketch) -> None:
        corner_texts = [
            _text(self._point(key), as_text(text), style, 0.3)
            for key, (text, style, *_), _ in self._entries("numberS")
            if as_text(text).strip()
        ]
        for shade in self._shades():
            if shade.cell not in sketch.layout.holes or word_for(shade.colour) not in ("black", "white"):
                sketch.draw(shade)
        self._draw_bands(sketch)
        for stroke in self.lines():
            sketch.draw(stroke)
        self._draw_cages(sketch, corner_texts)
        for key, (variant, shape, *_), colour in self._entries("symbol"):
            _draw_symbol(sketch, self._point(key), shape, variant, colour)
        for key, (text, style, mode, *turn), _ in self._entries("number"):
            _draw_number(sketch, self._point(key), text, style, str(mode), is_turned=any(turn))
        for figure in corner_texts:
            sketch.draw(figure)
        self._report_the_rest(sketch)

    def _shades(self) -> Iterator[Shade]:
        for key, value, colour in self._entries("surface"):
            for style in value if isinstance(value, list) else [value]:
                if not is_invisible(colour):
                    yield Shade(self.cell(key), colour or _SURFACES.get(style, _SILVER))

    def _segments(self, *layers: str) -> dict[tuple[str, float, bool], list[Stroke]]:
        by_pen = defaultdict(list)
        for layer in layers:
            for key, style, custom in self._entries(layer):
                colour, pixels = _PENS.get(style, (_BLACK, 2))
                pen = custom or colour, pixels / _PIXELS_IN_A_CELL, style in _DASHED
                if "," in key and not is_invisible(custom):
                    ends = tuple(map(self._point, key.split(",")))
                    by_pen[pen].append(Stroke(ends, pen[0], pen[1], is_dashed=pen[2]))
        return by_pen

    def lines(self) -> Iterator[Stroke]:
        for segments in self._segments(*_LINES).values():
            yield from filter(is_border, segments)
            for course in chained([each.points for each in segments if not is_border(each)]):
                yield replace(segments[0], points=course)

    def _draw_bands(self, sketch: Sketch) -> None:
        for layer, (usual, width) in _BANDS.items():
            bands = [
                Stroke(
                    tuple(map(self._point, keys)), colour or usual, width, layer in ("arrows", "direction")
                )
                for _, keys, colour in self._entries(layer)
                if not is_invisible(colour)
            ]
            passed = {(band.colour, point) for band in bands for point in band.points[1:]}
            for band in bands:
                disc = Figure(band.points[0], 0.8, 0.8, is_round=True, fill=band.colour, is_on_top=False)
                if len(band.points) > 1:
                    sketch.draw(band)
                if layer == "arrows":
                    sketch.draw(replace(disc, fill=_WHITE, rim=band.colour, is_on_top=True))
                elif layer == "thermo" and (band.colour, disc.centre) not in passed:  # Else it is a branch.
                    sketch.draw(disc)

    def _draw_cages(self, sketch: Sketch, corner_texts: list[Figure]) -> None:
        """A cage takes its total from the texts. An outline that is not whole stays as it is drawn."""
        top_left = {cell_at(each.centre): each for each in corner_texts if _is_top_left(each)}
        cages = set()
        for (colour, _, _), segments in self._segments("cage").items():
            areas = outlined(segments, sketch.layout.cells)
            for cage in areas:
                texts = [top_left.pop(cell) for cell in cage if cell in top_left]
                label = ""
                if len(texts) == 1:
                    label = texts[0].text
                    corner_texts.remove(texts[0])
                sketch.draw(Cage(tuple(sorted(cage)), label, colour, reports_colour=colour != _BLACK))
            caged = frozenset().union(*areas)
            for segment in segments:
                if cell_at(segment.points[0]) not in caged:
                    sketch.draw(replace(segment, points=tuple(map(near_the_edge, segment.points))))
            cages.update(areas)
        for _, keys, _ in self._entries("killercages"):
            if frozenset(map(self.cell, keys)) not in cages:
                sketch.ignore(HIDDEN, map(self.cell, keys))

    def _report_the_rest(self, sketch: Sketch) -> None:
        for _, keys, colour in self._entries("polygon"):
            corners = tuple(map(self._point, [*keys, keys[0]]))
            sketch.draw(Stroke(corners, colour or _BLACK, fill=colour or _BLACK))
        for layer in _LINES:
            for key, _, _ in self._entries(layer):
                if "," not in key:
                    sketch.ignore("Penpa+ symbol", cells_meeting_at(self._point(key), 0.1), "cross")
        for cells in self.erased_lines():
            if all(cell in sketch.layout for cell in cells):
                sketch.ignore("erased grid line", cells)
        for layer in sorted(self.content.keys() - {*_BANDS, *_LINES, *_OTHERS}):
            if self.content[layer] and not layer.startswith("command_"):
                sketch.ignore("unknown key", text=layer)


def _keyed(layer: Any) -> dict[Any, Any]:
    return dict(enumerate(layer) if isinstance(layer, list) else layer or {})


def _text(point: Point, text: str, style: int, size: float) -> Figure:
    figure = Figure(point, text=text.strip(), ink=_INKS.get(style, _BLACK), text_size=size)
    if style not in _DISCS:
        return figure
    return replace(figure, height=1.2 * size, width=1.2 * size, is_round=True, fill=_DISCS[style], rim=_BLACK)


def _draw_number(sketch: Sketch, point: Point, value: Any, style: int, mode: str, is_turned: bool) -> None:
    text, size, cells = as_text(value), _TEXT_SIZES.get(mode, 0.7), cells_meeting_at(point, 0.1)
    if mode == "7":
        text = "".join(str(digit) for digit, flag in enumerate(value, 1) if flag)
    elif mode == "2" and text[-2:-1] == "_":
        text = text[:-2] + "↑←→↓↖↗↙↘"[int(text[-1])]
    if mode in ("4", "7") and len(text) > 1:  # Each character stands by itself.
        text, size = " ".join(text), 0.5
    if not text.strip() and style not in _DISCS:
        return
    is_plain = size >= 0.6 and style in (1, 5) and not is_turned
    if is_plain and len(cells) == 1 and cells[0] in sketch.layout and text.strip().isalnum():
        sketch.add_given(cells[0], text)
    elif is_turned:
        sketch.ignore("turned text", cells, text)
    else:
        sketch.draw(_text(point, text, style, size))


def _draw_symbol(sketch: Sketch, point: Point, shape: str, variant: Any, colour: str) -> None:
    outline, _, size_name = shape.partition("_")
    if outline in ("circle", "square", "diamond") and variant in _FILLS_AND_RIMS:
        fill, rim = _FILLS_AND_RIMS[variant]
        size, angle = (_SIZES[size_name] * 0.71, 45) if outline == "diamond" else (_SIZES[size_name], 0)
        if colour:
            fill, rim = {2: (colour, colour), 10: (fill, colour)}.get(variant, (colour, rim))
        sketch.draw(Figure(point, size, size, outline == "circle", angle, fill, rim))
    elif shape == "inequality" and variant in range(1, 9):
        sketch.draw(Figure(point, angle=(variant - 1) % 4 * 90, text="<", ink=colour, text_size=0.5))
    elif shape.startswith(_ARROWS) and (eighths := _directions(shape, variant)):
        colour = colour or {"_G": _GREY, "_W": _SILVER}.get(shape[-2:], _BLACK)
        for eighth in eighths:
            down, right = step_at(180 + 45 * eighth)
            reaches = (0.1, 0.4) if isinstance(variant, list) else (-0.25, 0.25)
            ends = tuple((point[0] + reach * down, point[1] + reach * right) for reach in reaches)
            sketch.draw(Stroke(ends, colour, 0.05, has_arrowhead=True))
    else:
        sketch.ignore("Penpa+ symbol", cells_meeting_at(point, 0.1) or [cell_at(point)], f"{shape} {variant}")


def _directions(shape: str, variant: Any) -> list[int]:
    """In eighths of a turn, clockwise from the left. Some shapes have a flag for each of their arrows."""
    if not isinstance(variant, list):
        return [variant - 1] if variant in range(1, 9) else []
    order = (0, 2, 4, 6, 1, 3, 5, 7) if shape == "arrow_cross" else range(8)
    return [eighth for eighth, flag in zip(order, variant, strict=False) if flag]


def _is_top_left(text: Figure) -> bool:
    return not text.has_body and (text.centre[0] % 1 - 0.5, text.centre[1] % 1 - 0.5) == INNER_CORNERS[0]
