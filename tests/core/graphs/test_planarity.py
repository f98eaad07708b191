"""Keeping connected areas from crossing rules out crossings, and nothing else."""

from itertools import combinations, product

from encoders.core.encoder import Encoder
from encoders.core.graphs.planarity import forbid_crossing
from tests.core.graphs.test_pieces import signed
from tests.support import new_formula, new_solver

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
