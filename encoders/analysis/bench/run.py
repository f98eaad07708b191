"""Running a benchmark, or the part of it that its file does not have yet."""

import os
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from encoders.analysis.bench import rows
from encoders.analysis.bench.contenders import line_up
from encoders.analysis.bench.measure import fingerprint, measure
from encoders.analysis.bench.report import BenchReport
from encoders.analysis.bench.rows import BenchRow
from encoders.analysis.runner import Runner
from encoders.analysis.workers import Job, Stopped
from encoders.engine.settings import Settings
from encoders.errors import InputError
from encoders.formats.collection import open_source

BUILT_IN_SUITE = Path(__file__).with_name("suite.jsonl")
TIMEOUT = 10.0
MEGABYTES = 4096

_UNTIMED_SECONDS = 1.0
"""What a worker may spend outside the timed phases: imports, shuffling, checking models."""


def bench(
    puzzles: Sequence[str | os.PathLike[str]] = (),
    *,
    output: str | os.PathLike[str] | None = None,
    backends: Sequence[str] = (),
    solvers: Sequence[str] = (),
    encodings: Sequence[str] = (),
    presolve: Sequence[bool] = (True,),
    dimacs_commands: Sequence[str] = (),
    smt_commands: Sequence[str] = (),
    repeat: int = 1,
    timeout: float = TIMEOUT,
    memory: int = MEGABYTES,
    jobs: int = 1,
    cluster: str | None = None,
    on_row: Callable[[BenchRow, int], None] = lambda row, rows_to_measure: None,
) -> BenchReport:
    """Measure puzzles and collections on every contender. Without puzzles, use the built-in suite.

    Rows are appended to `output`, and those that it has already are not measured again.
    """
    Settings(timeout=timeout)
    contenders = line_up(backends, solvers, encodings, presolve, dimacs_commands, smt_commands)
    sources = [puzzles] if isinstance(puzzles, str | os.PathLike) else puzzles or [BUILT_IN_SUITE]
    plan = {}
    for entry in (entry for source in sources for entry in open_source(source).entries):
        for contender in contenders:
            for seed in range(repeat):
                asked = {"seed": seed, "timeout": timeout, "memory_limit": memory, **asdict(contender)}
                row = BenchRow(
                    name=entry.name, puzzle=fingerprint(entry.text + (entry.read_as or "")), **asked
                )
                plan[row.key] = row, entry
    path = None if output is None else Path(output)
    done = {}
    if path and path.exists():
        done = {row.key: row for row in rows.read_rows(path)}
        rows.mend(path)
    missing = [(row, entry) for key, (row, entry) in plan.items() if key not in done]
    work = (
        ((row, e), Job(partial(measure, row, e), timeout + _UNTIMED_SECONDS, alone=True))
        for row, e in missing
    )
    with Runner(jobs, cluster) as runner:
        for (planned, entry), result in runner.in_order(work):
            row = _stopped(planned, result) if isinstance(result, Stopped) else result
            done[row.key] = row = replace(row, error=entry.fault or row.error)
            if path:
                rows.append(path, row)
            on_row(row, len(missing))
    if not plan:
        raise InputError("there is nothing to measure")
    return BenchReport(tuple(done[key] for key in plan))


def _stopped(planned: BenchRow, stop: Stopped) -> BenchRow:
    row: BenchRow = stop.so_far or planned
    return (
        replace(row, outcome="timeout") if stop.overran else replace(row, outcome="crash", error=stop.reason)
    )


def read_bench(path: str | os.PathLike[str]) -> BenchReport:
    """The report of a results file. Of rows that differ only in their limits, the last counts."""
    latest = {(row.name, row.puzzle, row.contender, row.seed): row for row in rows.read_rows(Path(path))}
    if not latest:
        raise InputError(f"{path} has no rows")
    return BenchReport(tuple(latest.values()))
