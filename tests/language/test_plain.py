"""The plain evaluator gives every expression the value that the language's description says."""

import pytest

from encoders import limits
from encoders.language import vocabulary
from encoders.language.checking import check
from encoders.language.expression import ExpressionError
from encoders.language.parsing import parse, parse_definition
from encoders.language.plain import evaluation, geometry
from encoders.language.scope import Scope
from encoders.model.layout import Layout
from encoders.model.solution import Solution
from tests.language import meanings
from tests.language.meanings import BINDINGS, SCOPE, SOLUTION, cells
from tests.language.test_mistakes import underlined


def value_of(text, scope=SCOPE, solution=SOLUTION):
    check(parse(text), scope, BINDINGS)
    return evaluation.evaluate(parse(text), scope, BINDINGS, solution)


def holds(text):
    check(parse(text), SCOPE, BINDINGS)
    return evaluation.holds(parse(text), SCOPE, BINDINGS, SOLUTION)


def scope_of(definitions):
    parsed = [parse_definition(heading, body) for heading, body in definitions.items()]
    return Scope(SCOPE.layout, {definition.name: definition for definition in parsed})


def test_every_built_in_name_has_a_meaning():
    assert evaluation.FUNCTIONS.keys() == vocabulary.FUNCTIONS.keys()
    assert tuple(geometry.LISTS) == vocabulary.LISTS


@pytest.mark.parametrize("text", meanings.TRUE)
def test_what_is_true(text):
    assert holds(text) is True


@pytest.mark.parametrize("text", meanings.FALSE)
def test_what_is_false(text):
    assert holds(text) is False
    assert text == "U" or value_of(text) == 0


@pytest.mark.parametrize("text", meanings.UNDEFINED)
def test_what_is_undefined(text):
    assert value_of(text) is None


@pytest.mark.parametrize(("text", "number"), meanings.NUMBERS.items())
def test_numbers(text, number):
    assert value_of(text) == number


@pytest.mark.parametrize(("text", "written_out"), meanings.LISTS.items())
def test_lists(text, written_out):
    assert value_of(text) == value_of(written_out)


@pytest.mark.parametrize(("text", "advice", "place"), meanings.MISTAKES)
def test_a_mistake_is_underlined_and_explained(text, advice, place):
    with pytest.raises(ExpressionError) as caught:
        holds(text)
    assert advice in str(caught.value)
    assert underlined(str(caught.value)) == place


def test_cells_in_no_box():
    layout = Layout(1, 4, boxes=[cells("r1c1")])
    scope, solution = Scope(layout), Solution(layout, ((1, 2, 3, 4),))
    assert value_of("[r1c2.box, box(r1c2), r1c1.box]", scope, solution) == [None, None, 1]
    assert value_of("[len(s) for s in stretches(grid)]", scope, solution) == [1, 3]


def test_own_names_hide_built_in_ones_and_loop_variables_hide_those():
    scope = scope_of({"grid": "7", "sum(xs)": "8", "r1c1": "9", "outer": "grid"})
    assert value_of("[grid, sum([]), r1c1] + [grid + outer for grid in [10]]", scope) == [7, 8, 9, 17]


def test_a_definition_is_worked_out_once_for_equal_arguments():
    fourfold = {f"f{n}(xs)": f"sum(f{n - 1}(xs[:]) for x in xs)" for n in range(1, 14)}
    assert value_of("f13(digits)", scope_of({"f0(xs)": "1", **fourfold})) == 4**13


@pytest.mark.parametrize(
    "text",
    [
        "10 ** 100",
        "9 ** 9 ** 9 ** 9",
        "10 ** 60 * 10 ** 60",
        "product(range(1, 200))",
        "number(range(200))",
        "range(10 ** 99)",
        "range(150000) + range(150000)",
        "windows(range(10000), 5000)",
        "combinations(range(100), 50)",
        "[len(range(100000)) for x in range(100000)]",
    ],
)
def test_what_is_too_large_is_refused(text):
    with pytest.raises(ExpressionError, match="too large"):
        value_of(text)


@pytest.mark.parametrize(
    "text", ["[1 for a in grid for b in grid for c in grid for d in grid if 0]", "f(f(f(f(f(f(1)))))) == []"]
)
def test_too_many_steps_are_refused(text, monkeypatch):
    monkeypatch.setattr(limits, "UNROLLED_STEPS", 10_000)
    with pytest.raises(ExpressionError, match="80,000 steps"):
        value_of(text, scope_of({"f(x)": "[x for c in grid]"}))


def test_lists_nested_too_deeply_are_refused():
    scope = scope_of({"f(x)": "[" * 50 + "x" + "]" * 50})
    with pytest.raises(ExpressionError, match="levels of lists"):
        value_of("f(" * 40 + "1" + ")" * 40 + " == []", scope)
