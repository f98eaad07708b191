"""Setting new puzzles, in which the rules do the work and givens only fill the gaps."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, Unpack

from encoders.analysis.batch import attempt, run_calls
from encoders.analysis.datasets.prompt import prompt_of
from encoders.analysis.generate.attempts import Setter
from encoders.analysis.generate.difficulty import STEPS_FOR_A_LEVEL, LevelSearch
from encoders.analysis.results import DONE, Failure
from encoders.analysis.solving.uniqueness import check
from encoders.analysis.steps.path import path_of
from encoders.analysis.steps.step import Step
from encoders.engine.query import Query
from encoders.engine.settings import Options, Settings
from encoders.errors import EncodingError, InputError, OutOfTimeError
from encoders.formats.loading import Source
from encoders.formats.native.puzzle_writer import write_toml
from encoders.model.clues import PuzzleClues
from encoders.model.draft import ProposesClues
from encoders.model.fields import canonical
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules import registry
from encoders.rules.in_prose import paragraphs

STEPS = 1200
"""The default effort. A step is one proposal weighed, or one given tried without."""

_OTHER_NAMES: dict[str, list[str]] = {"classic": [], "kropki": ["white-dot", "black-dot"]}


@dataclass(frozen=True)
class Generated:
    """A puzzle that the checker has found unique.

    If the time limit `cut_short` the search, it may hold needless givens, and its seed will not repeat it.
    `rating`, `level` and `steps` are those of its solving path, if that was asked for and found in time.
    A puzzle that was set for a difficulty always has its `level`.
    """

    puzzle: Puzzle
    solution: Solution = field(repr=False)
    seed: int
    givens: int
    cut_short: bool
    level: str | None = None
    rating: float | None = None
    steps: tuple[Step, ...] | None = field(default=None, repr=False)

    status = DONE

    @property
    def text(self) -> str:
        """The puzzle file."""
        return write_toml(self.puzzle)

    @property
    def prompt(self) -> str:
        """The whole puzzle in words, and how to write the answer."""
        return prompt_of(self.puzzle)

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
            "prompt": self.prompt,
            "rating": self.rating,
            "level": self.level,
            "steps": None if self.steps is None else [step.to_json() for step in self.steps],
        }


def generate(
    rule: str | Sequence[str] = "classic",
    *,
    size: int = 9,
    draft: Source | None = None,
    seed: int = 0,
    steps: int | None = None,
    difficulty: str | None = None,
    symmetry: str | None = None,
    rate: bool = False,
    **options: Unpack[Options],
) -> Generated:
    """A new unique puzzle with no needless given. The same arguments give the same puzzle.

    Attempts go on until one needs no givens or `steps` are spent, and the one with the fewest is kept.
    A `draft` sets the size and keeps all its clues, and only gains more.

    With a `difficulty`, the first puzzle of that level is kept, with any givens that the level needs.
    If none is found, that is a `NoSolutionError`. The givens form a pattern with the `symmetry`.
    `rate` also finds the solving path, within the same `timeout`.
    """
    settings = Settings(**options)
    names = list(dict.fromkeys(map(canonical, [rule] if isinstance(rule, str) else rule)))
    kinds = [_proposer(kind) for name in names for kind in _OTHER_NAMES.get(name, [name])]
    difficulty = None if difficulty is None else canonical(difficulty)
    symmetry = None if symmetry is None else canonical(symmetry)
    wishes = [wish for wish in (difficulty, symmetry) if wish]
    title = ", ".join([f"{' and '.join(names).capitalize()} {size}x{size}", *wishes, f"seed {seed}"])
    start = Puzzle(Layout(size), title=title) if draft is None else replace(settings, strict=True).load(draft)
    # With the bare seed, puzzles of different sorts would share a grid and give away each other's answers.
    random = Random(f"{seed} {' '.join([*names, *wishes])}")
    setter = Setter(start, kinds, random, settings, is_new=draft is None, symmetry=symmetry)
    if difficulty is None:
        puzzles = setter.unique_puzzles(steps or STEPS)
    else:
        puzzles = LevelSearch(setter, difficulty, steps or STEPS_FOR_A_LEVEL).puzzles()
    best, cut_short = None, True
    with suppress(OutOfTimeError):
        for found in puzzles:
            if best is None or len(found.givens) < len(best.givens):
                best = found
        cut_short = False
    if best is None:
        raise OutOfTimeError(f"time ran out before any {difficulty or 'unique'} puzzle was found")
    puzzle = best.with_givens()
    confirmed = check(puzzle)
    if confirmed.verdict != "unique":
        raise EncodingError(f"a bug: the generated puzzle's verdict is {confirmed.verdict}")
    made = Generated(puzzle, confirmed.solutions[0], seed, len(best.givens), cut_short, difficulty)
    return _rated(made, setter.query(puzzle)) if rate and not cut_short else made


def _rated(made: Generated, query: Query) -> Generated:
    """Part of a path has no rating, so if time runs out, the puzzle stays as it is."""
    path = path_of(query)
    if not path.complete:
        return made
    if made.level not in (None, path.level):
        raise EncodingError(f"a bug: the puzzle was set as {made.level}, but its path is {path.level}")
    return replace(made, level=path.level, rating=path.rating, steps=path.steps)


def generate_many(
    seeds: Iterable[int], *, jobs: int = 1, cluster: str | None = None, **options: Any
) -> Iterator[tuple[int, Generated | Failure]]:
    """`generate` for each seed, in `jobs` other processes or on a Dask `cluster`."""
    calls = ((seed, partial(attempt, generate, seed=seed, **options)) for seed in seeds)
    return run_calls(calls, None, jobs, cluster)


def _proposer(name: str) -> type[ProposesClues]:
    kind = registry.find(name)
    if not issubclass(kind, ProposesClues) or registry.implied(name, {}):
        able = ", ".join(each.kind for each in registry.kinds().values() if issubclass(each, ProposesClues))
        raise InputError(f"{name} cannot propose clues; choose from classic, kropki, {able}")
    return kind
