"""What a rule sees when it is asked to propose clues."""

from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution

Kind = TypeVar("Kind", bound=Rule)


@dataclass(frozen=True)
class Draft:
    """A puzzle that is being set, the solution it should have, and a `rival` that it should not."""

    puzzle: Puzzle
    solution: Solution
    rival: Solution
    random: Random

    def rules(self, kind: type[Kind]) -> list[Kind]:
        return [rule for rule in self.puzzle.rules if isinstance(rule, kind)]

    def adding(self, new: Rule, instead_of: Rule | None = None) -> Puzzle:
        return replace(
            self.puzzle, rules=[*(rule for rule in self.puzzle.rules if rule is not instead_of), new]
        )
