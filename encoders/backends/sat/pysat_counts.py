"""PySAT's own encodings of "at most so many of these literals are true"."""

from encoders.core.formula import Formula
from encoders.core.terms import Lit

FOR_ANY_LIMIT = ("seqcounter", "sortnetwrk", "cardnetwrk", "totalizer", "mtotalizer", "kmtotalizer")
FOR_ONE = ("ladder", "bitwise")


def at_most(name: str, formula: Formula, lits: list[Lit], guard: Lit, most: int = 1) -> None:
    from pysat.card import EncType, pycard

    formula.expect(len(lits) * most)
    # Its `CardEnc` would answer Ctrl-C by jumping out of the encoder, with an error of its own.
    catches_ctrl_c = 0
    # PySAT gets the variables 1 to n, since it takes no literal twice, and numbers its helpers after them.
    theirs = list(range(1, len(lits) + 1))
    clauses, variables = pycard.encode_atmost(theirs, most, len(lits), getattr(EncType, name), catches_ctrl_c)
    helpers = formula.new_bools(range(variables - len(lits)), "{rule}_{}_helper{}", name)
    ours = dict(enumerate([*lits, *helpers], 1))
    ours |= {-number: -lit for number, lit in ours.items()}
    formula.add_clauses([-guard, *[ours[lit] for lit in clause]] for clause in clauses)
