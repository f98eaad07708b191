"""The one place that reasons across rules. It only adds to what they say: every rule is still encoded."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, count, islice, product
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
_BAND_WIDTHS = (3, 4, 5)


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
    implied = [*_implied_totals(layout, groups, totals, deadline), *_diagonal_bands(totals)] if totals else []
    return Presolved(domains, groups, implied)


def _are_plain(cells: Cells) -> bool:
    return len(set(cells)) == len(cells) and REGION not in [cell.group for cell in cells]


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
    """The few cells that known sums leave uncovered in a house or a band, or that stick out of one.

    Sets of cells are the bits of an integer here.
    """
    bit_of = {cell: 1 << index for index, cell in enumerate(layout.all_cells)}
    sums = [(sum(map(bit_of.__getitem__, cells)), total) for cells, total in totals]
    implied = set()
    for area, houses in _areas(layout, groups, bit_of):
        deadline.check()
        touching = [each for each in sums if each[0] & area]
        for chosen in ([each for each in touching if each[0] | area == area], touching):
            covered, excess = 0, -houses * sum(layout.digits)
            for cells, total in chosen:
                if not covered & cells:
                    covered, excess = covered | cells, excess + total
            if (
                covered
                and covered | area in (covered, area)
                and 0 < (covered ^ area).bit_count() <= _LONGEST_IMPLIED_SUM
            ):
                implied.add((covered ^ area, -excess if covered | area == area else excess))
    return [
        Total(tuple(cell for cell, bit in bit_of.items() if bit & cells), total)
        for cells, total in sorted(implied.difference(sums))
    ]


def _areas(layout: Layout, groups: Sequence[Cells], bit_of: Mapping[Cell, int]) -> Iterator[tuple[int, int]]:
    """Sets of cells that hold each digit equally often, and how often."""
    full = {
        group: sum(map(bit_of.__getitem__, group)) for group in groups if len(group) == len(layout.digits)
    }
    yield from ((bits, 1) for bits in full.values())
    for lines in (layout.rows, layout.columns):
        if all(line in full for line in lines):
            for first in range(len(lines)):
                yield from islice(zip(accumulate(full[line] for line in lines[first:]), count(1)), 1, None)


def _diagonal_bands(totals: Sequence[Total]) -> Iterator[Total]:
    """The total of adjacent parallel diagonals. Such a band covers most of some boxes, which says much."""
    for slope in (1, -1):
        diagonals = {}
        for each in totals:
            offsets = {cell.row - slope * cell.column for cell in each.cells if not cell.group}
            if len(each.cells) > 1 and len(offsets) == 1 and not any(cell.group for cell in each.cells):
                diagonals[min(offsets)] = each
        for first, width in product(sorted(diagonals), _BAND_WIDTHS):
            band = [diagonals[offset] for offset in range(first, first + width) if offset in diagonals]
            if len(band) == width:
                yield Total(
                    tuple(cell for each in band for cell in each.cells), sum(each.total for each in band)
                )
