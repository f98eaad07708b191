"""Every row of the f-puzzles and SudokuMaker tables, against data written out here."""

import json

import pytest

from encoders import InputError, Layout, Puzzle, load, rule
from encoders.formats.links import lz_string
from encoders.formats.links.fpuzzles import table as fpuzzles_table
from encoders.formats.links.fpuzzles.writer import payload
from encoders.formats.links.sudokumaker import pairs, table as sudokumaker_table
from encoders.model.layout import rectangles
from encoders.model.shapes import Line
from encoders.rules.digits.lines import Renban
from encoders.rules.digits.pairs import WhiteDot
from encoders.rules.registry import kinds, plugin_kinds

ROW = ["R1C1", "R1C2", "R1C3"]
PAIR = ROW[:2]
SQUARE = ["R1C1", "R1C2", "R2C1", "R2C2"]
LINE = [{"lines": [ROW]}]
CELL = [{"cell": "R1C1"}]
CELLS = [{"cells": ["R1C1"]}]
CLUE = [{"cell": "R0C2", "value": "3"}]
ABOVE = {"side": "top", "line": 2, "clue": 3}
NOT_CONSTRAINTS = {"size", "grid", "title", "author", "ruleset", "gridproof"}


def written(*rules):
    data = json.loads(lz_string.decompress(payload(Puzzle(Layout(9), rules)).packed))
    return {key: value for key, value in data.items() if key not in NOT_CONSTRAINTS}


def read(**keys):
    return load(json.dumps({"size": 9, "grid": [[{}] * 9] * 9, **keys}))


# The key, its value, the rule, and for an extension the tag on its drawing.
BOTH_WAYS = [
    ("diagonal+", True, rule("diagonal", direction="rising"), None),
    ("diagonal-", True, rule("diagonal", direction="falling"), None),
    ("antiknight", True, rule("anti-knight"), None),
    ("antiking", True, rule("anti-king"), None),
    ("disjointgroups", True, rule("disjoint-groups"), None),
    ("odd", CELL, rule("odd", cells=ROW[:1]), None),
    ("even", CELL, rule("even", cells=ROW[:1]), None),
    ("minimum", CELL, rule("minimum", cells=ROW[:1]), None),
    ("maximum", CELL, rule("maximum", cells=ROW[:1]), None),
    ("thermometer", LINE, rule("thermo", cells=ROW), None),
    ("palindrome", LINE, rule("palindrome", cells=ROW), None),
    ("betweenline", LINE, rule("between", cells=ROW), None),
    ("sandwichsum", CLUE, rule("sandwich", **ABOVE), None),
    ("killercage", [{"cells": ROW, "value": "7"}], rule("killer", cells=ROW, total=7), None),
    ("extraregion", [{"cells": ROW}], rule("extra-region", cells=ROW), None),
    ("difference", [{"cells": PAIR}], rule("white-dot", cells=PAIR), None),
    ("ratio", [{"cells": PAIR}], rule("black-dot", cells=PAIR), None),
    ("ratio", [{"cells": PAIR, "value": "3"}], rule("black-dot", cells=PAIR, ratio=3), None),
    ("xv", [{"cells": PAIR, "value": "V"}], rule("xv", cells=PAIR, total=5), None),
    ("xv", [{"cells": PAIR, "value": "X"}], rule("xv", cells=PAIR, total=10), None),
    ("quadruple", [{"cells": SQUARE, "values": [1]}], rule("quadruple", cells=SQUARE, digits=[1]), None),
    (
        "clone",
        [{"cells": ["R1C1"], "cloneCells": ["R4C4"]}],
        rule("clone", groups=[["r1c1"], ["r4c4"]]),
        None,
    ),
    ("arrow", [{"cells": ROW[:1], "lines": [ROW]}], rule("arrow", cells=ROW), None),
    ("arrow", [{"cells": PAIR, "lines": [ROW[1:]]}], rule("pill-arrow", pill=PAIR, cells=ROW[2:]), None),
    (
        "littlekillersum",
        [{"cell": "R0C3", "direction": "DL", "cells": ["R1C2", "R2C1"], "value": "5"}],
        rule("little-killer", start="r1c2", direction="down-left", total=5),
        None,
    ),
    ("nonconsecutive", True, rule("non-consecutive"), None),
    ("negative", ["ratio"], rule("negative-kropki", differences=[]), None),
    ("negative", ["xv"], rule("negative-xv"), None),
    ("slowthermometer", LINE, rule("thermo", cells=ROW, slow=True), "Slow Thermometer"),
    ("renban", LINE, rule("renban", cells=ROW), "Renban"),
    ("regionsumline", LINE, rule("region-sum-line", cells=ROW), "Region Sum Line"),
    ("entropicline", LINE, rule("entropic", cells=ROW), "Entropic Line"),
    ("modularline", LINE, rule("modular", cells=ROW), "Modular Line"),
    ("nabner", LINE, rule("nabner", cells=ROW), "Nabner"),
    ("zipperline", LINE, rule("zipper", cells=ROW), "Zipper Line"),
    ("doublearrow", LINE, rule("double-arrow", cells=ROW), "Double Arrow"),
    ("lockout", LINE, rule("lockout", cells=ROW), "lockout"),
    ("whispers", [{"lines": [ROW], "value": "5"}], rule("whisper", cells=ROW, gap=5), "German Whispers"),
    ("whispers", [{"lines": [ROW], "value": "4"}], rule("whisper", cells=ROW, gap=4), "Dutch Whispers"),
    ("rowindexer", CELLS, rule("row-indexing", cells=ROW[:1]), "Row Indexer"),
    ("columnindexer", CELLS, rule("column-indexing", cells=ROW[:1]), "Column Indexer"),
    ("boxindexer", CELLS, rule("box-indexing", cells=ROW[:1]), "Box Indexer"),
    ("xsum", CLUE, rule("x-sum", **ABOVE), "X Sum"),
    ("skyscraper", CLUE, rule("skyscraper", **ABOVE), "Skyscraper"),
]


