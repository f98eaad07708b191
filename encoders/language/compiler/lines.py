"""A line is a list of cells that a clue or an expression gives by name. It may be closed, or cross itself.

A function that is named after a kind of line first rewrites it as the plain list that means the same.
A list that is made from a line is no line, so `[value(c) for c in cells]` never loses an item.
"""

from collections.abc import Callable, Sequence

from encoders.errors import InputError
from encoders.language.compiler import lists
from encoders.language.compiler.nodes import Truth
from encoders.language.compiler.truths import any_of, both, negation
from encoders.language.compiler.values import (
    UNDEFINED,
    Items,
    Options,
    Value,
    as_fixed_items,
    as_items,
    as_truth,
    choose,
    fixed_list,
    listing,
    only_if,
)
from encoders.language.compiler.workspace import current_board
from encoders.model.cell import Cells


def line(cells: Cells, clue: Options | None = None) -> Items:
    entries = [(True, cell) for cell in cells]
    if len(set(cells)) == len(cells):
        return listing(entries, clue=clue)  # Nothing tells it from a plain list.
    return listing(entries, clue=clue, lines=((True, cells),))


def without_repeats(value: Value) -> Items:
    return _rewritten(value, lambda cells: tuple(dict.fromkeys(cells)))


def with_every_triple(value: Value) -> Items:
    """A closed line runs on past its start, if it has three cells to go round."""

    def run_on(cells: Cells) -> Cells:
        if not _is_closed(cells):
            return cells
        lap = cells[:-1]
        return lap + lap[:2] if len(lap) >= 3 else lap

    return _rewritten(value, run_on)


def from_a_box_border(value: Value) -> Items:
    """A closed line goes round once, from where it enters the box of its first cell."""
    box_of = current_board().layout.box_numbers.get

    def turn(cells: Cells) -> Cells:
        if not _is_closed(cells):
            return cells
        lap = cells[:-1]
        elsewhere = [place for place, cell in enumerate(lap) if box_of(cell) != box_of(lap[0])]
        start = elsewhere[-1] + 1 if elsewhere else 0
        return lap[start:] + lap[:start]

    return _rewritten(value, turn)


def pieces(value: Value, truths: Value) -> Value:
    items, steps = as_fixed_items(value), as_fixed_items(truths)
    if UNDEFINED in (value, truths):
        return UNDEFINED
    cuts = [as_truth(step) for _, step in steps.entries]
    if len(cuts) != len(items.entries[1:]):
        raise InputError(f"expected a truth for each of the {len(items.entries[1:])} steps, not {len(cuts)}")
    closed = [(chosen, _round(cells[:-1], cuts)) for chosen, cells in items.lines if _is_closed(cells)]
    is_open = negation(any_of([chosen for chosen, _ in closed]))
    straight = lists.cut(items.entries, [False, *map(negation, cuts)], True)
    return only_if(both(items.defined, steps.defined), choose([*closed, (is_open, straight)]))


def _round(lap: Cells, cuts: Sequence[Truth]) -> Items:
    """The pieces of a closed line. Each cut is that of the step from the cell at its place."""
    found = []
    for first, cell in enumerate(lap):
        begins = cuts[first - 1] if first else any_of([cuts[-1], negation(any_of(cuts))])
        piece: list[tuple[Truth, Value]] = [(True, cell)]
        for place in range(first + 1 - len(lap), first):  # A negative place counts from the end.
            piece.append((both(piece[-1][0], negation(cuts[place - 1])), lap[place]))
        found.append((begins, listing(piece, is_unbroken=True)))
    return listing(found)


def _is_closed(cells: Cells) -> bool:
    return len(cells) >= 3 and cells[-1] == cells[0]


def _rewritten(value: Value, rewrite: Callable[[Cells], Cells]) -> Items:
    items = as_items(value)
    if not items.lines:
        return items
    options = [(chosen, fixed_list(rewrite(cells))) for chosen, cells in items.lines]
    is_plain = negation(any_of([chosen for chosen, _ in options]))
    return as_items(only_if(items.defined, choose([*options, (is_plain, items)])))
