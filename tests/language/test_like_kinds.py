"""An expression that stands for a kind of line has that kind's solutions, on lines of every shape."""

from itertools import pairwise, product
from random import Random

import pytest

from encoders import InputError, Layout, Puzzle, Solution, count, rule
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.model.cell import parse_cells
from encoders.model.fields import fields_of
from encoders.rules.expressions.on_values import takes_values
from encoders.rules.registry import kinds

LINES = {
    "one cell": "r1c1",
    "two cells": "r1c2 r1c3",
    "open": "r1c1 r1c2 r1c3 r2c3",
    "closed at a box border": "r1c2 r1c3 r2c3 r2c2 r1c2",
    "closed within a stretch": "r1c2 r1c3 r2c2 r1c1 r1c2",
    "closed in one box": "r1c1 r1c2 r2c2 r1c1",
    "closed on three cells": "r1c2 r1c3 r2c2 r1c2",
    "there and back": "r1c2 r1c3 r1c2",
    "crossing itself": "r1c1 r1c2 r1c3 r2c3 r1c2 r2c1",
    "closed and crossing itself": "r1c1 r1c2 r1c3 r2c3 r1c2 r2c1 r1c1",
    "a cell twice running": "r1c1 r1c2 r1c2 r1c3",
    "one cell twice": "r1c1 r1c1",
    "one cell three times": "r1c1 r1c1 r1c1",
}
BOXES = [parse_cells("r1c1 r1c2 r2c1 r2c2"), parse_cells("r1c3 r2c3")]
LAYOUT = Layout(2, 3, digits=range(7), houses=False, boxes=BOXES)
STATEMENTS = [
    ("renban", {}, "renban(cells)"),
    ("nabner", {}, "nabner(cells)"),
    ("entropic", {}, "entropic(cells)"),
    ("modular", {}, "modular(cells)"),
    ("palindrome", {}, "palindrome(cells)"),
    ("thermo", {}, "increasing(cells)"),
    ("whisper", {"gap": 3}, "whisper(cells, 3)"),
    ("region-sum-line", {}, "region_sum(cells)"),
    ("region-sum-line", {}, "alike([sum(s) for s in stretches(cells)])"),
    (
        "region-sum-line",
        {},
        "alike(sum(s) for s in pieces(cells, [a.box != b.box for a, b in pairs(cells)]))",
    ),
]
ON_VALUES = [
    *((name, {}) for name in ("arrow", "between", "double-arrow", "even", "lockout", "modular", "nabner")),
    *((name, {}) for name in ("odd", "palindrome", "region-sum-line", "renban", "sequence", "thermo")),
    *((name, {}) for name in ("black-dot", "greater-than", "white-dot", "whisper", "zipper")),
    ("killer", {"total": 6}),
    ("modular", {"modulus": 2}),
    ("pill-arrow", {"pill": "r1c1 r2c1"}),
    ("region-sum-line", {"pooled": True}),
    ("sum", {"total": 6}),
    ("thermo", {"slow": True}),
    ("xv", {"total": 5}),
]
NAMED = {
    "ambiguous-thermo": lambda ds: sorted(set(ds)) in (ds, ds[::-1]),
    "average-arrow": lambda ds: ds[0] == sum(ds[1:]) / len(ds[1:]),
    "index-line": lambda ds: all(1 <= d <= len(ds) and ds[d - 1] == n for n, d in enumerate(ds, 1)),
    "same-difference": lambda ds: len({abs(a - b) for a, b in pairwise(ds)}) == 1,
    "split-pea": lambda ds: sum(ds[1:-1]) in (int(f"{ds[0]}{ds[-1]}"), int(f"{ds[-1]}{ds[0]}")),
}


