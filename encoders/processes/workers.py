"""Warm worker processes for a server's questions, so that a search can be stopped at any moment."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import Future
from threading import Timer
from typing import Any

from encoders.processes.job import Job, Request, Stopped
from encoders.processes.pool import Pool

_AT_ONCE = 4
_KEPT_WARM = 2
_JOBS_IN_A_LIFE = 500
"""Solvers do not give back all their memory, so a worker is replaced in time."""
_SECONDS_OF_GRACE = 0.3
"""A cancelled question may finish if it is quick, since a new worker would take longer."""
_CLOSED = Stopped(timed_out=False, reason="the server was stopped")


class Workers:
    def __init__(self, warm_up: Callable[[], Any]) -> None:
        self._pool = Pool(_AT_ONCE, _JOBS_IN_A_LIFE)
        self._pool.keep_spares(_KEPT_WARM, Request.for_job(Job(warm_up)))
        self._queues: set[asyncio.Queue[Any]] = set()
        self._is_closed = False

    async def answers(
        self, call: Callable[[], Any], seconds: float | None = None
    ) -> AsyncGenerator[Any, None]:
        """Each value that the call yields, and then `Stopped` if its worker died. Leaving early stops it."""
        if self._is_closed:
            yield _CLOSED
            return
        loop = asyncio.get_running_loop()
        queue: asyncio.Queue[Any] = asyncio.Queue()

        def report(value: object) -> None:
            loop.call_soon_threadsafe(queue.put_nowait, value)

        future = self._pool.submit(Request.for_job(Job(call, seconds)), report)
        future.add_done_callback(report)
        self._queues.add(queue)
        try:
            while not isinstance(value := await queue.get(), Future):
                yield value
                if value is _CLOSED:
                    return
            if isinstance(outcome := future.result().outcome(), Stopped):
                yield outcome
        finally:
            self._queues.remove(queue)
            if not future.done() and not future.cancel():
                timer = Timer(_SECONDS_OF_GRACE, self._pool.cancel, [future])
                timer.daemon = True
                timer.start()

    def close(self) -> None:
        """End every answer, also those that still wait for a worker."""
        self._is_closed = True
        for queue in self._queues:
            queue.put_nowait(_CLOSED)
        self._pool.close()
