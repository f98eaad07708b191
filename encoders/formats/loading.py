"""From whatever a user gives to a `Puzzle`. The format is recognised from the content."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple, TextIO
from urllib.parse import unquote_plus

from encoders import limits
from encoders.errors import InputError, at, printable_lines, quoted
from encoders.formats.grids import text_grid
from encoders.formats.grids.lines import is_comment
from encoders.formats.grids.rule_names import names_a_rule, with_rules_listed
from encoders.formats.native import puzzle_file
from encoders.formats.records import blocks, ipuz, one_liners, records
from encoders.formats.saving import names_compression
from encoders.model.puzzle import Puzzle


class Text(NamedTuple):
    """A puzzle's text from inside another file, which must never be taken for a path."""

    text: str


Source = Puzzle | Text | str | os.PathLike[str]
"""A puzzle, a path, or the text of a puzzle."""

_TOML = re.compile(
    r"""^[ \t]*(["']?[A-Za-z][\w -]{0,30}["']?(?<!^sep)[ \t]*=(?!=)|\[\[?rules)""", re.MULTILINE
)
_CODE_FENCE = re.compile(r"^```\w*[ \t\r]*$", re.MULTILINE)
_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_CREDIT = re.compile(r"#[ABLSU]\b")
"""An .sdk file's tags for its author, date, level, source and address."""
_JSON = re.compile(r'^\{\s*"', re.MULTILINE)
_UNPACKED = re.compile(r"\{\s*[A-Za-z]\w*\s*:")
"""SudokuPad's own text, which is like JSON without quotes around its keys."""
_LINK = re.compile(
    r"""[<"']?(\[[^]\n]*\]\()?(https?:/|[\w.-]+\.(com|app|io|org|link|coach)/)|(fpuzzles|fpuz|scl|ctc)?N4\S{20}"""
    r"|\??m=(solve|edit)&"
)
_ISS = re.compile(r"\.[.\s]*([A-Z][A-Za-z]*~|~|[A-Z][a-z][A-Za-z]*\s*([~.]|$))")
_ISS_LINK = re.compile(r"(?!#)<?\S*?[?&]q=((?:\.|%2[Ee])[^&#>]*)")
_FILE_NAME = re.compile(r"[^\n~=]*[^\s.\d]\d*\.[A-Za-z]{2,5}|[\w./~-]*[a-wyz]{2}[\w./~-]*")
"""A name with a suffix, or one with two letters in a row. An x does not count, since it can be a blank."""


def parse(text: str, read_as: str | None = None, *, guess: bool = False, fetch: bool = False) -> Puzzle:
    """The puzzle in a text, which is never taken for a file's name."""
    limits.enforce(len(text), limits.PUZZLE_CHARACTERS, "characters in a puzzle")
    if not read_as and text_grid.is_classic(text):
        return text_grid.read_classic(text)
    text = _without_wrapping(text)
    start = text.lstrip()
    if _LINK.match(start) or _is_unpacked(start):
        from encoders.formats.links.opening import read_link

        return read_link(text, read_as, guess, fetch)
    is_json = start.startswith("{") or _JSON.search(text)
    data = puzzle_file.parse_json(text) if is_json else {}
    if not isinstance(data, dict):
        raise InputError("a puzzle in JSON is one object")
    is_record = bool(data) and records.is_record(data)
    if not is_record and not data.keys().isdisjoint(puzzle_file.EDITORS_KEYS):
        from encoders.formats.links.opening import read_json

        return read_json(data, read_as, guess)
    if read_as:
        raise InputError("--as reads a rule from the drawing in an editor's link, and this is none")
    if ipuz.is_ipuz(data):
        return ipuz.read(data)
    if is_record:
        return records.read(data)
    if is_json:
        # JSON on one line may be a line of a longer file.
        with puzzle_file.naming_lines(text) if "\n" in text.strip() else nullcontext():
            return puzzle_file.from_table(data)
    if _ISS.match(start):
        from encoders.formats.iss import reader

        return reader.read(start)
    if _TOML.search(text):
        return puzzle_file.read_toml(text)
    return _read_plain_text(text)


def _read_plain_text(text: str) -> Puzzle:
    lines = text.splitlines()
    bare = "\n".join(line for line in lines if not is_comment(line))
    puzzle = one_liners.read(bare) or records.read_line(bare)
    puzzle = puzzle or _read_grids(text)
    comments = [line for line in lines if is_comment(line) and not _CREDIT.match(line)]
    return with_rules_listed(puzzle, [puzzle.title, *map(_without_tag, comments)])


def _read_grids(text: str) -> Puzzle:
    """One grid, or one with its solution or its regions below it."""
    try:
        return text_grid.read(text)
    except InputError:
        parts = blocks.split(text)
        if len(parts) != 1:
            raise
    [(_, joined)] = parts
    return parse(joined)


def _without_tag(comment: str) -> str:
    """An .sdk file's tag may touch its text, as in #Cwindoku. But the D of #Diagonal is no tag."""
    if re.match("#[CD]", comment) and (comment[2:3] == " " or not names_a_rule(comment)):
        return comment[2:]
    return comment


