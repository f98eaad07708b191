import re

from encoders import BoxPath, Cell, Givens, Layout, Puzzle, TileMover, load
from encoders.errors import printable
from encoders.render.terminal.grid import TextGrid

BOTH = Puzzle(
    Layout(4),
    [Givens({"r1c1": 1}), TileMover({"r1c3": 2}, ["r3c1"]), BoxPath(exempt=[4], arrows=[["r2c2", "r1c1"]])],
)


def test_marks_show_without_colour():
    assert TextGrid(BOTH).draw(marked=[Cell(2, 4)]) == [
        "┌──────────┬──────────┐",
        "│  1    .  │ ².    .  │",
        "│  .    .↖ │  .   [.] │",
        "├──────────┼──────────┤",
        "│▓▓.▓▓  .  │░░.░░░░.░░│",
        "│  .    .  │░░.░░░░.░░│",
        "└──────────┴──────────┘",
    ]


def test_colour_keeps_the_columns():
    lines = TextGrid(BOTH, colour=True).draw()
    assert "\x1b[" in lines[4]
    assert {len(re.sub("\x1b.*?m", "", line)) for line in lines} == {23}


def test_irregular_regions_are_ruled():
    assert TextGrid(load('size = [2, 3]\nregions = "AAB ABB"')).draw() == [
        "┌───────┬───┐",
        "│ .   . │ . │",
        "│   ┌───┘   │",
        "│ . │ .   . │",
        "└───┴───────┘",
    ]


def test_a_title_cannot_drive_the_terminal():
    assert printable("é\x1b[2J\nb") == "é\\x1b[2J b"
