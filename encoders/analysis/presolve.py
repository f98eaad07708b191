"""The one place that reasons across rules. It only adds to what they say: every rule is still encoded."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from encoders.core.deadline import Deadline
from encoders.model.cell import REGION, Cell, Cells
from encoders.model.facts import Allowed, NoRepeats, Total
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.rules.givens import Givens, PencilMarks

Level = bool | Literal["givens"]
"""Off, on, or only the direct elimination by givens that a certificate may rest on."""

_LONGEST_IMPLIED_SUM = 3


class Presolved(NamedTuple):
    domains: Mapping[Cell, Collection[int]]
    groups: Sequence[Cells] = ()
    totals: Sequence[Total] = ()


def presolve(layout: Layout, rules: Iterable[Rule], level: Level, deadline: Deadline) -> Presolved:
    """What follows from the facts of rules that always apply."""
    if not level:
        return Presolved({})
    allowed = dict.fromkeys(layout.all_cells, frozenset(layout.digits))
    groups, totals = [], []
    for rule in rules:
        for fact in rule.facts(layout):
            match fact:
                case Allowed(cell, digits) if cell in allowed:
                    if level is True or isinstance(rule, Givens | PencilMarks):
                        allowed[cell] = allowed[cell].intersection(digits)
                case NoRepeats(cells) if _are_plain(cells):
                    groups.append(cells)
                case Total(cells) if _are_plain(cells):
                    totals.append(fact)
    _eliminate(allowed, groups, deadline)
    # A cell with nothing left keeps one digit, and the rules themselves then refute it.
    domains = {cell: digits or layout.digits[:1] for cell, digits in allowed.items()}
    if level == "givens":
        return Presolved(domains)
    return Presolved(domains, groups, _implied_totals(layout, groups, totals, deadline) if totals else ())


def _are_plain(cells: Cells) -> bool:
    return len(set(cells)) == len(cells) and all(cell.group != REGION for cell in cells)


def _eliminate(allowed: dict[Cell, frozenset[int]], groups: Sequence[Cells], deadline: Deadline) -> None:
    """Take each settled cell's digit from the cells that share a group with it."""
    settled = {cell: digit for cell, digits in allowed.items() if len(digits) == 1 for digit in digits}
    for group in groups if settled else ():
        deadline.check()
        if taken := {settled[cell] for cell in group if cell in settled}:
            for cell in group:
                if cell not in settled:
                    allowed[cell] -= taken


def _implied_totals(
    layout: Layout, groups: Sequence[Cells], totals: Sequence[Total], deadline: Deadline
) -> list[Total]:
    """The few cells that known sums leave uncovered in a house or a band, or that stick out of one."""
    sums = [(frozenset(cells), total) for cells, total in totals]
    implied = set()
    for area, houses in _areas(layout, groups):
        deadline.check()
        touching = [(cells, total) for cells, total in sums if not cells.isdisjoint(area)]
        for chosen in ([(cells, total) for cells, total in touching if cells <= area], touching):
            covered, excess = frozenset[Cell](), -houses * sum(layout.digits)
            for cells, total in chosen:
                if covered.isdisjoint(cells):
                    covered, excess = covered | cells, excess + total
            if covered and (covered < area or area < covered) and len(covered ^ area) <= _LONGEST_IMPLIED_SUM:
                implied.add(Total(tuple(sorted(covered ^ area)), excess if area < covered else -excess))
    return sorted(implied - {Total(tuple(sorted(cells)), total) for cells, total in totals})


def _areas(layout: Layout, groups: Sequence[Cells]) -> Iterator[tuple[frozenset[Cell], int]]:
    """Sets of cells that hold each digit equally often, and how often."""
    full = [group for group in groups if len(group) == len(layout.digits)]
    yield from ((frozenset(group), 1) for group in full)
    for lines in (layout.rows, layout.columns):
        if set(lines) <= set(full):
            for first in range(len(lines)):
                for end in range(first + 2, len(lines) + 1):
                    yield frozenset().union(*lines[first:end]), end - first
