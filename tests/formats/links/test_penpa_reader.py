"""Penpa+ links, which are built here with point numbers that do not come from the reader."""

import base64
import json
import zlib
from itertools import pairwise, product
from urllib.parse import quote

import pytest

from encoders import Cell, InputError, Layout, check, load, rule

SOLUTION = "1234341221434321"


def packed(text):
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


class Board:
    """Rows and columns count from 1, and include any margin."""

    def __init__(self, rows=4, columns=4, corners=((1, 1),)):
        self.rows, self.columns = rows, columns
        self.count = (rows + 4) * (columns + 4)
        self.cells = {
            (top + down, left + right) for top, left in corners for down, right in product(range(4), repeat=2)
        }
        self.borders = {}
        for (top, left), line, step in product(corners, (-1, 1, 3), range(4)):
            self.border((top + line, left + step - 1), (top + line, left + step))
            self.border((top + step - 1, left + line), (top + step, left + line))

    def centre(self, row, column):
        return (row + 1) * (self.columns + 4) + column + 1

    def corner(self, row, column):
        return self.count + self.centre(row, column)

    def right_edge(self, row, column):
        return 3 * self.count + self.centre(row, column)

    def inner(self, row, column, which):
        return 4 * self.count + 4 * self.centre(row, column) + which

    def border(self, one, other):
        self.borders[f"{self.corner(*one)},{self.corner(*other)}"] = 2

    def path(self, *cells):
        return [self.centre(*cell) for cell in cells]

    def line(self, *cells, style=3):
        return {f"{min(ends)},{max(ends)}": style for ends in pairwise(self.path(*cells))}

    def outline(self, row, first, last):
        """Around some cells of one row."""
        columns = range(first, last + 1)
        top = [self.inner(row, column, which) for column in columns for which in (0, 1)]
        bottom = [self.inner(row, column, which) for column in columns for which in (2, 3)]
        return {f"{min(ends)},{max(ends)}": 10 for ends in pairwise([*top, *bottom[::-1], top[0]])}

    def link(
        self, kind="sudoku", turn=0, prose="", image="", answer=None, entered="", colours=None, **layers
    ):
        header = f"{kind},{self.columns},{self.rows},38,{turn},1,1,0,0,0,0,0,0,0,0"
        header += f",Title: Lazy%2C too,Author: Zoe,,{prose},OFF,false,{image}"
        board = [0, *self.path(*sorted(self.cells))]
        lines = [header, "[0,0,0,0]", "", json.dumps({"lineE": self.borders} | layers), entered]
        lines.append(json.dumps([after - before for before, after in pairwise(board)]))
        if colours:
            lines += [*[""] * 7, "1", json.dumps(colours)]
        text = "\n".join(lines).replace("z", "zZ").replace('"number"', "zN").replace("null", "zO")
        link = f"https://example.org/editor/#m=solve&p={packed(text)}"
        return link + (f"&a={packed(json.dumps([[], [], [], [], answer, []]))}" if answer else "")


BOARD = Board()
GIVEN = {BOARD.centre(1, 2): ["2", 1, "1"]}


def marks(puzzle):
    return {
        style.name: sorted(" ".join(map(str, mark.cells)) for mark in style.marks)
        for style in puzzle.reading.styles
    }


def test_givens_boxes_and_texts_are_read():
    puzzle = load(BOARD.link(number=GIVEN, prose="<b>a</b> < b%2C c %2Eamp; d%2De%2Ff<br>g"))
    assert puzzle.layout == Layout(4)
    assert list(puzzle.rules) == list(load(".2" + "." * 14).rules)
    assert (puzzle.title, puzzle.author, puzzle.rules_text) == ("Lazy, too", "Zoe", "a < b, c & d\ne=f\ng")
    assert not puzzle.ignored


@pytest.mark.parametrize(
    "change",
    [
        lambda link: link.replace("#m=solve", "?m=edit"),
        lambda link: link.partition("#")[2],
        lambda link: link.replace("&", "&amp;").rstrip("="),
        lambda link: link.partition("&p=")[0] + "&p=" + quote(link.partition("&p=")[2], safe=""),
        lambda link: f"{link[:70]}\n{link[70:]}&l=solvedup",
    ],
)
def test_a_link_is_known_by_its_parameters(change):
    link = BOARD.link(number=GIVEN)
    assert load(change(link)).rules == load(link).rules


def test_entries_and_other_numbers_are_not_givens():
    others = {BOARD.centre(1, 1): ["1", 9, "1"], BOARD.centre(2, 2): ["3", 1, "5"]}
    puzzle = load(BOARD.link(number=others, entered=json.dumps({"number": GIVEN})))
    assert not puzzle.rules
    assert [each.text for each in puzzle.ignored] == ["1", "3"]


