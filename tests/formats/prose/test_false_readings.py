"""Drawings and prose that look like one rule and are another. Each is read rightly, or not at all."""

import json

import pytest

import encoders
from encoders import Layout, load
from encoders.model.cell import Cell
from tests.formats.drawings.drawn import BLACK, GREY, PURPLE, WHITE, cage, figure, line, link, text

FALLING = line([(0, 0), (9, 9)], "#34BBE6", 2)
RISING = line([(9, 0), (0, 9)], "#34BBE6", 2)
PEACH, ORANGE = "#FFCC99", "#FF8800"
ENTROPIC = "Any three adjacent cells on an entropic line have a low, a middle and a high digit."
DUTCH = "Adjacent digits on a Dutch whisper line differ by at least four."


def guessed(prose, *drawings):
    return load(json.dumps({**json.loads(link(*drawings)), "metadata": {"rules": prose}}), guess=True)


def kinds(puzzle):
    return [rule.kind for rule in puzzle.rules]


def by_first_cell(puzzle):
    return sorted((str(rule.cells[0]), rule.kind) for rule in puzzle.rules)


def fpuzzles(**keys):
    return json.dumps({"size": 4, "grid": [[{}] * 4] * 4, **keys})


@pytest.mark.parametrize(
    "diagonals",
    [
        "both diagonals",
        "the two main diagonals",
        "either diagonal",
        "each blue diagonal",
        "the marked diagonals",
        "the diagonal lines",
        "the positive and negative diagonal",
    ],
)
def test_a_sentence_on_two_diagonals_needs_two(diagonals):
    prose = f"Digits may not repeat on {diagonals}."
    one, two = guessed(prose, FALLING), guessed(prose, FALLING, RISING)
    assert (kinds(one), one.unread) == ([], (prose,))
    assert (kinds(two), two.unread) == (["diagonal"] * 2, ())


@pytest.mark.parametrize("is_second_stated", [False, True])
def test_stated_diagonals_are_counted(is_second_stated):
    flags = {"diagonal+": True, "diagonal-": is_second_stated}
    puzzle = load(fpuzzles(ruleset="Digits may not repeat on both diagonals.", **flags), guess=True)
    assert bool(puzzle.unread) != is_second_stated


@pytest.mark.parametrize(("drawn", "applied"), [(1, 0), (2, 2), (3, 0)])
def test_both_lines_are_two_lines(drawn, applied):
    lines = [line(f"r{row}c1 r{row}c2", PURPLE) for row in range(1, drawn + 1)]
    puzzle = guessed("Both purple lines are renbans.", *lines)
    assert (kinds(puzzle), bool(puzzle.unread)) == (["renban"] * applied, not applied)


@pytest.mark.parametrize(
    ("prose", "is_read"),
    [("", True), ("Cages add up to their clues.", True), ("Digits cannot repeat in a cage.", False)],
)
@pytest.mark.parametrize("unique", [False, "false", 0])
def test_digits_may_repeat_in_a_cage_that_is_marked_so(prose, is_read, unique):
    cages = cage("r1c3 r1c4 r2c4", value=7, unique=unique), cage("r5c1 r5c2", value=7, unique=True)
    puzzle = guessed(prose, *cages)
    assert by_first_cell(puzzle) == [("r1c3", "sum"), ("r5c1", "killer")]
    assert bool(puzzle.unread) != is_read


def dot(**more):
    return figure("r1c1 r1c2", 0.3, BLACK, **more)


@pytest.mark.parametrize(
    "drawings",
    [
        [dot(opacity=0)],
        [dot(opacity="0.01")],
        [dot(**{"fill-opacity": 0})],
        [dot(visibility="hidden")],
        [dot(display="none")],
        [dot(style="opacity: 0")],
        [dot(transform="scale(0)")],
        [dot(), figure("r1c1 r1c2", 0.4, WHITE, WHITE)],
        [figure("r1c1 r1c2", 0.3, borderSize=0)],
        [line("r1c1 r1c2", opacity=0)],
        [line("r1c1 r1c2", thickness=0)],
        [text("r1c1 r1c2", "X", color="#00000000")],
        [text("r1c1 r1c2", "X", color="rgba(0, 0, 0, 0)")],
        [text("r1c1 r1c2", "X", color=WHITE)],
        [text("r1c1 r1c2", "X", fontSize=0)],
        [text("r1c1 r1c2", "X", transform="rotate(45)")],
        [cage("r1c1 r1c2", value=3, fontC="transparent")],
    ],
)
def test_what_cannot_be_seen_is_reported_and_is_no_clue(drawings):
    puzzle = guessed("Green lines are whispers. An X joins digits that sum to 10.", *drawings)
    assert puzzle.ignored
    assert not [rule for rule in puzzle.rules if rule.kind != "killer" or rule.total]


