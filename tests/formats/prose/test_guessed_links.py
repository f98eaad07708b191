"""What a guess does to a whole link."""

import json

from encoders import load
from encoders.model.cell import Cell

SOLUTION = "1234341221434321"
BOXES = [
    [[top + row, left + column] for row in (0, 1) for column in (0, 1)] for top in (0, 2) for left in (0, 2)
]
CAGE = {"cells": [[0, 0], [0, 1]], "value": "3"}
GREEN_LINE = {"wayPoints": [[0.5, 0.5], [0.5, 1.5]], "color": "#67F067", "thickness": 10}


def link(rules, first_cell=None, solution=None, **drawing):
    cells = [[{} for _ in range(4)] for _ in range(4)]
    cells[0][0] = {"value": first_cell}
    metadata = {"rules": rules, "solution": solution} if solution else {"rules": rules}
    return json.dumps({"cells": cells, "regions": BOXES, "metadata": metadata, **drawing})


def kinds(puzzle):
    return [rule.kind for rule in puzzle.rules]


def test_cages_with_another_meaning_are_no_killers():
    text = link("The clue of a cage is its highest digit.", cages=[CAGE])
    assert kinds(load(text)) == ["killer"]
    puzzle = load(text, guess=True)
    assert (kinds(puzzle), puzzle.ignored_summary) == ([], ("1 drawn cage",))
    assert puzzle.unread == ("The clue of a cage is its highest digit.",)


def test_digits_repeat_in_a_cage_that_has_more_cells_than_there_are_digits():
    cage = {"cells": [[0, 0], [0, 1], [0, 2], [0, 3], [1, 0]], "value": "13"}
    assert kinds(load(link("Cages add up to their clues.", cages=[cage]), guess=True)) == ["sum"]


def test_a_stored_solution_warns_of_a_guess_but_does_not_change_it():
    rules = "Neighbours on a green line differ by at least 2."
    puzzle = load(link(rules, solution=SOLUTION, lines=[GREEN_LINE]), guess=True)
    without = load(link(rules, lines=[GREEN_LINE]), guess=True)
    assert puzzle.rules == without.rules
    assert without.warnings == ()
    [warning] = puzzle.warnings
    assert warning.startswith("the guess green line = whisper may be wrong")


def test_as_overrides_a_guess_and_leaves_its_sentence_unread():
    rules = "Green lines are whispers."
    puzzle = load(link(rules, lines=[GREEN_LINE]), guess=True, read_as="green line=renban")
    assert (kinds(puzzle), puzzle.guessed, puzzle.unread) == (["renban"], (), (rules,))


def test_a_given_zero_becomes_a_digit():
    puzzle = load(link("Put 0-3 in each row, column and box.", first_cell="0"), guess=True)
    assert (puzzle.layout.digits, puzzle.ignored, puzzle.unread) == (range(4), (), ())
    assert puzzle.rules[0].digits == {Cell(1, 1): 0}


def test_other_digits_are_unread_if_a_given_is_not_among_them():
    rules = "Put 0-3 in each row, column and box."
    puzzle = load(link(rules, first_cell="4"), guess=True)
    assert (puzzle.layout.digits, puzzle.unread) == (range(1, 5), (rules,))
