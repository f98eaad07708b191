"""One contract for every back end: each primitive admits exactly the assignments that it should."""

import random
from itertools import combinations, permutations, product

import pytest

from encoders.backends.sat.at_most_one import ENCODINGS
from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, TRUE
from tests.support import every_backend, new_formula, new_solver


class Scope:
    """A few unknowns and a guard, and the assignments that a formula on them admits."""

    def __init__(self, options, domains):
        self.options = options
        self.domains = domains
        self.formula = new_formula(options)
        self.encoder = Encoder(self.formula)
        self.unknowns = [self.encoder.new_int(values) for values in domains]
        self.guard = self.encoder.new_bool()

    def view(self, guarded):
        return self.encoder.when(self.guard) if guarded else self.encoder

    def assert_admits(self, is_wanted, guarded):
        pins = {
            values: [self.encoder.equals(*pair) for pair in zip(self.unknowns, values, strict=True)]
            for values in product(*self.domains)
        }
        with new_solver(self.formula, self.options) as solver:
            for values, lits in pins.items():
                assert bool(solver.solve([self.guard, *lits])) == is_wanted(values), values
                assert not guarded or solver.solve([-self.guard, *lits]), values


either_way = pytest.mark.parametrize("guarded", [False, True])


@every_backend
@either_way
def test_linear_with_holes_negative_weights_and_repeats(options, guarded):
    for seed in range(25):
        rng = random.Random(seed)
        scope = Scope(options, [sorted(rng.sample(range(-2, 7), rng.randint(1, 3))) for _ in range(4)])
        terms = [(rng.choice([-3, -1, 0, 1, 1, 2, 10]), rng.randrange(4)) for _ in range(rng.randint(0, 6))]
        reachable = sum(weight * rng.choice(scope.domains[index]) for weight, index in terms)
        low, high = (rng.choice([None, reachable, reachable + rng.randint(-3, 3)]) for _ in range(2))
        scope.view(guarded).linear([(weight, scope.unknowns[index]) for weight, index in terms], low, high)

        def is_wanted(values, terms=terms, low=low, high=high):
            total = sum(weight * values[index] for weight, index in terms)
            return (low is None or total >= low) and (high is None or total <= high)

        scope.assert_admits(is_wanted, guarded)


@every_backend
@either_way
def test_count_with_constants_repeats_and_opposites(options, guarded):
    for seed in range(25):
        rng = random.Random(seed)
        scope = Scope(options, [[0, 1]] * 4 + [[1]])
        draw = rng.sample if seed % 2 else rng.choices
        picks = [(index, rng.randint(0, 1)) for index in draw(range(5), k=rng.randint(0, 5))]
        low, high = rng.randint(-1, 3), rng.randint(0, 3)
        lits = [scope.encoder.equals(scope.unknowns[index], value) for index, value in picks]
        scope.view(guarded).count(lits, low, high)

        def is_wanted(values, picks=picks, low=low, high=high):
            return low <= sum(values[index] == value for index, value in picks) <= high

        scope.assert_admits(is_wanted, guarded)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("size", [3, 4, 5, 9, 10, 27])
def test_at_most_one(encoding, size):
    options = {"solver": "minisat22", "encoding": encoding}
    formula = new_formula(options)
    encoder = Encoder(formula)
    guard, *lits = (encoder.new_bool() for _ in range(size + 1))
    encoder.when(guard).count(lits, high=1)
    with new_solver(formula, options) as solver:
        for true in [(), *combinations(lits, 1), *combinations(lits, 2), lits]:
            pins = [lit if lit in true else -lit for lit in lits]
            assert bool(solver.solve([guard, *pins])) == (len(true) <= 1)
            assert solver.solve([-guard, *pins])


@every_backend
@either_way
@pytest.mark.parametrize(
    "domains",
    [[[1, 2, 3]] * 3, [[1, 2]] * 3, [[0, 5], [5], [0, 1, 5]], [[1, 2, 3, 4]] * 2, [[2], [2]], [[1]]],
)
def test_all_different(options, guarded, domains):
    scope = Scope(options, domains)
    scope.view(guarded).all_different(scope.unknowns)
    scope.assert_admits(lambda values: len(set(values)) == len(values), guarded)


@every_backend
@pytest.mark.parametrize("values", [[3], [1, 4], [1, 2, 5], [-2, 0, 1, 3, 4]])
def test_literals_of_an_integer_are_exact(options, values):
    scope = Scope(options, [values])
    [unknown] = scope.unknowns
    rungs = {bound: scope.encoder.when(FALSE).at_least(unknown, bound) for bound in range(-3, 7)}
    assert scope.encoder.equals(unknown, 6) == FALSE
    with new_solver(scope.formula, options) as solver:
        for value, (bound, rung) in product(values, rungs.items()):
            pin, right = scope.encoder.equals(unknown, value), rung if value >= bound else -rung
            assert solver.solve([pin]).is_true(right)
            assert solver.solve([pin]).value(unknown) == value
            assert not solver.solve([pin, -right])


@every_backend
def test_a_gate_made_under_an_idle_guard_is_still_exact(options):
    scope = Scope(options, [[0, 1]] * 3)
    lits = [scope.encoder.equals(unknown, 1) for unknown in scope.unknowns]
    scope.encoder.when(-scope.guard).any_of(lits)
    scope.encoder.clause([scope.encoder.any_of([*lits, FALSE])])
    scope.encoder.clause([-scope.encoder.all_of([*lits, TRUE])])
    scope.assert_admits(lambda values: any(values) and not all(values), guarded=False)


@every_backend
def test_guards_nest(options):
    scope = Scope(options, [[0, 1]] * 2)
    first, second = (scope.encoder.equals(unknown, 1) for unknown in scope.unknowns)
    scope.view(True).when(first).when(second).clause([])
    scope.assert_admits(lambda values: not all(values), guarded=True)


@every_backend
@pytest.mark.parametrize(
    "pairs",
    [
        list(combinations("abcd", 2)),
        ["ab", "bc", "cd", "de", "ea"],
        ["ab", "cb", "cd", "ad", "de", "fe", "af"],
    ],
)
def test_an_ordering_admits_exactly_the_directions_that_some_sequence_has(options, pairs):
    formula = new_formula(options)
    before = Encoder(formula).ordering(map(tuple, pairs))
    sequences = permutations({item for pair in pairs for item in pair})
    possible = {tuple(order.index(a) < order.index(b) for a, b in pairs) for order in sequences}
    with new_solver(formula, options) as solver:
        for directions in product([True, False], repeat=len(pairs)):
            pins = [
                before[(a, b) if forward else (b, a)]
                for (a, b), forward in zip(pairs, directions, strict=True)
            ]
            assert bool(solver.solve(pins)) == (directions in possible)
