"""The kinds of line in a text grid, and the ways to cut a row into cells."""

import csv
import re
from math import isqrt
from typing import NamedTuple

from encoders.errors import InputError, quoted

BAR = re.compile(r"[|!‖\u2500-\u257f]")
_RULER = re.compile(r"(?=.*([-=─━═┄┈╌]{2}|[+┼╋╬]))[-+=|*.':\s\u2500-\u257f]*+")
_WORD = re.compile(r"[^\W\d_xX]{2}")
_DIGIT_FIELD = re.compile(r"[,;\t]\d(?=[,;\t]|$)")
_LETTERED_CELLS = re.compile(r"[-._*\dA-Z]+|[-._*\da-z]+")
MISSING_VALUES = ("nan", "NaN", "NA", "None", "null", "NULL")
_MISSING_VALUE = re.compile(rf"\b({'|'.join(MISSING_VALUES)})\b")


class Line(NamedTuple):
    number: int
    text: str


def is_square(number: int) -> bool:
    return isqrt(number) ** 2 == number


def filled_lines(text: str) -> list[Line]:
    """The lines that hold something, other than comments."""
    lines = (Line(number, line) for number, line in enumerate(text.splitlines(), 1))
    return [line for line in lines if line.text.strip(" ") and not is_comment(line.text)]


def is_comment(line: str) -> bool:
    """Whether a line is a comment, or the fence around text that was pasted from Markdown."""
    return line.lstrip().startswith(("#", "```"))


def is_ruler(line: str) -> bool:
    """Whether a line is drawn between rows, like `---+---`."""
    return bool(_RULER.fullmatch(line))


def is_prose(line: str, line_count: int) -> bool:
    """Whether a line has words. Large grids have letters too, but in one case and among no other signs."""
    if not _WORD.search(line) or not _WORD.search(_MISSING_VALUE.sub("", line)):
        return False
    # A spreadsheet's row with a stray word in one cell is still a row.
    if len(_DIGIT_FIELD.findall(line)) >= 2 and len(re.findall(r"[^\W\d]{2,}", line)) <= 2:
        return False
    bare = BAR.sub("", line).replace(" ", "")
    if len(bare) < 10 or not _LETTERED_CELLS.fullmatch(bare):
        return True
    could_be_row = len(bare) <= line_count
    could_be_grid = len(bare) >= 100 and is_square(len(bare))
    return not (could_be_row or could_be_grid)


def delimiter_of(line: str) -> str | None:
    """What parts the fields, if the line comes from a spreadsheet."""
    return next((mark for mark in "\t;," if mark in line), None)


def readings(line: str) -> list[list[str]]:
    """The ways in which a line can be cut into cells, the likeliest first.

    For example, `12 34` is probably four cells, but may be two.
    """
    if delimiter := delimiter_of(line):
        try:
            fields = [field.strip() for field in next(csv.reader([line], delimiter=delimiter))]
        except csv.Error as error:
            raise InputError(f"{quoted(line)} is no row of a grid: {error}") from None
        return [fields, fields[:-1]] if not fields[-1] else [fields]
    words = BAR.sub(" ", line).split()
    characters = list("".join(words))
    single_cells = [word for word in words if len(word) == 1 or word == "-1"]
    is_spaced = len(single_cells) > len(words) / 2
    return [words, characters] if is_spaced else [characters, words]


def cells_of(line: str, width: int | None = None) -> list[str]:
    """The reading of the line that has so many cells, or else the likeliest."""
    options = readings(line)
    return next((cells for cells in options if len(cells) == width), options[0])


def cut_at_bars(lines: list[Line]) -> list[list[str]] | None:
    """The rows of a table in which bars part all cells, so that a blank can be empty."""
    rows = [[field.strip() for field in BAR.split(line.text.strip())] for line in lines]
    if any(" " in field for row in rows for field in row):
        return None
    is_framed = not any(row[0] or row[-1] for row in rows)
    return [row[1:-1] for row in rows] if is_framed else rows
