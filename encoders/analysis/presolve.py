"""The one place that reasons across rules. It only narrows domains: every rule is still encoded."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from encoders.core.deadline import Deadline
from encoders.model.cell import Cell
from encoders.model.facts import Allowed, NoRepeats
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.rules.givens import Givens, PencilMarks
from encoders.rules.houses import Houses

Level = bool | Literal["givens"]
"""Off, on, or only the direct elimination by givens that a certificate may rest on."""


def domains(
    layout: Layout, rules: Iterable[Rule], level: Level, deadline: Deadline
) -> Mapping[Cell, Collection[int]]:
    """The digits left to each cell."""
    if not level:
        return {}
    facts = (
        fact
        for rule in rules
        if level is True or isinstance(rule, Givens | PencilMarks | Houses)
        for fact in rule.facts(layout)
    )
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
