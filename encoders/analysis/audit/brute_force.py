"""Solutions by trying everything, with the plain checks alone. No encoding or solver takes part.

A grid here is a `Solution` with only the layers of its layout. The layers of rules complete it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from encoders.model.cell import Cells
from encoders.model.layers.layer import Layer
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle, layers_of_layout
from encoders.model.solution import Solution, in_rows
from encoders.rules.in_force import is_solution

MOST_GRIDS = 1500

_MOST_CELLS = 16

Filling = tuple[int, ...]
"""A digit for each of some cells."""


def all_grids(layout: Layout) -> tuple[Solution, ...] | None:
    """Every grid of a layout that respects its houses, lowest first; or None if there are too many."""
    return _grids_if_few(layout, MOST_GRIDS) if len(layout.all_cells) <= _MOST_CELLS else None


@lru_cache(maxsize=64)
def _grids_if_few(layout: Layout, most: int) -> tuple[Solution, ...] | None:
    if (listed := fillings(layout, layout.cells, most)) is None:
        return None
    layers = layers_of_layout(layout)
    bare = (Solution(layout, in_rows(layout, dict(zip(layout.cells, each, strict=True)))) for each in listed)
    every = (grid for digits in bare for grid in _with_every_value(digits, layers))
    grids = tuple(islice(every, most + 1))
    return grids if len(grids) <= most else None


def fillings(layout: Layout, cells: Cells, most: int) -> list[Filling] | None:
    """All digits for these cells that repeat in no house, lowest first; or None if there are over `most`."""
    if len(cells) > _MOST_CELLS:
        return None
    found: Iterable[Filling] = [()]
    for index, cell in enumerate(cells):
        seen = [earlier for earlier in range(index) if layout.in_one_house((cells[earlier], cell))]
        found = _one_longer(found, layout.digits, seen)
    listed = list(islice(found, most + 1))
    return listed if len(listed) <= most else None


def _one_longer(starts: Iterable[Filling], digits: range, seen: Sequence[int]) -> Iterator[Filling]:
    for start in starts:
        taken = [start[index] for index in seen]
        yield from [(*start, digit) for digit in digits if digit not in taken]


def _with_every_value(solution: Solution, layers: Sequence[Layer[Any, Any]]) -> Iterator[Solution]:
    if not layers:
        yield solution
        return
    first, *others = layers
    for value in first.possible_values(solution):
        yield from _with_every_value(solution.with_layer(first.name, value), others)


def completions(puzzle: Puzzle, grid: Solution) -> Iterator[Solution]:
    """The grid with each choice of values for the layers that it lacks, whether the rules hold or not."""
    return _with_every_value(grid, [layer for layer in puzzle.layers if layer.name not in grid.layers])


def solutions(puzzle: Puzzle, grid: Solution) -> Iterator[Solution]:
    """The completions of a grid on which every rule holds."""
    return (candidate for candidate in completions(puzzle, grid) if is_solution(puzzle, candidate))


def obeys(puzzle: Puzzle, grid: Solution) -> bool:
    return next(solutions(puzzle, grid), None) is not None
