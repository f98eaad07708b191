"""One timed solve of clauses, by PySAT or by an outside program."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from encoders.backends.one_shot import Conditions, OneShotSolver, Run, missing_model
from encoders.backends.programs import SolverError, run_program
from encoders.backends.sat import dimacs
from encoders.backends.sat.cnf import CnfModel, as_cnf
from encoders.core.deadline import Deadline
from encoders.core.formula import Formula
from encoders.core.terms import Lit
from encoders.errors import EncodingError, InputError

Clauses = list[list[Lit]]


class SatOneShot(OneShotSolver):
    def __init__(self, formula: Formula, solver: str, is_command: bool, conditions: Conditions) -> None:
        super().__init__(solver, is_command, conditions)
        self._cnf = as_cnf(formula)
        # Our number of each variable for the solver's, if they differ. A blocking clause adds no variable.
        self._ours: dict[Lit, Lit] = {}
        if conditions.shuffles_variables:
            for theirs, ours in enumerate(self._reordered(list(range(1, self._cnf.variables + 1))), 1):
                self._ours |= {theirs: ours, -theirs: -ours}
        self._theirs = {ours: theirs for theirs, ours in self._ours.items()}

    def size(self) -> tuple[int, int]:
        return self._cnf.variables, len(self._cnf.clauses) + len(self._cnf.at_most)

    def _run_program(self) -> Run:
        clauses = self._clauses()
        reply = run_program(self._solver, self._text(clauses), self._cnf.suffix)
        if not reply.is_satisfiable:
            return Run(
                None, reply.seconds, reply.cpu_seconds, reply.conflicts, self._checker(clauses, reply.proof)
            )
        try:
            lits = dimacs.read_literals(reply.output)
        except InputError as error:
            raise SolverError(f"its model cannot be read: {error}") from None
        if not lits:
            raise missing_model()
        return Run(self._model(lits), reply.seconds, reply.cpu_seconds, reply.conflicts)

    def _run_library(self) -> Run:
        from pysat.solvers import Solver

        clauses = self._clauses()
        at_most = [(self._renumbered(lits), most) for lits, most in self._shuffled(self._cnf.at_most)]
        options = {"with_proof": True} if self._conditions.wants_proof else {}
        began, cpu_began = time.perf_counter(), time.process_time()
        with Solver(name=self._solver, **options) as solver:
            for lits, most in at_most:
                solver.add_atmost(lits, most)
            solver.append_formula(clauses)
            answer = solver.solve()
            seconds, cpu_seconds = time.perf_counter() - began, time.process_time() - cpu_began
            if answer is None:
                raise SolverError("the solver gave up")
            conflicts = None if self._solver.startswith("kissat") else solver.accum_stats()["conflicts"]
            if answer:
                return Run(self._model(solver.get_model()), seconds, cpu_seconds, conflicts)
            proof = "\n".join(solver.get_proof()) if options else ""
            return Run(None, seconds, cpu_seconds, conflicts, self._checker(clauses, proof.encode()))

    def _renumbered(self, lits: list[Lit]) -> list[Lit]:
        return [self._theirs[lit] for lit in lits] if self._theirs else lits

    def _clauses(self) -> Clauses:
        return list(map(self._renumbered, self._shuffled(self._cnf.clauses)))

    def _text(self, clauses: Clauses) -> str:
        return dimacs.write((), self._cnf.variables, clauses)

    def _model(self, lits: Sequence[Lit]) -> CnfModel:
        return CnfModel([self._ours.get(lit, lit) for lit in lits])

    def _checker(self, clauses: Clauses, proof: bytes) -> Callable[[], None] | None:
        return partial(_check, clauses, proof) if self._conditions.wants_proof else None


def _check(clauses: Clauses, proof: bytes) -> None:
    from encoders.backends.sat import drat

    try:
        # A solver may leave out the last, empty clause, and write nothing at all if propagation finds that.
        drat.check(clauses, drat.as_text(proof) + "\n0\n", Deadline())
    except drat.RatStepError:
        raise SolverError(
            "its proof has RAT steps, which are not checked; turn off what adds variables"
        ) from None
    except ValueError as error:
        raise EncodingError(f"it answered unsat, but its proof is invalid: {str(error)[:200]}") from None
