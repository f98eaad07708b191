"""Which variables a formula's clauses speak of, for the audit."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import chain
from typing import TypeVar

from encoders.backends.sat.cnf import as_cnf
from encoders.core.formula import Formula
from encoders.core.terms import Lit

Owner = TypeVar("Owner")


def occurrences(formula: Formula) -> Counter[Lit]:
    """How often each variable stands in a clause or a count."""
    cnf = as_cnf(formula)
    return Counter(map(abs, chain(*cnf.clauses, *[lits for lits, _ in cnf.at_most])))


def guarded_clauses(
    formula: Formula, guards: Collection[Lit], owners: Mapping[Lit, Owner]
) -> dict[frozenset[Owner], list[list[Lit]]]:
    """The formula's own lists for the clauses under these guards, by the owners of their variables.

    A helper has the owners of the older variables in its definition, which is under no guard.
    """
    owned: dict[Lit, set[Owner]] = defaultdict(set, {lit: {owner} for lit, owner in owners.items()})
    guarded = defaultdict(list)
    for clause in as_cnf(formula).clauses:
        involved = frozenset(owner for lit in clause for owner in owned[abs(lit)])
        if any(-guard in clause for guard in guards):
            guarded[involved].append(clause)
        elif (newest := max(map(abs, clause))) not in owners and newest not in guards:
            owned[newest] |= involved
    return guarded
