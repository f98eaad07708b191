"""What `encode` and `holds` share, geometry and context, and so cannot check against each other."""

import pytest

from encoders import Cell, InputError, Layout, Puzzle, check, count, load, prove, rule, solve, verify
from encoders.model.cell import names
from tests.support import every_backend


@pytest.mark.parametrize(
    ("digits", "sizes"),
    [(range(1, 10), [3, 3, 3]), (range(4), [1, 2, 1]), (range(1, 9), [3, 2, 3]), (range(16), [5, 6, 5])],
)
def test_low_middle_and_high(digits, sizes):
    assert list(map(len, Layout(4, digits=digits).thirds)) == sizes


def test_where_things_lie():
    nine = Layout(9)
    assert [str(window[0]) for window in rule("windoku").groups(nine)] == ["r2c2", "r2c6", "r6c2", "r6c6"]
    assert names(*rule("diagonal", direction="rising").groups(Layout(2))) == "r1c2 r2c1"
    assert names(rule("sandwich", side="bottom", line=2, clue=0).cells(Layout(3))) == "r3c2 r2c2 r1c2"
    assert (
        names(rule("little-killer", start="r3c1", direction="up-right", total=9).cells(nine))
        == "r3c1 r2c2 r1c3"
    )
    assert len(list(rule("anti-knight").groups(Layout(8)))) == 168


@every_backend
def test_a_dot_lifts_the_negative_rule_from_its_own_edge_only(options):
    def pairs(*rules):
        return count(Puzzle(Layout(1, 2, digits=range(1, 5)), rules), **options).count

    white, negative = rule("white-dot", cells=["r1c1", "r1c2"]), rule("negative-kropki")
    assert (pairs(negative), pairs(white), pairs(negative, white)) == (4, 6, 6)
    assert pairs(white, rule("non-consecutive")) == 0
    assert pairs(white, rule("negative-kropki", spared_by=["black-dot"])) == 0
    assert pairs(rule("all-of", rules=[negative]), rule("any-of", rules=[white])) == 6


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
