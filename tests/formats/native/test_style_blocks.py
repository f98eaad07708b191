import json
import tomllib

import pytest

from encoders import InputError, check, convert, count, load, prove, redundant, rule
from encoders.model.cell import Cell
from encoders.model.shapes import Pointer
from tests.support import EXAMPLES

LINK = EXAMPLES / "sudokupad.link"
ALL_BUT_PURPLE = "green line=whisper, black dot=black-dot"


def file_with(**keys):
    block = {"style": "red line", "form": "line", "kind": "custom", "clues": ["r1c1 r1c2"]}
    return json.dumps({"size": 4, "rules": [block | keys]})


@pytest.mark.parametrize("to", ["toml", "json"])
def test_a_converted_link_has_the_same_styles_and_does_not_pass_for_complete(to):
    text = convert(LINK, to).text
    result = check(text)
    assert load(text).rules == load(LINK).rules
    assert [style.marks for style in load(text).styles] == [style.marks for style in load(LINK).styles]
    assert "not applied: 1 undecided style (green line)" in result.statement
    for refuse in (lambda: load(text, strict=True), lambda: prove(text)):
        with pytest.raises(InputError, match="were not applied"):
            refuse()


@pytest.mark.parametrize(
    "edited", ['kind = "renban"', 'kind = "custom"\nrequire = "max(cells) - min(cells) == 2"']
)
def test_one_edited_line_makes_a_rule(edited):
    text = convert(LINK, read_as=ALL_BUT_PURPLE).text
    assert check(text).verdict == "multiple"
    result = check(text.replace('kind = "custom"', edited), strict=True)
    assert (result.verdict, result.styles) == ("unique", ())


def test_each_style_with_a_meaning_is_one_block_even_if_two_mean_the_same():
    read_as = "green line=whisper, purple line=whisper, black dot=black-dot"
    text = convert(LINK, read_as=read_as).text
    blocks = [(block["kind"], len(block["clues"])) for block in tomllib.loads(text)["rules"]]
    assert sorted(blocks) == [("black-dot", 1), ("whisper", 1), ("whisper", 2)]
    assert load(text).rules == load(LINK, read_as=read_as).rules


def test_a_clues_number_reaches_a_built_in_rule_and_an_expression_alike():
    clues = [{"side": "left", "line": 1, "clue": 5}]
    built_in = file_with(form="outside number", clues=clues, kind="x-sum")
    stated = file_with(form="outside number", clues=clues, require="sum(cells[:cell]) == clue")
    assert load(built_in).rules == (rule("x-sum", side="left", line=1, clue=5),)
    assert count(stated).count == count(built_in).count == 24


def test_a_mark_off_the_grid_is_not_applied_even_when_its_block_is():
    assert check(file_with(kind="renban", off_grid=["at row 0, column 1"])).ignored == ("1 off-grid mark",)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"form": "squiggle"}, "rule 1: unknown form"),
        ({"clues": ["r1c1 r1c5"]}, "rule 1: clue 1: r1c5"),
        ({"clues": "other"}, "expected a list"),
        ({"requires": "cell > 1"}, "'requires', but no `require`"),
        ({"kind": "renban", "clues": []}, "has no clues"),
        ({"kind": "renban", "require": "cell > clue"}, "'clue' is"),
        ({"require": "cell > clue", "clues": [{"cells": "r1c1", "label": "<3"}, "r2c2"]}, "r2c2: 'clue' is"),
        ({"require": "cell == label"}, "a label can only be tested"),
        ({"require": "cell == 'A'"}, "text in quotes is only for"),
        ({"require": "cell == ['A'].index(label)"}, "the label '' is not in this list"),
        ({"clues": [{"cell": "r1c1", "direction": "sideways"}]}, "a direction: up, down"),
        ({"kind": "thermo", "form": "dot"}, "thermo does not fit"),
        ({"kind": "thermo", "form": "sign"}, "thermo does not fit"),
        ({"kind": "greater-than", "form": "dot"}, "greater-than does not fit"),
        ({"kind": "whisper", "form": "cage", "clues": ["r1c1-r1c3"]}, "whisper does not fit"),
        (
            {"kind": "odd", "form": "outside number", "clues": [{"side": "top", "line": 1}]},
            "odd does not fit",
        ),
    ],
)
def test_a_bad_block_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        load(file_with(**keys))


