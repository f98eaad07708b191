"""Formulas as SMT-LIB commands. Z3 reads text many times faster than it builds terms through its API."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from encoders.backends.sat.cnf import Cnf, CnfModel
from encoders.backends.sat.encoding import Encoding
from encoders.backends.smt import smtlib
from encoders.backends.smt.smtlib import Values
from encoders.core.deadline import Deadline
from encoders.core.explanation import Size
from encoders.core.formula import Formula, Pair, Question
from encoders.core.terms import TRUE, Int, Lit, Model, Term, bounds

_Atom = tuple[str, Callable[[Values], bool]]
"""What a literal stands for: its text, such as "(>= r1c1 5)", and how to evaluate that in a model."""


class Script(Formula):
    """A formula as SMT-LIB text, which can be taken piece by piece while the formula grows."""

    suffix = ".smt2"
    logic: str
    """The standard logic that an export declares."""
    z3_logic: str
    """The logic that Z3 is set up for, which may be one of its own."""

    def export(self, heading: Iterable[str], shown: Sequence[Int], question: Question) -> str:
        commands = self.take_commands()
        commands += [f"(assert (! {self.term(lit)} :named {name}))" for name, lit in question.named.items()]
        values = [name for unknown in shown for name in self.names(unknown)]
        return smtlib.write(heading, self.logic, commands, question, values)

    def _clause(self, lits: Sequence[Lit]) -> str:
        """An export says "if a and b, then c", as a person would. A solver is spared that work."""
        if not self.explanation or len(lits) == 1:
            return f"(assert {_apply('or', list(map(self.term, lits)))})"
        conditions = [self.term(-lit) for lit in lits if self._is_negation(lit)]
        options = [self.term(lit) for lit in lits if not self._is_negation(lit)]
        if not conditions:
            return f"(assert {_apply('or', options)})"
        if not options:
            return f"(assert (not {_apply('and', conditions)}))"
        return f"(assert (=> {_apply('and', conditions)} {_apply('or', options)}))"

    def _is_negation(self, lit: Lit) -> bool:
        return self.term(lit).startswith("(not ")

    def read_model(self, answer: str) -> Model:
        return self.model(smtlib.read_values(answer))

    @abstractmethod
    def take_commands(self) -> list[str]:
        """The declarations, assertions and comments that have not been taken yet."""

    @abstractmethod
    def term(self, lit: Lit) -> str:
        """A literal in SMT-LIB."""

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
    """The `int` encoding: integers, `distinct`, arithmetic, and a time for each item of an ordering.

    A cage of two cells that sum to 10 is `(assert (distinct r1c1 r1c2))` and `(assert (= (+ r1c1 r1c2) 10))`.
    """

    logic = z3_logic = "QF_LIA"
    prefers_plain_sums = True
    has_arithmetic = True

    def __init__(self, deadline: Deadline, encoding: Encoding) -> None:
        super().__init__(deadline, encoding.require_rooted)
        self._commands: list[str] = []
        self._helpers = self._variables = self._assertions = 0
        self._opposites: dict[Lit, str] = {}
        self._indicated: dict[Int, Lit] = {}
        self._atoms: dict[Lit, _Atom] = {TRUE: ("true", lambda _: True)}

    def _new_bools(self, number: int, names: Sequence[str] | None) -> Sequence[Lit]:
        return [self._new_bool(name) for name in names or [self._fresh("b") for _ in range(number)]]

    def _new_bool(self, name: str) -> Lit:
        return self._atom(self._declare("Bool", name), lambda values: bool(values.get(name)), name)

    def new_conjunction(self, parts: Sequence[Lit], name: str) -> Lit:
        return self._defined_as("and", parts, name)

    def new_disjunction(self, parts: Sequence[Lit], name: str) -> Lit:
        return self._defined_as("or", parts, name)

    def _defined_as(self, operator: str, parts: Sequence[Lit], name: str) -> Lit:
        whole = self.new_bool(name)
        self._assert(f"(= {self.term(whole)} {_apply(operator, list(map(self.term, parts)))})")
        self.grow(len(parts))
        return whole

    def new_ints(self, domains: Sequence[tuple[str, Sequence[int]]]) -> list[Int]:
        unknowns = [Int(values, self._declare("Int", name or self._fresh("n"))) for name, values in domains]
        for unknown in unknowns:
            values = unknown.values
            if len(values) > 1 and all(b == a + 1 for a, b in pairwise(values)):
                self._assert(f"(<= {_number(values[0])} {unknown.name} {_number(values[-1])})")
            else:
                self._assert(_apply("or", [f"(= {unknown.name} {_number(value)})" for value in values]))
        return unknowns

    def new_indicator(self, lit: Lit) -> Int:
        indicator = Int((0, 1), f"(ite {self.term(lit)} 1 0)")
        self._indicated[indicator] = lit
        return indicator

    def new_total(self, terms: Sequence[Term], low: int, high: int, name: str) -> Int:
        [total] = self.new_ints([(name, range(low, max(low, high) + 1))])
        self.add_linear([*terms, (-1, total)], 0, 0, TRUE)
        return total

    def new_ordering(self, pairs: Sequence[Pair], items: Sequence[object]) -> list[Lit]:
        # Of two items with equal times the lower number comes first, so times need not be distinct.
        names = [self.new_name("time_of_{}", item) or self._fresh("time") for item in items]
        if self.explanation and items:
            self.comment("times may be equal, and then the one that is declared first is the earlier")
        times = [self._declare("Int", name) for name in names]
        return [self._no_later(times[first], times[second]) for first, second in pairs]

    def add_at_most(self, lits: list[Lit], most: int, guard: Lit) -> None:
        self.add_linear([(1, self.new_indicator(lit)) for lit in lits], 0, most, guard)

    def add_linear(self, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
        total = _apply("+", [self._product(*term) for term in terms])
        least, greatest = bounds(terms)
        if low == high:
            self._assert(f"(= {total} {_number(low)})", guard)
        else:
            chain = [total]
            if low > least:
                chain.insert(0, _number(low))
            if high < greatest:
                chain.append(_number(high))
            self._assert(_apply("<=", chain), guard)

    def _product(self, weight: int, unknown: Int) -> str:
        if unknown in self._indicated:  # QF_LIA lets a number multiply only a declared constant.
            return f"(ite {self.term(self._indicated[unknown])} {_number(weight)} 0)"
        return unknown.name if weight == 1 else f"(* {_number(weight)} {unknown.name})"

    def add_all_different(self, unknowns: Sequence[Int], guard: Lit) -> None:
        self._assert(_apply("distinct", [unknown.name for unknown in unknowns]), guard)

    def comment(self, text: str) -> None:
        self._commands.append(_comment(text))

    def extent(self) -> Size:
        return Size(self._variables, self._assertions)

    def take_commands(self) -> list[str]:
        commands, self._commands = self._commands, []
        return commands

    def term(self, lit: Lit) -> str:
        text, _ = self._atoms[abs(lit)]
        return text if lit > 0 else self._opposites.get(lit) or f"(not {text})"

    def names(self, unknown: Int) -> list[str]:
        return [unknown.name]

    def model(self, values: Values) -> Model:
        return _IntModel(values, self._atoms)

    def _store_clauses(self, clauses: list[list[Lit]]) -> None:
        self._commands += map(self._clause, clauses)
        self._assertions += len(clauses)

    def _define_equals(self, unknown: Int, value: int) -> Lit:
        name = unknown.name
        text = f"(= {name} {_number(value)})"
        return self._atom(text, lambda values: values[name] == value, "{}_is_{}", name, value)

    def _define_at_least(self, unknown: Int, value: int) -> Lit:
        name = unknown.name
        text = f"(>= {name} {_number(value)})"
        return self._atom(text, lambda values: values[name] >= value, "{}_at_least_{}", name, value)

    def _no_later(self, first: str, second: str) -> Lit:
        def evaluate(values: Values) -> bool:
            return values.get(first, 0) <= values.get(second, 0)

        lit = self._atom(f"(<= {first} {second})", evaluate, "{}_before_{}", first, second)
        self._opposites[-lit] = f"(< {second} {first})"
        return lit

    def _atom(self, text: str, evaluate: Callable[[Values], bool], name: str, *values: object) -> Lit:
        """The name serves in the names of what is defined from it."""
        lit = len(self._atoms) + 1
        self._atoms[lit] = text, evaluate
        if self.explanation:
            self.explanation.names[lit] = self.explanation.filled(name, values)
        return lit

    def _fresh(self, prefix: str) -> str:
        self._helpers += 1
        return f"{prefix}!{self._helpers}"

    def _declare(self, sort: str, name: str) -> str:
        self._commands.append(f"(declare-const {name} {sort})")
        self._variables += 1
        return name

    def _assert(self, text: str, guard: Lit = TRUE) -> None:
        if guard != TRUE:
            text = f"(=> {self.term(guard)} {text})"
        self._commands.append(f"(assert {text})")
        self._assertions += 1
        self.grow(1)


class _IntModel(Model):
    def __init__(self, values: Values, atoms: Mapping[Lit, _Atom]) -> None:
        self._values = values
        self._atoms = atoms

    def is_true(self, lit: Lit) -> bool:
        _, evaluate = self._atoms[abs(lit)]
        return evaluate(self._values) == (lit > 0)

    def value(self, unknown: Int) -> int:
        value = self._values[unknown.name]
        if value not in unknown.values:  # The plain checks take it for granted that a digit is one.
            raise ValueError(f"{unknown.name} cannot be {value}")
        return value


class BoolFormula(Script, Cnf):
    """The `bool` encoding: the CNF, with a Boolean such as r1c1_5 for each digit of each cell."""

    logic = "QF_UF"
    z3_logic = "QF_FD"

    def __init__(self, deadline: Deadline, encoding: Encoding) -> None:
        super().__init__(deadline, encoding)
        self._cell_names: dict[Lit, str] = {}
        self._terms = {TRUE: "true", -TRUE: "false"}
        self._variables: dict[str, Lit] = {}
        self._clauses_taken = 1  # The first clause only says that variable 1 is true.

    def new_ints(self, domains: Sequence[tuple[str, Sequence[int]]]) -> list[Int]:
        unknowns = super().new_ints(domains)
        for unknown in unknowns:
            if unknown.name and not self.explanation:
                self._cell_names |= {lit: f"{unknown.name}_{value}" for value, lit in unknown.equals.items()}
        return unknowns

    def take_commands(self) -> list[str]:
        return [*self._take_declarations(), *self._take_clauses(), *self._take_counts()]

    def _take_declarations(self) -> list[str]:
        commands = []
        first_new = len(self._variables) + 2  # Variable 1 is the constant, and is never declared.
        for variable in range(first_new, self.variables + 1):
            name = self._name(variable)
            self._variables[name] = variable
            self._terms[variable], self._terms[-variable] = name, f"(not {name})"
            commands.append(f"(declare-const {name} Bool)")
        return commands

    def _name(self, variable: Lit) -> str:
        if self.explanation:
            return self.explanation.names[variable]
        return self._cell_names.get(variable) or f"b!{variable}"

    def _take_clauses(self) -> list[str]:
        commands: list[str] = []
        for index in range(self._clauses_taken, len(self.clauses) + 1):
            if index in self.comments:
                commands += map(_comment, self.comments.pop(index))
            if index < len(self.clauses):
                commands.append(self._clause(self.clauses[index]))
        self._clauses_taken = len(self.clauses)
        return commands

    def _take_counts(self) -> list[str]:
        commands = []
        for lits, most in self.at_most:
            terms = " ".join([self._terms[lit] for lit in lits])
            commands.append(f"(assert ((_ at-most {most}) {terms}))")
        self.at_most.clear()
        return commands

    def extent(self) -> Size:
        return Size(self.variables - 1, len(self.clauses) - 1)  # The constant true is not written.

    def term(self, lit: Lit) -> str:
        return self._terms[lit]

    def names(self, unknown: Int) -> list[str]:
        return [self._name(lit) for lit in unknown.equals.values() if lit != TRUE]

    def model(self, values: Values) -> Model:
        return CnfModel(
            [self._variables[name] for name in values if values[name] and name in self._variables]
        )


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def _apply(operator: str, operands: list[str]) -> str:
    """The standard has no one-argument `or` or `+`."""
    return operands[0] if len(operands) == 1 else f"({operator} {' '.join(operands)})"


def _comment(text: str) -> str:
    return f"; {text}" if text else ""
