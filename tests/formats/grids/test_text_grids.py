import pytest

from encoders import Givens, InputError, Layout, PencilMarks
from encoders.formats.loading import parse
from encoders.model.layout import rectangles

LINE = ".9..3...57..18......5.9.8412...51498...2...3...48.9.5.473..6......5..6.......8.79"
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
CLASSIC = parse(LINE)
CELLS = [[symbol.strip(".") for symbol in row] for row in ROWS]


def sheet(rows, delimiter=","):
    return "\n".join(delimiter.join(map(str, row)) for row in rows)


def framed(rows, tall=3, wide=3, bars=True, rulers=True):
    lines = []
    for index, row in enumerate(rows):
        groups = [" ".join(row[start : start + wide]) for start in range(0, len(row), wide)]
        if rulers and index % tall == 0:
            lines.append("+" + "+".join("-" * (2 * wide + 1) for _ in groups) + "+")
        lines.append("| " + " | ".join(groups) + " |" if bars else " ".join(row))
    return "\n".join(lines)


def markdown(heading, rows):
    lines = [heading, [":---:"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def with_gaps(items, gap):
    return [*items[:3], gap, *items[3:6], gap, *items[6:]]


SAME_GRID = {
    "spaces": "\n".join(ROWS).replace(".", " "),
    "spaces, trimmed": "\n".join(row.replace(".", " ").rstrip() for row in ROWS),
    "spaces between spaces": sheet(ROWS, " ").replace(".", " "),
    "spaces in a frame": framed(ROWS).replace(".", " "),
    "minus one": sheet([[cell or -1 for cell in row] for row in CELLS], " "),
    "nan": sheet([[cell or "nan" for cell in row] for row in CELLS]),
    "size above": "9\n" + sheet(ROWS, " "),
    "bars between cells": sheet(CELLS, "|"),
    "flat list": str([int(symbol) for symbol in LINE.replace(".", "0")]),
    "margin after": sheet([*([*row, ""] for row in CELLS), [""] * 10]),
    "margin before": sheet([[""] * 10, *(["", *row] for row in CELLS)]),
    "empty rows after": sheet([*CELLS, [""] * 9, [""] * 9]),
    "gaps between boxes": sheet(with_gaps([with_gaps(row, "") for row in CELLS], [""] * 11)),
    "headings from 0": sheet([["", *range(9)], *([index, *row] for index, row in enumerate(CELLS))]),
    "headings from 1": sheet([["", *range(1, 10)], *([index, *row] for index, row in enumerate(CELLS, 1))]),
    "lettered headings": sheet([["", *"ABCDEFGHI"], *([index, *row] for index, row in enumerate(CELLS, 1))]),
    "column headings": sheet([range(9), *CELLS]),
    "named columns": sheet([[f"c{number}" for number in range(1, 10)], *CELLS]),
    "row numbers": sheet([[index, *row] for index, row in enumerate(CELLS, 1)]),
    "typed labels": sheet([" 123456789", *map(str.__add__, "ABCDEFGHJ", ROWS)], " "),
    "markdown": markdown(
        ["", *range(1, 10)], [[f"**{a}**", *row] for a, row in zip("ABCDEFGHI", CELLS, strict=True)]
    ),
    "markdown, named columns": markdown([f"C{number}" for number in range(1, 10)], CELLS),
    "markdown, named corner": markdown(["Row", *range(1, 10)], [[n, *row] for n, row in enumerate(ROWS, 1)]),
    "markdown, empty heading": markdown([""] * 9, CELLS),
    "markdown, no heading": markdown(CELLS[0], CELLS[1:]),
    "hodoku": f":0000:x:+8{LINE[1:]}:::",
    "id and rating": f"0123456789abcdef {LINE} 2.3",
    "record in JSON": f'{{"id": 7, "grid": "{LINE}"}}',
}


@pytest.mark.parametrize("text", SAME_GRID.values(), ids=SAME_GRID)
def test_the_same_grid(text):
    puzzle = parse(text)
    assert (puzzle.layout, puzzle.rules) == (CLASSIC.layout, CLASSIC.rules)


def test_a_stray_word_in_the_first_row_is_named():
    with pytest.raises(InputError, match="r1c1: 'oops'"):
        parse("oops" + sheet(CELLS))


def test_a_trimmed_table_says_so():
    assert "10 rows and 10 columns was read as a 9x9" in parse(SAME_GRID["margin after"]).warnings[0]


def test_a_grid_with_a_ten_keeps_its_empty_row_and_column():
    rows = [["10", *[""] * 9], *[[""] * 10] * 9]
    assert parse(sheet(rows)).layout == Layout(10)


@pytest.mark.parametrize(
    "rows",
    [
        [[""] * 10, *([*row, ""] for row in CELLS[1:]), [""] * 10],
        [["8", *[""] * 8], *[[""] * 9] * 8],
    ],
    ids=["margin above or below", "9x9 or 8x8"],
)
def test_two_readings_are_refused(rows):
    with pytest.raises(InputError, match="two readings"):
        parse(sheet(rows))


@pytest.mark.parametrize("drawn", [{}, {"bars": False}, {"rulers": False}], ids=str)
@pytest.mark.parametrize("shape", [(2, 3), (3, 2)])
def test_rectangular_boxes_are_read_as_drawn(shape, drawn):
    text = framed(["1....."] + ["......"] * 5, *shape, **drawn)
    assert parse(text).layout.boxes == rectangles(6, 6, shape)


JIGSAW = """
+---+---+---+---+
| 1   .   . | . |
+   +---+---+   +
| . | . | .   . |
+---+   +---+   +
| .   .   . | . |
+---+---+---+---+
| .   .   .   2 |
+---+---+---+---+
"""
HEAVY_JIGSAW = """
┏━━━┯━━━┯━━━┳━━━┓
┃ 1 │   │   ┃   ┃
┠───╆━━━╈━━━╃───┨
┃   ┃   ┃   │   ┃
┣━━━╃───╄━━━╅───┨
┃   │   │   ┃   ┃
┣━━━┿━━━┿━━━╇━━━┫
┃   │   │   │ 2 ┃
┗━━━┷━━━┷━━━┷━━━┛
"""


@pytest.mark.parametrize("text", [JIGSAW, HEAVY_JIGSAW])
def test_irregular_boxes_are_read_as_drawn(text):
    assert parse(text) == parse('regions = "AAAB ACBB CCCB DDDD"\ngivens = "1... .... .... ...2"')


def test_a_drawn_box_of_the_wrong_size_is_named():
    with pytest.raises(InputError, match="around r1c1 has 8 cells"):
        parse(JIGSAW.replace("| 1   .   . | . |", "| 1   .   .   . |"))


def test_a_puzzle_file_does_not_drop_the_boxes_drawn_in_its_givens():
    givens = f'givens = """\n{framed(["1....."] + ["......"] * 5, 3, 2)}"""'
    with pytest.raises(InputError, match="boxes drawn"):
        parse(givens)
    assert parse(f"boxes = [3, 2]\n{givens}").layout.boxes == rectangles(6, 6, (3, 2))


@pytest.mark.parametrize("absent", ".0*_")
def test_pencil_marks_with_any_sign_for_an_absent_digit(absent):
    puzzle = parse("12" + absent * 7 + "123456789" * 80)
    assert puzzle.rules == (PencilMarks({"r1c1": [1, 2]}),)


def test_a_sparse_27x27_is_no_string_of_pencil_marks():
    puzzle = parse(sheet(["1" + "." * 26] + ["." * 27] * 26, " "))
    assert (puzzle.layout, puzzle.rules) == (Layout(27), (Givens({"r1c1": 1}),))


@pytest.mark.parametrize("gap", ["", " "])
def test_a_link_in_a_comment_is_not_the_puzzle(gap):
    text = 'givens = "12.. .... .... ...."'
    assert parse(f"#{gap}https://example.com/?q=.Shape~4x4.~R1C1_3\n{text}") == parse(text)


@pytest.mark.parametrize("row", [1, 9])
def test_a_row_with_only_a_stray_word_is_no_title(row):
    rows = [[digit if digit == column else "" for column in range(1, 10)] for digit in range(1, 9)]
    rows.insert(row - 1, ["oops", *[""] * 8])
    with pytest.raises(InputError, match=f"r{row}c1: 'oops'"):
        parse(sheet(rows))
