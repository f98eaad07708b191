"""Jobs in long-lived worker processes, for hard limits and for more than one core.

A worker is a fresh interpreter on every platform, so the caller's script needs no `__main__` guard.
"""

import os
import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock
from typing import Any, NamedTuple, Self, TypeVar

Label = TypeVar("Label")

_QUEUED_FOR_EACH_WORKER = 200


class Job(NamedTuple):
    """A call that can be pickled, and the seconds after which its worker is stopped."""

    call: Callable[[], Any]
    seconds: float | None = None


class Stopped(NamedTuple):
    """In place of a job's result: its worker overran or died."""

    overran: bool
    reason: str


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "encoders.analysis.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is for the parent, which stops its workers.
        )

    def run(self, job: Job) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        began = time.monotonic()
        try:
            self._process.stdin.write(pickle.dumps((pickle.dumps(job.call), job.seconds)))
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
        if job.seconds is not None and time.monotonic() - began >= job.seconds:
            return Stopped(True, "stopped at the time limit")
        return Stopped(False, f"the solver's process ended with status {self._process.returncode}")

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)


class Pool:
    """Runs a job for any thread that asks, in an idle worker or a new one."""

    def __init__(self) -> None:
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._all: set[_Worker] = set()
        self._lock = Lock()
        self._closed = False

    def run(self, job: Job) -> Any:
        with self._lock:
            if self._closed:
                return Stopped(False, "the runner was closed")
            try:
                worker = self._idle.get_nowait()
            except Empty:
                self._all.add(worker := _Worker())
        result = worker.run(job)
        with self._lock:
            if isinstance(result, Stopped) or self._closed:
                self._all.remove(worker)
                worker.close()
            else:
                self._idle.put(worker)
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._all:
                worker.kill()
            while not self._idle.empty():
                self._idle.get().close()


class Runner:
    """Runs up to `jobs` jobs at once. Leaving its `with` block stops every worker."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._pool = Pool()
        self._threads = ThreadPoolExecutor(jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()
        self._threads.shutdown(cancel_futures=True)

    def in_order(self, jobs: Iterable[tuple[Label, Job]]) -> Iterator[tuple[Label, Any]]:
        """Each job's result or `Stopped`, beside its label. Jobs are drawn only as they are needed."""
        pending: deque[tuple[Label, Future[Any]]] = deque()
        for label, job in jobs:
            pending.append((label, self._threads.submit(self._pool.run, job)))
            while pending and (pending[0][1].done() or len(pending) > self._jobs * _QUEUED_FOR_EACH_WORKER):
                label, future = pending.popleft()
                yield label, future.result()
        for label, future in pending:
            yield label, future.result()
