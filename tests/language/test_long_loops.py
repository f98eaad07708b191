"""A long loop is worked out for all its rounds at once, and `all` or `any` of its literals is one node."""

import pytest

from encoders import Layout
from encoders.language.compiler import aggregates, rounds
from encoders.language.compiler.workspace import Workspace
from encoders.language.expression import ExpressionError
from encoders.language.parsing import parse_definition
from encoders.language.scope import Scope
from encoders.model.layers.shading import Shading
from tests.fuzz.expressions import trial_of
from tests.language import meanings
from tests.language.test_compiled import STATEMENTS
from tests.language.test_restatements import assert_exact, half_shaded, setting_of, with_every_value
from tests.support import backend_sweep

DEFINITIONS = {
    "moved(x, a, b)": "at(b.row + x.row - a.row, b.column + x.column - a.column)",
    "fits(a, b)": "all(inside(moved(x, a, b), shaded.area(b)) for x in shaded.area(a))",
    "is_lone(c)": "all(shaded(n) != shaded(c) for n in neighbours(c))",
    "first(a, b)": "a",
}
NO_COPIES = (
    "not any(len(shaded.area(a)) == len(shaded.area(b)) and fits(a, b)"
    " for a, b in combinations(grid, 2) if not inside(a, shaded.area(b)))"
)


pytestmark = pytest.mark.usefixtures("usual_limit")


@pytest.fixture
def every_loop_is_long(monkeypatch):
    monkeypatch.setattr(rounds, "FEWEST", 1)
    monkeypatch.setattr(aggregates, "_FEWEST_TO_KEEP_AS_PAIRS", 1)


def with_definitions(setting):
    definitions = {each.name: each for each in map(parse_definition, DEFINITIONS, DEFINITIONS.values())}
    layers = {layer.name: layer for layer in setting.layers}
    return setting._replace(scope=Scope(setting.base.layout, definitions, layers, {}))


@backend_sweep("native")
def test_every_shading_is_judged_as_the_evaluator_does(options, every_loop_is_long):
    statements = [
        NO_COPIES,
        "any(shaded(moved(x, r1c1, r1c2)) for x in shaded.area(r2c1))",
        "any(inside(x, shaded.area(r1c1)) for x in shaded.cells)",
        "all(shaded(x) for x in shaded.area(r1c2))",
        "any(shaded(x) for x in shaded.cells)",
        "all(not shaded(x) for x in shaded.cells)",
        "all(shaded(x) for x in shaded.area(at(1, r1c1 + 2)))",
        "all([[shaded(x) for x in shaded.area(r1c2)]][r1c1 - 1])",
        "any([[shaded(x) for x in shaded.cells]][r1c1 - 1])",
        "any(shaded(x) for x in grid[r1c1:] if x > 1)",
        "sum(fits(r1c1, b) for b in grid) == 2",
        "sum(is_lone(c) * -c for c in shaded.cells) < -1",
        "sum(first(2, x) for x in shaded.cells) == 4",
        "any(sum(rows[x.row - 1][: x.column]) == 4 for x in shaded.cells)",
        "any(layer(r1c1) for layer in [shaded, shaded])",
        "any(x == y + 1 for y in rows[0] for x in shaded.cells)",
        "any(x == y + 1 for y in shaded.cells for x in rows[0])",
    ]
    assert_exact(with_definitions(with_every_value(Shading("shaded"))), options, statements)


def test_loops_that_are_long_indeed():
    statements = ["fits(r1c1, r2c2)", "any(shaded(moved(x, r1c1, r4c4)) for x in shaded.area(r2c2))"]
    assert_exact(with_definitions(half_shaded()), {}, statements)


def test_meanings_and_mistakes_stay_the_same(every_loop_is_long):
    with trial_of(meanings.SETTING, {}) as trial:
        for statement in (text for table in STATEMENTS.values() for text in table if " for " in text):
            assert trial.difference(statement) is None, statement
        for text, *_ in meanings.MISTAKES:
            with pytest.raises(ExpressionError):
                trial.require(text, trial.encoder)


@pytest.mark.parametrize("body", ["x < 0 and x + digits", "x + digits if x < 0 else 0", "0 > x > x + digits"])
def test_a_part_that_every_round_skips_is_not_looked_at(body):
    with trial_of(meanings.SETTING, {}) as trial:
        assert trial.difference(f"any({body} for x in range(20))") is None


def test_every_two_areas_are_compared_within_few_steps_and_clauses():
    with trial_of(with_definitions(setting_of(Layout(6), Shading("shaded"), [])), {}) as trial:
        trial.require(NO_COPIES, trial.encoder)
        assert trial.board.shared(Workspace, None).steps < 100_000
        assert trial.encoder.size < 250_000
