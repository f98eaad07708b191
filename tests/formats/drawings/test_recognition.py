import json
from itertools import pairwise

import pytest

from encoders import load
from encoders.model.cell import names
from encoders.model.colours import word_for
from tests.formats.drawings.drawn import (
    BLACK,
    GREEN,
    GREY,
    PURPLE,
    WHITE,
    arrow,
    cage,
    diamond,
    disc,
    figure,
    line,
    link,
    marks_in,
    shade,
    text,
)

ROW = "r1c1 r1c2 r1c3"
BEND = "r1c1 r1c2 r2c2"
SQUARE = [(0.1, 0.1), (0.1, 2.9), (2.9, 2.9), (2.9, 0.1), (0.1, 0.1)]
HOLE = [(0.9, 0.9), (0.9, 2.1), (2.1, 2.1), (2.1, 0.9), (0.9, 0.9)]
TINY_STEPS = [(0.5, 0.5 + step / 500) for step in range(1001)]


def curve(path):
    return "lines", {"d": path, "color": GREEN, "thickness": 10}


def dashes(top, left, bottom, right, colour=GREEN):
    """Around a rectangle of cells, with one stroke for each dash."""
    level = [[(y, x + 0.4), (y, x + 0.6)] for y in (top + 0.1, bottom - 0.1) for x in range(left, right)]
    upright = [[(y + 0.4, x), (y + 0.6, x)] for x in (left + 0.1, right - 0.1) for y in range(top, bottom)]
    return [line(way, colour, 1) for way in level + upright]


LINES = {
    "with an end that runs back": ([line([(0.5, 0.5), (0.5, 2.5), (0.5, 2)])], [ROW]),
    "straight through a cell": ([line("r1c1 r1c3")], [ROW]),
    "in pieces that run either way": ([line("r1c1 r1c2"), line("r1c3 r1c2")], [ROW]),
    "in a thousand strokes": ([line(step) for step in pairwise(TINY_STEPS)], [ROW]),
    "twice": ([line(ROW), line("r1c3 r1c2 r1c1")], [ROW]),
    "on a white outline": ([line(ROW, WHITE, 14), line(ROW)], [ROW]),
    "off the centres": ([line([(0.3, 0.3), (0.3, 2.3)])], [ROW]),
    "cutting a corner": ([line([(0.5, 0.5), (0.5, 1), (1, 1.5), (1.5, 1.5)])], [BEND]),
    "as a curve": ([curve("M32 32L64 32Q96 32 96 64v32")], [BEND]),
    "as a shorthand curve": ([curve("M32 32L64 32S96 32 96 64v32")], [BEND]),
    "as an arc": ([curve("M32 32H64A32 32 0 0 1 96 64v32")], [BEND]),
    "by a knight's move": ([line("r1c1 r2c3")], ["r1c1 r2c3"]),
    "as a loop": ([line(BEND), line("r2c2 r2c1 r1c1")], ["r1c1 r1c2 r2c2 r2c1 r1c1"]),
    "with a branch": ([line(ROW), line("r1c2 r2c2")], ["r1c1 r1c2 r1c3 r1c2 r2c2"]),
    "crossing": ([line("r2c1 r2c3"), line("r1c2 r3c2")], ["r2c1 r2c2 r2c3", "r1c2 r2c2 r3c2"]),
    "ending in one cell without touching": (
        [line([(0.5, 0.5), (0.5, 1.3)]), line([(0.5, 1.7), (0.5, 2.5)])],
        ["r1c1 r1c2", "r1c2 r1c3"],
    ),
}


@pytest.mark.parametrize(("drawings", "lines"), LINES.values(), ids=LINES)
def test_strokes_become_lines(drawings, lines):
    assert marks_in(*drawings) == {"green line": lines}


