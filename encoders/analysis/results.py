"""The answers to questions. `to_json` gives what `--json` prints, without the name."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from encoders.engine.query import Seconds
from encoders.formats.drawings.legend import LegendEntry, legend
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Note, Shape
from encoders.model.solution import Solution
from encoders.model.verdict_scope import HasReading, Reading

DONE, NO, BAD_INPUT, UNDECIDED = 0, 1, 2, 3
"""Exit statuses."""

Verdict = Literal["none", "unique", "multiple", "unknown"]

MEANINGS = {
    "unique": "exactly one solution",
    "multiple": "at least two solutions",
    "none": "the puzzle has no solution",
    "solved": "this is one solution, and there may be others",
    "unknown": "time ran out, so nothing is proved",
}


@dataclass(frozen=True, kw_only=True)
class Searched(HasReading):
    """What every answer that took a search says about it. A subclass's defaults say that nothing is known."""

    puzzle: Puzzle = field(repr=False)
    backend: str
    solver: str
    encoding: str
    seconds: Seconds
    warnings: tuple[str, ...]

    @property
    def reading(self) -> Reading:
        return self.puzzle.reading

    @property
    def styles(self) -> tuple[LegendEntry, ...]:
        """The styles of drawing that have no meaning, and so are among what was `ignored`."""
        return legend(self.puzzle)

    def scoped(self, words: str) -> str:
        return self.reading.scoped(words)

    def _picture(self, solution: Solution | None, *more: Shape) -> str:
        from encoders.render.pictures import svg

        return svg.write(self.puzzle, solution, more)

    def to_json(self) -> dict[str, Any]:
        return {
            "warnings": list(self.warnings),
            **self.reading.to_json(),
            "styles": [style.to_json() for style in self.styles],
            "backend": self.backend,
            "solver": self.solver,
            "encoding": self.encoding,
            "seconds": {part: round(seconds, 6) for part, seconds in asdict(self.seconds).items()},
        }

    @classmethod
    def blank_json(cls) -> dict[str, Any]:
        """The same keys, for a search that was stopped before it could report anything."""
        unnamed: dict[str, Any] = dict.fromkeys(["backend", "solver", "encoding"])
        blank = cls(puzzle=Puzzle(Layout(1)), seconds=Seconds(0, 0, 0), warnings=(), **unnamed)
        return blank.to_json() | {"seconds": dict.fromkeys(asdict(blank.seconds))}


@dataclass(frozen=True, kw_only=True)
class CheckResult(Searched):
    """`solutions` holds none, one or two. With "unknown" it holds what was found in time."""

    verdict: Verdict = "unknown"
    solutions: tuple[Solution, ...] = ()
    over: tuple[str, ...] = ()
    code: str | None = None

    @property
    def statement(self) -> str:
        """The verdict in words, with its scope."""
        over = f", counting {' and '.join(self.over)}" if self.over and self.solutions else ""
        return self.scoped(f"{self.verdict}: {MEANINGS[self.verdict]}{over}")

    @property
    def agrees(self) -> bool | None:
        """Whether the verdict bears out the solution that the setter stored, if there is one to compare."""
        stated = self.puzzle.solution
        if not stated or self.verdict == "unknown":
            return None
        is_found = any(
            all(found[cell] == digit for cell, digit in stated.items()) for found in self.solutions
        )
        return None if self.verdict == "multiple" and not is_found else is_found

    def _repr_svg_(self) -> str:
        return self._picture(next(iter(self.solutions), None), Note(self.statement))

    @property
    def status(self) -> int:
        return {"unique": DONE, "unknown": UNDECIDED}.get(self.verdict, NO)

    def to_json(self) -> dict[str, Any]:
        solutions = [solution.to_json() for solution in self.solutions]
        own = {"verdict": self.verdict, "solutions": solutions, "code": self.code, "agrees": self.agrees}
        return own | super().to_json()


@dataclass(frozen=True, kw_only=True)
class SolveResult(Searched):
    verdict: Literal["solved", "none", "unknown"] = "unknown"
    solution: Solution | None = None

    @property
    def statement(self) -> str:
        return self.scoped(f"{self.verdict}: {MEANINGS[self.verdict]}")

    def _repr_svg_(self) -> str:
        return self._picture(self.solution, Note(self.statement))

    @property
    def status(self) -> int:
        return {"solved": DONE, "none": NO, "unknown": UNDECIDED}[self.verdict]

    def to_json(self) -> dict[str, Any]:
        solutions = [self.solution.to_json()] if self.solution else []
        return {"verdict": self.verdict, "solutions": solutions} | super().to_json()


@dataclass(frozen=True, kw_only=True)
class CountResult(Searched):
    """If a limit stopped the count, `exact` is false and `count` is a lower bound."""

    count: int = 0
    exact: bool = False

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
