"""Sums and houses that are added up, and what a person can conclude from the cells that are left over."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from math import inf

from encoders.analysis.steps.marks import MarkState
from encoders.analysis.steps.units import Argument, Deduction, Part, Sum, Unit
from encoders.core.terms import Lit
from encoders.model.cell import Cell, Cells

FEW_CELLS = 4
"""With no more open cells, a person tries their digits out. With more, only the extremes are weighed."""

_COST_OF_A_SUM = 0.25
_COST_OF_A_CELL = 0.2
_LARGEST_PART = 6
_HIGHEST_COST = 12
"""Nobody would follow a larger argument."""

Times = Mapping[Sum, int]
"""How often each sum is added, or taken away."""
_Split = tuple[tuple[Unit | None, Cells], ...]
"""Cells in parts. Each part is one cell, or lies in a group without repeats."""
_Options = tuple[tuple[int, tuple[int, ...]], ...]
"""For each cell of a part: its weight, and the digits that it can hold."""


def weights_of(times: Times) -> dict[Cell, int]:
    """How often each cell is left over. Do not change the result."""
    return _weights_of(tuple(times.items()))


@lru_cache(maxsize=256)
def _weights_of(times: tuple[tuple[Sum, int], ...]) -> dict[Cell, int]:
    weights: dict[Cell, int] = defaultdict(int)
    for each, multiplier in times:
        for cell, weight in each.weights.items():
            weights[cell] += multiplier * weight
    return {cell: weight for cell, weight in sorted(weights.items()) if weight}


def deduce(times: Times, groups: Sequence[Unit], marks: MarkState) -> Deduction | None:
    """What follows from the total of the open cells that are left over. No digit repeats in a group."""
    signs = [weight for cell, weight in weights_of(times).items() if cell not in marks.placed]
    if max(times.values()) < 0 or (max(signs, default=1) < 0 and min(times.values()) < 0):  # For the wording.
        times = {each: -multiplier for each, multiplier in times.items()}
    every = weights_of(times)
    weights = {cell: weight for cell, weight in every.items() if cell not in marks.placed}
    placed = sum(every[cell] * marks.digit_in(cell) for cell in every if cell in marks.placed)
    total = sum(multiplier * each.total for each, multiplier in times.items()) - placed
    argument = Argument(times, weights, placed, total, "few cells")
    if not weights or _cost(argument) > _HIGHEST_COST:
        return None
    groups = [group for group in groups if len(weights.keys() & group.cells) > 1]
    if len(weights) <= FEW_CELLS:
        return _by_trying(argument, groups, marks)
    splits = dict.fromkeys(_split(weights, groups, first) for first in ("box", "row", "column"))
    small = [split for split in splits if all(len(cells) <= _LARGEST_PART for _, cells in split)]
    found = [_by_extremes(argument, split, sign, marks) for split in small for sign in (1, -1)]
    return max(filter(None, found), key=lambda each: len(each.closes), default=None)


def deduce_same_digits(times: Times, marks: MarkState) -> Deduction | None:
    """For as many houses added as taken away: the leftovers of both sides hold the same digits.

    So if one side has no room for a further 5, there is no further 5 on the other side.
    """
    weights = weights_of(times)
    if set(weights.values()) != {1, -1}:
        return None
    closes = []
    for side in (1, -1):
        own = [cell for cell in weights if weights[cell] == side]
        room = Counter(digit for cell in weights if weights[cell] != side for digit in marks.digits_of(cell))
        room.subtract(marks.digit_in(cell) for cell in own if cell in marks.placed)
        for cell in own:
            if cell not in marks.placed:
                closes += [marks.of_digit(cell, digit) for digit in marks.digits_of(cell) if room[digit] <= 0]
    return _concluding(closes, Argument(times, weights, 0, 0, "same digits"), ())


def _by_trying(argument: Argument, groups: Sequence[Unit], marks: MarkState) -> Deduction | None:
    """Close the digits that are in no way of making the total."""
    cells, weights = list(argument.weights), list(argument.weights.values())
    differ: dict[tuple[int, int], Unit] = {}
    for group in groups:  # The usual houses come first, and need no mention.
        for pair in combinations([index for index, cell in enumerate(cells) if cell in group.cells], 2):
            differ.setdefault(pair, group)
    options = list(map(marks.digits_of, cells))
    used: set[tuple[Cell, int]] = set()
    for others in product(*options[:-1]):
        last, rest = divmod(argument.total - sum(map(int.__mul__, weights, others)), weights[-1])
        digits = (*others, last)
        if rest == 0 and last in options[-1] and all(digits[one] != digits[other] for one, other in differ):
            used.update(zip(cells, digits, strict=True))
    closes = [
        marks.of_digit(c, digit) for c in cells for digit in marks.digits_of(c) if (c, digit) not in used
    ]
    return _concluding(closes, argument, differ.values())


def _by_extremes(argument: Argument, split: _Split, sign: int, marks: MarkState) -> Deduction | None:
    """Close the digits with which a part falls too far short of its most, or with `sign` -1 of its least."""
    options = [
        tuple([(sign * argument.weights[cell], marks.digits_of(cell)) for cell in cells])
        for _, cells in split
    ]
    bounds = [int(_most(each)) for each in options]
    slack = sum(bounds) - sign * argument.total
    closes = []
    for (_, cells), of_part, bound in zip(split, options, bounds, strict=True):
        for index, (weight, digits) in enumerate(of_part):
            others = of_part[:index] + of_part[index + 1 :]
            for digit in digits:
                if weight * digit + _most(others, 1 << digit) < bound - slack:
                    closes.append(marks.of_digit(cells[index], digit))
    parts = tuple(Part(*part, sign * bound) for part, bound in zip(split, bounds, strict=True))
    argument = argument._replace(by="at most" if sign > 0 else "at least", parts=parts)
    return _concluding(closes, argument, [group for group, _ in split if group])


@lru_cache(maxsize=50_000)
def _most(options: _Options, used: int = 0) -> float:
    """The greatest total of different digits, none of which is among the bits of `used`."""
    if not options:
        return 0
    weight, digits = options[0]
    free = [digit for digit in digits if not used >> digit & 1]
    return max([weight * digit + _most(options[1:], used | 1 << digit) for digit in free], default=-inf)


def _split(cells: Iterable[Cell], groups: Sequence[Unit], first: str) -> _Split:
    """The group that holds the most cells makes the next part. Houses of the `first` sort are preferred."""
    left, parts = set(cells), []

    def merit(group: Unit) -> int:
        beyond_one = len(left.intersection(group.cells)) - 1
        return 4 * beyond_one if group.house and group.house.sort == first else beyond_one

    while groups and merit(group := max(groups, key=merit)) > 0:
        parts.append((group, tuple(sorted(left.intersection(group.cells)))))
        left.difference_update(group.cells)
    return (*parts, *[(None, (cell,)) for cell in sorted(left)])


def _cost(argument: Argument) -> float:
    sums, cells = sum(map(abs, argument.times.values())), sum(map(abs, argument.weights.values()))
    return round(1 + _COST_OF_A_SUM * sums + _COST_OF_A_CELL * cells, 2)


def _concluding(closes: Sequence[Lit], argument: Argument, groups: Iterable[Unit]) -> Deduction | None:
    if not closes:
        return None
    reason = dict.fromkeys([*[each.unit for each in argument.times], *[each for each in groups if each.clue]])
    return Deduction(
        tuple(reason), _cost(argument), "sum", tuple(closes), technique="sum argument", argument=argument
    )
