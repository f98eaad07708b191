"""The way to run jobs elsewhere. A job's outcome is its result, or `Stopped`."""

from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from encoders.errors import InputError
from encoders.processes.job import Job, Reply, Request
from encoders.processes.worker import Worker

if TYPE_CHECKING:
    from concurrent.futures import Future

    from encoders.processes.cluster import Cluster
    from encoders.processes.pool import Pool

Label = TypeVar("Label")

_QUEUED_FOR_EACH_WORKER = 200
"""Enough that one slow job leaves no worker idle, and few enough that a long input is not all in memory."""


def run_one(job: Job, cluster: str | None = None) -> Any:
    """The outcome of a command's only job. The worker may be a fork, so call this before starting threads."""
    if cluster:
        [(_, outcome)] = run_in_order([(None, job)], cluster=cluster)
        return outcome
    request = Request.for_job(job)
    with closing(Worker(fork=True)) as worker:
        return worker.run(request).outcome()


def run_in_order(
    jobs: Iterable[tuple[Label, Job]], workers: int = 1, cluster: str | None = None
) -> Generator[tuple[Label, Any], None, None]:
    """Each job's label and outcome, from `workers` processes or from the Dask scheduler at `cluster`.

    Jobs are drawn only as they are needed. Closing the generator stops those that are running.
    """
    pending: deque[tuple[Label, Future[Reply]]] = deque()
    with closing(_open_host(workers, cluster)) as host:

        def oldest() -> tuple[Label, Any]:
            label, future = pending.popleft()
            return label, host.wait(future).outcome()

        def oldest_is_done() -> bool:
            _, future = pending[0]
            return future.done()

        most_pending = host.capacity * _QUEUED_FOR_EACH_WORKER
        for label, job in jobs:
            pending.append((label, host.submit(Request.for_job(job))))
            while pending and (oldest_is_done() or len(pending) > most_pending):
                yield oldest()
        while pending:
            yield oldest()


class Unordered(Generic[Label]):
    """For jobs that depend on the outcomes of earlier ones. Closing it stops those that are running."""

    def __init__(self, workers: int, cluster: str | None) -> None:
        self._host = _open_host(workers, cluster)
        self._labels: dict[Future[Reply], Label] = {}
        self.capacity = self._host.capacity

    @property
    def running(self) -> int:
        return len(self._labels)

    def start(self, label: Label, job: Job) -> None:
        self._labels[self._host.submit(Request.for_job(job))] = label

    def next_outcome(self, seconds: float) -> tuple[Label, Any] | None:
        """Of whichever job ends first, or None if none has after so many seconds."""
        future = self._host.first_done(list(self._labels), seconds)
        if future is None:
            return None
        return self._labels.pop(future), self._host.wait(future).outcome()

    def close(self) -> None:
        self._host.close()


def _open_host(workers: int, cluster: str | None) -> "Cluster | Pool":
    # Both are slow to import, and a single puzzle needs neither.
    if workers < 1:
        raise InputError(f"jobs must be at least 1, not {workers}")
    if cluster:
        from encoders.processes.cluster import Cluster

        return Cluster(cluster)
    from encoders.processes.pool import Pool

    return Pool(workers)
