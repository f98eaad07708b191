"""The Penpa+ links that we write, as the editor takes them apart."""

import json
import re
from dataclasses import replace

import pytest

from encoders import InputError, Layout, Puzzle, convert, load, rule, solve
from encoders.formats.iss import writer as iss
from encoders.formats.links.penpa import embedded, writer
from encoders.formats.links.penpa.packing import pack, unpack
from encoders.rules import registry
from tests.support import EXAMPLES

TWINS = 'digits = "1-4"\ngrids = ["r1c1", "r3c3"]\n'


def parts_of(puzzle):
    """The lines of the puzzle's text, and the answer."""
    values = dict(re.findall(r"&([pa])=([^&\n]*)", convert(puzzle, "penpa").text))
    return unpack(values["p"]).replace("zZ", "z").split("\n"), "a" in values and unpack(values["a"])


def layers_of(*rules):
    return json.loads(parts_of(Puzzle(Layout(4), rules))[0][3])


def with_givens(layout, *rules):
    """Most digits of one solution are given, and that solution is stored."""
    solution = solve(Puzzle(layout, rules)).solution.by_cell()
    givens = {cell: solution[cell] for cell in layout.cells[::2]}
    return Puzzle(layout, [rule("givens", digits=givens), *rules], title="Ours", solution=solution)


def killer_with_thermos():
    return with_givens(
        Layout(9),
        rule("killer", cells="r1c3 r1c4 r2c4", total=12),
        rule("killer", cells="r5c5 r6c5", total=11),
        rule("thermo", cells="r1c1 r2c2 r3c2 r4c2"),
        rule("thermo", cells="r5c4 r5c5 r4c6"),
    )


def samurai():
    return with_givens(load('grids = ["r1c1", "r1c13", "r7c7", "r13c1", "r13c13"]').layout)


@pytest.mark.parametrize(
    ("make", "options"),
    [
        (lambda: load(EXAMPLES / "tile-mover-9x9.toml"), {"guess": True}),
        (lambda: load(EXAMPLES / "box-path-9x9.toml"), {"guess": True}),
        (killer_with_thermos, {"read_as": "cage=killer,grey thermometer=thermo"}),
        (samurai, {}),
    ],
    ids=["tile-mover", "box-path", "killer", "samurai"],
)
@pytest.mark.parametrize("has_data", [True, False])
def test_a_puzzle_comes_back_from_its_data_or_its_drawing(make, options, has_data):
    written = make()
    link = convert(written, "penpa").text
    back = load(link) if has_data else load(link.partition("&gridproof=")[0], **options)
    assert (back.layout, set(back.rules), back.title) == (written.layout, set(written.rules), written.title)
    assert not back.ignored
    assert back.solution == (written.solution or solve(written).solution.by_cell())


def test_an_edited_drawing_is_never_read_by_its_old_data():
    link = convert(killer_with_thermos(), "penpa").text
    packed = re.search("&p=([^&]*)", link)[1]
    edited = load(link.replace(packed, pack(unpack(packed).replace('" 12"', '" 13"'))), guess=True)
    assert "changed since they were written" in edited.warnings[0]
    assert {each.total for each in edited.rules if each.kind == "killer"} == {11, 13}


def test_the_answer_is_sorted_as_text():
    points = [entry.split(",")[0] for entry in json.loads(parts_of(EXAMPLES / "box-path-9x9.toml")[1])[4]]
    assert (len(points), points[0], points[-1]) == (81, "100", "99")


def test_the_answer_lacks_the_givens():
    lines, answer = parts_of("..34 3412 2143 432.")
    assert lines[0].startswith("square,4,4,38,0,1,1,190,190,91,91,")
    assert answer == '[[],[],[],[],["18,1","19,2","45,1"],[]]'
    assert json.loads(lines[3])["number"]["20"] == ["3", 1, "1"]


def test_a_puzzle_with_several_solutions_gets_no_answer_check():
    assert not parts_of("size = 4")[1]
    assert "holds no solution" in convert("size = 4", "Penpa+").warnings[0]


