"""Running a benchmark, or the part of it that its file does not have yet."""

import os
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from encoders.analysis.bench import rows
from encoders.analysis.bench.code_hashes import gridproof_hash, plugin_hash
from encoders.analysis.bench.contenders import choose_contenders, with_proofs
from encoders.analysis.bench.measure import fingerprint, measure
from encoders.analysis.bench.refuting import judged
from encoders.analysis.bench.report import BenchReport
from encoders.analysis.bench.rows import BenchRow
from encoders.analysis.plugins import require_known_to_workers
from encoders.backends.programs import program_hash, program_version
from encoders.engine.settings import Settings
from encoders.errors import InputError
from encoders.formats.collections.collection import Entry, Puzzles, entries_of
from encoders.processes.job import Job, Stopped
from encoders.processes.runner import run_in_order

BUILT_IN_SUITE = Path(__file__).with_name("suite.jsonl")
TIMEOUT = 10.0
MEGABYTES = 4096

_UNTIMED_SECONDS = 1.0
"""What a worker may spend outside the timed phases: imports, shuffling, checking models."""

_SECONDS_FOR_A_VERSION = 1.0
_CHECKING_OVER_SOLVING = 5


def bench(
    puzzles: Puzzles = (),
    *,
    output: str | os.PathLike[str] | None = None,
    backends: Sequence[str] = (),
    solvers: Sequence[str] = (),
    encodings: Sequence[str] = (),
    presolve: Sequence[bool] = (True,),
    dimacs_commands: Sequence[str] = (),
    smt_commands: Sequence[str] = (),
    repeat: int = 1,
    shuffle_variables: bool = False,
    check_proofs: bool = False,
    timeout: float = TIMEOUT,
    memory: int = MEGABYTES,
    jobs: int = 1,
    cluster: str | None = None,
    on_row: Callable[[BenchRow, int], None] = lambda row, rows_to_measure: None,
) -> BenchReport:
    """Measure puzzles and collections on every contender. Without puzzles, use the built-in suite.

    Rows are appended to `output`, and those that it has already are not measured again.
    """
    Settings(timeout=timeout)  # Refuses a bad limit.
    contenders = choose_contenders(backends, solvers, encodings, presolve, dimacs_commands, smt_commands)
    if check_proofs:
        contenders = with_proofs(contenders, are_named=any([solvers, dimacs_commands, smt_commands]))
    for contender in contenders:
        require_known_to_workers(contender.encoding)
    programs = {command: _identified(command, cluster) for command in (*dimacs_commands, *smt_commands)}
    plugin_hashes = {contender: plugin_hash(contender) for contender in contenders}
    own_hash = gridproof_hash()
    plan = {}
    for entry, contender, seed in product(entries_of(puzzles or BUILT_IN_SUITE), contenders, range(repeat)):
        row = BenchRow(
            name=entry.name,
            puzzle=fingerprint(entry.text + (entry.read_as or "")),
            seed=seed,
            timeout=timeout,
            memory_limit=memory,
            expected=entry.expected,
            shuffle_variables=shuffle_variables,
            check_proofs=check_proofs,
            plugin_hash=plugin_hashes[contender],
            gridproof_hash=own_hash,
            **asdict(contender),
            **(programs[contender.solver] if contender.outside else {}),
        )
        plan[row.key] = row, entry
    if not plan:
        raise InputError("there is nothing to measure")

    path = None if output is None else Path(output)
    done = {}
    if path and path.exists():
        done = {row.key: row for row in rows.read_rows(path)}
        rows.repair_last_line(path)
    missing = [key for key in plan if key not in done]
    with closing(run_in_order(((key, _job(*plan[key])) for key in missing), jobs, cluster)) as outcomes:
        for key, outcome in outcomes:
            row = _finished_row(*plan[key], outcome)
            done[row.key] = row
            if path:
                rows.append(path, row)
            on_row(row, len(missing))
    return BenchReport(tuple(done[key] for key in plan))


def read_bench(path: str | os.PathLike[str]) -> BenchReport:
    """The report of a results file. Of rows that differ only in their limits, the last counts.

    If a contender's program has changed, only the rows of its last form count.
    """
    in_file = list(rows.read_rows(Path(path)))
    if not in_file:
        raise InputError(f"{path} has no rows")
    programs = {row.contender: row.program for row in in_file}
    latest = {_measured(row): row for row in in_file if row.program == programs[row.contender]}
    stale = {_measured(row): row for row in in_file if _measured(row) not in latest}
    for contender, number in Counter(row.contender for row in stale.values()).items():
        message = (
            f"{contender} has changed, so {number} of its rows are left out until they are measured again"
        )
        warnings.warn(message, stacklevel=2)
    return BenchReport(tuple(latest.values()))


def _measured(row: BenchRow) -> tuple[object, ...]:
    return row.name, row.puzzle, row.contender, row.seed


def _identified(command: str, cluster: str | None) -> dict[str, Any]:
    """A row's keys for an outside solver. It is asked where it will run, in a worker, since it may hang."""
    jobs = [
        ("solver_hash", Job(partial(program_hash, command))),
        ("solver_version", Job(partial(program_version, command), _SECONDS_FOR_A_VERSION)),
    ]
    return {key: found for key, found in run_in_order(jobs, 1, cluster) if not isinstance(found, Stopped)}


def _job(row: BenchRow, entry: Entry) -> Job:
    seconds = row.timeout + _UNTIMED_SECONDS
    if row.check_proofs:
        seconds += _CHECKING_OVER_SOLVING * row.timeout
    return Job(partial(measure, row, entry), seconds, fresh_worker=True)


def _finished_row(row: BenchRow, entry: Entry, outcome: BenchRow | Stopped) -> BenchRow:
    if not isinstance(outcome, Stopped):
        row = outcome
    elif outcome.timed_out:
        row = replace(outcome.progress or row, outcome="timeout")
    else:
        row = replace(outcome.progress or row, outcome="crash", error=outcome.reason)
    [row] = judged([replace(row, error=entry.fault or row.error)])
    return row
