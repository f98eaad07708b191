"""Formulas as SMT-LIB commands. Z3 reads text many times faster than it builds terms through its API."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from math import comb

from encoders.backends.sat.at_most_one import LONGEST_PAIRWISE
from encoders.backends.sat.cnf import Cnf, CnfModel
from encoders.backends.sat.encoding import Encoding
from encoders.backends.smt import smtlib
from encoders.backends.smt.smtlib import Values
from encoders.core.deadline import Deadline
from encoders.core.explanation import Size, sum_in_words
from encoders.core.formula import Formula, Pair, Question
from encoders.core.terms import TRUE, Int, Lit, Model, Term

_MOST_SEPARATE_CLAUSES = 16
"""More clauses than this under one comment are one assertion, so that they take one line."""

_MOST_CLAUSES_IN_FULL = 200
"""An assertion of more clauses abbreviates its names, which would otherwise be most of the file."""


class Script(Cnf):
    """A formula as SMT-LIB text, which can be taken piece by piece while the formula grows."""

    suffix = ".smt2"
    logic: str
    """The standard logic that an export declares."""
    z3_logic: str
    """The logic that Z3 is set up for, which may be one of its own."""

    def __init__(self, deadline: Deadline, encoding: Encoding) -> None:
        super().__init__(deadline, encoding)
        self._declared: dict[str, Lit] = {}

    def export(self, heading: Iterable[str], shown: Sequence[Int], question: Question) -> str:
        commands = self.take_commands()
        commands += [f"(assert (! {self.term(lit)} :named {name}))" for name, lit in question.named.items()]
        values = [name for unknown in shown for name in self.names(unknown)]
        return smtlib.write(heading, self.logic, commands, question, values)

    def term(self, lit: Lit) -> str:
        """A literal in SMT-LIB."""
        if abs(lit) == TRUE:
            return "true" if lit == TRUE else "false"
        return self._name(lit) if lit > 0 else f"(not {self._name(-lit)})"

    def _name(self, variable: Lit) -> str:
        return self.explanation.names[variable] if self.explanation else f"b!{variable}"

    def _take_declarations(self) -> list[str]:
        first_new = len(self._declared) + 2  # Variable 1 is the constant, and is never declared.
        new = {self._name(variable): variable for variable in range(first_new, self.variables + 1)}
        self._declared |= new
        return [f"(declare-const {name} Bool)" for name in new]

    def _true_variables(self, values: Values) -> list[Lit]:
        return [self._declared[name] for name in values if values[name] and name in self._declared]

    def _clause(self, lits: Sequence[Lit], term: Callable[[Lit], str]) -> str:
        """An export says "if a and b, then c", as a person would. A solver is spared that work."""
        if not self.explanation or len(lits) == 1:
            return _apply("or", list(map(term, lits)))
        conditions = [term(-lit) for lit in lits if lit < 0]
        options = [term(lit) for lit in lits if lit > 0]
        if not conditions:
            return _apply("or", options)
        if not options:
            return f"(not {_apply('and', conditions)})"
        return f"(=> {_apply('and', conditions)} {_apply('or', options)})"

    def read_model(self, answer: str) -> Model:
        return self.model(smtlib.read_values(answer))

    @abstractmethod
    def take_commands(self) -> list[str]:
        """The declarations, assertions and comments that have not been taken yet."""

    @abstractmethod
    def names(self, unknown: Int) -> list[str]:
        """The declared names that hold an integer's value."""

    @abstractmethod
    def model(self, values: Values) -> Model:
        """The model in which the declared names have these values."""


def as_script(formula: Formula) -> Script:
    """Where a formula enters this back end."""
    if not isinstance(formula, Script):
        raise TypeError(f"the z3 back end cannot take a {type(formula).__name__}")
    return formula


