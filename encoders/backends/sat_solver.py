"""Solving with PySAT."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from pysat import solvers

from encoders.backends.choice import AUTO, SAT_SOLVERS
from encoders.backends.cnf import Cnf, CnfModel
from encoders.backends.solver import Solver
from encoders.core.terms import Lit, Model

# Glucose has the least overhead, which decides easy puzzles, and CaDiCaL wins long searches.
_QUICK, _STRONG = "gluecard4", "cadical195"
_QUICK_CONFLICTS = 3000
# Counts beyond at-most-one, such as the sizes of deduced regions, cost CaDiCaL many clauses each.
_QUICK_CONFLICTS_WITH_COUNTS, _FEW_COUNTS = 50_000, 30
# Each slice restarts CaDiCaL's search, so slices are as long as a prompt stop allows: some tenths of a second.
_CONFLICTS_TIMES_CLAUSES, _SHORTEST_SLICE, _LONGEST_SLICE = 300_000_000, 1000, 15_000
_SLICE_CLAUSES = 50_000


class SatSolver(Solver):
    def __init__(self, cnf: Cnf, name: str, with_proof: bool = False) -> None:
        super().__init__(cnf.deadline)
        self._cnf = cnf
        self._with_proof = with_proof
        self._may_hand_over = name == AUTO
        self._start(_QUICK if name == AUTO else name)

    def proof(self) -> str:
        """The DRAT of the search. A solver may leave out the last, empty clause."""
        steps = [step.strip() for step in self._engine.get_proof()]
        return "\n".join([*(steps[: steps.index("0")] if "0" in steps else steps), "0\n"])

    def prefer(self, lits: Sequence[Lit]) -> None:
        if SAT_SOLVERS[self.name].interruptible:  # CaDiCaL would keep to these phases for ever.
            self._engine.set_phases(list(lits))

    def _start(self, name: str) -> None:
        self.name = name
        self._engine = solvers.Solver(name=name, with_proof=self._with_proof)
        self._clauses_loaded = self._counts_loaded = 0

    def _load(self) -> None:
        if not SAT_SOLVERS[self.name].takes_counts:
            self._cnf.use_only_clauses()
        for lits, most in self._cnf.at_most[self._counts_loaded :]:
            self._engine.solver.add_atmost(lits, most)
        self._counts_loaded = len(self._cnf.at_most)
        while batch := self._cnf.clauses[self._clauses_loaded : self._clauses_loaded + _SLICE_CLAUSES]:
            self._check_in()
            deque(map(self._engine.solver.add_clause, batch), maxlen=0)  # The quickest loop there is.
            self._clauses_loaded += len(batch)

    def _search(self, assumptions: Sequence[Lit]) -> Model | None:
        self._load()
        # Out of budget, or interrupted, PySAT says None, which must never be taken for False.
        while (satisfiable := self._slice(assumptions)) is None:
            self._check_in()
            if self._may_hand_over:
                self._may_hand_over = False
                self._start(_STRONG)
                self._load()
        if satisfiable:
            return CnfModel(self._engine.get_model())
        self.core = set(self._engine.get_core() or ()) if assumptions else ()
        return None

    def _slice(self, assumptions: Sequence[Lit]) -> bool | None:
        self._check_in()
        interruptible = SAT_SOLVERS[self.name].interruptible
        if self._may_hand_over:
            has_counts = sum(most > 1 for _, most in self._cnf.at_most) > _FEW_COUNTS
            self._engine.conf_budget(_QUICK_CONFLICTS_WITH_COUNTS if has_counts else _QUICK_CONFLICTS)
        elif not interruptible:
            conflicts = _CONFLICTS_TIMES_CLAUSES // len(self._cnf.clauses)
            self._engine.conf_budget(min(max(conflicts, _SHORTEST_SLICE), _LONGEST_SLICE))
        answer: bool | None = self._engine.solve_limited(assumptions, expect_interrupt=interruptible)
        return answer

    def _interrupt(self) -> None:
        with suppress(NotImplementedError):  # CaDiCaL, which stops at the end of its slice
            self._engine.interrupt()

    def _release(self) -> None:
        self._engine.delete()
