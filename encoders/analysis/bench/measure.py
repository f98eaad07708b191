"""One row's measurement, which runs in a worker of its own."""

import hashlib
import sys
from collections.abc import Iterator
from dataclasses import replace

from encoders.analysis import environment
from encoders.analysis.bench.rows import BenchRow
from encoders.backends.one_shot import SolverError
from encoders.core.deadline import Deadline
from encoders.core.terms import Model
from encoders.engine.compiled import Compiled
from encoders.errors import EncodingError, InputError
from encoders.formats.collection import Entry
from encoders.formats.reading import Text, load
from encoders.model.solution import Solution


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def measure(row: BenchRow, entry: Entry) -> Iterator[BenchRow]:
    """The row after each phase, so that a time-out or a crash keeps what was measured before it."""
    row = replace(row, versions=environment.versions(), hardware=environment.hardware())
    yield row
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (row.memory_limit * 2**20,) * 2)
    phases = _phases(row, entry)
    try:
        for row in phases:
            yield row
    except MemoryError:
        row = replace(row, outcome="memory")
    except InputError as error:
        row = replace(row, outcome="error", error=str(error))
    except EncodingError as error:
        row = replace(row, outcome="wrong", error=str(error))
    except (SolverError, OSError) as error:
        row = replace(row, outcome="crash", error=str(error))
    if row.solved and row.seconds > row.timeout:
        row = replace(row, outcome="timeout")
    yield replace(row, peak_megabytes=environment.peak_megabytes(of_children=row.outside))


def _phases(row: BenchRow, entry: Entry) -> Iterator[BenchRow]:
    puzzle, clock = load(Text(entry.text), read_as=entry.read_as, strict=True), Deadline()
    configuration = row.contender.configuration()
    compiled = Compiled(puzzle, configuration.new_formula(clock), row.presolve)
    solver = configuration.new_one_shot_solver(compiled.formula, row.seed)
    variables, clauses = solver.size()
    yield (row := replace(row, variables=variables, clauses=clauses, encode_seconds=clock.elapsed))

    found = solver.run()
    row = replace(row, find_seconds=found.seconds, find_conflicts=found.conflicts)
    if found.model is None:
        yield replace(row, outcome="none")
        return
    solution = _confirmed(compiled, found.model)
    yield (row := replace(row, solution=fingerprint(repr(solution.grid))))

    compiled.block(solution)
    other = solver.run()
    if other.model and _confirmed(compiled, other.model).grid == solution.grid:
        raise EncodingError("the solver's second model breaks the blocking clause")
    row = replace(row, prove_seconds=other.seconds, prove_conflicts=other.conflicts)
    yield replace(row, outcome="multiple" if other.model else "unique")


def _confirmed(compiled: Compiled, model: Model) -> Solution:
    try:
        return compiled.read(model)
    except (EncodingError, ValueError, KeyError):
        raise EncodingError("the solver said satisfiable, but its model is no solution") from None
