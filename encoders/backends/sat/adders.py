"""Weighted sums in binary: the smallest formulas, and the weakest propagation."""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import product

from encoders.core.formula import Formula
from encoders.core.terms import Lit, Term, bounds


def adder(formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
    """Require that the sum is from `low` to `high`, by adding binary numbers column by column.

    Each term is written as its excess over its least value, so a digit from 1 to 9 is four bits for 0 to 8.
    Adders turn two or three bits of a column into one, and a carry for the next column, until each column
    has one bit. The number that these bits spell is then compared with the limits.
    """
    least, _ = bounds(terms)
    columns: dict[int, deque[Lit]] = defaultdict(deque)
    for term in terms:
        for place, bit in enumerate(_bits(formula, term)):
            columns[place].append(bit)
    bits: list[Lit] = []
    while column := columns[len(bits)]:
        while len(column) > 1:
            inputs = [column.popleft() for _ in range(min(3, len(column)))]
            digit, carry = _full_adder(formula, inputs)
            column.append(digit)
            columns[len(bits) + 1].append(carry)
        bits.append(column[0])
    _at_most(formula, bits, high - least, guard)
    # Flipping every bit turns a lower limit into an upper one.
    _at_most(formula, [-bit for bit in bits], 2 ** len(bits) - 1 - (low - least), guard)


def _bits(formula: Formula, term: Term) -> Sequence[Lit]:
    """The term's excess over its least value, lowest bit first."""
    weight, unknown = term
    least, greatest = bounds([term])
    bits = formula.new_bools(range((greatest - least).bit_length()), "{}_bit{}", unknown)
    clauses = []
    for value, lit in formula.literals(unknown).items():
        clauses += [[-lit, bit] for bit in spell(weight * value - least, bits)]
    formula.add_clauses(clauses)
    return bits


def _full_adder(formula: Formula, inputs: list[Lit]) -> Sequence[Lit]:
    """The sum of two or three bits, as a digit and a carry, defined by its truth table."""
    digit, carry = outputs = formula.new_bools(("digit", "carry"), "{rule}_adder_{}")
    for values in product([False, True], repeat=len(inputs)):
        otherwise = [-lit if value else lit for lit, value in zip(inputs, values, strict=True)]
        formula.add_clause([*otherwise, digit if sum(values) % 2 else -digit])
        formula.add_clause([*otherwise, carry if sum(values) > 1 else -carry])
    return outputs


def _at_most(formula: Formula, bits: list[Lit], limit: int, guard: Lit) -> None:
    """Require that the number that the bits spell, lowest first, is at most `limit`.

    Where the limit has a 0, the number may have a 1 only if it has a 0 at a higher 1 of the limit.
    """
    for place, bit in enumerate(bits):
        if not _has_one(limit, place):
            higher = [-bits[above] for above in range(place + 1, len(bits)) if _has_one(limit, above)]
            formula.add_clause([-guard, -bit, *higher])


def spell(number: int, bits: Sequence[Lit]) -> list[Lit]:
    """The literals that make the bits, lowest first, spell a number: 6 is `[-a, b, c]`."""
    return [bit if _has_one(number, place) else -bit for place, bit in enumerate(bits)]


def _has_one(number: int, place: int) -> bool:
    return (number >> place) & 1 == 1
