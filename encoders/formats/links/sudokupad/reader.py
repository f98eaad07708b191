"""Reading SudokuPad's own format, which states givens, regions and cages, and only draws the rest."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from encoders.formats.drawings import svg_path
from encoders.formats.drawings.elements import HIDDEN, Cage, Figure, Shade, Stroke
from encoders.formats.drawings.geometry import Point, between, bounds, cell_at, cells_meeting_at, centre_of
from encoders.formats.links import fog
from encoders.formats.links.frames import Frame, frame_around, frame_of_boxes
from encoders.formats.links.sketch import (
    Entry,
    Sketch,
    as_number,
    as_text,
    is_true,
    labelled_metadata,
    read_metadata,
    whole_number,
)
from encoders.model.cell import Cell, Cells
from encoders.model.colours import is_blank, is_invisible
from encoders.rules.digits.houses import Boxes

_PIXELS_IN_A_CELL = 64
_READ = {"cells", "regions", "cages", "lines", "arrows", "overlays", "underlays", "metadata", "metaData"}
_OPACITIES = ("opacity", "fill-opacity", "stroke-opacity")
_FAINTEST = 0.1
_ALTERING = ("style", "clip-path")
"""Attributes of SVG that are not read, and that may hide a drawing or any part of it."""
_NO_RULES = {
    "id",
    "cellSize",
    "videos",
    "duration",
    "title",
    "author",
    "rules",
    "foglight",
    "triggereffect",
    "settings",
}


def read(data: Entry) -> Sketch:
    cages = [cage for cage in data.get("cages") or () if cage]
    metadata = [(name, data[name]) for name in ("title", "author", "rules") if name in data]
    metadata += {**(data.get("metaData") or {}), **(data.get("metadata") or {})}.items()
    metadata += filter(None, (labelled_metadata(cage.get("value")) for cage in cages))
    facts = {name.lower(): value for name, value in metadata}
    frame = _frame(data)
    sketch = _empty_grid(data, frame, facts)
    for name, value in metadata:
        read_metadata(sketch, name, value)
    sketch.solution = _cropped(sketch.solution, frame, data["cells"])
    for row, entries in enumerate(data["cells"]):
        for column, entry in enumerate(entries):
            if entry:
                _read_cell(sketch, frame.cell(row, column), entry)
    marks_killers = _is_from_sudokumaker(data, facts) or any(map(_is_marked_killer, cages))
    for cage in cages:
        cells, label = frame.cells(cage.get("cells") or ()), cage.get("value")
        if fog.is_fog_label(label):
            fog.read_cage(sketch, label, cells, frame.margin)
        elif not labelled_metadata(label):
            _cage(sketch, cells, cage, marks_killers)
    if data.get("foglight") is not None:
        sketch.light(frame.cells(data["foglight"]))
    fog.read_effects(sketch, data.get("triggereffect") or (), frame.margin)
    for key in ("lines", "arrows"):
        for line in filter(None, data.get(key) or ()):
            _line(sketch, frame, line, has_arrowhead=key == "arrows")
    for key in ("underlays", "overlays"):
        for shape in filter(None, data.get(key) or ()):
            _shape(sketch, frame, shape, is_on_top=key == "overlays")
    for key in sorted(data.keys() - _READ - _NO_RULES):
        sketch.ignore("unknown key", text=key)
    return sketch


def _read_cell(sketch: Sketch, cell: Cell, entry: Entry) -> None:
    if entry.get("value") not in (None, ""):
        if cell in sketch.layout:
            sketch.add_given(cell, entry["value"])
        else:  # A given in the margin is an outside clue.
            sketch.draw(Figure(centre_of(cell), text=as_text(entry["value"]), text_size=0.6))
    for key in sorted(entry.keys() - {"value", "given"}):
        if entry[key] != [" "]:  # Converters from Penpa+ leave a blank pencil mark.
            sketch.ignore("unknown key", [cell], text=f"{key}: {entry[key]}")


def _frame(data: Entry) -> Frame:
    """The squares that are filled by the boxes, or by cages for rows and columns. Otherwise all the cells."""
    regions = [frozenset(map(tuple, region)) for region in data.get("regions") or () if region]
    if frame := frame_of_boxes(regions):
        in_grids = frame.places_in_grids
        has_all_boxes = all(region <= in_grids for region in regions if len(region) == frame.side)
        has_others = any(region & in_grids for region in regions if len(region) != frame.side)
        if has_all_boxes and (len(frame.grids) > 1 or not has_others):
            return frame
    houses = [cage["cells"] for cage in data.get("cages") or () if cage and cage.get("type") == "rowcol"]
    if houses and not regions:
        frame = frame_around(place for house in houses for place in house)
        if {frame.height, frame.width} == {len(house) for house in houses} == {frame.height}:
            return frame
    return Frame(0, 0, len(data["cells"]), len(data["cells"][0]))


def _empty_grid(data: Entry, frame: Frame, facts: Entry) -> Sketch:
    houses = not is_true(facts.get("norowcol"))
    regions = dict.fromkeys(frame.cells(sorted(region or ())) for region in data.get("regions") or ())
    sketch = frame.empty_sketch(regions, houses)
    if sketch.layout.boxes and not houses:
        sketch.add(Boxes)
    return sketch


def _cropped(solution: Sequence[object], frame: Frame, rows: Sequence[Sequence[Entry]]) -> Sequence[object]:
    """A solution that has a symbol for every cell loses those of the margin. Any other stays as it is."""
    full_width = len(rows[0])
    if len(solution) != len(rows) * full_width:
        return solution
    starts = ((frame.top + row) * full_width + frame.left for row in range(frame.height))
    return [symbol for start in starts for symbol in solution[start : start + frame.width]]


def _is_from_sudokumaker(data: Entry, facts: Entry) -> bool:
    """That program marks every killer cage as `unique`."""
    source = str(facts.get("source")).replace(" ", "")
    return source.startswith("SudokuMaker") or str(data.get("id")).startswith("sxsm_")


def _is_marked_killer(cage: Entry) -> bool:
    return is_true(cage.get("unique")) and whole_number(cage.get("value")) is not None


def _looks_like_a_killer(cage: Entry) -> bool:
    """Whether it has the usual dashed outline, and says nothing else about itself."""
    if (
        cage.get("unique") is not None
        or cage.get("type")
        or cage.get("hidden")
        or cage.get("style", "killer") != "killer"
    ):
        return False
    return not is_invisible(cage.get("outlineC") or cage.get("borderColor"))


def _cage(sketch: Sketch, cells: Cells, cage: Entry, marks_killers: bool) -> None:
    label = cage.get("value") if cage.get("value") not in (None, "") else cage.get("sum")
    if label is not None and is_invisible(cage.get("fontC") or cage.get("textColor")):
        sketch.ignore(HIDDEN, cells, text=label)
        label = None
    has_total = whole_number(label) is not None
    colour = as_text(cage.get("borderColor") or cage.get("outlineC"))
    is_visible = not (cage.get("hidden") or cage.get("style") == "hidden" or is_invisible(colour))
    is_unique = is_true(cage.get("unique"))
    is_killer = is_unique or (has_total and not marks_killers and _looks_like_a_killer(cage))
    if is_killer and (not is_visible or all(cell in sketch.layout for cell in cells)):
        # Links repeat their houses as invisible cages. One that players see may have a further meaning.
        if label is not None or is_visible or not sketch.layout.in_one_house(cells):
            sketch.add_cage(cells, label, colour, is_visible)
    elif label is None and not is_visible and cells == (sketch.layout.cells[0], sketch.layout.cells[-1]):
        return  # Converters from Penpa+ mark the extent of the grid so.
    elif cells or label is not None:
        drawn = Cage(
            cells,
            as_text(label),
            colour,
            is_visible,
            reports_colour=bool(cage.get("borderColor")),
            allows_repeats=cage.get("unique") is not None and not is_unique,
        )
        sketch.draw(drawn)


def _is_hidden(drawing: Entry) -> bool:
    """Whether its attributes, which SudokuPad passes on to SVG, may keep players from seeing it."""
    return (
        any(as_number(drawing[key]) < _FAINTEST for key in _OPACITIES if key in drawing)
        or drawing.get("visibility") in ("hidden", "collapse")
        or drawing.get("display") == "none"
        or any(drawing.get(key) for key in _ALTERING)
    )


def _is_zero(drawing: Entry, *keys: str) -> bool:
    return any(drawing.get(key) in (0, "0", "0px") for key in keys)


def _line(sketch: Sketch, frame: Frame, line: Entry, has_arrowhead: bool) -> None:
    is_filled = bool(line.get("fill")) and not is_invisible(line["fill"])
    colour = line["fill"] if is_filled and is_invisible(line.get("color")) else line.get("color")
    if is_invisible(colour):
        return
    courses = [] if "transform" in line else _courses(line)
    is_unread = not courses and bool(_svg_path(line) or line.get("wayPoints"))
    # A filled part inside another may be a hole in it, as in a ring.
    places = [cells_meeting_at(between(*bounds(course)), 0.25) for course in courses if is_filled]
    crowded = {place for place, parts in Counter(places).items() if parts > 1}
    is_hidden = _is_hidden(line) or (_is_zero(line, "thickness", "stroke-width") and not is_filled)
    for course, place in zip_longest(courses or [[]], places):
        stroke = Stroke(
            tuple(map(frame.point, course)),
            as_text(colour),
            as_number(line.get("thickness")) / _PIXELS_IN_A_CELL,
            has_arrowhead,
            is_dashed="stroke-dasharray" in line,
            is_picture=is_unread or place in crowded,
            fill=as_text(line["fill"]) if is_filled and len(course) > 3 else "",
            is_on_top=line.get("target") == "overlay",
        )
        sketch.draw(stroke, is_hidden)


def _svg_path(line: Entry) -> str:
    """The shortened form renames the key `d`, since `d` is short for "duration" there."""
    return as_text(line.get("d") or line.get("d2"))


def _courses(line: Entry) -> list[list[Point]]:
    """The points of each unbroken part of a line."""
    if line.get("wayPoints"):
        return [line["wayPoints"]]
    parts = svg_path.subpaths(_svg_path(line))
    return [[(y / _PIXELS_IN_A_CELL, x / _PIXELS_IN_A_CELL) for y, x in part] for part in parts]


def _shape(sketch: Sketch, frame: Frame, shape: Entry, is_on_top: bool) -> None:
    figure = Figure(
        frame.point(shape["center"]),
        as_number(shape.get("height")),
        as_number(shape.get("width")),
        is_round=bool(shape.get("rounded")),
        angle=as_number(shape.get("angle")),
        fill=as_text(shape.get("backgroundColor")),
        rim=as_text(shape.get("borderColor")),
        text=as_text(shape.get("text")),
        ink=as_text(shape.get("color")),
        text_size=as_number(shape.get("fontSize")) / _PIXELS_IN_A_CELL,
        is_on_top=is_on_top,
    )
    has_hidden_text = is_invisible(shape.get("textColor") or figure.ink) or _is_zero(shape, "fontSize")
    has_hidden_body = is_blank(figure.fill) and figure.has_body and _is_zero(shape, "borderSize", "thickness")
    is_hidden = (
        _is_hidden(shape)
        or "transform" in shape
        or has_hidden_body
        or (bool(figure.text) and has_hidden_text)
    )
    is_cell_sized = (figure.height, figure.width) == (1, 1) and not figure.is_round
    fills_cell = is_cell_sized and all(axis % 1 == 0.5 for axis in figure.centre)
    if fills_cell and not figure.text and not is_blank(figure.fill):
        sketch.draw(Shade(cell_at(figure.centre), figure.fill), is_hidden)
    elif figure.text or not is_invisible(figure.fill) or not is_invisible(shape.get("borderColor", "none")):
        sketch.draw(figure, is_hidden)
