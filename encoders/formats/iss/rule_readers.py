"""Each constraint of ISS as our rules. `table` says which function reads which name.

A reader takes the context and then the item's arguments, so its signature is the constraint's syntax.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, combinations
from typing import Any, Literal, TypeVar
from urllib.parse import unquote

from encoders.errors import InputError, quoted
from encoders.formats.iss import packing
from encoders.formats.iss.context import Context, number
from encoders.formats.iss.entry import Reader
from encoders.model.cell import REGION, Cell, Cells, names
from encoders.model.layout import rectangles, usual_box_shape
from encoders.model.rule import Rule
from encoders.rules.bases import CellsRule, LineRule
from encoders.rules.digits.cages import Contains, CountDistinct, Killer, LookAndSay, Quadruple, Rellik
from encoders.rules.digits.clones import Clone, SameValues
from encoders.rules.digits.doppelganger import Doppelganger
from encoders.rules.digits.givens import PencilMarks
from encoders.rules.digits.houses import Diagonal, DisjointGroups, ExtraRegion, Windoku
from encoders.rules.digits.indexing import ColumnIndexing, RowIndexing
from encoders.rules.digits.lines import Lockout, Whisper
from encoders.rules.digits.outside import LittleKiller, Outside
from encoders.rules.digits.pairs import Pair
from encoders.rules.digits.patterns import Automaton, Regex, Table
from encoders.rules.digits.ranks import FullRank, NoRankTies
from encoders.rules.digits.sandwiches import Sandwich
from encoders.rules.digits.sums import EqualSums, PillArrow, Sum
from encoders.rules.digits.whole_grid import ConnectedValues
from encoders.rules.layered.chaos import ChaosArrow, ChaosCount, DifferentRegions, RegionCount, SameRegion

Meaning = TypeVar("Meaning")
Side = Literal["left", "right", "top", "bottom"]

_COUNTS_START = {"": True, "0": True, "1": False}
"""By the offset of a chaos clue."""

_unpack_automaton = lru_cache(maxsize=32)(packing.unpack_automaton)


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(number, text.split("_")))


def _choose(word: str, meanings: Mapping[str, Meaning]) -> Meaning:
    if word not in meanings:
        raise InputError(f"expected one of {', '.join(map(repr, meanings))}, found {quoted(word)}")
    return meanings[word]


def _split(words: Sequence[str], is_separator: Callable[[str], bool]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if is_separator(word):
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def _segments(context: Context, words: Sequence[str]) -> tuple[Cells, ...]:
    """Segments are parted by a dash."""
    if not words:
        return ()
    return tuple(context.cells(part) for part in _split(words, lambda word: word == "-"))


def _named_lines(words: Sequence[str]) -> list[list[str]]:
    """Lines are parted by an empty argument, or by a label that begins with an underscore."""
    return [part for part in _split(words, lambda word: word[:1] in ("", "_")) if part]


def _without_repeats(cells: Cells) -> Cells:
    return tuple(dict.fromkeys(cells))


def _are_region_cells(cells: Cells) -> bool:
    return {cell.group for cell in cells} == {REGION}


def _on_grid(cells: Cells) -> Cells:
    """The grid's cells in place of those that hold the numbers of their regions."""
    return tuple(cell._replace(group="") if cell.group == REGION else cell for cell in cells)


def no_arguments(rule_class: type[Rule]) -> Reader:
    return lambda context: [rule_class()]


def cells_only(rule_class: type[CellsRule | LineRule]) -> Reader:
    return lambda context, *words: [rule_class(context.cells(words))]


def _value_and_cells(
    rule_class: Callable[..., Rule], field: str, parse: Callable[[str], object], **settings: object
) -> Reader:
    """The argument before the cells is the value of one field, as in `.RellikCage~5~R1C1~R1C2`."""

    def read(context: Context, value: str, *words: str) -> list[Rule]:
        return [rule_class(context.cells(words), **{field: parse(value)}, **settings)]

    return read


lockout = _value_and_cells(Lockout, "gap", number)
rellik = _value_and_cells(Rellik, "total", number)
look_and_say = _value_and_cells(LookAndSay, "says", str)
at_least = _value_and_cells(Contains, "digits", _numbers)
exactly = _value_and_cells(Contains, "digits", _numbers, exactly=True)


def given(context: Context, *words: str) -> list[Rule]:
    """Each word is a cell and its digits, such as `R1C2_1_2`. A cell that comes twice must satisfy both."""
    marks: dict[Cell, tuple[int, ...]] = {}
    for word in words:
        name, *numerals = word.split("_")
        cell, digits = context.cell(name), tuple(map(number, numerals))
        marks[cell] = tuple(digit for digit in digits if digit in marks.get(cell, digits))
    return [PencilMarks(marks)]


