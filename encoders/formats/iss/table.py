"""The table of constraints: how each class of rule is read from ISS and written to it.

A class that is not here cannot be written. To add one, give it an `Entry`, with a function in
`rule_writers` and, if ISS has a name for it, one in `rule_readers`.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from encoders.formats.iss import lines, rule_readers as read, rule_writers as write
from encoders.formats.iss.entry import Entry, Need, Reader
from encoders.model.rule import Rule
from encoders.rules.bases import CellsRule, LineRule
from encoders.rules.digits.cages import (
    Contains,
    CountDistinct,
    EqualityCage,
    Killer,
    LookAndSay,
    Quadruple,
    Rellik,
)
from encoders.rules.digits.cells import CountingCircles, Even, Maximum, Minimum, Odd
from encoders.rules.digits.clones import Clone, SameDigitsInHouses, SameValues
from encoders.rules.digits.composites import AllOf, AnyOf
from encoders.rules.digits.doppelganger import Doppelganger
from encoders.rules.digits.givens import Givens, PencilMarks
from encoders.rules.digits.houses import Diagonal, DisjointGroups, ExtraRegion, Windoku
from encoders.rules.digits.indexing import ColumnIndexing, RowIndexing, ValueIndexing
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
from encoders.rules.digits.outside import (
    HiddenSkyscraper,
    LittleKiller,
    NumberedRoom,
    Outside,
    Skyscraper,
    XSum,
)
from encoders.rules.digits.pairs import (
    XV,
    BlackDot,
    GreaterThan,
    NegativeKropki,
    NegativeXV,
    NonConsecutive,
    WhiteDot,
)
from encoders.rules.digits.patterns import Automaton, Regex, Table
from encoders.rules.digits.ranks import FullRank, NoRankTies
from encoders.rules.digits.sandwiches import Lunchbox, Sandwich
from encoders.rules.digits.sums import (
    Arrow,
    DoubleArrow,
    EqualSums,
    PillArrow,
    RegionSumLine,
    Sum,
    SumLine,
    Zipper,
)
from encoders.rules.digits.whole_grid import (
    AntiKing,
    AntiKnight,
    AntiTaxicab,
    ConnectedValues,
    DutchFlatmates,
    GlobalEntropy,
    GlobalModular,
)
from encoders.rules.layered.chaos import ChaosArrow, ChaosCount, DifferentRegions, RegionCount, SameRegion

_HOUSES = Need("on a grid with houses", lambda layout: layout.houses)
_SQUARE = Need("on a square grid", lambda layout: layout.height == layout.width)
_ONE_TO_NINE = Need("with the digits 1-9", lambda layout: layout.digits == range(1, 10))
_NINE_DIGITS = Need("with nine digits", lambda layout: len(layout.digits) == 9)
_FROM_ONE = Need("with digits that start at 1", lambda layout: layout.digits.start == 1)


def _whole_grid(rule_class: type[Rule], name: str, *needs: Need) -> Entry[Rule]:
    """A constraint without arguments, such as `.AntiKnight`."""
    return Entry(rule_class, write.named(name), {name: read.no_arguments(rule_class)}, needs, can_nest=False)


def _on_cells(rule_class: type[CellsRule | LineRule], name: str) -> Entry[CellsRule | LineRule]:
    """A constraint that only lists its cells, such as `.Arrow~R1C1~R1C2~R1C3`."""
    return Entry(rule_class, write.cells_after(name), {name: read.cells_only(rule_class)})


def _outside(rule_class: type[Outside], name: str) -> Entry[Outside]:
    """A clue beside a row or column, such as `.XSum~R3~10~`."""
    return Entry(rule_class, write.outside(name), {name: read.outside(rule_class)}, [_HOUSES])


_ENTRIES: list[Entry[Any]] = [
    # Single cells
    Entry(Givens, write.allowed_digits),
    Entry(PencilMarks, write.allowed_digits, {"Given": read.given}),
    Entry(Odd, write.allowed_digits),
    Entry(Even, write.allowed_digits),
    Entry(Minimum, write.extreme),
    Entry(Maximum, write.extreme),
    _on_cells(CountingCircles, "CountingCircles"),
    Entry(RowIndexing, write.cells_after("Indexing", "R"), {"Indexing": read.indexing}, [_HOUSES]),
    Entry(ColumnIndexing, write.cells_after("Indexing", "C"), needs=[_HOUSES]),  # The row above reads it.
    # The whole grid
    _whole_grid(AntiKing, "AntiKing", _HOUSES),
    _whole_grid(AntiKnight, "AntiKnight", _HOUSES),
    _whole_grid(AntiTaxicab, "AntiTaxicab", _FROM_ONE),
    _whole_grid(DutchFlatmates, "DutchFlatmates", _ONE_TO_NINE),
    _whole_grid(GlobalEntropy, "GlobalEntropy", _ONE_TO_NINE),
    _whole_grid(GlobalModular, "GlobalMod", _NINE_DIGITS),
    _whole_grid(NonConsecutive, "AntiConsecutive"),
    _whole_grid(SameDigitsInHouses, "RegionSameValues", _HOUSES),
    Entry(Windoku, write.named("Windoku"), {"Windoku": read.windoku}, [_HOUSES, _SQUARE], can_nest=False),
    Entry(NoRankTies, write.no_rank_ties, {"FullRankTies": read.ties}, [_HOUSES, _SQUARE], can_nest=False),
    Entry(Diagonal, write.diagonal, {"Diagonal": read.diagonal}, [_HOUSES, _SQUARE]),
    Entry(DisjointGroups, write.disjoint_groups, {"DisjointSets": read.disjoint_sets}),
    Entry(Doppelganger, write.doppelganger, {"Doppelganger": read.doppelganger}),
    Entry(ConnectedValues, write.connected_values, {"ConnectedValues": read.connected_values}),
    # Neighbours
    Entry(WhiteDot, write.white_dot, {"WhiteDot": read.neighbours(WhiteDot)}),
    Entry(BlackDot, write.black_dot, {"BlackDot": read.neighbours(BlackDot)}),
    Entry(GreaterThan, write.greater_than, {"GreaterThan": read.neighbours(GreaterThan)}),
    Entry(XV, write.xv, {"V": read.neighbours(XV, total=5), "X": read.neighbours(XV, total=10)}),
    Entry(NegativeKropki, write.negative, {"StrictKropki": read.no_arguments(NegativeKropki)}),
    Entry(NegativeXV, write.negative, {"StrictXV": read.no_arguments(NegativeXV)}),
    # Lines
    _on_cells(Arrow, "Arrow"),
    _on_cells(Between, "Between"),
    _on_cells(DoubleArrow, "DoubleArrow"),
    _on_cells(Palindrome, "Palindrome"),
    _on_cells(ValueIndexing, "ValueIndexing"),
    _on_cells(Zipper, "Zipper"),
    Entry(Thermo, write.thermo, {"Thermo": read.cells_only(Thermo)}),
    Entry(Whisper, write.whisper, {"Whisper": read.whisper}),
    Entry(Lockout, write.lockout, {"Lockout": read.lockout}),
    Entry(Renban, write.renban, {"Renban": lines.renban}),
    Entry(Nabner, write.nabner),
    Entry(Entropic, write.entropic, {"Entropic": lines.entropic}),
    Entry(Modular, write.modular, {"Modular": lines.modular}),
    Entry(Lunchbox, write.lunchbox, {"Lunchbox": lines.lunchbox}),
    Entry(PillArrow, write.pill_arrow, {"PillArrow": read.pill_arrow}),
    Entry(RegionSumLine, write.region_sum_line, {"RegionSumLine": lines.region_sum_line}),
    Entry(SumLine, write.sum_line, {"SumLine": lines.sum_line}),
    # Cages and other groups of cells
    _on_cells(EqualityCage, "EqualityCage"),
    Entry(ExtraRegion, write.cells_after("AllDifferent"), {"AllDifferent": read.all_different}),
    Entry(Killer, write.killer, {"Cage": read.cage}),
    Entry(Sum, write.weighted_sum, {"Sum": read.weighted_sum}),
    Entry(EqualSums, write.equal_sums, {"EqualSum": read.equal_sum}),
    Entry(Rellik, write.rellik, {"RellikCage": read.rellik}),
    Entry(LookAndSay, write.look_and_say, {"LookAndSay": read.look_and_say}),
    Entry(Contains, write.contains, {"ContainAtLeast": read.at_least, "ContainExact": read.exactly}),
    Entry(Quadruple, write.contains, {"Quad": read.quad}),
    Entry(CountDistinct, write.count_distinct, {"CountDistinct": read.count_distinct}),
    Entry(SameValues, write.same_values, {"SameValues": read.same_values}),
    Entry(Clone, write.clone),
    # Outside the grid
    _outside(HiddenSkyscraper, "HiddenSkyscraper"),
    _outside(NumberedRoom, "NumberedRoom"),
    _outside(Skyscraper, "Skyscraper"),
    _outside(XSum, "XSum"),
    Entry(FullRank, write.outside("FullRank"), {"FullRank": read.full_rank}, [_HOUSES, _SQUARE]),
    Entry(Sandwich, write.sandwich, {"Sandwich": read.sandwich}),
    Entry(LittleKiller, write.little_killer, {"LittleKiller": read.little_killer}),
    # Chaos construction. The last three are general constraints on the cells that number the regions.
    Entry(ChaosArrow, write.chaos_arrow, {"ChaosArrow": read.chaos_arrow}),
    Entry(ChaosCount, write.chaos_count, {"ChaosCount": read.chaos_count}),
    Entry(SameRegion, write.same_region),
    Entry(DifferentRegions, write.different_regions),
    Entry(RegionCount, write.region_count),
    # General rules. `.And` and `.Or` hold other items, so `reader` itself reads them.
    Entry(
        Table,
        write.table,
        {
            "Pair": read.pair_table(pairwise),
            "PairX": read.pair_table(read.all_pairs),
            "Binary": read.pair_table(pairwise, is_legacy=True),
            "BinaryX": read.pair_table(read.all_pairs, is_legacy=True),
        },
    ),
    Entry(Regex, write.regex, {"Regex": read.regex}),
    Entry(Automaton, write.automaton, {"NFA": read.nfa}),
    Entry(AllOf, write.all_of),
    Entry(AnyOf, write.any_of),
]

TABLE: Mapping[type[Rule], Entry[Any]] = {entry.rule_class: entry for entry in _ENTRIES}

READERS: Mapping[str, Reader] = {name: reader for entry in _ENTRIES for name, reader in entry.readers.items()}
"""The same table, by ISS's names."""
