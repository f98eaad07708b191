import pytest

from encoders import Cell, InputError, Layout
from encoders.model.cell import names, parse_cells
from encoders.model.layout import KING, rectangles, usual_box_shape
from encoders.model.solution import in_rows

WIDE = Layout(2, 3, extra={"x": (1, 2)})


def listed(groups):
    return " / ".join(map(names, groups))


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


def test_a_cell_has_its_row_first():
    assert (Cell.parse("r2c3"), Cell.parse("x_r2c3")) == (Cell(2, 3), Cell(2, 3, "x"))
    assert names([Cell(2, 3).shifted(1, -2), Cell(1, 1, "x").shifted(0, 1)]) == "r3c1 x_r1c2"


def test_the_cells_of_a_grid():
    assert names(WIDE.cells) == names(WIDE.cells_of("")) == "r1c1 r1c2 r1c3 r2c1 r2c2 r2c3"
    assert names(WIDE.extra_cells) == "x_r1c1 x_r1c2"
    assert listed(WIDE.rows) == "r1c1 r1c2 r1c3 / r2c1 r2c2 r2c3"
    assert listed(WIDE.columns) == "r1c1 r2c1 / r1c2 r2c2 / r1c3 r2c3"
    assert listed(rectangles(2, 4, (1, 2))) == "r1c1 r1c2 / r1c3 r1c4 / r2c1 r2c2 / r2c3 r2c4"
    assert in_rows(WIDE, {cell: 10 * cell.row + cell.column for cell in WIDE.cells}) == (
        (11, 12, 13),
        (21, 22, 23),
    )


@pytest.mark.parametrize("name", ["r0c1", "r1c0", "r3c1", "r1c4", "x_r2c1", "x_r1c3", "y_r1c1"])
def test_a_cell_beyond_the_edge_is_refused(name):
    with pytest.raises(InputError, match=name):
        WIDE.require_cell(Cell.parse(name))


def test_an_extra_cell_is_not_on_the_grid():
    WIDE.require_cell(Cell(1, 2, "x"))
    with pytest.raises(InputError, match="not on the grid"):
        WIDE.require_on_grid(Cell(1, 2, "x"))


def test_neighbours_stay_on_the_grid():
    assert names(WIDE.neighbours(Cell(1, 3))) == "r1c2 r2c3"
    assert names(Layout(3).neighbours(Cell(2, 2))) == "r1c2 r2c1 r2c3 r3c2"
    assert names(sorted(Layout(3).neighbours(Cell(2, 2), KING))) == "r1c1 r1c2 r1c3 r2c1 r2c3 r3c1 r3c2 r3c3"


def test_edges_squares_and_rays():
    assert listed(Layout(2).edges()) == "r1c1 r1c2 / r1c1 r2c1 / r1c2 r2c2 / r2c1 r2c2"
    assert listed(WIDE.edges("x")) == "x_r1c1 x_r1c2"
    assert listed(WIDE.squares()) == "r1c1 r1c2 r2c1 r2c2 / r1c2 r1c3 r2c2 r2c3"
    assert listed([WIDE.ray(Cell(2, 3), (0, -1)), WIDE.ray(Cell(1, 2), (1, 1))]) == "r2c2 r2c1 / r2c3"
    assert WIDE.ray(Cell(1, 1), (-1, 0)) == ()


@pytest.mark.parametrize(
    ("digits", "thirds"),
    [
        (range(1, 10), (range(1, 4), range(4, 7), range(7, 10))),
        (range(4), (range(1), range(1, 3), range(3, 4))),
        (range(1, 9), (range(1, 4), range(4, 6), range(6, 9))),
        (range(16), (range(5), range(5, 11), range(11, 16))),
    ],
)
def test_low_middle_and_high(digits, thirds):
    assert Layout(4, digits=digits).thirds == thirds


@pytest.mark.parametrize(
    ("layout", "cells", "expected"),
    [
        (Layout(4), "r1c1 r1c4", True),
        (Layout(4), "r1c1 r4c1", True),
        (Layout(4), "r1c1 r2c2", True),
        (Layout(4), "r2c2 r3c3", False),
        (Layout(4), "r1c1 r1c1", False),
        (Layout(4, boxes=()), "r1c1 r2c2", False),
        (Layout(4, houses=False), "r1c1 r1c4", False),
        (WIDE, "r1c1 x_r1c2", False),
    ],
)
def test_which_cells_share_a_house(layout, cells, expected):
    assert layout.in_one_house(parse_cells(cells)) == expected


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


def test_overlapping_grids_have_their_own_houses_and_leave_holes():
    layout = Layout(6, digits=range(1, 5), grids=[Cell(3, 3), Cell(1, 1)])
    corner = {Cell(row, column) for row in (1, 2) for column in (5, 6)}
    assert layout.holes == corner | {Cell(cell.column, cell.row) for cell in corner}
    assert (layout.grid_shape, len(layout.cells), len(layout.places), len(layout.boxes)) == ((4, 4), 28, 6, 7)
    assert [(row[0], row[-1]) for row in layout.rows if Cell(3, 3) in row] == [
        (Cell(3, 1), Cell(3, 4)),
        (Cell(3, 3), Cell(3, 6)),
    ]
    assert layout.columns[-1] == (Cell(3, 6), Cell(4, 6), Cell(5, 6), Cell(6, 6))
    assert layout.in_one_house((Cell(3, 3), Cell(3, 6)))
    assert not layout.in_one_house((Cell(3, 2), Cell(3, 5)))
    assert layout.ray(Cell(1, 3), (0, 1)) == (Cell(1, 4),)
    assert layout.orthogonal_neighbours[Cell(2, 4)] == (Cell(1, 4), Cell(2, 3), Cell(3, 4))
    assert len(layout.squares()) == 17


def test_grids_must_fit_and_share_whole_boxes():
    with pytest.raises(InputError, match="grid at r4c4 does not fit"):
        Layout(6, digits=range(1, 5), grids=[Cell(1, 1), Cell(4, 4)])
    with pytest.raises(InputError, match="overlap in part"):
        Layout(6, digits=range(1, 5), grids=[Cell(1, 1), Cell(2, 2)])
