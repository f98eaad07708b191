"""One row's measurement, which runs in a worker of its own."""

import hashlib
import sys
import time
from collections.abc import Iterator
from dataclasses import replace

from encoders.analysis import environment
from encoders.analysis.bench.families import known_answer
from encoders.analysis.bench.refuting import refuted
from encoders.analysis.bench.rows import BenchRow
from encoders.analysis.plugins import plugin_fault
from encoders.backends.one_shot import Conditions, Run
from encoders.backends.programs import SolverError
from encoders.core.deadline import Deadline
from encoders.core.terms import Model
from encoders.engine.compiled import Compiled
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.errors import EncodingError, InputError, OutOfTimeError
from encoders.formats.collections.collection import Entry
from encoders.formats.loading import guess_refused, load
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def measure(row: BenchRow, entry: Entry) -> Iterator[BenchRow]:
    """The row after each phase, so that a time-out or a crash keeps what was measured before it."""
    row = replace(row, versions=environment.versions(), hardware=environment.hardware())
    yield row
    _limit_memory(row.memory_limit)
    phases = _phases(row, entry)
    try:
        for row in phases:
            yield row
    except Exception as error:
        row = _failed(row, error)
    if row.solved and row.seconds > row.timeout:
        row = replace(row, outcome="timeout")
    yield replace(row, peak_megabytes=environment.peak_megabytes(of_children=row.outside))


def _limit_memory(megabytes: int) -> None:
    """A lower limit that is already in force stays, since no process may raise it."""
    if sys.platform == "linux":
        import resource

        in_force = [
            each for each in resource.getrlimit(resource.RLIMIT_DATA) if each != resource.RLIM_INFINITY
        ]
        most_bytes = min([megabytes * 2**20, *in_force])
        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


def _failed(row: BenchRow, error: Exception) -> BenchRow:
    if isinstance(error, MemoryError):
        return replace(row, outcome="memory")
    if isinstance(error, OutOfTimeError):
        return replace(row, outcome="timeout")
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
    clock, cpu_began = Deadline(), time.process_time()
    configuration = row.contender.configuration()
    formula = configuration.new_formula(clock)
    formula.omit_repeats()
    compiled = Compiled(puzzle, formula, row.presolve)
    conditions = Conditions(row.seed, row.shuffle_variables, row.check_proofs)
    solver = configuration.new_one_shot_solver(formula, conditions)
    variables, clauses = solver.size()
    row = replace(row, variables=variables, clauses=clauses, encode_seconds=clock.elapsed)
    row = replace(row, encode_cpu_seconds=time.process_time() - cpu_began)
    yield row

    found = solver.run()
    row = replace(
        row, find_seconds=found.seconds, find_cpu_seconds=found.cpu_seconds, find_conflicts=found.conflicts
    )
    if found.model is None:
        yield row
        yield _tested(replace(row, outcome="none"), found, puzzle, None)
        return
    solution = _confirmed(compiled, found.model)
    row = replace(row, solution=fingerprint(repr(solution.grid)))
    yield row

    compiled.block(solution)
    other = solver.run()
    if other.model and _confirmed(compiled, other.model).grid == solution.grid:
        raise EncodingError("the solver's second model breaks the blocking clause")
    row = replace(
        row, prove_seconds=other.seconds, prove_cpu_seconds=other.cpu_seconds, prove_conflicts=other.conflicts
    )
    yield row
    if other.model:
        yield replace(row, outcome="multiple")
    else:
        yield _tested(replace(row, outcome="unique"), other, puzzle, solution)


def _tested(row: BenchRow, run: Run, puzzle: Puzzle, found: Solution | None) -> BenchRow:
    """A claim that there is no solution besides what was found, against its proof and the puzzle."""
    if not found and known_answer(puzzle) == "sat":
        return refuted(row, "this member of a family was built around a solution")
    is_other = not found or any(found[cell] != digit for cell, digit in puzzle.solution.items())
    is_whole = puzzle.solution.keys() >= set(puzzle.layout.cells) and puzzle.layout.has_digits(
        puzzle.solution.values()
    )
    if is_other and is_whole and Query(puzzle, Settings(), Deadline()).solve(pinned=puzzle.solution):
        return refuted(row, "the solution that the puzzle states obeys every rule too")
    if run.check_proof:
        clock = Deadline()
        run.check_proof()
        row = replace(row, check_seconds=clock.elapsed)
    return row


def _confirmed(compiled: Compiled, model: Model) -> Solution:
    try:
        return compiled.read(model)
    except (EncodingError, ValueError, LookupError, StopIteration) as error:
        if not isinstance(error, EncodingError) and plugin_fault(error):
            raise
        raise EncodingError("the solver said satisfiable, but its model is no solution") from None
