"""A benchmark's results, and the JSON lines that hold them."""

import json
import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal

from encoders import limits
from encoders.analysis.bench.contenders import Contender
from encoders.errors import InputError
from encoders.formats.collections.collection import Expected
from encoders.formats.loading import open_text, reading
from encoders.model.fields import coerce, fields_of

FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class BenchRow:
    """One contender on one puzzle, with one shuffle. What was not reached or not reported is None."""

    name: str
    puzzle: str
    """A hash of the puzzle's text."""
    backend: str
    solver: str
    encoding: str
    presolve: bool
    outside: bool
    seed: int
    timeout: float
    memory_limit: int
    outcome: Literal["none", "unique", "multiple", "timeout", "memory", "crash", "wrong", "error"] = "timeout"
    error: str | None = None
    solution: str | None = None
    """A hash of the first grid that was found and confirmed."""
    variables: int | None = None
    clauses: int | None = None
    encode_seconds: float | None = None
    find_seconds: float | None = None
    prove_seconds: float | None = None
    encode_cpu_seconds: float | None = None
    find_cpu_seconds: float | None = None
    prove_cpu_seconds: float | None = None
    find_conflicts: int | None = None
    prove_conflicts: int | None = None
    peak_megabytes: float | None = None
    expected: Expected | None = None
    """The answer that the puzzle's collection gives."""
    shuffle_variables: bool = False
    check_proofs: bool = False
    check_seconds: float | None = None
    solver_version: str | None = None
    solver_hash: str | None = None
    """These two are only for an outside solver."""
    plugin_hash: str | None = None
    """Of the plug-ins and the modules that they import, if they add a rule or this row's encoding."""
    gridproof_hash: str | None = None
    """Of Gridproof's own code and the versions of its libraries."""
    versions: Mapping[str, str] = field(default_factory=dict, compare=False)
    hardware: Mapping[str, object] = field(default_factory=dict, compare=False)

    @property
    def contender(self) -> Contender:
        return Contender(self.backend, self.solver, self.encoding, self.presolve, self.outside)

    @property
    def program(self) -> tuple[str | None, ...]:
        """What tells a changed contender from its earlier self. A wrapper's hash may stay as it was."""
        return self.solver_hash, self.solver_version, self.plugin_hash, self.gridproof_hash

    @property
    def key(self) -> tuple[object, ...]:
        """What was asked: a run does not measure again what its file already has."""
        what = self.name, self.puzzle, self.expected, self.contender, *self.program
        return *what, self.seed, self.timeout, self.memory_limit, self.shuffle_variables, self.check_proofs

    @property
    def solved(self) -> bool:
        return self.outcome in ("none", "unique", "multiple")

    @property
    def seconds(self) -> float:
        return (self.encode_seconds or 0) + self.solver_seconds

    @property
    def solver_seconds(self) -> float:
        return (self.find_seconds or 0) + (self.prove_seconds or 0)

    @property
    def conflicts(self) -> int | None:
        if self.find_conflicts is None:
            return None
        return self.find_conflicts + (self.prove_conflicts or 0)

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}


def read_rows(path: Path) -> Iterator[BenchRow]:
    """The rows of a file, without a last one that a kill cut short."""
    hints = {each.name: each.hint for each in fields_of(BenchRow)}
    with open_text(path) as file, reading(path):
        read_line = partial(file.readline, limits.PUZZLE_CHARACTERS)
        for number, line in enumerate(iter(read_line, ""), 1):
            if not line.strip() or _is_torn(line):
                continue
            try:
                row = json.loads(line)
                if row["format"] != FORMAT:
                    raise ValueError
                yield BenchRow(**{key: _checked(row[key], hints[key]) for key in row.keys() & hints})
            except (ValueError, TypeError, KeyError, RecursionError):
                raise InputError(f"{path}: line {number} is not a benchmark row of format {FORMAT}") from None


def _checked(value: Any, hint: Any) -> Any:
    if hint in (float, float | None) and type(value) in (int, float):
        if not 0 <= value < math.inf:
            raise ValueError
        return value
    checked = coerce(value, hint)
    return dict(checked) if isinstance(checked, Mapping) else checked


def _is_torn(line: str) -> bool:
    """Whether a line is the beginning of a row whose writing was cut short."""
    start = f'{{"format": {FORMAT}, "name": '
    begins_like_a_row = line.startswith(start) or start.startswith(line)
    return begins_like_a_row and not line.endswith(("\n", "}}"))


def repair_last_line(path: Path) -> None:
    """Make a file of rows end with a whole line, so that more can be added."""
    data = path.read_bytes()
    if last := data.rpartition(b"\n")[2]:
        with path.open("ab") as file:
            if _is_torn(last.decode()):
                file.truncate(len(data) - len(last))
            else:
                file.write(b"\n")


def append(path: Path, row: BenchRow) -> None:
    with path.open("a", encoding="utf-8", newline="\n") as file:
        file.write(json.dumps(row.to_json()) + "\n")
        file.flush()
        os.fsync(file.fileno())
