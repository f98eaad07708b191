"""The page, in a real browser."""

import psutil
import pytest
from selenium.webdriver import Keys

from encoders import check, convert, family, load, verify
from tests.support import EXAMPLES, wait_for
from tests.web.page import Page, Server

MARKUP = '<img src=x onerror="document.title=1"></script>'


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "mine.toml") as running:
        yield running


@pytest.fixture
def page(browser, server):
    return Page(browser, server.address)


def test_a_tile_mover_is_set_from_an_empty_grid_and_saved(page, tmp_path):
    example = load(EXAMPLES / "tile-mover-4x4.toml")
    [tile_mover] = example.rules
    page.start_grid(4)
    page.take("tile-mover walls")
    for wall in ["r1c1", *map(str, tile_mover.walls), "r1c1"]:
        page.draw(wall)
    page.take("tile-mover tiles")
    for cell, number in tile_mover.tiles.items():
        verdict = page.draw(str(cell), number=number)
    assert verdict == "unique: exactly one solution"
    page.save()
    assert load(tmp_path / "mine.toml").rules == example.rules
    assert check(tmp_path / "mine.toml").verdict == "unique"

    page.ask("ask", "Solution")
    assert "Move 1 of 6" in page.words("#ask .reply")
    page.press("Next →")
    assert "Move 2 of 6" in page.words("#ask .reply")
    assert "rating" in page.ask("ask", "Solving path")
    assert "exactly 1 solution" in page.ask("ask", "Count")


def test_a_variant_with_a_custom_rule_is_set_and_saved(page, tmp_path):
    page.start_grid(4)
    page.take("thermometer")
    page.draw("r1c1", "r1c4")
    page.take("custom")
    page.fill("#tool", name="product", require="product(cells) = clue")
    page.wait(lambda: "^" in page.words("#tool .error"))
    assert "==" in page.words("#tool .error")
    page.fill("#tool", require="product(cells) == clue")
    page.draw("r2c1", "r3c1", number=6)
    assert page.draw("r2c3", "r2c4", number=2).startswith("multiple")
    assert "cells are loose" in page.words("#findings")

    page.ask("ask", "Suggest a fix")
    assert page.changing(page.find(".offer").click).startswith("unique")
    page.save()
    result = check(tmp_path / "mine.toml")
    assert result.verdict == "unique"
    assert [each.kind for each in result.puzzle.rules] == ["givens", "thermo", "custom"]


def test_each_gesture_makes_its_clue(page):
    page.start_grid(6)
    for tool, places, number in [
        ("white-dot", [(1, 1.45)], None),
        ("quadruple", [(2.45, 2.45)], "1 2"),
        ("sandwich", [(0, 3)], 5),
        ("little-killer", [(0, 4), (1, 5)], 7),
        ("killer", ["r5c1", "r6c1", "r6c2"], ""),
        ("renban", ["r4c4", "r5c5", "r6c6", "r5c5"], None),
    ]:
        page.take(tool)
        page.draw(*places, number=number)
    assert [each.in_full(load(page.text).layout) for each in load(page.text).rules] == [
        "the white-dot at r1c1 r1c2 (difference: 1)",
        "the quadruple at r2c2 r2c3 r3c2 r3c3 (digits: 1 2, exactly: no)",
        "the sandwich (side: top, line: 3, clue: 5)",
        "the little-killer (start: r1c5, direction: down-right, total: 7)",
        "the killer at r5c1 r6c1 r6c2",
        "the renban at r4c4 r5c5",
    ]


def test_the_keyboard_alone_draws_and_undoes(page):
    page.keys("/", "killer", Keys.ENTER)
    page.holding(Keys.SHIFT, Keys.ARROW_RIGHT, Keys.ARROW_DOWN)
    page.changing(page.keys, Keys.ENTER, "6", Keys.ENTER)
    drawn = page.text
    assert 'cells = "r1c1 r1c2 r2c2"\ntotal = 6' in drawn
    page.changing(page.holding, Keys.CONTROL, "z")
    assert load(page.text).rules == ()
    page.changing(page.holding, Keys.CONTROL, "y")
    assert page.text == drawn


def test_a_broken_puzzle_flags_its_clash_until_a_clue_is_off(page):
    page.take("killer")
    page.draw("r1c1", "r1c2", number=3)
    page.keys(Keys.ESCAPE)
    page.give("r9c9", 1)
    assert page.give("r1c9", 2).startswith("none")
    assert page.words("#findings") == "Clashes: the given 2 at r1c9Clashes: the cage of 3 at r1c1"
    assert len(page.find("#picture").find_elements("css selector", 'rect[fill="#C81E1E"]')) == 3
    assert page.changing(page.find("#clue-list input").click).startswith("multiple")
    assert page.changing(page.find("#clue-list input").click).startswith("none")
    page.find("#clue-list .name").click()
    page.fill(".editor", total="4")
    assert page.changing(page.keys, Keys.ENTER).startswith("multiple")


