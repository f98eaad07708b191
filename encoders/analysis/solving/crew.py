"""The parts of one question, each asked in this process or in another."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from encoders.analysis.plugins import plugin_fault
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.errors import GridproofError, InputError, OutOfTimeError, WorkerLostError
from encoders.model.puzzle import Puzzle
from encoders.processes.job import Job, Stopped
from encoders.processes.runner import Unordered

Part = Callable[[Query], Any]

_SECONDS_ALONE = 0.5
"""A question that is done so soon would gain nothing from starting workers."""
_GRACE_SECONDS = 0.25
_POLL_SECONDS = 1
_ATTEMPTS = 3


class Crew:
    """Asks the parts in this process at first, and in workers once the question proves long."""

    def __init__(self, query: Query, jobs: int, cluster: str | None) -> None:
        if jobs < 1:
            raise InputError(f"jobs must be at least 1, not {jobs}")
        self._query, self._jobs, self._cluster = query, jobs, cluster
        self._workers: Unordered[tuple[Part, int]] | None = None
        if cluster:
            began = query.deadline.elapsed
            self.spread()
            query.deadline.extend(query.deadline.elapsed - began)

    def spread(self) -> int:
        """Use other processes from now on, and say how many parts they take at once."""
        self._workers = self._workers or Unordered(self._jobs, self._cluster)
        return self._workers.capacity

    def results(self, parts: Iterator[Part | None]) -> Iterator[Any]:
        """The result of each part, in any order. A part is drawn only when it can start.

        None says that there is no part for now, though a result may bring more.
        """
        while True:
            has_room = not self._workers or self._workers.running < self._workers.capacity
            if has_room and (part := next(parts, None)):
                if self._jobs > 1 and self._query.deadline.elapsed > _SECONDS_ALONE:
                    self.spread()
                if self._workers:
                    self._send(part, attempt=1)
                else:
                    yield part(self._query)
            elif self._workers and self._workers.running:
                yield self._next_result()
            else:
                return

    def _next_result(self) -> Any:
        """A part whose worker dies is run again, so that none is ever taken for done."""
        while True:
            (part, attempt), outcome = self._next_outcome()
            if isinstance(outcome, Exception):
                raise outcome
            if not isinstance(outcome, Stopped):
                solver, result = outcome
                self._query.credit(solver)
                return result
            if outcome.timed_out:
                raise OutOfTimeError(outcome.reason)
            if attempt == _ATTEMPTS:
                raise WorkerLostError(outcome.reason)
            self._send(part, attempt + 1)

    def _next_outcome(self) -> tuple[tuple[Part, int], Any]:
        """A part's own clock starts only when a worker takes it, which on a busy cluster may be never."""
        assert self._workers
        while (seconds := self._query.deadline.remaining + _GRACE_SECONDS) > 0:
            if ended := self._workers.next_outcome(min(seconds, _POLL_SECONDS)):
                return ended
        raise OutOfTimeError("time ran out before a worker answered")

    def _send(self, part: Part, attempt: int) -> None:
        assert self._workers
        query = self._query
        query.deadline.check()
        seconds = None if query.settings.timeout is None else max(query.deadline.remaining, 1e-3)
        call = partial(_run, part, query.puzzle, replace(query.settings, timeout=seconds))
        self._workers.start((part, attempt), Job(call, seconds and seconds + _GRACE_SECONDS))

    def close(self) -> None:
        if self._workers:
            self._workers.close()


def _run(part: Part, puzzle: Puzzle, settings: Settings) -> tuple[str, Any] | Exception:
    """In a worker. It gives the solver's name and the part's result, or the error for the caller to raise."""
    query = Query(puzzle, settings, settings.start_clock())
    try:
        result = part(query)
    except (GridproofError, MemoryError) as error:
        return error
    except Exception as error:
        if message := plugin_fault(error):
            return GridproofError(message)
        raise
    return query.report()["solver"], result
