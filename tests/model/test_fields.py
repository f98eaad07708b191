"""Fields of the types that a plug-in may choose."""

import pytest

from encoders import Cell, InputError
from encoders.model.cell import Cells
from encoders.model.fields import coerce, plain


@pytest.mark.parametrize(
    ("written", "hint", "value"),
    [
        (3, int | str, 3),
        ("three", int | str, "three"),
        ([1, 2], int | tuple[int, ...] | None, (1, 2)),
        (None, int | str | None, None),
        (["r1c2", 5], tuple[Cell, int], (Cell(1, 2), 5)),
    ],
)
def test_unions_and_mixed_tuples(written, hint, value):
    assert coerce(written, hint) == value


@pytest.mark.parametrize(
    ("written", "hint", "expected"),
    [
        (True, int | str, "a whole number or text"),
        (["r1c2"], tuple[Cell, int], "a list of a cell and a whole"),
    ],
)
def test_what_fits_no_type_is_refused(written, hint, expected):
    with pytest.raises(InputError, match=f"expected {expected}"):
        coerce(written, hint)


@pytest.mark.parametrize(
    ("written", "hint", "in_full"),
    [
        ("r1c1 r2c3,R3C1,  x2", Cells, ["r1c1", "r2c3", "r3c1", "x_r1c2"]),
        ("r1c3-r1c1", Cells, ["r1c3", "r1c2", "r1c1"]),
        ("r3c1 - r1c3-r2c3 r9c9", Cells, ["r3c1", "r2c2", "r1c3", "r2c3", "r9c9"]),
        (["r1c1-r3c1", "r4c4"], Cells, ["r1c1", "r2c1", "r3c1", "r4c4"]),
        (["r1c1 r1c2"], tuple[tuple[Cell, Cell], ...], [["r1c1", "r1c2"]]),
        ("r1c1", Cells | Cell, "r1c1"),
        ("r1c1 r1c2", Cell | Cells, ["r1c1", "r1c2"]),
        (["r1c1", "r1c2"], tuple[Cells, ...] | Cells, ["r1c1", "r1c2"]),
    ],
)
def test_one_string_is_a_list_of_cells(written, hint, in_full):
    assert plain(coerce(written, hint)) == in_full


@pytest.mark.parametrize(
    ("written", "hint", "complaint"),
    [
        ("r1c1-r2c3", Cells, "share no row, column or diagonal"),
        ("r1c1-x3", Cells, "share no row"),
        ("r1c1-", Cells, "is not a cell"),
        ("r1c1 r1c2 r1c3", tuple[Cell, Cell], "expected a list of a cell and a cell"),
        ("r1c1-r99999c1 " * 9, Cells, "too large"),
    ],
)
def test_bad_strings_of_cells_are_refused(written, hint, complaint):
    with pytest.raises(InputError, match=complaint):
        coerce(written, hint)
