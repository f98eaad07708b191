"""Writing f-puzzles data, which SudokuPad opens too."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from encoders.errors import InputError
from encoders.formats.links import flagship_marks, fog, lz_string
from encoders.formats.links.fpuzzles import drawing, embedded_rules, reader, table
from encoders.formats.links.fpuzzles.constraint import Value, cell_names
from encoders.formats.links.rules_text import is_usual_but_for_boxes, rules_text
from encoders.model.cell import Cell
from encoders.model.fields import cells_in
from encoders.model.fog import Fog
from encoders.model.layout import Layout
from encoders.model.puzzle import Contextual, Puzzle
from encoders.model.rule import Rule
from encoders.model.shapes import PALETTE, Digit, Line, Note, Shade, Shape
from encoders.rules.digits.lines import Whisper
from encoders.rules.expressions.on_values import OnValues
from encoders.rules.expressions.shared_clues import ListsClues

_CELL_COLOURS = {"grey": "#A8A8A8", "red": "#FFA0A0"}
"""The editor's own shades, in which setters draw Tile Mover's walls and Box Path's exempt boxes."""


class Payload(NamedTuple):
    packed: str
    only_drawn: list[str]
    """The kinds of rule that the link shows and explains, but does not hold as constraints."""

    @property
    def warnings(self) -> list[str]:
        unchecked = "is drawn and explained for players, but the site will not check that rule"
        return [f"{kind} {unchecked}" for kind in self.only_drawn]


def payload(puzzle: Puzzle, embed_rules: bool = True) -> Payload:
    writer = _written(puzzle)
    data = embedded_rules.embed(writer.data, puzzle) if embed_rules else writer.data
    packed = lz_string.compress(json.dumps(data, separators=(",", ":")))
    return Payload(packed, list(dict.fromkeys(writer.only_drawn)))


def _written(puzzle: Puzzle) -> "_Writer":
    """What an editor shows of the puzzle."""
    _require_usual_grid(puzzle.layout)
    known = _known_under_fog(puzzle)
    shown = [each for rule in puzzle.rules for each in table.stand_ins(rule, puzzle.layout)]
    puzzle = replace(puzzle, rules=shown)
    writer = _Writer(puzzle)
    for rule in puzzle.bound_rules:
        if type(rule) not in table.IN_THE_GRID:
            writer.add_rule(rule)
    undrawn = [rule for rule in puzzle.rules if _brings_a_named_layer(rule, puzzle.layout)]
    writer.data.update(title=puzzle.title, author=puzzle.author, ruleset=rules_text(puzzle, undrawn, known))
    if puzzle.fog:
        writer.add_fog(puzzle.fog)
    if len(puzzle.solution) == len(puzzle.layout.cells):
        writer.data["solution"] = [puzzle.solution[cell] for cell in puzzle.layout.cells]
    if writer.only_drawn:
        flagship_marks.require_legible(puzzle, reader.read(writer.data))
    return writer


def add_on_warnings(puzzle: Puzzle) -> list[str]:
    """What f-puzzles loses on opening the link, although the link holds it."""
    gaps = set()
    for rule in puzzle.rules:
        if type(rule) is Whisper and rule.shortfall(puzzle.layout) not in table.WHISPER_TAGS:
            gaps.add(rule.least_gap(puzzle.layout))
    return [
        f"the f-puzzles add-on deletes a whisper with a gap of {gap}, and keeps only its drawing"
        for gap in sorted(gaps)
    ]


