"""Each style's name on a tag that points at one of its marks, where it hides the least."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from encoders.errors import printable
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Outline, Shape
from encoders.model.styles import Style
from encoders.render.pictures import figures
from encoders.render.pictures.figures import Locate, Point, element
from encoders.render.pictures.style_shapes import cells_shown, ink_of

_TEXT_SIZE = 0.19
_LETTER_WIDTH = 0.56 * _TEXT_SIZE
_HEIGHT = 0.28
_REACH = 0.5
"""How far above or below its mark a tag lies. From a cell's middle, that puts it between two digits."""
_LONGEST_NAME = 32
_MOST_SPOTS = 40
"""How many places of one style are tried."""
_AT_A_POINT = ("dot", "letter", "sign", "corner circle", "text", "shape", "border")
"""The forms that lie in the middle of their cells, and not on each of them."""


class _Tag(NamedTuple):
    text: str
    centre: Point
    spot: Point
    """What it points at."""

    @property
    def half_width(self) -> float:
        return _half_width(self.text)

    def covers(self, point: Point) -> bool:
        (x, y), (other_x, other_y) = self.centre, point
        return abs(x - other_x) < self.half_width + 0.2 and abs(y - other_y) <= _REACH + 0.01

    def overlaps(self, other: "_Tag") -> bool:
        (x, y), (other_x, other_y) = self.centre, other.centre
        return abs(x - other_x) < self.half_width + other.half_width and abs(y - other_y) < _HEIGHT


def tags(puzzle: Puzzle, shapes: Sequence[Shape], locate: Locate, width: float) -> Iterator[str]:
    """`shapes` and `width` are the picture's. Styles with few marks have little choice, so they go first."""
    styles, layout = puzzle.styles, puzzle.layout
    top, bottom = locate(layout.cells[0])[1], locate(layout.cells[-1])[1]
    spots = {style.name: list(_spots(style, layout, locate)) for style in styles}
    taken = Counter(spot for each in spots.values() for spot in each)
    taken.update(locate(min(shape.cells)) for shape in shapes if isinstance(shape, Outline) and shape.label)
    placed: list[_Tag] = []

    def harm(tag: _Tag) -> tuple[int, bool, int]:
        overlaps = [other for other in placed if tag.overlaps(other)]
        nears_the_captions = not top <= tag.centre[1] <= bottom
        covered = sum(times for spot, times in taken.items() if tag.covers(spot))
        return len(overlaps), nears_the_captions, covered

    for style in sorted(styles, key=lambda style: len(spots[style.name])):
        text = printable(style.name)[:_LONGEST_NAME]
        if style.form == "letter":
            text = f'"{text}"'  # A bare X would look like one more clue.
        choices = [tag for spot in spots[style.name][:_MOST_SPOTS] for tag in _tags_at(spot, text, width)]
        if choices:
            placed.append(min(choices, key=harm))
            yield from _drawn(placed[-1], ink_of(style))


def _half_width(text: str) -> float:
    return len(text) * _LETTER_WIDTH / 2 + 0.07


def _spots(style: Style, layout: Layout, locate: Locate) -> Iterator[Point]:
    for mark in style.marks:
        cells = cells_shown(mark, layout)
        if cells and style.form in _AT_A_POINT:
            yield figures.middle(cells, locate)
        else:
            yield from map(locate, cells)


def _tags_at(spot: Point, text: str, width: float) -> Iterator[_Tag]:
    """Above and below the spot; centred on it, or reaching to one side; and always inside the picture."""
    half = _half_width(text)
    slack = max(half - 0.2, 0)
    for down in (-_REACH, _REACH):
        for right in (0, slack, -slack):
            x = min(max(spot[0] + right, half), width - half)
            if spot[1] + down > _HEIGHT / 2:
                yield _Tag(text, (x, spot[1] + down), spot)


def _drawn(tag: _Tag, ink: str) -> Iterator[str]:
    (x, y), (spot_x, spot_y) = tag.centre, tag.spot
    tip = spot_x, (spot_y * 3 + y) / 4
    yield figures.path([(spot_x - 0.09, y), tip, (spot_x + 0.09, y)], fill="#333")
    yield element(
        "rect",
        x=x - tag.half_width,
        y=y - _HEIGHT / 2,
        width=2 * tag.half_width,
        height=_HEIGHT,
        rx=0.07,
        fill="#fff",
        stroke=figures.colour(ink),
        stroke_width=0.03,
    )
    yield figures.text(tag.text, tag.centre, _TEXT_SIZE)
