"""Which kinds of rule ISS strings hold, and how each is spelt. A refusal passes only where it is listed."""

import pytest

from encoders import InputError, Layout, Puzzle, convert, load, rule
from encoders.formats.iss.table import READERS, TABLE
from encoders.rules import registry
from encoders.rules.digits.lines import Thermo

SHAPE = ".Shape~9x9~1-9"
CHAOS = ".NoBoxes.ChaosConstruction"
TWO = ["r1c1", "r1c2"]
THREE = ["r1c1", "r1c2", "r1c3"]

BOTH_WAYS = {
    ".AllDifferent~R1C1~R1C2": rule("extra-region", cells=TWO),
    ".AntiConsecutive": rule("non-consecutive"),
    ".AntiKing": rule("anti-king"),
    ".AntiKnight": rule("anti-knight"),
    ".AntiTaxicab": rule("anti-taxicab"),
    ".Arrow~R1C1~R1C2~R1C3": rule("arrow", cells=THREE),
    ".Between~R1C1~R1C2~R1C3": rule("between", cells=THREE),
    ".BlackDot~R1C1~R1C2": rule("black-dot", cells=TWO),
    ".Cage~7~R1C1~R1C2": rule("killer", cells=TWO, total=7),
    ".ConnectedValues~~1_2~18": rule("connected-values", digits=[1, 2], area=18),
    ".ContainAtLeast~1_2~R1C1~R1C2~R1C3": rule("contains", cells=THREE, digits=[1, 2]),
    ".ContainExact~1_2~R1C1~R1C2~R1C3": rule("contains", cells=THREE, digits=[1, 2], exactly=True),
    ".CountDistinct~R2C2~R1C1~R1C2": rule("count-distinct", cells=TWO, counter="r2c2"),
    ".CountingCircles~R1C1~R1C2": rule("counting-circles", cells=TWO),
    ".Diagonal~1": rule("diagonal", direction="rising"),
    ".Diagonal~-1": rule("diagonal", direction="falling"),
    ".DisjointSets": rule("disjoint-groups"),
    ".DoubleArrow~R1C1~R1C2~R1C3": rule("double-arrow", cells=THREE),
    ".DutchFlatmates": rule("dutch-flatmates"),
    ".Entropic~R1C1~R1C2~R1C3": rule("entropic", cells=THREE),
    ".EqualSum~R1C1~R1C2~-~R2C2": rule("equal-sums", groups=[TWO, ["r2c2"]]),
    ".EqualityCage~R1C1~R1C2": rule("equality-cage", cells=TWO),
    ".FullRank~R2~6~": rule("full-rank", side="left", line=2, clue=6),
    ".FullRankTies~none": rule("no-rank-ties"),
    ".GlobalEntropy": rule("global-entropy"),
    ".GlobalMod": rule("global-modular"),
    ".GreaterThan~R1C1~R1C2": rule("greater-than", cells=TWO),
    ".HiddenSkyscraper~R2~~3": rule("hidden-skyscraper", side="right", line=2, clue=3),
    ".Indexing~C~R1C1~R1C2": rule("column-indexing", cells=TWO),
    ".Indexing~R~R1C1~R1C2": rule("row-indexing", cells=TWO),
    ".LittleKiller~9~R7C1": rule("little-killer", start="r7c1", direction="down-right", total=9),
    ".Lockout~3~R1C1~R1C2~R1C3": rule("lockout", cells=THREE, gap=3),
    ".LookAndSay~12~R1C1~R1C2": rule("look-and-say", cells=TWO, says="12"),
    ".Lunchbox~4~R1C1~R1C2~R1C3": rule("lunchbox", cells=THREE, total=4),
    ".Modular~2~R1C1~R1C2~R1C3": rule("modular", cells=THREE, modulus=2),
    ".NumberedRoom~C2~3~": rule("numbered-room", side="top", line=2, clue=3),
    ".Palindrome~R1C1~R1C2~R1C3": rule("palindrome", cells=THREE),
    ".PillArrow~2~R1C1~R1C2~R2C2~R3C2": rule("pill-arrow", pill=TWO, cells=["r2c2", "r3c2"]),
    ".Regex~MS4~R1C1~R1C2": rule("regex", lines=[TWO], pattern="1."),
    ".RegionSameValues": rule("same-digits-in-houses"),
    ".RegionSumLine~R1C2~R1C3~R1C4": rule("region-sum-line", cells=["r1c2", "r1c3", "r1c4"]),
    ".RellikCage~5~R1C1~R1C2": rule("rellik", cells=TWO, total=5),
    ".Renban~R1C1~R1C2": rule("renban", cells=TWO),
    ".SameValues~2~R1C1~R2C4": rule("clone", groups=[["r1c1"], ["r2c4"]]),
    ".SameValues~2~R1C1~R1C2~R2C4~R2C5": rule("same-values", groups=[TWO, ["r2c4", "r2c5"]]),
    ".Sandwich~5~C2": rule("sandwich", side="top", line=2, clue=5),
    ".Skyscraper~C2~~3": rule("skyscraper", side="bottom", line=2, clue=3),
    ".Sum~7_=_1_2~R1C1~R1C2": rule("sum", cells=TWO, total=7, weights=[1, 2]),
    ".SumLine~5~R1C1~R1C2~R1C3": rule("sum-line", cells=THREE, total=5),
    ".Thermo~R1C1~R1C2": rule("thermo", cells=TWO),
    ".V~R1C1~R1C2": rule("xv", cells=TWO, total=5),
    ".ValueIndexing~R1C1~R1C2~R1C3": rule("value-indexing", cells=THREE),
    ".Whisper~4~R1C1~R1C2": rule("whisper", cells=TWO, gap=4),
    ".WhiteDot~R1C1~R1C2": rule("white-dot", cells=TWO),
    ".Windoku": rule("windoku"),
    ".X~R1C1~R1C2": rule("xv", cells=TWO, total=10),
    ".XSum~R2~10~": rule("x-sum", side="left", line=2, clue=10),
    ".Zipper~R1C1~R1C2~R1C3": rule("zipper", cells=THREE),
    ".~R1C1_5": rule("givens", digits={"r1c1": 5}),
    ".~R1C1_1_2": rule("pencil-marks", marks={"r1c1": [1, 2]}),
    ".Pair~CAAAAAAAAAAAAA~_~R1C1~R1C2": rule("table", lines=[TWO], allowed=[[1, 2]]),
    ".NFA~BhQwQA~_~R1C1": rule("automaton", lines=[["r1c1"]], transitions=[[0, 1, 1]], start=[0], accept=[1]),
    ".Or.Thermo~R1C1~R1C2.X~R1C1~R1C2.End": rule(
        "any-of", rules=[rule("thermo", cells=TWO), rule("xv", cells=TWO, total=10)]
    ),
    f"{CHAOS}.AllDifferent~CC1~CC2": rule("different-regions", cells=TWO),
    f"{CHAOS}.ChaosArrow~R1C1~1~CC1~CC2": rule("chaos-arrow", cell="r1c1", arms=[TWO], counts_start=False),
    f"{CHAOS}.ChaosCount~R1C1~0~CC1~CC2": rule("chaos-count", cell="r1c1", cells=TWO),
    f"{CHAOS}.CountDistinct~R2C2~CC1~CC2": rule("region-count", cells=TWO, counter="r2c2"),
    f"{CHAOS}.SameValues~2~CC1~CC2": rule("same-region", cells=TWO),
}
ONLY_READ = {
    ".Binary~-~_~R1C1~R1C2~R1C3": rule(
        "table", lines=[TWO, THREE[1:]], allowed=[[1, n] for n in range(1, 7)]
    ),
    ".BinaryX~-~_~R1C1~R1C2~R1C3": rule(
        "table", lines=[TWO, THREE[::2], THREE[1:]], allowed=[[1, n] for n in range(1, 7)]
    ),
    ".Given~R1C1_5": rule("givens", digits={"r1c1": 5}),
    ".Pair~-~_~R1C1~R1C2~R1C3": rule("table", lines=[TWO, THREE[1:]], allowed=[[1, n] for n in range(2, 7)]),
    ".PairX~-~_~R1C1~R1C2~R1C3": rule(
        "table", lines=[TWO, THREE[::2], THREE[1:]], allowed=[[1, n] for n in range(2, 7)]
    ),
    ".Quad~R1C1~3": rule("quadruple", cells=[*TWO, "r2c1", "r2c2"], digits=[3]),
    ".StrictKropki": rule("negative-kropki"),
    ".StrictXV": rule("negative-xv"),
}
# On one row of two cells, with the digits 1-4. The key of a .Pair has a bit for each two digits.
ONLY_WRITTEN = {
    ".And.Thermo~R1C1~R1C2.End": rule("all-of", rules=[rule("thermo", cells=TWO)]),
    ".ContainAtLeast~3~R1C1~R1C2": rule("quadruple", cells=TWO, digits=[3]),
    ".Pair~MGD~_~R1C1~R1C2": rule("nabner", cells=TWO),
    ".Pair~tUJ~_~R1C1~R1C2": rule("negative-kropki"),
    ".Pair~32O~_~R1C1~R1C2": rule("negative-xv"),
    ".Thermo~R1C1~R1C2": rule("minimum", cells=["r1c1"]),
    ".Thermo~R1C2~R1C1": rule("maximum", cells=["r1c1"]),
    ".~R1C1_1_3": rule("odd", cells=["r1c1"]),
    ".~R1C1_2_4": rule("even", cells=["r1c1"]),
}
# The houses and chaos construction are written as a part of the layout, but not as rules.
REFUSED = [
    "ambiguous-thermo",
    "average-arrow",
    "box-indexing",
    "box-path",
    "boxes",
    "cave",
    "chaos-construction",
    "columns",
    "custom",
    "doublers",
    "fillomino",
    "friendly",
    "galaxies",
    "global-groups",
    "group-line",
    "index-line",
    "japanese-sums",
    "loop",
    "magic-square",
    "minesweeper",
    "negators",
    "nurikabe",
    "path",
    "paths",
    "product-cage",
    "regions",
    "rows",
    "same-difference",
    "sequence",
    "shading",
    "split-pea",
    "tile-mover",
    "unknown",
    "yin-yang",
]

