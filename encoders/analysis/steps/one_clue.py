"""All that one clue gives by itself, from a small solver of its own."""

from collections.abc import Collection
from itertools import combinations

from encoders.analysis.steps.marks import MarkState
from encoders.analysis.steps.units import Deduction, Numbering, Unit
from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from encoders.core.terms import Lit

_CONFLICTS = 300
_OPEN_SUBJECTS_FOR_A_COST_OF_ONE = 6
_HIGHEST_COST = 3


class OneClue:
    def __init__(self, unit: Unit, marks: MarkState, deadline: Deadline) -> None:
        self._unit = unit
        self._marks = marks
        self._own = [lit for subject in unit.subjects for lit in marks.open_of(subject)]
        self._open: list[Lit] = []
        self._found: Deduction | None = None
        self._witnesses: dict[Lit, set[Lit]] = {}
        """For a mark, a way to obey the clue with it. While those marks are open, it needs no search."""
        self._numbered = Numbering()
        everything = [lit for subject in unit.subjects for lit in marks.all_of[subject]]
        clauses = unit.clauses + [[-lit] for lit in everything if lit not in marks.open]
        clauses += [[-a, -b] for a, b in combinations(self._own, 2) if b in marks.links[a]]
        self._prover = Prover(deadline, [list(map(self._numbered, clause)) for clause in clauses])
        self._mark_of = {self._numbered(lit): lit for lit in self._own}

    def deduction(self, wrong: Collection[Lit]) -> Deduction | None:
        """It is worked out again only if a mark of the clue has been closed since the last time."""
        still_open = [lit for lit in self._own if lit in self._marks.open]
        if still_open != self._open:
            self._prover.add([self._numbered(-lit)] for lit in self._own if lit not in self._marks.open)
            self._own = self._open = still_open
            closes = tuple(lit for lit in still_open if lit in wrong and self._is_refuted(lit))
            self._found = Deduction((self._unit,), self._cost(), "clue", closes) if closes else None
        return self._found

    def _is_refuted(self, lit: Lit) -> bool:
        if lit in self._witnesses and self._witnesses[lit] <= self._marks.open:
            return False
        is_refuted = self._prover.refutes([self._numbered(lit)], _CONFLICTS)
        if is_refuted is False:
            witness = {self._mark_of[number] for number in self._mark_of.keys() & self._prover.model()}
            self._witnesses |= dict.fromkeys(witness, witness)
        return bool(is_refuted)

    def _cost(self) -> float:
        undecided = [subject for subject in self._unit.subjects if len(self._marks.open_of(subject)) > 1]
        breadth = len(undecided) / _OPEN_SUBJECTS_FOR_A_COST_OF_ONE
        return round(max(1, min(breadth, _HIGHEST_COST)), 2)
