"""A formula as clauses, for SAT solvers and for Z3's `bool` encoding."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from encoders.backends.sat import acyclic, adders, at_most_one, sums
from encoders.core.deadline import Deadline
from encoders.core.formula import Formula, Pair
from encoders.core.terms import FALSE, TRUE, Int, Lit, Model, Term

NATIVE = "native"
COUNTS = (NATIVE, *at_most_one.ENCODINGS)
SUMS = {"sets": sums.tree, "tree": sums.tree, "chain": sums.chain, "adder": adders.adder}
"""With `sets`, the default, cages are encoded by their sets of digits, and other sums are cut by house."""


class Cnf(Formula):
    """Variable 1 is the constant true. An integer has a variable for each of its values.

    With the `native` encoding, unguarded counts are kept whole in `at_most`, for solvers that take them.
    """

    def __init__(self, deadline: Deadline, encoding: str) -> None:
        super().__init__(deadline)
        parts = encoding.split("+")
        self._counts = next((part for part in parts if part in COUNTS), "mixed")
        self._sums = next((part for part in parts if part in SUMS), "sets")
        self.prefers_plain_sums = self._sums != "sets"
        self.variables = 1
        self.clauses: list[list[Lit]] = [[TRUE]]
        self.at_most: list[tuple[list[Lit], int]] = []
        self.comments: dict[int, list[str]] = defaultdict(list)
        """By the index of the clause that they stand before."""

    def new_bools(self, number: int) -> Sequence[Lit]:
        self.variables += number
        return range(self.variables - number + 1, self.variables + 1)

    def new_ints(self, domains: Sequence[tuple[str, Sequence[int]]]) -> list[Int]:
        # Numbering every value before any helper keeps the cells' variables the same in all encodings.
        self.grow(sum(len(values) for _, values in domains))
        unknowns = []
        for name, values in domains:
            lits = self.new_bools(len(values)) if len(values) > 1 else [TRUE]
            unknowns.append(Int(values, name, dict(zip(values, lits, strict=True)), {}))
        self._add_exactly_one([list(unknown.equals.values()) for unknown in unknowns], TRUE)
        return unknowns

    def new_indicator(self, lit: Lit) -> Int:
        return Int((0, 1), equals={0: -lit, 1: lit}, at_least={1: lit})

    def new_total(self, terms: Sequence[Term], low: int, high: int) -> Int:
        return sums.total(self, terms, low, high)

    def new_ordering(self, pairs: Sequence[Pair]) -> list[Lit]:
        return acyclic.orient(self, pairs)

    def add_at_most(self, lits: list[Lit], most: int, guard: Lit) -> None:
        if self._counts == NATIVE and guard == TRUE and len(set(map(abs, lits))) == len(lits):
            self.at_most.append((lits, most))
            self.grow(len(lits))
        elif most == 1:
            encode = at_most_one.ENCODINGS.get(self._counts, at_most_one.mixed)
            encode(self, lits, guard)
        else:
            sums.tree(self, [(1, self.new_indicator(lit)) for lit in lits], 0, most, guard)

    def add_linear(self, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
        SUMS[self._sums](self, terms, low, high, guard)

    def add_all_different(self, unknowns: Sequence[Int], guard: Lit) -> None:
        places = defaultdict(list)
        for unknown in unknowns:
            for value, lit in self.literals(unknown).items():
                places[value].append(lit)
        if len(places) < len(unknowns) or len(set(unknowns)) < len(unknowns):
            self.add_clause([-guard])
        elif len(places) == len(unknowns):
            self._add_exactly_one(list(places.values()), guard)
        else:
            for lits in places.values():
                self.add_count(lits, 0, 1, guard)

    def _add_exactly_one(self, groups: list[list[Lit]], guard: Lit) -> None:
        """`add_count` for the values of different integers, which is most of an easy puzzle's formula."""
        if self._counts == NATIVE and guard == TRUE:
            whole = [lits for lits in groups if TRUE not in lits]
            self.at_most += [(lits, 1) for lits in whole if len(lits) > 1]
            self.clauses += whole
            self.grow(sum(map(len, whole)))
            groups = [lits for lits in groups if TRUE in lits]
        for lits in groups:
            if lits != [TRUE]:
                self.add_count(lits, 1, 1, guard)

    def comment(self, text: str) -> None:
        self.comments[len(self.clauses)].append(text)

    def use_only_clauses(self) -> None:
        """Turn the counts that were kept whole, and all later ones, into clauses."""
        if self._counts == NATIVE:
            self._counts = "mixed"
            counts, self.at_most = self.at_most, []
            for lits, most in counts:
                self.add_at_most(lits, most, TRUE)

    def _store_clauses(self, clauses: list[list[Lit]]) -> None:
        self.clauses += clauses

    def _define_equals(self, unknown: Int, value: int) -> Lit:
        """Only a total lacks these literals, and it has its ladder."""
        reached, passed = self.at_least(unknown, value), self.at_least(unknown, value + 1)
        exactly = self.new_bool()
        self.add_clauses([[-exactly, reached], [-exactly, -passed], [exactly, -reached, passed]])
        return exactly

    def _define_at_least(self, unknown: Int, value: int) -> Lit:
        """Define the whole ladder at once: each rung follows from the one above and one value."""
        inner = self.new_bools(len(unknown.values[2:-1]))
        first, last = unknown.equals[unknown.values[0]], unknown.equals[unknown.values[-1]]
        rungs = [TRUE, -first, *inner, last, FALSE] if len(unknown.values) > 2 else [TRUE, last, FALSE]
        exact = [unknown.equals[each] for each in unknown.values]
        self.add_clauses(
            clause
            for exactly, (here, above) in zip(exact, pairwise(rungs), strict=True)
            for clause in ([-above, here], [-exactly, here], [-exactly, -above], [-here, above, exactly])
            if -clause[0] not in clause and -clause[-1] not in clause
        )
        unknown.at_least.update(zip(unknown.values[1:], rungs[1:-1], strict=True))
        return unknown.at_least[value]


class CnfModel(Model):
    """A model, given as its true literals. A variable that it does not mention is false."""

    def __init__(self, lits: Sequence[Lit]) -> None:
        self._true = {TRUE, *lits}

    def is_true(self, lit: Lit) -> bool:
        return lit in self._true if lit > 0 else -lit not in self._true

    def value(self, unknown: Int) -> int:
        [value] = [value for value, lit in unknown.equals.items() if lit in self._true]
        return value
