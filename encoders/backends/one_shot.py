"""One solve from a cold start, for benchmarks. Only the end of its process can stop it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import NamedTuple, TypeVar

from encoders.backends.programs import SolverError
from encoders.core.terms import Model

Item = TypeVar("Item")


class Run(NamedTuple):
    model: Model | None
    seconds: float
    """For loading the formula and solving it."""
    cpu_seconds: float | None
    conflicts: int | None
    check_proof: Callable[[], None] | None = None
    """If a proof was asked for and there is no model: raises unless the proof shows that."""


class Conditions(NamedTuple):
    """A `seed` other than 0 shuffles the constraints."""

    seed: int = 0
    shuffles_variables: bool = False
    wants_proof: bool = False


class OneShotSolver(ABC):
    """Gives a growing formula to a new solver each time.

    `solver` is a name that PySAT knows, or "z3", or with `is_command` a program's command line.
    """

    def __init__(self, solver: str, is_command: bool, conditions: Conditions) -> None:
        self._solver = solver
        self._is_command = is_command
        self._conditions = conditions

    def run(self) -> Run:
        return self._run_program() if self._is_command else self._run_library()

    @abstractmethod
    def size(self) -> tuple[int, int]:
        """The numbers of variables and of clauses; for SMT, of declarations and of assertions."""

    @abstractmethod
    def _run_program(self) -> Run: ...

    @abstractmethod
    def _run_library(self) -> Run: ...

    def _shuffled(self, constraints: list[Item]) -> list[Item]:
        if self._conditions.seed == 0:
            return constraints
        return Random(self._conditions.seed).sample(constraints, len(constraints))

    def _reordered(self, variables: list[Item]) -> list[Item]:
        if not self._conditions.shuffles_variables:
            return variables
        return Random(self._conditions.seed).sample(variables, len(variables))


def missing_model() -> SolverError:
    return SolverError("it answered sat, but the model is missing; does it need an option to print one?")
