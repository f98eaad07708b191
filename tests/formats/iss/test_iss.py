"""The puzzles are ours. Their counts were measured with Interactive Sudoku Solver, at commit e373f98."""

from urllib.parse import quote

import pytest

from encoders import InputError, Layout, Puzzle, convert, count, load, rule
from tests.support import rows_of

ROW = ["r1c1", "r1c2", "r1c3", "r1c4"]
COUNTS = {
    row["input"].removeprefix(".Shape~4x4.")[:40]: row for row in rows_of("tests/data/iss-counts.jsonl")
}


@pytest.mark.parametrize("case", COUNTS.values(), ids=COUNTS)
def test_a_constraint_means_what_it_means_in_iss(case):
    assert count(case["input"]).count == case["count"]
    for format_name in ("toml", "json"):
        assert load(convert(case["input"], format_name).text) == load(case["input"])


def test_a_link_and_a_string_with_line_breaks_are_the_same_puzzle():
    plain = ".Shape~6x8~0-7.AntiKnight.Thermo~R1C1~R1C2"
    assert load(f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={quote(plain)}") == load(plain)
    assert load("..Shape~6x8~0-7\n  .AntiKnight\n.Thermo~R1C1\n~R1C2\n") == load(plain)
    assert load(plain).layout.digits == range(8)


def test_short_and_long_killers():
    short = load("3<H<" + "0" * 5 + "^" + "0" * 71)
    assert short.rules[:2] == (
        rule("killer", cells=["r1c1", "r1c2", "r2c1"], total=3),
        rule("killer", cells=["r1c3", "r1c4"], total=17),
    )
    long = load("3x3:d:k:769:769:" + "5:" * 79)
    assert long.rules == (rule("diagonal"), rule("killer", cells=["r1c1", "r1c2"], total=3))


def test_a_jigsaw_is_its_givens_and_then_its_layout():
    assert load("1..............." + "AAABCABBCCBDDCDD") == load(
        ".Shape~4x4.NoBoxes.Jigsaw~0001201122133233.~R1C1_1"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".Thermoo~R1C1", "did you mean 'Thermo'"),
        (".Thermo~R1C1~R1", "Thermo: .*extra cell"),
        (".Cage~x~R1C1", "Cage: expected a number"),
        (".Or.~R1C1_1", "no .End"),
        (".AntiKnight.End", "nothing to end"),
        (".LittleKiller~5", "wrong number of arguments"),
        (".WhiteDot~R1C1~R3C3", "neighbours"),
        (".NFA~QQ~_~R1C1", "cut short"),
        (".Shape~4x4.Shape~6x6", "one .Shape"),
        (".Replicate~_-.Thermo~R1C1~R1C5.End", "off its grid"),
        ("3x3::k:1:2:", "81 numbers"),
        ("><" + "0" * 79, "lead to no total"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(InputError, match=message):
        load(text)


@pytest.mark.parametrize(
    "odd", [rule("quadruple", cells=["r1c1"], digits=[]), rule("greater-than", cells=["x1", "x3"])], ids=str
)
def test_a_clue_that_iss_has_no_word_for_keeps_its_meaning(odd):
    puzzle = Puzzle(Layout(2, extra={"x": (1, 3)}), [odd])
    assert count(convert(puzzle, "iss").text, over="extra").count == count(puzzle, over="extra").count


def test_what_could_not_be_read_back_is_not_written():
    with pytest.raises(InputError, match="ISS cannot state"):
        convert(Puzzle(Layout(4), [rule("connected-values", digits=[])]), "iss")


def through_iss(puzzle):
    return load(convert(puzzle, "iss").text)


def test_a_long_row_of_extra_cells_keeps_its_neighbours():
    def with_ones_at(*places):
        digits = {f"x{place}": 1 if place in places else 2 for place in range(1, 21)}
        rules = [rule("givens", digits=digits), rule("connected-values", digits=[1], within="x")]
        return Puzzle(Layout(2, extra={"x": (1, 20)}), rules)

    assert count(through_iss(with_ones_at(1, 3))).count == 0
    assert count(through_iss(with_ones_at(2, 3))).count == 2


def test_two_groups_never_share_a_prefix():
    rules = [rule("clone", groups=[["r1c1"], ["x1"]]), rule("clone", groups=[["r1c2"], ["vx1"]])]
    puzzle = through_iss(Puzzle(Layout(2, extra={"x": (1, 1), "vx": (1, 1)}), rules))
    assert len(puzzle.layout.extra) == 2
    assert count(puzzle).count == 2


def test_boxes_too_small_for_a_jigsaw_are_written_as_groups():
    text = convert("size = 16\nboxes = [2, 1]", "iss").text
    assert (text.count(".AllDifferent"), text.count(".Jigsaw")) == (128, 0)


def test_an_entropic_line_on_other_digits_is_written_as_pairs():
    puzzle = Puzzle(Layout(1, 4, digits=range(1, 7)), [rule("entropic", cells=ROW)])
    assert "Entropic" not in convert(puzzle, "iss").text
    assert count(through_iss(puzzle)).count == 6 * 4 * 2


@pytest.mark.parametrize(
    ("layout", "clue", "message"),
    [
        (Layout(4, houses=False), rule("anti-knight"), "anti-knight only on a grid with houses"),
        (Layout(6), rule("global-entropy"), "only with the digits 1-9"),
        (Layout(4, digits=range(4)), rule("anti-taxicab"), "start at 1"),
        (Layout(4), rule("regex", lines=[ROW], pattern="[1-9]{4}"), "names 9"),
        (Layout(9), rule("sum-line", cells=ROW, total=31), "sum-line"),
        (Layout(4, extra={"x": (2, 20)}), rule("connected-values", digits=[1], within="x"), "connected"),
        (Layout(4, extra={"x": (1, 985)}), rule("anti-king"), "1,000 cells"),
    ],
)
def test_what_iss_would_refuse_or_misread_is_not_written(layout, clue, message):
    with pytest.raises(InputError, match=message):
        convert(Puzzle(layout, [clue]), "iss")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("renban", {}),
        ("nabner", {}),
        ("entropic", {}),
        ("modular", {"modulus": 2}),
        ("modular", {"modulus": 3}),
        ("region-sum-line", {}),
        ("sum-line", {"total": 5}),
    ],
)
@pytest.mark.parametrize("cells", ["r1c2 r1c3 r2c3 r2c2 r1c2", "r1c2 r1c3 r1c2"])
def test_a_closed_line_is_written_as_closed(kind, fields, cells):
    puzzle = Puzzle(Layout(4), [rule(kind, cells=cells.split(), **fields)])
    assert count(through_iss(puzzle)).count == count(puzzle).count


