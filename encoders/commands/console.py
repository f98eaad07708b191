"""Results to standard output; warnings and progress to standard error."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from encoders.errors import printable_lines

# The exit statuses that a shell reports for SIGINT, SIGPIPE and SIGTERM.
INTERRUPTED = 130
CLOSED_PIPE = 141
TERMINATED = 143


def stand_in_for_closed_streams() -> None:
    """Python has None for a closed standard stream. Make reading or printing fail as any file would."""
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


def flush_or_discard(stream: TextIO) -> None:
    """Drop what cannot be written. Python would try again on its way out, and change the exit status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def uses_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show(lines: Iterable[str]) -> None:
    try:
        print(*lines, sep="\n", flush=True)
    except BrokenPipeError:
        sys.exit(CLOSED_PIPE)


def show_json(row: dict[str, Any]) -> None:
    show([json.dumps(row)])


def tell(kind: str, message: str) -> None:
    """A message that cannot be written is lost, and the exit status still gives the answer."""
    with suppress(OSError):
        print(*printable_lines(f"{kind}: {message}"), sep="\n", file=sys.stderr, flush=True)


def shows_progress() -> bool:
    return sys.stderr.isatty()


@contextmanager
def progress() -> Iterator[Callable[[int | None], None]]:
    """A function that moves a progress bar on by one of a total, if standard error is a terminal."""
    if not shows_progress():
        yield lambda total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("", total=None)
        yield lambda total: bar.update(task, advance=1, total=total)
