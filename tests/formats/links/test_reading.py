"""What the editors' data means, where a careless reading would give another puzzle."""

import json
from itertools import product
from urllib.parse import quote

import pytest

from encoders import Cell, InputError, Layout, count, load, rule
from encoders.formats.links.opening import read_link
from encoders.model.fog import Fog, Trigger

BOXES = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]


def all_grids():
    """The 288 filled 4x4 grids, each as its digits in reading order."""
    grids = [()]
    for index in range(16):
        row, column = divmod(index, 4)
        seen = [i for i in range(index) if i // 4 == row or i % 4 == column or BOXES[i] == BOXES[index]]
        grids = [(*grid, d) for grid in grids for d in range(1, 5) if all(grid[i] != d for i in seen)]
    return grids


GRIDS = all_grids()


def sudokumaker(*constraints, version="1.5.0", **keys):
    puzzle = {"size": 4, "cells": [{}] * 16, "constraints": [{"type": 1, "regions": BOXES}, *constraints]}
    return json.dumps({"formatVersion": version, "puzzle": puzzle | keys})


def fpuzzles(**keys):
    return json.dumps({"size": 4, "grid": [[{}] * 4] * 4, **keys})


def sudokupad(**keys):
    return json.dumps({"cells": [[{}] * 4] * 4, **keys})


def cells(names):
    return tuple(map(Cell.parse, names.split()))


def is_run(*digits):
    return sorted(digits) == list(range(min(digits), min(digits) + len(digits)))


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        ({"type": 400, "lines": [[4, 5, 6], [5, 9]]}, lambda g: is_run(g[4], g[5], g[6], g[9])),
        ({"type": 400, "lines": [[5, 6, 10, 9, 5]]}, lambda g: is_run(g[5], g[6], g[10], g[9])),
        ({"type": 400, "lines": [[0, 1], [6, 7], [1, 6]]}, lambda g: is_run(g[0], g[1], g[6], g[7])),
        ({"type": 400, "lines": [[0, 1], [6, 10]]}, lambda g: is_run(g[0], g[1]) and is_run(g[6], g[10])),
        ({"type": 404, "lines": [[4, 5, 6], [5, 9]]}, lambda g: g[4] + g[5] == g[6] == g[9]),
        ({"type": 404, "lines": [[0, 1], [2, 1]]}, lambda g: g[0] + g[1] == g[2]),
        ({"type": 404, "lines": [[1, 2, 6, 5, 1]]}, lambda g: g[1] + g[5] == g[2] + g[6]),
        (
            {"type": 404, "lines": [[1, 6, 5], [6, 7]], "singleRegionTotals": True},
            lambda g: g[1] + g[5] == g[6] + g[7],
        ),
        ({"type": 302, "groups": [[0, 6, 9]]}, lambda g: g[0] == g[6] == g[9]),
        (
            {"type": 306, "cells": [0, 6, 9]},
            lambda g: sorted([g[0], g[6], g[9]]) in ([1, 2, 2], [3, 3, 3]),
        ),
        (
            {"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 2, 6, 9, 13]]}]},
            lambda g: 10 * g[0] + g[1] == g[2] + g[6] + g[9] + g[13],
        ),
    ],
)
def test_sudokumakers_clues_admit_the_grids_that_its_solver_does(constraint, holds):
    puzzle = load(sudokumaker(constraint))
    assert (count(puzzle).count, puzzle.ignored) == (sum(map(holds, GRIDS)), ())


def test_a_region_that_the_others_imply_may_be_left_out():
    regions = [[divmod(index, 4) for index in range(16) if BOXES[index] == box] for box in range(3)]
    assert set(load(sudokupad(regions=regions)).layout.boxes) == set(Layout(4).boxes)
    assert len(load(sudokupad(regions=regions[:2])).layout.boxes) == 2


@pytest.mark.parametrize("bulb", [["R1C1"], ["R1C1", "R1C2"]])
def test_an_arrows_bulb_without_a_line_is_a_drawing(bulb):
    puzzle = load(fpuzzles(arrow=[{"cells": bulb, "lines": []}]))
    [style] = puzzle.styles
    assert ([mark.cells for mark in style.marks], puzzle.rules) == ([cells(" ".join(bulb))], ())


def test_a_branched_renban_keeps_its_shape():
    (renban,) = load(sudokumaker({"type": 400, "lines": [[4, 5, 6], [5, 9]]})).rules
    assert renban.cells == cells("r2c1 r2c2 r2c3 r2c2 r3c2")