def test_the_answer_check_and_the_givens_make_the_stored_solution():
    digits = dict(zip(BOARD.path(*sorted(BOARD.cells)), SOLUTION, strict=True))
    answer = [f"{point},{digit}" for point, digit in digits.items() if point not in GIVEN]
    puzzle = load(BOARD.link(number=GIVEN, answer=answer))
    assert "".join(str(puzzle.solution[cell]) for cell in puzzle.layout.cells) == SOLUTION


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        ({"thermo": [[], BOARD.path((2, 2), (1, 1))]}, rule("thermo", cells="r2c2 r1c1")),
        ({"arrows": [BOARD.path((1, 3), (1, 2), (2, 1))]}, rule("arrow", cells="r1c3 r1c2 r2c1")),
        ({"line": BOARD.line((1, 1), (2, 2), (2, 3))}, rule("whisper", cells="r1c1 r2c2 r2c3")),
        ({"symbol": {BOARD.right_edge(1, 1): [2, "circle_SS", 2]}}, rule("black-dot", cells="r1c1 r1c2")),
        ({"symbol": {BOARD.right_edge(1, 1): [5, "inequality", 2]}}, rule("greater-than", cells="r1c2 r1c1")),
        ({"number": {BOARD.right_edge(1, 1): ["V", 5, "6"]}}, rule("xv", cells="r1c1 r1c2", total=5)),
        (
            {"number": {BOARD.corner(2, 2): ["12", 6, "4"]}},
            rule("quadruple", cells="r2c2 r2c3 r3c2 r3c3", digits=[1, 2]),
        ),
        (
            {"cage": BOARD.outline(2, 1, 3), "numberS": {BOARD.inner(2, 1, 0): [" 7", 1]}},
            rule("killer", cells="r2c1 r2c2 r2c3", total=7),
        ),
        (
            {
                "symbol": {BOARD.centre(0, 1): [6, "arrow_S", 2]},
                "number": {BOARD.centre(0, 1): ["6", 1, "6"]},
            },
            rule("little-killer", start="r1c2", direction="down-right", total=6),
        ),
    ],
)
def test_clues_get_their_usual_meanings(layers, expected):
    assert load(BOARD.link(**layers)).ignored
    puzzle = load(BOARD.link(**layers), guess=True)
    assert list(puzzle.rules) == [expected]
    assert not puzzle.ignored


def test_segments_go_straight_on_at_a_crossing():
    lines = BOARD.line((2, 1), (2, 2), (2, 3)) | BOARD.line((1, 2), (2, 2), (3, 2))
    puzzle = load(BOARD.link(line=lines, colours={"line": dict.fromkeys(lines, "#cc99ff")}))
    assert marks(puzzle) == {"purple line": ["r1c2 r2c2 r3c2", "r2c1 r2c2 r2c3"]}


def test_a_thermometer_may_branch_midway():
    thermos = [BOARD.path((1, 1), (1, 2), (1, 3)), BOARD.path((1, 2), (2, 2))]
    assert marks(load(BOARD.link(thermo=thermos))) == {
        "grey thermometer": ["r1c1 r1c2 r1c3", "r1c1 r1c2 r2c2"]
    }


def test_outlines_that_are_open_or_overlap_make_no_cage():
    whole = BOARD.outline(1, 1, 2)
    for outline in (dict(list(whole.items())[1:]), whole | BOARD.outline(1, 2, 3)):
        puzzle = load(BOARD.link(cage=outline), guess=True)
        assert not puzzle.rules
        assert puzzle.ignored


@pytest.mark.parametrize(
    ("keys", "what"),
    [
        ({"image": packed('{"url":"a.png"}')}, "background image"),
        ({"turn": 90}, "turned or mirrored view"),
        ({"symbol": {BOARD.centre(1, 1): [1, "battleship_B", 1]}}, "Penpa+ symbol"),
        ({"line": {BOARD.right_edge(1, 1): 98}}, "Penpa+ symbol"),
        ({"killercages": [BOARD.path((1, 1), (1, 2))]}, "hidden or altered drawing"),
        ({"deletelineE": {f"{BOARD.corner(0, 1)},{BOARD.corner(1, 1)}": 1}}, "erased grid line"),
        ({"novelty": [1]}, "unknown key"),
    ],
)
def test_nothing_is_dropped_in_silence(keys, what):
    assert [each.what for each in load(BOARD.link(**keys), guess=True).ignored] == [what]


def test_clue_cells_around_the_boxes_are_a_margin():
    board = Board(5, 5, corners=[(2, 2)])
    board.cells = set(product(range(1, 6), repeat=2))
    puzzle = load(board.link(number={board.centre(2, 1): ["3", 1, "1"]}))
    assert puzzle.layout == Layout(4)
    assert marks(puzzle) == {"outside number": ["r1c1 r1c2 r1c3 r1c4"]}


