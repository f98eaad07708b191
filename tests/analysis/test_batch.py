import json

import pytest

from encoders import check, each, load, solutions
from encoders.formats.grids import text_grid
from tests.analysis.solving.puzzles import BROKEN, HARD, LOOSE
from tests.support import EXAMPLES


def test_one_bad_line_never_stops_the_others(tmp_path):
    lines = [
        json.dumps({"name": "a path is not followed", "input": str(EXAMPLES / "classic.txt")}),
        "not json",
        json.dumps({"name": "no input"}),
        json.dumps({"name": "good", "input": "." * 16, "other": 1}),
    ]
    (tmp_path / "mixed.jsonl").write_text("\n".join(lines))
    found = [(name, result.verdict) for name, result in each(check, tmp_path / "mixed.jsonl", jobs=2)]
    assert found == [
        ("a path is not followed", "error"),
        ("line 2", "error"),
        ("no input", "error"),
        ("good", "multiple"),
    ]


def test_a_classic_gets_the_same_answer_whatever_stands_before_it():
    puzzles = [HARD, LOOSE, BROKEN, "1" + "." * 80] * 4
    alone = [check(puzzle, presolve=False).verdict for puzzle in puzzles[:4]]
    results = [result for _, result in each(check, puzzles)]
    assert [result.verdict for result in results] == alone * 4
    assert [result.solutions for result in results] == [result.solutions for result in results[:4]] * 4


def test_a_question_that_is_a_generator_gives_its_last_value():
    assert [result for _, result in each(solutions, [HARD])] == list(solutions(HARD))


@pytest.mark.parametrize("text", [HARD, HARD.replace(".", "0"), "." * 81, "0" * 81, "0" + "12345678" * 10])
def test_the_quick_reader_agrees_with_the_general_one(text):
    assert text_grid.is_classic(text)
    assert load(text) == text_grid.read(text)