class IntFormula(Script):
    """The `int` encoding: a cell is an integer, and the rules speak of it by Booleans such as r1c1_is_5.

    An integer is only ever defined from its Booleans, so a solver can set it aside and search without
    arithmetic. That is many times faster than a search with atoms such as `(= r1c1 5)`. To keep the rules
    in sight, a count is a macro, and a sum has its equation as a comment above its clauses.
    """

    logic = z3_logic = "QF_LIA"
    value_name = "{}_is_{}"

    def __init__(self, deadline: Deadline, encoding: Encoding) -> None:
        super().__init__(deadline, encoding)
        self.clauses.clear()  # The first clause only says that variable 1 is true.
        self._macros: set[str] = set()
        self._preamble: list[str] = []
        self._statements: list[str] = []
        self._integers = self._assertions = 0

    def new_ints(self, domains: Sequence[tuple[str, Sequence[int]]]) -> list[Int]:
        unknowns = super().new_ints(domains)
        for unknown in unknowns:
            if unknown.name:
                self._integers += 1
                self._preamble.append(f"(declare-const {unknown.name} Int)")
                *others, last = unknown.values
                cases = "".join(f"(ite {self.term(unknown.equals[each])} {_number(each)} " for each in others)
                self._assert(f"(= {unknown.name} {cases}{_number(last)}{')' * len(others)})")
        return unknowns

    def new_disjunction(self, parts: Sequence[Lit], name: str) -> Lit:
        return self._defined_as("or", parts, name)

    def new_conjunction(self, parts: Sequence[Lit], name: str) -> Lit:
        return self._defined_as("and", parts, name)

    def _defined_as(self, operator: str, parts: Sequence[Lit], name: str) -> Lit:
        whole = self.new_bool(name)
        self._assert(f"(= {self.term(whole)} {_apply(operator, list(map(self.term, parts)))})")
        self.grow(len(parts) + 1)
        return whole

    def new_total(self, terms: Sequence[Term], low: int, high: int, name: str) -> Int:
        with self._explained(f"{name} = {sum_in_words(terms)}"):
            return super().new_total(terms, low, high, name)

    def new_ordering(self, pairs: Sequence[Pair], items: Sequence[object]) -> list[Lit]:
        with self._explained("the order has no cycle"):
            return super().new_ordering(pairs, items)

    def add_count(self, lits: list[Lit], low: int, high: int, guard: Lit) -> None:
        is_short = 2 < len(lits) <= LONGEST_PAIRWISE
        # cvc5 fails to minimise a core if the script has a macro.
        if is_short and low <= high == 1 and TRUE not in map(abs, lits) and not self.is_for_cores:
            macro = self._count_macro(len(lits), is_exact=low == 1)
            self._assert(_apply(macro, list(map(self.term, lits))), guard)
            self.grow(comb(len(lits), 2))
        else:
            super().add_count(lits, low, high, guard)

    def _count_macro(self, length: int, is_exact: bool) -> str:
        """Its name, which has hyphens so that no variable can have it. It is defined at its first use."""
        name = f"{'exactly' if is_exact else 'at-most'}-one-of-{length}"
        if name not in self._macros:
            self._macros.add(name)
            operands = [f"p{number}" for number in range(1, length + 1)]
            if is_exact:
                parts = [_apply("or", operands), _apply(self._count_macro(length, is_exact=False), operands)]
            else:
                parts = [f"(not (and {first} {second}))" for first, second in combinations(operands, 2)]
            parameters = " ".join(f"({operand} Bool)" for operand in operands)
            self._preamble.append(f"(define-fun {name} ({parameters}) Bool {_apply('and', parts)})")
        return name

    def add_at_most(self, lits: list[Lit], most: int, guard: Lit) -> None:
        with self._explained(f"at most {most} of {' '.join(map(self.term, lits))}", guard):
            super().add_at_most(lits, most, guard)

    def add_linear(self, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
        total = sum_in_words(terms)
        with self._explained(f"{total} = {low}" if low == high else f"{low} <= {total} <= {high}", guard):
            super().add_linear(terms, low, high, guard)

    def add_all_different(self, unknowns: Sequence[Int], guard: Lit) -> None:
        with self._explained(f"{' '.join(unknown.name for unknown in unknowns)} all differ", guard):
            super().add_all_different(unknowns, guard)

    @contextmanager
    def _explained(self, meaning: str, guard: Lit = TRUE) -> Iterator[None]:
        """Put the clauses of the block, and no later ones, under a comment that says what they mean."""
        if self.explanation:
            self.comment(meaning if guard == TRUE else f"if {self.term(guard)}: {meaning}")
        yield
        self._assert_clauses()

    def _assert_clauses(self) -> None:
        """Write the clauses that have gathered."""
        clauses, self.clauses = self.clauses, []
        if not self.explanation or len(clauses) <= _MOST_SEPARATE_CLAUSES:
            for lits in clauses:
                self._assert(self._clause(lits, self.term))
        elif len(clauses) <= _MOST_CLAUSES_IN_FULL:
            self._assert(_apply("and", [self._clause(lits, self.term) for lits in clauses]))
        else:
            self._assert(self._abbreviated(clauses))

    def _abbreviated(self, clauses: list[list[Lit]]) -> str:
        """Such as (let ((?1 r1c1_is_1) (?2 r1c2_is_3)) (and (=> ?1 ?2) ...))."""
        terms: dict[Lit, str] = {}
        bindings = []
        for number, variable in enumerate(sorted({abs(lit) for lits in clauses for lit in lits}), 1):
            terms[variable], terms[-variable] = f"?{number}", f"(not ?{number})"
            bindings.append(f"(?{number} {self.term(variable)})")
        body = _apply("and", [self._clause(lits, terms.__getitem__) for lits in clauses])
        return f"(let ({' '.join(bindings)}) {body})"

    def _assert(self, text: str, guard: Lit = TRUE) -> None:
        if guard != TRUE:
            text = f"(=> {self.term(guard)} {text})"
        self._statements.append(f"(assert {text})")
        self._assertions += 1

    def comment(self, text: str) -> None:
        self._assert_clauses()
        self._statements.append(_comment(text))

    def extent(self) -> Size:
        self._assert_clauses()
        return Size(self._integers + self.variables - 1, self._assertions)

    def take_commands(self) -> list[str]:
        self._assert_clauses()
        commands = [*self._preamble, *self._take_declarations(), *self._statements]
        self._preamble, self._statements = [], []
        return commands

    def names(self, unknown: Int) -> list[str]:
        return [unknown.name]

    def model(self, values: Values) -> Model:
        return _IntModel(self._true_variables(values), values)

    def reader_of(self, unknowns: Sequence[Int]) -> Callable[[Model], tuple[int, ...]]:
        """The integers are read, and not their Booleans, since an answer may give nothing else."""
        return Formula.reader_of(self, unknowns)


class _IntModel(CnfModel):
    def __init__(self, lits: Sequence[Lit], values: Values) -> None:
        super().__init__(lits)
        self._values = values

    def value(self, unknown: Int) -> int:
        value = self._values[unknown.name] if unknown.name in self._values else super().value(unknown)
        if value not in unknown.values:  # The plain checks take it for granted that a digit is one.
            raise ValueError(f"{unknown.name} cannot be {value}")
        return value


class BoolFormula(Script):
    """The `bool` encoding: the CNF, with a Boolean such as r1c1_5 for each digit of each cell."""

    logic = "QF_UF"
    z3_logic = "QF_FD"

    def __init__(self, deadline: Deadline, encoding: Encoding) -> None:
        super().__init__(deadline, encoding)
        self._cell_names: dict[Lit, str] = {}
        self._clauses_taken = 1  # The first clause only says that variable 1 is true.
        self._counts_taken = 0

    def new_ints(self, domains: Sequence[tuple[str, Sequence[int]]]) -> list[Int]:
        unknowns = super().new_ints(domains)
        for unknown in unknowns:
            if unknown.name and not self.explanation:
                self._cell_names |= {lit: f"{unknown.name}_{value}" for value, lit in unknown.equals.items()}
        return unknowns

    def take_commands(self) -> list[str]:
        return [*self._take_declarations(), *self._take_clauses(), *self._take_counts()]

    def _name(self, variable: Lit) -> str:
        return self._cell_names.get(variable) or super()._name(variable)

    def _take_clauses(self) -> list[str]:
        commands: list[str] = []
        for index in range(self._clauses_taken, len(self.clauses) + 1):
            if index in self.comments:
                commands += map(_comment, self.comments.pop(index))
            if index < len(self.clauses):
                commands.append(f"(assert {self._clause(self.clauses[index], self.term)})")
        self._clauses_taken = len(self.clauses)
        return commands

    def _take_counts(self) -> list[str]:
        commands = []
        for lits, most in self.at_most[self._counts_taken :]:
            terms = " ".join(map(self.term, lits))
            commands.append(f"(assert ((_ at-most {most}) {terms}))")
        self._counts_taken = len(self.at_most)
        return commands

    def extent(self) -> Size:
        return Size(self.variables - 1, len(self.clauses) - 1)  # The constant true is not written.

    def names(self, unknown: Int) -> list[str]:
        return [self._name(lit) for lit in unknown.equals.values() if lit != TRUE]

    def model(self, values: Values) -> Model:
        return CnfModel(self._true_variables(values))


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def _apply(operator: str, operands: list[str]) -> str:
    """The standard has no one-argument `or` or `+`."""
    return operands[0] if len(operands) == 1 else f"({operator} {' '.join(operands)})"


def _comment(text: str) -> str:
    return f"; {text}" if text else ""
