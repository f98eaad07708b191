import random
from dataclasses import replace

import pytest

from encoders import Cell, Givens, InputError, Layout, Move, Puzzle, Solution, TileMover, check, count, solve
from tests.support import backend_sweep

OPEN = Layout(2, 3, houses=False)
RULE = TileMover({"r1c1": 2, "r1c2": 1}, walls=["r2c1"])


def played(*routes, grid=((1, 1, 2), (1, 1, 2))):
    moves = [Move(len(route.split()) - 1, tuple(map(Cell.parse, route.split()))) for route in routes]
    return Solution(OPEN, grid, {"moves": tuple(moves)})


def test_a_tile_may_pass_a_vacated_start():
    assert RULE.holds(played("r1c2 r2c2", "r1c1 r1c2 r1c3"))


@pytest.mark.parametrize(
    "solution",
    [
        played("r1c1 r1c2 r1c3", "r1c2 r2c2"),
        played("r1c2 r2c2", "r1c1 r1c2 r1c3", grid=((1, 1, 3), (1, 1, 2))),
        played("r1c2 r2c2", "r1c1 r1c2 r2c3"),
        played("r1c2 r2c2", "r1c1 r1c2 r1c1", grid=((2, 1, 2), (1, 1, 2))),
        played("r1c1 r2c1 r2c2", "r1c2 r1c1", grid=((1, 1, 2), (1, 2, 2))),
        played("r1c2 r0c2", "r1c1 r1c2 r1c3"),
        played("r1c2 r2c2"),
        played(),
    ],
    ids=[
        "through a tile",
        "wrong digit",
        "diagonal",
        "back to start",
        "wall",
        "off grid",
        "one stays",
        "none",
    ],
)
def test_the_plain_check_rejects(solution):
    assert not RULE.holds(solution)


@backend_sweep("native", "clauses")
def test_orders_routes_and_codes_agree_with_brute_force(options):
    solvable = 0
    for seed in range(30):
        rng = random.Random(seed)
        layout = Layout(3, houses=False)
        wall, *starts = rng.sample(layout.cells, 4 + seed % 2)
        rule = TileMover({start: rng.randint(1, 3) for start in starts}, [wall])
        digits = {cell: rng.randint(1, 3) for cell in layout.cells}
        if found := solve(Puzzle(layout, [rule])).solution:
            digits |= {move.route[-1]: move.tile for move in found.layers["moves"]}
        bare = Solution.of(layout, digits)
        plays = [
            m
            for m in rule.layers(layout)[0].possible_values(bare)
            if rule.holds(replace(bare, layers={"moves": m}))
        ]
        solvable += bool(plays)
        puzzle = Puzzle(layout, [Givens(digits), rule], code=["tile-order"])
        assert count(puzzle, over="order", **options).count == len(
            {tuple(m.route[0] for m in p) for p in plays}
        )
        assert count(puzzle, over="routes", **options).count == len(set(map(frozenset, plays)))
        assert count(puzzle, over=["order", "routes"], **options).count == len(plays)
        codes = {"".join(str(move.tile) for move in play) for play in plays}
        assert check(puzzle, **options).code == (codes.pop() if len(codes) == 1 else None)
    assert solvable > 15


def test_a_code_is_forced_when_only_tiles_of_one_number_can_swap_turns():
    puzzle = Puzzle(
        Layout(2, digits=range(1, 2), houses=False), [TileMover({"r1c1": 1, "r2c2": 1})], code=["tile-order"]
    )
    assert check(puzzle, over="order").verdict == "multiple"
    assert check(puzzle).code == "11"


def test_a_tile_that_cannot_move_is_no_error():
    assert check(Puzzle(Layout(4), [TileMover({"r1c1": 1}, ["r1c2", "r2c1"])])).verdict == "none"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ([TileMover({"r1c1": 0})], "r1c1.*at least 1"),
        ([TileMover({"r1c1": 5})], "5 at r1c1"),
        ([TileMover({}, ["r5c1"])], "r5c1 is off"),
        ([TileMover({"r1c1": 1}), TileMover({"r2c2": 1})], "only once"),
    ],
)
def test_bad_input(rules, message):
    with pytest.raises(InputError, match=message):
        Puzzle(Layout(4, digits=range(5)), rules)
