"""Each type of SudokuMaker constraint, with what reads it. The table is at the end of the file.

Dots, Xs and Vs are in `pairs.py`, because their constraints depend on each other.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise

from encoders.formats.drawings.elements import Cage, Figure, Stroke
from encoders.formats.drawings.geometry import bounded
from encoders.formats.links.sketch import Entry, Sketch, as_number, as_text, numbered_cells
from encoders.model import walks
from encoders.model.cell import Cell, Cells, cells_by_label
from encoders.model.colours import is_invisible
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.rules.bases import CellsRule, LineRule
from encoders.rules.digits.cages import LookAndSay, Quadruple
from encoders.rules.digits.cells import CountingCircles, Even, Maximum, Minimum, Odd
from encoders.rules.digits.clones import Clone
from encoders.rules.digits.houses import Diagonal, DisjointGroups, ExtraRegion
from encoders.rules.digits.indexing import ColumnIndexing, RowIndexing
from encoders.rules.digits.lines import (
    Between,
    GroupLine,
    Lockout,
    Palindrome,
    Renban,
    SequenceLine,
    Thermo,
    Whisper,
)
from encoders.rules.digits.outside import NumberedRoom, Outside, Skyscraper, XSum
from encoders.rules.digits.sandwiches import Sandwich
from encoders.rules.digits.sums import DoubleArrow, EqualSums, RegionSumLine
from encoders.rules.digits.whole_grid import AntiKing, AntiKnight, GlobalGroups

REGIONS, ROWS_AND_COLUMNS = 1, 2003

Reader = Callable[[Sketch, Entry], None]
"""Adds the rules of one constraint to the sketch."""


def regions_of(layout: Layout, constraint: Entry) -> list[Cells]:
    regions = cells_by_label(dict(zip(layout.cells, constraint["regions"], strict=True)))
    return [cells for number, cells in regions.items() if number != -1]


def _cells(sketch: Sketch, indices: Iterable[int]) -> Cells:
    return numbered_cells(sketch.layout, indices)


def _digit_groups(constraint: Entry) -> list[list[int]]:
    return [_digits_in(mask) for mask in constraint["groups"]]


def _digits_in(mask: int) -> list[int]:
    """Bit d stands for the digit d, so 0b1010 is 1 and 3."""
    return [digit for digit in range(min(mask.bit_length(), 64)) if mask & (1 << digit)]


def _flag(rule_class: type[Rule], **settings: object) -> Reader:
    def read(sketch: Sketch, _: Entry) -> None:
        sketch.add(rule_class, **settings)

    return read


def _marked_cells(rule_class: type[CellsRule]) -> Reader:
    def read(sketch: Sketch, constraint: Entry) -> None:
        if constraint["cells"]:
            sketch.add(rule_class, cells=tuple(dict.fromkeys(_cells(sketch, constraint["cells"]))))

    return read


def _lines(rule_class: type[LineRule]) -> Reader:
    def read(sketch: Sketch, constraint: Entry) -> None:
        settings = {}
        if "groups" in constraint:
            settings["groups"] = _digit_groups(constraint)
        if "minDifference" in constraint:
            settings["gap"] = constraint["minDifference"]
        for line in constraint["lines"]:
            sketch.add(rule_class, cells=_cells(sketch, line), **settings)

    return read


def _outside_clues(rule_class: type[Outside]) -> Reader:
    def read(sketch: Sketch, constraint: Entry) -> None:
        for clue in constraint["clues"]:
            sketch.add_outside(rule_class, _outer_cell(sketch, clue), clue.get("value"))

    return read


def _global_groups(sketch: Sketch, constraint: Entry) -> None:
    sketch.add(GlobalGroups, groups=_digit_groups(constraint))


def _renbans(sketch: Sketch, constraint: Entry) -> None:
    for walk in walks.walks(_cells(sketch, line) for line in constraint["lines"]):
        sketch.add(Renban, cells=walk)


def _region_sum_lines(sketch: Sketch, constraint: Entry) -> None:
    pooled = bool(constraint.get("singleRegionTotals"))
    for walk in walks.walks(_cells(sketch, line) for line in constraint["lines"]):
        stretches = _stretches(sketch.layout, walk, pooled)
        if walks.is_simple(walk) or len(stretches) == 1:
            sketch.add(RegionSumLine, cells=walk, pooled=pooled)
        else:
            sketch.add(EqualSums, groups=stretches)


def _stretches(layout: Layout, walk: Cells, pooled: bool) -> list[Cells]:
    """The parts into which the regions' borders cut a line that branches or crosses itself."""
    region_of = layout.box_numbers.get
    if pooled:
        return list(cells_by_label({cell: region_of(cell) for cell in sorted(walk)}).values())
    pieces: list[Cells] = [(cell,) for cell in walk]
    pieces += [(one, other) for one, other in pairwise(walk) if region_of(one) == region_of(other)]
    return [tuple(sorted(set(stretch))) for stretch in walks.walks(pieces)]


