"""The page's edits, as changes to the text of a file."""

import pytest

from encoders import InputError, Layout, Puzzle, convert, load, load_plugin, rule, why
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
