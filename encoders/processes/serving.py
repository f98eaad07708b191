"""The program that a worker process runs: it reads pickled requests, and writes pickled messages.

A message is a pair: whether the job has finished, and its pickled progress or result.
"""

import faulthandler
import gc
import os
import pickle
import signal
import sys
from collections.abc import Generator
from pathlib import Path
from typing import IO, NoReturn

from encoders.processes.job import Request
from encoders.processes.lifeline import end_with_parent
from encoders.rules import registry

_LONGEST_LIMIT_SECONDS = 1e6
"""A longer limit would overflow the watchdog's timer."""

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
"""A formula is very many small lists and no garbage, so Python's usual 700 wastes much time."""


def serve(requests: IO[bytes], messages: IO[bytes], lifeline: int | None) -> NoReturn:
    """Run jobs until the parent has no more. An exception that a job lets out ends the worker."""
    try:
        _prepare(lifeline)
        while True:
            try:
                request = pickle.load(requests)
            except EOFError:
                os._exit(0)
            _run(request, messages)
    except BrokenPipeError:
        pass  # The parent has gone.
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        os._exit(1)  # A forked worker must never return into its parent's code.


def _prepare(lifeline: int | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops its workers.
    if lifeline is not None:
        end_with_parent(lifeline)
    # Whatever a job prints must not mix with the results.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def _run(request: Request, messages: IO[bytes]) -> None:
    registry.use_only_plugins(request.plugin_sources)
    call = pickle.loads(request.pickled_call)
    with Path(os.devnull).open("w") as nowhere:
        if request.seconds is not None:
            # This watchdog is a C thread, so it works even while a solver holds the interpreter lock.
            seconds = min(request.seconds, _LONGEST_LIMIT_SECONDS)
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        result = call()
        if isinstance(result, Generator):
            result = _send_progress(result, messages)
        faulthandler.cancel_dump_traceback_later()
    _send(messages, result, is_final=True)


def _send_progress(steps: Generator[object, None, None], messages: IO[bytes]) -> object:
    """Send each value, and return the last."""
    value = None
    for value in steps:
        _send(messages, value, is_final=False)
    return value


def _send(messages: IO[bytes], value: object, is_final: bool) -> None:
    messages.write(pickle.dumps((is_final, pickle.dumps(value))))
    messages.flush()


if __name__ == "__main__":
    serve(
        requests=sys.stdin.buffer,
        messages=os.fdopen(os.dup(1), "wb"),
        lifeline=int(sys.argv[1]) if sys.argv[1:] else None,
    )
