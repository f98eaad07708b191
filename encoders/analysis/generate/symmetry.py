"""Patterns that the givens of a new puzzle can form."""

from collections.abc import Callable

from encoders.errors import InputError, unknown
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout

_IMAGES: dict[str, Callable[[Cell, Layout], Cell]] = {
    "half-turn": lambda cell, grid: Cell(grid.height + 1 - cell.row, grid.width + 1 - cell.column),
    "quarter-turn": lambda cell, grid: Cell(cell.column, grid.height + 1 - cell.row),
    "mirror": lambda cell, grid: Cell(cell.row, grid.width + 1 - cell.column),
    "flip": lambda cell, grid: Cell(grid.height + 1 - cell.row, cell.column),
    "diagonal": lambda cell, grid: Cell(cell.column, cell.row),
    "anti-diagonal": lambda cell, grid: Cell(grid.width + 1 - cell.column, grid.height + 1 - cell.row),
}


def orbits(layout: Layout, symmetry: str | None) -> dict[Cell, Cells]:
    """For each cell, the cells that are given together with it: itself and its images, in reading order."""
    if symmetry is None:
        return {cell: (cell,) for cell in layout.cells}
    if symmetry not in _IMAGES:
        raise unknown("symmetry", symmetry, _IMAGES)
    found = {}
    for cell in layout.cells:
        orbit = [cell]
        while (image := _IMAGES[symmetry](orbit[-1], layout)) != cell:
            if image not in layout:
                raise InputError(f"the symmetry {symmetry} needs a square grid, and this one is {layout}")
            orbit.append(image)
        found[cell] = tuple(sorted(orbit))
    return found
