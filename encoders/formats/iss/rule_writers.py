"""Each of our rules as the items that state it in ISS. `table` says which function writes which class."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise

from encoders.core.regex import SYMBOLS
from encoders.errors import InputError
from encoders.formats.iss import packing
from encoders.formats.iss.entry import Writer, cannot_state
from encoders.formats.iss.lines import LARGEST_SUM_LINE, stretches_by_box, windows
from encoders.model.cell import REGION, Cell, Cells
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.rules.bases import CellsRule, LineRule
from encoders.rules.digits.cages import Contains, CountDistinct, Killer, LookAndSay, Rellik
from encoders.rules.digits.cells import Even, Maximum, Minimum, Odd
from encoders.rules.digits.clones import Clone, SameValues
from encoders.rules.digits.composites import AllOf, AnyOf
from encoders.rules.digits.doppelganger import Doppelganger
from encoders.rules.digits.givens import Givens, PencilMarks
from encoders.rules.digits.houses import Diagonal, DisjointGroups
from encoders.rules.digits.lines import Entropic, Lockout, Modular, Nabner, Renban, Thermo, Whisper
from encoders.rules.digits.outside import LittleKiller, Outside
from encoders.rules.digits.pairs import XV, BlackDot, GreaterThan, NegativeKropki, NegativeXV, WhiteDot
from encoders.rules.digits.patterns import Automaton, Regex, Table
from encoders.rules.digits.ranks import NoRankTies
from encoders.rules.digits.sandwiches import Lunchbox, Sandwich
from encoders.rules.digits.sums import EqualSums, PillArrow, RegionSumLine, Sum, SumLine
from encoders.rules.digits.whole_grid import ConnectedValues
from encoders.rules.layered.chaos import ChaosArrow, ChaosCount, DifferentRegions, RegionCount, SameRegion


def _joined(groups: Iterable[Iterable[object]], separator: str) -> list[object]:
    """The groups as one list of arguments, with the separator between each two."""
    words: list[object] = []
    for group in groups:
        words += [separator, *group]
    return words[1:]


def _underscored(values: Iterable[object]) -> str:
    return "_".join(map(str, values))


def _pairs(writer: Writer, pairs: Iterable[Cells], allows: Callable[[int, int], bool]) -> str:
    """ISS's general constraint on two cells, which has a bit for each two digits."""
    digits = writer.layout.digits
    key = packing.pack_bits([allows(a, b) for a in digits for b in digits])
    return writer.item("Pair", key, "_", *_joined(pairs, ""))


def _all_pairs(writer: Writer, cells: Sequence[Cell], allows: Callable[[int, int], bool]) -> list[str]:
    if len(cells) < 2:
        return []
    return [_pairs(writer, combinations(cells, 2), allows)]


def _marks(writer: Writer, marks: Iterable[tuple[Cell, Iterable[int]]]) -> str:
    """Givens and pencil marks are the item without a name, as in `.~R1C1_5~R1C2_1_2`."""
    return writer.item("", *(_underscored([writer.word(cell), *digits]) for cell, digits in marks))


def _one_of(choices: Iterable[list[str]]) -> list[str]:
    items = [".Or"]
    for choice in choices:
        items += choice if len(choice) == 1 else [".And", *choice, ".End"]
    return [*items, ".End"]


def _region_cells(cells: Iterable[Cell]) -> list[Cell]:
    """The cells that hold the numbers of these cells' regions."""
    return [cell._replace(group=REGION) for cell in cells]


def _are_on_grid(cells: Cells) -> bool:
    return not any(cell.group for cell in cells)


def _line_name(rule: Outside) -> str:
    return f"R{rule.line}" if rule.side in ("left", "right") else f"C{rule.line}"


def named(name: str) -> Callable[[Writer, Rule], list[str]]:
    return lambda writer, rule: [writer.item(name)]


def cells_after(*words: str) -> Callable[[Writer, CellsRule | LineRule], list[str]]:
    return lambda writer, rule: [writer.item(*words, *rule.cells)]


