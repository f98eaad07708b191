"""What a setter is told about an expression that cannot be right."""

import pytest

from encoders.errors import InputError
from encoders.language.checking import check, check_definitions
from encoders.language.parsing import parse, parse_definition
from encoders.language.scope import Scope
from encoders.model.layout import Layout


def complaint(text, definitions=(), layout=None):
    with pytest.raises(InputError) as caught:
        _check(text, dict(definitions), layout or Layout(4))
    return str(caught.value)


def _check(text, definitions, layout):
    parsed = [parse_definition(heading, body) for heading, body in definitions.items()]
    scope = Scope(layout, {definition.name: definition for definition in parsed})
    check_definitions(scope)
    check(parse(text), scope)


def underlined(message):
    *_, line, carets = message.split("\n")
    return "".join(letter for letter, mark in zip(line, carets, strict=False) if mark == "^")


@pytest.mark.parametrize(
    ("text", "advice", "place"),
    [
        ("r1c1 = 1", "write ==", "="),
        ("r1c1 ≥ 1", "write >=", "≥"),
        ("r1c1 > 1 && r1c2 > 1", "write 'and'", "&&"),
        ("r1c1 / 2 == 1", "write //", "r1c1 / 2"),
        ("r1c1 > 1.5", "whole numbers", "1.5"),
        ("r1c1 == 'one'", "quotes", "'one'"),
        ("sum(rows[0] == 10", "no partner", "("),
        ("r1c1 == 1, r1c2 == 2", "'and'", "r1c2 == 2"),
        ("c > 1 for c in grid", "all(...)", "c > 1 for c in grid"),
        ("2r1c1 == 4", "write *", "2r1c1"),
        ("summ(rows[0]) == 10", "did you mean 'sum'", "summ"),
        ("sum(neighbors(r1c1)) == 3", "did you mean 'neighbours'", "neighbors"),
        ("r1c1.colum == 1", "did you mean 'column'", "r1c1.colum"),
        ("r5c1 == 1", "off the 4x4 grid", "r5c1"),
        ("sum(r1c1, r1c2) == 3", "takes 1 argument, not 2", "sum"),
        ("sum(r1c1-r1c4) == 10", "- subtracts", "sum(r1c1-r1c4)"),
        ("sum([r1c1-r1c4]) == 10", "- subtracts", "r1c1-r1c4"),
        ("3 in [r1c1-r1c4-r4c4]", "- subtracts", "r1c1-r1c4-r4c4"),
        ("all(renban(g) for g in [[r1c1-r1c2], rows[1]])", "- subtracts", "r1c1-r1c2"),
        ("r1c1 is even", "x % 2 == 0", "even"),
        ("decreasing(rows[0])", "increasing(reversed(xs))", "decreasing"),
        ("r1c1.digit == 1", "means its digit", "r1c1.digit"),
        ("total(rows[0]) == 10", "did you mean 'sum'", "total"),
        ("rows(1)", "not a function", "rows"),
        ("shaded(r1c1)", 'kind = "shading"', "shaded"),
        ("all(  # größer\n    größe > 1 and é\n for größe in grid)", "unknown name", "é"),
    ],
)
def test_a_mistake_is_underlined_and_explained(text, advice, place):
    message = complaint(text)
    assert advice in message
    assert underlined(message) == place


def test_a_name_that_hides_a_function_is_said_to():
    assert "hides the function sum" in complaint("sum(rows[0]) == 10", {"sum": "10"})


def test_a_circle_of_definitions_is_spelt_out():
    assert "ping uses pong uses ping" in complaint("True", {"ping": "pong + 1", "pong": "ping - 1"})


def test_a_definition_does_not_see_the_clue():
    assert "only through its arguments" in complaint("True", {"first": "cells[0]"})


def test_boxes_need_a_layout_that_has_some():
    assert "needs boxes" in complaint("len(boxes) > 0", layout=Layout(5))


@pytest.mark.parametrize(
    "text", ["1" * 101, "1" * 9000, "-" * 9000 + "1", "1+" * 4000 + "1", "[" * 300 + "]" * 300, " " * 10_001]
)
def test_an_expression_past_a_limit_is_refused(text):
    assert complaint(text).startswith("too large")


def test_a_long_line_is_cut_around_the_mistake():
    message = complaint("r1c1 + " * 60 + "oops" + " + r1c1" * 30)
    assert underlined(message) == "oops"
    assert len(message) < 400
