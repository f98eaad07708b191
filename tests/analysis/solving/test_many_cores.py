"""Counting in cubes, estimating, and one puzzle on several cores."""

import json
import operator
import os
import threading
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

import pytest

from encoders import (
    InputError,
    Layout,
    Puzzle,
    check,
    count,
    each,
    estimate,
    limits,
    load,
    rule,
    solutions,
)
from encoders.analysis import batch
from encoders.analysis.solving import counting, crew as crews, cubes as cubes_module, estimating, racing
from encoders.core.deadline import Deadline
from encoders.engine.lookahead import cubes_of
from encoders.engine.query import Query
from encoders.errors import OutOfTimeError, WorkerLostError
from encoders.formats.grids import text_grid
from encoders.processes.runner import Unordered
from encoders.rules import registry
from encoders.web import questions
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
    monkeypatch.setattr(crews, "_SECONDS_ALONE", 0)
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
    monkeypatch.setattr(cubes_module, "_quick_solutions", lambda *_: None)
    monkeypatch.setattr(racing, "suits_a_race", lambda _: False)
    assert check(source, over=over, jobs=2).verdict == check(source, over=over).verdict == verdict


@pytest.mark.parametrize("solver", racing._SOLVERS)
def test_any_solver_that_wins_a_race_gives_the_verdict(monkeypatch, solver):
    monkeypatch.setattr(racing, "_SOLVERS", [solver])
    result = check(TILES, jobs=2)
    assert (result.verdict, result.code) == ("unique", check(TILES).code)
    assert result.solver == solver.replace("auto", "gluecard4")
    assert check(TILES, over="routes", jobs=2).verdict == "multiple"


def test_only_the_usual_solver_is_raced():
    assert racing.suits_a_race(Query.begin(TILES, {}))
    for options in ({"solver": "minisat22"}, {"encoding": "pairwise"}, {"backend": "z3"}):
        assert not racing.suits_a_race(Query.begin(TILES, options))


def run_part(part):
    with closing(crews.Crew(Query.begin(HARD, {}), 2, None)) as crew:
        crew.spread()
        crew.start(part)
        return crew.next_result()


def die_unless_told(sign, _):
    if not sign.exists():
        sign.touch()
        os._exit(1)
    return "done"


def die(*_):
    os._exit(1)


def test_a_lost_cube_is_run_again_and_never_taken_for_done(tmp_path):
    assert run_part(partial(die_unless_told, tmp_path / "died")) == "done"
    with pytest.raises(WorkerLostError):
        run_part(die)


def test_a_plugin_that_fails_in_a_worker_is_named(gridproof, tmp_path):
    plugin = tmp_path / "peak.py"
    plugin.write_text((EXAMPLES / "peak.py").read_text().replace("peak > max(others)", "peak / 0"))
    puzzle = 'size = 4\n[[rules]]\nkind = "peak"\ncells = "r1c1 r1c2"'
    try:
        run = gridproof("check", puzzle, "--plugin", plugin, "--solver", "cadical195", "--jobs", "2")
    finally:
        registry.use_only_plugins({})
    assert run.status == 2
    assert "failed: ZeroDivisionError" in run.err


def test_the_time_limit_holds_while_no_worker_takes_a_part(monkeypatch):
    monkeypatch.setattr(Unordered, "start", lambda *_: None)
    query = Query.begin(HARD, {})
    with closing(crews.Crew(query, 2, None)) as crew:
        crew.spread()
        crew.start(die)
        query.deadline = Deadline(0)
        with pytest.raises(OutOfTimeError):
            crew.next_result()


def test_a_worker_keeps_no_solver_running_after_a_time_out(monkeypatch):
    query = Query.begin(HARD, {"solver": "glucose4"})
    threads = set(threading.enumerate())
    assert len(cubes_module._solutions_in({}, (), "search", query)) == 1
    monkeypatch.setattr(query.deadline, "_seconds", 0)
    with pytest.raises(OutOfTimeError):
        cubes_module._solutions_in({}, (), "search", query)
    assert set(threading.enumerate()) <= threads


def test_a_puzzle_that_is_too_large_as_clauses_is_one_cube(monkeypatch):
    monkeypatch.setattr(limits, "FORMULA_SIZE", 100)
    assert cubes_of(Query.begin(HARD, {"backend": "z3"}), 6) == [{}]