@pytest.mark.parametrize(
    "drawings", [[dot(opacity=0.9)], [figure("r1c1 r1c2", 0.4, WHITE, WHITE), dot()], [dot(), dot()]]
)
def test_a_dot_that_can_be_seen_is_a_clue(drawings):
    assert kinds(guessed("", *drawings)) == ["black-dot"]


@pytest.mark.parametrize(("ink", "applied"), [("#000000", ["xv"]), ("#00000000", [])])
def test_a_transparent_letter_of_fpuzzles_is_no_clue(ink, applied):
    letter = {"cells": ["R1C1", "R1C2"], "value": "X", "fontC": ink}
    assert kinds(load(fpuzzles(text=[letter]), guess=True)) == applied


SIGNS = "An inequality sign points to the smaller digit."
FIVE = "Digits joined by a V sum to 5."


@pytest.mark.parametrize(
    ("prose", "letters", "applied"),
    [
        ("Cages joined by inequality signs have sums in that relationship.", {"r1c1 r2c1": "v"}, []),
        (SIGNS, {"r1c1 r2c1": "v"}, ["greater-than"]),
        (SIGNS, {"r1c1 r2c1": "V"}, []),
        (SIGNS, {"r1c1 r2c1": "V", "r5c1 r5c2": "<"}, ["greater-than"]),
        ("Each mark points at the lower digit.", {"r1c1 r2c1": "V"}, []),
        ("Each marked pair has the product 12.", {"r1c1 r2c1": "x"}, []),
        (f"{SIGNS} {FIVE}", {"r1c1 r2c1": "v", "r5c1 r5c2": "<"}, []),
        (f"{SIGNS} {FIVE}", {"r1c1 r2c1": "V", "r5c1 r5c2": "<"}, ["greater-than", "xv"]),
        (FIVE, {"r1c1 r2c1": "v", "r5c1 r5c2": "v"}, ["xv", "xv"]),
        ("", {"r1c1 r2c1": "v", "r5c1 r5c2": "x"}, ["xv", "xv"]),
        ("", {"r1c1 r2c1": "V"}, ["xv"]),
    ],
)
def test_letters_and_signs_are_not_taken_for_each_other(prose, letters, applied):
    assert sorted(kinds(guessed(prose, *(text(*each) for each in letters.items())))) == applied


TWO_ORANGES = line("r1c1 r1c2 r1c3", PEACH), line("r3c1 r3c2 r3c3", ORANGE)


@pytest.mark.parametrize(
    ("prose", "labels"),
    [
        (f"Ent: {ENTROPIC} DW: {DUTCH}", ("Ent", "DW")),
        (f"{ENTROPIC} {DUTCH}", ("Ent", "DW")),
        (f"Foo: {ENTROPIC} Bar: {DUTCH}", ("Foo", "Bar")),
    ],
)
def test_a_label_gives_its_line_to_its_own_sentence(prose, labels):
    puzzle = guessed(prose, *TWO_ORANGES, text("r1c1", labels[0]), text("r3c1", labels[1]))
    assert by_first_cell(puzzle) == [("r1c1", "entropic"), ("r3c1", "whisper")]


@pytest.mark.parametrize("other", [DUTCH, "Dutch whispers work as they do on Tuesdays."])
def test_a_colour_that_is_usual_for_two_rules_chooses_neither(other):
    assert kinds(guessed(f"{ENTROPIC} {other}", *TWO_ORANGES)) == []


def test_a_dutch_whisper_is_not_the_green_line():
    puzzle = guessed(DUTCH, line("r1c1 r1c2"), line("r3c1 r3c2", ORANGE))
    assert by_first_cell(puzzle) == [("r3c1", "whisper")]


@pytest.mark.parametrize(
    "prose", ["Lines are palindromes. Lines are renbans.", "P: Grey lines are palindromes."]
)
def test_lines_of_one_look_with_different_labels_get_no_one_rule(prose):
    lines = line("r1c1 r1c2 r1c3", GREY), line("r3c1 r3c2 r3c3", GREY)
    assert kinds(guessed(prose, *lines, text("r1c1", "P"), text("r3c1", "R"))) == []


