"""What the compiler restates for speed keeps its meaning: the plain evaluator agrees on every sample.

That it is restated at all shows in its size, which tests/rules/test_formula_sizes.py compares.
"""

from random import Random

import pytest

from encoders import InputError, Layout, Puzzle, Solution
from encoders.language.scope import Scope
from encoders.model.layers.partition import Partition
from encoders.model.layers.route import Route
from encoders.model.layers.shading import Shading
from tests.fuzz import expressions
from tests.fuzz.expressions import trial_of
from tests.fuzz.puzzles import fillings
from tests.fuzz.settings import Setting
from tests.support import backend_sweep, sweep

SMALL = Layout(2, 3, digits=range(1, 3), houses=False)
AREA_OF_FRAME = (
    "(max(c.row for c in g) - min(c.row for c in g) + 1)"
    " * (max(c.column for c in g) - min(c.column for c in g) + 1)"
)


pytestmark = pytest.mark.usefixtures("usual_limit")


def setting_of(layout, layer, samples):
    return Setting(Puzzle(layout), [layer], Scope(layout, {}, {layer.name: layer}, {}), {}, samples)


def with_every_value(layer, layout=SMALL):
    """Each value of the layer is a sample, beside random digits."""
    random = Random(0)

    def grid():
        return Solution.of(layout, {cell: random.choice(layout.digits) for cell in layout.cells})

    samples = [grid().with_layer(layer.name, value) for value in layer.possible_values(grid())]
    return setting_of(layout, layer, samples)


def half_shaded():
    """A 6x6 sudoku, which is too large for every shading to be tried."""
    random, layout = Random(0), Layout(6)
    grid = Solution.of(layout, next(fillings(layout, {}, random)))
    shadings = [tuple(sorted(random.sample(layout.cells, 18))) for _ in range(40)]
    return setting_of(layout, Shading("shaded"), [grid.with_layer("shaded", cells) for cells in shadings])


def assert_exact(setting, options, statements):
    """Each statement is true of some samples and false of others, and the formula knows which."""
    with trial_of(setting, options) as trial:
        for statement in statements:
            assert {trial.holds(statement, sample) for sample in setting.samples} == {True, False}, statement
            assert trial.difference(statement) is None, statement


@backend_sweep("native")
@pytest.mark.parametrize(
    "route",
    [
        Route("route", is_closed=False),
        Route("route", is_closed=False, is_optional=True),
        Route("route", is_closed=True, has_start=True, has_diagonals=True),
    ],
)
def test_positions_are_compared_by_their_order(options, route):
    statements = [
        "route.position(r1c1) < route.position(r2c2)",
        "route.position(r1c1) > route.position(r2c2)",
        "route.position(r1c2) <= min(route.position(r1c1), route.position(r2c3))",
        "max(route.position(r2c1), route.position(r1c3)) > route.position(r1c3)",
        "max(route.position(r2c1), route.position(r1c3)) == 3",
    ]
    assert_exact(with_every_value(route), options, statements)


@backend_sweep("native")
def test_areas_are_counted_only_as_far_as_they_are_compared(options):
    statements = [
        *[f"len(shaded.area(r1c2)) == {size}" for size in range(1, 6)],
        "r2c1 < len(shaded.area(r2c3))",
        "len(shaded.area(r1c1)) != len(shaded.area(r2c3))",
        "max(shaded.area(r2c2)) == len(shaded.area(r2c2))",
        "any(len(area) > 2 and len(set(area)) == 2 for area in shaded.areas)",
        "any(len(area) == 4 for area in shaded.areas)",
    ]
    assert_exact(with_every_value(Shading("shaded")), options, statements)


