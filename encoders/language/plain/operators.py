"""Arithmetic, comparisons, indices and slices."""

import ast
import operator
from collections.abc import Callable, Mapping

from encoders import limits
from encoders.errors import InputError
from encoders.language.plain.values import Reader, Value, bounded, gives_truth, too_many_digits

_ORDERS: Mapping[type[ast.cmpop], Callable[[int, int], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def calculate(read: Reader, sign: ast.operator, left: Value, right: Value) -> Value:
    if isinstance(sign, ast.Add) and isinstance(left, list):
        joined = left + read.items(right)
        read.make_room(len(joined))
        return joined
    a, b = read.number(left), read.number(right)
    match sign:
        case ast.Add():
            return bounded(a + b)
        case ast.Sub():
            return bounded(a - b)
        case ast.Mult():
            return bounded(a * b)
        case ast.FloorDiv():
            return None if b == 0 else a // b
        case ast.Mod():
            return None if b == 0 else a % b
        case _:
            return None if b < 0 else _power(a, b)


def _power(base: int, exponent: int) -> int:
    # Each four factors of 2 add more than one digit.
    if abs(base) >= 2 and exponent > 4 * limits.NUMBER_DIGITS:
        raise too_many_digits()
    return bounded(base**exponent)


@gives_truth
def compare(read: Reader, sign: ast.cmpop, left: Value, right: Value) -> bool:
    match sign:
        case ast.Eq() | ast.NotEq():
            one, other = read.comparable([left, right])
            return one == other if isinstance(sign, ast.Eq) else one != other
        case ast.In() | ast.NotIn():
            wanted, *items = read.comparable([left, *read.items(right)])
            return wanted in items if isinstance(sign, ast.In) else wanted not in items
        case ast.Is():
            return read.cell(left) == read.cell(right)
        case ast.IsNot():
            return read.cell(left) != read.cell(right)
        case _:
            return _ORDERS[type(sign)](read.number(left), read.number(right))


def item_at(read: Reader, xs: Value, index: Value) -> Value:
    items, place = read.items(xs), read.number(index)
    return items[place] if -len(items) <= place < len(items) else None


def sliced(read: Reader, xs: Value, start: int | None, stop: int | None, step: int | None) -> Value:
    """A bound is None if it was left out."""
    if step == 0:
        raise InputError("the step of a slice cannot be 0")
    part = read.items(xs)[start:stop:step]
    read.make_room(len(part))
    return part
