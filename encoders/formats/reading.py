"""From whatever a user gives to a `Puzzle`. The format is recognised from the content."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_plus

from encoders import limits
from encoders.errors import InputError, at, quoted
from encoders.formats import puzzle_file, short_texts, text_grid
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
_JSON = re.compile(r'^\{\s*"', re.MULTILINE)
_LINK = re.compile(r"<?(https?://|[\w.-]+\.(com|app|io)/)|N4I\S{20}")
_ISS = re.compile(r"\.[.\s]*([A-Z][A-Za-z]*~|~|[A-Z][a-z][A-Za-z]*\s*([~.]|$))")
_ISS_LINK = re.compile(r"<?\S*?[?&]q=((?:\.|%2[Ee])[^&#>]*)")
_FILE_NAME = re.compile(r"[^\n~=]*[^\s.\d]\d*\.[A-Za-z]{2,5}|[\w./~-]*[a-wyz]{2}[\w./~-]*")


def parse(text: str) -> Puzzle:
    """The puzzle in a text, which is never taken for a file's name."""
    limits.enforce(len(text), limits.PUZZLE_CHARACTERS, "characters in a puzzle")
    text = _CODE_FENCE.sub("", text.removeprefix("\ufeff"))
    start = text.lstrip()
    if not start:
        raise InputError("the puzzle is empty")
    if _JSON.search(text) or start.startswith("{"):
        return puzzle_file.from_table(puzzle_file.parse_json(text))
    if linked := _ISS_LINK.match(start):
        start = unquote_plus(linked[1])
    if _ISS.match(start):
        from encoders.formats import iss

        return iss.read(start)
    if _LINK.match(start):
        raise InputError("this is a link, which cannot be read; give a puzzle file or a text grid")
    if _TOML.search(text):
        return puzzle_file.read_toml(text)
    return short_texts.read(text) or text_grid.read(text)


def load(source: Source) -> Puzzle:
    """Read a puzzle from a path or from its text. A `Puzzle` is returned as it is."""
    if isinstance(source, Puzzle):
        return source
    if isinstance(source, Text):
        return parse(source.text)
    if (path := path_of(source)) is None:
        return parse(str(source))
    text = read_file(path)
    with at(str(path)):
        return parse(text)


def path_of(source: str | os.PathLike[str]) -> Path | None:
    """The file that is meant, if the source is not itself a puzzle."""
    if not isinstance(source, str) or os.path.exists(source):  # noqa: PTH110 (Path fails on long text)
        return Path(source)
    if len(source) < 80 and _FILE_NAME.fullmatch(source) and not (_LINK.match(source) or _ISS.match(source)):
        raise InputError(f"there is no file {quoted(source, 100)}")
    return None


def read_file(path: Path) -> str:
    with reading(str(path)):
        return path.read_text(encoding="utf-8-sig")


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Report a failure to read as bad input."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text; save it as UTF-8") from None
