"""Plain text grids, as people type them and as other programs save them."""

import csv
import re
from collections.abc import Mapping, Sequence
from math import isqrt
from typing import NamedTuple

from encoders.errors import InputError, at, printable, quoted
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.givens import Givens, PencilMarks

_BLANKS = ".-_*?xX·–—"  # noqa: RUF001
_BARS = re.compile(r"[|!\u2500-\u257f]")
_RULER = re.compile(r"(?=.*[-=\u2500-\u257f]{2})[-+=|*.':\s\u2500-\u257f]*+")
_HEADER = re.compile(r"\[puzzle\]|sep=.", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_xX]{2}")
_PENCIL_MARKS = re.compile(r"(?:[1.][2.][3.][4.][5.][6.][7.][8.][9.]){81}")
_MOST_LETTERED_DIGITS = 35


class Line(NamedTuple):
    number: int
    text: str


def read(text: str) -> Puzzle:
    """A square grid, with any title and notes around it."""
    lines, tags, prose = _split_off_words(text)
    symbols = _symbols(lines, None)
    side = len(symbols)
    layout = Layout(side, digits=range(side) if _counts_from_zero(symbols) else None)
    title = tags.get("D") or (prose.pop(0) if prose else "")
    return Puzzle(layout, _rules(symbols, layout), title, tags.get("A", ""), "\n".join(prose))


def read_givens(text: str, layout: Layout) -> list[Rule]:
    """The givens and pencil marks of a grid whose size is known."""
    return _rules(_symbols(_lines(text), layout), layout)


def side_of(text: str) -> int:
    return len(_symbols(_lines(text), None))


def is_pencil_mark_string(text: str) -> bool:
    return bool(_PENCIL_MARKS.fullmatch("".join(text.split())))


def write(puzzle: Puzzle) -> str:
    """A grid of givens, which is all that this format can hold."""
    if others := [rule.kind for rule in puzzle.rules if not isinstance(rule, Givens)]:
        raise InputError(f"a text grid cannot state {', '.join(dict.fromkeys(others))}")
    digits = [item for rule in puzzle.rules if isinstance(rule, Givens) for item in rule.digits.items()]
    if puzzle.layout != Layout(puzzle.layout.height) or len(dict(digits)) < len(set(digits)):
        raise InputError(
            "a text grid can state only a square grid with the usual digits and boxes, and one given a cell"
        )
    tags = (
        f"#{tag} {printable(text)}\n" for tag, text in (("D", puzzle.title), ("A", puzzle.author)) if text
    )
    return "".join(tags) + write_givens(dict(digits), puzzle.layout)


def write_givens(digits: Mapping[Cell, int], layout: Layout) -> str:
    width = len(str(layout.digits[-1]))
    return "".join(
        " ".join(f"{digits.get(cell, '.'):>{width}}" for cell in row) + "\n" for row in layout.rows
    )


def _lines(text: str) -> list[Line]:
    """The lines that hold something, other than comments."""
    lines = (Line(number, line) for number, line in enumerate(text.splitlines(), 1))
    return [line for line in lines if line.text.strip(" ") and not line.text.lstrip().startswith("#")]


def _split_off_words(text: str) -> tuple[list[Line], dict[str, str], list[str]]:
    """The lines of the grid, the tags of an .sdk file, and the prose above and below."""
    tags = {tag: value.strip() for tag, value in re.findall(r"^#([A-Z]) ?(.*)", text, re.MULTILINE)}
    lines = [line for line in _lines(text) if not _HEADER.fullmatch(line.text.strip())]
    if len(lines) == 1 and (named := re.fullmatch(r"\s*+(\S{16,}+)\s++#?\s*+(?=.*\w)(.*)", lines[0].text)):
        return [Line(lines[0].number, named[1])], tags, [named[2].strip()]
    in_grid = [index for index, line in enumerate(lines) if not _is_prose(line.text, len(lines))]
    if not in_grid:
        raise InputError(f"found no grid and no known format in {quoted(text.strip())}")
    first, end = in_grid[0], in_grid[-1] + 1
    return lines[first:end], tags, [line.text.strip(" \t,;") for line in lines[:first] + lines[end:]]


