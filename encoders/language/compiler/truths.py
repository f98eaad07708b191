"""And, or and not, on truths that may be fixed or not."""

from collections.abc import Collection, Iterable
from itertools import groupby
from operator import attrgetter

from encoders.core.terms import FALSE, TRUE, Lit
from encoders.language.compiler.nodes import All, Atom, Claim, Indicator, Ladder, Not, OneOf, Truth, Variable
from encoders.language.compiler.workspace import shared, spend

_SERIAL = attrgetter("serial")


def atom(lit: Lit) -> Truth:
    """The truth of a literal that the formula has already."""
    if lit in (TRUE, FALSE):
        return lit == TRUE
    return shared(Atom, lit) if lit > 0 else negation(shared(Atom, -lit))


def negation(truth: Truth) -> Truth:
    if isinstance(truth, bool):
        return not truth
    return opposite(truth)


def opposite(claim: Claim) -> Claim:
    if claim.opposite is None:
        claim.opposite = claim.claim if isinstance(claim, Not) else shared(Not, claim)
    return claim.opposite


def all_of(truths: Iterable[Truth]) -> Truth:
    claims: dict[Claim, None] = {}
    for truth in truths:
        if truth is False:
            return False
        if truth is not True:
            claims[truth] = None
    if len(claims) < 2:
        return next(iter(claims), True)
    spend(len(claims))
    parts = _with_tests_merged(claims)
    ordered = []
    for part in parts:
        if part is False or (isinstance(part, Not) and part.claim in parts):
            return False
        if part is not True:
            ordered.append(part)
    ordered.sort(key=_SERIAL)
    return shared(All, tuple(ordered)) if len(ordered) > 1 else ordered[0]


def any_of(truths: Iterable[Truth]) -> Truth:
    return negation(all_of(map(negation, truths)))


def both(first: Truth, second: Truth) -> Truth:
    if first is True:
        return second
    if second is True:
        return first
    return all_of((first, second))


def implies(condition: Truth, consequence: Truth) -> Truth:
    return negation(both(condition, negation(consequence)))


def same_truth(first: Truth, second: Truth) -> Truth:
    return both(implies(first, second), implies(second, first))


def one_of(variable: Variable, allowed: Collection[int]) -> Truth:
    """Whether a variable has one of these values."""
    if variable.has_table and len(variable.inputs) == 1:
        passing = {value for (value,), result in variable.table.items() if result in allowed}
        return one_of(variable.inputs[0], passing)
    spend(len(variable.values) // 8)
    possible = frozenset([value for value in variable.values if value in allowed])
    if len(possible) in (0, len(variable.values)):
        return len(possible) > 0
    if isinstance(variable, Indicator):
        return variable.claim if 1 in possible else opposite(variable.claim)
    if isinstance(variable, Ladder):
        return _on_ladder(variable, possible)
    if variable.values[0] in possible:
        return opposite(shared(OneOf, variable, frozenset(variable.values) - possible))
    return shared(OneOf, variable, possible)


def as_test(claim: Claim) -> tuple[Variable, frozenset[int]] | None:
    """The variable and the values that it may have, if a claim says no more than that."""
    if isinstance(claim, OneOf):
        return claim.variable, claim.allowed
    if isinstance(claim, Not) and isinstance(claim.claim, OneOf):
        variable = claim.claim.variable
        return variable, frozenset(variable.values) - claim.claim.allowed
    return None


def gaps(variable: Variable, allowed: Collection[int]) -> list[tuple[int, int]]:
    """The first and last of each stretch of a variable's values that are not allowed."""
    stretches = [list(values) for _, values in groupby(variable.values, lambda value: value in allowed)]
    return [(values[0], values[-1]) for values in stretches if values[0] not in allowed]


def _on_ladder(ladder: Ladder, allowed: frozenset[int]) -> Truth:
    rungs: list[Truth] = [True, *ladder.rungs, False]
    reaches = dict(zip(ladder.levels, rungs[:-1], strict=True))
    passes = dict(zip(ladder.levels, rungs[1:], strict=True))
    return all_of([implies(reaches[first], passes[last]) for first, last in gaps(ladder, allowed)])


def _with_tests_merged(claims: Iterable[Claim]) -> dict[Truth, None]:
    """All the claims, with one in place of several about one variable, such as `c > 2 and c < 5`."""
    merged: dict[Truth, None] = {}
    tests: dict[Variable, list[Claim]] = {}
    for claim in claims:
        inner = claim.claim if isinstance(claim, Not) else claim
        if isinstance(inner, OneOf):
            tests.setdefault(inner.variable, []).append(claim)
        else:
            merged[claim] = None
    for variable, about_it in tests.items():
        if len(about_it) == 1:
            merged[about_it[0]] = None
        else:
            sets = [test[1] for test in map(as_test, about_it) if test]
            merged[one_of(variable, frozenset.intersection(*sets))] = None
    return merged
