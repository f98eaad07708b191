"""The values of expressions, and how a function reads one as a number, a truth, a cell or a list.

A function that reads something undefined is cut short by `UndefinedError`. Its result is then undefined,
or False if the function is marked `@gives_truth`. A value of the wrong type raises `InputError`.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec, TypeAlias

from encoders import limits
from encoders.errors import InputError
from encoders.language.scope import Data
from encoders.language.vocabulary import Attributes
from encoders.model.cell import Cell
from encoders.model.solution import Solution

Value: TypeAlias = "int | Cell | list[Value] | View | None"
"""None is the undefined value. A truth is a `bool`, and so a number. No list is ever changed."""

Content: TypeAlias = "int | tuple[Content, ...]"
"""A value as `==` sees it: each cell is its digit, and nothing is undefined."""

_TOO_LARGE_A_NUMBER = 10**limits.NUMBER_DIGITS

Arguments = ParamSpec("Arguments")


class UndefinedError(Exception):
    """Something undefined was read. This never leaves the evaluator."""


@dataclass(eq=False)
class View:
    """A layer, or a rule that has an id. It `answers` each of its `attributes` with a function."""

    description: str
    attributes: Attributes
    answers: Mapping[str, Callable[..., Value]]


class Line(list[Value]):
    """Cells that a clue or an expression lists by name. A list that is made from a line is no line."""

    @property
    def is_closed(self) -> bool:
        return len(self) > 2 and self[0] == self[-1]


class ClueCells(Line):
    """An item of `ID.clues`: a line that also has a `.clue`."""

    def __init__(self, cells: Iterable[Cell], clue: Value) -> None:
        super().__init__(cells)
        self.clue = clue


def gives_truth(function: Callable[Arguments, bool]) -> Callable[Arguments, bool]:
    """Makes a function False, and not undefined, where it reads something undefined."""

    @wraps(function)
    def test(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> bool:
        try:
            return function(*arguments, **keywords)
        except UndefinedError:
            return False

    return test


class Reader:
    """Reads values on one solution, and counts the steps that the evaluation takes."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.layout = solution.layout
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        # The compiler counts an eighth of a step for what it has met before, and nothing is shared here.
        limits.enforce(self._steps, 8 * limits.UNROLLED_STEPS, "steps to check an expression on a solution")

    def make_room(self, items: int, steps_each: int = 1) -> None:
        """Count a list of so many items. Call this before building one that may be huge."""
        require_short(items)
        self.spend(items * steps_each)

    def number(self, value: Value) -> int:
        if isinstance(value, int):
            return int(value)
        if isinstance(value, Cell):
            return self.solution[value]
        raise _unfit(value, "a number")

    def truth(self, value: Value) -> bool:
        if value is None:
            return False
        if isinstance(value, list):
            raise InputError("a list is neither true nor false; put it inside all(...) or any(...)")
        if isinstance(value, View):
            raise _unfit(value, "a truth")
        return self.number(value) != 0

    def cell(self, value: Value) -> Cell:
        if isinstance(value, Cell):
            return value
        raise _unfit(value, "a cell")

    def place(self, value: Value) -> Cell:
        """A cell of the grid. An extra cell has no place, and so counts as undefined."""
        cell = self.cell(value)
        if cell.group:
            raise UndefinedError
        return cell

    def items(self, value: Value) -> list[Value]:
        """A list, none of whose items is read yet."""
        if isinstance(value, list):
            return value
        raise _unfit(value, "a list")

    def numbers(self, value: Value) -> list[int]:
        return [self.number(item) for item in self._each(value)]

    def truths(self, value: Value) -> list[bool]:
        return [self.truth(item) for item in self._each(value)]

    def cells(self, value: Value) -> list[Cell]:
        return [self.cell(item) for item in self._each(value)]

    def places(self, value: Value) -> list[Cell]:
        return [self.place(item) for item in self._each(value)]

    def comparable(self, values: Sequence[Value]) -> list[Content]:
        """The contents of values that are to be compared with each other."""
        contents = [self._content(value, depth=0) for value in values]
        _require_comparable(contents)
        return contents

    def key(self, value: Value, depth: int = 0) -> Hashable:
        """Something hashable that is equal only for values that no expression can tell apart."""
        if not isinstance(value, list):
            return value
        _require_shallow(depth)
        items = tuple(self.key(item, depth + 1) for item in self._each(value))
        if isinstance(value, ClueCells):
            return "clue", items, self.key(value.clue, depth + 1)
        return type(value), items

    def _content(self, value: Value, depth: int) -> Content:
        self.spend(1)
        if not isinstance(value, list):
            return self.number(value)
        _require_shallow(depth)
        return tuple(self._content(item, depth + 1) for item in value)

    def _each(self, value: Value) -> list[Value]:
        items = self.items(value)
        self.spend(len(items))
        return items


def from_data(data: Data | None) -> Value:
    """What a clue holds, as a value."""
    if data is None or isinstance(data, int | Cell):
        return data
    items = [from_data(item) for item in data]
    return Line(items) if all(isinstance(item, Cell) for item in items) else items


def lists(groups: Iterable[Iterable[Value]]) -> list[Value]:
    return [list(group) for group in groups]


def bounded(number: int) -> int:
    """The number itself, unless it is too large."""
    if abs(number) >= _TOO_LARGE_A_NUMBER:
        raise too_many_digits()
    return number


def too_many_digits() -> InputError:
    return InputError(f"too large: the limit is {limits.NUMBER_DIGITS} digits in a number")


def require_short(items: int) -> None:
    limits.enforce(items, limits.LIST_ITEMS, "items in a list")


def described(value: Value) -> str:
    if isinstance(value, View):
        return value.description
    if isinstance(value, list):
        return "a list"
    if isinstance(value, Cell):
        return "a cell"
    return "a number"


def _unfit(value: Value, wanted: str) -> Exception:
    if value is None:
        return UndefinedError()
    return InputError(f"this needs {wanted}, but gets {described(value)}")


def _require_shallow(depth: int) -> None:
    limits.enforce(depth, limits.EXPRESSION_DEPTH, "levels of lists within lists")


def _require_comparable(contents: Sequence[Content]) -> None:
    """Either all are numbers, or all are lists whose items are comparable place by place."""
    nested = [content for content in contents if isinstance(content, tuple)]
    if nested and len(nested) < len(contents):
        raise InputError("a list cannot be compared with a number")
    by_place = defaultdict(list)
    for items in nested:
        for place, item in enumerate(items):
            by_place[place].append(item)
    for column in by_place.values():
        _require_comparable(column)
