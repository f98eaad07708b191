"""Many jobs on this machine, in workers that are kept warm between them."""

import math
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from threading import Lock
from typing import Any

from encoders.errors import GridproofError
from encoders.processes.job import Reply, Request
from encoders.processes.worker import Worker

Report = Callable[[Any], None]


class Pool:
    """Runs `capacity` jobs at once. Each has a thread here, which waits for its worker.

    A job gets an idle worker, or else a new one. A worker is closed after `jobs_in_a_life`.
    """

    def __init__(self, capacity: int, jobs_in_a_life: float = math.inf) -> None:
        self.capacity = capacity
        self._jobs_in_a_life = jobs_in_a_life
        self._most_idle = capacity
        self._warm_up: Request | None = None
        self._threads = ThreadPoolExecutor(capacity)
        self._idle: list[Worker] = []
        self._busy: dict[Future[Reply], Worker] = {}
        self._lock = Lock()
        self._is_closed = False

    def keep_spares(self, number: int, warm_up: Request) -> None:
        """Have so many idle workers ready, and no more. Each new spare runs `warm_up` first."""
        self._most_idle, self._warm_up = number, warm_up
        for _ in range(number):
            self.submit(warm_up)

    def submit(self, request: Request, report: Report | None = None) -> Future[Reply]:
        """`report` gets each value that the job yields, in another thread."""
        future: Future[Reply] = Future()
        self._threads.submit(self._run, future, request, report)
        return future

    def cancel(self, future: Future[Reply]) -> None:
        """A job that waits never starts, and one that runs loses its worker. Any thread may call this."""
        with self._lock:
            if future in self._busy:
                self._busy[future].kill()
            else:
                future.cancel()

    def first_done(self, futures: list[Future[Reply]], seconds: float) -> Future[Reply] | None:
        done, _ = wait(futures, seconds, FIRST_COMPLETED)
        return done.pop() if done else None

    def wait(self, future: Future[Reply]) -> Reply:
        try:
            return future.result()
        except OSError as error:
            raise GridproofError(f"a worker process could not be started: {error}") from error

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._busy.values():
                worker.kill()  # Its own thread closes it.
            while self._idle:
                self._idle.pop().close()
        self._threads.shutdown(cancel_futures=True)

    def _run(self, future: Future[Reply], request: Request, report: Report | None) -> None:
        try:
            with self._lock:
                if self._is_closed or not future.set_running_or_notify_cancel():
                    return
                needs_new = request.fresh_worker or request is self._warm_up or not self._idle
                worker = self._busy[future] = Worker() if needs_new else self._idle.pop()
            try:
                reply = worker.run(request, report)
            finally:
                self._release(future, request)
            future.set_result(reply)
        except BaseException as error:
            future.set_exception(error)

    def _release(self, future: Future[Reply], request: Request) -> None:
        with self._lock:
            worker = self._busy.pop(future)
            is_needed = not self._is_closed and len(self._idle) < self._most_idle
            is_spent = request.fresh_worker or worker.is_killed or worker.jobs_run >= self._jobs_in_a_life
            if is_needed and not is_spent:
                self._idle.append(worker)
                return
            worker.close()
            # A spare that died in its warm-up is not replaced, since the next would die too.
            if is_needed and self._warm_up and request is not self._warm_up:
                self.submit(self._warm_up)
