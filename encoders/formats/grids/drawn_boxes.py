"""The boxes that the bars and rulers of a text grid draw."""

import re
from collections.abc import Iterator
from itertools import pairwise

from encoders.errors import InputError
from encoders.formats.grids.lines import BAR, Line
from encoders.formats.grids.symbols import Table
from encoders.model import walks
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout, rectangles

Edge = tuple[Cell, Cell]
"""The border between two neighbouring cells."""
Span = tuple[int, int]
"""Where a cell's symbol starts and ends in its line."""

_NONE, _LIGHT, _HEAVY = range(3)
_STROKES = {**dict.fromkeys("-─┄┈╌", _LIGHT), **dict.fromkeys("=━═", _HEAVY)}
_HEAVY_BAR = re.compile(r"[‖║┃]|\|\|")
_GAP = re.compile(r"\s\s|[^-=─━═\s]\s[^-=─━═\s]")


def read(lines: list[Line], rows: list[Line], symbols: Table) -> tuple[Cells, ...] | None:
    """The boxes, or None if the drawing does not tell. The `lines` that are no `rows` are rulers."""
    if len(rows) < 4 or (len(lines) == len(rows) and not any(BAR.search(row.text) for row in rows)):
        return None
    layout = Layout(len(rows))
    spans = [_spans(row.text, cells) for row, cells in zip(rows, symbols, strict=True)]
    if any(len(row) != layout.width for row in spans):
        return None
    weights = dict(_bars(rows, spans)) | dict(_rulers(lines, rows, spans))
    heavy = {edge for edge, weight in weights.items() if weight == _HEAVY}
    walls = {edge for edge, weight in weights.items() if weight != _NONE}
    # Where every cell has a border, the heavy lines are the boxes.
    if heavy and not _are_boxes(_enclosures(layout, walls), layout):
        walls = heavy
    return _boxes_within(walls, layout)


def _boxes_within(walls: set[Edge], layout: Layout) -> tuple[Cells, ...] | None:
    """The boxes that the walls enclose, or else the rectangular boxes of which they draw some borders."""
    enclosures = _enclosures(layout, walls)
    if _are_boxes(enclosures, layout):
        return enclosures
    bars = {edge for edge in walls if edge[0].row == edge[1].row}
    # Lines between all columns, or between all rows, say nothing about boxes.
    directions = [each for each in (bars, walls - bars) if len(each) < layout.width * (layout.width - 1)]
    box_borders = set().union(*directions)
    for boxes in _rectangular_boxes(layout):
        box_of = {cell: number for number, box in enumerate(boxes) for cell in box}
        if all(box_of[one] != box_of[other] for one, other in box_borders):
            return boxes
    if len(directions) < 2 or not box_borders:
        return None
    odd = next(enclosure for enclosure in enclosures if len(enclosure) != layout.width)
    raise InputError(f"the box drawn around {odd[0]} has {len(odd)} cells instead of {layout.width}")


def _are_boxes(enclosures: tuple[Cells, ...], layout: Layout) -> bool:
    has_right_sizes = all(len(enclosure) == layout.width for enclosure in enclosures)
    return has_right_sizes and enclosures not in (layout.rows, layout.columns)


def _rectangular_boxes(layout: Layout) -> Iterator[tuple[Cells, ...]]:
    """Each way to cut the grid into equal rectangles, the usual one first."""
    side = layout.width
    if layout.boxes:
        yield layout.boxes
    for height in range(2, side):
        if side % height == 0:
            yield rectangles(side, side, (height, side // height))


def _enclosures(layout: Layout, walls: set[Edge]) -> tuple[Cells, ...]:
    """The groups of cells that the walls enclose."""
    passages = [edge for edge in layout.edges() if edge not in walls]
    pieces = [*((cell,) for cell in layout.cells), *passages]
    return tuple(sorted(tuple(sorted(set(walk))) for walk in walks.walks(pieces)))


def _spans(row: str, symbols: list[str]) -> list[Span]:
    """Where in its line each cell is written."""
    if not all(symbols):
        return [(left.end(), right.start()) for left, right in pairwise(BAR.finditer(row))]
    spans = []
    end = 0
    for symbol in symbols:
        start = row.find(symbol, end)
        end = start + len(symbol)
        spans.append((start, end))
    return spans


def _bars(rows: list[Line], spans: list[list[Span]]) -> Iterator[tuple[Edge, int]]:
    for row, (line, cells) in enumerate(zip(rows, spans, strict=True), 1):
        for column, (left, right) in enumerate(pairwise(cells), 1):
            between = line.text[left[1] : right[0]]
            if BAR.search(between):
                edge = Cell(row, column), Cell(row, column + 1)
                yield edge, _HEAVY if _HEAVY_BAR.search(between) else _LIGHT


def _rulers(lines: list[Line], rows: list[Line], spans: list[list[Span]]) -> Iterator[tuple[Edge, int]]:
    for row, (above, below) in enumerate(pairwise(rows), 1):
        rulers = [line for line in lines if above.number < line.number < below.number]
        for ruler in rulers:
            for column, span in enumerate(spans[row - 1], 1):
                yield (Cell(row, column), Cell(row + 1, column)), _weight_under(span, ruler.text)


def _weight_under(span: Span, ruler: str) -> int:
    """An unbroken ruler runs under every cell, even if it was typed too short."""
    weights = {_STROKES[character] for character in ruler if character in _STROKES}
    if len(weights) == 1 and not _GAP.search(ruler.strip()):
        return weights.pop()
    return max((_STROKES.get(character, _NONE) for character in ruler[span[0] : span[1]]), default=_NONE)