OUTSIDE = {"full-rank", "hidden-skyscraper", "numbered-room", "skyscraper", "x-sum"}
INDEXING = {"column-indexing", "row-indexing"}
SQUARE = {"diagonal", "full-rank", "no-rank-ties", "windoku"}
NEEDS = {
    "on a grid with houses": (
        Layout(9, houses=False, boxes=()),
        {*OUTSIDE, *INDEXING, *SQUARE, "anti-king", "anti-knight", "same-digits-in-houses"},
    ),
    "on a square grid": (Layout(8, 9), SQUARE),
    "with the digits 1-9": (Layout(9, digits=range(9)), {"dutch-flatmates", "global-entropy"}),
    "with nine digits": (Layout(9, digits=range(1, 13)), {"global-modular"}),
    "with digits that start at 1": (Layout(9, digits=range(9)), {"anti-taxicab"}),
}
NOT_NESTED = {
    "anti-king",
    "anti-knight",
    "anti-taxicab",
    "dutch-flatmates",
    "global-entropy",
    "global-modular",
    "no-rank-ties",
    "non-consecutive",
    "same-digits-in-houses",
    "windoku",
}


def written(puzzle):
    return convert(puzzle, "iss").text.strip()


@pytest.mark.parametrize("items", BOTH_WAYS)
def test_a_rule_is_read_and_written(items):
    puzzle = load(SHAPE + items)
    assert puzzle.rules == (BOTH_WAYS[items],)
    assert written(puzzle) == SHAPE + items


