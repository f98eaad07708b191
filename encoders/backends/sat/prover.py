"""Very many short questions to MiniSat, which keeps to a small budget better than PySAT's other solvers."""

from collections.abc import Iterable, Sequence
from typing import Self

from pysat.solvers import Minisat22, pysolvers

from encoders.backends.sat.cnf import as_cnf
from encoders.core.deadline import Deadline
from encoders.core.formula import Formula
from encoders.core.terms import Lit


class Prover:
    """One that only ever propagates learns nothing, so what it finds rests on the given clauses alone."""

    def __init__(self, deadline: Deadline, clauses: Iterable[Sequence[Lit]] = ()) -> None:
        self._deadline = deadline
        self._engine = Minisat22()
        self.add(clauses)

    @classmethod
    def of(cls, formula: Formula) -> Self:
        cnf = as_cnf(formula)
        cnf.use_only_clauses()
        return cls(cnf.deadline, cnf.clauses)

    def __del__(self) -> None:
        self._engine.delete()

    def add(self, clauses: Iterable[Sequence[Lit]]) -> None:
        self._deadline.check()
        for clause in clauses:
            pysolvers.minisat22_add_cl(self._engine.minisat, clause)

    def propagate(self, assumptions: Sequence[Lit]) -> tuple[bool, list[Lit]]:
        """Whether unit propagation meets a conflict, and the literals that it sets, in order."""
        # PySAT's own method would answer Ctrl-C by jumping out of the solver, with an error of its own.
        saves_phases = catches_ctrl_c = 0
        is_consistent, trail = pysolvers.minisat22_propagate(
            self._engine.minisat, assumptions, saves_phases, catches_ctrl_c
        )
        return not is_consistent, trail or []

    def refutes(self, assumptions: Sequence[Lit], conflicts: int) -> bool | None:
        """Whether the assumptions cannot all be true, or None if so many conflicts did not tell."""
        self._deadline.check()
        self._engine.conf_budget(conflicts)
        # When it expects an interrupt, PySAT leaves Ctrl-C to Python.
        is_satisfiable = self._engine.solve_limited(assumptions, expect_interrupt=True)
        return None if is_satisfiable is None else not is_satisfiable

    @property
    def work(self) -> int:
        """How many literals it has propagated. Unlike a clock, that is the same on every machine."""
        return int(self._engine.accum_stats()["propagations"])

    def core(self) -> set[Lit]:
        """After a refutation: assumptions that were enough for it."""
        return set(self._engine.get_core() or ())

    def model(self) -> list[Lit]:
        """After a search that found one: the true literal of each variable, in order."""
        model: list[Lit] = self._engine.get_model()
        return model
