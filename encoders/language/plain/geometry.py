"""The built-in names that speak of places: the grid's lists, the cells around a cell, and shapes."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import groupby, product

from encoders.errors import InputError
from encoders.language.plain.values import Line, Reader, Value, View, gives_truth, lists
from encoders.model.cell import Cell, Cells, is_one_piece
from encoders.model.layout import KING, ORTHOGONAL, Layout

_KNIGHT = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))

Point = tuple[int, int]


def _row(read: Reader, c: Value) -> Value:
    return _sharing_a_house(read.place(c), read.layout.rows)


def _column(read: Reader, c: Value) -> Value:
    return _sharing_a_house(read.place(c), read.layout.columns)


def _sharing_a_house(cell: Cell, houses: Iterable[Cells]) -> Value:
    return [*sorted({other for house in houses if cell in house for other in house})]


def _box(read: Reader, c: Value) -> Value:
    number = read.layout.box_numbers.get(read.place(c))
    return None if number is None else list(read.layout.boxes[number - 1])


def _neighbours(read: Reader, c: Value) -> Value:
    return [*sorted(read.layout.neighbours(read.place(c), ORTHOGONAL))]


def _around(read: Reader, c: Value) -> Value:
    return [*sorted(read.layout.neighbours(read.place(c), KING))]


def _knights(read: Reader, c: Value) -> Value:
    return [*sorted(read.layout.neighbours(read.place(c), _KNIGHT))]


def _ray(read: Reader, c: Value, down: Value, right: Value) -> Value:
    step = read.number(down), read.number(right)
    if step == (0, 0):
        raise InputError("a ray needs a direction, so its two steps cannot both be 0")
    return list(read.layout.ray(read.place(c), step))


def _rays(read: Reader, c: Value) -> Value:
    cell = read.place(c)
    read.spend(read.layout.height + read.layout.width)
    return lists(read.layout.ray(cell, step) for step in ORTHOGONAL)


def _at(read: Reader, row: Value, column: Value) -> Value:
    cell = Cell(read.number(row), read.number(column))
    return cell if cell in read.layout else None


def _stretches(read: Reader, xs: Value) -> Value:
    return lists(stretches_of(read, xs))


def stretches_of(read: Reader, xs: Value) -> list[list[Cell]]:
    stretches = [list(stretch) for _, stretch in groupby(read.places(xs), key=read.layout.box_numbers.get)]
    if isinstance(xs, Line) and xs.is_closed:
        # The last stretch runs on into the first, and both hold the line's first cell.
        last = stretches.pop()[:-1]
        return [last + stretches[0], *stretches[1:]] if stretches else [last]
    return stretches


@gives_truth
def _inside(read: Reader, c: Value, xs: Value) -> bool:
    return read.cell(c) in read.cells(xs)


def _holding(read: Reader, c: Value, groups: Value) -> Value:
    return next((group for group in _clues(read, groups) if _inside(read, c, group)), None)


@gives_truth
def _crosses(read: Reader, a: Value, b: Value, marks: Value) -> bool:
    start, end = read.place(a), read.place(b)
    height, width = abs(end.row - start.row) + 1, abs(end.column - start.column) + 1
    with_both = (mark for mark in _clues(read, marks) if _inside(read, a, mark) and _inside(read, b, mark))
    return any(len(read.items(mark)) == height * width for mark in with_both)


def _clues(read: Reader, groups: Value) -> list[Value]:
    if isinstance(groups, View) and "clues" in groups.answers:
        groups = groups.answers["clues"]()
    return read.items(groups)


@gives_truth
def _connected(read: Reader, xs: Value) -> bool:
    return is_one_piece(read.places(xs))


@gives_truth
def _rectangle(read: Reader, xs: Value) -> bool:
    shape = _shape(read, xs)
    if not shape:
        return False
    height = 1 + max(row for row, _ in shape)
    width = 1 + max(column for _, column in shape)
    return len(shape) == height * width


@gives_truth
def _symmetric(read: Reader, xs: Value) -> bool:
    shape = _shape(read, xs)
    return bool(shape) and shape == _in_the_corner([(-row, -column) for row, column in shape])


@gives_truth
def _congruent(read: Reader, xs: Value, others: Value) -> bool:
    shape, other = _shape(read, xs), _shape(read, others)
    images = []
    for down, right in product((1, -1), repeat=2):
        images.append(_in_the_corner([(down * row, right * column) for row, column in shape]))
        images.append(_in_the_corner([(down * column, right * row) for row, column in shape]))
    return bool(shape) and other in images


def _shape(read: Reader, xs: Value) -> set[Point]:
    return _in_the_corner([(cell.row, cell.column) for cell in read.places(xs)])


def _in_the_corner(points: Collection[Point]) -> set[Point]:
    """The points, moved so that the least row and the least column are 0."""
    top = min((row for row, _ in points), default=0)
    left = min((column for _, column in points), default=0)
    return {(row - top, column - left) for row, column in points}


LISTS: Mapping[str, Callable[[Layout], list[Value]]] = {
    "grid": lambda layout: list(layout.cells),
    "rows": lambda layout: lists(layout.rows),
    "columns": lambda layout: lists(layout.columns),
    "boxes": lambda layout: lists(layout.boxes),
    "squares": lambda layout: lists(layout.squares()),
    "edges": lambda layout: lists(layout.edges()),
    "digits": lambda layout: list(layout.digits),
}

FUNCTIONS: Mapping[str, Callable[..., Value]] = {
    "row": _row,
    "column": _column,
    "box": _box,
    "neighbours": _neighbours,
    "around": _around,
    "knights": _knights,
    "ray": _ray,
    "rays": _rays,
    "at": _at,
    "stretches": _stretches,
    "inside": _inside,
    "holding": _holding,
    "crosses": _crosses,
    "connected": _connected,
    "rectangle": _rectangle,
    "symmetric": _symmetric,
    "congruent": _congruent,
}
