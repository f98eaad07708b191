"""The one interface that rules are written against, whatever the back end."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from copy import copy
from typing import TypeVar

from encoders.core.formula import Formula
from encoders.core.terms import FALSE, TRUE, Int, Lit, Term, bounds

Item = TypeVar("Item", bound=Hashable)


class Encoder:
    """Defines unknowns and states requirements.

    Definitions (the methods that return something) always hold, and rule nothing out, so they can be
    shared. Requirements (the methods that return None) hold only where this view's guard is true.
    """

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._conjunctions: dict[tuple[Lit, ...], Lit] = {}
        self._all_different: set[tuple[Lit, tuple[Int, ...]]] = set()
        self.guard: Lit = TRUE

    def when(self, *conditions: Lit) -> "Encoder":
        """A view whose requirements apply only if all the conditions are true."""
        if (guard := self.all_of([self.guard, *conditions])) == self.guard:
            return self
        view = copy(self)
        view.guard = guard
        return view

    @property
    def prefers_plain_sums(self) -> bool:
        return self._formula.prefers_plain_sums

    def spend(self, effort: int) -> None:
        """Count work that adds no constraint yet against the limits on size and time."""
        self._formula.grow(effort)

    def expect(self, size: int) -> None:
        """Say that about so many constraints are to come, so that too many are refused at once."""
        self._formula.expect(size)

    # Definitions

    def new_bool(self) -> Lit:
        return self._formula.new_bool()

    def new_bools(self, keys: Collection[Item]) -> dict[Item, Lit]:
        """A new Boolean for each key."""
        self.spend(len(keys))
        return dict(zip(keys, self._formula.new_bools(len(keys)), strict=True))

    def new_int(self, values: Iterable[int]) -> Int:
        """An unknown that takes one of the values, of which there is at least one."""
        return self.new_ints({"": values})[0]

    def new_ints(self, domains: Mapping[str, Iterable[int]]) -> list[Int]:
        """Several unknowns, with the names that they have in exports."""
        ascending = [(name, sorted(set(values))) for name, values in domains.items()]
        if not all(values for _, values in ascending):
            raise ValueError("an integer needs at least one value")
        return self._formula.new_ints(ascending)

    def equals(self, unknown: Int, value: int) -> Lit:
        return self._formula.equals(unknown, value)

    def literals(self, unknown: Int) -> Mapping[int, Lit]:
        """For each value, the literal that says the unknown has it."""
        return self._formula.literals(unknown)

    def at_least(self, unknown: Int, value: int) -> Lit:
        return self._formula.at_least(unknown, value)

    def total(self, terms: Sequence[Term], low: int, high: int) -> Int:
        """A weighted sum, which unguarded requirements are known to keep between `low` and `high`."""
        if len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        return self._formula.new_total(terms, low, high) if terms else self.new_int([0])

    def all_of(self, lits: Iterable[Lit]) -> Lit:
        """A literal that is true exactly when all of these are."""
        parts = tuple(sorted(set(lits) - {TRUE}))
        if FALSE in parts:
            return FALSE
        if len(parts) < 2:
            return parts[0] if parts else TRUE
        if parts not in self._conjunctions:
            whole = self._conjunctions[parts] = self.new_bool()
            self._formula.add_clauses(
                [[whole, *[-part for part in parts]], *[[-whole, part] for part in parts]]
            )
        return self._conjunctions[parts]

    def any_of(self, lits: Iterable[Lit]) -> Lit:
        """A literal that is true exactly when one or more of these are."""
        return -self.all_of(-lit for lit in lits)

    def ordering(self, pairs: Iterable[tuple[Item, Item]]) -> dict[tuple[Item, Item], Lit]:
        """Put items in some sequence. For each pair, either way round: does the first come earlier?"""
        numbers: dict[Item, int] = {}
        numbered = [sorted(numbers.setdefault(item, len(numbers)) for item in pair) for pair in pairs]
        edges = sorted({(low, high) for low, high in numbered})
        items = list(numbers)
        before = {}
        for (low, high), lit in zip(edges, self._formula.new_ordering(edges), strict=True):
            before[items[low], items[high]] = lit
            before[items[high], items[low]] = -lit
        return before

    # Requirements

    def clause(self, lits: Iterable[Lit]) -> None:
        """At least one of the literals is true."""
        self.clauses([list(lits)])

    def clauses(self, clauses: Iterable[list[Lit]]) -> None:
        """Many clauses at once, which is quicker."""
        self._formula.add_clauses(
            clauses if self.guard == TRUE else ([-self.guard, *lits] for lits in clauses)
        )

    def implies(self, condition: Lit, options: Iterable[Lit]) -> None:
        """If the condition is true, so is at least one of the options."""
        if condition != FALSE:
            self.clauses([[-condition, *options]])

    def count(self, lits: Iterable[Lit], low: int = 0, high: int | None = None) -> None:
        """At least `low` and at most `high` of the literals are true."""
        counted = list(lits)
        if self.guard != FALSE:
            self._formula.add_count(counted, low, len(counted) if high is None else high, self.guard)

    def linear(
        self, terms: Iterable[tuple[int, Int | Lit]], low: int | None = None, high: int | None = None
    ) -> None:
        """A weighted sum lies between `low` and `high`, both included. A literal counts as 0 or 1."""
        constant, unknowns = self._simplified(terms)
        least, greatest = bounds(unknowns)
        low = least if low is None else max(least, low - constant)
        high = greatest if high is None else min(greatest, high - constant)
        if low > high:
            self.clause([])
        elif (low, high) != (least, greatest) and self.guard != FALSE:
            self._formula.add_linear(unknowns, low, high, self.guard)

    def all_different(self, unknowns: Iterable[Int]) -> None:
        group = tuple(unknowns)
        if len(group) > 1 and self.guard != FALSE and (self.guard, group) not in self._all_different:
            self._all_different.add((self.guard, group))
            self._formula.add_all_different(group, self.guard)

    def _simplified(self, terms: Iterable[tuple[int, Int | Lit]]) -> tuple[int, Sequence[Term]]:
        """A sum as a constant and terms that each have an unknown of their own."""
        weights: dict[Int | Lit, int] = {}
        for weight, operand in terms:
            weights[operand] = weights.get(operand, 0) + weight
        constant = weights.pop(TRUE, 0)
        weights.pop(FALSE, None)
        unknowns = []
        for operand, weight in weights.items():
            unknown = operand if isinstance(operand, Int) else self._formula.new_indicator(operand)
            if len(unknown.values) == 1:
                constant += weight * unknown.values[0]
            elif weight:
                unknowns.append((weight, unknown))
        return constant, unknowns
