"""DRAT proofs: written by a fresh solver, and checked by a library that is no solver."""

import re
from contextlib import suppress

from encoders.backends.cnf import Cnf
from encoders.core.terms import Model


def refute(cnf: Cnf, solver_name: str) -> str | Model:
    """A proof that the formula is unsatisfiable, or a model that shows it is not.

    The proof of a solver that was given clauses between searches can be invalid, so this one searches once.
    """
    from encoders.backends.sat_solver import SatSolver

    with SatSolver(cnf, solver_name, with_proof=True) as solver:
        return solver.solve() or solver.proof()


def flaw(formula: str, proof: str) -> str | None:
    """Why a DRAT text does not refute a DIMACS text, or None if it does."""
    import dratify

    with suppress(ImportError):
        import cdclkit  # noqa: F401 (importing it gives dratify its native engine)
    # The checker sets memory aside for every variable up to the highest that it sees.
    if any(re.search(r"^(?!c).*[\d_]{8}", text, re.MULTILINE) for text in (formula, proof)):
        return "it has a number beyond the size of any formula"
    try:
        result = dratify.check_proof(dratify.parse_dimacs(formula), proof)
    except ValueError as error:
        return str(error)
    return (
        None if result.ok and result.reached_empty else result.reason or "it never derives the empty clause"
    )


def same_clauses(ours: str, stored: str) -> bool:
    """Whether two DIMACS texts differ only in comments and spaces, to our checker and to any other."""
    import dratify

    def lines(text: str) -> list[list[str]]:
        return [line.split() for line in text.split("\n") if line.strip() and not line.startswith("c")]

    # The proof was checked against what the checker read, so its own reading must agree too.
    return lines(ours) == lines(stored) and (
        dratify.parse_dimacs(ours).clauses == dratify.parse_dimacs(stored).clauses
    )
