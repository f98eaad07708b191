"""The SAT solvers on offer, and what each can do. Reading this does not import PySAT."""

from typing import NamedTuple

from encoders.errors import InputError, unknown

AUTO = "auto"
"""Begin with a solver that starts quickly, and hand a long search to a stronger one."""


class Abilities(NamedTuple):
    interruptible: bool = True
    """Whether another thread can stop its search."""
    takes_counts: bool = False
    """Whether it takes "at most k of these" as it is, without clauses."""
    proves: bool = False
    """Whether it writes valid DRAT proofs."""


SAT_SOLVERS = {
    "cadical153": Abilities(interruptible=False, proves=True),
    "cadical195": Abilities(interruptible=False, proves=True),
    "cadical300": Abilities(interruptible=False, proves=True),
    "gluecard3": Abilities(takes_counts=True),
    "gluecard4": Abilities(takes_counts=True),
    "minicard": Abilities(takes_counts=True),
    "glucose3": Abilities(proves=True),
    "glucose4": Abilities(proves=True),
    "glucose42": Abilities(proves=True),
    "maplechrono": Abilities(proves=True),
    "maplecm": Abilities(proves=True),
    "maplesat": Abilities(),  # It writes proofs, but they are invalid.
    "mergesat3": Abilities(),
    "minisat22": Abilities(),
}

_REFUSALS = {
    "kissat404": "it cannot be stopped, and aborts when it is given a blocking clause; only bench can use it",
    "lingeling": "its licence forbids commercial use, and it cannot be stopped",
}


def sat_solver_name(name: str, cold: bool = False) -> str:
    """The full name of a solver on offer. A `cold` one is only asked once, in a process of its own."""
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
