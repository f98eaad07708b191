import json
from dataclasses import replace
from urllib.parse import quote

import pytest

from encoders import Cell, InputError, Layout, Puzzle, check, convert, count, load, prove, rule
from encoders.formats.links import lz_string
from encoders.formats.links.sudokupad import shortened
from encoders.rules.registry import kinds
from tests.formats.links.shown import as_shown
from tests.support import EXAMPLES, FLAGSHIP, ROOT

FROM_JAVASCRIPT = json.loads((ROOT / "tests/data/lz-string.json").read_text(encoding="utf-8"))
PACKED = FROM_JAVASCRIPT["base64"]
ROW = ["R1C1", "R1C2", "R1C3"]


def fpuzzles(cells=(), **keys):
    grid = [[dict(cells).get(f"r{row}c{column}", {}) for column in range(1, 5)] for row in range(1, 5)]
    return json.dumps({"size": 4, "grid": grid, **keys})


def sudokumaker(*constraints):
    puzzle = {"size": 4, "cells": [{}] * 16, "constraints": constraints}
    return json.dumps({"formatVersion": "1.5.0", "puzzle": puzzle})


def test_the_codec_agrees_with_javascripts():
    assert (
        lz_string.decompress(PACKED)
        == lz_string.decompress(FROM_JAVASCRIPT["uri"])
        == FROM_JAVASCRIPT["text"]
    )
    assert lz_string.compress(FROM_JAVASCRIPT["ascii"]) == FROM_JAVASCRIPT["ascii_base64"]


