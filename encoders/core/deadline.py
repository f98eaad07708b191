"""The clock that a question runs against."""

import math
import time

from encoders.errors import OutOfTimeError


class Deadline:
    """A time limit that starts when it is made. Without `seconds` it never passes."""

    def __init__(self, seconds: float | None = None) -> None:
        self._seconds = math.inf if seconds is None else seconds
        self._start = time.perf_counter()

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._start

    @property
    def remaining(self) -> float:
        return self._seconds - self.elapsed

    def extend(self, seconds: float) -> None:
        """Leave out of the time that has elapsed some that was only spent waiting."""
        self._start += seconds

    def check(self) -> None:
        if self.remaining <= 0:
            raise OutOfTimeError(f"no answer within {self._seconds:g} s")
