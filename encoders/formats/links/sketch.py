"""What a link holds: the rules that it states, and the drawings that may stand for more."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from encoders import limits
from encoders.errors import InputError
from encoders.formats.drawings.canvas import cells_under
from encoders.formats.drawings.decoration import decoration_in
from encoders.formats.drawings.elements import HIDDEN, TEXT, Cage, Element, Figure, StatedCage, Stroke
from encoders.formats.drawings.geometry import between, centre_of, direction_of
from encoders.formats.drawings.outside import side_and_line
from encoders.formats.drawings.polygons import figure_drawn_by
from encoders.model.cell import Cell, Cells
from encoders.model.fields import cells_in
from encoders.model.fog import Fog, Trigger
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.styles import Meaning, Style
from encoders.model.verdict_scope import Ignored
from encoders.rules.digits.cages import Killer
from encoders.rules.digits.givens import Givens
from encoders.rules.digits.outside import LittleKiller, Outside
from encoders.rules.digits.sums import Arrow, PillArrow
from encoders.rules.digits.whole_grid import AntiKing, AntiKnight

Entry = Mapping[str, Any]
"""An object in a link's JSON. Its shape is not checked in advance."""

Chosen = Mapping[Style, Sequence[Meaning]]
"""The meanings that the user has given to styles. Decoration has none."""

_BULB = 0.8
"""The width of an arrow's circle."""

_METADATA_RULES = {"antiknight": AntiKnight, "antiking": AntiKing}


