"""Grids on both sides of a rule's border, for scopes that are too large to list."""

from collections.abc import Sequence
from random import Random

from encoders.analysis.audit import brute_force
from encoders.analysis.random_grid import random_solution
from encoders.core.deadline import Deadline
from encoders.core.terms import Lit
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.model.cell import Cell
from encoders.model.fields import cells_in
from encoders.model.puzzle import Puzzle, layers_of_layout
from encoders.model.solution import Solution
from encoders.rules.digits.houses import Boxes

SAMPLES = 200
_DRAWN_BY_SOLVER = 2


def sample_grids(puzzle: Puzzle, wanted: int, random: Random, deadline: Deadline) -> list[Solution]:
    """A few grids drawn with and without the rule, then small changes to those found so far; lowest first.

    Most changes start from a grid that the plain check accepts, so they are its near misses or its
    neighbours, which an encoding that is too tight would never offer by itself.
    """
    queries = [Query(source, Settings(), deadline) for source in (puzzle, Puzzle(puzzle.layout))]
    drawn = (random_solution(query, random, confirmed=False) for query in queries * _DRAWN_BY_SOLVER)
    grids = dict.fromkeys(_changed(grid, {}) for grid in drawn if grid)
    accepted = [grid for grid in grids if brute_force.obeys(puzzle, grid)]
    named = list(cells_in(tuple(puzzle.rules))) or puzzle.layout.all_cells
    for _ in range(4 * wanted):
        if not grids or len(grids) >= wanted:
            break
        grid = near(
            random.choice(accepted if accepted and random.random() < 0.7 else list(grids)), named, random
        )
        if grid not in grids and (not puzzle.layout.houses or Boxes().holds(grid)):
            grids[grid] = None
            if brute_force.obeys(puzzle, grid):
                accepted.append(grid)
    return sorted(grids, key=lambda grid: grid.grid)


def near(grid: Solution, named: Sequence[Cell], random: Random) -> Solution:
    """One cell changed; or, so that rows and columns stay whole, two digits or two lines swapped."""
    layout = grid.layout
    cell = random.choice(named if random.random() < 0.8 else layout.all_cells)
    if cell in layout.all_cells and (cell.group or not layout.houses):
        return _changed(grid, {cell: random.choice(layout.digits)})
    if random.random() < 0.6:
        one, other = grid[cell], random.choice(layout.digits)
        return _changed(
            grid, {each: one + other - grid[each] for each in layout.cells if grid[each] in (one, other)}
        )
    first, second = random.choices(random.choice([layout.rows, layout.columns]), k=2)
    return _changed(grid, dict(zip(first + second, grid.digits(second + first), strict=True)))


def _changed(grid: Solution, digits: dict[Cell, int]) -> Solution:
    """With these digits, and without the layers of rules."""
    layout = grid.layout
    kept = {layer.name: grid.layers[layer.name] for layer in layers_of_layout(layout)}
    return Solution.of(layout, {cell: grid[cell] for cell in layout.all_cells} | digits, **kept)


def grid_literals(oracle: Oracle, grid: Solution, except_layers: Sequence[str] = ()) -> list[Lit]:
    return [*oracle.compiled.digit_literals(grid.by_cell()), *layer_literals(oracle, grid, except_layers)]


def layer_literals(oracle: Oracle, grid: Solution, except_layers: Sequence[str] = ()) -> list[Lit]:
    """For the layers that the grid has. It lacks a layer that has no value beside its digits."""
    lits: list[Lit] = []
    for layer in oracle.compiled.puzzle.layers:
        if layer.name in grid.layers and layer.name not in except_layers:
            lits += layer.literals(oracle.board.layer(layer.name), grid.layers[layer.name])
    return lits
