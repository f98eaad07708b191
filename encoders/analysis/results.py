"""The answers to questions. `to_json` gives what `--json` prints, without the name."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from encoders.engine.query import Seconds
from encoders.formats.legend import LegendEntry, legend
from encoders.internal import internal
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Note
from encoders.model.solution import Solution
from encoders.model.styles import Guess

DONE, NO, BAD_INPUT, UNDECIDED = 0, 1, 2, 3
"""Exit statuses."""

MEANINGS = {
    "unique": "exactly one solution",
    "multiple": "at least two solutions",
    "none": "the puzzle has no solution",
    "solved": "this is one solution, and there may be others",
    "unknown": "time ran out, so nothing is proved",
}


def scoped(words: str, *, unread: Sequence[str], ignored: Sequence[str] = ()) -> str:
    """A verdict holds only for the rules that were read, and says so if there may be others."""
    if gaps := _gaps(unread, ignored):
        return "; ".join([f"{words}, under the rules that were read", *gaps])
    return words


def _scoped_by_a_guess(words: str, puzzle: Puzzle) -> str:
    """One line must hold all of it, since a puzzle of a collection gets no more."""
    guesses = ", ".join(map(str, puzzle.guessed)) or "no further rule"
    gaps = _gaps(puzzle.unread, puzzle.ignored_summary)
    if puzzle.styles:
        gaps.append(f"no meaning for: {', '.join(style.name for style in puzzle.styles)}")
    return "; ".join([f"{words}, under a guess at the rules: {guesses}", *gaps])


def _gaps(unread: Sequence[str], ignored: Sequence[str]) -> list[str]:
    gaps = []
    if ignored:
        gaps.append(f"not applied: {', '.join(ignored)}")
    if unread:
        noun = "sentence" if len(unread) == 1 else "sentences"
        gaps.append(f"not read: {len(unread)} {noun} of prose")
    return gaps


@dataclass(frozen=True, kw_only=True)
class Searched:
    """What every answer that took a search says about it."""

    puzzle: Puzzle = field(repr=False)
    backend: str
    solver: str
    encoding: str
    seconds: Seconds
    warnings: tuple[str, ...]

    @property
    def ignored(self) -> tuple[str, ...]:
        """What the input held that might be a rule but was not applied."""
        return self.puzzle.ignored_summary

    @property
    def unread(self) -> tuple[str, ...]:
        """The sentences of the puzzle's prose that were not interpreted."""
        return self.puzzle.unread

    @property
    def guessed(self) -> tuple[Guess, ...]:
        """What a guess took for what."""
        return tuple(self.puzzle.guessed)

    @property
    def styles(self) -> tuple[LegendEntry, ...]:
        """The styles of drawing that have no meaning, and so are among what was `ignored`."""
        return legend(self.puzzle)

    @internal
    def scoped(self, words: str) -> str:
        if self.puzzle.rests_on_a_guess:
            return _scoped_by_a_guess(words, self.puzzle)
        return scoped(words, unread=self.unread, ignored=self.ignored)

    def _picture(self, solution: Solution | None, caption: str) -> str:
        from encoders.render import svg

        return svg.write(self.puzzle, solution, [Note(caption)])

    def to_json(self) -> dict[str, Any]:
        return {
            "warnings": list(self.warnings),
            "ignored": list(self.ignored),
            "unread": list(self.unread),
            "guessed": [guess.to_json() for guess in self.guessed],
            "styles": [style.to_json() for style in self.styles],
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
        return self._picture(next(iter(self.solutions), None), self.statement)

    @property
    def status(self) -> int:
        return {"unique": DONE, "unknown": UNDECIDED}.get(self.verdict, NO)

    def to_json(self) -> dict[str, Any]:
        solutions = [solution.to_json() for solution in self.solutions]
        own = {"verdict": self.verdict, "solutions": solutions, "code": self.code, "agrees": self.agrees}
        return own | super().to_json()


@dataclass(frozen=True, kw_only=True)
class SolveResult(Searched):
    verdict: Literal["solved", "none", "unknown"]
    solution: Solution | None

    @property
    def statement(self) -> str:
        return self.scoped(f"{self.verdict}: {MEANINGS[self.verdict]}")

    def _repr_svg_(self) -> str:
        return self._picture(self.solution, self.statement)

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
