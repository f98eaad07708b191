"""The ways in which one unit can hold, and the marks that all of them rule out."""

from collections.abc import Collection, Iterable
from itertools import combinations

from encoders.analysis.steps.marks import MarkState
from encoders.analysis.steps.units import Deduction, Numbering, Unit
from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from encoders.core.terms import TRUE, Lit

_CONFLICTS = 300
_WORK_OF_A_LOOK = 15
_WORK_OF_A_QUESTION = 200
_OPEN_SUBJECTS_FOR_A_COST_OF_ONE = 6
_HIGHEST_COST = 3
_COST_OF_POINTING = 0.5
_MOST_CELLS_TO_TRY = 5
_MOST_WAYS_TO_LIST = 12


def open_marks_of(unit: Unit, marks: MarkState) -> list[Lit]:
    own = unit.marks or [lit for subject in unit.subjects for lit in marks.all_of[subject]]
    return [lit for lit in own if lit in marks.open]


class Ways:
    """`own` has the unit's open marks. Wherever a method takes `gone`, those are supposed to be false."""

    def __init__(self, unit: Unit, marks: MarkState, deadline: Deadline) -> None:
        self.own = frozenset(open_marks_of(unit, marks))
        self.work = 0
        """In propagations, with an allowance for what is done outside the solver."""
        self._unit = unit
        self._marks = marks
        self._prover: Prover | None = None
        self._closes: dict[frozenset[Lit], set[Lit] | None] = {}
        self._known: list[tuple[frozenset[Lit], set[Lit]]] = []
        """The ways that were met, each with the marks that it rules out."""
        if unit.marks:
            self._known = [self._way([lit]) for lit in self.own]
            return
        self._numbers = Numbering()
        closed = [lit for each in unit.subjects for lit in marks.all_of[each] if lit not in self.own]
        clauses = [[TRUE], *unit.clauses, *([-lit] for lit in closed)]
        clauses += [[-a, -b] for a, b in combinations(sorted(self.own), 2) if b in marks.links[a]]
        self._prover = Prover(deadline, self._numbers.of_clauses(clauses))

    def update(self) -> None:
        """Take in the marks that have been closed since the last time."""
        if closed := self.own - self._marks.open:
            self.own -= closed
            self._known = [(way, ruled_out) for way, ruled_out in self._known if closed.isdisjoint(way)]
            self._closes.clear()
            if self._prover:
                self._prover.add([self._numbers[-lit]] for lit in sorted(closed))

    def deduction(self, wrong: set[Lit]) -> Deduction | None:
        """What a clue rules out in its own cells, or if that is nothing, in the cells that they see."""
        closes = (self.closes(()) or set()) & self._marks.open & wrong
        if not closes:
            return None
        cost = round(max(1, min(self._undecided() / _OPEN_SUBJECTS_FOR_A_COST_OF_ONE, _HIGHEST_COST)), 2)
        if own := closes & self.own:
            return Deduction((self._unit,), cost, "clue", tuple(sorted(own)))
        cost += _COST_OF_POINTING
        return Deduction((self._unit,), cost, "pointing clue", tuple(sorted(closes)), technique="pointing")

    def few(self) -> tuple[tuple[int, ...], ...]:
        """The digits of each way, if they are few enough to list, and the cells too many to try by eye."""
        marks, subjects = self._marks, self._unit.subjects
        if (
            not self._prover
            or self._undecided() <= _MOST_CELLS_TO_TRY
            or any(each.layer for each in subjects)
        ):
            return ()
        is_new = self._numbers.unused()
        ways: set[tuple[int, ...]] = set()
        while len(ways) <= _MOST_WAYS_TO_LIST:
            is_refuted = self._prover.refutes([is_new], _CONFLICTS)
            if is_refuted is not False:
                return tuple(sorted(ways)) if is_refuted else ()
            way = sorted(self._way_found(), key=marks.meaning.__getitem__)
            ways.add(tuple(marks.digit_of[lit] for lit in way))
            self._prover.add([[-is_new, *(-self._numbers[lit] for lit in way)]])
        return ()

    def _undecided(self) -> int:
        return sum(1 for subject in self._unit.subjects if len(self._marks.open_of(subject)) > 1)

    def closes(self, gone: Collection[Lit]) -> set[Lit] | None:
        """The marks that every way without `gone` rules out, or None if there is no such way."""
        self.work += _WORK_OF_A_LOOK
        own_gone = self.own.intersection(gone)
        if own_gone not in self._closes:
            self._closes[own_gone] = self._common(own_gone)
        return self._closes[own_gone]

    def rules_out(self, lits: Collection[Lit], gone: Iterable[Lit], also_gone: Iterable[Lit]) -> bool:
        """Whether it closes all these marks. With no marks: whether it breaks."""
        closes = self.closes({*gone, *also_gone})
        return closes is None or (bool(lits) and closes.issuperset(lits))

    def _common(self, gone: frozenset[Lit]) -> set[Lit] | None:
        supposed = [-lit for lit in sorted(gone)]
        left = [ruled_out for way, ruled_out in self._known if gone.isdisjoint(way)]
        if not left:
            if (first := self._new_way(supposed)) is None:
                return None
            left = [first]
        common = self._marks.open.intersection(*left)
        if not self._prover:
            return common
        # Many marks outside are linked to the same ones of the unit, and so pose the same question.
        refuted = set()
        for lit in sorted(common - gone):
            if lit in common:
                linked = sorted(self.own & self._marks.links[lit])
                question = (lit,) if lit in self.own else tuple([-each for each in linked])
                if question in refuted or (other := self._new_way([*supposed, *question])) is None:
                    refuted.add(question)
                else:
                    common &= other
        return common

    def _new_way(self, supposed: Iterable[Lit]) -> set[Lit] | None:
        """What some way with these literals rules out. If the solver cannot tell, that is nothing."""
        if not self._prover:
            return None
        before = self._prover.work
        is_refuted = self._prover.refutes([self._numbers[lit] for lit in supposed], _CONFLICTS)
        self.work += _WORK_OF_A_QUESTION + self._prover.work - before
        if is_refuted is not False:
            return None if is_refuted else set()
        self._known.append(self._way(self._way_found()))
        return self._known[-1][1]

    def _way_found(self) -> list[Lit]:
        assert self._prover
        true = set(self._prover.model())
        return [lit for lit in self.own if self._numbers[lit] in true]

    def _way(self, lits: list[Lit]) -> tuple[frozenset[Lit], set[Lit]]:
        """A clue's way also rules out its other marks. A house's way is just one place of its digit."""
        ruled_out = set() if self._unit.marks else set(self.own).difference(lits)
        return frozenset(lits), ruled_out.union(*[self._marks.links[lit] for lit in lits])
