"""Reasoning across rules, in advance. It only adds to what they say: every rule is still encoded."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from encoders.core.deadline import Deadline
from encoders.model.cell import REGION, Cell, Cells
from encoders.model.facts import Allowed, Given, NoRepeats, Total
from encoders.model.layout import Layout
from encoders.model.rule import Rule

Level = bool | Literal["givens", "groups"]
"""Off, on, or the little that a certificate may rest on: what the givens rule out directly, and perhaps also
which groups of cells hold no repeats."""

_LONGEST_IMPLIED_SUM = 3


class Presolved(NamedTuple):
    """The digits left for each cell, the groups without repeats, and sums that no single rule states."""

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
                    if level is True or isinstance(fact, Given):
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
    if level == "groups" or not totals:
        return Presolved(domains, groups)
    return Presolved(domains, groups, _implied_totals(layout, groups, totals, deadline))


def _are_plain(cells: Cells) -> bool:
    """Whether the cells all hold digits, and none is listed twice."""
    return len(set(cells)) == len(cells) and REGION not in [cell.group for cell in cells]


def _eliminate(allowed: dict[Cell, frozenset[int]], groups: Sequence[Cells], deadline: Deadline) -> None:
    """Take each settled cell's digit from the cells that share a group with it."""
    settled = {cell: digit for cell, digits in allowed.items() if len(digits) == 1 for digit in digits}
    if not settled:
        return
    for group in groups:
        deadline.check()
        if taken := {settled[cell] for cell in group if cell in settled}:
            for cell in group:
                if cell not in settled:
                    allowed[cell] -= taken


def _implied_totals(
    layout: Layout, groups: Sequence[Cells], totals: Sequence[Total], deadline: Deadline
) -> list[Total]:
    """The totals of the few cells that known sums leave uncovered in an area, or that stick out of it.

    Solvers call this the rule of 45: if cages with the totals 20 and 18 cover all of a row but one cell,
    that cell holds 45 - 38 = 7. Sets of cells are the bits of an integer here.
    """
    bit_of = {cell: 1 << index for index, cell in enumerate(layout.all_cells)}
    sums = [(sum(map(bit_of.__getitem__, cells)), total) for cells, total in totals]
    implied = set()
    for area, houses in _areas(layout, groups, bit_of):
        deadline.check()
        area_total = houses * sum(layout.digits)
        touching = [(cells, total) for cells, total in sums if cells & area]
        inside = [(cells, total) for cells, total in touching if not cells & ~area]
        for candidates in (inside, touching):
            covered, covered_total = _disjoint_union(candidates)
            uncovered, sticking_out = area & ~covered, covered & ~area
            if not covered or (uncovered and sticking_out):
                continue
            if 0 < uncovered.bit_count() <= _LONGEST_IMPLIED_SUM:
                implied.add((uncovered, area_total - covered_total))
            elif 0 < sticking_out.bit_count() <= _LONGEST_IMPLIED_SUM:
                implied.add((sticking_out, covered_total - area_total))
    return [
        Total(tuple(cell for cell, bit in bit_of.items() if bit & cells), total)
        for cells, total in sorted(implied.difference(sums))
    ]


def _disjoint_union(sums: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """The cells and the total of these sums together, leaving out each that overlaps those taken so far."""
    covered = covered_total = 0
    for cells, total in sums:
        if not covered & cells:
            covered |= cells
            covered_total += total
    return covered, covered_total


def _areas(layout: Layout, groups: Sequence[Cells], bit_of: Mapping[Cell, int]) -> Iterator[tuple[int, int]]:
    """Each full house and each run of adjacent rows or columns, with the number of houses in it."""
    full = {
        group: sum(map(bit_of.__getitem__, group)) for group in groups if len(group) == len(layout.digits)
    }
    for house in full.values():
        yield house, 1
    for lines in (layout.rows, layout.columns):
        if not all(line in full for line in lines):
            continue
        for first in range(len(lines)):
            area = full[lines[first]]
            for last in range(first + 1, min(len(lines), first + max(layout.grid_shape))):
                if area & full[lines[last]]:  # They are of grids that overlap.
                    break
                area |= full[lines[last]]
                yield area, last - first + 1