def test_a_long_search_is_stopped_by_hand_or_by_an_edit(browser, tmp_path):
    hard = family("tile-mover", size=12, density=0.4, seed=0, satisfiable=False)
    (tmp_path / "hard.toml").write_text(convert(hard).text)
    with Server(tmp_path, "hard.toml") as server:
        page = Page(browser, server.address, settles=False)

        def busy_workers():
            workers = psutil.Process(server.process.pid).children()
            return [each for each in workers if sum(each.cpu_times()[:2]) > 1.5]

        for stop in (lambda: page.press("Stop"), lambda: page.start_grid(4)):
            [worker] = page.wait(busy_workers)
            stop()
            wait_for(lambda worker=worker: not worker.is_running())
            if page.settle() == "stopped, so nothing is proved":
                page.press("Try again")
        assert page.settle().startswith("multiple")


def test_the_file_pane_leads_the_grid_and_text_stays_text(page):
    page.find("#tab-file").click()
    page.find("#text").send_keys(f"title = '{MARKUP}'\n[[rules]]\nkind = 'thermos")
    assert page.settle().startswith("broken TOML in line 5")
    assert "stale" in page.find("#board").get_attribute("class")
    page.find("#text").send_keys(Keys.BACKSPACE, "'\ncells = 'r1c1-r1c9'")
    page.wait(lambda: "thermo r1c1-r1c9" in page.words("#clue-list"))
    assert page.words("#title").startswith(MARKUP)
    assert page.browser.find_elements("tag name", "img") == []


def test_a_reload_or_a_stopped_server_loses_nothing(browser, tmp_path):
    with Server(tmp_path, "mine.toml") as server:
        page = Page(browser, server.address)
        page.give("r1c1", 5)
        text = page.text
        page = Page(browser, server.address)
        assert (page.text, page.find("#undo").is_enabled()) == (text, True)
    page.drag("r2c2")
    page.keys("1")
    page.wait(lambda: "Your work is kept" in page.words("#notice"))
    with Server(tmp_path, "mine.toml") as server:
        assert Page(browser, server.address).text == text
    assert not (tmp_path / "mine.toml").exists()


def test_saving_notices_a_change_made_elsewhere(page, tmp_path):
    page.give("r1c1", 5)
    (tmp_path / "mine.toml").write_text("size = 4 # theirs\n")
    page.find("#save").click()
    page.wait(lambda: "changed by another program" in page.words("#notice"))
    assert (tmp_path / "mine.toml").read_text() == "size = 4 # theirs\n"
    page.press("Overwrite it")
    wait_for(lambda: "5" in (tmp_path / "mine.toml").read_text())


def test_a_link_is_confirmed_by_its_legend_and_exported(page, tmp_path):
    page.browser.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
    )
    page.find("#open").click()
    page.browser.execute_script("pasted.value = arguments[0]", (EXAMPLES / "sudokupad.link").read_text())
    page.press("Read it")
    page.wait(lambda: page.find("#confirm").is_displayed())
    page.find("#legend-original summary").click()
    assert page.find("#legend-original > svg").is_displayed()
    assert page.changing(page.press, "Use these rules").startswith("unique")

    page.ask("export", "SudokuPad link")
    assert check(page.find("#export input").get_property("value")).verdict == "unique"
    page.ask("export", "Penpa+ link")
    assert "penpa-edit/#m=solve&p=" in page.find("#export input").get_property("value")
    for label, name in [("DIMACS", "mine.cnf"), ("PNG", "mine.png"), ("Certificate", "mine.certificate.zip")]:
        assert f"Downloaded as {name}" in page.ask("export", label)
        wait_for((tmp_path / name).exists)
    assert verify(tmp_path / "mine.certificate.zip").status == 0


def test_a_double_click_deletes_one_clue_and_a_deleted_file_stays_in_the_page(browser, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('size = 4\n[[rules]]\nkind = "anti-king"\n[[rules]]\nkind = "anti-knight"\n')
    with Server(tmp_path, path) as server:
        page = Page(browser, server.address)
        path.unlink()
        browser.execute_script("dispatchEvent(new Event('focus'))")
        page.wait(lambda: "not saved" in page.words("#title"))
        delete = page.find("#clue-list [title=Delete]")
        browser.execute_script("arguments[0].click(); arguments[0].click()", delete)
        page.wait(lambda: "changed meanwhile" in page.words("#notice-text"))
        assert [each.kind for each in load(page.text).rules] == ["anti-knight"]