def test_what_is_no_drawing_is_an_undecided_block_too():
    text = convert(
        json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "prime\n[[rules]]": [{"cell": "R1C1"}]})
    ).text
    assert len(tomllib.loads(text)["rules"]) == 1
    assert check(text).ignored == ("1 off-grid mark", "1 undecided style (unknown key)")


def test_an_undecided_block_cannot_be_a_choice():
    choices = [*json.loads(file_with())["rules"], {"kind": "anti-king"}]
    with pytest.raises(InputError, match="inside another rule"):
        load(json.dumps({"size": 4, "rules": [{"kind": "any-of", "rules": choices}]}))


@pytest.mark.parametrize(
    ("others", "definitions", "ignored"),
    [
        ([], {}, ("1 undecided style (red line)",)),
        ([{"kind": "renban", "clues": "red"}], {}, ()),
        ([{"kind": "custom", "require": "len(red) == 1"}], {}, ()),
        ([{"kind": "custom", "require": "lines == 1"}], {"lines": "len(red)"}, ()),
    ],
)
def test_an_id_decides_a_block_only_if_something_reads_it(others, definitions, ignored):
    table = json.loads(file_with(id="red"))
    text = json.dumps(table | {"rules": [*table["rules"], *others], "definitions": definitions})
    assert load(text).reading.not_applied == ignored


@pytest.mark.parametrize(
    ("label", "require", "digits"),
    [
        ("M", "cell > 1", 3),
        ("<3", "cell < clue if '<' in label else cell == clue", 2),
        ("3", "cell < clue if '<' in label else cell == clue", 1),
        ("7/2", "cell <= clue[0] // clue[1]", 3),
        ("1-3", "cell in clue", 2),
        ("\N{MINUS SIGN}1", "cell + clue > 0", 3),
        (">-1", "cell + clue > 0", 3),
        ("x2", "cell % clue == 0 and label != 'x' and 'y' not in label", 2),
        ("?", "label == '?' or cell == clue", 4),
        ("B", "label in ['B', 'C'] and label not in ['A'] and cell > ['A', 'C', 'B'].index(label)", 2),
    ],
)
def test_an_expression_reads_a_label_as_text_and_as_numbers(label, require, digits):
    text = file_with(form="text", clues=[{"cells": "r1c1", "label": label}], require=require)
    assert count(text).count == 72 * digits  # A 4x4 has 72 grids for each digit in one cell.
    assert load(convert(text, "toml").text).rules == load(text).rules


def test_labels_may_differ_when_nothing_reads_them():
    clues = [{"cells": "r1c1", "label": "M"}, {"cells": "r1c2", "label": "E"}]
    assert count(file_with(form="text", clues=clues, require="cell > 2")).count == 48


def test_a_further_key_may_still_be_called_label():
    entry = {"kind": "custom", "clues": [{"cells": "r1c1", "label": "r1c2"}], "require": "cell > label[0]"}
    assert count(json.dumps({"size": 4, "rules": [entry]})).count == 144


def test_a_built_in_kind_does_not_take_a_label_for_its_number():
    table = json.loads(file_with(id="cages", clues=[{"cells": "r1c1 r1c2", "label": "<7"}]))
    table["rules"].append({"kind": "killer", "clues": "cages"})
    with pytest.raises(InputError, match="'<7' is not a number"):
        load(json.dumps(table))


@pytest.mark.parametrize(
    ("kind", "form"),
    [("whisper", "dot"), ("whisper", "border"), ("white-dot", "line"), ("odd", "line"), ("renban", "shape")],
)
def test_a_kind_fits_any_form_with_the_right_cells(kind, form):
    assert load(file_with(kind=kind, form=form)).rules == (rule(kind, cells="r1c1 r1c2"),)


