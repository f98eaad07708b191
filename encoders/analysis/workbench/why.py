"""What clashes in a puzzle with no solution, and what is loose in one with several."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any, Unpack

from encoders.analysis.results import MEANINGS, Verdict
from encoders.analysis.solving.uniqueness import not_forced
from encoders.analysis.workbench.clashes import base_clash, plainest, shrink
from encoders.analysis.workbench.findings import (
    Digits,
    Finding,
    Offer,
    cells_of,
    clues_as_json,
    joined,
    told,
)
from encoders.analysis.workbench.grade import Grid, breaches, digits_in
from encoders.analysis.workbench.mending import mends, removals
from encoders.analysis.workbench.tightening import given_offer, narrowing, tightenings
from encoders.core.terms import Model
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import InputError, OutOfTimeError
from encoders.formats.loading import Source
from encoders.model.cell import Cell, Cells
from encoders.model.clues import Clue, PuzzleClues
from encoders.model.fields import plain
from encoders.model.frozen import FrozenMap
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.in_force import is_solution

_FIXES = 5

_Found = dict[str, Any]
"""The fields of the result. It takes each as soon as it is known, since time can run out at any step."""


@dataclass(frozen=True, kw_only=True)
class WhyResult(Finding):
    verdict: Verdict = "unknown"
    clash: tuple[Clue, ...] = ()
    """With "none": clues that cannot all hold. There are none if the base rules alone are impossible."""
    minimal: bool = False
    _cannot_go: tuple[Clue, ...] = field(default=(), repr=False)
    base_clash: tuple[Clue, ...] = ()
    """A minimal set of parts of the base rules, such as boxes' paths, that cannot hold with the `clash`."""
    loose: Digits = field(default_factory=FrozenMap)
    fix_offers: tuple[Offer, ...] = field(default=(), repr=False)
    """The `fixes`, each as an offer."""
    offers: tuple[Offer, ...] = ()
    """Other changes: each gives a solution to a puzzle that has none, or makes a loose one unique."""
    partial_offers: tuple[Offer, ...] = ()
    """Changes that help, but are not enough: they end one clash of several, or leave fewer solutions."""
    broken: tuple[tuple[Clue, ...], ...] | None = None
    """What the expected grid breaks, if there is one: single clues, or sets that cannot all hold on it."""

    @property
    def fixes(self) -> tuple[tuple[Cell, int], ...]:
        """Givens that would each make the puzzle unique."""
        return tuple(offer.given for offer in self.fix_offers if offer.given)

    def _is_good(self) -> bool:
        return self.verdict == "unique" and not self.broken

    def lines(self) -> list[str]:
        lines = [f"The expected grid breaks {told(clues)}" for clues in self.broken or ()]
        if self.broken == ():
            lines.append("The expected grid obeys every rule.")
        if self.verdict == "none" and self.clash:
            lines.append(self._advice_on_clash())
            if self.base_clash:
                lines.append(f"The clash also rests on: {joined(self.base_clash)}")
            summary = f"these clash: {joined(self.clash)}"
        elif self.verdict == "none" and self.base_clash:
            summary = f"no clue is to blame, but these clash: {joined(self.base_clash)}"
        elif self.verdict == "none" and self.minimal:
            summary = "the base rules alone are impossible, so no clue is to blame"
        elif self.verdict == "multiple":
            fixes = "; ".join(f"{digit} at {cell}" for cell, digit in self.fixes)
            if fixes:
                lines.append(f"Any one of these givens makes it unique: {fixes}")
                lines += [_with_outcome(offer) for offer in self.fix_offers if offer.costs]
            elif self.complete:
                keeping = "" if self.broken is None else " and keeps the expected grid"
                lines.append(f"No single given makes it unique{keeping}.")
            summary = f"{'' if self.complete else 'at least '}{len(self.loose)} cells are loose"
        else:
            summary = MEANINGS[self.verdict]
        return [*lines, *self._offered(), f"{self.verdict}: {summary}"]

    def _offered(self) -> list[str]:
        lines = []
        if self.offers and self.verdict == "multiple":
            lines.append("Any one of these lines makes it unique:")
            lines += [_with_outcome(offer) if offer.costs else f"  {offer.text}" for offer in self.offers]
        elif self.offers:
            lines += ["Any one of these lines mends it:", *map(_with_outcome, self.offers)]
        if self.partial_offers:
            lines += [
                "Each of these lines helps, but is not enough:",
                *map(_with_outcome, self.partial_offers),
            ]
        return lines

    def _advice_on_clash(self) -> str:
        if not self.minimal:
            return "Fewer of them may clash too."
        if self._cannot_go:
            return (
                f"Deleting one of these is no cure, since the puzzle needs what clues permit as well as "
                f"what they demand: {joined(self._cannot_go)}. Move or change a clue instead."
            )
        return "Without any one of them, the rest can hold."

    def marked(self) -> Cells:
        blamed = self.broken or [self.clash or self.base_clash]
        return cells_of(clue for clues in blamed for clue in clues) or tuple(self.loose)

    def written(self) -> Digits:
        return self.loose

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "clash": clues_as_json(self.clash),
            "minimal": self.minimal,
            "base_clash": clues_as_json(self.base_clash),
            "loose": plain(self.loose),
            "fixes": [{"cell": str(cell), "digit": digit} for cell, digit in self.fixes],
            "offers": [offer.to_json() for offer in self.offers],
            "partial_offers": [offer.to_json() for offer in self.partial_offers],
            "broken": None if self.broken is None else list(map(clues_as_json, self.broken)),
        } | super().to_json()


