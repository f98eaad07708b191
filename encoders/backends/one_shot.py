"""One solve from a cold start, for benchmarks. Only the end of its process can stop it."""

import re
import shlex
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from encoders.backends.answers import stated_answer
from encoders.core.terms import Model
from encoders.errors import GridproofError, quoted

Item = TypeVar("Item")


class SolverError(GridproofError):
    """A solver ended without an answer."""


class Run(NamedTuple):
    model: Model | None
    seconds: float
    """For loading the formula and solving it."""
    conflicts: int | None


class OneShotSolver(ABC):
    """Gives a growing formula to a new solver each time. A `seed` other than 0 shuffles its constraints.

    `solver` is a name that PySAT knows, or "z3", or with `is_command` a program's command line.
    """

    def __init__(self, solver: str, is_command: bool, seed: int) -> None:
        self._solver = solver
        self._is_command = is_command
        self._seed = seed

    def run(self) -> Run:
        return self._run_program() if self._is_command else self._run_library()

    @abstractmethod
    def size(self) -> tuple[int, int]:
        """The numbers of variables and of clauses; for SMT, of declarations and of assertions."""

    @abstractmethod
    def _run_program(self) -> Run: ...

    @abstractmethod
    def _run_library(self) -> Run: ...

    def _shuffled(self, items: list[Item]) -> list[Item]:
        if self._seed == 0:
            return items
        return Random(self._seed).sample(items, len(items))


def split_command(command: str) -> list[str]:
    """A command line's words. On Windows a backslash is part of a path, and escapes nothing."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""
    return list(lexer)


def run_program(command: str, text: str, suffix: str, read_model: Callable[[str], Model]) -> Run:
    """Give a formula's text to an outside solver: as the file that `{}` stands for, or on standard input."""
    words = split_command(command)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"formula{suffix}")
        path.write_text(text, encoding="utf-8")
        began = time.perf_counter()
        done = subprocess.run(
            [word.replace("{}", str(path)) for word in words],
            input="" if "{}" in command else text,
            capture_output=True,
            text=True,
            errors="replace",
        )
        seconds = time.perf_counter() - began
    answer = stated_answer(done.stdout)
    if answer not in ("sat", "unsat"):
        said = quoted((done.stderr or done.stdout).strip(), 200)
        raise SolverError(f"no answer, and exit status {done.returncode}: {said}")
    conflicts = re.search(r"^c +conflicts *: *(\d+)", done.stdout, re.MULTILINE)
    return Run(
        read_model(done.stdout) if answer == "sat" else None,
        seconds,
        int(conflicts[1]) if conflicts else None,
    )
