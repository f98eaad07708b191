"""Steps of the form "if this mark were true, then that would follow, and that, and a rule would break"."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from encoders.analysis.steps.marks import MarkState
from encoders.analysis.steps.units import Clauses, Deduction, Inference, Unit
from encoders.analysis.steps.ways import open_marks_of
from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from encoders.core.terms import Lit

Item = TypeVar("Item")

MOST_UNITS_IN_A_CHAIN = 10
"""One with more is too long to follow, and counts as a search."""

_FAILURES_TO_EXPLAIN = 20
_FAILURES_IN_A_HURRY = 3
_SHARE_OF_CAREFUL_WORK = 0.3
COST_OF_SUPPOSING = 0.75
_COST_OF_A_FURTHER_OPTION = 0.25
"""A chain is easiest to follow if each of its cells and houses has just two options."""
_FORCED_MARKS_FOR_A_COST_OF_ONE = 3


class Chains:
    """Tries each wrong mark by unit propagation, and shrinks the reasons of those that fail soonest."""

    def __init__(self, marks: MarkState, deadline: Deadline, most_work: float) -> None:
        self._most_work = most_work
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
        """It looks less carefully as its work grows, and in the end not at all."""
        share_of_work = (self._all_on.work + self._switched.work) / self._most_work
        if share_of_work > 1:
            return []
        failures = []
        for lit in wrong:
            has_failed, trail = self._all_on.propagate([lit])
            if has_failed:
                failures.append((len(self._marks.open.intersection(trail)), lit, trail))
        failures.sort(key=lambda failure: failure[0])
        most = _FAILURES_TO_EXPLAIN if share_of_work < _SHARE_OF_CAREFUL_WORK else _FAILURES_IN_A_HURRY
        return [self._explained(lit, trail, units) for _, lit, trail in failures[:most]]

    def closed_by(self, reason: Sequence[Unit], wrong: Iterable[Lit]) -> list[Lit]:
        switches = [unit.switch for unit in reason]
        return [lit for lit in wrong if self._fails(lit, switches)]

    def renewed(self, chain: Deduction) -> Deduction:
        """A chain that was found earlier, with only the units that it needs now, and at their cost."""
        return replace(self._explained(chain.closes[0], (), chain.reason), is_repeat=chain.is_repeat)

    def alike(self, chain: Deduction, wrong: Iterable[Lit]) -> list[Deduction]:
        """The chains for other marks that need only the units of this one."""
        own = [lit for unit in chain.reason for lit in open_marks_of(unit, self._marks)]
        near = set(own).union(*[self._marks.links[lit] for lit in own]).difference(chain.closes)
        others = self.closed_by(chain.reason, [lit for lit in wrong if lit in near])
        repeats = [replace(chain, closes=(lit,), is_repeat=True) for lit in others[:_FAILURES_TO_EXPLAIN]]
        return list(map(self.renewed, repeats))

    def spelt_out(self, chain: Deduction) -> Deduction | None:
        """The chain with each inference that it needs, or None if they cannot be told in marks alone."""
        facts, inferences = [chain.closes[0]], list[Inference]()
        while True:
            before = len(inferences)
            for unit in chain.reason:
                has_failed, trail = self._switched.propagate([unit.switch, *facts])
                _, free = self._switched.propagate(facts)
                if broken := self._emptied(free) or (unit if has_failed else None):
                    needed = self._only_needed(facts[0], inferences, broken)
                    return replace(chain, inferences=needed, reason=tuple(dict(needed)))
                if new := self._about(unit, set(trail).difference(free)):
                    inferences.append(Inference(unit, new))
                    facts += new
            if len(inferences) == before:
                return None

    def _emptied(self, trail: Sequence[Lit]) -> Unit | None:
        """A cell or a house that these literals leave no mark. A chain ends there, since a solver sees it."""
        left = self._marks.open.difference([-lit for lit in trail])
        met = dict.fromkeys(unit for lit in trail for unit in self._units_with[abs(lit)] if unit.marks)
        return next((unit for unit in met if left.isdisjoint(unit.marks)), None)

    def _about(self, unit: Unit, lits: Collection[Lit]) -> tuple[Lit, ...]:
        """Those of the literals that decide an open mark of the unit. The true marks come first."""
        marks = self._marks
        own = unit.marks or [lit for subject in unit.subjects for lit in marks.open_of(subject)]
        false = [] if unit.marks else [-lit for lit in own if -lit in lits]
        return tuple(dict.fromkeys([lit for lit in own if lit in lits] + false))

    def _only_needed(
        self, supposed: Lit, inferences: Sequence[Inference], broken: Unit
    ) -> tuple[Inference, ...]:
        """Go back from the unit that breaks, and keep what each later inference rests on."""

        def grounds(before: int, unit: Unit, denials: Sequence[Sequence[Lit]]) -> list[Lit]:
            earlier = [supposed, *[fact for each in inferences[:before] for fact in each.facts]]
            return minimal(
                earlier,
                lambda some: all(
                    self._switched.propagate([unit.switch, *some, *each])[0] for each in denials
                ),
            )

        needed = grounds(len(inferences), broken, [[]])
        _, trail = self._switched.propagate(needed)
        kept = [Inference(broken, self._about(broken, trail))]
        for number, (unit, facts) in reversed(list(enumerate(inferences))):
            if used := tuple(fact for fact in facts if fact in needed):
                kept.append(Inference(unit, used))
                needed += grounds(number, unit, [[-fact] for fact in used])
        return tuple(reversed(kept))

    def _fails(self, lit: Lit, switches: Sequence[Lit]) -> bool:
        return self._switched.propagate([*switches, lit])[0]

    def _explained(self, lit: Lit, trail: Sequence[Lit], units: Sequence[Unit]) -> Deduction:
        self._deadline.check()
        # Those that the trail meets first are kept if there is a choice, which makes for a short chain.
        met = {unit.switch: unit for each in trail for unit in self._units_with[abs(each)]}
        if not self._fails(lit, list(met)):
            met |= {unit.switch: unit for unit in units}
        reason = [met[switch] for switch in minimal(list(met), partial(self._fails, lit))]
        forced = self._forced(lit, reason)
        cost = max(1, len(reason), len(forced) / _FORCED_MARKS_FOR_A_COST_OF_ONE)
        if len(reason) > 1:
            widths = [len(self._marks.open.intersection(unit.marks)) for unit in reason]
            cost += COST_OF_SUPPOSING + _COST_OF_A_FURTHER_OPTION * sum(max(0, width - 2) for width in widths)
        return Deduction(tuple(reason), round(cost, 2), "chain", (lit,))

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