@pytest.mark.parametrize(("key", "value", "clue", "tag"), BOTH_WAYS, ids=[row[0] for row in BOTH_WAYS])
def test_an_fpuzzles_key_is_read_and_written(key, value, clue, tag):
    data = written(clue)
    back = read(**data)
    assert (back.rules, back.ignored) == ((clue,), ())
    assert data.pop(key) == value
    tags = {drawing["fromConstraint"] for drawings in data.values() for drawing in drawings}
    assert tags == ({tag} if tag else set())


def test_rules_that_borrow_a_key():
    assert written(rule("diagonal")) == {"diagonal+": True, "diagonal-": True}
    assert written(rule("negative-kropki")) == {"nonconsecutive": True, "negative": ["ratio"]}
    assert written(rule("box-path", arrows=[["r1c1", "r2c2"]])) == {
        "thermometer": [{"lines": [["R1C1", "R2C2"]]}]
    }
    assert [len(window["cells"]) for window in written(rule("windoku"))["extraregion"]] == [9, 9, 9, 9]


@pytest.mark.parametrize(
    ("cell", "initials", "start", "direction"),
    [
        ("R0C2", "DR", "r1c3", "down-right"),
        ("R0C2", "DL", "r1c1", "down-left"),
        ("R10C2", "UR", "r9c3", "up-right"),
        ("R10C2", "UL", "r9c1", "up-left"),
    ],
)
def test_a_little_killers_direction(cell, initials, start, direction):
    puzzle = read(littlekillersum=[{"cell": cell, "direction": initials, "value": "9"}])
    assert puzzle.rules == (rule("little-killer", start=start, direction=direction, total=9),)


def test_an_xv_of_fifteen_is_read():
    assert read(xv=[{"cells": PAIR, "value": "XV"}]).rules == (rule("xv", cells=PAIR, total=15),)


def test_no_fpuzzles_key_is_missing_above():
    assert {row[0] for row in BOTH_WAYS} == {constraint.key for constraint in fpuzzles_table.TABLE}


def fate(layout, *rules):
    try:
        return "drawn" if payload(Puzzle(layout, rules)).only_drawn else "stated"
    except InputError:
        return "refused"


FATES = {
    "stated": """
        anti-king anti-knight arrow between black-dot box-indexing clone column-indexing diagonal
        disjoint-groups double-arrow entropic even extra-region givens greater-than killer little-killer
        lockout maximum minimum modular nabner negative-xv non-consecutive odd palindrome pencil-marks
        pill-arrow quadruple region-sum-line renban row-indexing sandwich skyscraper thermo whisper
        white-dot windoku x-sum xv zipper
    """,
    "drawn": """
        ambiguous-thermo average-arrow box-path contains count-distinct counting-circles custom
        equal-sums equality-cage friendly full-rank group-line hidden-skyscraper index-line look-and-say
        lunchbox magic-square numbered-room product-cage regex rellik same-difference same-values
        sequence split-pea sum sum-line tile-mover unknown value-indexing
    """,
    "refused": """
        all-of anti-taxicab any-of automaton boxes cave chaos-arrow chaos-construction chaos-count
        columns connected-values different-regions doppelganger doublers dutch-flatmates fillomino
        galaxies global-entropy global-groups global-modular japanese-sums loop minesweeper
        negative-kropki negators no-rank-ties nurikabe path paths region-count regions rows
        same-digits-in-houses same-region shading table yin-yang
    """,
}


