"""The Python handles: `compile`, `solutions`, models as they come, and lists of puzzles."""

from itertools import islice
from random import Random

import pytest
import z3
from pysat.solvers import Solver

import encoders
from encoders import InputError, Layout, NoSolutionError, Puzzle
from encoders.model.verdict_scope import Ignored, Reading
from tests.support import EMPTY_9X9, EXAMPLES, every_backend, sweep

TILES = EXAMPLES / "tile-mover-4x4.toml"
LOOP = EXAMPLES / "loop-6x6.toml"


def sat_model(cnf, assumptions=()):
    with Solver(name="glucose4", bootstrap_with=cnf) as solver:
        solver.solve(assumptions)
        return solver.get_model()


def z3_model(assertions):
    solver = z3.Solver()
    solver.add(assertions)
    return solver.model() if solver.check() == z3.sat else None


@pytest.mark.parametrize(
    "path", sweep([TILES, LOOP, EXAMPLES / "yin-yang-6x6.toml"], quick=[TILES]), ids=lambda path: path.stem
)
@pytest.mark.parametrize("options", [{}, {"backend": "z3"}, {"backend": "z3", "encoding": "bool"}], ids=str)
def test_a_model_decodes_to_the_solution_with_its_layers(path, options):
    handle = encoders.compile(path, **options)
    model = z3_model(handle.assertions()) if options else sat_model(handle.cnf())
    solution, [expected] = handle.decode(model), encoders.check(path).solutions
    assert (solution.grid, solution.layers.keys()) == (expected.grid, expected.layers.keys())
    assert encoders.decode(path, model).solution.grid == expected.grid


def test_a_requirement_narrows_the_formula_and_is_checked():
    handle = encoders.compile("size = 4")
    before = handle.cnf()
    handle.require("r1c1 + r1c2 == 3")
    four = handle.literal("r1c1", 4)
    assert sat_model(handle.cnf(), [four]) is None
    with pytest.raises(NoSolutionError, match="breaks the rules"):
        handle.decode(sat_model(before, [four]))
    assert encoders.count(handle.puzzle).count == 288 // 6


@pytest.mark.slow
def test_a_requirement_reads_layers_and_reaches_later_assertions():
    handle = encoders.compile(LOOP, backend="z3")
    assert z3_model(handle.assertions())
    handle.require("loop(r1c1)")
    assert z3_model(handle.assertions()) is None


def test_a_bad_requirement_changes_nothing():
    handle = encoders.compile("size = 4")
    with pytest.raises(InputError):
        handle.require("r1c1 == 1 and rows[0] + 1 == 2")
    assert not handle.puzzle.rules
    assert sat_model(handle.cnf(), [handle.literal("r1c1", 2)])


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda handle: handle.literal("r5c1", 1), "r5c1"),
        (lambda handle: handle.literal("r1c1", 5), "among the digits"),
        (lambda handle: handle.assertions(), 'needs backend="z3"'),
        (lambda handle: handle.decode([1, -2]), "one value"),
        (lambda handle: handle.decode([1, "x"]), "not a list of literals"),
    ],
)
def test_misuse_is_explained(call, complaint):
    with pytest.raises(InputError, match=complaint):
        call(encoders.compile("size = 4"))


def test_no_model_is_no_solution():
    with pytest.raises(NoSolutionError):
        encoders.compile("size = 4").decode(None)


@every_backend
def test_solutions_come_once_each(options):
    found = list(encoders.solutions("1234" + "." * 12, **options))
    assert len({solution.grid for solution in found}) == len(found) == 12


def test_solutions_are_sought_lazily_and_compared_over_layers():
    assert len(list(islice(encoders.solutions(EMPTY_9X9), 3))) == 3
    shaded = 'size = 2\ngivens = "12 21"\n[[rules]]\nkind = "shading"'
    assert len(list(encoders.solutions(shaded, over="shaded"))) == 16
    with pytest.raises(InputError, match="over"):
        encoders.solutions(shaded, over="loop")


def test_a_time_out_is_not_the_end_of_the_solutions():
    with pytest.raises(encoders.OutOfTimeError):
        list(encoders.solutions(EMPTY_9X9, timeout=0.05))


@pytest.mark.slow
def test_each_and_bench_take_a_list():
    puzzles = [Puzzle(Layout(4)), Puzzle(Layout(1), title="one"), "11" + "." * 14, TILES]
    verdicts = [(name, result.verdict) for name, result in encoders.each(encoders.check, puzzles)]
    assert verdicts == [
        ("puzzle 1", "multiple"),
        ("one", "unique"),
        ("puzzle 3", "none"),
        (str(TILES), "unique"),
    ]
    rows = encoders.bench(puzzles, solvers=["minisat22"]).rows
    assert [(row.name, row.outcome) for row in rows] == verdicts


@pytest.mark.parametrize("path", [TILES, LOOP, EXAMPLES / "doublers-6x6.toml"], ids=lambda path: path.stem)
def test_a_model_with_wrong_layers_is_refused(path):
    handle = encoders.compile(path)
    model = sat_model(handle.cnf())
    last_digit = max(max(handle.board.digits(cell).values()) for cell in handle.puzzle.layout.cells)
    random = Random(0)
    for _ in range(30):
        garbled = [lit if abs(lit) <= last_digit or random.random() < 0.6 else -lit for lit in model]
        with pytest.raises((InputError, NoSolutionError)):
            handle.decode(garbled)


def test_a_model_with_numbers_that_are_no_digits_is_refused():
    handle = encoders.compile("size = 2", backend="z3")
    assert handle.decode("((r1c1 1) (r1c2 2) (r2c1 2) (r2c2 1))").grid == ((1, 2), (2, 1))
    with pytest.raises(InputError, match="that it can take"):
        handle.decode("((r1c1 1) (r1c2 3) (r2c1 3) (r2c2 1))")


@pytest.mark.parametrize("question", [encoders.compile, encoders.solutions])
def test_what_was_not_applied_is_not_passed_over(question):
    puzzle = Puzzle(Layout(4), reading=Reading(ignored=[Ignored("drawn line")]))
    with pytest.warns(UserWarning, match="not applied: 1 drawn line"):
        question(puzzle)
    with pytest.raises(InputError, match="drawn line"):
        question(puzzle, strict=True)
