"""Cells and their names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple, TypeVar

from encoders import limits
from encoders.errors import InputError, quoted

Label = TypeVar("Label")

REGION = "region"
"""The group of cells that stand for deduced regions: region_r1c2 holds the number of r1c2's region."""

_NAME = re.compile(r"(?:(?P<group>[a-z]+)_)?r(?P<row>\d{1,5})c(?P<column>\d{1,5})")
_SHORT_NAME = re.compile(r"(?P<group>[a-z]+)(?P<column>\d{1,5})")


class Cell(NamedTuple):
    """A place, counted from 1, on the grid or in a `group` of extra cells. Cells sort in reading order."""

    row: int
    column: int
    group: str = ""

    @classmethod
    def parse(cls, name: str) -> "Cell":
        """From r1c2, or shade_r1c2 in the group "shade", or x3, which is short for x_r1c3."""
        text = name.strip().lower()
        if match := _NAME.fullmatch(text):
            return cls(int(match["row"]), int(match["column"]), match["group"] or "")
        if match := _SHORT_NAME.fullmatch(text):
            return cls(1, int(match["column"]), match["group"])
        raise InputError(f"{quoted(name)} is not a cell; write row and column, as in r1c2")

    def shifted(self, down: int, right: int) -> "Cell":
        return Cell(self.row + down, self.column + right, self.group)

    def distance(self, other: "Cell") -> int:
        """In orthogonal steps."""
        return abs(self.row - other.row) + abs(self.column - other.column)

    def __str__(self) -> str:
        return f"{self.group}_r{self.row}c{self.column}" if self.group else f"r{self.row}c{self.column}"


Cells = tuple[Cell, ...]


def names(cells: Iterable[Cell], separator: str = " ") -> str:
    return separator.join(map(str, cells))


def with_cells(words: str, cells: Cells) -> str:
    """A clue in words that are enough to draw it by. A cage is otherwise named by its corner alone."""
    if set(words.split()) >= {str(cell) for cell in cells}:
        return words
    return f"{words}, on the cells {names(cells)}"


def parse_cells(text: str) -> Cells:
    """From names with spaces or commas between them. r1c1-r1c4 is a run; r1c1-r1c4-r4c4 bends."""
    cells: list[Cell] = []
    tidied = "-".join(part.strip() for part in text.replace("\N{EN DASH}", "-").split("-"))
    for word in tidied.replace(",", " ").split():
        corners = [Cell.parse(name) for name in word.split("-")]
        cells.append(corners[0])
        for first, last in pairwise(corners):
            cells += _run(first, last)
            limits.enforce(len(cells), limits.CLUE_CELLS, "cells in a list")
    return tuple(cells)


def _run(first: Cell, last: Cell) -> list[Cell]:
    """The cells after the first, as far as the last."""
    down, right = last.row - first.row, last.column - first.column
    is_straight = down == 0 or right == 0 or abs(down) == abs(right)
    if first.group != last.group or not is_straight:
        raise InputError(f"{first}-{last} is no run of cells: its ends share no row, column or diagonal")
    steps = max(abs(down), abs(right))
    return [first.shifted(down * step // steps, right * step // steps) for step in range(1, steps + 1)]


def cells_by_label(labels: Mapping[Cell, Label]) -> dict[Label, Cells]:
    """Such as the regions of a jigsaw, from the region of each cell."""
    groups = defaultdict(list)
    for cell, label in labels.items():
        groups[label].append(cell)
    return {label: tuple(cells) for label, cells in groups.items()}


def pieces_of(cells: Iterable[Cell]) -> list[Cells]:
    """The parts within which orthogonal steps lead from any cell to any other, in reading order."""
    unreached = set(cells)
    pieces = []
    for first in sorted(unreached):
        if first in unreached:
            unreached.remove(first)
            piece = [first]
            for cell in piece:
                around = {cell.shifted(-1, 0), cell.shifted(1, 0), cell.shifted(0, -1), cell.shifted(0, 1)}
                piece += around & unreached
                unreached -= around
            pieces.append(tuple(sorted(piece)))
    return pieces


def is_one_piece(cells: Iterable[Cell]) -> bool:
    return len(pieces_of(cells)) == 1
