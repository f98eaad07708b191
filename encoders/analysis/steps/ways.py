"""The ways in which one unit can hold, and the marks that all of them rule out."""

from collections.abc import Collection, Iterable
from itertools import combinations

from encoders.analysis.steps.marks import MarkState
from encoders.analysis.steps.units import Numbering, Unit
from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from encoders.core.terms import TRUE, Lit

_CONFLICTS = 300
_WORK_OF_A_LOOK = 15
_WORK_OF_A_QUESTION = 200
_COST_OF_A_CELL_OR_HOUSE = 1.25
_COST_OF_A_CLUE = 1.5


def open_marks_of(unit: Unit, marks: MarkState) -> list[Lit]:
    own = unit.marks or [lit for subject in unit.subjects for lit in marks.all_of[subject]]
    return [lit for lit in own if lit in marks.open]


class Ways:
    """It serves while the unit's `own` marks stay open. `gone` has those that are supposed to be false."""

    def __init__(self, unit: Unit, marks: MarkState, deadline: Deadline) -> None:
        self.own = frozenset(open_marks_of(unit, marks))
        self.cost = _COST_OF_A_CELL_OR_HOUSE if unit.marks else _COST_OF_A_CLUE
        self.work = 0
        """In propagations, with an allowance for what is done outside the solver."""
        self._marks = marks
        self._prover: Prover | None = None
        self._closes: dict[frozenset[Lit], set[Lit] | None] = {}
        self._known: list[tuple[frozenset[Lit], set[Lit]]] = []
        """The ways that were met, each with the marks that it rules out."""
        if unit.marks:
            self._known = [self._way([lit]) for lit in self.own]
            return
        self._numbered = Numbering()
        closed = [lit for each in unit.subjects for lit in marks.all_of[each] if lit not in self.own]
        clauses = [[TRUE], *unit.clauses, *([-lit] for lit in closed)]
        clauses += [[-a, -b] for a, b in combinations(sorted(self.own), 2) if b in marks.links[a]]
        self._prover = Prover(deadline, [list(map(self._numbered, clause)) for clause in clauses])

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
        left = [ruled_out for way, ruled_out in self._known if gone.isdisjoint(way)]
        if not left:
            if (first := self._new_way(gone)) is None:
                return None
            left = [first]
        common = set.intersection(*left)
        if self._prover:
            for lit in sorted(common - gone):
                if (
                    lit in common
                    and (other := self._new_way(gone | self.own & self._marks.links[lit])) is not None
                ):
                    common &= other
        return common

    def _new_way(self, gone: frozenset[Lit]) -> set[Lit] | None:
        """What some way without `gone` rules out. If the solver cannot tell, that is nothing."""
        if not self._prover:
            return None
        before = self._prover.work
        is_refuted = self._prover.refutes([-self._numbered(lit) for lit in sorted(gone)], _CONFLICTS)
        self.work += _WORK_OF_A_QUESTION + self._prover.work - before
        if is_refuted is not False:
            return None if is_refuted else set()
        true = set(self._prover.model())
        self._known.append(self._way([lit for lit in self.own if self._numbered(lit) in true]))
        return self._known[-1][1]

    def _way(self, lits: list[Lit]) -> tuple[frozenset[Lit], set[Lit]]:
        linked = set().union(*[self._marks.links[lit] for lit in lits])
        return frozenset(lits), linked & self._marks.open
