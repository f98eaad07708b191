"""Random puzzles in which custom rules read layers, definitions and the clues of another rule."""

from contextlib import suppress
from dataclasses import replace

from encoders import Givens, InputError
from encoders.analysis.audit import brute_force
from encoders.model.layers.numbers import Numbers
from encoders.model.layers.partition import Partition
from encoders.model.layers.route import Route
from encoders.model.layers.shading import Shading
from encoders.rules.digits.composites import AllOf, AnyOf
from encoders.rules.expressions.custom import Custom
from encoders.rules.expressions.names import names_of
from encoders.rules.expressions.on_values import OnValues, takes_values
from encoders.rules.registry import kinds
from tests.fuzz.grammar import with_random_definitions
from tests.fuzz.puzzles import MOST_COMPLETIONS, RuleMaker, Scope, has_few_completions, random_scope

_MOST_GRIDS = 12
_MOST_CELLS = 9
_MOST_CANDIDATES = 2500


def tiny_scope(random):
    """One with so few cells and grids that brute force can also try every value of a layer or two."""
    base, grids = random_scope(random)
    while not 2 < len(base.layout.cells) <= _MOST_CELLS:
        base, grids = random_scope(random)
    solution, givens = random.choice(grids), {}
    for cell in random.sample(base.layout.all_cells, len(base.layout.all_cells)):
        if len(grids) > _MOST_GRIDS:
            givens[cell] = solution[cell]
            grids = tuple(grid for grid in grids if grid[cell] == solution[cell])
    return Scope(replace(base, rules=[*base.rules, Givens(givens)]) if givens else base, grids)


def random_stated_puzzle(random, scope):
    grid = random.choice(scope.grids)
    puzzle = _with_rule(scope.base, _cages(random, grid.layout))
    for _ in range(random.choice([1, 2, 3])):
        with suppress(InputError):  # A name may be taken.
            longer = _with_rule(puzzle, _layer_rule(random, grid, puzzle))
            most = min(MOST_COMPLETIONS, _MOST_CANDIDATES // len(scope.grids))
            if has_few_completions(longer, grid, most) and brute_force.obeys(longer, grid):
                puzzle = longer
    definitions = with_random_definitions(random, names_of(puzzle).scope).definitions.values()
    puzzle = replace(puzzle, definitions={each.body.definition: each.body.text for each in definitions})
    maker = RuleMaker(random, grid, ["custom"] * 5 + ["any-of", "all-of"], beside=puzzle)
    rules = [maker.rule(must_hold=random.random() < 0.9) for _ in range(random.choice([1, 2, 3]))]
    if random.random() < 0.5 and (on_values := _rule_on_values(random, maker)):
        rules[0] = on_values if random.random() < 0.7 else AnyOf((on_values, rules[0]))
    return replace(puzzle, rules=[*puzzle.rules, *rules])


def _rule_on_values(random, maker):
    on_digits = random.choice([kind for kind in kinds().values() if takes_values(kind)])
    return maker.of_kind(on_digits, tries=20, must_hold=True, wrap=OnValues)


def _with_rule(puzzle, rule):
    return replace(puzzle, rules=[*puzzle.rules, rule])


def _cages(random, layout):
    """The rule with the id that the grammar uses."""
    clues = [{"cells": random.sample(layout.cells, 2), "clue": clue} for clue in (3, [2, 1], 0, None)]
    return Custom(clues=clues).with_id("cages")


def _layer_rule(random, grid, puzzle):
    """A rule that brings a layer under the name that the grammar uses. Sometimes it is nested."""
    kind = random.choice([kind for kind in kinds().values() if _brings_a_named_layer(kind)])
    rule = RuleMaker(random, grid, beside=puzzle).of_kind(kind, tries=10, must_hold=True)
    if rule is None:
        raise InputError("no such layer fits this grid")
    [layer] = rule.layers(grid.layout)
    rule = replace(rule, name_=_name_for(layer))
    if random.random() < 0.7:
        return rule
    other = RuleMaker(random, grid, ["custom", "even", "killer"]).rule(must_hold=False)
    return random.choice([AnyOf, AnyOf, AllOf])((rule, other))


def _brings_a_named_layer(kind):
    example = kind.examples[0]
    rule = kind(**example.fields)
    return hasattr(rule, "name_") and len(rule.layers(example.layout)) == 1


def _name_for(layer):
    match layer:
        case Shading():
            return "shaded"
        case Route():
            return "route"
        case Partition():
            return "region"
        case Numbers(per="cell"):
            return "height"
        case Numbers(per="edge"):
            return "weight"
    return "n" if layer.count is None else "ns"