class _Writer:
    """The JSON of one puzzle, while its rules are added."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._cells = _cell_entries(puzzle)
        grid = [[self._cells[cell] for cell in row] for row in puzzle.layout.rows]
        self.data: dict[str, Any] = {"size": puzzle.layout.height, "grid": grid}
        self.only_drawn: list[str] = []

    def add_rule(self, rule: Rule) -> None:
        """State the rule under the keys that can hold it. If none can, draw it."""
        layout = self._puzzle.layout
        shapes = list(rule.shapes(layout))
        is_stated = False
        for constraint in table.constraints_for(rule):
            value = constraint.write(rule, self._puzzle)
            if value is None:
                continue
            self._put(constraint.key, value)
            if constraint.is_only_a_picture:
                shapes = [shape for shape in shapes if not isinstance(shape, Line)]  # The key shows these.
            else:
                is_stated = True
            if not constraint.is_native:
                self._put_drawings(drawing.draw_with_tag(shapes, constraint.tag_for(rule, layout)))
        if not is_stated:
            self._draw(rule, shapes)

    def add_fog(self, puzzle_fog: Fog) -> None:
        self.data["foglight"] = cell_names(puzzle_fog.lit)
        if not puzzle_fog.lit:
            self._put("negative", ["foglight"])  # An empty list alone would mean that there is no fog.
        self._put("triggereffect", [fog.write_effect(trigger) for trigger in puzzle_fog.triggers])

    def _draw(self, rule: Rule, shapes: list[Shape]) -> None:
        if _is_told_in_words(rule, self._puzzle.layout):
            self._put(reader.ONLY_IN_WORDS, [rule.full_kind])
        elif any(isinstance(shape, Note | Digit) for shape in shapes):
            raise InputError(f"f-puzzles can neither state nor draw {rule.kind}")
        self.only_drawn.append(rule.full_kind)
        for shape in shapes:
            if isinstance(shape, Shade):
                self._shade(shape)
            else:
                self._put_drawings(drawing.draw(shape))

    def _shade(self, shade: Shade) -> None:
        for cell in shade.cells:
            if self._cells[cell].get("c") != _CELL_COLOURS["grey"]:  # A wall shows even in a red box.
                self._cells[cell]["c"] = _CELL_COLOURS.get(shade.colour, PALETTE[shade.colour])

    def _put(self, key: str, value: Value) -> None:
        """Set a flag, or add to a list. The format leaves out what is false or empty."""
        if value is True:
            self.data[key] = True
        elif value:
            self.data.setdefault(key, []).extend(value)

    def _put_drawings(self, drawings: Iterable[drawing.Drawing]) -> None:
        for key, entry in drawings:
            self._put(key, [entry])


def _is_told_in_words(rule: Rule, layout: Layout) -> bool:
    """Setters publish such a rule as prose beside its marks, if it has any."""
    return isinstance(rule, ListsClues | OnValues) or _brings_a_named_layer(rule, layout)


def _brings_a_named_layer(rule: Rule, layout: Layout) -> bool:
    """Such as a shading or a loop. The format has no drawings for its given cells and walls."""
    return not rule.parts() and any(layer.is_named_by_setter for layer in rule.layers(layout))


def _require_usual_grid(layout: Layout) -> None:
    if not is_usual_but_for_boxes(layout) or any(len(box) != layout.height for box in layout.boxes):
        raise InputError(
            "f-puzzles can hold only a square grid with the usual digits, full regions and no extra cells"
        )


def _cell_entries(puzzle: Puzzle) -> dict[Cell, dict[str, Any]]:
    layout = puzzle.layout
    entries: dict[Cell, dict[str, Any]] = {cell: {} for cell in layout.cells}
    if layout.boxes != Layout(layout.height).boxes:
        for cell, entry in entries.items():
            entry["region"] = layout.box_numbers[cell] - 1 if cell in layout.box_numbers else None
    for cell, digits in _allowed_digits(puzzle).items():
        if not digits:
            raise InputError(
                f"f-puzzles cannot hold {cell}, where the givens and pencil-marks leave no digit"
            )
        if len(digits) == 1:
            entries[cell].update(value=min(digits), given=True)
        else:
            entries[cell].update(givenPencilMarks=sorted(digits), centerPencilMarks=sorted(digits))
    return entries


def _allowed_digits(puzzle: Puzzle) -> dict[Cell, set[int]]:
    """For each cell with a given or with pencil marks, the digits that they leave."""
    allowed: dict[Cell, set[int]] = {}
    for rule in puzzle.rules:
        if isinstance(rule, table.IN_THE_GRID) and type(rule) in table.IN_THE_GRID:
            for cell, digits in rule.facts(puzzle.layout):
                allowed.setdefault(cell, set(puzzle.layout.digits)).intersection_update(digits)
    return allowed


def _known_under_fog(puzzle: Puzzle) -> list[str]:
    """The words of rules such as the diagonals, whose place is no clue, since the setter chooses no cells."""
    layout = puzzle.layout
    plain = [rule for rule in puzzle.rules if not isinstance(rule, Contextual) and not rule.parts()]
    fixed = [each for rule in plain if not any(cells_in(rule)) for each in table.stand_ins(rule, layout)]
    return [line for rule in fixed for line in rule.prose(layout).splitlines()]
