"""A formula as clauses, for SAT solvers and for writing as SMT-LIB."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from encoders.backends.sat import dimacs, sums
from encoders.backends.sat.encoding import NATIVE, SETS, Encoding
from encoders.core.deadline import Deadline
from encoders.core.explanation import Size
from encoders.core.formula import Formula, Pair, Question
from encoders.core.terms import FALSE, TRUE, Int, Lit, Model, Term


class Cnf(Formula):
    """A formula in conjunctive normal form: a list of clauses, of which each needs a true literal.

    Variable 1 is the constant true. An integer has a variable for each of its values, and exactly one of
    them is true. So a first integer with the values 4 and 7 gets the variables 2 and 3, the clause [2, 3],
    and "at most one of 2 and 3".

    With the `native` encoding, unguarded counts are kept whole in `at_most`, for solvers that take them.
    Only the back ends read `variables`, `clauses`, `at_most` and `comments`.
    """

    suffix = ".cnf"
    value_name = "{}_{}"
    """What an export calls the variable for an integer and one of its values."""

    def __init__(self, deadline: Deadline, encoding: Encoding) -> None:
        super().__init__(deadline, encoding.require_rooted)
        self._encoding = encoding
        self.prefers_plain_sums = encoding.sums != SETS
        self.variables = 1
        self.clauses: list[list[Lit]] = [[TRUE]]
        self.at_most: list[tuple[list[Lit], int]] = []
        self.comments: dict[int, list[str]] = defaultdict(list)
        """By the index of the clause that they stand before."""
        self._seen: set[tuple[Lit, ...]] | None = None

    def omit_repeats(self) -> None:
        self._seen = set()
        self.clauses = list(dimacs.without_repeats(self.clauses, self._seen))

    def _new_bools(self, number: int, names: Sequence[str] | None) -> Sequence[Lit]:
        lits = range(self.variables + 1, self.variables + number + 1)
        self.variables += number
        if self.explanation and names:
            self.explanation.names.update(zip(lits, names, strict=True))
        return lits

    def new_ints(self, domains: Sequence[tuple[str, Sequence[int]]]) -> list[Int]:
        # Numbering every value before any helper keeps the cells' variables the same in all encodings.
        self.grow(sum(len(values) for _, values in domains))
        unknowns, choices = [], []
        for name, values in domains:
            if len(values) == 1:
                unknowns.append(Int(values, name, {values[0]: TRUE}, {}))
                continue
            lits = list(self.new_bools(values, self.value_name, name))
            unknowns.append(Int(values, name, dict(zip(values, lits, strict=True)), {}))
            choices.append(lits)
        self._add_exactly_one(choices, TRUE)
        return unknowns

    def new_indicator(self, lit: Lit) -> Int:
        name = self.explanation.name_of(lit) if self.explanation else ""
        return Int((0, 1), name, equals={0: -lit, 1: lit}, at_least={1: lit})

    def new_total(self, terms: Sequence[Term], low: int, high: int, name: str) -> Int:
        return sums.total(self, terms, low, high, name)

    def new_ordering(self, pairs: Sequence[Pair], items: Sequence[object]) -> list[Lit]:
        first_new = self.variables + 1
        lits = self._encoding.new_ordering(self, pairs)
        if self.explanation:  # The encoding knew the items only by their numbers.
            for lit, (low, high) in zip(lits, pairs, strict=True):
                first, second = (items[low], items[high]) if lit > 0 else (items[high], items[low])
                if abs(lit) >= first_new:
                    self.explanation.names[abs(lit)] = self.new_name("{}_before_{}", first, second)
        return lits

    def add_at_most(self, lits: list[Lit], most: int, guard: Lit) -> None:
        # A solver's own counts take no guard, and no variable twice.
        if self._encoding.counts == NATIVE and guard == TRUE and len(set(map(abs, lits))) == len(lits):
            self.at_most.append((lits, most))
            self.grow(len(lits))
        else:
            self._encoding.add_at_most(self, lits, most, guard)

    def add_linear(self, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
        self._encoding.add_linear(self, terms, low, high, guard)

    def add_all_different(self, unknowns: Sequence[Int], guard: Lit) -> None:
        places = defaultdict(list)
        for unknown in unknowns:
            for value, lit in self.literals(unknown).items():
                places[value].append(lit)
        if len(places) < len(unknowns) or len(set(unknowns)) < len(unknowns):
            # There are too few values, or an unknown would have to differ from itself.
            self.add_clause([-guard])
        elif len(places) == len(unknowns):
            # Every value must then be used, and saying so helps the solver greatly.
            self._add_exactly_one(list(places.values()), guard)
        else:
            for lits in places.values():
                self.add_count(lits, 0, 1, guard)

    def _add_exactly_one(self, groups: list[list[Lit]], guard: Lit) -> None:
        """Exactly one literal of each group is true.

        This is most of an easy puzzle's formula, so native counts are stored in bulk, past `add_count`.
        """
        if self._encoding.counts == NATIVE and guard == TRUE:
            whole = [lits for lits in groups if TRUE not in lits]
            self.at_most += [(lits, 1) for lits in whole if len(lits) > 1]
            self._store_clauses(whole)
            self.grow(sum(map(len, whole)))
            groups = [lits for lits in groups if TRUE in lits]
        for lits in groups:
            if lits != [TRUE]:
                self.add_count(lits, 1, 1, guard)

    def comment(self, text: str) -> None:
        self.comments[len(self.clauses)].append(text)

    def extent(self) -> Size:
        return Size(self.variables, len(self.clauses))

    def export(self, heading: Iterable[str], shown: Sequence[Int], question: Question) -> str:
        self.use_only_clauses()
        comments = list(heading)
        if question.licence:
            comments.append(f"licence: {question.licence}")
        comments += dimacs.cell_comments(shown)
        if self.explanation:
            comments += dimacs.explanation_comments(shown, self.explanation.names, self.sections())
        return dimacs.write(comments, self.variables, self.clauses)

    def reader_of(self, unknowns: Sequence[Int]) -> Callable[[Model], tuple[int, ...]]:
        """Counting reads very many models, so this one looks only at the literals that are true."""
        one_by_one = super().reader_of(unknowns)
        fixed = [unknown.values[0] if len(unknown.values) == 1 else None for unknown in unknowns]
        meanings: dict[Lit, tuple[int, int]] = {}
        for index, unknown in enumerate(unknowns):
            meanings |= {lit: (index, value) for value, lit in unknown.equals.items() if lit != TRUE}
        choices = fixed.count(None)

        def read(model: Model) -> tuple[int, ...]:
            chosen = meanings.keys() & model.true_literals if isinstance(model, CnfModel) else ()
            values: list[Any] = fixed.copy()
            for lit in chosen:
                index, value = meanings[lit]
                values[index] = value
            return tuple(values) if len(chosen) == choices and None not in values else one_by_one(model)

        return read

    def read_model(self, answer: str) -> Model:
        return CnfModel(dimacs.read_literals(answer))

    def use_only_clauses(self) -> None:
        """Turn the counts that were kept whole, and all later ones, into clauses."""
        if self._encoding.counts == NATIVE:
            self._encoding = replace(self._encoding, counts="mixed")
            counts, self.at_most = self.at_most, []
            for lits, most in counts:
                self.add_at_most(lits, most, TRUE)

    def _store_clauses(self, clauses: list[list[Lit]]) -> None:
        self.clauses += clauses if self._seen is None else dimacs.without_repeats(clauses, self._seen)

    def _define_equals(self, unknown: Int, value: int) -> Lit:
        """Only a total lacks these literals. It equals v if it is at least v, but not at least v + 1."""
        reached, passed = self.at_least(unknown, value), self.at_least(unknown, value + 1)
        exactly = self.new_bool("{}_is_{}", unknown, value)
        self.add_clauses([[-exactly, reached], [-exactly, -passed], [exactly, -reached, passed]])
        return exactly

    def _define_at_least(self, unknown: Int, value: int) -> Lit:
        """Define "at least v" for all values v at once. These literals are the rungs of a ladder.

        A rung is true if the integer has exactly that value, or the rung above is true. The rungs at the
        ends need no variables: with the values 1 to 4, "at least 2" is "not 1", and "at least 4" is "4".
        """
        inner = self.new_bools(unknown.values[2:-1], "{}_at_least_{}", unknown)
        first = unknown.equals[unknown.values[0]]
        last = unknown.equals[unknown.values[-1]]
        rungs = [TRUE, -first, *inner, last, FALSE] if len(unknown.values) > 2 else [TRUE, last, FALSE]
        exact = [unknown.equals[each] for each in unknown.values]
        clauses = []
        for exactly, (here, above) in zip(exact, pairwise(rungs), strict=True):
            for clause in ([-above, here], [-exactly, here], [-exactly, -above], [-here, above, exactly]):
                # At the ends of the ladder, a clause may hold a literal and its negation, and say nothing.
                if -clause[0] not in clause and -clause[-1] not in clause:
                    clauses.append(clause)
        self.add_clauses(clauses)
        unknown.at_least.update(zip(unknown.values[1:], rungs[1:-1], strict=True))
        return unknown.at_least[value]


def as_cnf(formula: Formula) -> Cnf:
    """Where a formula enters this back end."""
    if not isinstance(formula, Cnf):
        raise TypeError(f"the sat back end cannot take a {type(formula).__name__}")
    return formula


class CnfModel(Model):
    """A model, given as its true literals. A variable that it does not mention is false."""

    def __init__(self, lits: Sequence[Lit]) -> None:
        self.true_literals = {TRUE, *lits}

    def is_true(self, lit: Lit) -> bool:
        return lit in self.true_literals if lit > 0 else -lit not in self.true_literals

    def value(self, unknown: Int) -> int:
        [value] = [value for value, lit in unknown.equals.items() if lit in self.true_literals]
        return value
