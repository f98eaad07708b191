"""What `encode` and `holds` share, geometry and context, and so cannot check against each other."""

import pytest

from encoders import Cell, InputError, Layout, Puzzle, check, count, load, prove, rule, solve, verify
from encoders.model.cell import names
from tests.support import every_backend


def test_where_things_lie():
    nine = Layout(9)
    assert [str(window[0]) for window in rule("windoku").groups(nine)] == ["r2c2", "r2c6", "r6c2", "r6c6"]
    assert names(*rule("diagonal", direction="rising").groups(Layout(2))) == "r1c2 r2c1"
    assert len(list(rule("anti-knight").groups(Layout(8)))) == 168


@pytest.mark.parametrize(
    ("side", "cells"),
    [("left", "r2c1 r2c2 r2c3"), ("right", "r2c3 r2c2 r2c1"), ("top", "r1c2 r2c2"), ("bottom", "r2c2 r1c2")],
)
def test_an_outside_clue_reads_its_line_from_its_own_side(side, cells):
    assert names(rule("sandwich", side=side, line=2, clue=0).cells(Layout(2, 3))) == cells


@pytest.mark.parametrize(
    ("direction", "cells"),
    [
        ("down-right", "r1c2 r2c3 r3c4"),
        ("down-left", "r1c3 r2c2 r3c1"),
        ("up-right", "r3c1 r2c2 r1c3"),
        ("up-left", "r2c4 r1c3"),
    ],
)
def test_a_little_killer_runs_from_edge_to_edge(direction, cells):
    little_killer = rule("little-killer", start=cells.split()[0], direction=direction, total=9)
    assert names(little_killer.cells(Layout(4))) == cells


@pytest.mark.parametrize(
    ("kind", "digits", "fields", "gap"),
    [
        ("whisper", range(1, 10), {}, 5),
        ("whisper", range(1, 7), {}, 3),
        ("whisper", range(7), {}, 4),
        ("whisper", range(1, 10), {"gap": 0}, 0),
        ("lockout", range(1, 10), {}, 4),
        ("lockout", range(6), {}, 3),
        ("lockout", range(1, 10), {"gap": 6}, 6),
        ("lockout", range(1, 10), {"gap": 0}, 1),  # The diamonds always differ.
    ],
)
def test_the_least_gap(kind, digits, fields, gap):
    assert rule(kind, cells="r1c1 r1c2", **fields).least_gap(Layout(4, digits=digits)) == gap


@pytest.mark.parametrize(
    ("digits", "words"),
    [
        (range(1, 10), "Every 5 has a 1 directly above it, or a 9 directly below"),
        (range(1, 7), "Every 3 has a 1 directly above it, or a 6 directly below"),
        (range(9), "Every 4 has a 0 directly above it, or a 8 directly below"),
    ],
)
def test_the_digits_of_dutch_flatmates(digits, words):
    assert words in rule("dutch-flatmates").prose(Layout(4, digits=digits))


@pytest.mark.parametrize(
    ("key", "lacking"),
    [("rows_lack", [3, 4, 2, 1]), ("columns_lack", [4, 2, 3, 1]), ("boxes_lack", [4, 3, 2, 1])],
)
def test_a_doppelganger_shows_what_each_sort_of_house_lacks(key, lacking):
    layout = Layout(4, digits=range(5), extra={"x": (1, 4)})
    givens = rule("givens", digits=dict(zip(layout.cells, map(int, "1042231031040423"), strict=True)))
    solution = solve(Puzzle(layout, [givens, rule("doppelganger", **{key: "x1 x2 x3 x4"})])).solution
    assert solution.digits(layout.extra_cells) == lacking


def test_a_box_path_arrow_is_cut_into_its_steps():
    steps = rule("box-path", arrows=["r1c1 r2c2 r1c3"]).segments()
    assert list(map(names, steps)) == ["r1c1 r2c2", "r2c2 r1c3"]


def test_red_boxes_are_numbered_in_reading_order():
    boxes = rule("box-path", exempt=[2]).path_boxes(Layout(4))
    assert {number: str(box[0]) for number, box in boxes.items()} == {1: "r1c1", 3: "r3c1", 4: "r3c3"}


@pytest.mark.parametrize(
    ("layout", "grids"),
    [(Layout(4), 288), (Layout(4, boxes=()), 576), (Layout(2, houses=False), 16)],
)
def test_the_houses_that_a_layout_brings(layout, grids):
    assert count(Puzzle(layout, [])).count == grids


@every_backend
def test_a_dot_lifts_the_negative_rule_from_its_own_edge_only(options):
    def pairs(*rules):
        return count(Puzzle(Layout(1, 2, digits=range(1, 5)), rules), **options).count

    white, negative = rule("white-dot", cells=["r1c1", "r1c2"]), rule("negative-kropki")
    assert (pairs(negative), pairs(white), pairs(negative, white)) == (4, 6, 6)
    assert pairs(white, rule("non-consecutive")) == 0
    assert pairs(white, rule("negative-kropki", spared_by=["black-dot"])) == 0
    assert pairs(rule("all-of", rules=[negative]), rule("any-of", rules=[white])) == 6


