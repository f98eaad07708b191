"""The page's edits, as changes to the text of a file."""

import pytest

from encoders import InputError, Layout, Puzzle, convert, load, load_plugin, rule, why
from encoders.model.cell import parse_cells
from encoders.rules import registry
from encoders.web.document import TomlBlocks
from encoders.web.edits import Editor, edited
from encoders.web.tools import all_tools
from encoders.web.views import view_of
from tests.support import EXAMPLES

COMMENTED = '''# top
Title = "a # b" # after the title
size = 4
rules_text = """
[[rules]]
# in a text
"""

# above the cages
[[rules]]
kind = "killer" # after the kind
clues = [
    { cells = "r1c1 r1c2", total = 3 }, # first
    # between
    { cells = "r3c1-r3c2", total = 7 },
]

# above the tiles
[[rules]]
kind = "tile-mover"
tiles = """
1 . . .
. . . #
. . . .
. . . 2
"""
# bottom
'''
COMMENTS = ["top", "after the title", "above the cages", "after the kind", "first", "between", "bottom"]


def rows_of(text):
    return [row for entry in view_of(text)["rules"] for row in (entry, *entry["items"])]


def typed_in(row):
    return {each["key"]: each["value"] for each in row["inputs"]}


def example_texts():
    for name, kind in registry.kinds().items():
        example = kind.examples[0]
        puzzle = Puzzle(example.layout, [*example.companions, kind(**example.fields)])
        yield pytest.param(convert(puzzle).text, id=name)


@pytest.mark.parametrize("edit", ["delete", "switch_off"])
@pytest.mark.parametrize("row", rows_of(COMMENTED), ids=lambda row: f"{row['label']} {row['summary']}")
def test_no_edit_loses_a_comment_or_touches_a_text(edit, row):
    text = edited(COMMENTED, edit, {"address": row["address"]})
    assert all(text.count(f"# {comment}\n") == 1 for comment in COMMENTS)
    assert load(text).rules != load(COMMENTED).rules
    assert (load(text).title, load(text).rules_text) == ("a # b", "[[rules]]\n# in a text")


def test_an_edit_changes_only_its_own_line():
    text = edited(COMMENTED, "change_puzzle", {"typed": {"title": "New", "size": "4"}})
    assert text == COMMENTED.replace('"a # b"', '"New"')


def test_a_wall_joins_tiles_that_were_drawn_as_a_grid():
    text = edited(COMMENTED, "place", {"tool": "tile-mover:walls", "cells": [[3, 3]], "typed": {}})
    assert load(text).rules[-1] == rule("tile-mover", tiles={"r1c1": 1, "r4c4": 2}, walls="r2c4 r3c3")


@pytest.mark.parametrize("text", list(example_texts()))
def test_every_kind_survives_its_own_form_and_being_off(text):
    for row in rows_of(text):
        assert edited(text, "change", {"address": row["address"], "typed": typed_in(row)}) == text
    entries = view_of(text)["rules"]
    if entries:
        off = edited(text, "switch_off", {"address": entries[-1]["address"]})
        assert load(off).rules != load(text).rules
        assert load(edited(off, "switch_on", {"number": 0})).rules == load(text).rules


def test_every_kind_but_the_nesting_ones_has_a_tool():
    assert registry.kinds().keys() - {tool.kind.kind for tool in all_tools()} == {"all-of", "any-of"}


def test_a_plug_in_gets_a_tool():
    try:
        load_plugin(EXAMPLES / "peak.py")
        text = edited("size = 4\n", "place", {"tool": "peak", "cells": [[1, 1], [1, 2], [1, 3]], "typed": {}})
        assert [each.kind for each in load(text).rules] == ["peak"]
    finally:
        registry.use_only_plugins({})


def test_an_edit_that_would_spoil_the_file_is_refused():
    with pytest.raises(InputError, match="r4c4"):
        edited("size = 4\ngivens = { r4c4 = 1 }\n", "change_puzzle", {"typed": {"size": "3"}})


def test_pencil_marks_among_the_givens_outlast_a_new_given():
    text = 'size = 4\ngivens = """\n12 . . .\n. . . .\n. . . .\n. . . .\n"""\n'
    changed = load(edited(text, "set_givens", {"cells": [[4, 4]], "digit": 1}))
    assert set(changed.rules) == {
        rule("givens", digits={"r4c4": 1}),
        rule("pencil-marks", marks={"r1c1": [1, 2]}),
    }


def test_an_offer_is_applied_in_place():
    givens = rule("givens", digits={"r2c1": 3, "r1c3": 3, "r3c4": 2})
    text = "# mine\n" + convert(Puzzle(Layout(4), [givens, rule("killer", cells="r1c1 r1c2", total=3)])).text
    offer = why(text).offers[0]
    editor = Editor(text)
    editor.become(offer.puzzle)
    assert editor.result().startswith(text)
    assert set(load(editor.result()).rules) == set(offer.puzzle.rules)


def test_a_file_from_windows_is_edited_too():
    assert TomlBlocks("\ufeffsize = 4\r\n").text == "size = 4\n"


def place(text, tool, cells, **typed):
    places = [cell[:2] for cell in parse_cells(cells)] if isinstance(cells, str) else cells
    return edited(text, "place", {"tool": tool, "cells": places, "typed": typed})


def test_a_new_total_changes_only_its_own_item():
    text = place(COMMENTED, "killer", "r3c2 r3c1", total="6")
    assert text == COMMENTED.replace('"r3c1-r3c2", total = 7', '"r3c2 r3c1", total = 6')


