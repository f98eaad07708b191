import json

import pytest

from encoders import Cell, Givens, InputError, Layout, PencilMarks, Puzzle, check, load
from encoders.formats.collections.collection import open_source
from encoders.formats.loading import parse
from encoders.formats.native.puzzle_writer import to_table, write_toml
from tests.support import EXAMPLE_PUZZLES, FLAGSHIP, flat, rows_of

TYPED = {row["name"]: row for row in rows_of("tests/data/typed.jsonl")}
SMALL = Puzzle(Layout(4), [Givens({"r1c1": 1, "r1c2": 2, "r2c3": 1, "r4c4": 4})])


@pytest.mark.parametrize("case", TYPED.values(), ids=TYPED)
def test_puzzles_as_people_type_them(case):
    if case["verdict"] == "error":
        with pytest.raises(InputError, match="(?i)" + "|".join(case["mentions"])):
            parse(case["input"])
    else:
        result = check(parse(case["input"], case.get("as")))
        assert result.verdict == case["verdict"]
        assert [flat(solution) for solution in result.solutions] == [case["solution"]] * bool(
            case["solution"]
        )


@pytest.mark.parametrize(
    "text",
    [
        "1 2 . . / . . 1 . / . . . . / . . . 4",
        "12    1        4",
        "12xx\nXX1X\n****\n0004",
        "12--\n--1-\n----\n---4",
        "1 2|- -\n- -|1 -\n---+---\n- -|- -\n- -|- 4",
        "*-----*\n|12|..|\n|..|1.|\n|--+--|\n|..|..|\n|..|.4|\n*-----*",
        "┌─────┬─────┐\n│ 1 2 │ . . │\n│ . . │ 1 . │\n"
        "├─────┼─────┤\n│ . . │ . . │\n│ . . │ . 4 │\n└─────┴─────┘",
        "| 1 | 2 |   |   |\n|---|---|---|---|\n|   |   | 1 |   |\n|   |   |   |   |\n|   |   |   | 4 |",
        "[Puzzle]\n12..\n..1.\n....\n...4",
        '"1","2","",""\n"","","1",""\n"","","",""\n"","","","4"',
        "sep=;\n;;;\n1;2;;\n;;;\n;;1;\n.;;;\n;;;4",
        "```\n12..\n..1.\n....\n...4\n```\n",
        "1.0,2.0,,\n,,1.0,\n,,,\n,,,4.0",
        "1\t2\t\t\n\t\t1\t\n\t\t\t\n\t\t\t4\n",
        "[[1, 2, 0, 0],\n [0, 0, 1, 0],\n [0, 0, 0, 0],\n [0, 0, 0, 4]]",
        "1 2 1234 u3\n1234 1234 1 1234\n1234 1234 1234 1234\n1234 1234 1234 4",
        'givens = "12.. ..1. .... ...4"',
        'size = 4\ngivens = ["12..", "..1.", "....", [0, 0, 0, 4]]',
        "size = 4\ngivens = { r1c1 = 1, R1C2 = 2, r2c3 = 1, r4c4 = 4 }",
    ],
)
def test_one_grid_in_many_hands(text):
    assert parse(text) == SMALL


def test_words_around_a_grid_are_kept():
    puzzle = parse("Monday\n12..\n..1.\n....\n...4\nKnights do not repeat.")
    assert (puzzle.title, puzzle.rules_text, puzzle.rules) == (
        "Monday",
        "Knights do not repeat.",
        SMALL.rules,
    )


def test_groups_of_digits_are_pencil_marks():
    assert parse("12 . . .\n. . . .\n. . . .\n. . . 3").rules == (
        Givens({"r4c4": 3}),
        PencilMarks({"r1c1": [1, 2]}),
    )


@pytest.mark.parametrize(
    ("start", "digits"),
    [("1AG", [1, 10, 16]), ("AJP", [1, 10, 16]), ("0af", [0, 10, 15]), ("011016", [1, 10, 16])],
)
def test_sixteen_digits(start, digits):
    [givens] = parse(start.ljust(512 if len(start) == 6 else 256, ".")).rules
    assert list(givens.digits.values()) == digits


