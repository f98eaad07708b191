"""The program that a worker process runs: pickled jobs in, pickled results out."""

import faulthandler
import os
import pickle
import signal
from collections.abc import Generator
from queue import SimpleQueue
from threading import Thread

from encoders.rules import registry

_Request = tuple[bytes, dict[str, str], float | None]

_LONGEST_WATCH_SECONDS = 1e6


def serve() -> None:
    signal.signal(signal.SIGINT, lambda *_: None)
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a job prints must not mix with the results.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    jobs: SimpleQueue[_Request] = SimpleQueue()
    Thread(target=_listen, args=(jobs,), daemon=True).start()

    def send(is_final: bool, value: object) -> None:
        try:
            results.write(pickle.dumps((is_final, pickle.dumps(value))))
            results.flush()
        except OSError:
            _end()

    while True:
        pickled, plugins, seconds = jobs.get()
        for name, source in plugins.items():
            registry.install_plugin(name, source)
        call = pickle.loads(pickled)
        if seconds is not None:
            # This watchdog is a C thread, so it ends the process even while a solver holds the GIL.
            faulthandler.dump_traceback_later(min(seconds, _LONGEST_WATCH_SECONDS), exit=True, file=nowhere)
        result = call()
        if isinstance(steps := result, Generator):
            for result in steps:
                send(False, result)
        faulthandler.cancel_dump_traceback_later()
        send(True, result)


def _listen(jobs: SimpleQueue[_Request]) -> None:
    """Take jobs until the pipe closes, which it does however the parent ends."""
    requests = os.fdopen(os.dup(0), "rb")
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        _end()


def _end() -> None:
    """Leave at once, with any outside solver that is running."""
    if os.name == "posix" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


if __name__ == "__main__":
    serve()
