import pytest

from encoders.model.colours import code_for, is_invisible, word_for


@pytest.mark.parametrize(
    "written",
    ["green", "GREEN", "#008000", "008000", "rgb(0,128,0)", "rgb(0 128 0 / 100%)", "hsl(120,100%,25%)"],
)
def test_a_colour_may_be_written_in_any_way_of_css(written):
    assert (code_for(written), word_for(written)) == ("#008000", "green")


@pytest.mark.parametrize("written", ["none", "transparent", "#0000", "rgba(9, 9, 9, 0)", "hsl(0 0% 0% / 0%)"])
def test_an_invisible_colour(written):
    assert is_invisible(written)


@pytest.mark.parametrize("written", [None, "", "currentcolor", "lab(5 5 5)", "color()", "rgb(1)", "(" * 9999])
def test_what_is_not_understood_is_not_taken_for_invisible(written):
    assert not is_invisible(written)
    assert word_for(written or "") == ""