def _x_sums(sketch: Sketch, constraint: Entry) -> None:
    for clue in constraint["clues"]:
        place = _outer_cell(sketch, clue)
        if clue.get("diagonal"):
            sketch.ignore("unusable x-sum clue", [place], text="it runs along a diagonal")
        else:
            sketch.add_outside(XSum, place, clue.get("value"))


def _outer_cell(sketch: Sketch, clue: Entry) -> Cell:
    return Cell(*divmod(clue["outerCell"], sketch.layout.width + 2))


def _further_regions(sketch: Sketch, constraint: Entry) -> None:
    for region in regions_of(sketch.layout, constraint):
        if len(region) > len(sketch.layout.digits):
            sketch.ignore("region of the wrong size", region)
        elif region not in sketch.layout.boxes:
            sketch.add(ExtraRegion, cells=region)


def _areas(sketch: Sketch, constraint: Entry) -> None:
    """Rows and columns that span only a part of the grid, as in overlapping sudokus."""
    for area in constraint.get("areas") or ():
        part = Layout(area["height"], area["width"], houses=False)
        for line in (*part.rows, *part.columns):
            sketch.add(ExtraRegion, cells=[cell.shifted(area["y"], area["x"]) for cell in line])


def _thermometers(sketch: Sketch, constraint: Entry) -> None:
    for line in constraint["thermometers"]:
        sketch.add(Thermo, cells=_cells(sketch, line), slow=bool(constraint.get("slow")))


def _killer_cages(sketch: Sketch, constraint: Entry) -> None:
    for cage in constraint["cages"]:
        sketch.add_cage(_cells(sketch, cage["cells"]), cage.get("value") or None)


def _look_and_say_cages(sketch: Sketch, constraint: Entry) -> None:
    for cage in constraint["cages"]:
        sketch.add(LookAndSay, cells=_cells(sketch, cage["cells"]), says=str(cage.get("value")))


def _drawn_cages(sketch: Sketch, constraint: Entry) -> None:
    for cage in constraint["cages"]:
        sketch.draw(Cage(_cells(sketch, cage["cells"]), as_text(cage.get("value"))))


def _clones(sketch: Sketch, constraint: Entry) -> None:
    for group in constraint["groups"]:
        if len(group) > 1:
            sketch.add(Clone, groups=[(cell,) for cell in _cells(sketch, group)])
        else:
            sketch.ignore("unusable clone clue", _cells(sketch, group), text="the cell has no clone")


def _quadruples(sketch: Sketch, constraint: Entry) -> None:
    for clue in constraint["clues"]:
        corner = Cell(*divmod(clue["corner"], sketch.layout.width + 1))
        around = (corner.shifted(down, right) for down in (0, 1) for right in (0, 1))
        sketch.add(Quadruple, cells=[cell for cell in around if cell in sketch.layout], digits=clue["digits"])


