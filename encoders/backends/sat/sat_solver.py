"""Solving with PySAT."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from pysat import solvers

from encoders.backends.sat.catalogue import AUTO, SAT_SOLVERS
from encoders.backends.sat.cnf import Cnf, CnfModel, as_cnf
from encoders.backends.solver import Solver
from encoders.core.formula import Formula
from encoders.core.terms import Lit, Model

if TYPE_CHECKING:
    from pysat.formula import CNF

# Glucose has the least overhead, which decides easy puzzles, and CaDiCaL wins long searches.
QUICK = "gluecard4"
_STRONG = "cadical195"
_QUICK_CONFLICTS = 3000

# Counts beyond at-most-one cost CaDiCaL many clauses each, so with more than a few Glucose gets longer.
_FEW_COUNTS = 30
_QUICK_CONFLICTS_WITH_COUNTS = 50_000

# Each slice restarts CaDiCaL's search, so they are as long as a prompt stop allows: under a second.
_CONFLICTS_TIMES_CLAUSES = 300_000_000
_SHORTEST_SLICE = 1000
_LONGEST_SLICE = 15_000

# So many clauses are loaded between two looks at the clock.
_SLICE_CLAUSES = 50_000


class Engine:
    """One of PySAT's solvers, and how much of a growing formula it has loaded."""

    def __init__(self, cnf: Cnf, name: str, check_in: Callable[[], None]) -> None:
        self.name = name
        self.pysat = solvers.Solver(name=name)
        self._cnf = cnf
        self._check_in = check_in
        self._clauses_loaded = self._counts_loaded = 0

    def load(self) -> None:
        if not SAT_SOLVERS[self.name].takes_counts:
            self._cnf.use_only_clauses()
        add_at_most = self.pysat.solver.add_atmost
        for lits, most in self._cnf.at_most[self._counts_loaded :]:
            add_at_most(lits, most)
        self._counts_loaded = len(self._cnf.at_most)
        add_clause = self.pysat.solver.add_clause
        while batch := self._cnf.clauses[self._clauses_loaded : self._clauses_loaded + _SLICE_CLAUSES]:
            self._check_in()
            for clause in batch:
                add_clause(clause)
            self._clauses_loaded += len(batch)

    def refuted(self, lits: Sequence[Lit], assumptions: Sequence[Lit]) -> set[Lit]:
        """See `Solver.refuted`."""
        self.load()
        failed, harmless = set(), set()
        for lit in lits:
            if lit not in harmless:
                self._check_in()
                is_consistent, implied = self.pysat.propagate([*assumptions, lit])
                if is_consistent:
                    harmless.update(implied)
                else:
                    failed.add(lit)
        return failed


class SatSolver(Solver):
    """One of PySAT's solvers. Before each search it loads what the formula has gained since the last.

    A slice is a search that gives up after a number of conflicts. Slices serve to stop a solver that cannot
    be interrupted, and to let `auto` try the quick solver before it hands over to the strong one.
    """

    def __init__(self, formula: Formula, name: str) -> None:
        super().__init__(formula.deadline)
        self._cnf = as_cnf(formula)
        self._may_hand_over = name == AUTO
        self.name = QUICK if name == AUTO else name
        self._engine = Engine(self._cnf, self.name, self._check_in)
        self._quick_engine = self._engine if self.name == QUICK else None
        """It is kept for `refuted`, in which what it has learnt helps."""

    def prefer(self, lits: Sequence[Lit]) -> None:
        if SAT_SOLVERS[self.name].interruptible:  # CaDiCaL would keep to these phases for ever.
            self._engine.pysat.set_phases(list(lits))

    def refuted(self, lits: Sequence[Lit], assumptions: Sequence[Lit]) -> set[Lit]:
        engine = self._quick_engine = self._quick_engine or Engine(self._cnf, QUICK, self._check_in)
        return self._in_thread(lambda: engine.refuted(lits, assumptions))

    def search_briefly(self, assumptions: Sequence[Lit]) -> tuple[bool, Model | None]:
        if self._may_hand_over and len(self._cnf.clauses) < _SLICE_CLAUSES:  # Too short to need stopping.
            satisfiable = self._slice(assumptions, _QUICK_CONFLICTS)
        else:
            satisfiable = self._in_thread(lambda: self._slice(assumptions, _QUICK_CONFLICTS))
        if satisfiable is None:
            return False, None
        return True, self._answer(satisfiable, assumptions)

    def _search(self, assumptions: Sequence[Lit]) -> Model | None:
        # Out of budget, or interrupted, PySAT says None, which must never be taken for False.
        satisfiable = None
        if self._may_hand_over:
            larger_counts = [lits for lits, most in self._cnf.at_most if most > 1]
            if len(larger_counts) > _FEW_COUNTS:
                satisfiable = self._slice(assumptions, _QUICK_CONFLICTS_WITH_COUNTS)
            if satisfiable is None:
                self._may_hand_over = False
                self.name = _STRONG
                self._engine = Engine(self._cnf, _STRONG, self._check_in)
        while satisfiable is None:
            satisfiable = self._slice(assumptions)
        return self._answer(satisfiable, assumptions)

    def _slice(self, assumptions: Sequence[Lit], conflicts: int | None = None) -> bool | None:
        """Whether the formula is satisfiable, or None if the search ended before it knew."""
        self._check_in()
        self._engine.load()
        interruptible = SAT_SOLVERS[self.name].interruptible
        if not interruptible and not conflicts:
            affordable = _CONFLICTS_TIMES_CLAUSES // len(self._cnf.clauses)
            conflicts = min(max(affordable, _SHORTEST_SLICE), _LONGEST_SLICE)
        self._engine.pysat.conf_budget(conflicts or -1)  # Some solvers keep a budget until -1 lifts it.
        # Glucose opens a level for each assumption, and overruns its memory with more levels than variables.
        distinct = list(dict.fromkeys(assumptions))
        # When it expects an interrupt, PySAT leaves Ctrl-C to Python.
        answer: bool | None = self._engine.pysat.solve_limited(distinct, expect_interrupt=interruptible)
        return answer

    def _answer(self, satisfiable: bool, assumptions: Sequence[Lit]) -> Model | None:
        if satisfiable:
            return CnfModel(self._engine.pysat.get_model())
        self.core = set(self._engine.pysat.get_core() or ()) if assumptions else ()
        return None

    def _interrupt(self) -> None:
        with suppress(NotImplementedError):  # CaDiCaL, which stops at the end of its slice
            self._engine.pysat.interrupt()

    def _release(self) -> None:
        self._engine.pysat.delete()
        if self._quick_engine:
            self._quick_engine.pysat.delete()


def as_pysat(cnf: Cnf) -> "CNF":
    from pysat.formula import CNF

    cnf.use_only_clauses()
    copy = CNF(from_clauses=cnf.clauses)
    copy.nv = cnf.variables
    return copy
