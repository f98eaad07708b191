"""Seeded sequences of edits with every tool, from empty, hand-written and converted files."""

import re
from collections import Counter
from functools import lru_cache
from random import Random

import pytest

from encoders import Cell, InputError, Layout, Puzzle, convert, load, rule
from encoders.formats.native import puzzle_file
from encoders.formats.native.puzzle_writer import rule_table
from encoders.model.clues import PuzzleClues
from encoders.model.fields import cells_in
from encoders.web import forms, views
from encoders.web.edits import Editor, edited
from encoders.web.opening import new_text
from encoders.web.tools import all_tools

read_toml, view_of = lru_cache(puzzle_file.read_toml), lru_cache(views.view_of)

BY_HAND = '''# note 1
Size = 6 # note 2
givens = { r1c1 = 1, r6c6 = 2 }

# note 3
[[rules]] # note 4
kind = "killer"
clues = [ # note 5
    { cells = "r1c1-r1c2", total = 3 }, # note 6
    # note 7
    {cells = ["r3c1", # note 8
              "r3c2"], total = 7} , { cells = "r5c1 r5c2" }
    , { cells = "r6c1 r6c2" } # note 9
]
  [[ rules ]]
  kind = 'custom'
  require = """
cell != index + 1
"""
  clues = ["r2c1","r2c2", 'r2c3']

[[rules]]
kind = "tile-mover"
tiles = """
1 . . . . .
. . . # . .
. . . . . .
. . . . . .
. . . . . .
. . . . . 2
""" # note 10

[[rules]]
kind = "even"
cells = "r4c1-r4c3"
[[rules]]
kind = "xv"
[[rules.clues]] # note 11
cells = "r4c4 r4c5"
total = 5
[[rules.clues]]
cells = "r5c4 r5c5" # note 12
total = 10

[definitions] # note 13
k = "1"
# note 14
'''
DRAWN = [
    rule("givens", digits={"r1c1": 1}),
    *(rule("thermo", cells=f"r{row}c1-r{row}c6") for row in range(2, 6)),
    *(rule("killer", cells=f"r{row}c2 r{row}c3", total=row + 3) for row in range(1, 7)),
    *(rule("sandwich", side="top", line=line, clue=5) for line in (1, 2)),
    rule("odd", cells="r1c1 r2c2"),
]
LINK = convert(Puzzle(Layout(6), DRAWN), "fpuzzles", timeout=5).text
STARTS = {
    "empty": new_text(6),
    "by hand": BY_HAND,
    "converted": convert(LINK).text,
    "with a style": "size = 6\n\n[[rules]]\n"
    'style = "green line"\nform = "line"\nkind = "whisper"\nclues = ["r1c1 r1c2", "r3c1 r3c2"]\n',
}
TOOLS = all_tools()
SEQUENCES = 16


def gesture_for(tool, random, side):
    row, column = random.randint(1, side - 1), random.randint(1, side - 1)
    square = [(row + down, column + right) for down in (0, 1) for right in (0, 1)]
    run = [(row, each) for each in range(1, random.randint(2, side) + 1)]
    box = [(down, right) for down in (1, 2, 3) for right in (1, 2, 3)]
    return random.choice(
        {
            "none": [[]],
            "line": [run, square[:2], square[::3], square[:1], square],
            "area": [run, square, box],
            "cells": [square[:1], square[:2]],
            "edge": [square[:2], square[::2]],
            "corner": [square],
            "outside": [[(0, column)], [(row, side + 1)]],
            "diagonal": [[(0, column), (1, column + 1)]],
        }[tool.gesture]
    )


def typed_for(tool, random):
    """The settings of one of the kind's examples, and a number."""
    example = random.choice(tool.kind.examples)
    numbers = {field.key: str(random.randint(1, 3)) for field in tool.item_fields}
    return forms.as_typed(tool.settings, rule_table(tool.kind(**example.fields))) | numbers


def attempt(text, name, **arguments):
    """The text after an edit, or None if the edit made no sense there."""
    try:
        return edited(text, name, arguments)
    except InputError as error:
        if re.search("TOML|one piece|stands twice|belongs to the puzzle", str(error)):
            raise
        return None


def addresses_in(text):
    return [row["address"] for entry in view_of(text)["rules"] for row in (entry, *entry["items"])]


def notes_in(text):
    """Not those in the copy of an entry that a switched-off clue may keep."""
    return list(dict.fromkeys(re.findall(r"# note \d+", text)))


def clues_of(text):
    puzzle = read_toml(text)
    return Counter((clue.name, frozenset(clue.cells)) for clue in PuzzleClues(puzzle).all)


def others(text, kind):
    return [each for each in read_toml(text).rules if each.kind != kind]


def assert_states_what_was_drawn(before, after, tool, cells):
    kind, drawn = tool.kind.kind, {Cell(*cell) for cell in cells}
    assert others(after, kind) == others(before, kind)
    if tool.gesture in ("none", "outside", "diagonal") or tool.key == "exempt":
        assert len(others(after, kind)) < len(read_toml(after).rules)
        return
    was, now = (
        {cell for each in read_toml(text).rules if each.kind == kind for cell in cells_in(each)}
        for text in (before, after)
    )
    if tool.gesture != "cells":  # With that gesture, a second click takes a clue away.
        assert drawn <= now
    assert was - drawn <= now
    assert all(cells <= drawn for _, cells in clues_of(before) - clues_of(after) if cells and tool.key == "")


