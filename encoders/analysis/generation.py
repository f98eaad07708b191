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
from encoders.engine.compiled import Compiled
from encoders.engine.settings import Options, Settings
from encoders.errors import EncodingError, InputError, NoSolutionError, OutOfTimeError
from encoders.formats.puzzle_writer import write_toml
from encoders.formats.reading import Source
from encoders.model.cell import Cell
from encoders.model.draft import Draft
from encoders.model.fields import canonical
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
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
        layout = self.puzzle.layout
        return {
            "input": self.text,
            "rules": [f"{heading}: {words}" for heading, words in paragraphs(self.puzzle).items()],
            "clues": [
                clue.to_json() | {"clue": rule.clue_in_full(clue, layout)}
                for rule in self.puzzle.rules
                for clue in rule.clues(layout)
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
    if rules and isinstance(first := rules[0], Givens):
        digits, rules = {**first.digits, **digits}, rules[1:]
    return replace(puzzle, rules=[*([Givens(digits)] if digits else []), *rules])


def _proposer(name: str) -> type[Rule]:
    if not (kind := registry.find(name)).can_propose():
        able = ", ".join(each.kind for each in registry.kinds().values() if each.can_propose())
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
        self, start: Puzzle, kinds: Sequence[type[Rule]], random: Random, settings: Settings, is_new: bool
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
        layout, random = self._start.layout, self._random
        present = {type(rule) for rule in self._start.rules}
        loosest = [
            rule for kind in self._kinds if kind not in present for rule in kind.loosest(layout, random)
        ]
        intended = [Givens(self._start.solution)] if self._start.solution else []
        loose = replace(self._start, rules=[*self._start.rules, *loosest, *intended])
        solution = random_solution(loose, random, self._settings, self._deadline)
        if solution is None and not loosest:
            raise NoSolutionError(
                "the draft has no solution, or not its stated one; `why` says what is wrong"
            )
        if solution is None:
            return
        draft = Draft(self._start, solution, solution, random, self._start.rules)
        for kind in self._kinds if self._is_new else ():
            if not (opened := self._improved(draft, kind)):
                return
            draft = opened
        yield _Unique(draft.puzzle, draft.solution, layout.cells)
        needed: list[Cell] = []
        # A proposal may undo an earlier one, so at some point only givens are sure to make progress.
        patience = iter(range(_RIVALS_FOR_EACH_CELL * len(layout.cells)))
        while self._kinds and (rival := self._rival(draft, needed)):
            draft = replace(draft, rival=rival)
            improved = (self._improved(draft, kind) for kind in random.sample(self._kinds, len(self._kinds)))
            if next(patience, None) is not None and (better := next(filter(None, improved), None)):
                draft = better
            else:
                needed.append(random.choice([cell for cell in layout.cells if rival[cell] != solution[cell]]))
        yield from self._without_needless(draft, needed if self._kinds else layout.cells)

    def _compiled(self, puzzle: Puzzle) -> Compiled:
        self._steps += 1
        return Compiled(
            puzzle, self._settings.configuration().new_formula(self._deadline), self._settings.presolve
        )

    def _improved(self, draft: Draft, kind: type[Rule]) -> Draft | None:
        """The first proposal that keeps the solution and, if there is a rival yet, breaks that."""
        for puzzle in islice(kind.propose(draft), _PROPOSALS_FOR_EACH_RIVAL):
            compiled = self._compiled(puzzle)
            with self._settings.configuration().new_solver(compiled.formula) as solver:
                if not (model := solver.solve(compiled.answer(draft.solution))):
                    continue
                if draft.rival.grid == draft.solution.grid or not solver.solve(compiled.answer(draft.rival)):
                    return replace(draft, puzzle=puzzle, solution=compiled.read(model))
        return None

    def _rival(self, draft: Draft, givens: Sequence[Cell]) -> Solution | None:
        compiled = self._compiled(draft.puzzle)
        compiled.pin({cell: draft.solution[cell] for cell in givens})
        compiled.block(draft.solution)
        with self._settings.configuration().new_solver(compiled.formula) as solver:
            return compiled.read(model) if (model := solver.solve()) else None

    def _without_needless(self, draft: Draft, cells: Sequence[Cell]) -> Iterator[_Unique]:
        """Try without each given in turn. One that is needed now is needed in any subset too."""
        yield _Unique(draft.puzzle, draft.solution, cells)
        compiled = self._compiled(draft.puzzle)
        compiled.block(draft.solution)
        givens = {cell: compiled.board.has(cell, draft.solution[cell]) for cell in cells}
        with self._settings.configuration().new_solver(compiled.formula) as solver:
            for cell in self._random.sample(cells, len(cells)):
                self._steps += 1
                if not solver.solve([lit for other, lit in givens.items() if other != cell]):
                    del givens[cell]
                    yield _Unique(draft.puzzle, draft.solution, list(givens))
