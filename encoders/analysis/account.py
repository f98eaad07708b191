"""How an answer was reached: by which solver, and in what time."""

from typing import Any

from encoders.analysis.results import Seconds
from encoders.backends.configuration import Configuration
from encoders.backends.solver import Solver
from encoders.core.deadline import Deadline
from encoders.model.puzzle import Puzzle


class Account:
    """Made when encoding begins."""

    def __init__(self, puzzle: Puzzle, configuration: Configuration, deadline: Deadline) -> None:
        self._puzzle = puzzle
        self._configuration = configuration
        self._deadline = deadline
        self._began = deadline.elapsed
        self._solving: tuple[Solver, float] | None = None

    def hand_to(self, solver: Solver) -> None:
        """Encoding is over."""
        self._solving = solver, self._deadline.elapsed

    def fields(self, *warnings: str) -> dict[str, Any]:
        """Those of `Searched`."""
        total = self._deadline.elapsed
        solver, encoded = self._solving or (None, total)
        return {
            "puzzle": self._puzzle,
            "warnings": (*self._puzzle.warnings, *warnings),
            "backend": self._configuration.backend,
            "solver": solver.name if solver else self._configuration.solver,
            "encoding": self._configuration.encoding,
            "seconds": Seconds(encoded - self._began, total - encoded, total),
        }
