"""One call in a copy of this process. It starts at once, and a solver that aborts takes only the copy."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from threading import Thread
from typing import NoReturn, TypeVar

from encoders.analysis.results import CRASHED, Failure

Result = TypeVar("Result")


def call_apart(call: Callable[[], Result]) -> Result | Failure:
    if not hasattr(os, "fork"):
        return call()
    (answer, to_parent), (lifeline, held_by_parent) = os.pipe(), os.pipe()
    if not (child := os.fork()):
        os.close(held_by_parent)
        _serve(call, to_parent, lifeline)
    try:
        os.close(to_parent)
        os.close(lifeline)
        with os.fdopen(answer, "rb") as pipe:
            pickled = pipe.read()
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    finally:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        os.close(held_by_parent)
    return Failure("unknown", CRASHED.format(status)) if status else pickle.loads(pickled)


def _serve(call: Callable[[], object], to_parent: int, lifeline: int) -> NoReturn:
    def end_with_parent() -> None:
        os.read(lifeline, 1)
        os._exit(1)

    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops the copy.
        Thread(target=end_with_parent, daemon=True).start()
        sys.stdout = sys.stderr  # Whatever a plug-in prints must not mix with the results.
        with os.fdopen(to_parent, "wb") as pipe:
            pickle.dump(call(), pipe)
        os._exit(0)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        os._exit(1)
