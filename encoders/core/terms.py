"""The two things that a formula speaks of, literals and finite integers, and the values they take."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, Protocol

Lit = int
"""A Boolean variable's number, or its negative for "not", as in DIMACS."""

TRUE: Final[Lit] = 1
FALSE: Final[Lit] = -1


@dataclass(eq=False, slots=True)
class Int:
    """An unknown integer that takes one of `values`, which ascend. `name` is what an export calls it.

    The two dicts are the formula's cache of the literals made so far. Rules ask the `Encoder` for those.
    """

    values: Sequence[int]
    name: str = ""
    equals: dict[int, Lit] = field(default_factory=dict)
    at_least: dict[int, Lit] = field(default_factory=dict)


Term = tuple[int, Int]
"""A weight and the integer that it multiplies."""


class Model(Protocol):
    """One way to satisfy a formula."""

    def is_true(self, lit: Lit) -> bool: ...

    def value(self, unknown: Int) -> int: ...


def bounds(terms: Sequence[Term]) -> tuple[int, int]:
    """The least and the greatest value that a weighted sum can have."""
    least = greatest = 0
    for weight, unknown in terms:
        low, high = weight * unknown.values[0], weight * unknown.values[-1]
        if weight < 0:
            low, high = high, low
        least += low
        greatest += high
    return least, greatest
