"""Drawing over clues, switching them off, and what the page says meanwhile."""

import pytest
from selenium.webdriver import Keys

from encoders import InputError, convert, load, rule, why
from encoders.model.cell import parse_cells
from encoders.web.edits import edited
from encoders.web.tools import tool_called
from tests.web.page import Page, Server
from tests.web.test_opening import drawing

TILES = """size = 6
[[rules]]
kind = "tile-mover"
tiles = { r2c2 = 1, r1c1 = 2, r4c4 = 1 }
walls = ["r6c6"]
[[rules]]
kind = "box-path"
arrows = ["r1c1 r2c2"]
exempt = [6]
"""


def drawn(text, cells, total):
    places = [cell[:2] for cell in parse_cells(cells)]
    return edited(text, "place", {"tool": "killer", "cells": places, "typed": {"total": str(total)}})


@pytest.mark.parametrize(
    ("cells", "after"),
    [
        ("r1c2", {"r1c1-r1c3": 9, "r2c1 r2c2": 5}),
        ("r1c1-r1c4", {"r1c1-r1c4": 9, "r2c1 r2c2": 5}),
        ("r1c1 r1c2", {"r1c1 r1c2": 9, "r2c1 r2c2": 5}),
        ("r1c1-r1c3 r2c1 r2c2", {"r1c1-r1c3 r2c1 r2c2": 9}),
        ("r1c3 r1c4", {"r1c1-r1c3": 7, "r2c1 r2c2": 5, "r1c3 r1c4": 9}),
    ],
)
def test_a_cage_hides_no_other(cells, after):
    text = drawn(drawn(drawn("size = 6", "r1c1-r1c3", 7), "r2c1 r2c2", 5), cells, 9)
    assert set(load(text).rules) == {rule("killer", cells=each, total=after[each]) for each in after}


def test_a_refusal_has_no_number_of_a_rule():
    with pytest.raises(InputError, match=r"^killer: (?!clue \d)"):
        drawn(drawn("size = 6", "r1c1 r1c2", 3), "r9c1 r9c2", 3)


def test_only_a_number_that_may_be_missing_is_called_optional():
    assert "if it has one" in tool_called("killer").to_json()["hint"]
    assert "if it has one" not in tool_called("tile-mover:tiles").to_json()["hint"]


def test_offers_that_give_the_same_puzzle_appear_once():
    result = why(load('size = 6\n[[rules]]\nkind = "box-path"\narrows = ["r1c1 r2c2"]\nexempt = [6]'))
    texts = [offer.text for offer in (*result.offers, *result.partial_offers)]
    assert texts.count("remove the arrow r1c1 > r2c2") == 1
    assert "erase the arrow r1c1 > r2c2" not in texts


def test_an_offer_names_no_option_that_is_off():
    givens = 'size = 4\ngivens = """\n. . 3 4\n3 4 1 2\n. . 4 3\n4 3 2 1\n"""\n'
    result = why(load(givens + '[[rules]]\nkind = "thermo"\ncells = "r2c1 r2c2"'))
    thermos = [offer.text for offer in result.offers if "add the thermo" in offer.text]
    assert thermos
    assert not any("slow" in text for text in thermos)


@pytest.fixture
def page(browser, tmp_path):
    (tmp_path / "mine.toml").write_text(TILES)
    with Server(tmp_path, "mine.toml") as server:
        yield Page(browser, server.address)


def rows(page):
    script = "return [...document.querySelectorAll('#clue-list .name')].map((each) => each.textContent)"
    return page.browser.execute_script(script)


@pytest.mark.slow
def test_rows_keep_their_places_and_the_tool_stays_in_hand(page):
    before = rows(page)
    for words in ("tile r1c1", "tile r2c2", "tile r1c1", "arrow", "exempt"):
        page.changing(page.find(f'#clue-list [aria-label^="Apply {words}"]').click)
        assert rows(page) == before
    page.take("killer")
    page.draw("r5c1", "r5c2", number=5)
    page.browser.find_elements("css selector", "#clue-list button.name")[-1].click()
    page.changing(page.keys, "6", Keys.ENTER)
    assert rule("killer", cells="r5c1 r5c2", total=6) in load(page.text).rules


@pytest.mark.slow
def test_the_boxes_of_a_link_stay_put_and_are_not_offered_for_data(page):
    def read(link):
        page.find("#open").click()
        page.browser.execute_script("pasted.value = arguments[0]", link)
        page.find("#read-pasted").click()
        page.wait(page.find("#link-options").is_displayed)

    read(convert(load('size = 4\n[[rules]]\nkind = "tile-mover"\ntiles = { r1c1 = 1 }'), "sudokupad").text)
    assert not page.find("#read-as").is_displayed()
    page.find("#close-opener").click()
    read(drawing(killercage=[{"cells": ["R1C1"], "value": "1"}]))
    box = page.find("#read-as [value=tile-mover]")
    before = box.rect
    box.click()
    page.wait(page.find("#confirm").is_enabled)
    assert box.rect == before