@backend_sweep("native")
@pytest.mark.parametrize(
    ("layer", "lists"),
    [
        (Shading("shaded"), "[shaded.cells]"),
        (Shading("shaded"), "[shaded.area(r1c2)]"),
        (Partition("region", 4, cover=False), "region.all"),
        # A cell can be twice in these, so filling the frame and being a rectangle differ.
        (Shading("shaded"), "[shaded.cells + shaded.cells[:1]]"),
        (Shading("shaded"), "[shaded.cells + [r1c1]]"),
    ],
)
def test_filling_its_frame_is_being_a_rectangle(options, layer, lists):
    assert_exact(with_every_value(layer), options, [f"all(len(g) == {AREA_OF_FRAME} for g in {lists})"])


@backend_sweep("native")
@pytest.mark.parametrize("largest", sweep([2, 4], quick=[2]))
def test_tying_cells_to_sizes_loses_no_regions(options, largest):
    statements = [
        "distinct(region(r1c2)) and len(region(r1c2)) == r1c2",
        "len(region(r2c1)) == 0 or sum(region(r2c1)) == 3",
        "max(region(r2c1)) == 2",
        "max(region(r2c3)) == 2",
    ]
    assert_exact(with_every_value(Partition("region", largest, cover=False)), options, statements)


def test_a_sum_by_digit_has_every_value():
    setting = half_shaded()
    totals = {sum(sample.digits(sample.layers["shaded"])) for sample in setting.samples}
    assert_exact(setting, {}, [f"sum(shaded.cells) == {total}" for total in sorted(totals)])


@pytest.mark.parametrize("comparison", sweep(["==", ">", "<= 4 +"], quick=["=="]))
def test_a_balance_is_added_up_by_box(comparison):
    statement = f"sum(shaded.cells) {comparison} sum(c for c in grid if not shaded(c))"
    assert_exact(half_shaded(), {}, [statement])


TOUCH = "any(inside(n, h) for c in g for n in neighbours(c))"


@backend_sweep("native")
def test_a_truth_that_a_loop_repeats_is_tested_once(options):
    statements = [
        f"all({TOUCH} for g, h in combinations(region.all, 2))",
        "all(n == 1 for c in region(r1c1) for n in neighbours(c))",
        "any(at(c.row, c.column + 1).row == 2 for c in region(r1c1) for n in around(c))",
    ]
    assert_exact(with_every_value(Partition("region", 6, True)), options, statements)


@backend_sweep("native")
@pytest.mark.parametrize(
    ("layer", "pieces"),
    [
        (Partition("region", 6, True), "region.all"),
        (Shading("shaded"), "shaded.areas"),
        (Shading("shaded"), "[reversed(g) for g in shaded.areas]"),
    ],
)
def test_pieces_that_are_known_to_be_few_are_paired_by_their_places(options, layer, pieces):
    statements = [
        "len(xs) == 2 and all(len(g) > len(h) for g, h in combinations(xs, 2))",
        "len(xs) <= 3 and any(g[0] < h[-1] for g, h in combinations(xs, 2))",
        "len(xs) < 3 and all(sum(g) == sum(h) for g, h in combinations(xs, 2))",
        "len(xs) >= 1 and any(len(g) == len(h) for g, h in combinations(xs, 2))",
        "len(xs) == 1 or any(len(g) == len(h) for g, h in combinations(xs, 2))",
        "(len(xs) == 1 and r1c1 == 1) or any(len(g) == len(h) for g, h in combinations(xs, 2))",
    ]
    assert_exact(
        with_every_value(layer), options, [f"all({each} for xs in [{pieces}])" for each in statements]
    )


def test_the_pairs_of_three_regions_take_few_steps(monkeypatch):
    monkeypatch.setattr(expressions, "FEW_STEPS", 60_000)
    setting = setting_of(Layout(6), Partition("region", 36, True), [])
    pairs_touch = f"all({TOUCH} for g, h in combinations(region.all, 2))"
    with trial_of(setting, {}) as trial:
        trial.require(f"len(region.all) == 3 and {pairs_touch}", trial.encoder)
        with pytest.raises(InputError, match="too large"):
            trial.require(pairs_touch, trial.encoder)
