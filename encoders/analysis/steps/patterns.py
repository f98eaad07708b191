"""Steps that need only cells, houses and links: singles, and the patterns that count places."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations

from encoders.analysis.steps.marks import Mark, MarkState
from encoders.analysis.steps.units import Deduction, Unit
from encoders.core.terms import Lit
from encoders.model.cell import Cells

_COST_OF_A_FULL_HOUSE = 0.05
_COST_OF_A_HIDDEN_SINGLE = {"box": 0.1, "row": 0.2, "column": 0.2, "other": 0.3}
_COST_OF_A_NAKED_SINGLE = 0.5
_COST_OF_POINTING = 1.25
_SETS = {2: "pair", 3: "triple", 4: "quad"}
_FISH = {2: "x-wing", 3: "swordfish", 4: "jellyfish"}
_MOST_UNITS_TO_COMBINE = 16

Open = dict[Unit, list[Lit]]
"""The cells and houses that are not yet settled, each with its open marks."""


class Unsettled:
    """Keeps the cells and houses `Open` as marks are closed, looking only at those that have changed."""

    def __init__(self, marks: MarkState) -> None:
        self.fruitless: set[Hashable] = set()
        """Units that make no pattern while they have so many marks left."""
        self._marks = marks
        self._left: Open = {}
        self._units_with: dict[Lit, list[Unit]] = defaultdict(list)
        self._facts_seen = 0

    def add(self, unit: Unit) -> None:
        if not any(self._marks.is_placed(lit) for lit in unit.marks):
            self._left[unit] = [lit for lit in unit.marks if lit in self._marks.open]
            for lit in self._left[unit]:
                self._units_with[lit].append(unit)

    def update(self) -> Open:
        for fact in self._marks.facts[self._facts_seen :]:
            for unit in self._units_with.get(fact, ()):
                self._left.pop(unit, None)
            for unit in self._units_with.get(-fact, ()):
                if -fact in self._left.get(unit, ()):
                    self._left[unit].remove(-fact)
        self._facts_seen = len(self._marks.facts)
        return self._left


def singles(left: Open, marks: MarkState) -> list[Deduction]:
    """One for each cell that can be filled, the cheapest first."""
    found = [_single(unit, lits[0], marks) for unit, lits in left.items() if len(lits) == 1]
    cheapest: dict[Lit | None, Deduction] = {}
    for single in sorted(found, key=lambda single: single.cost):
        cheapest.setdefault(single.places, single)
    return list(cheapest.values())


def _single(unit: Unit, lit: Lit, marks: MarkState) -> Deduction:
    if not unit.house:
        cost, technique = _COST_OF_A_NAKED_SINGLE, "naked single"
    elif sum(1 for cell in unit.house.cells if cell not in marks.placed) == 1:
        cost, technique = _COST_OF_A_FULL_HOUSE, "full house"
    else:
        cost, technique = _COST_OF_A_HIDDEN_SINGLE[unit.house.sort], "hidden single"
    return Deduction((unit,), cost, "single", places=lit, technique=technique)


def pointing(left: Open, marks: MarkState, fruitless: set[Hashable]) -> Deduction | None:
    """A mark that is linked to every place left for a digit in a house."""
    houses = [(unit, unit.house) for unit in left if unit.house and (unit, len(left[unit])) not in fruitless]
    for unit, house in sorted(houses, key=lambda each: each[1].sort != "box"):
        if closes := tuple(sorted(_linked_to_all(left[unit], marks))):
            technique = "claiming" if house.sort in ("row", "column") else "pointing"
            return Deduction((unit,), _COST_OF_POINTING, "pattern", closes, technique=technique)
        fruitless.add((unit, len(left[unit])))
    return None


def locked_set(left: Open, marks: MarkState, size: int, fruitless: set[Hashable]) -> Deduction | None:
    """So many units whose marks fall into as many groups of linked marks. Each group then has a true one.

    In a naked pair, two cells have marks of two digits. In an x-wing, two rows have theirs in two columns.
    """
    small = [unit for unit, lits in left.items() if len(lits) <= size]
    houses = dict.fromkeys(unit.cells for unit in left if unit.house)
    for technique, units, group_of in _families(small, houses, size):
        if len(units) < size or (state := (size, *units, *[len(left[each]) for each in units])) in fruitless:
            continue
        groups = {unit: {group_of(marks.meaning[lit]) for lit in left[unit]} for unit in units}
        for chosen in combinations(units[:_MOST_UNITS_TO_COMBINE], size):
            if len(set().union(*[groups[unit] for unit in chosen])) == size:
                grouped = defaultdict(list)
                for lit in (lit for unit in chosen for lit in left[unit]):
                    grouped[group_of(marks.meaning[lit])].append(lit)
                if closes := _closed_by(list(grouped.values()), marks):
                    return Deduction(chosen, size, "pattern", closes, technique=technique)
        fruitless.add(state)
    return None


def _families(
    small: Sequence[Unit], houses: Iterable[Cells], size: int
) -> Iterator[tuple[str, list[Unit], Callable[[Mark], Hashable]]]:
    """Units that share no mark, with the way in which their marks are grouped."""
    cells = {unit.cells[0]: unit for unit in small if not unit.house}
    by_house, lines = defaultdict(list), defaultdict(list)
    for unit in small:
        if unit.house:
            by_house[unit.cells].append(unit)
            lines[unit.house.sort, unit.digit].append(unit)
    for house in houses:
        yield (
            f"naked {_SETS[size]}",
            [cells[cell] for cell in house if cell in cells],
            lambda mark: mark.option,
        )
    for units in by_house.values():
        yield f"hidden {_SETS[size]}", units, lambda mark: mark.subject
    for (sort, _), units in lines.items():
        if sort == "row":
            yield _FISH[size], units, lambda mark: mark.subject.key.column
        elif sort == "column":
            yield _FISH[size], units, lambda mark: mark.subject.key.row


def _closed_by(groups: Sequence[Sequence[Lit]], marks: MarkState) -> tuple[Lit, ...]:
    if any(b not in marks.links[a] for group in groups for a, b in combinations(group, 2)):
        return ()  # Digits may repeat here, as in the cells of a quadruple.
    return tuple(sorted(set().union(*[_linked_to_all(group, marks) for group in groups])))


def _linked_to_all(lits: Sequence[Lit], marks: MarkState) -> set[Lit]:
    return marks.links[lits[0]].intersection(marks.open, *[marks.links[lit] for lit in lits[1:]])
