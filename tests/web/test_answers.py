"""What the page says beside the verdict, and the help that it offers."""

from dataclasses import replace

import pytest

from encoders import check, convert, load
from encoders.model.shapes import PALETTE
from encoders.web.questions import answers
from tests.support import EXAMPLES
from tests.web.page import Page, Server

SHADING = '[[rules]]\nkind = "shading"\n'
ONE_SHADED = SHADING + '[[rules]]\nkind = "custom"\nrequire = "all(shaded(c) == (c == 1) for c in grid)"\n'


@pytest.fixture
def opened(browser, tmp_path):
    """Gives the page for a puzzle file's text."""
    path = tmp_path / "mine.toml"
    path.write_text("size = 4\n")
    with Server(tmp_path, path) as server:

        def page_for(text):
            path.write_text(text)
            return Page(browser, server.address)

        yield page_for
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def last(question, text):
    return list(answers(question, text))[-1]


def box_of(page, selector):
    return page.browser.execute_script("return arguments[0].getBoundingClientRect()", page.find(selector))


def test_a_guess_and_the_stored_solution_that_breaks_it_are_both_told():
    guessed = load(EXAMPLES / "sudokupad.link", guess=True)
    digits = check(guessed).solutions[0].by_cell()
    swapped = {cell: {2: 3, 3: 2}.get(digit, digit) for cell, digit in digits.items()}
    answer = last("verdict", convert(replace(guessed, solution=swapped)).text)
    assert answer["headline"] == "unique: exactly one solution, under a guess at the rules"
    assert answer["scope"][0].startswith("Guessed: green line = whisper (gap 2)")
    assert answer["notes"][0].startswith("The stored solution breaks the ")


def test_a_loose_loop_shows_where_it_never_goes():
    answer = last("verdict", (EXAMPLES / "loop-6x6.toml").read_text().replace(', "r5c3"', ""))
    assert answer["picture"].count(PALETTE["grey"]) == 7


def test_a_layer_that_has_no_picture_is_told_in_words():
    answer = last("verdict", (EXAMPLES / "tile-mover-4x4.toml").read_text())
    assert answer["lines"][0] == "The tile at r2c1 can end at r3c3"


def test_a_needless_clue_says_that_it_costs_the_forced_shading():
    [*_, offer] = last("needless", f'givens = "1234 3412 2143 4321"\n{ONE_SHADED}')["offers"]
    assert offer["label"].endswith('(the digits are forced, but the layer "shaded" is not)')


def test_the_certificate_covers_what_the_code_rests_on():
    answer = last("certificate", (EXAMPLES / "tile-mover-4x4.toml").read_text())
    assert answer["lines"][0].startswith("Also proved to be forced: order")


def test_a_solved_picture_has_a_name_of_its_own():
    text = 'givens = "1234 3412 2143 432."'
    assert [last(each, text)["file"]["suffix"] for each in ("png", "solved-png")] == [".png", ".solution.png"]


def test_a_clash_and_a_warning_show_in_every_tab_and_move_nothing(opened):
    page = opened(f'givens = "1134 3412 2143 4321"\n{SHADING}')
    places = [box_of(page, each) for each in ("#picture svg > rect", "#keypad", "#tabs")]
    page.ask("ask", "Suggest a fix")
    assert page.find("#findings").text.startswith("Clashes: the given 1")
    assert "smallest clash" in page.words("#showing")
    offer = page.find(".offer")
    assert offer.text.endswith('the layer "shaded" is not)')
    assert page.changing(offer.click).startswith("unique")
    assert page.find("#findings .warning").text == 'The digits are forced, but the layer "shaded" is not'
    for key in ("x", "y", "width"):
        now = [box_of(page, each)[key] for each in ("#picture svg > rect", "#keypad", "#tabs")]
        assert now == [place[key] for place in places]


def test_needless_clues_go_one_by_one(opened):
    page = opened('givens = "1234 3412 2143 4321"')
    page.ask("ask", "Needless clues")
    for left in (15, 14):
        page.changing(page.find(".offer").click)
        page.wait(lambda left=left: len(page.find("#ask").find_elements("class name", "offer")) == left)
    assert len(load(page.text).rules[0].digits) == 14


@pytest.mark.parametrize(("width", "height"), [(1024, 700), (768, 1024)])
def test_a_step_is_seen_with_the_grid_until_another_tab_is_opened(opened, width, height):
    page = opened(convert(EXAMPLES / "classic.txt").text)
    screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    own = page.words("#picture")
    page.ask("ask", "Solving path")
    for selector in ("#board", "#ask h3 + p", "#verdict"):
        box = box_of(page, selector)
        assert 0 <= box["top"] < box["bottom"] <= height
    assert "not the true candidates" in page.words("#showing")
    page.find("#tab-clues").click()
    assert (page.words("#showing"), page.words("#picture")) == ("The only solution", own)


def test_a_stop_during_the_candidates_does_not_look_finished(opened):
    page = opened("size = 4")
    page.browser.execute_script("""
        const stop = new MutationObserver(() => {
          if (!verdict.textContent.includes("Working out")) return;
          stop.disconnect();
          verdict.querySelector("button").click();
        });
        stop.observe(verdict, { childList: true });
    """)
    page.give("r1c1", 1)
    assert page.words("#findings") == "Stopped while working out the candidates."
    assert page.words("#showing") == "The clues alone"
    page.press("Try again")
    page.wait(lambda: "true candidates" in page.words("#showing"))
