"""What an audit finds."""

from dataclasses import dataclass, field
from typing import Any, Literal

from encoders.analysis.results import DONE, NO
from encoders.formats.native.puzzle_writer import write_toml
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution

WHOLE_PUZZLE = "the whole puzzle"

Disagreement = Literal["too tight", "too loose"]


@dataclass(frozen=True)
class AuditScope:
    """One example on one layout: how many grids were compared, and how many of them the rule accepts.

    Where rules bring layers, a grid counts once for each value of those. For a clue that was checked
    in full, each filling of its own cells counts as a grid.
    """

    layout: str
    exhaustive: bool
    grids: int
    accepted: int
    clue: str = ""
    """In the audit of a puzzle: the clue that was on trial."""


@dataclass(frozen=True)
class Fault:
    """A grid on which they disagree. An encoding that is too tight can give a false "unique"."""

    kind: Disagreement
    when: str
    puzzle: Puzzle = field(repr=False)
    solution: Solution


@dataclass(frozen=True)
class AuditResult:
    kind: str
    """The kind of rule, or "puzzle"."""
    scopes: tuple[AuditScope, ...]
    counter_example: Fault | None

    @property
    def verdict(self) -> str:
        """Besides "passed" and the faults there is "untested": no example both accepts and rejects."""
        if self.counter_example:
            return self.counter_example.kind
        return "passed" if any(0 < scope.accepted < scope.grids for scope in self.scopes) else "untested"

    @property
    def sampled(self) -> tuple[str, ...]:
        """In the audit of a puzzle: the names of the clues that were not checked in full."""
        names = [scope.clue for scope in self.scopes if scope.clue and not scope.exhaustive]
        return tuple(name for name in names if name != WHOLE_PUZZLE)

    @property
    def status(self) -> int:
        return DONE if self.verdict == "passed" else NO

    def to_json(self) -> dict[str, Any]:
        fault = self.counter_example and {
            "when": self.counter_example.when,
            "input": write_toml(self.counter_example.puzzle),
            "solution": self.counter_example.solution.to_json(),
        }
        return {
            "verdict": self.verdict,
            "scopes": list(map(vars, self.scopes)),
            "sampled": list(self.sampled),
            "counter_example": fault,
        }


def in_words(layout: Layout) -> str:
    return f"{layout}, digits {layout.digit_span}, {'with' if layout.houses else 'no'} houses"