MARKS = {
    "a thermometer drawn from its tip": (
        [line("r1c3 r1c1", GREY), disc("r1c1")],
        {"grey thermometer": [ROW]},
    ),
    "a branching thermometer": (
        [line(ROW, GREY), line("r2c2 r1c2", GREY), disc("r1c1", "#999")],
        {"grey thermometer": [ROW, BEND]},
    ),
    "two thermometers with one tip": (
        [line("r1c1 r1c2", GREY), line("r1c3 r1c2", GREY), disc("r1c1"), disc("r1c3")],
        {"grey thermometer": ["r1c1 r1c2", "r1c3 r1c2"]},
    ),
    "a disc of another colour is no bulb": (
        [line(ROW), disc("r1c1")],
        {"green line": [ROW], "grey circle": ["r1c1"]},
    ),
    "a zipper's spot": ([line(ROW, PURPLE), disc("r1c2", PURPLE, 0.3)], {"purple line": [ROW]}),
    "a branching arrow": (
        [arrow([(0.5, 0.9), (0.5, 2.3)]), arrow("r1c2 r2c2"), figure("r1c1", 0.8)],
        {"grey arrow": ["r1c1 > r1c2 r1c3", "r1c1 > r1c2 r2c2"]},
    ),
    "an arrow with a head of its own": (
        [line("r1c3 r1c1", GREY), line([(0.3, 2.3), (0.5, 2.5), (0.7, 2.3)], GREY), figure("r1c1", 0.8)],
        {"grey arrow": ["r1c1 > r1c2 r1c3"]},
    ),
    "an arrow from a pill": (
        [arrow([(0.85, 1), (1.5, 0.5), (1.5, 1.5)]), figure("r1c1 r1c2", 0.8, width=1.8)],
        {"grey arrow": ["r1c1 r1c2 > r2c1 r2c2"]},
    ),
    "an arrow without a circle": ([arrow(ROW)], {"grey pointed line": [ROW]}),
    "a chain of circles": (
        [line("r1c1 r1c5", GREY), *(figure(cell, 0.8) for cell in ("r1c1", "r1c3", "r1c5"))],
        {"grey line between circles": [ROW, "r1c3 r1c4 r1c5"]},
    ),
    "lines between circles go straight on where they meet": (
        [
            line("r2c1 r2c2 r1c2", GREY),
            line("r3c2 r2c2 r2c3", GREY),
            *(figure(cell, 0.8) for cell in ("r1c2", "r2c1", "r2c3", "r3c2")),
        ],
        {"grey line between circles": ["r1c2 r2c2 r3c2", "r2c1 r2c2 r2c3"]},
    ),
    "diamonds": (
        [line(ROW), *(figure(cell, 0.55, rounded=False, angle=45) for cell in ("r1c1", "r1c3"))],
        {"green line between diamonds": [ROW]},
    ),
    "dots": (
        [figure("r1c1 r1c2", 0.3, BLACK), figure("r2c1 r3c1", 0.3), text("r2c1 r3c1", 3)],
        {"black dot": ["r1c1 r1c2"], "white dot": ["r2c1 r3c1 = 3"]},
    ),
    "letters": (
        [text("r1c1 r1c2", "X"), text("r2c1 r3c1", "v")],
        {"X": ["r1c1 r1c2 = X"], "V": ["r2c1 r3c1 = V"]},
    ),
    "signs": (
        [text("r1c1 r1c2", "<"), text("r2c1 r3c1", "v"), text("r5c5 r6c5", "<", angle=90)],
        {"inequality sign": ["r1c2 r1c1", "r2c1 r3c1", "r6c5 r5c5"]},
    ),
    "a drawn sign": ([line([(0.3, 1.1), (0.5, 0.9), (0.7, 1.1)], BLACK)], {"inequality sign": ["r1c2 r1c1"]}),
    "a corner circle with separate digits": (
        [figure((1, 1), 0.7), text((1.15, 1), 7), text((0.85, 1), "1 2")],
        {"corner circle": ["r1c1 r1c2 r2c1 r2c2 = 1 2 7"]},
    ),
    "a cage with a separate total": ([cage(ROW), text((0.2, 0.2), 12)], {"cage": [f"{ROW} = 12"]}),
    "an outline with a hole": (
        [line(SQUARE, BLACK, 1), line(HOLE, BLACK, 1)],
        {"cage": [f"{ROW} r2c1 r2c3 r3c1 r3c2 r3c3"]},
    ),
    "coloured areas": (
        [shade(cell, "#FFA0A0") for cell in ("r1c1", "r1c2", "r5c5")],
        {"red cell": ["r1c1 r1c2", "r5c5"]},
    ),
    "a short diagonal": ([line([(0, 3), (3, 0)])], {"green diagonal": ["r1c3 r2c2 r3c1"]}),
    "outside clues": (
        [text((2.5, -0.5), 15), text((-0.5, 0.5), 20), arrow([(-0.3, 0.7), (-0.05, 0.95)])],
        {"outside number": ["left 3 = 15"], "outside arrow": ["r1c2 down-right = 20"]},
    ),
    "a written little arrow": ([text((9.5, 2.5), "8↖")], {"outside arrow": ["r9c2 up-left = 8"]}),
    "a line that leaves the grid": ([line([(0.5, 0.5), (0.5, -0.5)])], {"green shape": ["r1c1 r1c0"]}),
    "a line that goes on in a scrap": (
        [line("r1c1 r1c2"), line([(0.5, 1.5), (0.5, 2)])],
        {"green shape": ["r1c1 r1c2", "r1c2 r1c3"]},
    ),
    "lines start at their diamonds": (
        [line(ROW), line("r3c1 r3c2"), diamond("r1c3"), diamond("r3c1")],
        {"green line": ["r1c3 r1c2 r1c1", "r3c1 r3c2"], "green diamond": ["r1c3", "r3c1"]},
    ),
    "a chain of squares": (
        [line("r1c1 r1c5"), *(figure(cell, 0.7, rounded=False) for cell in ("r1c1", "r1c3", "r1c5"))],
        {"green line between squares": [ROW, "r1c3 r1c4 r1c5"]},
    ),
    "grey squares stay clues of their own": (
        [line(ROW, GREY), *(figure(cell, 0.7, GREY, GREY, rounded=False) for cell in ("r1c1", "r1c3"))],
        {"grey line": [ROW], "grey square": ["r1c1", "r1c3"]},
    ),
    "a corner circle that is stretched": (
        [figure((1, 1), 0.35, width=0.5, text=12)],
        {"corner circle": ["r1c1 r1c2 r2c1 r2c2 = 12"]},
    ),
    "stacked numbers": (
        [text((0.5, -0.5), 4), text((0.5, -1.5), 12), text((1.76, -0.5), 7)],
        {"outside number": ["left 1 = 12 4", "left 2 = 7"]},
    ),
    "stacked numbers in several colours": (
        [text((0.5, -0.5), 4, color="red"), text((0.5, -1.5), 12), text((1.5, -0.5), 7, color="red")],
        {"outside text": ["left 1 = black 12, red 4", "left 2 = red 7"]},
    ),
    "two ranks of numbers": (
        [text((0.5, -0.5), 4), text((0.5, -1.5), 12), text((1.5, -1.5), 7)],
        {
            "outside number at distance 1": ["left 1 = 4"],
            "outside number at distance 2": ["left 1 = 12", "left 2 = 7"],
        },
    ),
    "numbers on coloured cells": (
        [text((0.5, -0.5), 4), shade((0.5, -0.5), GREEN), text((1.5, -0.5), 7)],
        {"green outside number": ["left 1 = 4"], "black outside number": ["left 2 = 7"]},
    ),
    "whatever lies beside the grid": (
        [disc((-0.5, -0.5), GREEN), line([(9.5, 0.5), (9.5, 1.5)], PURPLE)],
        {"outside drawing": ["r10c1 r10c2", "r0c0"]},
    ),
    "a cage that leaves the grid keeps its total": (
        [("cages", {"cells": [(0, 8), (0, 9)], "value": 12})],
        {"unusual cage": ["r1c9 r1c10 = 12"]},
    ),
    "a converter's mark for the whole grid": ([cage("r1c1 r9c9", hidden=True, unique=False)], {}),
    "a wall that stops between two corners": (
        [line([(1.5, 1), (1, 1), (1, 0.02)], BLACK)],
        {"black border": ["r2c1 r2c2", "r1c1 r2c1"]},
    ),
    "a stroke as short as a dot is no wall": (
        [line([(0.49, 1), (0.51, 1)], BLACK)],
        {"black shape": ["r1c2"]},
    ),
    "a frame with its studs": (
        [line([(3, 0), (3, -0.5)]), disc((9, 9), PURPLE, 0.3)],
        {"outside drawing": ["r9c9 r9c10 r10c9 r10c10", "r3c0 r4c0"]},
    ),
    "specks along an edge are no dots": (
        [disc((1, step / 5), BLACK, 0.1) for step in range(6)],
        {"black dotted border": ["r1c1 r2c1"]},
    ),
    "cages of separate dashes": (
        [*dashes(0, 0, 1, 3), *dashes(1, 0, 2, 1), text((0.2, 0.2), 12)],
        {"cage": [f"{ROW} = 12", "r2c1"]},
    ),
    "a total belongs to the cage of its colour": (
        [*dashes(0, 0, 1, 3), *dashes(0, 0, 2, 1, PURPLE), text((0.2, 0.2), 12, color=PURPLE)],
        {"green cage": [ROW], "purple cage": ["r1c1 r2c1 = 12"]},
    ),
    "an arrow in two strokes": (
        [line("r1c2 r1c1", GREY, 3), arrow("r1c2 r2c2"), figure("r1c1", 0.8)],
        {"grey arrow": ["r1c1 > r1c2 r2c2"]},
    ),
    "an arrow from the middle of a line": (
        [line(ROW, GREY, 3), arrow("r1c2 r2c2"), figure("r1c1", 0.8)],
        {"grey pointed line": ["r1c2 r2c2"], "grey line": [ROW], "white circle": ["r1c1"]},
    ),
    "a line with a circle on every cell is not cut": (
        [line(ROW), *(figure(cell, 0.8) for cell in ROW.split())],
        {"green line": [ROW], "white circle": ROW.split()},
    ),
    "a diagonal past the frame": ([line([(-0.5, 3.5), (4, -1)])], {"green diagonal": ["r1c3 r2c2 r3c1"]}),
    "a slanted pill": ([figure((1, 1), 0.7, width=2.1, angle=45)], {"black pill": ["r1c1 r2c2"]}),
    "a turned rectangle": (
        [figure((1, 0.5), 0.8, width=1.8, angle=90, rounded=False)],
        {"black rectangle": ["r1c1 r2c1"]},
    ),
    "a colour that is also in the margin": (
        [shade("r1c5", GREEN), shade((0.5, -0.5), GREEN)],
        {"green cell": ["r1c0", "r1c5"]},
    ),
    "a wall": ([line([(0, 1), (1, 1)], BLACK)], {"black border": ["r1c1 r1c2"]}),
}