@pytest.mark.parametrize(
    "link",
    [
        f"https://f-puzzles.com/?load={PACKED}",
        f"https://sudokupad.app/fpuzzles{quote(PACKED, safe='')}?setting-nogrid=1",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{PACKED}",
        f"[play](https://sudokupad.app/fpuz{PACKED})",
        f"https://f-puzzles.com/?load={PACKED[:50]}\n{PACKED[50:]}\n",
        f"fpuzzles{PACKED}",
        FROM_JAVASCRIPT["text"],
    ],
)
def test_however_it_was_pasted_and_entered_digits_are_no_givens(link):
    assert load(link) == Puzzle(Layout(4), [rule("givens", digits={"r1c1": 1})], "Tuiles déplacées 🧩")


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=abc", "Penpa"),
        (f"https://f-puzzles.com/?load={PACKED[:60]}", "cut short"),
        (f"https://f-puzzles.com/?load={PACKED[:30]}!{PACKED[30:]}", "mangled"),
        ("https://f-puzzles.com/?id=y3abcdef", "short link"),
        ("https://sudokupad.app/abc123xyz0", "--fetch"),
        ("https://example.com/abc", "example.com"),
        (fpuzzles(killercage=[3]), "fpuzzles data is mangled"),
        (f"https://f-puzzles.com/?load={lz_string.compress('{' + '1' * 2_000_001)}", "too large"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_says_why(link, message):
    with pytest.raises(InputError, match=message):
        load(link)


@pytest.mark.parametrize(
    ("keys", "ignored"),
    [
        ({"line": [{"lines": [ROW], "outlineC": "#0F0"}] * 2}, ["2 drawn lines"]),
        ({"line": [{"lines": [ROW], "outlineC": "#AAA"}], "palindrome": [{"lines": [ROW]}]}, []),
        (
            {"line": [{"lines": [ROW]}, {"lines": [["R2C1", "R2C2"]]}], "renban": [{"lines": [ROW]}]},
            ["2 drawn lines"],
        ),
        ({"line": [{"lines": [ROW], "fromConstraint": "Renban"}], "renban": [{"lines": [ROW]}]}, []),
        ({"line": [{"lines": [ROW], "fromConstraint": "Renban"}], "antiknight": True}, ["1 drawn line"]),
        ({"prime": [{"cell": "R1C1"}]}, ["1 unknown key (prime)"]),
        ({"ratio": [{"cells": ["R0C1", "R0C2"]}]}, ["1 unusable black-dot clue"]),
        ({"killercage": [{"cells": ROW, "value": "May"}]}, ["1 cage label"]),
        ({"cells": {"r1c1": {"c": "#B0FFB0"}, "r1c2": {"highlight": "#000000"}}}, ["1 coloured cell"]),
        ({"cells": {"r1c1": {"region": 1}}}, ["2 regions of the wrong size"]),
        (
            {"ruleset": "Knights do not repeat.", "cage": [{"cells": ["R1C1"], "value": "msgcorrect: Yes"}]},
            [],
        ),
    ],
)
def test_whatever_may_be_a_rule_is_reported(keys, ignored):
    assert list(check(fpuzzles(**keys)).ignored) == ignored


def test_a_verdict_states_its_scope(gridproof):
    link = fpuzzles(line=[{"lines": [ROW], "outlineC": "#00FF00"}], ruleset="Green lines whisper.")
    out = gridproof("check", link).out
    assert "under the rules that were read; not applied: 1 drawn line" in out.splitlines()[-1]
    assert "Not read (prose): Green lines whisper." in out
    assert gridproof("check", link, "--strict").status == 2
    with pytest.raises(InputError, match="1 drawn line"):
        prove(link)
    finished = convert(link).text.replace('kind = "custom"', 'kind = "whisper"')
    assert ('colour = "#00FF00"' in finished, load(finished).rules) == (True, (rule("whisper", cells=ROW),))


def test_an_impossible_cage_is_a_clue_and_no_error():
    assert check(fpuzzles(killercage=[{"cells": ROW, "value": "666"}])).verdict == "none"


def test_the_setters_solution_is_compared():
    puzzle = load(EXAMPLES / "tile-mover-4x4.toml")
    assert check(puzzle).agrees is None
    assert [check(replace(puzzle, solution={"r1c1": digit})).agrees for digit in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("constraint", "kind", "fields"),
    [
        ({"type": 200, "clues": [{"edge": 1, "value": 2}]}, "white-dot", {"cells": ROW[:2], "difference": 2}),
        ({"type": 202, "clues": [{"edge": 13, "value": 5}]}, "xv", {"cells": ["r2c2", "r3c2"], "total": 5}),
        (
            {"type": 201, "negative": [3]},
            "negative-kropki",
            {"differences": [], "ratios": [3], "spared_by": ["black-dot"]},
        ),
        (
            {"type": 303, "clues": [{"corner": 6, "digits": [1]}]},
            "quadruple",
            {"cells": Layout(4).boxes[0], "digits": [1]},
        ),
        (
            {"type": 406, "lines": [[0, 1, 2]], "groups": [6, 24]},
            "group-line",
            {"cells": ROW, "groups": [[1, 2], [3, 4]]},
        ),
        (
            {"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 2]]}]},
            "arrow",
            {"cells": ROW},
        ),
        (
            {"type": 503, "clues": [{"outerCell": 17, "value": 2}]},
            "skyscraper",
            {"side": "right", "line": 2, "clue": 2},
        ),
        (
            {"type": 500, "clues": [{"outerCell": 31, "diagonal": 1, "value": 7}]},
            "little-killer",
            {"start": "r4c2", "direction": "up-right", "total": 7},
        ),
    ],
)
def test_sudokumakers_numbering(constraint, kind, fields):
    assert load(sudokumaker(constraint, {"type": 13, "disabled": True})).rules == (rule(kind, **fields),)


def test_a_script_is_reported_by_its_name():
    assert load(sudokumaker({"type": 1000, "definition": {"name": "Doubler"}})).reading.not_applied == (
        "1 script (Doubler)",
    )


def test_sudokupads_shortened_form():
    text = (
        "{id:'a',ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:4}]],re:[[[0,0],[0,1],[1,0],[1,1]]],"
        "ca:[{v:'title: Ann\\'s \"1\"'},{v:'antiking: true'},{ce:[[0,1],[0,2]],v:5}],"
        "l:[{wp:[[0.5,0.5],[0.5,2.5]],c:123456}]}"
    )
    assert shortened.parse(text)["lines"][0]["color"] == "#123456"
    puzzle = load(f"https://sudokupad.app/scl{lz_string.compress(text)}")
    assert (puzzle.title, len(puzzle.layout.boxes)) == ('Ann\'s "1"', 1)
    assert [each.kind for each in puzzle.rules] == ["givens", "anti-king", "killer"]
    assert puzzle.ignored[0].cells == tuple(map(Cell.parse, ROW))


@pytest.mark.parametrize(
    ("name", "read_as"),
    [
        ("tile-mover 6x6 1", "tile-mover"),
        ("box-path 9x9 5", "box-path"),
        ("both rules 4x4, 4", "tile-mover,box-path"),
    ],
)
def test_the_flagship_rules_travel_as_drawings(name, read_as):
    puzzle = replace(load(FLAGSHIP[name]["input"]), title="🧩")
    link = convert(puzzle, "sudokupad").text
    back = load(link, read_as=read_as)
    assert (back.rules, back.title, back.ignored) == (puzzle.rules, "🧩", ())
    assert bool(back.solution) == (FLAGSHIP[name]["verdict"] == "unique")
    assert f"--as {read_as.split(',')[0]}" in check(as_shown(link)).warnings[0]


def test_a_partly_red_box_is_named():
    with pytest.raises(InputError, match="box 2 is only partly red"):
        load(fpuzzles({"r1c3": {"c": "#FFA0A0"}}), read_as="box-path")


@pytest.mark.parametrize("to", ["fpuzzles", "iss", "text"])
@pytest.mark.parametrize("kind", kinds())
def test_a_rule_is_stated_drawn_or_refused_but_never_dropped(kind, to):
    example = kinds()[kind].examples[0]
    puzzle = Puzzle(example.layout, [rule(kind, **example.fields)])
    try:
        solved = {"r1c1": example.layout.digits[0]} if to == "fpuzzles" else {}  # It saves the search.
        written = convert(replace(puzzle, solution=solved), to)
    except InputError as error:
        assert kind in str(error) or "only a square grid" in str(error) or "regions of one size" in str(error)  # noqa: PT017
        return
    back = load(as_shown(written.text) if to == "fpuzzles" else written.text)
    if warnings := [each for each in written.warnings if "holds no solution" not in each]:
        assert (kind in warnings[0], bool(back.ignored)) == (True, True)
    elif back.rules != puzzle.rules:
        assert (count(back, limit=300).count, back.ignored) == (count(puzzle, limit=300).count, ())


def test_arrows_that_are_only_allowed_stay_so():
    puzzle = Puzzle(Layout(4), [rule("box-path", arrows=[["r3c1", "r4c2"]], arrows_are="allowed")])
    assert load(convert(puzzle, "sudokupad").text, read_as="box-path").rules == puzzle.rules


@pytest.mark.parametrize(
    "rules",
    [
        [rule("tile-mover", tiles={"r1c1": 1}), rule("killer", cells=["r3c3"], total=2)],
        [rule("box-path"), rule("thermo", cells=["r1c1", "r2c2"])],
        [rule("box-path"), rule("greater-than", cells=["r1c1", "r1c2"])],
    ],
)
def test_a_clue_that_would_pass_for_a_flagship_mark_is_refused(rules):
    with pytest.raises(InputError, match="look like their marks"):
        convert(Puzzle(Layout(4), rules), "sudokupad")
