"""The ready tests of a list, such as `renban`. Each is false if it reads anything undefined."""

from collections.abc import Callable
from itertools import combinations, pairwise
from math import isqrt

from encoders.language.compiler import aggregates, comparing, geometry, lines, lists, numbers
from encoders.language.compiler.aggregates import FEW_VALUES, Counted, numbers_in
from encoders.language.compiler.nodes import Claim, Different, Linear, Truth, Unknown
from encoders.language.compiler.truths import all_of, any_of, both, implies, negation
from encoders.language.compiler.values import Items, Value, as_items, as_number, listing
from encoders.language.compiler.workspace import current_board, shared, spend

_MOST_TO_COMPARE_IN_PAIRS = 6


def distinct(value: Value) -> Truth:
    items = as_items(value)
    if not _is_value_by_value(items):
        return _every_two(items, lambda a, b: negation(lists.equal(a, b)))
    counted = numbers_in(items)
    occurrences = aggregates.occurrences(counted)
    parts = [comparing.within(numbers.count(ways), high=1) for ways in occurrences.values()]
    if items.is_fixed and len(occurrences) == len(counted):
        parts += map(any_of, occurrences.values())  # This follows, but a solver would be slow to see it.
    truth = all_of(parts)
    unknowns = _as_unknowns(counted)
    if unknowns and isinstance(truth, Claim):
        truth = shared(Different, unknowns, truth)
    return both(items.wholly_defined, truth)


def _as_unknowns(counted: Counted) -> tuple[Unknown, ...] | None:
    """The numbers as integers of the formula, if they are surely in the list and no more than that."""
    unknowns = []
    for entry in counted:
        match entry:
            case (True, Linear(0, ((Unknown() as unknown, 1),))):
                unknowns.append(unknown)
            case _:
                return None
    return tuple(unknowns)


def _is_value_by_value(items: Items) -> bool:
    """Whether a test of the items is smaller with a part for each value than with one for each two items."""
    if any(isinstance(item, Items) for _, item in items.entries):
        return False
    each = [number for _, number in numbers_in(items)]
    if len(each) <= _MOST_TO_COMPARE_IN_PAIRS and any(len(number.terms) > 1 for number in each):
        return False
    return all(numbers.spread(number) <= FEW_VALUES for number in each)


def _every_two(items: Items, test: Callable[[Value, Value], Truth]) -> Truth:
    spend(len(items.entries) ** 2)
    parts = [items.wholly_defined]
    for (first_is_in, first), (second_is_in, second) in combinations(items.entries, 2):
        if (present := both(first_is_in, second_is_in)) is not False:
            parts.append(implies(present, test(first, second)))
    return all_of(parts)


def _each_with_the_next(items: Items, test: Callable[[Linear, Linear], Truth], apart: int = 1) -> Truth:
    numbers_in(items)  # A list of lists is a mistake, however short it is.
    parts = [items.wholly_defined]
    for present, window in lists.successive(items, apart + 1):
        parts.append(implies(present, test(as_number(window[0]).value, as_number(window[-1]).value)))
    return all_of(parts)


def alike(value: Value) -> Truth:
    items = as_items(value)
    if items.is_fixed:
        each = [item for _, item in items.entries]
        return all_of([items.wholly_defined, *[lists.equal(a, b) for a, b in pairwise(each)]])
    if not _is_value_by_value(items):
        return _every_two(items, lists.equal)
    # No value divides the numbers into some that reach it and some that do not.
    counted = numbers_in(items)
    are_sums = any(len(each.terms) > 1 for _, each in counted)
    parts = [items.wholly_defined]
    for limit in sorted({value for _, each in counted for value in numbers.possible_values(each)}):
        tests = [
            (present, comparing.within(each, limit, None if are_sums else limit)) for present, each in counted
        ]
        one_passes = any_of([both(present, passes) for present, passes in tests])
        parts.append(implies(one_passes, all_of([implies(present, passes) for present, passes in tests])))
    return all_of(parts)


def increasing(value: Value) -> Truth:
    return _each_with_the_next(as_items(value), comparing.less)


def palindrome(value: Value) -> Truth:
    items = as_items(value)
    return both(items.wholly_defined, lists.equal(items, lists.reverse(items)))


def whisper(value: Value, gap: Value) -> Truth:
    least = as_number(gap)

    def far_apart(first: Linear, second: Linear) -> Truth:
        return negation(comparing.less(comparing.absolute(numbers.difference(first, second)), least.value))

    return both(least.defined, _each_with_the_next(as_items(value), far_apart))


def renban(value: Value) -> Truth:
    """The different values make one run: at most one of them lacks the value just below it."""
    items = lines.without_repeats(value)
    found = aggregates.presence(numbers_in(items))
    starts = [both(present, negation(found.get(each - 1, False))) for each, present in found.items()]
    parts = [distinct(items), comparing.within(numbers.count(starts), high=1)]
    if len(found) <= FEW_VALUES:
        # This follows, but a solver would be slow to see it.
        too_far = [(low, high) for low, high in combinations(found, 2) if high - low >= len(items.entries)]
        parts += [negation(both(found[low], found[high])) for low, high in too_far]
    return all_of(parts)


def nabner(value: Value) -> Truth:
    items = lines.without_repeats(value)
    found = aggregates.presence(numbers_in(items))
    neighbours = [both(present, found.get(each + 1, False)) for each, present in found.items()]
    return both(distinct(items), negation(any_of(neighbours)))


def prime(value: Value) -> Truth:
    held = as_number(value)
    spend(isqrt(max(0, held.value.bounds[1])))
    return both(held.defined, comparing.at_least(numbers.operation(_is_prime_from, held.value, Linear(2)), 1))


def _is_prime_from(number: int, divisor: int) -> int:
    """1 if the number's least divisor, from this one up, is the number itself. Otherwise 0."""
    while divisor * divisor <= number:
        if number % divisor == 0:
            return 0
        divisor += 1
    return int(number >= divisor)


def entropic(value: Value) -> Truth:
    _, middle, high = current_board().layout.thirds

    def third(number: Linear) -> Linear:
        return numbers.count(
            [comparing.at_least(number, middle.start), comparing.at_least(number, high.start)]
        )

    return _cycles(value, third)


def modular(value: Value) -> Truth:
    return _cycles(value, lambda number: numbers.operation(numbers.remainder, number, Linear(3)))


def _cycles(value: Value, sort: Callable[[Linear], Linear]) -> Truth:
    items = lines.with_every_triple(value)

    def differ(first: Linear, second: Linear) -> Truth:
        return negation(comparing.equal(sort(first), sort(second)))

    return both(_each_with_the_next(items, differ), _each_with_the_next(items, differ, apart=2))


def region_sum(value: Value) -> Truth:
    pieces = geometry.stretches(value)
    return alike(
        listing([(present, aggregates.total(piece)) for present, piece in pieces.entries], pieces.defined)
    )