def test_an_arrow_that_marks_an_answer_row_is_no_unknown_shape():
    link = BOARD.link(symbol={BOARD.centre(2, 0): [5, "arrow_Short", 2]}, prose="All dots are given.")
    puzzle = load(link, guess=True)
    assert marks(puzzle) == {"outside pointer": ["r2c1 r2c2 r2c3 r2c4"]}
    assert [each.kind for each in puzzle.rules] == ["negative-kropki"]


def test_boxes_are_never_assumed():
    board = Board()
    board.border((0, 1), (1, 1))
    board.border((1, 0), (1, 1))
    puzzle = load(board.link())
    assert not puzzle.layout.boxes
    assert "unclear division" in [each.what for each in puzzle.ignored]
    bare = load(board.link(lineE={}))
    assert not bare.layout.boxes
    assert "no boxes" in bare.warnings[0]


def test_several_grids_are_known_by_their_boxes():
    board = Board(6, 6, corners=[(1, 1), (3, 3)])
    puzzle = load(board.link(cage=board.outline(6, 5, 6)), guess=True)
    assert puzzle.layout == Layout(6, digits=range(1, 5), grids=[Cell(1, 1), Cell(3, 3)])
    assert list(puzzle.rules) == [rule("killer", cells="r6c5 r6c6")]
    assert not puzzle.ignored
    assert check(puzzle).verdict == "multiple"


def test_a_gap_between_grids_is_no_box():
    board = Board(10, 10, corners=[(1, 5), (5, 1), (5, 7), (7, 3), (3, 3)])
    gap = [(5, 5), (5, 6), (6, 5), (6, 6)]
    ends = [(4, 5), (5, 4), (5, 6), (6, 5)]
    erased = {f"{board.corner(5, 5)},{board.corner(*end)}": 1 for end in ends}
    assert Cell(5, 5) in load(board.link()).layout
    for layers in ({"surface": dict.fromkeys(board.path(*gap), 4)}, {"deletelineE": erased}):
        assert Cell(5, 5) not in load(board.link(**layers)).layout


def test_tile_mover_and_box_path_are_read():
    tile = {"cage": BOARD.outline(1, 1, 1), "numberS": {BOARD.inner(1, 1, 0): ["2", 1]}}
    puzzle = load(BOARD.link(**tile, surface={BOARD.centre(2, 2): 8}), read_as="tile-mover")
    assert list(puzzle.rules) == [rule("tile-mover", tiles={"r1c1": 2}, walls="r2c2")]
    assert not puzzle.ignored

    red = dict.fromkeys(BOARD.path((1, 1), (1, 2), (2, 1), (2, 2)), 6)
    puzzle = load(BOARD.link(surface=red, thermo=[BOARD.path((4, 4), (3, 3))]), read_as="box-path")
    assert list(puzzle.rules) == [rule("box-path", exempt=[1], arrows=["r4c4 r3c3"], arrows_are="required")]
    assert not puzzle.ignored


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (BOARD.link(kind="hex"), "'hex'; only squares"),
        (BOARD.link()[:-20], "cut short"),
        (BOARD.link(number={"99999": ["1", 1, "1"]}), "no point 99999"),
        (Board(6, 6, corners=[(1, 1), (3, 3)]).link(lineE={}), "no rectangle"),
        (f"m=edit&p={packed('square')}", "mangled"),
        (f"m=edit&p={packed('9,9,38')}", "old format"),
        (f"m=edit&p={packed(' ' * 3_000_000)}", "too large"),
        ("https://example.org/penpa-edit/?id=5", "holds no puzzle"),
    ],
    ids=range(8),
)
def test_refusals(link, message):
    with pytest.raises(InputError, match=message):
        load(link)


def test_all_circles_are_the_dots_only_if_no_circle_is_drawn():
    prose = "Adjacent cells marked with a white circle are consecutive. All possible circles are marked."
    dot = {BOARD.right_edge(1, 1): [1, "circle_SS", 2]}
    circle = {BOARD.centre(3, 3): [1, "circle_L", 2]}
    for symbols, is_negative in ((dot, True), (dot | circle, False), ({}, False)):
        puzzle = load(BOARD.link(symbol=symbols, prose=prose), guess=True)
        assert any(each.kind == "negative-kropki" for each in puzzle.rules) == is_negative


def test_a_diagonal_through_some_grids_binds_no_others():
    board = Board(8, 8, corners=[(1, 1), (1, 5), (3, 3), (5, 1), (5, 5)])
    diagonal = {f"{board.corner(step, step)},{board.corner(step + 1, step + 1)}": 12 for step in range(8)}
    puzzle = load(board.link(lineE=board.borders | diagonal), guess=True)
    assert not puzzle.rules
    assert len(puzzle.reading.styles) == 1


def test_a_second_number_in_a_cell_is_reported():
    puzzle = load(BOARD.link(number=GIVEN | {f"{BOARD.centre(1, 2)}E": ["3", 1, "1"]}))
    assert [each.text for each in puzzle.ignored] == ["3"]
