"""DIMACS out, and a solver's model in."""

from collections.abc import Iterable, Sequence

from encoders.core.terms import Int, Lit
from encoders.errors import InputError, quoted


def write(
    heading: Iterable[str], shown: Sequence[Int], variables: int, clauses: Sequence[Sequence[Lit]]
) -> str:
    """A whole file, whose comments give the variable for each value of `shown`."""
    lines = [f"c {line}" for line in heading]
    lines.append("c Each cell, then digit=variable for the digits it can hold. Variable 1 is always true.")
    for unknown in shown:
        pairs = " ".join(f"{value}={lit}" for value, lit in unknown.equals.items())
        lines.append(f"c cell {unknown.name} {pairs}")
    return "\n".join([*lines, *body(variables, clauses), ""])


def body(variables: int, clauses: Sequence[Sequence[Lit]]) -> list[str]:
    """The header, and a line for each clause."""
    lines = [f"{' '.join(map(str, clause))} 0" for clause in clauses]
    return [f"p cnf {variables} {len(clauses)}", *lines]


def read_literals(text: str) -> list[Lit]:
    """The model in competition output (lines that begin with `v`), or in MiniSat's result file."""
    lits: list[Lit] = []
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        if not words:
            continue
        if words[0] == "v":
            words = words[1:]
        elif not words[0].lstrip("-").isdecimal():
            continue
        try:
            lits += map(int, words)
        except ValueError:
            raise InputError(f"line {number} is not a list of literals: {quoted(line)}") from None
    return [lit for lit in lits if lit]