def test_which_kinds_a_link_states_draws_and_refuses():
    """By each kind's first example. SudokuPad links have the same payload, and so the same fates."""
    found = {name: set() for name in FATES}
    for kind, rule_class in kinds().items():
        if kind not in plugin_kinds():
            example = rule_class.examples[0]
            found[fate(example.layout, rule_class(**example.fields))].add(kind)
    assert found == {name: set(listed.split()) for name, listed in FATES.items()}


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ([rule("modular", cells=ROW, modulus=2)], "drawn"),
        ([rule("region-sum-line", cells=ROW, pooled=True)], "drawn"),
        ([rule("lockout", cells=ROW, gap=2)], "drawn"),
        ([rule("xv", cells=PAIR, total=15)], "drawn"),
        ([rule("quadruple", cells=SQUARE, digits=[1], exactly=True)], "drawn"),
        ([rule("minimum", cells=["r1c1"]), rule("minimum", cells=["r1c2"])], "drawn"),
        ([rule("maximum", cells=["r1c1"]), rule("maximum", cells=["r1c2"])], "drawn"),
        ([rule("negative-xv", totals=[5])], "refused"),
        ([rule("negative-kropki", differences=[2])], "refused"),
        ([rule("non-consecutive"), rule("white-dot", cells=PAIR)], "refused"),
        ([rule("negative-kropki"), rule("white-dot", cells=PAIR)], "stated"),
        ([rule("negative-kropki"), rule("all-of", rules=[rule("white-dot", cells=PAIR)])], "refused"),
    ],
)
def test_settings_and_neighbours_that_change_a_rules_fate(rules, expected):
    assert fate(Layout(9), *rules) == expected


def test_disjoint_groups_need_the_usual_boxes():
    assert fate(Layout(6, boxes=rectangles(6, 6, (3, 2))), rule("disjoint-groups")) == "refused"


class LooseRenban(Renban):
    """It keeps its parent's kind, but not its meaning."""

    def shapes(self, layout):
        yield Line(self.cells, "pink", start="bulb", meaning="loose renban")

    def prose(self, layout):
        return "Digits on a pink line are nearly a run."


class LooseDot(WhiteDot):
    pass


def test_a_subclass_is_drawn_and_explained_but_never_written_as_its_parent():
    link = payload(Puzzle(Layout(9), [LooseRenban(ROW)]))
    back = load(lz_string.decompress(link.packed))
    assert (link.only_drawn, back.rules) == (["renban"], ())
    assert back.reading.not_applied == ("1 drawn line", "1 drawn shape")
    assert "nearly a run" in back.rules_text
    assert fate(Layout(9), LooseDot(PAIR), rule("negative-kropki")) == "refused"


def test_a_blank_xv_is_reported():
    assert read(xv=[{"cells": PAIR}]).reading.not_applied == ("1 empty XV mark",)


@pytest.mark.parametrize(
    ("tag", "is_reported"), [("Renban", False), ("Renban Lines", False), ("Anti-Renban", True)]
)
def test_a_tag_must_name_the_stated_rule_and_not_just_contain_its_name(tag, is_reported):
    puzzle = read(renban=LINE, line=[{"lines": [ROW], "fromConstraint": tag}])
    assert bool(puzzle.ignored) == is_reported


def test_an_unknown_tag_is_reported_even_on_a_drawing_that_passes_as_decoration():
    puzzle = read(killercage=[{"cells": ROW}], cage=[{"cells": ROW, "fromConstraint": "Anti-Killer"}])
    assert puzzle.reading.not_applied == ("1 unknown key (fromConstraint: Anti-Killer)",)


def sudokumaker(number, fields):
    puzzle = {"size": 4, "cells": [{}] * 16, "constraints": [BOXES, {"type": number, **fields}]}
    return load(json.dumps({"formatVersion": "1.5.0", "puzzle": puzzle}))


