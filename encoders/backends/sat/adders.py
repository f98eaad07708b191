"""Weighted sums in binary: the smallest formulas, and the weakest propagation."""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import product

from encoders.core.formula import Formula
from encoders.core.terms import FALSE, Lit, Term, bounds


def adder(formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
    least, _ = bounds(terms)
    columns: dict[int, deque[Lit]] = defaultdict(deque)
    for term in terms:
        for place, bit in enumerate(_bits(formula, term)):
            columns[place].append(bit)
    bits: list[Lit] = []
    while column := columns[len(bits)]:
        while len(column) > 1:
            digit, carry = _full_adder(formula, [column.popleft() for _ in range(min(3, len(column)))])
            column.append(digit)
            columns[len(bits) + 1].append(carry)
        bits.append(column[0])
    _at_most(formula, bits, high - least, guard)
    _at_most(formula, [-bit for bit in bits], 2 ** len(bits) - 1 - (low - least), guard)


def _bits(formula: Formula, term: Term) -> Sequence[Lit]:
    """The term's excess over its least value, lowest bit first."""
    (weight, unknown), (least, greatest) = term, bounds([term])
    bits = formula.new_bools((greatest - least).bit_length())
    formula.add_clauses(
        [-lit, bit if (weight * value - least) >> place & 1 else -bit]
        for value, lit in formula.literals(unknown).items()
        for place, bit in enumerate(bits)
    )
    return bits


def _full_adder(formula: Formula, inputs: list[Lit]) -> Sequence[Lit]:
    digit, carry = outputs = formula.new_bools(2)
    for values in product([False, True], repeat=len(inputs)):
        otherwise = [-lit if value else lit for lit, value in zip(inputs, values, strict=True)]
        formula.add_clause([*otherwise, digit if sum(values) % 2 else -digit])
        formula.add_clause([*otherwise, carry if sum(values) > 1 else -carry])
    return outputs


def _at_most(formula: Formula, bits: list[Lit], limit: int, guard: Lit) -> None:
    """Where the limit has a 0, the number may have a 1 only if it is below the limit at a higher place."""
    for place, bit in enumerate(bits):
        if not limit >> place & 1:
            higher = (-bits[above] if limit >> above & 1 else FALSE for above in range(place + 1, len(bits)))
            formula.add_clause([-guard, -bit, *higher])
