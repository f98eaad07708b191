"""What every solver can do, and how it is stopped."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Self, TypeVar

from encoders.core.deadline import Deadline
from encoders.core.terms import Lit, Model
from encoders.errors import OutOfTimeError

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

_POLL_SECONDS = 0.05

Answer = TypeVar("Answer")


class Solver(ABC):
    """An incremental solver for one formula, which may grow between calls. Use it in a `with` block.

    A search that is not brief runs in a thread of its own. In the main thread PySAT answers Ctrl-C by
    jumping out of the solver and Z3 swallows it; this way it is an ordinary `KeyboardInterrupt`.
    """

    name: str

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._thread: ThreadPoolExecutor | None = None
        self._closing = False
        self.core: Collection[Lit] = ()
        """After a search that found no model: assumptions that were enough for that."""

    def solve(self, assumptions: Sequence[Lit] = ()) -> Model | None:
        """A model in which the `assumptions` are true, or None if there is proved to be none.

        The assumptions hold for this call alone. A time-out is always an `OutOfTimeError`, and never None.
        """
        is_decided, model = self.search_briefly(assumptions)
        return model if is_decided else self.search_on(assumptions)

    @abstractmethod
    def search_briefly(self, assumptions: Sequence[Lit]) -> tuple[bool, Model | None]:
        """Whether a search of a few thousand conflicts decided the matter, and if so its answer."""

    def search_on(self, assumptions: Sequence[Lit]) -> Model | None:
        """What `solve` returns, for a question that a brief search has left open."""
        return self._in_thread(lambda: self._search(assumptions))

    @abstractmethod
    def refuted(self, lits: Sequence[Lit], assumptions: Sequence[Lit]) -> set[Lit]:
        """Those of the literals that unit propagation shows to be false, once they too are assumed."""

    def prefer(self, lits: Sequence[Lit]) -> None:  # noqa: B027
        """Have the next search try these literals first, if the solver takes such advice."""

    def _in_thread(self, work: Callable[[], Answer]) -> Answer:
        from concurrent.futures import ThreadPoolExecutor

        self._thread = self._thread or ThreadPoolExecutor(1)
        search = self._thread.submit(work)
        while True:
            try:
                return search.result(min(_POLL_SECONDS, max(0, self._deadline.remaining)))
            except TimeoutError:
                self._deadline.check()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        if self._thread is None:
            self._release()
            return
        from concurrent.futures import wait

        # The thread runs its jobs in turn, so this empty one is done once the search has ended.
        idle = self._thread.submit(lambda: None)
        # An interrupt that arrives just before a search begins is lost, so keep sending them.
        while not wait([idle], _POLL_SECONDS / 10).done:
            self._interrupt()
        self._thread.submit(self._release)
        self._thread.shutdown()

    def _check_in(self) -> None:
        """Called between slices of work, to give up if nobody is waiting for the answer any more."""
        if self._closing:
            raise OutOfTimeError("the search was stopped")
        self._deadline.check()

    @abstractmethod
    def _search(self, assumptions: Sequence[Lit]) -> Model | None:
        """What `solve` returns. It runs in the solver's own thread."""

    @abstractmethod
    def _interrupt(self) -> None:
        """Ask a running search to stop. Called from another thread."""

    @abstractmethod
    def _release(self) -> None:
        """Free the solver's memory. No search is running."""
