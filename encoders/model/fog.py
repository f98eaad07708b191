"""Fog, which hides clues until the solver has placed correct digits near them. It changes no verdict."""

from dataclasses import dataclass

from encoders.model.cell import Cells


@dataclass(frozen=True)
class Trigger:
    """Once all the cells `when` hold their correct digits, the fog lifts from the cells it `reveals`."""

    when: Cells
    reveals: Cells


@dataclass(frozen=True)
class Fog:
    """Every cell is hidden at the start, except those that are `lit`.

    Without `triggers`, a correct digit lifts the fog from its own cell and the eight around it.
    """

    lit: Cells = ()
    triggers: tuple[Trigger, ...] = ()
