"""Finding the grid in a table that also has headings or empty margins."""

import re
from collections.abc import Sequence

from encoders.errors import InputError
from encoders.formats.grids.lines import BAR, Line, cells_of, cut_at_bars, delimiter_of, is_ruler, readings
from encoders.formats.grids.symbols import Table

_USUAL_SIDES = (4, 6, 8, 9, 12, 16, 25)
_MARKDOWN_RULER = re.compile(r"\s*\|?(\s*:?-+:?\s*\|){3,}(\s*:?-+:?)?\s*")


def grid_in(sheet: Table) -> Table:
    """The grid of a spreadsheet whose rows are equally long. If none is found the result is not square."""
    sheet = _without_headings(sheet)
    if len(sheet[0]) == len(sheet) + 1 and not any(row[-1] for row in sheet):
        sheet = [row[:-1] for row in sheet]  # each row ends with a delimiter
    rows = [index for index, row in enumerate(sheet) if any(row)]
    columns = [index for index, column in enumerate(zip(*sheet, strict=True)) if any(column)]
    if not rows:
        return sheet
    height, width = len(sheet), len(sheet[0])
    for side in _likely_sides(sheet):
        row_choices, column_choices = _choices(rows, height, side), _choices(columns, width, side)
        if not row_choices or not column_choices:
            continue
        if height == width and height in _USUAL_SIDES:
            raise _two_readings(f"a {height}x{height} grid, or a {side}x{side} grid with empty margins")
        if len(row_choices) > 1 or len(column_choices) > 1:
            raise _two_readings(f"a {side}x{side} grid with empty margins on one side or on the other")
        return [[sheet[row][column] for column in column_choices[0]] for row in row_choices[0]]
    return sheet


def is_missing_row(line: Line, rows: list[Line]) -> bool:
    """Whether a line that looks like a title is the one row that a spreadsheet's grid lacks."""
    side = len(rows) + 1
    if side not in _USUAL_SIDES or not delimiter_of(line.text):
        return False
    return all(len(cells_of(each.text)) == side for each in [line, *rows])


def markdown_table(lines: list[Line]) -> Table:
    """The cells of a Markdown table, or nothing. Its one ruler, under the first row, draws no box."""
    rulers = [line for line in lines[:2] if _MARKDOWN_RULER.fullmatch(line.text) and "--" in line.text]
    rows = [line for line in lines if line not in rulers]
    if len(rulers) != 1 or len(rows) < 4 or any("--" in row.text for row in rows):
        return []
    sheet = cut_at_bars([row._replace(text=re.sub(r"\*\*(\w+)\*\*", r"\1", row.text)) for row in rows])
    if not sheet or len({len(row) for row in sheet}) > 1:
        return []
    has_empty_heading = not any(sheet[0]) and len(sheet) > len(sheet[0])
    return sheet[1:] if has_empty_heading else sheet


def _two_readings(which: str) -> InputError:
    return InputError(f"this table has two readings: {which}; write a dot in each blank cell of the grid")


def _likely_sides(sheet: Table) -> list[int]:
    """The sides that a grid smaller than the sheet may have, to judge by its highest digit."""
    numbers = (re.fullmatch(r"(\d{1,3})(\.0+)?", symbol) for row in sheet for symbol in row)
    highest = max((int(number[1]) for number in numbers if number), default=0)
    height, width = len(sheet), len(sheet[0])
    if height == width and height in _USUAL_SIDES:
        return [side for side in _USUAL_SIDES if side == highest and side < height]
    sides = [side for side in _USUAL_SIDES if highest in (side - 1, side)]
    if height == width:
        return [side for side in sides if side < height]
    return [*sides, min(height, width)]


def _choices(filled: list[int], length: int, side: int) -> list[Sequence[int]]:
    """Each way to pick `side` of the rows (or the columns) so that only empty ones are left out."""
    if len(filled) == side:
        return [filled]
    starts = range(max(0, filled[-1] + 1 - side), min(filled[0], length - side) + 1)
    return [range(start, start + side) for start in starts]


def _without_headings(sheet: Table) -> Table:
    if len(sheet) < 4:
        return sheet
    top, left = sheet[0], [row[0] for row in sheet]
    # In a grid, the same run along the top and down the side would put one digit twice in the first box.
    if _are_labels(top[1:]) and _are_labels(left[1:]) and (top[1] == left[1] or not _is_grid_like(sheet)):
        return [row[1:] for row in sheet[1:]]
    if len(left) == len(top) + 1 and _are_labels(top):
        if sheet[-1] == [""] * len(top) and top[0] == "1":
            raise _two_readings("its first row is a heading, or its last row is a margin")
        return sheet[1:]
    if len(top) == len(left) + 1 and _are_labels(left) and any(row[-1] for row in sheet):
        return [row[1:] for row in sheet]
    return sheet


def _is_grid_like(sheet: Table) -> bool:
    """Whether the first row and column could be digits of a grid as large as the sheet."""
    edge = [*sheet[0][1:], *(row[0] for row in sheet[1:])]
    return len(sheet) == len(sheet[0]) and all(symbol.isdecimal() and symbol != "0" for symbol in edge)


def _are_labels(texts: Sequence[str]) -> bool:
    """Whether these count up like 0 1 2, 1 2 3, A B C or r1 r2 r3."""
    if len(texts) < 4:
        return False
    labels = [text.lower() for text in texts]
    prefix = labels[0][:-1]
    if prefix and not prefix[0].isalpha():
        return False
    runs = [
        [str(number) for number in range(len(labels))],
        [str(number + 1) for number in range(len(labels))],
        list("abcdefghijklmnopqrstuvwxyz"[: len(labels)]),
        list("abcdefghjklmnopqrstuvwxyz"[: len(labels)]),  # solvers often skip the letter I
    ]
    return any(labels == [prefix + label for label in run] for run in runs)


def without_labels(lines: list[Line]) -> list[Line]:
    """Blank out the labels above and to the left of a typed grid, and keep its drawing in line."""
    rows = [line for line in lines if not is_ruler(line.text)]
    if len(rows) < 4:
        return lines
    if any(len(labels) == len(rows) - 1 and _are_labels(labels) for labels in readings(rows[0].text)):
        lines = [line for line in lines if line != rows[0]]
        rows = rows[1:]
    labels = [re.split(r"[^\w]", BAR.sub(" ", row.text).lstrip())[0] for row in rows]
    if not _are_labels(labels):
        return lines
    blanked = {
        row: row._replace(text=row.text.replace(label, " " * len(label), 1))
        for row, label in zip(rows, labels, strict=True)
    }
    if all(len(cells_of(row.text)) == len(rows) for row in blanked.values()):
        return [blanked.get(line, line) for line in lines]
    return lines
