"""The figures of a drawing, by their place. Lines and cages take from it those that belong to them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from encoders.formats.drawings.elements import Figure
from encoders.formats.drawings.geometry import Point, cell_at, cells_meeting_at, is_within
from encoders.model.cell import Cell, Cells
from encoders.model.colours import is_blank, is_opaque, look_alike
from encoders.model.layout import Layout

SLACK = 0.13
"""How far a figure may be from the centre, edge or corner on which it is meant to lie."""


class Canvas:
    def __init__(self, figures: Iterable[Figure], layout: Layout) -> None:
        self.layout = layout
        self._figures = list(figures)
        self._depths = {figure: depth for depth, figure in enumerate(self._figures)}
        self._taken: set[Figure] = set()
        self._by_patch: dict[tuple[int, int], list[Figure]] = defaultdict(list)
        self._ends: dict[Cell, list[Figure]] = defaultdict(list)
        for figure in self._figures:
            self._by_patch[_patch_of(figure.centre[0]), _patch_of(figure.centre[1])].append(figure)
            if figure.has_body and not figure.text.strip():
                for cell in cells_under(figure):
                    self._ends[cell].append(figure)

    def take(self, figures: Iterable[Figure]) -> list[Figure]:
        """The figures, with the patches behind them."""
        taken = list(figures)
        self._taken.update(taken)
        backings = [patch for figure in taken for patch in self._backings(figure)]
        self._taken.update(backings)
        return taken + backings

    def has(self, figure: Figure) -> bool:
        return figure not in self._taken

    def is_painted_over(self, figure: Figure) -> bool:
        """Whether a later figure that is no copy of it lies on all of it."""
        return any(
            self._depths[other] > self._depths[figure]
            and is_opaque(other.fill)
            and not is_text(other)
            and not (other.has_body and look_alike(other.fill, colour_of(figure)))
            and min(other.height, other.width) >= figure.size + 2 * math.dist(other.centre, figure.centre)
            for other in self._around(figure.centre, SLACK)
        )

    def _backings(self, figure: Figure) -> list[Figure]:
        """The blank patches of about its size that only set a figure off from the grid."""
        patches = [
            each for each in self.near(figure.centre, SLACK) if not each.has_body and not is_text(each)
        ]
        return [patch for patch in patches if patch.size < max(figure.size, 0.4) + 0.3]

    def untaken(self) -> Iterator[Figure]:
        """It skips those that are taken on the way."""
        return (figure for figure in self._figures if figure not in self._taken)

    def near(self, point: Point, reach: float) -> list[Figure]:
        """The untaken figures whose centres are within reach."""
        return [figure for figure in self._around(point, reach) if figure not in self._taken]

    def _around(self, point: Point, reach: float) -> list[Figure]:
        rows, columns = (range(_patch_of(axis - reach), _patch_of(axis + reach) + 1) for axis in point)
        figures = (figure for patch in product(rows, columns) for figure in self._by_patch.get(patch, ()))
        return [figure for figure in figures if math.dist(figure.centre, point) <= reach]

    def texts_near(self, point: Point, reach: float) -> list[Figure]:
        return [figure for figure in self.near(point, reach) if is_text(figure)]

    def ends_on(self, cell: Cell) -> list[Figure]:
        """The figures in which a line could end here. Several lines may share one."""
        return self._ends.get(cell, [])


def _patch_of(axis: float) -> int:
    """Figures are filed by fifths of a cell, since a picture may be made of thousands."""
    return math.floor(axis * 5)


def is_text(figure: Figure) -> bool:
    return bool(figure.text.strip()) and not figure.has_body


def outline_of(figure: Figure) -> str:
    """A plain word for its shape."""
    if abs(figure.height - figure.width) > 0.2 * figure.size:
        return "pill" if figure.is_round else "rectangle"
    if figure.is_round:
        return "circle"
    return "diamond" if 30 < figure.angle % 90 < 60 else "square"


def colour_of(figure: Figure) -> str:
    """A hollow figure counts as white."""
    return "#ffffff" if is_blank(figure.fill) else figure.fill


def cell_around(figure: Figure) -> Cells:
    """The cell that holds all of a figure, if there is one."""
    cell = cell_at(figure.centre)
    return (cell,) if is_within(figure.centre, cell, figure.size / 2) else ()


def cells_under(figure: Figure) -> Cells:
    """The cell that a large figure marks, or those of a pill in reading order. Any other has none."""
    if outline_of(figure) != "pill":
        cells = cells_meeting_at(figure.centre, SLACK) or (cell_around(figure) if figure.size >= 0.4 else ())
        return cells if len(cells) == 1 and 0.2 <= figure.size <= 1.05 else ()
    if not 0.4 <= min(figure.height, figure.width) <= 1 or figure.size > 5:
        return ()
    angle = math.radians(figure.angle + (90 if figure.height > figure.width else 0))
    down, right = round(math.sin(angle)), round(math.cos(angle))
    steps = round((figure.size - min(figure.height, figure.width)) / math.hypot(down, right))
    places = [
        cells_meeting_at((figure.centre[0] + along * down, figure.centre[1] + along * right), SLACK)
        for along in (step - steps / 2 for step in range(steps + 1))
    ]
    return tuple(sorted(cells[0] for cells in places)) if all(len(cells) == 1 for cells in places) else ()
