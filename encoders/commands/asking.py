"""The loop that commands share: read the input, ask the library, print each answer, exit."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from typer import Exit

from encoders.analysis import batch
from encoders.analysis.options import Settings
from encoders.analysis.results import Failure
from encoders.commands import console
from encoders.commands.options import Batch, Solving
from encoders.errors import InputError
from encoders.formats.collection import Contents, open_source
from encoders.render.terminal import printable


@dataclass(frozen=True)
class View:
    """How a command shows a result: in full for one puzzle, and as one line in a collection."""

    full: Callable[[str, Any], Iterable[str]]
    line: Callable[[str, Any], str]
    undecided: dict[str, Any] = field(default_factory=dict)
    """The JSON keys that the command promises even when its worker had to be stopped."""


def read(source: str, how: Batch) -> Contents:
    try:
        return open_source(source)
    except InputError as error:
        if not how.json:
            raise
        failure = batch.failure(error)
        console.show_json({"name": source, **failure.to_json()})
        raise Exit(failure.status) from None


def ask(
    question: Callable[..., Any], source: str, solving: Solving, how: Batch, view: View, **own: Any
) -> None:
    Settings(**asdict(solving))
    answer(question, source, read(source, how), solving, how, view, **own)


def answer(
    question: Callable[..., Any],
    source: str,
    contents: Contents,
    solving: Solving,
    how: Batch,
    view: View,
    **own: Any,
) -> None:
    status = 0
    answers = _answers(question, source, contents, how, asdict(solving) | own)
    with closing(answers):
        for name, result in answers:
            status = max(status, result.status)
            for warning in getattr(result, "warnings", ()):
                console.tell("warning", f"{name}: {warning}" if contents.is_collection else warning)
            if how.json:
                stopped = isinstance(result, Failure) and result.verdict == "unknown"
                console.show_json({"name": name, **(view.undecided if stopped else {}), **result.to_json()})
            elif contents.is_collection:
                line = (
                    f"{result.verdict}: {result.error}"
                    if isinstance(result, Failure)
                    else view.line(name, result)
                )
                console.show([printable(f"{name}: {line}")])
            elif isinstance(result, Failure):
                place = f"{name}: " if name == str(Path(source)) else ""
                console.tell("undecided" if result.verdict == "unknown" else "error", place + result.error)
            elif lines := list(view.full(name, result)):
                console.show(lines)
    raise Exit(status)


def _answers(
    question: Callable[..., Any], source: str, contents: Contents, how: Batch, options: dict[str, Any]
) -> Generator[tuple[str, Any], None, None]:
    if contents.is_collection:
        results = batch.in_workers(question, contents.entries, how.jobs, options)
        with console.progress(lambda: _length(source)) as advance, closing(results):
            for result in results:
                yield result
                advance()
    elif options["timeout"]:
        yield from batch.in_workers(question, contents.entries, 1, options)
    else:
        # Without a limit to enforce, a worker would only add its start-up time.
        yield from ((entry.name, batch.ask(question, entry, options)) for entry in contents.entries)


def _length(source: str) -> int | None:
    """The number of puzzles, unless they come from a pipe and can be read only once."""
    return (
        sum(1 for _ in open_source(source).entries) if len(source) < 255 and Path(source).is_file() else None
    )
