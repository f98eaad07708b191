"""Writing the constraint strings of Interactive Sudoku Solver (ISS)."""

import base64
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise
from typing import Any

from encoders.core.regex import SYMBOLS
from encoders.errors import InputError, at
from encoders.formats import iss, iss_packing
from encoders.formats.iss_layout_writer import LayoutWriter
from encoders.formats.iss_lines import LARGEST_SUM_LINE, stretches_by_box, windows
from encoders.model.cell import REGION, Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle

_FLAGS = {
    "anti-king": "AntiKing",
    "anti-knight": "AntiKnight",
    "anti-taxicab": "AntiTaxicab",
    "dutch-flatmates": "DutchFlatmates",
    "global-entropy": "GlobalEntropy",
    "global-modular": "GlobalMod",
    "no-rank-ties": "FullRankTies~none",
    "non-consecutive": "AntiConsecutive",
    "same-digits-in-houses": "RegionSameValues",
    "windoku": "Windoku",
}
_CELLS = {
    "arrow": "Arrow",
    "between": "Between",
    "column-indexing": "Indexing~C",
    "counting-circles": "CountingCircles",
    "double-arrow": "DoubleArrow",
    "equality-cage": "EqualityCage",
    "extra-region": "AllDifferent",
    "palindrome": "Palindrome",
    "row-indexing": "Indexing~R",
    "value-indexing": "ValueIndexing",
    "zipper": "Zipper",
}
_VALUED = {
    "look-and-say": ("LookAndSay", "says"),
    "rellik": ("RellikCage", "total"),
}
_OUTSIDE = {
    "full-rank": "FullRank",
    "hidden-skyscraper": "HiddenSkyscraper",
    "numbered-room": "NumberedRoom",
    "skyscraper": "Skyscraper",
    "x-sum": "XSum",
}

# ISS refuses these kinds on other layouts.
_NEED_HOUSES = {
    *_OUTSIDE,
    "anti-king",
    "anti-knight",
    "column-indexing",
    "diagonal",
    "no-rank-ties",
    "row-indexing",
    "same-digits-in-houses",
    "windoku",
}
_NEED_A_SQUARE = {"diagonal", "full-rank", "no-rank-ties", "windoku"}
_NEED_ONE_TO_NINE = {"dutch-flatmates", "global-entropy"}


def write(puzzle: Puzzle) -> str:
    writer = _Writer(puzzle)
    items = [*writer.layout_writer.items(), *_tie_setting(puzzle)]
    for rule in puzzle.rules:
        items += writer.items(rule)
    text = "".join(items)
    with at("ISS cannot state this puzzle"):
        iss.read(text)  # Its constraints have bounds that ours lack, such as no empty lists.
    return text


def _tie_setting(puzzle: Puzzle) -> list[str]:
    ties = {getattr(rule, "may_tie", False) for rule in puzzle.all_rules() if rule.kind == "full-rank"}
    if len(ties) > 1:
        raise InputError("ISS cannot let some full-rank clues tie and not others")
    return [".FullRankTies~any"] if ties == {True} else []


def _unmet_need(kind: str, layout: Layout) -> str | None:
    """What ISS asks of a layout before it takes this kind of rule, if this one lacks it."""
    if kind in _NEED_HOUSES and not layout.houses:
        return "on a grid with houses"
    if kind in _NEED_A_SQUARE and layout.height != layout.width:
        return "on a square grid"
    if kind in _NEED_ONE_TO_NINE and layout.digits != range(1, 10):
        return "with the digits 1-9"
    if kind == "global-modular" and len(layout.digits) != 9:
        return "with nine digits"
    if kind == "anti-taxicab" and layout.digits.start != 1:
        return "with digits that start at 1"
    return None


