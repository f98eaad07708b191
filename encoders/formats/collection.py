"""Inputs that hold one puzzle or many: JSON lines, or a text file with one puzzle a line."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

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
        return _split("stdin", _lines_of(sys.stdin.fileno(), "standard input"))
    if (path := reading.path_of(source)) is None:
        return _split("puzzle", iter(str(source).splitlines(keepends=True)))
    contents = _split(str(path), _lines_of(path, str(path)))._replace(path=str(path))
    if count and contents.is_collection and path.is_file():
        return contents._replace(length=sum(1 for _ in open_source(path).entries))
    return contents


def _lines_of(file: int | os.PathLike[str], name: str) -> Iterator[str]:
    with reading.reading(name), open(file, encoding="utf-8-sig", closefd=not isinstance(file, int)) as lines:
        yield from lines


def _split(name: str, lines: Iterator[str]) -> Contents:
    head = list(islice(lines, _LINES_TO_RECOGNISE))
    filled = [line for _, line in _filled(head)]
    if filled and (name.lower().endswith(".jsonl") or _is_json_entry(filled[0])):
        return Contents((_json_entry(*line) for line in _filled(chain(head, lines))), True)
    if _is_one_a_line(filled):
        return Contents((Entry(f"line {number}", line) for number, line in _filled(chain(head, lines))), True)
    return Contents(iter([Entry(name, "".join(chain(head, lines)))]), False)


def _filled(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip() and line[0] != "#")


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
