"""Shadings, regions and unknown numbers, in the terminal and in pictures."""

from xml.etree import ElementTree

from encoders import Cell, Layout, Puzzle, Solution, candidates, draw, rule
from encoders.commands import views
from encoders.model.frozen import FrozenMap
from encoders.model.shapes import Regions
from encoders.render.pictures import svg

DIGITS = ((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 1))
REGIONS = ((1, 1, 1, 2), (3, 1, 2, 2), (3, 3, 0, 2), (3, 0, 0, 0))


def cells(text):
    return tuple(map(Cell.parse, text.split()))


def solved(*rules, **layers):
    puzzle = Puzzle(Layout(4), rules)
    return puzzle, Solution(puzzle.layout, DIGITS, FrozenMap(layers))


def words_in(picture):
    return " ".join(text.text for text in ElementTree.fromstring(picture).findall(".//{*}text"))


def test_the_terminal_tells_shadings_apart_without_colour():
    rules = [rule("shading", unshaded="r4c4"), rule("shading", name="doubled", one_per=["row"])]
    shown = solved(*rules, shaded=cells("r1c1 r1c2"), doubled=cells("r1c1 r2c3 r3c2 r4c3"))
    assert list(views.grid(*shown)) == [
        "┌──────────────┬──────────────┐",
        "│▒(▒1▒)▒▒▒▒2▒▒▒│   3      4   │",
        "│   3      4   │ ( 1 )    2   │",
        "├──────────────┼──────────────┤",
        "│   2    ( 1 ) │   4      3   │",
        "│   4      3   │ ( 2 )   x1x  │",
        "└──────────────┴──────────────┘",
        "▒▒ shaded   xx not shaded   () doubled",
    ]


def test_the_terminal_rules_off_regions_and_dots_the_boxes():
    rules = [rule("regions", cover=False), rule("unknown", name="n", values="1-9", count=2)]
    assert list(views.grid(*solved(*rules, region=REGIONS, n=(4, 9)))) == [
        "┌───────────┬───┐",
        "│ 1   2 ┊ 3 │ 4 │",
        "├───┐   ┌───┘   │",
        "│ 3 │ 4 │ 1   2 │",
        "│┈┈┈└───┼───┐┈┈┈│",
        "│ 2   1 │·4·│ 3 │",
        "│   ┌───┘   └───┤",
        "│ 4 │·3·┊·2· ·1·│",
        "└───┴───────────┘",
        "── region   ┈┈ box   ·· in no region",
        "",
        "n = [4, 9]",
    ]


def test_numbers_on_edges_stand_between_their_cells():
    puzzle = Puzzle(Layout(2), [rule("unknown", name="flow", values="1-4", per="edge")])
    solution = Solution(puzzle.layout, ((1, 2), (2, 1)), FrozenMap({"flow": (1, 2, 3, 4)}))
    assert list(views.explanation(puzzle, solution))[2:] == ["  · 1 ·", "  2   3", "  · 4 ·"]
    assert words_in(svg.write(puzzle, solution)).endswith("between the cells · 1 · 2 3 · 4 · unknown flow")


def test_every_layer_shows_in_a_picture_however_many_there_are():
    shadings, partitions = list("abcdefghi"), ["p", "q", "s"]
    rules = [rule("shading", name=name) for name in shadings]
    rules += [rule("regions", name=name, cover=False) for name in partitions]
    values = dict.fromkeys(shadings, cells("r1c1")) | dict.fromkeys(partitions, REGIONS)
    changes = dict.fromkeys(shadings, cells("r1c2")) | dict.fromkeys(partitions, ((1,) * 4,) * 4)
    variants = [
        solved(*rules, **values),
        *(solved(*rules, **values | {name: changes[name]}) for name in values),
    ]
    assert len({svg.write(*shown) for shown in variants}) == len(variants)
    assert len({tuple(views.grid(*shown)) for shown in variants}) == len(variants)
    words = words_in(svg.write(*variants[0]))
    for legend in (
        "solid fill: a",
        "rising stripes: b",
        "falling stripes: c",
        "ring: d",
        "dotted outlines: q",
    ):
        assert legend in words


def test_a_shading_keeps_its_look_when_the_puzzle_is_solved():
    puzzle = Puzzle(Layout(4), [rule("shading", name="a"), rule("shading", name="b", shaded="r1c1")])
    for is_solved in (False, True):
        assert "rising stripes: b" in words_in(draw(puzzle, solution=is_solved).content)


def test_the_picture_of_candidates_has_only_the_regions_that_are_forced():
    shading = rule("shading", shaded="r1c1 r1c2 r1c4", unshaded="r1c3")
    puzzle = Puzzle(Layout(1, 5), [shading, rule("regions", of="shaded")])
    assert Regions("region", (cells("r1c1 r1c2"),)) in candidates(puzzle).shapes()
