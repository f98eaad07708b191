import pytest

from encoders import Layout, Puzzle, check, rule
from encoders.backends.sat import sat_solver
from encoders.engine.oracle import LongSearchError
from encoders.engine.query import Query
from tests.support import EXAMPLES, every_backend

TWELVE_SOLUTIONS = "1234" + "." * 12


@every_backend
def test_a_loop_under_assumptions_leaves_no_solution_blocked(options):
    with Query.begin(TWELVE_SOLUTIONS, options).oracle() as oracle:
        cell = oracle.board.layout.cells[4]
        half = list(oracle.solutions([oracle.board.has(cell, 3)]))
        assert [solution[cell] for solution in half] == [3] * 6
        assert len({solution.grid for solution in oracle.solutions([])}) == 12
        assert len(list(oracle.solutions([], besides=half))) == 6
        assert len(list(oracle.solutions())) == 12
        assert oracle.solve() is None


def test_a_brief_search_that_does_not_decide_is_never_the_end_of_the_solutions(monkeypatch):
    monkeypatch.setattr(sat_solver, "_QUICK_CONFLICTS", 1)
    with Query.begin(EXAMPLES / "tile-mover-9x9.toml", {}).oracle() as oracle:
        assert oracle.glance() == "unknown"
        with pytest.raises(LongSearchError):
            next(oracle.solutions(briefly=True))


def test_a_grid_without_givens_blocks_nothing_for_the_puzzles_after_it():
    puzzle = Puzzle(Layout(2), [rule("givens", digits={})])
    assert [check(puzzle).verdict for _ in range(4)] == ["multiple"] * 4


@every_backend
def test_the_easy_case_comes_first_and_hides_no_other(options):
    with Query.begin(Puzzle(Layout(2, region_size=2)), options).oracle(["regions"]) as oracle:
        found = [solution.layers["regions"] for solution in oracle.solutions()]
    assert found == [((1, 1), (2, 2))] * 2 + [((1, 2), (1, 2))] * 2