def indexing(context: Context, axis: str, *words: str) -> list[Rule]:
    classes: dict[str, type[CellsRule]] = {"R": RowIndexing, "C": ColumnIndexing}
    return [_choose(axis, classes)(context.cells(words))]


def windoku(context: Context) -> list[Rule]:
    if context.box_shape != usual_box_shape(context.layout.height, context.layout.width):
        raise InputError("it cannot be read together with a .RegionSize")
    return [Windoku()]


def ties(context: Context, setting: str) -> list[Rule]:
    """Only "none" is a rule of its own. The others reach each full-rank clue through the context."""
    is_rule = _choose(setting, {"none": True, "any": False, "only-unclued": False})
    return [NoRankTies()] if is_rule else []


def diagonal(context: Context, slope: str) -> list[Rule]:
    return [_choose(slope, {"1": Diagonal("rising"), "-1": Diagonal("falling")})]


def disjoint_sets(context: Context) -> list[Rule]:
    """ISS goes by the usual boxes, even where the puzzle has none."""
    layout = context.layout
    boxes = rectangles(layout.height, layout.width, context.box_shape) if context.box_shape else ()
    if boxes and boxes == layout.boxes:
        return [DisjointGroups()]
    return [ExtraRegion(group) for group in zip(*boxes, strict=True)]


def doppelganger(context: Context) -> list[Rule]:
    # ISS names a group for the way it is laid out, so the row of cells "DGR" belongs to the columns.
    cells_of = context.layout.cells_of
    rule = Doppelganger(rows_lack=cells_of("dgc"), columns_lack=cells_of("dgr"), boxes_lack=cells_of("dgb"))
    if "dgz" in context.layout.extra:
        return [rule, PencilMarks({Cell(1, 1, "dgz"): (0,)})]
    return [rule]


def connected_values(context: Context, prefix: str, digits: str, area: str = "") -> list[Rule]:
    group = context.group_name(prefix)
    if group in context.widths and context.layout.extra[group][1] > context.widths[group]:
        raise InputError(f"the cells of {prefix} must fill a rectangle")
    return [ConnectedValues(digits=_numbers(digits), area=number(area) if area else None, within=group)]


def neighbours(rule_class: type[Pair], **settings: Any) -> Reader:
    """One item may list many cells. It marks each two of them that are neighbours."""

    def read(context: Context, *words: str) -> list[Rule]:
        cells = context.cells(words)
        pairs = [pair for pair in all_pairs(cells) if context.are_neighbours(*pair)]
        if not pairs:
            raise InputError(f"no two of {names(cells)} are neighbours")
        return [rule_class(pair, **settings) for pair in pairs]

    return read


def whisper(context: Context, first: str, *words: str) -> list[Rule]:
    if first.isdecimal():
        return [Whisper(context.cells(words), gap=number(first))]
    return [Whisper(context.cells([first, *words]), gap=5)]


def pill_arrow(context: Context, pill_size: str, *words: str) -> list[Rule]:
    cells, size = context.cells(words), number(pill_size)
    return [PillArrow(cells[size:], pill=tuple(sorted(cells[:size])))]


def all_different(context: Context, *words: str) -> list[Rule]:
    cells = _without_repeats(context.cells(words))
    if _are_region_cells(cells):
        return [DifferentRegions(_on_grid(cells))]
    return [ExtraRegion(cells)]


def cage(context: Context, written_total: str, *words: str) -> list[Rule]:
    """A total of 0 is none, and a cell that is listed twice counts twice in the total."""
    cells, total = context.cells(words), number(written_total or "0")
    distinct = _without_repeats(cells)
    if total == 0:
        return [Killer(distinct)]
    if distinct == cells:
        return [Killer(cells, total)]
    return [Killer(distinct), Sum(cells, total)]


def weighted_sum(context: Context, total_and_weights: str, *words: str) -> list[Rule]:
    total, _, weights = total_and_weights.partition("_=_")
    return [Sum(context.cells(words), number(total), _numbers(weights) if weights else ())]


def equal_sum(context: Context, *words: str) -> list[Rule]:
    return [EqualSums(_segments(context, words))]


def quad(context: Context, top_left: str, *digits: str) -> list[Rule]:
    cells = tuple(context.moved(context.cell(top_left), down, right) for down in (0, 1) for right in (0, 1))
    return [Quadruple(cells, tuple(map(number, digits)))]


