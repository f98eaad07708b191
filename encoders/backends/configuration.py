"""The back ends, solvers and encodings on offer. No solver is imported until one is opened."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from encoders.backends.sat.catalogue import AUTO, SAT_SOLVERS, sat_solver_name, takes_counts
from encoders.backends.sat.cnf import Cnf
from encoders.backends.sat.encoding import COUNTS, NATIVE, SUMS, Encoding, parse_choices
from encoders.backends.smt.formulas import BoolFormula, IntFormula
from encoders.backends.solver import Solver
from encoders.core.deadline import Deadline
from encoders.core.formula import Formula
from encoders.errors import InputError, unknown

if TYPE_CHECKING:
    from encoders.backends.one_shot import OneShotSolver

ENCODINGS = {"sat": (*COUNTS, *SUMS), "z3": ("bool", "int")}

_BACKENDS = {"sat": "sat", "pysat": "sat", "cnf": "sat", "z3": "z3"}


@dataclass(frozen=True)
class Configuration:
    """A back end, a solver and an encoding that work together, by the names that results report.

    It makes the formula and the solver, so that its callers need not know which back end they have:

        configuration = Configuration.of("sat", "glucose", "tree")  # glucose42, mixed+tree
        formula = configuration.new_formula(deadline)
        with configuration.new_solver(formula) as solver:
            model = solver.solve()
    """

    backend: str
    solver: str
    encoding: str
    for_export: bool = False
    """Whether the formula is for another program, and so may use only what the standard formats have."""

    @classmethod
    def of(
        cls, backend: str, solver: str | None, encoding: str | None, for_export: bool = False
    ) -> "Configuration":
        """Fill in the defaults, and refuse with a reason what cannot work."""
        backend = backend_name(backend)
        solver = (solver or AUTO).lower()
        encoding = (encoding or "").lower()
        if encoding and not is_encoding(backend, encoding):
            raise unknown(f"{backend} encoding", encoding, ENCODINGS[backend])
        if backend == "sat":
            solver = sat_solver_name(solver)
            return cls("sat", solver, _full_sat_encoding(encoding, solver, for_export), for_export)
        if solver not in (AUTO, "z3"):
            raise InputError(f"the z3 back end is its own solver; '{solver}' needs the sat back end")
        default = "int" if for_export else "bool"
        return cls("z3", "z3", encoding or default, for_export)

    @classmethod
    def for_proof(cls, solver: str | None, encoding: str | None) -> "Configuration":
        """Plain clauses, and a solver that writes DRAT proofs."""
        if solver in (None, AUTO):
            solver = "cadical195"
        configuration = cls.of("sat", solver, encoding, for_export=True)
        able = [name for name, abilities in SAT_SOLVERS.items() if abilities.proves]
        if configuration.solver not in able:
            raise InputError(f"{configuration.solver} writes no valid proofs; choose from {', '.join(able)}")
        return configuration

    def new_formula(self, deadline: Deadline) -> Formula:
        if self.backend == "sat":
            return Cnf(deadline, Encoding(**_sat_choices(self.encoding)))
        if self.encoding == "int":
            return IntFormula(deadline)
        # Z3's at-most is not standard SMT-LIB.
        return BoolFormula(deadline, Encoding(counts="mixed" if self.for_export else NATIVE))

    def new_solver(self, formula: Formula) -> Solver:
        """A solver for a formula that came from `new_formula`."""
        if self.backend == "sat":
            from encoders.backends.sat.sat_solver import SatSolver

            return SatSolver(formula, self.solver)
        from encoders.backends.smt.z3_solver import Z3Solver

        return Z3Solver(formula)

    def new_one_shot_solver(self, formula: Formula, seed: int) -> "OneShotSolver":
        """A solver for benchmarks. With `for_export`, `solver` is the command line of an outside program."""
        from encoders.backends.sat.one_shot import SatOneShot
        from encoders.backends.smt.one_shot import SmtOneShot

        solver_class = SatOneShot if self.backend == "sat" else SmtOneShot
        return solver_class(formula, self.solver, is_command=self.for_export, seed=seed)


def backend_name(name: str) -> str:
    if name.lower() not in _BACKENDS:
        raise unknown("back end", name, _BACKENDS)
    return _BACKENDS[name.lower()]


def is_encoding(backend: str, name: str) -> bool:
    if backend == "sat":
        return parse_choices(name) is not None
    return name in ENCODINGS[backend]


def can_take(solver: str, encoding: str, for_export: bool) -> bool:
    """Whether the solver can read a formula in this encoding. Few take native counts, and no file does."""
    choices = parse_choices(encoding) or {}
    if choices.get("counts") != NATIVE:
        return True
    return not for_export and takes_counts(solver)


def _sat_choices(name: str) -> dict[str, str]:
    choices = parse_choices(name)
    if choices is None:
        raise unknown("sat encoding", name, ENCODINGS["sat"])
    return choices


def _full_sat_encoding(name: str, solver: str, for_export: bool) -> str:
    """The name, which may be empty, with the solver's best way for counts if it names none."""
    if not can_take(solver, name, for_export):
        able = ", ".join(filter(takes_counts, SAT_SOLVERS))
        reader = "DIMACS" if for_export else solver
        raise InputError(f"{reader} takes only clauses; the native encoding is for solving with {able}")
    counts = NATIVE if can_take(solver, NATIVE, for_export) else "mixed"
    if not name:
        return counts
    if "counts" in _sat_choices(name):
        return name
    return f"{counts}+{name}"
