"""The answers to questions. `to_json` gives what `--json` prints, without the name."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution

DONE, NO, BAD_INPUT, UNDECIDED, INTERRUPTED = 0, 1, 2, 3, 130
"""Exit statuses."""


@dataclass(frozen=True)
class Seconds:
    encode: float
    solve: float
    total: float
    """From the puzzle's text to the answer."""


@dataclass(frozen=True, kw_only=True)
class Searched:
    """What every answer that took a search says about it."""

    puzzle: Puzzle = field(repr=False)
    backend: str
    solver: str
    encoding: str
    seconds: Seconds

    @property
    def ignored(self) -> tuple[str, ...]:
        """What the input held that might be a rule but was not applied."""
        return tuple(self.puzzle.ignored)

    def to_json(self) -> dict[str, Any]:
        return {
            "ignored": list(self.ignored),
            "backend": self.backend,
            "solver": self.solver,
            "encoding": self.encoding,
            "seconds": {part: round(seconds, 6) for part, seconds in asdict(self.seconds).items()},
        }


@dataclass(frozen=True, kw_only=True)
class CheckResult(Searched):
    """`solutions` holds none, one or two. With "unknown" it holds what was found in time."""

    verdict: Literal["none", "unique", "multiple", "unknown"]
    solutions: tuple[Solution, ...]
    over: tuple[str, ...]
    code: str | None
    warnings: tuple[str, ...]

    @property
    def status(self) -> int:
        return {"unique": DONE, "unknown": UNDECIDED}.get(self.verdict, NO)

    def to_json(self) -> dict[str, Any]:
        solutions = [solution.to_json() for solution in self.solutions]
        own = {"verdict": self.verdict, "solutions": solutions, "code": self.code}
        return own | {"warnings": list(self.warnings)} | super().to_json()


@dataclass(frozen=True, kw_only=True)
class SolveResult(Searched):
    verdict: Literal["solved", "none", "unknown"]
    solution: Solution | None

    @property
    def status(self) -> int:
        return {"solved": DONE, "none": NO, "unknown": UNDECIDED}[self.verdict]

    def to_json(self) -> dict[str, Any]:
        solutions = [self.solution.to_json()] if self.solution else []
        return {"verdict": self.verdict, "solutions": solutions} | super().to_json()


@dataclass(frozen=True, kw_only=True)
class CountResult(Searched):
    """If a limit stopped the count, `exact` is false and `count` is a lower bound."""

    count: int
    exact: bool

    @property
    def status(self) -> int:
        return DONE if self.exact else UNDECIDED

    def to_json(self) -> dict[str, Any]:
        return {"count": self.count, "exact": self.exact} | super().to_json()


@dataclass(frozen=True)
class Failure:
    """A puzzle of a collection that got no answer: it was bad input, or its worker was stopped."""

    verdict: Literal["error", "none", "unknown"]
    error: str

    @property
    def status(self) -> int:
        return {"error": BAD_INPUT, "none": NO, "unknown": UNDECIDED}[self.verdict]

    def to_json(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "error": self.error}
