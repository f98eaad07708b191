"""What stands beside a grid and may be a rule is applied, listed or refused."""

import json

import pytest

from encoders import InputError, PencilMarks, check, count
from encoders.formats.collections.collection import open_source
from encoders.formats.loading import parse
from encoders.model.layout import rectangles

GRID = "12....1..3.....4"
ROWS = "12..\n..1.\n.3..\n...4"
SOLVED = "1243\n3412\n4321\n2134"
SIX = "1" + "." * 35


def read(text):
    return [parse(entry.text) for entry in open_source(text).entries]


def record(**fields):
    return parse(json.dumps({"puzzle": GRID, **fields}))


@pytest.mark.parametrize(
    "words", ["anti-knight", "AntiKing", "Sudoku X", "Knight's move 4", "nonconsecutive"]
)
@pytest.mark.parametrize(
    "form",
    [
        "{grid} {}",
        "{},{grid}",
        "{}\n{rows}",
        "{rows}\n{}",
        "# {}\n{rows}",
        "#D {}\n{rows}",
        "#C{}\n{rows}",
        "# {}\n7,{grid}",
    ],
)
def test_a_rules_name_is_listed(form, words):
    puzzle = parse(form.format(words, grid=GRID, rows=ROWS))
    assert puzzle.rules == parse(GRID).rules
    assert len(puzzle.reading.not_applied) == 1
    assert words.split()[0][:6] in puzzle.reading.not_applied[0]


def test_words_below_a_single_line_belong_to_its_grid():
    assert [puzzle.reading.not_applied for puzzle in read(f"{GRID}\nDiagonal")] == [
        ("1 rule name (Diagonal)",)
    ]


def test_numbers_above_a_grid_may_be_the_shape_of_its_boxes():
    assert parse("3 2\n" + "1.....\n" + "......\n" * 5).reading.not_applied == ("1 box shape (3 2)",)


@pytest.mark.parametrize("words", ["Puzzle 10", "Sunday, easy and quick", "0a1b2c3d 2.3", "#A Ann King"])
def test_other_words_are_harmless(words):
    assert parse(f"{words}\n{GRID}" if "#" in words else f"{GRID} {words}").reading.not_applied == ()


def test_a_jigsaw_may_be_called_one():
    assert record(title="Jigsaw", regions="AAABACBBCCCBDDDD").reading.not_applied == ()
    assert record(title="Jigsaw").reading.not_applied == ("1 rule name (Jigsaw)",)


@pytest.mark.parametrize(
    "text",
    [
        f"Windoku\n{GRID}\n{GRID}\n{GRID}",
        f"# Windoku\n{GRID}\n{GRID}\n{GRID}",
        "Windoku\nid,puzzle\n" + f"1,{GRID}\n" * 3,
        "Windoku\n" + f"Grid 1\n{ROWS}\n" * 3,
        "Windoku\n" + f"Grid 1\n{ROWS}\nSolution\n{SOLVED}\n" * 3,
        json.dumps({"type": "windoku", "puzzles": [GRID] * 3}),
        "<all><name>Windoku</name>" + f'<game data="{GRID}"/>' * 3 + "</all>",
        "<all>" + f"<game><grid>{GRID}</grid><cages><cage/></cages></game>" * 3 + "</all>",
        (json.dumps({"input": GRID, "cages": [[1, 2]]}) + "\n") * 3,
    ],
    ids=range(9),
)
def test_every_puzzle_of_a_collection_lists_its_rule(text):
    assert [bool(puzzle.reading.not_applied or puzzle.rules_text) for puzzle in read(text)] == [True] * 3


@pytest.mark.parametrize(
    "fields",
    [
        {"box_rows": 3, "box_cols": 2},
        {"boxHeight": "3", "boxWidth": "2"},
        {"block_w": " 2.0"},
        {"box_shape": [3, 2]},
        {"boxes": [3, 2]},
        {"metadata": {"box_rows": 3, "level": 2}},
    ],
    ids=str,
)
def test_a_record_states_its_boxes(fields):
    puzzle = record(puzzle=SIX, size=6, **fields)
    assert (puzzle.layout.boxes, puzzle.reading.not_applied) == (rectangles(6, 6, (3, 2)), ())


@pytest.mark.parametrize(
    "fields", [{"box_rows": 3, "box_cols": 3}, {"box_rows": 4}, {"box_rows": 0}], ids=str
)
def test_boxes_that_do_not_fit_are_refused(fields):
    with pytest.raises(InputError, match="box_rows"):
        record(puzzle=SIX, **fields)


@pytest.mark.parametrize(
    "fields",
    [
        {"anti_knight": True},
        {"isAntiKnight": "1"},
        {"variant": "Anti-Knight"},
        {"constraints": ["antiknight"]},
    ],
    ids=str,
)
def test_a_record_states_a_rule(fields):
    assert record(**fields) == parse(f'givens = "{GRID}"\nrules = [{{ kind = "anti-knight" }}]')


@pytest.mark.parametrize(
    "fields",
    [
        {"wraps": True},
        {"type": "killer"},
        {"type": "X"},
        {"no_touch": True},
        {"clue": "r1c1 is small"},
        {"sandwich_top": "0 5 2 3"},
        {"has_boxes": False},
        {"box_size": "3x2"},
        {"size": 9},
        {"mode": "hyper"},
        {"constraints": ["antiknight", "mirror"]},
    ],
    ids=str,
)
def test_a_field_that_may_be_a_rule_is_listed(fields):
    puzzle = record(**fields)
    assert (puzzle.rules, puzzle.reading.not_applied) == (
        record().rules,
        (f"1 field ({next(iter(fields))})",),
    )


