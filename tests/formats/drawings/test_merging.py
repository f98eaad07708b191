import tomllib

import pytest

from encoders import convert, load
from encoders.model.cell import names
from tests.formats.drawings.drawn import (
    GREEN,
    PURPLE,
    arrow,
    cage,
    diamond,
    disc,
    figure,
    line,
    link,
    shade,
    text,
)

INDEX_LINES = line("r1c1 r1c3"), line("r3c1 r3c2"), diamond("r1c3"), diamond("r3c1")
CIRCLES = figure("r1c1", 0.8), figure("r2c2", 0.8)


def file_of(*drawings):
    return convert(link(*drawings)).text


BLOCKS = {
    "labels of two sorts": (
        [cage("r1c1 r1c2"), cage("r2c1 r2c2", value="<9")],
        {"cage": ["r1c1 r1c2", {"cells": "r2c1 r2c2", "label": "<9"}]},
    ),
    "a halo": (
        [disc("r1c1", GREEN), disc("r1c1", PURPLE, 0.4)],
        {"green circle and purple circle": ["r1c1"]},
    ),
    "a halo on only some": (
        [disc("r1c1", GREEN), disc("r2c2", GREEN), disc("r1c1", PURPLE, 0.4)],
        {"green circle": ["r1c1", "r2c2"], "purple circle": ["r1c1"]},
    ),
    "a letter in rings on a coloured cell": (
        [shade("r1c1", GREEN), figure("r1c1", 0.9, text="A"), disc("r1c1", PURPLE, 0.4)],
        {"white circle with text and green cell and purple circle": [{"cells": "r1c1", "label": "A"}]},
    ),
    "a wall and its shadow": (
        [line([(0, 1), (1, 1)], GREEN), line([(0, 1), (1, 1)], PURPLE, 5)],
        {"green border and purple border": ["r1c1 r1c2"]},
    ),
    "starts": (INDEX_LINES, {"green line from green diamond": ["r1c3 r1c2 r1c1", "r3c1 r3c2"]}),
    "numbers in corners": (
        [*CIRCLES, text((0.2, 0.2), 12), text((1.2, 1.2), 7)],
        {"white circle and text": [{"cells": "r1c1", "clue": 12}, {"cells": "r2c2", "clue": 7}]},
    ),
    "a number on no circle": (
        [*CIRCLES, text((0.2, 0.2), 12), text((4.2, 4.2), 7)],
        {
            "white circle": ["r1c1", "r2c2"],
            "text": [{"cells": "r1c1", "clue": 12}, {"cells": "r5c5", "clue": 7}],
        },
    ),
}


@pytest.mark.parametrize(("drawings", "blocks"), BLOCKS.values(), ids=BLOCKS)
def test_styles_share_a_block_only_if_they_are_one_clue(drawings, blocks):
    assert {block["style"]: block["clues"] for block in tomllib.loads(file_of(*drawings))["rules"]} == blocks


def test_lines_from_diamonds_can_be_index_lines():
    [rule] = load(file_of(*INDEX_LINES).replace('"custom"', '"index-line"')).rules
    assert [names(clue.cells) for clue in rule.clues] == ["r1c3 r1c2 r1c1", "r3c1 r3c2"]


def test_a_maze_gives_a_path_its_walls_and_posts():
    written = file_of(line([(0, 1), (1, 1), (1, 2)]), disc((1, 2), GREEN, 0.3))
    for form, name in (("border", "walls"), ("corner circle", "posts")):
        written = written.replace(f'form = "{form}"', f'form = "{form}"\nid = "{name}"')
    path = load(
        written + '[[rules]]\nkind = "path"\nmoves = "king"\nwalls = "walls"\nposts = "posts"\n'
    ).rules[-1]
    assert list(map(names, path.walls)) == ["r1c1 r1c2", "r1c2 r2c2"]
    assert list(map(names, path.posts)) == ["r1c2 r1c3 r2c2 r2c3"]


def test_a_rule_about_circles_has_those_of_arrows():
    written = convert(link(*CIRCLES, arrow("r2c2 r2c4")), read_as="grey arrow=decoration").text
    [custom] = load(written + 'require = "cell > 4"\n').rules
    assert [names(clue.cells) for clue in custom.clues] == ["r1c1", "r2c2"]
    [counting] = load(written.replace('"custom"', '"counting-circles"')).rules
    assert names(counting.cells) == "r1c1 r2c2"


def test_numbers_further_out_get_no_guess_but_take_a_kind():
    drawn = link(
        text((0.5, -1.5), 12), cage("r1c1", value="rules: Clues outside the grid are sandwich sums.")
    )
    assert not load(drawn, guess=True).rules
    [rule] = load(convert(drawn).text.replace('"custom"', '"sandwich"')).rules
    assert (rule.side, rule.line, rule.clue) == ("left", 1, 12)