def count_distinct(context: Context, counter: str, *words: str) -> list[Rule]:
    cells = _without_repeats(context.cells(words))
    if _are_region_cells(cells):
        return [RegionCount(_on_grid(cells), context.cell(counter))]
    return [CountDistinct(cells, context.cell(counter))]


def same_values(context: Context, sets: str, *words: str) -> list[Rule]:
    cells = context.cells(words)
    size = max(1, len(cells) // max(1, number(sets)))
    if size > 1 and size * number(sets) != len(cells):
        raise InputError(f"{len(cells)} cells do not make {sets} equal sets")
    if size == 1 and _are_region_cells(cells):
        return [SameRegion(_on_grid(cells))]
    groups = tuple(cells[first : first + size] for first in range(0, len(cells), size))
    return [Clone(groups) if size == 1 else SameValues(groups)]


def _outside_clues(line: str, forward: str, backward: str) -> list[tuple[Side, int, int]]:
    """The side, line and number of each clue. `R3~10~` has one, to the left of row 3."""
    match = re.fullmatch(r"([RC])(\d{1,3})", line)
    if not match:
        raise InputError(f"{quoted(line)} is not a row or a column")
    clues: dict[Side, str]
    clues = {"left": forward, "right": backward} if match[1] == "R" else {"top": forward, "bottom": backward}
    return [(side, int(match[2]), number(clue)) for side, clue in clues.items() if clue]


def outside(rule_class: type[Outside]) -> Reader:
    def read(context: Context, line: str, forward: str, backward: str = "") -> list[Rule]:
        return [rule_class(*clue) for clue in _outside_clues(line, forward, backward)]

    return read


def full_rank(context: Context, line: str, forward: str, backward: str = "") -> list[Rule]:
    return [
        FullRank(*clue, may_tie=context.ranks_may_tie) for clue in _outside_clues(line, forward, backward)
    ]


def sandwich(context: Context, total: str, line: str) -> list[Rule]:
    return [Sandwich(*clue) for clue in _outside_clues(line, total, "")]


def little_killer(context: Context, total: str, name: str) -> list[Rule]:
    """The start's side of the grid gives the direction."""
    start = context.cell(name)
    if start.column == 1:
        return [LittleKiller(start, "down-right", number(total))]
    if start.row == 1:
        return [LittleKiller(start, "down-left", number(total))]
    if start.column == context.layout.width:
        return [LittleKiller(start, "up-left", number(total))]
    return [LittleKiller(start, "up-right", number(total))]


def chaos_arrow(context: Context, cell: str, offset: str = "", *words: str) -> list[Rule]:
    arms = tuple(map(_on_grid, _segments(context, words)))
    return [ChaosArrow(context.cell(cell), arms, _choose(offset, _COUNTS_START))]


def chaos_count(context: Context, cell: str, offset: str = "", *words: str) -> list[Rule]:
    counted = _on_grid(context.cells(word for word in words if word != "-"))
    return [ChaosCount(context.cell(cell), counted, _choose(offset, _COUNTS_START))]


def all_pairs(cells: Cells) -> Iterable[tuple[Cell, Cell]]:
    return combinations(cells, 2)


def pair_table(pairs_of: Callable[[Cells], Iterable[Cells]], is_legacy: bool = False) -> Reader:
    """The key has a bit for each two digits that are allowed. In a legacy key, `-` and `_` change places."""

    def read(context: Context, key: str, *words: str) -> list[Rule]:
        if is_legacy:
            key = key.translate(str.maketrans("-_", "_-"))
        digits = context.layout.digits
        places = [divmod(bit, len(digits)) for bit in packing.set_bits(key)]
        allowed = tuple((digits[first], digits[second]) for first, second in places if first < len(digits))
        pairs = tuple(pair for line in _named_lines(words) for pair in pairs_of(context.cells(line)))
        return [Table(pairs, allowed)] if pairs else []

    return read


def regex(context: Context, packed: str, *words: str) -> list[Rule]:
    pattern = unquote(packed) if "%" in packed else packing.unpack_bytes(packed).decode("latin-1")
    return [Regex(tuple(map(context.cells, _named_lines(words))), pattern)]


def nfa(context: Context, packed: str, *words: str) -> list[Rule]:
    rules: list[Rule] = []
    for line in _named_lines(words):
        segments = _segments(context, line)
        cells = tuple(cell for segment in segments for cell in segment)
        breaks = tuple(accumulate(map(len, segments[:-1])))
        rules.append(Automaton((cells,), breaks=breaks, **_unpack_automaton(packed, context.layout.digits)))
    return rules
