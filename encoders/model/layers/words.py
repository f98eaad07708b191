"""The words that a layer adds to the rule language, and the terms in which a formula states them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol, TypeAlias

from encoders.core.graphs.forest import Forest
from encoders.core.terms import FALSE, TRUE, Int, Lit
from encoders.model.cell import Cell

CALL = "()"
"""The key of the word that is a layer's name with brackets, as in `shaded(c)`."""
ITSELF = ""
"""The key of the word that is a layer's name alone, as in `n + 1`. Such a layer has no other word."""

Answer: TypeAlias = "int | Cell | Sequence[Answer] | None"
"""What a word gives in a solution. A truth is a `bool`, and None is undefined."""

Term: TypeAlias = (
    "Condition | Int | Cell | Sequence[Term] | Listed | Chosen | Piece | Position | InOrder | None"
)
"""What a word gives in a formula. A Python `int` is always a literal, never a number."""

Condition: TypeAlias = "Lit | AllOf | NoneOf"


@dataclass(frozen=True)
class Word:
    """Something that an expression can ask of a layer, such as `loop.turns(c)`.

    It is stated twice, and each statement is a check on the other, so the two should share no logic.
    Both take the layer in one of its forms, and then the word's arguments, which are cells of the grid.
    """

    on_value: Callable[..., Answer]
    """Its meaning in a solution."""
    on_unknowns: Callable[..., Term]
    """Its meaning in a formula. Any clause that this adds must rule nothing out."""
    _: KW_ONLY
    cells: int = 0
    """The number of its arguments. Without any, it takes no brackets."""
    is_test: bool = False
    """Whether it gives a truth. A test of an undefined cell is false, where any other word is undefined."""
    needs_boxes: bool = False


@dataclass(frozen=True, eq=False)
class Listed:
    """A list of those keys whose conditions are true, in the order of the mapping."""

    conditions: Mapping[Any, Condition]


@dataclass(frozen=True, eq=False)
class Chosen:
    """The key whose condition is true. At most one may be, and the word is undefined if none is."""

    conditions: Mapping[Any, Condition]


# The other terms say what those above could, but in ways that lead to smaller formulas.


@dataclass(frozen=True)
class AllOf:
    """Unlike `Encoder.all_of`, this gets a variable only if the expression needs one."""

    parts: Sequence[Condition]


@dataclass(frozen=True)
class NoneOf:
    parts: Sequence[Condition]


class Mates(Protocol):
    """Which cells lie in one connected piece, as `Pieces` says it."""

    def mates(self, cell: Cell, /) -> Mapping[Cell, Lit]: ...

    def is_first(self, cell: Cell, /) -> Lit: ...


@dataclass(frozen=True)
class Piece(ABC):
    """The cells of a cell's piece, in reading order. A forest may tell its size and its digits at less cost.

    With `is_first`, the list matters only where the cell is its piece's first.
    """

    pieces: Mates
    cell: Cell
    is_first: bool

    @abstractmethod
    def sizes(self, compared_to: int | None) -> Sequence[Lit] | None:
        """Literals for "at least 1 cell", "at least 2" and so on, or None if the cells must be counted.

        They may stop once they are past `compared_to`.
        """

    @abstractmethod
    def forest_for_digits(self) -> Forest[Cell] | None:
        """None if the digits are better read from the cells."""


class Walk(Hashable, Protocol):
    """Some of the cells, one after another."""

    on: dict[Cell, Lit]

    @property
    def positions(self) -> Mapping[Cell, Int]: ...

    def up_to(self, last: Cell) -> Mapping[Cell, Lit]: ...


@dataclass(frozen=True)
class Position:
    """A cell's position on a walk. Which of two is lower can be told without their integers."""

    walk: Walk
    cell: Cell


@dataclass(frozen=True)
class InOrder:
    """The list of a walk's cells."""

    walk: Walk


def each_piece(pieces: Mates, cells: Iterable[Cell]) -> Listed:
    """Each piece once, in the order of their first cells."""
    is_first = {}
    for first in cells:
        if (lit := pieces.is_first(first)) != FALSE:
            later = {cell: is_mate for cell, is_mate in pieces.mates(first).items() if cell > first}
            is_first[Listed({first: TRUE, **later})] = lit
    return Listed(is_first)
