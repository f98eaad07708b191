"""What follows because areas are connected rules out none that are."""

from itertools import combinations, product

import pytest

from encoders import Layout
from encoders.core.encoder import Encoder
from encoders.core.graphs.areas import forbid_crossing, forbid_islands, limit_span
from encoders.model.cell import is_one_piece
from tests.core.graphs.test_pieces import signed
from tests.support import new_formula, new_solver

LAYOUT = Layout(3, 4, houses=False)


def allowed(size, require):
    """The sets of so many cells that the requirement allows."""
    formula = new_formula({})
    encoder = Encoder(formula)
    area = encoder.new_bools(LAYOUT.cells)
    require(encoder, area)
    with new_solver(formula, {}) as solver:
        return {
            cells
            for cells in combinations(LAYOUT.cells, size)
            if solver.solve([signed(lit, cell in cells) for cell, lit in area.items()])
        }


def connected(size):
    return {cells for cells in combinations(LAYOUT.cells, size) if is_one_piece(set(cells))}


@pytest.mark.parametrize("size", range(1, 5))
def test_the_span_of_a_tiny_area_says_whether_it_is_connected(size):
    found = allowed(size, lambda encoder, area: limit_span(encoder, LAYOUT.rows, area, size))
    assert found == connected(size)


@pytest.mark.parametrize("size", [1, 2, 3, 4, 6])
def test_a_small_area_without_islands_is_connected(size):
    found = allowed(size, lambda encoder, area: forbid_islands(encoder, area, LAYOUT.edges(), size))
    assert found == connected(size)


ROWS = [[0, 1, 2], [3, 4, 5]]
RINGS = [(0, 1, 4, 3), (1, 2, 5, 4), *combinations((0, 1, 2, 5, 4, 3), 4)]


def test_just_the_areas_that_take_turns_are_ruled_out():
    formula = new_formula({})
    encoder = Encoder(formula)
    areas = {name: encoder.new_bools(range(6), "{}_{}", name) for name in "ab"}
    forbid_crossing(encoder, ROWS, areas["a"], areas["b"])
    with new_solver(formula, {}) as solver:
        for grid in product("ab.", repeat=6):
            pins = [signed(areas[name][node], grid[node] == name) for name in "ab" for node in range(6)]
            turns = {"".join(grid[node] for node in ring) for ring in RINGS}
            assert bool(solver.solve(pins)) == turns.isdisjoint({"abab", "baba"})
