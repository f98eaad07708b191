"""What a link holds: the rules that it states, and the drawings that may stand for more."""

import colorsys
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from encoders import limits
from encoders.errors import InputError
from encoders.model.cell import Cell, Cells
from encoders.model.fields import cells_in
from encoders.model.fog import Fog, Trigger
from encoders.model.layout import Layout
from encoders.model.puzzle import Ignored, Puzzle
from encoders.model.rule import Rule
from encoders.rules import registry

LINE, BORDER, CAGE, SHAPE, TEXT, COLOURED = (
    "drawn line",
    "line between cells",
    "drawn cage",
    "drawn shape",
    "drawn text",
    "coloured cell",
)

Point = tuple[float, float]
"""Down and right from the grid's corner, so the middle of r1c1 is (0.5, 0.5)."""

_NAMED_COLOURS = {"black": "000000", "white": "ffffff", "red": "ff0000", "gray": "808080", "grey": "808080"}
_FARTHEST = 1000


@dataclass
class Sketch:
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

    def add(self, kind: str, **fields: Any) -> None:
        """State a rule. Setters borrow clues for their look, so one that makes no sense is only reported."""
        try:
            rule = registry.rule(kind, **fields)
            Puzzle(self.layout, [rule])
        except InputError as error:
            cells = tuple(cells_in(tuple(tuple(v) if isinstance(v, list) else v for v in fields.values())))
            self.ignore(f"unusable {kind} clue", cells, text=str(error))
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
        self.add("killer", cells=cells, total=total)
        if total is None and value not in (None, ""):
            self.ignore("cage label", cells, text=str(value))

    def add_arrow(self, bulb: Cells, path: Cells) -> None:
        if len(bulb) == 1:
            self.add("arrow", cells=(*bulb, *path[1:]))
        else:
            self.add("pill-arrow", pill=bulb, cells=path[1:])

    def add_outside(self, kind: str, place: Cell, value: object) -> None:
        """A clue in a cell just off the grid."""
        layout = self.layout
        sides = {
            "left": (place.column == 0, place.row),
            "right": (place.column == layout.width + 1, place.row),
            "top": (place.row == 0, place.column),
            "bottom": (place.row == layout.height + 1, place.column),
        }
        side = next((side for side, (is_there, _) in sides.items() if is_there), None)
        if side and whole_number(value) is not None:
            self.add(kind, side=side, line=sides[side][1], clue=whole_number(value))
        else:
            self.ignore(f"unusable {kind} clue", (place,), text=str(value or ""))

    def add_little_killer(self, place: Cell, down: int, right: int, value: object) -> None:
        direction = f"{'down' if down > 0 else 'up'}-{'right' if right > 0 else 'left'}"
        self.add(
            "little-killer", start=place.shifted(down, right), direction=direction, total=whole_number(value)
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
        spans = (
            range(math.floor(middle - reach) + 1, math.ceil(middle + reach) + 1)
            for middle, extent in zip(_bounded(centre), size, strict=True)
            for reach in [min(max(0.15, extent / 2 - 0.35), 16)]
        )
        rows, columns = spans
        cells = [Cell(row, column) for row in rows for column in columns]
        self.ignore(SHAPE if text in (None, "") else TEXT, cells, colour, text)


def numbered_cells(layout: Layout, indices: Iterable[int]) -> Cells:
    """The cells at these places in reading order, counted from 0."""
    return tuple(Cell(*divmod(index, layout.width)).shifted(1, 1) for index in indices)


def _bounded(point: Point) -> Point:
    down, right = (max(-_FARTHEST, min(_FARTHEST, float(axis))) for axis in point)
    return down, right


def _cells_along(points: Sequence[Point]) -> list[Cell]:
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
        cells += [below_right.shifted(*((-1, 0) if one.row == other.row else (0, -1))), below_right]
    return cells


def whole_number(value: object) -> int | None:
    return int(match[1]) if (match := re.fullmatch(r"\s*(-?[0-9]{1,9})(\.0+)?\s*", str(value))) else None


def _rgba(colour: object) -> tuple[float, ...] | None:
    text = str(colour).strip().lower()
    digits = _NAMED_COLOURS.get(text, text.removeprefix("#"))
    digits = (
        digits * 6
        if len(digits) == 1
        else "".join(2 * digit for digit in digits)
        if len(digits) < 5
        else digits
    )
    if not re.fullmatch("[0-9a-f]{6}([0-9a-f]{2})?", digits):
        return None
    return tuple(byte / 255 for byte in bytes.fromhex(digits.ljust(8, "f")))


def is_invisible(colour: object) -> bool:
    rgba = _rgba(colour)
    return str(colour) in ("transparent", "none") or (rgba is not None and rgba[3] == 0)


def tone(colour: object) -> str:
    """ "white", "grey" (which takes in black), "red", or "other"."""
    if (rgba := _rgba(colour)) is None:
        return "other"
    hue, saturation, brightness = colorsys.rgb_to_hsv(*rgba[:3])
    if saturation < 0.12 or brightness < 0.15 or not rgba[3]:
        return "white" if brightness > 0.96 or not rgba[3] else "grey"
    return "red" if min(hue, 1 - hue) < 0.045 else "other"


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
    elif name in ("antiknight", "antiking"):
        if is_true(value):
            sketch.add(name.replace("anti", "anti-"))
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
    boxes, odd = list[Cells](), list[Cells]()
    taken: set[Cell] = set()
    plain = Layout(height, width, digits=digits, boxes=(), houses=houses)
    for region in (tuple(sorted(set(cells))) for cells in regions if cells):
        fits = (
            len(region) == len(digits) and taken.isdisjoint(region) and all(cell in plain for cell in region)
        )
        (boxes if fits else odd).append(region)
        taken.update(region if fits else ())
    if houses and set(boxes) <= set(plain.rows):
        boxes = []
    return Layout(height, width, digits=digits, boxes=boxes, houses=houses), odd
