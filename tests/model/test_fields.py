"""Fields of the types that a plug-in may choose."""

import pytest

from encoders import Cell, InputError
from encoders.model.fields import coerce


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