@pytest.mark.parametrize(("drawings", "styles"), MARKS.values(), ids=MARKS)
def test_marks_are_recognised(drawings, styles):
    assert marks_in(*drawings) == styles


@pytest.mark.parametrize(
    "drawings",
    [
        dashes(0, 0, 1, 3)[1:],
        dashes(0, 0, 1, 2) + dashes(0, 1, 1, 3),
        dashes(0, 0, 1, 2) + dashes(0, 0, 1, 3),
        dashes(1, 0, 2, 3) + dashes(0, 1, 3, 2),
    ],
)
def test_dashes_that_leave_a_gap_or_overlap_are_no_cages(drawings):
    assert list(marks_in(*drawings)) == ["green shape"]


def test_only_an_exact_copy_of_the_grid_is_no_style():
    grid = [line(way, BLACK, 1) for n in range(10) for way in ([(n, 0), (n, 9)], [(0, n), (9, n)])]
    background = figure((4.5, 4.5), 9, "#FFFFB0", rounded=False)
    assert marks_in(*grid, background) == {}
    assert list(marks_in(*grid[:2], *grid[3:])) == ["black border"]


def test_specks_along_the_boxes_are_no_style_but_one_of_another_colour_is():
    places = [(side, step / 5) for side in (3, 6) for step in range(46)]
    specks = [disc(place, BLACK, 0.1) for place in places] + [
        disc(place[::-1], GREY, 0.1) for place in places
    ]
    assert marks_in(*specks, disc((3, 0.5), GREEN, 0.1)) == {"green dot": ["r3c1 r4c1"]}


