import pytest

from encoders import Cell, InputError, Layout
from encoders.model.layout import usual_box_shape


@pytest.mark.parametrize(
    ("size", "shape"),
    [
        ((4, 4), (2, 2)),
        ((6, 6), (2, 3)),
        ((8, 8), (2, 4)),
        ((12, 12), (3, 4)),
        ((15, 15), (3, 5)),
        ((7, 7), None),
        ((6, 9), (3, 3)),
        ((6, 4), (3, 2)),
        ((5, 10), (5, 2)),
        ((4, 7), None),
    ],
)
def test_usual_boxes(size, shape):
    assert usual_box_shape(*size) == shape


def test_boxes_are_numbered_in_reading_order():
    numbers = Layout(6).box_numbers
    assert [numbers[Cell(*place)] for place in [(2, 3), (1, 4), (3, 1), (6, 6)]] == [1, 2, 3, 6]


def test_neighbours_stay_on_the_grid():
    assert Layout(2, 3).neighbours(Cell(1, 3)) == (Cell(1, 2), Cell(2, 3))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"height": 0}, "at least one row"),
        ({"height": 10**9}, "too large"),
        ({"digits": range(1, 5)}, "too few"),
        ({"boxes": [[Cell(1, 1)], [Cell(1, 1)]]}, "r1c1 is in two boxes"),
        ({"boxes": [Layout(9).cells[:10]]}, "10 cells"),
    ],
)
def test_bad_layouts(arguments, message):
    with pytest.raises(InputError, match=message):
        Layout(**arguments)
