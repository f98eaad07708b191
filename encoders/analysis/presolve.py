"""The one place that reasons across rules. It only narrows domains: every rule is still encoded."""

from collections.abc import Collection, Iterable, Mapping

from encoders.core.deadline import Deadline
from encoders.model.cell import Cell
from encoders.model.facts import Allowed, Fact, NoRepeats
from encoders.model.layout import Layout


def domains(layout: Layout, facts: Iterable[Fact], deadline: Deadline) -> Mapping[Cell, Collection[int]]:
    """The digits left to each cell by its own marks and by the givens that share a group with it."""
    allowed = dict.fromkeys(layout.cells, frozenset(layout.digits))
    groups = []
    for fact in facts:
        match fact:
            case Allowed(cell, digits):
                allowed[cell] = allowed[cell].intersection(digits)
            case NoRepeats(cells):
                groups.append(cells)
    givens = {cell: digit for cell, digits in allowed.items() if len(digits) == 1 for digit in digits}
    for group in groups:
        deadline.check()
        if taken := {givens[cell] for cell in group if cell in givens}:
            for cell in group:
                if cell not in givens:
                    allowed[cell] -= taken
    # A cell with nothing left keeps one digit, and the rules themselves then refute it.
    return {cell: digits or layout.digits[:1] for cell, digits in allowed.items()}
