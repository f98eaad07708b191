"""Many jobs on a Dask cluster.

Dask cannot stop a task that has started. So each task hands its job to one of our own worker processes,
which keeps limits hard and makes a crash one result.
"""

import sys
import time
from concurrent.futures import FIRST_COMPLETED, Future, wait

from encoders.errors import GridproofError, InputError, needs_extra
from encoders.processes.job import Reply, Request, Stopped
from encoders.processes.pool import Pool

with needs_extra("cluster"):
    import distributed

_CONNECT_SECONDS = 10
"""How long to wait for the scheduler, and then for its first worker."""
_RESTART_SECONDS = 60
"""How long to wait for a worker if all are lost during a run."""
_POLL_SECONDS = 0.25

_pool_of_this_dask_worker = Pool(capacity=sys.maxsize)
"""Dask itself limits how many tasks run at once."""


class Cluster:
    """Runs as many jobs at once as the Dask cluster at `address` has threads."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._requests: dict[Future[Reply], Request] = {}
        try:
            self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        try:
            self.capacity = self._wait_for_threads(_CONNECT_SECONDS)
        except BaseException:
            self.close()
            raise

    def submit(self, request: Request) -> Future[Reply]:
        future: Future[Reply] = self._executor.submit(_run_as_dask_task, request)
        self._requests[future] = request
        return future

    def first_done(self, futures: list[Future[Reply]], seconds: float) -> Future[Reply] | None:
        done, _ = wait(futures, seconds, FIRST_COMPLETED)
        if done:
            return done.pop()
        self._wait_for_threads(_RESTART_SECONDS)
        return None

    def wait(self, future: Future[Reply]) -> Reply:
        request = self._requests[future]
        reply = self._reply_unless_abandoned(future)
        if reply is None:
            # Dask blames every job that a dying worker had, even in its queue. So this may be a bystander.
            reply = self._reply_unless_abandoned(self.submit(request))
        if reply is None:
            reason = "the cluster's workers kept dying while they had this job"
            reply = Reply(stopped=Stopped(timed_out=False, reason=reason))
        return reply

    def close(self) -> None:
        self._executor.shutdown(wait=False)
        self._client.close()

    def _reply_unless_abandoned(self, future: Future[Reply]) -> Reply | None:
        """Dask abandons a job when too many workers have died while they had it."""
        del self._requests[future]
        while not future.done():
            self.first_done([future], seconds=1)
        try:
            return future.result()
        except distributed.KilledWorker:
            return None
        except Exception as error:
            # A job's own faults come back as values, so this is the cluster's.
            raise GridproofError(f"the cluster could not run a job: {error!r}") from error

    def _wait_for_threads(self, seconds: float) -> int:
        """How many threads the cluster's workers have, as soon as there are any."""
        give_up = time.monotonic() + seconds
        while time.monotonic() < give_up:
            try:
                threads: int = sum(self._client.nthreads().values())
            except Exception as error:
                raise GridproofError(f"lost the Dask scheduler at {self._address}: {error}") from error
            if threads:
                return threads
            time.sleep(_POLL_SECONDS)
        raise InputError(
            f"the Dask cluster at {self._address} has no workers; start one with: dask worker {self._address}"
        )


def _run_as_dask_task(request: Request) -> Reply:
    """Run a job, and kill it if Dask marks the task as cancelled, as it does when the client has gone."""
    dask_worker = distributed.get_worker()
    task = dask_worker.state.tasks[dask_worker.get_current_task()]
    running = _pool_of_this_dask_worker.submit(request)
    while wait([running], timeout=_POLL_SECONDS).not_done:
        if task.state == "cancelled":
            _pool_of_this_dask_worker.cancel(running)
    return running.result()
