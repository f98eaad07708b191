"""Shadings, regions and unknown numbers: what they mean, and how the commands treat them."""

import json

import pytest

from encoders import (
    Cell,
    Example,
    InputError,
    Layout,
    Puzzle,
    audit,
    candidates,
    check,
    count,
    redundant,
    rule,
    solutions,
    solve,
    why,
)
from encoders.analysis.audit import brute_force
from encoders.engine.query import Query
from encoders.formats.native.puzzle_writer import write_toml
from encoders.formats.native.solution_file import from_table
from encoders.rules.layered.regions import CutIntoRegions
from tests.support import run

BOTH = ["shaded", "unshaded"]
TWO_SHADINGS = [rule("shading", unshaded="r1c1 r1c2"), rule("shading", name="sea")]
GRID = rule("givens", digits={"r1c2": 2, "r1c3": 3, "r2c1": 3, "r3c1": 2, "r3c3": 4, "r4c2": 3, "r4c3": 2})


def blank(height, width, *rules):
    """A puzzle with one grid of digits, so that only its layers vary."""
    return Puzzle(Layout(height, width, digits=range(1, 2), houses=False), rules)


def by_brute_force(puzzle):
    return sum(
        len(list(brute_force.solutions(puzzle, grid))) for grid in brute_force.all_grids(puzzle.layout)
    )


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (blank(2, 2, rule("shading")), 16),
        (blank(3, 3, rule("shading", connected=["shaded"])), 218),
        (blank(2, 2, rule("shading", no_2x2=["unshaded"], unshaded="r1c1")), 7),
        (blank(3, 3, rule("shading", one_per=["row", "column"])), 6),
        (blank(2, 2, rule("shading", different_digits=True)), 5),
        (blank(2, 2, rule("yin-yang")), 12),
        (blank(1, 1, rule("yin-yang")), 0),
        (blank(1, 2, rule("yin-yang")), 2),
        (blank(1, 6, rule("yin-yang")), 10),
        (blank(6, 1, rule("yin-yang")), 10),
        (blank(2, 3, rule("regions")), 74),
        (blank(1, 1, rule("regions", cover=False)), 2),
        (blank(1, 3, rule("regions", cover=False)), 13),
        (blank(2, 3, rule("regions", largest=2)), 22),
        (blank(2, 3, rule("regions", largest=1, cover=False)), 64),
        (blank(2, 3, rule("regions", distinct=True)), 1),
        (blank(1, 5, rule("regions", one_each="r1c1 r1c5")), 4),
        (blank(1, 2, rule("regions", one_each="r1c1", cover=False)), 3),
        (blank(1, 3, rule("shading"), rule("regions", of="shaded", largest=1)), 5),
        (blank(1, 3, rule("shading", name="sea"), rule("regions", of="unshaded", one_each="r1c1")), 4),
        (blank(1, 2, *TWO_SHADINGS, rule("regions", of="shaded", shading="sea", largest=1)), 3),
        (blank(1, 1, rule("unknown", name="n", values="-9--7")), 3),
        (blank(1, 1, rule("unknown", name="n", values=[4, 1, 4], count=3)), 8),
        (blank(1, 3, rule("unknown", name="n", values="1-4", per="cell", distinct=True)), 24),
        (blank(2, 2, rule("unknown", name="n", values="0-1", per="edge")), 16),
    ],
)
def test_counts_that_are_known(puzzle, expected):
    assert count(puzzle, over=puzzle.aspects()).count == expected
    assert by_brute_force(puzzle) == expected
    assert count(puzzle).count == min(expected, 1)


def test_a_distinct_region_may_hold_every_digit():
    # The two grids, 12 and 21, are each one region or two.
    assert count(Puzzle(Layout(1, 2), [rule("regions", distinct=True)]), over="region").count == 4


@pytest.mark.parametrize("shape", [(2, 5), (3, 4), (4, 3)])
def test_the_shortcuts_for_two_connected_colours_lose_nothing(shape):
    puzzle = blank(*shape, rule("shading", connected=BOTH))
    assert count(puzzle, over="shaded").count == by_brute_force(puzzle)


@pytest.mark.parametrize("colour", BOTH)
def test_regions_that_are_the_areas_of_a_shading_pass_the_audit(monkeypatch, colour):
    example = Example(blank(2, 2).layout, of=colour, shading="sea").beside(rule("shading", name="sea"))
    monkeypatch.setattr(CutIntoRegions, "examples", [example])
    result = audit("regions")
    assert (result.verdict, result.scopes[0].exhaustive, result.scopes[0].accepted) == ("passed", True, 16)


