"""Cells and their names."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from encoders.errors import InputError, quoted

_NAME = re.compile(r"r(\d{1,4})c(\d{1,4})", re.IGNORECASE)


class Cell(NamedTuple):
    """A place on the grid, counted from 1. Cells sort in reading order."""

    row: int
    column: int

    @classmethod
    def parse(cls, name: str) -> "Cell":
        if not (match := _NAME.fullmatch(name.strip())):
            raise InputError(f"{quoted(name)} is not a cell; write row and column, as in r1c2")
        return cls(int(match[1]), int(match[2]))

    def shifted(self, down: int, right: int) -> "Cell":
        return Cell(self.row + down, self.column + right)

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}"


Cells = tuple[Cell, ...]


def names(cells: Iterable[Cell], separator: str = " ") -> str:
    return separator.join(map(str, cells))
