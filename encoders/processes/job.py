"""What a worker process is asked to do, and what comes back."""

import pickle
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from encoders.rules import registry


class Job(NamedTuple):
    """A call to make in another process, such as `Job(partial(check, puzzle), seconds=5)`.

    The call and its result must be picklable. A call that is a generator reports its progress: each
    value is sent to the parent as it is yielded, and the last one is the result.
    """

    call: Callable[[], Any]
    seconds: float | None = None
    """The time after which the worker is killed."""
    fresh_worker: bool = False
    """Whether the job needs a worker that runs nothing else, before or after."""


class Stopped(NamedTuple):
    """What comes back in place of a result when the worker ran out of time or died."""

    timed_out: bool
    reason: str
    progress: Any = None
    """The last value that the job had yielded, if any."""


class Request(NamedTuple):
    """A job on its way to a worker.

    The call stays pickled until it is there, because a Dask scheduler does not know a plug-in's classes.
    """

    pickled_call: bytes
    plugin_sources: Mapping[str, str]
    seconds: float | None
    fresh_worker: bool

    @classmethod
    def for_job(cls, job: Job) -> "Request":
        return cls(pickle.dumps(job.call), registry.plugin_sources(), job.seconds, job.fresh_worker)


class Reply(NamedTuple):
    """A job's outcome on its way back: the last value that it sent, and why it stopped if it did."""

    pickled_value: bytes = pickle.dumps(None)
    stopped: Stopped | None = None

    def outcome(self) -> Any:
        """The job's result, or `Stopped`."""
        value = pickle.loads(self.pickled_value)
        if self.stopped:
            return self.stopped._replace(progress=value)
        return value