def assert_comes_back(text, address):
    before = [row["address"] for row in view_of(text)["off"]]
    if (off := attempt(text, "switch_off", address=address)) is None:
        return
    assert read_toml(off) != read_toml(text)
    count = len(view_of(off)["off"])
    assert count <= len(before) + 1
    assert text in (attempt(off, "switch_on", number=number) for number in range(count))


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
def test_every_tool_draws_its_clue(tool):
    random, example = Random(tool.name), tool.kind.examples[0]
    starts = [new_text(9), convert(Puzzle(example.layout, example.companions)).text]
    if tool.key:  # Its rule may need a setting first.
        starts.append(
            convert(Puzzle(example.layout, [*example.companions, tool.kind(**example.fields)])).text
        )
    for text in starts * 25:
        layout = read_toml(text).layout
        cells = gesture_for(tool, random, max(2, min(layout.height, layout.width)))
        if after := attempt(text, "place", tool=tool.name, cells=cells, typed=typed_for(tool, random)):
            assert read_toml(after).rules[-1].kind == tool.kind.kind
            assert_states_what_was_drawn(text, after, tool, cells)
            return
    pytest.fail("no gesture was taken")


def run_edits(start, seed, tools):
    random, text = Random(seed), STARTS[start]
    for tool in random.sample(tools, len(tools)):
        cells = gesture_for(tool, random, 6)
        if after := attempt(text, "place", tool=tool.name, cells=cells, typed=typed_for(tool, random)):
            assert_states_what_was_drawn(text, after, tool, cells)
            text = after
        if addresses := addresses_in(text):
            assert_comes_back(text, random.choice(addresses))
        text = another_edit(text, random) or text
        assert notes_in(text) == notes_in(STARTS[start])


def another_edit(text, random):
    addresses, off = addresses_in(text), view_of(text)["off"]
    name = random.choice(
        ["set_givens", "change_puzzle", "jigsaw", "delete", "switch_off", "switch_on", "forget"]
    )
    cell = Cell(random.randint(1, 6), random.randint(1, 5))
    if name == "set_givens":
        digit = random.choice([None, 1, 6])
        after = edited(text, name, {"cells": [cell[:2]], "digit": digit})
        givens = [each.digits for each in read_toml(after).rules if each.kind == "givens"]
        assert [digits[cell] for digits in givens if cell in digits] == ([digit] if digit else [])
        assert others(after, "givens") == others(text, "givens")
        return after
    if name == "change_puzzle":
        key, words = (
            random.choice(["title", "author", "rules_text"]),
            random.choice(["", 'a "#"', "b\n[[rules]]"]),
        )
        after = edited(text, name, {"typed": {key: words}})
        assert (getattr(read_toml(after), key), read_toml(after).rules) == (words, read_toml(text).rules)
        return after
    if name == "jigsaw":
        box = (cell, cell.shifted(0, 1))
        after = attempt(text, "place", tool=name, cells=[each[:2] for each in box], typed={})
        assert after is None or box in read_toml(after).layout.boxes
        return after
    if name in ("delete", "switch_off"):
        return addresses and attempt(text, name, address=random.choice(addresses))
    return off and attempt(text, name, number=random.randrange(len(off)))


@pytest.mark.parametrize("seed", range(SEQUENCES))
def test_a_sequence_of_edits_keeps_the_file_whole(seed):
    """Between them, the sequences use every tool. Each also draws clues of the kinds that its file has."""
    start = list(STARTS)[seed % len(STARTS)]
    kinds = {each.kind for each in read_toml(STARTS[start]).rules}
    run_edits(start, seed, TOOLS[seed::SEQUENCES] + [tool for tool in TOOLS if tool.kind.kind in kinds])


@pytest.mark.parametrize("start", STARTS)
def test_every_clue_comes_back_as_it_was_written(start):
    for address in addresses_in(STARTS[start]):
        off = edited(STARTS[start], "switch_off", {"address": address})
        assert read_toml(off) != read_toml(STARTS[start])
        assert edited(off, "switch_on", {"number": 0}) == STARTS[start]


@pytest.mark.parametrize("seed", range(6))
def test_clues_come_back_in_any_order(seed):
    random, text = Random(seed), STARTS["converted"]
    for _ in range(6):
        text = attempt(text, "switch_off", address=random.choice(addresses_in(text) or [[0]])) or text
    while off := view_of(text)["off"]:
        text = edited(text, "switch_on", {"number": random.randrange(len(off))})
    assert clues_of(text) == clues_of(STARTS["converted"])
    assert re.findall("r.c2 r.c3", text) == re.findall("r.c2 r.c3", STARTS["converted"])


@pytest.mark.parametrize("start", STARTS)
def test_removing_a_clue_leaves_the_others_and_the_comments(start):
    text = STARTS[start]
    clues = PuzzleClues(load(text))
    for clue in clues.all:
        editor = Editor(text)
        editor.become(clues.without(clue))
        assert clues_of(text) - clues_of(editor.result()) >= Counter([(clue.name, frozenset(clue.cells))])
        assert clues_of(editor.result()).total() == len(clues.all) - 1
        assert notes_in(editor.result()) == notes_in(text)