def test_a_cage_is_one_closed_outline_with_its_total_in_the_first_cell():
    layers = layers_of(rule("killer", cells="r1c1 r1c2 r2c1", total=7))
    ends = [end for segment in layers["cage"] for end in segment.split(",")]
    assert len(layers["cage"]) == 12
    assert all(ends.count(end) == 2 for end in ends)
    assert layers["numberS"] == {str(4 * 64 + 4 * 18): [" 7", 1]}


def test_a_clue_outside_the_grid_gets_a_margin():
    lines, _ = parts_of(Puzzle(Layout(4), [rule("sandwich", side="top", line=1, clue=5)]))
    assert (lines[0][:10], lines[1]) == ("square,6,6", "[1,1,1,1]")
    assert list(json.loads(lines[3])["number"]) == ["23"]


def test_holes_are_no_part_of_the_board():
    assert len(json.loads(parts_of(TWINS)[0][5])) == 28


def test_users_words_stay_text():
    words = "<b>zS</b>, 5%2C & x=1\nmore"
    header = parts_of(Puzzle(Layout(4), title=words, rules_text=words))[0][0].split(",")
    assert header[15].startswith("Title: &lt;b&gt;zS&lt;/b&gt;%2C 5&#37;2C &amp; x=1")
    assert header[18] == "%2Elt;b%2Egt;zS%2Elt;/b%2Egt;%2C 5%2E#37;2C %2Eamp; x%2F1%2Dmore"


def test_the_grids_are_told_even_after_the_setters_words():
    lines, _ = parts_of(f'{TWINS}rules_text = "Have fun."')
    assert "r1c1 and r3c3" in lines[0]


@pytest.mark.parametrize("setting", ["houses = false", 'digits = "1-5"', 'digits = "0-3"'])
def test_a_setting_that_no_drawing_shows_is_refused(setting):
    with pytest.raises(InputError, match="cannot hold"):
        convert(f"size = 4\n{setting}", "penpa")


@pytest.mark.parametrize(
    "rules",
    [
        [rule("white-dot", cells="r1c1 r1c2"), rule("black-dot", cells="r1c1 r1c2")],
        [rule("givens", digits={"r1c2": 1}), rule("pencil-marks", marks={"r1c2": [1, 2]})],
        [rule("shading", shaded="r1c2")],
    ],
)
def test_a_mark_that_finds_no_place_is_spelt_out_with_a_warning(rules):
    puzzle = Puzzle(Layout(4), rules)
    assert f"{rules[-1].kind} is not drawn in full" in convert(puzzle, "penpa").warnings[0]
    assert "r1c2" in parts_of(puzzle)[0][0].partition("Not drawn: ")[2]


def test_fog_is_left_out_with_a_warning():
    foggy = load('size = 4\nfog = { lit = "r1c1" }')
    assert "no place for the puzzle's fog" in convert(foggy, "penpa").warnings[0]
    assert parts_of(foggy) == parts_of(replace(foggy, fog=None))


def test_every_rule_is_written_on_a_usual_grid():
    for kind in registry.kinds().values():
        for example in kind.examples:
            puzzle = Puzzle(example.layout, [*example.companions, kind(**example.fields)])
            if puzzle.layout == Layout(puzzle.layout.height):
                assert unpack(writer.payload(puzzle).packed.partition("&")[0]).startswith("square,")


@pytest.mark.parametrize("to", ["text", "iss", "fpuzzles", "sudokupad"])
@pytest.mark.parametrize("puzzle", [TWINS, 'grids = ["r1c1", "r1c4", "r4c1", "r4c4"]'])
def test_other_formats_refuse_overlapping_grids(puzzle, to):
    with pytest.raises(InputError, match=f"{to} cannot hold overlapping grids"):
        convert(puzzle, to)


def test_the_iss_writer_itself_refuses_overlapping_grids():
    with pytest.raises(InputError, match="overlapping grids"):
        iss.write(load(TWINS))


def test_data_with_a_given_that_is_not_drawn_is_not_used():
    address, _, packed = convert("12.. .... .... ....", "penpa").text.partition("&p=")
    shown = packed.partition("&gridproof=")[0]
    back = load(f"{address}&p={embedded.added_to(shown, load('12.. ..1. .3.. ...4'))}")
    assert back.rules == load("12.. .... .... ....").rules
    assert "r2c3" in back.warnings[0]
