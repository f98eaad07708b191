"""Looking for the sums that a puzzle is built on, which a SAT solver finds only by a long search."""

from collections.abc import Sequence
from functools import cached_property

from encoders.backends.multipliers import tightest
from encoders.backends.solver import Solver
from encoders.core import lemmas
from encoders.core.lemmas import Lemma
from encoders.core.rows import Row
from encoders.core.terms import TRUE, Lit
from encoders.engine.compiled import Compiled

_MOST_MARKS = 4000
_MOST_WEIGHTS = 40_000
"""With more, the linear program takes longer than most searches do."""

_LARGEST_NUMBER = 10**6
"""A row with a larger one would spoil the precision of the whole program."""

_LOOSEST = 0.02
"""The most slack for a total cost of 1. A looser lemma slows a search more often than it helps."""

_SCALE = 10**12
"""Multipliers are made whole at this scale, at which rounding them loses next to nothing."""

_GREATEST_SLACK = 40
_LEAST_COST = 1e-5


class LemmaSearch:
    """Adds lemmas to a formula. Each is stated under its own conditions, so it never removes a solution."""

    def __init__(self, compiled: Compiled, solver: Solver) -> None:
        self.found: list[Lemma] = []
        self._compiled = compiled
        self._solver = solver
        self._failures = self._turns_to_skip = 0

    @cached_property
    def _rows(self) -> list[Row]:
        return self._compiled.encoder.rows.written_out()

    @cached_property
    def _marks(self) -> lemmas.Marks:
        return self._compiled.encoder.rows.marks()

    def add_one(self, assumptions: Sequence[Lit]) -> bool:
        """Whether it added a lemma that rules a mark out under the assumptions.

        Each failure in a row makes it skip more turns, so that a puzzle without lemmas pays little.
        """
        if self._turns_to_skip:
            self._turns_to_skip -= 1
            return False
        if lemma := self.propose(assumptions):
            inequality = lemmas.derive(lemma, self._rows, self._marks)
            if inequality.slack < 0 or inequality.too_dear().difference(lemma.excluded):
                lemmas.require(self._compiled.encoder, inequality)
                self.found.append(lemma)
                self._failures = 0
                return True
        self._turns_to_skip = self._failures**2
        self._failures += 1
        return False

    def propose(self, assumptions: Sequence[Lit]) -> Lemma | None:
        """The tightest lemma from the rows that the assumptions put in force, unless it is too loose."""
        if not 0 < self._compiled.encoder.rows.count_marks() <= _MOST_MARKS:
            return None
        unless = sorted({-row.guard for row in self._rows})
        on = {TRUE, *[-lit for lit in self._solver.refuted(unless, assumptions)]}
        rows = {number: row for number, row in enumerate(self._rows) if row.guard in on}
        rows = {number: row for number, row in rows.items() if row.largest_number() <= _LARGEST_NUMBER}
        if sum(len(row.weights) for row in rows.values()) > _MOST_WEIGHTS:
            return None
        unknowns = lemmas.unknowns_of([each for row in rows.values() for each in row.weights], self._marks)
        # This is how dots, whispers and all other rules without a row take part.
        excluded = self._solver.refuted([mark for marks in unknowns for mark in marks], assumptions)
        possible = [[mark for mark in marks if mark not in excluded] for marks in unknowns]

        proposal = tightest(rows, possible, self._compiled.formula.deadline)
        if proposal is None or not proposal.slack <= _LOOSEST:  # It may be "not a number".
            return None
        multipliers = {number: round(each * _SCALE) for number, each in proposal.multipliers.items()}
        unit = max(proposal.slack / (_GREATEST_SLACK + 0.99), _LEAST_COST)
        return Lemma(multipliers, excluded, round(unit * _SCALE))
