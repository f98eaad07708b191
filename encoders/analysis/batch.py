"""Asking a question in worker processes, where whatever goes wrong becomes a `Failure`."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby, islice
from typing import Any, TypeVar

from encoders.analysis.plugins import plugin_fault, require_known_to_workers
from encoders.analysis.results import Failure
from encoders.analysis.solving.uniqueness import check, solve
from encoders.errors import GridproofError, NoSolutionError, OutOfTimeError, WorkerLostError
from encoders.formats.collections.collection import Entry, Puzzles, entries_of
from encoders.formats.grids.text_grid import is_classic
from encoders.formats.loading import with_its_line
from encoders.processes.job import Job, Stopped
from encoders.processes.runner import run_in_order, run_one

Label = TypeVar("Label")
Result = TypeVar("Result")

GRACE_SECONDS = 0.5
"""How long after its own time limit a question may take to report what it has found."""
_LARGEST_BUNDLE = 25
_SECONDS_TO_REACH_A_CLUSTER = 25
"""A question that connects to a cluster by itself does not count that against its time limit."""


def each(
    question: Callable[..., Result],
    collection: Puzzles,
    *,
    jobs: int = 1,
    cluster: str | None = None,
    **options: Any,
) -> Iterator[tuple[str, Result | Failure]]:
    """Ask a question such as `check` of a collection or a list: each puzzle's name and result, in order.

    The work is done in `jobs` other processes, or on a Dask `cluster`, so a `timeout` is a hard limit.
    A bad puzzle gives a `Failure`, and never stops the others.
    """
    require_known_to_workers(options.get("encoding") or "")
    return ask_each(question, entries_of(collection), options, jobs, cluster)


def ask_each(
    question: Callable[..., Result],
    entries: Iterable[Entry],
    options: dict[str, Any],
    jobs: int,
    cluster: str | None,
) -> Generator[tuple[str, Result | Failure], None, None]:
    timeout = options.get("timeout")

    def job_for(bundle: list[Entry]) -> Job:
        if len(bundle) == 1:
            return _job(partial(ask_here, question, bundle[0], options), timeout)
        return _job(partial(_ask_all_here, question, bundle, options), timeout and timeout * len(bundle))

    bundles = _bundles(entries) if question in (check, solve) else ([entry] for entry in entries)
    labelled_jobs = ((bundle, job_for(bundle)) for bundle in bundles)
    with closing(run_in_order(labelled_jobs, jobs, cluster)) as outcomes:
        for bundle, outcome in outcomes:
            if len(bundle) == 1:
                yield bundle[0].name, _result_of(outcome, timeout)
            elif not isinstance(outcome, Stopped):
                yield from zip([entry.name for entry in bundle], outcome, strict=True)
            else:  # Only one of them is to blame, so each is asked again alone.
                calls = ((entry.name, partial(ask_here, question, entry, options)) for entry in bundle)
                yield from run_calls(calls, timeout, 1, cluster)


def _bundles(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """A plain 9x9 is solved sooner than it is sent to a worker, so many of those go together.

    The first bundles are small, so that the first answers come at once.
    """
    size = 1
    for are_classics, run in groupby(entries, lambda entry: is_classic(entry.text)):
        while bundle := list(islice(run, size if are_classics else 1)):
            yield bundle
            size = min(size + 1, _LARGEST_BUNDLE)


def _ask_all_here(
    question: Callable[..., Result], bundle: list[Entry], options: dict[str, Any]
) -> list[Result | Failure]:
    return [ask_here(question, entry, options) for entry in bundle]


def ask_one(
    question: Callable[..., Result], entry: Entry, options: dict[str, Any], cluster: str | None
) -> Result | Failure:
    delay = _SECONDS_TO_REACH_A_CLUSTER if options.get("cluster") else 0
    return run_call(partial(ask_here, question, entry, options), options.get("timeout"), cluster, delay)


def run_calls(
    calls: Iterable[tuple[Label, Callable[[], Result | Failure]]],
    timeout: float | None,
    jobs: int,
    cluster: str | None,
) -> Generator[tuple[Label, Result | Failure], None, None]:
    """Each call's label and result, in order. A call that overruns `timeout` is killed."""
    labelled_jobs = ((label, _job(call, timeout)) for label, call in calls)
    with closing(run_in_order(labelled_jobs, jobs, cluster)) as outcomes:
        for label, outcome in outcomes:
            yield label, _result_of(outcome, timeout)


def run_call(
    call: Callable[[], Result | Failure], timeout: float | None, cluster: str | None, delay: float = 0
) -> Result | Failure:
    """The same for a command's only call. It is killed `delay` seconds later than usual."""
    outcome: Result | Failure | Stopped = run_one(_job(call, timeout and timeout + delay), cluster)
    return _result_of(outcome, timeout)


def attempt(function: Callable[..., Result], *arguments: Any, **options: Any) -> Result | Failure:
    """Call a function in this process. Only a bug of our own is raised."""
    try:
        return function(*arguments, **options)
    except Exception as error:
        if failure := failure_of(error):
            return failure
        raise


def failure_of(error: Exception) -> Failure | None:
    """What to tell the user about an exception, or None if it is a bug of our own."""
    if isinstance(error, MemoryError):
        return Failure("unknown", "out of memory")
    if isinstance(error, OutOfTimeError | WorkerLostError):
        return Failure("unknown", str(error))
    if isinstance(error, NoSolutionError):
        return Failure("none", str(error))
    if isinstance(error, GridproofError):
        return Failure("error", str(error))
    if message := plugin_fault(error):
        return Failure("error", message)
    return None


def out_of_time(timeout: float) -> Failure:
    """A time-out, in the words of a question that stops by itself."""
    return Failure("unknown", f"no answer within {timeout:g} s")


def ask_here(question: Callable[..., Result], entry: Entry, options: dict[str, Any]) -> Result | Failure:
    """What a worker does with one puzzle of a collection."""
    if entry.fault:
        return Failure("error", entry.fault)
    if entry.read_as:
        options = options | {"read_as": entry.read_as}
    if entry.guess:
        options = options | {"guess": True}
    result = attempt(question, entry.source, **options)
    if isinstance(result, Failure) and not entry.puzzle:
        return Failure(result.verdict, with_its_line(result.error, entry.text))
    return result


def _job(call: Callable[[], object], timeout: float | None) -> Job:
    if timeout and timeout > 0:  # The question itself refuses any other.
        return Job(call, seconds=timeout + GRACE_SECONDS)
    return Job(call)


def _result_of(outcome: Result | Failure | Stopped, timeout: float | None) -> Result | Failure:
    if not isinstance(outcome, Stopped):
        return outcome
    if outcome.timed_out and timeout:
        return out_of_time(timeout)
    return Failure("unknown", outcome.reason)
