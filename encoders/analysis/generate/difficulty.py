"""Setting a puzzle whose solving path has a chosen level."""

from collections.abc import Iterator
from dataclasses import replace

from encoders.analysis.generate.attempts import Setter, Unique
from encoders.analysis.steps.rating import LEVELS, level_of
from encoders.analysis.steps.walk import Walk
from encoders.errors import NoSolutionError, unknown
from encoders.model.cell import Cells

STEPS_FOR_A_LEVEL = 20_000
"""The default effort. Most attempts miss the level, and the search ends at the first that does not."""

_STEPS_FOR_A_PATH = 20
_HIGHEST_LEVEL = list(LEVELS)[-1]


class LevelSearch:
    """Givens can make a puzzle easier. One that is too easy already is given up for a new attempt."""

    def __init__(self, setter: Setter, level: str, steps: int) -> None:
        if level not in LEVELS:
            raise unknown("difficulty", level, LEVELS)
        self._setter = setter
        self._level = level
        self._steps = steps

    def puzzles(self) -> Iterator[Unique]:
        """Only puzzles of the level, each with fewer givens than the one before."""
        too_easy, too_hard = 0, 0
        while self._setter.steps < self._steps:
            met = list(self._setter.attempt())
            if not met:
                continue
            lean = met[-1]
            comparison = self._compare(lean)
            if comparison == "level":
                yield lean
                return
            if comparison == "easier":
                too_easy += 1
            elif added := self._givens_that_ease(lean):
                yield from self._without_needless(lean, added)
                return
            else:
                too_hard += 1
        raise NoSolutionError(
            f"found no {self._level} puzzle in {self._steps} steps (attempts that were too easy: {too_easy}, "
            f"too hard: {too_hard}); try more steps, another seed, or other rules or sizes"
        )

    def _givens_that_ease(self, lean: Unique) -> list[Cells] | None:
        """Add givens until the level is reached, and pass over any that would go below it."""
        added: list[Cells] = []
        for orbit in self._setter.empty_orbits(lean):
            if self._setter.steps >= self._steps:
                break
            comparison = self._compare(_adding(lean, [*added, orbit]))
            if comparison != "easier":
                added.append(orbit)
            if comparison == "level":
                return added
        return None

    def _without_needless(self, lean: Unique, added: list[Cells]) -> Iterator[Unique]:
        """The last one brought the puzzle to its level, and may have made earlier ones needless."""
        yield _adding(lean, added)
        for orbit in added[:-1]:
            others = [other for other in added if other != orbit]
            if self._compare(fewer := _adding(lean, others)) == "level":
                added = others
                yield fewer

    def _compare(self, found: Unique) -> str:
        """One of "easier", "level" and "harder". The path is followed only until that is settled."""
        costs = []
        query = self._setter.query(found.with_givens(), _STEPS_FOR_A_PATH)
        for step in Walk(query, found.solution).steps():
            if step.cost > LEVELS[self._level]:
                return "harder"
            costs.append(step.cost)
            if level_of(costs) == _HIGHEST_LEVEL:
                break
        return "level" if level_of(costs) == self._level else "easier"


def _adding(found: Unique, orbits: list[Cells]) -> Unique:
    return replace(found, givens=sorted([*found.givens, *(cell for orbit in orbits for cell in orbit)]))
