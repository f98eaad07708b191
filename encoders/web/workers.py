"""Warm worker processes for the page's questions, so that a search can be stopped at any moment."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock, Timer
from typing import Any

from encoders.processes.job import Job, Request, Stopped
from encoders.processes.worker import Worker

_AT_ONCE = 4
_KEPT_WARM = 2
_JOBS_IN_A_LIFE = 500
"""Solvers do not give back all their memory, so a worker is replaced in time."""
_SECONDS_OF_GRACE = 0.3
"""A cancelled question may finish if it is quick, since a new worker would take longer."""


@dataclass
class _Run:
    """One question. It holds a worker only while it runs."""

    worker: Worker | None = None
    is_cancelled: bool = False
    lock: Lock = field(default_factory=Lock)

    def cancel(self) -> None:
        with self.lock:
            self.is_cancelled = True
            if self.worker:
                self.worker.kill()


class Workers:
    def __init__(self, warm_up: Callable[[], Any]) -> None:
        self._warm_up = Request.for_job(Job(warm_up))
        self._threads = ThreadPoolExecutor(_AT_ONCE)
        self._lock = Lock()
        self._idle: list[Worker] = []
        self._jobs_done: dict[Worker, int] = {}
        for _ in range(_KEPT_WARM):
            self._threads.submit(self._add_spare)

    async def answers(self, call: Callable[[], Any]) -> AsyncIterator[Any]:
        """Each value that the call yields, and then `Stopped` if its worker died. Leaving early stops it."""
        loop, run = asyncio.get_running_loop(), _Run()
        queue: asyncio.Queue[Any] = asyncio.Queue()

        def report(value: object) -> None:
            loop.call_soon_threadsafe(queue.put_nowait, value)

        future = self._threads.submit(self._run, run, Request.for_job(Job(call)), report)
        future.add_done_callback(report)
        try:
            while not isinstance(value := await queue.get(), Future):
                yield value
            if isinstance(outcome := future.result(), Stopped):
                yield outcome
        finally:
            if not future.done() and not future.cancel():
                timer = Timer(_SECONDS_OF_GRACE, run.cancel)
                timer.daemon = True
                timer.start()

    def _run(self, run: _Run, request: Request, report: Callable[[Any], None]) -> Any:
        worker = self._take()
        with run.lock:
            run.worker = worker
            if run.is_cancelled:
                worker.kill()
        try:
            return worker.run(request, report).outcome()
        finally:
            with run.lock:
                run.worker = None
            self._give_back(worker)

    def _add_spare(self) -> None:
        worker = self._new_worker()
        worker.run(self._warm_up)
        if not worker.is_killed:
            self._give_back(worker)

    def _new_worker(self) -> Worker:
        worker = Worker()
        with self._lock:
            self._jobs_done[worker] = 0
        return worker

    def _take(self) -> Worker:
        with self._lock:
            if self._idle:
                return self._idle.pop()
        return self._new_worker()

    def _give_back(self, worker: Worker) -> None:
        with self._lock:
            self._jobs_done[worker] += 1
            is_needed = len(self._idle) < _KEPT_WARM
            if is_needed and not worker.is_killed and self._jobs_done[worker] < _JOBS_IN_A_LIFE:
                self._idle.append(worker)
                return
            del self._jobs_done[worker]
        worker.close()
        if is_needed:
            with suppress(RuntimeError):  # The server is stopping.
                self._threads.submit(self._add_spare)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            workers = list(self._jobs_done)
        for worker in workers:
            worker.kill()
