"""Counting in cubes, estimating, and one puzzle on several cores."""

import os
from contextlib import closing
from functools import partial
from itertools import product

import pytest

from encoders import (
    InputError,
    Layout,
    Puzzle,
    check,
    count,
    each,
    estimate,
    load,
    rule,
    solutions,
)
from encoders.analysis import conquering, counting, spreading
from encoders.engine.lookahead import cubes_of
from encoders.engine.query import Query
from encoders.errors import WorkerLostError
from encoders.formats import text_grid
from tests.support import EXAMPLES, every_backend

TILES = EXAMPLES / "tile-mover-4x4.toml"
HARD = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
LOOSE = HARD[:-9] + "." * 9
BROKEN = "12" + HARD[2:]
SHADED = Puzzle(Layout(2), [rule("shading")])


@pytest.fixture
def _small_cubes(monkeypatch):
    monkeypatch.setattr(counting, "_SOLUTIONS_FOR_A_SOLVER", 7)
    monkeypatch.setattr(counting, "_SOLUTIONS_TO_HAND_DOWN", 2)


@every_backend
@pytest.mark.usefixtures("_small_cubes")
def test_cubes_count_each_solution_once(options):
    assert count("12" + "." * 14, **options).count == 24
    assert count(SHADED, over="shaded", **options).count == 2 * 2**4


@pytest.mark.parametrize(("limit", "expected"), [(287, (287, False)), (288, (288, True)), (289, (288, True))])
@pytest.mark.usefixtures("_small_cubes")
def test_a_limit_holds_across_cubes(limit, expected):
    result = count("." * 16, limit=limit)
    assert (result.count, result.exact) == expected


def test_a_count_is_the_same_on_two_cores(monkeypatch):
    monkeypatch.setattr(spreading, "_SECONDS_ALONE", 0)
    puzzle = "123456456123" + "." * 24
    assert count(puzzle, jobs=2).count == sum(1 for _ in solutions(puzzle)) > 1000


@pytest.mark.parametrize("source", [HARD, TILES, "." * 16])
def test_every_grid_lies_in_one_cube(source):
    query = Query.begin(source, {})
    cubes, digits = cubes_of(query, 6), query.puzzle.layout.digits
    cells = sorted({cell for cube in cubes for cell in cube})
    assert sum(len(digits) ** (len(cells) - len(cube)) for cube in cubes) == len(digits) ** len(cells)
    for one, other in product(cubes, repeat=2):
        assert one is other or any(other.get(cell, digit) != digit for cell, digit in one.items())


@pytest.mark.parametrize(
    ("source", "over", "verdict"),
    [(HARD, (), "unique"), (LOOSE, (), "multiple"), (BROKEN, (), "none"), (TILES, "routes", "multiple")],
)
def test_cubes_on_two_cores_give_the_verdict(monkeypatch, source, over, verdict):
    monkeypatch.setattr(conquering, "_quick_solutions", lambda *_: None)
    assert check(source, over=over, jobs=2).verdict == check(source, over=over).verdict == verdict


def run_part(part):
    with closing(spreading.Crew(Query.begin(HARD, {}), 2, None)) as crew:
        crew.spread()
        crew.start(part)
        return crew.next_result()


def die_unless_told(sign, _):
    if not sign.exists():
        sign.touch()
        os._exit(1)
    return "done"


def die(_):
    os._exit(1)


def test_a_lost_cube_is_run_again_and_never_taken_for_done(tmp_path):
    assert run_part(partial(die_unless_told, tmp_path / "died")) == "done"
    with pytest.raises(WorkerLostError):
        run_part(die)


@pytest.mark.parametrize(("puzzle", "true_count"), [("." * 16, 288), ("123456" + "." * 30, 39168)])
def test_an_estimate_holds_the_true_count_in_its_interval(puzzle, true_count):
    result = estimate(puzzle, samples=100)
    assert result.low <= true_count <= result.high < 1.5 * true_count


@every_backend
def test_an_estimate_depends_only_on_its_seed(options):
    puzzle = Puzzle(Layout(4), [rule("thermo", cells="r1c1 r2c2")])
    assert estimate(puzzle, samples=30, **options).estimate == estimate(puzzle, samples=30).estimate


def test_an_estimate_is_exact_for_one_solution_or_none(gridproof):
    assert [estimate(each, samples=30).high for each in (TILES, BROKEN)] == [1, 0]
    assert estimate(HARD, timeout=1e-9).estimate is None
    with pytest.raises(InputError):
        estimate(HARD, samples=1)
    assert gridproof("count", "." * 16, "--estimate").out.startswith("about 2")


def test_a_classic_gets_the_same_answer_whatever_stands_before_it():
    puzzles = [HARD, LOOSE, BROKEN, "1" + "." * 80] * 4
    alone = [check(puzzle, presolve=False).verdict for puzzle in puzzles[:4]]
    results = [result for _, result in each(check, puzzles)]
    assert [result.verdict for result in results] == alone * 4
    assert [result.solutions for result in results] == [result.solutions for result in results[:4]] * 4


@pytest.mark.parametrize("text", [HARD, HARD.replace(".", "0"), "." * 81, "0" * 81, "0" + "12345678" * 10])
def test_the_quick_reader_agrees_with_the_general_one(text):
    assert text_grid.is_classic(text)
    assert load(text) == text_grid.read(text)