def _is_prose(line: str, line_count: int) -> bool:
    """Whether a line has words. Large grids have letters too, but in one case and among no other signs."""
    if not _WORD.search(line):
        return False
    bare = _BARS.sub("", line).replace(" ", "")
    could_be_cells = re.fullmatch(r"[-._*\dA-Z]+|[-._*\da-z]+", bare) and len(bare) >= 10
    return not (could_be_cells and (line_count >= len(bare) or isqrt(len(bare)) ** 2 == len(bare) >= 100))


def _symbols(lines: list[Line], layout: Layout | None) -> list[list[str]]:
    """What is written in each cell, row by row."""
    whole = "".join("".join(line.text.split()) for line in lines)
    if is_pencil_mark_string(whole):
        marks = [whole[start : start + 9].replace(".", "") or "{}" for start in range(0, 729, 9)]
        return _folded(marks, layout)
    if whole.startswith("[["):
        text = re.sub(r"null|None|[\"']", "", "".join(line.text for line in lines))
        lines = [Line(lines[0].number, row) for row in re.findall(r"\[([^][]*)\]", text)]
    elif len(lines) == 1 and "/" in whole:
        lines = [Line(lines[0].number, row) for row in lines[0].text.strip(" /").split("/")]
    if len(lines) == 1 and (layout is None or layout.height > 1):
        return _folded(_flat_cells(lines[0].text, layout), layout)
    lines = _without_rulers(lines, layout)
    return _rows(lines if layout else _without_spacers(lines), layout)


def _readings(text: str) -> list[list[str]]:
    """The ways in which a line can be cut into cells, the likeliest first."""
    if delimiter := next((mark for mark in "\t;," if mark in text), None):
        try:
            fields = [field.strip() for field in next(csv.reader([text], delimiter=delimiter))]
        except csv.Error as error:
            raise InputError(f"{quoted(text)} is no row of a grid: {error}") from None
        return [fields, fields[:-1]] if not fields[-1] else [fields]
    words = _BARS.sub(" ", text).split()
    characters = list("".join(words))
    boxed = [field.strip() for field in _BARS.split(text.strip())[1:-1]]
    is_spaced = sum(len(word) == 1 for word in words) > len(words) / 2
    likeliest = [words, characters] if is_spaced else [characters, words]
    return [*likeliest, *([boxed] if boxed and not any(" " in field for field in boxed) else [])]


def _flat_cells(text: str, layout: Layout | None) -> list[str]:
    """All the cells of a grid written on one line, where a space can be a blank too."""
    readings = _readings(text)
    if not re.search(r"[^\d ]", text):
        readings.append(list(text.replace(" ", ".")))
    if re.fullmatch(r"[\d.]{512}", text.strip()):
        readings.append([pair.replace("..", ".") for pair in re.findall("..", text.strip())])
    for cells in readings:
        if (len(cells) == len(layout.cells)) if layout else (isqrt(len(cells)) ** 2 == len(cells) >= 16):
            return cells
    wanted = f"a {layout} grid has {len(layout.cells)}" if layout else "a 9x9 grid has 81"
    raise InputError(f"the grid has {len(readings[0])} cells, but {wanted}")


def _folded(cells: list[str], layout: Layout | None) -> list[list[str]]:
    width = layout.width if layout else isqrt(len(cells))
    if layout and len(cells) != len(layout.cells):
        raise InputError(f"the grid has {len(cells)} cells, but a {layout} grid has {len(layout.cells)}")
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _without_rulers(lines: list[Line], layout: Layout | None) -> list[Line]:
    """Drop rules between bands. A line of dashes is an empty row only where dashes are the blanks."""
    rows = [line for line in lines if not _RULER.fullmatch(line.text)]
    if rows and not any("-" in line.text for line in rows):
        return rows
    width = layout.width if layout else len(_readings((rows or lines or [Line(0, "")])[0].text)[0])
    empty_rows = (line for line in lines if _BARS.sub("", line.text).replace(" ", "") == "-" * width)
    return list(filter({*rows, *empty_rows}.__contains__, lines))


