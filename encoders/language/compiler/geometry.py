"""Functions of where cells are. An extra cell has no place, so for these it is as if undefined."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from encoders.errors import InputError
from encoders.language.compiler import comparing, lines, lists
from encoders.language.compiler.nodes import Truth
from encoders.language.compiler.truths import all_of, any_of, both, implies
from encoders.language.compiler.values import (
    UNDEFINED,
    Items,
    Named,
    Value,
    as_cells,
    as_constant,
    as_items,
    as_number,
    choose,
    fixed_list,
    is_defined,
    listing,
    only_if,
)
from encoders.language.compiler.workspace import current_board, spend
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout

_STRAIGHT = ((-1, 0), (0, -1), (0, 1), (1, 0))
_AROUND = [(down, right) for down, right in product((-1, 0, 1), repeat=2) if down or right]
_KNIGHTS = [(down, right) for down, right in product(range(-2, 3), repeat=2) if abs(down * right) == 2]


def _layout() -> Layout:
    return current_board().layout


def of_cells(function: Callable[..., Value], *values: Value) -> Value:
    """A function of fixed cells of the grid, applied to cells that may be deduced."""
    if all(isinstance(value, Cell) and not value.group for value in values):
        return function(*values)
    return choose([(chosen, function(*cells)) for chosen, cells in _choices(values)])


def test_of_cells(test: Callable[..., Truth], *values: Value) -> Truth:
    """Like `of_cells`, but false where a cell is undefined."""
    return any_of([both(chosen, test(*cells)) for chosen, cells in _choices(values)])


def _choices(values: Sequence[Value]) -> list[tuple[Truth, Sequence[Cell]]]:
    on_grid = [[option for option in as_cells(value) if not option[1].group] for value in values]
    found: list[tuple[Truth, Sequence[Cell]]] = []
    for options in product(*on_grid):
        spend(1)
        if (chosen := all_of([truth for truth, _ in options])) is not False:
            found.append((chosen, [cell for _, cell in options]))
    return found


def grid_list(name: str) -> Items:
    """One of `vocabulary.LISTS`."""
    layout = _layout()
    flat: dict[str, Iterable[Value]] = {"grid": layout.cells, "digits": layout.digits}
    if name in flat:
        return fixed_list(flat[name])
    nested: dict[str, Callable[[], Sequence[Cells]]] = {
        "rows": lambda: layout.rows,
        "columns": lambda: layout.columns,
        "boxes": lambda: layout.boxes,
        "squares": layout.squares,
        "edges": layout.edges,
    }
    return fixed_list(map(fixed_list, nested[name]()))


def coordinate(value: Value, name: str) -> Value:
    """`c.row`, `c.column` or `c.box`."""
    if name == "box":
        return of_cells(lambda cell: _layout().box_numbers.get(cell, UNDEFINED), value)
    return of_cells(lambda cell: cell.row if name == "row" else cell.column, value)


def row(value: Value) -> Value:
    return of_cells(lambda cell: _joined([row for row in _layout().rows if cell in row]), value)


def column(value: Value) -> Value:
    return of_cells(lambda cell: _joined([column for column in _layout().columns if cell in column]), value)


def _joined(houses: Sequence[Cells]) -> Items:
    """Where grids overlap, a cell has a row and a column in each."""
    return fixed_list(sorted(set().union(*houses)))


def box(value: Value) -> Value:
    def box_of(cell: Cell) -> Value:
        number = _layout().box_numbers.get(cell)
        return fixed_list(_layout().boxes[number - 1]) if number else UNDEFINED

    return of_cells(box_of, value)


def neighbours(value: Value) -> Value:
    return _steps_away(value, _STRAIGHT)


def around(value: Value) -> Value:
    return _steps_away(value, _AROUND)


def knights(value: Value) -> Value:
    return _steps_away(value, _KNIGHTS)


def _steps_away(value: Value, steps: Sequence[tuple[int, int]]) -> Value:
    return of_cells(lambda cell: fixed_list(_layout().neighbours(cell, steps)), value)


def ray(value: Value, down: Value, right: Value) -> Value:
    rows, columns = as_constant(down), as_constant(right)
    if rows is None or columns is None:
        return UNDEFINED
    if rows == columns == 0:
        raise InputError("a ray needs a step other than 0, 0")
    return of_cells(lambda cell: fixed_list(_layout().ray(cell, (rows, columns))), value)


def rays(value: Value) -> Value:
    return of_cells(lambda cell: fixed_list([ray(cell, *step) for step in _STRAIGHT]), value)


def at(row: Value, column: Value) -> Value:
    layout = _layout()
    if isinstance(row, int) and isinstance(column, int):
        cell = Cell(int(row), int(column))
        return cell if cell in layout else UNDEFINED
    down, right = as_number(row), as_number(column)
    is_row = {each: comparing.within(down.value, each, each) for each in range(1, layout.height + 1)}
    is_column = {each: comparing.within(right.value, each, each) for each in range(1, layout.width + 1)}
    spend(len(layout.cells) // 4)
    options = [(both(is_row[cell.row], is_column[cell.column]), cell) for cell in layout.cells]
    return only_if(both(down.defined, right.defined), choose(options))


def same_cell(first: Value, second: Value) -> Truth:
    """`is`."""
    is_second = {cell: chosen for chosen, cell in as_cells(second)}
    return any_of([both(chosen, is_second.get(cell, False)) for chosen, cell in as_cells(first)])


def members(items: Items) -> dict[Cell, Truth]:
    """Each cell that can be in the list, in reading order, with the truth that it is."""
    ways = defaultdict(list)
    for present, item in items.entries:
        for chosen, cell in as_cells(item):
            ways[cell].append(both(present, chosen))
    spend(len(ways))
    return {cell: any_of(ways[cell]) for cell in sorted(ways)}


def inside(value: Value, cells: Value) -> Truth:
    items = as_items(cells)
    ways = [both(present, same_cell(value, item)) for present, item in items.entries if _may_be(item, value)]
    return all_of([items.wholly_defined, is_defined(value), any_of(ways)])


def _groups(value: Value) -> Items:
    """A rule's id stands for its clues."""
    if isinstance(value, Named) and "clues" in value.answers:
        value = value.answers["clues"]()
    return as_items(value)


