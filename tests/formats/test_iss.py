"""The puzzles are ours. Their counts were measured with Interactive Sudoku Solver, at commit e373f98."""

from urllib.parse import quote

import pytest

from encoders import InputError, Layout, Puzzle, convert, count, load, rule
from tests.support import rows_of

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
