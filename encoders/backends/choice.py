"""The back ends, solvers and encodings on offer. No solver is imported until one is opened."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from encoders.backends import at_most_one
from encoders.backends.cnf import NATIVE, Cnf
from encoders.backends.smt import BoolFormula, IntFormula, Script
from encoders.core.deadline import Deadline
from encoders.core.formula import Formula
from encoders.errors import InputError, unknown

if TYPE_CHECKING:
    from encoders.backends.solver import Solver

AUTO = "auto"


class Abilities(NamedTuple):
    interruptible: bool = True
    takes_counts: bool = False


SAT_SOLVERS = {
    **dict.fromkeys(["cadical153", "cadical195", "cadical300"], Abilities(interruptible=False)),
    **dict.fromkeys(["gluecard3", "gluecard4", "minicard"], Abilities(takes_counts=True)),
    **dict.fromkeys(["glucose3", "glucose4", "glucose42", "minisat22"], Abilities()),
    **dict.fromkeys(["maplechrono", "maplecm", "maplesat", "mergesat3"], Abilities()),
}
ENCODINGS = {"sat": (NATIVE, *at_most_one.ENCODINGS), "z3": ("bool", "int")}

_BACKENDS = {"sat": "sat", "pysat": "sat", "cnf": "sat", "z3": "z3"}
_SOLVER_ALIASES = {
    "cadical": "cadical195",
    "glucose": "glucose42",
    "minisat": "minisat22",
    "kissat": "kissat404",
}
_REFUSALS = {
    "kissat404": "it cannot be stopped, and aborts when it is given a blocking clause",
    "lingeling": "its licence forbids commercial use, and it cannot be stopped",
}


@dataclass(frozen=True)
class Choice:
    """A back end, a solver and an encoding that work together."""

    backend: str
    solver: str
    encoding: str
    for_export: bool = False

    @classmethod
    def of(cls, backend: str, solver: str | None, encoding: str | None, for_export: bool = False) -> "Choice":
        """Fill in the defaults, and refuse with a reason what cannot work."""
        if backend.lower() not in _BACKENDS:
            raise unknown("back end", backend, _BACKENDS)
        backend, solver = _BACKENDS[backend.lower()], (solver or AUTO).lower()
        if encoding and encoding.lower() not in ENCODINGS[backend]:
            raise unknown(f"{backend} encoding", encoding, ENCODINGS[backend])
        encoding = encoding and encoding.lower()
        if backend == "z3":
            if solver not in (AUTO, "z3"):
                raise InputError(f"the z3 back end is its own solver; '{solver}' needs the sat back end")
            return cls("z3", "z3", encoding or ("int" if for_export else "bool"), for_export)
        solver = _sat_solver(solver)
        takes_counts = not for_export and (solver == AUTO or SAT_SOLVERS[solver].takes_counts)
        if encoding == NATIVE and not takes_counts:
            able = ", ".join(name for name, abilities in SAT_SOLVERS.items() if abilities.takes_counts)
            reader = "DIMACS" if for_export else solver
            raise InputError(f"{reader} takes only clauses; the native encoding is for solving with {able}")
        return cls("sat", solver, encoding or (NATIVE if takes_counts else "mixed"), for_export)

    def new_formula(self, deadline: Deadline) -> Formula:
        if self.backend == "sat":
            return Cnf(deadline, self.encoding)
        if self.encoding == "int":
            return IntFormula(deadline)
        # Z3's at-most is not standard SMT-LIB.
        return BoolFormula(deadline, "mixed" if self.for_export else NATIVE)

    def new_solver(self, formula: Formula) -> "Solver":
        if isinstance(formula, Script):
            from encoders.backends.z3_solver import Z3Solver

            return Z3Solver(formula, formula.deadline)
        from encoders.backends.sat_solver import SatSolver

        assert isinstance(formula, Cnf)
        return SatSolver(formula, self.solver)


def _sat_solver(name: str) -> str:
    name = _SOLVER_ALIASES.get(name, name)
    if name in _REFUSALS:
        raise InputError(f"{name} is not offered: {_REFUSALS[name]}")
    if name == "z3":
        raise InputError("z3 is a back end of its own: use --backend z3")
    if name != AUTO and name not in SAT_SOLVERS:
        raise unknown("solver", name, [AUTO, *SAT_SOLVERS])
    return name
