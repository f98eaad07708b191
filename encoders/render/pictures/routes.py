"""Loops, paths, walls, posts and tags as SVG elements."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle

from encoders.model.cell import Cell, Cells
from encoders.model.shapes import Barrier, Note, Shape, Tag, Track
from encoders.render.layer_shapes import numbered_tags, whose
from encoders.render.pictures.figures import Locate, Point, colour, element, middle, path, text

_INKS = {
    "orange": "#FFA630",
    "teal": "#3CC4BC",
    "pink": "#F57FD0",
    "green": "#8CCB45",
    "purple": "#A88CF0",
    "yellow": "#E8D020",
    "red": "#F57070",
    "blue": "#62B0F5",
}
_WIDTH = 0.36
_TAG_PLACES = ((0.31, -0.31), (0.31, 0.31), (-0.31, 0.31), (0.33, 0), (0, 0.33), (-0.33, 0), (0, -0.33))
"""From the middle of a cell. The top left corner is left to the totals of cages."""


class RouteFigures:
    """Tracks are wide and pale, and lie under the puzzle's own lines, so that they hide no clue or digit."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._tracks = list(zip((shape for shape in shapes if isinstance(shape, Track)), cycle(_INKS)))
        self._barriers = [shape for shape in shapes if isinstance(shape, Barrier)]
        self._tags = numbered_tags(shapes)

    def captions(self) -> Iterator[Note]:
        if walls := [barrier for barrier in self._barriers if len(barrier.cells) == 2]:
            yield Note(f"brown bar: wall {whose(walls)}")
        if posts := [barrier for barrier in self._barriers if len(barrier.cells) > 2]:
            yield Note(f"brown dot: post {whose(posts)}")
        yield from (Note(f"{tag.text}: {tag.meaning}") for tag in self._tags)
        yield from (Note(f"{ink} band: {track.name}") for track, ink in self._tracks)

    def backgrounds(self, locate: Locate) -> Iterator[str]:
        visits: Counter[Cell] = Counter()
        for track, ink in self._tracks:
            cells = {cell for step in (*track.steps, *track.jumps) for cell in step}
            # A track that runs over others is narrower, so that they show on either side of it.
            width = _WIDTH * 0.6 ** max(visits[cell] for cell in cells)
            visits.update(cells)
            yield element("g", "".join(_track(track, _INKS[ink], width, locate)), opacity="0.55")

    def marks(self, locate: Locate) -> Iterator[str]:
        for cells in dict.fromkeys(barrier.cells for barrier in self._barriers):
            yield _barrier(cells, locate)
        earlier: Counter[Cell] = Counter()
        for tag in self._tags:
            x, y = locate(tag.cell)
            right, down = _TAG_PLACES[earlier[tag.cell] % len(_TAG_PLACES)]
            earlier[tag.cell] += 1
            yield from _tag(tag, (x + right, y + down))


def _track(track: Track, ink: str, width: float, locate: Locate) -> Iterator[str]:
    if track.steps:
        steps = [[locate(one), locate(other)] for one, other in track.steps]
        yield path(*steps, stroke=ink, stroke_width=width, stroke_linecap="round")
    for one, other in track.jumps:
        ends = locate(one), locate(other)
        yield path(_arc(*ends), stroke=ink, stroke_width=0.1, stroke_linecap="round", stroke_dasharray="1 11")
        yield from (element("circle", cx=x, cy=y, r=width / 2, fill=ink) for x, y in ends)
    if track.start:
        x, y = locate(track.start)
        half = width / 2 + 0.16  # It is square, so as not to pass for a thermometer's bulb.
        yield element("rect", x=x - half, y=y - half, width=2 * half, height=2 * half, rx=0.1, fill=ink)


def _arc(start: Point, end: Point) -> list[Point]:
    """It bows out by under half a cell, so that a jump does not look like steps along the grid."""
    right, down = end[0] - start[0], end[1] - start[1]
    length = math.hypot(right, down)
    points = []
    for sixteenths in range(17):
        share = sixteenths / 16
        bow = 0.4 * math.sin(math.pi * share) / length
        points.append((start[0] + right * share + down * bow, start[1] + down * share - right * bow))
    return points


def _barrier(cells: Cells, locate: Locate) -> str:
    x, y = middle(cells, locate)
    if len(cells) > 2:
        return element("circle", cx=x, cy=y, r=0.12, fill=colour("brown"))
    one, other = cells
    down, right = other.row - one.row, other.column - one.column
    reach = 0.15 if down and right else 0.5
    across = [(x - down * reach, y + right * reach), (x + down * reach, y - right * reach)]
    return path(across, stroke=colour("brown"), stroke_width=0.13, stroke_linecap="round")


def _tag(tag: Tag, at: Point) -> Iterator[str]:
    fill = colour(tag.colour)
    yield element("circle", cx=at[0], cy=at[1], r=0.135, fill=fill, stroke="#000", stroke_width=0.012)
    yield text(tag.text, at, min(0.21, 0.33 / len(tag.text)))