@pytest.mark.parametrize("items", ONLY_READ)
def test_a_spelling_that_is_only_read(items):
    assert load(SHAPE + items).rules == (ONLY_READ[items],)


@pytest.mark.parametrize("items", ONLY_WRITTEN)
def test_a_rule_is_written_by_means_of_other_constraints(items):
    puzzle = Puzzle(Layout(1, 2, digits=range(1, 5)), [ONLY_WRITTEN[items]])
    assert written(puzzle) == ".Shape~1x2~1-4" + items


def test_doppelganger_is_read_and_written():
    puzzle = load(".Shape~4x4~0-4.Doppelganger")
    assert puzzle.rules == (rule("doppelganger"),)
    assert written(puzzle) == ".Shape~4x4~0-4.Doppelganger"


def test_every_kind_is_pinned_as_held_or_as_refused():
    held = {each.kind for each in [*BOTH_WAYS.values(), *ONLY_WRITTEN.values()]} | {"doppelganger"}
    built_in = {kind for kind, each in registry.kinds().items() if each.__module__.startswith("encoders.")}
    assert {rule_class.kind for rule_class in TABLE} == held
    assert sorted(built_in - held) == REFUSED


def test_every_name_that_is_read_is_pinned():
    names = {items.removeprefix(CHAOS).split(".")[1].split("~")[0] for items in [*BOTH_WAYS, *ONLY_READ]}
    assert set(READERS) == (names - {"", "Or"}) | {"Doppelganger"}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_kind_is_refused_by_name(kind):
    rule_class = registry.find(kind)
    example = rule_class.examples[0]
    layout = Layout(4) if kind == "boxes" else example.layout
    with pytest.raises(InputError, match=f"ISS cannot state this puzzle's {kind}$"):
        written(Puzzle(layout, [rule_class(**example.fields)]))


@pytest.mark.parametrize("wording", NEEDS)
def test_which_kinds_need_a_certain_layout(wording):
    layout, kinds = NEEDS[wording]
    unmet = {
        rule_class.kind
        for rule_class, entry in TABLE.items()
        for need in entry.needs
        if need.wording == wording and not need.is_met(layout)
    }
    assert unmet == kinds


def test_which_kinds_cannot_be_nested():
    assert {rule_class.kind for rule_class, entry in TABLE.items() if not entry.can_nest} == NOT_NESTED
    with pytest.raises(InputError, match="cannot state this puzzle's anti-king"):
        written(Puzzle(Layout(9), [rule("any-of", rules=[rule("anti-king"), rule("thermo", cells=TWO)])]))


class Steep(Thermo):
    """It inherits the kind "thermo"."""


@pytest.mark.parametrize("clue", [Steep(TWO), rule("all-of", rules=[Steep(TWO)])], ids=["alone", "nested"])
def test_a_subclass_is_never_written_as_its_parent(clue):
    with pytest.raises(InputError, match="its class, Steep, extends Thermo"):
        written(Puzzle(Layout(4), [clue]))