def allowed_digits(writer: Writer, rule: Givens | PencilMarks | Odd | Even) -> list[str]:
    marks = []
    for fact in rule.facts(writer.layout):
        marks.append((fact.cell, [digit for digit in fact.digits if digit in writer.layout.digits]))
    return [_marks(writer, marks)]


def extreme(writer: Writer, rule: Minimum | Maximum) -> list[str]:
    """Each comparison with a neighbour is a thermometer of two cells."""
    pairs = rule.comparisons(writer.layout)
    if isinstance(rule, Maximum):
        return [writer.item("Thermo", near, cell) for cell, near in pairs]
    return [writer.item("Thermo", cell, near) for cell, near in pairs]


def no_rank_ties(writer: Writer, rule: NoRankTies) -> list[str]:
    return [".FullRankTies~none"]


def diagonal(writer: Writer, rule: Diagonal) -> list[str]:
    rising, falling = ".Diagonal~1", ".Diagonal~-1"
    return {"rising": [rising], "falling": [falling], "both": [rising, falling]}[rule.direction]


def disjoint_groups(writer: Writer, rule: DisjointGroups) -> list[str]:
    layout = writer.layout
    if layout.houses and layout.boxes == Layout(layout.height).boxes:
        return [".DisjointSets"]
    return [writer.item("AllDifferent", *group) for group in rule.groups(layout)]


def doppelganger(writer: Writer, rule: Doppelganger) -> list[str]:
    """ISS keeps the missing digits in groups of cells with fixed names."""
    fixed_groups = [writer.layout.cells_of(group) for group in ("dgc", "dgr", "dgb")]
    if [rule.rows_lack, rule.columns_lack, rule.boxes_lack] != fixed_groups:
        raise cannot_state(rule)
    return [".Doppelganger"]


def connected_values(writer: Writer, rule: ConnectedValues) -> list[str]:
    if rule.within in writer.layout.extra and not writer.layout_writer.rectangle(rule.within):
        raise cannot_state(rule)
    prefix = writer.layout_writer.prefixes[rule.within]
    digits = [digit for digit in rule.digits if digit in writer.layout.digits]
    area = [] if rule.area is None else [rule.area]
    return [writer.item("ConnectedValues", prefix, _underscored(digits), *area)]


def white_dot(writer: Writer, rule: WhiteDot) -> list[str]:
    if rule.difference == 1 and _are_on_grid(rule.cells):
        return [writer.item("WhiteDot", *rule.cells)]
    return [_pairs(writer, [rule.cells], lambda a, b: b in rule.partners(a, writer.layout))]


def black_dot(writer: Writer, rule: BlackDot) -> list[str]:
    if rule.ratio == 2 and _are_on_grid(rule.cells):
        return [writer.item("BlackDot", *rule.cells)]
    return [_pairs(writer, [rule.cells], lambda a, b: b in rule.partners(a, writer.layout))]


def greater_than(writer: Writer, rule: GreaterThan) -> list[str]:
    if _are_on_grid(rule.cells):
        return [writer.item("GreaterThan", *rule.cells)]
    return [writer.item("Thermo", *reversed(rule.cells))]


def xv(writer: Writer, rule: XV) -> list[str]:
    if rule.total in (5, 10) and _are_on_grid(rule.cells):
        return [writer.item("V" if rule.total == 5 else "X", *rule.cells)]
    return [writer.item("Sum", rule.total, *rule.cells)]


def negative(writer: Writer, rule: NegativeKropki | NegativeXV) -> list[str]:
    """As pairs, since ISS's own negative rules are lifted by fewer marks than ours can be."""
    edges = rule.in_puzzle(writer.puzzle).unmarked(writer.layout)
    if not edges:
        return []
    return [_pairs(writer, edges, lambda a, b: b not in rule.barred(a))]


def thermo(writer: Writer, rule: Thermo) -> list[str]:
    if rule.slow:
        return [_pairs(writer, [rule.cells], lambda a, b: a <= b)]
    return [writer.item("Thermo", *rule.cells)]


def whisper(writer: Writer, rule: Whisper) -> list[str]:
    return [writer.item("Whisper", max(0, rule.least_gap(writer.layout)), *rule.cells)]


