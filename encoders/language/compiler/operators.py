"""Arithmetic and comparisons on values, with the rules for what is undefined."""

import ast

from encoders.errors import InputError
from encoders.language.compiler import aggregates, comparing, figures, geometry, lists, numbers
from encoders.language.compiler.nodes import Linear, Truth
from encoders.language.compiler.truths import all_of, both, negation
from encoders.language.compiler.values import (
    UNDEFINED,
    Items,
    Number,
    Value,
    as_number,
    number,
    wholly_defined,
)
from encoders.model.cell import Cell


def calculate(operator: ast.operator, left: Value, right: Value) -> Value:
    if isinstance(operator, ast.Add) and (isinstance(left, Items) or isinstance(right, Items)):
        if not all(isinstance(side, Items) or side is UNDEFINED for side in (left, right)):
            raise InputError("a list can be added only to another list; to add its items up, write sum(...)")
        return lists.joined(left, right)
    first, second = as_number(left), as_number(right)
    defined = both(first.defined, second.defined)
    if defined is False:
        return UNDEFINED
    value, is_possible = _calculate(operator, first.value, second.value)
    return number(value, both(defined, is_possible))


def _calculate(operator: ast.operator, left: Linear, right: Linear) -> tuple[Linear, Truth]:
    """The result, and where the operator has one."""
    match operator:
        case ast.Add():
            return numbers.total([left, right]), True
        case ast.Sub():
            return numbers.difference(left, right), True
        case ast.Mult():
            return numbers.multiply(left, right), True
        case ast.Pow():
            return numbers.operation(numbers.power, left, right), comparing.at_least(right, 0)
    is_possible = negation(comparing.within(right, 0, 0))
    if isinstance(operator, ast.Mod):
        return numbers.modulo(left, right), is_possible
    return numbers.operation(numbers.quotient, left, right), is_possible


def signed(sign: int, value: Value) -> Value:
    held = as_number(value)
    return number(numbers.weighted_sum([(sign, held.value)]), held.defined)


def absolute(value: Value) -> Value:
    held = as_number(value)
    return number(comparing.absolute(held.value), held.defined)


def compare(operator: ast.cmpop, left: Value, right: Value) -> Truth:
    """A comparison that reads anything undefined is false, and so is its opposite."""
    return all_of([_compare(operator, left, right), wholly_defined(left), wholly_defined(right)])


def _compare(operator: ast.cmpop, left: Value, right: Value) -> Truth:
    left = _counted_beside(left, right)
    right = _counted_beside(right, left)
    match operator:
        case ast.Eq():
            return _equal(left, right)
        case ast.NotEq():
            return negation(_equal(left, right))
        case ast.In():
            return aggregates.contains(right, left)
        case ast.NotIn():
            return negation(aggregates.contains(right, left))
        case ast.Is():
            return geometry.same_cell(left, right)
        case ast.IsNot():
            return negation(geometry.same_cell(left, right))
    first, second = as_number(left).value, as_number(right).value
    if isinstance(operator, ast.Gt | ast.LtE):
        first, second = second, first
    is_less = comparing.less(first, second)
    return is_less if isinstance(operator, ast.Lt | ast.Gt) else negation(is_less)


def _counted_beside(value: Value, other: Value) -> Value:
    """A length that is only compared with a number may stop counting past that. Any other value is kept."""
    if isinstance(value, Number) and value.length_of and isinstance(other, int | Cell | Number):
        return value._replace(value=value.length_of.size_beside(as_number(other).value))
    return value


def _equal(left: Value, right: Value) -> Truth:
    as_rectangle = figures.equal_as_rectangle(left, right)
    return lists.equal(left, right) if as_rectangle is None else as_rectangle
