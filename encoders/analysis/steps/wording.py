"""A deduction in plain words, and its usual name."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby
from typing import Any

from encoders.analysis.steps import sum_wording
from encoders.analysis.steps.chains import MOST_UNITS_IN_A_CHAIN, minimal
from encoders.analysis.steps.marks import MarkState, Subject
from encoders.analysis.steps.searches import weight_of
from encoders.analysis.steps.units import Deduction, Inference, Unit
from encoders.analysis.steps.ways import Way, Ways, open_marks_of
from encoders.core.terms import Lit
from encoders.model.cell import names
from encoders.model.puzzle import Puzzle
from encoders.rules.bases import listed

SEARCH = "search"

_MOST_UNITS_TO_WEIGH_TOGETHER = 4
_MOST_CELLS_AT_A_GLANCE = 2
_MOST_TO_LIST = 8
"""Of the cells and other subjects in a conclusion."""


def technique_of(deduction: Deduction, marks: MarkState) -> str | None:
    """To be asked before the deduction is applied."""
    reason = deduction.reason
    if deduction.how == "search":
        return SEARCH if weight_of(reason, marks) > _MOST_UNITS_TO_WEIGH_TOGETHER else None
    if deduction.how != "chain" or len(reason) < 2:
        return "chain" if deduction.inferences else deduction.technique
    if len(reason) > MOST_UNITS_IN_A_CHAIN:
        return SEARCH
    widths = sorted(len(marks.open.intersection(unit.marks)) for unit in reason)
    houses = [unit for unit in reason if unit.house]
    if widths[0] == 0:  # A clue takes part.
        return "chain"
    if not houses and widths == [2, 2, 3]:
        return "xyz-wing"
    if widths[-1] > 2:
        return "chain"
    if not houses:
        return "xy-wing" if len(reason) == 3 else "xy-chain"
    if len(houses) == len(reason) and len({unit.digit for unit in houses}) == 1:
        return _pair_of_strong_links(houses) if len(houses) == 2 else "x-chain"
    return "w-wing" if (len(reason), len(houses)) == (3, 1) and _are_alike(reason, marks) else "chain"


def _pair_of_strong_links(units: Sequence[Unit]) -> str:
    sorts = {unit.house.sort for unit in units if unit.house}
    if sorts in ({"row"}, {"column"}):
        return "skyscraper"
    return "two-string kite" if sorts == {"row", "column"} else "turbot fish"


def _are_alike(units: Sequence[Unit], marks: MarkState) -> bool:
    """Whether the two cells among them have the same digits left."""
    first, second = (_options(unit.marks, marks) for unit in units if not unit.house)
    return first == second


def _options(lits: Sequence[Lit], marks: MarkState) -> list[Any]:
    return sorted({marks.meaning[lit].option for lit in lits if lit in marks.open})


def _clue_names(reason: Sequence[Unit]) -> list[str]:
    """The parts of one rule are named once."""
    return list(
        dict.fromkeys(unit.clue.name if unit.clue else unit.name for unit in reason if not unit.marks)
    )


class Narrator:
    def __init__(self, puzzle: Puzzle, marks: MarkState, ways_of: Callable[[Unit], Ways]) -> None:
        self._ways_of = ways_of
        self._digits = puzzle.layout.digits
        self._layers = {layer.name: layer for layer in puzzle.layers}
        self._marks = marks
        kinds = dict.fromkeys(rule.kind for rule in puzzle.rules if rule.layers(puzzle.layout))
        self.layer_rules = f"the rule {listed(kinds)}" if kinds else "the base rules"
        """What a deduction rests on if it needs no unit."""

    def grounds(self, deduction: Deduction, technique: str | None) -> str:
        """Why a conclusion follows. To be asked before the deduction is applied."""
        reason = deduction.reason
        if deduction.how == "single":
            return self._single(deduction)
        if deduction.argument:
            return sum_wording.grounds(deduction.argument, reason)
        if deduction.how == "pattern":
            return f"{listed([self._choice(unit) for unit in reason])}, so"
        if deduction.how == "pointing clue":
            own = open_marks_of(reason[0], self._marks)
            places = ", and ".join(self._places(own, deduction.closes))
            return f"{self._by(reason[0], deduction.closes)}{places}, so"
        if deduction.how == "clue":
            return self._by(reason[0], deduction.closes).rstrip()
        if deduction.how == "two clues":
            return self._two_clues(*reason)
        if technique == SEARCH:
            return f"a search through {self._summary(reason)} shows that"
        if deduction.inferences:
            return self._chain(deduction)
        if not reason:
            return f"by {self.layer_rules}:"
        clues = [unit.name for unit in reason if not unit.marks]
        choices = [self._choice(unit) for unit in reason if unit.marks]
        by = "by trying all cases of" if deduction.how == "search" else "by"
        together = [f"{by} {listed(clues)}"] if clues else []
        return ", and ".join(together + ([f"since {listed(choices)}"] if choices else [])) + ":"

    def conclusion(self, closes: Sequence[Lit]) -> str:
        """What is known once the marks are closed. To be asked before that. The picture has the rest."""
        subjects = {self._marks.meaning[lit].subject: None for lit in closes}
        if len(subjects) <= _MOST_TO_LIST:
            return self._without(closes)
        narrowest = sorted(subjects, key=lambda each: len(set(self._marks.open_of(each)).difference(closes)))[
            : _MOST_TO_LIST // 2
        ]
        told = [lit for lit in closes if self._marks.meaning[lit].subject in narrowest]
        return f"{self._without(told)}; and {len(closes) - len(told)} more marks go"

    def _without(self, closes: Sequence[Lit], between: str = "; ", may_tell_rest: bool = True) -> str:
        """What is left of each subject without these marks, or what is not, if that is shorter."""
        closed: dict[Subject, list[Any]] = defaultdict(list)
        for lit in closes:
            closed[self._marks.meaning[lit].subject].append(self._marks.meaning[lit].option)
        told, cells_that = [], defaultdict(list)
        for subject, options in closed.items():
            left = [
                self._marks.meaning[lit].option for lit in self._marks.open_of(subject) if lit not in closes
            ]
            is_so = may_tell_rest and (len(left) == 1 or 0 < len(left) < len(options))
            if subject.layer:
                words = listed(left if is_so else options, "or")
                told.append(self._layers[subject.layer].in_words(subject.key, words, is_so))
            else:
                digits = listed(left, "or") if is_so else f"not {listed(sorted(options), 'or')}"
                cells_that[digits].append(subject.key)
        for digits, cells in cells_that.items():
            told.append(f"{listed(sorted(cells))} {'is' if len(cells) == 1 else 'are'} {digits}")
        return between.join(told)

    def _as_true(self, lit: Lit) -> str:
        subject, option = self._marks.meaning[lit]
        if subject.layer:
            return self._layers[subject.layer].in_words(subject.key, str(option), True)
        return f"{subject.key} is {option}"

    def _single(self, deduction: Deduction) -> str:
        [unit] = deduction.reason
        assert deduction.places
        subject, digit = self._marks.meaning[deduction.places]
        if unit.house and deduction.technique == "full house":
            return f"{subject.key} is {digit}, the last digit of {unit.house.name}"
        if unit.house:
            return f"{subject.key} is the only place for {digit} in {unit.house.name}"
        return f"{subject.key} can only be {digit}"

    def _choice(self, unit: Unit) -> str:
        if not unit.house:
            return f"{unit.cells[0]} is {listed(_options(unit.marks, self._marks), 'or')}"
        cells = [self._marks.meaning[lit].subject.key for lit in unit.marks if lit in self._marks.open]
        return f"the {unit.digit} of {unit.house.name} is in {listed(sorted(cells), 'or')}"

    def _by(self, unit: Unit, closes: Collection[Lit], gone: Collection[Lit] = ()) -> str:
        """The words before what a clue closes. They list its ways, if those are few and not plain to see."""
        ways = self._ways_of(unit)
        is_plain = len(ways.undecided()) <= _MOST_CELLS_AT_A_GLANCE or not (gone or ways.is_wide())
        told = "" if is_plain else self._its_ways(unit, gone) or self._its_sets(unit, gone, closes)
        return f"by {unit.name}: " + (told and f"{told}, so ")

    def _its_ways(self, unit: Unit, gone: Collection[Lit] = ()) -> str:
        """Its ways without these marks. It is empty if they are too many."""
        ways = self._ways_of(unit)
        if not (found := ways.listed(gone)):
            return ""
        cells = "its digits, row by row," if self._goes_by_rows(unit) else names(sorted(ways.undecided()))
        return f"{cells} are {self._as_digits(unit, found)}"

    def _its_sets(
        self, unit: Unit, gone: Collection[Lit], closes: Collection[Lit], then_gone: Collection[Lit] = ()
    ) -> str:
        """Its sets of digits without `gone`, if they alone close those marks, or clash with `then_gone`."""
        ways = self._ways_of(unit)
        found = ways.sets(gone) if len(unit.cells) < len(self._digits) else []
        if not found or not ways.sets_rule_out(found, closes, {*gone, *then_gone}):
            return ""
        sets = sorted(sorted(self._marks.digit_of[lit] for lit in true) for true, _ in found)
        holder = "it holds" if unit.name_tells_cells else f"{names(unit.cells)} hold"
        return f"{holder} {listed(map(self._joined, sets), 'or')} in some order"

    def _goes_by_rows(self, unit: Unit) -> bool:
        is_on_the_grid = not any(cell.group for cell in unit.cells)
        return unit.name_tells_cells and is_on_the_grid and self._ways_of(unit).is_wide()

    def _joined(self, digits: Iterable[int]) -> str:
        return ("" if max(self._digits) < 10 else "-").join(map(str, digits))

    def _as_digits(self, unit: Unit, found: Sequence[Way]) -> str:
        ways, marks = self._ways_of(unit), self._marks
        by_row = [list(row) for _, row in groupby(unit.cells, key=lambda cell: cell.row)]
        rows = by_row if self._goes_by_rows(unit) else [sorted(ways.undecided())]
        grids = [{marks.meaning[lit].subject.key: marks.digit_of[lit] for lit in true} for true, _ in found]
        told = ["/".join(self._joined(grid[cell] for cell in row) for row in rows) for grid in grids]
        return listed(sorted(told), "or")

    def _two_clues(self, one: Unit, other: Unit) -> str:
        lists, fits = [], []
        for unit, partner, place in (one, other, "first"), (other, one, "second"):
            ways = self._ways_of(unit)
            lists.append(f"{unit.name}, {self._its_ways(unit)}")
            if len(fitting := ways.fitting(self._ways_of(partner))) < len(ways.listed()):
                fits.append(f"the {place} is {self._as_digits(unit, fitting)}")
        return f"by {'. By '.join(lists)}. They fit together only if {', and '.join(fits)}. So"

    def _chain(self, deduction: Deduction) -> str:
        *links, (broken, facts) = deduction.inferences
        gone, told = self._ruled_out_by(deduction.closes), []
        for link in links:
            if deduction.how == "chain":
                told.append(self._inferred(link, gone))
            else:
                told.append(self._full_link(link.unit, [-fact for fact in link.facts], gone))
            gone |= self._ruled_out_by(link.facts)
        if deduction.how == "full chain":
            facts = tuple(-lit for lit in open_marks_of(broken, self._marks) if lit in gone)
        between = f"{'; '.join(told)}. But then " if told else ""
        return f"if {self._as_true(deduction.closes[0])}, then {between}{self._broken(broken, facts)}. So"

    def _ruled_out_by(self, facts: Sequence[Lit]) -> set[Lit]:
        linked = [self._marks.links[fact] for fact in facts]
        return self._marks.open & {-fact for fact in facts}.union(*linked)

    def _full_link(self, unit: Unit, closes: Sequence[Lit], before: set[Lit]) -> str:
        """What the unit leaves of its own cells, and where it needs the digits that other cells lose."""
        marks, gone = self._marks, before.union(closes)
        own = open_marks_of(unit, marks)
        left = [lit for lit in own if lit not in gone]
        if unit.marks and len(left) == 1:
            return self._inferred(Inference(unit, tuple(left)), before)
        others = [lit for lit in closes if lit not in own]
        narrowed = {marks.subject_of(lit) for lit in closes if lit in own}
        lost = [lit for lit in own if lit in gone and marks.subject_of(lit) in narrowed]
        # What a cell's one digit rules out goes without saying, once that digit is told.
        sole = [lit for lit in left if marks.subject_of(lit) in narrowed and self._is_sole(lit, left)]
        unexplained = [lit for lit in others if marks.links[lit].isdisjoint(sole)]
        told = ", and ".join(filter(None, [self._without(lost, ", "), *self._places(left, unexplained)]))
        house = f"in {unit.house.name}, " if unit.house else ""
        source = house if unit.marks else self._by(unit, closes, before)
        return source + told + (f", so {self._without(others, ', ', may_tell_rest=False)}" if others else "")

    def _is_sole(self, lit: Lit, left: Sequence[Lit]) -> bool:
        return [each for each in left if self._marks.subject_of(each) == self._marks.subject_of(lit)] == [lit]

    def _places(self, own: Sequence[Lit], ruled_out: Sequence[Lit]) -> list[str]:
        """For marks outside a unit: which of its own marks, one of which is true, rule each of them out."""
        places = (tuple(each for each in own if each in self._marks.links[lit]) for lit in ruled_out)
        distinct = dict.fromkeys(places)
        strongest = [lits for lits in distinct if not any(set(other) < set(lits) for other in distinct)]
        return [self._one_of(lits) for lits in strongest]

    def _one_of(self, lits: Sequence[Lit]) -> str:
        meant = [self._marks.meaning[lit] for lit in lits]
        if all(mark.is_digit and mark.option == meant[0].option for mark in meant):
            return f"{listed(sorted(mark.subject.key for mark in meant), 'or')} is {meant[0].option}"
        return listed(map(self._as_true, lits), "or")

    def _inferred(self, inference: Inference, gone: set[Lit]) -> str:
        unit, facts = inference
        if unit.house:
            return f"the {unit.digit} of {unit.house.name} is in {self._marks.meaning[facts[0]].subject.key}"
        if unit.marks:
            return self._as_true(facts[0])
        return self._by(unit, self._ruled_out_by(facts), gone) + self._as_facts(facts)

    def _broken(self, unit: Unit, facts: Sequence[Lit]) -> str:
        if unit.house:
            return f"{unit.digit} has no place in {unit.house.name}"
        if unit.marks:
            return f"{unit.cells[0]} has no digit left"
        for subject in unit.subjects:
            if not subject.layer and all(-lit in facts for lit in self._marks.open_of(subject)):
                return f"{subject.key} has no digit left"
        return f"{unit.name} cannot hold" + (self._why_not(unit, facts) if facts else "")

    def _why_not(self, unit: Unit, facts: Sequence[Lit]) -> str:
        """As few of the facts as it takes leave the clue a few ways, and the other facts rule those out."""
        ways, subject_of = self._ways_of(unit), self._marks.subject_of

        def about(some: Sequence[Subject | None]) -> list[Lit]:
            return [fact for fact in facts if subject_of(fact) in some]

        def break_it(some: Sequence[Subject | None]) -> bool:
            return ways.rules_out((), self._ruled_out_by(about(some)))

        needed = list(dict.fromkeys(map(subject_of, facts)))
        if unit.stands_alone and len(ways.undecided()) > _MOST_CELLS_AT_A_GLANCE and break_it(needed):
            needed = minimal(needed, break_it)
            all_gone = self._ruled_out_by(about(needed))
            for first in range(len(needed)):
                gone = self._ruled_out_by(about(needed[:first]))
                if left := self._its_ways(unit, gone) or self._its_sets(unit, gone, (), all_gone):
                    since = f"since {self._as_facts(about(needed[:first]))}, " if first else ""
                    return f": {since}{left}, but {self._as_facts(about(needed[first:]))}"
        return f", since {self._as_facts(about(needed))}"

    def _as_facts(self, facts: Sequence[Lit]) -> str:
        """What the true marks among them rule out directly goes without saying."""
        true = [lit for lit in facts if lit in self._marks.meaning]
        ruled_out = set().union(*[self._marks.links[lit] for lit in true])
        false = [-lit for lit in facts if lit not in true and -lit not in ruled_out]
        return ", and ".join([*map(self._as_true, true), *filter(None, [self._without(false, ", and ")])])

    def _summary(self, reason: Sequence[Unit]) -> str:
        clues = _clue_names(reason)
        named = clues if len(clues) <= _MOST_UNITS_TO_WEIGH_TOGETHER else [f"{len(clues)} clues"]
        others = sum(1 for unit in reason if unit.marks)
        if others:
            named.append(f"{others} cells and houses" if others > 1 else "one cell or house")
        return listed(named)
