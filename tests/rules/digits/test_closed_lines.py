"""A line that ends on its first cell is closed: where it starts makes no difference."""

import pytest

import encoders
from encoders import Layout, Puzzle, rule
from encoders.model.cell import names

SQUARE = ["r2c2", "r2c3", "r3c3", "r3c2"]
WIDE = ["r2c1", "r2c2", "r2c3", "r3c3", "r3c2", "r3c1"]


def count(kind, lap, **fields):
    return encoders.count(Puzzle(Layout(4), [rule(kind, cells=[*lap, lap[0]], **fields)])).count


@pytest.mark.parametrize(
    ("kind", "lap", "fields"),
    [
        ("renban", SQUARE, {}),
        ("whisper", SQUARE, {}),
        ("modular", WIDE, {}),
        ("entropic", WIDE, {}),
        ("group-line", SQUARE, {"groups": [[1, 2], [3, 4]]}),
        ("region-sum-line", ["r1c1", "r1c2", "r1c3", "r2c3", "r2c2", "r2c1"], {}),
        ("region-sum-line", ["r1c1", "r1c2", "r1c3", "r2c4", "r2c3", "r2c2"], {"pooled": True}),
        ("sum-line", SQUARE, {"total": 5}),
    ],
)
def test_a_closed_line_has_no_start(kind, lap, fields):
    counts = {count(kind, lap[turn:] + lap[:turn], **fields) for turn in range(len(lap))}
    assert len(counts) == 1


@pytest.mark.parametrize(
    ("cells", "is_closed", "lap", "met"),
    [
        ("r1c1 r1c2 r2c2", False, "r1c1 r1c2 r2c2", "r1c1 r1c2 r2c2"),
        ("r1c1 r1c2 r1c1", True, "r1c1 r1c2", "r1c1 r1c2"),
        ("r1c1 r1c1", False, "r1c1 r1c1", "r1c1"),
        ("r1c1 r1c2 r2c2 r1c2", False, "r1c1 r1c2 r2c2 r1c2", "r1c1 r1c2 r2c2"),
        ("r1c1 r1c2 r2c2 r1c2 r1c1", True, "r1c1 r1c2 r2c2 r1c2", "r1c1 r1c2 r2c2"),
    ],
)
def test_the_cells_of_a_line_that_comes_back(cells, is_closed, lap, met):
    line = rule("renban", cells=cells)
    assert (line.is_closed, names(line.one_lap), names(line.cells_met)) == (is_closed, lap, met)


@pytest.mark.parametrize(
    ("cells", "loop", "verdict"),
    [("r1c1-r1c3", False, "none"), ("r1c1-r1c3", True, "unique"), ("r1c1-r1c3 r1c1", False, "unique")],
)
def test_a_stretch_of_a_sum_line_runs_on_only_round_a_loop(cells, loop, verdict):
    givens = rule("givens", digits={"r1c1": 2, "r1c2": 5, "r1c3": 3})
    line = rule("sum-line", cells=cells, total=5, loop=loop)
    assert encoders.check(Puzzle(Layout(1, 3, digits=range(1, 6)), [givens, line])).verdict == verdict


def test_a_closed_renban_holds_its_first_digit_once():
    assert count("renban", SQUARE) == 168


def test_windows_wrap_round_a_closed_line():
    assert count("modular", ["r1c1", "r1c2", "r2c3", "r2c2"]) == 0


def test_zeros_alone_are_no_stretch_of_a_sum_line():
    zeros = [rule("givens", digits={"r1c2": 0, "r2c3": 0}), rule("sum-line", cells=["r1c2", "r2c3"], total=3)]
    assert encoders.check(Puzzle(Layout(4, digits=range(4)), zeros)).verdict == "none"


@pytest.mark.parametrize("pattern", ["1.{03}", "1.{003,04}", "10{00}.{03,}"])
def test_a_repeat_may_have_leading_zeros(pattern):
    line = rule("regex", lines=[["r1c1", "r1c2", "r1c3", "r1c4"]], pattern=pattern)
    assert encoders.count(Puzzle(Layout(4), [line])).count == 72


def test_a_closed_lunchbox_holds_its_first_digit_once():
    open_box = rule("lunchbox", cells=SQUARE, total=2)
    assert count("lunchbox", SQUARE, total=2) == encoders.count(Puzzle(Layout(4), [open_box])).count > 0
