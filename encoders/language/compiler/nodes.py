"""Descriptions of truths and integers that depend on what is deduced.

Nodes are made by the functions of `truths` and `numbers`, which simplify them and never make one twice.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from encoders.core.terms import Int, Lit
from encoders.language.compiler.workspace import spend
from encoders.model.cell import Cell
from encoders.model.layers.words import Walk

_LARGEST_TABLE = 700


class Node:
    serial: int
    """The order in which nodes were made. Parts are sorted by it, so `a + b` and `b + a` are one node."""


class Claim(Node):
    """A truth that is not fixed."""

    opposite: "Claim | None" = None
    """Its negation, once that has been made."""


Truth = bool | Claim


class Variable(Node):
    """An integer that is not fixed. It always has a value, even where the number it stands for is undefined.

    One that is a function of only one or two other variables, its `inputs`, has a `table` of its values.
    So `abs(a - b) % 2` is a table over the digits a and b. Any other variable is its own only input.
    """

    @cached_property
    def inputs(self) -> tuple["Variable", ...]:
        return (self,)

    @cached_property
    def has_table(self) -> bool:
        return self.inputs[0] is not self

    @cached_property
    def table(self) -> Mapping[tuple[int, ...], int]:
        spend(prod(len(each.values) for each in self.inputs))
        rows = list(product(*[each.values for each in self.inputs]))
        return dict(zip(rows, self.work_out(self.inputs, rows), strict=True))

    def work_out(self, inputs: Sequence["Variable"], rows: Sequence[tuple[int, ...]]) -> list[int]:
        """Its value in each row of values of its inputs."""
        raise NotImplementedError

    def column(self, inputs: Sequence["Variable"], rows: Sequence[tuple[int, ...]]) -> list[int]:
        """Its value in each row of values of some variables, among which are all of its inputs or itself."""
        if self in inputs:
            place = inputs.index(self)
            return [row[place] for row in rows]
        places = [inputs.index(each) for each in self.inputs]
        return [self.table[tuple([row[place] for place in places])] for row in rows]

    @cached_property
    def values(self) -> Sequence[int]:
        """Every value that it can have, and perhaps more, in ascending order."""
        return sorted(set(self.table.values()) if self.has_table else self.list_values())

    def list_values(self) -> set[int]:
        raise NotImplementedError

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """No value lies outside these. They can be known where the values are too many to list."""
        return self.values[0], self.values[-1]


Terms = tuple[tuple[Variable, int], ...]
"""Variables, each with its weight."""


class Linear(NamedTuple):
    """A constant plus some weighted variables."""

    constant: int
    terms: Terms = ()

    @property
    def bounds(self) -> tuple[int, int]:
        low = high = self.constant
        for variable, weight in self.terms:
            least, most = variable.bounds
            low += weight * (least if weight > 0 else most)
            high += weight * (most if weight > 0 else least)
        return low, high

    @property
    def variables(self) -> list[Variable]:
        return [variable for variable, _ in self.terms]

    def column(self, inputs: Sequence[Variable], rows: Sequence[tuple[int, ...]]) -> list[int]:
        totals = [self.constant] * len(rows)
        for variable, weight in self.terms:
            column = variable.column(inputs, rows)
            totals = [total + weight * value for total, value in zip(totals, column, strict=True)]
        return totals

    def list_values(self) -> set[int]:
        totals = {self.constant}
        for variable, weight in self.terms:
            spend(len(totals) * len(variable.values) // 4)
            totals = {total + weight * value for total in totals for value in variable.values}
        return totals


def few_inputs(variables: Iterable[Variable]) -> tuple[Variable, ...] | None:
    """The inputs of some variables together, if a table over them would be small."""
    found: dict[Variable, None] = {}
    for variable in variables:
        found |= dict.fromkeys(variable.inputs)
        if len(found) > 2:
            return None
    if len(found) == 2 and prod(_size(each) for each in found) > _LARGEST_TABLE:
        return None
    if any(isinstance(each, Product) or _size(each) > _LARGEST_TABLE for each in found):
        return None
    return tuple(sorted(found, key=lambda each: each.serial))


def _size(variable: Variable) -> int:
    if isinstance(variable, Unknown):
        return len(variable.values)
    low, high = variable.bounds
    return high - low + 1


# Truths


@dataclass(eq=False)
class Atom(Claim):
    """A positive literal of a layer."""

    lit: Lit


@dataclass(eq=False)
class Not(Claim):
    claim: Claim


@dataclass(eq=False)
class All(Claim):
    """Two or more claims that all hold. "a or b" is `Not(All(Not(a), Not(b)))`."""

    parts: tuple[Claim, ...]


@dataclass(eq=False)
class Some(Claim):
    """In one of the pairs, the first truth holds and the second is as `wanted`. No pair needs a node."""

    pairs: tuple[tuple[Truth, Truth], ...]
    wanted: bool


@dataclass(eq=False)
class OneOf(Claim):
    """A variable has one of some of its values. Its lowest is never among them: that takes a `Not`."""

    variable: Variable
    allowed: frozenset[int]


@dataclass(eq=False)
class Within(Claim):
    """A sum without a table lies from `low` to `high`."""

    total: "Sum"
    low: int
    high: int


@dataclass(eq=False)
class Different(Claim):
    """No two of these are equal. `spelt_out` says the same by simpler claims."""

    unknowns: tuple["Unknown", ...]
    spelt_out: Claim


@dataclass(eq=False)
class Connected(Claim):
    """There are cells whose truth holds, and they are orthogonally connected."""

    members: tuple[tuple[Cell, Truth], ...]


# Integers


@dataclass(eq=False)
class Unknown(Variable):
    """An integer that the formula has already: the digit of a `cell`, or a number of a layer."""

    integer: Int
    cell: Cell | None

    def list_values(self) -> set[int]:
        return set(self.integer.values)


class Position(Unknown):
    """A cell's position on a lone loop or path. Which of two is lower can be told without their integers."""

    def __init__(self, route: Walk, place: Cell) -> None:
        self.route = route
        self.place = place
        self.cell = None

    @cached_property
    def integer(self) -> Int:  # type: ignore[override]
        return self.route.positions[self.place]

    def list_values(self) -> set[int]:
        return set(range(len(self.route.on) + 1))