def test_a_branched_renban_survives_conversion_to_iss(gridproof):
    converted = gridproof("convert", sudokumaker({"type": 400, "lines": [[4, 5, 6], [5, 9]]}), "--to", "iss")
    assert count(converted.out).count == sum(is_run(g[4], g[5], g[6], g[9]) for g in GRIDS)


def dot(kind, value, **keys):
    return {"type": kind, "clues": [{"edge": 1, "value": value}], **keys}


@pytest.mark.parametrize(
    ("constraints", "holds"),
    [
        ([{"type": 15}, dot(200, 1)], lambda a, b, c: abs(a - b) == 1 != abs(b - c)),
        ([{"type": 15}, dot(201, 2)], lambda a, b, c: {a, b} == {2, 4} and abs(b - c) != 1),
        (
            [{"type": 15}, dot(201, 2, overrideNegativeDifferences=True)],
            lambda a, b, c: {a, b} in ({1, 2}, {2, 4}) and abs(b - c) != 1,
        ),
        (
            [{"type": 15}, dot(201, 2), {"type": 201, "overrideNegativeDifferences": True}],
            lambda a, b, c: {a, b} == {2, 4} and abs(b - c) != 1,
        ),
        (
            [{"type": 201, "negative": [2]}, dot(200, 1, overrideNegativeRatios=True)],
            lambda a, b, c: abs(a - b) == 1 and {b, c} not in ({1, 2}, {2, 4}),
        ),
        (
            [{"type": 200, "negative": [1]}, dot(201, 2), {"type": 201, "clues": []}],
            lambda a, b, c: {a, b} == {2, 4} and abs(b - c) != 1,
        ),
        ([{"type": 202, "negative": [5]}, dot(202, 5)], lambda a, b, c: False),
        ([dot(202, 5, negative=[5])], lambda a, b, c: a + b == 5 != b + c),
    ],
)
def test_which_marks_lift_sudokumakers_negative_rules(constraints, holds):
    strip = {"type": "custom", "width": 3, "height": 1, "maxDigit": 4, "cells": [{}] * 3}
    text = json.dumps({"formatVersion": "1.5.0", "puzzle": strip | {"constraints": constraints}})
    assert count(text).count == sum(holds(*digits) for digits in product(range(1, 5), repeat=3))


@pytest.mark.parametrize(
    ("text", "ignored"),
    [
        (
            sudokumaker({"type": 300, "name": "Liar", "thermometers": [[0, 1]], "solverIgnored": True}),
            "1 switched-off constraint (Liar)",
        ),
        (
            sudokumaker({"type": 502, "clues": [{"outerCell": 1, "diagonal": -1, "value": 3}]}),
            "1 unusable x-sum clue",
        ),
        (
            sudokumaker(cells=[{"colors": 2}] + [{}] * 15, export={"sudokuPad": {"showColorMarks": True}}),
            "1 coloured cell",
        ),
        (sudokupad(metadata={"bgimage": "clues.png"}), "1 background image"),
        (
            sudokupad(lines=[{"wayPoints": [[0.5, 0.5], [1.5, 0.5]], "color": "none", "fill": "#000"}]),
            "1 drawn line",
        ),
    ],
    ids=range(5),
)
def test_what_players_see_is_reported_if_it_is_not_applied(text, ignored):
    puzzle = load(text)
    assert (puzzle.rules, puzzle.reading.not_applied) == ((), (ignored,))


def test_a_zero_is_a_blank_in_sudokumakers_first_version():
    blank = {"type": 502, "clues": [{"outerCell": 1, "value": 0}]}
    puzzle = load(sudokumaker(blank, version="1.0.0", cells=[{"value": 0, "given": True}] * 16))
    assert (puzzle.rules, puzzle.ignored) == ((), ())


CAGE = {"cells": [[0, 0], [0, 1]], "value": "3"}
MARKED = {"cells": [[3, 0], [3, 1]], "value": "7", "unique": True}


