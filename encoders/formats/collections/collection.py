"""Inputs that hold one puzzle or many: lines, tables, blocks of rows, JSON and XML."""

import csv
import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from io import StringIO
from itertools import chain, islice, takewhile, zip_longest
from pathlib import Path
from typing import Literal, NamedTuple, TextIO

from encoders import limits
from encoders.errors import InputError, quoted
from encoders.formats import loading
from encoders.formats.collections import documents
from encoders.formats.grids.lines import cells_of, delimiter_of, is_comment, is_prose, readings
from encoders.formats.grids.rule_names import names_a_rule
from encoders.formats.grids.symbols import pencil_marks
from encoders.formats.records import blocks, record_fields, records
from encoders.model.puzzle import Puzzle

_UNNAMED = "puzzle"
_LINES_TO_RECOGNISE = 100
_LINES_TO_SAMPLE = 20
_MOST_HEADING_LINES = 4
_PUZZLE_COLUMNS = {"puzzle", "quiz", "quizzes", "question", "problem", "grid", "board"}


Expected = Literal["none", "solvable", "unique", "multiple"]

_EXPECTED: Mapping[str, Expected] = {
    "none": "none",
    "unsat": "none",
    "solvable": "solvable",
    "solved": "solvable",
    "sat": "solvable",
    "unique": "unique",
    "multiple": "multiple",
}


class Entry(NamedTuple):
    """One puzzle's name and text. If its line could not be read, `fault` says why."""

    name: str
    text: str
    fault: str = ""
    read_as: str | None = None
    guess: bool = False
    is_literal: bool = False
    """Whether the text is a command's own argument, such as a folder, and no puzzle."""
    expected: Expected | None = None
    """The answer that the collection gives, which only `bench` looks at."""
    puzzle: Puzzle | None = None
    """The puzzle itself, if it was given as an object. It can hold more than its text does."""

    @property
    def source(self) -> loading.Source:
        return self.puzzle or (self.text if self.is_literal else loading.Text(self.text))


Puzzles = Puzzle | str | os.PathLike[str] | Iterable[Puzzle | str | os.PathLike[str]]
"""A puzzle, a collection, or a list of those."""


class Contents(NamedTuple):
    """What an input holds. The entries can be gone through only once."""

    entries: Iterator[Entry]
    is_collection: bool
    length: int | None = None
    path: str = ""
    warnings: tuple[str, ...] = ()
    """About the input as a whole, and not about one of its puzzles."""


def open_source(source: str | os.PathLike[str], count: bool = False) -> Contents:
    """The puzzles in a path, a text, or standard input (`-`). A collection is read as it is used.

    To `count` them a file is read twice, which a pipe cannot be.
    """
    if source == "-":
        return _split("stdin", loading.open_text(None))
    path = loading.path_of(source)
    if path is None:
        text = str(source).removeprefix("\N{BYTE ORDER MARK}")  # It would hide what the first line is.
        return _split(_UNNAMED, StringIO(text, newline=None))
    contents = _split(str(path), loading.open_text(path), path)._replace(path=str(path))
    if count and contents.is_collection and path.is_file():
        return contents._replace(length=sum(1 for _ in open_source(path).entries))
    return contents


def entries_of(puzzles: Puzzles) -> Iterator[Entry]:
    """For a caller that wants only the entries. In a list, a puzzle without a name is named by its place."""
    if isinstance(puzzles, Puzzle | str | os.PathLike):
        return _entries_in(puzzles, _UNNAMED)
    numbered = enumerate(puzzles, 1)
    return (entry for number, source in numbered for entry in _entries_in(source, f"{_UNNAMED} {number}"))


def _entries_in(source: Puzzle | str | os.PathLike[str], name: str) -> Iterator[Entry]:
    """Any warning about the input becomes a Python warning."""
    if isinstance(source, Puzzle):
        from encoders.formats.native.puzzle_writer import write_toml

        return iter([Entry(source.title or name, write_toml(source), puzzle=source)])
    contents = open_source(source)
    for warning in contents.warnings:
        warnings.warn(warning, stacklevel=4)
    return (entry._replace(name=name) if entry.name == _UNNAMED else entry for entry in contents.entries)


def _split(name: str, file: TextIO, path: Path | None = None) -> Contents:
    """Tell the form of the input from its first lines, without reading the rest."""
    unread = _lines_of(file, path)
    head = list(_head(unread))
    lines = chain(head, unread)
    filled = [line for line in head if line.strip() and not is_comment(line)]
    if _is_json_lines(name, filled):
        return Contents(_entries(lines, _json_entry), is_collection=True)

    heading = list(takewhile(_could_be_heading, filled[:_MOST_HEADING_LINES]))
    for titles in range(len(heading)):
        if _is_table(filled[titles:]):
            entries = _table_entries(lines, titles)
            return Contents(entries, is_collection=True, warnings=_skipped(heading[:titles]))

    body = filled[len(heading) :]
    if not _has_titles(filled) and _is_one_a_line(body):
        has_solutions = any(records.has_two_grids(line) for line in body)
        entries = _entries(lines, _entry_with_solution if has_solutions else Entry, len(heading))
        return Contents(entries, is_collection=True, warnings=_skipped(heading))

    with loading.reading(path):
        rest = "" if file.closed else file.read(limits.PUZZLE_CHARACTERS)
    return _split_whole(name, "".join([*head, rest]))


