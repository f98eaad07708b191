"""Who takes part in a benchmark."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from encoders.backends import configuration
from encoders.backends.configuration import Configuration
from encoders.backends.programs import PROOF, split_command
from encoders.backends.sat.catalogue import SAT_SOLVERS, Abilities, sat_solver_name
from encoders.backends.sat.encoding import NATIVE
from encoders.errors import InputError, quoted

_USUAL_SOLVERS = ("cadical195", "glucose42", "kissat404", "maplechrono", "minisat22")


@dataclass(frozen=True)
class Contender:
    """A solver with an encoding, such as `kissat404 / mixed`."""

    backend: str
    solver: str
    encoding: str
    presolve: bool
    outside: bool = False
    """Whether `solver` is a program's command line."""

    def __str__(self) -> str:
        name = f"{self.solver} / {self.encoding}"
        return name if self.presolve else f"{name} / no presolve"

    @property
    def writes_proofs(self) -> bool:
        if self.outside:
            return self.backend == "sat" and PROOF in self.solver
        return SAT_SOLVERS.get(self.solver, Abilities()).proves

    def configuration(self) -> Configuration:
        return Configuration(self.backend, self.solver, self.encoding, for_export=self.outside)


class _Solver(NamedTuple):
    backend: str
    name: str
    outside: bool = False


def choose_contenders(
    backends: Sequence[str],
    solvers: Sequence[str],
    encodings: Sequence[str],
    presolve: Sequence[bool],
    dimacs_commands: Sequence[str],
    smt_commands: Sequence[str],
) -> list[Contender]:
    """Every combination that can work. A name that would take part in none is an error."""
    contenders = []
    for solver in _solvers(backends, solvers, dimacs_commands, smt_commands):
        usable = _usable_encodings(solver, encodings)
        if not usable:
            raise InputError(f"{solver.name} takes only clauses, so it needs an encoding other than {NATIVE}")
        for encoding, is_presolved in product(usable, presolve):
            contenders.append(Contender(solver.backend, solver.name, encoding, is_presolved, solver.outside))
    for name in encodings:
        if all(contender.encoding != name for contender in contenders):
            raise InputError(f"none of these solvers takes the encoding {quoted(name)}")
    return list(dict.fromkeys(contenders))


def with_proofs(contenders: Sequence[Contender], are_named: bool) -> list[Contender]:
    """Those that write proofs. To have named one that does not is an error."""
    for contender in contenders:
        if are_named and not contender.writes_proofs:
            able = ", ".join(name for name, abilities in SAT_SOLVERS.items() if abilities.proves)
            raise InputError(
                f"{contender.solver} writes no proof to check; choose from {able}, "
                f"or give a DIMACS solver {PROOF} as the file for its proof"
            )
    return [contender for contender in contenders if contender.writes_proofs]


def _solvers(
    backends: Sequence[str], names: Sequence[str], dimacs_commands: Sequence[str], smt_commands: Sequence[str]
) -> list[_Solver]:
    backends = [configuration.backend_name(name) for name in backends]
    if not (backends or names or dimacs_commands or smt_commands):
        backends = ["sat", "z3"]
    solvers = [_Solver("sat", sat_solver_name(name, cold=True)) for name in names if name != "z3"]
    if "sat" in backends and not solvers:
        solvers = [_Solver("sat", name) for name in _USUAL_SOLVERS]
    if "z3" in backends or "z3" in names:
        solvers.append(_Solver("z3", "z3"))
    solvers += [_Solver("sat", _installed(command), outside=True) for command in dimacs_commands]
    solvers += [_Solver("z3", _installed(command), outside=True) for command in smt_commands]
    return solvers


def _usable_encodings(solver: _Solver, asked: Sequence[str]) -> list[str]:
    names = [name for name in asked if configuration.is_encoding(solver.backend, name)]
    if not names:
        names = [_usual_encoding(solver)]
    return [name for name in names if configuration.can_take(solver.name, name, for_export=solver.outside)]


def _usual_encoding(solver: _Solver) -> str:
    if solver.backend == "sat":
        return "mixed"  # So that every SAT solver gets the same plain clauses.
    return "int" if solver.outside else "bool"


def _installed(command: str) -> str:
    try:
        program, *_ = split_command(command)
    except ValueError:
        raise InputError(f"{quoted(command)} is not a command line") from None
    if not shutil.which(program):
        raise InputError(f"the program {quoted(program)} was not found")
    return command
