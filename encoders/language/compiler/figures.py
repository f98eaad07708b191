"""Tests of the figure that a list of cells makes. Order and repeats do not matter, and no cells make none."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations, product

from encoders.language.compiler import aggregates, comparing, geometry, numbers
from encoders.language.compiler.nodes import Connected, Linear, Operation, Truth
from encoders.language.compiler.truths import all_of, any_of, both, implies, negation, same_truth
from encoders.language.compiler.values import Items, Number, Value, as_items, as_number, listing
from encoders.language.compiler.workspace import shared, spend
from encoders.model.cell import Cell

Figure = Mapping[tuple[int, int], Truth]
"""For each row and column, whether that cell belongs to the figure."""


def _figure(value: Value) -> tuple[Figure, Truth]:
    """The figure, and the truth that there is one."""
    items = as_items(value)
    members = {
        (cell.row, cell.column): truth for cell, truth in geometry.members(items).items() if not cell.group
    }
    return members, both(geometry.all_on_grid(items), any_of(members.values()))


def connected(value: Value) -> Truth:
    figure, exists = _figure(value)
    if exists is False:
        return False
    return both(exists, shared(Connected, tuple([(Cell(*place), truth) for place, truth in figure.items()])))


def rectangle(value: Value) -> Truth:
    """Every cell belongs whose row and whose column lie within the figure's span."""
    figure, exists = _figure(value)
    rows, columns = _spanned(figure), _spanned(_transposed(figure))
    spend(len(rows) * len(columns))
    filled = [
        implies(both(rows[r], columns[c]), figure.get((r, c), False)) for r, c in product(rows, columns)
    ]
    return all_of([exists, *filled])


def equal_as_rectangle(left: Value, right: Value) -> Truth | None:
    """`len(g) == height * width`, where those are the spans of g's own cells, says `rectangle(g)`.

    That needs no counting. The result is None for any other equality.
    """
    for first, second in ((left, right), (right, left)):
        match first, second:
            case Number(length_of=Items() as items), Number(Linear(0, ((Operation(numbers.times), 1),))):
                if second in _areas_of_frame(items):
                    return rectangle(items)
    return None


def _areas_of_frame(items: Items) -> list[Number]:
    """Height times width and width times height, if the list can hold only different cells of the grid."""
    cells = {item: present for present, item in items.entries if isinstance(item, Cell) and not item.group}
    if len(cells) < len(items.entries):
        return []
    height = _span(listing([(present, cell.row) for cell, present in cells.items()]))
    width = _span(listing([(present, cell.column) for cell, present in cells.items()]))
    return [Number(numbers.multiply(a.value, b.value), a.defined) for a, b in permutations([height, width])]


def _span(places: Items) -> Number:
    first, last = as_number(aggregates.least(places)), as_number(aggregates.greatest(places))
    return Number(numbers.total([numbers.difference(last.value, first.value), Linear(1)]), last.defined)


def symmetric(value: Value) -> Truth:
    """A half turn takes row r to row `top + bottom - r`, and likewise for columns."""
    figure, exists = _figure(value)
    if exists is False:
        return False
    row_sums, column_sums = _sums_of_ends(figure), _sums_of_ends(_transposed(figure))
    parts: list[Truth] = [exists]
    for (rows, is_rows), (columns, is_columns) in product(row_sums.items(), column_sums.items()):
        spend(len(figure))
        turned = [
            implies(truth, figure.get((rows - r, columns - c), False)) for (r, c), truth in figure.items()
        ]
        parts.append(implies(both(is_rows, is_columns), all_of(turned)))
    return all_of(parts)


def congruent(first: Value, second: Value) -> Truth:
    """One figure is the other, moved, turned or mirrored."""
    (one, one_exists), (other, other_exists) = _figure(first), _figure(second)
    target = _in_the_corner(other)
    ways = []
    for figure, down, right in product((one, _transposed(one)), (1, -1), (1, -1)):
        moved = _in_the_corner({(down * r, right * c): truth for (r, c), truth in figure.items()})
        places = sorted({*moved, *target})
        ways.append(
            all_of([same_truth(moved.get(place, False), target.get(place, False)) for place in places])
        )
    return all_of([one_exists, other_exists, any_of(ways)])


def _transposed(figure: Figure) -> Figure:
    return {(column, row): truth for (row, column), truth in figure.items()}


def _upside_down(figure: Figure) -> Figure:
    return {(-row, column): truth for (row, column), truth in figure.items()}


def _begun(figure: Figure) -> dict[int, Truth]:
    """For each row from the first possible one to the last, whether the figure has a cell there or above."""
    by_row = defaultdict(list)
    for (row, _), truth in figure.items():
        by_row[row].append(truth)
    begun: dict[int, Truth] = {}
    for row in range(min(by_row, default=1), max(by_row, default=0) + 1):
        begun[row] = any_of([begun.get(row - 1, False), any_of(by_row[row])])
    return begun


def _spanned(figure: Figure) -> dict[int, Truth]:
    from_below = _begun(_upside_down(figure))
    return {row: both(truth, from_below[-row]) for row, truth in _begun(figure).items()}


def _top(figure: Figure) -> Linear:
    begun = _begun(figure)
    return numbers.ladder(min(begun), [(row + 1, negation(begun[row])) for row in list(begun)[:-1]])


def _sums_of_ends(figure: Figure) -> dict[int, Truth]:
    ends = numbers.difference(_top(figure), _top(_upside_down(figure)))
    return {value: comparing.within(ends, value, value) for value in numbers.possible_values(ends)}


def _in_the_corner(figure: Figure) -> Figure:
    """The figure moved so that its first row and its first column are 0."""
    return _transposed(_at_the_top(_transposed(_at_the_top(figure))))


def _at_the_top(figure: Figure) -> Figure:
    begun = _begun(figure)
    ways = defaultdict(list)
    for top, has_begun in begun.items():
        if (is_top := both(has_begun, negation(begun.get(top - 1, False)))) is not False:
            spend(len(figure))
            for (row, column), truth in figure.items():
                if row >= top:
                    ways[row - top, column].append(both(is_top, truth))
    return {place: any_of(each) for place, each in ways.items()}
