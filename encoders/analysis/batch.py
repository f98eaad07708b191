"""One question, asked of every puzzle in a collection."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from encoders.analysis.results import Failure
from encoders.errors import GridproofError, InputError, NoSolutionError, OutOfTimeError
from encoders.formats.collection import Entry, open_source
from encoders.formats.reading import Text

Result = TypeVar("Result")

GRACE_SECONDS = 0.5
"""How long after its own time limit a question may take to report what it has found."""


def each(
    question: Callable[..., Result], collection: str | os.PathLike[str], *, jobs: int = 1, **options: Any
) -> Iterator[tuple[str, Result | Failure]]:
    """Ask `check`, `solve`, `count` or `encode` of a collection: each puzzle's name and result, in order.

    The work is done in `jobs` other processes, so a `timeout` is a hard limit. A bad puzzle gives a
    `Failure`, and never stops the others.
    """
    return in_workers(question, open_source(collection).entries, jobs, options)


def in_workers(
    question: Callable[..., Result], entries: Iterable[Entry], jobs: int, options: dict[str, Any]
) -> Generator[tuple[str, Result | Failure], None, None]:
    from encoders.analysis.runner import Job, Runner, Stopped

    if jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    seconds = options["timeout"] + GRACE_SECONDS if options.get("timeout") else None
    work = ((entry.name, Job(partial(ask, question, entry, options), seconds)) for entry in entries)
    with Runner(jobs) as runner:
        for name, result in runner.in_order(work):
            if isinstance(result, Stopped):
                yield name, Failure("unknown", result.reason)
            else:
                yield name, result


def ask(question: Callable[..., Result], entry: Entry, options: dict[str, Any]) -> Result | Failure:
    """The answer for one entry, in this process."""
    if entry.fault:
        return Failure("error", entry.fault)
    try:
        return question(Text(entry.text), **options)
    except (GridproofError, MemoryError) as error:
        return failure(error)


def failure(error: GridproofError | MemoryError) -> Failure:
    if isinstance(error, MemoryError):
        return Failure("unknown", "out of memory")
    if isinstance(error, OutOfTimeError):
        return Failure("unknown", str(error))
    return Failure("none" if isinstance(error, NoSolutionError) else "error", str(error))
