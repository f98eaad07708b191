"""The back ends, solvers and encodings on offer. No solver is imported until one is opened."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from encoders.backends.sat.cnf import COUNTS, NATIVE, SUMS, Cnf
from encoders.backends.smt.formulas import BoolFormula, IntFormula, Script
from encoders.core.deadline import Deadline
from encoders.core.formula import Formula
from encoders.errors import InputError, unknown

if TYPE_CHECKING:
    from encoders.backends.solver import Solver

AUTO = "auto"


class Abilities(NamedTuple):
    interruptible: bool = True
    takes_counts: bool = False
    proves: bool = False


SAT_SOLVERS = {
    **dict.fromkeys(["cadical153", "cadical195", "cadical300"], Abilities(interruptible=False, proves=True)),
    **dict.fromkeys(["gluecard3", "gluecard4", "minicard"], Abilities(takes_counts=True)),
    **dict.fromkeys(["glucose3", "glucose4", "glucose42", "maplechrono", "maplecm"], Abilities(proves=True)),
    **dict.fromkeys(["maplesat", "mergesat3", "minisat22"], Abilities()),  # MapleSAT's proofs are invalid.
}
ENCODINGS = {"sat": (*COUNTS, *SUMS), "z3": ("bool", "int")}

_BACKENDS = {"sat": "sat", "pysat": "sat", "cnf": "sat", "z3": "z3"}
_SOLVER_ALIASES = {
    "cadical": "cadical195",
    "glucose": "glucose42",
    "minisat": "minisat22",
    "kissat": "kissat404",
}
_REFUSALS = {
    "kissat404": "it cannot be stopped, and aborts when it is given a blocking clause; only bench can use it",
    "lingeling": "its licence forbids commercial use, and it cannot be stopped",
}


@dataclass(frozen=True)
class Configuration:
    """A back end, a solver and an encoding that work together."""

    backend: str
    solver: str
    encoding: str
    for_export: bool = False

    @classmethod
    def of(
        cls, backend: str, solver: str | None, encoding: str | None, for_export: bool = False
    ) -> "Configuration":
        """Fill in the defaults, and refuse with a reason what cannot work."""
        backend, solver, encoding = (
            backend_name(backend),
            (solver or AUTO).lower(),
            encoding and encoding.lower(),
        )
        if encoding and not is_encoding(backend, encoding):
            raise unknown(f"{backend} encoding", encoding, ENCODINGS[backend])
        if backend == "z3":
            if solver not in (AUTO, "z3"):
                raise InputError(f"the z3 back end is its own solver; '{solver}' needs the sat back end")
            return cls("z3", "z3", encoding or ("int" if for_export else "bool"), for_export)
        solver = sat_solver_name(solver)
        can_be_native = not for_export and takes_counts(solver)
        if encoding and is_native(encoding) and not can_be_native:
            able = ", ".join(filter(takes_counts, SAT_SOLVERS))
            reader = "DIMACS" if for_export else solver
            raise InputError(f"{reader} takes only clauses; the native encoding is for solving with {able}")
        usual = NATIVE if can_be_native else "mixed"
        return cls(
            "sat", solver, f"{usual}+{encoding}" if encoding in SUMS else encoding or usual, for_export
        )

    @classmethod
    def for_proof(cls, solver: str | None, encoding: str | None) -> "Configuration":
        configuration = cls.of(
            "sat", "cadical195" if solver in (None, AUTO) else solver, encoding, for_export=True
        )
        able = [name for name, abilities in SAT_SOLVERS.items() if abilities.proves]
        if configuration.solver not in able:
            raise InputError(f"{configuration.solver} writes no valid proofs; choose from {', '.join(able)}")
        return configuration

    def new_formula(self, deadline: Deadline) -> Formula:
        if self.backend == "sat":
            return Cnf(deadline, self.encoding)
        if self.encoding == "int":
            return IntFormula(deadline)
        # Z3's at-most is not standard SMT-LIB.
        return BoolFormula(deadline, "mixed" if self.for_export else NATIVE)

    def new_solver(self, formula: Formula) -> "Solver":
        if isinstance(formula, Script):
            from encoders.backends.smt.z3_solver import Z3Solver

            return Z3Solver(formula, formula.deadline)
        from encoders.backends.sat.sat_solver import SatSolver

        assert isinstance(formula, Cnf)
        return SatSolver(formula, self.solver)


def backend_name(name: str) -> str:
    if name.lower() not in _BACKENDS:
        raise unknown("back end", name, _BACKENDS)
    return _BACKENDS[name.lower()]


def sat_solver_name(name: str, cold: bool = False) -> str:
    """The full name of a solver on offer. A `cold` one is only asked once, in a process of its own."""
    name = _SOLVER_ALIASES.get(name, name)
    offered = ["kissat404" if cold else AUTO, *SAT_SOLVERS]
    if name in offered:
        return name
    if name in _REFUSALS:
        raise InputError(f"{name} is not offered: {_REFUSALS[name]}")
    if name == "z3":
        raise InputError("z3 is a back end of its own: use --backend z3")
    raise unknown("solver", name, offered)


def takes_counts(solver: str) -> bool:
    return solver == AUTO or SAT_SOLVERS.get(solver, Abilities()).takes_counts


def is_encoding(backend: str, name: str) -> bool:
    """A SAT encoding names a way for counts, a way for sums, or both: pairwise+tree."""
    counts, _, sums = name.partition("+")
    return name in ENCODINGS[backend] or (backend == "sat" and counts in COUNTS and sums in SUMS)


def is_native(encoding: str) -> bool:
    return encoding.startswith(NATIVE)
