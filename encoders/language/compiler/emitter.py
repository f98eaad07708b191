"""From claims to constraints."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from encoders.core.encoder import Encoder
from encoders.core.graphs.connectivity import require_connected, require_disconnected
from encoders.core.tables import require_function, require_relation
from encoders.core.terms import FALSE, TRUE, Int, Lit
from encoders.language.compiler import numbers, subtotals
from encoders.language.compiler.naming import words_for
from encoders.language.compiler.nodes import (
    All,
    Atom,
    Cases,
    Claim,
    Connected,
    Different,
    Indicator,
    Ladder,
    Linear,
    Node,
    Not,
    OneOf,
    Position,
    Product,
    Some,
    Sum,
    Terms,
    Truth,
    Unknown,
    Variable,
    Within,
)
from encoders.language.compiler.truths import gaps, negation, opposite
from encoders.model.board import Board
from encoders.model.cell import Cell

_LONGEST_MERGED_CLAUSE = 8
_WIDEST_BALANCED_SUM = 2000


class Emitter:
    """States claims, each only in the directions that are needed.

    A claim inside another gets a literal. To require "a or b", it is enough that the literal of a implies a,
    and likewise for b: such a literal is a *witness*. Only where a claim is counted, or chooses a value, must
    it also imply its literal. Those clauses rule nothing out, so they need no guard, and rules share them.

    A variable is *listed*, with a literal for each value, or *ordered*, with one for each "at least".

    Long sums and ladders are ordered. Their literals are made one at a time, as they are asked for. So to
    compare a count of 81 truths with a digit, nothing is ever counted past 10.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self._encoder = board.unguarded
        self._literals: dict[Claim, Lit] = {}
        self._witnesses: dict[Claim, Lit] = {}
        self._waiting: deque[tuple[Claim, Lit]] = deque()
        self._integers: dict[Variable, Int] = {}
        self._values: dict[Variable, Mapping[int, Lit]] = {}
        self._rungs: dict[Variable, list[tuple[int, Lit]]] = defaultdict(list)
        self._at_leasts: dict[tuple[Variable, int], Lit] = {}
        self._halves: dict[Sum, tuple[Linear, Linear, Sequence[int]]] = {}
        self._in_balances: set[Variable] = set()
        self._witness_of_pair = cache(lambda *pair: self._encoder.all_of(map(self.witness, _parts(*pair))))

    def require(self, truth: Truth, encoder: Encoder) -> None:
        if isinstance(truth, bool):
            encoder.clause([TRUE if truth else FALSE])
            return
        # These are loops, and not recursions, since a chain of claims can be as long as a list.
        claims, seen = [truth], {truth}
        for claim in claims:
            if isinstance(claim, All):
                claims += [part for part in claim.parts if part not in seen]
                seen.update(claim.parts)
            else:
                self._state(claim, encoder, is_required=True)
        while self._waiting:
            claim, witness = self._waiting.popleft()
            # Most claims are an "and" or an "or", and an encoder for each would cost more than its clauses.
            if isinstance(claim, All):
                self._encoder.clauses([[-witness, *self._clause(part)] for part in claim.parts])
            elif isinstance(claim, Not) and isinstance(claim.claim, All):
                self._encoder.clauses([[-witness, *self._clause(claim)]])
            else:
                self._state(claim, self._encoder.when(witness), is_required=False)

    def witness(self, claim: Truth) -> Lit:
        """A literal that implies the claim, and that can be true wherever the claim holds."""
        if isinstance(claim, bool):
            return TRUE if claim else FALSE
        if claim in self._witnesses:
            return self._witnesses[claim]
        positive, sign = (claim.claim, -1) if isinstance(claim, Not) else (claim, 1)
        if positive not in self._literals:
            if ready := self._ready_literal(positive):
                self._witnesses[claim] = sign * ready
                return sign * ready
            self._literals[positive] = self._encoder.new_bool("{}", self._words(positive))
        lit = self._witnesses[claim] = sign * self._literals[positive]
        self._waiting.append((claim, lit))
        return lit

    def literal(self, truth: Truth) -> Lit:
        """A literal that is true exactly where the truth holds."""
        self.witness(negation(truth))
        return self.witness(truth)

    def _words(self, node: Node) -> str:
        return words_for(node, self._encoder.explanation)

    def _ready_literal(self, claim: Claim) -> Lit | None:
        """A literal that says exactly this already, if there is one."""
        match claim:
            case All():
                return None
            case Within(total, low, high) if not _is_more_than_one(claim):
                return self._encoder.all_of([self._at_least(total, low), -self._at_least(total, high + 1)])
            case OneOf(variable, allowed) if len(allowed) == 1 and not variable.has_table:
                return self._each_value(variable)[min(allowed)]
            case Atom(lit):
                return lit
            case OneOf(Unknown(integer), allowed) if len(allowed) == 1:
                return self._encoder.equals(integer, min(allowed))
            case OneOf(Unknown(integer), allowed) if len(allowed) == len(integer.values) - 1:
                return -self._encoder.equals(integer, integer.values[0])
        return None

    def _state(self, claim: Claim, encoder: Encoder, is_required: bool) -> None:
        """`is_required` says that the guard is the rule's own, and not a witness."""
        match claim:
            case Atom() | Not(Atom() | All()):
                encoder.clause(self._clause(claim))
            case OneOf(variable, allowed) | Not(OneOf(variable, allowed)):
                values = allowed if isinstance(claim, OneOf) else set(variable.values) - allowed
                self._require_one_of(variable, values, encoder)
                if is_required and isinstance(variable, Sum) and len(values) == 1:
                    self._add_row(variable.terms, min(values), max(values), encoder)
            case Within(total, low, high):
                self._require_within(total, low, high, encoder, is_required)
            case Not(Within(total, low, high)) if high == total.bounds[1]:
                self._require_within(total, total.bounds[0], low - 1, encoder, is_required)
            case Not(Within(total, low, high)):
                encoder.clause([-self._at_least(total, low), self._at_least(total, high + 1)])
            case Some(pairs, wanted):
                encoder.clause(dict.fromkeys([self._witness_of_pair(a, b, wanted) for a, b in pairs]))
            case Not(Some(pairs, wanted)):
                for a, b in pairs:
                    encoder.clause([self.witness(negation(part)) for part in _parts(a, b, wanted)])
            case Different(unknowns):
                encoder.all_different([unknown.integer for unknown in unknowns])
            case Not(Different(_, spelt_out)):
                encoder.clause(self._clause(opposite(spelt_out)))
            case Connected(members):
                require_connected(encoder, *self._graph(dict(members)))
            case Not(Connected(members)):
                require_disconnected(encoder, *self._graph(dict(members)))
            case _:
                raise TypeError(f"cannot state {claim}")

    def _clause(self, claim: Claim) -> list[Lit]:
        """The claim as one clause. "a or (b or c)" needs no literal for its bracket."""
        if not (isinstance(claim, Not) and isinstance(claim.claim, All)):
            return [self.witness(claim)]
        lits: list[Lit] = []
        options: list[Claim] = [claim]
        while options:
            option = options.pop()
            either = option.claim if isinstance(option, Not) else None
            if isinstance(either, All) and (
                option is claim or len(lits) + len(options) + len(either.parts) <= _LONGEST_MERGED_CLAUSE
            ):
                options += map(opposite, reversed(either.parts))
            else:
                lits.append(self.witness(option))
        return list(dict.fromkeys(lits))

    def _graph(self, members: Mapping[Cell, Truth]) -> tuple[dict[Cell, Lit], list[tuple[Cell, Cell]]]:
        edges = [(a, b) for a, b in self._board.layout.edges() if a in members and b in members]
        return {cell: self.literal(truth) for cell, truth in members.items()}, edges

    def _forbid_gaps(self, variable: Variable, allowed: Collection[int], encoder: Encoder) -> None:
        """Require one of the values, by the literals for "at least"."""
        for first, last in gaps(variable, allowed):
            encoder.clause([-self._at_least(variable, first), self._at_least(variable, last + 1)])

    def _at_least(self, variable: Variable, value: int) -> Lit:
        lit = self._at_leasts.get((variable, value))
        if lit is None:
            lit = self._at_leasts[variable, value] = self._define_at_least(variable, value)
        return lit

    def _define_at_least(self, variable: Variable, value: int) -> Lit:
        low, high = variable.bounds
        if value <= low:
            return TRUE
        if value > high:
            return FALSE
        if isinstance(variable, Indicator):
            return self.literal(variable.claim)
        if isinstance(variable, Ladder):
            return self.literal(variable.rungs[bisect_left(variable.levels, value) - 1])
        return self._rung(variable, value)

    def _values_by_rungs(self, variable: Variable) -> Mapping[int, Lit]:
        rungs = [self._at_least(variable, value) for value in variable.values]
        steps = zip(variable.values, rungs, [*rungs[1:], FALSE], strict=True)
        return {value: self._encoder.all_of([reached, -passed]) for value, reached, passed in steps}

    def _equals(self, number: Linear, value: int) -> Lit:
        """For a number of at most one term."""
        if not number.terms:
            return TRUE if number.constant == value else FALSE
        [(variable, weight)] = number.terms
        wanted, rest = divmod(value - number.constant, weight)
        return self._each_value(variable).get(wanted, FALSE) if rest == 0 else FALSE

    def _require_one_of(self, variable: Variable, allowed: Collection[int], encoder: Encoder) -> None:
        if len(variable.inputs) == 2:
            partners = defaultdict(list)
            for (first, second), result in variable.table.items():
                if result in allowed:
                    partners[first].append(second)
            firsts, seconds = map(self._each_value, variable.inputs)
            require_relation(encoder, firsts, seconds, partners.__getitem__)
        elif _is_ordered(variable):
            self._forbid_gaps(variable, allowed, encoder)
        else:
            values = self._each_value(variable)
            encoder.clauses([-lit] for value, lit in values.items() if value not in allowed)
            encoder.clause([lit for value, lit in values.items() if value in allowed])

    def _require_within(self, total: Sum, low: int, high: int, encoder: Encoder, is_required: bool) -> None:
        claims = [each.claim for each, weight in total.terms if isinstance(each, Indicator) and weight == 1]
        cells = [
            (weight, each.cell) for each, weight in total.terms if isinstance(each, Unknown) and each.cell
        ]
        if len(claims) == len(total.terms) and (is_required or high == 1):
            # An upper limit needs only that each claim implies its literal.
            lits = [self.literal(claim) if low > 0 else -self.witness(opposite(claim)) for claim in claims]
            encoder.count(lits, low, high)
        elif is_required and len(cells) == len(total.terms) and low == high and not _is_wide(total):
            self._board.require_sum(encoder, cells, low)
        else:
            number = (is_required and self._by_boxes(total)) or numbers.of_variable(total)
            encoder.clauses([[self._reaches(number, low)], [-self._reaches(number, high + 1)]])
            self._add_row(total.terms, low, high, encoder)

    def _add_row(self, terms: Terms, low: int | None, high: int | None, encoder: Encoder) -> None:
        """Let lemmas use a sum that is required, if the formula has literals for the values of its terms."""
        row: list[tuple[int, Int | Lit]] = []
        for variable, weight in subtotals.flattened(terms):
            match variable, variable.inputs:
                case Unknown(), _ if not isinstance(variable, Position):
                    row.append((weight, variable.integer))
                case _, [Unknown(cell=Cell() as cell)]:
                    digits = self._board.digits(cell)
                    row += [(weight * variable.table[(digit,)], lit) for digit, lit in digits.items()]
                case Indicator(claim), _ if claim in self._witnesses and opposite(claim) in self._witnesses:
                    row.append((weight, self._witnesses[claim]))
                case _ if variable in self._integers:
                    row.append((weight, self._integers[variable]))
                case _:
                    return
        encoder.add_row(row, low, high)

    def _add_rows_of_cases(self, cases: Cases) -> None:
        """They tie it to its last option: a doubled digit's value is from 1 to 9 more than the digit."""
        *others, (_, usual) = cases.options
        gains = [(chosen, numbers.difference(value, usual).bounds) for chosen, value in others]
        terms = ((cases, 1), *[(variable, -weight) for variable, weight in usual.terms])
        less_least = tuple([(chosen, -least) for chosen, (least, _) in gains])
        less_most = tuple([(chosen, -most) for chosen, (_, most) in gains])
        self._add_row(terms + less_least, usual.constant, None, self._encoder)
        self._add_row(terms + less_most, None, usual.constant, self._encoder)

    def _by_boxes(self, total: Sum) -> Linear | None:
        """Balances share nothing, so a sum that is compared many times is in one balance at most."""
        variables = {variable for variable, _ in total.terms}
        if variables & self._in_balances or _is_wide(total):
            return None
        regrouped = subtotals.by_boxes(total, self._board.layout)
        if not regrouped or not regrouped.terms:
            return None
        self._in_balances |= variables
        return numbers.as_one_term(regrouped)

    def _each_value(self, variable: Variable) -> Mapping[int, Lit]:
        if variable not in self._values:
            self._values[variable] = self._define_values(variable)
        return self._values[variable]

    def _define_values(self, variable: Variable) -> Mapping[int, Lit]:
        if isinstance(variable, Indicator):
            lit = self.literal(variable.claim)
            return {0: -lit, 1: lit}
        if isinstance(variable, Product):
            return {value: self._equals(variable.multiplied, value) for value in variable.values}
        if not _is_ordered(variable):
            return self._encoder.literals(self._integer(variable))
        return self._values_by_rungs(variable)

    def _integer(self, variable: Variable) -> Int:
        """A listed variable as an integer of the formula."""
        if isinstance(variable, Unknown):
            return variable.integer
        if variable not in self._integers:
            integer = self._encoder.new_int(variable.values, "{}", self._words(variable))
            self._integers[variable] = integer
            results = self._encoder.literals(integer)
            if variable.has_table:
                inputs = [self._each_value(each) for each in variable.inputs]
                require_function(self._encoder, inputs, variable.table, results)
            else:
                assert isinstance(variable, Cases)
                self._define_cases(variable, results)
            if isinstance(variable, Cases):
                self._add_rows_of_cases(variable)
        return self._integers[variable]

    def _define_cases(self, cases: Cases, results: Mapping[int, Lit]) -> None:
        options = [
            (self.literal(chosen.claim), numbers.as_one_term(value)) for chosen, value in cases.options
        ]
        for value, is_result in results.items():
            has_it = [(chosen, self._equals(option, value)) for chosen, option in options]
            possible = [(chosen, lit) for chosen, lit in has_it if lit != FALSE]
            self._encoder.clauses([-chosen, -lit, is_result] for chosen, lit in possible)
            self._encoder.clauses([-chosen, lit, -is_result] for chosen, lit in possible)
            self._encoder.clause([-is_result, *[chosen for chosen, _ in possible]])

    def _rung(self, variable: Variable, value: int) -> Lit:
        match variable:
            case Product(_, multiplied):
                return self._reaches(multiplied, value)
            case Sum() if _is_ordered(variable) or len(variable.inputs) == 2:
                return self._rung_of_sum(variable, value)
        return self._encoder.at_least(self._integer(variable), value)

    def _reaches(self, number: Linear, value: int) -> Lit:
        """The literal for "at least this value", for a number of one term."""
        [(variable, weight)] = number.terms
        if weight > 0:
            return self._at_least(variable, -((number.constant - value) // weight))
        return -self._at_least(variable, (number.constant - value) // -weight + 1)

    def _rung_of_sum(self, total: Sum, value: int) -> Lit:
        made = self._rungs[total]
        place = bisect_left(made, (value,))
        rung = self._encoder.new_bool("at_least_{}_is_{}", value, self._words(total))
        clauses = [[-rung, lower] for _, lower in made[:place][-1:]]
        clauses += [[-higher, rung] for _, higher in made[place : place + 1]]
        made.insert(place, (value, rung))
        left, right, lefts = self._split(total)
        least, most = right.bounds
        # The right half decides only for the values of the left from `first` to before `last`.
        first, last = bisect_left(lefts, value - most), bisect_left(lefts, value - least)
        for each in lefts[max(first - 1, 0) : last + 1]:
            is_enough = self._reaches(right, value - each)
            if is_enough != FALSE:
                clauses.append([-self._reaches(left, each), -is_enough, rung])
            if each < value - least:
                clauses.append([self._reaches(left, each + 1), is_enough, -rung])
        self._encoder.clauses(clauses)
        return rung

    def _split(self, total: Sum) -> tuple[Linear, Linear, Sequence[int]]:
        """Two numbers of one term each that add up to a sum, and the values of the first, the narrower."""
        if total not in self._halves:
            terms = total.terms
            part = [term for term in terms if term[1] < 0] or terms[: len(terms) // 2]
            is_chain = _is_wide(total) or _has_rising_weights(total)
            if is_chain:
                # With the heaviest term known, the rest often cannot matter, as in comparing two decimals.
                part = [max(terms, key=lambda term: abs(term[1]))]
            halves = [Linear(0, tuple(part)), Linear(0, tuple([term for term in terms if term not in part]))]
            if not is_chain:
                halves.sort(key=numbers.spread)
            left, right = map(numbers.as_one_term, halves)
            self._halves[total] = left, right, sorted(left.list_values())
        return self._halves[total]


def _parts(present: Truth, truth: Truth, wanted: bool) -> Collection[Truth]:
    """What must hold for a pair of a `Some` to be as wanted."""
    return dict.fromkeys([present, truth if wanted else negation(truth)])


def _is_ordered(variable: Variable) -> bool:
    return isinstance(variable, Ladder) or (isinstance(variable, Sum) and not variable.has_table)


def _is_wide(total: Sum) -> bool:
    low, high = total.bounds
    return high - low > _WIDEST_BALANCED_SUM


def _has_rising_weights(total: Sum) -> bool:
    """As a sum by digit has. A heavy term has few values for its spread, so adding one at a time is cheap."""
    weights = {weight for _, weight in total.terms}
    return len(weights) == len(total.terms) > 3 and min(weights) > 0


def _is_more_than_one(claim: Within) -> bool:
    """Whether a claim says that two or more truths hold. Its opposite has encodings of its own."""
    is_count = all(isinstance(each, Indicator) and weight == 1 for each, weight in claim.total.terms)
    return is_count and (claim.low, claim.high) == (2, len(claim.total.terms))