def test_a_data_sets_usual_fields_are_harmless():
    fields = {"difficulty": "hard", "source": "killer.example", "num_clues": 5, "symmetry": "diagonal"}
    fields |= {"size": "4x4", "box_size": 2, "anti_king": False, "techniques": ["x-wing"], "unique": True}
    fields |= {"Box/Line Intersections": 2, "givens": 5, "boxes": True}
    result = check(record(**fields))
    assert (result.puzzle, result.to_json()["warnings"]) == (parse(GRID), [])


def test_any_other_field_is_named():
    assert check(record(zeta=7)).to_json()["warnings"] == ["these fields were not used: zeta"]


@pytest.mark.parametrize("size", ["4 4", "4", "4x4", "4, 4", "2 2"])
def test_a_size_line_may_stand_above_puzzle_and_solution(size):
    assert record(puzzle=f"{size}\n{ROWS}", solution=f"{size}\n{SOLVED}") == record(solution=SOLVED)


@pytest.mark.parametrize("state", [SOLVED, "1243\n..1.\n.3..\n...4"])
@pytest.mark.parametrize("heading", ["[State]", "Current state:"])
def test_a_players_grid_is_no_puzzle(heading, state):
    text = f"[Puzzle]\n{ROWS}\n{heading}\n{state}\n[PencilMarks]\n12,3,4\n"
    assert [puzzle.rules for puzzle in [parse(text), *read(text * 2)]] == [parse(GRID).rules] * 3
    assert read(text) == [parse(GRID)] == [record(saved=state)]


def test_struck_out_candidates_are_pencil_marks():
    puzzle = parse(":0000:x:123.............:121 321 244::")
    assert puzzle.rules[1] == PencilMarks({"r2c1": [2, 4], "r4c4": [1, 3, 4]})
    assert count(puzzle).count < count("123.............").count


def test_a_players_struck_out_candidates_are_only_listed():
    puzzle = parse(":0000:x:123+4............:121 321::")
    assert (len(puzzle.rules), puzzle.reading.not_applied) == (1, ("2 struck-out candidates",))


def ipuz(kind="sudoku", **keys):
    rows = [[int(symbol) for symbol in row] for row in ROWS.replace(".", "0").split()]
    data = {"version": "http://ipuz.org/v2", "kind": [f"http://ipuz.org/{kind}#1"], "puzzle": rows}
    [puzzle] = read(json.dumps(data | keys, indent=1))
    return puzzle


def test_ipuz():
    lettered = [list(row.translate(str.maketrans("1234", "WORD"))) for row in ROWS.split()]
    saved = [list(row) for row in SOLVED.split()]
    assert ipuz(boxes=True, saved=saved) == ipuz(charset="WORD", empty=".", puzzle=lettered) == parse(GRID)
    assert ipuz(solution=saved) == record(solution=SOLVED)
    assert ipuz("sudoku/diagonalsudoku") == record(diagonal=True)
    assert ipuz(boxes=False).layout.boxes == ()


def test_what_ipuz_adds_is_listed_or_refused():
    assert ipuz(cages=[{"cells": [[1, 1]], "value": 1}]).reading.not_applied == ("1 field (cages)",)
    assert ipuz("sudoku/greaterthansudoku").reading.not_applied == ("1 field (greaterthansudoku)",)
    with pytest.raises(InputError, match="only sudoku"):
        ipuz("crossword")


def test_a_row_of_remarks_does_not_rename_the_columns():
    remarks, row = open_source(f"id,puzzle,anti_king\nno.,cells,yes or no\n1,{GRID},yes\n").entries
    assert remarks.fault == "line 2 has no field that holds a grid"
    assert parse(row.text).rules == record(anti_king=True).rules


def test_one_text_may_hold_a_puzzle_and_its_solution():
    puzzle = parse(f"Windoku\n{ROWS}\n[State]\n{ROWS}\n[Solution]\n{SOLVED}")
    assert puzzle == record(title="Windoku", solution=SOLVED)
    assert puzzle.reading.not_applied == ("1 rule name (Windoku)",)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("irregular_boxes", True),
        ("normal_boxes", False),
        ("box_constraint", 0),
        ("unique_rows", "false"),
        ("allow_consecutive", False),
        ("white_pairs", [[1, 2]]),
    ],
)
def test_a_field_that_may_change_the_usual_rules_is_listed(key, value):
    assert [each.text for each in record(**{key: value}).ignored] == [key]


def test_an_unusual_rule_that_is_off_is_not_listed():
    assert record(irregular_boxes=False, no_boxes=False, arrows=False, unique=False).ignored == ()


def test_regions_that_count_from_zero_are_not_the_puzzle():
    puzzle = parse(json.dumps({"regions": "0001021122313233", "state": GRID}))
    assert puzzle.rules == parse(GRID).rules
    assert puzzle.layout.boxes != parse(GRID).layout.boxes


def test_a_puzzle_below_a_saved_game_is_kept():
    other = ROWS.replace("12", "21")
    text = "\n".join(f"{rows}\n\nState:\n{rows.replace('.4', '34')}\n" for rows in (ROWS, other))
    assert [puzzle.rules for puzzle in read(text)] == [parse(ROWS).rules, parse(other).rules]
