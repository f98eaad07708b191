"""One-line texts from forums and data sets: killers, jigsaws, HoDoKu's lines and solved grids."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from math import isqrt

from encoders.errors import InputError, at, quoted
from encoders.formats.grids import text_grid
from encoders.formats.native import puzzle_file
from encoders.model.cell import Cell, Cells, cells_by_label
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.verdict_scope import Ignored, Reading
from encoders.rules import registry
from encoders.rules.digits.givens import PencilMarks

_POINTERS = {
    "<": (0, -1),
    ">": (0, 1),
    "^": (-1, 0),
    "v": (1, 0),
    "`": (-1, -1),
    "'": (-1, 1),
    ",": (1, -1),
    ".": (1, 1),
}
_TOTALS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"
_HODOKU = re.compile(r":\d{4}[^:\n]*:[^:\n]*:(?P<grid>[+\d.]+):(?P<struck>[^:\n]*)(:.*)?")


def read(text: str) -> Puzzle | None:
    """The puzzle, if the text is one of these."""
    if puzzle := _hodoku(text):
        return puzzle
    line = "".join(text.split())
    if line.startswith("3x3:"):
        return _long_killer(line)
    if len(line) == 81 and set(line) & set("<>^") and set(line) <= {*_POINTERS, *_TOTALS}:
        return _short_killer(line)
    words = text.split()
    if len(words) <= 2 or len(words[0]) > 3:
        return two_grids(line.replace(",", "", 1))
    return None


def _killer(cells: Cells, total: int) -> Rule:
    return registry.rule("killer", cells=cells, total=total or None)


def _short_killer(line: str) -> Puzzle:
    """Each cell holds its cage's total, or points to another cell of the cage."""
    layout = Layout(9)
    symbols = dict(zip(layout.cells, line, strict=True))
    heads = {}
    for cell in layout.cells:
        trail = [cell]
        while symbols[trail[-1]] in _POINTERS:
            onward = trail[-1].shifted(*_POINTERS[symbols[trail[-1]]])
            if onward in trail or onward not in layout:
                raise InputError(f"the pointers from {cell} lead to no total")
            trail.append(onward)
        heads[cell] = trail[-1]
    cages = cells_by_label(heads)
    return Puzzle(layout, [_killer(cells, _TOTALS.index(symbols[head])) for head, cells in cages.items()])


def _long_killer(line: str) -> Puzzle:
    """Each cell has a number: 256 times its cage's total, plus the cage's own number."""
    layout = Layout(9)
    numbers = line.removesuffix(":").split(":")[3:]
    if not line.startswith(("3x3::k:", "3x3:d:k:")) or len(numbers) != 81:
        raise InputError(
            f"a killer begins 3x3::k: or 3x3:d:k: and has 81 numbers, but this has {len(numbers)}"
        )
    for cell, written in zip(layout.cells, numbers, strict=True):
        if not (written.isdecimal() and len(written) < 7):
            raise InputError(f"{cell} has no number")
    cages = cells_by_label(dict(zip(layout.cells, map(int, numbers), strict=True)))
    rules = [_killer(cells, number // 256) for number, cells in cages.items() if number >= 256]
    if line.startswith("3x3:d"):
        rules.insert(0, registry.rule("diagonal"))
    return Puzzle(layout, rules)


def two_grids(line: str) -> Puzzle | None:
    """The givens, then for each cell either its region's label or its digit in the solution."""
    side = isqrt(len(line) // 2)
    givens, labels = line[: side**2], line[side**2 :]
    if side < 4 or len(labels) != side**2 or set(Counter(labels).values()) != {side}:
        return None
    layout = Layout(side)
    label_of = dict(zip(layout.cells, labels, strict=True))
    # A region's cells touch, and a solution's equal digits never do.
    touching = [(one, other) for one, other in layout.edges() if label_of[one] == label_of[other]]
    if len(touching) < side:
        puzzle = text_grid.read(givens)
        with at("the solution"):
            return replace(puzzle, solution=puzzle_file.read_digits(labels, puzzle.layout))
    layout = replace(layout, boxes=tuple(cells_by_label(label_of).values()))
    return Puzzle(layout, text_grid.read_givens(givens, layout))


def _hodoku(text: str) -> Puzzle | None:
    """A line of HoDoKu's library: `:technique:digits:grid:struck-out candidates:` and then a step to find."""
    if not (line := _HODOKU.fullmatch(text.strip())):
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
