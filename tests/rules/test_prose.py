"""The prose and the picture alone must define the puzzle."""

import re
from dataclasses import replace
from itertools import combinations
from typing import Literal, get_args, get_origin

import pytest

from encoders import Example, InputError, Layout, Puzzle, Rule, rule
from encoders.model.fields import fields_of
from encoders.model.shapes import Line, Note, Pointer, look_of
from encoders.rules.digits.outside import Outside
from encoders.rules.in_prose import paragraphs
from encoders.rules.registry import kinds

ROW = ["r1c1", "r1c2", "r1c3"]
BASICS = ["Grid", "Rows", "Columns", "Boxes"]


def prose(*rules, size=6):
    return paragraphs(Puzzle(Layout(size), rules))


def published(layout, clue):
    """All that a solver sees. A note under the grid does not reach a link, so it does not count."""
    text = " ".join(paragraphs(Puzzle(layout, [clue])).values())
    return text, [shape for shape in clue.shapes(layout) if not isinstance(shape, Note)]


def other_values(value, hint):
    """Values near this one that give a rule another meaning."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value + 2]
    if value is None:
        return [7]
    if get_origin(hint) is Literal:
        return [choice for choice in get_args(hint) if choice != value]
    if isinstance(value, tuple) and value:
        return [value[1:], value[:-1]]
    if isinstance(value, str):
        return [value + "14"]
    return []


def variants(layout, clue):
    for field in fields_of(type(clue)):
        for value in other_values(getattr(clue, field.name), field.hint):
            try:
                yield field.name, Puzzle(layout, [replace(clue, **{field.name: value})]).rules[0]
            except InputError:
                continue


@pytest.mark.parametrize("kind", kinds())
def test_a_change_to_any_setting_shows(kind):
    for example in kinds()[kind].examples:
        clue = rule(kind, **example.fields)
        for name, variant in variants(example.layout, clue):
            if name == "arrows_are" and not clue.arrows:
                continue  # Without arrows, both readings mean the same.
            assert published(example.layout, variant) != published(example.layout, clue), name
            if name in ("text", "shape", "colour"):
                continue  # They say how a custom rule is shown, and not what its clues are.
            assert variant.in_full(example.layout) != clue.in_full(example.layout), name


def test_no_two_kinds_have_the_same_words_and_marks():
    layout, seen = Layout(4), {}
    for kind in kinds().values():
        clue = kind(**kind.examples[0].fields)
        if kind.examples[0].layout == layout and not clue.parts():
            seen[kind.kind] = clue.prose(layout), {look_of(shape) for shape in clue.shapes(layout)}
    assert len(seen) > 40
    assert [(a, b) for a, b in combinations(seen, 2) if seen[a] == seen[b]] == []


def test_every_kind_of_outside_clue_has_a_look_of_its_own():
    outside = [kind for kind in kinds().values() if issubclass(kind, Outside)]
    looks = {look_of(shape) for kind in outside for shape in kind("top", 1, 3).shapes(Layout(4))}
    assert len(looks) == len(outside) > 5


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("whisper", {"cells": ROW, "gap": 2}),
        ("whisper", {"cells": ROW, "gap": 4}),
        ("thermo", {"cells": ROW, "slow": True}),
        ("lockout", {"cells": ROW, "gap": 2}),
        ("modular", {"cells": ROW, "modulus": 4}),
        ("region-sum-line", {"cells": ROW, "pooled": True}),
    ],
)
def test_a_setting_shows_on_the_line_so_that_two_sorts_can_share_a_grid(kind, fields):
    def looks(clue):
        return [look_of(shape) for shape in clue.shapes(Layout(6))]

    assert looks(rule(kind, **fields)) != looks(rule(kind, cells=ROW))


@pytest.mark.parametrize(("size", "gap"), [(4, 2), (6, 3), (9, 5)])
def test_a_whisper_says_its_real_gap_once(size, gap):
    lines = [rule("whisper", cells=ROW), rule("whisper", cells=["r3c1", "r3c2"])]
    assert re.findall(r"\d+", prose(*lines, size=size)["Whisper"]) == [str(gap)]


def test_box_path_says_its_exempt_boxes_and_how_to_read_arrows():
    required = rule("box-path", exempt=[2, 5], arrows=[["r1c1", "r2c2"]])
    assert "box 2 (at r1c4) and box 5 (at r5c1)" in prose(required)["Box-path"]
    assert "must take every step of every arrow" in prose(required)["Box-path"]
    assert "need not take every arrow" in prose(replace(required, arrows_are="allowed"))["Box-path"]


@pytest.mark.parametrize(
    ("pill", "is_usual"),
    [
        (["r1c1", "r1c2"], True),
        (["r1c2", "r2c2"], True),
        (["r1c2", "r1c1"], False),
        (["r2c2", "r1c2"], False),
    ],
)
def test_a_pill_that_reads_backwards_says_and_shows_its_order(pill, is_usual):
    arrow = rule("pill-arrow", pill=pill, cells=["r1c3", "r1c4"])
    assert (f"in the order {' '.join(pill)}" in prose(arrow)["Pill-arrow"]) != is_usual
    assert any(isinstance(shape, Pointer) for shape in arrow.shapes(Layout(6))) != is_usual


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ([rule("tile-mover", tiles={"r1c1": 1}), rule("killer", cells=["r3c3"], total=2)], "killer at r3c3"),
        ([rule("box-path", arrows=[["r1c1", "r2c2"]]), rule("thermo", cells=ROW)], "thermo at r1c1 r1c2"),
        ([rule("killer", cells=["r1c1", "r3c3"], total=5)], "killer at r1c1 r3c3 (total: 5)"),
        ([rule("renban", cells=ROW), rule("renban", cells=["r1c3", "r1c4"])], "renban at r1c3 r1c4"),
        ([rule("renban", cells=["r1c1", "r1c3"])], "renban at r1c1 r1c3"),
    ],
)
def test_a_clue_that_the_picture_leaves_in_doubt_is_spelt_out(rules, named):
    assert named in prose(*rules)["Clues"]


def test_clues_that_are_clear_in_the_picture_are_not_listed():
    arrows = [rule("arrow", cells=ROW), rule("arrow", cells=["r1c1", "r2c1", "r3c1"])]
    cage = rule("killer", cells=ROW, total=9)
    assert list(prose(*arrows, cage)) == [*BASICS, "Arrow", "Killer"]


def test_a_choice_is_not_stated_as_a_rule():
    choice = rule("any-of", rules=[rule("anti-knight"), rule("thermo", cells=ROW)])
    assert list(prose(choice)) == [*BASICS, "Any-of"]
    assert prose(choice)["Any-of"].startswith("At least one of these holds")


def test_a_rule_without_prose_of_its_own_gives_its_description():
    class Anything(Rule):
        """Anything goes."""

        kind = "anything"
        examples = (Example(),)

        def encode(self, encoder, board):
            pass

        def holds(self, solution):
            return True

    assert prose(Anything())["Anything"] == "Anything goes."


def test_a_rank_says_how_digits_above_nine_compare():
    rank = rule("full-rank", side="left", line=1, clue=3)
    assert "cell by cell" in prose(rank, size=12)["Full-rank"]
    assert "cell by cell" not in prose(rank, size=9)["Full-rank"]


@pytest.mark.parametrize(
    "clues",
    [
        [rule("sandwich", side="top", line=1, clue=5), rule("x-sum", side="top", line=1, clue=9)],
        [rule("white-dot", cells=["r1c1", "r1c2"]), rule("black-dot", cells=["r1c2", "r1c1"])],
        [rule("row-indexing", cells=["r1c1"]), rule("column-indexing", cells=["r1c1"])],
        [rule("killer", cells=ROW, total=9), rule("killer", cells=ROW[:2], total=4)],
    ],
)
def test_marks_in_one_place_are_spelt_out_even_within_an_all_of(clues):
    for text in (prose(*clues), prose(rule("all-of", rules=clues))):
        for clue in clues:
            assert clue.in_full(Layout(6)) in text["Clues"]


@pytest.mark.parametrize("kind", ["white-dot", "greater-than"])
def test_a_pair_with_an_extra_cell_is_spelt_out(kind):
    puzzle = Puzzle(Layout(4, extra={"x": (1, 2)}), [rule(kind, cells=["r1c2", "x1"])])
    assert "r1c2 x_r1c1" in paragraphs(puzzle)["Clues"]


@pytest.mark.parametrize(
    ("thin", "thick"),
    [
        (rule("diagonal"), rule("region-sum-line", cells=["r1c3", "r1c4"])),
        (rule("lunchbox", cells=ROW, total=2), rule("entropic", cells=["r3c1", "r3c2"])),
    ],
)
def test_lines_of_one_colour_are_told_apart_by_their_width(thin, thick):
    layout = Layout(6)
    [thin_line, *_], [thick_line] = (
        [shape for shape in clue.shapes(layout) if isinstance(shape, Line)] for clue in (thin, thick)
    )
    assert 2 * thin_line.width < thick_line.width
    assert f"thin {thick_line.colour} line" in thin.prose(layout)
    assert f"thick plain {thin_line.colour} line" in thick.prose(layout)


@pytest.mark.parametrize("pooled", [False, True])
def test_a_region_sum_line_says_what_cells_outside_the_boxes_count_as(pooled):
    line = rule("region-sum-line", cells=ROW, pooled=pooled)
    assert "in no box count as one more box" in line.prose(Layout(4, boxes=Layout(4).boxes[:1]))
    assert "in no box" not in line.prose(Layout(4))


@pytest.mark.parametrize(
    ("negative", "mark"),
    [
        (rule("negative-kropki"), rule("white-dot", cells=ROW[:2])),
        (rule("negative-xv"), rule("xv", cells=ROW[:2], total=5)),
    ],
)
def test_a_mark_in_a_choice_is_said_to_lift_a_negative_rule(negative, mark):
    choice = rule("any-of", rules=[mark, rule("anti-knight")])
    assert f"whichever choice holds: {mark.in_full(Layout(6))}." in prose(negative, choice)["Any-of"]
    for unaffected in ([choice], [rule("non-consecutive"), choice], [negative, mark, choice]):
        assert "whichever" not in prose(*unaffected)["Any-of"]
