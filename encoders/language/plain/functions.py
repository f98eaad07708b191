"""The built-in functions of numbers and lists."""

from collections.abc import Callable, Mapping
from itertools import combinations, groupby, islice, pairwise

from encoders import limits
from encoders.errors import InputError
from encoders.language.plain.values import Line, Reader, Value, bounded, gives_truth, lists


def _abs(read: Reader, x: Value) -> Value:
    return abs(read.number(x))


@gives_truth
def _all(read: Reader, xs: Value) -> bool:
    return all(read.truths(xs))


@gives_truth
def _any(read: Reader, xs: Value) -> bool:
    return any(read.truths(xs))


def _len(read: Reader, xs: Value) -> Value:
    return len(read.items(xs))


def _sum(read: Reader, xs: Value) -> Value:
    return bounded(sum(read.numbers(xs)))


def _product(read: Reader, xs: Value) -> Value:
    product = 1
    for factor in read.numbers(xs):
        product = bounded(product * factor)
    return product


def _number(read: Reader, xs: Value) -> Value:
    number = 0
    for digit in read.numbers(xs):
        number = bounded(10 * number + digit)
    return number


def _min(read: Reader, *arguments: Value) -> Value:
    return min(_candidates(read, arguments), default=None)


def _max(read: Reader, *arguments: Value) -> Value:
    return max(_candidates(read, arguments), default=None)


def _candidates(read: Reader, arguments: tuple[Value, ...]) -> list[int]:
    """`min` and `max` take one list, or several numbers."""
    return read.numbers(arguments[0] if len(arguments) == 1 else list(arguments))


def _leading(read: Reader, xs: Value) -> Value:
    truths = read.truths(xs)
    return truths.index(False) if False in truths else len(truths)


def _range(read: Reader, *arguments: Value) -> Value:
    bounds = read.numbers(list(arguments))
    if len(bounds) == 3 and bounds[2] == 0:
        raise InputError("the step of a range cannot be 0")
    return list(islice(range(*bounds), limits.LIST_ITEMS + 1))  # One more is enough to be refused.


def _enumerate(read: Reader, xs: Value, start: Value = 0) -> Value:
    return lists(enumerate(read.items(xs), read.number(start)))


def _reversed(read: Reader, xs: Value) -> Value:
    return read.items(xs)[::-1]


def _zip(read: Reader, *arguments: Value) -> Value:
    columns = [read.items(argument) for argument in arguments]
    read.make_room(min(map(len, columns)), steps_each=len(columns))
    return lists(zip(*columns, strict=False))


def _sorted(read: Reader, xs: Value) -> Value:
    return [*sorted(read.numbers(xs))]


def _set(read: Reader, xs: Value) -> Value:
    return [*sorted(set(read.numbers(xs)))]


def _pairs(read: Reader, xs: Value) -> Value:
    return lists(pairwise(read.items(xs)))


def _windows(read: Reader, xs: Value, n: Value) -> Value:
    size = read.number(n)
    if size < 1:
        raise InputError("a window has at least 1 item")
    items = read.items(xs)
    count = max(0, len(items) - size + 1)
    read.make_room(count, steps_each=size)
    return [items[first : first + size] for first in range(count)]


def _combinations(read: Reader, xs: Value, n: Value) -> Value:
    size = read.number(n)
    if size < 0:
        raise InputError("a combination cannot have fewer than 0 items")
    items = read.items(xs)
    if size > len(items):
        return []
    read.spend(len(items))
    found: list[Value] = []
    for combination in islice(combinations(items, size), limits.LIST_ITEMS + 1):
        read.spend(size)
        found.append(list(combination))
    return found


def _runs(read: Reader, xs: Value, conditions: Value) -> Value:
    items, truths = read.items(xs), read.truths(conditions)
    if len(items) != len(truths):
        raise InputError(f"runs(...) needs one truth for each item, not {len(truths)} for {len(items)}")
    stretches = groupby(range(len(items)), key=lambda place: truths[place])
    return [[items[place] for place in places] for is_true, places in stretches if is_true]


def _pieces(read: Reader, xs: Value, conditions: Value) -> Value:
    items, cuts = read.items(xs), read.truths(conditions)
    if len(cuts) != max(len(items) - 1, 0):
        raise InputError(f"pieces(...) needs one truth for each step, not {len(cuts)} for {len(items)} items")
    starts = [0, *(place for place, is_cut in enumerate(cuts, 1) if is_cut)]
    found = [items[start:end] for start, end in pairwise([*starts, len(items)]) if start < end]
    if isinstance(xs, Line) and xs.is_closed:
        last = found.pop()[:-1]  # The first cell stands at both ends.
        if not found:
            found = [last]
        elif last:
            found = [*found[1:], last + found[0]]
    return lists(found)


def _between(read: Reader, xs: Value, a: Value, b: Value) -> Value:
    first, second = index(read, xs, a), index(read, xs, b)
    start, end = sorted([read.number(first), read.number(second)])
    return read.items(xs)[start + 1 : end]


def count(read: Reader, xs: Value, x: Value) -> Value:
    wanted, *items = read.comparable([x, *read.items(xs)])
    return items.count(wanted)


def index(read: Reader, xs: Value, x: Value) -> Value:
    wanted, *items = read.comparable([x, *read.items(xs)])
    return items.index(wanted) if wanted in items else None


FUNCTIONS: Mapping[str, Callable[..., Value]] = {
    "abs": _abs,
    "all": _all,
    "any": _any,
    "len": _len,
    "sum": _sum,
    "product": _product,
    "number": _number,
    "min": _min,
    "max": _max,
    "leading": _leading,
    "range": _range,
    "enumerate": _enumerate,
    "reversed": _reversed,
    "zip": _zip,
    "sorted": _sorted,
    "set": _set,
    "pairs": _pairs,
    "windows": _windows,
    "combinations": _combinations,
    "runs": _runs,
    "between": _between,
    "pieces": _pieces,
}