def test_an_arrow_in_a_cell_is_its_cell_and_its_direction():
    arrow = {"form": "arrow in a cell", "clues": [{"cell": "r2c2", "direction": "down-right"}]}
    assert json.loads(convert(file_with(**arrow), "json").text)["rules"][0]["clues"] == arrow["clues"]
    assert load(file_with(**arrow, kind="thermo")).rules == (rule("thermo", cells="r2c2-r4c4"),)
    puzzle = load(file_with(**arrow, require="cell is r2c2 and len(cells) == 3 and cells[-1] is r4c4"))
    assert count(puzzle).count == 288
    assert Pointer(Cell(2, 2), (1, 1)) in list(puzzle.bound_rules[0].shapes(puzzle.layout))
    assert load(convert(puzzle, "toml").text).rules == puzzle.rules


def test_a_style_serves_as_a_list_and_a_list_as_clues():
    table = json.loads(file_with(form="border", id="borders", clues=["r2c2 r2c3"]))
    table["rules"] += [
        {"kind": "loop", "id": "maze", "walls": "borders", "through": "borders"},
        {"kind": "white-dot", "clues": "maze.walls"},
        {"kind": "custom", "clues": "maze.through", "require": "len(cells) == 1 and cell < 3"},
    ]
    puzzle = load(json.dumps(table))
    assert puzzle.rules[1].walls == ((Cell(2, 2), Cell(2, 3)),)
    assert puzzle.rules[2] == rule("white-dot", cells="r2c2 r2c3")
    assert not puzzle.ignored
    assert count(puzzle).count == 48
    table["rules"][2]["clues"] = "maze.wals"
    with pytest.raises(InputError, match="did you mean 'walls'"):
        load(json.dumps(table))


def test_the_clues_of_an_id_are_not_strung_together_into_one_line():
    table = json.loads(file_with(id="lines", clues=["r1c1 r1c2", "r2c3 r2c4"]))
    table["rules"].append({"kind": "thermo", "cells": "lines"})
    with pytest.raises(InputError, match="write clues = 'lines' instead"):
        load(json.dumps(table))


def test_a_kind_for_single_cells_takes_the_circle_of_an_arrow_too():
    text = file_with(form="arrow", kind="friendly", clues=[{"head": "r1c1", "cells": "r1c2"}])
    assert load(text).rules == (rule("friendly", clues=["r1c1", "r1c2"]),)


def test_arrows_and_pill_arrows_of_one_style_make_two_entries_and_can_share_an_id():
    heads = {"r1c2 r1c3": "r1c1", "r2c3 r2c4": "r2c1 r2c2", "r3c2 r3c3": "r3c1"}
    arrows = {"form": "arrow", "kind": "arrow", "clues": [{"cells": c, "head": h} for c, h in heads.items()]}
    entries = json.loads(convert(file_with(**arrows), "json").text)["rules"]
    assert [entry["kind"] for entry in entries] == ["arrow", "pill-arrow"]
    table = json.loads(file_with(**arrows, id="arrows"))
    table["rules"].append({"kind": "renban", "clues": "arrows"})
    puzzle = load(json.dumps(table))
    assert [each.kind for each in puzzle.rules] == ["all-of", "renban", "renban", "renban"]
    assert load(convert(puzzle, "toml").text).rules == puzzle.rules


def count_with(*rules, **keys):
    return count(json.dumps({"size": 4, "rules": rules, **keys})).count


RED_LINE = {"style": "red line", "form": "line", "kind": "custom", "clues": ["r1c1 r1c2"]}


@pytest.mark.parametrize(
    "entry",
    [
        RED_LINE | {"kind": "renban"},
        {"kind": "renban", "id": "taken", "clues": ["r1c1 r1c2"]},
        {"kind": "same-difference", "clues": ["r1c1 r1c2 r1c3"]},
        {"kind": "killer", "clues": [{"cells": "r1c1 r1c2", "total": 5}, "r3c1 r4c1"]},
    ],
)
def test_a_require_beside_a_kind_holds_for_each_of_its_clues(entry):
    require = "cell < cells[1]"
    apart = {"kind": "custom", "clues": "taken", "require": require}
    together = count_with(entry | {"require": require})
    assert together == count_with(entry | {"id": "taken"}, apart) < count_with(entry)


