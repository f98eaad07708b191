"""PySAT's own encodings of "at most so many of these literals are true"."""

from encoders.core.formula import Formula
from encoders.core.terms import Lit

FOR_ANY_LIMIT = ("seqcounter", "sortnetwrk", "cardnetwrk", "totalizer", "mtotalizer", "kmtotalizer")
FOR_ONE = ("ladder", "bitwise")


def at_most(name: str, formula: Formula, lits: list[Lit], guard: Lit, most: int = 1) -> None:
    from pysat.card import CardEnc, EncType

    formula.expect(len(lits) * most)
    # PySAT gets the variables 1 to n, since it takes no literal twice, and numbers its helpers after them.
    count = CardEnc.atmost(list(range(1, len(lits) + 1)), most, encoding=getattr(EncType, name))
    helpers = formula.new_bools(range(count.nv - len(lits)), "{rule}_{}_helper{}", name)
    ours = dict(enumerate([*lits, *helpers], 1))
    ours |= {-theirs: -lit for theirs, lit in ours.items()}
    formula.add_clauses([-guard, *[ours[lit] for lit in clause]] for clause in count.clauses)
