"""Reading SudokuMaker."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from encoders.errors import InputError
from encoders.formats.links import branches, fog, sudokumaker_pairs
from encoders.formats.links.sketch import CAGE, COLOURED, Sketch, numbered_cells
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout, rectangles

Entry = Mapping[str, Any]

_GIVENS, _REGIONS, _ROWS_AND_COLUMNS = 0, 1, 2003
_PAIRS = (sudokumaker_pairs.NON_CONSECUTIVE, *sudokumaker_pairs.MARKS)
_COSMETICS = (2000, 2001, 2002)
_FOG = (fog.LIGHTS, fog.TRIGGERS)
_FLAGS: dict[int, tuple[str, dict[str, Any]]] = {
    10: ("diagonal", {"direction": "falling"}),
    11: ("diagonal", {"direction": "rising"}),
    12: ("anti-king", {}),
    13: ("anti-knight", {}),
    14: ("disjoint-groups", {}),
}
_MARKED_CELLS = {
    100: "even",
    101: "odd",
    102: "maximum",
    103: "minimum",
    305: "extra-region",
    306: "counting-circles",
    600: "row-indexing",
    601: "column-indexing",
}
_LINES = {
    401: "whisper",
    402: "palindrome",
    403: "between",
    405: "sequence",
    406: "group-line",
    407: "lockout",
    409: "double-arrow",
}
_OUTSIDE = {501: "sandwich", 502: "x-sum", 503: "skyscraper", 504: "numbered-room"}


def read(data: Entry) -> Sketch:
    puzzle = data.get("puzzle") or data["sudoku"]
    if data["formatVersion"] == "1.0.0":
        puzzle = _without_zeros(puzzle)
    shown = [each for each in puzzle.get("constraints", ()) if not each.get("disabled")]
    constraints = [each for each in shown if not _is_only_shown(each)]
    sketch = Sketch(_layout(puzzle, constraints))
    sketch.texts = {ours: str(puzzle.get(theirs) or "").strip() for ours, theirs in _TEXTS.items()}
    if len(puzzle["cells"]) != len(sketch.layout.cells):
        raise InputError(
            f"the SudokuMaker puzzle has {len(puzzle['cells'])} cells, but its grid is {sketch.layout}"
        )
    shows_colours = puzzle.get("export", {}).get("sudokuPad", {}).get("showColorMarks")
    for cell, entry in zip(sketch.layout.cells, puzzle["cells"], strict=True):
        if shows_colours and entry.get("colors"):
            sketch.ignore(COLOURED, [cell])
        if entry.get("given") and entry.get("value") is not None:
            if any(each["type"] == _GIVENS for each in constraints):
                sketch.add_given(cell, entry["value"])
            else:
                sketch.ignore("switched-off given", [cell], text=entry["value"])
    if sketch.layout.boxes and not sketch.layout.houses:
        sketch.add("boxes")
    for constraint in constraints:
        _constraint(sketch, constraint, constraints)
    for constraint in filter(_is_only_shown, shown):
        sketch.ignore("switched-off constraint", text=_name(constraint))
    fog.read_sudokumaker(sketch, shown)
    return sketch


def _without_zeros(puzzle: Entry) -> Entry:
    """Version 1.0.0 writes 0 for an empty cell, and for a blank outside clue other than a sandwich."""
    cells: list[Entry] = [entry if entry and entry.get("value") else {} for entry in puzzle["cells"]]
    constraints = []
    for constraint in puzzle.get("constraints", ()):
        if constraint["type"] in (500, 502, 503, 504):
            clues = [clue for clue in constraint["clues"] if clue.get("value")]
            constraints.append({**constraint, "clues": clues})
        else:
            constraints.append(constraint)
    return {**puzzle, "cells": cells, "constraints": constraints}


def _is_only_shown(constraint: Entry) -> bool:
    """Whether players see its clues, though the setter told the solver not to apply them."""
    return bool(constraint.get("solverIgnored")) and constraint["type"] not in (*_COSMETICS, *_FOG)


def _name(constraint: Entry) -> str:
    name = constraint.get("name") or constraint.get("definition", {}).get("name")
    return str(name or f"type {constraint['type']}")


_TEXTS = {"title": "name", "author": "author", "rules_text": "comment"}


def _layout(puzzle: Entry, constraints: Sequence[Entry]) -> Layout:
    if puzzle.get("type", "sudoku") == "sudoku":
        layout = Layout(puzzle.get("size", 9), boxes=())
    else:
        digits = range(puzzle.get("minDigit", 1), puzzle.get("maxDigit", 9) + 1)
        houses = any(each["type"] == _ROWS_AND_COLUMNS and not each.get("areas") for each in constraints)
        layout = Layout(
            puzzle.get("height", 9), puzzle.get("width", 9), digits=digits, boxes=(), houses=houses
        )
    first = next((_regions(layout, each) for each in constraints if each["type"] == _REGIONS), [])
    return replace(layout, boxes=tuple(region for region in first if len(region) <= len(layout.digits)))


def _regions(layout: Layout, constraint: Entry) -> list[Cells]:
    regions = defaultdict(list)
    for cell, number in zip(layout.cells, constraint["regions"], strict=True):
        regions[number].append(cell)
    return [tuple(cells) for number, cells in regions.items() if number != -1]


def _cells(sketch: Sketch, indices: Iterable[int]) -> Cells:
    return numbered_cells(sketch.layout, indices)


def _digit_groups(constraint: Entry) -> list[list[int]]:
    return [
        [digit for digit in range(min(mask.bit_length(), 64)) if mask >> digit & 1]
        for mask in constraint["groups"]
    ]


def _constraint(sketch: Sketch, constraint: Entry, everything: Sequence[Entry]) -> None:
    kind = constraint["type"]
    if kind in _FLAGS:
        sketch.add(_FLAGS[kind][0], **_FLAGS[kind][1])
    elif kind in _MARKED_CELLS:
        if constraint["cells"]:
            sketch.add(_MARKED_CELLS[kind], cells=tuple(dict.fromkeys(_cells(sketch, constraint["cells"]))))
    elif kind in _LINES:
        _lines(sketch, constraint)
    elif kind in _PAIRS:
        sudokumaker_pairs.read(sketch, constraint, everything)
    elif kind in _OUTSIDE:
        _outside_clues(sketch, constraint)
    elif kind in _OTHERS:
        _OTHERS[kind](sketch, constraint)
    elif kind not in (_GIVENS, *_FOG):
        sketch.ignore("script" if kind == 1000 else "unknown constraint", text=_name(constraint))


def _lines(sketch: Sketch, constraint: Entry) -> None:
    fields: dict[str, Any] = {"groups": _digit_groups(constraint)} if "groups" in constraint else {}
    fields |= {"gap": constraint["minDifference"]} if "minDifference" in constraint else {}
    for line in constraint["lines"]:
        sketch.add(_LINES[constraint["type"]], cells=_cells(sketch, line), **fields)


def _renbans(sketch: Sketch, constraint: Entry) -> None:
    for walk in branches.walks(_cells(sketch, line) for line in constraint["lines"]):
        sketch.add("renban", cells=walk)


def _region_sum_lines(sketch: Sketch, constraint: Entry) -> None:
    pooled = bool(constraint.get("singleRegionTotals"))
    for walk in branches.walks(_cells(sketch, line) for line in constraint["lines"]):
        stretches = _stretches(sketch.layout, walk, pooled)
        if branches.is_simple(walk) or len(stretches) == 1:
            sketch.add("region-sum-line", cells=walk, pooled=pooled)
        else:
            sketch.add("equal-sums", groups=stretches)


def _stretches(layout: Layout, walk: Cells, pooled: bool) -> list[Cells]:
    """The parts into which the regions' borders cut a line that branches or crosses itself."""
    region_of = layout.box_numbers.get
    if pooled:
        regions = defaultdict(list)
        for cell in sorted(set(walk)):
            regions[region_of(cell)].append(cell)
        return [tuple(cells) for cells in regions.values()]
    pieces: list[Cells] = [(cell,) for cell in walk]
    pieces += [(one, other) for one, other in pairwise(walk) if region_of(one) == region_of(other)]
    return [tuple(sorted(set(stretch))) for stretch in branches.walks(pieces)]


