"""The picture of a link as it was really drawn."""

from xml.etree import ElementTree

import pytest

from encoders import InputError, draw, load
from encoders.analysis.publish.original import original_picture
from encoders.web.opening import opened
from tests.formats.drawings.drawn import GREEN, cage, figure, line, link, text

SQUIGGLE = line([(0.1, 0.2), (0.9, 1.3), (0.3, 2)])


def parts(picture, tag):
    return ElementTree.fromstring(picture).findall(f".//{{*}}{tag}")


def test_a_stroke_that_was_not_recognised_is_shown_as_it_was_drawn():
    both = draw(link(SQUIGGLE), original=True).content
    [stroke] = [each for each in parts(both, "path") if each.get("stroke") == GREEN and "L" in each.get("d")]
    assert stroke.get("d") == "M92.8 86.4L163.2 137.6L208.0 99.2"
    assert "green shape" in [each.text for each in parts(both, "text")]


def test_a_meaning_changes_nothing_in_it():
    given = link(line("r1c1 r1c2"), cage("r5c5 r5c6", value=7, unique=True))
    picture = original_picture(load(given))
    assert original_picture(load(given, read_as="green line=renban, cage=sum")) == picture
    assert [each.text for each in parts(picture, "text")] == ["7"]


def test_what_players_cannot_see_is_left_out():
    given = link(cage("r5c5 r5c6", value=7, unique=True, hidden=True), text("r1c1", "secret", opacity=0))
    assert not parts(original_picture(load(given)), "text")


def test_texts_and_colours_bring_no_markup_and_no_address():
    written = '<b a="1">&'
    picture = original_picture(load(link(figure("r1c1", 0.8, "url(other.svg#a)", '"><b', text=written))))
    assert [each.text for each in parts(picture, "text")] == [written]
    assert not parts(picture, "b")
    assert "other.svg" not in picture


def test_a_control_character_in_a_colour_does_not_break_the_picture():
    assert parts(original_picture(load(link(line("r1c1 r1c2", "rgba(0,99,0,.5)/*\x01*/")))), "path")


def test_the_page_gets_the_same_picture():
    assert opened(link(SQUIGGLE), "", True, False)["original"] == original_picture(load(link(SQUIGGLE)))


def test_only_a_link_has_one():
    with pytest.raises(InputError, match="only a link"):
        draw("size = 4", original=True)
