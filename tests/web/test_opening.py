"""Opening a link, and its legend then and later."""

import json

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from encoders import InputError, convert, load
from encoders.web.legend import legend_of, restyled, settled
from encoders.web.opening import opened
from tests.support import EXAMPLES
from tests.web.page import Page, Server

LINK = (EXAMPLES / "sudokupad.link").read_text()


def drawing(rules="", **keys):
    """What f-puzzles saves of an empty 4x4 with these drawings."""
    return json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "ruleset": rules, **keys})


CAGES = [{"cells": ["R1C1", "R1C2"], "value": "3"}, {"cells": ["R2C2", "R2C3", "R3C3"], "value": "9"}]
SOLUTION = [int(digit) for digit in "1234341221434321"]
LINE = {"lines": [["R1C1", "R1C2"]], "outlineC": "#4CC94C", "width": 0.3}
CONTRADICTED = drawing(
    "Adjacent digits on a green line differ by at least 2.", line=[LINE], solution=SOLUTION
)


def file_of(link, guess=True):
    return opened(link, "", guess, False)["text"]


def meanings(text):
    return {row["name"]: row["kind"] for row in legend_of(text)["styles"]}


def test_the_file_reads_as_the_link_does():
    link, file = load(LINK, guess=True), load(file_of(LINK))
    assert (set(file.rules), set(file.guessed), file.unread) == (set(link.rules), set(link.guessed), ())


@pytest.mark.parametrize("guess", [True, False])
def test_cages_can_be_given_another_kind(guess):
    link = drawing(killercage=CAGES)
    text = file_of(link, guess)
    assert meanings(text) == {"cage": "killer"}
    assert load(restyled(text, "cage", "sum", {}, [])).rules == load(link, read_as="cage=sum").rules


@pytest.mark.parametrize("between", ["", "decoration", "palindrome"])
def test_a_style_keeps_its_marks_through_any_meaning(between):
    text = restyled(file_of(LINK), "green line", between, {}, [])
    assert meanings(text)["green line"] == between
    assert "whisper" not in [rule.kind for rule in load(text).rules]
    assert load(text).unread == ("Adjacent digits on a green line differ by at least 2.",)
    text = restyled(text, "green line", "whisper", {"gap": "2"}, [])
    assert set(load(text).rules) == set(load(LINK, guess=True).rules)


def test_marks_that_a_rule_does_not_tell_are_kept():
    link = drawing("Digits joined by an X sum to 10.", text=[{"cells": ["R1C1", "R1C2"], "value": "V"}])
    [name] = meanings(file_of(link))
    text = restyled(restyled(file_of(link), name, "white-dot", {}, []), name, "xv", {}, [])
    assert load(text).rules == load(link, read_as=f"{name}=xv").rules


def test_a_setting_that_the_marks_do_not_give_is_offered():
    [row] = legend_of(file_of(drawing(line=[LINE])))["styles"]
    keys = {kind: [each["key"] for each in inputs] for kind, inputs in row["inputs"].items()}
    assert ("groups" in keys["group-line"], keys["whisper"], keys["renban"]) == (True, ["gap"], [])


def test_all_dots_are_given_is_withdrawn_when_a_dot_changes_its_meaning():
    rules = "Digits separated by a white dot are consecutive. All white dots are given."
    dot = {
        "cells": ["R1C1", "R1C2"],
        "baseC": "#FFFFFF",
        "outlineC": "#000000",
        "width": 0.25,
        "height": 0.25,
    }
    text = file_of(drawing(rules, circle=[dot]))
    assert len(load(restyled(text, "white dot", "white-dot", {}, [])).rules) == 2
    changed = load(restyled(text, "white dot", "black-dot", {}, []))
    assert ([rule.kind for rule in changed.rules], len(changed.unread)) == (["black-dot"], 2)


def test_a_sentence_about_two_styles_is_unread_once_one_of_them_changes():
    other = {**LINE, "lines": [["R3C1", "R3C2"]], "outlineC": "#B878E8"}
    text = file_of(drawing("Green lines and purple lines are renbans.", line=[LINE, other]))
    assert not load(text).unread
    assert load(restyled(text, "green line", "palindrome", {}, [])).unread


