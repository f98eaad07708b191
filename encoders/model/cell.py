"""Cells and their names."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from encoders.errors import InputError, quoted

REGION = "region"
"""The group of cells that stand for deduced regions: region_r1c2 holds the number of r1c2's region."""

_NAME = re.compile(r"(?:([a-z]+)_)?r(\d{1,5})c(\d{1,5})|([a-z]+)(\d{1,5})")


class Cell(NamedTuple):
    """A place, counted from 1, on the grid or in a `group` of extra cells. Cells sort in reading order."""

    row: int
    column: int
    group: str = ""

    @classmethod
    def parse(cls, name: str) -> "Cell":
        """From r1c2, or shade_r1c2 in the group "shade", or x3, which is short for x_r1c3."""
        if not (match := _NAME.fullmatch(name.strip().lower())):
            raise InputError(f"{quoted(name)} is not a cell; write row and column, as in r1c2")
        return (
            cls(1, int(match[5]), match[4]) if match[4] else cls(int(match[2]), int(match[3]), match[1] or "")
        )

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


def is_one_piece(cells: Iterable[Cell]) -> bool:
    """Whether there are cells, and orthogonal steps among them lead from any to any other."""
    unreached = set(cells)
    reached = [unreached.pop()] if unreached else []
    for cell in reached:
        nears = unreached & {cell.shifted(-1, 0), cell.shifted(1, 0), cell.shifted(0, -1), cell.shifted(0, 1)}
        unreached -= nears
        reached += nears
    return bool(reached) and not unreached
