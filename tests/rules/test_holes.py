"""Every kind of rule on overlapping grids, and what the rules mean there."""

from dataclasses import replace
from itertools import chain, product
from random import Random

import pytest

from encoders import Cell, Example, InputError, Layout, Puzzle, Solution, audit, check, rule
from encoders.analysis.audit import brute_force, comparison
from encoders.model.cell import parse_cells
from encoders.model.fields import fields_of
from encoders.model.layers.numbers import Numbers
from encoders.model.layers.partition import Partition
from encoders.model.layers.shading import Shading
from encoders.rules.registry import kinds
from tests.fuzz import differential
from tests.fuzz.puzzles import RuleMaker, fillings
from tests.support import sweep


def grids(side, corners, **keys):
    cells = parse_cells(corners)
    height, width = max(cell.row for cell in cells), max(cell.column for cell in cells)
    return Layout(height + side - 1, width + side - 1, digits=range(1, side + 1), grids=cells, **keys)


STAIR = grids(2, "r1c1 r2c2", houses=False, boxes=[parse_cells("r1c1 r1c2"), parse_cells("r2c2 r3c2")])
CHAOS = grids(2, "r1c1 r3c2", houses=False, region_size=2)
TWINS = grids(4, "r1c1 r3c3")
CROSS = grids(1, "r1c2 r2c1 r2c2 r2c3 r3c2 r3c4", houses=False)  # One digit leaves time for layers.
STEPS = grids(3, "r1c1 r2c2")
LARGE = grids(9, "r1c1 r7c7")
SAMURAI = grids(9, "r1c1 r1c13 r7c7 r13c1 r13c13")
RARELY_DRAWN = {
    "anti-king": [Example(grids(6, "r1c1 r5c4"))],
    "anti-taxicab": [Example(replace(STAIR, digits=range(2, 4))), Example(LARGE)],
    "galaxies": [Example(CROSS, distinct=False, cover=False, clues=["r2c2"])],
    "magic-square": [Example(LARGE, clues=["r7c7-r7c9 r8c7-r8c9 r9c7-r9c9"])],
    "split-pea": [Example(LARGE, clues=["r7c6 r7c7 r8c8 r9c9 r9c10"])],
    "yin-yang": [Example(CROSS)],
    "global-entropy": [Example(TWINS), Example(LARGE)],
    "global-modular": [Example(TWINS), Example(LARGE)],
    "paths": [Example(CROSS, count=2, moves="king")],
    "regions": [Example(CROSS, largest=3, one_each="r1c2 r3c2", cover=False)],
    "fillomino": [Example(CROSS, clues=[{"cells": "r2c2", "clue": 3}])],
}
FOR_ONE_GRID = {
    "doppelganger": {},
    "friendly": {"clues": ["r1c1"]},
    "full-rank": {"side": "left", "line": 1, "clue": 1},
    "no-rank-ties": {},
}


def is_solvable(layout, *rules):
    return check(Puzzle(layout, rules)).verdict != "none"


def drawn_examples(kind):
    """Rules of the kind on ever larger layouts. Those that are known to have a solution come first."""
    for must_hold, layout in product((True, False), (STAIR, CHAOS, STEPS, TWINS)):
        maker = RuleMaker(Random(0), check(Puzzle(layout)).solutions[0], ["thermo", "odd"])
        for drawn in filter(None, dict.fromkeys(maker.of_kind(kind, 100, must_hold) for _ in range(4))):
            yield Example(layout, **{field.name: getattr(drawn, field.name) for field in fields_of(kind)})


AUDITED = [name for name in kinds() if name not in FOR_ONE_GRID]


@pytest.mark.parametrize("name", sweep(AUDITED, quick=["chaos-arrow", "sandwich", "unknown", "yin-yang"]))
def test_the_audit_passes_with_holes(monkeypatch, name):
    """An audit is "untested" if the rule happens to accept every grid, or none. Another is then drawn."""
    kind = kinds()[name]
    monkeypatch.setattr(brute_force, "MOST_GRIDS", 200)
    monkeypatch.setattr(comparison, "_MOST_CANDIDATES", 1000)
    monkeypatch.setattr(comparison, "_MOST_ACCEPTED", 100)
    for example in chain(RARELY_DRAWN.get(name, ()), drawn_examples(kind)):
        monkeypatch.setattr(kind, "examples", [example])
        result = audit(name, samples=12)
        if result.verdict != "untested":
            break
    assert (result.verdict, result.counter_example) == ("passed", None)


@pytest.mark.parametrize(
    "fields",
    [
        {"avoid": "r2c2"},
        {"touch": "never"},
        {"walls": ["r1c2 r2c2"]},
        {"walls": ["r2c2 r2c3"]},
        {"posts": ["r1c2 r2c3"]},
    ],
)
def test_a_diagonal_step_may_pass_the_corner_of_a_hole(monkeypatch, fields):
    monkeypatch.setattr(kinds()["path"], "examples", [Example(CROSS, moves="king", **fields)])
    result = audit("path")
    assert (result.verdict, result.scopes[0].exhaustive) == ("passed", True)


@pytest.mark.parametrize("name", FOR_ONE_GRID)
def test_a_rule_for_one_grid_is_refused(name):
    with pytest.raises(InputError, match="a single grid"):
        Puzzle(TWINS, [rule(name, **FOR_ONE_GRID[name])])


