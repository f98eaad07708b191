"""Inputs that hold one puzzle or many: JSON lines, or a text file with one puzzle a line."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

from encoders import limits
from encoders.errors import InputError
from encoders.formats import reading, text_grid

_LINES_TO_RECOGNISE = 100


class Entry(NamedTuple):
    """One puzzle's name and text. If its line could not be read, `fault` says why."""

    name: str
    text: str
    fault: str = ""
    read_as: str | None = None
    is_literal: bool = False
    """Whether the text is a command's own argument, such as a folder, and no puzzle."""


class Contents(NamedTuple):
    entries: Iterator[Entry]
    is_collection: bool
    length: int | None = None
    path: str = ""


def open_source(source: str | os.PathLike[str], count: bool = False) -> Contents:
    """The puzzles in a path, a text, or standard input (`-`). A collection is read as it is used.

    To `count` them a file is read twice, which a pipe cannot be.
    """
    if source == "-":
        return _split("stdin", reading.open_text(None))
    if (path := reading.path_of(source)) is None:
        return _split("puzzle", StringIO(str(source), newline=None))
    contents = _split(str(path), reading.open_text(path), path)._replace(path=str(path))
    if count and contents.is_collection and path.is_file():
        return contents._replace(length=sum(1 for _ in open_source(path).entries))
    return contents


def _split(name: str, file: TextIO, path: Path | None = None) -> Contents:
    lines = _lines_of(file, path)
    head = list(_head(lines))
    filled = [line for _, line in _filled(head)]
    if filled and (name.lower().endswith(".jsonl") or _is_json_entry(filled[0])):
        return Contents(_entries(chain(head, lines), _json_entry), True)
    if _is_one_a_line(filled):
        return Contents(_entries(chain(head, lines), _text_entry), True)
    with reading.reading(path):
        rest = "" if file.closed else file.read(limits.PUZZLE_CHARACTERS)
    return Contents(iter([Entry(name, "".join([*head, rest]))]), False)


def _lines_of(file: TextIO, path: Path | None) -> Iterator[str]:
    with file, reading.reading(path):
        while line := file.readline(limits.PUZZLE_CHARACTERS + 1):
            limits.enforce(
                len(line), limits.PUZZLE_CHARACTERS, f"characters in a line of {path or 'the input'}"
            )
            yield line


def _head(lines: Iterator[str]) -> Iterator[str]:
    """Enough lines to tell a collection from one puzzle."""
    size = 0
    for line in islice(lines, _LINES_TO_RECOGNISE):
        yield line
        if (size := size + len(line)) > limits.PUZZLE_CHARACTERS:
            return


def _entries(lines: Iterable[str], entry_of: Callable[[int, str], Entry]) -> Iterator[Entry]:
    """If the file cannot be read to its end, the last entry says so, and those before it still count."""
    number = 0
    try:
        for number, line in _filled(lines):
            yield entry_of(number, line)
    except InputError as error:
        yield Entry(f"after line {number}", "", str(error))


def _filled(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip() and line[0] != "#")


def _text_entry(number: int, line: str) -> Entry:
    return Entry(f"line {number}", line)


def _is_json_entry(line: str) -> bool:
    return line.lstrip().startswith("{") and bool(re.search(r'"input"\s*:', line))


def _json_entry(number: int, line: str) -> Entry:
    place = f"line {number}"
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        return Entry(place, "", f"{place} is not JSON: {getattr(error, 'msg', 'it is too large')}")
    if not isinstance(row, dict):
        return Entry(place, "", f"{place} is not a JSON object")
    name = str(row.get("name", place))
    if "input" not in row:
        return Entry(name, "", f'{place} has no "input"')
    text = row["input"] if isinstance(row["input"], str) else json.dumps(row["input"])
    return Entry(name, text, read_as=str(row["as"]) if row.get("as") else None)


def _is_one_a_line(lines: list[str]) -> bool:
    """Whether half of the lines are whole puzzles, which the rows of one large grid are not."""
    if len(lines) < 2 or text_grid.is_pencil_mark_string("".join(lines)):
        return False
    if reading.is_one_wrapped_text(lines):
        return False
    whole = [_is_whole_puzzle(line) for line in lines[:20]]
    is_titled_puzzle = whole == [False, True] and lines[0][0].isalpha()
    return 2 * sum(whole) >= len(whole) and not is_titled_puzzle


def _is_whole_puzzle(line: str) -> bool:
    if line.lstrip().startswith(("http://", "https://")):
        return True
    if re.match(r"\s*[^\s,;]{16}", line) or "/" in line:
        with suppress(InputError):
            return bool(reading.parse(line).rules)
    return False