def lockout(writer: Writer, rule: Lockout) -> list[str]:
    return [writer.item("Lockout", max(0, rule.least_gap(writer.layout)), *rule.cells)]


def renban(writer: Writer, rule: Renban) -> list[str]:
    return [writer.item("Renban", *rule.cells_met)]


def nabner(writer: Writer, rule: Nabner) -> list[str]:
    return _all_pairs(writer, rule.cells_met, lambda a, b: abs(a - b) > 1)


def entropic(writer: Writer, rule: Entropic) -> list[str]:
    cells = rule.unrolled(3)
    if writer.layout.digits == range(1, 10):
        return [writer.item("Entropic", *cells)]
    third_of = {digit: third for third in writer.layout.thirds for digit in third}
    items = []
    for window in windows(cells, 3):
        items += _all_pairs(writer, window, lambda a, b: third_of[a] != third_of[b])
    return items


def modular(writer: Writer, rule: Modular) -> list[str]:
    return [writer.item("Modular", rule.modulus, *rule.unrolled(rule.modulus))]


def lunchbox(writer: Writer, rule: Lunchbox) -> list[str]:
    return [writer.item("Lunchbox", rule.total, *rule.one_lap)]


def pill_arrow(writer: Writer, rule: PillArrow) -> list[str]:
    """ISS takes a pill of two or three cells, and reads its number from the top left."""
    if len(rule.pill) not in (2, 3):
        raise cannot_state(rule)
    for cell, following in pairwise(rule.pill):
        if following not in (cell.shifted(0, 1), cell.shifted(1, 0), cell.shifted(1, 1)):
            raise cannot_state(rule)
    return [writer.item("PillArrow", len(rule.pill), *rule.pill, *rule.cells)]


def region_sum_line(writer: Writer, rule: RegionSumLine) -> list[str]:
    if rule.pooled:
        raise cannot_state(rule)
    knows_boxes = writer.layout_writer.has_usual_boxes or writer.layout_writer.is_jigsaw
    if knows_boxes and not rule.is_closed and not writer.layout.region_size:
        return [writer.item("RegionSumLine", *rule.cells)]
    stretches = stretches_by_box(rule.one_lap, writer.layout, rule.is_closed)
    if len(stretches) < 2:
        return []
    return [writer.item("EqualSum", *_joined(stretches, "-"))]


def sum_line(writer: Writer, rule: SumLine) -> list[str]:
    if rule.total > LARGEST_SUM_LINE:
        raise cannot_state(rule)
    ending = ["LOOP"] if rule.is_loop else []
    items = [writer.item("SumLine", rule.total, *rule.one_lap, *ending)]
    if 0 in writer.layout.digits:  # ISS would accept a line of zeros, so ask for another digit somewhere.
        not_zero = writer.layout.digits[1:]
        items += _one_of([_marks(writer, [(cell, not_zero)])] for cell in rule.cells_met)
    return items


def killer(writer: Writer, rule: Killer) -> list[str]:
    items = [writer.item("Cage", rule.total or 0, *rule.cells)]
    if rule.total == 0:  # To ISS, a cage's total of 0 is no total.
        items.append(writer.item("Sum", 0, *rule.cells))
    return items


def weighted_sum(writer: Writer, rule: Sum) -> list[str]:
    if rule.weights:
        return [writer.item("Sum", f"{rule.total}_=_{_underscored(rule.weights)}", *rule.cells)]
    return [writer.item("Sum", rule.total, *rule.cells)]


def equal_sums(writer: Writer, rule: EqualSums) -> list[str]:
    return [writer.item("EqualSum", *_joined(rule.groups, "-"))]


def rellik(writer: Writer, rule: Rellik) -> list[str]:
    return [writer.item("RellikCage", rule.total, *rule.cells)]


def look_and_say(writer: Writer, rule: LookAndSay) -> list[str]:
    return [writer.item("LookAndSay", rule.says, *rule.cells)]


def contains(writer: Writer, rule: Contains) -> list[str]:
    if not rule.digits:
        return []
    name = "ContainExact" if rule.exactly else "ContainAtLeast"
    return [writer.item(name, _underscored(rule.digits), *rule.cells)]


