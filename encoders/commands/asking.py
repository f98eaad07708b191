"""The loop that commands share: read the input, ask the library, print each answer, exit."""

import re
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from typer import Exit

from encoders.analysis import batch
from encoders.analysis.results import UNDECIDED, Failure
from encoders.commands import console
from encoders.commands.options import Batch, Input, Solving
from encoders.engine.settings import Settings
from encoders.errors import InputError, printable, printable_lines
from encoders.formats.collections.collection import Contents, Entry, open_source
from encoders.formats.saving import require_replaceable, save_file


@dataclass(frozen=True)
class View:
    """What a command does with a puzzle's name and its result."""

    line: Callable[[str, Any], str]
    """The result in one line, for a collection."""
    full: Callable[[str, Any], Iterable[str]] | None = None
    """The result for one puzzle alone, if there is more to say."""
    save: Callable[[str, Any], Mapping[str, Any]] = lambda name, result: {}
    """Writes any files, and gives the JSON keys that say where."""
    blank: Callable[[], Mapping[str, Any]] = dict
    """Gives the command's JSON keys with empty values, so that an undecided answer has the usual shape."""


class OutputPaths:
    """Where results are saved: at `output`, or for a collection under numbered names inside it.

    Make it before the work begins, since it refuses an `output` that must not be replaced.
    """

    def __init__(self, output: Path, contents: Contents, force: bool = False) -> None:
        if not file_named(output):
            raise InputError("this output cannot go to standard output; name a file")
        require_replaceable(output, contents.path, force=force)
        self.last = self._output = output
        self._source, self._force = contents.path, force
        self._is_folder = contents.is_collection
        self._number = 0

    def next(self, name: str, suffix: str = "") -> Path:
        if self._is_folder:
            self._number += 1
            self._output.mkdir(parents=True, exist_ok=True)
            stem = re.sub(r"\W+", "-", name).strip("-")[:50]
            self.last = self._output / f"{self._number:04}-{stem}{suffix}"
        return self.last

    def save(self, name: str, suffix: str, content: bytes | Iterable[str]) -> str:
        """Write the next file, and say where."""
        path = self.next(name, suffix)
        require_replaceable(path, self._source, force=self._force)
        save_file(path, content)
        return str(path)


def file_named(output: Path | None) -> Path | None:
    """None for standard output, which is also called -."""
    return None if str(output) == "-" else output


def as_documents(output: Path | None, contents: Contents, how: Batch, force: bool) -> View:
    """The view of results that have a `text` and a `suffix`: they are printed, or saved at `output`."""
    output = file_named(output)
    if output is None:
        if contents.is_collection and not how.json:
            raise InputError("a collection gives many files: name a folder for them with -o")
        return View(lambda _, result: result.text.removesuffix("\n"))
    return as_files(OutputPaths(output, contents, force), lambda result: [result.text])


def as_files(paths: OutputPaths, content_of: Callable[[Any], bytes | list[str]]) -> View:
    """The view of results that are saved. For a collection, it prints each file's name."""

    def save(name: str, result: Any) -> dict[str, str]:
        return {"file": paths.save(name, result.suffix, content_of(result))}

    return View(line=lambda *_: str(paths.last), full=lambda *_: (), save=save)


def read(puzzle: str) -> Contents:
    contents = open_source(puzzle, count=console.shows_progress())
    for warning in contents.warnings:
        console.tell("warning", warning)
    return contents


def literal_contents(names: Sequence[str]) -> Contents:
    """Input that is not puzzles, such as folders or kinds of rule. Each name is passed on as it is."""
    entries = (Entry(name, name, is_literal=True) for name in names)
    return Contents(entries, is_collection=len(names) > 1, length=len(names))


def keywords(solving: Solving, given: Input | None = None, **own: Any) -> dict[str, Any]:
    """What the library is called with. A bad choice of solver is refused here, once for a collection."""
    options = asdict(solving)
    Settings(**options)
    if given:
        options |= given.options
    return options | own


def ask_on_many_cores(
    question: Callable[..., Any], given: Input, solving: Solving, how: Batch, view: View, **own: Any
) -> None:
    """Read the input and `answer` a question that can itself share out the work on a single puzzle.

    `own` holds the keywords that only this question takes.
    """
    contents = read(given.puzzle)
    if not contents.is_collection:
        own |= {"jobs": how.jobs, "cluster": how.cluster}
        how = replace(how, cluster=None)
    answer(question, contents, how, view, keywords(solving, given, **own))


def answer(
    question: Callable[..., Any], contents: Contents, how: Batch, view: View, options: dict[str, Any]
) -> None:
    """Show the answer for each puzzle, and exit with the highest status."""
    status = 0
    with closing(_answers(question, contents, how, options)) as answers:
        for name, result in answers:
            status = max(status, result.status)
            if isinstance(result, Failure):
                _show_failure(name, result, contents, how, view)
            else:
                _show_result(name, result, contents, how, view, options)
    raise Exit(status)


def _show_result(
    name: str, result: Any, contents: Contents, how: Batch, view: View, options: dict[str, Any]
) -> None:
    for warning in getattr(result, "warnings", ()):
        console.tell("warning", f"{name}: {warning}" if contents.is_collection else warning)
    saved = view.save(name, result)
    if how.json:
        console.show_json({"name": name, **_time_out_keys(result, options), **result.to_json(), **saved})
    elif contents.is_collection:
        console.show([printable(f"{name}: {view.line(name, result)}")])
    elif view.full is None:
        console.show([view.line(name, result)])
    elif lines := list(view.full(name, result)):
        console.show(lines)


def _time_out_keys(result: Any, options: dict[str, Any]) -> dict[str, Any]:
    """A question that stopped by itself at its time limit says so as one that was killed does."""
    timeout, limit = options.get("timeout"), options.get("limit")
    if result.status != UNDECIDED or timeout is None:
        return {}
    if limit is not None and result.count >= limit:
        return {}
    return batch.out_of_time(timeout).to_json()


def _show_failure(name: str, failure: Failure, contents: Contents, how: Batch, view: View) -> None:
    is_undecided = failure.verdict == "unknown"
    if how.json:
        empty_keys = view.blank() if is_undecided else {}
        console.show_json({"name": name, **empty_keys, **failure.to_json()})
    elif contents.is_collection:
        one_line, *_ = printable_lines(f"{name}: {failure.verdict}: {failure.error}")
        console.show([one_line])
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