def test_a_sum_line_of_zeros_holds_only_in_iss():
    assert count(".Shape~2x2~0-3.SumLine~3~R1C1~R2C2").count == 34
    ours = Puzzle(Layout(2, digits=range(4)), [rule("sum-line", cells=["r1c1", "r2c2"], total=3)])
    assert count(through_iss(ours)).count == count(ours).count == 25


@pytest.mark.parametrize(
    ("text", "solutions"),
    [
        (".Shape~4x4.Renban~R1C1~R1C2~R2C2~R1C1", 0),
        (".Shape~4x4.Modular~3~R1C1~R1C2~R1C1", 0),
        (".Shape~4x4.Modular~3~R1C1~R1C2~R2C2~R1C1", 144),
        (".Shape~2x2~1-9.Entropic~R1C1~R1C2~R2C2~R2C1~R1C1", 0),
        (".Shape~4x4.RegionSumLine~R1C2~R1C3~R2C3~R2C2~R1C2", 0),
        (".Shape~4x4.SumLine~4~R1C1~R1C2~R2C3~R1C1", 36),
        (".Shape~4x4.SumLine~4~R1C1~R1C2~R2C3~R1C1~LOOP", 48),
    ],
)
def test_a_line_that_ends_on_its_first_cell_is_open_in_iss(text, solutions):
    assert count(text).count == solutions


def test_a_doppelgangers_box_cells_lie_as_the_boxes_do():
    def pairs(cells):
        puzzle = load(f".Shape~9x9~0-9.Doppelganger.GreaterThan~{cells}")
        return sum(rule.kind == "greater-than" for rule in puzzle.rules)

    assert pairs("DGB9~DGB8~DGB6") == 2
    assert pairs("DGB1~DGB4") == pairs("DGB2~DGB3~DGB4") == 1
