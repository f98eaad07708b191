"""Overlapping grids in the page, where a hole is no cell."""

import pytest
from selenium.webdriver import Keys

from encoders import Cell, InputError, load, rule
from encoders.web.edits import edited
from tests.web.page import Page, Server

STAIRS = 'digits = "1-4"\ngrids = ["r1c3", "r3c1"]\n'


@pytest.fixture
def page(browser, tmp_path):
    (tmp_path / "mine.toml").write_text(STAIRS)
    with Server(tmp_path, "mine.toml") as server:
        yield Page(browser, server.address)


def test_a_new_samurai_is_edited(page):
    page.find("#open").click()
    page.changing(page.press, "Samurai")
    page.drag("r1c9")
    page.keys(Keys.ARROW_RIGHT)
    assert page.words("#cursor") == "r1c13"
    page.changing(page.keys, "5")
    assert page.give("r1c21", 5).startswith("none")
    assert page.changing(page.press, "Undo").startswith("multiple")
    page.take("killer")
    page.draw("r6c9", "r7c9", "r7c10", "r6c10", number=20)
    puzzle = load(page.text)
    assert len(puzzle.layout.cells) == 369
    assert set(puzzle.rules) == {
        rule("givens", digits={"r1c13": 5}),
        rule("killer", cells="r6c9 r7c9 r7c10", total=20),
    }


def test_neither_the_mouse_nor_the_keyboard_selects_a_hole(page):
    page.drag("r2c2")
    assert page.words("#cursor") == ""
    page.keys(Keys.SPACE)
    assert page.words("#cursor") == "r1c3"
    page.keys(Keys.ARROW_LEFT, Keys.ARROW_DOWN)
    assert page.words("#cursor") == "r2c3"


def test_a_little_killer_may_stand_in_a_hole_and_is_saved(page, tmp_path):
    page.take("little-killer")
    page.draw("r2c2", "r3c3", number=3)
    page.save()
    assert load(tmp_path / "mine.toml").rules == (
        rule("little-killer", start="r3c3", direction="down-right", total=3),
    )


def test_an_outside_clue_in_a_hole_belongs_to_the_one_line_that_it_faces():
    def placed(*cell):
        return edited(STAIRS, "place", {"tool": "x-sum", "cells": [cell], "typed": {"clue": "1"}})

    assert load(placed(1, 2)).rules == (rule("x-sum", side="left", line=1, clue=1),)
    assert load(placed(5, 6)).rules == (rule("x-sum", side="bottom", line=6, clue=1),)
    for cell in ((1, 1), (2, 2)):
        with pytest.raises(InputError, match="just outside"):
            placed(*cell)


def test_givens_keep_their_cells_when_the_grids_change():
    text = edited(STAIRS, "set_givens", {"cells": [[1, 6]], "digit": 2})
    wider = load(edited(text, "change_puzzle", {"typed": {"grids": "r1c3 r3c1 r3c5"}}))
    assert Cell(6, 8) in wider.layout
    assert wider.rules == load(text).rules
    with pytest.raises(InputError, match="r1c6 is in none of the grids"):
        edited(text, "change_puzzle", {"typed": {"grids": "r1c1 r3c3"}})
