"""One solve from a cold start, unsliced, for benchmarks. Only the end of its process can stop it."""

import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from encoders.backends.answers import stated_answer
from encoders.backends.sat import dimacs
from encoders.backends.sat.cnf import Cnf, CnfModel
from encoders.backends.smt import smtlib
from encoders.backends.smt.formulas import Script
from encoders.core.formula import Formula
from encoders.core.terms import Lit, Model
from encoders.errors import GridproofError, quoted

Item = TypeVar("Item")


class SolverError(GridproofError):
    """A solver ended without an answer."""


class Run(NamedTuple):
    model: Model | None
    seconds: float
    """For loading the formula and solving it."""
    conflicts: int | None


class OneShotSolver:
    """Gives a growing formula to a new solver each time. A `seed` other than 0 shuffles its constraints.

    `solver` is a name that PySAT knows, or "z3", or with `is_command` a program's command line.
    """

    def __init__(self, formula: Formula, solver: str, is_command: bool, seed: int) -> None:
        self._formula = formula
        self._solver = solver
        self._is_command = is_command
        self._seed = seed
        self._commands: list[str] = []

    def size(self) -> tuple[int, int]:
        """The numbers of variables and of clauses; for SMT, of declarations and of assertions."""
        if isinstance(self._formula, Script):
            declarations, assertions = self._smt_parts(self._formula)
            return len(declarations), len(assertions)
        assert isinstance(self._formula, Cnf)
        return self._formula.variables, len(self._formula.clauses) + len(self._formula.at_most)

    def run(self) -> Run:
        formula = self._formula
        if isinstance(formula, Script):
            declarations, assertions = self._smt_parts(formula)
            commands = [*declarations, *self._shuffled(assertions)]
            return self._outside_smt(formula, commands) if self._is_command else _z3(formula, commands)
        assert isinstance(formula, Cnf)
        clauses = self._shuffled(formula.clauses)
        if self._is_command:
            text = "\n".join(dimacs.body(formula.variables, clauses)) + "\n"
            return self._outside(text, ".cnf", lambda said: CnfModel(dimacs.read_literals(said)))
        return _pysat(self._solver, clauses, self._shuffled(formula.at_most))

    def _smt_parts(self, script: Script) -> tuple[list[str], list[str]]:
        self._commands += script.take_commands()
        declarations = [command for command in self._commands if command.startswith("(declare")]
        return declarations, [command for command in self._commands if command.startswith("(assert")]

    def _shuffled(self, items: list[Item]) -> list[Item]:
        return Random(self._seed).sample(items, len(items)) if self._seed else items

    def _outside_smt(self, script: Script, commands: list[str]) -> Run:
        text = "\n".join([*smtlib.preamble(script), *commands, "(check-sat)", "(get-model)", ""])
        return self._outside(text, ".smt2", lambda said: script.model(smtlib.read_values(said)))

    def _outside(self, text: str, suffix: str, read_model: Callable[[str], Model]) -> Run:
        """The formula is the file that `{}` stands for, or else standard input."""
        words = shlex.split(self._solver)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"formula{suffix}")
            path.write_text(text, encoding="utf-8")
            began = time.perf_counter()
            done = subprocess.run(
                [word.replace("{}", str(path)) for word in words],
                input="" if "{}" in self._solver else text,
                capture_output=True,
                text=True,
                errors="replace",
            )
            seconds = time.perf_counter() - began
        answer = stated_answer(done.stdout)
        if answer not in ("sat", "unsat"):
            said = quoted((done.stderr or done.stdout).strip(), 200)
            raise SolverError(f"no answer, and exit status {done.returncode}: {said}")
        conflicts = re.search(r"^c +conflicts *: *(\d+)", done.stdout, re.MULTILINE)
        return Run(
            read_model(done.stdout) if answer == "sat" else None,
            seconds,
            int(conflicts[1]) if conflicts else None,
        )


def _pysat(name: str, clauses: list[list[Lit]], at_most: list[tuple[list[Lit], int]]) -> Run:
    from pysat.solvers import Solver

    began = time.perf_counter()
    with Solver(name=name) as solver:
        for lits, most in at_most:
            solver.add_atmost(lits, most)
        solver.append_formula(clauses)
        answer = solver.solve()
        seconds = time.perf_counter() - began
        if answer is None:
            raise SolverError("the solver gave up")
        conflicts = None if name.startswith("kissat") else solver.accum_stats()["conflicts"]
        return Run(CnfModel(solver.get_model()) if answer else None, seconds, conflicts)


def _z3(script: Script, commands: list[str]) -> Run:
    import z3

    text = "\n".join(commands)
    solver = z3.SolverFor(script.z3_logic, ctx=z3.Context())
    began = time.perf_counter()
    solver.from_string(text)
    answer = solver.check()
    seconds = time.perf_counter() - began
    if answer == z3.unknown:
        raise SolverError(f"Z3 gave up: {solver.reason_unknown()}")
    conflicts = sum(value for key, value in solver.statistics() if key in ("conflicts", "sat conflicts"))
    model = script.model(smtlib.read_values(solver.model().sexpr())) if answer == z3.sat else None
    return Run(model, seconds, conflicts)
