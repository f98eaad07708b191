"""The built-in tests of a list of digits, such as `distinct` and `renban`."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from math import isqrt

from encoders.language.plain.geometry import stretches_of
from encoders.language.plain.values import Line, Reader, Value, gives_truth


@gives_truth
def _distinct(read: Reader, xs: Value) -> bool:
    items = read.comparable(read.items(xs))
    return len(set(items)) == len(items)


@gives_truth
def _alike(read: Reader, xs: Value) -> bool:
    return len(set(read.comparable(read.items(xs)))) <= 1


@gives_truth
def _palindrome(read: Reader, xs: Value) -> bool:
    items = read.comparable(read.items(xs))
    return items == items[::-1]


@gives_truth
def _increasing(read: Reader, xs: Value) -> bool:
    return all(a < b for a, b in pairwise(read.numbers(xs)))


@gives_truth
def _renban(read: Reader, xs: Value) -> bool:
    return all(b == a + 1 for a, b in pairwise(sorted(_each_cell_once(read, xs))))


@gives_truth
def _nabner(read: Reader, xs: Value) -> bool:
    return all(b > a + 1 for a, b in pairwise(sorted(_each_cell_once(read, xs))))


@gives_truth
def _whisper(read: Reader, xs: Value, gap: Value) -> bool:
    least = read.number(gap)
    return all(abs(a - b) >= least for a, b in pairwise(read.numbers(xs)))


@gives_truth
def _entropic(read: Reader, xs: Value) -> bool:
    _, middle, _ = read.layout.thirds
    return _differ_within_three([_third(number, middle) for number in _once_round(read, xs)])


@gives_truth
def _modular(read: Reader, xs: Value) -> bool:
    return _differ_within_three([number % 3 for number in _once_round(read, xs)])


@gives_truth
def _region_sum(read: Reader, xs: Value) -> bool:
    stretches = stretches_of(read, xs)
    return len({sum(read.solution.digits(stretch)) for stretch in stretches}) <= 1


@gives_truth
def _prime(read: Reader, x: Value) -> bool:
    number = read.number(x)
    if number < 2:
        return False
    read.spend(isqrt(number))
    return all(number % divisor for divisor in range(2, isqrt(number) + 1))


def _each_cell_once(read: Reader, xs: Value) -> list[int]:
    if isinstance(xs, Line):
        return read.solution.digits(sorted(set(read.cells(xs))))
    return read.numbers(xs)


def _once_round(read: Reader, xs: Value) -> list[int]:
    """The numbers in order, such that every three successive cells of a closed line are among them."""
    numbers = read.numbers(xs)
    if not isinstance(xs, Line) or not xs.is_closed:
        return numbers
    has_only_two_cells = len(numbers) == 3
    return numbers[:2] if has_only_two_cells else [*numbers, numbers[1]]


def _third(number: int, middle: range) -> int:
    if number < middle.start:
        return 0
    return 1 if number in middle else 2


def _differ_within_three(classes: list[int]) -> bool:
    return all(each not in classes[place + 1 : place + 3] for place, each in enumerate(classes))


FUNCTIONS: Mapping[str, Callable[..., Value]] = {
    "distinct": _distinct,
    "alike": _alike,
    "palindrome": _palindrome,
    "increasing": _increasing,
    "renban": _renban,
    "nabner": _nabner,
    "whisper": _whisper,
    "entropic": _entropic,
    "modular": _modular,
    "region_sum": _region_sum,
    "prime": _prime,
}
