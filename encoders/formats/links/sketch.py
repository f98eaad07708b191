"""What a link holds: the rules that it states, and the drawings that may stand for more."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from encoders import limits
from encoders.errors import InputError
from encoders.formats.links.colours import is_invisible
from encoders.model.cell import Cell, Cells
from encoders.model.fields import cells_in
from encoders.model.fog import Fog, Trigger
from encoders.model.layout import Layout
from encoders.model.puzzle import Ignored, Puzzle
from encoders.model.rule import Rule
from encoders.rules.cages import Killer
from encoders.rules.everywhere import AntiKing, AntiKnight
from encoders.rules.outside import LittleKiller, Outside
from encoders.rules.sums import Arrow, PillArrow

# The sorts of drawing, as a verdict names them.
LINE = "drawn line"
BORDER = "line between cells"
CAGE = "drawn cage"
SHAPE = "drawn shape"
TEXT = "drawn text"
COLOURED = "coloured cell"

Entry = Mapping[str, Any]
"""An object in a link's JSON. Its shape is not checked in advance."""

Point = tuple[float, float]
"""Down and right from the grid's corner, so the middle of r1c1 is (0.5, 0.5)."""

_METADATA_RULES = {"antiknight": AntiKnight, "antiking": AntiKing}
_FARTHEST = 1000
"""How many cells from the grid a point may lie. Points beyond are moved in."""


