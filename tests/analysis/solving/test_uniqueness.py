from dataclasses import FrozenInstanceError

import pytest

from encoders import EncodingError, Givens, InputError, Layout, PencilMarks, Puzzle, check, count, solve
from encoders.engine.compiled import Compiled
from encoders.engine.oracle import Oracle
from encoders.errors import OutOfTimeError
from tests.support import (
    EMPTY_9X9,
    EXAMPLE_PUZZLES,
    EXAMPLES,
    FLAGSHIP,
    every_backend,
    flat,
    new_formula,
    sweep,
)


@pytest.mark.parametrize("backend", sweep(["sat", "z3"], quick=["sat"]))
@pytest.mark.parametrize("case", FLAGSHIP.values(), ids=FLAGSHIP)
def test_the_flagship_suite(case, backend):
    options = {"backend": backend, "over": case.get("over", ())}
    result = check(case["input"], **options)
    assert result.verdict == case["verdict"]
    assert result.code == case.get("code", result.code)
    if case["verdict"] == "unique":
        assert flat(result.solutions[0]) == case["solution"]
    if backend == "sat" or case["count"] < 40:
        assert count(case["input"], **options).count == case["count"]


@pytest.mark.parametrize("example", EXAMPLE_PUZZLES, ids=lambda path: path.name)
def test_every_example_is_unique(example):
    result = check(example)
    assert (result.verdict, result.warnings) == ("unique", ())


def test_a_free_tile_order_gives_a_warning_and_no_code():
    result = check(FLAGSHIP["tile order free, code"]["input"])
    assert (result.verdict, result.code) == ("unique", None)
    assert "not forced" in result.warnings[0]


@pytest.mark.parametrize(
    ("limit", "expected"), [(287, (287, False)), (288, (288, True)), (None, (288, True))]
)
def test_a_count_is_exact_unless_the_limit_cut_it(limit, expected):
    result = count("." * 16, limit=limit)
    assert (result.count, result.exact) == expected


@pytest.mark.parametrize(
    ("answered", "verdict", "code"),
    [(0, "unknown", None), (1, "unknown", None), (2, "unique", None), (3, "unique", "2314434314")],
)
def test_running_out_of_time_at_any_point_proves_nothing_more(monkeypatch, answered, verdict, code):
    answers = iter([Oracle.model] * answered)

    def solve_or_run_out(oracle, *arguments, **options):
        for real in answers:
            return real(oracle, *arguments, **options)
        raise OutOfTimeError

    monkeypatch.setattr(Oracle, "model", solve_or_run_out)
    result = check(EXAMPLES / "tile-mover-4x4.toml")
    assert (result.verdict, result.code) == (verdict, code)


def test_the_time_limit_covers_encoding():
    assert solve(EMPTY_9X9, timeout=1e-9).verdict == "unknown"


def test_a_solution_that_fails_the_plain_check_is_never_returned(monkeypatch):
    monkeypatch.setattr(Givens, "encode", lambda *_: None)
    with pytest.raises(EncodingError, match="givens"):
        check(EXAMPLES / "classic.txt", presolve=False)


@every_backend
@pytest.mark.parametrize(
    "rules",
    [
        [Givens({"r1c1": 1, "r1c2": 1})],
        [Givens({"r1c1": 1}), Givens({"r1c1": 2})],
        [Givens({"r1c1": 1, "r1c2": 2, "r1c3": 3, "r2c4": 4})],
        [PencilMarks({"r1c1": []})],
    ],
)
def test_givens_that_leave_a_cell_nothing(options, rules):
    assert check(Puzzle(Layout(4), rules), **options).verdict == "none"


def test_presolve_gives_no_variable_to_a_digit_that_a_given_rules_out():
    puzzle = Puzzle(Layout(4), [Givens({"r1c1": 1})])
    with_it, without = (Compiled(puzzle, new_formula({}), on).formula.variables for on in (True, False))
    assert without - with_it == 4 + 7


def test_over_needs_a_rule_with_that_layer():
    with pytest.raises(InputError, match="no 'order'"):
        check(EMPTY_9X9, over="order")


def test_results_are_immutable():
    result = check(EXAMPLES / "tile-mover-4x4.toml")
    with pytest.raises(FrozenInstanceError):
        result.verdict = "none"
    with pytest.raises(TypeError):
        result.solutions[0].layers["moves"] = ()
