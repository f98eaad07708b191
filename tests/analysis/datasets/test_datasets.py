import json
import re
from pathlib import Path

import pytest

from encoders import InputError, Layout, generate, grade_many, steps
from encoders.formats.collections.answer_grids import final_grid
from tests.support import EXAMPLES

TILES = EXAMPLES / "tile-mover-4x4.toml"
GRID = ((1, 2, 4, 3), (3, 4, 2, 1), (4, 1, 3, 2), (2, 3, 1, 4))
RIGHT = "1 2 4 3\n3 4 2 1\n4 1 3 2\n2 3 1 4"
WRONG = "2 1 4 3\n3 4 2 1\n4 1 3 2\n2 3 1 4"


def write_lines(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def test_a_row_has_the_path_that_steps_finds(gridproof):
    flags = ["generate", "--rule", "killer", "--size", 4, "--json"]
    [row], [bare] = gridproof(*flags).rows, gridproof(*flags, "--no-rate").rows
    path = steps(row["input"]).to_json()
    assert path["steps"]
    assert all(row[key] == path[key] for key in ("rating", "level", "steps"))
    assert bare == row | {"rating": None, "level": None, "steps": None}


@pytest.mark.parametrize("rule", ["classic", "killer", "thermo", "tile-mover", "box-path"])
def test_a_prompt_has_every_rule_and_every_clue_with_its_cells(rule):
    row = generate(rule, size=4, seed=1, steps=5).to_json()
    lines = row["prompt"].splitlines()
    assert "- box 2: r1c3 r1c4 r2c3 r2c4" in lines
    assert all(f"- {words}" in lines for words in row["rules"] if not words.startswith("Clues"))
    assert row["clues"]
    for clue in row["clues"]:
        assert any(all(part in line for part in [clue["clue"], *clue["cells"]]) for line in lines)
    assert "between <answer> and </answer>" in lines[-1]
    assert final_grid(row["prompt"], Layout(4)) is None


def test_a_prompt_says_which_way_each_inequality_points():
    made = generate("greater-than", size=4, steps=1)
    assert "points at the lower digit" in made.prompt
    signs = re.findall(r"greater-than at (\w+) (\w+) \(it points at (\w+)\)", made.prompt)
    assert len(signs) == made.prompt.count("- the greater-than") > 0
    digits = {str(cell): made.solution[cell] for cell in made.puzzle.layout.cells}
    for first, second, lower in signs:
        assert lower == min(first, second, key=digits.get)


@pytest.mark.parametrize(
    "text",
    [
        RIGHT,
        "So it is 1243342141322314.",
        "Answer 2: 1243 / 3421 / 4132 / 2314, I think",
        f"First:\n```\n{WRONG}\n```\nNo, r1c1 is 1.\n```text\n{RIGHT}\n```\nIt took 3 tries.",
        f"{WRONG}\n\n{RIGHT}",
        f"{WRONG}\n{RIGHT}",
        f"1 . 4 3\n3 4 2 1\n4 1 3 2\n2 3 1 4\ngives\n{RIGHT}",
        f"{RIGHT}\nCheck: 1+2+4+3 = 10, 3+4+2+1 = 10, and r1c1 r2c2 r3c3 r4c4 r1c4 fit.............",
        f"{RIGHT}\nThe first row is 1 2 4 3, and the first column is 1 3 4 2.",
        f"<answer>\n{RIGHT}\n</answer>\nThe puzzle was 1.43/3421/4132/2314, and not\n{WRONG}",
        f"<answer>{WRONG}</answer> No: <answer>\n```\n{RIGHT}\n```\n</answer>",
        f"{WRONG}\n<answer>{RIGHT}",
        f"Puzzle 1\n{RIGHT}\n2 cells were hard",
        f"1 2 3 4\n{RIGHT}",
        f"1 2 3 4\n-------\n{RIGHT}",
        "1 2 | 4 3\n3 4 | 2 1\n----+----\n4 1 | 3 2\n2 3 | 1 4",
        "|1|2|4|3|\n|:--|:--|:--|:--|\n|3|4|2|1|\n|4|1|3|2|\n|2|3|1|4|",
        "Row 1: 1,2,4,3\nRow 2: 3,4,2,1\nRow 3: 4,1,3,2\nRow 4: 2,3,1,4",
        "1. 1243\r\n2. 3421\r\n3. 4132\r\n4. 2314",
        f"{WRONG}\nNo:\nRow 1: 1 2 4 3.\nRow 2: 3 4 2 1.\nRow 3: 4 1 3 2.\nRow 4: 2 3 1 4.",
        f"{WRONG}\nNo:\n1. [1,2,4,3].\n2. [3,4,2,1].\n3. [4,1,3,2].\n4. [2,3,1,4].",
        f"One row is 1243.\n{RIGHT}",
        WRONG + r" or \begin{array}{cc|cc} 1&2&4&3 \\ 3&4&2&1 \\ \hline 4&1&3&2 \\ 2&3&1&4 \end{array}",
        json.dumps({"grid": GRID}),
        json.dumps(GRID, indent=2),
    ],
)
def test_the_final_grid_is_found(text):
    assert final_grid(text, Layout(4)) == GRID


@pytest.mark.parametrize(
    "text",
    [
        "",
        RIGHT[:-2],
        f"{RIGHT} 1",
        f"{RIGHT}\n2 3 1 4",
        RIGHT.replace("4", "5"),
        RIGHT.replace("1", "-1"),
        "12433\n421\n4132\n2314",
        "1" * 10_001,
    ],
    ids=range(8),
)
def test_what_is_no_grid(text):
    assert final_grid(text, Layout(4)) is None


@pytest.mark.parametrize("between", ["\n\n", "\nNo, final answer: ", "\n```\n```\n"])
@pytest.mark.parametrize(
    "last",
    [
        "1243/3421/4132/2315",
        "1 0 4 3\n3 4 2 1\n4 1 3 2\n2 3 1 4",
        "1 2 4 3\n3 4 2 1",
        "1243 3421 4132 231",
        "1.4./.4.1/4.3./.3.4",
        "12x3 3x21 4x32 2x14",
        "[[1,2,4,3],[3,4,2,1],[4,1,3,2],[2,3,1,-4]]",
        "123\n231\n312",
        json.dumps([*GRID[:3], [2, 3, 1, 5]], indent=2),
        "<answer>I give up.</answer>",
    ],
)
def test_a_retracted_grid_does_not_count(between, last):
    assert final_grid(RIGHT + between + last, Layout(4)) is None


def test_a_retracted_answer_is_malformed():
    answer = "First try: 1234/3412/4321/2143. No, final answer: 1234/3412/4321/2145"
    [row] = grade_many(["12.43.1..32.2..3"], [answer]).rows
    assert (row.verdict, row.share) == ("malformed", 0)


def test_digits_above_nine():
    grid = tuple(tuple((row + column) % 12 + 1 for column in range(12)) for row in range(12))
    assert final_grid(f"{'9' * 5000} and {grid}", Layout(12)) == grid


def test_answers_by_name(gridproof):
    write_lines("set.jsonl", [{"name": name, "input": TILES.read_text()} for name in "abcd"])
    answers = {"c": "No idea.", "z": RIGHT, "b": WRONG, "a": GRID}
    write_lines("answers.jsonl", [{"name": name, "answer": answer} for name, answer in answers.items()])
    outcome = gridproof("grade", "set.jsonl", "--answers", "answers.jsonl", "--json")
    *rows, last = outcome.rows
    assert [(row["name"], row["verdict"], row["share"]) for row in rows] == [
        ("a", "right", 1),
        ("b", "wrong", 14 / 16),
        ("c", "malformed", 0),
        ("d", "missing", 0),
        ("z", "extra", None),
    ]
    assert (outcome.status, last["summary"]["puzzles"], last["summary"]["share"]) == (1, 4, 30 / 64)
    assert grade_many("set.jsonl", answers).to_json() == {"summary": last["summary"]}


def test_answers_in_order(gridproof):
    write_lines("answers.jsonl", [RIGHT])
    assert gridproof("grade", TILES, "--answers", "answers.jsonl").status == 0
    write_lines("answers.jsonl", [RIGHT, None])
    outcome = gridproof("grade", TILES, "--answers", "answers.jsonl")
    assert outcome.out.endswith("summary: 1 of 1 right, 1 extra; 100.0% of cells right\n")
    assert "differ in number" in outcome.err


def test_an_answer_is_never_opened(tmp_path):
    file = tmp_path / "grid.txt"
    file.write_text(RIGHT)
    answers = [str(file), file, file.as_uri(), "-"]
    assert grade_many([TILES] * 4, answers).counts["malformed"] == 4
    with pytest.raises(InputError, match="as a list"):
        grade_many(TILES, str(file))


def test_a_loose_or_a_bad_puzzle_has_no_share():
    report = grade_many(["size = 4", "size = 0"], [WRONG, RIGHT])
    assert [(row.verdict, row.share) for row in report.rows] == [("wrong", None), ("error", None)]
    assert (report.status, report.share) == (2, None)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('"a"\n1 2', "line 2 is not JSON"),
        ('{"reply": "a"}', 'line 1 has no "answer"'),
        ('{"name": "a", "answer": ""}\n""', "name all, or none"),
        ('{"name": "a", "answer": ""}\n' * 2, "line 1 and line 2 both answer 'a'"),
        ('{"name": "a", "answer": ""}', "2 puzzles are named 'a'"),
    ],
)
def test_answers_that_cannot_be_matched(gridproof, lines, message):
    write_lines("set.jsonl", [{"name": "a", "input": "size = 4"}] * 2)
    Path("answers.jsonl").write_text(lines)
    outcome = gridproof("grade", "set.jsonl", "--answers", "answers.jsonl")
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


@pytest.mark.parametrize("more", [[], [RIGHT, "--answers", "a"], ["--answers", "a", "--draw", "a.svg"]])
def test_grade_takes_one_answer_or_a_file_of_them(gridproof, more):
    outcome = gridproof("grade", TILES, *more)
    assert outcome.status == 2
    assert "--answers" in outcome.err


@pytest.mark.parametrize("words", ["It goes between <answer> and </answer>.", "I use <answer> tags."])
def test_speaking_of_the_tags_marks_no_answer(words):
    assert final_grid(f"{words}\n{RIGHT}", Layout(4)) == GRID
    assert final_grid(f"<answer>{RIGHT}</answer>\n{words}", Layout(4)) == GRID
