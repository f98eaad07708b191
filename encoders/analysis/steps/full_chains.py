"""Chains in which each link is all that one unit gives: a clue's digits are tried out, and a house points.

Unit propagation misses that, but is far quicker. So these are only sought in place of a search.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from encoders.analysis.steps.chains import COST_OF_SUPPOSING, MOST_UNITS_IN_A_CHAIN, minimal
from encoders.analysis.steps.marks import MarkState
from encoders.analysis.steps.units import Deduction, Inference, Unit
from encoders.analysis.steps.ways import Ways
from encoders.core.deadline import Deadline
from encoders.core.terms import Lit

_MOST_LINKS_TO_FOLLOW = 60
_CHAINS_TO_FIND = 10
_COST_OF_A_CELL_OR_HOUSE = 1.25
_COST_OF_A_CLUE = 1.5

Links = list[tuple[Unit, Collection[Lit]]]
"""Units in turn, each with the marks that it closes."""


class FullChains:
    def __init__(
        self, marks: MarkState, ways_of: Callable[[Unit], Ways], deadline: Deadline, most_work: float
    ) -> None:
        self._ways_of = ways_of
        self._marks = marks
        self._deadline = deadline
        self._ways: dict[Unit, Ways] = {}
        self._work_left = most_work

    def deductions(self, wrong: Iterable[Lit], units: Iterable[Unit]) -> list[Deduction]:
        """The first few that it finds. There are none once its work is used up."""
        if self._work_left < 0:
            return []
        usable = [unit for unit in units if unit.marks or unit.stands_alone]
        self._ways = {unit: self._ways_of(unit) for unit in usable}
        units_with = self._by_mark(usable)
        found: list[Deduction] = []
        for lit in filter(self._marks.is_digit, wrong):
            self._deadline.check()
            if links := self._refutation(lit, units_with):
                met = list(dict.fromkeys(unit for unit, _ in links))
                reason = minimal(met, partial(self._fails, lit))
                if chain := self._chain(lit, reason):
                    found.append(chain)
            if len(found) == _CHAINS_TO_FIND or self._work_left < 0:
                break
        return found

    def renewed(self, chain: Deduction) -> Deduction | None:
        """A chain that was found earlier, for the marks that are open now."""
        self._ways = {unit: self._ways_of(unit) for unit in chain.reason}
        return self._chain(chain.closes[0], chain.reason)

    def _by_mark(self, units: Iterable[Unit]) -> dict[Lit, list[Unit]]:
        units_with = defaultdict(list)
        for unit in units:
            for lit in self._ways[unit].own:
                units_with[lit].append(unit)
        return units_with

    def _fails(self, lit: Lit, units: Sequence[Unit]) -> bool:
        return bool(self._refutation(lit, self._by_mark(units)))

    def _refutation(self, supposed: Lit, units_with: dict[Lit, list[Unit]]) -> Links:
        """What follows from the mark, nearest first, up to a unit that breaks. Empty if none does."""
        gone = self._marks.links[supposed] & self._marks.open
        waiting = dict.fromkeys(unit for lit in sorted(gone) for unit in units_with[lit])
        links: Links = []
        while waiting and len(links) < _MOST_LINKS_TO_FOLLOW:
            unit = next(iter(waiting))
            ways = self._ways[unit]
            before = ways.work
            closes = ways.closes(gone)
            self._work_left -= ways.work - before
            if closes is None:
                return [*links, (unit, ())]
            if new := sorted((closes - gone) & self._marks.open):
                links.append((unit, new))
                gone.update(new)
                waiting |= dict.fromkeys(other for lit in new for other in units_with[lit])
            del waiting[unit]
        return []

    def _chain(self, supposed: Lit, units: Sequence[Unit]) -> Deduction | None:
        """Go back from the unit that breaks, and keep what each later link rests on."""
        if len(units) > MOST_UNITS_IN_A_CHAIN:
            return None
        links = self._refutation(supposed, self._by_mark(units))
        at_once = self._marks.links[supposed]
        needed: set[Lit] = set()
        kept: list[Inference] = []
        while links:
            unit, closes = links.pop()
            used = [lit for lit in closes if lit in needed]
            if used or not kept:
                ways = self._ways[unit]
                earlier = [lit for _, closed in links for lit in closed if lit in ways.own]
                needed.update(minimal(earlier, partial(ways.rules_out, used, at_once)))
                kept.insert(0, Inference(unit, tuple(-lit for lit in used)))
        if not 0 < len(kept) <= MOST_UNITS_IN_A_CHAIN:
            return None
        cost = COST_OF_SUPPOSING + sum(
            _COST_OF_A_CELL_OR_HOUSE if unit.marks else _COST_OF_A_CLUE for unit, _ in kept
        )
        return Deduction(tuple(dict(kept)), round(cost, 2), "full chain", (supposed,), inferences=tuple(kept))
