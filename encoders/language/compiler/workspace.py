"""The nodes made for one formula, and the count of the work spent on them."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import filterfalse
from typing import Any, TypeVar

from encoders import limits
from encoders.errors import InputError
from encoders.model.board import Board

Made = TypeVar("Made")

_STEPS_BETWEEN_CHECKS = 4000
_STEPS_FOR_A_CONSTRAINT = 4


class TooManyStepsError(InputError):
    """An expression is too large once it is written out."""

    def __init__(self) -> None:
        super().__init__(
            f"too large: the limit is {limits.UNROLLED_STEPS:,} steps to write an expression out"
        )


class Workspace:
    """It is a context, and not an argument, so that `all_of([a, b])` and its like can be plain functions."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.nodes: dict[Hashable, Any] = {}
        self.results: dict[Hashable, Any] = {}
        self.steps = 0
        self._checked = 0

    @contextmanager
    def for_one_expression(self) -> Iterator[None]:
        self.steps = self._checked = 0
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps - self._checked >= _STEPS_BETWEEN_CHECKS:
            if self.steps > limits.UNROLLED_STEPS:
                raise TooManyStepsError
            # The formula keeps the time, and limits the work on all expressions together.
            self.board.unguarded.spend((self.steps - self._checked) // _STEPS_FOR_A_CONSTRAINT)
            self._checked = self.steps


_current: ContextVar[Workspace] = ContextVar("workspace")


def current_board() -> Board:
    return _current.get().board


def spend(steps: int) -> None:
    """Count work that is about to be done, and raise if that passes a limit on size or time."""
    _current.get().spend(steps)


def shared(kind: Callable[..., Made], *parts: Hashable) -> Made:
    """The one node of this kind with these parts. So two nodes with equal content are the same object."""
    workspace = _current.get()
    key = kind, parts
    node = workspace.nodes.get(key)
    if node is None:
        workspace.spend(2)
        node = workspace.nodes[key] = kind(*parts)
        node.serial = len(workspace.nodes)  # type: ignore[attr-defined]
    known: Made = node
    return known


def remembered(function: Callable[..., Made], *arguments: Hashable) -> Made:
    """What a function gives for these arguments. It is worked out once for a formula."""
    results = _current.get().results
    key = function, arguments
    result = results.get(key)
    if result is None:
        result = results[key] = function(*arguments)
    known: Made = result
    return known


def remembered_for_each(
    function: Callable[..., Made], rows: Iterable[tuple[Hashable, ...]]
) -> tuple[Made, ...]:
    """`remembered` for each row of arguments. A new row costs a step, and a known one far less."""
    workspace = _current.get()
    keys = [(function, row) for row in rows]
    workspace.spend(len(keys) // 8)
    for key in filterfalse(workspace.results.__contains__, keys):
        workspace.spend(1)
        workspace.results[key] = function(*key[1])
    return tuple(map(workspace.results.__getitem__, keys))
