"""A stored solution is compared as a whole, chooses nothing, and is passed on only if it is right."""

import json
from dataclasses import replace

import pytest

from encoders import Layout, check, convert, load, why

SOLUTION = "1234341221434321"
BOXES = [[(cell.row - 1, cell.column - 1) for cell in box] for box in Layout(4).boxes]
GIVENS = [[int(digit) for digit in SOLUTION[start : start + 4]] for start in range(0, 16, 4)]
GIVENS[0][0] = None


def sudokupad(solution):
    cells = [[{"value": digit} for digit in row] for row in GIVENS]
    return json.dumps({"cells": cells, "regions": BOXES, "metadata": {"solution": solution}})


def fpuzzles(solution):
    grid = [[{"value": digit, "given": True} for digit in row] for row in GIVENS]
    return json.dumps({"size": 4, "grid": grid, "solution": list(solution)})


def digits_of(puzzle):
    return "".join(str(puzzle.solution[cell]) for cell in puzzle.layout.cells)


@pytest.mark.parametrize("editor", [sudokupad, fpuzzles])
@pytest.mark.parametrize(
    ("solution", "agrees", "warning"),
    [
        (SOLUTION, True, ""),
        (".?" + SOLUTION[2:], True, ""),
        ("2" + SOLUTION[1:], False, ""),
        ("9" + SOLUTION[1:], False, "suggests the digits 1-9"),
        ("0" + SOLUTION[1:], False, "suggests the digits 0-4"),
        ("a" + SOLUTION[1:], None, "'a' in r1c1 is no digit"),
        (SOLUTION + "1", None, "17 symbols for 16 cells"),
        (SOLUTION[:-1], None, "15 symbols for 16 cells"),
        ("0" * 16, None, ""),
    ],
)
def test_a_solution_agrees_only_if_all_of_it_does(editor, solution, agrees, warning):
    result = check(editor(solution))
    assert (result.verdict, result.agrees) == ("unique", agrees)
    assert [warning in each for each in result.warnings] == ([True] if warning else [])
    for file_format in ("toml", "json"):
        assert load(convert(editor(solution), file_format).text).solution == result.puzzle.solution


@pytest.mark.parametrize("guess", [False, True])
def test_a_solution_does_not_choose_the_digits(guess):
    data = {"cells": [[{}] * 4] * 4, "regions": BOXES, "metadata": {"solution": "0123230110323210"}}
    puzzle = load(json.dumps(data), guess=guess)
    assert puzzle.layout.digits == range(1, 5)
    assert 'set digits = "0-3"' in puzzle.reading.warnings[0]


def test_a_solution_with_the_digits_of_the_prose_needs_no_warning():
    metadata = {"solution": "0123230110323210", "rules": "Put 0-3 in each row, column and box."}
    puzzle = load(json.dumps({"cells": [[{}] * 4] * 4, "regions": BOXES, "metadata": metadata}), guess=True)
    assert (digits_of(puzzle), puzzle.reading.warnings) == (metadata["solution"], ())


def test_a_solution_with_other_digits_is_judged_by_no_rule():
    data = {**json.loads(sudokupad("9" + SOLUTION[1:])), "cages": [{"cells": [[0, 0], [0, 1]], "value": 3}]}
    [warning] = load(json.dumps(data), guess=True).reading.warnings
    assert "suggests the digits" in warning
    assert not why(json.dumps(data)).broken


def test_letters_stand_for_the_digits_above_nine():
    data = {"cells": [[{}] * 11], "metadata": {"solution": "123456789aB", "norowcol": True}}
    assert list(load(json.dumps(data)).solution.values()) == list(range(1, 12))


@pytest.mark.parametrize("first_digit", [1, 2, 9])
def test_a_link_gets_no_solution_that_the_puzzle_contradicts(first_digit):
    puzzle = load(sudokupad(SOLUTION))
    puzzle = replace(puzzle, solution={**puzzle.solution, puzzle.layout.cells[0]: first_digit})
    link = convert(puzzle, "sudokupad")
    assert digits_of(load(link.text)) == SOLUTION
    assert any("stored solution is left out" in each for each in link.warnings) == (first_digit != 1)


def test_a_puzzle_with_many_solutions_loses_a_wrong_one():
    puzzle = replace(load(sudokupad("2" + SOLUTION[1:])), rules=())
    assert not load(convert(puzzle, "fpuzzles").text).solution


def test_a_part_of_a_solution_is_left_out_of_a_link_with_a_warning():
    link = convert(sudokupad(".." + SOLUTION[2:]), "sudokupad")
    assert not load(link.text).solution
    assert link.warnings == ("the link holds no solution, since the stored one has blank cells",)
