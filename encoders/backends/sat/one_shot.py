"""One timed solve of clauses, by PySAT or by an outside program."""

import time

from encoders.backends.one_shot import OneShotSolver, Run, SolverError, run_program
from encoders.backends.sat import dimacs
from encoders.backends.sat.cnf import CnfModel, as_cnf
from encoders.core.formula import Formula
from encoders.core.terms import Model


class SatOneShot(OneShotSolver):
    def __init__(self, formula: Formula, solver: str, is_command: bool, seed: int) -> None:
        super().__init__(solver, is_command, seed)
        self._cnf = as_cnf(formula)

    def size(self) -> tuple[int, int]:
        return self._cnf.variables, len(self._cnf.clauses) + len(self._cnf.at_most)

    def _run_program(self) -> Run:
        lines = dimacs.body(self._cnf.variables, self._shuffled(self._cnf.clauses))
        return run_program(self._solver, "\n".join(lines) + "\n", self._cnf.suffix, _read_model)

    def _run_library(self) -> Run:
        from pysat.solvers import Solver

        clauses = self._shuffled(self._cnf.clauses)
        at_most = self._shuffled(self._cnf.at_most)
        began = time.perf_counter()
        with Solver(name=self._solver) as solver:
            for lits, most in at_most:
                solver.add_atmost(lits, most)
            solver.append_formula(clauses)
            answer = solver.solve()
            seconds = time.perf_counter() - began
            if answer is None:
                raise SolverError("the solver gave up")
            conflicts = None if self._solver.startswith("kissat") else solver.accum_stats()["conflicts"]
            return Run(CnfModel(solver.get_model()) if answer else None, seconds, conflicts)


def _read_model(output: str) -> Model:
    return CnfModel(dimacs.read_literals(output))
