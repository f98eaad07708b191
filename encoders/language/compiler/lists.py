"""Functions that pick from lists and rearrange them. Most do not read the items themselves."""

from collections.abc import Iterator, Sequence
from itertools import combinations as fixed_combinations, islice
from math import comb

from encoders.errors import InputError
from encoders.language.compiler import comparing, numbers
from encoders.language.compiler.nodes import Linear, Truth
from encoders.language.compiler.truths import all_of, any_of, both, implies, negation, same_truth
from encoders.language.compiler.values import (
    UNDEFINED,
    Items,
    Number,
    Value,
    as_constant,
    as_fixed_items,
    as_items,
    as_number,
    as_truth,
    choose,
    expect_items,
    fixed_list,
    listing,
    number,
    only_if,
    wholly_defined,
)
from encoders.language.compiler.workspace import spend


def length(value: Value) -> Value:
    items = as_items(value)
    result = number(items.size, items.defined)
    return result._replace(length_of=items) if isinstance(result, Number) else result


def positions(items: Items, cap: int) -> list[Linear]:
    """For each entry, how many of those before it are in the list. Counting stops at `cap`."""
    cap = min(cap, len(items.entries))
    found = []
    sure = 0
    reached: list[Truth] = []  # For each k from 1, whether k or more of the unsure entries are present.
    for present, _ in items.entries:
        found.append(numbers.ladder(min(sure, cap), enumerate(reached[: max(0, cap - sure)], sure + 1)))
        if present is True:
            sure += 1
        else:
            steps = zip([True, *reached], [*reached, False], strict=True)
            reached = [any_of([already, both(below, present)]) for below, already in islice(steps, cap)]
    return found


def item_at(value: Value, index: Value) -> Value:
    items = as_items(value)
    if items.is_fixed and isinstance(index, int):
        is_in_range = -len(items.entries) <= index < len(items.entries)
        return only_if(items.defined, items.entries[index][1]) if is_in_range else UNDEFINED
    wanted = as_number(index)
    options = _matching(items, wanted.value)
    if wanted.value.bounds[0] < 0:
        options += _matching(reverse(items), _mirrored(wanted.value))
    return only_if(both(items.defined, wanted.defined), choose(options))


def _matching(items: Items, index: Linear) -> list[tuple[Truth, Value]]:
    """Each entry, with the truth that it is at this index. A negative index matches none."""
    highest = index.bounds[1]
    if highest < 0:
        return []
    placed = zip(items.entries, positions(items, highest + 1), strict=True)
    return [(both(present, comparing.equal(position, index)), item) for (present, item), position in placed]


def _mirrored(index: Linear) -> Linear:
    """The index of the same item in the reversed list: 0 and -1 change places."""
    return numbers.difference(Linear(-1), index)


def sliced(value: Value, start: Value | None, stop: Value | None, step: Value | None) -> Value:
    items = as_items(value)
    stride = 1 if step is None else as_constant(step)
    if stride == 0:
        raise InputError("the step of a slice cannot be 0")
    if stride is None:
        return UNDEFINED
    if items.is_fixed and isinstance(start, int | None) and isinstance(stop, int | None):
        return listing(items.entries[start:stop:stride], items.defined)
    limits = [None if limit is None else as_number(limit) for limit in (start, stop)]
    defined = all_of([items.defined, *[limit.defined for limit in limits if limit]])
    first, last = [limit.value if limit else None for limit in limits]
    if stride < 0:
        items = reverse(items)
        first, last = first and _mirrored(first), last and _mirrored(last)
    entries = _between(items, first, last, abs(stride))
    return listing(entries, defined, items.is_unbroken and abs(stride) == 1)


def _between(items: Items, start: Linear | None, stop: Linear | None, step: int) -> list[tuple[Truth, Value]]:
    def from_the_front(index: Linear) -> Linear:
        return numbers.either(comparing.at_least(index, 0), index, numbers.total([index, items.size]))

    if start is None and stop is None and step == 1:
        return list(items.entries)
    start = from_the_front(start or Linear(0))
    stop = stop and from_the_front(stop)
    entries = []
    for (present, item), position in zip(items.entries, positions(items, len(items.entries)), strict=True):
        conditions = [present, negation(comparing.less(position, start))]
        if stop:
            conditions.append(comparing.less(position, stop))
        if step > 1:
            first = numbers.either(comparing.at_least(start, 0), start, Linear(0))
            offset = numbers.operation(numbers.remainder, numbers.difference(position, first), Linear(step))
            conditions.append(comparing.within(offset, 0, 0))
        entries.append((all_of(conditions), item))
    return entries


