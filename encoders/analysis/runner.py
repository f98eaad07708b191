"""Many jobs, with hard limits, on this machine or on a Dask cluster."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, Self, TypeVar

from encoders.analysis.workers import Job, Packed, Pool, Stopped
from encoders.errors import GridproofError, InputError, needs_extra
from encoders.rules import registry

Label = TypeVar("Label")

_QUEUED_FOR_EACH_WORKER = 200
_CONNECT_SECONDS = 10

_dask_workers_pool = Pool()


class Runner:
    """Runs `jobs` jobs at once, or as many as a `cluster` takes. Leaving its `with` block stops them."""

    def __init__(self, jobs: int = 1, cluster: str | None = None) -> None:
        if jobs < 1:
            raise InputError(f"jobs must be at least 1, not {jobs}")
        self._resources = ExitStack()
        self._run: Callable[[Packed], bytes | Stopped]
        if cluster:
            self._executor, jobs = self._connect(cluster)
            self._run = _run_in_dask_worker
        else:
            pool = Pool()
            self._executor, self._run = ThreadPoolExecutor(jobs), pool.run
            self._resources.callback(self._executor.shutdown, cancel_futures=True)
            self._resources.callback(pool.close)
        self._most_queued = jobs * _QUEUED_FOR_EACH_WORKER

    def _connect(self, address: str) -> tuple[Executor, int]:
        with needs_extra("cluster"):
            from distributed import Client
        try:
            client = self._resources.enter_context(
                Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            )
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        executor = client.get_executor(pure=False)
        self._resources.callback(executor.shutdown, wait=False)
        return executor, max(1, sum(client.nthreads().values()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def in_order(self, jobs: Iterable[tuple[Label, Job]]) -> Iterator[tuple[Label, Any]]:
        """Each job's result or `Stopped`, beside its label. Jobs are drawn only as they are needed."""
        pending: deque[tuple[Label, Future[Any]]] = deque()
        for label, job in jobs:
            packed = Packed(pickle.dumps(job.call), registry.plugin_sources(), job.seconds, job.alone)
            pending.append((label, self._executor.submit(self._run, packed)))
            while pending and (pending[0][1].done() or len(pending) > self._most_queued):
                yield _finished(*pending.popleft())
        while pending:
            yield _finished(*pending.popleft())


def _finished(label: Label, future: Future[Any]) -> tuple[Label, Any]:
    try:
        result = future.result()
    except Exception as error:
        # A job's own faults come back as values, so this is the cluster or the system.
        raise GridproofError(f"a job could not be run: {error!r}") from error
    if isinstance(result, Stopped):
        return label, result._replace(so_far=pickle.loads(result.so_far))
    return label, pickle.loads(result)


def _run_in_dask_worker(job: Packed) -> bytes | Stopped:
    """Dask's workers use worker processes too, so that limits are hard and a crash is one result."""
    return _dask_workers_pool.run(job)
