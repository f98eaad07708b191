"""What a guess does to a whole link."""

import json

import pytest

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


@pytest.mark.parametrize("guess", [False, True])
@pytest.mark.parametrize(
    ("prose", "cage", "applied"),
    [
        ("", CAGE, ["killer"]),
        ("Digits in a cage sum to its total. Made with a quill.", CAGE, ["killer"]),
        ("The sum of the digits in a cage must sum to the clue of that cage.", CAGE, ["killer"]),
        ("Digits may repeat in cages.", CAGE, ["sum"]),
        ("The clue of a cage is its first digit.", CAGE, []),
        ("Digits in a cage sum to one more than its total.", CAGE, []),
        ("Four cells are doublers. Cages show the sum of their values.", CAGE, []),
        ("Each island has a total.", CAGE | {"value": "17"}, []),
        ("", CAGE | {"value": "17"}, ["killer"]),
        (
            "Cages have equal sums. Digits do not repeat in a cage.",
            {"cells": [[0, 1], [1, 2]], "unique": True},
            ["killer"],
        ),
        ("One digit of a cage is the square of another.", {"cells": [[0, 1], [1, 2]], "unique": True}, []),
    ],
)
def test_a_cage_is_applied_only_as_far_as_the_prose_allows(prose, cage, applied, guess):
    puzzle = load(link(prose, cages=[cage]), guess=guess)
    assert kinds(puzzle) == applied
    assert puzzle.reading.not_applied == (() if applied else ("1 drawn cage",))


@pytest.mark.parametrize("guess", [False, True])
def test_the_empty_cage_at_the_end_of_old_links_is_no_clue(guess):
    assert load(link("", cages=[{"cells": [], "value": 0}]), guess=guess).ignored == ()


def test_a_withheld_cage_can_be_given_its_meaning():
    text = link("The clue of a cage is its highest digit.", cages=[CAGE])
    assert [style.name for style in load(text).styles] == ["cage"]
    assert kinds(load(text, read_as="cage=killer", strict=True)) == ["killer"]


def test_without_a_guess_the_prose_adds_no_rule():
    assert kinds(load(link("Cages show the product of their digits.", cages=[CAGE]))) == []


@pytest.mark.parametrize(
    ("prose", "applied"),
    [
        ("Arrows point the way, says the heron.", {"arrow", "sandwich"}),
        ("Outside clues are sandwiches, says the heron.", {"arrow", "sandwich"}),
        ("An outside clue counts the tents in its row.", {"arrow"}),
        ("Some cells are doublers. Values on an arrow sum to the value in its circle.", {"sandwich"}),
        ("All clues are wrong.", set()),
    ],
)
def test_a_stated_clue_is_not_applied_if_the_prose_redefines_it(prose, applied):
    data = {
        "size": 4,
        "grid": [[{}] * 4] * 4,
        "ruleset": prose,
        "arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R2C2", "R3C3"]]}],
        "sandwichsum": [{"cell": "R0C1", "value": "5"}],
    }
    puzzle = load(json.dumps(data))
    assert (set(kinds(puzzle)), len(puzzle.ignored)) == (applied, 2 - len(applied))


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


def disc(row, column, fill="#CFCFCF", rim="#CFCFCF", size=0.8, **more):
    look = {"backgroundColor": fill, "borderColor": rim, "rounded": True}
    return {"center": [row, column], "width": size, "height": size, **look, **more}


def grey_line(row, **more):
    return {"wayPoints": [[row, 0.5], [row, 2.5]], "color": "#CFCFCF", "thickness": 10, **more}


def test_an_odd_circle_on_a_line_of_its_colour_makes_no_thermometer():
    rules = "Grey lines are palindromes. Grey circles are odd."
    drawing = {"lines": [grey_line(0.5), grey_line(1.5)], "underlays": [disc(0.5, 0.5), disc(3.5, 3.5)]}
    puzzle = load(link(rules, **drawing), guess=True)
    assert (kinds(puzzle), puzzle.unread) == (["palindrome", "odd"], ("Grey circles are odd.",))


def test_a_circle_that_passes_for_the_middle_of_a_line_is_not_dropped_in_silence():
    spots = [disc(0.5, 1.5, size=0.5), disc(3.5, 3.5, size=0.5)]
    text = link("Grey lines are renbans. Grey circles are odd.", lines=[grey_line(0.5)], underlays=spots)
    assert load(text, guess=True).unread == ("Grey circles are odd.",)


def test_a_dashed_arrow_and_a_red_corner_circle_have_no_usual_meaning():
    arrows = [grey_line(0.5), grey_line(1.5, **{"stroke-dasharray": "3 3"})]
    circles = [disc(row, 0.5, "#FFFFFF", "#000000") for row in (0.5, 1.5)]
    puzzle = load(link("", arrows=arrows, overlays=[*circles, disc(3, 3, "#FF0000", text="12")]), guess=True)
    assert kinds(puzzle) == ["arrow"]
    assert [style.name for style in puzzle.styles] == ["dashed grey arrow", "corner circle"]


@pytest.mark.parametrize(
    ("read_as", "more", "is_applied"),
    [
        ("", {}, True),
        ("white dot=white-dot", {}, True),
        ("white dot=white-dot difference=3", {}, False),
        ("white dot=xv total=5", {}, False),
        ("", {"hidden marks": [1]}, False),
    ],
)
def test_all_dots_are_given_only_if_all_are_known(read_as, more, is_applied):
    dot = {"center": [0.5, 1], "width": 0.3, "height": 0.3, "rounded": True, "borderColor": "#000"}
    text = link("All dots are given.", overlays=[{**dot, "backgroundColor": "#FFF"}], **more)
    puzzle = load(text, guess=True, read_as=read_as)
    assert ("negative-kropki" in kinds(puzzle)) == is_applied
    assert bool(puzzle.unread) != is_applied