def _without_wrapping(text: str) -> str:
    """Take away a Markdown fence, the comments above a link, or the link around an ISS string."""
    text = _CODE_FENCE.sub("", text.removeprefix("\ufeff"))
    if not text.strip():
        raise InputError("the puzzle is empty")
    without_comments = _COMMENT.sub("", text.lstrip()).lstrip()
    if text.lstrip().startswith("#") and _LINK.match(without_comments):
        text = without_comments
    if link := _ISS_LINK.match(text.lstrip()):
        return unquote_plus(link[1])
    return text


def _is_unpacked(text: str) -> bool:
    """Its cells tell SudokuPad's text from a puzzle file in JSON whose writer forgot the quotes."""
    return bool(_UNPACKED.match(text) and re.search(r"[{,]\s*(ce|cells)\s*:\s*\[\s*\[", text))


def load(
    source: Source,
    *,
    read_as: str | None = None,
    guess: bool = False,
    strict: bool = False,
    fetch: bool = False,
) -> Puzzle:
    """Read a puzzle from a path, a link or its text. A `Puzzle` is returned as it is.

    `read_as` says what a link's drawing means, as in "green line=whisper" or "tile-mover". `guess` takes the
    meaning from the link's prose. `strict` makes it an error if anything was ignored, and with `guess` also
    if a sentence was not read. `fetch` allows a short SudokuPad link to be downloaded.
    """
    if isinstance(source, Puzzle):
        puzzle = source
    elif isinstance(source, Text):
        puzzle = parse(source.text, read_as, guess=guess, fetch=fetch)
    elif (path := path_of(source)) is None:
        puzzle = parse(str(source), read_as, guess=guess, fetch=fetch)
    else:
        text = read_file(path)
        with at(str(path)):
            puzzle = parse(text, read_as, guess=guess, fetch=fetch)
    if strict and puzzle.ignored:
        raise InputError(f"these may be rules, but were not applied: {', '.join(puzzle.reading.not_applied)}")
    if strict and guess and puzzle.reading.unread:
        sentences = ", ".join(quoted(sentence, 100) for sentence in puzzle.reading.unread)
        raise InputError(f"these sentences may state rules, but were not read: {sentences}")
    return puzzle


def with_its_line(message: str, text: str) -> str:
    """Some mistakes in an expression show only when it is compiled, after its file was read."""
    shows_an_expression = len(printable_lines(message)) > 1
    if message.startswith("line ") or not shows_an_expression or not is_puzzle_file(text):
        return message
    from encoders.formats.native.error_lines import line_of

    return f"line {line_of(message, text)}: {message}"


def guess_refused(command: str) -> InputError:
    """For a command whose output is kept as a record, and must not rest on a guess that nobody has seen."""
    return InputError(
        f"{command} takes no guess. Run `gridproof convert LINK --guess -o puzzle.toml`, "
        f"check that the file states the puzzle's rules, and give that file to {command}"
    )


def is_plain_text(text: str) -> bool:
    """Whether a text is none of the formats that have a syntax of their own."""
    start = text.lstrip()
    if start.startswith("{") or any(pattern.match(start) for pattern in (_LINK, _ISS, _ISS_LINK)):
        return False
    return not (_JSON.search(text) or _TOML.search(text))


def is_puzzle_file(text: str) -> bool:
    """Whether a whole text is in our own TOML, sound or not."""
    start = text.removeprefix("\ufeff").lstrip()
    return bool(_TOML.search(start)) and not (start.startswith(("{", "`")) or _LINK.match(start))


def begins_puzzle_file(line: str) -> bool:
    """Whether a line is TOML. `givens = "..."` is a puzzle by itself, but the lines after it belong to it."""
    return bool(_TOML.match(line))


def is_one_wrapped_text(lines: list[str]) -> bool:
    """Whether these are one link or one ISS string, broken into lines."""
    first = lines[0].lstrip()
    if _ISS.match(first):
        return True
    return bool(_LINK.match(first)) and not any(_LINK.match(line) for line in lines[1:])


def path_of(source: str | os.PathLike[str]) -> Path | None:
    """The file that is meant, if the source is not itself a puzzle."""
    if not isinstance(source, str) or os.path.exists(source):  # noqa: PTH110 (Path fails on long text)
        return Path(source)
    if len(source) < 80 and _FILE_NAME.fullmatch(source) and not (_LINK.match(source) or _ISS.match(source)):
        raise InputError(f"there is no file {quoted(source, 100)}")
    return None


def open_text(path: Path | None) -> TextIO:
    """A file, or without one standard input."""
    with reading(path):
        if path is None:
            return open(sys.stdin.fileno(), encoding="utf-8-sig", closefd=False)
        return path.open(encoding="utf-8-sig")


def read_file(path: Path | None, most: int = limits.PUZZLE_CHARACTERS) -> str:
    with open_text(path) as file, reading(path):
        text = file.read(most + 1)
    limits.enforce(len(text), most, f"characters in {path or 'standard input'}")
    return text


@contextmanager
def reading(path: Path | None) -> Iterator[None]:
    """Report a failure to read as bad input."""
    name = path or "standard input"
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    except UnicodeDecodeError:
        advice = "decompress it first" if path and names_compression(path) else "save it as UTF-8"
        raise InputError(f"{name} is not UTF-8 text; {advice}") from None
