"""Fog, which hides clues until the solver has placed correct digits near them. It changes no verdict."""

from collections.abc import Collection
from dataclasses import dataclass

from encoders.model.cell import Cell, Cells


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

    def lifted(self, cell: Cell, filled: Collection[Cell]) -> list[Cell]:
        """Where a correct digit in this cell lifts the fog. `filled` has all cells with such a digit."""
        if not self.triggers:
            return [cell.shifted(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
        fired = [trigger for trigger in self.triggers if all(each in filled for each in trigger.when)]
        return [each for trigger in fired for each in trigger.reveals]
