"""One question, asked of every puzzle in a collection."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from encoders.analysis.results import Failure
from encoders.errors import GridproofError, NoSolutionError, OutOfTimeError
from encoders.formats.collection import Entry, open_source
from encoders.formats.reading import Text

Label = TypeVar("Label")
Result = TypeVar("Result")

GRACE_SECONDS = 0.5
"""How long after its own time limit a question may take to report what it has found."""


def each(
    question: Callable[..., Result],
    collection: str | os.PathLike[str],
    *,
    jobs: int = 1,
    cluster: str | None = None,
    **options: Any,
) -> Iterator[tuple[str, Result | Failure]]:
    """Ask a question such as `check` of a collection: each puzzle's name and result, in order.

    The work is done in `jobs` other processes, or on a Dask `cluster`, so a `timeout` is a hard limit.
    A bad puzzle gives a `Failure`, and never stops the others.
    """
    return in_workers(question, open_source(collection).entries, options, jobs, cluster)


def in_workers(
    question: Callable[..., Result],
    entries: Iterable[Entry],
    options: dict[str, Any],
    jobs: int,
    cluster: str | None,
) -> Generator[tuple[str, Result | Failure], None, None]:
    seconds = options["timeout"] + GRACE_SECONDS if options.get("timeout") else None
    calls = ((entry.name, partial(ask, question, entry, options)) for entry in entries)
    return run_calls(calls, seconds, jobs, cluster)


def run_calls(
    calls: Iterable[tuple[Label, Callable[[], Result | Failure]]],
    seconds: float | None,
    jobs: int,
    cluster: str | None,
) -> Generator[tuple[Label, Result | Failure], None, None]:
    from encoders.analysis.runner import Runner
    from encoders.analysis.workers import Job, Stopped

    with Runner(jobs, cluster) as runner:
        for label, result in runner.in_order((label, Job(call, seconds)) for label, call in calls):
            yield label, Failure("unknown", result.reason) if isinstance(result, Stopped) else result


def ask(question: Callable[..., Result], entry: Entry, options: dict[str, Any]) -> Result | Failure:
    """The answer for one entry, in this process."""
    if entry.fault:
        return Failure("error", entry.fault)
    if entry.read_as:
        options = options | {"read_as": entry.read_as}
    return attempt(question, entry.text if entry.is_literal else Text(entry.text), **options)


def attempt(function: Callable[..., Result], *arguments: Any, **options: Any) -> Result | Failure:
    try:
        return function(*arguments, **options)
    except (GridproofError, MemoryError) as error:
        return failure(error)


def failure(error: GridproofError | MemoryError) -> Failure:
    if isinstance(error, MemoryError):
        return Failure("unknown", "out of memory")
    if isinstance(error, OutOfTimeError):
        return Failure("unknown", str(error))
    return Failure("none" if isinstance(error, NoSolutionError) else "error", str(error))