def test_a_padded_grid_is_cropped():
    drawings = line("r2c2 r2c4"), text((1.5, 0.5), 5)
    assert str(load(link(*drawings, margin=1)).layout) == "9x9"
    assert marks_in(*drawings, margin=1) == {"green line": [ROW], "outside number": ["left 1 = 5"]}


def test_a_given_in_the_margin_is_an_outside_number():
    data = json.loads(link(margin=1))
    data["cells"][1][0] = {"value": 5, "pencilMarks": [" "]}
    puzzle = load(json.dumps(data))
    assert [(style.name, style.marks[0].label) for style in puzzle.styles] == [("outside number", "5")]
    assert "unknown key" not in [each.what for each in puzzle.ignored]


def test_four_boxes_of_nine_cells_give_a_small_grid_nine_digits():
    corners = [(0, 0), (0, 3), (3, 0), (3, 3)]
    boxes = [[(top + n // 3, left + n % 3) for n in range(9)] for top, left in corners]
    layout = load(json.dumps({"cells": [[{}] * 6] * 6, "regions": boxes})).layout
    assert (list(layout.digits), len(layout.boxes)) == (list(range(1, 10)), 4)


@pytest.mark.parametrize(
    ("first", "second", "styles"),
    [
        ((GREEN, 10), ("#66EE66", 12), ["green line"]),
        ((GREEN, 10), ("#107010", 10), ["light green line", "dark green line"]),
        ((GREEN, 3), (GREEN, 15), ["thin green line", "thick green line"]),
        (("#2ED8FF", 10), ("#6A9DFF", 10), ["blue line 1", "blue line 2"]),
    ],
)
def test_a_name_says_only_what_tells_styles_apart(first, second, styles):
    assert list(marks_in(line(ROW, *first), line("r5c1 r5c3", *second))) == styles


@pytest.mark.parametrize(
    ("colour", "word"),
    [("#0", "black"), ("#0003", "grey"), ("#FFA0A0", "red"), ("#FF9900", "orange"), ("#8B4513", "brown")],
)
def test_colours_are_named_as_they_look_on_white(colour, word):
    assert word_for(colour) == word


def path(commands, **look):
    return "lines", {"d": commands, "thickness": 1, **look}


def arrows_in_cells(*drawings):
    [style] = load(link(*drawings)).styles
    assert style.form == "arrow in a cell"
    return sorted((mark.direction, names(mark.cells)) for mark in style.marks)


@pytest.mark.parametrize(
    "drawings",
    [
        [arrow([(2.7, 6.3), (2.3, 6.7)])],
        [arrow([(2.2, 6.8), (2, 7)])],
        [line([(2.3, 6.4), (2.3, 6.7), (2.6, 6.7)], GREY, 2)],
        [line([(2.3, 6.4), (2.3, 6.7), (2.6, 6.7)], GREY, 2), line([(2.7, 6.3), (2.35, 6.65)], GREY, 4)],
        [line([(2.3, 6.4), (2.3, 6.7), (2.6, 6.7), (2.3, 6.4)], BLACK, 1, fill=BLACK)],
        [line([(2.3, 6.7), (2.2, 6.8), (2.15, 6.75), (2.1, 6.9), (2.25, 6.85), (2.2, 6.8)], fill=BLACK)],
        [path("M410 147h19v19z", fill=BLACK)],
        [text("r3c7", "↗")],
        [text("r3c7", "⬈")],
        [text("r3c7", "▲", angle=45)],
        [text("r3c7", "➡\ufe0f", angle=-45)],
    ],
)
def test_an_arrow_in_a_cell_has_a_direction_and_a_ray(drawings):
    assert arrows_in_cells(*drawings) == [("up-right", "r3c7 r2c8 r1c9")]


def test_a_tiny_arrow_from_the_edge_of_a_cell_is_no_sum_arrow_of_the_circle_behind_it():
    styles = load(link(figure("r3c6", 0.8), arrow([(2.5, 6), (2.5, 6.2)]))).styles
    assert {style.form for style in styles} == {"circle", "arrow in a cell"}


def test_each_arrow_in_a_cell_is_a_mark():
    expected = [("left", "r2c2 r2c1"), ("up", "r2c2 r1c2")]
    assert arrows_in_cells(text("r2c2", "←↑")) == expected
    assert arrows_in_cells(arrow([(1.5, 1.5), (1.5, 1.1)]), arrow([(1.5, 1.5), (1.1, 1.5)])) == expected


@pytest.mark.parametrize(
    "drawing",
    [
        arrow([(2.8, 6.2), (2.3, 6.2), (2.3, 6.8)]),
        arrow([(2.7, 6.1), (2.3, 6.9)]),
        line([(2.5, 6), (2, 6), (2, 6.5)]),
        line([(2.2, 6.5), (2.4, 6.7), (2.9, 6.5), (2.4, 6.3), (2.2, 6.5)], fill=BLACK),
        text("r3c7", "↔"),
        text("r3c7", "↱"),
        text("r3c7 r3c8", "→"),
    ],
)
def test_what_points_no_single_way_from_a_cell_is_no_arrow_in_it(drawing):
    [style] = load(link(drawing)).styles
    assert style.form in ("shape", "text", "border")


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        (path("M184 224a8 8 0 0 0 16 0a8 8 0 0 0 -16 0", fill="#000"), {"black dot": ["r4c3 r4c4"]}),
        (path("M184 224a8 8 0 0 0 16 0a8 8 0 0 0 -16 0", color="#000"), {"white dot": ["r4c3 r4c4"]}),
        (path("M8 8h48v48h-48z", fill=GREY), {"grey square": ["r1c1"]}),
        (path("M32 4l28 28l-28 28l-28 -28z", fill=GREY, color=BLACK), {"grey diamond": ["r1c1"]}),
        (path("M0 0h128v64h-128z", fill=GREY), {"grey cell": ["r1c1 r1c2"]}),
        (path("M6 6h52v52h-52z", color=BLACK), {"cage": ["r1c1"]}),
        (path("M45 45h38v38h-38z", color=GREEN), {"green line": ["r1c1 r1c2 r2c2 r2c1 r1c1"]}),
        (path("no path", color=BLACK), {"black shape": [""]}),
        (path("M32 32h64", color=BLACK, transform="translate(64)"), {"black shape": [""]}),
    ],
)
def test_a_path_is_what_it_draws_and_only_where_it_is(drawing, expected):
    assert marks_in(drawing) == expected


def test_a_ring_is_no_black_dot():
    ring = "M184 224a8 8 0 0 0 16 0a8 8 0 0 0 -16 0M185 224a7 7 0 0 1 14 0a7 7 0 0 1 -14 0"
    assert list(marks_in(path(ring, fill="#000"))) == ["black shape"]


@pytest.mark.parametrize("way", ["r1c1 r1c2 r1c3", "r1c3 r1c2 r1c1"])
@pytest.mark.parametrize(
    "head",
    [
        text("r1c3", "▶", color=GREY),
        text("r1c3", "^", color=GREY, angle=90),
        line([(0.4, 2.4), (0.5, 2.6), (0.6, 2.4), (0.4, 2.4)], GREY, 1, fill=GREY),
    ],
)
def test_an_arrowhead_may_be_a_text_or_a_triangle(way, head):
    assert marks_in(line(way, GREY, 3), figure("r1c1", 0.8), head) == {"grey arrow": ["r1c1 > r1c2 r1c3"]}


def test_an_arrowhead_may_be_two_barbs():
    shaft, barb = line([(0.5, 0.5), (0.5, 1.5), (0.2, 1.2)]), line([(0.5, 1.5), (0.8, 1.2)])
    assert marks_in(shaft, barb) == {"green pointed line": ["r1c1 r1c2"]}


def test_a_stub_that_overlaps_the_end_of_a_line_is_part_of_it():
    drawings = line([(0.5, 0.5), (0.5, 2.3)]), line([(0.5, 2.2), (0.5, 2.36)])
    assert marks_in(*drawings) == {"green line": ["r1c1 r1c2 r1c3"]}


def test_a_figure_may_lie_off_the_centre_of_its_cell():
    drawings = line([(0.25, 0.25), (0.25, 1.5)]), disc((0.25, 0.25), GREEN, 0.5), figure((4.2, 4.2), 0.2)
    assert marks_in(*drawings) == {"green thermometer": ["r1c1 r1c2"], "white off-centre circle": ["r5c5"]}