def test_the_areas_of_a_shading_are_those_of_both_colours():
    class Apart(type(rule("shading"))):
        def encode(self, encoder, board):
            encoder.clause([-board.layer("shaded").areas.same(Cell(1, 1), Cell(2, 2))])

    # The two are in one area if they are alike, and so is one of the other two: in 2 * 3 shadings of 16.
    assert count(blank(2, 2, Apart()), over="shaded").count == 10


@pytest.mark.parametrize(
    ("limited", "on", "free"),
    [
        (rule("yin-yang", shaded="r1c1"), 2, 8),
        (rule("regions", largest=2), 3, 13),
        (rule("regions", distinct=True), 1, 13),
        (rule("unknown", name="n", values="1-2", count=2, distinct=True), 2, 4),
    ],
)
def test_a_choice_that_is_not_taken_limits_nothing(limited, on, free):
    never, always = rule("sum", cells="r1c1", total=2), rule("sum", cells="r1c1", total=1)
    for nested, expected in [
        (rule("all-of", rules=[limited, always]), on),
        (rule("any-of", rules=[limited, never]), on),
        (rule("any-of", rules=[limited, always]), free),
    ]:
        puzzle = blank(1, 3, nested)
        assert count(puzzle, over=puzzle.aspects()).count == by_brute_force(puzzle) == expected


@pytest.mark.parametrize(
    ("forced", "loose"),
    [
        (rule("yin-yang", shaded="r1c1", unshaded="r1c2"), rule("yin-yang", shaded="r1c1")),
        (rule("regions", largest=1), rule("regions", largest=2)),
        (rule("unknown", name="N", values=[7]), rule("unknown", name="N", values=[7, 8])),
    ],
)
def test_check_says_when_a_layer_is_not_forced(forced, loose):
    name = loose.name_
    assert check(blank(1, 3, forced)).warnings == ()
    result = check(blank(1, 3, loose))
    assert result.verdict == "unique"
    assert result.warnings == (f'the digits are forced, but the layer "{name}" is not; see --over {name}',)
    assert check(blank(1, 3, loose), over=name).verdict == "multiple"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ([("shading", {"name": "two words"})], "name: an expression cannot use 'two words'"),
        ([("regions", {"name": "in"})], "name: an expression cannot use 'in'"),
        ([("yin-yang", {"name": "Grid"})], "'grid' is taken by the digits"),
        ([("shading", {}), ("yin-yang", {})], "two layers are named 'shaded'"),
        ([("shading", {"shaded": "r1c1", "unshaded": "r1c1"})], "r1c1 is given as both"),
        ([("shading", {"shaded": "r3c1"})], "r3c1 is off the 2x2 grid"),
        ([("shading", {"connected": ["shade"]})], "did you mean 'shaded'"),
        ([("shading", {"one_per": ["box"]})], "one_per: this grid has no boxes"),
        ([("regions", {"largest": 0})], "largest: a region has at least 1 cell"),
        ([("regions", {"one_each": "r1c1 r1c2 r1c1"})], "r1c1 is listed twice"),
        ([("regions", {"of": "shaded"})], "regions: of: the puzzle has no shading"),
        ([("regions", {"of": "shaded", "cover": True})], "cover: only the shaded cells"),
        ([("regions", {"shading": "sea"})], "shading: it needs of"),
        ([("shading", {"name": "sea"}), ("regions", {"of": "shaded", "shading": "see"})], "mean 'sea'"),
        ([("shading", {}), ("shading", {"name": "b"}), ("regions", {"of": "shaded"})], "whether shaded or b"),
        ([("unknown", {"name": "n", "values": "9-1"})], "values: there are none"),
        ([("unknown", {"name": "n", "values": []})], "values: there are none"),
        ([("unknown", {"name": "n", "values": "many"})], "values: expected a span"),
        ([("unknown", {"name": "n", "values": "1-999999999999"})], "values: too large"),
        ([("unknown", {"name": "n", "values": [10**30]})], "values: too large"),
        ([("unknown", {"name": "n", "values": "1-2", "count": 0})], "count: a list has at least 1"),
        ([("unknown", {"name": "n", "values": "1-2", "count": 10**12})], "count: too large"),
        ([("unknown", {"name": "n", "values": "1-2", "count": 2, "per": "cell"})], "not both"),
        ([("unknown", {"name": "n", "values": "1-2", "distinct": True})], "there is only one number"),
    ],
)
def test_bad_input_is_named(rules, message):
    with pytest.raises(InputError, match=message):
        check(blank(2, 2, *(rule(kind, **fields) for kind, fields in rules)))


def test_a_chaos_construction_keeps_the_name_of_its_regions():
    with pytest.raises(InputError, match="'region' is taken"):
        Puzzle(Layout(4, region_size=4), [rule("regions")])


def test_one_word_stands_for_a_list_of_one():
    assert rule("shading", connected="shaded", one_per="row") == rule(
        "shading", connected=["shaded"], one_per=["row"]
    )


