"""What the symbols in a text grid's cells mean: digits, blanks and pencil marks."""

import re
from collections.abc import Sequence
from itertools import chain

from encoders.errors import InputError, quoted
from encoders.formats.grids.lines import MISSING_VALUES
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.rules.digits.givens import Givens, PencilMarks

Table = list[list[str]]
"""What is written in each cell, row by row."""

_BLANKS = {*".-_*?xX·•□–—", "", "-1", "-1.0", *MISSING_VALUES}  # noqa: RUF001
_NO_CANDIDATES = "{}"
_ABSENT_MARKS = str.maketrans("0*_-", "....")
_PENCIL_MARKS = re.compile(r"(?:[1.][2.][3.][4.][5.][6.][7.][8.][9.]){81}")
_MOST_LETTERED_DIGITS = 35


def pencil_marks(text: str, is_9x9: bool = False) -> list[str] | None:
    """Each cell's candidates, if the text is 729 pencil marks.

    A 27x27 grid has 729 cells too. But the pattern keeps each digit in three of its columns, so
    with more than 27 digits it would clash, and with fewer most cells of a 9x9 would have no candidate.
    """
    marks = "".join(text.split())
    if len(marks) != 729:
        return None
    marks = marks.translate(_ABSENT_MARKS)
    if not _PENCIL_MARKS.fullmatch(marks) or (len(marks.replace(".", "")) <= 27 and not is_9x9):
        return None
    return [marks[start : start + 9].replace(".", "") or _NO_CANDIDATES for start in range(0, 729, 9)]


def counts_from_zero(symbols: Sequence[Sequence[str]]) -> bool:
    """Whether 0 is a digit: something else is the blank, and the usual highest digit never appears."""
    side = len(symbols)
    cells = [symbol.lower() for row in symbols for symbol in row]
    highest = {str(side), chr(ord("a") + side - 10)} if side > 9 else {str(side)}
    return 0 < cells.count("0") <= side and not _BLANKS.isdisjoint(cells) and highest.isdisjoint(cells)


def rules_of(symbols: Sequence[Sequence[str]], layout: Layout) -> list[Rule]:
    """The givens and the pencil marks."""
    cells = zip(chain(*layout.places), chain(*symbols), strict=True)
    written = {cell: symbol for cell, symbol in cells if symbol != "."}
    has_numerals = 0 in layout.digits or any(symbol.strip("0").isdecimal() for symbol in written.values())
    value_of_a = 10 if has_numerals else 1
    givens = {}
    marks = {}
    for cell, symbol in written.items():
        digits = _digits(symbol, cell, layout, value_of_a)
        if digits is None:
            continue
        layout.require_cell(cell)
        for digit in digits:
            layout.require_digit(digit, cell)
        if len(digits) == 1:
            givens[cell] = digits[0]
        elif set(digits) != set(layout.digits):
            marks[cell] = digits
    rules: list[Rule] = []
    if givens:
        rules.append(Givens(givens))
    if marks:
        rules.append(PencilMarks(marks))
    return rules


def _digits(symbol: str, cell: Cell, layout: Layout, value_of_a: int) -> tuple[int, ...] | None:
    """The digits that a symbol allows, or None for a blank."""
    highest = layout.digits[-1]
    if symbol == _NO_CANDIDATES:
        return ()
    if re.fullmatch(r"[A-Za-z]", symbol) and 9 < highest <= _MOST_LETTERED_DIGITS:
        value = ord(symbol.lower()) - ord("a") + value_of_a
        if value <= highest or symbol not in _BLANKS:
            return (value,)
    if symbol in _BLANKS or re.fullmatch(r"\.+|u\d", symbol):  # u5 is a digit that a player entered
        return None
    number = re.fullmatch(r"(\d{1,10})(?:\.0+)?", symbol)  # A spreadsheet may write 5 as 5.0.
    if not number:
        raise InputError(f"{cell}: {quoted(symbol)} is neither a digit nor a blank")
    if int(number[1]) == 0 and 0 not in layout.digits:
        return None
    if highest > 9:
        return (int(number[1]),)
    return tuple(int(numeral) for numeral in number[1])  # Several numerals are pencil marks.