def _outside_clues(sketch: Sketch, constraint: Entry) -> None:
    kind = _OUTSIDE[constraint["type"]]
    for clue in constraint["clues"]:
        place = _outer_cell(sketch, clue)
        if kind == "x-sum" and clue.get("diagonal"):
            sketch.ignore("unusable x-sum clue", [place], text="it runs along a diagonal")
        else:
            sketch.add_outside(kind, place, clue.get("value"))


def _outer_cell(sketch: Sketch, clue: Entry) -> Cell:
    return Cell(*divmod(clue["outerCell"], sketch.layout.width + 2))


def _further_regions(sketch: Sketch, constraint: Entry) -> None:
    for region in _regions(sketch.layout, constraint):
        if len(region) > len(sketch.layout.digits):
            sketch.ignore("region of the wrong size", region)
        elif region not in sketch.layout.boxes:
            sketch.add("extra-region", cells=region)


def _areas(sketch: Sketch, constraint: Entry) -> None:
    for area in constraint.get("areas") or ():
        part = Layout(area["height"], area["width"], houses=False)
        for line in (*rectangles(part.height, part.width, (1, part.width)), *part.columns):
            sketch.add("extra-region", cells=[cell.shifted(area["y"], area["x"]) for cell in line])


def _thermometers(sketch: Sketch, constraint: Entry) -> None:
    for line in constraint["thermometers"]:
        sketch.add("thermo", cells=_cells(sketch, line), slow=bool(constraint.get("slow")))