def test_a_require_beside_a_layer_holds_once_and_needs_no_kind_by_itself():
    path, require = {"kind": "path", "walls": ["r1c1 r1c2", "r2c1 r2c2"]}, "path(r1c1) and r1c1 == 1"
    text = json.dumps({"size": 4, "rules": [path | {"require": require}]})
    assert load(text).rules[-1] == rule("custom", require=require)
    assert count_with(path, {"require": require}) == count(text).count == 72


@pytest.mark.parametrize("kind", ["custom", "white-dot"])
def test_other_rules_read_a_style_by_its_name(kind):
    rules = [RED_LINE | {"kind": kind}, {"require": "red_lines.cells == [1, 2]"}]
    assert count_with(*rules) == 24
    assert not check(json.dumps({"size": 4, "rules": rules})).ignored


def test_the_files_own_names_come_before_those_of_styles():
    text = {
        "size": 4,
        "definitions": {"red_lines": "1"},
        "rules": [RED_LINE, {"require": "r1c1 == red_lines"}],
    }
    assert check(json.dumps(text)).ignored == ("1 undecided style (red line)",)


def test_a_style_that_several_entries_share_names_none_of_them():
    halves = [RED_LINE | {"kind": "renban"}, RED_LINE | {"kind": "whisper", "clues": ["r3c1 r3c2"]}]
    with pytest.raises(InputError, match="unknown name 'red_lines'"):
        count_with(*halves, {"require": "distinct(red_lines.cells)"})


def test_a_require_reads_lines_that_cross_as_they_are_drawn():
    lines = ["r1c2 r2c2 r3c2", "r2c1 r2c2 r2c3"]
    block = RED_LINE | {"kind": "renban", "clues": lines, "require": "sum(cells) < 9"}
    assert check(json.dumps({"rules": [block]})).verdict == "multiple"


@pytest.mark.parametrize(
    "entry",
    [
        {"require": "r1c1 == 1  # the red_lines come later"},
        {"require": "all(red_lines > 0 for red_lines in grid)"},
        {"require": "cell < red_lines", "clues": [{"cells": "r1c1", "red_lines": 3}]},
        {"require": "label == 'red_lines'", "clues": [{"cells": "r1c1", "label": "red_lines"}]},
    ],
)
def test_a_word_that_only_looks_like_a_styles_name_leaves_it_undecided(entry):
    text = {"size": 4, "definitions": {"f(red_lines)": "red_lines"}, "rules": [RED_LINE, entry]}
    assert check(json.dumps(text)).ignored == ("1 undecided style (red line)",)


def test_a_require_beside_counting_circles_holds_for_each_circle():
    circles = {"kind": "counting-circles", "cells": "r1c1 r2c3 r3c2"}
    assert count_with(circles | {"require": "cell == 2"}) == 0 < count_with(circles | {"require": "cell < 3"})


def test_a_clue_whose_further_demand_is_needed_is_not_redundant():
    cage = {"kind": "killer", "require": "cell < cells[1]", "clues": [{"cells": "r1c1 r2c1", "total": 4}]}
    result = redundant(json.dumps({"givens": ".2.4 .4.2 2143 4321", "rules": [cage]}))
    assert not [clue for clue in result.needless if "cage" in clue.name]


def test_a_lender_without_a_kind_is_refused():
    with pytest.raises(InputError, match="a rule needs a kind"):
        count_with({"kind": "loop", "walls": "red_lines"}, RED_LINE | {"kind": []})


def test_one_number_is_written_as_a_list_where_another_mark_has_several():
    clues = [{"cells": "r1c1 r1c2", "clue": [1, 2]}, {"cells": "r2c1", "clue": 3}]
    assert count_with(RED_LINE | {"clues": clues, "require": "(cell if index else cells) == clue"}) == 12
    [block] = json.loads(convert(file_with(clues=clues), "json").text)["rules"]
    assert count_with(block | {"require": "cells == clue"}) == 12
