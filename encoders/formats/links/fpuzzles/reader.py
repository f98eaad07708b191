"""Reading f-puzzles data."""

from collections.abc import Callable
from functools import partial
from statistics import fmean

from encoders.errors import InputError
from encoders.formats.drawings.elements import Cage, Figure, Shade, Stroke
from encoders.formats.drawings.geometry import Point, bounded
from encoders.formats.links import fog
from encoders.formats.links.fpuzzles import negative, tags
from encoders.formats.links.fpuzzles.constraint import cells_of, lines_of, parse_cells
from encoders.formats.links.fpuzzles.table import OPTIONAL_ARROW, TABLE
from encoders.formats.links.sketch import (
    Entry,
    Sketch,
    as_number,
    as_text,
    labelled_metadata,
    layout_with_regions,
    read_metadata,
    solution_symbols,
)
from encoders.model.cell import Cell, Cells, cells_by_label
from encoders.model.colours import is_blank, is_invisible
from encoders.model.layout import Layout
from encoders.rules.digits.givens import PencilMarks

EMBEDDED_RULES = "gridproof"
"""Our own key for the puzzle's rules as data. Editors pass over keys that they do not know."""
ONLY_IN_WORDS = "rulesinwords"
"""Our own key for the kinds of rule that no clue states. With it, the clues never pass for complete."""

_READERS = {constraint.key: constraint.read for constraint in TABLE if constraint.read}
_TEXTS = {"title": "title", "author": "author", "rules_text": "ruleset"}
"""Our names for a puzzle's texts, and the format's."""
_READ_APART = {
    *_TEXTS.values(),
    *("size", "grid", "solution", EMBEDDED_RULES),
    *("negative", "nonconsecutive"),
    *("fogofwar", "foglight", "triggereffect"),
}
_EDITOR_SETTINGS = {"successMessage", "disabledlogic", "truecandidatesoptions", "highlightConflicts"}
_CELL_KEYS = {"value", "given", "region", "c", "cArray", "givenPencilMarks"}
_PLAYERS_MARKS = {"highlight", "highlightArray", "centerPencilMarks", "cornerPencilMarks", "candidates"}
_NUMBERED_COLOURS = {"0": "#A8A8A8", "1": "#000000", "2": "#FFA0A0"}


def read(data: Entry) -> Sketch:
    sketch = _read_grid(data)
    sketch.texts = {ours: str(data.get(theirs) or "").strip() for ours, theirs in _TEXTS.items()}
    sketch.solution = solution_symbols(data.get("solution") or None)
    sketch.arrows_are_optional = any(entry.get(OPTIONAL_ARROW) for entry in data.get("thermometer") or ())
    stated = tags.stated_places(data)
    for key, value in data.items():
        if key in _READ_APART or key in _EDITOR_SETTINGS or not value:
            continue
        if key in _READERS:
            _READERS[key](sketch, value)
        elif key in _DRAWINGS:
            for drawing in value:
                if not tags.is_explained(drawing, stated):
                    _DRAWINGS[key](sketch, drawing)
        elif key == ONLY_IN_WORDS:
            for kind in value:
                sketch.ignore("unstated rule", text=str(kind))
        else:
            sketch.ignore("unknown key", text=key)
    negative.read(sketch, data)
    _read_fog(sketch, data)
    return sketch


def _read_grid(data: Entry) -> Sketch:
    usual = Layout(len(data["grid"]))
    if data.get("size", usual.height) != usual.height or {len(row) for row in data["grid"]} != {usual.width}:
        raise InputError(f"the f-puzzles grid is not {usual}, or not of its stated size")
    in_reading_order = [entry or {} for row in data["grid"] for entry in row]
    entries = dict(zip(usual.cells, in_reading_order, strict=True))
    sketch = _empty_grid(usual, entries)
    marks = {}
    for cell, entry in entries.items():
        _read_cell(sketch, cell, entry, data)
        if entry.get("givenPencilMarks"):
            marks[cell] = entry["givenPencilMarks"]
    if marks:
        sketch.add(PencilMarks, marks=marks)
    return sketch


def _empty_grid(usual: Layout, entries: dict[Cell, Entry]) -> Sketch:
    """A cell names its region only if that is not its usual box. `null` means no region."""
    box_of = usual.box_numbers.get
    numbers = {cell: entry.get("region", box_of(cell, cell.row) - 1) for cell, entry in entries.items()}
    regions = [cells for number, cells in cells_by_label(numbers).items() if number is not None]
    layout, misfits = layout_with_regions(usual.height, usual.width, usual.digits, regions)
    sketch = Sketch(layout)
    for region in misfits:
        sketch.ignore("region of the wrong size", region)
    return sketch


