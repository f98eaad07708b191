"""What a layer is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from encoders.core.encoder import Encoder
from encoders.core.terms import Int, Lit, Model
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.fields import cells_in, coerce
from encoders.model.layout import Layout, rectangles
from encoders.model.shapes import Shape
from encoders.model.solution import Illustrated, Solution

if TYPE_CHECKING:
    from encoders.model.layers.words import Word

Unknowns = TypeVar("Unknowns")
Value = TypeVar("Value")

Choices = Mapping[Any, Mapping[Any, Lit]]
"""For each thing that a layer decides, a literal for each of its options."""


class Edge(str):
    """Two cells that a layer may join. Results list it by its text, such as "r1c1 r1c2"."""

    cells: tuple[Cell, Cell]

    @classmethod
    def between(cls, one: Cell, other: Cell) -> Self:
        edge = cls(names([one, other]))
        edge.cells = one, other
        return edge


def rows_around(cells: Collection[Cell]) -> tuple[Cells, ...]:
    """The rectangle from r1c1 that holds the cells, for a drawing in characters that leaves holes blank."""
    height, width = max(cell.row for cell in cells), max(cell.column for cell in cells)
    return rectangles(height, width, (1, width))


class Layer(Illustrated, ABC, Generic[Unknowns, Value]):
    """Something that is deduced beside the digits, such as a shading or the moves of tiles.

    A layer has two forms. In a formula it is its `Unknowns`, which any rule's `encode` gets from
    `board.layer(name)`. In a solution it is a `Value`, which `holds` gets from `solution.layers[name]`.
    For a shading, these could be a literal for each cell, and the tuple of the shaded cells.
    """

    name: str
    """Its key in a solution, and what `--over` calls it."""
    value_type: Any
    """The type of its value, such as `Cells`. It may be any type that a rule's field may have."""
    should_be_forced = True
    """Whether `check` warns if the digits are unique but this layer is not.

    The unknowns of such a layer must tell its values apart, whatever `Board.compares` says.
    """

    @abstractmethod
    def declare(self, encoder: Encoder, board: Board) -> Unknowns:
        """Make the unknowns. They must rule out no grid of digits: restricting them is for rules."""

    @abstractmethod
    def read(self, unknowns: Unknowns, model: Model) -> Value:
        """The value that a solver's model gives the unknowns."""

    @abstractmethod
    def literals(self, unknowns: Unknowns, value: Value) -> Iterable[Lit]:
        """Literals that are all true exactly where the layer has this value."""

    @abstractmethod
    def possible_values(self, solution: Solution) -> Iterable[Value]:
        """Every value that the layer can have beside these digits, by brute force, for `audit` and tests."""

    def validate(self, solution: Solution) -> None:
        """Raise `InputError` unless the solution's value of this layer is a possible one.

        A stored solution is untrusted, and the rules' plain checks take a possible value for granted.
        """
        for cell in cells_in(solution.layers[self.name]):
            solution.layout.require_on_grid(cell)

    def choices(self, unknowns: Unknowns) -> Choices:
        """What `candidates` should explore, such as `{cell: {"lit": lit, "dark": -lit}}`."""
        return {}

    def easy_case(self, unknowns: Unknowns) -> Sequence[Lit]:
        """Literals for a value that is worth trying first, since it suits most grids of digits."""
        return ()

    def words(self) -> Mapping[str, "Word"]:
        """What expressions can ask of it: "cells" stands for `name.cells`, and "()" for `name(c)`."""
        return {}

    def solved(self, solution: Solution) -> Any:
        """What each word's `on_value` gets. That is the value, unless another form is easier to ask."""
        return solution.layers[self.name]

    @property
    def name_in_expressions(self) -> str:
        return self.name

    @property
    def is_named_by_setter(self) -> bool:
        """Whether the puzzle file can choose its name. Otherwise the file's own names hide it."""
        return False

    def describe_choices(self, options: Mapping[Any, Sequence[Hashable]]) -> Iterable[str]:
        """In words, the options that `candidates` found possible for each of the `choices`."""
        forced = [f"{subject} {found[0]}" for subject, found in options.items() if len(found) == 1]
        yield f"Forced in the layer {self.name}: {', '.join(forced) or 'nothing'}"

    def in_words(self, subject: Any, options: str, is_so: bool) -> str:
        """For a solving path: that one of its `choices` has one of some options, or has none of them."""
        return f"{subject} is {'' if is_so else 'not '}{options}"

    def choice_shapes(self, options: Mapping[Any, Sequence[Hashable]]) -> Iterable[Shape]:
        """What the picture of `candidates` shows of those options."""
        return ()

    def shapes(self, layout: Layout) -> Iterable[Shape]:
        """What the unsolved puzzle's picture shows of it."""
        return ()

    def from_json(self, table: Mapping[str, object]) -> Value:
        """Its value in a stored solution. Only the type is checked here."""
        if self.name not in table:
            raise InputError("this layer is missing")
        value: Value = coerce(table[self.name], self.value_type)
        return value

    def optional(self) -> Self:
        """The layer as it must be declared if the rule that brings it may be off, as in an any-of."""
        return self

    def lent_cell(self, board: Board, cell: Cell) -> Int | None:
        """The integer of a cell that is not the layout's own, if this layer provides it."""
        return None

    @property
    def aspects(self) -> Sequence[str]:
        """The names by which `--over` can compare it. Together they determine its value."""
        return (self.name,)

    @property
    def code_parts(self) -> Sequence[str]:
        """Further aspects, whose values are numbers that a solution code can hold."""
        return ()

    def aspect_literals(self, aspect: str, unknowns: Unknowns, value: Value) -> Iterable[Lit]:
        """Literals that are all true exactly where the layer agrees with the value in one aspect."""
        return self.literals(unknowns, value)

    def code(self, part: str, value: Value) -> Sequence[int]:
        """The numbers of one of its `code_parts`."""
        return ()
