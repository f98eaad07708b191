"""Ways to say "at most one of these" in clauses."""

from collections.abc import Callable
from itertools import combinations
from math import isqrt

from encoders.core.formula import Formula
from encoders.core.terms import TRUE, Lit

_LONGEST_PAIRWISE = 25


def pairwise(formula: Formula, lits: list[Lit], guard: Lit) -> None:
    """No helpers, and a clause for each pair."""
    unless = [] if guard == TRUE else [-guard]
    formula.add_clauses([[-first, -second, *unless] for first, second in combinations(lits, 2)])


def sequential(formula: Formula, lits: list[Lit], guard: Lit) -> None:
    """A helper for each prefix, true if the prefix holds a true literal (Sinz, 2005)."""
    seen = lits[0]
    for lit in lits[1:-1]:
        seen_now = formula.new_bool()
        formula.add_clause([-seen, -lit, -guard])
        formula.add_clause([-seen, seen_now])
        formula.add_clause([-lit, seen_now])
        seen = seen_now
    formula.add_clause([-seen, -lits[-1], -guard])


def bitwise(formula: Formula, lits: list[Lit], guard: Lit) -> None:
    """Helpers spell the position of the true literal in binary (Frisch and others, 2005)."""
    bits = [formula.new_bool() for _ in range((len(lits) - 1).bit_length())]
    for position, lit in enumerate(lits):
        for place, bit in enumerate(bits):
            formula.add_clause([-lit, bit if position >> place & 1 else -bit, -guard])


def product(formula: Formula, lits: list[Lit], guard: Lit) -> None:
    """The literals fill a table, of which at most one row and one column are in use (Chen, 2010)."""
    width = isqrt(len(lits) - 1) + 1
    rows = [formula.new_bool() for _ in range(0, len(lits), width)]
    columns = [formula.new_bool() for _ in range(width)]
    for position, lit in enumerate(lits):
        formula.add_clause([-lit, rows[position // width]])
        formula.add_clause([-lit, columns[position % width]])
    mixed(formula, rows, guard)
    mixed(formula, columns, guard)


def mixed(formula: Formula, lits: list[Lit], guard: Lit) -> None:
    """Pairwise, which solves fastest, until its size would matter."""
    encode = pairwise if len(lits) <= _LONGEST_PAIRWISE else product
    encode(formula, lits, guard)


ENCODINGS: dict[str, Callable[[Formula, list[Lit], Lit], None]] = {
    encode.__name__: encode for encode in (mixed, pairwise, sequential, bitwise, product)
}
