"""Reading SudokuMaker."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from encoders.errors import InputError
from encoders.formats.links.sketch import CAGE, Sketch
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout, rectangles

Entry = Mapping[str, Any]

_GIVENS, _REGIONS, _ROWS_AND_COLUMNS = 0, 1, 2003
_DIFFERENCE, _RATIO, _XV = 200, 201, 202
_FOG = (4000, 4001)
_FLAGS: dict[int, tuple[str, dict[str, Any]]] = {
    10: ("diagonal", {"direction": "falling"}),
    11: ("diagonal", {"direction": "rising"}),
    12: ("anti-king", {}),
    13: ("anti-knight", {}),
    14: ("disjoint-groups", {}),
    15: (
        "negative-kropki",
        {"ratios": ()},
    ),  # Whether dots lift it is not known; that they do is the looser reading.
}
_MARKED_CELLS = {
    100: "even",
    101: "odd",
    102: "maximum",
    103: "minimum",
    305: "extra-region",
    600: "row-indexing",
    601: "column-indexing",
}
_LINES = {
    400: "renban",
    401: "whisper",
    402: "palindrome",
    403: "between",
    404: "region-sum-line",
    405: "sequence",
    406: "group-line",
    407: "lockout",
    409: "double-arrow",
}
_EDGES = {_DIFFERENCE: ("white-dot", "difference"), _RATIO: ("black-dot", "ratio"), _XV: ("xv", "total")}
_OUTSIDE = {501: "sandwich", 502: "x-sum", 503: "skyscraper", 504: "numbered-room"}


def read(data: Entry) -> Sketch:
    puzzle = data.get("puzzle") or data["sudoku"]
    constraints = [
        each
        for each in puzzle.get("constraints", ())
        if not (each.get("disabled") or each.get("solverIgnored"))
    ]
    sketch = Sketch(_layout(puzzle, constraints))
    sketch.texts = {ours: str(puzzle.get(theirs) or "").strip() for ours, theirs in _TEXTS.items()}
    if len(puzzle["cells"]) != len(sketch.layout.cells):
        raise InputError(
            f"the SudokuMaker puzzle has {len(puzzle['cells'])} cells, but its grid is {sketch.layout}"
        )
    for cell, entry in zip(sketch.layout.cells, puzzle["cells"], strict=True):
        if entry.get("given") and entry.get("value") is not None:
            if any(each["type"] == _GIVENS for each in constraints):
                sketch.add_given(cell, entry["value"])
            else:
                sketch.ignore("switched-off given", [cell], text=entry["value"])
    if sketch.layout.boxes and not sketch.layout.houses:
        sketch.add("boxes")
    for constraint in constraints:
        _constraint(sketch, constraint, constraints)
    return sketch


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
    return tuple(Cell(*divmod(index, sketch.layout.width)).shifted(1, 1) for index in indices)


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
    elif kind in _EDGES:
        _edges(sketch, constraint, everything)
    elif kind in _OUTSIDE:
        for clue in constraint["clues"]:
            sketch.add_outside(_OUTSIDE[kind], _outer_cell(sketch, clue), clue.get("value"))
    elif kind in _OTHERS:
        _OTHERS[kind](sketch, constraint)
    elif kind not in (_GIVENS, *_FOG):
        name = constraint.get("name") or constraint.get("definition", {}).get("name") or f"type {kind}"
        sketch.ignore("script" if kind == 1000 else "unknown constraint", text=name)


def _lines(sketch: Sketch, constraint: Entry) -> None:
    fields: dict[str, Any] = {"groups": _digit_groups(constraint)} if "groups" in constraint else {}
    fields |= {"gap": constraint["minDifference"]} if "minDifference" in constraint else {}
    fields |= {"pooled": True} if constraint.get("singleRegionTotals") else {}
    for line in constraint["lines"]:
        sketch.add(_LINES[constraint["type"]], cells=_cells(sketch, line), **fields)


def _edges(sketch: Sketch, constraint: Entry, everything: Sequence[Entry]) -> None:
    (kind, key), width = _EDGES[constraint["type"]], sketch.layout.width
    for clue in constraint.get("clues", ()):
        row, place = divmod(clue["edge"], 2 * width)
        first = Cell(row + 1, place) if place < width else Cell(row + 1, place - width + 1)
        second = first.shifted(0, 1) if place < width else first.shifted(1, 0)
        sketch.add(kind, cells=(first, second), **{key: clue.get("value")})
    if not (barred := constraint.get("negative")):
        return
    if constraint["type"] == _XV:
        sketch.add("negative-xv", totals=barred)
        return
    is_white = constraint["type"] == _DIFFERENCE
    both_lift = any(
        each.get("overrideNegativeDifferences" if is_white else "overrideNegativeRatios")
        for each in everything
    )
    differences, ratios = (barred, ()) if is_white else ((), barred)
    sketch.add(
        "negative-kropki",
        differences=differences,
        ratios=ratios,
        spared_by=["white-dot", "black-dot"] if both_lift else [kind],
    )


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
        if len(group) == 2:
            sketch.add("clone", groups=[(cell,) for cell in _cells(sketch, group)])
        else:
            sketch.ignore(
                "unusable clone clue", _cells(sketch, group), text="only pairs have a known meaning"
            )


def _quadruples(sketch: Sketch, constraint: Entry) -> None:
    for clue in constraint["clues"]:
        corner = Cell(*divmod(clue["corner"], sketch.layout.width + 1))
        around = (corner.shifted(down, right) for down in (0, 1) for right in (0, 1))
        sketch.add(
            "quadruple", cells=[cell for cell in around if cell in sketch.layout], digits=clue["digits"]
        )


def _arrows(sketch: Sketch, constraint: Entry) -> None:
    for bulb in constraint["bulbsWithArrows"]:
        for path in bulb["arrows"] or [()]:
            sketch.add_arrow(_cells(sketch, bulb["bulbCells"]), _cells(sketch, path))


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
    408: _arrows,
    500: _little_killers,
    2000: _drawn_lines,
    2002: _drawn_symbols,
    _ROWS_AND_COLUMNS: _areas,
}
