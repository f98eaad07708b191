"""Layers and changed values in the prose of a link."""

import json

import pytest

from encoders import check, convert, count, load, rule
from encoders.model.layout import Layout

BOXES = [[[cell.row - 1, cell.column - 1] for cell in box] for box in Layout(4).boxes]
GREEN_LINE = {"wayPoints": [[0.5, 0.5], [0.5, 1.5]], "color": "#00FF00", "thickness": 10}
HOUSES = ("row", "column", "box")
HIDDEN = "Hide one ghost in each row, column and box. The value of a ghost cell is 0."
CHAOS = "Put 1-4 in every row, column and region. The connected regions must be deduced."


def link(text, regions=BOXES, solution="", **keys):
    about = {"rules": text, "solution": solution}
    return json.dumps({"cells": [[{}] * 4] * 4, "regions": regions, "metadata": about, **keys})


@pytest.mark.parametrize(
    ("text", "layer"),
    [
        ("Draw a closed loop. It never touches itself, not even diagonally.", rule("loop", touch="never")),
        ("Draw a loop that can touch itself orthogonally, and does not branch.", rule("loop")),
        ("Find a snake. It cannot touch itself, but may touch diagonally.", rule("path", touch="diagonally")),
        ("Plot a path. It steps orthogonally or diagonally.", rule("path", moves="king")),
        ("Plot a path. It may not move diagonally.", rule("path")),
        (
            "Shade some cells. The unshaded cells are orthogonally connected.",
            rule("shading", connected=["unshaded"]),
        ),
        ("Shade some cells. Shaded cells are orthogonally connected to the edge.", rule("shading")),
        (
            "Colour every cell. Each colour is connected, and no 2\u00d72 has just one colour.",
            rule("yin-yang"),
        ),
        ("Divide the grid into zones. Digits do not repeat in a zone.", rule("regions", distinct=True)),
        ("Each circle is part of a region.", rule("regions", cover=False)),
        ("There are two snakes in the grid.", rule("paths", count=2)),
        (HIDDEN, rule("shading", one_per=HOUSES)),
    ],
)
def test_a_layer_is_guessed_and_its_sentence_stays_unread(text, layer):
    puzzle = load(link(text), guess=True)
    assert puzzle.rules == (layer,)
    assert puzzle.guessed[0].sentence in puzzle.unread
    assert count(puzzle).count == 288
    assert not load(link(text)).rules


@pytest.mark.parametrize(
    "text",
    ["Draw a loop along the grid lines.", "Find a path for each rat. Different paths never meet.", CHAOS],
)
def test_a_layer_that_may_be_another_is_not_guessed(text):
    assert not load(link(text), guess=True).layers


def test_a_grid_without_boxes_may_be_a_chaos_construction():
    puzzle = load(link(CHAOS, regions=[]), guess=True)
    assert puzzle.layout.region_size == 4
    assert [guess.meaning.kind for guess in load(convert(puzzle).text).guessed] == ["chaos-construction"]


def test_a_stored_solution_warns_of_a_wrong_guess_beside_a_layer():
    text = "Draw a loop. Neighbours on a green line differ by at least 2."
    [warning] = load(link(text, solution="1234341221434321", lines=[GREEN_LINE]), guess=True).warnings
    assert "green line = whisper may be wrong" in warning


def test_shaded_cells_are_no_grey_marks_where_the_solver_shades():
    circle = {"center": [0.5, 0.5], "width": 0.8, "height": 0.8, "rounded": True, "backgroundColor": "#CCC"}
    text = "Shaded cells are greater than their orthogonal neighbours."
    for before, kind in (("", "maximum"), ("Shade some cells. ", "shading")):
        assert [each.kind for each in load(link(before + text, underlays=[circle]), guess=True).rules] == [
            kind
        ]


@pytest.mark.parametrize("to", ["toml", "json"])
def test_a_guess_on_values_waits_until_the_file_says_what_they_are(to):
    text = f"{HIDDEN} Adjacent values on a green line differ by at least 4."
    puzzle = load(link(text, lines=[GREEN_LINE]), guess=True)
    written = convert(convert(puzzle, to).text).text
    assert check(written).ignored == ("1 undecided style (green line)",)
    assert load(written).rules == puzzle.rules
    result = check(written + '"value(c)" = "0 if shaded(c) else c"')
    assert not result.ignored
    assert result.puzzle.rules[-1] == rule("whisper", cells="r1c1 r1c2", gap=4, on="values")


def test_a_cage_that_players_cannot_see_gets_a_warning():
    cage = {"cells": [[0, 0], [3, 3]], "unique": True, "hidden": True}
    assert "players cannot see, such as the cage at r1c1" in load(link("", cages=[cage])).warnings[0]


def test_a_change_of_values_for_one_sort_of_clue_spares_the_others():
    cage = {"cells": [[3, 0], [3, 1]], "value": 7}
    text = "A 1 counts double for cage sums. Cages show their sums. Green lines are German whispers."
    puzzle = load(link(text, lines=[GREEN_LINE], cages=[cage]), guess=True)
    assert [each.kind for each in puzzle.rules] == ["whisper"]
    assert [style.awaiting_values.kind for style in puzzle.styles] == ["killer"]


def test_coloured_cells_are_one_region_if_they_hold_all_digits():
    cells = [[1.5, 0.5], [1.5, 1.5], [2.5, 2.5], [2.5, 3.5]]
    shades = [{"center": cell, "width": 1, "height": 1, "backgroundColor": "#F00"} for cell in cells]
    puzzle = load(link("The red region contains the digits 1-4.", underlays=shades), guess=True)
    assert 0 < count(puzzle).count < 288
    assert count(link("Digits do not repeat in a red region.", underlays=shades), guess=True).count == 288


@pytest.mark.parametrize(
    ("ending", "on_values"),
    [
        ("for cage sums.", {"killer": True, "whisper": False}),
        ("for cages and every remaining clue.", {"killer": True, "whisper": True}),
        ("for cage sums. The same goes for lines.", {"killer": True, "whisper": True}),
        ("except for cage sums.", {"whisper": True}),
        ("but not for cages.", {"whisper": True}),
    ],
)
def test_only_a_plain_list_of_clues_limits_a_doubler(ending, on_values):
    text = f"""Cages show their sums. Neighbours on a green line differ by at least 2.
    Each row has one doubler. A doubler counts as twice its digit {ending}"""
    drawn = {"lines": [GREEN_LINE], "cages": [{"cells": [[3, 0], [3, 1]], "value": 7}]}
    rules = [each for each in load(link(text, **drawn), guess=True).rules if each.kind != "doublers"]
    assert {each.kind: each != each.on_digits for each in rules} == on_values
