"""What a back end must be able to say. Rules never see this: they use `Encoder`."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from encoders import limits
from encoders.core.deadline import Deadline
from encoders.core.explanation import Explanation, Section, Size
from encoders.core.terms import FALSE, TRUE, Int, Lit, Model, Term
from encoders.errors import printable

Pair = tuple[int, int]

_SIZE_BETWEEN_CHECKS = 5000


class Question(NamedTuple):
    """What an export asks of a solver, as far as its format can say."""

    status: Literal["sat", "unsat", "unknown"] = "unknown"
    wants: Literal["model", "core", "verdict"] = "model"
    """It can have a core only if something is `named`."""
    named: Mapping[str, Lit] = {}
    """Literals to assert under these names, of which a core lists some."""
    source: Sequence[str] = ()
    """Lines that say where a benchmark comes from. Any other export has none."""
    licence: str = ""


class Formula(ABC):
    """A growing formula. Each back end has a subclass, and only that back end knows how it is stored.

    The `new_` methods define things, and never rule out a value of anything that exists already.
    The `add_` methods require things, but only where their `guard`, a literal, is true. `Encoder` deals
    with the trivial cases first, and each abstract method says what it may therefore assume.
    """

    suffix: str
    """How the name of an exported file ends."""

    prefers_plain_sums = False
    """Whether a sum should be stated as one, and not through the sets of digits that make it."""

    is_for_cores = False
    """Whether an outside solver will be asked which of its named assertions clash."""

    def __init__(self, deadline: Deadline, require_rooted: Callable[..., None]) -> None:
        self.deadline = deadline
        self.require_rooted = require_rooted
        """The chosen encoding of connectivity. It is written on an `Encoder`, so it suits any back end."""
        self.explanation: Explanation | None = None
        """To be set before anything is added, if the formula is for export."""
        self.keeps_sections = False
        """Whether it notes which rule each part belongs to. It too must be set at the start."""
        self._sections: list[Section] = []
        self.size = 0
        self._next_check = 0

    def discard(self) -> None:
        """Free all that it holds now, though cycles of references may keep the object itself."""
        vars(self).clear()

    def omit_repeats(self) -> None:  # noqa: B027 (only a formula of clauses has any to omit)
        """From now on, hold no clause twice, no literal twice in a clause, and no tautology.

        Call it before anything is added. Finding the repeats would cost a solver of ours more than they do.
        """

    def new_bool(self, name: str, *values: object) -> Lit:
        """See `Encoder.new_bool` for what a name is."""
        names = [self.explanation.new_name(name, values)] if self.explanation else None
        return self._new_bools(1, names)[0]

    def new_bools(self, keys: Collection[object], name: str, *values: object) -> Sequence[Lit]:
        """A new literal for each key, which is the last value in its name."""
        if self.explanation is None:
            return self._new_bools(len(keys), None)
        return self._new_bools(len(keys), [self.explanation.new_name(name, (*values, key)) for key in keys])

    def new_name(self, name: str, *values: object) -> str:
        """A name for an integer. It is empty unless the formula is for export."""
        return self.explanation.new_name(name, values) if self.explanation else ""

    def new_conjunction(self, parts: Sequence[Lit], name: str) -> Lit:
        """A literal that is true exactly if all of two or more are. None of those is constant."""
        whole = self.new_bool(name)
        self.add_clauses([[whole, *[-part for part in parts]], *[[-whole, part] for part in parts]])
        return whole

    def new_disjunction(self, parts: Sequence[Lit], name: str) -> Lit:
        """The same for "at least one of them"."""
        return -self.new_conjunction([-part for part in parts], f"not_{name}")

    @abstractmethod
    def new_ints(self, domains: Sequence[tuple[str, Sequence[int]]]) -> list[Int]:
        """An integer for each name (which may be empty) and its ascending values."""

    @abstractmethod
    def _new_bools(self, number: int, names: Sequence[str] | None) -> Sequence[Lit]:
        """So many new literals. They have names only if the formula is for export."""

    @abstractmethod
    def new_indicator(self, lit: Lit) -> Int:
        """An integer that is 1 where `lit` is true and 0 elsewhere."""

    @abstractmethod
    def new_total(self, terms: Sequence[Term], low: int, high: int, name: str) -> Int:
        """A sum of two or more terms, which other requirements keep within these bounds."""

    @abstractmethod
    def new_ordering(self, pairs: Sequence[Pair], items: Sequence[object]) -> list[Lit]:
        """Put the items in a sequence. For each pair of their numbers, lower first: is it in that order?"""

    @abstractmethod
    def add_at_most(self, lits: list[Lit], most: int, guard: Lit) -> None:
        """At most `most` of the literals are true. None is constant, and 0 < most < len(lits) - 1."""

    @abstractmethod
    def add_linear(self, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
        """The sum is from `low` to `high`.

        There is a term, no weight is 0, and low <= high lie within the bounds of the sum.
        """

    @abstractmethod
    def add_all_different(self, unknowns: Sequence[Int], guard: Lit) -> None:
        """No two of the unknowns, of which there are at least two, are equal."""

    @abstractmethod
    def comment(self, text: str) -> None:
        """Say what the following constraints are for, to a reader of the export."""

    @abstractmethod
    def extent(self) -> Size:
        """How many variables and constraints an export would have so far."""

    @abstractmethod
    def export(self, heading: Iterable[str], shown: Sequence[Int], question: Question) -> str:
        """The text of a file for another solver, with the lines of `heading` as comments.

        A model of the file tells the values of `shown`.
        """

    def begin_section(self, rule: str, title: str, owner: str = "") -> None:
        """In an export, what follows belongs to this rule. `owner` begins the names of its variables."""
        if self.keeps_sections:
            start = self.extent() if self._sections else Size(0, 0)
            self._sections.append(Section(rule, printable(title), start))
        if self.explanation:
            self.explanation.owner = owner or rule
            self.comment("")
            self.comment(printable(title))

    def sections(self) -> list[tuple[Section, Size]]:
        """Each section, with where it ends."""
        ends = [section.start for section in self._sections[1:]] + [self.extent()]
        return list(zip(self._sections, ends, strict=False))

    @abstractmethod
    def read_model(self, answer: str) -> Model:
        """The model in a solver's answer to the export."""

    @abstractmethod
    def _store_clauses(self, clauses: list[list[Lit]]) -> None:
        """Keep clauses that are not empty and hold no constant, unless they are just `[FALSE]`."""

    @abstractmethod
    def _define_equals(self, unknown: Int, value: int) -> Lit:
        """A new literal for "`unknown` is `value`", which is one of its several values."""

    @abstractmethod
    def _define_at_least(self, unknown: Int, value: int) -> Lit:
        """A literal for "`unknown` is `value` or more", which is one of its values but not the least."""

    def reader_of(self, unknowns: Sequence[Int]) -> Callable[[Model], tuple[int, ...]]:
        """A function that gives the values of these integers in a model."""
        return lambda model: tuple(map(model.value, unknowns))

    def add_clause(self, lits: list[Lit]) -> None:
        self.add_clauses([lits])

    def add_clauses(self, clauses: Iterable[list[Lit]]) -> None:
        """Add clauses without their constants. Many at once is several times quicker than one by one."""
        kept = []
        for lits in clauses:
            if TRUE in lits:
                continue
            if FALSE in lits:
                lits = [lit for lit in lits if lit != FALSE]
            kept.append(lits or [FALSE])  # Not every solver takes an empty clause.
        self._store_clauses(kept)
        self.grow(len(kept))

    def add_count(self, lits: list[Lit], low: int, high: int, guard: Lit) -> None:
        """Between `low` and `high` of the literals are true."""
        if TRUE in lits or FALSE in lits:
            low, high = low - lits.count(TRUE), high - lits.count(TRUE)
            lits = [lit for lit in lits if abs(lit) != TRUE]
        if high < len(lits):
            self._limit_true(lits, high, guard)
        if low == 1:
            self.add_clauses([lits if guard == TRUE else [-guard, *lits]])
        elif low > 1:
            # At least `low` are true if at most all the others are false.
            self._limit_true([-lit for lit in lits], len(lits) - low, guard)

    def _limit_true(self, lits: list[Lit], most: int, guard: Lit) -> None:
        """At most `most` of the literals are true. The extreme cases are plain clauses in any back end."""
        if most < 0:
            self.add_clause([-guard])
        elif most == 0:
            self.add_clauses([[-guard, -lit] for lit in lits])
        elif most == len(lits) - 1:
            self.add_clause([-guard, *[-lit for lit in lits]])
        else:
            self.add_at_most(lits, most, guard)

    def equals(self, unknown: Int, value: int) -> Lit:
        """See `Encoder.equals`. The literal is defined when it is first asked for."""
        if (lit := unknown.equals.get(value)) is not None:
            return lit
        if value not in unknown.values:
            return FALSE
        lit = TRUE if len(unknown.values) == 1 else self._define_equals(unknown, value)
        unknown.equals[value] = lit
        return lit

    def literals(self, unknown: Int) -> Mapping[int, Lit]:
        if len(unknown.equals) < len(unknown.values):
            unknown.equals = {value: self.equals(unknown, value) for value in unknown.values}
        return unknown.equals

    def at_least(self, unknown: Int, value: int) -> Lit:
        """See `Encoder.at_least`. The literal is defined when it is first asked for."""
        index = bisect_left(unknown.values, value)
        if index == 0:
            return TRUE
        if index == len(unknown.values):
            return FALSE
        value = unknown.values[index]
        if value not in unknown.at_least:
            unknown.at_least[value] = self._define_at_least(unknown, value)
        return unknown.at_least[value]

    def grow(self, amount: int) -> None:
        """Count what is being added, so that building stops at the size limit and at the deadline."""
        self.size += amount
        if self.size >= self._next_check:
            self._next_check = self.size + _SIZE_BETWEEN_CHECKS
            self.expect(0)
            self.deadline.check()

    def expect(self, amount: int) -> None:
        """Refuse now, and not after building it, if so much more would pass the size limit."""
        limits.enforce(self.size + amount, limits.FORMULA_SIZE, "variables and constraints in a formula")