def reverse(value: Value) -> Items:
    items = as_items(value)
    return listing(reversed(items.entries), items.defined, items.is_unbroken)


def joined(first: Value, second: Value) -> Items:
    left, right = as_items(first), as_items(second)
    return listing(left.entries + right.entries, both(left.defined, right.defined))


def closed_up(items: Items, most: int) -> list[tuple[Truth, Value]]:
    """The list's first `most` places. Each has the truth that the list is that long, and its item."""
    if items.is_fixed:
        return list(items.entries[:most])
    placed = list(zip(items.entries, positions(items, most), strict=True))
    places = []
    for index in range(min(most, len(placed))):
        options = [
            (both(present, comparing.within(at, index, index)), item) for (present, item), at in placed
        ]
        places.append((any_of([chosen for chosen, _ in options]), choose(options)))
    return places


def equal(left: Value, right: Value) -> Truth:
    """Whether two numbers or two lists are equal. Where they are not wholly defined, it is arbitrary."""
    spend(1)
    if not isinstance(left, Items) and not isinstance(right, Items):
        return comparing.equal(as_number(left).value, as_number(right).value)
    first, second = as_items(left), as_items(right)
    most = min(len(first.entries), len(second.entries)) + 1
    firsts, seconds = closed_up(first, most), closed_up(second, most)
    shared = list(zip(firsts, seconds, strict=False))
    same_length = [same_truth(one, other) for (one, _), (other, _) in shared]
    same_length += [negation(present) for present, _ in firsts[len(shared) :] + seconds[len(shared) :]]
    if all_of(same_length) is False:
        return False
    return all_of([*same_length, *[implies(present, equal(a, b)) for (present, a), (_, b) in shared]])


def count(items: Items, wanted: Value) -> Value:
    found = numbers.count([both(present, equal(item, wanted)) for present, item in items.entries])
    return number(found, both(items.wholly_defined, wholly_defined(wanted)))


def index(items: Items, wanted: Value) -> Value:
    places = zip(items.entries, positions(items, len(items.entries)), strict=True)
    matches = [(both(present, equal(item, wanted)), number(at)) for (present, item), at in places]
    return only_if(both(items.wholly_defined, wholly_defined(wanted)), item_at(listing(matches), 0))


def sandwiched(value: Value, one: Value, other: Value) -> Value:
    """`between`: the items before which just one of the two ends has been passed."""
    items = as_items(value)
    has_one: Truth = False
    has_other: Truth = False
    entries = []
    for present, item in items.entries:
        was_inside = negation(same_truth(has_one, has_other))
        has_one = any_of([has_one, both(present, equal(item, one))])
        has_other = any_of([has_other, both(present, equal(item, other))])
        entries.append((all_of([present, was_inside, negation(both(has_one, has_other))]), item))
    defined = [items.wholly_defined, wholly_defined(one), wholly_defined(other), has_one, has_other]
    return listing(entries, all_of(defined), items.is_unbroken)


def numbered(value: Value, start: Value = 0) -> Value:
    """`enumerate`."""
    items, first = as_items(value), as_number(start)
    entries = []
    for (present, item), position in zip(items.entries, positions(items, len(items.entries)), strict=True):
        entries.append((present, fixed_list([number(numbers.total([first.value, position])), item])))
    return listing(entries, both(items.defined, first.defined), items.is_unbroken)


def zipped(*values: Value) -> Value:
    lists = [as_fixed_items(value) for value in values]
    rows = zip(*[[item for _, item in items.entries] for items in lists], strict=False)
    return fixed_list(map(fixed_list, rows), all_of([items.defined for items in lists]))


