"""What a rule can tell presolve. A fact must follow from the rule alone."""

from collections.abc import Collection
from typing import NamedTuple

from encoders.model.cell import Cell, Cells


class Allowed(NamedTuple):
    """The cell holds one of these digits."""

    cell: Cell
    digits: Collection[int]


class Given(Allowed):
    """The setter wrote these digits in the cell, so that no reasoning lies behind the fact."""


class NoRepeats(NamedTuple):
    """No digit stands twice in these cells."""

    cells: Cells


class Total(NamedTuple):
    """The digits of these cells add up to this."""

    cells: Cells
    total: int


Fact = Allowed | NoRepeats | Total