def test_drawing_over_a_clue_outside_edits_it():
    text = place(place("size = 4\n", "sandwich", [[0, 2]], clue="2"), "sandwich", [[0, 2]], clue="3")
    assert load(text).rules == (rule("sandwich", side="top", line=2, clue=3),)


def test_a_click_takes_away_a_mark_that_came_from_a_link():
    text = 'size = 4\n[[rules]]\nkind = "even"\nstyle = "square"\nguessed = true\ncells = "r1c1 r2c2"\n'
    assert load(place(text, "even:cells", "r1c1")).rules == (rule("even", cells="r2c2"),)


@pytest.mark.parametrize(
    ("size", "typed", "digits"),
    [(9, "123", [1, 2, 3]), (9, "1 2", [1, 2]), (16, "12", [12]), (16, "1 12", [1, 12])],
)
def test_a_quadruple_takes_its_digits_with_or_without_spaces(size, typed, digits):
    text = place(f"size = {size}\n", "quadruple", "r1c1 r1c2 r2c1 r2c2", digits=typed)
    assert list(load(text).rules[0].digits) == digits


@pytest.mark.parametrize(("typed", "total"), [("X", 10), ("v", 5), ("7", 7)])
def test_an_xv_takes_its_letter(typed, total):
    assert load(place("size = 9\n", "xv", "r1c1 r1c2", total=typed)).rules[0].total == total


def test_one_click_makes_no_line():
    with pytest.raises(InputError, match="two cells"):
        place("size = 4\n", "thermo", "r1c1")


def test_box_path_takes_its_clues_and_settings_in_any_order():
    text = place("size = 4\n", "box-path:arrows", "r1c1 r2c2")
    for cell in ("r4c4", "r1c3", "r3c3"):
        text = place(text, "box-path:exempt", cell)
    text = place(text, "box-path", [], arrows_are="allowed")
    assert load(text).rules == (rule("box-path", exempt=[2], arrows=["r1c1 r2c2"], arrows_are="allowed"),)


def test_a_custom_rule_is_drawn_and_keeps_one_entry():
    text = "size = 4\n"
    for cells in ("r1c1 r1c2", "r3c3"):
        text = place(text, "custom:clues", cells, require="cell > 1")
    [custom] = load(text).rules
    assert (custom.shape, len(custom.clues)) == ("line", 2)


def test_an_expression_is_checked_before_it_has_a_clue():
    assert place("size = 4\n", "custom:clues", [], require="cell > clue") == "size = 4\n"
    with pytest.raises(InputError, match="summ"):
        place("size = 4\n", "custom:clues", [], require="cell > summ(cells)")
    assert len(load(place("size = 4\n", "custom:clues", [], require="r1c1 > r2c2")).rules) == 1


SOLVED = 'size = 4\nsolution = """\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n"""\n'


def test_a_new_size_keeps_the_givens_and_the_old_solution_becomes_a_comment():
    text = edited(SOLVED, "set_givens", {"cells": [[2, 2]], "digit": 4})
    text = edited(text, "change_puzzle", {"typed": {"size": "6"}})
    assert load(text) == Puzzle(Layout(6), [rule("givens", digits={"r2c2": 4})])
    assert "# 3 4 1 2\n" in text


def test_a_solution_that_a_given_contradicts_stays_in_the_file_but_not_in_the_link():
    text = edited(SOLVED, "set_givens", {"cells": [[1, 1]], "digit": 2})
    link = convert(text, "sudokupad")
    assert load(text).solution == load(SOLVED).solution
    assert not load(link.text).solution
    assert any("stored solution is left out" in warning for warning in link.warnings)


def test_a_clue_that_is_off_outlasts_the_others_of_its_list():
    text = edited(COMMENTED, "switch_off", {"address": [0, "clues", 0]})
    text = edited(edited(text, "delete", {"address": [0, "clues", 0]}), "switch_on", {"number": 0})
    assert load(text).rules[-1] == rule("killer", cells="r1c1 r1c2", total=3)


def test_a_clue_in_a_comment_of_one_line_joins_its_list():
    text = COMMENTED + '# off: { kind = "killer", clues = [{ cells = "r4c1 r4c2", total = 5 }] }\n'
    line = '    { cells = "r4c1 r4c2", total = 5 },\n'
    assert edited(text, "switch_on", {"number": 0}) == COMMENTED.replace("7 },\n", f"7 }},\n{line}")


def test_a_tile_without_a_number_takes_a_tile_away():
    assert list(load(place(COMMENTED, "tile-mover:tiles", "r1c1")).rules[-1].tiles.values()) == [2]


def test_an_exempt_box_stays_exempt_when_a_jigsaw_box_changes_its_number():
    puzzle = load(place(place("size = 4\n", "box-path:exempt", "r4c4"), "jigsaw", "r1c1 r1c2 r1c3 r2c1"))
    assert [puzzle.layout.boxes[number - 1] for number in puzzle.rules[0].exempt] == [Layout(4).boxes[3]]


def test_a_clue_that_is_off_is_listed_in_its_place():
    view = view_of(edited(COMMENTED, "switch_off", {"address": [0, "clues", 1]}))
    [row] = view["off"]
    assert (row["label"], row["summary"], row["address"]) == ("clue", "r3c1-r3c2, total 7", (0, "clues", 1))
