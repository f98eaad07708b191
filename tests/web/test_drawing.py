"""Drawing and typing in a real browser: by mouse, keyboard and touch, and with a slow server."""

import pytest
from selenium.webdriver import Keys

from encoders import load, rule
from tests.web.page import Page, Server

HOLD_EDITS = """
const send = window.fetch;
const held = new Promise((resolve) => { window.release = resolve; });
window.fetch = (address, options) =>
  address.endsWith("/edit") ? held.then(() => send(address, options)) : send(address, options);
"""


@pytest.fixture
def page(browser, tmp_path):
    (tmp_path / "mine.toml").write_text("size = 6\n")
    with Server(tmp_path, "mine.toml") as server:
        yield Page(browser, server.address)


def rules_of(page):
    return set(load(page.text).rules)


def test_digits_go_to_their_clue_however_late_the_server_replies(page):
    page.browser.execute_script(HOLD_EDITS)
    page.take("killer")
    page.drag("r1c1", "r1c2")
    page.keys("oops", Keys.ENTER)
    page.drag("r2c1", "r2c3")
    assert "Type the total" in page.words("#drawing")
    page.keys("12", Keys.ENTER)
    page.drag("r3c1", "r3c2")
    page.keys("9", Keys.ESCAPE)
    page.drag("r4c1", "r4c2")
    page.keys("1")
    page.changing(page.browser.execute_script, "release()")
    assert "Not added" in page.words("#drawing")
    page.press("0", "#keypad")
    page.changing(page.drag, "r6c6")
    assert rules_of(page) == {
        rule("killer", cells="r2c1-r2c3", total=12),
        rule("killer", cells="r4c1 r4c2", total=10),
    }


def test_typing_counts_without_a_button_and_outlasts_other_edits(page, tmp_path):
    page.take("killer")
    page.draw("r1c1", "r1c2", number=3)
    page.browser.execute_script(HOLD_EDITS)
    page.drag("r2c1", "r2c2")
    page.keys("7", Keys.ENTER)
    page.find("details:has(#puzzle-form) summary").click()
    page.fill("#puzzle-form", title="Half")
    page.changing(page.browser.execute_script, "release()")
    page.changing(page.keys, " done", Keys.TAB)
    assert load(page.text).title == "Half done"

    page.fill("#puzzle-form", size="large", author="Me")
    page.keys(Keys.ENTER)
    page.wait(lambda: load(page.text).author == "Me" and "size" in page.words("#puzzle-form .error"))
    page.fill("#puzzle-form", size="6")
    page.find("details:has(#puzzle-form) summary").click()

    page.find("#clue-list li li .name").click()
    page.fill(".editor", total="4")
    page.find("#clue-list li li:last-child [title=Delete]").click()
    page.wait(lambda: rules_of(page) == {rule("killer", cells="r1c1 r1c2", total=4)})


def test_an_expression_shows_only_its_own_mistakes_and_the_grid_is_near(page):
    page.find("#search").send_keys(Keys.TAB, Keys.ARROW_RIGHT)
    assert page.browser.switch_to.active_element.text == "killer"
    page.keys(Keys.TAB)
    assert page.browser.switch_to.active_element == page.find("#board")

    page.take("custom")
    page.fill("#tool", require="cell > clu")
    page.wait(lambda: "unknown name 'clu'" in page.words("#tool .error"))
    is_in_sight = "return arguments[0].getBoundingClientRect().bottom <= innerHeight"
    assert page.browser.execute_script(is_in_sight, page.find("#tool .error"))
    page.keys("e")
    page.wait(lambda: not page.words("#tool .error"))
