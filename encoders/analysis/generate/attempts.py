"""One attempt after another at a unique puzzle: draw a solution, add clues, and take away givens."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from encoders.analysis.random_grid import random_solution
from encoders.core.deadline import Deadline
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.errors import InputError, NoSolutionError, unknown
from encoders.model.cell import Cell, Cells
from encoders.model.draft import Draft, ProposesClues
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.digits.givens import Givens, given_digits

_PROPOSALS_FOR_EACH_RIVAL = 20
_RIVALS_FOR_EACH_CELL = 2

_IMAGES: dict[str, Callable[[Cell, Layout], Cell]] = {
    "half-turn": lambda cell, grid: Cell(grid.height + 1 - cell.row, grid.width + 1 - cell.column),
    "quarter-turn": lambda cell, grid: Cell(cell.column, grid.height + 1 - cell.row),
    "mirror": lambda cell, grid: Cell(cell.row, grid.width + 1 - cell.column),
    "flip": lambda cell, grid: Cell(grid.height + 1 - cell.row, cell.column),
    "diagonal": lambda cell, grid: Cell(cell.column, cell.row),
    "anti-diagonal": lambda cell, grid: Cell(grid.width + 1 - cell.column, grid.height + 1 - cell.row),
}
"""The patterns that the givens of a new puzzle can form."""


@dataclass(frozen=True)
class Unique:
    """A puzzle that has only this solution once these cells are given."""

    puzzle: Puzzle
    solution: Solution
    givens: Sequence[Cell]

    def with_givens(self) -> Puzzle:
        digits = {cell: self.solution[cell] for cell in self.givens}
        rules = list(self.puzzle.rules)
        if rules and isinstance(first := rules[0], Givens) and not first.rule_id:
            digits, rules = {**first.digits, **digits}, rules[1:]
        return replace(self.puzzle, rules=[*([Givens(digits)] if digits else []), *rules])


class Setter:
    def __init__(
        self,
        start: Puzzle,
        kinds: Sequence[type[ProposesClues]],
        random: Random,
        settings: Settings,
        is_new: bool,
        symmetry: str | None,
    ) -> None:
        self._is_new = is_new
        self._start = start
        self._kinds = kinds
        self._random = random
        self._settings = settings
        self._deadline: Deadline = settings.start_clock()
        self._orbits = orbits(start.layout, symmetry)
        self._given = given_digits(start)
        paired = self._orbits_of(cell for cell in self._given if cell in self._orbits)
        self._images = [cell for orbit in paired for cell in orbit if cell not in self._given]
        """The cells that must be given to make a draft's own givens symmetric."""
        self.steps = 0
        """The effort so far."""

    def unique_puzzles(self, steps: int) -> Iterator[Unique]:
        """Every unique puzzle met on the way, so that there is one to show whenever time runs out."""
        found = None
        while self.steps < steps:
            for found in self.attempt():
                yield found
            if found and not (found.givens and self._kinds):
                return
        if not found:
            raise NoSolutionError(f"found no {self._start.layout} grid on which these rules can hold")

    def attempt(self) -> Iterator[Unique]:
        """Draw a solution, add clues until no other is left, and then take away the needless givens."""
        self.steps += 1
        draft = self._new_draft()
        if draft is None:
            return
        cells = self._start.layout.cells
        yield Unique(draft.puzzle, draft.solution, cells)
        if not self._kinds:
            yield from self._without_needless(draft, cells)
            return
        givens = list(self._images)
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
                wrong = [cell for cell in cells if rival[cell] != draft.solution[cell]]
                givens += self._orbits[self._random.choice(wrong)]
        yield from self._without_needless(draft, givens)

    def empty_orbits(self, found: Unique) -> list[Cells]:
        """The sets of cells that could still be given, in random order."""
        filled = {*self._given, *found.givens}
        empty = self._orbits_of(cell for cell in self._orbits if cell not in filled)
        return self._random.sample(empty, len(empty))

    def _orbits_of(self, cells: Iterable[Cell]) -> list[Cells]:
        return list(dict.fromkeys(self._orbits[cell] for cell in cells))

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
        solution = random_solution(self.query(loose, steps=0), random)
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

    def query(self, puzzle: Puzzle, steps: int = 1) -> Query:
        """A question under the time limit, which counts as so many steps."""
        self.steps += steps
        return Query(puzzle, self._settings, self._deadline)

    def _improved(self, draft: Draft, kinds: Sequence[type[ProposesClues]]) -> Draft | None:
        """The first proposal that keeps the solution and, if there is a rival yet, rules that out."""
        has_rival = draft.rival.grid != draft.solution.grid
        for kind in kinds:
            for puzzle in islice(kind.propose(draft), _PROPOSALS_FOR_EACH_RIVAL):
                with self.query(puzzle).oracle() as oracle:
                    solution = oracle.solve(oracle.compiled.answer(draft.solution))
                    if solution and not (has_rival and oracle.admits(oracle.compiled.answer(draft.rival))):
                        return replace(draft, puzzle=puzzle, solution=solution)
        return None

    def _rival(self, draft: Draft, givens: Sequence[Cell]) -> Solution | None:
        with self.query(draft.puzzle).oracle(
            pinned={cell: draft.solution[cell] for cell in givens}
        ) as oracle:
            return oracle.rival(draft.solution)

    def _without_needless(self, draft: Draft, cells: Sequence[Cell]) -> Iterator[Unique]:
        """Try without each given in turn. One that is needed now is needed in any subset too."""
        yield Unique(draft.puzzle, draft.solution, cells)
        with self.query(draft.puzzle).oracle() as oracle:
            oracle.compiled.block(draft.solution)
            givens = {cell: oracle.board.has(cell, draft.solution[cell]) for cell in cells}
            to_try = self._orbits_of(cells)
            for orbit in self._random.sample(to_try, len(to_try)):
                self.steps += 1
                spare = [cell for cell in orbit if cell not in self._images]
                if spare and not oracle.admits([lit for other, lit in givens.items() if other not in spare]):
                    givens = {other: lit for other, lit in givens.items() if other not in spare}
                    yield Unique(draft.puzzle, draft.solution, list(givens))


def orbits(layout: Layout, symmetry: str | None) -> dict[Cell, Cells]:
    """For each cell, the cells that are given together with it: itself and its images, in reading order."""
    if symmetry is None:
        return {cell: (cell,) for cell in layout.cells}
    if symmetry not in _IMAGES:
        raise unknown("symmetry", symmetry, _IMAGES)
    found = {}
    for cell in layout.cells:
        orbit = [cell]
        while (image := _IMAGES[symmetry](orbit[-1], layout)) != cell:
            if image not in layout:
                raise InputError(
                    f"the symmetry {symmetry} does not fit: it takes {cell} off the {layout} grid"
                )
            orbit.append(image)
        found[cell] = tuple(sorted(orbit))
    return found
