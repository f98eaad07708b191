"""A line of HoDoKu's library: `:technique:digits:grid:struck-out candidates:` and then a step to find."""

import re
from collections import defaultdict
from dataclasses import replace

from encoders.errors import InputError, quoted
from encoders.formats.grids import text_grid
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle
from encoders.model.reading import Ignored, Reading
from encoders.rules.digits.givens import PencilMarks

_LINE = re.compile(r":\d{4}[^:\n]*:[^:\n]*:(?P<grid>[+\d.]+):(?P<struck>[^:\n]*)(:.*)?")


def read(text: str) -> Puzzle | None:
    """The puzzle, if the text is such a line."""
    if not (line := _LINE.fullmatch(text.strip())):
        return None
    puzzle = text_grid.read(line["grid"])
    struck = defaultdict(set)
    for candidate in line["struck"].split():
        if not re.fullmatch("[1-9]{3}", candidate):
            raise InputError(
                f"a struck-out candidate is a digit, a row and a column, not {quoted(candidate)}"
            )
        digit, row, column = map(int, candidate)
        struck[Cell(row, column)].add(digit)
    if not struck:
        return puzzle
    if "+" in line["grid"]:
        # In a game under way they are the player's deductions, which must not make the puzzle unique.
        ignored = [Ignored("struck-out candidate")] * sum(map(len, struck.values()))
        return replace(puzzle, reading=Reading(ignored=ignored))
    digits = puzzle.layout.digits
    marks = {cell: tuple(digit for digit in digits if digit not in struck[cell]) for cell in struck}
    return replace(puzzle, rules=[*puzzle.rules, PencilMarks(marks)])
