"""The built-in tests of a list of digits, such as `distinct` and `renban`."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from encoders.language.plain.geometry import cut_at_box_borders
from encoders.language.plain.values import Reader, Value, gives_truth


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
    return all(b == a + 1 for a, b in pairwise(sorted(read.numbers(xs))))


@gives_truth
def _nabner(read: Reader, xs: Value) -> bool:
    return all(b > a + 1 for a, b in pairwise(sorted(read.numbers(xs))))


@gives_truth
def _whisper(read: Reader, xs: Value, gap: Value) -> bool:
    least = read.number(gap)
    return all(abs(a - b) >= least for a, b in pairwise(read.numbers(xs)))


@gives_truth
def _entropic(read: Reader, xs: Value) -> bool:
    _, middle, _ = read.layout.thirds
    return _differ_within_three([_third(number, middle) for number in read.numbers(xs)])


@gives_truth
def _modular(read: Reader, xs: Value) -> bool:
    return _differ_within_three([number % 3 for number in read.numbers(xs)])


@gives_truth
def _region_sum(read: Reader, xs: Value) -> bool:
    stretches = cut_at_box_borders(read.layout, read.places(xs))
    return len({sum(read.solution.digits(stretch)) for stretch in stretches}) <= 1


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
}
