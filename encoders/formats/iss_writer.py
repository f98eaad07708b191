"""Writing the constraint strings of Interactive Sudoku Solver (ISS)."""

import base64
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from encoders.errors import InputError, at
from encoders.formats import iss, iss_packing
from encoders.model.cell import REGION, Cell
from encoders.model.layout import Layout, rectangles, usual_box_shape
from encoders.model.puzzle import Puzzle

_LARGEST = 16
_BASE_17 = string.digits + "abcdefg"
_DOPPELGANGER_GROUPS = ("dgr", "dgc", "dgb", "dgz")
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
    "entropic": "Entropic",
    "equality-cage": "EqualityCage",
    "extra-region": "AllDifferent",
    "palindrome": "Palindrome",
    "renban": "Renban",
    "row-indexing": "Indexing~R",
    "value-indexing": "ValueIndexing",
    "zipper": "Zipper",
}
_VALUED = {
    "look-and-say": ("LookAndSay", "says"),
    "lunchbox": ("Lunchbox", "total"),
    "modular": ("Modular", "modulus"),
    "rellik": ("RellikCage", "total"),
}
_OUTSIDE = {
    "full-rank": "FullRank",
    "hidden-skyscraper": "HiddenSkyscraper",
    "numbered-room": "NumberedRoom",
    "skyscraper": "Skyscraper",
    "x-sum": "XSum",
}


def write(puzzle: Puzzle) -> str:
    writer = _Writer(puzzle)
    text = "".join([*writer.layout_items(), *(item for rule in puzzle.rules for item in writer.items(rule))])
    with at("ISS cannot state this puzzle"):
        iss.read(text)  # Its constraints have bounds that ours lack, such as no empty lists.
    return text


class _Writer:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._layout = puzzle.layout

    def _prefix(self, group: str) -> str:
        if group == REGION or group in _DOPPELGANGER_GROUPS:
            return "CC" if group == REGION else group.upper()
        return group.upper() if group[0] == "v" and group[1:] else f"V{group.upper()}"

    def _word(self, value: object) -> str:
        if not isinstance(value, Cell):
            return str(value)
        if not value.group:
            return f"R{_BASE_17[value.row]}C{_BASE_17[value.column]}"
        cells = self._layout.cells_of(value.group)
        return self._prefix(value.group) + (str(cells.index(value) + 1) if len(cells) > 1 else "")

    def _item(self, *words: object) -> list[str]:
        return ["." + "~".join(map(self._word, words))]

    def layout_items(self) -> Iterator[str]:
        layout = self._layout
        if max(layout.height, layout.width, len(layout.digits)) > _LARGEST or layout.digits.start > 1:
            raise InputError(f"ISS holds at most {_LARGEST} rows, columns and digits, which start at 0 or 1")
        yield f".Shape~{layout}~{layout.digit_span}{'' if layout.houses else '~Raw'}"
        sizes = {*map(len, layout.boxes), *filter(None, [layout.region_size])} or {
            max(layout.height, layout.width)
        }
        if len(sizes) > 1 or (not layout.houses and (layout.boxes or layout.region_size)):
            raise InputError("ISS holds only regions of one size, on a grid with rows and columns")
        [size] = sizes
        yield f".RegionSize~{size}" * (size != max(layout.height, layout.width))
        shape = usual_box_shape(layout.height, layout.width, size)
        if layout.houses and layout.boxes != (
            rectangles(layout.height, layout.width, shape) if shape else ()
        ):
            labels = "".join(iss_packing.ALPHABET[layout.box_numbers.get(cell, 0)] for cell in layout.cells)
            if labels.count("A") == size:
                raise InputError("ISS would take the cells that are in no region for a region")
            yield ".NoBoxes" + f".Jigsaw~{labels}" * bool(layout.boxes)
        yield ".ChaosConstruction" * bool(layout.region_size)
        for group, (rows, columns) in layout.extra.items():
            if group not in _DOPPELGANGER_GROUPS:
                extent = f"{rows}x{columns}" if columns <= _LARGEST else rows * columns
                yield f".Var~{self._prefix(group)[1:]}~~{extent}"
        ties = {
            getattr(rule, "may_tie", False) for rule in self._puzzle.all_rules() if rule.kind == "full-rank"
        }
        if len(ties) > 1:
            raise InputError("ISS cannot let some full-rank clues tie and not others")
        yield ".FullRankTies~any" * (ties == {True})

    def items(self, rule: Any, nested: bool = False) -> list[str]:
        kind = rule.kind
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

    def _write_diagonal(self, rule: Any) -> list[str]:
        return [
            f".Diagonal~{way}"
            for name, way in (("rising", 1), ("falling", -1))
            if rule.direction in (name, "both")
        ]

    def _write_disjoint_groups(self, rule: Any) -> list[str]:
        if self._layout.boxes == Layout(self._layout.height).boxes:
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

    def _write_nabner(self, rule: Any) -> list[str]:
        return [
            item.replace("Pair", "PairX", 1)
            for item in self._pairs([rule.cells], lambda a, b: abs(a - b) > 1)
        ]

    def _write_whisper(self, rule: Any) -> list[str]:
        return self._item(rule.kind.capitalize(), max(0, rule.least_gap(self._layout)), *rule.cells)

    _write_lockout = _write_whisper

    def _write_killer(self, rule: Any) -> list[str]:
        return self._item("Cage", rule.total or 0, *rule.cells) + self._item("Sum", 0, *rule.cells) * bool(
            rule.total == 0
        )

    def _write_sum(self, rule: Any) -> list[str]:
        return self._item(
            "Sum",
            "_".join(map(str, [rule.total, *(["=", *rule.weights] if rule.weights else [])])),
            *rule.cells,
        )

    def _write_sum_line(self, rule: Any) -> list[str]:
        return self._item("SumLine", rule.total, *rule.cells, *["LOOP"] * rule.loop)

    def _write_region_sum_line(self, rule: Any) -> list[str] | None:
        return None if rule.pooled else self._item("RegionSumLine", *rule.cells)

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
        if len(cells) > 1 and rule.direction == "down-right" and rule.start.column == 1:
            return self._item("LittleKiller", rule.total, rule.start)
        return self._item("Sum", rule.total, *cells)

    def _write_sandwich(self, rule: Any) -> list[str]:
        if rule.side in ("left", "top"):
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

    def _write_connected_values(self, rule: Any) -> list[str]:
        prefix = self._prefix(rule.within) if rule.within else ""
        return self._item(
            "ConnectedValues", prefix, "_".join(map(str, rule.digits)), *[rule.area] * (rule.area is not None)
        )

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
        choices = (self.items(part, nested=True) for part in rule.rules)
        return [
            ".Or",
            *(item for items in choices for item in (items if len(items) == 1 else [".And", *items, ".End"])),
            ".End",
        ]


def _line_name(rule: Any) -> str:
    return f"{'R' if rule.side in ('left', 'right') else 'C'}{rule.line}"