@pytest.mark.parametrize(
    ("keys", "totals", "ignored"),
    [
        ({"cages": [CAGE]}, [3], ()),
        ({"cages": [CAGE], "metadata": {"source": "Sudoku Maker v2025.07.05"}}, [], ("1 drawn cage",)),
        ({"cages": [CAGE, MARKED], "metadata": {"source": "SudokuMaker v2026"}}, [7], ("1 drawn cage",)),
        ({"cages": [CAGE | {"outlineC": "#00000000"}]}, [], ("1 drawn cage",)),
        ({"cages": [CAGE], "id": "sxsm_abc"}, [], ("1 drawn cage",)),
        ({"cages": [CAGE | {"unique": False}]}, [], ("1 drawn cage",)),
    ],
)
def test_which_of_sudokupads_cages_are_killers(keys, totals, ignored):
    puzzle = load(sudokupad(**keys))
    assert ([killer.total for killer in puzzle.rules], puzzle.reading.not_applied) == (totals, ignored)


@pytest.mark.parametrize(
    ("line", "tag", "ignored"),
    [
        (["R1C1", "R1C2"], {"fromConstraint": "Renban"}, ()),
        (["R1C1", "R1C2"], {"isNewConstraint": True}, ()),
        (["R3C1", "R3C2"], {"fromConstraint": "Renban"}, ("1 drawn line",)),
        (["R3C1", "R3C2"], {"isNewConstraint": True}, ("1 drawn line",)),
        (["R1C1", "R1C2"], {"fromConstraint": "German Whispers"}, ("1 drawn line",)),
        (["R1C1", "R1C2"], {"fromConstraint": "Ten Line"}, ("1 drawn line",)),
    ],
)
def test_a_tagged_drawing_is_a_copy_only_where_its_rule_is_stated(line, tag, ignored):
    text = fpuzzles(renban=[{"lines": [["R1C1", "R1C2"]]}], line=[{"lines": [line], **tag}])
    assert load(text).reading.not_applied == ignored


@pytest.mark.parametrize("tag", [{"fromConstraint": "Renban"}, {"isNewConstraint": True}])
def test_a_tagged_line_between_two_stated_lines_is_no_copy(tag):
    stated = [{"lines": [["R1C1", "R1C2"], ["R2C1", "R2C2"]]}]
    text = fpuzzles(renban=stated, line=[{"lines": [["R1C1", "R2C1"]], **tag}])
    assert load(text).reading.not_applied == ("1 drawn line",)


def test_a_tagged_cage_that_only_touches_a_stated_line_is_no_copy():
    cage = {"cells": ["R1C1", "R2C1"], "value": "7", "isNewConstraint": True}
    text = fpuzzles(renban=[{"lines": [["R1C1", "R1C2"]]}], cage=[cage])
    assert load(text).reading.not_applied == ("1 drawn cage",)


def test_both_spellings_of_sudokupads_metadata_are_read():
    puzzle = load(sudokupad(metadata={"title": "Both"}, metaData={"antiking": True}))
    assert (puzzle.title, [rule.kind for rule in puzzle.rules]) == ("Both", ["anti-king"])


@pytest.mark.parametrize("key", ["d", "d2"])
def test_a_line_that_is_a_path(key):
    path = {"color": "#00aa00", "thickness": 10, key: "M32 32L32 96L96 96"}
    [rule] = load(sudokupad(lines=[path]), read_as="green line=renban").rules
    assert list(map(str, rule.cells)) == ["r1c1", "r2c1", "r2c2"]


def test_a_solution_with_commas():
    assert tuple(load(fpuzzles(solution=",".join(map(str, GRIDS[0])))).solution.values()) == GRIDS[0]


CORNER = Fog(cells("r1c1 r1c2 r2c1 r2c2"))
TRIGGERED = Fog(cells("r1c1"), (Trigger(cells("r1c1 r1c2"), cells("r4c3 r4c4")),))
EFFECT = {
    "trigger": {"type": "cellvalue", "cell": "r1c1r1c2"},
    "effect": {"type": "foglight", "cells": "r4c3-r4c4"},
}
LIGHT = {"type": 4000, "cells": [0]}


