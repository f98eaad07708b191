"""Our own links carry their rules as data."""

import json
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

import pytest

from encoders import InputError, Layout, Puzzle, check, convert, load, rule
from encoders.formats.links import lz_string
from encoders.formats.links.fpuzzles import embedded_rules, writer
from encoders.formats.links.payloads import content_of
from encoders.rules import registry
from tests.formats.links.shown import as_shown
from tests.support import EXAMPLES

ZIPPER = Puzzle(Layout(4), [rule("zipper", cells="r1c1 r1c2 r1c3"), rule("sum", cells="r2c1 r2c2", total=5)])
WITH_NOTES = """
size = 4
code = ["r4"]
rules_text = "Begin high."
sentences = ["A secret."]
fog = { lit = "r1c1 r1c2", triggers = [{ when = "r1c1", reveals = "r2c2" }] }
[definitions]
secret = "[4, 3, 2, 1]"
"value(c)" = "secret[c - 1]"
least = "2  # secret"
"high(c)" = "c > least"
[[rules]]
kind = "custom"
id = "secret_rule"
require = "high(r1c1)  # secret"
text = "The first cell is high."
guessed = true
sentences = ["Begin high.", "Another secret."]
"""


def link_to(puzzle):
    return "https://sudokupad.app/fpuzzles" + writer.payload(puzzle).packed


def data_of(puzzle):
    return content_of(link_to(puzzle), fetch=False)


def drawable_puzzles():
    puzzles = {path.stem: load(path) for path in sorted(EXAMPLES.glob("*.toml"))}
    for name, kind in registry.kinds().items():
        for number, example in enumerate(kind.examples):
            puzzles[f"{name}-{number}"] = Puzzle(
                example.layout, [*example.companions, kind(**example.fields)]
            )
    return puzzles


def test_every_puzzle_that_a_link_can_show_comes_back():
    links = {}
    for name, written in drawable_puzzles().items():
        with suppress(InputError):
            links[name] = written, link_to(written)
    assert {"tile-mover-9x9", "box-path-9x9", "doublers-6x6", "custom-0", "rellik-0"} <= links.keys()
    for name, (written, link) in links.items():
        back = load(link)
        assert (back.layout, back.rules, back.unread) == (written.layout, written.rules, written.unread), name


def test_the_verdict_says_where_the_rules_come_from():
    [warning] = check(link_to(ZIPPER)).warnings
    assert "rules (zipper, sum) were read from data in the link" in warning


def test_guesses_and_unread_prose_stay_so():
    written = replace(load(WITH_NOTES), rules_text="Begin high. Cats are odd.")
    back = load(link_to(written))
    assert [(guess.meaning.kind, guess.sentence) for guess in back.guessed] == [("custom", "Begin high.")]
    assert (back.unread, back.fog) == (("Cats are odd.",), written.fog)


def test_the_data_holds_no_notes_code_or_solution():
    written = replace(load(WITH_NOTES), solution={"r1c1": 4})
    data = data_of(written)
    assert "secret" not in json.dumps(data)
    assert data["gridproof"]["puzzle"].keys() == {"format", "size", "definitions", "rules"}
    assert load(link_to(written)).definitions == {"least": "2", "high(c)": "c > least"}


def test_an_expression_behind_a_text_gives_away_no_solution_that_the_link_lacks():
    riddle = rule("custom", require="r1c1 == 4", text="The first cell counts the seasons.")
    draft = Puzzle(Layout(4), [riddle])
    unique = Puzzle(
        Layout(4),
        [
            rule(
                "givens", digits={"r1c2": 3, "r1c3": 2, "r2c1": 2, "r3c2": 4, "r4c3": 4, "r3c4": 2, "r2c4": 3}
            ),
            riddle,
        ],
    )
    for puzzle in (draft, unique):
        assert load(convert(puzzle, "sudokupad").text).rules == puzzle.rules
    unsolved = convert(unique, "sudokupad", timeout=1e-9)
    assert content_of(unsolved.text.strip(), fetch=False).keys().isdisjoint({"solution", "gridproof"})
    assert "might give the solution away" in unsolved.warnings[-1]


def test_ids_that_rules_read_come_back():
    written = load("""
size = 4
definitions = { first = "cages[0]" }
rules = [
  { kind = "killer", id = "cages", cells = "r1c1 r1c2", total = 5 },
  { kind = "thermo", id = "lines", cells = "r2c1 r2c2" },
  { kind = "custom", clues = "lines", require = "cell < max(first)" },
]
""")
    assert load(link_to(written)).rules == written.rules


@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data["grid"][3][3].update(value=1, given=True),
        lambda data: data["cage"][0].update(value="6"),
        lambda data: data.update(antiking=True),
        lambda data: data.update(ruleset="Lines are renbans."),
        lambda data: data["gridproof"]["puzzle"]["rules"].pop(),
    ],
)
def test_an_edited_link_is_read_like_any_other(edit):
    data = data_of(ZIPPER)
    edit(data)
    back = load(json.dumps(data))
    assert back == load(as_shown(json.dumps(data)))
    assert back.ignored
    assert "has been changed" in back.warnings[0]


def test_the_hash_survives_javascript_and_the_address_bar():
    def as_in_javascript(number):
        return int(float(number)) if float(number).is_integer() else float(number)

    data = embedded_rules.embed(json.loads(as_shown(link_to(ZIPPER))) | {"zoom": 1.0}, ZIPPER)
    text = json.dumps(json.loads(json.dumps(data), parse_float=as_in_javascript), sort_keys=True)
    link = f"https://sudokupad.app/?puzzleid=fpuzzles{quote(lz_string.compress(text), safe='')}&setting-a=1"
    assert load(link).rules == ZIPPER.rules


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ({"rules": [{"kind": "custom", "require": "__import__('os')"}]}, "custom"),
        ({"rules": [{"kind": "from-a-plug-in"}]}, "unknown kind"),
        ({"size": 10**6}, "limit"),
        ([], "mangled"),
    ],
)
def test_forged_data_is_checked_like_a_file(table, complaint):
    shown, embedded = json.loads(as_shown(link_to(ZIPPER))), {"puzzle": table}
    forged = shown | {"gridproof": embedded | {"hash": embedded_rules._hash_of(shown, embedded)}}
    back = load(json.dumps(forged))
    assert back == load(json.dumps(shown))
    assert complaint in back.warnings[0]


def test_as_reads_the_drawing():
    written = Puzzle(Layout(9), [rule("sequence", cells="r1c1 r1c2 r1c3")])
    [style] = load(as_shown(link_to(written))).styles
    puzzle = load(link_to(written), read_as=f"{style.name}=renban")
    assert [each.kind for each in puzzle.rules] == ["renban"]
    assert puzzle.unread


@pytest.mark.parametrize("name", ["tile-mover-9x9", "box-path-9x9"])
def test_without_the_data_a_guess_finds_a_flagship_rule_by_our_words(name):
    written = load(EXAMPLES / f"{name}.toml")
    shown = as_shown(convert(written, "sudokupad", timeout=1e-9).text)
    puzzle = load(shown, guess=True)
    assert (set(puzzle.rules), puzzle.ignored, puzzle.warnings) == (set(written.rules), (), ())
    assert written.rules[-1] not in load(shown.replace("orthogonal", "diagonal"), guess=True).rules


def test_without_the_data_a_line_that_unread_prose_lists_is_no_thermometer():
    written = Puzzle(Layout(4), [rule("regex", lines=["r1c1 r1c2 r1c3"], pattern="3.*")])
    assert load(as_shown(link_to(written)), guess=True).rules == ()
