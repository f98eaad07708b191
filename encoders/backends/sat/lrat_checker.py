"""Checks that an LRAT proof refutes a DIMACS formula. It imports nothing of Gridproof's, and runs by itself:

    python lrat_checker.py formula.cnf proof.lrat

A literal is a variable's number, or its negative for "not". A clause needs one true literal. The formula's
clauses are numbered from 1. Each line of the proof derives one more clause:

    NUMBER LITERAL... 0 HINT... 0

Suppose that all its literals are false. Each hint is the number of an earlier clause, of which only one
literal is then not yet false; so that one is true. The last hint has no such literal left, which is a
contradiction. So the new clause follows. The empty clause cannot be true, so it refutes the formula.
"""

import sys
from pathlib import Path


def read_formula(text: str) -> list[list[int]]:
    """The clauses. Each must have a line to itself, so that no checker can read the file otherwise."""
    header, *lines = [line for line in text.split("\n") if line.strip() and not line.startswith("c")] or [""]
    if header.split()[:2] != ["p", "cnf"] or header.split()[3:] != [str(len(lines))]:
        raise ValueError("the formula does not begin with the right 'p cnf' line")
    clauses = [list(map(int, line.split())) for line in lines]
    for number, clause in enumerate(clauses, 1):
        if clause.pop() != 0 or 0 in clause:
            raise ValueError(f"clause {number} of the formula does not end at the end of its line")
    return clauses


def check(clauses: list[list[int]], proof: str) -> None:
    """Raises ValueError unless the proof derives the empty clause."""
    known = dict(enumerate(map(frozenset, clauses), 1))
    for line in proof.split("\n"):
        words = line.split()
        if not words or words[1:2] == ["d"]:  # A deletion only saves memory.
            continue
        number, *rest = map(int, words)
        if rest.count(0) != 2 or rest[-1] != 0:
            raise ValueError(f"step {number} is not a clause and its hints")
        end = rest.index(0)
        clause, hints = frozenset(rest[:end]), rest[end + 1 : -1]
        if not follows(clause, hints, known):
            raise ValueError(f"step {number} does not follow from its hints")
        if not clause:
            return
        known[number] = clause
    raise ValueError("it never derives the empty clause")


def follows(clause: frozenset[int], hints: list[int], known: dict[int, frozenset[int]]) -> bool:
    false = set(clause)
    for hint in hints:
        if hint not in known:
            return False
        left = known[hint] - false
        if len(left) != 1:
            return not left
        [true] = left
        false.add(-true)
    return False


if __name__ == "__main__":
    formula_text, proof_text = (Path(name).read_text(encoding="utf-8") for name in sys.argv[1:])
    check(read_formula(formula_text), proof_text)
    print("s VERIFIED UNSAT")