def count_distinct(writer: Writer, rule: CountDistinct) -> list[str]:
    return [writer.item("CountDistinct", rule.counter, *rule.cells)]


def same_values(writer: Writer, rule: SameValues) -> list[str]:
    cells = [cell for group in rule.groups for cell in group]
    return [writer.item("SameValues", len(rule.groups), *cells)]


def clone(writer: Writer, rule: Clone) -> list[str]:
    return [writer.item("SameValues", len(cells), *cells) for cells in zip(*rule.groups, strict=True)]


def outside(name: str) -> Callable[[Writer, Outside], list[str]]:
    """An item has a place for the clue at each end of its line: left or top first."""

    def write(writer: Writer, rule: Outside) -> list[str]:
        if rule.side in ("left", "top"):
            return [writer.item(name, _line_name(rule), rule.clue, "")]
        return [writer.item(name, _line_name(rule), "", rule.clue)]

    return write


def sandwich(writer: Writer, rule: Sandwich) -> list[str]:
    if rule.side in ("left", "top") and writer.layout.houses:
        return [writer.item("Sandwich", rule.clue, _line_name(rule))]
    return [writer.item("Lunchbox", rule.clue, *rule.cells(writer.layout))]


def little_killer(writer: Writer, rule: LittleKiller) -> list[str]:
    cells = rule.cells(writer.layout)
    starts_at_left = rule.direction == "down-right" and rule.start.column == 1
    if len(cells) > 1 and starts_at_left and writer.layout.houses:
        return [writer.item("LittleKiller", rule.total, rule.start)]
    return [writer.item("Sum", rule.total, *cells)]


def chaos_arrow(writer: Writer, rule: ChaosArrow) -> list[str]:
    offset = 0 if rule.counts_start else 1
    arms = [_region_cells(arm) for arm in rule.arms]
    return [writer.item("ChaosArrow", rule.cell, offset, *_joined(arms, "-"))]


def chaos_count(writer: Writer, rule: ChaosCount) -> list[str]:
    offset = 0 if rule.counts_start else 1
    return [writer.item("ChaosCount", rule.cell, offset, *_region_cells(rule.cells))]


def same_region(writer: Writer, rule: SameRegion) -> list[str]:
    return [writer.item("SameValues", len(rule.cells), *_region_cells(rule.cells))]


def different_regions(writer: Writer, rule: DifferentRegions) -> list[str]:
    return [writer.item("AllDifferent", *_region_cells(rule.cells))]


def region_count(writer: Writer, rule: RegionCount) -> list[str]:
    return [writer.item("CountDistinct", rule.counter, *_region_cells(rule.cells))]


def table(writer: Writer, rule: Table) -> list[str]:
    if len(rule.lines[0]) != 2:
        raise cannot_state(rule)
    return [_pairs(writer, rule.lines, lambda a, b: (a, b) in rule.allowed)]


def regex(writer: Writer, rule: Regex) -> list[str]:
    without_repeats = re.sub(r"\{[^}]*\}", "", rule.pattern.upper())
    for digit, symbol in enumerate(SYMBOLS):
        if symbol in without_repeats and digit not in writer.layout.digits:
            raise InputError(f"ISS takes no pattern that names {symbol}, which is not a digit here")
    packed = packing.pack_bytes(rule.pattern.encode())
    return [writer.item("Regex", packed, *line) for line in rule.lines]


def automaton(writer: Writer, rule: Automaton) -> list[str]:
    digits = writer.layout.digits
    packed = packing.pack_automaton(rule.transitions, rule.start, rule.accept, digits, bool(rule.breaks))
    lines = [rule.with_breaks(list(line), "-") for line in rule.lines]
    return [writer.item("NFA", packed, "_", *_joined(lines, ""))]


def all_of(writer: Writer, rule: AllOf) -> list[str]:
    items = [".And"]
    for part in rule.rules:
        items += writer.items(part, is_nested=True)
    return [*items, ".End"]


def any_of(writer: Writer, rule: AnyOf) -> list[str]:
    return _one_of(writer.items(part, is_nested=True) for part in rule.rules)
