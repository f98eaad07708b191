"""The ways in which one unit can hold, and the marks that all of them rule out."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any

from encoders.analysis.steps.marks import MarkState
from encoders.analysis.steps.units import Deduction, Numbering, Unit
from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from encoders.core.terms import TRUE, Lit

_CONFLICTS = 300
_WORK_OF_A_LOOK = 15
_WORK_OF_A_QUESTION = 200
_OPEN_SUBJECTS_FOR_A_COST_OF_ONE = 6
_HIGHEST_COST = 3
_COST_OF_POINTING = 0.5
_COST_OF_COMPARING = 2.5
_WAYS_WORTH_A_MARK = 3
_MOST_CELLS_TO_TRY = 5
_MOST_WAYS_TO_LIST = 30
_WAYS_ALWAYS_LISTED = 12
_MOST_SETS_TO_LIST = 6

Way = tuple[frozenset[Lit], set[Lit]]
"""The marks that it makes true, and those that it rules out."""


def open_marks_of(unit: Unit, marks: MarkState) -> list[Lit]:
    own = unit.marks or [lit for subject in unit.subjects for lit in marks.all_of[subject]]
    return [lit for lit in own if lit in marks.open]


class Ways:
    """`own` has the unit's open marks. Wherever a method takes `gone`, those are supposed to be false."""

    def __init__(self, unit: Unit, marks: MarkState, deadline: Deadline) -> None:
        self.own = frozenset(open_marks_of(unit, marks))
        self.work = 0
        """In propagations, with an allowance for what is done outside the solver."""
        self._unit = unit
        self._marks = marks
        self._deadline = deadline
        self._prover: Prover | None = None
        self._closes: dict[frozenset[Lit], set[Lit] | None] = {}
        self._lists: dict[frozenset[Lit], list[Way]] = {}
        """They are kept, since a solver on a budget may fail to prove a list complete a second time."""
        self._known: list[Way] = []
        """The ways that were met."""
        if unit.marks:
            self._known = [self._way([lit]) for lit in self.own]
            return
        self._numbers = Numbering()
        closed = [lit for each in unit.subjects for lit in marks.all_of[each] if lit not in self.own]
        clauses = [[TRUE], *unit.clauses, *([-lit] for lit in closed)]
        clauses += [[-a, -b] for a, b in combinations(sorted(self.own), 2) if b in marks.links[a]]
        self._prover = Prover(deadline, self._numbers.of_clauses(clauses))

    def update(self) -> None:
        """Take in the marks that have been closed since the last time."""
        if closed := self.own - self._marks.open:
            self.own -= closed
            self._known = [(way, ruled_out) for way, ruled_out in self._known if closed.isdisjoint(way)]
            self._closes.clear()
            self._lists.clear()
            if self._prover:
                self._prover.add([self._numbers[-lit]] for lit in sorted(closed))

    def deduction(self, wrong: set[Lit]) -> Deduction | None:
        """What a clue rules out in its own cells, or if that is nothing, in the cells that they see."""
        closes = (self.closes(()) or set()) & self._marks.open & wrong
        if not closes:
            return None
        cost = max(1, min(len(self.undecided()) / _OPEN_SUBJECTS_FOR_A_COST_OF_ONE, _HIGHEST_COST))
        if self.is_wide():
            cost = max(cost, len(self.listed()) / _WAYS_ALWAYS_LISTED)
        if own := closes & self.own:
            return Deduction((self._unit,), round(cost, 2), "clue", tuple(sorted(own)))
        cost = round(cost + _COST_OF_POINTING, 2)
        return Deduction((self._unit,), cost, "pointing clue", tuple(sorted(closes)), technique="pointing")

    def with_other(self, other: "Ways") -> Deduction | None:
        """What two clues rule out in their cells, if that is worth comparing the lists of their ways."""
        if not (self.is_wide() or other.is_wide()) or not (self.listed() and other.listed()):
            return None
        true = [way for way, _ in [*self.fitting(other), *other.fitting(self)]]
        closes = tuple(sorted((self.own | other.own).difference(*true)))
        length = len(self.listed()) + len(other.listed())
        cost = round(_COST_OF_COMPARING + length / _MOST_WAYS_TO_LIST, 2)
        is_worth_it = len(true) < length <= len(closes) * _WAYS_WORTH_A_MARK
        return Deduction((self._unit, other._unit), cost, "two clues", closes) if is_worth_it else None

    def fitting(self, other: "Ways") -> list[Way]:
        """Those of its listed ways that some way of the other clue allows."""
        theirs = other.listed()
        return [way for way in self.listed() if any(way[1].isdisjoint(true) for true, _ in theirs)]

    def listed(self, gone: Collection[Lit] = ()) -> list[Way]:
        """All the ways without `gone`, or none if they are too many to list.

        A long list is no help unless it is shorter than the spare pencil marks, as it is for a tight clue.
        """
        if (own_gone := self.own.intersection(gone)) not in self._lists:
            spare = len(self.own - own_gone) - len(self._unit.subjects)
            most = max(_WAYS_ALWAYS_LISTED, min(spare, _MOST_WAYS_TO_LIST))
            self._lists[own_gone] = self._one_of_each(gone, most, lambda way: frozenset(-lit for lit in way))
        return self._lists[own_gone]

    def sets(self, gone: Collection[Lit] = ()) -> list[Way]:
        """If no digit can repeat in the clue: one way for each set of digits, or none if those are many."""
        digit_of, links = self._marks.digit_of, self._marks.links
        pairs = combinations(self.own, 2)
        if any(digit_of.get(a) == digit_of.get(b) and b not in links[a] for a, b in pairs):
            return []
        return self._one_of_each(gone, _MOST_SETS_TO_LIST, self._other_digits)

    def sets_rule_out(self, sets: Iterable[Way], lits: Collection[Lit], gone: Collection[Lit]) -> bool:
        """As `rules_out`, for a reader who knows only these sets of digits, and nothing of their order."""
        any_digits = [self._marks.all_of[subject] for subject in self._unit.subjects]
        unordered = Ways(replace(self._unit, clauses=any_digits), self._marks, self._deadline)
        return all(unordered.rules_out(lits, gone, self._other_digits(true)) for true, _ in sets)

    def _other_digits(self, true: frozenset[Lit]) -> frozenset[Lit]:
        digits = {self._marks.digit_of[lit] for lit in true}
        return frozenset(lit for lit in self.own if self._marks.digit_of[lit] not in digits)

    def _one_of_each(
        self, gone: Collection[Lit], most: int, unlike: Callable[[frozenset[Lit]], frozenset[Lit]]
    ) -> list[Way]:
        """Of a clue about digits alone. For a way, `unlike` gives a clause that the other sorts satisfy."""
        if not (self._prover and self._unit.stands_alone) or any(each.layer for each in self._unit.subjects):
            return []
        own_gone, is_new = self.own.intersection(gone), self._numbers.unused()
        supposed = [is_new, *(self._numbers[-lit] for lit in sorted(own_gone))]
        found = {unlike(way[0]): way for way in self._known if own_gone.isdisjoint(way[0])}
        blocked, is_refuted = 0, None
        while len(found) <= most:
            self._prover.add([-is_new, *each] for each in self._numbers.of_clauses(list(found)[blocked:]))
            if (is_refuted := self._prover.refutes(supposed, _CONFLICTS)) is not False:
                break
            blocked, way = len(found), self._learnt()
            found[unlike(way[0])] = way
        self._prover.add([[-is_new]])
        return list(found.values()) if is_refuted else []

    def undecided(self) -> list[Any]:
        """Its open cells, and the keys of its open choices in layers."""
        return [each.key for each in self._unit.subjects if len(self._marks.open_of(each)) > 1]

    def is_wide(self) -> bool:
        return len(self.undecided()) > _MOST_CELLS_TO_TRY

    def closes(self, gone: Collection[Lit]) -> set[Lit] | None:
        """The marks that every way without `gone` rules out, or None if there is no such way."""
        self.work += _WORK_OF_A_LOOK
        own_gone = self.own.intersection(gone)
        if own_gone not in self._closes:
            self._closes[own_gone] = self._common(own_gone)
        return self._closes[own_gone]

    def rules_out(self, lits: Collection[Lit], gone: Iterable[Lit], also_gone: Iterable[Lit] = ()) -> bool:
        """Whether it closes all these marks. With no marks: whether it breaks."""
        if not lits:
            return not self._some_ways(self.own.intersection({*gone, *also_gone}))
        closes = self.closes({*gone, *also_gone})
        return closes is None or closes.issuperset(lits)

    def _some_ways(self, gone: frozenset[Lit]) -> list[set[Lit]]:
        """What each known way without `gone` rules out. If none is known, it looks for one."""
        if left := [ruled_out for way, ruled_out in self._known if gone.isdisjoint(way)]:
            return left
        first = self._new_way([-lit for lit in sorted(gone)])
        return [] if first is None else [first]

    def _common(self, gone: frozenset[Lit]) -> set[Lit] | None:
        supposed = [-lit for lit in sorted(gone)]
        if not (left := self._some_ways(gone)):
            return None
        common = self._marks.open.intersection(*left)
        if not self._prover:
            return common
        # Many marks outside are linked to the same ones of the unit, and so pose the same question.
        refuted = set()
        for lit in sorted(common - gone):
            if lit in common:
                linked = sorted(self.own & self._marks.links[lit])
                question = (lit,) if lit in self.own else tuple([-each for each in linked])
                if question in refuted or (other := self._new_way([*supposed, *question])) is None:
                    refuted.add(question)
                else:
                    common &= other
        return common

    def _new_way(self, supposed: Iterable[Lit]) -> set[Lit] | None:
        """What some way with these literals rules out. If the solver cannot tell, that is nothing."""
        if not self._prover:
            return None
        before = self._prover.work
        is_refuted = self._prover.refutes([self._numbers[lit] for lit in supposed], _CONFLICTS)
        self.work += _WORK_OF_A_QUESTION + self._prover.work - before
        if is_refuted is not False:
            return None if is_refuted else set()
        return self._learnt()[1]

    def _learnt(self) -> Way:
        """The way that the solver has just found."""
        assert self._prover
        true = set(self._prover.model())
        self._known.append(self._way([lit for lit in self.own if self._numbers[lit] in true]))
        return self._known[-1]

    def _way(self, lits: list[Lit]) -> Way:
        """A clue's way also rules out its other marks. A house's way is just one place of its digit."""
        ruled_out = set() if self._unit.marks else set(self.own).difference(lits)
        return frozenset(lits), ruled_out.union(*[self._marks.links[lit] for lit in lits])
