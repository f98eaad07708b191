"""Reading the lines of Interactive Sudoku Solver (ISS) whose meaning is not quite that of ours.

To us, a line that ends on its first cell is closed. To ISS it is an open line that holds one cell twice.
"""

from collections.abc import Callable
from itertools import groupby

from encoders.errors import InputError
from encoders.formats.iss.context import Context, number
from encoders.model.cell import Cells
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.rules.digits.composites import AnyOf
from encoders.rules.digits.givens import Givens, PencilMarks
from encoders.rules.digits.lines import Entropic, Modular, Renban
from encoders.rules.digits.patterns import Automaton
from encoders.rules.digits.sandwiches import Lunchbox
from encoders.rules.digits.sums import EqualSums, RegionSumLine, SumLine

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


def renban(context: Context, *words: str) -> list[Rule]:
    cells = context.cells(words)
    return [_impossible(cells) if _has_repeat(cells) else Renban(cells)]


def lunchbox(context: Context, written_total: str, *words: str) -> list[Rule]:
    cells, total = context.cells(words), number(written_total)
    return [_impossible(cells) if _has_repeat(cells) else Lunchbox(cells, total)]


def entropic(context: Context, *words: str) -> list[Rule]:
    return _cyclic_line(context.cells(words), 3, Entropic)


def modular(context: Context, written_modulus: str, *words: str) -> list[Rule]:
    cells, modulus = context.cells(words), number(written_modulus)
    return _cyclic_line(cells, modulus, lambda part: Modular(part, modulus))


def _cyclic_line(cells: Cells, period: int, rule_on: Callable[[Cells], Rule]) -> list[Rule]:
    """A line that would be closed to us is stated window by window, so that none runs round the loop."""
    if not _looks_closed(cells) or period < 1:
        return [rule_on(cells)]
    return [_impossible(part) if _has_repeat(part) else rule_on(part) for part in windows(cells, period)]


def region_sum_line(context: Context, *words: str) -> list[Rule]:
    cells = context.cells(words)
    if not _looks_closed(cells):
        return [RegionSumLine(cells)]
    stretches = stretches_by_box(cells, context.layout, is_closed=False)
    return [EqualSums(tuple(stretches))] if len(stretches) > 1 else []


def sum_line(context: Context, written_total: str, *words: str) -> list[Rule]:
    loop = words[-1:] == ("LOOP",)
    cells, total = context.cells(words[:-1] if loop else words), number(written_total)
    line: Rule
    if not _looks_closed(cells):
        line = SumLine(cells, total, loop)
    elif loop:
        line = SumLine((*cells, cells[0]), total)
    else:
        line = _open_sum_line(cells, total, context.layout.digits)
    if 0 not in context.layout.digits:
        return [line]
    # ISS also accepts a line of zeros.
    zeros = Givens(dict.fromkeys(cells, 0))
    return [AnyOf((line, zeros))]


def _open_sum_line(cells: Cells, total: int, digits: range) -> Rule:
    """An automaton whose state is the sum of the stretch so far."""
    if not 1 <= total <= LARGEST_SUM_LINE:
        raise InputError(f"the total must be from 1 to {LARGEST_SUM_LINE}")
    transitions = []
    for so_far in range(total):
        for digit in digits:
            if so_far + digit <= total:
                transitions.append((so_far, (so_far + digit) % total, digit))
    return Automaton((cells,), tuple(transitions), start=(0,), accept=(0,))


def _looks_closed(cells: Cells) -> bool:
    return len(cells) > 2 and cells[0] == cells[-1]


def _has_repeat(cells: Cells) -> bool:
    return len(set(cells)) < len(cells)


def _impossible(cells: Cells) -> Rule:
    """ISS wants a cell that is listed twice to differ from itself, so no digit fits there."""
    repeated = next(cell for cell in cells if cells.count(cell) > 1)
    return PencilMarks({repeated: ()})
