"""The last resort: a solver's search, whose core is shrunk to a reason."""

from collections.abc import Iterable, Sequence

from encoders.analysis.steps.marks import MarkState
from encoders.analysis.steps.units import Clauses, Deduction, Unit
from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from encoders.core.terms import Lit

_FIRST_BUDGET = 20
_LARGEST_BUDGET = 20_000  # conflicts between two looks at the clock
_CORES_TO_FIND = 40
_CORES_TO_SHRINK = 3
_COST_OF_SEARCHING = 2
_OPEN_CELLS_OF_ONE_UNIT = 9


def weight_of(units: Sequence[Unit], marks: MarkState) -> int:
    """How many units a person has to weigh together. A clue with many open cells counts as several."""
    open_cells = [sum(cell not in marks.placed for cell in unit.cells) for unit in units if not unit.marks]
    return len(units) + sum(max(0, count - 1) // _OPEN_CELLS_OF_ONE_UNIT for count in open_cells)


class Searches:
    def __init__(self, marks: MarkState, deadline: Deadline, most_work: float) -> None:
        self._most_work = most_work
        self._marks = marks
        self._prover = Prover(deadline)
        self._cores: dict[Lit, list[Unit]] = {}
        """A core stays true as marks are closed, so those that were not used are kept for later."""

    def add(self, clauses: Clauses, units: Iterable[Unit]) -> None:
        """The clauses always hold."""
        self._prover.add(clauses)
        for unit in units:
            self._prover.add([-unit.switch, *clause] for clause in self._marks.undecided(unit.clauses))

    def deductions(self, wrong: Sequence[Lit], units: Sequence[Unit]) -> list[Deduction]:
        """There are none only if the units allow every one of the marks, or if its work is used up."""
        if self.is_used_up():
            return []
        self._cores = {lit: core for lit, core in self._cores.items() if lit in self._marks.open}
        unrefuted, budget = list(wrong), _FIRST_BUDGET
        while unrefuted and not self.is_used_up() and len(self._cores) < _CORES_TO_SHRINK:
            unrefuted = self._find_cores(unrefuted, units, budget)
            if self._cores:
                break
            budget = min(5 * budget, _LARGEST_BUDGET)
        smallest = sorted(self._cores, key=lambda lit: len(self._cores[lit]))[:_CORES_TO_SHRINK]
        return [self._shrunk(lit, self._cores.pop(lit), 5 * budget) for lit in smallest]

    def closed_by(self, reason: Sequence[Unit], wrong: Iterable[Lit]) -> list[Lit]:
        subjects = {subject for unit in reason for subject in unit.subjects}
        near = [lit for lit in wrong if self._marks.meaning[lit].subject in subjects]
        return [lit for lit in near if self._core(lit, reason, _FIRST_BUDGET) is not None]

    def _find_cores(self, wrong: Sequence[Lit], units: Sequence[Unit], budget: int) -> list[Lit]:
        """Gives the marks that the budget left undecided."""
        switches = [unit.switch for unit in units]
        undecided = []
        for lit in wrong:
            is_refuted = self._prover.refutes([*switches, lit], budget)
            if is_refuted:
                self._cores[lit] = self._in_core(units)
            elif is_refuted is None:
                undecided.append(lit)
            if len(self._cores) * budget >= _CORES_TO_FIND * _FIRST_BUDGET or self.is_used_up():
                break
        return undecided

    def _core(self, lit: Lit, units: Sequence[Unit], budget: int) -> list[Unit] | None:
        if self.is_used_up():
            return None
        is_refuted = self._prover.refutes([*[unit.switch for unit in units], lit], budget)
        return self._in_core(units) if is_refuted else None

    def is_used_up(self) -> bool:
        return self._prover.work > self._most_work

    def _in_core(self, units: Sequence[Unit]) -> list[Unit]:
        core = self._prover.core()
        return [unit for unit in units if unit.switch in core]

    def _shrunk(self, lit: Lit, core: list[Unit], budget: int) -> Deduction:
        for unit in core.copy():
            if unit in core:
                smaller = self._core(lit, [other for other in core if other is not unit], budget)
                core = core if smaller is None else smaller
        cost = weight_of(core, self._marks) + _COST_OF_SEARCHING
        return Deduction(tuple(core), cost, "search", (lit,))
