"""Each constraint of Interactive Sudoku Solver, as our rules."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, combinations, pairwise
from typing import Any
from urllib.parse import unquote

from encoders.errors import InputError, quoted
from encoders.formats import iss_lines, iss_packing
from encoders.formats.iss_scope import Scope
from encoders.model.cell import REGION, Cell, Cells, names
from encoders.model.layout import rectangles, usual_box_shape
from encoders.model.rule import Rule
from encoders.rules.registry import rule

Reader = Callable[..., Iterable[Rule]]
"""Takes the scope, then the constraint's arguments."""


def number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise InputError(f"expected a number, found {quoted(text)}")
    return int(text)


def _numbers(text: str) -> list[int]:
    return list(map(number, text.split("_")))


def _split(written: Sequence[str], is_separator: Callable[[str], bool]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in written:
        if is_separator(word):
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def _segments(scope: Scope, written: Sequence[str]) -> list[Cells]:
    return [scope.cells(part) for part in _split(written, "-".__eq__)] if written else []


def _named_lines(written: Sequence[str]) -> list[list[str]]:
    """Lines are parted by an empty argument, or by a label that begins with an underscore."""
    return [part for part in _split(written, lambda word: word[:1] in ("", "_")) if part]


def _on_grid(cells: Iterable[Cell]) -> Cells:
    return tuple(cell._replace(group="") if cell.group == REGION else cell for cell in cells)


def _are_regions(cells: Cells) -> bool:
    return {cell.group for cell in cells} == {REGION}


def _fixed(kind: str, **fields: Any) -> Reader:
    return lambda scope: [rule(kind, **fields)]


def _of_cells(kind: str) -> Reader:
    return lambda scope, *cells: [rule(kind, cells=scope.cells(cells))]


def _of_value(kind: str, key: str, read: Callable[[str], object] = number, **fields: Any) -> Reader:
    return lambda scope, value, *cells: [rule(kind, cells=scope.cells(cells), **{key: read(value)}, **fields)]


def _of_neighbours(kind: str, **fields: Any) -> Reader:
    def read(scope: Scope, *written: str) -> list[Rule]:
        cells = scope.cells(written)
        if not (pairs := [pair for pair in combinations(cells, 2) if scope.are_neighbours(*pair)]):
            raise InputError(f"no two of {names(cells)} are neighbours")
        return [rule(kind, cells=pair, **fields) for pair in pairs]

    return read


def _outside(kind: str) -> Reader:
    def read(scope: Scope, line: str, forward: str, backward: str = "") -> Iterator[Rule]:
        if not (match := re.fullmatch(r"([RC])(\d{1,3})", line)):
            raise InputError(f"{quoted(line)} is not a row or a column")
        ties = {"may_tie": scope.ranks_may_tie} if kind == "full-rank" else {}
        sides = ("left", "right") if match[1] == "R" else ("top", "bottom")
        for side, clue in zip(sides, (forward, backward), strict=True):
            if clue:
                yield rule(kind, side=side, line=int(match[2]), clue=number(clue), **ties)

    return read


def _given(scope: Scope, *written: str) -> list[Rule]:
    marks: dict[Cell, list[int]] = {}
    for name, *words in (word.split("_") for word in written):
        cell, digits = scope.cell(name), list(map(number, words))
        marks[cell] = [digit for digit in digits if digit in marks.get(cell, digits)]
    return [rule("pencil-marks", marks=marks)]


def _whisper(scope: Scope, first: str, *cells: str) -> list[Rule]:
    if first.isdecimal():
        return [rule("whisper", cells=scope.cells(cells), gap=number(first))]
    return [rule("whisper", cells=scope.cells([first, *cells]), gap=5)]


def _sum(scope: Scope, spec: str, *cells: str) -> list[Rule]:
    total, _, weights = spec.partition("_=_")
    return [
        rule(
            "sum", cells=scope.cells(cells), total=number(total), weights=_numbers(weights) if weights else ()
        )
    ]


def _cage(scope: Scope, written_total: str, *written: str) -> list[Rule]:
    """A total of 0 is none, and a cell that is listed twice counts twice in the total."""
    cells, total = scope.cells(written), number(written_total or "0") or None
    if total is None or len(set(cells)) == len(cells):
        return [rule("killer", cells=tuple(dict.fromkeys(cells)), total=total)]
    return [*_cage(scope, "", *written), rule("sum", cells=cells, total=total)]


def _sum_line(scope: Scope, total: str, *written: str) -> list[Rule]:
    loop = written[-1:] == ("LOOP",)
    cells = scope.cells(written[:-1] if loop else written)
    return [iss_lines.sum_line(cells, number(total), loop, scope.layout)]


def _pill_arrow(scope: Scope, size: str, *written: str) -> list[Rule]:
    cells = scope.cells(written)
    return [rule("pill-arrow", pill=sorted(cells[: number(size)]), cells=cells[number(size) :])]


def _little_killer(scope: Scope, total: str, name: str) -> list[Rule]:
    """The start's side of the grid gives the direction."""
    start, layout = scope.cell(name), scope.layout
    sides = {
        "down-right": start.column == 1,
        "down-left": start.row == 1,
        "up-left": start.column == layout.width,
        "up-right": True,
    }
    return [rule("little-killer", start=start, direction=next(filter(sides.get, sides)), total=number(total))]


def _quad(scope: Scope, corner: str, *digits: str) -> list[Rule]:
    cells = [scope.moved(scope.cell(corner), down, right) for down in (0, 1) for right in (0, 1)]
    return [rule("quadruple", cells=cells, digits=list(map(number, digits)))]


def _all_different(scope: Scope, *written: str) -> list[Rule]:
    cells = tuple(dict.fromkeys(scope.cells(written)))
    return [
        rule("different-regions", cells=_on_grid(cells))
        if _are_regions(cells)
        else rule("extra-region", cells=cells)
    ]


def _same_values(scope: Scope, sets: str, *written: str) -> list[Rule]:
    cells = scope.cells(written)
    size = max(1, len(cells) // max(1, number(sets)))
    if size > 1 and size * number(sets) != len(cells):
        raise InputError(f"{len(cells)} cells do not make {sets} equal sets")
    if size == 1 and _are_regions(cells):
        return [rule("same-region", cells=_on_grid(cells))]
    groups = [cells[first : first + size] for first in range(0, len(cells), size)]
    return [rule("clone" if size == 1 else "same-values", groups=groups)]


def _count_distinct(scope: Scope, counter: str, *written: str) -> list[Rule]:
    cells = tuple(dict.fromkeys(scope.cells(written)))
    if _are_regions(cells):
        return [rule("region-count", counter=scope.cell(counter), cells=_on_grid(cells))]
    return [rule("count-distinct", counter=scope.cell(counter), cells=cells)]


def _connected(scope: Scope, prefix: str, digits: str, area: str = "") -> list[Rule]:
    group = scope.group_name(prefix)
    if group in scope.widths and scope.layout.extra[group][1] > scope.widths[group]:
        raise InputError(f"the cells of {prefix} must fill a rectangle")
    return [
        rule("connected-values", digits=_numbers(digits), area=number(area) if area else None, within=group)
    ]


def _pairs(all_pairs: bool, is_legacy: bool) -> Reader:
    def read(scope: Scope, key: str, *written: str) -> list[Rule]:
        digits = scope.layout.digits
        bits = iss_packing.set_bits(key.translate(str.maketrans("-_", "_-")) if is_legacy else key)
        allowed = [
            (digits[bit // len(digits)], digits[bit % len(digits)]) for bit in bits if bit < len(digits) ** 2
        ]
        lines = map(scope.cells, _named_lines(written))
        pairs = [pair for line in lines for pair in (combinations(line, 2) if all_pairs else pairwise(line))]
        return [rule("table", lines=pairs, allowed=allowed)] if pairs else []

    return read


def _regex(scope: Scope, packed: str, *written: str) -> list[Rule]:
    pattern = unquote(packed) if "%" in packed else iss_packing.unpack_bytes(packed).decode("latin-1")
    return [rule("regex", lines=list(map(scope.cells, _named_lines(written))), pattern=pattern)]


def _nfa(scope: Scope, packed: str, *written: str) -> Iterator[Rule]:
    for line in _named_lines(written):
        segments = _segments(scope, line)
        breaks = list(accumulate(map(len, segments[:-1])))
        yield rule(
            "automaton", lines=[sum(segments, ())], breaks=breaks, **_automaton(packed, scope.layout.digits)
        )


_automaton = lru_cache(maxsize=32)(iss_packing.unpack_automaton)


def _chaos(kind: str) -> Reader:
    def read(scope: Scope, cell: str, offset: str = "", *written: str) -> list[Rule]:
        arms = list(map(_on_grid, _segments(scope, written)))
        counted = {"arms": arms} if kind == "chaos-arrow" else {"cells": sum(arms, ())}
        return [
            rule(
                kind,
                cell=scope.cell(cell),
                counts_start=_choose(offset, {"": True, "0": True, "1": False}),
                **counted,
            )
        ]

    return read


def _doppelganger(scope: Scope) -> Iterator[Rule]:
    # ISS names a group for the way it is laid out, so the row of cells "DGR" belongs to the columns.
    shown = {
        key: scope.layout.cells_of(group)
        for key, group in [("rows_lack", "dgc"), ("columns_lack", "dgr"), ("boxes_lack", "dgb")]
    }
    yield rule("doppelganger", **shown)
    if "dgz" in scope.layout.extra:
        yield rule("pencil-marks", marks={Cell(1, 1, "dgz"): [0]})


def _windoku(scope: Scope) -> list[Rule]:
    layout = scope.layout
    if scope.box_shape != usual_box_shape(layout.height, layout.width):
        raise InputError("it cannot be read together with a .RegionSize")
    return [rule("windoku")]


def _disjoint_sets(scope: Scope) -> list[Rule]:
    """ISS goes by the usual boxes, even where the puzzle has none."""
    layout = scope.layout
    boxes = rectangles(layout.height, layout.width, scope.box_shape) if scope.box_shape else ()
    if boxes and boxes == layout.boxes:
        return [rule("disjoint-groups")]
    return [rule("extra-region", cells=group) for group in zip(*boxes, strict=True)]


def _choose(written: str, options: Mapping[str, Any]) -> Any:
    if written not in options:
        raise InputError(f"expected one of {', '.join(map(repr, options))}, found {quoted(written)}")
    return options[written]


_INDEXING = {"R": "row-indexing", "C": "column-indexing"}
_TIES = {"none": ["no-rank-ties"], "any": [], "only-unclued": []}

READERS: dict[str, Reader] = {
    "AllDifferent": _all_different,
    "AntiConsecutive": _fixed("non-consecutive"),
    "AntiKing": _fixed("anti-king"),
    "AntiKnight": _fixed("anti-knight"),
    "AntiTaxicab": _fixed("anti-taxicab"),
    "Arrow": _of_cells("arrow"),
    "Between": _of_cells("between"),
    "Binary": _pairs(all_pairs=False, is_legacy=True),
    "BinaryX": _pairs(all_pairs=True, is_legacy=True),
    "BlackDot": _of_neighbours("black-dot"),
    "Cage": _cage,
    "ChaosArrow": _chaos("chaos-arrow"),
    "ChaosCount": _chaos("chaos-count"),
    "ConnectedValues": _connected,
    "ContainAtLeast": _of_value("contains", "digits", _numbers),
    "ContainExact": _of_value("contains", "digits", _numbers, exactly=True),
    "CountDistinct": _count_distinct,
    "CountingCircles": _of_cells("counting-circles"),
    "Diagonal": lambda scope, way: [
        rule("diagonal", direction=_choose(way, {"1": "rising", "-1": "falling"}))
    ],
    "DisjointSets": _disjoint_sets,
    "Doppelganger": _doppelganger,
    "DoubleArrow": _of_cells("double-arrow"),
    "DutchFlatmates": _fixed("dutch-flatmates"),
    "Entropic": lambda scope, *cells: iss_lines.entropic(scope.cells(cells)),
    "EqualSum": lambda scope, *cells: [rule("equal-sums", groups=_segments(scope, cells))],
    "EqualityCage": _of_cells("equality-cage"),
    "FullRank": _outside("full-rank"),
    "FullRankTies": lambda scope, ties: list(map(rule, _choose(ties, _TIES))),
    "Given": _given,
    "GlobalEntropy": _fixed("global-entropy"),
    "GlobalMod": _fixed("global-modular"),
    "GreaterThan": _of_neighbours("greater-than"),
    "HiddenSkyscraper": _outside("hidden-skyscraper"),
    "Indexing": lambda scope, way, *cells: _of_cells(_choose(way, _INDEXING))(scope, *cells),
    "LittleKiller": _little_killer,
    "Lockout": _of_value("lockout", "gap"),
    "LookAndSay": _of_value("look-and-say", "says", str),
    "Lunchbox": lambda scope, total, *cells: [iss_lines.lunchbox(scope.cells(cells), number(total))],
    "Modular": lambda scope, modulus, *cells: iss_lines.modular(scope.cells(cells), number(modulus)),
    "NFA": _nfa,
    "NumberedRoom": _outside("numbered-room"),
    "Pair": _pairs(all_pairs=False, is_legacy=False),
    "PairX": _pairs(all_pairs=True, is_legacy=False),
    "Palindrome": _of_cells("palindrome"),
    "PillArrow": _pill_arrow,
    "Quad": _quad,
    "Regex": _regex,
    "RegionSameValues": _fixed("same-digits-in-houses"),
    "RegionSumLine": lambda scope, *cells: iss_lines.region_sum_line(scope.cells(cells), scope.layout),
    "RellikCage": _of_value("rellik", "total"),
    "Renban": lambda scope, *cells: [iss_lines.renban(scope.cells(cells))],
    "SameValues": _same_values,
    "Sandwich": lambda scope, total, line: _outside("sandwich")(scope, line, total),
    "SearchPriority": lambda scope, *_: [],  # A hint to ISS's search, and no rule.
    "Skyscraper": _outside("skyscraper"),
    "StrictKropki": _fixed("negative-kropki"),
    "StrictXV": _fixed("negative-xv"),
    "Sum": _sum,
    "SumLine": _sum_line,
    "Thermo": _of_cells("thermo"),
    "V": _of_neighbours("xv", total=5),
    "ValueIndexing": _of_cells("value-indexing"),
    "Whisper": _whisper,
    "WhiteDot": _of_neighbours("white-dot"),
    "Windoku": _windoku,
    "X": _of_neighbours("xv", total=10),
    "XSum": _outside("x-sum"),
    "Zipper": _of_cells("zipper"),
}
