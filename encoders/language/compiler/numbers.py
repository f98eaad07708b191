"""Arithmetic on integers that may be fixed or not. Nothing here is ever undefined: see `values` for that."""

from collections.abc import Iterable, Sequence
from math import gcd

from encoders import limits
from encoders.core.terms import Int
from encoders.errors import InputError
from encoders.language.compiler.nodes import (
    Cases,
    Claim,
    Indicator,
    Ladder,
    Linear,
    Not,
    Operation,
    Operator,
    Sum,
    Truth,
    Unknown,
    Variable,
)
from encoders.language.compiler.truths import any_of, as_test, both, negation, opposite
from encoders.language.compiler.workspace import current_board, shared, spend
from encoders.model.cell import Cell

_TOO_GREAT = 10**limits.NUMBER_DIGITS
_WIDEST_DIVIDEND = 500


def of_variable(variable: Variable) -> Linear:
    return Linear(0, ((variable, 1),))


def of_integer(integer: Int, cell: Cell | None = None) -> Linear:
    """An integer that the formula has already."""
    if len(integer.values) == 1:
        return Linear(integer.values[0])
    return of_variable(shared(Unknown, integer, cell))


def digit_of(cell: Cell) -> Linear:
    return of_integer(current_board()[cell], cell)


def of_truth(truth: Truth) -> Linear:
    """1 or 0."""
    return Linear(int(truth)) if isinstance(truth, bool) else of_variable(indicator(truth))


def indicator(claim: Claim) -> Indicator:
    if test := as_test(claim):
        return shared(Indicator, claim, *test)
    if isinstance(claim, Not):
        return shared(Indicator, claim, indicator(claim.claim), frozenset([0]))
    return shared(Indicator, claim, None, frozenset())


def weighted_sum(parts: Iterable[tuple[int, Linear]]) -> Linear:
    constant = 0
    weights: dict[Variable, int] = {}
    for factor, part in parts:
        constant += factor * part.constant
        for variable, weight in part.terms:
            weights[variable] = weights.get(variable, 0) + factor * weight
    spend(len(weights))
    terms = [(variable, checked(weight)) for variable, weight in weights.items() if weight != 0]
    return Linear(checked(constant), tuple(sorted(terms, key=lambda term: term[0].serial)))


def total(parts: Iterable[Linear]) -> Linear:
    return weighted_sum((1, part) for part in parts)


def difference(left: Linear, right: Linear) -> Linear:
    return weighted_sum([(1, left), (-1, right)])


def count(truths: Iterable[Truth]) -> Linear:
    return total(map(of_truth, truths))


def as_one_term(number: Linear) -> Linear:
    """The same number, as a constant plus a multiple of one variable. `2a - 2b + 1` is `1 + 2 * (a - b)`."""
    if len(number.terms) < 2:
        return number
    factor = gcd(*[weight for _, weight in number.terms])
    if number.terms[0][1] < 0:
        factor = -factor
    terms = tuple([(variable, weight // factor) for variable, weight in number.terms])
    return Linear(number.constant, ((shared(Sum, terms), factor),))


def possible_values(number: Linear) -> list[int]:
    return sorted(as_one_term(number).list_values())


def spread(number: Linear) -> int:
    """How far apart its bounds are. This is quick to find, however many values lie between."""
    low, high = number.bounds
    return high - low


def cases(options: Sequence[tuple[Truth, Linear]]) -> Linear:
    """The number of the option whose truth holds. At most one does; if none does, the result is arbitrary."""
    conditions: dict[Linear, list[Truth]] = {}
    for condition, number in options:
        conditions.setdefault(number, []).append(condition)
    *others, last = conditions
    chosen = [(any_of(conditions[number]), number) for number in others]
    chosen.append((negation(any_of([condition for condition, _ in chosen])), last))
    for condition, number in chosen:
        if condition is True:
            return number
    open_options = [(condition, number) for condition, number in chosen if isinstance(condition, Claim)]
    if len(open_options) == 1:
        return open_options[0][1]
    if len(open_options) == 2:
        (condition, first), (_, second) = open_options
        if (gain := _gain(condition, difference(first, second))) is not None:
            return total([second, gain])
    return of_variable(shared(Cases, tuple([(indicator(claim), number) for claim, number in open_options])))


def _gain(condition: Claim, amount: Linear) -> Linear | None:
    """The amount where the condition holds and 0 elsewhere, if one indicator can say that."""
    match amount:
        case Linear(constant, ()) if constant > 0:
            return weighted_sum([(constant, of_truth(condition))])
        case Linear(constant, ()):
            return weighted_sum([(-constant, of_truth(opposite(condition))), (1, amount)])
        case Linear(0, ((Indicator(claim), weight),)):
            return weighted_sum([(weight, of_truth(both(condition, claim)))])
    return None


def either(condition: Truth, then: Linear, otherwise: Linear) -> Linear:
    return cases([(condition, then), (negation(condition), otherwise)])


def ladder(lowest: int, rungs: Iterable[tuple[int, Truth]]) -> Linear:
    """An integer, from its least value and a truth for "at least this" of each higher one, ascending."""
    levels, claims = [lowest], list[Claim]()
    for level, truth in rungs:
        if truth is False:
            break
        if truth is True:
            levels, claims = [level], []
        else:
            levels.append(level)
            claims.append(truth)
    if not claims:
        return Linear(levels[0])
    return of_variable(shared(Ladder, tuple(levels), tuple(claims)))


def operation(operator: Operator, left: Linear, right: Linear) -> Linear:
    """Where the operator is undefined, the result is arbitrary."""
    if not left.terms and not right.terms:
        return Linear(operator(left.constant, right.constant) or 0)
    return of_variable(shared(Operation, operator, as_one_term(left), as_one_term(right)))


def modulo(number: Linear, divisor: Linear) -> Linear:
    """A wide sum, such as a row read as a number, is reduced term by term, to avoid listing its values."""
    is_wide_sum = len(number.terms) > 1 and spread(number) > max(_WIDEST_DIVIDEND, 10 * divisor.constant)
    if divisor.terms or divisor.constant < 1 or not is_wide_sum:
        return operation(remainder, number, divisor)
    result = Linear(number.constant % divisor.constant)
    for variable, weight in number.terms:
        so_far = weighted_sum([(1, result), (weight % divisor.constant, of_variable(variable))])
        result = operation(remainder, so_far, divisor)
    return result


def multiply(left: Linear, right: Linear) -> Linear:
    for first, second in ((left, right), (right, left)):
        match first:
            case Linear(constant, ()):
                return weighted_sum([(constant, second)])
            case Linear(0, ((Indicator(claim), 1),)):
                return either(claim, second, Linear(0))
    return operation(times, left, right)


def times(left: int, right: int) -> int:
    return checked(left * right)


def quotient(left: int, right: int) -> int | None:
    return left // right if right != 0 else None


def remainder(left: int, right: int) -> int | None:
    return left % right if right != 0 else None


def power(base: int, exponent: int) -> int | None:
    if exponent < 0:
        return None
    if abs(base) > 1 and exponent > _TOO_GREAT.bit_length():
        raise _too_great()
    return checked(base**exponent)


def checked(number: int) -> int:
    if abs(number) >= _TOO_GREAT:
        raise _too_great()
    return number


def _too_great() -> InputError:
    return InputError(f"too large: the limit is {limits.NUMBER_DIGITS} digits in a number")
