"""Steps of the form "if this mark were true, then that would follow, and that, and a rule would break"."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from encoders.analysis.steps.marks import MarkState
from encoders.analysis.steps.units import Clauses, Deduction, Unit
from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from encoders.core.terms import Lit

Item = TypeVar("Item")

_FAILURES_TO_EXPLAIN = 20
_COST_OF_SUPPOSING = 0.75
_COST_OF_A_FURTHER_OPTION = 0.25
"""A chain is easiest to follow if each of its cells and houses has just two options."""
_FORCED_MARKS_FOR_A_COST_OF_ONE = 3


class Chains:
    """Tries each wrong mark by unit propagation, and shrinks the reasons of those that fail soonest."""

    def __init__(self, marks: MarkState, deadline: Deadline) -> None:
        self._marks = marks
        self._deadline = deadline
        self._all_on = Prover(deadline)
        self._switched = Prover(deadline)
        self._units_with: dict[Lit, list[Unit]] = defaultdict(list)

    def add(self, clauses: Clauses, units: Iterable[Unit]) -> None:
        """The clauses always hold."""
        self._all_on.add(clauses)
        self._switched.add(clauses)
        for unit in units:
            own = self._marks.undecided(unit.clauses)
            self._all_on.add([[unit.switch], *own])
            self._switched.add([-unit.switch, *clause] for clause in own)
            of_subjects = [] if unit.marks else [self._marks.all_of[subject] for subject in unit.subjects]
            for variable in dict.fromkeys(abs(lit) for clause in own + of_subjects for lit in clause):
                self._units_with[variable].append(unit)

    def deductions(self, wrong: Iterable[Lit], units: Sequence[Unit]) -> list[Deduction]:
        failures = []
        for lit in wrong:
            has_failed, trail = self._all_on.propagate([lit])
            if has_failed:
                failures.append((len(self._marks.open.intersection(trail)), lit, trail))
        failures.sort(key=lambda failure: failure[0])
        return [self._explained(lit, trail, units) for _, lit, trail in failures[:_FAILURES_TO_EXPLAIN]]

    def closed_by(self, reason: Sequence[Unit], wrong: Iterable[Lit]) -> list[Lit]:
        return [lit for lit in wrong if self._fails(lit, reason)]

    def with_its_end(self, chain: Deduction) -> Deduction:
        """The chain up to where one of its clues breaks, if one does."""
        clues = [unit for unit in chain.reason if not unit.marks]
        true = [chain.closes[0]]
        for lit in chain.forced if clues else ():
            if self._switched.propagate([*true, lit])[0]:
                break
            true.append(lit)
        for unit in clues:
            if self._switched.propagate([unit.switch, *true])[0]:
                return replace(chain, forced=tuple(true[1:]), broken=unit)
        return chain

    def _fails(self, lit: Lit, units: Sequence[Unit]) -> bool:
        return self._switched.propagate([*[unit.switch for unit in units], lit])[0]

    def _explained(self, lit: Lit, trail: Sequence[Lit], units: Sequence[Unit]) -> Deduction:
        self._deadline.check()
        # Those that the trail meets first are kept if there is a choice, which makes for a short chain.
        met = list(dict.fromkeys(unit for each in trail for unit in self._units_with[abs(each)]))
        if not self._fails(lit, met):
            met = list(dict.fromkeys([*met, *units]))
        reason = minimal(met, lambda some: self._fails(lit, some))
        forced = self._forced(lit, reason)
        cost = max(1, sum(unit.weight for unit in reason), len(forced) / _FORCED_MARKS_FOR_A_COST_OF_ONE)
        if len(reason) > 1:
            widths = [len(self._marks.open.intersection(unit.marks)) for unit in reason]
            cost += _COST_OF_SUPPOSING + _COST_OF_A_FURTHER_OPTION * sum(
                max(0, width - 2) for width in widths
            )
        return Deduction(tuple(reason), round(cost, 2), "chain", (lit,), forced=forced)

    def _forced(self, lit: Lit, reason: Sequence[Unit]) -> tuple[Lit, ...]:
        """The marks of the reason that the mark makes true, in turn."""
        _, trail = self._switched.propagate([*[unit.switch for unit in reason], lit])
        marks = self._marks
        subjects = {subject for unit in reason if not unit.marks for subject in unit.subjects}
        concerned = {mark for unit in reason for mark in unit.marks}
        concerned.update(mark for subject in subjects for mark in marks.open_of(subject))
        after = trail[trail.index(lit) + 1 :] if lit in trail else []
        return tuple(mark for mark in after if mark in concerned)


def minimal(units: Sequence[Item], are_enough: Callable[[Sequence[Item]], bool]) -> list[Item]:
    """Some of the units that are enough, of which none can go. Earlier ones are preferred.

    This is QuickXplain (Junker, 2004): keep the first half and shrink the second, and then the reverse.
    """

    def shrunk(kept: list[Item], others: Sequence[Item], may_be_enough: bool) -> list[Item]:
        if may_be_enough and are_enough(kept):
            return []
        if len(others) <= 1:
            return list(others)
        first, second = others[: len(others) // 2], others[len(others) // 2 :]
        of_second = shrunk([*kept, *first], second, True)
        return shrunk([*kept, *of_second], first, bool(of_second)) + of_second

    return shrunk([], units, True)