@dataclass
class Sketch:
    """A puzzle while its link is being read. Every editor's reader fills one.

    `add(Thermo, cells=...)` states a rule. `ignore(CAGE, cells)` records something that is not applied,
    so that the verdict can list it.
    """

    layout: Layout
    rules: list[Rule] = field(default_factory=list)
    drawings: list[Ignored] = field(default_factory=list)
    givens: dict[Cell, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    """The puzzle's title, author and rules_text."""
    solution: Sequence[object] = ()
    arrows_are_optional: bool = False
    lit: list[Cell] | None = None
    """The cells that fog leaves visible at the start, or None if there is no fog."""
    triggers: list[Trigger] = field(default_factory=list)
    _cells_named: int = 0

    @property
    def fog(self) -> Fog | None:
        return None if self.lit is None else Fog(self._on_grid(self.lit), tuple(self.triggers))

    def add(self, rule_class: type[Rule], /, **fields: Any) -> None:
        """State a rule. Setters borrow clues for their look, so one that makes no sense is only reported."""
        try:
            rule = rule_class(**fields)
            Puzzle(self.layout, [rule])  # Validates the rule on this grid.
        except InputError as error:
            values = tuple(tuple(value) if isinstance(value, list) else value for value in fields.values())
            self.ignore(f"unusable {rule_class.kind} clue", cells_in(values), text=str(error))
        else:
            self.rules.append(rule)
            self._count(len(fields.get("cells", ())))

    def _count(self, cells: int) -> None:
        """An area or a long stroke names many cells in few characters."""
        self._cells_named += cells
        limits.enforce(self._cells_named, limits.CLUE_CELLS, "cells in all clues")

    def add_given(self, cell: Cell, value: object) -> None:
        digit = whole_number(value)
        if cell in self.layout and digit is not None and digit in self.layout.digits:
            self.givens[cell] = digit
        else:
            self.ignore(TEXT, (cell,), text=str(value))

    def add_cage(self, cells: Iterable[Cell], value: object) -> None:
        """A killer cage, whose label may be a total or anything else."""
        cells, total = tuple(dict.fromkeys(cells)), whole_number(value)
        self.add(Killer, cells=cells, total=total)
        if total is None and value not in (None, ""):
            self.ignore("cage label", cells, text=str(value))

    def add_arrow(self, bulb: Cells, path: Cells) -> None:
        if len(bulb) == 1:
            self.add(Arrow, cells=(*bulb, *path[1:]))
        else:
            self.add(PillArrow, pill=bulb, cells=path[1:])

    def add_outside(self, rule_class: type[Outside], place: Cell, value: object) -> None:
        """A clue in a cell just off the grid."""
        position, clue = _side_and_line(self.layout, place), whole_number(value)
        if position and clue is not None:
            side, line = position
            self.add(rule_class, side=side, line=line, clue=clue)
        else:
            self.ignore(f"unusable {rule_class.kind} clue", (place,), text=str(value or ""))

    def add_little_killer(self, place: Cell, down: int, right: int, value: object) -> None:
        direction = f"{'down' if down > 0 else 'up'}-{'right' if right > 0 else 'left'}"
        self.add(
            LittleKiller, start=place.shifted(down, right), direction=direction, total=whole_number(value)
        )

    def light(self, cells: Iterable[Cell]) -> None:
        """Put the grid in fog, if it is not yet, and leave these cells visible."""
        if self.lit is None:
            self.lit = []
        self.lit += cells

    def add_trigger(self, when: Iterable[Cell], reveals: Iterable[Cell]) -> None:
        self.light(())
        trigger = Trigger(self._on_grid(when), self._on_grid(reveals))
        if trigger.when and trigger.reveals:
            self.triggers.append(trigger)
            self._count(len(trigger.when) + len(trigger.reveals))

    def _on_grid(self, cells: Iterable[Cell]) -> Cells:
        return tuple(cell for cell in dict.fromkeys(cells) if cell in self.layout)

    def ignore(self, what: str, cells: Iterable[Cell] = (), colour: object = "", text: object = "") -> None:
        self.drawings.append(
            Ignored(what, tuple(cells), str(colour or ""), "" if text is None else str(text))
        )
        self._count(len(self.drawings[-1].cells))

    def draw_line(self, points: Sequence[Point], colour: object, rule_name: str = "") -> None:
        """A line may name the rule that it stands for, and is then no decoration of another."""
        if is_invisible(colour):
            return
        points = list(map(_bounded, points))
        if all(round(axis, 2) % 1 == 0 for point in points for axis in point):
            self.ignore(BORDER, _cells_astride(points), colour)
        else:
            self.ignore(LINE, _cells_along(points), colour, rule_name)

    def draw_shape(self, centre: Point, size: Point, colour: object, text: object = "") -> None:
        """It lies on the cells that it covers or, if it is small, on those that meet at its centre."""
        down, right = _bounded(centre)
        height, width = size
        rows, columns = _covered(down, height), _covered(right, width)
        cells = [Cell(row, column) for row in rows for column in columns]
        self.ignore(SHAPE if text in (None, "") else TEXT, cells, colour, text)


def numbered_cells(layout: Layout, indices: Iterable[int]) -> Cells:
    """The cells at these places in reading order, counted from 0."""
    return tuple(Cell(*divmod(index, layout.width)).shifted(1, 1) for index in indices)


def _side_and_line(layout: Layout, place: Cell) -> tuple[str, int] | None:
    """The side of the grid on which a cell lies, and the row or column that it faces."""
    if place.column == 0:
        return "left", place.row
    if place.column == layout.width + 1:
        return "right", place.row
    if place.row == 0:
        return "top", place.column
    if place.row == layout.height + 1:
        return "bottom", place.column
    return None


def _covered(middle: float, extent: float) -> range:
    """The rows, or the columns, under a shape. One that it only grazes does not count."""
    reach = min(max(0.15, extent / 2 - 0.35), 16)
    return range(math.floor(middle - reach) + 1, math.ceil(middle + reach) + 1)


def _bounded(point: Point) -> Point:
    down, right = (max(-_FARTHEST, min(_FARTHEST, float(axis))) for axis in point)
    return down, right


def _cells_along(points: Sequence[Point]) -> list[Cell]:
    """The cells whose centres a line passes through."""
    corners = [Cell(math.floor(down) + 1, math.floor(right) + 1) for down, right in points]
    cells = corners[:1]
    for start, end in pairwise(corners):
        down, right = end.row - start.row, end.column - start.column
        steps = min(math.gcd(down, right), 32)
        cells += [start.shifted(down * step // steps, right * step // steps) for step in range(1, steps + 1)]
    return cells


def _cells_astride(points: Sequence[Point]) -> list[Cell]:
    """For each unit of a line on the grid's lines, the two cells that it parts."""
    cells = []
    for one, other in pairwise(_cells_along([(round(down), round(right)) for down, right in points])):
        below_right = min(one, other)
        if one.row == other.row:
            cells += [below_right.shifted(-1, 0), below_right]
        else:
            cells += [below_right.shifted(0, -1), below_right]
    return cells


def whole_number(value: object) -> int | None:
    match = re.fullmatch(r"\s*(-?[0-9]{1,9})(\.0+)?\s*", str(value))
    return int(match[1]) if match else None


def read_metadata(sketch: Sketch, name: str, value: object) -> None:
    """One named fact of a SudokuPad puzzle, which may come as a cage labelled `name: value`."""
    name = name.strip().lower()
    if name in ("title", "author", "rules"):
        key = "rules_text" if name == "rules" else name
        text = "\n".join(map(str, value)) if isinstance(value, list) else str(value or "")
        if text.strip() not in sketch.texts.get(key, ""):
            sketch.texts[key] = f"{sketch.texts.get(key, '')}\n{text.strip()}".strip()
    elif name == "solution":
        sketch.solution = str(value).strip()
    elif name in _METADATA_RULES:
        if is_true(value):
            sketch.add(_METADATA_RULES[name])
    elif name == "bgimage":
        sketch.ignore("background image")
    elif name not in ("source", "norowcol", "foglight", "id") and not name.startswith(("msg", "bgimage")):
        sketch.ignore("unknown key", text=f"{name}: {value}")


def is_true(value: object) -> bool:
    return str(value).strip().lower() in ("true", "1")


def labelled_metadata(label: object) -> tuple[str, str] | None:
    match = re.fullmatch(r"\s*([A-Za-z]{2,20}):(.*)", str(label), re.DOTALL)
    return (match[1], match[2]) if match else None


def layout_with_regions(
    height: int, width: int, digits: range, regions: Iterable[Cells], houses: bool = True
) -> tuple[Layout, list[Cells]]:
    """A layout, and the regions left out of it: those of the wrong size stand for regions to be deduced."""
    boxes: list[Cells] = []
    misfits: list[Cells] = []
    taken: set[Cell] = set()
    plain = Layout(height, width, digits=digits, boxes=(), houses=houses)
    for cells in regions:
        region = tuple(sorted(set(cells)))
        is_on_grid = all(cell in plain for cell in region)
        if len(region) == len(digits) and is_on_grid and taken.isdisjoint(region):
            boxes.append(region)
            taken.update(region)
        elif region:
            misfits.append(region)
    if houses and set(boxes) <= set(plain.rows):
        boxes = []
    return Layout(height, width, digits=digits, boxes=boxes, houses=houses), misfits
