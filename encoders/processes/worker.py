"""One worker process, seen from its parent. `serving.py` is the other side."""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Lock
from typing import IO, Any

from encoders.processes.job import Reply, Request, Stopped

_PROGRAM = (sys.executable, "-P", "-m", "encoders.processes.serving")


class Worker:
    """A process that runs one job at a time. It ends when it is closed, or when its parent ends.

    It is a new interpreter, so the caller's script needs no `__main__` guard. With `fork`, it is on Linux
    a copy of this process, which saves the imports. That is only for a caller that has started no threads.
    """

    def __init__(self, fork: bool = False) -> None:
        self.is_killed = False
        self.jobs_run = 0
        self._lock = Lock()
        self._handles = ExitStack()
        self._process: subprocess.Popen[bytes] | _Fork
        if sys.platform == "win32":
            self._process = self._start_on_windows()
        else:
            self._process = self._start_on_posix(fork and sys.platform == "linux")

    if sys.platform == "win32":

        def _start_on_windows(self) -> "subprocess.Popen[bytes]":
            from encoders.processes.windows import JobObject

            process = subprocess.Popen(
                _PROGRAM,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=_environment(),
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
            )
            self._handles.callback(JobObject(process.pid).close)
            return process

    def _start_on_posix(self, fork: bool) -> "subprocess.Popen[bytes] | _Fork":
        lifeline, our_end = os.pipe()
        self._handles.callback(os.close, our_end)
        try:
            if fork:
                return _Fork(lifeline, our_end)
            return subprocess.Popen(
                [*_PROGRAM, str(lifeline)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=_environment(),
                pass_fds=[lifeline],
                start_new_session=True,  # Its process group then holds any outside solver too.
            )
        finally:
            os.close(lifeline)

    def run(self, request: Request, report: Callable[[Any], None] | None = None) -> Reply:
        """Wait for a job's reply. If the job is stopped, the worker is closed.

        `report` gets each value that the job yields, as it comes.
        """
        requests, messages = self._process.stdin, self._process.stdout
        assert requests
        assert messages
        self.jobs_run += 1
        began = time.monotonic()
        reply = Reply()
        try:
            requests.write(pickle.dumps(request))
            requests.flush()
            while True:
                is_final, pickled_value = pickle.load(messages)
                reply = Reply(pickled_value)
                if is_final:
                    return reply
                if report:
                    report(reply.outcome())
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
        except BaseException:
            self.close()  # Or the next job would take this one's unread messages for its own.
            raise
        if request.seconds is not None and time.monotonic() - began >= request.seconds:
            stopped = Stopped(timed_out=True, reason="stopped at the time limit")
        else:
            reason = f"the solver's process ended with status {self._process.returncode}"
            stopped = Stopped(timed_out=False, reason=reason)
        return reply._replace(stopped=stopped)

    def kill(self) -> None:
        """End the process, and any outside solver that it started. Any thread may do so, to cancel a job."""
        with self._lock:
            if self.is_killed:
                return  # Its process id may be another's by now.
            self.is_killed = True
            if sys.platform != "win32":
                with suppress(OSError):  # A forked worker has no group of its own.
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._handles.close()

    def close(self) -> None:
        self.kill()
        for pipe in (self._process.stdin, self._process.stdout):
            assert pipe
            with suppress(OSError):
                pipe.close()
        self._process.wait()


def _environment() -> dict[str, str]:
    """A worker must be able to import whatever its parent can."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}


class _Fork:
    """A copy of this process that serves jobs, with the members of `Popen` that `Worker` uses."""

    def __init__(self, lifeline: int, parents_end_of_lifeline: int) -> None:
        from encoders.processes.serving import serve

        read_request, write_request = os.pipe()
        read_message, write_message = os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            for parents_end in (write_request, read_message, parents_end_of_lifeline):
                os.close(parents_end)
            serve(os.fdopen(read_request, "rb"), os.fdopen(write_message, "wb"), lifeline)
        os.close(read_request)
        os.close(write_message)
        self.stdin: IO[bytes] = os.fdopen(write_request, "wb")
        self.stdout: IO[bytes] = os.fdopen(read_message, "rb")
        self.returncode: int | None = None

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> None:
        if self.returncode is None:
            _, status = os.waitpid(self.pid, 0)
            self.returncode = os.waitstatus_to_exitcode(status)
