"""Several grids in one link are known by their boxes."""

import json

import pytest

from encoders import Cell, Layout, load


def sudokupad(layout, **keys):
    """Each grid lists all its boxes, so those that are shared come twice."""
    regions = [[[cell.row - 1, cell.column - 1] for cell in box] for box in layout.boxes]
    return json.dumps({"cells": [[{}] * layout.width] * layout.height, "regions": regions * 2, **keys})


def overlapping(size, *corners):
    return Layout(size, grids=[Cell(*corner) for corner in corners])


SAMURAI = overlapping(21, (1, 1), (1, 13), (7, 7), (13, 1), (13, 13))


@pytest.mark.parametrize(
    "layout",
    [
        SAMURAI,
        overlapping(12, (1, 1), (1, 4), (4, 1), (4, 4)),
        overlapping(21, (1, 7), (7, 1), (7, 13), (13, 7)),
        overlapping(19, (1, 1), (11, 11)),
    ],
)
def test_grids_are_found(layout):
    puzzle = load(sudokupad(layout, rules="Normal sudoku rules apply."), guess=True)
    assert puzzle.layout == layout
    assert not puzzle.ignored
    assert not puzzle.reading.unread
    assert f"read as {len(layout.grids)} grids" in puzzle.warnings[0]


def test_squares_that_boxes_fill_by_chance_are_listed_and_not_applied():
    windmill = overlapping(21, (1, 4), (4, 13), (7, 7), (10, 1), (13, 10))
    puzzle = load(sudokupad(windmill))
    assert puzzle.layout == windmill
    assert {each.what for each in puzzle.ignored} == {"possible further grid"}


def test_a_stored_solution_may_fill_the_holes():
    text = "".join("5" if place in SAMURAI else "x" for row in SAMURAI.places for place in row)
    assert load(sudokupad(SAMURAI, metadata={"solution": text})).solution == dict.fromkeys(SAMURAI.cells, 5)


@pytest.mark.parametrize(("run", "digits"), [("0-8", range(9)), ("0-9", range(1, 10))])
def test_the_prose_changes_digits_but_not_grids(run, digits):
    layout = load(sudokupad(SAMURAI, rules=f"Put {run} in every row, column and box."), guess=True).layout
    assert (layout.digits, layout.grids) == (digits, SAMURAI.grids)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_small_regions_make_no_grids(size):
    puzzle = load(sudokupad(Layout(6, boxes=Layout(6).cut_into((1, size)))))
    assert puzzle.layout == Layout(6, boxes=())
    assert {each.what for each in puzzle.ignored} == {"region of the wrong size"}
