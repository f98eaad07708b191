"""Who takes part in a benchmark."""

import shlex
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from encoders.backends import configuration
from encoders.backends.configuration import Configuration
from encoders.backends.sat.catalogue import sat_solver_name
from encoders.backends.sat.encoding import NATIVE
from encoders.errors import InputError, quoted

_USUAL_SOLVERS = ("cadical195", "glucose42", "kissat404", "maplechrono", "minisat22")


@dataclass(frozen=True)
class Contender:
    backend: str
    solver: str
    encoding: str
    presolve: bool
    outside: bool = False
    """Whether `solver` is a program's command line."""

    def __str__(self) -> str:
        return f"{self.solver} / {self.encoding}{'' if self.presolve else ' / no presolve'}"

    def configuration(self) -> Configuration:
        return Configuration(self.backend, self.solver, self.encoding, for_export=self.outside)


def choose_contenders(
    backends: Sequence[str],
    solvers: Sequence[str],
    encodings: Sequence[str],
    presolve: Sequence[bool],
    dimacs_commands: Sequence[str],
    smt_commands: Sequence[str],
) -> list[Contender]:
    """Every combination that can work. A name that would take part in none is an error."""
    backends = [configuration.backend_name(name) for name in backends]
    if not (backends or solvers or dimacs_commands or smt_commands):
        backends = ["sat", "z3"]
    entrants = [("sat", sat_solver_name(name, cold=True), False) for name in solvers if name != "z3"]
    if "sat" in backends and not entrants:
        entrants = [("sat", name, False) for name in _USUAL_SOLVERS]
    if "z3" in (*backends, *solvers):
        entrants.append(("z3", "z3", False))
    entrants += [("sat", _installed(command), True) for command in dimacs_commands]
    entrants += [("z3", _installed(command), True) for command in smt_commands]
    contenders = []
    for backend, solver, outside in entrants:
        if not (usable := list(_encodings(backend, solver, outside, encodings))):
            raise InputError(f"{solver} takes only clauses, so it needs an encoding other than {NATIVE}")
        contenders += [Contender(backend, solver, *rest, outside) for rest in product(usable, presolve)]
    for name in encodings:
        if all(contender.encoding != name for contender in contenders):
            raise InputError(f"none of these solvers takes the encoding {quoted(name)}")
    return list(dict.fromkeys(contenders))


def _encodings(backend: str, solver: str, outside: bool, asked: Sequence[str]) -> Iterator[str]:
    # Unless told otherwise, every SAT solver gets the same plain clauses.
    usual = "mixed" if backend == "sat" else "int" if outside else "bool"
    for name in [name for name in asked if configuration.is_encoding(backend, name)] or [usual]:
        if configuration.can_take(solver, name, for_export=outside):
            yield name


def _installed(command: str) -> str:
    try:
        program, *_ = shlex.split(command)
    except ValueError:
        raise InputError(f"{quoted(command)} is not a command line") from None
    if not shutil.which(program):
        raise InputError(f"the program {quoted(program)} was not found")
    return command
