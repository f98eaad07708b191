"""Grids whose blanks are spaces, so that only its place in the line says which cell a digit is in."""

import re
from itertools import pairwise

from encoders.formats.grids.lines import BAR, is_comment, is_prose, is_ruler

_ROW = re.compile(rf"(?:[1-9 ]|{BAR.pattern})+")


def with_dots(text: str) -> str:
    """The text with a dot in each blank cell. Any other kind of text is returned as it is."""
    lines = text.splitlines()
    if len(lines) < 4:
        return text
    rows = {}
    for index, line in enumerate(lines):
        if not line or is_comment(line) or is_ruler(line) or is_prose(line, len(lines)):
            continue
        if not _ROW.fullmatch(line):
            return text
        rows[index] = line
    if not 4 <= len(rows) <= 9:
        return text
    columns = _cell_columns(list(rows.values()))
    if len(columns) != len(rows) or not any(_has_space_for_a_cell(row, columns) for row in rows.values()):
        return text
    for index, row in rows.items():
        characters = list(row.ljust(columns[-1] + 1))
        for column in columns:
            if BAR.match(characters[column]):
                return text
            if characters[column] == " ":
                characters[column] = "."
        lines[index] = "".join(characters)
    return "\n".join(lines)


def _has_space_for_a_cell(row: str, columns: list[int]) -> bool:
    return any(row[column : column + 1] == " " for column in columns)


def _cell_columns(rows: list[str]) -> list[int]:
    """Where the cells stand: under any digit, and at the same spacing where a whole column is blank."""
    used = sorted({found.start() for row in rows for found in re.finditer(r"\d", row)})
    if not 2 <= len(used) <= len(rows):
        return []
    bars = {found.start() for row in rows for found in BAR.finditer(row)}
    pitch = min(right - left for left, right in pairwise(used))
    columns = set(used)
    for start in used:
        for step in (pitch, -pitch):
            column = start + step
            while 0 <= column < max(map(len, rows)) and not _has_bar_between(bars, start, column):
                columns.add(column)
                column += step
    inner = [column for column in sorted(columns) if used[0] <= column <= used[-1]]
    return inner if len(inner) == len(rows) else sorted(columns)


def _has_bar_between(bars: set[int], one: int, other: int) -> bool:
    return any(min(one, other) <= bar <= max(one, other) for bar in bars)
