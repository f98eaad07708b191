"""One question about one puzzle, from its options to its account of the time taken."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from encoders.core.deadline import Deadline
from encoders.engine import shared_houses
from encoders.engine.compiled import Compiled
from encoders.engine.oracle import Oracle
from encoders.engine.settings import Options, Settings
from encoders.formats.loading import Source
from encoders.model.cell import Cell
from encoders.model.clues import ClueSet
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution


@dataclass(frozen=True)
class Seconds:
    encode: float
    solve: float
    total: float
    """From the puzzle's text to the answer."""


class Query:
    """Opens the oracles that a question needs. They share its settings and its time limit."""

    def __init__(self, puzzle: Puzzle, settings: Settings, deadline: Deadline) -> None:
        self.puzzle = puzzle
        self.settings = settings
        self.deadline = deadline
        self._configuration = settings.configuration()
        self._solver_name = self._configuration.solver
        self._began = deadline.elapsed
        self._encoding_seconds = 0.0

    @classmethod
    def begin(cls, source: Source, options: Options) -> "Query":
        """Read the puzzle, which counts against the time limit."""
        settings = Settings(**options)
        deadline = settings.start_clock()
        return cls(settings.load(source), settings, deadline)

    def about(self, puzzle: Puzzle) -> "Query":
        """A side question about a changed puzzle, under the same settings and time limit."""
        return Query(puzzle, self.settings, self.deadline)

    @contextmanager
    def oracle(
        self,
        over: Sequence[str] = (),
        pinned: Mapping[Cell, int] | None = None,
        clue_sets: Sequence[ClueSet] | None = None,
    ) -> Iterator[Oracle]:
        """Compile the puzzle with some digits `pinned`, and hand it to a solver. See `Compiled`."""
        formula = self._configuration.new_formula(self.deadline)
        began = self.deadline.elapsed
        try:
            try:
                compiled = Compiled(self.puzzle, formula, self.settings.presolve, over, clue_sets, pinned)
            finally:
                self._encoding_seconds += self.deadline.elapsed - began
            with self._configuration.new_solver(formula) as solver:
                try:
                    yield Oracle(compiled, solver, with_lemmas=bool(self.settings.presolve))
                finally:
                    self._solver_name = solver.name
        finally:
            formula.discard()

    def quickly_unique(self) -> Solution | None:
        """The only solution, if a solver that earlier puzzles have left shows it at once."""
        self.deadline.check()
        found = (
            shared_houses.only_solution(self.puzzle, self._configuration) if self.settings.presolve else None
        )
        if found is None:
            return None
        solution, self._solver_name = found
        return solution

    def credit(self, solver_name: str) -> None:
        """Name the solver that answered in another process."""
        self._solver_name = solver_name

    def first_solutions(self, most: int, over: Sequence[str] = ()) -> list[Solution]:
        with self.oracle(over) as oracle:
            return list(islice(oracle.solutions(), most))

    def solve(self, pinned: Mapping[Cell, int] | None = None) -> Solution | None:
        with self.oracle(pinned=pinned) as oracle:
            return oracle.solve()

    def warn_of_ignored(self) -> None:
        """For an answer that has no report in which to say so."""
        if ignored := self.puzzle.reading.not_applied:
            warnings.warn(f"part of the puzzle was not applied: {', '.join(ignored)}", stacklevel=3)

    def report(self, *warnings: str) -> dict[str, Any]:
        """The fields that all results share: which solver answered, in what time, and with what warnings."""
        total = self.deadline.elapsed
        encode = self._encoding_seconds
        return {
            "puzzle": self.puzzle,
            "warnings": (*self.puzzle.reading.warnings, *warnings),
            "backend": self._configuration.backend,
            "solver": self._solver_name,
            "encoding": self._configuration.encoding,
            "seconds": Seconds(encode, total - self._began - encode, total),
        }