class _Writer:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._layout = puzzle.layout
        has_doppelganger = any(rule.kind == "doppelganger" for rule in puzzle.all_rules())
        self.layout_writer = LayoutWriter(puzzle.layout, has_doppelganger)

    def _word(self, value: object) -> str:
        return self.layout_writer.name(value) if isinstance(value, Cell) else str(value)

    def _item(self, *words: object) -> list[str]:
        return ["." + "~".join(map(self._word, words))]

    def items(self, rule: Any, nested: bool = False) -> list[str]:
        kind = rule.kind
        if need := _unmet_need(kind, self._layout):
            raise InputError(f"ISS can state {kind} only {need}")
        if kind in _FLAGS and not nested:
            return [f".{_FLAGS[kind]}"]
        if kind in _CELLS:
            return self._item(_CELLS[kind], *rule.cells)
        if kind in _VALUED:
            return self._item(_VALUED[kind][0], getattr(rule, _VALUED[kind][1]), *rule.cells)
        if kind in _OUTSIDE:
            clues = [rule.clue, ""] if rule.side in ("left", "top") else ["", rule.clue]
            return self._item(_OUTSIDE[kind], _line_name(rule), *clues)
        method = getattr(self, f"_write_{kind.replace('-', '_')}", None)
        if (written := method(rule) if method else None) is None:
            raise InputError(f"ISS cannot state this puzzle's {kind}")
        return list(written)

    def _pairs(self, pairs: Iterable[tuple[Cell, ...]], allows: Callable[[int, int], bool]) -> list[str]:
        digits = self._layout.digits
        key = iss_packing.pack_bits([allows(a, b) for a in digits for b in digits])
        return self._item("Pair", key, "_", *[word for pair in pairs for word in ("", *pair)][1:])

    def _all_pairs(self, cells: Sequence[Cell], allows: Callable[[int, int], bool]) -> list[str]:
        return self._pairs(combinations(cells, 2), allows) if len(cells) > 1 else []

    def _marks(self, marks: Iterable[tuple[Cell, Iterable[int]]]) -> list[str]:
        return self._item("", *("_".join(map(self._word, [cell, *digits])) for cell, digits in marks))

    def _regions(self, cells: Iterable[Cell]) -> list[Cell]:
        return [cell._replace(group=REGION) for cell in cells]

    def _write_givens(self, rule: Any) -> list[str]:
        digits = self._layout.digits
        return self._marks(
            (cell, [d for d in allowed if d in digits]) for cell, allowed in rule.facts(self._layout)
        )

    _write_pencil_marks = _write_odd = _write_even = _write_givens

    def _write_lunchbox(self, rule: Any) -> list[str]:
        return self._item("Lunchbox", rule.total, *rule.one_lap)

    def _write_diagonal(self, rule: Any) -> list[str]:
        return [
            f".Diagonal~{way}"
            for name, way in (("rising", 1), ("falling", -1))
            if rule.direction in (name, "both")
        ]

    def _write_disjoint_groups(self, rule: Any) -> list[str]:
        if self._layout.houses and self._layout.boxes == Layout(self._layout.height).boxes:
            return [".DisjointSets"]
        return [item for group in rule.groups(self._layout) for item in self._item("AllDifferent", *group)]

    def _write_doppelganger(self, rule: Any) -> list[str] | None:
        own = [self._layout.cells_of(group) for group in ("dgc", "dgr", "dgb")]
        return [".Doppelganger"] if [rule.rows_lack, rule.columns_lack, rule.boxes_lack] == own else None

    def _is_on_grid(self, rule: Any) -> bool:
        return not any(cell.group for cell in rule.cells)

    def _write_white_dot(self, rule: Any) -> list[str]:
        if rule.difference == 1 and self._is_on_grid(rule):
            return self._item("WhiteDot", *rule.cells)
        return self._pairs([rule.cells], lambda a, b: b in rule.partners(a, self._layout))

    def _write_black_dot(self, rule: Any) -> list[str]:
        if rule.ratio == 2 and self._is_on_grid(rule):
            return self._item("BlackDot", *rule.cells)
        return self._pairs([rule.cells], lambda a, b: b in rule.partners(a, self._layout))

    def _write_greater_than(self, rule: Any) -> list[str]:
        if self._is_on_grid(rule):
            return self._item("GreaterThan", *rule.cells)
        return self._item("Thermo", *reversed(rule.cells))

    def _write_xv(self, rule: Any) -> list[str]:
        if rule.total in (5, 10) and self._is_on_grid(rule):
            return self._item("V" if rule.total == 5 else "X", *rule.cells)
        return self._item("Sum", rule.total, *rule.cells)

    def _write_negative_kropki(self, rule: Any) -> list[str]:
        """As pairs, since ISS's own negative rules are lifted by fewer marks than ours can be."""
        edges = rule.among(self._puzzle.all_rules()).unmarked(self._layout)
        return self._pairs(edges, lambda a, b: b not in rule.barred(a)) if edges else []

    _write_negative_xv = _write_negative_kropki

    def _write_minimum(self, rule: Any) -> list[str]:
        pairs = (pair[:: -rule.sign] for pair in rule.comparisons(self._layout))
        return [item for pair in pairs for item in self._item("Thermo", *pair)]

    _write_maximum = _write_minimum

    def _write_thermo(self, rule: Any) -> list[str]:
        return (
            self._pairs([rule.cells], lambda a, b: a <= b) if rule.slow else self._item("Thermo", *rule.cells)
        )

    def _write_renban(self, rule: Any) -> list[str]:
        return self._item("Renban", *rule.cells_met)

    def _write_nabner(self, rule: Any) -> list[str]:
        return self._all_pairs(rule.cells_met, lambda a, b: abs(a - b) > 1)

    def _write_modular(self, rule: Any) -> list[str]:
        return self._item("Modular", rule.modulus, *rule.unrolled(rule.modulus))

    def _write_entropic(self, rule: Any) -> list[str]:
        cells = rule.unrolled(3)
        if self._layout.digits == range(1, 10):
            return self._item("Entropic", *cells)
        third_of = {digit: third for third in self._layout.thirds for digit in third}
        items = []
        for window in windows(cells, 3):
            items += self._all_pairs(window, lambda a, b: third_of[a] != third_of[b])
        return items

    def _write_whisper(self, rule: Any) -> list[str]:
        return self._item(rule.kind.capitalize(), max(0, rule.least_gap(self._layout)), *rule.cells)

    _write_lockout = _write_whisper

    def _write_killer(self, rule: Any) -> list[str]:
        items = self._item("Cage", rule.total or 0, *rule.cells)
        if rule.total == 0:  # To ISS, a cage's total of 0 is no total.
            items += self._item("Sum", 0, *rule.cells)
        return items

    def _write_sum(self, rule: Any) -> list[str]:
        return self._item(
            "Sum",
            "_".join(map(str, [rule.total, *(["=", *rule.weights] if rule.weights else [])])),
            *rule.cells,
        )

    def _write_sum_line(self, rule: Any) -> list[str] | None:
        if rule.total > LARGEST_SUM_LINE:
            return None
        ending = ["LOOP"] if rule.is_loop else []
        items = self._item("SumLine", rule.total, *rule.one_lap, *ending)
        if 0 in self._layout.digits:  # ISS would accept a line of zeros.
            not_zero = [self._marks([(cell, self._layout.digits[1:])]) for cell in rule.cells_met]
            items += _one_of(not_zero)
        return items

    def _write_region_sum_line(self, rule: Any) -> list[str] | None:
        if rule.pooled:
            return None
        knows_boxes = self.layout_writer.has_usual_boxes or self.layout_writer.is_jigsaw
        if knows_boxes and not rule.is_closed and not self._layout.region_size:
            return self._item("RegionSumLine", *rule.cells)
        stretches = stretches_by_box(rule.one_lap, self._layout, rule.is_closed)
        return self._item("EqualSum", *self._segments(stretches)) if len(stretches) > 1 else []

    def _segments(self, groups: Iterable[Iterable[Cell]]) -> Sequence[object]:
        return [word for group in groups for word in ("-", *group)][1:]

    def _write_equal_sums(self, rule: Any) -> list[str]:
        return self._item("EqualSum", *self._segments(rule.groups))

    def _write_pill_arrow(self, rule: Any) -> list[str] | None:
        is_readable = all(
            b in (a.shifted(0, 1), a.shifted(1, 0), a.shifted(1, 1)) for a, b in pairwise(rule.pill)
        )
        return (
            self._item("PillArrow", len(rule.pill), *rule.pill, *rule.cells)
            if is_readable and len(rule.pill) in (2, 3)
            else None
        )

    def _write_little_killer(self, rule: Any) -> list[str]:
        cells = rule.cells(self._layout)
        starts_at_left = rule.direction == "down-right" and rule.start.column == 1
        if len(cells) > 1 and starts_at_left and self._layout.houses:
            return self._item("LittleKiller", rule.total, rule.start)
        return self._item("Sum", rule.total, *cells)

    def _write_sandwich(self, rule: Any) -> list[str]:
        if rule.side in ("left", "top") and self._layout.houses:
            return self._item("Sandwich", rule.clue, _line_name(rule))
        return self._item("Lunchbox", rule.clue, *rule.cells(self._layout))

    def _write_contains(self, rule: Any) -> list[str]:
        name = "ContainExact" if rule.exactly else "ContainAtLeast"
        return self._item(name, "_".join(map(str, rule.digits)), *rule.cells) if rule.digits else []

    _write_quadruple = _write_contains

    def _write_count_distinct(self, rule: Any) -> list[str]:
        return self._item("CountDistinct", rule.counter, *rule.cells)

    def _write_clone(self, rule: Any) -> list[str]:
        return [
            item
            for cells in zip(*rule.groups, strict=True)
            for item in self._item("SameValues", len(cells), *cells)
        ]

    def _write_same_values(self, rule: Any) -> list[str]:
        return self._item("SameValues", len(rule.groups), *(cell for group in rule.groups for cell in group))

    def _write_connected_values(self, rule: Any) -> list[str] | None:
        if rule.within in self._layout.extra and not self.layout_writer.rectangle(rule.within):
            return None
        prefix = self.layout_writer.prefixes[rule.within]
        area = [] if rule.area is None else [rule.area]
        digits = [digit for digit in rule.digits if digit in self._layout.digits]
        return self._item("ConnectedValues", prefix, "_".join(map(str, digits)), *area)

    def _write_chaos_arrow(self, rule: Any) -> list[str]:
        return self._item(
            "ChaosArrow",
            rule.cell,
            int(not rule.counts_start),
            *self._segments(map(self._regions, rule.arms)),
        )

    def _write_chaos_count(self, rule: Any) -> list[str]:
        return self._item("ChaosCount", rule.cell, int(not rule.counts_start), *self._regions(rule.cells))

    def _write_same_region(self, rule: Any) -> list[str]:
        return self._item("SameValues", len(rule.cells), *self._regions(rule.cells))

    def _write_different_regions(self, rule: Any) -> list[str]:
        return self._item("AllDifferent", *self._regions(rule.cells))

    def _write_region_count(self, rule: Any) -> list[str]:
        return self._item("CountDistinct", rule.counter, *self._regions(rule.cells))

    def _write_table(self, rule: Any) -> list[str] | None:
        return (
            self._pairs(rule.lines, lambda *pair: pair in rule.allowed) if len(rule.lines[0]) == 2 else None
        )

    def _write_regex(self, rule: Any) -> list[str]:
        without_repeats = re.sub(r"\{[^}]*\}", "", rule.pattern.upper())
        for digit, symbol in enumerate(SYMBOLS):
            if symbol in without_repeats and digit not in self._layout.digits:
                raise InputError(f"ISS takes no pattern that names {symbol}, which is not a digit here")
        packed = base64.urlsafe_b64encode(rule.pattern.encode()).decode().rstrip("=")
        return [item for line in rule.lines for item in self._item("Regex", packed, *line)]

    def _write_automaton(self, rule: Any) -> list[str]:
        packed = iss_packing.pack_automaton(
            rule.transitions, rule.start, rule.accept, self._layout.digits, bool(rule.breaks)
        )
        words = [word for line in rule.lines for word in ("", *rule.with_breaks(list(line), "-"))][1:]
        return self._item("NFA", packed, "_", *words)

    def _write_all_of(self, rule: Any) -> list[str]:
        return [".And", *(item for part in rule.rules for item in self.items(part, nested=True)), ".End"]

    def _write_any_of(self, rule: Any) -> list[str]:
        return _one_of([self.items(part, nested=True) for part in rule.rules])


def _one_of(choices: Iterable[list[str]]) -> list[str]:
    items = [".Or"]
    for choice in choices:
        items += choice if len(choice) == 1 else [".And", *choice, ".End"]
    return [*items, ".End"]


def _line_name(rule: Any) -> str:
    return f"{'R' if rule.side in ('left', 'right') else 'C'}{rule.line}"
