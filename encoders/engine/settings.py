"""The options that questions share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypedDict

from encoders.backends.configuration import Configuration
from encoders.core.deadline import Deadline
from encoders.errors import InputError
from encoders.formats.loading import Source, load
from encoders.model.puzzle import Puzzle


class Options(TypedDict, total=False):
    """The keywords of the public functions. `Settings` has the defaults."""

    backend: str
    solver: str | None
    encoding: str | None
    presolve: bool
    timeout: float | None
    read_as: str | None
    guess: bool
    strict: bool
    fetch: bool


@dataclass(frozen=True)
class Settings:
    backend: str = "sat"
    solver: str | None = None
    encoding: str | None = None
    presolve: bool = True
    timeout: float | None = None
    read_as: str | None = None
    strict: bool = False
    guess: bool = False
    fetch: bool = False

    def __post_init__(self) -> None:
        self.configuration()
        if self.timeout is not None and not 0 < self.timeout < math.inf:
            raise InputError(f"the timeout must be a positive number of seconds, not {self.timeout}")

    def configuration(self, for_export: bool = False) -> Configuration:
        if self.encoding is None:
            return _usual_configuration(self.backend, self.solver, for_export)
        return Configuration.of(self.backend, self.solver, self.encoding, for_export)

    def load(self, source: Source) -> Puzzle:
        return load(source, read_as=self.read_as, guess=self.guess, strict=self.strict, fetch=self.fetch)

    def start_clock(self) -> Deadline:
        return Deadline(self.timeout)


@cache
def _usual_configuration(backend: str, solver: str | None, for_export: bool) -> Configuration:
    """It can be kept, since only the encodings on offer change with plug-ins."""
    return Configuration.of(backend, solver, None, for_export)


def names_in(given: str | Sequence[str]) -> tuple[str, ...]:
    """One name, several names, or names joined by commas."""
    joined = given if isinstance(given, str) else ",".join(given)
    return tuple(dict.fromkeys(joined.lower().replace(",", " ").split()))
