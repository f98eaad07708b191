"""The kinds for which one mark is not simply one rule."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

from encoders.errors import InputError
from encoders.formats.drawings.branches import walks
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.model.styles import Mark, Style
from encoders.rules.digits.general import AllOf, AnyOf
from encoders.rules.registry import rule

Keys = Mapping[str, Any]


def all_cells(marks: Sequence[Mark]) -> Cells:
    return tuple(dict.fromkeys(cell for mark in marks for cell in (*mark.head, *mark.cells)))


def _circles(style: Style) -> Keys:
    return {"cells": tuple(dict.fromkeys(all_cells(style.marks) + style.lookalikes))}


def _groups(style: Style) -> Keys:
    return {"groups": [all_cells([mark]) for mark in style.marks]}


def _clones(style: Style) -> Keys:
    groups = [tuple(sorted(mark.cells)) for mark in style.marks]
    shapes = {tuple(cell.shifted(-group[0].row, -group[0].column) for cell in group) for group in groups}
    if len(shapes) > 1:
        raise InputError("clones must all have one shape, neither turned nor mirrored")
    return {"groups": groups}


ONE_FOR_ALL_MARKS: Mapping[str, Callable[[Style], Keys]] = {
    "counting-circles": _circles,
    "equal-sums": _groups,
    "same-values": _groups,
    "clone": _clones,
}
"""The kinds of which a whole style makes one rule, with the keys that it gives."""


def _forked_region_sum(walk: Cells, settings: Keys, layout: Layout) -> Rule:
    """The pieces into which the boxes cut the line have one sum."""
    box = layout.box_numbers
    if settings.get("pooled") or len({box.get(cell) for cell in walk}) < 2:
        raise InputError("it forks, and so must cross a box's border and cannot be pooled")
    steps: list[Cells] = [(one, other) for one, other in pairwise(walk) if box.get(one) == box.get(other)]
    pieces = walks([*((cell,) for cell in walk), *steps])
    others = {key: value for key, value in settings.items() if key != "pooled"}
    return rule("equal-sums", groups=[tuple(dict.fromkeys(piece)) for piece in pieces], **others)


ON_A_FORKED_LINE: Mapping[str, Callable[[Cells, Keys, Layout], Rule]] = {
    "region-sum-line": _forked_region_sum
}
"""The kinds that another kind states if their line forks."""
ON_ANY_WALK = ("whisper", "same-difference", "renban", "nabner", "killer", "extra-region", "equal-sums")
"""The kinds that are about neighbours or about the set of cells, so that a fork changes nothing."""
ON_EACH_BRANCH = (
    "thermo",
    "arrow",
    "average-arrow",
    "whisper",
    "between",
    "double-arrow",
    "lockout",
    "split-pea",
)
"""The kinds that apply by itself to each branch from a bulb, and to each stretch between two circles."""
ON_A_CROSS = ("renban",)
"""The kinds for which setters draw two lines that cross and one line with four arms alike."""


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


def _crossing_groups(marks: Sequence[Mark]) -> Iterator[list[int]]:
    """The numbers of the marks that hang together by crossings. Lines side by side do not cross."""
    passing: dict[Cell, list[int]] = defaultdict(list)
    for number, mark in enumerate(marks):
        for cell in dict.fromkeys(mark.cells[1:-1]):
            passing[cell].append(number)
    steps = [set(map(frozenset, pairwise(mark.cells))) for mark in marks]
    crossings = (pair for numbers in passing.values() for pair in combinations(numbers, 2))
    crossed: dict[int, set[int]] = defaultdict(set)
    for one, other in crossings:
        if steps[one].isdisjoint(steps[other]):
            crossed[one].add(other)
            crossed[other].add(one)
    unreached = set(crossed)
    for first in sorted(crossed):
        if first in unreached:
            unreached.remove(first)
            group = [first]
            for number in group:
                group += crossed[number] & unreached
                unreached -= crossed[number]
            yield sorted(group)