def test_a_guess_without_a_drawing_is_confirmed_or_removed():
    text = file_of(drawing("Cells a knight's move apart cannot contain the same digit."))
    [guess] = legend_of(text)["guesses"]
    confirmed, removed = (load(settled(text, guess["entry"], is_right)) for is_right in (True, False))
    assert (len(confirmed.rules), confirmed.guessed, confirmed.unread) == (1, (), ())
    assert (len(removed.rules), len(removed.unread)) == (0, 1)


def test_a_broken_file_is_not_opened():
    with pytest.raises(InputError, match="termo"):
        file_of('size = 4\n[[rules]]\nkind = "termo"\n')


@pytest.fixture
def page(browser, tmp_path):
    with Server(tmp_path, "mine.toml") as server:
        yield Page(browser, server.address)


def paste(page, text):
    page.find("#open").click()
    page.browser.execute_script("pasted.value = arguments[0]", text)
    page.press("Read it")
    page.wait(lambda: page.find("#confirm").is_displayed() or page.words("#opener-error"))


def choose(page, style, kind):
    Select(page.find(f'#legend [name="{style}"]')).select_by_value(kind)


def test_a_guess_stays_one_and_a_style_is_changed_later(page):
    paste(page, LINK)
    assert page.find("#legend-picture svg").is_displayed()
    assert "The purple line is a renban." in page.words("#legend-prose")
    assert page.find("#legend [name=gap]").get_property("value") == "2"
    page.press("Confirm", "#legend")
    choose(page, "purple line", "")
    page.changing(page.press, "Use these rules")
    assert [guess.style for guess in load(page.text).guessed] == ["green line"]
    assert load(page.text).unread == ("The purple line is a renban.",)

    assert page.find("#show-legend").is_displayed()
    assert not page.find("#clue-list .undecided input").is_displayed()
    page.press("Choose…")
    page.wait(page.find("#confirm").is_displayed)
    choose(page, "purple line", "whisper")
    page.find('.style:has([name="purple line"]) [name=gap]').send_keys("three")
    page.press("Use these rules")
    page.wait(lambda: "purple line" in page.words("#opener-error"))
    page.find('.style:has([name="purple line"]) [name=gap]').send_keys(Keys.CONTROL, "a", Keys.NULL, "3")
    page.changing(page.press, "Use these rules")
    assert [rule.gap for rule in load(page.text).rules if rule.origin.style == "purple line"] == [3]


def test_a_broken_guess_is_said_first_and_cancel_replaces_nothing(page):
    before = page.text
    paste(page, CONTRADICTED)
    assert page.words("#confirming").strip().startswith("“green line = whisper (gap 2)” is probably wrong")
    choose(page, "green line", "renban")
    page.wait(lambda: not page.words("#legend-conflicts"))
    page.press("Cancel")
    paste(page, "size = [")
    assert "TOML" in page.words("#opener-error")
    page.press("Cancel")
    assert page.text == before


def test_tiles_drawn_as_cages_are_read_as_tile_mover(page):
    grey = [[{"c": "#A8A8A8"}, {}, {}, {}], *[[{}] * 4] * 3]
    paste(page, drawing(grid=grey, killercage=[{"cells": ["R2C2"], "value": "2"}]))
    assert "tick its box" in page.words("#legend-notes")
    page.find("#read-as [value=tile-mover]").click()
    page.wait(lambda: "Also applied: tile-mover" in page.words("#legend"))
    assert not page.browser.find_elements("css selector", "#legend select")
    page.changing(page.press, "Use these rules")
    assert [rule.kind for rule in load(page.text).rules] == ["tile-mover"]


def test_our_own_tile_mover_link_has_no_undecided_style():
    text = file_of(convert(EXAMPLES / "tile-mover-4x4.toml", "sudokupad").text)
    assert (meanings(text), load(text).rules) == ({}, load(EXAMPLES / "tile-mover-4x4.toml").rules)
