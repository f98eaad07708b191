"""Comparisons of integers, each as the simplest claim that says it."""

from collections import Counter
from collections.abc import Sequence
from math import prod

from encoders.language.compiler import numbers
from encoders.language.compiler.nodes import (
    Cases,
    Indicator,
    Linear,
    Operation,
    Position,
    Product,
    Sum,
    Truth,
    Variable,
    Within,
)
from encoders.language.compiler.truths import all_of, any_of, atom, both, implies, negation, one_of, opposite
from encoders.language.compiler.workspace import remembered, shared

_LARGEST_FACTOR = 10_000


def equal(left: Linear, right: Linear) -> Truth:
    by_primes = _equal_by_primes(left, right)
    if by_primes is not None:
        return by_primes
    return within(numbers.difference(left, right), 0, 0)


def less(left: Linear, right: Linear) -> Truth:
    by_order = _less_by_order(left, right)
    if by_order is not None:
        return by_order
    return within(numbers.difference(right, left), low=1)


def at_least(number: Linear, value: int) -> Truth:
    return within(number, low=value)


def within(number: Linear, low: int | None = None, high: int | None = None) -> Truth:
    """Whether a number is at least `low` and at most `high`. None means no limit."""
    return remembered(_within, number, low, high)


def _within(number: Linear, low: int | None, high: int | None) -> Truth:
    number = numbers.as_one_term(number)
    least, most = number.bounds
    low = least if low is None else max(low, least)
    high = most if high is None else min(high, most)
    if low > high:
        return False
    if (low, high) == (least, most):
        return True
    [(variable, weight)] = number.terms
    low, high = low - number.constant, high - number.constant
    if weight < 0:
        weight, low, high = -weight, -high, -low
    rounded_up = -(-low // weight)
    return _variable_within(variable, rounded_up, high // weight)


def _variable_within(variable: Variable, low: int, high: int) -> Truth:
    if low > high:
        return False
    if isinstance(variable, Sum) and not variable.has_table:
        return _sum_within(variable, low, high)
    if isinstance(variable, Cases) and not variable.has_table and _has_sums(variable):
        # Comparing each sum needs far fewer clauses than making all its values into one integer.
        return all_of([implies(chosen.claim, within(value, low, high)) for chosen, value in variable.options])
    return one_of(variable, range(low, high + 1))


def _has_sums(cases: Cases) -> bool:
    return any(len(value.terms) > 1 for _, value in cases.options)


def _sum_within(total: Sum, low: int, high: int) -> Truth:
    least, most = total.bounds
    claims = [each.claim for each, weight in total.terms if isinstance(each, Indicator) and weight > 0]
    if len(claims) == len(total.terms):
        if high == 0:
            return negation(any_of(claims))
        if (low, high) == (1, most):
            return any_of(claims)
        if low == most:
            return all_of(claims)
    if low == least:
        return opposite(shared(Within, total, high + 1, most))
    return shared(Within, total, low, high)


def absolute(number: Linear) -> Linear:
    return numbers.either(at_least(number, 0), number, numbers.weighted_sum([(-1, number)]))


# Positions


def _less_by_order(left: Linear, right: Linear) -> Truth | None:
    """For two positions on one route. Either may be a choice among positions, such as the lower of two."""
    lefts, rights = _positions(left), _positions(right)
    if not lefts or not rights or len({position.route for _, position in lefts + rights}) > 1:
        return None
    return all_of([implies(both(is_a, is_b), _is_lower(a, b)) for is_a, a in lefts for is_b, b in rights])


def _positions(number: Linear) -> list[tuple[Truth, Position]]:
    """The positions that a number can be, each with the truth that it is. Empty for any other number."""
    options: list[tuple[Truth, Linear]] = [(True, number)]
    match number:
        case Linear(0, ((Cases() as cases, 1),)):
            options = [(chosen.claim, value) for chosen, value in cases.options]
    found = []
    for is_chosen, value in options:
        match value:
            case Linear(0, ((Position() as position, 1),)):
                found.append((is_chosen, position))
            case _:
                return []
    return found


def _is_lower(first: Position, second: Position) -> Truth:
    """The position that was compared most is the landmark, so that comparing many with one needs only one."""
    route, one, other = first.route, first.place, second.place
    if one == other:
        return False
    compared: Counter[Position] = remembered(Counter)
    compared.update([first, second])
    if (-compared[first], first.serial) < (-compared[second], second.serial):
        return both(atom(route.on[other]), negation(atom(route.up_to(one)[other])))
    return both(atom(route.on[other]), implies(atom(route.on[one]), atom(route.up_to(other)[one])))


# Products


def product(factors: Sequence[Linear]) -> Linear:
    multiplied = Linear(1)
    for factor in factors:
        multiplied = numbers.multiply(multiplied, factor)
    open_factors = [factor for factor in factors if factor.terms]
    if len(open_factors) < 3 or not multiplied.terms or not all(map(_can_be_factorised, factors)):
        return multiplied
    single_terms = tuple(map(numbers.as_one_term, factors))
    return numbers.of_variable(shared(Product, single_terms, numbers.as_one_term(multiplied)))


def _can_be_factorised(number: Linear) -> bool:
    low, high = number.bounds
    return low >= 0 and high <= _LARGEST_FACTOR


def _equal_by_primes(left: Linear, right: Linear) -> Truth | None:
    """Equalities such as `product(a) == 36`, `product(a) == product(b)` and `product(a) % 8 == 0`."""
    for first, second in ((left, right), (right, left)):
        match first, second:
            case Linear(0, ((Product(factors), 1),)), Linear(0, ((Product(others), 1),)):
                return _same_product(factors, others)
            case Linear(0, ((Product(factors), 1),)), Linear(value, ()):
                return value >= 0 and _same_product(factors, [second])
            case Linear(0, ((Operation(numbers.remainder, dividend, divisor), 1),)), Linear(0, ()):
                return _divides(divisor, dividend)
    return None


def _same_product(factors: Sequence[Linear], others: Sequence[Linear]) -> Truth:
    primes = _primes_of(factors if not others[0].terms and len(others) == 1 else [*factors, *others])
    if not all(_is_made_of(other.constant, primes) for other in others if not other.terms):
        return False
    same_primes = all_of([equal(_exponent(prime, factors), _exponent(prime, others)) for prime in primes])
    is_zero, other_is_zero = _has_zero(factors), _has_zero(others)
    neither = both(negation(is_zero), negation(other_is_zero))
    return any_of([both(is_zero, other_is_zero), both(neither, same_primes)])


def _divides(divisor: Linear, dividend: Linear) -> Truth | None:
    match divisor, dividend:
        case Linear(value, ()), Linear(0, ((Product(factors), 1),)) if value > 0:
            primes = _primes_of(factors)
            enough = [at_least(_exponent(prime, factors), _times_in(value, prime)) for prime in primes]
            return any_of([_has_zero(factors), all_of([_is_made_of(value, primes), *enough])])
    return None


def _has_zero(factors: Sequence[Linear]) -> Truth:
    return any_of([within(factor, 0, 0) for factor in factors])


def _exponent(prime: int, factors: Sequence[Linear]) -> Linear:
    return numbers.total([numbers.operation(_times_in, factor, Linear(prime)) for factor in factors])


def _primes_of(factors: Sequence[Linear]) -> list[int]:
    """The primes that divide any value of any of the factors."""
    primes = set()
    for value in {value for factor in factors for value in factor.list_values()}:
        divisor = 2
        while value > 1:
            if divisor * divisor > value:
                divisor = value
            if value % divisor == 0:
                primes.add(divisor)
                value //= divisor
            else:
                divisor += 1
    return sorted(primes)


def _times_in(value: int, prime: int) -> int:
    """How often a prime divides a value. For 0 the answer is 0."""
    found = 0
    while value != 0 and value % prime == 0:
        value //= prime
        found += 1
    return found


def _is_made_of(value: int, primes: Sequence[int]) -> bool:
    return value == 0 or value == prod(prime ** _times_in(value, prime) for prime in primes)