@dataclass
class Sketch:
    """A puzzle while its link is being read. Every editor's reader fills one.

    `add(Thermo, cells=...)` states a rule. `draw(Stroke(...))` keeps a drawing, and `ignore("script")`
    anything else that is not applied, so that the verdict can list it.
    """

    layout: Layout
    rules: list[Rule] = field(default_factory=list)
    unapplied: list[Element | Ignored] = field(default_factory=list)
    stated_cages: list[StatedCage] = field(default_factory=list)
    unseen: list[Rule] = field(default_factory=list)
    """Those of the rules that the link does not show."""
    givens: dict[Cell, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    """The puzzle's title, author and rules_text."""
    solution: Sequence[object] = ()
    warnings: list[str] = field(default_factory=list)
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
        is_free = cell in self.layout and self.givens.get(cell, digit) == digit
        if is_free and digit is not None and digit in self.layout.digits:
            self.givens[cell] = digit
        else:
            self.ignore(TEXT, (cell,), text=str(value))

    def add_cage(
        self, cells: Iterable[Cell], value: object, colour: str = "", is_visible: bool = True
    ) -> None:
        """A killer cage, whose label may be a total or anything else."""
        cells, total = tuple(dict.fromkeys(cells)), whole_number(value)
        if not cells and total == 0:
            return  # Old links end with such a cage.
        rules_before, reports_before = len(self.rules), len(self.unapplied)
        self.add(Killer, cells=cells, total=total)
        if total is None and value not in (None, ""):
            self.ignore("cage label", cells, text=str(value))
        if is_visible:
            cage = Cage(cells, as_text(value if total is None else total), colour)
            brought = (*self.rules[rules_before:], *self.unapplied[reports_before:])
            self.stated_cages.append(StatedCage(cage, brought))
        else:
            self.unseen += self.rules[rules_before:]

    def add_arrow(self, bulb: Cells, path: Cells) -> None:
        if len(path) < 2 and (figure := _figure_on(bulb)):
            self.draw(figure)  # Setters draw a circle or a pill as an arrow without a line.
        elif len(bulb) == 1:
            self.add(Arrow, cells=(*bulb, *path[1:]))
        else:
            self.add(PillArrow, pill=bulb, cells=path[1:])

    def add_outside(self, rule_class: type[Outside], place: Cell, value: object) -> None:
        """A clue in a cell just off the grid."""
        position, clue = side_and_line(self.layout, place), whole_number(value)
        if position and clue is not None:
            side, line = position
            self.add(rule_class, side=side, line=line, clue=clue)
        else:
            self.ignore(f"unusable {rule_class.kind} clue", (place,), text=str(value or ""))

    def add_little_killer(self, place: Cell, down: int, right: int, value: object) -> None:
        direction = direction_of(down, right)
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

    def ignore(self, what: str, cells: Iterable[Cell] = (), text: object = "") -> None:
        report = Ignored(what, tuple(cells), text=as_text(text))
        self.unapplied.append(report)
        self._count(len(report.cells))

    def draw(self, element: Element, is_hidden: bool = False) -> None:
        """What players may not see is only reported, so that it can never become a clue."""
        if isinstance(element, Stroke):
            element = figure_drawn_by(element) or element
        self.unapplied.append(element.report._replace(what=HIDDEN) if is_hidden else element)
        self._count(len(element.report.cells))

    @property
    def elements(self) -> list[Element]:
        return [each for each in self.unapplied if not isinstance(each, Ignored)]

    @property
    def ignored(self) -> list[Ignored]:
        return [each if isinstance(each, Ignored) else each.report for each in self.unapplied]

    @property
    def drawing(self) -> tuple[Rule | Element, ...]:
        """All that players see. A stated cage is there as it is drawn, and not as a rule."""
        shown = self.without_cages(self.stated_cages)
        givens = [Givens(self.givens)] if self.givens else []
        unseen = set(self.unseen)
        return (*givens, *(rule for rule in shown.rules if rule not in unseen), *shown.elements)

    def without(self, dropped: Collection[object]) -> "Sketch":
        """A copy that lacks some of what is unapplied."""
        return replace(self, unapplied=[each for each in self.unapplied if each not in dropped])

    def cages_of(self, styles: Collection[Style]) -> list[StatedCage]:
        return [each for each in self.stated_cages if any(each.cage in style.parts for style in styles)]

    def without_cages(self, cages: Collection[StatedCage]) -> "Sketch":
        """A copy in which these cages are only drawings."""
        brought = {each for stated in cages for each in stated.brought}
        return replace(
            self,
            rules=[rule for rule in self.rules if rule not in brought],
            unapplied=[*self.without(brought).unapplied, *(stated.cage for stated in cages)],
            stated_cages=[stated for stated in self.stated_cages if stated not in cages],
        )

    def restyled(self, undecided: Iterable[Style], rules: Iterable[Rule]) -> "Sketch":
        """A copy with these rules in place of all drawings but the undecided styles."""
        kept = {part for style in undecided for part in style.parts}
        return replace(self.without(set(self.elements) - kept), rules=[*self.rules, *rules])

    def without_decoration(self) -> "Sketch":
        return self.without(decoration_in(self.elements, self.rules, self.layout))


def as_number(value: object) -> float:
    """A size or an angle, which may be written as a text. Anything unusable counts as 0."""
    try:
        number = float(str(value))
    except ValueError:
        return 0
    return number if abs(number) < 1e6 else 0


def as_text(value: object) -> str:
    return "" if value is None else str(value)


def numbered_cells(layout: Layout, indices: Iterable[int]) -> Cells:
    """The cells at these places in reading order, counted from 0."""
    return tuple(Cell(*divmod(index, layout.width)).shifted(1, 1) for index in indices)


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
        sketch.solution = solution_symbols(value)
    elif name in _METADATA_RULES:
        if is_true(value):
            sketch.add(_METADATA_RULES[name])
    elif name == "bgimage":
        sketch.ignore("background image")
    elif name not in ("source", "norowcol", "foglight", "id") and not name.startswith(("msg", "bgimage")):
        sketch.ignore("unknown key", text=f"{name}: {value}")


def solution_symbols(value: object) -> Sequence[object]:
    """A stored solution is a list, or a text with one character for each cell or with commas between them."""
    if isinstance(value, list):
        return value
    text = as_text(value).strip()
    return text.split(",") if "," in text else text


def is_true(value: object) -> bool:
    return str(value).strip().lower() in ("true", "1")


def _figure_on(bulb: Cells) -> Figure | None:
    """The circle or the pill on just these cells, if they lie in one row or column."""
    if not bulb:
        return None
    first, last = centre_of(min(bulb)), centre_of(max(bulb))
    height, width = (abs(one - other) + _BULB for one, other in zip(first, last, strict=True))
    figure = Figure(between(first, last), height, width, is_round=True, fill="#ffffff", rim="#a1a1a1")
    return figure if cells_under(figure) == tuple(sorted(bulb)) else None


def labelled_metadata(label: object) -> tuple[str, str] | None:
    match = re.fullmatch(r"\s*([A-Za-z]{2,20}):(.*)", str(label), re.DOTALL)
    return (match[1], match[2]) if match else None


def layout_with_regions(
    height: int, width: int, digits: range, regions: Iterable[Cells], houses: bool = True, grids: Cells = ()
) -> tuple[Layout, list[Cells]]:
    """A layout, and the regions left out of it: those of the wrong size stand for regions to be deduced."""
    boxes: list[Cells] = []
    misfits: list[Cells] = []
    taken: set[Cell] = set()
    plain = Layout(height, width, digits=digits, boxes=(), houses=houses, grids=grids)
    for cells in regions:
        region = tuple(sorted(set(cells)))
        is_on_grid = all(cell in plain for cell in region)
        if len(region) == len(digits) and is_on_grid and taken.isdisjoint(region):
            boxes.append(region)
            taken.update(region)
        elif region:
            misfits.append(region)
    rest = tuple(cell for cell in plain.cells if cell not in taken)
    if houses and not misfits and height == width == len(digits) == len(rest):
        boxes.append(rest)  # A link may leave one region out, since the rows and the other regions imply it.
    if houses and set(boxes) <= set(plain.rows):
        boxes = []
    return Layout(height, width, digits=digits, boxes=boxes, houses=houses, grids=grids), misfits
