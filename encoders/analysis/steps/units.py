"""The pieces of the rules that a reason is made of, and a deduction from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from encoders.analysis.steps.marks import Subject
from encoders.core.terms import Lit
from encoders.model.cell import Cell, Cells
from encoders.model.clues import Clue

Clauses = list[list[Lit]]


class Numbering(dict[Lit, Lit]):
    """Small numbers for a few literals. A solver spends time on every variable up to the highest."""

    _highest = 0

    def unused(self) -> Lit:
        self._highest += 1
        return self._highest

    def __missing__(self, lit: Lit) -> Lit:
        number = self.unused()
        self[abs(lit)], self[-abs(lit)] = number, -number
        return self[lit]

    def of_clauses(self, clauses: Iterable[Iterable[Lit]]) -> Clauses:
        return [list(map(self.__getitem__, clause)) for clause in clauses]


class House(NamedTuple):
    """Cells among which a digit must stand. Besides the usual sorts, a clue can make one."""

    sort: Literal["row", "column", "box", "other"]
    name: str
    cells: Cells


@dataclass(eq=False)
class Unit:
    """One fact for a reason: "r1c1 has a digit", "5 has a place in row 2", or a clue or a part of one.

    Its clauses are in force where `switch` is true.
    """

    name: str
    cells: Cells
    switch: Lit
    clauses: Clauses = field(repr=False)
    subjects: tuple[Subject, ...] = ()
    clue: Clue | None = None
    """The puzzle's clue or rule that it comes from. A cell and the usual houses have none."""
    within: tuple[Clue | None, ...] = ()
    """Further clues whose clauses it has taken in."""
    marks: tuple[Lit, ...] = ()
    """For a cell or a house: the marks of which one is true."""
    house: House | None = None
    digit: int | None = None
    """For a house: the digit that it must hold."""
    stands_alone: bool = False
    """Whether it is a clue whose clauses need nothing of a layer but its marks."""
    name_tells_cells: bool = False
    """Whether its cells are just those of its clue, or of the house that its name gives."""
    sight: Cells = ()
    """Under fog, the cells that must be clear for a solver to know of it."""


class Link(NamedTuple):
    one: Lit
    other: Lit
    clue: Clue | None
    sight: Cells


@dataclass(frozen=True, eq=False)
class Sum:
    """The digits of some cells, each times its weight, make the total. The unit is its clue or house."""

    unit: Unit
    weights: Mapping[Cell, int]
    total: int


class Part(NamedTuple):
    """One cell, or several of a group without repeats, and the most or the least that they can total."""

    group: Unit | None
    cells: Cells
    bound: int


class Argument(NamedTuple):
    """Some sums, each taken so many `times`, leave these `weights` on cells."""

    times: Mapping[Sum, int]
    weights: Mapping[Cell, int]
    placed: int
    """What the placed digits among the leftovers make."""
    total: int
    """What is left for the open cells."""
    by: Literal["few cells", "at most", "at least", "same digits"]
    """What keeps those cells from holding some of their digits."""
    parts: tuple[Part, ...] = ()


class Inference(NamedTuple):
    """A unit makes some literals of marks true. For a unit that breaks, any are what it cannot hold with."""

    unit: Unit
    facts: tuple[Lit, ...]


@dataclass(frozen=True)
class Deduction:
    """The `reason`, with the links and the marks so far, closes some marks, or `places` one."""

    reason: tuple[Unit, ...]
    cost: float
    how: Literal[
        "single", "pattern", "clue", "pointing clue", "two clues", "sum", "chain", "full chain", "search"
    ]
    closes: tuple[Lit, ...] = ()
    places: Lit | None = None
    technique: str | None = None
    inferences: tuple[Inference, ...] = ()
    """For a chain: what would follow in turn if its one closed mark were true. The last unit then breaks."""
    argument: Argument | None = None
    is_repeat: bool = False
    """Whether it uses the units of an earlier chain against another mark. Nobody has to look for that."""


def cheapest(deductions: Iterable[Deduction | None]) -> Deduction | None:
    """The first of those that cost least, if there is any."""
    return min(filter(None, deductions), key=lambda each: each.cost, default=None)
