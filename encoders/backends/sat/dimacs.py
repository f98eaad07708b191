"""DIMACS out, and a solver's model in."""

from collections.abc import Iterable, Sequence

from encoders.backends.sat.cnf import Cnf
from encoders.core.terms import Int, Lit
from encoders.errors import InputError, quoted


def write(cnf: Cnf, heading: Iterable[str], shown: Sequence[Int]) -> str:
    """A whole file, whose comments give the variable for each value of `shown`."""
    cnf.use_only_clauses()
    lines = [f"c {line}" for line in heading]
    lines.append("c Each cell, then digit=variable for the digits it can hold. Variable 1 is always true.")
    for unknown in shown:
        variables = " ".join(f"{value}={lit}" for value, lit in unknown.equals.items())
        lines.append(f"c cell {unknown.name} {variables}")
    return "\n".join([*lines, *body(cnf.variables, cnf.clauses), ""])


def body(variables: int, clauses: Sequence[Sequence[Lit]]) -> list[str]:
    return [f"p cnf {variables} {len(clauses)}", *(f"{' '.join(map(str, clause))} 0" for clause in clauses)]


def read_literals(text: str) -> list[Lit]:
    """The model in competition output (lines that begin with `v`), or in MiniSat's result file."""
    lits: list[Lit] = []
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        if words[:1] == ["v"] or (words and words[0].lstrip("-").isdecimal()):
            try:
                lits += map(int, words[words[0] == "v" :])
            except ValueError:
                raise InputError(f"line {number} is not a list of literals: {quoted(line)}") from None
    return [lit for lit in lits if lit]