def test_which_marks_lift_which_negative_rule():
    def pairs(negative, mark, **fields):
        rules = [rule(negative), rule(mark, cells="r1c1 r1c2", **fields)]
        return count(Puzzle(Layout(1, 2, digits=range(1, 5)), rules)).count

    assert pairs("negative-xv", "xv", total=5) == 4
    assert pairs("negative-xv", "white-dot") == 4  # Of 12, 23 and 34, either way round, 23 is barred.
    assert pairs("negative-kropki", "black-dot") == 4
    assert pairs("negative-kropki", "xv", total=5) == 2  # Only 14 and 41.


@every_backend
def test_extra_cells_make_no_second_solution_unless_asked(options):
    text = 'size = 2\nextra = { x = 2 }\ngivens = "1. .."\n'
    text += '[[rules]]\nkind = "clone"\ngroups = [["x1"], ["r1c2"]]'
    result = check(text, **options)
    assert (result.verdict, result.solutions[0][Cell.parse("x1")]) == ("unique", 2)
    assert count(text, over="extra", **options).count == 2


@every_backend
def test_deduced_regions(options):
    square = 'size = 2\nregions = "deduced"\ngivens = "1. .."\n'
    assert '"regions" is not' in check(square, **options).warnings[0]
    assert count(square, over="regions", **options).count == 2
    result = check(square + '[[rules]]\nkind = "pencil-marks"\nmarks = { region_r2c1 = [2] }', **options)
    assert (result.warnings, result.solutions[0].layers["regions"]) == ((), ((1, 1), (2, 2)))


@pytest.mark.parametrize(
    ("height", "width", "size", "cuts"), [(4, 4, 4, 117), (2, 10, 10, 10), (3, 4, 6, 19)]
)
def test_every_cut_into_regions_is_found_once(height, width, size, cuts):
    layout = Layout(height, width, digits=range(height * width), houses=False, region_size=size)
    givens = rule("givens", digits={cell: index for index, cell in enumerate(layout.cells)})
    assert count(Puzzle(layout, [givens]), over="regions").count == cuts


def test_a_certificate_holds_every_layer(tmp_path):
    text = 'size = 2\nregions = "deduced"\nextra = { x = 1 }\ngivens = "1. .."'
    assert set(prove(text, tmp_path).solution.layers) == {"regions", "extra"}
    assert verify(tmp_path).verdict == "verified"


@every_backend
def test_a_flagship_rule_can_be_one_of_several_choices(options):
    tiles, corner = rule("tile-mover", tiles={"r1c1": 1}, walls=["r2c1"]), rule("givens", digits={"r1c2": 2})
    assert count(Puzzle(Layout(4), [rule("any-of", rules=[tiles, corner])]), **options).count == 144


def test_implied_sums_lose_no_solution():
    cages = [
        rule("killer", cells=["r1c1", "r1c2", "r1c3"], total=7),
        rule("killer", cells=["r1c4", "r2c4"], total=5),
    ]
    puzzle = Puzzle(Layout(4), cages)
    assert count(puzzle).count == count(puzzle, presolve=False).count > 0


def test_a_long_sum_is_cut_by_house():
    cells = [*Layout(9).boxes[0][:7], "r4c4", "r5c5", "r1c9"]
    assert solve(Puzzle(Layout(9), [rule("sum", cells=cells, total=28 + 1 + 2 + 1)])).verdict == "solved"
    assert solve(Puzzle(Layout(9), [rule("sum", cells=cells, total=28 + 1 + 2)])).verdict == "none"


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('kind = "white-dot"\ncells = ["r1c1", "r1c3"]', "not neighbours"),
        ('kind = "killer"\ncells = ["r1c1", "r1c1"]', "r1c1 is listed twice"),
        ('kind = "thermo"\ncells = ["x1"]', "no extra cell x_r1c1"),
        ('kind = "sandwich"\nside = "top"\nline = 10\nclue = 0', "no line 10"),
        ('kind = "chaos-count"\ncell = "r1c1"', 'regions = "deduced"'),
        ('kind = "regex"\nlines = [["r1c1"]]\npattern = "(1"', "not closed"),
        ('kind = "any-of"\n[[rules.rules]]\nkind = "odd"\ncells = ["r0c1"]', "odd: r0c1 is off"),
        ('kind = "any-of"\n[[rules.rules]]\nkind = "od"', "rule 1: any-of: rule 1: unknown kind"),
    ],
)
def test_bad_input(entry, message):
    with pytest.raises(InputError, match=message):
        load(f"[[rules]]\n{entry}")


def test_regions_that_cannot_meet_have_different_labels():
    layout = Layout(1, 6, region_size=2)
    assert count(Puzzle(layout, [rule("clone", groups=[["region_r1c1"], ["region_r1c6"]])])).count == 0
