"""Against a false "unique": a rule's models are exactly the grids that its plain check accepts."""

from dataclasses import replace
from functools import cache
from itertools import permutations, product

import pytest

from encoders import Puzzle, Solution
from encoders.analysis.compiled import Compiled
from encoders.analysis.options import Settings
from encoders.analysis.search import Search
from encoders.rules.houses import rules_in_force
from encoders.rules.registry import kinds
from tests.support import every_backend, new_formula, new_solver

CASES = {
    f"{kind}-{number}": (example.layout, rule(**example.fields))
    for kind, rule in kinds().items()
    for number, example in enumerate(rule.examples)
}
every_example = pytest.mark.parametrize(("layout", "rule"), CASES.values(), ids=CASES)


@cache
def all_grids(layout):
    rows = (
        permutations(layout.digits, layout.width)
        if layout.houses
        else product(layout.digits, repeat=layout.width)
    )
    solutions = (Solution(layout, grid) for grid in product(list(rows), repeat=layout.height))
    houses = rules_in_force(Puzzle(layout))
    return [solution for solution in solutions if all(house.holds(solution) for house in houses)]


@cache
def accepted(layout, rule):
    def with_layers(bare):
        return [replace(bare, layers={rule.layer: layer}) for layer in rule.possible_layers(bare)] or [bare]

    return {bare.grid for bare in all_grids(layout) if any(map(rule.holds, with_layers(bare)))}


def scopes(layout):
    """The layout, and the same without houses if that is small enough: houses can mask a fault."""
    bare = replace(layout, houses=False)
    return {layout, bare} if len(layout.digits) ** len(layout.cells) <= 1000 else {layout}


@pytest.mark.parametrize("kind", kinds())
def test_every_rule_has_examples_with_and_without_houses(kind):
    assert any(not scope.houses for example in kinds()[kind].examples for scope in scopes(example.layout))


@every_example
def test_an_example_both_accepts_and_rejects(layout, rule):
    assert any(0 < len(accepted(scope, rule)) < len(all_grids(scope)) for scope in scopes(layout))


@every_backend
@every_example
@pytest.mark.parametrize("presolve", [True, False])
def test_the_models_are_the_accepted_grids(options, layout, rule, presolve):
    settings = Settings(**options, presolve=presolve)
    for scope in scopes(layout):
        with Search(Puzzle(scope, [rule]), settings, settings.start_clock()) as search:
            assert sorted(solution.grid for solution in search) == sorted(accepted(scope, rule))


@every_backend
@every_example
def test_a_guard_switches_the_rule_on_and_off(options, layout, rule):
    for scope in scopes(layout):
        compiled = Compiled(Puzzle(scope), new_formula(options), presolve=True)
        guard = compiled.encoder.new_bool()
        rule.encode(compiled.encoder.when(guard), compiled.board)
        with new_solver(compiled.formula, options) as solver:
            for solution in all_grids(scope):
                pins = compiled.answer(solution)
                assert bool(solver.solve([guard, *pins])) == (solution.grid in accepted(scope, rule))
                assert solver.solve([-guard, *pins])