ALL_SORTS = blank(
    2,
    2,
    rule("shading"),
    rule("regions", cover=False),
    rule("unknown", name="n", values="1-2"),
    rule("unknown", name="few", values="1-2", count=2),
    rule("unknown", name="each", values="1-2", per="cell"),
    rule("unknown", name="flow", values="1-2", per="edge"),
)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("shaded", ["r3c1"], "off the 2x2 grid"),
        ("shaded", ["r1c1", "r1c1"], "each shaded cell once"),
        ("region", [[1, 2], [2, 1]], "the region at r1c1 is not connected"),
        ("region", [[2, 2], [1, 1]], "numbered from 1"),
        ("region", [[1, 1], [-1, 0]], "numbered from 1"),
        ("region", [[1, 1]], "expected 2 rows"),
        ("n", 3, "3 is not among its values"),
        ("n", True, "expected a whole number"),
        ("few", [1], "expected 2 numbers, found 1"),
        ("each", [[1, 1, 1], [1]], "expected 2 rows"),
        ("flow", [1, 1, 1, 0], "0 is not among its values"),
    ],
)
def test_a_stored_value_is_not_trusted(name, value, message):
    solution = solve(ALL_SORTS).solution
    stored = json.loads(json.dumps(solution.to_json()))
    assert from_table(stored, ALL_SORTS) == solution
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        from_table(stored | {name: value}, ALL_SORTS)


@pytest.mark.slow
def test_a_certificate_holds_the_layers(tmp_path):
    rules = [GRID, rule("yin-yang"), rule("regions", distinct=True), rule("unknown", name="n", values="1-3")]
    path, folder = tmp_path / "puzzle.toml", tmp_path / "certificate"
    path.write_text(write_toml(Puzzle(Layout(4), rules)))
    assert run("prove", path, "-o", folder).returncode == 0
    assert run("verify", folder).returncode == 0
    stored = json.loads((folder / "solution.json").read_text())
    (folder / "solution.json").write_text(json.dumps(stored | {"region": [[1] * 4] * 4}))
    assert run("verify", folder).returncode == 1


def test_given_cells_are_clues():
    crossed = blank(1, 3, rule("yin-yang", shaded="r1c1 r1c3"))
    assert [clue.name for clue in why(crossed).clash] == ["the shaded cell r1c1", "the shaded cell r1c3"]
    spare = redundant(blank(1, 3, rule("shading", name="sea", shaded="r1c1")), minimize=True)
    assert [clue.name for clue in spare.removed] == ['the shaded cell r1c1 of "sea"']
    assert spare.minimized.rules == (rule("shading", name="sea"),)


def test_candidates_show_what_is_forced():
    puzzle = blank(
        1,
        4,
        rule("yin-yang", shaded="r1c1", unshaded="r1c3"),
        rule("regions", of="unshaded"),
        rule("unknown", name="n", values=[1, 2, 3, 7], count=2),
        rule("unknown", name="k", values=[5]),
    )
    result = candidates(puzzle)
    assert result.lines()[:-1] == [
        'The shading "shaded" (# always shaded, . never shaded, ? open):',
        "  # ? . .",
        'The regions "region" (lines are borders, dots may be; x is in no region, ? may be):',
        "  +---+---+---+---+",
        "  | x | ? :       |",
        "  +---+---+---+---+",
        "n[0], n[1] can be 1 to 3, 7",
        "k must be 5",
    ]
    layers = json.loads(json.dumps(result.to_json()))["layers"]
    assert (layers["shaded"]["r1c2"], layers["region"]["r1c3 r1c4"]) == (BOTH, ["joined"])


@pytest.mark.parametrize("cover", [True, False])
@pytest.mark.parametrize(("other", "steps"), [("r2c2", 2), ("r2c3", 3)])
def test_cells_of_small_regions_are_mates_exactly_where_they_are_joined(cover, other, steps):
    regions = rule("regions", largest=4, cover=cover)
    every = list(solutions(blank(2, 3, regions), over="region"))
    joined = [
        each for each in every if 0 < each.layers["region"][0][0] == each.layers["region"][1][steps - 1]
    ]
    same = f"region.same(r1c1, {other})"
    for require, expected in [(same, len(joined)), (f"not {same}", len(every) - len(joined))]:
        assert (
            count(blank(2, 3, regions, rule("custom", require=require)), over="region").count == expected > 0
        )


def test_check_tests_the_layers_without_compiling_again(monkeypatch):
    opened = []
    real = Query.oracle
    monkeypatch.setattr(Query, "oracle", lambda *arguments: opened.append(1) or real(*arguments))
    result = check(blank(1, 3, rule("regions", largest=2), rule("unknown", name="N", values=[7, 8])))
    assert (result.verdict, len(result.warnings), len(opened)) == ("unique", 2, 1)
