"""Ways to say "at most one of these literals is true" in clauses.

Each function adds that to `formula` for `lits`, wherever `guard` is true. A helper is a new variable.
"""

from collections.abc import Callable
from itertools import combinations
from math import isqrt

from encoders.backends.sat.adders import spell
from encoders.core.formula import Formula
from encoders.core.terms import TRUE, Lit

LONGEST_PAIRWISE = 25


def pairwise(formula: Formula, lits: list[Lit], guard: Lit) -> None:
    """A clause for each pair, and no helpers. For a, b and c: [-a, -b], [-a, -c] and [-b, -c]."""
    unless = [] if guard == TRUE else [-guard]
    formula.add_clauses([[-first, -second, *unless] for first, second in combinations(lits, 2)])


def sequential(formula: Formula, lits: list[Lit], guard: Lit) -> None:
    """Go along the literals with helpers that say "a true one has been seen" (Sinz, 2005).

    A literal must be false if one was seen before it. Nine literals take 7 helpers and 22 clauses.
    """
    seen = lits[0]
    for lit in lits[1:-1]:
        seen_now = formula.new_bool("{rule}_one_seen")
        formula.add_clause([-seen, -lit, -guard])
        formula.add_clause([-seen, seen_now])
        formula.add_clause([-lit, seen_now])
        seen = seen_now
    formula.add_clause([-seen, -lits[-1], -guard])


def bitwise(formula: Formula, lits: list[Lit], guard: Lit) -> None:
    """Helpers spell the position of the true literal in binary (Frisch and others, 2005).

    Two true literals would need two spellings at once. Nine literals take 4 helpers and 36 clauses.
    """
    bits = formula.new_bools(range((len(lits) - 1).bit_length()), "{rule}_position_bit{}")
    for position, lit in enumerate(lits):
        for bit in spell(position, bits):
            formula.add_clause([-lit, bit, -guard])


def product(formula: Formula, lits: list[Lit], guard: Lit) -> None:
    """Lay the literals out in a table, with a helper for each row and each column (Chen, 2010).

    A true literal makes its row and its column true, and at most one row and one column may be. So one
    count of 100 literals becomes two counts of 10.
    """
    width = isqrt(len(lits) - 1) + 1
    rows = list(formula.new_bools(range(0, len(lits), width), "{rule}_one_in_row_from_{}"))
    columns = list(formula.new_bools(range(width), "{rule}_one_in_column_{}"))
    for position, lit in enumerate(lits):
        formula.add_clause([-lit, rows[position // width]])
        formula.add_clause([-lit, columns[position % width]])
    mixed(formula, rows, guard)
    mixed(formula, columns, guard)


def mixed(formula: Formula, lits: list[Lit], guard: Lit) -> None:
    """Pairwise, which solves fastest, for a short list; product for a long one, to keep it small."""
    encode = pairwise if len(lits) <= LONGEST_PAIRWISE else product
    encode(formula, lits, guard)


ENCODINGS: dict[str, Callable[[Formula, list[Lit], Lit], None]] = {
    "mixed": mixed,
    "pairwise": pairwise,
    "sequential": sequential,
    "bitwise": bitwise,
    "product": product,
}