def test_a_line_that_is_tagged_with_another_rule_is_not_taken_by_its_colour():
    tagged = {"lines": [["R1C1", "R1C2"]], "outlineC": PURPLE, "width": 0.3, "fromConstraint": "Anti-Renban"}
    assert kinds(load(fpuzzles(ruleset="Renban lines apply.", line=[tagged]), guess=True)) == []


def small_grid(prose, first_cell=None):
    cells = [[{"value": first_cell}, {}, {}, {}], *[[{}] * 4] * 3]
    boxes = [[(cell.row - 1, cell.column - 1) for cell in box] for box in Layout(4).boxes]
    return load(json.dumps({"cells": cells, "regions": boxes, "metadata": {"rules": prose}}), guess=True)


@pytest.mark.parametrize(
    ("prose", "digits"),
    [
        (
            "Place digits from 1-9 in every cell, with no repeats in a row, column or 2x2 region.",
            range(1, 10),
        ),
        ("Pick four digits from 0 to 9.", range(10)),
        ("Put 2-5 in each row, column and box.", range(2, 6)),
        ("Fill the grid with 2, 4, 6 and 8.", range(2, 9)),
        ("In this odd puzzle the cells hold 0-3, for once.", range(4)),
        ("Cage totals run from 3 to 9.", range(1, 5)),
        ("Each row has one of 1-2.", range(1, 5)),
        ("Put 1-4 in each row, column and box. The grid has clues from 1-9.", range(1, 5)),
    ],
)
def test_the_digits_are_those_that_the_prose_puts_in_the_grid(prose, digits):
    assert small_grid(prose).layout.digits == digits


def test_a_given_is_kept_if_the_prose_makes_it_a_digit():
    puzzle = small_grid("Pick four digits from 1-9.", first_cell=8)
    assert (puzzle.rules[0].digits, puzzle.ignored) == ({Cell(1, 1): 8}, ())


STATED_CAGE = [{"cells": ["R1C2", "R2C2", "R2C3"], "value": "7"}]


@pytest.mark.parametrize("guess", [False, True])
@pytest.mark.parametrize(
    ("prose", "applied"),
    [
        ("Repeats are allowed.", []),
        ("Digits in dashed areas may repeat.", []),
        ("Each cage contains the digit in its corner.", []),
        ("The digit in the corner of a cage appears in the cage.", []),
        ("The clue in a cage is the sum of two digits in the cage.", []),
        ("All clues are off by one.", []),
        ("Arrows are odd beasts. They may repeat.", ["killer"]),
        ("Digits in a cage sum to the total and do not repeat.", ["killer"]),
    ],
)
def test_a_stated_cage_is_no_killer_against_the_prose(prose, applied, guess):
    puzzle = load(fpuzzles(ruleset=prose, killercage=STATED_CAGE), guess=guess)
    assert (kinds(puzzle), bool(puzzle.ignored)) == (applied, not applied)


@pytest.mark.parametrize("is_unique", [False, True])
def test_killer_rules_are_not_read_where_a_cage_may_repeat(is_unique):
    cages = [{"cells": [[0, 1], [1, 1], [1, 2]], "value": "7", "unique": is_unique}]
    data = {**json.loads(link()), "cages": cages, "metadata": {"rules": "Normal killer rules apply."}}
    assert bool(load(json.dumps(data), guess=True).unread) != is_unique


def test_the_sentence_of_a_withheld_clue_is_unread():
    prose = ("Digits along an arrow sum to the digit in its circle.", "Doublers count twice on arrows.")
    arrows = [{"cells": ["R1C1"], "lines": [["R1C1", "R1C2", "R1C3"]]}]
    puzzle = load(fpuzzles(ruleset=" ".join(prose), arrow=arrows), guess=True)
    assert (kinds(puzzle), puzzle.unread) == ([], prose)


@pytest.mark.parametrize("guess", [False, True])
def test_a_visible_cage_without_a_total_inside_one_house_is_kept_in_a_converted_file(guess):
    cage = {"cells": [[1, 1], [1, 2]], "unique": True}
    link = json.dumps(
        {"cells": [[{}] * 4] * 4, "cages": [cage, cage | {"cells": [[3, 0], [3, 1]], "hidden": True}]}
    )
    text = encoders.convert(link, "toml", guess=guess).text
    assert "r2c2 r2c3" in text
    assert "r4c1" not in text
