import json
from dataclasses import replace

import pytest

from encoders import Cell, Layout, Puzzle, convert, draw, load, rule
from encoders.formats.links import lz_string
from encoders.formats.links.fpuzzles import writer
from encoders.model.fog import Fog, Trigger
from tests.support import EXAMPLES

ROW = ["r1c1", "r1c2", "r1c3"]
CORNER = (Cell(1, 1),)


def written(*rules, **more):
    packed, _ = writer.payload(Puzzle(Layout(6), rules, **more))
    return json.loads(lz_string.decompress(packed))


def test_the_link_and_the_page_say_that_every_arrow_is_taken():
    example = EXAMPLES / "box-path-9x9.toml"
    sentence = "The path must take every step of every arrow."
    assert sentence in load(convert(example, "sudokupad").text).rules_text
    assert sentence in draw(example, to="html").content.decode()


def test_our_words_follow_the_setters_and_are_added_once():
    text = written(rule("anti-knight"), rules_text="Have fun!")["ruleset"]
    assert text == "Have fun!\n\nAnti-knight: Cells a knight's move apart hold different digits."
    assert written(rule("anti-knight"), rules_text=text)["ruleset"] == text


def test_the_words_name_the_mark_that_the_link_shows():
    data = written(rule("greater-than", cells=ROW[:2]))
    assert data["thermometer"] == [{"lines": [["R1C2", "R1C1"]]}]
    assert "thermometer" in data["ruleset"]


def test_a_sandwich_and_an_x_sum_look_different():
    data = written(rule("sandwich", side="top", line=1, clue=7), rule("x-sum", side="top", line=2, clue=7))
    assert [(each["cells"], each["value"]) for each in data["circle"]] == [(["R0C2"], "7")]
    assert "A number in a white circle outside the grid is the sum of the first X" in data["ruleset"]


@pytest.mark.parametrize(
    ("clue", "key", "tag"),
    [
        (rule("renban", cells=ROW), "line", "Renban"),
        (rule("whisper", cells=ROW), "line", "German Whispers"),
        (rule("whisper", cells=ROW, gap=2), "line", "Dutch Whispers"),
        (rule("whisper", cells=ROW, gap=4), "line", "whisper"),
        (rule("row-indexing", cells=ROW), "cage", "Row Indexer"),
        (rule("skyscraper", side="top", line=1, clue=2), "text", "Skyscraper"),
    ],
)
def test_a_copy_has_the_add_ons_tag_only_if_the_add_on_draws_it_anew(clue, key, tag):
    data = written(clue)
    assert {entry["fromConstraint"] for entry in data[key]} == {tag}
    assert "rectangle" not in data
    assert load(json.dumps(data)).ignored == ()


@pytest.mark.parametrize(("gap", "is_deleted"), [(None, False), (2, False), (4, True)])
def test_a_whisper_that_the_add_on_deletes_gets_a_warning(gap, is_deleted):
    puzzle = Puzzle(Layout(6), [rule("whisper", cells=ROW, gap=gap)], solution={"r1c1": 1})
    assert any("gap of 4" in warning for warning in convert(puzzle, "fpuzzles").warnings) == is_deleted


def test_fog_is_written_and_explained():
    data = written(fog=Fog(CORNER))
    assert data["foglight"] == ["R1C1"]
    assert "Fog hides the clues" in data["ruleset"]


@pytest.mark.parametrize("fog", [Fog(CORNER), Fog(), Fog((), (Trigger(CORNER, (Cell(2, 2), Cell(6, 5))),))])
def test_fog_is_read_back(fog):
    assert load(json.dumps(written(fog=fog))).fog == fog


@pytest.mark.parametrize(
    ("fog", "to", "is_lost"),
    [
        (Fog(CORNER), "sudokupad", False),
        (Fog(CORNER), "toml", False),
        (Fog(CORNER), "iss", True),
        (Fog(CORNER), "text", True),
        (Fog(CORNER, (Trigger(CORNER, CORNER),)), "sudokupad", False),
    ],
)
def test_fog_is_never_lost_in_silence(fog, to, is_lost):
    puzzle = replace(load("1" + "." * 15), fog=fog)
    assert any("fog" in warning for warning in convert(puzzle, to).warnings) == is_lost
