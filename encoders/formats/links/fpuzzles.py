"""Reading f-puzzles, with the community's extensions."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from statistics import fmean
from typing import Any

from encoders.errors import InputError
from encoders.formats.links import fog
from encoders.formats.links.sketch import (
    CAGE,
    COLOURED,
    Point,
    Sketch,
    is_invisible,
    labelled_metadata,
    layout_with_regions,
    read_metadata,
    tone,
    whole_number,
)
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout

Entry = Mapping[str, Any]
_Place = frozenset[Cell]
"""One cell, or the two cells of a step along a line."""

FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    "diagonal+": ("diagonal", {"direction": "rising"}),
    "diagonal-": ("diagonal", {"direction": "falling"}),
    "antiknight": ("anti-knight", {}),
    "antiking": ("anti-king", {}),
}
LINES: dict[str, tuple[str, dict[str, Any]]] = {
    "thermometer": ("thermo", {"slow": False}),
    "slowthermometer": ("thermo", {"slow": True}),
    "palindrome": ("palindrome", {}),
    "betweenline": ("between", {}),
    "renban": ("renban", {}),
    "regionsumline": ("region-sum-line", {"pooled": False}),
    "entropicline": ("entropic", {}),
    "modularline": ("modular", {"modulus": 3}),
    "nabner": ("nabner", {}),
    "zipperline": ("zipper", {}),
    "doublearrow": ("double-arrow", {}),
    "lockout": ("lockout", {}),
}
MARKED_CELLS = {
    **{kind: kind for kind in ("odd", "even", "minimum", "maximum")},
    **{f"{house}indexer": f"{house}-indexing" for house in ("row", "column", "box")},
}
OUTSIDE = {"sandwichsum": "sandwich", "xsum": "x-sum", "skyscraper": "skyscraper"}
NATIVE = {
    *FLAGS,
    "disjointgroups",
    "thermometer",
    "palindrome",
    "betweenline",
    "odd",
    "even",
    "minimum",
    "maximum",
}
NATIVE |= {"killercage", "extraregion", "difference", "ratio", "xv", "quadruple", "clone", "arrow"}
NATIVE |= {"littlekillersum", "sandwichsum"}
"""The keys of f-puzzles itself. SudokuPad draws these, and an extension only by its tagged copy."""
XV_TOTALS = {"V": 5, "X": 10, "XV": 15}
OPTIONAL_ARROW = "gridproofOptionalArrow"
"""Our own tag on a thermometer that stands for a Box Path arrow which the path need not take."""

_NO_RULES = {"size", "grid", "successMessage", "disabledlogic", "truecandidatesoptions", "highlightConflicts"}
_NO_RULES |= {"fogofwar", "foglight", "triggereffect"}
_NO_RULES |= {"title", "author", "ruleset", "solution", "negative", "nonconsecutive"}
_CELL_KEYS = {"value", "given", "region", "c", "cArray", "highlight", "highlightArray", "givenPencilMarks"}
_CELL_KEYS |= {"centerPencilMarks", "cornerPencilMarks", "candidates"}
_COPY_TAGS = ("fromConstraint", "isNewConstraint", "fromRangskSolver", "isLLConstraint")
_EXTENSIONS = {
    **{key: kind for key, (kind, _) in LINES.items() if key not in NATIVE},
    **{key: kind for key, kind in (MARKED_CELLS | OUTSIDE).items() if key not in NATIVE},
    "whispers": "whisper",
}
_NUMBERED_COLOURS = {"0": "#A8A8A8", "1": "#000000", "2": "#FFA0A0"}


def read(data: Entry) -> Sketch:
    sketch = _grid(data)
    sketch.texts = {ours: str(data.get(theirs) or "").strip() for ours, theirs in _TEXTS.items()}
    solution = data.get("solution") or ()
    sketch.solution = solution.split(",") if isinstance(solution, str) and "," in solution else solution
    stated = _places_of_extensions(data)
    sketch.arrows_are_optional = any(entry.get(OPTIONAL_ARROW) for entry in data.get("thermometer") or ())
    for key, value in data.items():
        if key in _NO_RULES or not value:
            continue
        if key in FLAGS:
            sketch.add(FLAGS[key][0], **FLAGS[key][1])
        elif key == "disjointgroups":
            _disjoint_groups(sketch)
        elif key in MARKED_CELLS:
            sketch.add(
                MARKED_CELLS[key],
                cells=tuple(dict.fromkeys(cell for entry in value for cell in _cells(entry))),
            )
        elif key in _COSMETICS:
            for entry in value:
                if not _is_copy(entry, stated):
                    _COSMETICS[key](sketch, entry)
        elif key in LINES or key in OUTSIDE or key in _CLUES:
            for entry in value:
                _clue(sketch, key, entry)
        else:
            sketch.ignore("unknown key", text=key)
    _negative_rules(sketch, data)
    _fog(sketch, data)
    return sketch


_TEXTS = {"title": "title", "author": "author", "rules_text": "ruleset"}


def _grid(data: Entry) -> Sketch:
    usual = Layout(len(data["grid"]))
    if data.get("size", usual.height) != usual.height or {len(row) for row in data["grid"]} != {usual.width}:
        raise InputError(f"the f-puzzles grid is not {usual}, or not of its stated size")
    entries = dict(zip(usual.cells, (entry or {} for row in data["grid"] for entry in row), strict=True))
    regions = defaultdict(list)
    for cell, entry in entries.items():
        regions[entry.get("region", usual.box_numbers.get(cell, cell.row) - 1)].append(cell)
    regions.pop(None, None)
    layout, odd = layout_with_regions(usual.height, usual.width, usual.digits, map(tuple, regions.values()))
    sketch = Sketch(layout)
    for region in odd:
        sketch.ignore("region of the wrong size", region)
    for cell, entry in entries.items():
        if entry.get("given") and entry.get("value") not in (None, ""):
            sketch.add_given(cell, entry["value"])
        for colour in dict.fromkeys(map(str, [entry.get("c"), *(entry.get("cArray") or ())])):
            if colour not in ("None", "") and tone(_NUMBERED_COLOURS.get(colour, colour)) != "white":
                sketch.ignore(COLOURED, [cell], _NUMBERED_COLOURS.get(colour, colour))
        repeats_a_clue = any(
            cell in _cells(each) for each in data.get(str(entry.get("parity")).lower()) or ()
        )
        for key in sorted(entry.keys() - _CELL_KEYS - ({"parity"} if repeats_a_clue else set())):
            sketch.ignore("unknown key", [cell], text=f"{key}: {entry[key]}")
    if marks := {
        cell: entry["givenPencilMarks"] for cell, entry in entries.items() if entry.get("givenPencilMarks")
    }:
        sketch.add("pencil-marks", marks=marks)
    return sketch


def _places(entry: Entry) -> set[_Place]:
    places = {frozenset([cell]) for cell in _cells(entry)}
    for line in _lines(entry):
        places.update(frozenset([cell]) for cell in line)
        places.update(map(frozenset, pairwise(line)))
    return places


def _places_of_extensions(data: Entry) -> dict[str, set[_Place]]:
    """For each extension that we can read, the places on which the link states it."""
    stated: dict[str, set[_Place]] = {}
    for key in _EXTENSIONS:
        stated[key] = set()
        for entry in data.get(key) or ():
            stated[key].update(_places(entry))
    return stated


def _extension_named(tag: str) -> str:
    """The key for a tag such as `German Whispers`, or for a kind of our own. Empty if it is unknown."""
    letters = re.sub("[^a-z]", "", tag.lower())
    for key, kind in _EXTENSIONS.items():
        if key in letters or kind.replace("-", "") == letters:
            return key
    return ""


def _is_copy(entry: Entry, stated: Mapping[str, set[_Place]]) -> bool:
    """Whether it is tagged as the picture of an extension, and the link states that one in its place."""
    if not any(entry.get(tag) for tag in _COPY_TAGS):
        return False
    if isinstance(name := entry.get("fromConstraint"), str):
        ruled = stated.get(_extension_named(name), set())
    else:
        ruled = set().union(*stated.values())  # Older tags name no rule.
    places = _places(entry)
    return bool(places) and ruled.issuperset(places)


def _fog(sketch: Sketch, data: Entry) -> None:
    fog.light_lamps(sketch, _parsed(data.get("fogofwar") or ()))
    # An empty list of lights means no fog, unless `negative` says otherwise.
    if data.get("foglight") or "foglight" in (data.get("negative") or ()):
        sketch.light(_parsed(data.get("foglight") or ()))
    fog.read_effects(sketch, data.get("triggereffect") or ())


def _parsed(names: Iterable[str]) -> Cells:
    return tuple(map(Cell.parse, names))


def _cells(entry: Entry) -> Cells:
    return _parsed([entry["cell"]] if "cell" in entry else entry.get("cells") or ())


def _lines(entry: Entry) -> list[Cells]:
    return [_parsed(line) for line in entry.get("lines") or () if line]


def _value(entry: Entry, default: int | None) -> object:
    """The number, the default for a blank, or else the text, which no rule will take."""
    value = entry.get("value")
    return default if value in (None, "") else value if whole_number(value) is None else whole_number(value)


def _clue(sketch: Sketch, key: str, entry: Entry) -> None:
    if key in LINES:
        for line in _lines(entry):
            sketch.add(LINES[key][0], cells=line, **LINES[key][1])
    elif key in OUTSIDE:
        sketch.add_outside(OUTSIDE[key], Cell.parse(entry["cell"]), entry.get("value"))
    else:
        _CLUES[key](sketch, entry)


def _whispers(sketch: Sketch, entry: Entry) -> None:
    for line in _lines(entry):
        sketch.add("whisper", cells=line, gap=_value(entry, None))


def _arrow(sketch: Sketch, entry: Entry) -> None:
    for line in _lines(entry) or [()]:
        sketch.add_arrow(_cells(entry), line)


def _xv(sketch: Sketch, entry: Entry) -> None:
    if value := entry.get("value"):
        sketch.add("xv", cells=_cells(entry), total=XV_TOTALS.get(str(value).upper(), value))


def _little_killer(sketch: Sketch, entry: Entry) -> None:
    down, right = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}[entry["direction"]]
    sketch.add_little_killer(Cell.parse(entry["cell"]), down, right, entry.get("value"))


def _quadruple(sketch: Sketch, entry: Entry) -> None:
    if entry.get("values"):
        sketch.add("quadruple", cells=_cells(entry), digits=list(map(whole_number, entry["values"])))
    else:
        sketch.ignore("empty quadruple", _cells(entry))


_CLUES: dict[str, Callable[[Sketch, Entry], None]] = {
    "killercage": lambda sketch, entry: sketch.add_cage(_cells(entry), entry.get("value")),
    "extraregion": lambda sketch, entry: sketch.add("extra-region", cells=_cells(entry)),
    "difference": lambda sketch, entry: sketch.add(
        "white-dot", cells=_cells(entry), difference=_value(entry, 1)
    ),
    "ratio": lambda sketch, entry: sketch.add("black-dot", cells=_cells(entry), ratio=_value(entry, 2)),
    "clone": lambda sketch, entry: sketch.add("clone", groups=(_cells(entry), _parsed(entry["cloneCells"]))),
    "quadruple": _quadruple,
    "whispers": _whispers,
    "arrow": _arrow,
    "xv": _xv,
    "littlekillersum": _little_killer,
}


def _disjoint_groups(sketch: Sketch) -> None:
    if sketch.layout.boxes == Layout(sketch.layout.height).boxes:
        sketch.add("disjoint-groups")
    else:
        sketch.ignore(
            "unusable disjoint-groups clue", text="solvers disagree on its meaning in irregular regions"
        )


def _negative_rules(sketch: Sketch, data: Entry) -> None:
    def in_use(name: str, usual: int) -> list[int]:
        return sorted({getattr(rule, name) for rule in sketch.rules if hasattr(rule, name)} or {usual})

    negative = [str(name) for name in data.get("negative") or ()]
    differences = {
        *([1] if data.get("nonconsecutive") else ()),
        *(in_use("difference", 1) * ("difference" in negative)),
    }
    ratios = in_use("ratio", 2) * ("ratio" in negative)
    if differences == {1} and not ratios and not (data.get("difference") or data.get("ratio")):
        sketch.add("non-consecutive")
    elif differences or ratios:
        sketch.add("negative-kropki", differences=sorted(differences), ratios=ratios)
    if "xv" in negative:
        sketch.add("negative-xv")
    for name in negative:
        if name not in ("difference", "ratio", "xv", "foglight"):
            sketch.ignore("unknown key", text=f"negative: {name}")


def _centre(cells: Cells) -> Point:
    return fmean(cell.row for cell in cells) - 0.5, fmean(cell.column for cell in cells) - 0.5


def _drawn_lines(sketch: Sketch, entry: Entry) -> None:
    rule_name = str(entry.get("fromConstraint") or "")
    for line in _lines(entry):
        sketch.draw_line([_centre((cell,)) for cell in line], entry.get("outlineC"), rule_name)


def _drawn_cage(sketch: Sketch, entry: Entry) -> None:
    label = entry.get("value")
    if fog.is_fog_label(label):
        fog.read_cage(sketch, str(label), _cells(entry))
    elif metadata := labelled_metadata(label):
        read_metadata(sketch, *metadata)
    elif label or not is_invisible(entry.get("outlineC")):
        sketch.ignore(CAGE, _cells(entry), entry.get("outlineC"), label)


def _drawn_shape(sketch: Sketch, entry: Entry) -> None:
    size = float(entry.get("height") or 0), float(entry.get("width") or 0)
    colour = entry.get("baseC") or entry.get("fontC")
    if _cells(entry) and (any(size) or entry.get("value") not in (None, "")):
        sketch.draw_shape(_centre(_cells(entry)), size, colour, entry.get("value"))


_COSMETICS: dict[str, Callable[[Sketch, Entry], None]] = {
    "line": _drawn_lines,
    "cage": _drawn_cage,
    **dict.fromkeys(["text", "circle", "rectangle"], _drawn_shape),
}
