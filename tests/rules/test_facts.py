"""Which facts of the rules the formula of a certificate may rest on."""

import pytest

from encoders import Cell, Layout, rule
from encoders.core.deadline import Deadline
from encoders.engine.presolve import presolve


@pytest.mark.parametrize(
    ("clue", "digits", "is_given"),
    [
        (rule("givens", digits={"r1c1": 3}), {3}, True),
        (rule("pencil-marks", marks={"r1c1": [1, 3]}), {1, 3}, True),
        (rule("odd", cells=["r1c1"]), {1, 3}, False),
        (rule("all-of", rules=[rule("givens", digits={"r1c1": 3})]), {3}, True),
    ],
)
def test_a_certificate_rests_only_on_digits_that_the_setter_wrote(clue, digits, is_given):
    def digits_left(level):
        return set(presolve(Layout(4), [clue], level, Deadline()).domains[Cell(1, 1)])

    assert digits_left(True) == digits
    assert digits_left("givens") == (digits if is_given else {1, 2, 3, 4})
