"""From claims to constraints: all that is the same whether or not the solver has arithmetic."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import deque
from collections.abc import Collection, Mapping

from encoders.core.encoder import Encoder
from encoders.core.graphs.connectivity import require_connected, require_disconnected
from encoders.core.terms import FALSE, TRUE, Int, Lit
from encoders.language.compiler.naming import words_for
from encoders.language.compiler.nodes import (
    All,
    Atom,
    Claim,
    Connected,
    Different,
    Indicator,
    Ladder,
    Linear,
    Node,
    Not,
    OneOf,
    Sum,
    Truth,
    Unknown,
    Variable,
    Within,
)
from encoders.language.compiler.truths import gaps, opposite
from encoders.model.board import Board
from encoders.model.cell import Cell

_LONGEST_MERGED_CLAUSE = 8


class Emitter(ABC):
    """States claims, each only in the directions that are needed.

    A claim inside another gets a literal. To require "a or b", it is enough that the literal of a implies a,
    and likewise for b: such a literal is a *witness*. Only where a claim is counted, or chooses a value, must
    it also imply its literal. Those clauses rule nothing out, so they need no guard, and rules share them.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self._encoder = board.unguarded
        self._literals: dict[Claim, Lit] = {}
        self._witnessed: set[Claim] = set()
        self._waiting: deque[tuple[Claim, Lit]] = deque()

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
            self._state(claim, self._encoder.when(witness), is_required=False)

    def witness(self, claim: Claim) -> Lit:
        """A literal that implies the claim, and that can be true wherever the claim holds."""
        positive = claim.claim if isinstance(claim, Not) else claim
        if positive not in self._literals:
            ready = self._ready_literal(positive)
            if ready is not None:
                self._witnessed.update([positive, opposite(positive)])
            self._literals[positive] = ready or self._encoder.new_bool("{}", self._words(positive))
        lit = self._literals[positive] if claim is positive else -self._literals[positive]
        if claim not in self._witnessed:
            self._witnessed.add(claim)
            self._waiting.append((claim, lit))
        return lit

    def literal(self, truth: Truth) -> Lit:
        """A literal that is true exactly where the truth holds."""
        if isinstance(truth, bool):
            return TRUE if truth else FALSE
        self.witness(opposite(truth))
        return self.witness(truth)

    def _words(self, node: Node) -> str:
        return words_for(node, self._encoder.explanation)

    def _new_integer(self, variable: Variable) -> Int:
        return self._encoder.new_int(variable.values, "{}", self._words(variable))

    def _new_rung(self, variable: Variable, value: int) -> Lit:
        return self._encoder.new_bool("at_least_{}_is_{}", value, self._words(variable))

    def _ready_literal(self, claim: Claim) -> Lit | None:
        """A literal that says exactly this already, if there is one."""
        match claim:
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
            case All(parts):
                encoder.clauses([self._clause(part) for part in parts])
            case Atom() | Not(Atom() | All()):
                encoder.clause(self._clause(claim))
            case OneOf(variable, allowed):
                self._require_one_of(variable, allowed, encoder)
            case Not(OneOf(variable, allowed)):
                self._require_one_of(variable, set(variable.values) - allowed, encoder)
            case Within(total, low, high):
                self._require_within(total, low, high, encoder, is_required)
            case Not(Within(total, low, high)) if high == total.bounds[1]:
                self._require_within(total, total.bounds[0], low - 1, encoder, is_required)
            case Not(Within(total, low, high)):
                encoder.clause([-self._at_least(total, low), self._at_least(total, high + 1)])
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
        lits: list[Lit] = []
        options = [claim]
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

    @abstractmethod
    def _rung(self, variable: Variable, value: int) -> Lit:
        """The literal for "at least this value", which is above the lower bound and not above the upper."""

    @abstractmethod
    def _each_value(self, variable: Variable) -> Mapping[int, Lit]:
        """For each of its values, the literal that says that it has that value."""

    @abstractmethod
    def _require_one_of(self, variable: Variable, allowed: Collection[int], encoder: Encoder) -> None: ...

    @abstractmethod
    def _require_within(
        self, total: Sum, low: int, high: int, encoder: Encoder, is_required: bool
    ) -> None: ...