def crosses(first: Value, second: Value, marks: Value) -> Truth:
    items = _groups(marks)

    def has_a_mark(a: Cell, b: Cell) -> Truth:
        spanned = (abs(a.row - b.row) + 1) * (abs(a.column - b.column) + 1)
        spend(len(items.entries))
        ways = []
        for present, mark in items.entries:
            fills = comparing.within(as_items(mark).size, spanned, spanned)
            ways.append(all_of([present, fills, inside(a, mark), inside(b, mark)]))
        return any_of(ways)

    return both(items.defined, test_of_cells(has_a_mark, first, second))


def holding(value: Value, groups: Value) -> Value:
    items = _groups(groups)
    holders = [(both(present, inside(value, group)), group) for present, group in items.entries]
    return lists.item_at(listing(holders, items.defined), 0)


def _may_be(item: Value, value: Value) -> bool:
    return item == value or not (isinstance(item, Cell) and isinstance(value, Cell))


def all_on_grid(items: Items) -> Truth:
    placed = [implies(present, test_of_cells(lambda _: True, item)) for present, item in items.entries]
    return all_of([items.defined, *placed])


def stretches(value: Value) -> Items:
    """The cells that are in no box count as one more box."""
    items = lines.from_a_box_border(value)
    entries = lists.closed_up(items, len(items.entries))
    boxes = [of_cells(lambda cell: _layout().box_numbers.get(cell, 0), cell) for _, cell in entries]
    goes_on = [lists.equal(boxes[at - 1], boxes[at]) for at in range(len(boxes))]
    return lists.cut(entries, goes_on, all_on_grid(items))
