"""Drawing and typing in a real browser: by mouse, keyboard and touch, and with a slow server."""

import pytest
from selenium.webdriver import ActionChains, Keys

from encoders import Cell, load, rule
from encoders.render.pictures.figures import CELL
from encoders.render.pictures.svg import ORIGIN_WITH_MARGINS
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


@pytest.fixture
def tablet(page):
    command = page.browser.execute_cdp_cmd
    command(
        "Emulation.setDeviceMetricsOverride",
        {"width": 768, "height": 1024, "deviceScaleFactor": 1, "mobile": True},
    )
    command("Emulation.setTouchEmulationEnabled", {"enabled": True})
    yield page
    command("Emulation.setTouchEmulationEnabled", {"enabled": False})
    command("Emulation.clearDeviceMetricsOverride", {})


def rules_of(page):
    return set(load(page.text).rules)


def box_of(page, element):
    return page.browser.execute_script("return arguments[0].getBoundingClientRect()", element)


def touch(page, *points):
    for index, (x, y) in enumerate(points):
        event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        page.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)
    page.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def stroke(page, *cells):
    box = box_of(page, page.find("#picture"))
    pixels = box["width"] / float(page.find("#overlay").get_dom_attribute("viewBox").split()[2]) * CELL
    places = [
        [pixels * (each + ORIGIN_WITH_MARGINS - 0.5) for each in Cell.parse(cell)[:2]] for cell in cells
    ]
    touch(page, *[(box["x"] + x, box["y"] + y) for y, x in places])


def tap(page, *labels):
    for label in labels:
        box = box_of(page, page.browser.find_element("xpath", f'//*[@id="stage"]//button[.="{label}"]'))
        touch(page, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))


def test_a_cage_of_two_strokes_is_drawn_by_touch_and_nothing_moves(tablet):
    page = tablet
    page.take("killer")
    parts = [page.find(selector) for selector in ("#picture", "#keypad", "#drawing .primary")]
    places = [box_of(page, part) for part in parts]
    stroke(page, "r1c1", "r1c3")
    assert [box_of(page, part) for part in parts] == places
    tap(page, "Several strokes")
    stroke(page, "r2c2", "r3c2")
    page.changing(tap, page, "2", "0", "Add")
    assert rules_of(page) == {rule("killer", cells="r1c1-r1c3 r2c2 r3c2", total=20)}
    assert [box_of(page, part) for part in parts] == places


def test_letters_and_several_digits_arrive_and_redrawing_says_what_it_replaced(page):
    page.take("xv")
    page.draw((1, 1.45), number="X")
    page.take("quadruple")
    page.draw((3.45, 3.45), number="123")
    page.take("sandwich")
    page.draw((0, 6), number=5)
    page.draw((0, 6), number=7)
    page.wait(lambda: "Replaced: sandwich" in page.words("#drawing"))
    assert rules_of(page) == {
        rule("xv", cells="r1c1 r1c2", total=10),
        rule("quadruple", cells="r3c3 r3c4 r4c3 r4c4", digits=[1, 2, 3]),
        rule("sandwich", side="top", line=6, clue=7),
    }


def test_digits_go_to_their_clue_however_late_the_server_replies(page):
    page.browser.execute_script(HOLD_EDITS)
    page.take("killer")
    page.drag("r1c1", "r1c2")
    page.keys("oops", Keys.ENTER)
    page.drag("r2c1", "r2c2")
    ActionChains(page.browser).key_down(Keys.SHIFT).perform()
    page.drag("r2c3")
    ActionChains(page.browser).key_up(Keys.SHIFT).perform()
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

    page.find("#clue-list .name[title*=r1c1]").click()
    page.fill(".editor", total="4")
    page.find("#clue-list [title=Delete][aria-label*=r2c1]").click()
    page.wait(lambda: rules_of(page) == {rule("killer", cells="r1c1 r1c2", total=4)})

    page.find("details:has(#puzzle-form) summary").click()
    page.fill("#puzzle-form", rules_text="Normal rules apply.")
    page.holding(Keys.CONTROL, "s")
    page.wait(lambda: "Normal rules apply." in (tmp_path / "mine.toml").read_text())


def test_an_expression_shows_only_its_own_mistakes_and_the_grid_is_near(page):
    page.find("#search").send_keys(Keys.TAB, Keys.ARROW_RIGHT)
    assert page.browser.switch_to.active_element.text == "killer"
    page.keys(Keys.TAB, Keys.TAB)
    assert page.browser.switch_to.active_element == page.find("#board")

    page.take("custom")
    page.fill("#tool", require="cell > clu")
    page.wait(lambda: "unknown name 'clu'" in page.words("#tool .error"))
    is_in_sight = "return arguments[0].getBoundingClientRect().bottom <= innerHeight"
    assert page.browser.execute_script(is_in_sight, page.find("#tool .error"))
    page.keys("e")
    page.wait(lambda: not page.words("#tool .error"))
