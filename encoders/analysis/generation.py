"""Setting new puzzles, in which the rules do the work and givens only fill the gaps."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from random import Random
from typing import Any, Unpack

from encoders.analysis.batch import attempt, run_calls
from encoders.analysis.random_grid import random_solution
from encoders.analysis.results import DONE, Failure
from encoders.analysis.uniqueness import check
from encoders.core.deadline import Deadline
from encoders.engine.query import Query
from encoders.engine.settings import Options, Settings
from encoders.errors import EncodingError, InputError, NoSolutionError, OutOfTimeError
from encoders.formats.puzzle_writer import write_toml
from encoders.formats.reading import Source
from encoders.model.cell import Cell
from encoders.model.clues import PuzzleClues
from encoders.model.draft import Draft, ProposesClues
from encoders.model.fields import canonical
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules import registry
from encoders.rules.givens import Givens
from encoders.rules.in_prose import paragraphs

STEPS = 1200
"""The default effort. A step is one proposal weighed, or one given tried without."""

_PROPOSALS_FOR_EACH_RIVAL = 20
_RIVALS_FOR_EACH_CELL = 2
_OTHER_NAMES: dict[str, list[str]] = {"classic": [], "kropki": ["white-dot", "black-dot"]}


@dataclass(frozen=True)
class Generated:
    """A puzzle that the checker has found unique.

    If the time limit `cut_short` the search, it may hold needless givens, and its seed will not repeat it.
    """

    puzzle: Puzzle
    solution: Solution = field(repr=False)
    seed: int
    givens: int
    cut_short: bool

    status = DONE

    @property
    def text(self) -> str:
        """The puzzle file."""
        return write_toml(self.puzzle)

    def to_json(self) -> dict[str, Any]:
        return {
            "input": self.text,
            "rules": [f"{heading}: {words}" for heading, words in paragraphs(self.puzzle).items()],
            "clues": [
                clue.to_json() | {"clue": clue_set.in_full(clue)}
                for clue_set in PuzzleClues(self.puzzle).sets
                for clue in clue_set.clues
            ],
            "solution": self.solution.to_json(),
            "seed": self.seed,
            "givens": self.givens,
            "cut_short": self.cut_short,
        }


def generate(
    rule: str | Sequence[str] = "classic",
    *,
    size: int = 9,
    draft: Source | None = None,
    seed: int = 0,
    steps: int | None = None,
    **options: Unpack[Options],
) -> Generated:
    """A new unique puzzle with no needless given. The same arguments give the same puzzle.

    Attempts go on until one needs no givens or `steps` are spent, and the one with the fewest is kept.
    A `draft` sets the size and keeps all its clues, and only gains more.
    """
    settings = Settings(**options)
    names = list(dict.fromkeys(map(canonical, [rule] if isinstance(rule, str) else rule)))
    kinds = [_proposer(kind) for name in names for kind in _OTHER_NAMES.get(name, [name])]
    title = f"{' and '.join(names).capitalize()} {size}x{size}, seed {seed}"
    start = Puzzle(Layout(size), title=title) if draft is None else replace(settings, strict=True).load(draft)
    # With the bare seed, puzzles of different rules would share a grid and give away each other's answers.
    random = Random(f"{seed} {' '.join(names)}")
    setter = _Setter(start, kinds, random, settings, is_new=draft is None)
    best, cut_short = None, True
    with suppress(OutOfTimeError):
        for found in setter.unique_puzzles(steps or STEPS):
            if best is None or len(found.givens) < len(best.givens):
                best = found
        cut_short = False
    if best is None:
        raise OutOfTimeError("time ran out before any unique puzzle was found")
    puzzle = _with_givens(best.puzzle, {cell: best.solution[cell] for cell in best.givens})
    confirmed = check(puzzle)
    if confirmed.verdict != "unique":
        raise EncodingError(f"a bug: the generated puzzle's verdict is {confirmed.verdict}")
    return Generated(puzzle, confirmed.solutions[0], seed, len(best.givens), cut_short)


def generate_many(
    seeds: Iterable[int], *, jobs: int = 1, cluster: str | None = None, **options: Any
) -> Iterator[tuple[int, Generated | Failure]]:
    """`generate` for each seed, in `jobs` other processes or on a Dask `cluster`."""
    calls = ((seed, partial(attempt, generate, seed=seed, **options)) for seed in seeds)
    return run_calls(calls, None, jobs, cluster)


def _with_givens(puzzle: Puzzle, digits: dict[Cell, int]) -> Puzzle:
    rules = list(puzzle.rules)
    if rules and isinstance(first := rules[0], Givens) and not first.rule_id:
        digits, rules = {**first.digits, **digits}, rules[1:]
    return replace(puzzle, rules=[*([Givens(digits)] if digits else []), *rules])


def _proposer(name: str) -> type[ProposesClues]:
    kind = registry.find(name)
    if not issubclass(kind, ProposesClues):
        able = ", ".join(each.kind for each in registry.kinds().values() if issubclass(each, ProposesClues))
        raise InputError(f"{name} cannot propose clues; choose from classic, kropki, {able}")
    return kind


@dataclass(frozen=True)
class _Unique:
    """A puzzle that has only this solution once these cells are given."""

    puzzle: Puzzle
    solution: Solution
    givens: Sequence[Cell]


class _Setter:
    def __init__(
        self,
        start: Puzzle,
        kinds: Sequence[type[ProposesClues]],
        random: Random,
        settings: Settings,
        is_new: bool,
    ) -> None:
        self._is_new = is_new
        self._start = start
        self._kinds = kinds
        self._random = random
        self._settings = settings
        self._deadline: Deadline = settings.start_clock()
        self._steps = 0

    def unique_puzzles(self, steps: int) -> Iterator[_Unique]:
        """Every unique puzzle met on the way, so that there is one to show whenever time runs out."""
        found = None
        while self._steps < steps:
            self._steps += 1
            for found in self._attempt():
                yield found
            if found and not (found.givens and self._kinds):
                return
        if not found:
            raise NoSolutionError(f"found no {self._start.layout} grid on which these rules can hold")

    def _attempt(self) -> Iterator[_Unique]:
        """Draw a solution, add clues until no other is left, and then take away the needless givens."""
        draft = self._new_draft()
        if draft is None:
            return
        cells = self._start.layout.cells
        yield _Unique(draft.puzzle, draft.solution, cells)
        if not self._kinds:
            yield from self._without_needless(draft, cells)
            return
        givens: list[Cell] = []
        # A proposal may undo an earlier one, so at some point only givens are sure to make progress.
        rivals_to_try = _RIVALS_FOR_EACH_CELL * len(cells)
        while rival := self._rival(draft, givens):
            draft = replace(draft, rival=rival)
            kinds = self._random.sample(self._kinds, len(self._kinds))
            better = self._improved(draft, kinds) if rivals_to_try > 0 else None
            rivals_to_try -= 1
            if better:
                draft = better
            else:
                givens.append(self._random.choice([c for c in cells if rival[c] != draft.solution[c]]))
        yield from self._without_needless(draft, givens)

    def _new_draft(self) -> Draft | None:
        """A random solution and, in a new puzzle, a first clue of each kind."""
        start, random = self._start, self._random
        present: set[type] = {type(rule) for rule in start.rules}
        prerequisites = [
            rule
            for kind in self._kinds
            if kind not in present
            for rule in kind.prerequisites(start.layout, random)
        ]
        intended = [Givens(start.solution)] if start.solution else []
        loose = replace(start, rules=[*start.rules, *prerequisites, *intended])
        solution = random_solution(loose, random, self._settings, self._deadline)
        if solution is None and not prerequisites:
            raise NoSolutionError(
                "the draft has no solution, or not its stated one; `why` says what is wrong"
            )
        if solution is None:
            return None
        draft = Draft(start, solution, solution, random, start.rules)
        if self._is_new:
            for kind in self._kinds:
                if not (opened := self._improved(draft, [kind])):
                    return None
                draft = opened
        return draft

    def _query(self, puzzle: Puzzle) -> Query:
        self._steps += 1
        return Query(puzzle, self._settings, self._deadline)

    def _improved(self, draft: Draft, kinds: Sequence[type[ProposesClues]]) -> Draft | None:
        """The first proposal that keeps the solution and, if there is a rival yet, rules that out."""
        has_rival = draft.rival.grid != draft.solution.grid
        for kind in kinds:
            for puzzle in islice(kind.propose(draft), _PROPOSALS_FOR_EACH_RIVAL):
                with self._query(puzzle).oracle() as oracle:
                    solution = oracle.solve(oracle.compiled.answer(draft.solution))
                    if solution and not (has_rival and oracle.admits(oracle.compiled.answer(draft.rival))):
                        return replace(draft, puzzle=puzzle, solution=solution)
        return None

    def _rival(self, draft: Draft, givens: Sequence[Cell]) -> Solution | None:
        with self._query(draft.puzzle).oracle(
            pinned={cell: draft.solution[cell] for cell in givens}
        ) as oracle:
            oracle.compiled.block(draft.solution)
            return oracle.solve()

    def _without_needless(self, draft: Draft, cells: Sequence[Cell]) -> Iterator[_Unique]:
        """Try without each given in turn. One that is needed now is needed in any subset too."""
        yield _Unique(draft.puzzle, draft.solution, cells)
        with self._query(draft.puzzle).oracle() as oracle:
            oracle.compiled.block(draft.solution)
            givens = {cell: oracle.board.has(cell, draft.solution[cell]) for cell in cells}
            for cell in self._random.sample(cells, len(cells)):
                self._steps += 1
                if not oracle.admits([lit for other, lit in givens.items() if other != cell]):
                    del givens[cell]
                    yield _Unique(draft.puzzle, draft.solution, list(givens))