@pytest.mark.parametrize(("puzzle", "true_count"), [("." * 16, 288), ("123456" + "." * 30, 39168)])
def test_even_samples_give_a_close_bound(puzzle, true_count):
    result = estimate(puzzle, samples=100)
    assert 0.7 * true_count < result.low <= true_count
    assert (result.estimate, result.high) == (pytest.approx(true_count, rel=0.15), None)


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


def test_samples_that_miss_most_solutions_claim_no_upper_bound(gridproof):
    either = [{"kind": "thermo", "cells": "r1c6-r1c1"}, {"kind": "anti-knight"}]
    puzzle = json.dumps({"size": 6, "rules": [{"kind": "any-of", "rules": either}]})
    [row] = gridproof("count", puzzle, "--estimate", "--samples", 30, "--json").rows
    assert row["low"] <= row["estimate"] < 50_672
    assert (row["high"], row["confidence"]) == (None, 0.95)


@pytest.mark.parametrize("chances", [(1, 1), (9, 1), (99, 1), (1, 9)])
def test_the_bound_holds_even_for_someone_who_stops_when_it_is_highest(chances):
    products = (1000, 100_000)
    mean = sum(map(operator.mul, products, chances)) / sum(chances)
    runs = [Random(seed).choices(products, chances, k=64) for seed in range(100)]
    highest = [max(estimating.lower_bound(run[:stop]) for stop in (1, 4, 16, 64)) for run in runs]
    assert sum(bound > mean for bound in highest) <= 5


def test_the_bound_of_a_count_too_large_for_a_float():
    assert 9 * 10**399 < estimating.lower_bound([10**400] * 100) < 10**400


def test_a_slow_sample_is_not_passed_over(monkeypatch):
    results = [(start, [10 if start < 30 else 10**6] * 10) for start in (40, 0, 20, 10, 50)]

    def next_result(_):
        if not results:
            raise OutOfTimeError("the samples from 30 to 39 are slow")
        return results.pop(0)

    monkeypatch.setattr(estimating.Crew, "next_result", next_result)
    monkeypatch.setattr(estimating.Crew, "start", lambda *_: None)
    monkeypatch.setattr(estimating.Crew, "is_busy", True)
    monkeypatch.setattr(estimating.Crew, "has_room", False)
    result = estimate("." * 16, samples=60)
    assert (result.estimate, result.samples, result.complete) == (10, 30, False)


def test_a_bound_is_rounded_down():
    result = replace(estimate("." * 16, samples=30), estimate=1_240_000, low=1_239_000)
    assert "about 1.24e6 solutions (at least 1.23e6 with 95% confidence, and perhaps far" in result.statement


def test_the_page_gives_no_estimate_below_what_it_has_counted():
    assert questions._estimate_beyond(1000, Puzzle(Layout(4))).startswith("at least 1,000 solutions")
    assert questions._estimate_beyond(100, Puzzle(Layout(4))).startswith("about 2")


def test_very_many_samples_are_not_listed_in_advance():
    assert estimate(BROKEN, samples=10**15).estimate == 0


@pytest.mark.parametrize("option", ["--samples", "--seed"])
def test_an_option_of_the_estimate_is_refused_for_a_count(gridproof, option):
    assert "need --estimate" in gridproof("count", HARD, option, "50").err


def test_a_classic_gets_the_same_answer_whatever_stands_before_it():
    puzzles = [HARD, LOOSE, BROKEN, "1" + "." * 80] * 4
    alone = [check(puzzle, presolve=False).verdict for puzzle in puzzles[:4]]
    results = [result for _, result in each(check, puzzles)]
    assert [result.verdict for result in results] == alone * 4
    assert [result.solutions for result in results] == [result.solutions for result in results[:4]] * 4


def test_a_question_that_is_a_generator_gives_its_last_value():
    assert [result for _, result in each(solutions, [HARD])] == list(solutions(HARD))


def test_the_classics_of_a_lost_bundle_are_asked_again(monkeypatch):
    monkeypatch.setattr(batch, "_ask_all_here", die)
    verdicts = [result.verdict for _, result in each(check, [HARD, LOOSE, BROKEN])]
    assert verdicts == ["unique", "multiple", "none"]


@pytest.mark.parametrize("text", [HARD, HARD.replace(".", "0"), "." * 81, "0" * 81, "0" + "12345678" * 10])
def test_the_quick_reader_agrees_with_the_general_one(text):
    assert text_grid.is_classic(text)
    assert load(text) == text_grid.read(text)