def _skipped(titles: list[str]) -> tuple[str, ...]:
    """A title may state a rule, such as "All anti-knight", so none is passed over in silence."""
    return tuple(
        f"this line above the puzzles was not used: {quoted(title.strip(), 200)}" for title in titles
    )


def _split_whole(name: str, text: str) -> Contents:
    """The forms that cannot be read line by line."""
    parts = []
    if len(text) <= limits.PUZZLE_CHARACTERS:  # Otherwise reading the entry names the limit.
        parts = documents.split(text) or (blocks.split(text) if loading.is_plain_text(text) else [])
    if len(parts) > 1:
        return Contents((Entry(*part) for part in parts), is_collection=True)
    if parts:
        [(_, text)] = parts
    return Contents(iter([Entry(name, text)]), is_collection=False)


def _lines_of(file: TextIO, path: Path | None) -> Iterator[str]:
    with file, loading.reading(path):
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
        size += len(line)
        if size > limits.PUZZLE_CHARACTERS:
            return


def _entries(lines: Iterable[str], entry_of: Callable[[str, str], Entry], titles: int = 0) -> Iterator[Entry]:
    """If the file cannot be read to its end, the last entry says so, and those before it still count."""
    number = 0
    try:
        for number, line, heading in _under_headings(lines, titles):
            entry = entry_of(f"line {number}", line)
            if heading and loading.is_plain_text(entry.text):
                entry = entry._replace(text=f"# {heading}\n{entry.text}")
            yield entry
    except InputError as error:
        yield Entry(f"after line {number}", "", str(error))


def _under_headings(lines: Iterable[str], titles: int) -> Iterator[tuple[int, str, str]]:
    """Each line below the titles, with its number and the last title or comment that named a rule."""
    heading = ""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if not titles and not is_comment(line):
            yield number, line, heading
            continue
        if not is_comment(line):
            titles -= 1
        if names_a_rule(line):
            heading = line.strip("# \t\n,;")


def _entry_with_solution(place: str, line: str) -> Entry:
    """Where other lines give a puzzle and its solution, a full grid alone is a solution."""
    if records.has_only_a_full_grid(line):
        return Entry(place, "", f"{place} has a solution, but its puzzle is missing or broken")
    return Entry(place, line)


def _is_json_lines(name: str, lines: list[str]) -> bool:
    if not lines:
        return False
    if name.lower().endswith(".jsonl"):
        return True
    if lines[0].lstrip().startswith("{") and re.search(r'"input"\s*:', lines[0]):
        return True
    return len(lines) > 1 and all(re.fullmatch(r'\{\s*".*\}', line.strip()) for line in lines[:2])


def _json_entry(place: str, line: str) -> Entry:
    try:
        row = documents.parse_line(line, place)
    except InputError as error:
        return Entry(place, "", str(error))
    if not isinstance(row, dict):
        return Entry(place, "", f"{place} is not a JSON object")
    name = str(row.get("name", place))
    if "input" not in row:
        if records.is_record(row):
            return Entry(records.name_of(row) or place, line, expected=_expected(row))
        return Entry(name, "", f'{place} has no "input", and no field that holds a grid')
    text = row["input"] if isinstance(row["input"], str) else json.dumps(row["input"])
    if loading.is_plain_text(text) and records.holds_grid({"input": row["input"]}):
        text = _with_fields_for_rules(text, row)
    guess = row.get("guess") or False
    if not isinstance(guess, bool):
        return Entry(name, "", f'{place}: "guess" must be true or false')
    read_as = str(row["as"]) if row.get("as") else None
    return Entry(name, text, read_as=read_as, guess=guess, expected=_expected(row))


def _with_fields_for_rules(grid: str, row: Mapping[str, object]) -> str:
    """A data set may call its grid `input`, and state rules beside it."""
    fields = {key: value for key, value in row.items() if record_fields.may_state_a_rule(key, value)}
    return records.as_text({"input": grid, **fields}) if fields else grid


def _expected(row: Mapping[str, object]) -> Expected | None:
    if row.get("over") or row.get("incomplete") or row.get("draft"):
        return None  # The answer is then to another question than whether these rules fix the digits.
    return _EXPECTED.get(str(row.get("verdict") or row.get("answer") or "").lower())


def _could_be_heading(line: str) -> bool:
    """Whether a line may be a title, a count or the names of columns. A broken puzzle is none of those."""
    if not loading.is_plain_text(line) or documents.begins_document(line):
        return False
    if re.search(r"[\d.]{9}", line) or records.has_grid_field(line) or _is_whole_puzzle(line):
        return False
    return is_prose(line, 1) or len(re.findall(r"[\d.]", line)) < 9


