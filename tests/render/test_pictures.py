import io
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont
from PIL import Image
from selenium.webdriver import ActionChains, Keys

from encoders import Badge, Cell, Layout, Puzzle, check, draw, load, rule, steps
from encoders.model.shapes import Panels
from encoders.render.pictures import png, svg
from encoders.rules.registry import kinds
from tests.support import EXAMPLES

TILES = load(EXAMPLES / "tile-mover-4x4.toml")
MARKUP = "</text><script>document.title='run'</script>"


def texts(picture):
    return [each.text for each in ElementTree.fromstring(picture).iter("{http://www.w3.org/2000/svg}text")]


@pytest.fixture(scope="module")
def letters():
    return set(map(chr, TTFont(png.font_files()[0]).getBestCmap()))


@pytest.mark.parametrize("kind", kinds())
def test_every_rule_shows_in_letters_that_the_font_has(kind, letters):
    example = kinds()[kind].examples[0]
    picture = draw(Puzzle(example.layout, [rule(kind, **example.fields)])).content
    assert picture != draw(Puzzle(example.layout)).content
    assert set("".join(texts(picture))) <= letters


def test_digits_appear_in_a_png():
    empty, given = (
        Image.open(io.BytesIO(draw(text, to="png").content)) for text in ("." * 16, "1" + "." * 15)
    )
    assert empty.size == given.size
    assert empty.tobytes() != given.tobytes()


def test_the_solution_is_drawn_only_when_asked():
    assert len(texts(draw(TILES, solution=True).content)) - len(texts(draw(TILES).content)) >= 16 + 6


def test_outside_clues_of_two_kinds_are_told_apart():
    clues = [
        rule(kind, side="top", line=line, clue=3) for line, kind in enumerate(["sandwich", "skyscraper"], 1)
    ]
    legend = " ".join(texts(draw(Puzzle(Layout(4), clues)).content))
    assert "plain number outside: sandwich; number in a white square outside: skyscraper" in legend


def test_numbers_that_look_alike_get_footnotes():
    badges = [Badge((Cell(0, column),), "3", meaning=meaning) for column, meaning in enumerate("ab", 1)]
    assert texts(svg.write(Puzzle(Layout(4)), more=badges))[:2] == ["3*", "3†"]


def test_markup_in_a_title_stays_text():
    picture = draw(replace(TILES, title=MARKUP + "\0")).content
    assert MARKUP in "".join(texts(picture))
    assert b"<script" not in picture


def test_jupyter_gets_pictures():
    assert "unique" in " ".join(texts(check(TILES)._repr_svg_()))
    assert "Single File" in texts(TILES._repr_svg_())


def test_the_command(gridproof):
    assert gridproof("draw", EXAMPLES / "classic.txt", "-o", "a.png").status == 0
    assert gridproof("draw", "11" + "." * 14, "--solution", "-o", "b.svg").status == 1
    assert gridproof("draw", "." * 16, "-o", "c.gif").status == 2
    assert [path.name for path in Path().iterdir()] == ["a.png"]


def test_the_page_steps_through_the_moves(browser, tmp_path):
    draw(replace(TILES, title=MARKUP, rules_text=MARKUP), tmp_path / "page.html")
    browser.get((tmp_path / "page.html").as_uri())

    def caption():
        [shown] = [
            each.text for each in browser.find_elements("tag name", "figcaption") if each.is_displayed()
        ]
        return shown

    assert (browser.title, browser.find_element("tag name", "h1").text) == (MARKUP, MARKUP)
    assert browser.find_element("id", "verdict").text.startswith("unique")
    assert caption() == "The puzzle"
    browser.find_element("id", "forward").click()
    assert caption() == "Move 1 of 6: tile 4 from r3c3 to r1c3"
    ActionChains(browser).send_keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT).perform()
    assert caption().startswith("Move 2 of 6")
    browser.find_element("id", "last").click()
    assert caption() == "Solution, with the code 2314434314"


def test_the_page_replays_a_solving_path(browser, tmp_path):
    path = steps(replace(TILES, title=MARKUP))
    draw(path, tmp_path / "path.html")
    browser.get((tmp_path / "path.html").as_uri())
    browser.find_element("id", "forward").click()
    assert browser.find_element("id", "caption").text.startswith(f"Step 2 of {len(path.steps)}")
    assert browser.find_element("id", "text").text == path.steps[1].text
    assert browser.title == MARKUP
    pencilled = len(browser.find_elements("tag name", "text"))
    browser.find_element("id", "last").click()
    assert len(browser.find_elements("tag name", "text")) < pencilled


def test_a_png_warns_of_a_character_that_no_font_has():
    assert draw(replace(TILES, title="Σλ"), to="png").warnings == ()
    [warning] = draw(replace(TILES, title="a \U00018b00"), to="png").warnings  # of the Khitan script
    assert "lacks \U00018b00" in warning


def test_no_two_routes_of_a_panel_share_a_cell():
    [solution] = check(TILES).solutions
    [shape] = [each for each in TILES.solution_shapes(solution) if isinstance(each, Panels)]
    assert [number for panel in shape.panels for number, _ in panel.routes] == [1, 2, 3, 4, 5, 6]
    for panel in shape.panels:
        cells = [*panel.standing, *(cell for _, route in panel.routes for cell in route)]
        assert len(cells) == len(set(cells))
