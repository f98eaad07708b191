"""One question in many parts gives the answer that it gives whole, whatever befalls the workers."""

import os
from itertools import product

import psutil
import pytest

from encoders import (
    GridproofError,
    InputError,
    Puzzle,
    check,
    count,
    each,
    estimate,
    limits,
    load,
    load_plugin,
    rule,
    solutions,
)
from encoders.analysis.solving import cubes
from encoders.engine.lookahead import cubes_of
from encoders.engine.query import Query
from encoders.rules import registry
from tests.analysis.solving.puzzles import BROKEN, HARD, LOOSE, TILES
from tests.support import every_backend

LATIN_SQUARES = "size = 4\nboxes = false"
IN_WORKERS = {"jobs": 2, "solver": "cadical195"}


@pytest.fixture(autouse=True)
def even_easy_puzzles_go_to_workers(monkeypatch):
    quick_solutions = cubes._quick_solutions

    def only_with_the_default_solver(query, aspects):
        return None if query.settings.solver else quick_solutions(query, aspects)

    monkeypatch.setattr(cubes, "_quick_solutions", only_with_the_default_solver)


SPY = """
import os, time
from pathlib import Path
from encoders import OutOfTimeError, Rule, encoding

FOLDER, PARENT = Path({folder!r}), {parent}

def is_first_time():
    try:
        (FOLDER / "once").touch(exist_ok=False)
    except FileExistsError:
        return False
    return True

def parts_in_workers():
    return len((FOLDER / "parts").read_text())

class Spy(Rule):
    "It allows everything."
    kind = "spy"

    def encode(self, encoder, board):
        if os.getpid() == PARENT:
            {in_parent}
            return
        with (FOLDER / "parts").open("a") as log:
            log.write("x")
        {in_worker}

    def holds(self, solution):
        return True

{on_loading}
"""
SEEM_HARD = "time.sleep(0.6)"
"""A count or an estimate starts workers only when it has run for half a second."""


