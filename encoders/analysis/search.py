"""Listing a puzzle's answers, one blocking clause at a time."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Self

from encoders.analysis.account import Account
from encoders.core.deadline import Deadline
from encoders.engine.compiled import Compiled, collector_paused
from encoders.engine.settings import Settings
from encoders.errors import EncodingError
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
        self._configuration = settings.configuration()
        self._puzzle = puzzle
        self._deadline = deadline
        self.account = Account(puzzle, self._configuration, deadline)
        self._resources = ExitStack()
        self._answers = self._find(settings, over, pinned or {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._answers.close()
        self._resources.close()

    def __iter__(self) -> Iterator[Solution]:
        return self._answers

    def _find(
        self, settings: Settings, over: Sequence[str], pinned: Mapping[Cell, int]
    ) -> Generator[Solution, None, None]:
        # The formula is freed before the collector runs again, which then never has to look through it.
        self._resources.enter_context(collector_paused())
        formula = self._configuration.new_formula(self._deadline)
        self._resources.callback(formula.discard)
        compiled = Compiled(self._puzzle, formula, settings.presolve, over)
        compiled.pin(pinned)
        solver = self._resources.enter_context(self._configuration.new_solver(formula))
        self.account.hand_to(solver)
        previous = None
        while model := solver.solve():
            solution = compiled.read(model)
            if solution == previous:
                raise EncodingError("a bug: a blocking clause did not block its solution")
            yield solution
            compiled.block(solution)
            previous = solution
