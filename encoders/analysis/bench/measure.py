"""One row's measurement, which runs in a worker of its own."""

import hashlib
import sys
from collections.abc import Iterator
from dataclasses import replace

from encoders.analysis import environment
from encoders.analysis.bench.rows import BenchRow
from encoders.analysis.plugins import plugin_fault
from encoders.backends.one_shot import SolverError
from encoders.core.deadline import Deadline
from encoders.core.terms import Model
from encoders.engine.compiled import Compiled
from encoders.errors import EncodingError, InputError
from encoders.formats.collection import Entry
from encoders.formats.reading import load
from encoders.formats.reading_options import guess_refused
from encoders.model.solution import Solution


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def measure(row: BenchRow, entry: Entry) -> Iterator[BenchRow]:
    """The row after each phase, so that a time-out or a crash keeps what was measured before it."""
    row = replace(row, versions=environment.versions(), hardware=environment.hardware())
    yield row
    if sys.platform == "linux":
        import resource

        most_bytes = row.memory_limit * 2**20
        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    phases = _phases(row, entry)
    try:
        for row in phases:
            yield row
    except Exception as error:
        row = _failed(row, error)
    if row.solved and row.seconds > row.timeout:
        row = replace(row, outcome="timeout")
    yield replace(row, peak_megabytes=environment.peak_megabytes(of_children=row.outside))


def _failed(row: BenchRow, error: Exception) -> BenchRow:
    if isinstance(error, MemoryError):
        return replace(row, outcome="memory")
    if isinstance(error, InputError):
        return replace(row, outcome="error", error=str(error))
    if isinstance(error, EncodingError):
        return replace(row, outcome="wrong", error=str(error))
    if message := plugin_fault(error):
        return replace(row, outcome="error", error=message)
    if isinstance(error, SolverError | OSError):
        return replace(row, outcome="crash", error=str(error))
    raise error


def _phases(row: BenchRow, entry: Entry) -> Iterator[BenchRow]:
    if entry.guess:
        raise guess_refused("bench")
    puzzle = load(entry.source, read_as=entry.read_as, strict=True)
    clock = Deadline()
    configuration = row.contender.configuration()
    compiled = Compiled(puzzle, configuration.new_formula(clock), row.presolve)
    solver = configuration.new_one_shot_solver(compiled.formula, row.seed)
    variables, clauses = solver.size()
    row = replace(row, variables=variables, clauses=clauses, encode_seconds=clock.elapsed)
    yield row

    found = solver.run()
    row = replace(row, find_seconds=found.seconds, find_conflicts=found.conflicts)
    if found.model is None:
        yield replace(row, outcome="none")
        return
    solution = _confirmed(compiled, found.model)
    row = replace(row, solution=fingerprint(repr(solution.grid)))
    yield row

    compiled.block(solution)
    other = solver.run()
    if other.model and _confirmed(compiled, other.model).grid == solution.grid:
        raise EncodingError("the solver's second model breaks the blocking clause")
    row = replace(row, prove_seconds=other.seconds, prove_conflicts=other.conflicts)
    yield replace(row, outcome="multiple" if other.model else "unique")


def _confirmed(compiled: Compiled, model: Model) -> Solution:
    try:
        return compiled.read(model)
    except (EncodingError, ValueError, KeyError) as error:
        if not isinstance(error, EncodingError) and plugin_fault(error):
            raise
        raise EncodingError("the solver said satisfiable, but its model is no solution") from None
