"""Lines that cross, and so may be two clues or one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise

from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.model.styles import Keys, Mark, Style, all_cells
from encoders.rules.digits.composites import AllOf, AnyOf
from encoders.rules.registry import rule


def apart_or_as_one(
    rules: Sequence[Rule], style: Style, kind: str, settings: Keys, layout: Layout
) -> list[Rule]:
    """The marks' rules, with a choice where lines cross. Either reading alone could be too tight."""
    loosened = dict(enumerate(rules))
    for numbers in _crossing_groups(style.marks):
        cells = all_cells([style.marks[number] for number in numbers])
        if len(cells) <= len(layout.digits):
            apart = AllOf(tuple(loosened.pop(number) for number in numbers))
            loosened[numbers[0]] = AnyOf((apart, rule(kind, cells=cells, **settings)))
    return list(loosened.values())


def _crossing_groups(marks: Sequence[Mark]) -> list[list[int]]:
    """The numbers of the marks that hang together by crossings. Lines side by side do not cross."""
    passing: dict[Cell, list[int]] = defaultdict(list)
    for number, mark in enumerate(marks):
        for cell in dict.fromkeys(mark.cells[1:-1]):
            passing[cell].append(number)
    steps = [set(map(frozenset, pairwise(mark.cells))) for mark in marks]
    crossings = (pair for numbers in passing.values() for pair in combinations(numbers, 2))
    groups = {number: {number} for number in range(len(marks))}
    for one, other in crossings:
        if other not in groups[one] and steps[one].isdisjoint(steps[other]):
            joined = groups[one] | groups[other]
            groups |= dict.fromkeys(joined, joined)
    return [sorted(group) for number, group in groups.items() if len(group) > 1 and number == min(group)]
