"""Each constraint of f-puzzles, with the class of rule that it is read as and written from.

The table is at the end of the file. A rule is looked up by its exact class: a subclass may mean something
else, so it is never written as its parent.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from encoders.formats.links.fpuzzles import negative
from encoders.formats.links.fpuzzles.constraint import (
    Constraint,
    R,
    Value,
    cell_name,
    cell_names,
    cells_of,
    clues,
    flag,
    lines,
    lines_of,
    marked_cells,
    outside_clues,
    parse_cells,
    value_of,
    write_flag,
)
from encoders.formats.links.sketch import Entry, Sketch, whole_number
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.box_path.rule import BoxPath
from encoders.rules.digits.cages import Killer, Quadruple
from encoders.rules.digits.cells import Even, Maximum, Minimum, Odd
from encoders.rules.digits.clones import Clone
from encoders.rules.digits.givens import Givens, PencilMarks
from encoders.rules.digits.houses import Diagonal, DisjointGroups, ExtraRegion, Windoku
from encoders.rules.digits.indexing import BoxIndexing, ColumnIndexing, RowIndexing
from encoders.rules.digits.lines import (
    Between,
    Entropic,
    Lockout,
    Modular,
    Nabner,
    Palindrome,
    Renban,
    Thermo,
    Whisper,
)
from encoders.rules.digits.outside import LittleKiller, Skyscraper, XSum
from encoders.rules.digits.pairs import (
    XV,
    BlackDot,
    GreaterThan,
    NegativeKropki,
    NegativeXV,
    NonConsecutive,
    WhiteDot,
)
from encoders.rules.digits.sandwiches import Sandwich
from encoders.rules.digits.sums import Arrow, DoubleArrow, PillArrow, RegionSumLine, Zipper
from encoders.rules.digits.whole_grid import AntiKing, AntiKnight

OPTIONAL_ARROW = "gridproofOptionalArrow"
"""Our own tag on a thermometer that stands for a Box Path arrow which the path need not take."""
WHISPER_TAGS = {0: "German Whispers", 1: "Dutch Whispers"}
"""By `Whisper.shortfall`. The add-on deletes a whisper of any other gap."""

_XV_TOTALS = {"V": 5, "X": 10, "XV": 15}
_XV_LETTERS = {5: "V", 10: "X"}
"""What is written. The editor itself has no mark for 15."""
_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


def _entry(cells: Sequence[Cell], value: object = None, default: object = None) -> Entry:
    if value == default:
        return {"cells": cell_names(cells)}
    return {"cells": cell_names(cells), "value": str(value)}


def _read_disjoint_groups(sketch: Sketch, _: object) -> None:
    if sketch.layout.boxes == Layout(sketch.layout.height).boxes:
        sketch.add(DisjointGroups)
    else:
        reason = "solvers disagree on its meaning in irregular regions"
        sketch.ignore("unusable disjoint-groups clue", text=reason)


def _read_killer(sketch: Sketch, entry: Entry) -> None:
    sketch.add_cage(cells_of(entry), entry.get("value"))


def _write_killer(cage: Killer, _: Puzzle) -> Value:
    return [_entry(cage.cells, cage.total)]


def _read_extra_region(sketch: Sketch, entry: Entry) -> None:
    sketch.add(ExtraRegion, cells=cells_of(entry))


def _write_extra_region(region: ExtraRegion, _: Puzzle) -> Value:
    return [_entry(region.cells)]


def _dots(key: str, rule_class: type[R], usual: int) -> Constraint[R]:
    """The key is also the name of the rule's field for the dot's number. The usual number is left out."""

    def read(sketch: Sketch, entry: Entry) -> None:
        sketch.add(rule_class, cells=cells_of(entry), **{key: value_of(entry, default=usual)})

    def write(dot: Any, _: Puzzle) -> Value:
        return [_entry(dot.cells, getattr(dot, key), default=usual)]

    return clues(key, rule_class, read, write)


def _read_xv(sketch: Sketch, entry: Entry) -> None:
    if value := entry.get("value"):
        sketch.add(XV, cells=cells_of(entry), total=_XV_TOTALS.get(str(value).upper(), value))
    else:
        sketch.ignore("empty XV mark", cells_of(entry))


def _write_xv(mark: XV, _: Puzzle) -> Value | None:
    if mark.total not in _XV_LETTERS:
        return None
    return [_entry(mark.cells, _XV_LETTERS[mark.total])]


def _read_quadruple(sketch: Sketch, entry: Entry) -> None:
    if values := entry.get("values"):
        sketch.add(Quadruple, cells=cells_of(entry), digits=[whole_number(value) for value in values])
    else:
        sketch.ignore("empty quadruple", cells_of(entry))


def _write_quadruple(quadruple: Quadruple, _: Puzzle) -> Value | None:
    if quadruple.exactly:
        return None
    return [{"cells": cell_names(quadruple.cells), "values": quadruple.digits}]


def _read_clone(sketch: Sketch, entry: Entry) -> None:
    sketch.add(Clone, groups=(cells_of(entry), parse_cells(entry["cloneCells"])))


def _write_clone(clone: Clone, _: Puzzle) -> Value:
    original, *copies = clone.groups
    return [{"cells": cell_names(original), "cloneCells": cell_names(copy)} for copy in copies]


def _read_arrow(sketch: Sketch, entry: Entry) -> None:
    for line in lines_of(entry) or [()]:
        sketch.add_arrow(cells_of(entry), line)


def _write_arrow(arrow: Arrow, _: Puzzle) -> Value:
    return [{"cells": cell_names(arrow.cells[:1]), "lines": [cell_names(arrow.cells)]}]


def _write_pill_arrow(arrow: PillArrow, _: Puzzle) -> Value:
    start = min(arrow.pill, key=arrow.cells[0].distance)
    return [{"cells": cell_names(arrow.pill), "lines": [cell_names([start, *arrow.cells])]}]


def _read_little_killer(sketch: Sketch, entry: Entry) -> None:
    down, right = _DIRECTIONS[entry["direction"]]
    sketch.add_little_killer(Cell.parse(entry["cell"]), down, right, entry.get("value"))


def _write_little_killer(clue: LittleKiller, puzzle: Puzzle) -> Value:
    initials = "".join(word[0] for word in clue.direction.upper().split("-"))
    diagonal = _entry(clue.cells(puzzle.layout), clue.total)
    return [{**diagonal, "cell": cell_name(clue.place()), "direction": initials}]


def _read_whisper(sketch: Sketch, entry: Entry) -> None:
    for line in lines_of(entry):
        sketch.add(Whisper, cells=line, gap=value_of(entry, default=None))


def _write_whisper(whisper: Whisper, puzzle: Puzzle) -> Value:
    return [{"lines": [cell_names(whisper.cells)], "value": str(whisper.least_gap(puzzle.layout))}]


def _whisper_tag(whisper: Whisper, layout: Layout) -> str | None:
    return WHISPER_TAGS.get(whisper.shortfall(layout))


def _write_box_path_arrows(path: BoxPath, _: Puzzle) -> Value:
    tags = {OPTIONAL_ARROW: True} if path.arrows_are == "allowed" else {}
    return [{"lines": [cell_names(arrow)], **tags} for arrow in path.arrows]


def _diagonal(key: str, direction: str) -> Constraint[Diagonal]:
    row = flag(key, Diagonal, direction=direction)
    return row.only_if(lambda diagonal, _: diagonal.direction in (direction, "both"))


def _has_usual_boxes(_: Rule, puzzle: Puzzle) -> bool:
    return puzzle.layout == Layout(puzzle.layout.height)


def _has_usual_gap(lockout: Lockout, puzzle: Puzzle) -> bool:
    return lockout.least_gap(puzzle.layout) == puzzle.layout.height // 2


def _is_the_only_one(rule: Rule, puzzle: Puzzle) -> bool:
    """Two such rules would be read back as one, in which neighbouring marks exempt each other."""
    return len([other for other in puzzle.rules if type(other) is type(rule)]) == 1


_WHISPERS = clues("whispers", Whisper, _read_whisper, _write_whisper).as_extension(*WHISPER_TAGS.values())

TABLE: Sequence[Constraint[Any]] = (
    _diagonal("diagonal+", "rising"),
    _diagonal("diagonal-", "falling"),
    flag("antiknight", AntiKnight),
    flag("antiking", AntiKing),
    Constraint("disjointgroups", DisjointGroups, _read_disjoint_groups, write_flag).only_if(_has_usual_boxes),
    marked_cells("odd", Odd),
    marked_cells("even", Even),
    marked_cells("minimum", Minimum).only_if(_is_the_only_one),
    marked_cells("maximum", Maximum).only_if(_is_the_only_one),
    lines("thermometer", Thermo, slow=False),
    lines("palindrome", Palindrome),
    lines("betweenline", Between),
    outside_clues("sandwichsum", Sandwich),
    clues("killercage", Killer, _read_killer, _write_killer),
    clues("extraregion", ExtraRegion, _read_extra_region, _write_extra_region),
    _dots("difference", WhiteDot, usual=1),
    _dots("ratio", BlackDot, usual=2),
    clues("xv", XV, _read_xv, _write_xv),
    clues("quadruple", Quadruple, _read_quadruple, _write_quadruple),
    clues("clone", Clone, _read_clone, _write_clone),
    clues("arrow", Arrow, _read_arrow, _write_arrow),
    clues("littlekillersum", LittleKiller, _read_little_killer, _write_little_killer),
    # These share a key with a row above, which reads it.
    Constraint("arrow", PillArrow, None, _write_pill_arrow),
    Constraint("thermometer", BoxPath, None, _write_box_path_arrows, is_only_a_picture=True),
    # `negative.read` reads these together, after the dots.
    Constraint("nonconsecutive", NonConsecutive, None, negative.write_non_consecutive),
    Constraint("nonconsecutive", NegativeKropki, None, negative.write_differences),
    Constraint("negative", NegativeKropki, None, negative.write_ratios),
    Constraint("negative", NegativeXV, None, negative.write_xv),
    # The community's extensions.
    lines("slowthermometer", Thermo, slow=True).as_extension("Slow Thermometer"),
    lines("renban", Renban).as_extension("Renban"),
    lines("regionsumline", RegionSumLine, pooled=False).as_extension("Region Sum Line"),
    lines("entropicline", Entropic).as_extension("Entropic Line"),
    lines("modularline", Modular, modulus=3).as_extension("Modular Line"),
    lines("nabner", Nabner).as_extension("Nabner"),
    lines("zipperline", Zipper).as_extension("Zipper Line"),
    lines("doublearrow", DoubleArrow).as_extension("Double Arrow"),
    lines("lockout", Lockout).only_if(_has_usual_gap).as_extension(),
    replace(_WHISPERS, choose_tag=_whisper_tag),
    marked_cells("rowindexer", RowIndexing, in_lists=True).as_extension("Row Indexer"),
    marked_cells("columnindexer", ColumnIndexing, in_lists=True).as_extension("Column Indexer"),
    marked_cells("boxindexer", BoxIndexing, in_lists=True).as_extension("Box Indexer"),
    outside_clues("xsum", XSum).as_extension("X Sum"),
    outside_clues("skyscraper", Skyscraper).as_extension("Skyscraper"),
)

IN_THE_GRID = (Givens, PencilMarks)
"""These have no key. The format keeps them in the entries of the cells."""


def constraints_for(rule: R) -> list[Constraint[R]]:
    return [constraint for constraint in TABLE if constraint.rule_class is type(rule)]


def stand_ins(rule: Rule, layout: Layout) -> list[Rule]:
    """The rule as the link shows it, which is how its prose must name it. The format has no > sign."""
    if type(rule) is Windoku:
        return [ExtraRegion(window) for window in rule.groups(layout)]
    if type(rule) is GreaterThan and not rule.rule_id:  # Other rules may read its cells in order.
        return [Thermo(rule.cells[::-1])]
    return [rule]
