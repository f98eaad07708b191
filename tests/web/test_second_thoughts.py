"""In a real browser: undoing, leaving and saving over, and messages and buttons that must keep up."""

import pytest
from selenium.webdriver import Keys

from tests.web.page import Page, Server

MINE = """size = 6
title = "Mine"

[[rules]]
kind = "box-path"
exempt = [6]
"""
ASKS_BEFORE_LEAVING = "return !dispatchEvent(new Event('beforeunload', {cancelable: true}))"


@pytest.fixture
def page(browser, tmp_path):
    (tmp_path / "mine.toml").write_text(MINE)
    with Server(tmp_path, "mine.toml") as server:
        yield Page(browser, server.address)
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def resize(page, width, height):
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def test_saving_another_puzzle_over_the_file_asks_once(page, tmp_path):
    page.start_grid(4)
    page.browser.refresh()
    page.settle()
    page.press("Save")
    page.press("Go back")
    assert (tmp_path / "mine.toml").read_text() == MINE
    page.press("Save")
    page.press("Save over it")
    page.wait(lambda: "not saved" not in page.words("#title"))
    page.give("r1c1", 1)
    page.save()
    assert (tmp_path / "mine.toml").read_text() == page.text


def test_undo_drops_an_unfinished_clue_and_outdated_words_go(page):
    page.take("killer")
    page.draw("r1c1", "r1c2", number=3)
    page.draw("r1c1", "r1c2", number=5)
    page.wait(lambda: "Replaced" in page.words("#drawing-status"))
    page.changing(page.press, "Undo")
    assert "Replaced" not in page.words("#drawing-status")
    before = page.text
    page.drag("r3c1", "r3c2")
    page.keys("7")
    assert page.browser.execute_script(ASKS_BEFORE_LEAVING)
    page.holding(Keys.CONTROL, "z")
    assert not page.browser.execute_script(ASKS_BEFORE_LEAVING)
    assert page.text == before
    page.drag("r3c1", "r3c2")
    page.keys("oops", Keys.ENTER)
    page.wait(lambda: "Not added" in page.words("#drawing-status"))
    page.changing(page.press, "Redo")
    assert "Not added" not in page.words("#drawing-status")
    assert not page.words("#tool .error")


def test_undo_in_a_field_takes_back_what_was_committed(page):
    page.find("#clues summary").click()
    page.fill("#puzzle-form", title="Other")
    assert page.browser.execute_script(ASKS_BEFORE_LEAVING)
    page.changing(page.keys, Keys.ENTER)
    page.changing(page.holding, Keys.CONTROL, "z")
    assert page.text == MINE
    assert page.find("#puzzle-form [name=title]").get_property("value") == "Mine"
    page.fill("#puzzle-form", size="x")
    page.drag("r1c1")
    page.wait(page.find("#notice").is_displayed)
    assert page.words("#notice-buttons") == "Discard it"
    page.fill("#puzzle-form", size="6")
    assert not page.find("#notice").is_displayed()


def test_buttons_stay_in_sight_on_a_tablet(page):
    resize(page, 1024, 768)
    page.take("killer")
    assert len({key.rect["y"] for key in page.browser.find_elements("css selector", "#keypad button")}) == 1
    resize(page, 768, 1024)
    page.take("anti-knight")
    button = page.find("#use-tool").rect
    assert button["y"] + button["height"] <= 1024
    page.changing(page.press, "Switch on")
    page.press("Switch on")
    page.wait(lambda: "already" in page.words("#tool .error"))
    tabs = page.find("#tabs").rect
    page.find("#clues summary").click()
    page.browser.execute_script("document.getElementById('clue-list').scrollIntoView()")
    assert page.find("#tabs").rect == tabs