def _arrows(sketch: Sketch, constraint: Entry) -> None:
    for bulb in constraint["bulbsWithArrows"]:
        # A pill is read from the left or from the top, whichever way it was drawn.
        cells = _cells(sketch, sorted(bulb["bulbCells"]))
        for path in bulb["arrows"] or [()]:
            sketch.add_arrow(cells, _cells(sketch, path))


def _little_killers(sketch: Sketch, constraint: Entry) -> None:
    for clue in constraint["clues"]:
        # `diagonal` is -1 if it falls to the right, and 1 if it rises. The clue points into the grid.
        place, right = _outer_cell(sketch, clue), -clue["diagonal"]
        if place.shifted(1, right) in sketch.layout:
            sketch.add_little_killer(place, 1, right, clue.get("value"))
        else:
            sketch.add_little_killer(place, -1, -right, clue.get("value"))


def _drawn_lines(sketch: Sketch, constraint: Entry) -> None:
    style = constraint.get("style", {})
    for line in constraint["lines"]:
        if not is_invisible(style.get("color")):
            points = tuple(bounded((point["y"], point["x"])) for point in line)
            stroke = Stroke(points, as_text(style.get("color")), as_number(style.get("thickness")))
            sketch.draw(stroke, is_hidden=style.get("thickness") == 0)


def _drawn_symbols(sketch: Sketch, constraint: Entry) -> None:
    for symbol in constraint["symbols"]:
        if isinstance(symbol, Mapping):
            x, y = symbol["position"]["x"], symbol["position"]["y"]
            look = symbol.get("params", {})
        else:  # The short form: x, y and perhaps the number of a look that the symbols share.
            x, y = symbol[:2]
            look = constraint["params"][symbol[2] if len(symbol) > 2 else 0]
        figure = Figure(
            bounded((y, x)),
            as_number(look.get("height")) or 2 * as_number(look.get("ry")),
            as_number(look.get("width")) or 2 * as_number(look.get("rx")),
            is_round=look.get("type") == "ellipse",
            angle=as_number(look.get("angle")),
            fill=as_text(look.get("fill")),
            rim=as_text(look.get("stroke")),
            text=as_text(look.get("text")),
        )
        has_hidden_text = is_invisible(figure.fill) or look.get("size") == 0
        sketch.draw(figure, is_hidden=bool(figure.text) and has_hidden_text)


DRAWINGS: Mapping[int, Reader] = {
    2000: _drawn_lines,
    2001: _drawn_cages,
    2002: _drawn_symbols,
}
TABLE: Mapping[int, Reader] = {
    REGIONS: _further_regions,
    10: _flag(Diagonal, direction="falling"),
    11: _flag(Diagonal, direction="rising"),
    12: _flag(AntiKing),
    13: _flag(AntiKnight),
    14: _flag(DisjointGroups),
    16: _global_groups,
    100: _marked_cells(Even),
    101: _marked_cells(Odd),
    102: _marked_cells(Maximum),
    103: _marked_cells(Minimum),
    300: _thermometers,
    301: _killer_cages,
    302: _clones,
    303: _quadruples,
    304: _look_and_say_cages,
    305: _marked_cells(ExtraRegion),
    306: _marked_cells(CountingCircles),
    400: _renbans,
    401: _lines(Whisper),
    402: _lines(Palindrome),
    403: _lines(Between),
    404: _region_sum_lines,
    405: _lines(SequenceLine),
    406: _lines(GroupLine),
    407: _lines(Lockout),
    408: _arrows,
    409: _lines(DoubleArrow),
    500: _little_killers,
    501: _outside_clues(Sandwich),
    502: _x_sums,
    503: _outside_clues(Skyscraper),
    504: _outside_clues(NumberedRoom),
    600: _marked_cells(RowIndexing),
    601: _marked_cells(ColumnIndexing),
    ROWS_AND_COLUMNS: _areas,
    **DRAWINGS,
}
