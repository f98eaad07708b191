"""Listing a puzzle's answers, one blocking clause at a time."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, Self

from encoders.analysis.compiled import Compiled, collector_paused
from encoders.analysis.options import Settings
from encoders.analysis.results import Seconds
from encoders.core.deadline import Deadline
from encoders.errors import EncodingError, InputError, quoted
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution


class Search:
    """The different answers to a puzzle, with the digits `pinned`. Use it in a `with` block.

    It ends only when no further answer is proved to exist. A time-out raises `OutOfTimeError`.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        settings: Settings,
        deadline: Deadline,
        over: Sequence[str] = (),
        pinned: Mapping[Cell, int] | None = None,
    ) -> None:
        self._choice = settings.choice()
        self._solver_name = self._choice.solver
        self._puzzle = puzzle
        self._deadline = deadline
        self._encode_seconds: float | None = None
        self._began = deadline.elapsed
        self._resources = ExitStack()
        self._answers = self._find(settings, over, pinned or {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._answers.close()
        self._resources.close()

    def __iter__(self) -> Iterator[Solution]:
        return self._answers

    def account(self, *warnings: str) -> dict[str, Any]:
        """The fields of `Searched`."""
        total = self._deadline.elapsed
        encode = total - self._began if self._encode_seconds is None else self._encode_seconds
        return {
            "puzzle": self._puzzle,
            "warnings": (*self._puzzle.warnings, *warnings),
            "backend": self._choice.backend,
            "solver": self._solver_name,
            "encoding": self._choice.encoding,
            "seconds": Seconds(encode, total - self._began - encode, total),
        }

    def _find(
        self, settings: Settings, over: Sequence[str], pinned: Mapping[Cell, int]
    ) -> Generator[Solution, None, None]:
        # The formula is freed before the collector runs again, which then never has to look through it.
        self._resources.enter_context(collector_paused())
        formula = self._choice.new_formula(self._deadline)
        self._resources.callback(formula.discard)
        compiled = Compiled(self._puzzle, formula, settings.presolve, over)
        compiled.pin(pinned)
        self._encode_seconds = self._deadline.elapsed - self._began
        solver = self._resources.enter_context(self._choice.new_solver(formula))
        previous = None
        while True:
            try:
                model = solver.solve()
            finally:
                self._solver_name = solver.name
            if model is None:
                return
            solution = compiled.read(model)
            if solution == previous:
                raise EncodingError("a bug: a blocking clause did not block its solution")
            yield solution
            compiled.block(solution)
            previous = solution


def require_aspects(puzzle: Puzzle, over: Sequence[str]) -> None:
    offered = puzzle.aspects()
    for name in over:
        if name not in offered:
            advice = f"choose from {', '.join(offered)}" if offered else "its answer is its digits alone"
            raise InputError(f"over: this puzzle has no {quoted(name)} to compare; {advice}")