def test_zero_is_a_digit_where_the_puzzle_says_so():
    assert parse('digits = "0-3"\ngivens = "0... .... .... ...3"').rules == (Givens({"r1c1": 0, "r4c4": 3}),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("12..\n..1\n....\n...4", "row 2 has 3 cells"),
        ("12..\n..1.\n...4", "3 rows of 4"),
        ("12..\n..$.\n....\n...4", r"r2c3: '\$'"),
        ("12..\n..7.\n....\n...4", "7 at r2c3"),
        ("size = 4\ntitle = oops", "line 2.*title = oops"),
        ('{"size": 4, "size": 6}', "twice"),
        ("titel = 'a'", "did you mean 'title'"),
        ("format = 2", "format 2"),
        ("size = '9'", "size: expected a whole number"),
        ("size = 4\nboxes = [3, 2]", "do not tile"),
        ("size = 4\nregions = 'AAAA ABBB CCCC DDDD'", "r1c1 has 5 cells"),
        ("code = ['r10']", "r10 is off"),
        ("code = ['tile-order']", "no 'tile-order'"),
        ("[rules]\nkind = 'box-path'", "double brackets"),
        ("[[rules]]\nkind = 'box-path'\ngivens = ''", "move it above"),
        ("[[rules]]\nkind = 'tile-mover'", "'tiles' is missing"),
        ("[[rules]]\nkind = 'tile-mover'\ntiles = { r1c1 = 1, R1C1 = 2 }", "r1c1 is listed twice"),
        (
            "[[rules]]\nkind = 'tile-mover'\ntiles = { r1c1 = true }",
            "rule 1: tile-mover: tiles: r1c1: expected",
        ),
        ("[[rules]]\nkind = 'box-path'\narrows_are = 'alowed'", "did you mean 'allowed'"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@pytest.mark.parametrize(
    "puzzle",
    [
        *map(load, EXAMPLE_PUZZLES),
        parse(FLAGSHIP["box-path 9x9 3"]["input"]),
        Puzzle(
            Layout(2, 3, digits=range(12), houses=False), [Givens({"r1c1": 0, "r2c3": 11})], 'a "b"\\\n\x7f🧩'
        ),
        Puzzle(Layout(4, boxes=[[Cell(1, 1), Cell(2, 2)]])),
        Puzzle(Layout(4, boxes=())),
    ],
)
def test_a_written_puzzle_reads_back_equal(puzzle):
    assert parse(write_toml(puzzle)) == puzzle
    assert parse(json.dumps(to_table(puzzle))) == puzzle


@pytest.mark.parametrize(
    ("text", "puzzles"),
    [
        (("1" + "." * 80 + "\n") * 81, 81),
        ("# two\n" + "1" + "." * 80 + "  first\nbroken\n", 2),
        (("1" + "." * 15 + "\n") * 16, 16),
        ("G" + "." * 15 + "\n" + ("." * 16 + "\n") * 15, 1),
        (("123456789" * 9 + "\n") * 9, 1),
        ("Monday\n" + "1" + "." * 80, 1),
    ],
    ids=["81 lines", "one broken", "sixteen 4x4s", "one 16x16", "pencil marks", "title"],
)
def test_one_puzzle_a_line_is_told_from_one_grid(text, puzzles):
    assert len(list(open_source(text).entries)) == puzzles


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "wide.txt").write_text("." * 16, encoding="utf-16")
    for source, message in [
        (tmp_path / "wide.txt", "not UTF-8"),
        (tmp_path, "cannot read"),
        ("no.toml", "no file"),
    ]:
        with pytest.raises(InputError, match=message):
            load(source)


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5000, "size = " + "9" * 5000, '{"size": ' + "9" * 5000 + "}", f"1,{'2' * 200_000}\n1,2"],
    ids=["nested TOML", "long TOML number", "long JSON number", "long CSV field"],
)
def test_what_pythons_parsers_give_up_on_is_bad_input(text):
    with pytest.raises(InputError):
        load(text)


def test_half_an_emoji_can_be_written_again():
    puzzle = load('{"title": "cut \\ud83d", "size": 4}')
    assert load(write_toml(puzzle).encode().decode()).title == "cut \\ud83d"


@pytest.mark.parametrize("between", [" ", ",", "\n"])
@pytest.mark.parametrize("solved", ["1234341243212143", "2134341243212143"])
def test_a_solution_after_the_givens_is_no_jigsaw(between, solved):
    puzzle = load(f"12..34..........{between}{solved}")
    assert (puzzle.layout, "".join(map(str, puzzle.solution.values()))) == (Layout(4), solved)
