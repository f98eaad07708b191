"""One timed solve of SMT-LIB commands, by Z3 or by an outside program."""

import time

from encoders.backends.one_shot import Conditions, OneShotSolver, Run, missing_model
from encoders.backends.programs import SolverError, run_program
from encoders.backends.smt import smtlib
from encoders.backends.smt.formulas import as_script
from encoders.core.formula import Formula, Question


class SmtOneShot(OneShotSolver):
    def __init__(self, formula: Formula, solver: str, is_command: bool, conditions: Conditions) -> None:
        super().__init__(solver, is_command, conditions)
        self._script = as_script(formula)
        self._declarations: list[str] = []
        self._definitions: list[str] = []
        self._assertions: list[str] = []

    def size(self) -> tuple[int, int]:
        self._take_new_commands()
        return len(self._declarations), len(self._assertions)

    def _run_program(self) -> Run:
        commands = self._commands()
        # Yices, as it comes, prints a model in a syntax of its own, but values in the standard one.
        names = [declaration.split()[1] for declaration in self._declarations]
        text = smtlib.write((), self._script.logic, commands, Question(), names)
        reply = run_program(self._solver, text, self._script.suffix)
        if reply.is_satisfiable and self._declarations and not smtlib.read_values(reply.output):
            raise missing_model()
        model = self._script.read_model(reply.output) if reply.is_satisfiable else None
        return Run(model, reply.seconds, reply.cpu_seconds, reply.conflicts)

    def _run_library(self) -> Run:
        import z3

        text = "\n".join(self._commands())
        solver = z3.SolverFor(self._script.z3_logic, ctx=z3.Context())
        began, cpu_began = time.perf_counter(), time.process_time()
        solver.from_string(text)
        answer = solver.check()
        seconds, cpu_seconds = time.perf_counter() - began, time.process_time() - cpu_began
        if answer == z3.unknown:
            raise SolverError(f"Z3 gave up: {solver.reason_unknown()}")
        conflicts = sum(value for key, value in solver.statistics() if key in ("conflicts", "sat conflicts"))
        model = self._script.read_model(solver.model().sexpr()) if answer == z3.sat else None
        return Run(model, seconds, cpu_seconds, conflicts)

    def _commands(self) -> list[str]:
        self._take_new_commands()
        return [*self._reordered(self._declarations), *self._definitions, *self._shuffled(self._assertions)]

    def _take_new_commands(self) -> None:
        for command in self._script.take_commands():
            if command.startswith("(declare"):
                self._declarations.append(command)
            elif command.startswith("(define-fun"):
                self._definitions.append(command)
            elif command.startswith("(assert"):
                self._assertions.append(command)
