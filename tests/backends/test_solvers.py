from itertools import product

import pytest

from encoders import InputError, check, count
from encoders.backends.sat import sat_solver
from encoders.backends.sat.catalogue import SAT_SOLVERS
from encoders.core.encoder import Encoder
from encoders.errors import OutOfTimeError
from tests.support import EXAMPLES, FLAGSHIP, new_formula, new_solver, sweep

EVERY_SOLVER = [*({"solver": name} for name in ["auto", *SAT_SOLVERS]), {"backend": "z3"}]


@pytest.mark.parametrize("solver", SAT_SOLVERS)
def test_every_solver_on_offer_counts_right(solver):
    case = FLAGSHIP["tile-mover 4x4 3"]
    result = count(case["input"], solver=solver)
    assert (result.count, result.exact, result.solver) == (case["count"], True, solver)


@pytest.mark.parametrize("options", sweep(EVERY_SOLVER, quick=[{"solver": "auto"}]), ids=str)
def test_a_time_out_is_never_taken_for_unsatisfiable(options):
    options = {**options, "timeout": 0.3}
    formula = new_formula(options)
    encoder = Encoder(formula)
    holes = 18
    pigeons = [[encoder.new_bool() for _ in range(holes)] for _ in range(holes + 1)]
    with pytest.raises(OutOfTimeError):  # noqa: PT012
        for pigeon in pigeons:
            encoder.clause(pigeon)
        for hole in zip(*pigeons, strict=True):
            encoder.count(hole, high=1)
        with new_solver(formula, options) as solver:
            solver.solve()


@pytest.mark.parametrize("solver", SAT_SOLVERS)
def test_every_solver_searches_on_after_a_brief_search(solver, monkeypatch):
    monkeypatch.setattr(sat_solver, "_QUICK_CONFLICTS", 1)
    assert (
        check(EXAMPLES / "tile-mover-9x9.toml", solver=solver, presolve=False, timeout=60).verdict == "unique"
    )


@pytest.mark.parametrize("solver", SAT_SOLVERS)
def test_an_assumption_may_be_repeated_more_often_than_there_are_variables(solver):
    options = {"solver": solver}
    formula = new_formula(options)
    encoder = Encoder(formula)
    assumed, *lits = (encoder.new_bool() for _ in range(4))
    for signs in product((1, -1), repeat=3):
        encoder.clause([sign * lit for sign, lit in zip(signs, lits, strict=True)])
    with new_solver(formula, options) as engine:
        assert engine.solve([assumed] * 5_000_000) is None


def test_auto_hands_a_long_search_to_cadical(monkeypatch):
    monkeypatch.setattr(sat_solver, "_QUICK_CONFLICTS", 1)
    result = check(EXAMPLES / "tile-mover-9x9.toml")
    assert (result.verdict, result.solver) == ("unique", "cadical195")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"solver": "kissat404"}, "aborts"),
        ({"solver": "lingeling"}, "licence"),
        ({"solver": "cadical159"}, "did you mean"),
        ({"solver": "cadical195", "encoding": "native"}, "only clauses"),
        ({"solver": "glucose4", "backend": "z3"}, "needs the sat back end"),
        ({"encoding": "int"}, "unknown sat encoding"),
        ({"backend": "z4"}, "unknown back end"),
        ({"timeout": 0}, "positive"),
    ],
)
def test_what_cannot_work_is_refused_with_a_reason(options, reason):
    with pytest.raises(InputError, match=reason):
        check("." * 16, **options)


@pytest.mark.parametrize("alias", ["pysat", "CNF"])
def test_other_names_for_the_sat_back_end(alias):
    assert check("." * 16, backend=alias).backend == "sat"
