import json
import re
import shlex
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from encoders import InputError, check, convert, draw, encode, load
from tests.support import EXAMPLES

LINK = (EXAMPLES / "sudokupad.link").read_text(encoding="utf-8").strip()
NOT_READ = "A heron watches."


@pytest.fixture
def guessed():
    """The example as a guess would leave it that understood only the green lines."""
    text = convert(LINK, read_as="green line=whisper gap=2").text
    text = re.sub("rules_text = .*", f'rules_text = "Green lines whisper. {NOT_READ}"', text)
    return load(text.replace("gap = 2", 'gap = 2\nguessed = true\nsentences = ["Green lines whisper."]'))


def test_the_legend_is_in_the_json(gridproof):
    [row] = gridproof("check", LINK, "--json").rows
    styles = {style["name"]: (style["count"], style["kinds"][0]) for style in row["styles"]}
    assert styles == {
        "green line": (2, "whisper"),
        "purple line": (1, "renban"),
        "black dot": (1, "black-dot"),
    }
    assert row["styles"] == [style.to_json() for style in check(LINK).styles]


def test_following_the_legends_advice_applies_one_style_after_another(gridproof):
    arguments = ["check", "LINK"]
    for _ in range(3):
        out = gridproof(arguments[0], LINK, *arguments[2:]).out
        assert LINK[-40:] not in out
        [advice] = [line for line in out.splitlines() if line.startswith("Say what one means:")]
        arguments = shlex.split(advice.split("gridproof")[1])
    assert gridproof("check", LINK, *arguments[2:], "--strict").status == 0


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check", "solve", "count", "why", "candidates", "redundant", "hint"])
def test_every_answer_lists_the_guess(gridproof, command):
    lines = gridproof(command, LINK, "--guess", "--strict").out.splitlines()
    assert '  purple line = renban, from "The purple line is a renban."' in lines
    assert "under a guess at the rules: green line = whisper (gap 2)" in lines[-1]


def test_a_collection_asks_for_a_guess_puzzle_by_puzzle(gridproof):
    rows = [json.dumps({"input": LINK, "guess": guess}) for guess in (True, False, "yes")]
    Path("many.jsonl").write_text("\n".join(rows), encoding="utf-8")
    with_guess, without, bad = gridproof("check", "many.jsonl").out.splitlines()
    assert with_guess.startswith("line 1: unique, under a guess at the rules: green line = whisper")
    assert without.startswith("line 2: multiple, under the rules that were read")
    assert bad.endswith('"guess" must be true or false')


def test_a_verdict_lists_the_guess_and_what_it_left(guessed):
    statement = check(guessed).statement
    assert "under a guess at the rules: green line = whisper (gap 2); not applied: " in statement
    assert "not read: 1 sentence of prose; no meaning for: " in statement
    assert check(guessed).to_json()["guessed"] == [
        {
            "style": "green line",
            "kind": "whisper",
            "settings": {"gap": 2},
            "sentence": "Green lines whisper.",
        }
    ]


@pytest.mark.parametrize(("write", "sign"), [(encode, "c"), (convert, "#")])
def test_a_written_file_notes_what_the_guess_left(guessed, write, sign):
    lines = write(guessed).text.splitlines()
    assert f"{sign} not read: {NOT_READ}" in lines
    assert f"{sign} no meaning for: purple line" in lines


def test_a_formula_notes_the_guess(guessed):
    assert 'c guessed: green line = whisper (gap 2), from "Green lines whisper."' in encode(guessed).text


def test_strict_looks_at_the_prose_only_under_a_guess(guessed):
    puzzle = replace(guessed, reading=replace(guessed.reading, ignored=(), styles=()))
    assert load(puzzle, strict=True) == puzzle
    with pytest.raises(InputError, match=NOT_READ):
        load(puzzle, strict=True, guess=True)


@pytest.mark.slow
def test_a_guess_is_written_to_a_file_before_a_record_is_made_of_it(gridproof):
    Path("many.jsonl").write_text(json.dumps({"input": LINK, "guess": True}), encoding="utf-8")
    for arguments in (["prove", "-o", "proof"], ["bench"]):
        done = gridproof(*arguments, "many.jsonl")
        assert (done.status, "takes no guess" in done.out + done.err) == (2, True)
        assert gridproof(*arguments, LINK, "--guess").status == 2
        assert "convert LINK --guess" in " ".join(gridproof(arguments[0], "--help").out.split())


def test_a_picture_has_the_colours_and_its_names_stay_text():
    puzzle = load(LINK)
    styles = [replace(puzzle.styles[0], name="<b>&"), *puzzle.styles[1:]]
    named = replace(puzzle, reading=replace(puzzle.reading, styles=styles))
    picture = ElementTree.fromstring(draw(named).content)
    assert {style.name for style in named.styles} <= {each.text for each in picture.iter()}
    assert {"#4CC94C", "#B878E8"} <= {each.get("stroke") for each in picture.iter()}
    assert b"<b>&" not in draw(named, to="html").content.replace(b"<b>&lt;", b"")