def counting(*arguments: Value) -> Value:
    """`range`."""
    start, stop = map(as_number, arguments[:2] if len(arguments) > 1 else (0, *arguments))
    step = as_constant(arguments[2]) if len(arguments) == 3 else 1
    if step == 0:
        raise InputError("the step of a range cannot be 0")
    if step is None:
        return UNDEFINED
    distance = numbers.difference(stop.value, start.value)
    if step < 0:
        distance = numbers.difference(start.value, stop.value)
    farthest = distance.bounds[1]
    expect_items(farthest // abs(step))
    entries = []
    for offset in range(0, farthest, abs(step)):
        value = Linear(start.value.constant + (offset if step > 0 else -offset), start.value.terms)
        entries.append((comparing.at_least(distance, offset + 1) if distance.terms else True, number(value)))
    return listing(entries, both(start.defined, stop.defined), is_unbroken=True)


def windows(value: Value, width: Value) -> Value:
    items, wanted = as_items(value), _at_least(width, 1)
    if wanted is None:
        return UNDEFINED
    return listing(
        [(holds, fixed_list(window)) for holds, window in successive(items, wanted)], items.defined
    )


def pairs(value: Value) -> Value:
    return windows(value, 2)


def successive(items: Items, width: int) -> list[tuple[Truth, Sequence[Value]]]:
    """Each run of so many entries that could follow one another in the list, with the truth that they do."""
    entries = items.entries
    if width > len(entries):
        return []
    begun: list[tuple[Truth, list[int]]] = [(present, [at]) for at, (present, _) in enumerate(entries)]
    for _ in range(width - 1):
        longer = []
        for holds, places in begun:
            spend(len(places))
            longer += [(both(holds, is_next), [*places, at]) for is_next, at in _next(items, places[-1])]
        begun = [window for window in longer if window[0] is not False]
        expect_items(len(begun))
    return [(holds, [entries[at][1] for at in places]) for holds, places in begun]


def _next(items: Items, place: int) -> Iterator[tuple[Truth, int]]:
    """Each later entry, with the truth that it is the next one that is in the list."""
    none_between: Truth = True
    for later in range(place + 1, len(items.entries)):
        present = items.entries[later][0]
        yield both(none_between, present), later
        none_between = both(none_between, negation(present))
        if none_between is False or items.is_unbroken:
            return


def combinations(value: Value, size: Value) -> Value:
    items, wanted = as_items(value), _at_least(size, 0)
    if wanted is None:
        return UNDEFINED
    if wanted > len(items.entries):
        return listing([], items.defined)
    expect_items(comb(len(items.entries), wanted))
    entries = []
    for chosen in fixed_combinations(items.entries, wanted):
        if (present := all_of([each for each, _ in chosen])) is not False:
            entries.append((present, fixed_list([item for _, item in chosen])))
    return listing(entries, items.defined)


def _at_least(value: Value, least: int) -> int | None:
    constant = as_constant(value)
    if constant is not None and constant < least:
        raise InputError(f"the number of items must be {least} or more, not {constant}")
    return constant


def runs(value: Value, truths: Value) -> Value:
    items, marks = as_fixed_items(value), as_fixed_items(truths)
    if UNDEFINED in (value, truths):
        return UNDEFINED
    if len(items.entries) != len(marks.entries):
        raise InputError(
            f"expected a truth for each of the {len(items.entries)} items, not {len(marks.entries)}"
        )
    marked = [
        (as_truth(mark), item) for (_, item), (_, mark) in zip(items.entries, marks.entries, strict=True)
    ]
    return cut(marked, [True] * len(marked), both(items.defined, marks.defined))


def cut(entries: Sequence[tuple[Truth, Value]], goes_on: Sequence[Truth], defined: Truth) -> Items:
    """A list of pieces. A piece ends before an entry that is absent, or whose truth in `goes_on` is false."""
    continues: list[Truth] = [False]
    for at in range(1, len(entries)):
        continues.append(all_of([entries[at - 1][0], entries[at][0], goes_on[at]]))
    pieces = []
    for first, (present, item) in enumerate(entries):
        if (begins := both(present, negation(continues[first]))) is False:
            continue
        piece: list[tuple[Truth, Value]] = [(True, item)]
        for later in range(first + 1, len(entries)):
            if (reaches := both(piece[-1][0], continues[later])) is False:
                break
            piece.append((reaches, entries[later][1]))
        pieces.append((begins, listing(piece, is_unbroken=True)))
    return listing(pieces, defined)
