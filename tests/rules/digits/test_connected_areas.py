"""What follows from two rules together applies only where both are on."""

import pytest

from encoders import Layout, Puzzle
from encoders.analysis.audit import brute_force
from encoders.engine.query import Query
from encoders.model.clues import WholeRule
from encoders.rules.digits.cages import Contains
from encoders.rules.digits.whole_grid import ConnectedValues
from tests.core.graphs.test_pieces import signed
from tests.support import BACKENDS

SQUARE = Layout(3, digits=range(2), houses=False)
WIDE = Layout(2, 3, digits=range(3), houses=False)
THIN = Layout(5, 1, digits=range(3), houses=False)
EXTRA = Layout(1, digits=range(2), extra={"x": (3, 2)})


def area(*digits, **fields):
    return ConnectedValues(digits=digits, **fields)


def exactly(cells, *digits):
    return Contains(cells=cells, digits=digits, exactly=True)


CASES = {
    "two areas": (SQUARE, [area(0), area(1)]),
    "areas that share a digit": (WIDE, [area(0, 1), area(1, 2)]),
    "one cell wide": (THIN, [area(0), area(1), area(1, area=2)]),
    "sizes": (WIDE, [area(0, area=1), area(1, area=3), area(0, 2, area=2)]),
    "a size from another rule": (WIDE, [area(0), exactly(WIDE.cells, 0, 0, 1), area(0, 1), area(1, 2)]),
    "a count of some cells": (SQUARE, [area(1), exactly(SQUARE.cells[1:], 1, 1)]),
    "a count that is not exact": (SQUARE, [Contains(cells=SQUARE.cells, digits=[1, 1]), area(1)]),
    "extra cells": (
        EXTRA,
        [area(0, within="x"), area(1, within="x"), exactly(EXTRA.extra_cells, 1, 1), exactly(EXTRA.cells, 0)],
    ),
}


@pytest.mark.parametrize(
    ("case", "backend"), [*((case, "native") for case in CASES), ("extra cells", "z3-int")]
)
def test_the_rules_allow_what_their_plain_checks_do_whichever_are_on(case, backend):
    layout, rules = CASES[case]
    query = Query.begin(Puzzle(layout, rules), BACKENDS[backend])
    with query.oracle(clue_sets=[WholeRule(rule, layout) for rule in rules]) as oracle:
        switches = list(oracle.compiled.switches.values())
        for grid in brute_force.all_grids(layout):
            pins = oracle.compiled.digit_literals({cell: grid[cell] for cell in layout.all_cells})
            holding = [rule.holds(grid) for rule in rules]
            assert oracle.admits([*pins, *map(signed, switches, holding)])
            for switch, holds in zip(switches, holding, strict=True):
                assert holds or not oracle.admits([*pins, switch])
