"""The lines of Interactive Sudoku Solver (ISS) whose meaning is not quite that of ours.

To us, a line that ends on its first cell is closed. To ISS it is an open line that holds one cell twice.
"""

from itertools import groupby

from encoders.errors import InputError
from encoders.model.cell import Cells
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.rules.registry import rule

LARGEST_SUM_LINE = 30


def windows(cells: Cells, length: int) -> list[Cells]:
    """Each run of so many cells. A shorter line is one window."""
    starts = range(max(1, len(cells) - length + 1))
    return [cells[start : start + length] for start in starts]


def stretches_by_box(cells: Cells, layout: Layout, is_closed: bool) -> list[Cells]:
    box_of = layout.box_numbers.get
    stretches = [tuple(run) for _, run in groupby(cells, box_of)]
    if is_closed and len(stretches) > 1 and box_of(cells[0]) == box_of(cells[-1]):
        last = stretches.pop()
        stretches[0] = last + stretches[0]
    return stretches


def renban(cells: Cells) -> Rule:
    return _impossible(cells) if _has_repeat(cells) else rule("renban", cells=cells)


def lunchbox(cells: Cells, total: int) -> Rule:
    return _impossible(cells) if _has_repeat(cells) else rule("lunchbox", cells=cells, total=total)


def entropic(cells: Cells) -> list[Rule]:
    return _rotation("entropic", cells, 3)


def modular(cells: Cells, modulus: int) -> list[Rule]:
    return _rotation("modular", cells, modulus, modulus=modulus)


def _rotation(kind: str, cells: Cells, period: int, **fields: int) -> list[Rule]:
    if not _looks_closed(cells) or period < 1:
        return [rule(kind, cells=cells, **fields)]
    return [
        _impossible(window) if _has_repeat(window) else rule(kind, cells=window, **fields)
        for window in windows(cells, period)
    ]


def region_sum_line(cells: Cells, layout: Layout) -> list[Rule]:
    if not _looks_closed(cells):
        return [rule("region-sum-line", cells=cells)]
    stretches = stretches_by_box(cells, layout, is_closed=False)
    return [rule("equal-sums", groups=stretches)] if len(stretches) > 1 else []


def sum_line(cells: Cells, total: int, loop: bool, layout: Layout) -> Rule:
    if not _looks_closed(cells):
        line = rule("sum-line", cells=cells, total=total, loop=loop)
    elif loop:
        line = rule("sum-line", cells=(*cells, cells[0]), total=total)
    else:
        line = _open_sum_line(cells, total, layout.digits)
    if 0 not in layout.digits:
        return line
    # ISS also accepts a line of zeros.
    zeros = rule("givens", digits=dict.fromkeys(cells, 0))
    return rule("any-of", rules=[line, zeros])


def _open_sum_line(cells: Cells, total: int, digits: range) -> Rule:
    """An automaton whose state is the sum of the stretch so far."""
    if not 1 <= total <= LARGEST_SUM_LINE:
        raise InputError(f"the total must be from 1 to {LARGEST_SUM_LINE}")
    transitions = []
    for so_far in range(total):
        for digit in digits:
            if so_far + digit <= total:
                transitions.append((so_far, (so_far + digit) % total, digit))
    return rule("automaton", lines=[cells], transitions=transitions, start=[0], accept=[0])


def _looks_closed(cells: Cells) -> bool:
    return len(cells) > 2 and cells[0] == cells[-1]


def _has_repeat(cells: Cells) -> bool:
    return len(set(cells)) < len(cells)


def _impossible(cells: Cells) -> Rule:
    """ISS wants a cell that is listed twice to differ from itself, so no digit fits there."""
    repeated = next(cell for cell in cells if cells.count(cell) > 1)
    return rule("pencil-marks", marks={repeated: []})
