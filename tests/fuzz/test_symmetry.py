"""At 9x9, beyond brute force: turning or mirroring a puzzle, or reordering its clues, keeps its count."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

import pytest

from encoders import BoxPath, Cell, Givens, Layout, Puzzle, Rule, Solution, count, load, solve
from encoders.model.fields import fields_of
from encoders.rules.digits.outside import LittleKiller, Outside
from encoders.rules.expressions.shared_clues import ListsClues
from encoders.rules.registry import kinds
from tests.fuzz.puzzles import RuleMaker, fillings
from tests.support import EXAMPLES, sweep

NINE = Layout(9)
LIMIT = 150
MOTIONS = {
    "turned": lambda cell: Cell(cell.column, 10 - cell.row),
    "mirrored": lambda cell: Cell(cell.row, 10 - cell.column),
}
WITH_A_DIRECTION = {"row-indexing", "column-indexing", "box-indexing", "dutch-flatmates", "diagonal"}
WITH_AN_EXPRESSION = {name for name, kind in kinds().items() if issubclass(kind, ListsClues)}
SYMMETRIC = sorted(kinds().keys() - WITH_A_DIRECTION - WITH_AN_EXPRESSION)


def moved(value, motion):
    if isinstance(value, Cell):
        return motion(value)
    if isinstance(value, tuple):
        return tuple(moved(item, motion) for item in value)
    if isinstance(value, Mapping):
        return {motion(cell): item for cell, item in value.items()}
    if not isinstance(value, Rule):
        return value
    fields = {field.name: moved(getattr(value, field.name), motion) for field in fields_of(type(value))}
    return type(value)(**fields | _moved_directions(value, motion))


def _moved_directions(rule, motion):
    if isinstance(rule, Outside):
        row, column, _ = motion(rule.place(NINE))
        side = {0: "top", 10: "bottom"}.get(row) or {0: "left", 10: "right"}[column]
        return {"side": side, "line": row if side in ("left", "right") else column}
    if isinstance(rule, LittleKiller):
        place, start = motion(rule.place()), motion(rule.start)
        down, right = start.row > place.row, start.column > place.column
        return {"direction": f"{'down' if down else 'up'}-{'right' if right else 'left'}"}
    if isinstance(rule, BoxPath):
        return {"exempt": [NINE.box_numbers[motion(NINE.boxes[box - 1][0])] for box in rule.exempt]}
    return {}


def with_several_solutions(rules, solution, random):
    """The rules with few enough givens to leave a count worth comparing, and that count."""
    cells = random.sample(NINE.cells, 81)
    for givens in range(36, -1, -2):
        puzzle = Puzzle(NINE, [Givens({cell: solution[cell] for cell in cells[:givens]}), *rules])
        if not (result := count(puzzle, limit=LIMIT)).exact:
            break
        found = puzzle, result.count
    return found


def assert_symmetric(puzzle, expected, random):
    counts = {
        name: count(replace(puzzle, rules=moved(puzzle.rules, motion))).count
        for name, motion in MOTIONS.items()
    }
    counts["reordered"] = count(replace(puzzle, rules=random.sample(puzzle.rules, len(puzzle.rules)))).count
    assert counts == dict.fromkeys(counts, expected)


@pytest.mark.parametrize("seed", sweep(range(12), quick=[0]))
def test_random_clues(seed):
    random = Random(seed)
    grid = Solution.of(NINE, next(fillings(NINE, {}, random)))
    maker = RuleMaker(random, grid, [name for name in SYMMETRIC if name != "tile-mover"])
    assert_symmetric(*with_several_solutions([maker.rule() for _ in range(10)], grid, random), random)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["tile-mover", "box-path"])
def test_the_flagship_rules(name):
    puzzle, random = load(EXAMPLES / f"{name}-9x9.toml"), Random(0)
    [rule] = [rule for rule in puzzle.rules if rule.kind == name]
    clue_set = rule.clue_set(NINE)
    half = (
        replace(rule, arrows_are="allowed") if name == "box-path" else clue_set.keeping(clue_set.clues[::2])
    )
    assert_symmetric(*with_several_solutions([half], solve(puzzle).solution, random), random)
