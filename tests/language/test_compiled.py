"""The compiler gives the expressions of `meanings.py` the same values as the plain evaluator."""

import pytest

from encoders.language.expression import ExpressionError
from tests.fuzz.expressions import trial_of
from tests.language import meanings
from tests.support import sweep

STATEMENTS = {
    "true": meanings.TRUE,
    "false": meanings.FALSE,
    "undefined": [f"({text}) == ({text})" for text in meanings.UNDEFINED],
    "numbers": [f"({text}) == {number}" for text, number in meanings.NUMBERS.items()],
    "lists": [f"{text} == {written_out}" for text, written_out in meanings.LISTS.items()],
}


@pytest.mark.parametrize("table", sweep(STATEMENTS, quick=["true", "false", "undefined", "numbers"]))
def test_the_formula_agrees_with_the_evaluator(table, usual_limit):
    with trial_of(meanings.SETTING, {}) as trial:
        differences = {statement: trial.difference(statement) for statement in STATEMENTS[table]}
    assert {statement: what for statement, what in differences.items() if what} == {}


def test_the_compiler_refuses_the_mistakes_that_the_evaluator_does():
    with trial_of(meanings.SETTING, {}) as trial:
        for text, *_ in meanings.MISTAKES:
            with pytest.raises(ExpressionError):
                trial.require(text, trial.encoder)