def _with_outcome(offer: Offer) -> str:
    return f"  {offer.text} ({offer.outcome})"


def why(puzzle: Source, *, expect: Grid | None = None, **options: Unpack[Options]) -> WhyResult:
    """Name a minimal set of clues that clash, or the loose cells and the givens that would settle them.

    With a grid to `expect`, or a solution stored in the puzzle, also name the clues that it breaks.
    Also offer changes that would mend the puzzle, make it unique, or at least narrow it.
    """
    query = Query.begin(puzzle, options)
    clues = PuzzleClues(query.puzzle)
    stored = query.puzzle.solution
    expected = stored if query.puzzle.layout.has_digits(stored.values()) else {}
    if expect is not None:
        expected = digits_in(expect, query.puzzle, "the expected grid")

    found: _Found = {}
    with suppress(OutOfTimeError):
        if expected:
            for broken in breaches(query, clues, expected):
                _add(found, "broken", broken)
            found.setdefault("broken", ())
        with query.oracle(clue_sets=clues.sets) as oracle:
            if model := oracle.model(oracle.on(clues.all)):
                oracle.compiled.encoder.clauses([switch] for switch in oracle.on(clues.all))
                solutions = _find_looseness(oracle, model, found)
                for given in islice(_fixes(oracle, solutions, expected), _FIXES):
                    _add(found, "fix_offers", _priced(query, given_offer(query.puzzle, *given, "unique")))
            else:
                _find_clash(query, oracle, clues, found)
        if found["verdict"] == "none":
            _find_mends(query, clues, expected, found)
        elif found["verdict"] == "multiple":
            for offer in tightenings(query, solutions, expected):
                _add(found, "offers", _priced(query, offer))
            if "offers" not in found and "fix_offers" not in found:
                found["partial_offers"] = tuple(narrowing(query, solutions, expected))
        found["complete"] = True
    return WhyResult(**found, **query.report())


def _add(found: _Found, key: str, item: object) -> None:
    found[key] = (*found.get(key, ()), item)


def _priced(query: Query, offer: Offer) -> Offer:
    """The offer with its costs."""
    if offer.verdict != "unique" or not offer.puzzle.layers:
        return offer
    after = query.about(offer.puzzle)
    [solution] = after.first_solutions(1)
    return replace(offer, costs=tuple(not_forced(after, solution)))


def _find_mends(query: Query, clues: PuzzleClues, expected: Mapping[Cell, int], found: _Found) -> None:
    clash = found["clash"]
    found["base_clash"] = base_clash(query, clues, clash)
    guilty = {*clash, *plainest(query, clues, clash, found["base_clash"])}
    # What a grid breaks is told with the cells at fault, in a copy of the clue that has the same part.
    broken = [clue for each in found.get("broken", ()) for clue in each]
    broken += [clue for clue in guilty if any(clue.part and clue.part is each.part for each in broken)]
    offered = []
    for offer in chain(removals(query, clues, guilty, expected, broken), mends(query, clues, expected)):
        if offer.puzzle.rules in offered:
            continue
        offered.append(offer.puzzle.rules)
        if offer.verdict == "none":
            _add(found, "partial_offers", offer)
        elif expected and query.about(offer.puzzle).solve(expected) is None:
            _add(found, "partial_offers", replace(offer, costs=("the expected grid still breaks a clue",)))
        else:
            _add(found, "offers", _priced(query, offer))