def _without_spacers(lines: list[Line]) -> list[Line]:
    """Drop a spreadsheet's empty rows, if the grid is square only without them."""
    filled = [line for line in lines if line.text.strip(" \t,;")]
    return filled if filled and len(filled) == len(_readings(filled[0].text)[0]) < len(lines) else lines


def _rows(lines: list[Line], layout: Layout | None) -> list[list[str]]:
    height, width = (layout.height, layout.width) if layout else (len(lines), len(lines))
    readings = [_readings(line.text) for line in lines]
    lengths = {len(each[0]) for each in readings}
    if len(lines) != height:
        raise InputError(f"there are {len(lines)} rows, but the grid is {layout}")
    rows = []
    for row, (line, options) in enumerate(zip(lines, readings, strict=True), 1):
        fitting = [cells for cells in options if len(cells) == width]
        if not fitting and not layout and len(lengths) == 1:
            raise InputError(f"there are {height} rows of {len(options[0])} cells, but a text grid is square")
        if not fitting:
            raise InputError(f"row {row} has {len(options[0])} cells instead of {width}: {quoted(line.text)}")
        rows.append(fitting[0])
    return rows


def _counts_from_zero(symbols: Sequence[Sequence[str]]) -> bool:
    """Whether 0 is a digit: something else is the blank, and the usual highest digit never appears."""
    side = len(symbols)
    cells = [symbol.lower() for row in symbols for symbol in row]
    highest = {str(side), chr(ord("a") + side - 10)} if side > 9 else {str(side)}
    has_other_blank = any(not symbol or symbol in _BLANKS for symbol in cells)
    return 0 < cells.count("0") <= side and has_other_blank and highest.isdisjoint(cells)


def _rules(symbols: Sequence[Sequence[str]], layout: Layout) -> list[Rule]:
    cells = zip(layout.cells, (symbol for row in symbols for symbol in row), strict=True)
    written = {cell: symbol for cell, symbol in cells if symbol != "."}
    has_numerals = 0 in layout.digits or any(symbol.strip("0").isdecimal() for symbol in written.values())
    value_of_a = 10 if has_numerals else 1
    givens, marks = {}, {}
    for cell, symbol in written.items():
        with at(str(cell)):
            digits = _digits(symbol, layout, value_of_a)
        for digit in digits or ():
            layout.require_digit(digit, cell)
        if digits is not None and len(digits) == 1:
            givens[cell] = digits[0]
        elif digits is not None and set(digits) != set(layout.digits):
            marks[cell] = digits
    return [*([Givens(givens)] if givens else []), *([PencilMarks(marks)] if marks else [])]


def _digits(symbol: str, layout: Layout, value_of_a: int) -> tuple[int, ...] | None:
    """The digits that a symbol allows, or None for a blank."""
    highest = layout.digits[-1]
    if symbol == "{}":
        return ()
    if re.fullmatch(r"[A-Za-z]", symbol) and 9 < highest <= _MOST_LETTERED_DIGITS:
        value = ord(symbol.lower()) - ord("a") + value_of_a
        if value <= highest or symbol not in _BLANKS:
            return (value,)
    if symbol in _BLANKS or re.fullmatch(r"\.+|u\d", symbol):  # u5 is a digit that a player entered
        return None
    if not (number := re.fullmatch(r"(\d{1,10})(?:\.0+)?", symbol)):
        raise InputError(f"{quoted(symbol)} is neither a digit nor a blank")
    if int(number[1]) == 0 and 0 not in layout.digits:
        return None
    return tuple(map(int, number[1])) if highest <= 9 else (int(number[1]),)