def _read_cell(sketch: Sketch, cell: Cell, entry: Entry, data: Entry) -> None:
    if entry.get("given") and entry.get("value") not in (None, ""):
        sketch.add_given(cell, entry["value"])
    colours = [str(colour) for colour in (entry.get("c"), *(entry.get("cArray") or ())) if colour is not None]
    for name in dict.fromkeys(colours):
        colour = _NUMBERED_COLOURS.get(name, name)
        if not is_blank(colour):
            sketch.draw(Shade(cell, colour))
    unknown_keys = entry.keys() - _CELL_KEYS - _PLAYERS_MARKS
    # Some files repeat an odd or even clue in its cell, as `"parity": "Odd"`.
    parity_clues = data.get(str(entry.get("parity")).lower()) or ()
    if any(cell in cells_of(clue) for clue in parity_clues):
        unknown_keys.discard("parity")
    for key in sorted(unknown_keys):
        sketch.ignore("unknown key", [cell], text=f"{key}: {entry[key]}")


def _read_fog(sketch: Sketch, data: Entry) -> None:
    fog.light_lamps(sketch, parse_cells(data.get("fogofwar") or ()))
    # An empty list of lights means no fog, unless `negative` says otherwise.
    if data.get("foglight") or "foglight" in (data.get("negative") or ()):
        sketch.light(parse_cells(data.get("foglight") or ()))
    fog.read_effects(sketch, data.get("triggereffect") or ())


def _centre(cells: Cells) -> Point:
    return bounded((fmean(cell.row for cell in cells) - 0.5, fmean(cell.column for cell in cells) - 0.5))


def _report_unknown_tag(sketch: Sketch, drawing: Entry) -> None:
    """The drawing itself may pass as the decoration of another clue, but the rule that it names must not."""
    if tag := tags.unknown_tag(drawing):
        sketch.ignore("unknown key", text=f"{tags.TAG}: {tag}")


def _read_drawn_lines(sketch: Sketch, drawing: Entry) -> None:
    colour, width = as_text(drawing.get("outlineC")), as_number(drawing.get("width")) / 2
    for line in lines_of(drawing):
        if not is_invisible(colour):
            points = tuple(_centre((cell,)) for cell in line)
            stroke = Stroke(points, colour, width, rule_name=str(drawing.get(tags.TAG) or ""))
            sketch.draw(stroke, is_hidden=drawing.get("width") == 0)


def _read_drawn_cage(sketch: Sketch, drawing: Entry) -> None:
    label = drawing.get("value")
    if fog.is_fog_label(label):
        fog.read_cage(sketch, str(label), cells_of(drawing))
    elif metadata := labelled_metadata(label):
        read_metadata(sketch, *metadata)
    elif label or not is_invisible(drawing.get("outlineC")):
        colour = as_text(drawing.get("outlineC"))
        cage = Cage(cells_of(drawing), as_text(label), colour, not is_invisible(colour))
        sketch.draw(cage, is_hidden=bool(label) and is_invisible(drawing.get("fontC")))
        _report_unknown_tag(sketch, drawing)


def _read_drawn_shape(sketch: Sketch, drawing: Entry, is_round: bool = False) -> None:
    if not cells_of(drawing):
        return
    figure = Figure(
        _centre(cells_of(drawing)),
        as_number(drawing.get("height")),
        as_number(drawing.get("width")),
        is_round,
        angle=as_number(drawing.get("angle")),
        fill=as_text(drawing.get("baseC")),
        rim=as_text(drawing.get("outlineC")),
        text=as_text(drawing.get("value")),
        ink=as_text(drawing.get("fontC")),
    )
    if figure.size or figure.text:
        has_hidden_text = is_invisible(figure.ink) or drawing.get("size") == 0
        sketch.draw(figure, is_hidden=bool(figure.text) and has_hidden_text)
        _report_unknown_tag(sketch, drawing)


_DRAWINGS: dict[str, Callable[[Sketch, Entry], None]] = {
    "line": _read_drawn_lines,
    "cage": _read_drawn_cage,
    "text": _read_drawn_shape,
    "circle": partial(_read_drawn_shape, is_round=True),
    "rectangle": _read_drawn_shape,
}
