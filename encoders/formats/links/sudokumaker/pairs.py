"""SudokuMaker's dots, Xs and Vs, and the negative rules that bar pairs of digits from unmarked edges."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from encoders.formats.links.sketch import Entry, Sketch
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.rules.digits.pairs import XV, BlackDot, NegativeKropki, NegativeXV, Pair, WhiteDot
from encoders.rules.digits.patterns import Table

_Edge = tuple[Cell, Cell]

_NON_CONSECUTIVE, _DIFFERENCE, _RATIO, _XV = 15, 200, 201, 202


class _MarkType(NamedTuple):
    rule_class: type[Pair]
    field: str
    """The rule's field that takes the mark's value."""
    partner: Callable[[int, int], int]
    """For a digit and a mark's value, a digit that the mark may join it to."""


_MARKS = {
    _DIFFERENCE: _MarkType(WhiteDot, "difference", lambda digit, difference: digit + difference),
    _RATIO: _MarkType(BlackDot, "ratio", lambda digit, ratio: digit * ratio),
    _XV: _MarkType(XV, "total", lambda digit, total: total - digit),
}
TYPES = (_NON_CONSECUTIVE, *_MARKS)


class _Mark(NamedTuple):
    edge: _Edge
    value: int | None
    constraint: Entry


def read(sketch: Sketch, constraint: Entry, everything: Sequence[Entry]) -> None:
    if constraint["type"] == _NON_CONSECUTIVE:
        _negative_rule(sketch, {"type": _DIFFERENCE, "negative": [1]}, everything)
        return
    mark_type = _MARKS[constraint["type"]]
    for mark in _marks(sketch.layout, [constraint]):
        sketch.add(mark_type.rule_class, cells=mark.edge, **{mark_type.field: mark.value})
    if constraint.get("negative"):
        _negative_rule(sketch, constraint, everything)


def _marks(layout: Layout, constraints: Sequence[Entry]) -> Iterator[_Mark]:
    for constraint in constraints:
        if constraint["type"] not in _MARKS:
            continue
        for clue in constraint.get("clues", ()):
            # Each row numbers the left edges of its cells first, and then their bottom edges.
            row, place = divmod(clue["edge"], 2 * layout.width)
            if place < layout.width:
                first = Cell(row + 1, place)
                second = first.shifted(0, 1)
            else:
                first = Cell(row + 1, place - layout.width + 1)
                second = first.shifted(1, 0)
            yield _Mark((first, second), clue.get("value"), constraint)


def _pairs(layout: Layout, mark_type: int, values: Sequence[int]) -> set[tuple[int, int]]:
    """The pairs of digits that a mark with one of these values may join."""
    pairs = set()
    for value, digit in product(values, layout.digits):
        partner = _MARKS[mark_type].partner(digit, value)
        if partner in layout.digits:
            pairs.update([(digit, partner), (partner, digit)])
    return pairs


def _lifts(mark: _Mark, negative: Entry) -> bool:
    """Whether SudokuMaker's solver spares the marked edge from this constraint's negative rule."""
    if mark.constraint is negative:
        return True
    types = mark.constraint["type"], negative["type"]
    if types == (_DIFFERENCE, _DIFFERENCE):
        return mark.value == 1
    if types == (_RATIO, _DIFFERENCE):
        return bool(mark.constraint.get("overrideNegativeDifferences"))
    if types == (_DIFFERENCE, _RATIO):
        return bool(mark.constraint.get("overrideNegativeRatios"))
    return False


def _negative_rule(sketch: Sketch, negative: Entry, everything: Sequence[Entry]) -> None:
    layout, own_type, values = sketch.layout, negative["type"], negative["negative"]
    barred = _pairs(layout, own_type, values)
    marks = list(_marks(layout, everything))
    spared = {mark.edge for mark in marks if _lifts(mark, negative)}
    sparing_types = {own_type} | {mark.constraint["type"] for mark in marks if _lifts(mark, negative)}
    # Our negative rules are lifted by all the marks of a kind, or by none. That is too generous if
    # SudokuMaker leaves the rule on a mark whose own digits it may bar.
    is_too_generous = any(
        mark.constraint["type"] in sparing_types
        and mark.edge not in spared
        and mark.value is not None
        and not barred.isdisjoint(_pairs(layout, mark.constraint["type"], [mark.value]))
        for mark in marks
    )
    dots = [_MARKS[each].rule_class.kind for each in sorted(sparing_types)]
    if is_too_generous:
        sketch.add(
            Table,
            lines=[edge for edge in layout.edges() if edge not in spared],
            allowed=[pair for pair in product(layout.digits, repeat=2) if pair not in barred],
        )
    elif own_type == _XV:
        sketch.add(NegativeXV, totals=values)
    elif own_type == _RATIO:
        sketch.add(NegativeKropki, differences=(), ratios=values, spared_by=dots)
    else:
        sketch.add(NegativeKropki, differences=values, ratios=(), spared_by=dots)
