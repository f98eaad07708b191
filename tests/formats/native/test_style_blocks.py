import json
import tomllib

import pytest

from encoders import InputError, check, convert, count, load, prove, rule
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
        ({"kind": "renban", "require": "cell > 1"}, "require"),
        ({"require": "cell > 1", "clues": [{"cells": "r1c1", "label": "<3"}, "r2c2"]}, "the label '<3'"),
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
