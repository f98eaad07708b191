"""Functions that read all the items of a list."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from encoders.language.compiler import comparing, lists, numbers
from encoders.language.compiler.nodes import Atom, Linear, Not, Some, Truth, Unknown
from encoders.language.compiler.truths import all_of, any_of, both, implies, negation, one_of
from encoders.language.compiler.values import (
    UNDEFINED,
    Items,
    Value,
    as_fixed_items,
    as_items,
    as_number,
    as_truth,
    fixed_list,
    listing,
    number,
    wholly_defined,
)
from encoders.language.compiler.workspace import current_board, remembered, shared, spend
from encoders.model.cell import Cell

Counted = Sequence[tuple[Truth, Linear]]
"""Numbers, each with the truth that it is in its list."""

FEW_VALUES = 100
"""Numbers whose bounds are no farther apart than this can be dealt with value by value."""

_FEWEST_TO_ADD_BY_DIGIT = 6
_FEWEST_TO_KEEP_AS_PAIRS = 16


def numbers_in(items: Items) -> Counted:
    return [(present, as_number(item).value) for present, item in items.entries]


def presence(counted: Counted) -> dict[int, Truth]:
    """For each value that any of the numbers can have, in ascending order, whether one of them has it."""
    return {value: any_of(ways) for value, ways in occurrences(counted).items()}


def occurrences(counted: Counted) -> dict[int, list[Truth]]:
    """For each value in ascending order, a truth for each number that can have it."""
    found = defaultdict(list)
    for present, each in counted:
        for value, has_it in remembered(_each_value, each):
            found[value].append(both(present, has_it))
    return dict(sorted(found.items()))


def _each_value(number: Linear) -> list[tuple[int, Truth]]:
    return [(value, comparing.within(number, value, value)) for value in numbers.possible_values(number)]


def every(value: Value) -> Truth:
    items = as_items(value)
    if _is_of_literals(items, False):
        return both(items.defined, negation(shared(Some, items.entries, False)))
    return all_of([items.defined, *[implies(present, truth) for present, truth in _truths_in(items)]])


def some(value: Value) -> Truth:
    items = as_items(value)
    if _is_of_literals(items, True):
        return both(items.defined, shared(Some, items.entries, True))
    return both(items.defined, any_of([both(present, truth) for present, truth in _truths_in(items)]))


def _is_of_literals(items: Items, wanted: bool) -> bool:
    """Whether it is a long list of different literals, in which a node for each would simplify nothing."""
    if len(items.entries) < _FEWEST_TO_KEEP_AS_PAIRS or items.is_fixed or (True, wanted) in items.entries:
        return False
    spend(len(items.entries) // 8)
    found = [
        each.claim if isinstance(each, Not) else each for _, each in items.entries if type(each) is not bool
    ]
    return set(map(type, found)) == {Atom} and len(set(found)) == len(found)


def _truths_in(items: Items) -> list[tuple[Truth, Truth]]:
    """Each different truth of a list once, after the truth that it is in the list.

    A loop over the neighbours of a region's cells meets each cell up to four times. "It is beside the region"
    is then one claim, which all tests of that cell share.
    """
    ways = defaultdict(list)
    for present, item in items.entries:
        ways[as_truth(item)].append(present)
    return [(any_of(presents), truth) for truth, presents in ways.items()]


def leading(value: Value) -> Value:
    items = as_items(value)
    no_false_yet: Truth = True
    counted = []
    for present, item in items.entries:
        no_false_yet = both(no_false_yet, implies(present, as_truth(item)))
        counted.append(both(present, no_false_yet))
    if items.is_fixed:
        return number(numbers.ladder(0, enumerate(counted, 1)), items.defined)
    return number(numbers.count(counted), items.defined)


def contains(value: Value, wanted: Value) -> Truth:
    """Where either is not wholly defined, it is arbitrary."""
    items = as_items(value).content
    is_flat = not any(isinstance(each, Items) for each in (wanted, *[item for _, item in items.entries]))
    if is_flat and len(items.entries) > 2:
        sought, counted = as_number(wanted).value, numbers_in(items)
        spreads = [numbers.spread(each) for _, each in counted]
        if 0 < numbers.spread(sought) <= FEW_VALUES and 0 < max(spreads) <= FEW_VALUES:
            found = presence(counted)
            values = numbers.possible_values(sought)
            return all_of([implies(comparing.within(sought, v, v), found.get(v, False)) for v in values])
    return any_of([both(present, lists.equal(item, wanted)) for present, item in items.entries])


def decimal(value: Value) -> Value:
    """`number`."""
    items = as_fixed_items(value)
    result = Linear(0)
    for _, digit in numbers_in(items):
        result = numbers.weighted_sum([(10, result), (1, digit)])
    return number(result, items.wholly_defined)


def product(value: Value) -> Value:
    items = as_items(value)
    factors = [numbers.either(present, each, Linear(1)) for present, each in numbers_in(items)]
    return number(comparing.product(factors), items.wholly_defined)


def total(value: Value) -> Value:
    items = as_items(value)
    counted = numbers_in(items)
    result = _total_by_digit(counted)
    if result is None:
        result = numbers.total([numbers.either(present, each, Linear(0)) for present, each in counted])
    return number(result, items.wholly_defined)


def _total_by_digit(counted: Counted) -> Linear | None:
    """The sum of many cells that may or may not count, as each digit times the number of cells that hold it.

    A box holds a digit at most once, so this makes a far smaller sum, and one that knows that. It works for
    any one function of the digits, too. The result is None for any other list.
    """
    fixed = [(present, each) for present, each in counted if not each.terms]
    unsure = [(present, numbers.as_one_term(each)) for present, each in counted if each.terms]
    if sum(1 for present, _ in unsure if present is not True) < _FEWEST_TO_ADD_BY_DIGIT:
        return None
    worth: dict[int, int] = {}
    cells: dict[Cell, tuple[Truth, Unknown]] = {}
    for present, each in unsure:
        inputs = each.variables[0].inputs
        digit = inputs[0]
        if len(inputs) > 1 or not isinstance(digit, Unknown) or not digit.cell or digit.cell in cells:
            return None
        cells[digit.cell] = present, digit
        for value, result in zip(
            digit.values, each.column(inputs, [(v,) for v in digit.values]), strict=True
        ):
            if worth.setdefault(value, result) != result:
                return None
    parts = list(_without_repeats(cells))
    terms = [(each.constant, numbers.of_truth(present)) for present, each in fixed]
    for value, weight in sorted(worth.items()):
        if weight != 0:
            held = [
                any_of([both(present, one_of(digit, [value])) for present, digit in part]) for part in parts
            ]
            terms.append((weight, numbers.as_one_term(numbers.count(held))))
    return numbers.weighted_sum(terms)


def _without_repeats(cells: Mapping[Cell, tuple[Truth, Unknown]]) -> Iterator[list[tuple[Truth, Unknown]]]:
    """The cells in parts that each hold no repeats, the largest first."""
    left = dict(cells)
    groups = current_board().groups[::-1]  # Boxes come after rows and columns, and win ties this way.
    while left:
        spend(len(groups))
        part = max(([cell for cell in group if cell in left] for group in groups), key=len, default=[])
        yield [left.pop(cell) for cell in part or [next(iter(left))]]


def greatest(*arguments: Value) -> Value:
    return _extreme(arguments, 1)


def least(*arguments: Value) -> Value:
    return _extreme(arguments, -1)


def _extreme(arguments: Sequence[Value], sign: int) -> Value:
    """The least of some numbers is minus the greatest of their negatives."""
    items = as_items(arguments[0]).content if len(arguments) == 1 else fixed_list(arguments)
    if items.is_fixed and len(items.entries) == 2:
        (_, first), (_, second) = numbers_in(items)
        takes_second = comparing.less(first, second) if sign > 0 else comparing.less(second, first)
        return number(numbers.either(takes_second, second, first), items.wholly_defined)
    if _is_longer_than_its_digits(items):
        items = as_items(different_values(items))
    counted = [(present, numbers.weighted_sum([(sign, each)])) for present, each in numbers_in(items)]
    if not counted:
        return UNDEFINED
    lowest, *higher = sorted({value for _, each in counted for value in numbers.possible_values(each)})
    result = numbers.ladder(lowest, [(value, any_of(reaching(counted, value))) for value in higher])
    defined = both(items.wholly_defined, any_of([present for present, _ in counted]))
    return number(numbers.weighted_sum([(sign, result)]), defined)


def _is_longer_than_its_digits(items: Items) -> bool:
    """As a region's list of cells is. Its set of digits is then smaller, and other tests share that."""
    if items.is_fixed or not all(isinstance(item, Cell) for _, item in items.entries):
        return False
    return len(items.entries) > 2 * len(current_board().layout.digits)


def reaching(counted: Counted, value: int) -> list[Truth]:
    """For each number, whether it is in the list and at least this value."""
    spend(len(counted))
    return [both(present, comparing.at_least(each, value)) for present, each in counted]


def different_values(value: Value) -> Value:
    """`set`."""
    items = as_items(value).content
    return listing(
        [(found, each) for each, found in presence(numbers_in(items)).items()], items.wholly_defined
    )


def in_order(value: Value) -> Value:
    """`sorted`. The third item is at least v if at most two of all the items are less than v."""
    items = as_fixed_items(value)
    counted = numbers_in(items)
    if not counted:
        return items
    if not any(each.terms for _, each in counted):
        return fixed_list(sorted(each.constant for _, each in counted), wholly_defined(items))
    lowest, *higher = sorted({value for _, each in counted for value in numbers.possible_values(each)})
    lower = {value: numbers.count(map(negation, reaching(counted, value))) for value in higher}
    ordered = []
    for place in range(len(counted)):
        rungs = [(value, comparing.within(lower[value], high=place)) for value in higher]
        ordered.append(number(numbers.ladder(lowest, rungs)))
    return fixed_list(ordered, items.wholly_defined)
