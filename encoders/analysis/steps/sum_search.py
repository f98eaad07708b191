"""Finding which sums and houses to add up: first the few that a person tries, then by a linear program."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import combinations
from math import gcd, inf

from encoders.analysis.steps import sum_arguments
from encoders.analysis.steps.marks import MarkState
from encoders.analysis.steps.sum_arguments import FEW_CELLS, Times
from encoders.analysis.steps.units import Deduction, Sum, Unit, cheapest
from encoders.backends.linear_programs import Variable, minimise
from encoders.core.deadline import Deadline
from encoders.model.cell import Cell

_LINES = ("row", "column")
_MOST_LEFTOVERS = 12
_MOST_MARKS = 1500
_PRICES_OF_SIZE = (0.002, 0.1)
"""What a further sum, house or cell costs the program, against a slack of 1."""
_LARGEST_MULTIPLIER = 3
_SHRINKAGE_TO_TRY_AGAIN = 0.95


class SumSearch:
    """`sums` has the houses too, and no digit repeats in any of the `groups`."""

    def __init__(
        self, sums: Sequence[Sum], groups: Sequence[Unit], marks: MarkState, deadline: Deadline
    ) -> None:
        self._sums = sums
        self._groups = groups
        self._marks = marks
        self._deadline = deadline
        self._houses = [each for each in sums if each.unit.house]
        self._clues = [each for each in sums if not each.unit.house]
        self._areas = list(self._usual_areas())
        runs = [area for area in self._areas if all(_sort_of(each) in _LINES for each in area)]
        others = [each for each in self._houses if _sort_of(each) not in _LINES]
        self._leftovers = list(filter(_is_a_leftover, [self._reduced(run, others, ()) for run in runs]))
        self._innies: tuple[int, list[Times]] = -1, []
        """How many cells were placed when they were found, and the arguments."""
        self._proposed: list[Times] = []
        """All that the program has found. Each may give more once further marks are closed."""
        self._open_at_failure = inf
        self._tried: dict[Hashable, Deduction | None] = {}

    def simple(self) -> Deduction | None:
        """The cheapest case of innies and outies, of the law of leftovers, or of an earlier argument."""
        if self._clues and self._innies[0] != len(self._marks.placed):
            self._innies = len(self._marks.placed), list(self._find_innies())
        found = [self._deduce(times) for times in (*self._innies[1], *self._proposed)]
        return cheapest(
            found + [sum_arguments.deduce_same_digits(times, self._marks) for times in self._leftovers]
        )

    def by_program(self) -> Deduction | None:
        """The cheapest among some new arguments that leave little or no slack."""
        if not self._clues or len(self._marks.open) > _MOST_MARKS:
            return None
        if len(self._marks.open) > _SHRINKAGE_TO_TRY_AGAIN * self._open_at_failure:
            return None
        weighed: set[Cell] = set()
        for price in _PRICES_OF_SIZE:
            proposals = [self._proposal(sort, price, weighed) for sort in ("box", "row", "column")]
            new = [times for each in proposals for times in _in_whole_numbers(each)]
            self._proposed += [times for times in new if times not in self._proposed]
            if best := cheapest([self._deduce(times) for times in new]):
                return best
            weighed.update(cell for times in new[:1] for cell in sum_arguments.weights_of(times))
        self._open_at_failure = len(self._marks.open)
        return None

    def _deduce(self, times: Times) -> Deduction | None:
        """It is worked out again only if one of its cells has changed."""
        self._deadline.check()
        marks = self._marks
        state = [(marks.digits_of(cell), cell in marks.placed) for cell in sum_arguments.weights_of(times)]
        key = *times.items(), *state
        if key not in self._tried:
            self._tried[key] = sum_arguments.deduce(times, self._groups, marks)
        return self._tried[key]

    def _find_innies(self) -> Iterator[Times]:
        for area in self._areas:
            times = self._reduced(area, self._clues, self._marks.placed)
            left = sum_arguments.weights_of(times).keys() - self._marks.placed.keys()
            if len(times) > len(area) and 0 < len(left) <= FEW_CELLS:
                yield times

    def _usual_areas(self) -> Iterator[Times]:
        """Each house, each run of rows or of columns, and each two boxes."""
        for sort in _LINES:
            lines = [each for each in self._houses if _sort_of(each) == sort]
            for first, end in combinations(range(len(lines) + 1), 2):
                yield dict.fromkeys(lines[first:end], 1)
        others = [each for each in self._houses if _sort_of(each) not in _LINES]
        yield from ({each: 1} for each in others)
        yield from (
            {one: 1, other: 1}
            for one, other in combinations(others, 2)
            if not one.weights.keys() & other.weights
        )

    def _reduced(self, area: Times, sums: Sequence[Sum], known: Collection[Cell]) -> Times:
        """The area, with each sum added or taken away that leaves fewer cells over, the `known` aside."""
        times, weights = dict(area), Counter(sum_arguments.weights_of(area))
        for each in sums:
            if weights.keys().isdisjoint(each.weights):
                continue
            own = [(weights[cell], weight) for cell, weight in each.weights.items() if cell not in known]
            for sign in (-1, 1):
                if each not in times and sum(abs(old + sign * new) - abs(old) for old, new in own) < 0:
                    times[each] = sign
                    weights.update({cell: sign * weight for cell, weight in each.weights.items()})
        return times

    def _proposal(self, sort: str, price: float, weighed: Collection[Cell]) -> dict[Sum, float]:
        """Multipliers for a small argument with little slack, whose cells are weighed house by house.

        The open cells' weights follow from the multipliers. A bound on their total has a variable for each
        cell, and one for each digit of each house of the `sort`. A mark *costs* what it falls short of those
        by. No cost is negative, and those of cells that are not `weighed` yet make 1 together.
        The slack is the bound less the total.
        """
        marks = self._marks
        cells = sorted({cell for each in self._sums for cell in each.weights if cell not in marks.placed})
        digits = {cell: marks.digits_of(cell) for cell in cells}
        constraints: dict[Hashable, tuple[float, float]] = {"costs": (1, 1)}
        constraints |= dict.fromkeys(cells, (0, 0))
        constraints |= {(cell, digit): (0, inf) for cell in cells for digit in digits[cell]}

        wanted = {(cell, digit) for cell in cells if cell not in weighed for digit in digits[cell]}

        def bearing_on(weights: dict[Hashable, float], cost: float, least: float = 0) -> Variable:
            of_marks = sum(weight for name, weight in weights.items() if name in wanted)
            return Variable(cost, {**weights, "costs": of_marks}, least)

        variables = []
        for each in self._sums:
            placed = sum(w * marks.digit_in(cell) for cell, w in each.weights.items() if cell not in digits)
            for sign in (1, -1):
                signed = {cell: -sign * weight for cell, weight in each.weights.items()}
                variables.append(Variable(price - sign * (each.total - placed), signed, 0))
        for cell in cells:
            variables.append(bearing_on({(cell, digit): 1 for digit in digits[cell]}, 1, -inf))
            for sign in (1, -1):
                variables.append(
                    bearing_on({cell: sign} | {(cell, d): -sign * d for d in digits[cell]}, price)
                )
        for house in self._houses:
            if _sort_of(house) == sort:
                inside = [cell for cell in house.weights if cell in digits]
                for digit in sorted({digit for cell in inside for digit in digits[cell]}):
                    variables.append(bearing_on({(c, digit): 1 for c in inside if digit in digits[c]}, 1))
        values = minimise(variables, constraints, self._deadline, at_a_corner=True)
        if values is None:
            return {}
        return {each: values[2 * number] - values[2 * number + 1] for number, each in enumerate(self._sums)}


def _sort_of(each: Sum) -> str | None:
    return each.unit.house.sort if each.unit.house else None


def _is_a_leftover(times: Times) -> bool:
    """One house against another gives only pointing."""
    return (
        len(times) > 2
        and sum(times.values()) == 0
        and 0 < len(sum_arguments.weights_of(times)) <= _MOST_LEFTOVERS
    )


def _in_whole_numbers(proposal: dict[Sum, float]) -> Iterator[Times]:
    """The multipliers rounded, at each scale that keeps them small."""
    largest = max(map(abs, proposal.values()), default=0)
    if not largest > 1e-9:
        return
    seen = []
    for scale in range(1, _LARGEST_MULTIPLIER + 1):
        times = {each: whole for each, value in proposal.items() if (whole := round(scale * value / largest))}
        divisor = gcd(*times.values())
        times = {each: whole // divisor for each, whole in times.items()}
        if times not in seen and len(times) > 1:
            seen.append(times)
            yield times
