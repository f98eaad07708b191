"""In a real browser: edits leave a file that states what was drawn."""

import pytest

from encoders import load, rule
from encoders.model.cell import parse_cells
from tests.web.page import Page, Server

CAGES = """size = 4

[[rules]]
kind = "killer"
clues = [
  { cells = "r1c1 r1c2", total = 3 }, # first
  { cells = "r3c1 r3c2", total = 7 },
]
"""


@pytest.fixture
def page(browser, tmp_path):
    (tmp_path / "mine.toml").write_text(CAGES)
    with Server(tmp_path, "mine.toml") as server:
        yield Page(browser, server.address)


def test_a_clue_that_is_off_keeps_its_place_and_drawing_over_it_edits_it(page):
    page.changing(page.find("#clue-list ul input").click)
    assert "r1c1" in page.words("#clue-list ul li:first-child .off")
    page.changing(page.find("#clue-list .off input").click)
    assert page.text == CAGES
    page.take("killer")
    page.draw("r1c1", "r1c2", number=4)
    assert page.text == CAGES.replace("total = 3", "total = 4")


def test_boxes_are_drawn(page):
    page.give("r4c4", 1)
    page.take("jigsaw")
    page.draw("r1c3", "r1c2", "r1c1", "r2c1")
    page.draw("r1c4", "r2c4", "r2c3", "r2c2")
    page.take("exempt")
    page.draw("r2c2")
    puzzle = load(page.text)
    assert puzzle.layout.boxes[0] == parse_cells("r1c1-r1c3 r2c1")
    assert puzzle.rules[-1] == rule("box-path", exempt=[2])
