"""The one interface that rules are written against, whatever the back end."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import TypeVar

from encoders.core.explanation import Explanation
from encoders.core.formula import Formula
from encoders.core.rows import Rows, Terms
from encoders.core.terms import FALSE, TRUE, Int, Lit, Term, bounds
from encoders.errors import printable

Item = TypeVar("Item", bound=Hashable)


class Encoder:
    """Builds a formula: it defines unknowns, and states what is required of them.

    There are two sorts of unknown. A literal (`Lit`) is true or false, and `-lit` is its negation.
    An integer (`Int`) takes one of a few values; `board[cell]` is one.

    A method that returns something is a definition. It always holds and rules nothing out, so rules can
    share its result. A method that returns None is a requirement. It applies only where the encoder's
    `guard`, a literal, is true; see `when`. For example, "if x is 5 or more, then x + y is 10":

        is_high = encoder.at_least(x, 5)
        encoder.when(is_high).linear([(1, x), (1, y)], 10, 10)
    """

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._conjunctions: dict[tuple[Lit, ...], Lit] = {}
        self.rows = Rows()
        """The sums, counts and groups that have been required, from which lemmas are derived."""
        self.guard: Lit = TRUE

    def when(self, *conditions: Lit) -> "Encoder":
        """An encoder for the same formula, whose requirements apply only if all the conditions are true.

        `encoder.when(a, -b).all_different([x, y])` says: if a is true and b is false, then x and y differ.
        The new encoder's `guard` joins the conditions to this one's, so calls can be nested.
        """
        guard = self.all_of([self.guard, *conditions])
        if guard == self.guard:
            return self
        view = copy(self)
        view.guard = guard
        return view

    @property
    def prefers_plain_sums(self) -> bool:
        """Whether the encoding wants each sum stated with `linear`. Only the sums in `core` ask this."""
        return self._formula.prefers_plain_sums

    @property
    def connectivity(self) -> Callable[..., None]:
        """The chosen encoding of connectivity. Only `require_rooted` asks this."""
        return self._formula.require_rooted

    @property
    def size(self) -> int:
        """How much of the limit on a formula's size has been used."""
        return self._formula.size

    def spend(self, effort: int) -> None:
        """Count `effort` steps of work against the limits on size and time, and raise if one is passed.

        Call it before a long loop that adds no constraint yet: `encoder.spend(len(states) * len(digits))`.
        """
        self._formula.grow(effort)

    def expect(self, size: int) -> None:
        """Raise at once if about `size` more constraints would pass the limit on a formula's size.

        Unlike `spend` it counts nothing, because the constraints are counted when they come.
        """
        self._formula.expect(size)

    # Definitions

    def new_bool(self, name: str = "{rule}_helper", *values: object) -> Lit:
        """A new literal, which the solver may make true or false until a requirement says more.

        `name` is what an export calls it. Each `{}` in it stands for one of the `values`, and `{rule}` for
        the rule or the layer: `new_bool("lamp_at_{}", cell)`. It is only worked out for an export.
        """
        return self._formula.new_bool(name, *values)

    def new_bools(self, keys: Collection[Item], name: str = "{rule}_{}", *values: object) -> dict[Item, Lit]:
        """A new literal for each of the keys: `new_bools(cells)[cell]` could mean "the cell is shaded".

        The last `{}` in the name stands for the key.
        """
        self.spend(len(keys))
        return dict(zip(keys, self._formula.new_bools(keys, name, *values), strict=True))

    def new_int(self, values: Iterable[int], name: str = "{rule}_number", *in_name: object) -> Int:
        """A new integer that takes one of the values, such as `range(1, 10)`. There must be one or more."""
        return self._new_ints([(self._formula.new_name(name, *in_name), values)])[0]

    def comment(self, text: str, *values: object) -> None:
        """Tell the reader of an export what the next constraints say. Each `{}` stands for a value."""
        if self._formula.explanation:
            self._formula.comment(printable(text.format(*values)))

    @property
    def explanation(self) -> Explanation | None:
        """None unless the formula is for export."""
        return self._formula.explanation

    @contextmanager
    def naming_for(self, owner: str) -> Iterator[None]:
        """Within this block, `{rule}` in a name stands for the owner."""
        explanation = self._formula.explanation or Explanation()
        before, explanation.owner = explanation.owner, owner
        yield
        explanation.owner = before

    def new_ints(self, domains: Mapping[str, Iterable[int]]) -> list[Int]:
        """A new integer for each entry of `domains`, which maps a name to the possible values.

        The names appear in exports: `new_ints({"r1c1": range(1, 10), "r1c2": [4, 7]})`.
        """
        return self._new_ints(
            [(self._formula.new_name(name) or name, each) for name, each in domains.items()]
        )

    def _new_ints(self, domains: Sequence[tuple[str, Iterable[int]]]) -> list[Int]:
        ascending = [(name, sorted(set(values))) for name, values in domains]
        if not all(values for _, values in ascending):
            raise ValueError("an integer needs at least one value")
        unknowns = self._formula.new_ints(ascending)
        self.rows.unknowns += unknowns
        return unknowns

    def equals(self, unknown: Int, value: int) -> Lit:
        """The literal for "`unknown` is `value`". It is the constant false for an impossible value."""
        return self._formula.equals(unknown, value)

    def literals(self, unknown: Int) -> Mapping[int, Lit]:
        """For each possible value of `unknown`, in ascending order, the literal that says it has that value.

        If x is 4 or 7, this is `{4: equals(x, 4), 7: equals(x, 7)}`. Do not change the result.
        """
        return self._formula.literals(unknown)

    def at_least(self, unknown: Int, value: int) -> Lit:
        """The literal for "`unknown` is `value` or more". For "x is at most 4", write `-at_least(x, 5)`."""
        return self._formula.at_least(unknown, value)

    def total(self, terms: Sequence[Term], low: int, high: int) -> Int:
        """An integer that equals the sum of `terms`, each of which is a pair (weight, integer).

        The caller vouches that unguarded requirements already keep the sum from `low` to `high`. With
        bounds that are too narrow, solutions would be lost. For two digits from 1 to 9 that always differ:

            both = encoder.total([(1, x), (1, y)], 3, 17)
        """
        if not terms:
            return self.new_int([0])
        weight, unknown = terms[0]
        if len(terms) == 1 and weight == 1:
            return unknown
        name = self._formula.new_name("sum_of_{}", tuple([unknown for _, unknown in terms]))
        total = self._formula.new_total(terms, low, high, name)
        self.rows.totals[total] = tuple(terms)
        return total

    def all_of(self, lits: Iterable[Lit], name: str = "", *values: object) -> Lit:
        """A literal that is true exactly when all of `lits` are: `all_of([a, -b])` is "a and not b".

        With no literals it is the constant true. Asking twice gives the same literal.
        Without a `name`, an export calls it after its parts.
        """
        return self._conjunction(lits, name, values, is_negated=False)

    def any_of(self, lits: Iterable[Lit], name: str = "", *values: object) -> Lit:
        """A literal that is true exactly when one or more of `lits` are: `any_of([a, b])` is "a or b".

        With no literals it is the constant false.
        """
        return -self._conjunction([-lit for lit in lits], name, values, is_negated=True)

    def _conjunction(self, lits: Iterable[Lit], name: str, values: Sequence[object], is_negated: bool) -> Lit:
        """ "a or b" is "not (not a and not b)". `is_negated` says that the caller means it that way."""
        parts = tuple(sorted(set(lits) - {TRUE}))
        if FALSE in parts:
            return FALSE
        if not parts:
            return TRUE
        if len(parts) == 1:
            return parts[0]
        if parts not in self._conjunctions:
            meant = [-part for part in parts] if is_negated else parts
            if explanation := self._formula.explanation:
                word = "or" if is_negated else "and"
                name = explanation.filled(name or explanation.joined(word, meant), values)
            if is_negated:
                self._conjunctions[parts] = -self._formula.new_disjunction(meant, name)
            else:
                self._conjunctions[parts] = self._formula.new_conjunction(meant, name)
        return self._conjunctions[parts]

    def ordering(self, pairs: Iterable[tuple[Item, Item]]) -> dict[tuple[Item, Item], Lit]:
        """Let the solver put items in a sequence, and give a literal for the order of each of the `pairs`.

        The result has each pair both ways round, and its literals can never describe a cycle:

            before = encoder.ordering([("a", "b"), ("b", "c"), ("a", "c")])
            # If before["a", "b"] and before["b", "c"] are true, then before["c", "a"] is false.
        """
        numbers: dict[Item, int] = {}
        numbered = set()
        for pair in pairs:
            low, high = sorted(numbers.setdefault(item, len(numbers)) for item in pair)
            numbered.add((low, high))
        edges = sorted(numbered)
        items = list(numbers)
        before = {}
        for (low, high), lit in zip(edges, self._formula.new_ordering(edges, items), strict=True):
            before[items[low], items[high]] = lit
            before[items[high], items[low]] = -lit
        return before

    # Requirements

    def clause(self, lits: Iterable[Lit]) -> None:
        """Require that at least one of `lits` is true: `clause([a, -b])` says "a or not b".

        An empty clause cannot be met, so `clause([])` says that the guard is false.
        """
        self.clauses([list(lits)])

    def clauses(self, clauses: Iterable[list[Lit]]) -> None:
        """Require each of the `clauses`, as `clause` does, but more quickly than one call for each.

        `clauses([[-a, b], [a, -b]])` makes a and b equal. The formula keeps the lists: do not change them.
        """
        if self.guard == TRUE:
            self._formula.add_clauses(clauses)
        else:
            self._formula.add_clauses([-self.guard, *lits] for lits in clauses)

    def implies(self, condition: Lit, options: Iterable[Lit]) -> None:
        """Require that if `condition` is true, so is at least one of the `options`.

        `implies(equals(x, 1), [equals(y, 2), equals(y, 3)])` says: if x is 1, then y is 2 or 3.
        """
        if condition != FALSE:
            self.clauses([[-condition, *options]])

    def count(self, lits: Iterable[Lit], low: int = 0, high: int | None = None) -> None:
        """Require that at least `low` and at most `high` of `lits` are true. None means no upper limit.

        `count(lits, 2, 2)` says "exactly two", and `count(lits, high=1)` says "at most one".
        """
        counted = list(lits)
        if high is None:
            high = len(counted)
        self.add_row([(1, lit) for lit in counted], low, high)
        if self.guard != FALSE:
            self._formula.add_count(counted, low, high, self.guard)

    def linear(
        self, terms: Iterable[tuple[int, Int | Lit]], low: int | None = None, high: int | None = None
    ) -> None:
        """Require that the sum of `terms` is at least `low` and at most `high`. None means no limit.

        A term is a pair (weight, operand). The operand is an integer, or a literal, which counts as 1 if it
        is true and as 0 if not. So a plain number there is read as a literal: put constants in the limits.

            encoder.linear([(1, x), (1, y)], 10, 10)  # x + y = 10
            encoder.linear([(1, x), (-2, y)], low=1)  # x > 2y
        """
        terms = list(terms)
        self.add_row(terms, low, high)
        self.linear_without_row(terms, low, high)

    def add_row(self, terms: Terms, low: int | None, high: int | None) -> None:
        """Let lemmas use a sum, given as for `linear`, that the caller has required in some other way.

        The caller vouches that it holds wherever the guard is true. If it did not, solutions would be lost.
        """
        self.rows.sums.append((tuple(terms), low, high, self.guard))

    def linear_without_row(self, terms: Terms, low: int | None = None, high: int | None = None) -> None:
        """Like `linear`, for a sum that says only what other rows do."""
        constant, unknowns = self._simplified(terms)
        least, greatest = bounds(unknowns)
        low = least if low is None else max(least, low - constant)
        high = greatest if high is None else min(greatest, high - constant)
        if low > high:
            self.clause([])
        elif (low, high) != (least, greatest) and self.guard != FALSE:
            self._formula.add_linear(unknowns, low, high, self.guard)

    def all_different(self, unknowns: Iterable[Int]) -> None:
        """Require that no two of the integers have the same value: `all_different(board.unknowns(cage))`."""
        group = tuple(unknowns)
        if len(group) > 1 and self.guard != FALSE and (self.guard, group) not in self.rows.groups:
            self.rows.groups[self.guard, group] = None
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
            elif weight != 0:
                unknowns.append((weight, unknown))
        return constant, unknowns