def _cages(sketch: Sketch, constraint: Entry) -> None:
    for cage in constraint["cages"]:
        cells, value = _cells(sketch, cage["cells"]), cage.get("value")
        if constraint["type"] == 301:
            sketch.add_cage(cells, value or None)
        elif constraint["type"] == 304:
            sketch.add("look-and-say", cells=cells, says=str(value))
        else:
            sketch.ignore(CAGE, cells, text=value)


def _clones(sketch: Sketch, constraint: Entry) -> None:
    for group in constraint["groups"]:
        if len(group) > 1:
            sketch.add("clone", groups=[(cell,) for cell in _cells(sketch, group)])
        else:
            sketch.ignore("unusable clone clue", _cells(sketch, group), text="the cell has no clone")


def _quadruples(sketch: Sketch, constraint: Entry) -> None:
    for clue in constraint["clues"]:
        corner = Cell(*divmod(clue["corner"], sketch.layout.width + 1))
        around = (corner.shifted(down, right) for down in (0, 1) for right in (0, 1))
        sketch.add(
            "quadruple", cells=[cell for cell in around if cell in sketch.layout], digits=clue["digits"]
        )


def _arrows(sketch: Sketch, constraint: Entry) -> None:
    for bulb in constraint["bulbsWithArrows"]:
        # A pill is read from the left or from the top, whichever way it was drawn.
        cells = _cells(sketch, sorted(bulb["bulbCells"]))
        for path in bulb["arrows"] or [()]:
            sketch.add_arrow(cells, _cells(sketch, path))


def _little_killers(sketch: Sketch, constraint: Entry) -> None:
    for clue in constraint["clues"]:
        place, right = _outer_cell(sketch, clue), -clue["diagonal"]
        sign = 1 if place.shifted(1, right) in sketch.layout else -1
        sketch.add_little_killer(place, sign, sign * right, clue.get("value"))


def _drawn_lines(sketch: Sketch, constraint: Entry) -> None:
    for line in constraint["lines"]:
        sketch.draw_line(
            [(point["y"], point["x"]) for point in line], constraint.get("style", {}).get("color")
        )


def _drawn_symbols(sketch: Sketch, constraint: Entry) -> None:
    for symbol in constraint["symbols"]:
        if isinstance(symbol, Mapping):
            (x, y), look = (symbol["position"]["x"], symbol["position"]["y"]), symbol.get("params", {})
        else:
            (x, y), look = symbol[:2], constraint["params"][symbol[2] if len(symbol) > 2 else 0]
        sketch.draw_shape(
            (y, x), (look.get("height", 0), look.get("width", 0)), look.get("fill"), look.get("text")
        )


_OTHERS: dict[int, Callable[[Sketch, Entry], None]] = {
    _REGIONS: _further_regions,
    16: lambda sketch, constraint: sketch.add("global-groups", groups=_digit_groups(constraint)),
    300: _thermometers,
    **dict.fromkeys([301, 304, 2001], _cages),
    302: _clones,
    303: _quadruples,
    400: _renbans,
    404: _region_sum_lines,
    408: _arrows,
    500: _little_killers,
    2000: _drawn_lines,
    2002: _drawn_symbols,
    _ROWS_AND_COLUMNS: _areas,
}
