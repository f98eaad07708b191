"""Running an outside solver, and deciding whether to believe it."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from encoders.backends.answers import stated_answer, stated_answers
from encoders.errors import GridproofError, OutOfTimeError, quoted

PROOF = "{proof}"
"""In a command line, the file to which the solver writes its proof."""

_EXIT_STATUS = {"sat": 10, "unsat": 20}


class SolverError(GridproofError):
    """A solver ended without an answer that can be believed."""


class ProgramResult(NamedTuple):
    is_satisfiable: bool
    output: str
    seconds: float
    cpu_seconds: float | None
    proof: bytes

    @property
    def conflicts(self) -> int | None:
        found = re.search(r"^c +conflicts *: *(\d+)", self.output, re.MULTILINE)
        return int(found[1]) if found else None


def split_command(command: str) -> list[str]:
    """A command line's words. On Windows a backslash is part of a path, and escapes nothing."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""
    return list(lexer)


def run_program(command: str, text: str, suffix: str) -> ProgramResult:
    """Give a formula's text to an outside solver: as the file that `{}` stands for, or on standard input."""
    with tempfile.TemporaryDirectory() as folder:
        path, proof = Path(folder, f"formula{suffix}"), Path(folder, "proof.drat")
        path.write_text(text, encoding="utf-8")
        words = [word.replace("{}", str(path)).replace(PROOF, str(proof)) for word in split_command(command)]
        began, cpu_began = time.perf_counter(), _cpu_seconds_of_children()
        done = _run(words, "" if "{}" in command else text)
        seconds = time.perf_counter() - began
        cpu_seconds = None if cpu_began is None else (_cpu_seconds_of_children() or 0) - cpu_began
        written = proof.read_bytes() if proof.exists() else b""
        return ProgramResult(_is_satisfiable(done), done.stdout, seconds, cpu_seconds, written)


def _cpu_seconds_of_children() -> float | None:
    """The user and system time of all programs that this process has run. Windows does not tell."""
    if sys.platform == "win32":
        return None
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _run(words: list[str], text: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(words, input=text, capture_output=True, text=True, errors="replace")


def _is_satisfiable(done: "subprocess.CompletedProcess[str]") -> bool:
    before_errors, is_error, error = done.stdout.partition("(error")
    answer, status = stated_answer(done.stdout), done.returncode
    if answer is None:
        said = quoted((done.stderr or done.stdout).strip(), 200)
        raise SolverError(f"no answer, and exit status {status}: {said}")
    if stated_answer(before_errors) is None:  # The solver has skipped a command, and solved the rest.
        raise SolverError(f"its answer follows an error: {quoted(error.splitlines()[0].strip(), 200)}")
    if answer == "unknown":
        raise OutOfTimeError("the solver gave up")
    if len(set(stated_answers(done.stdout))) > 1:
        raise SolverError("it gave two different answers")
    # After "unsat", an SMT solver complains of our request for values, and may then exit with 1.
    is_excused = status == 1 and answer == "unsat" and is_error
    if status not in (0, _EXIT_STATUS[answer]) and not is_excused:
        raise SolverError(f"it answered {answer}, but its exit status was {status}")
    return answer == "sat"


def program_hash(command: str) -> str:
    """A hash of the program, and of every other file in the command line, such as a script."""
    digest = hashlib.sha256()
    for word in split_command(command):
        path = shutil.which(word) or word
        if os.path.isfile(path):  # noqa: PTH113 (Path fails on long text)
            digest.update(Path(path).read_bytes())
    return digest.hexdigest()[:16]


def program_version(command: str) -> str | None:
    """The first line that the command prints for --version, if that looks like one."""
    words = [word for word in split_command(command) if "{}" not in word and PROOF not in word]
    try:
        done = _run([*words, "--version"], "")
    except OSError:  # Each of its rows will say why it cannot run.
        return None
    line = done.stdout.strip().partition("\n")[0]
    if done.returncode != 0 or stated_answer(done.stdout) or not re.search(r"\d", line):
        return None
    return line[:100]