class Spy:
    """A plug-in whose rule counts the parts that workers take, and runs a statement in each."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "parts").touch()

    def load(self, in_worker="pass", in_parent="pass", on_loading=""):
        statements = {"in_worker": in_worker, "in_parent": in_parent, "on_loading": on_loading}
        path = self.folder / "spy.py"
        path.write_text(SPY.format(folder=str(self.folder), parent=os.getpid(), **statements))
        load_plugin(path)

    def on(self, source, **statements):
        self.load(**statements)
        puzzle = load(source)
        return Puzzle(puzzle.layout, [*puzzle.rules, rule("spy")])

    @property
    def parts_in_workers(self):
        return len((self.folder / "parts").read_text())

    @property
    def has_struck(self):
        return (self.folder / "once").exists()


@pytest.fixture
def spy(tmp_path):
    yield Spy(tmp_path)
    registry.use_only_plugins({})


@every_backend
def test_a_long_count_has_each_solution_once(options):
    assert count(LATIN_SQUARES, **options).count == 576


def test_a_long_count_of_solutions_that_share_their_digits():
    three_givens = rule("givens", digits={"r1c1": 1, "r1c2": 2, "r1c3": 3})
    puzzle = Puzzle(load("size = 3\nboxes = false").layout, [three_givens, rule("shading")])
    assert count(puzzle, over="shaded").count == 2 * 2**9


@pytest.mark.parametrize(("limit", "expected"), [(575, (575, False)), (576, (576, True)), (577, (576, True))])
def test_a_limit_holds_in_a_long_count(limit, expected):
    result = count(LATIN_SQUARES, limit=limit)
    assert (result.count, result.exact) == expected


def test_a_count_is_the_same_on_two_cores(spy):
    source = "123456456123" + "." * 24
    assert (
        count(spy.on(source, in_parent=SEEM_HARD), jobs=2).count == sum(1 for _ in solutions(source)) > 1000
    )
    assert spy.parts_in_workers > 1


@pytest.mark.parametrize("source", [HARD, BROKEN, "." * 16])
def test_every_grid_lies_in_one_cube(source):
    query = Query.begin(source, {})
    cubes, digits = cubes_of(query, 6), query.puzzle.layout.digits
    cells = sorted({cell for cube in cubes for cell in cube})
    assert sum(len(digits) ** (len(cells) - len(cube)) for cube in cubes) == len(digits) ** len(cells)
    for one, other in product(cubes, repeat=2):
        assert one is other or any(other.get(cell, digit) != digit for cell, digit in one.items())


def test_a_puzzle_that_is_too_large_as_clauses_is_one_cube(monkeypatch):
    monkeypatch.setattr(limits, "FORMULA_SIZE", 100)
    assert cubes_of(Query.begin(HARD, {"backend": "z3"}), 6) == [{}]


@pytest.mark.parametrize(("source", "verdict"), [(HARD, "unique"), (LOOSE, "multiple"), (BROKEN, "none")])
def test_two_cores_give_the_verdict_of_one(spy, source, verdict):
    assert check(spy.on(source), **IN_WORKERS).verdict == check(source).verdict == verdict
    assert spy.parts_in_workers


def test_an_easy_puzzle_needs_no_workers(spy):
    assert check(spy.on(HARD), jobs=2).verdict == "unique"
    assert not spy.parts_in_workers


def test_a_puzzle_with_layers_is_solved_in_one_process(spy):
    puzzle = spy.on(TILES)
    assert check(puzzle, **IN_WORKERS).verdict == "unique"
    assert check(puzzle, over="routes", **IN_WORKERS).verdict == "multiple"
    assert not spy.parts_in_workers


@pytest.mark.parametrize("source", [HARD, TILES])
def test_no_jobs_are_refused(source):
    with pytest.raises(InputError, match="at least 1"):
        check(source, jobs=0)


def test_the_cube_of_a_lost_worker_is_searched_again(spy):
    puzzle = spy.on(LATIN_SQUARES, in_parent=SEEM_HARD, in_worker="if is_first_time(): os._exit(1)")
    assert count(puzzle, jobs=2).count == 576
    assert spy.has_struck


def test_a_cube_that_keeps_killing_workers_gives_no_verdict(spy):
    with pytest.raises(GridproofError, match="ended with status 1"):
        check(spy.on(HARD, in_worker="os._exit(1)"), **IN_WORKERS)


def test_a_plugin_that_fails_in_a_worker_is_named(spy):
    with pytest.raises(GridproofError, match=r"spy\.py, line \d+ failed: ZeroDivisionError"):
        check(spy.on(HARD, in_worker="1 / 0"), **IN_WORKERS)


def test_the_time_limit_holds_while_no_worker_takes_a_part(spy):
    puzzle = spy.on(HARD, on_loading="if os.getpid() != PARENT: time.sleep(1000)")
    others = set(psutil.Process().children())
    assert check(puzzle, timeout=2, **IN_WORKERS).verdict == "unknown"
    assert set(psutil.Process().children()) <= others


def test_a_slow_sample_is_not_passed_over(spy):
    outlast_many_others = """if is_first_time():
            while parts_in_workers() < 8:
                time.sleep(0.05)
            raise OutOfTimeError("too slow")"""
    puzzle = spy.on("." * 16, in_parent=SEEM_HARD, in_worker=outlast_many_others)
    result = estimate(puzzle, samples=1000, jobs=2)
    assert (result.estimate, result.complete) == (None, False)
    assert result.samples in (10, 20)  # One part ran here, and the slow one is either of the next two.


def test_classics_that_were_sent_with_a_lost_worker_are_asked_again(spy):
    spy.load(
        on_loading="""
calls = []

@encoding("counts", "deadly")
def deadly(encoder, lits):
    calls.append(lits)
    if len(calls) == 500 and is_first_time():  # A grid has 324 counts, so this is in the second puzzle.
        os._exit(1)
    encoder.clauses([-one, -other] for one in lits for other in lits if one < other)
"""
    )
    results = each(check, [HARD, LOOSE, BROKEN], encoding="deadly", presolve=False)
    assert [result.verdict for _, result in results] == ["unique", "multiple", "none"]
    assert spy.has_struck