@pytest.mark.parametrize(
    ("text", "fog"),
    [
        (fpuzzles(fogofwar=[], foglight=[]), None),
        (fpuzzles(negative=["foglight"]), Fog()),
        (fpuzzles(fogofwar=["R1C1"]), CORNER),
        (fpuzzles(cage=[{"cells": ["R1C1"], "value": "FOW"}]), CORNER),
        (fpuzzles(cage=[{"cells": ["R1C1"], "value": "FOGLIGHT"}]), Fog(cells("r1c1"))),
        (fpuzzles(foglight=["R1C1"], triggereffect=[EFFECT]), TRIGGERED),
        (sudokupad(foglight=[]), Fog()),
        (sudokupad(cages=[{"value": "foglight: r1c1-r2c2"}]), CORNER),
        (sudokupad(cages=[{"cells": [[0, 0]], "value": "Foglight"}], triggereffect=[EFFECT]), TRIGGERED),
        (sudokumaker(LIGHT | {"disabled": True}), None),
        (sudokumaker(LIGHT, {"type": 4001, "patterns": [0, 1, 2]}), Fog(cells("r1c1"))),
        (
            sudokumaker(
                LIGHT,
                {
                    "type": 4001,
                    "triggers": [{"label": "A", "cells": [0, 1]}],
                    "effects": [{"label": "A", "cells": [14, 15]}],
                },
            ),
            TRIGGERED,
        ),
        (
            sudokumaker({"type": 4001, "patterns": [0, 3], "overrides": list(range(1, 16))}),
            Fog((), (Trigger(cells("r1c1"), cells("r1c1 r2c3 r3c2")),)),
        ),
        (
            sudokumaker(LIGHT | {"triggers": {"0": [15]}}, version="1.4.0"),
            Fog(cells("r1c1"), (Trigger(cells("r1c1"), cells("r4c4")),)),
        ),
    ],
    ids=range(14),
)
def test_fog(text, fog):
    puzzle = load(text)
    assert (puzzle.fog, puzzle.ignored) == (fog, ())


def test_fog_moves_with_a_grid_that_has_a_margin():
    boxes = [[list(cell[:2]) for cell in box] for box in Layout(4).boxes]
    effect = {"trigger": {"cell": "r2c2"}, "effect": {"type": "foglight", "cells": "r1c1-r2c3"}}
    text = sudokupad(cells=[[{}] * 6] * 6, regions=boxes, foglight=[[0, 0], [1, 1]], triggereffect=[effect])
    assert load(text).fog == Fog(cells("r1c1"), (Trigger(cells("r1c1"), cells("r1c1 r1c2")),))


UNPACKED = "{id:'penpa1',ce:[[{v:1},,,],[,,,],[,,,],[,,,]],ca:[{v:'title: Q&A? #1, 100%25'}],l:[]}"


@pytest.mark.parametrize(
    "text",
    [
        UNPACKED,
        f"https://sudokupad.app/{UNPACKED}",
        f"https://app.crackingthecryptic.com/sudoku/{UNPACKED}?setting-nogrid=1",
        f"https://sudokupad.app/scl{quote(UNPACKED)}",
    ],
)
def test_sudokupads_unpacked_text(text):
    puzzle = read_link(text, None, guess=False, fetch=False)
    assert (puzzle.title, puzzle.rules) == ("Q&A? #1, 100%25", (rule("givens", digits={"r1c1": 1}),))


@pytest.mark.parametrize(
    ("link", "size", "givens"),
    [
        (f"https://www.sudokuwiki.org/sudoku.htm?bd=05{'0' * 78}9", 9, {"r1c2": 5, "r9c9": 9}),
        (f"https://www.sudokuwiki.org/sudoku.htm?bd=S9B0a05{'2e' * 78}09", 9, {"r1c2": 5, "r9c9": 9}),
        ("https://puzz.link/p?sudoku/4/4/g3s2", 4, {"r1c2": 3, "r4c4": 2}),
        (f"http://pzv.jp/p.html?sudoku/16/16/f-10{'z' * 12}t", 16, {"r1c1": 15, "r1c2": 16}),
    ],
    ids=range(4),
)
def test_an_address_that_spells_out_its_grid(link, size, givens):
    puzzle = load(link)
    assert (puzzle.layout, puzzle.rules) == (Layout(size), (rule("givens", digits=givens),))


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (f"https://www.sudokuwiki.org/jigsaw.aspx?shape=3&bd={'0' * 81}", "jigsaw"),
        (f"https://www.sudokuwiki.org/sudoku.htm?bd={'0' * 80}", "81 digits"),
        ("https://puzz.link/p?nurikabe/4/4/g3s2", "only sudoku"),
        ("https://puzz.link/p?sudoku/4/4/g3", "2 cells"),
        ("https://puzz.link/p?sudoku/4/4/g3s!", "neither a digit"),
        (UNPACKED[:30], "neither JSON nor"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_says_why(link, message):
    with pytest.raises(InputError, match=message):
        read_link(link, None, guess=False, fetch=False)
