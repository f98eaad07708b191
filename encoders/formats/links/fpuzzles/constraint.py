"""The entries of f-puzzles data, and the rows of the table that read and write them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from encoders.formats.links.sketch import Entry, Sketch, whole_number
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.bases import CellsRule, LineRule
from encoders.rules.digits.outside import Outside


def parse_cells(names: Iterable[str]) -> Cells:
    return tuple(map(Cell.parse, names))


def cells_of(entry: Entry) -> Cells:
    if "cell" in entry:
        return parse_cells([entry["cell"]])
    return parse_cells(entry.get("cells") or ())


def lines_of(entry: Entry) -> list[Cells]:
    return [parse_cells(line) for line in entry.get("lines") or () if line]


def value_of(entry: Entry, default: int | None) -> object:
    """The number, the default for a blank, or else the text, which no rule will accept."""
    value = entry.get("value")
    if value in (None, ""):
        return default
    number = whole_number(value)
    return value if number is None else number


def cell_name(cell: Cell) -> str:
    return str(cell).upper()


def cell_names(cells: Iterable[Cell]) -> list[str]:
    return [cell_name(cell) for cell in cells]


R = TypeVar("R", bound=Rule)
OnCells = TypeVar("OnCells", bound=CellsRule)
OnLine = TypeVar("OnLine", bound=LineRule)
OffGrid = TypeVar("OffGrid", bound=Outside)

Value = Sequence[Entry | str] | bool
"""What stands under a key of the format: a list, or a flag."""


@dataclass(frozen=True)
class Constraint(Generic[R]):
    """One key of the format, paired with one class of rule.

    `Constraint("xv", XV, read, write)` links `{"xv": [{"cells": [...], "value": "V"}]}` with `XV(cells, 5)`.
    """

    key: str
    rule_class: type[R]
    read: Callable[[Sketch, Any], None] | None
    """Adds the rules for the key's value. None if the key is read elsewhere."""
    write: Callable[[R, Puzzle], Value | None]
    """What to put under the key, or None if the key cannot say exactly what this rule says."""
    is_native: bool = True
    """Whether f-puzzles itself has the key. Otherwise it is an extension, which needs a drawing too."""
    tags: tuple[str, ...] = ()
    """The add-on's names for an extension. It removes a drawing with such a tag, and draws its own."""
    choose_tag: Callable[[R, Layout], str | None] | None = None
    """For an extension whose name depends on the rule's settings."""
    is_only_a_picture: bool = False
    """Whether the key is borrowed for its look, and means something else."""

    def as_extension(self, *tags: str) -> "Constraint[R]":
        return replace(self, is_native=False, tags=tags)

    def only_if(self, condition: Callable[[R, Puzzle], bool]) -> "Constraint[R]":
        """The same row, but written only for the rules that meet a condition."""

        def write(rule: R, puzzle: Puzzle) -> Value | None:
            return self.write(rule, puzzle) if condition(rule, puzzle) else None

        return replace(self, write=write)

    def tag_for(self, rule: R, layout: Layout) -> str:
        """The tag on the rule's drawing: the add-on's name for it, or else our own."""
        if self.choose_tag:
            return self.choose_tag(rule, layout) or rule.kind
        return self.tags[0] if self.tags else rule.kind


def clues(
    key: str,
    rule_class: type[R],
    read_entry: Callable[[Sketch, Entry], None],
    write: Callable[[R, Puzzle], Value | None],
) -> Constraint[R]:
    """A list, of which each entry is read by itself."""

    def read(sketch: Sketch, entries: Sequence[Entry]) -> None:
        for entry in entries:
            read_entry(sketch, entry)

    return Constraint(key, rule_class, read, write)


def flag(key: str, rule_class: type[R], **settings: object) -> Constraint[R]:
    """`"antiknight": true`. The rule is read with these settings."""

    def read(sketch: Sketch, _: object) -> None:
        sketch.add(rule_class, **settings)

    return Constraint(key, rule_class, read, write_flag)


def write_flag(rule: Rule, puzzle: Puzzle) -> Value:
    return True


def lines(key: str, rule_class: type[OnLine], **settings: Any) -> Constraint[OnLine]:
    """`[{"lines": [["R1C1", "R1C2"]]}]`. The key holds only the rules that have these settings."""

    def read(sketch: Sketch, entry: Entry) -> None:
        for line in lines_of(entry):
            sketch.add(rule_class, cells=line, **settings)

    def write(rule: OnLine, _: Puzzle) -> Value | None:
        if rule != replace(rule, **settings):
            return None
        return [{"lines": [cell_names(rule.cells)]}]

    return clues(key, rule_class, read, write)


def marked_cells(key: str, rule_class: type[OnCells], *, in_lists: bool = False) -> Constraint[OnCells]:
    """`[{"cell": "R1C1"}]`, or `[{"cells": ["R1C1"]}]` if `in_lists`. All the entries make one rule."""

    def read(sketch: Sketch, entries: Sequence[Entry]) -> None:
        cells = [cell for entry in entries for cell in cells_of(entry)]
        sketch.add(rule_class, cells=tuple(dict.fromkeys(cells)))

    def write(rule: OnCells, _: Puzzle) -> Value:
        if in_lists:
            return [{"cells": [name]} for name in cell_names(rule.cells)]
        return [{"cell": name} for name in cell_names(rule.cells)]

    return Constraint(key, rule_class, read, write)


def outside_clues(key: str, rule_class: type[OffGrid]) -> Constraint[OffGrid]:
    """`[{"cell": "R0C3", "value": "12"}]`, where row 0 lies just above the grid."""

    def read(sketch: Sketch, entry: Entry) -> None:
        sketch.add_outside(rule_class, Cell.parse(entry["cell"]), entry.get("value"))

    def write(rule: OffGrid, puzzle: Puzzle) -> Value:
        return [{"cell": cell_name(rule.place(puzzle.layout)), "value": str(rule.clue)}]

    return clues(key, rule_class, read, write)
