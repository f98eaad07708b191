"""Many jobs on this machine, in workers that are kept warm between them."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Lock

from encoders.errors import GridproofError
from encoders.processes.job import Reply, Request
from encoders.processes.worker import Worker


class Pool:
    """Lends a worker to any thread that asks: an idle one, or else a new one."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._lock = Lock()
        self._is_closed = False

    @contextmanager
    def borrow(self, fresh: bool) -> Iterator[Worker]:
        """A `fresh` worker has run nothing before, and is not lent again."""
        with self._lock:
            if self._is_closed:
                raise GridproofError("the workers have been stopped")
            worker = self._idle.pop() if self._idle and not fresh else Worker()
            self._busy.add(worker)
        try:
            yield worker
        finally:
            with self._lock:
                self._busy.remove(worker)
                if fresh or worker.is_killed:
                    worker.close()
                else:
                    self._idle.append(worker)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._busy:
                worker.kill()  # The thread that borrowed it closes it.
            while self._idle:
                self._idle.pop().close()


class ThisMachine:
    """Runs `capacity` jobs at once. Each has a thread here, which waits for its worker."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._pool = Pool()
        self._threads = ThreadPoolExecutor(capacity)

    def submit(self, request: Request) -> Future[Reply]:
        return self._threads.submit(self._run, request)

    def first_done(self, futures: list[Future[Reply]], seconds: float) -> Future[Reply] | None:
        done, _ = wait(futures, seconds, FIRST_COMPLETED)
        return done.pop() if done else None

    def wait(self, future: Future[Reply]) -> Reply:
        try:
            return future.result()
        except OSError as error:
            raise GridproofError(f"a worker process could not be started: {error}") from error

    def close(self) -> None:
        self._pool.close()
        self._threads.shutdown(cancel_futures=True)

    def _run(self, request: Request) -> Reply:
        with self._pool.borrow(request.fresh_worker) as worker:
            return worker.run(request)