@dataclass(eq=False)
class Indicator(Variable):
    """1 where a claim holds, and 0 elsewhere. If that is "`tested` is one of `allowed`", it has a table."""

    claim: Claim
    tested: Variable | None
    allowed: frozenset[int]

    def __post_init__(self) -> None:
        self.values = (0, 1)

    @cached_property
    def inputs(self) -> tuple[Variable, ...]:
        return self.tested.inputs if self.tested else (self,)

    def work_out(self, inputs: Sequence[Variable], rows: Sequence[tuple[int, ...]]) -> list[int]:
        assert self.tested
        return [int(value in self.allowed) for value in self.tested.column(inputs, rows)]


@dataclass(eq=False)
class Ladder(Variable):
    """An integer given by a claim for each "at least": `rungs[i]` says that it is `levels[i + 1]` or more."""

    levels: tuple[int, ...]
    rungs: tuple[Claim, ...]

    def list_values(self) -> set[int]:
        return set(self.levels)


@dataclass(eq=False)
class Sum(Variable):
    """Weighted variables added up. The first weight is positive, and no number divides all the weights."""

    terms: Terms

    @cached_property
    def inputs(self) -> tuple[Variable, ...]:
        return few_inputs(variable for variable, _ in self.terms) or (self,)

    def work_out(self, inputs: Sequence[Variable], rows: Sequence[tuple[int, ...]]) -> list[int]:
        return Linear(0, self.terms).column(inputs, rows)

    def list_values(self) -> set[int]:
        return Linear(0, self.terms).list_values()

    @cached_property
    def bounds(self) -> tuple[int, int]:
        if self.has_table:
            return self.values[0], self.values[-1]
        return Linear(0, self.terms).bounds


@dataclass(eq=False)
class Cases(Variable):
    """The value of whichever option's indicator is 1. Exactly one of them always is."""

    options: tuple[tuple[Indicator, Linear], ...]

    @cached_property
    def inputs(self) -> tuple[Variable, ...]:
        used = (each for chosen, value in self.options for each in (chosen, *value.variables))
        return few_inputs(used) or (self,)

    def work_out(self, inputs: Sequence[Variable], rows: Sequence[tuple[int, ...]]) -> list[int]:
        results = [self.options[-1][1].bounds[0]] * len(rows)
        for chosen, value in self.options:
            columns = zip(chosen.column(inputs, rows), value.column(inputs, rows), results, strict=True)
            results = [own if is_chosen else earlier for is_chosen, own, earlier in columns]
        return results

    def list_values(self) -> set[int]:
        return set().union(*[value.list_values() for _, value in self.options])

    @cached_property
    def bounds(self) -> tuple[int, int]:
        if self.has_table:
            return self.values[0], self.values[-1]
        each = [value.bounds for _, value in self.options]
        return min(low for low, _ in each), max(high for _, high in each)


Operator = Callable[[int, int], int | None]
"""Such as division. It gives None where it is undefined."""


@dataclass(eq=False)
class Operation(Variable):
    """An operator other than + and -, which always has a table. Each operand has at most one term."""

    operator: Operator
    left: Linear
    right: Linear

    @cached_property
    def inputs(self) -> tuple[Variable, ...]:
        operands = [*self.left.variables, *self.right.variables]
        return few_inputs(operands) or tuple(dict.fromkeys(operands))

    def work_out(self, inputs: Sequence[Variable], rows: Sequence[tuple[int, ...]]) -> list[int]:
        results = list(map(self.operator, self.left.column(inputs, rows), self.right.column(inputs, rows)))
        any_value = next((result for result in results if result is not None), 0)
        return [any_value if result is None else result for result in results]


@dataclass(eq=False)
class Product(Variable):
    """Three or more factors, none ever negative. Most questions about it need only their prime factors.

    For any other question there is `multiplied`, the same number as a chain of operations.
    """

    factors: tuple[Linear, ...]
    multiplied: Linear

    def list_values(self) -> set[int]:
        return self.multiplied.list_values()

    @cached_property
    def bounds(self) -> tuple[int, int]:
        each = [factor.bounds for factor in self.factors]
        return prod(low for low, _ in each), prod(high for _, high in each)
