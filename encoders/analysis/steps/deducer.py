"""One deduction after another, always a cheapest one."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from math import inf
from typing import TypeVar

from encoders.analysis.steps import patterns
from encoders.analysis.steps.chains import MOST_UNITS_IN_A_CHAIN, Chains
from encoders.analysis.steps.clause_groups import ClauseGroups
from encoders.analysis.steps.full_chains import FullChains
from encoders.analysis.steps.marks import Mark
from encoders.analysis.steps.searches import Searches
from encoders.analysis.steps.sum_search import SumSearch
from encoders.analysis.steps.units import Clauses, Deduction, Unit, cheapest
from encoders.analysis.steps.ways import Ways
from encoders.analysis.steps.wording import SEARCH, technique_of
from encoders.core.deadline import Deadline
from encoders.core.terms import TRUE, Lit
from encoders.errors import EncodingError
from encoders.model.cell import Cell

Supposer = TypeVar("Supposer", bound=Chains | Searches)

_ALWAYS_CHEAP_ENOUGH = 2.75
_BY_SUPPOSING = ("chain", "full chain", "search")
_SHORT_CHAIN = 5.5
_LONG_CHAIN = 8
_MOST_CLAUSES_FOR_FULL_CHAINS = 100_000
_MOST_WORK = 15_000_000
"""For each of chains, full chains and searches, in a whole path: some seconds. See `Prover.work`."""


class Deducer:
    """A solver at work, who knows the `possible` marks only so as not to try them.

    Under fog, units and links join in as they are seen. A solver who is stuck is shown all of them.
    """

    def __init__(self, groups: ClauseGroups, possible: Collection[Mark], deadline: Deadline) -> None:
        self.groups, self.marks = groups, groups.marks
        self.hidden = (
            set(groups.puzzle.layout.cells).difference(groups.puzzle.fog.lit) if groups.puzzle.fog else set()
        )
        self.applied: list[Deduction] = []
        self.stuck_at: int | None = None
        """Under fog: how many deductions could be made before it had to be lifted."""
        self.singles: list[Deduction] = []
        """Those that there were to choose from, when the last deduction was chosen."""
        self.filled: dict[Cell, Lit] = {}
        """The digits that no step placed: those that were entered, and the givens seen so far."""
        self._digit = groups.puzzle.layout.digits[0]
        self._deadline = deadline
        # While walls can be switched off, an edge through one is a choice. The solution has no word on it.
        subjects = {mark.subject for mark in possible}
        self._wrong = {
            lit
            for lit, mark in self.marks.meaning.items()
            if mark.subject in subjects and mark not in possible
        }
        self._unseen_units, self._unseen_links = [*groups.free, *groups.units], groups.links
        self._unseen_givens: dict[Cell, int] = {}
        self._unseen_pencil = groups.pencilled_out
        self._units: list[Unit] = []
        self._clue_units: list[Unit] = []
        self._always: Clauses = [[TRUE], *groups.background]
        for lits in self.marks.all_of.values():
            self._always += [[-a, -b] for a, b in combinations(lits, 2) if a != -b]
        self._ways: dict[Unit, Ways] = {}
        self._left = patterns.Unsettled(self.marks)
        self._told: dict[Chains | Searches, tuple[int, int, int]] = {}
        self._full_chains = FullChains(self.marks, self.ways_of, deadline, _MOST_WORK)
        clauses = len(groups.background) + sum(len(unit.clauses) for unit in groups.units)
        self._is_small = clauses <= _MOST_CLAUSES_FOR_FULL_CHAINS
        self._sum_search: tuple[int, SumSearch] | None = None
        self._in_stock: list[Deduction] = []
        # Under fog, to give up would be to say that a solver is stuck.
        most_work = inf if self.hidden else _MOST_WORK
        self._chains = Chains(self.marks, deadline, most_work)
        self._searches = Searches(self.marks, deadline, most_work)
        self._hardest = _ALWAYS_CHEAP_ENOUGH

    def fill_in(self, givens: Mapping[Cell, int], entered: Mapping[Cell, int]) -> None:
        """Fog hides a given too, and only a digit that the solver enters lifts it."""
        self._unseen_givens = dict(givens)
        for cell, digit in entered.items():
            self._fill(cell, digit)
            self._lift_fog(cell)
        self._look()

    def _fill(self, cell: Cell, digit: int) -> None:
        if cell not in self.marks.placed:
            self.filled[cell] = self.marks.of_digit(cell, digit)
            self.marks.place(self.filled[cell])

    def deductions(self) -> Iterator[Deduction]:
        """Each must be applied before the next is asked for."""
        while not self._is_finished():
            self._deadline.check()
            if deduction := self._cheapest():
                yield deduction
            elif self.hidden:
                self.stuck_at = len(self.applied)
                self.hidden.clear()
                self._look()
            else:
                raise EncodingError("a bug: the rules, once cut into units, allow a second solution")

    def apply(self, deduction: Deduction) -> list[Lit]:
        """Gives the digits that it places. If it leaves a cell one digit, that is placed at once."""
        self.applied.append(deduction)
        marks = self.marks
        marks.close(deduction.closes)
        subjects = dict.fromkeys(marks.meaning[lit].subject for lit in deduction.closes)
        left = [marks.open_of(subject) for subject in subjects if not subject.layer]
        places = [deduction.places] if deduction.places else [lits[0] for lits in left if len(lits) == 1]
        for lit in places:
            marks.place(lit)
            self._lift_fog(marks.meaning[lit].subject.key)
        return places

    def _is_finished(self) -> bool:
        if any(cell not in self.marks.placed for cell in self.groups.puzzle.layout.cells):
            return False
        wanted = {layer.name for layer in self.groups.puzzle.layers if layer.should_be_forced}
        return all(
            self.marks.meaning[lit].subject.layer not in wanted for lit in self._wrong & self.marks.open
        )

    # Fog

    def _lift_fog(self, cell: Cell) -> None:
        if self.hidden:
            assert self.groups.puzzle.fog
            self.hidden.difference_update(self.groups.puzzle.fog.lifted(cell, self.marks.placed))
            self._look()

    def _look(self) -> None:
        """Take in the givens, pencil marks, units and links that can be seen by now."""
        pencil = self._unseen_pencil
        self._unseen_pencil = {lit: clue for lit, clue in pencil.items() if clue.cells[0] in self.hidden}
        self.marks.close(lit for lit in pencil if lit not in self._unseen_pencil)
        links = [link for link in self._unseen_links if self.hidden.isdisjoint(link.sight)]
        self._unseen_links = [link for link in self._unseen_links if not self.hidden.isdisjoint(link.sight)]
        for one, other, clue, _ in links:
            if clue and other not in self.marks.links[one]:
                self.marks.clue_of_link[one, other] = self.marks.clue_of_link[other, one] = clue
            self.marks.link(one, other)
            self._always.append([-one, -other])
        if links:  # What was worked out without them may give more now.
            self._ways.clear()
            self._left.fruitless.clear()
        for cell in [cell for cell in self._unseen_givens if cell not in self.hidden]:
            self._fill(cell, self._unseen_givens.pop(cell))
        for unit in self._unseen_units:
            if self.hidden.isdisjoint(unit.sight) and unit in self.groups.free:
                self._always.append([unit.switch])
            elif self.hidden.isdisjoint(unit.sight):
                self._units.append(unit)
                if unit.marks:
                    self._left.add(unit)
                else:
                    self._clue_units.append(unit)
        self._unseen_units = [unit for unit in self._unseen_units if not self.hidden.isdisjoint(unit.sight)]

    # Choosing

    def _cheapest(self) -> Deduction | None:
        left = self._left.update()
        self.singles = patterns.singles(left, self.marks)
        if self.singles:
            return self._next_single()
        best = self._of_one_clue()
        if not best or best.cost > 1:
            best = cheapest([best, patterns.pointing(left, self.marks, self._left.fruitless)])
        if not best or best.cost > 2:
            best = cheapest([best, patterns.locked_set(left, self.marks, 2, self._left.fruitless)])
        if not best or best.cost > 2:
            best = cheapest([best, self._sums().simple()])
        if not best or best.cost > _ALWAYS_CHEAP_ENOUGH:
            best = cheapest([best, self._by_supposing([*left, *self._clue_units])])
        for size in (3, 4):
            if not best or best.cost > size:
                best = cheapest([best, patterns.locked_set(left, self.marks, size, self._left.fruitless)])
        if not best or best.cost > _LONG_CHAIN:
            best = cheapest([best, self._sums().by_program()])
        best = best or self._by_searching([*left, *self._clue_units])
        if best:
            self._hardest = max(self._hardest, best.cost)
        if not best and self._searches.is_used_up():
            return self._by_all_clues()
        best = best and self._with_all_that_it_closes(best)
        if best and self._is_small and (best.how == "search" or technique_of(best, self.marks) == SEARCH):
            return self._by_full_chain([*left, *self._clue_units]) or best
        return best

    def _next_single(self) -> Deduction:
        """Among the cheapest, a solver stays with a digit while it has singles, and then takes the next."""

        def digit_of(single: Deduction) -> int:
            assert single.places
            return self.marks.digit_of[single.places]

        single = min(self.singles, key=lambda each: (each.cost, digit_of(each) < self._digit, digit_of(each)))
        self._digit = digit_of(single)
        return single

    def _open_wrong_marks(self) -> list[Lit]:
        """Those of nearly decided subjects come first, since closing them gains the most."""
        # A clue that is only a switch, such as a tile, has choices of its own, which fog hides with it.
        unseen = {subject for unit in self._unseen_units if not unit.clauses for subject in unit.subjects}
        by_subject = sorted(
            [self.marks.open_of(each) for each in self.marks.all_of if each not in unseen], key=len
        )
        return [lit for lits in by_subject for lit in lits if lit in self._wrong]

    def ways_of(self, unit: Unit) -> Ways:
        if unit not in self._ways:
            self._ways[unit] = Ways(unit, self.marks, self._deadline)
        self._ways[unit].update()
        return self._ways[unit]

    def _of_one_clue(self) -> Deduction | None:
        found = [self.ways_of(unit).deduction(self._wrong) for unit in self._clue_units if unit.stands_alone]
        return min(filter(None, found), key=self._cost_and_breadth, default=None)

    def _cost_and_breadth(self, deduction: Deduction) -> tuple[float, float]:
        """Of equally cheap clues, a solver first looks at the one that leaves its cells the fewest marks."""
        subjects = deduction.reason[0].subjects
        left = sum(len(self.marks.open_of(subject)) for subject in subjects) - len(deduction.closes)
        return deduction.cost, left / len(subjects)

    def _sums(self) -> SumSearch:
        """It is made anew when more of the grid can be seen."""
        if not self._sum_search or self._sum_search[0] != len(self.hidden):
            sums = [each for each in self.groups.sums if self.hidden.isdisjoint(each.unit.sight)]
            groups = [each for each in self.groups.groups if self.hidden.isdisjoint(each.sight)]
            self._sum_search = len(self.hidden), SumSearch(sums, groups, self.marks, self._deadline)
        return self._sum_search[1]

    def _by_supposing(self, units: list[Unit]) -> Deduction | None:
        """What was found earlier is used up first, while that is short and no harder than an earlier step."""
        self._in_stock = [each for each in self._in_stock if each.closes[0] in self.marks.open]
        if not any(each.cost <= min(self._hardest, _SHORT_CHAIN) for each in self._in_stock):
            chains = self._informed(self._chains).deductions(self._open_wrong_marks(), units)
            self._in_stock = chains + [each for each in self._in_stock if each.how != "chain"]
        return cheapest(self._in_stock)

    def _by_searching(self, units: list[Unit]) -> Deduction | None:
        self._in_stock = self._informed(self._searches).deductions(self._open_wrong_marks(), units)
        return cheapest(self._in_stock)

    def _by_full_chain(self, units: list[Unit]) -> Deduction | None:
        chains = [each for each in self._in_stock if each.how == "full chain"]
        if not chains:
            chains = self._full_chains.deductions(self._open_wrong_marks(), units)
            self._in_stock += chains
        best = cheapest(chains)
        return best and self._full_chains.renewed(best)

    def _by_all_clues(self) -> Deduction:
        """The search that proved the puzzle unique has refuted every wrong mark.

        This takes those of one cell, or once the digits are all known, all that are left in the layers.
        """
        wrong = self._open_wrong_marks()
        cells = [self.marks.subject_of(lit) for lit in wrong if self.marks.is_digit(lit)]
        closes = [lit for lit in wrong if not cells or self.marks.subject_of(lit) == cells[0]]
        reason = (*self._left.update(), *self._clue_units)
        return Deduction(reason, len(reason), "search", tuple(closes))

    def _with_all_that_it_closes(self, deduction: Deduction) -> Deduction:
        """A chain argues against one mark only. Others that its units refute get chains of their own."""
        if deduction.how in _BY_SUPPOSING and len(deduction.reason) == 2:
            first, second = map(self.ways_of, deduction.reason)
            if (both := first.with_other(second)) and deduction.closes[0] in both.closes:
                return both
        if deduction.how == "full chain":
            if chain := self._full_chains.renewed(deduction):
                return chain
            deduction = replace(deduction, how="search", inferences=())
        if deduction.how not in ("chain", "search"):
            return deduction
        prover: Chains | Searches = self._searches
        if deduction.how == "chain":
            prover = self._informed(self._chains)
            deduction = prover.renewed(deduction)
            if 1 < len(deduction.reason) <= MOST_UNITS_IN_A_CHAIN:
                if chain := prover.spelt_out(deduction):
                    self._in_stock += prover.alike(deduction, self._open_wrong_marks())
                    return chain
                deduction = replace(deduction, how="search")
        others = self._informed(prover).closed_by(deduction.reason, self._open_wrong_marks())
        return replace(deduction, closes=tuple(dict.fromkeys([*deduction.closes, *others])))

    def _informed(self, prover: Supposer) -> Supposer:
        """Only when it is needed is a prover told what has been learnt or seen since the last time."""
        facts, clauses, units = self._told.get(prover, (0, 0, 0))
        news = [[fact] for fact in self.marks.facts[facts:]] + self.marks.undecided(self._always[clauses:])
        prover.add(news, self._units[units:])
        self._told[prover] = len(self.marks.facts), len(self._always), len(self._units)
        return prover