def assert_same(puzzle, line, meaning):
    """On some fillings of the line that have the meaning, and some that lack it. Returns which there are."""
    layout, cells = puzzle.layout, sorted(set(parse_cells(line)))
    fillings = list(product(layout.digits, repeat=len(cells)))
    Random(0).shuffle(fillings)
    cases = {True: [], False: []}
    for filling in fillings[:600]:
        digits = dict.fromkeys(layout.cells, layout.digits[0]) | dict(zip(cells, filling, strict=True))
        grid = Solution.of(layout, digits)
        cases[meaning(grid)].append(grid)
    settings = Settings()
    with Query(puzzle, settings, settings.start_clock()).oracle() as oracle:
        for answer, grids in cases.items():
            for grid in grids[:30]:
                assert puzzle.bound_rules[-1].holds(grid) == answer, (line, grid)
                assert oracle.admits(oracle.compiled.answer(grid)) == answer, (line, grid)
    return {answer for answer, grids in cases.items() if grids}


@pytest.mark.parametrize(("kind", "keys", "text"), STATEMENTS)
def test_a_function_means_what_its_kind_means(kind, keys, text):
    answers = set()
    for line in LINES.values():
        puzzle = Puzzle(LAYOUT, [rule("custom", require=text, clues=[line])])
        answers |= assert_same(puzzle, line, rule(kind, cells=line, **keys).holds)
    assert answers == {True, False}


@pytest.mark.parametrize("size", range(1, 11))
def test_entropic_cuts_any_digits_into_the_thirds_of_its_kind(size):
    layout = Layout(1, 3, digits=range(1, size + 1), houses=False)
    for line in ("r1c1 r1c2", "r1c1 r1c2 r1c3"):
        puzzle = Puzzle(layout, [rule("custom", require="entropic(cells)", clues=[line])])
        assert_same(puzzle, line, rule("entropic", cells=line).holds)


def test_every_kind_on_cells_that_takes_values_is_tried():
    on_cells = {name for name, kind in kinds().items() if "cells" in [each.key for each in fields_of(kind)]}
    assert {name for name, _ in ON_VALUES} == {name for name in on_cells if takes_values(kinds()[name])}


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "keys"), ON_VALUES)
def test_values_that_are_the_digits_change_nothing(kind, keys):
    answers = set()
    for line in LINES.values():
        try:
            plain = Puzzle(LAYOUT, [rule(kind, cells=line, **keys)]).bound_rules[-1]
        except InputError:
            with pytest.raises(InputError):
                Puzzle(LAYOUT, [rule(kind, cells=line, on="values", **keys)], definitions={"value(c)": "c"})
            continue
        puzzle = Puzzle(LAYOUT, [rule(kind, cells=line, on="values", **keys)], definitions={"value(c)": "c"})
        answers |= assert_same(puzzle, line, plain.holds)
    assert answers == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("kind", NAMED)
def test_a_named_line_takes_each_visit_to_a_cell(kind):
    answers = set()
    for line in LINES.values():
        cells = parse_cells(line)
        if len(cells) >= (3 if kind == "split-pea" else 2):
            puzzle = Puzzle(LAYOUT, [rule(kind, clues=[line])])
            answers |= assert_same(puzzle, line, lambda grid, cells=cells: NAMED[kind](grid.digits(cells)))
    assert answers == {True, False}


def solutions_of(text):
    ring = LINES["closed at a box border"]
    rules = [
        rule("custom", id="rings", clues=[ring, "r4c4"]),
        rule("custom", require=text, clues=[{"cells": ring, "ring": ring}]),
    ]
    return count(Puzzle(Layout(4), rules, definitions={"run(xs)": "renban(xs)"})).count


@pytest.mark.parametrize(
    ("text", "solutions"),
    [
        ("renban(cells)", 96),
        ("region_sum(cells)", 128),
        ("renban(ring)", 96),
        ("renban(rings.clues[0])", 96),
        ("renban([r1c2, r1c3, r2c3, r2c2, r1c2])", 96),
        ("run(cells) and not run(cells[:])", 96),
        ("renban(rings.clues[r1c1 > 4])", 96),
        ("renban(cells if r1c1 == 1 else cells[:])", 24),
        ("renban(rings.clues[r1c1 > 1])", 240),
        ("renban([at(1, c.row) for c in [r1c1, r1c2]])", 0),
    ],
)
def test_which_lists_are_lines(text, solutions):
    assert solutions_of(text) == solutions
