"""Our own links, read back from their drawing and prose alone."""

import json
import random
from contextlib import suppress

import pytest

from encoders import InputError, Layout, Puzzle, convert, load, rule
from encoders.formats.links import lz_string
from encoders.formats.links.fpuzzles import drawing, reader, table, tags, writer
from encoders.rules import registry
from tests.support import EXAMPLES

HIDDEN_KEYS = {each.key for each in table.TABLE if not each.is_native} | {reader.ONLY_IN_WORDS}
WITHOUT_MARKS = {"shading", "unknown"}


def as_seen(puzzle):
    """The link without the keys and tags that an editor does not show."""
    data = json.loads(lz_string.decompress(writer.payload(puzzle).packed))
    for key in drawing.KEYS:
        for entry in data.get(key, ()):
            entry.pop(tags.TAG, None)
    return json.dumps({key: value for key, value in data.items() if key not in HIDDEN_KEYS})


def as_shown(puzzle):
    shown = {each for stated in puzzle.rules for each in table.stand_ins(stated, puzzle.layout)}
    if rule("diagonal") in shown:
        shown.remove(rule("diagonal"))
        shown |= {rule("diagonal", direction="rising"), rule("diagonal", direction="falling")}
    return shown


def drawable_examples():
    for name, kind in registry.kinds().items():
        for number, example in enumerate(kind.examples):
            puzzle = Puzzle(example.layout, [*example.companions, kind(**example.fields)])
            with suppress(InputError):
                writer.payload(puzzle)
                yield pytest.param(puzzle, id=f"{name}-{number}")


@pytest.mark.parametrize("written", list(drawable_examples()))
def test_every_drawable_kind_comes_back(written):
    puzzle = load(as_seen(written), guess=True)
    if written.rules[-1].kind in {"custom", *WITHOUT_MARKS}:
        assert puzzle.rules == ()
        assert puzzle.unread
    else:
        assert (set(puzzle.rules), puzzle.ignored) == (as_shown(written), ())
        assert [sentence for sentence in puzzle.unread if not sentence.startswith("Not drawn")] == []


def test_a_mix_of_kinds_that_is_read_whole_is_the_same_puzzle():
    chance = random.Random(1)
    puzzles = [each.values[0] for each in drawable_examples()]
    by_kind = {each.rules[-1].kind: each.rules[-1] for each in puzzles if each.layout == Layout(4)}
    read_whole = 0
    for _ in range(60):
        written = Puzzle(Layout(4), chance.sample(list(by_kind.values()), 3))
        with suppress(InputError):
            puzzle = load(as_seen(written), guess=True)
            if not puzzle.unread and not puzzle.ignored:
                assert set(puzzle.rules) == as_shown(written)
                read_whole += 1
    assert read_whole >= 40


@pytest.mark.parametrize("name", ["tile-mover-9x9", "box-path-9x9"])
def test_a_flagship_rule_needs_no_flag_but_guess(name):
    written = load(EXAMPLES / f"{name}.toml")
    puzzle = load(convert(Puzzle(written.layout, written.rules), "sudokupad").text, guess=True)
    assert (set(puzzle.rules), puzzle.unread, puzzle.ignored, puzzle.warnings) == (
        set(written.rules),
        (),
        (),
        (),
    )


def test_a_named_rule_that_was_read_is_no_longer_called_unstated():
    written = Puzzle(Layout(9), [rule("split-pea", clues=["r1c1 r1c2 r1c3", "r5c1 r5c2 r5c3"])])
    link = convert(written, "sudokupad").text
    assert "1 unstated rule (split-pea)" in load(link).reading.not_applied
    puzzle = load(link, guess=True)
    assert (puzzle.rules, puzzle.unread, puzzle.ignored) == (written.rules, (), ())


def test_changed_words_are_not_taken_for_ours():
    seen = as_seen(Puzzle(Layout(9), [rule("rellik", cells="r1c1 r1c2", total=5)]))
    puzzle = load(seen.replace("no selection", "some selection"), guess=True)
    assert puzzle.rules == ()
    assert puzzle.unread


def test_as_overrides_our_own_words():
    seen = as_seen(Puzzle(Layout(9), [rule("zipper", cells="r1c1 r1c2 r1c3")]))
    puzzle = load(seen, guess=True, read_as="purple line=renban")
    assert [each.kind for each in puzzle.rules] == ["renban"]
    assert puzzle.unread