def _is_table(lines: list[str]) -> bool:
    """Whether the first line names columns, and a row below it has a grid in one of them."""
    delimiter = delimiter_of(lines[0])
    if delimiter is None:
        return False
    with suppress(csv.Error):
        columns, *rows = islice(csv.reader(lines, delimiter=delimiter), 1 + _MOST_HEADING_LINES)
        # Under a plain name for the puzzles, a row of remarks must not pass for the names of the columns.
        if all(columns[:2]) and not _PUZZLE_COLUMNS.isdisjoint(column.strip().lower() for column in columns):
            rows = [row for row in rows if records.holds_grid(_record(columns, row))] or rows
        # The first row may lack its puzzle, and its solution must not stand in for it.
        if rows and records.names_puzzle_and_solution(columns) and records.has_grid_field(lines[1]):
            return True
        return any(len(row) > 1 and records.holds_grid(_record(columns, row)) for row in rows[:1])
    return False


def _table_entries(lines: Iterable[str], titles: int) -> Iterator[Entry]:
    """Each row as a record in JSON, so that it keeps the names of its columns."""
    numbered = _under_headings(lines, titles)
    number, header, heading = next(numbered)
    delimiter = delimiter_of(header) or ","
    columns = cells_of(header)

    def texts() -> Iterator[str]:
        nonlocal number, heading
        for number, line, heading in numbered:  # noqa: B007 (they go with the entry)
            yield line

    try:
        for fields in csv.reader(texts(), delimiter=delimiter):
            if any(fields) and fields != columns:
                record = _record(columns, fields)
                yield _row_entry(f"line {number}", {**record, "heading": heading} if heading else record)
    except (InputError, csv.Error) as error:
        yield Entry(f"after line {number}", "", str(error))


def _record(columns: list[str], fields: list[str]) -> dict[str, str]:
    """A column with no name, or with the name of an earlier one, is known by its number."""
    record: dict[str, str] = {}
    for number, (column, field) in enumerate(zip_longest(columns, fields, fillvalue=""), 1):
        if column and column not in record:
            record[column] = field
        else:
            record[f"column {number}"] = field
    return record


def _row_entry(place: str, record: dict[str, str]) -> Entry:
    if not records.holds_grid(record):
        return Entry(place, "", f"{place} has no field that holds a grid")
    return Entry(records.name_of(record) or place, records.as_text(record))


def _is_one_a_line(lines: list[str]) -> bool:
    """Whether half of the lines are whole puzzles, which the rows of one large grid are not."""
    if len(lines) < 2 or pencil_marks("".join(lines)) or loading.is_one_wrapped_text(lines):
        return False
    if documents.begins_document(lines[0]) or loading.begins_puzzle_file(lines[0]):
        return False
    sample = lines[:_LINES_TO_SAMPLE]
    entries = [line for line in sample if _is_whole_puzzle(line) or records.lacks_its_puzzle(line)]
    if len(entries) < len(sample) / 2:
        return False
    if len(lines) == 2 and _could_be_heading(lines[1]) and names_a_rule(lines[1]):
        return False  # A rule's name below a single grid belongs to it.
    if not _is_one_large_grid(lines):
        return True
    if all(map(_is_whole_puzzle, lines)):
        side = len(lines)
        raise InputError(
            f"this text has two readings: one {side}x{side} grid, or {side} small puzzles; "
            "put the one grid on a single line, or a name after each small puzzle"
        )
    return False


def _has_titles(lines: list[str]) -> bool:
    """Whether titles and grids take turns."""
    has_grid = [records.has_grid_field(line) for line in lines[:_LINES_TO_SAMPLE]]
    return len(lines) > 3 and not any(has_grid[::2]) and all(has_grid[1::2])


def _is_one_large_grid(lines: list[str]) -> bool:
    """Whether lines that could be small puzzles make one grid, with no digit twice in a row or column."""
    if len(lines) < 16 or len(lines) not in map(len, readings(lines[0])):
        return False
    rows = [cells_of(line) for line in lines]
    if any(len(row) != len(rows) for row in rows):
        return False
    for house in chain(rows, zip(*rows, strict=True)):
        digits = [symbol for symbol in house if symbol.isalnum() and symbol not in ("0", "x", "X")]
        if len(set(digits)) < len(digits):
            return False
    return True


def _is_whole_puzzle(line: str) -> bool:
    if line.lstrip().startswith(("http:/", "https:/")):
        return True
    with suppress(InputError):
        if _may_be_puzzle(line):
            return bool(loading.parse(line).rules)
    return False


def _may_be_puzzle(line: str) -> bool:
    """Whether a line has a long run of cells, rows parted by slashes, or the 81 cells of a 9x9."""
    if re.search(r"[^\s,;]{16}", line) or "/" in line:
        return True
    return len(line) == 81 + len("\n") or len(cells_of(line)) == 81
