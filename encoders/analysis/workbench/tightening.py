"""For a loose puzzle: more clues that would make it unique, or else narrow it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Literal, NamedTuple

from encoders.analysis.workbench.findings import Offer, cells_of
from encoders.engine.oracle import LongSearchError
from encoders.engine.query import Query
from encoders.errors import EncodingError
from encoders.model.cell import Cell, with_cells
from encoders.model.clues import Clue, PuzzleClues
from encoders.model.draft import Draft, ProposesClues
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules.digits.givens import Givens

# The effort for each kind of clue. Counts, unlike a clock, give the same answer on every machine.
_OFFERS = 3
_TRIALS = 24
_USEFUL_IN_A_ROUND = 4
_DEPARTURES = 48
_RIVALS = 12

_MOST_EDITS = 6
_MOST_COUNTED = 1000


def given_offer(
    puzzle: Puzzle, cell: Cell, digit: int, verdict: Literal["unique", "multiple"], count: int | None = None
) -> Offer:
    edited = replace(puzzle, rules=[*puzzle.rules, Givens({cell: digit})])
    edits = (f"add the given {digit} at {cell}",)
    return Offer(edits, (cell,), verdict, edited, count=count, given=(cell, digit))


def narrowing(query: Query, sample: Sequence[Solution], expected: Mapping[Cell, int]) -> Iterator[Offer]:
    """Where no given is enough: the one that leaves the fewest solutions, among them the expected one.

    The `sample` shows every candidate. If there are too many solutions to count, it stands in for them.
    """
    everything = None
    with query.oracle() as oracle:
        intended = oracle.solve(oracle.compiled.digit_literals(expected))
        if intended is None:
            return
        with suppress(LongSearchError):
            counted = list(islice(oracle.solutions(briefly=True), _MOST_COUNTED + 1))
            everything = counted if len(counted) <= _MOST_COUNTED else None
    known = everything or sample
    times = Counter(given for solution in known for given in solution.by_cell().items())
    candidates = Counter(cell for cell, _ in times)
    givens = intended.by_cell().items() if expected else times
    if loose := [(cell, digit) for cell, digit in givens if candidates[cell] > 1]:
        best = min(loose, key=lambda given: (times[given], -candidates[given[0]]))
        yield given_offer(query.puzzle, *best, "multiple", times[best] if everything else None)


def tightenings(query: Query, solutions: Sequence[Solution], expected: Mapping[Cell, int]) -> Iterator[Offer]:
    """Offers that leave exactly one solution, which has the expected digits. `solutions` are some of many."""
    kinds = dict.fromkeys(type(rule) for rule in query.puzzle.rules if isinstance(rule, ProposesClues))
    if not kinds:
        return
    targets = solutions
    if expected:
        intended = query.solve(expected)
        if intended is None:
            return
        targets = [intended]
    for kind in kinds:
        search = _Search(query, kind, solutions, expected)
        yield from islice(search.offers(targets), _OFFERS)


class _Trial(NamedTuple):
    """A puzzle that has the solution that is aimed at, and those of its other solutions that are known."""

    puzzle: Puzzle
    solution: Solution
    rivals: Sequence[Solution]


class _Search:
    """Looks for clues of one kind."""

    def __init__(
        self,
        query: Query,
        kind: type[ProposesClues],
        solutions: Sequence[Solution],
        expected: Mapping[Cell, int],
    ) -> None:
        self._query = query
        self._kind = kind
        self._solutions = solutions
        self._expected = expected
        self._random = Random(0)
        self._trials_left = _TRIALS
        self._present = set(_edits(PuzzleClues(query.puzzle)).values())

    def offers(self, targets: Sequence[Solution]) -> Iterator[Offer]:
        seen = set()
        for puzzle in self._unique_puzzles(targets):
            added = self._added(PuzzleClues(puzzle))
            edits = tuple(added.values())
            if len(edits) <= _MOST_EDITS and frozenset(edits) not in seen:
                seen.add(frozenset(edits))
                yield Offer(edits, cells_of(added), "unique", puzzle)

    def _added(self, clues: PuzzleClues) -> dict[Clue, str]:
        return {clue: edit for clue, edit in _edits(clues).items() if edit not in self._present}

    def _unique_puzzles(self, targets: Sequence[Solution]) -> Iterator[Puzzle]:
        for target in targets[:_TRIALS]:
            rivals = [other for other in self._solutions if other.grid != target.grid]
            yield from self._aiming_at(_Trial(self._query.puzzle, target, rivals[:_RIVALS]))
        if not self._expected:
            for puzzle in islice(self._kind.departures(self._query.puzzle), _DEPARTURES):
                if len(self._query.about(puzzle).first_solutions(2)) == 1:
                    yield puzzle

    def _aiming_at(self, best: _Trial) -> Iterator[Puzzle]:
        """Try a round of proposals. If none is enough, build on the one that leaves the fewest rivals."""
        while self._trials_left:
            draft = Draft(best.puzzle, best.solution, best.rivals[0], self._random, self._query.puzzle.rules)
            trials = []
            for puzzle in islice(self._kind.additions(draft), self._trials_left):
                self._trials_left -= 1
                if trial := self._tried(puzzle, best.solution, best.rivals):
                    trials.append(trial)
                    if not trial.rivals:
                        yield self._trimmed(trial)
                if len(trials) == _USEFUL_IN_A_ROUND:
                    break
            if not trials:
                return
            best = min(trials, key=lambda trial: len(trial.rivals))
            if not best.rivals:
                return

    def _tried(self, puzzle: Puzzle, target: Solution, rivals: Sequence[Solution]) -> _Trial | None:
        """None if the puzzle loses the target, or none of these rivals. No rivals left means unique."""
        with self._query.about(puzzle).oracle() as oracle:
            solution = oracle.solve(oracle.compiled.answer(target))
            if solution is None:
                return None
            # Testing a known grid is far cheaper than searching for one.
            left = [found for rival in rivals if (found := oracle.solve(oracle.compiled.answer(rival)))]
            if not left:
                return _Trial(puzzle, solution, list(islice(oracle.solutions(besides=[solution]), 1)))
            return _Trial(puzzle, solution, left) if len(left) < len(rivals) else None

    def _trimmed(self, unique: _Trial) -> Puzzle:
        """The puzzle without the added clues that it does not need."""
        clues = PuzzleClues(unique.puzzle)
        added = [clue for clue in self._added(clues) if clue in clues.all]
        if len(added) < 2:
            return unique.puzzle
        old = [clue for clue in clues.all if clue not in added]
        with self._query.about(unique.puzzle).oracle(clue_sets=clues.sets) as oracle:
            switches, always = oracle.on(added), [*oracle.on(old), oracle.other_than(unique.solution)]
            if oracle.admits([*always, *switches]):
                raise EncodingError("a bug: a unique puzzle has a second solution with all its clues on")
            oracle.minimise_core(switches, always)
            needed = oracle.clues_among(switches)
        if len(needed) == len(added):
            return unique.puzzle
        # Deleting a clue is not quite switching it off, so the lighter puzzle needs a proof of its own.
        lighter = self._tried(clues.keeping({*old, *needed}), unique.solution, rivals=())
        return lighter.puzzle if lighter and not lighter.rivals else unique.puzzle


def _edits(clues: PuzzleClues) -> dict[Clue, str]:
    """All that a puzzle demands, each as the edit that would bring it in."""
    edits: dict[Clue, str] = {}
    for clue_set in clues.sets:
        edits |= {part: f"require {part.name}" for part in clue_set.base_parts()}
        for clue in clue_set.clues:
            words = _without_unused_options(clue_set.in_full(clue), clue_set.rule)
            edits[clue] = f"add {with_cells(words, clue.cells)}"
    return edits


def _without_unused_options(words: str, rule: Rule) -> str:
    """A setter need not be told that a thermo is not slow."""
    for field, value in rule.field_values():
        if value is False and field.default is False:
            option = f"{field.key.replace('_', ' ')}: no"
            words = words.replace(f" ({option})", "").replace(f"({option}, ", "(").replace(f", {option}", "")
    return words
