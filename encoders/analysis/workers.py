"""Worker processes, seen from the parent. `worker.py` is the other side.

A worker is a fresh interpreter on every platform, so the caller's script needs no `__main__` guard.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from threading import Lock
from typing import Any, NamedTuple

from encoders.analysis.results import CRASHED


class Job(NamedTuple):
    """A call that can be pickled. If it is a generator, its last value is its result."""

    call: Callable[[], Any]
    seconds: float | None = None
    """After which its worker is stopped."""
    alone: bool = False
    """Whether it needs a worker that runs nothing else, before or after."""


class Packed(NamedTuple):
    """A job on its way. It and its result stay pickled in between, where a plug-in's classes are unknown."""

    call: bytes
    plugins: Mapping[str, str]
    seconds: float | None
    alone: bool


class Stopped(NamedTuple):
    """In place of a job's result: its worker overran or died."""

    overran: bool
    reason: str
    so_far: Any
    """The last value that the job had yielded."""


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "encoders.analysis.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is for the parent, which stops its workers.
        )

    def run(self, job: Packed) -> bytes | Stopped:
        assert self._process.stdin
        assert self._process.stdout
        began, is_final, value = time.monotonic(), False, pickle.dumps(None)
        try:
            self._process.stdin.write(pickle.dumps((job.call, job.plugins, job.seconds)))
            self._process.stdin.flush()
            while not is_final:
                is_final, value = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            if job.seconds is not None and time.monotonic() - began >= job.seconds:
                return Stopped(True, "stopped at the time limit", value)
            return Stopped(False, CRASHED.format(self._process.returncode), value)
        return value

    def kill(self) -> None:
        """End the worker, and any outside solver that it started."""
        if self._process.returncode is None and os.name == "posix":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)


class Pool:
    """Runs a job for any thread that asks, in an idle worker or a new one."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._lock = Lock()
        self._closed = False

    def run(self, job: Packed) -> bytes | Stopped:
        with self._lock:
            if self._closed:
                return Stopped(False, "the runner was closed", pickle.dumps(None))
            worker = self._idle.pop() if self._idle and not job.alone else _Worker()
            self._busy.add(worker)
        result = worker.run(job)
        with self._lock:
            self._busy.remove(worker)
            if isinstance(result, Stopped) or job.alone or self._closed:
                worker.close()
            else:
                self._idle.append(worker)
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
            while self._idle:
                self._idle.pop().close()
