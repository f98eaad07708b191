"""What a rule sees when it is asked to propose clues."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from encoders.model.cell import Cell, Cells
from encoders.model.layout import KING, Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution

Kind = TypeVar("Kind", bound=Rule)

_WALKS = 400


@dataclass(frozen=True)
class Draft:
    """A puzzle that `generate` is setting, the `solution` that it should have, and a `rival` solution.

    The rival is a second solution that the puzzle still has, and that the next clue should rule out.
    Before any is known, it is the intended solution itself. `setters` are the rules that came from a
    person's draft, which must be kept.
    """

    puzzle: Puzzle
    solution: Solution
    rival: Solution
    random: Random
    setters: Sequence[Rule] = ()

    def rules(self, kind: type[Kind]) -> list[Kind]:
        return [rule for rule in self.puzzle.rules if isinstance(rule, kind)]

    def adding(self, *new: Rule, instead_of: Collection[Rule] = ()) -> Puzzle:
        return replace(
            self.puzzle, rules=[*(rule for rule in self.puzzle.rules if rule not in instead_of), *new]
        )

    def differing(self) -> list[Cell]:
        """Where the rival goes wrong, or at first everywhere, in random order."""
        cells = self.puzzle.layout.cells
        wrong = [cell for cell in cells if self.rival[cell] != self.solution[cell]] or list(cells)
        return self.random.sample(wrong, len(wrong))

    def ruling_out_rival(self, rules: Iterable[Kind]) -> Iterator[Kind]:
        """Those that hold on the solution, and not on a rival."""
        is_opening = self.rival.grid == self.solution.grid
        return (
            rule for rule in rules if rule.holds(self.solution) and (is_opening or not rule.holds(self.rival))
        )

    def walks(self, taken: Collection[Cell], can_grow: Callable[[list[int]], bool]) -> list[Cells]:
        """Random lines through free cells whose digits `can_grow` at each step, and their beginnings."""
        layout, found = self.puzzle.layout, dict[Cells, None]()
        free = {cell: None for cell in layout.cells if cell not in taken}
        nears = {cell: [near for near in layout.neighbours(cell, KING) if near in free] for cell in free}
        for start in self.random.choices(list(free), k=_WALKS) if free else ():
            line = [start]
            while len(line) < len(layout.digits) and (
                onward := [
                    c for c in nears[line[-1]] if c not in line and can_grow(self.solution.digits([*line, c]))
                ]
            ):
                straight = [cell for cell in onward if cell.distance(line[-1]) == 1]
                line.append(self.random.choice(onward + 2 * straight))
                found[tuple(line)] = None
        return sorted(found, key=len, reverse=True)


class ProposesClues(ABC):
    """A rule that `generate` can set puzzles with, and whose clues `why` can offer."""

    @classmethod
    @abstractmethod
    def propose(cls, draft: Draft) -> Iterable[Puzzle]:
        """The draft with more clues of this kind, best first. They should rule out its rival."""

    @classmethod
    def additions(cls, draft: Draft) -> Iterable[Puzzle]:
        """The proposals for `why`, which tries only the first few. The draft has a rule of this kind."""
        return cls.propose(draft)

    @classmethod
    def departures(cls, puzzle: Puzzle) -> Iterable[Puzzle]:
        """The puzzle with one more clue that leads to other solutions, for a setter who intends none yet."""
        return ()

    @classmethod
    def prerequisites(cls, layout: Layout, random: Random) -> Iterable[Rule]:
        """What a filled grid must obey before clues of this kind can be found on it."""
        return ()
