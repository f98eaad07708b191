"""An edit changes what the setter meant, and nothing else."""

import pytest

from encoders import InputError, load, rule
from encoders.web.edits import edited
from encoders.web.views import view_of

HEAD = "size = 4\n[[rules]]\n"
CUSTOM = HEAD + 'kind = "custom"\nname = "low"\nrequire = """\nsum(cells) < 6\n"""\nclues = ["r1c1 r1c2"]\n'
TILES = HEAD + 'kind = "tile-mover"\ntiles = { r1c1 = 1, r4c4 = 2 }\n'
CAGES = HEAD + 'kind = "killer"\ntotal = 5\nclues = ["r1c1 r1c2", "r2c1 r2c2"]\n'


def off(text, *address):
    return edited(text, "switch_off", {"address": address})


def on(text):
    return edited(text, "switch_on", {"number": 0})


def place(text, tool, cells, **typed):
    return edited(text, "place", {"tool": tool, "cells": cells, "typed": typed})


def inputs_of(row):
    return {each["key"]: each for each in row["inputs"]}


@pytest.mark.parametrize(
    "entry",
    [
        'kind = "equal-sums"\nclues = [{groups = ["r1c1", "r2c2 r2c3"]}, {groups = ["r4c4", "r3c1 r3c2"]}]',
        'kind = "killer"\nclues = [{cells = "r1c1 r1c2", total = 3}, {cells = "r1c1 r1c2", total = 4}]',
        'kind = "killer"\n[[rules.clues]]\ncells = "r1c1 r1c2"\n[[rules.clues]]\ncells = "r2c2 r2c3"',
        'kind = "thermo"\nclues = [\n  ["r1c1", "r1c2"],\n  ["r3c1-r3c3"]\n]',
    ],
)
def test_a_clue_that_is_switched_on_again_displaces_no_other(entry):
    text = f"{HEAD}{entry}\n"
    assert len(view_of(text)["rules"][0]["items"]) == 2
    assert load(on(off(text, 0, "clues", 1))).rules == load(text).rules


def test_a_tile_that_was_off_does_not_replace_a_newer_one():
    text = place(off(TILES, 0, "tiles", 0), "tile-mover:tiles", [[1, 1]], number="3")
    with pytest.raises(InputError, match="has taken its cell"):
        on(text)


def test_a_new_clue_does_not_rewrite_the_rule_of_the_others():
    with pytest.raises(InputError, match="another 'require'"):
        place(CUSTOM, "custom:clues", [[2, 1]], name="low", require="sum(cells) > 1")
    text = place(CUSTOM, "custom:clues", [[2, 1]], name="low", require="sum(cells) < 6")
    assert len(view_of(text)["rules"][0]["items"]) == 2


def test_a_rule_that_was_off_does_not_take_the_meaning_of_its_namesake():
    text = place(off(CUSTOM, 0), "custom:clues", [[2, 1]], name="low", require="sum(cells) > 1")
    assert [each.require.strip() for each in load(on(text)).rules] == ["sum(cells) < 6", "sum(cells) > 1"]


def test_a_clue_shows_what_it_inherits_and_cannot_inherit_in_silence():
    assert inputs_of(view_of(CAGES)["rules"][0]["items"][0])["total"]["value"] == "5"
    with pytest.raises(InputError, match="'total' cannot be empty"):
        edited(CAGES, "change", {"address": [0, "clues", 0], "typed": {"total": ""}})


def test_a_value_of_several_lines_gets_an_input_that_holds_them():
    text = HEAD + 'kind = "killer"\ncells = """\nr1c1\nr1c2"""\n'
    assert inputs_of(view_of(text)["rules"][0])["cells"]["sort"] == "code"


@pytest.mark.parametrize(
    "givens",
    [
        "[givens] # mine\nr1c1 = 1",
        "givens.r1c1 = 1 # mine",
        'givens = ["1...", "....", "....", "...."] # mine',
    ],
)
def test_a_given_joins_the_others_however_they_are_written(givens):
    text = edited(f"size = 4\n{givens}\n", "set_givens", {"cells": [[4, 4]], "digit": 2})
    assert load(text).rules == (rule("givens", digits={"r1c1": 1, "r4c4": 2}),)
    assert "# mine" in text


@pytest.mark.parametrize(
    "text",
    [
        'size = 4\nrules = [{ kind = "anti-king" }]\n',
        HEAD + 'kind = "tile-mover"\n[definitions]\nk = "1"\n[rules.tiles]\nr1c1 = 1\n',
    ],
)
def test_a_rule_that_is_not_one_block_is_listed_but_not_edited(text):
    assert len(view_of(text)["rules"]) == 1
    with pytest.raises(InputError, match="in one piece"):
        edited(text, "delete", {"address": [0]})


def test_a_note_beside_a_clue_that_is_off_is_kept():
    text = on('size = 4 # off: { kind = "anti-king" } # too strong\ntitle = "a"\n')
    assert text.startswith('size = 4 # too strong\ntitle = "a"\n')