BOXES = {"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]}
MARKED = {"cells": [0, 1, 2]}
LINES = {"lines": [[0, 1, 2]]}
OUTER = {"clues": [{"outerCell": 2, "value": 3}]}
EDGE = {"clues": [{"edge": 1, "value": 3}]}
SUDOKUMAKER_RULES = [
    (1, {"regions": [0, 0, 0] + [-1] * 13}, rule("extra-region", cells=ROW)),
    (10, {}, rule("diagonal", direction="falling")),
    (11, {}, rule("diagonal", direction="rising")),
    (12, {}, rule("anti-king")),
    (13, {}, rule("anti-knight")),
    (14, {}, rule("disjoint-groups")),
    (15, {}, rule("negative-kropki", ratios=[], spared_by=["white-dot"])),
    (16, {"groups": [6, 24]}, rule("global-groups", groups=[[1, 2], [3, 4]])),
    (100, MARKED, rule("even", cells=ROW)),
    (101, MARKED, rule("odd", cells=ROW)),
    (102, MARKED, rule("maximum", cells=ROW)),
    (103, MARKED, rule("minimum", cells=ROW)),
    (200, EDGE, rule("white-dot", cells=PAIR, difference=3)),
    (201, EDGE, rule("black-dot", cells=PAIR, ratio=3)),
    (202, EDGE, rule("xv", cells=PAIR, total=3)),
    (300, {"thermometers": [[0, 1, 2]], "slow": True}, rule("thermo", cells=ROW, slow=True)),
    (301, {"cages": [{**MARKED, "value": 7}]}, rule("killer", cells=ROW, total=7)),
    (302, {"groups": [[0, 6]]}, rule("clone", groups=[["r1c1"], ["r2c3"]])),
    (303, {"clues": [{"corner": 6, "digits": [1]}]}, rule("quadruple", cells=SQUARE, digits=[1])),
    (304, {"cages": [{**MARKED, "value": "12"}]}, rule("look-and-say", cells=ROW, says="12")),
    (305, MARKED, rule("extra-region", cells=ROW)),
    (306, MARKED, rule("counting-circles", cells=ROW)),
    (400, LINES, rule("renban", cells=ROW)),
    (401, {**LINES, "minDifference": 3}, rule("whisper", cells=ROW, gap=3)),
    (402, LINES, rule("palindrome", cells=ROW)),
    (403, LINES, rule("between", cells=ROW)),
    (404, LINES, rule("region-sum-line", cells=ROW)),
    (405, LINES, rule("sequence", cells=ROW)),
    (406, {**LINES, "groups": [6, 24]}, rule("group-line", cells=ROW, groups=[[1, 2], [3, 4]])),
    (407, LINES, rule("lockout", cells=ROW)),
    (408, {"bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 2]]}]}, rule("arrow", cells=ROW)),
    (409, LINES, rule("double-arrow", cells=ROW)),
    (
        500,
        {"clues": [{"outerCell": 3, "diagonal": 1, "value": 5}]},
        rule("little-killer", start="r1c2", direction="down-left", total=5),
    ),
    (501, OUTER, rule("sandwich", **ABOVE)),
    (502, OUTER, rule("x-sum", **ABOVE)),
    (503, OUTER, rule("skyscraper", **ABOVE)),
    (504, OUTER, rule("numbered-room", **ABOVE)),
    (600, MARKED, rule("row-indexing", cells=ROW)),
    (601, MARKED, rule("column-indexing", cells=ROW)),
]
SUDOKUMAKER_DRAWINGS = [
    (2000, {"lines": [[{"x": 0.5, "y": 0.5}, {"x": 2.5, "y": 0.5}]]}, "1 drawn line"),
    (2001, {"cages": [MARKED]}, "1 drawn cage"),
    (2002, {"symbols": [[0.5, 0.5]], "params": [{"width": 0.5, "height": 0.5}]}, "1 drawn shape"),
]


@pytest.mark.parametrize(("number", "fields", "clue"), SUDOKUMAKER_RULES)
def test_a_sudokumaker_type_is_read(number, fields, clue):
    puzzle = sudokumaker(number, fields)
    assert (puzzle.rules, puzzle.ignored) == ((clue,), ())


@pytest.mark.parametrize(("number", "fields", "summary"), SUDOKUMAKER_DRAWINGS)
def test_a_sudokumaker_drawing_is_reported(number, fields, summary):
    puzzle = sudokumaker(number, fields)
    assert (puzzle.rules, puzzle.reading.not_applied) == ((), (summary,))


def test_an_area_has_rows_and_columns_of_its_own():
    puzzle = sudokumaker(2003, {"areas": [{"x": 1, "y": 0, "width": 2, "height": 2}]})
    lines = ["r1c2 r1c3", "r2c2 r2c3", "r1c2 r2c2", "r1c3 r2c3"]
    assert puzzle.rules == tuple(rule("extra-region", cells=line.split()) for line in lines)


def test_no_sudokumaker_type_is_missing_above():
    tested = {row[0] for row in SUDOKUMAKER_RULES + SUDOKUMAKER_DRAWINGS} | {2003}
    assert tested == {*sudokumaker_table.TABLE, *pairs.TYPES}
