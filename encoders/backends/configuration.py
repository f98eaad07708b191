"""The back ends, solvers and encodings on offer. No solver is imported until one is opened."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from encoders.backends.sat.catalogue import AUTO, SAT_SOLVERS, sat_solver_name, takes_counts
from encoders.backends.sat.cnf import Cnf
from encoders.backends.sat.encoding import NATIVE, Encoding, parse_choices
from encoders.backends.smt.formulas import BoolFormula, IntFormula
from encoders.backends.solver import Solver
from encoders.core.deadline import Deadline
from encoders.core.formula import Formula
from encoders.core.plugged_encodings import plugged
from encoders.errors import InputError, unknown

if TYPE_CHECKING:
    from encoders.backends.one_shot import Conditions, OneShotSolver

BACKENDS = ("sat", "z3")

_BACKENDS = {"sat": "sat", "pysat": "sat", "cnf": "sat", "z3": "z3"}
_Z3_SORTS = ("bool", "int")


@dataclass(frozen=True)
class Configuration:
    """A back end, a solver and an encoding that work together, by the names that results report.

    It makes the formula and the solver, so that its callers need not know which back end they have:

        configuration = Configuration.of("sat", "glucose42", "tree")  # Its encoding is mixed+tree.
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
        if backend == "sat":
            solver = sat_solver_name(solver)
            return cls("sat", solver, _full_sat_encoding(encoding, solver, for_export), for_export)
        if solver not in (AUTO, "z3"):
            raise InputError(f"the z3 back end is its own solver; '{solver}' needs the sat back end")
        return cls("z3", "z3", _full_z3_encoding(encoding, for_export), for_export)

    @classmethod
    def for_proof(cls, encoding: str | None) -> "Configuration":
        """Plain clauses, in an encoding that needs no plug-in."""
        configuration = cls.of("sat", None, encoding, for_export=True)
        if configuration.is_plugged:
            raise InputError(
                "a certificate must be checked without your plug-in, so choose a built-in encoding"
            )
        return configuration

    @property
    def is_plugged(self) -> bool:
        """Whether any part of the encoding is one's own."""
        choices = parse_choices(self.encoding) if self.backend == "sat" else _z3_choices(self.encoding)[1]
        return not plugged.keys().isdisjoint(choices.items())

    def new_formula(self, deadline: Deadline) -> Formula:
        if self.backend == "sat":
            return Cnf(deadline, Encoding(**parse_choices(self.encoding)))
        sort, choices = _z3_choices(self.encoding)
        if sort == "int":
            return IntFormula(deadline, Encoding(**choices))
        # Z3's at-most is not standard SMT-LIB.
        return BoolFormula(
            deadline, Encoding(**{"counts": "mixed" if self.for_export else NATIVE, **choices})
        )

    def new_solver(self, formula: Formula) -> Solver:
        """A solver for a formula that came from `new_formula`."""
        if self.backend == "sat":
            from encoders.backends.sat.sat_solver import SatSolver

            return SatSolver(formula, self.solver)
        from encoders.backends.smt.z3_solver import Z3Solver

        return Z3Solver(formula)

    def new_one_shot_solver(self, formula: Formula, conditions: "Conditions") -> "OneShotSolver":
        """A solver for benchmarks. With `for_export`, `solver` is the command line of an outside program."""
        from encoders.backends.sat.one_shot import SatOneShot
        from encoders.backends.smt.one_shot import SmtOneShot

        solver_class = SatOneShot if self.backend == "sat" else SmtOneShot
        return solver_class(formula, self.solver, self.for_export, conditions)


def backend_name(name: str) -> str:
    if name.lower() not in _BACKENDS:
        raise unknown("back end", name, _BACKENDS)
    return _BACKENDS[name.lower()]


def is_encoding(backend: str, name: str) -> bool:
    parse = parse_choices if backend == "sat" else _z3_choices
    try:
        parse(name)
    except InputError:
        return False
    return True


def can_take(solver: str, encoding: str, for_export: bool) -> bool:
    """Whether the solver can read a formula in this encoding. Few take native counts, and no file does."""
    if not is_encoding("sat", encoding) or parse_choices(encoding).get("counts") != NATIVE:
        return True
    return not for_export and takes_counts(solver)


def _z3_choices(name: str) -> tuple[str, dict[str, str]]:
    """ "bool", "int" or nothing, and the choices after it. A choice that stands first must name its part."""
    sort, _, rest = name.partition("+")
    if sort not in _Z3_SORTS:
        if sort and "=" not in sort:
            raise unknown("z3 encoding", name, _Z3_SORTS)
        sort, rest = "", name
    choices = parse_choices(rest)
    if choices.get("counts") == NATIVE:
        raise InputError("z3 takes counts as they are wherever it can, so leave out 'native'")
    if sort == "int" and choices.keys() - {"connectivity"}:
        raise InputError("the int encoding has the default counts, sums and order; to choose those, use bool")
    return sort, choices


def _full_z3_encoding(name: str, for_export: bool) -> str:
    sort, choices = _z3_choices(name)
    if sort:
        return name
    sort = "int" if for_export and choices.keys() <= {"connectivity"} else "bool"
    return f"{sort}+{name}" if name else sort


def _full_sat_encoding(name: str, solver: str, for_export: bool) -> str:
    """The name, which may be empty, with the solver's best way for counts if it names none."""
    if not can_take(solver, name, for_export):
        able = ", ".join(filter(takes_counts, SAT_SOLVERS))
        reader = "DIMACS" if for_export else solver
        raise InputError(f"{reader} takes only clauses; the native encoding is for solving with {able}")
    counts = NATIVE if can_take(solver, NATIVE, for_export) else "mixed"
    if not name:
        return counts
    if "counts" in parse_choices(name):
        return name
    return f"{counts}+{name}"


DEFAULT = Configuration.of("sat", None, None)
"""What a question gets if the user chooses nothing."""