def clash_in(puzzle: Puzzle) -> Sequence[Clue]:
    """For a puzzle with no solution: the smallest clash found, with any parts of base rules in it."""
    query, clues = Query.begin(puzzle, {}), PuzzleClues(puzzle)
    found: _Found = {}
    with query.oracle(clue_sets=clues.sets) as oracle:
        if oracle.admits(oracle.on(clues.all)):
            return ()
        _find_clash(query, oracle, clues, found)
    return plainest(query, clues, found["clash"], base_clash(query, clues, found["clash"]))


def _find_clash(query: Query, oracle: Oracle, clues: PuzzleClues, found: _Found) -> None:
    found["verdict"] = "none"
    switches = oracle.on(clues.all)
    read = list(clues.readable)
    try:
        shrink(oracle, switches)
        core = oracle.clues_among(switches)
        # A clue that is off can still be read by its id. It is part of the clash if deleting it ends that.
        for clue in clues.readable:
            fewer = [other for other in read if other is not clue]
            if clue in core or not _has_solution(query, clues, [*core, *fewer]):
                read = fewer
        clash = [*core, *read]
        cannot_go = []
        for clue in core:
            rest = [other for other in clash if other is not clue]
            if not _can_hold_alone(query, oracle, clues, rest):
                cannot_go.append(clue)
        found.update(_cannot_go=tuple(cannot_go), minimal=True)
    finally:
        blamed = {*oracle.clues_among(switches), *read}
        found["clash"] = tuple(clue for clue in clues.all if clue in blamed)


def _can_hold_alone(query: Query, oracle: Oracle, clues: PuzzleClues, kept: Sequence[Clue]) -> bool:
    """Whether there is a solution when all other clues are deleted, and not only switched off.

    Deleting a clue also takes away what it permits, such as a Box Path arrow's diagonal step.
    """
    solution = oracle.solve(oracle.on(kept))
    if solution is None and not clues.readable:
        return False
    return _has_solution(query, clues, kept, solution)


def _has_solution(
    query: Query, clues: PuzzleClues, kept: Sequence[Clue], likely: Solution | None = None
) -> bool:
    try:
        lighter = clues.keeping(kept)
        if likely and is_solution(lighter, likely):
            return True
        return query.about(lighter).solve() is not None
    except InputError:
        return True  # They need a layer or an id that a deleted clue brought, so they do not clash alone.


def _find_looseness(oracle: Oracle, first: Model, found: _Found) -> list[Solution]:
    """Gives the solutions that it met."""
    cells = oracle.board.layout.cells
    digits = [lit for cell in cells for lit in oracle.board.digits(cell).values()]
    solutions = []
    try:
        for model in oracle.covering(first, digits):
            solutions.append(oracle.compiled.read(model))
    finally:
        if len(solutions) > 1:
            seen = {cell: tuple(sorted({solution[cell] for solution in solutions})) for cell in cells}
            loose = {cell: options for cell, options in seen.items() if len(options) > 1}
            found.update(verdict="multiple", loose=FrozenMap(loose))
    if len(solutions) == 1:
        found["verdict"] = "unique"
    return solutions


def _fixes(
    oracle: Oracle, solutions: list[Solution], expected: Mapping[Cell, int]
) -> Iterator[tuple[Cell, int]]:
    """A given can make the puzzle unique only if just one of the known solutions has it."""
    if len(solutions) == 1:
        return
    known = {solution.grid for solution in solutions}
    times = Counter(given for solution in solutions for given in solution.by_cell().items())
    for solution in solutions:
        if not expected.items() <= solution.by_cell().items():
            continue
        another = oracle.other_than(solution)
        for cell, digit in solution.by_cell().items():
            if times[cell, digit] > 1:
                continue
            rival = oracle.solve([another, oracle.board.has(cell, digit)])
            if rival is None:
                yield cell, digit
            elif rival.grid not in known:
                known.add(rival.grid)
                times.update(rival.by_cell().items())
