"""A sum is cut along houses, also where the layout has more digits than a house can hold."""

from itertools import permutations

import pytest

from encoders import Layout, Puzzle, count
from encoders.rules.digits.givens import PencilMarks
from encoders.rules.digits.sums import Sum

LAYOUT = Layout(2, 4, digits=range(6), boxes=())
TOP = (0, 1, 3, 4)


@pytest.mark.parametrize("bottom", [TOP, (1, 2, 3, 5), (0, 1, 2, 3, 4)])
@pytest.mark.parametrize(("length", "total"), [(3, 8), (4, 8), (4, 11), (7, 15)])
def test_a_sum_leaves_the_grids_that_have_its_total(bottom, length, total):
    marks = PencilMarks({cell: TOP if cell.row == 1 else bottom for cell in LAYOUT.cells})
    grids = [
        upper + lower
        for upper in permutations(TOP)
        for lower in permutations(bottom, 4)
        if all(a != b for a, b in zip(upper, lower, strict=True))
    ]
    puzzle = Puzzle(LAYOUT, [marks, Sum(cells=LAYOUT.cells[-length:], total=total)])
    assert count(puzzle).count == sum(sum(grid[-length:]) == total for grid in grids)
