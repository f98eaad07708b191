"""The loop that commands share: read the input, ask the library, print each answer, exit."""

import re
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from typer import Exit

from encoders.analysis import batch
from encoders.analysis.results import Failure
from encoders.commands import console
from encoders.commands.options import Batch, Input, Solving
from encoders.engine.settings import Settings
from encoders.errors import InputError, printable
from encoders.formats.collection import Contents, open_source
from encoders.formats.saving import save_file


@dataclass(frozen=True)
class View:
    """What a command does with a puzzle's name and its result."""

    line: Callable[[str, Any], str]
    """The result in one line, for a collection."""
    full: Callable[[str, Any], Iterable[str]] | None = None
    """The result for one puzzle alone, if there is more to say."""
    save: Callable[[str, Any], Mapping[str, Any]] = lambda name, result: {}
    """Writes any files, and gives the JSON keys that say where."""
    undecided: Mapping[str, Any] = field(default_factory=dict)
    """The JSON keys that the command promises even when its worker had to be stopped."""


class Places:
    """Where results are saved: at `output`, or for a collection under numbered names inside it."""

    def __init__(self, output: Path, contents: Contents) -> None:
        if not file_named(output):
            raise InputError("this output cannot go to standard output; name a file")
        self.last = self._output = output
        self._is_folder = contents.is_collection
        self._number = 0

    def next(self, name: str, suffix: str = "") -> Path:
        if self._is_folder:
            self._number += 1
            self._output.mkdir(parents=True, exist_ok=True)
            stem = re.sub(r"\W+", "-", name).strip("-")[:50]
            self.last = self._output / f"{self._number:04}-{stem}{suffix}"
        return self.last


def file_named(output: Path | None) -> Path | None:
    """None for standard output, which is also called -."""
    return None if str(output) == "-" else output


def as_documents(output: Path | None, contents: Contents, how: Batch) -> View:
    """The view of results that have a `text` and a `suffix`: they are printed, or saved at `output`."""
    if not (output := file_named(output)):
        if contents.is_collection and not how.json:
            raise InputError("a collection gives many files: name a folder for them with -o")
        return View(lambda _, result: result.text.removesuffix("\n"))
    return as_files(output, contents, lambda result: [result.text])


def as_files(output: Path, contents: Contents, content_of: Callable[[Any], bytes | list[str]]) -> View:
    places = Places(output, contents)

    def save(name: str, result: Any) -> dict[str, str]:
        save_file(places.next(name, result.suffix), content_of(result), contents.path)
        return {"file": str(places.last)}

    return View(lambda *_: str(places.last), lambda *_: (), save)


def read(given: Input) -> Contents:
    contents = open_source(given.puzzle, count=console.shows_progress())
    for warning in contents.warnings:
        console.tell("warning", warning)
    return contents


def keywords(solving: Solving, given: Input | None = None, **own: Any) -> dict[str, Any]:
    """What the library is called with. A bad choice of solver is refused here, once for a collection."""
    Settings(**asdict(solving))
    return asdict(solving) | (given.options if given else {}) | own


def ask(
    question: Callable[..., Any], given: Input, solving: Solving, how: Batch, view: View, **own: Any
) -> None:
    answer(question, read(given), how, view, keywords(solving, given, **own))


def answer(
    question: Callable[..., Any], contents: Contents, how: Batch, view: View, options: dict[str, Any]
) -> None:
    status = 0
    with closing(_answers(question, contents, how, options)) as answers:
        for name, result in answers:
            status = max(status, result.status)
            if isinstance(result, Failure):
                _show_failure(name, result, contents, how, view)
            else:
                _show_result(name, result, contents, how, view)
    raise Exit(status)


def _show_result(name: str, result: Any, contents: Contents, how: Batch, view: View) -> None:
    for warning in getattr(result, "warnings", ()):
        console.tell("warning", f"{name}: {warning}" if contents.is_collection else warning)
    saved = view.save(name, result)
    if how.json:
        console.show_json({"name": name, **result.to_json(), **saved})
    elif contents.is_collection:
        console.show([printable(f"{name}: {view.line(name, result)}")])
    elif lines := list(view.full(name, result) if view.full else [view.line(name, result)]):
        console.show(lines)


def _show_failure(name: str, failure: Failure, contents: Contents, how: Batch, view: View) -> None:
    is_undecided = failure.verdict == "unknown"
    if how.json:
        console.show_json({"name": name, **(view.undecided if is_undecided else {}), **failure.to_json()})
    elif contents.is_collection:
        console.show([printable(f"{name}: {failure.verdict}: {failure.error}")])
    else:
        place = f"{name}: " if contents.path else ""
        console.tell("undecided" if is_undecided else "error", place + failure.error)


def _answers(
    question: Callable[..., Any], contents: Contents, how: Batch, options: dict[str, Any]
) -> Generator[tuple[str, Any], None, None]:
    if not contents.is_collection:
        for entry in contents.entries:
            yield entry.name, batch.ask_one(question, entry, options, how.cluster)
        return
    results = batch.ask_each(question, contents.entries, options, how.jobs, how.cluster)
    with console.progress() as advance, closing(results):
        for result in results:
            yield result
            advance(contents.length)