@pytest.mark.parametrize(
    ("side", "line", "cells"),
    [
        ("left", 7, "r7c1-r7c9"),
        ("right", 7, "r7c21-r7c13"),
        ("left", 10, "r10c7-r10c15"),
        ("bottom", 11, "r15c11-r7c11"),
        ("top", 21, "r1c21-r9c21"),
    ],
)
def test_an_outside_clue_reads_the_first_grid_that_it_meets(side, line, cells):
    assert rule("sandwich", side=side, line=line, clue=0).cells(SAMURAI) == parse_cells(cells)


@pytest.mark.parametrize(
    ("name", "count", "one_group"),
    [
        ("diagonal", 10, "r7c15-r15c7"),
        ("windoku", 20, "r8c8-r8c10 r9c8-r9c10 r10c8-r10c10"),
        ("disjoint-groups", 45, "r7c7 r7c10 r7c13 r10c7 r10c10 r10c13 r13c7 r13c10 r13c13"),
    ],
)
def test_houses_apply_to_each_grid(name, count, one_group):
    groups = list(rule(name).groups(SAMURAI))
    assert len(groups) == count
    assert parse_cells(one_group) in groups


def test_indexing_counts_within_the_grid():
    indexing = rule("column-indexing", cells="r6c3")
    assert is_solvable(TWINS, indexing, rule("givens", digits={"r6c3": 2, "r6c4": 1}))
    assert not is_solvable(TWINS, indexing, rule("givens", digits={"r6c3": 2, "r6c5": 1}))
    with pytest.raises(InputError, match="r3c3 is in two grids"):
        Puzzle(TWINS, [rule("row-indexing", cells="r3c3")])


def test_a_taxicab_goes_round_a_hole():
    layout = replace(grids(2, "r1c1 r1c4", houses=False), digits=range(2, 4))
    assert is_solvable(layout, rule("anti-taxicab"), rule("givens", digits={"r1c2": 2, "r1c4": 2}))


def test_a_negative_rule_applies_between_grids_that_only_touch():
    layout = grids(2, "r1c1 r1c3", houses=False)
    halves = Solution(layout, ((1, 1, 2, 2), (1, 1, 2, 2)))
    assert not rule("non-consecutive").holds(halves)


def test_a_cave_may_run_round_walls_that_reach_an_enclosed_hole():
    ring = [cell for cell in Layout(7).cells if cell != Cell(4, 4)]
    layout = Layout(7, digits=range(1, 2), houses=False, grids=ring)
    walls = parse_cells("r3c4 r2c3 r1c3")
    cave = [cell for cell in ring if cell not in walls]
    assert is_solvable(layout, rule("cave", shaded=walls, unshaded=cave))


def test_each_grid_doubles_each_digit_once():
    assert is_solvable(TWINS, rule("doublers"))
    assert not is_solvable(
        TWINS, rule("doublers", shaded="r1c1 r2c3"), rule("givens", digits={"r1c1": 1, "r2c3": 1})
    )


@pytest.mark.parametrize(
    "statement",
    [
        "len(rows) == len(columns) == 8 and len(grid) == 28",
        "len(row(r3c3)) == len(column(r3c3)) == 6 and len(row(r3c1)) == 4",
        "row(r6c6)[0] is r6c3 and column(r4c4)[-1] is r6c4",
        "len(ray(r1c1, 0, 1)) == 3 and len(neighbours(r2c4)) == 3 and not at(1, 5) > 0",
    ],
)
def test_the_words_for_places(statement):
    assert is_solvable(TWINS, rule("custom", require=statement))
    assert not is_solvable(TWINS, rule("custom", require=f"not ({statement})"))


def test_layers_keep_their_places_in_text():
    options = dict.fromkeys(STAIR.cells, ("shaded",))
    assert list(Shading("shaded").describe_choices(options))[1:] == ["  # #", "  # # #", "    # #"]
    options = dict.fromkeys(STAIR.cells, ("inside",))
    assert list(Partition("region").describe_choices(options))[-2] == "  |###|   |   |"
    [solution, *_] = check(Puzzle(STAIR, [rule("unknown", name="n", values=[7], per="cell")])).solutions
    layer = Numbers("n", [7], per="cell")
    assert layer.from_json(solution.to_json()) == ((7, 7, None), (7, 7, 7), (None, 7, 7))
    assert list(layer.explain(solution))[-1] == "    7 7"


@pytest.mark.parametrize("area", [None, 3])
def test_arguments_from_the_plane_hold_round_an_enclosed_hole(area):
    pinwheel = grids(2, "r1c2 r2c4 r3c1 r4c3", houses=False)
    givens = rule("givens", digits={"r1c2": 1, "r1c3": 1, "r5c3": 2, "r5c4": 2, "r4c1": 2, "r3c1": 2})
    areas = [rule("connected-values", digits=[1], area=area), rule("connected-values", digits=[2])]
    puzzle = Puzzle(pinwheel, [givens, *areas])
    every = (Solution.of(pinwheel, digits) for digits in fillings(pinwheel, dict(givens.digits)))
    expected = differential.solutions_by_brute_force(puzzle, every)
    assert expected
    assert differential.difference(puzzle, expected, {}) is None
