from typing import get_args

import pytest

from encoders import InputError, load
from encoders.formats.drawings.forms import fits, forms_of
from encoders.formats.drawings.legend import legend
from encoders.model.styles import Form
from encoders.rules import registry
from encoders.rules.digits.composites import AllOf, AnyOf
from encoders.rules.registry import rule
from tests.formats.drawings.drawn import BLACK, GREY, arrow, cage, disc, figure, line, link, shade, text

ROW = "r1c1 r1c2 r1c3"
FORK = [line("r1c2 r1c5"), line("r1c3 r2c3")]
WALK = "r1c2 r1c3 r1c4 r1c5 r1c4 r1c3 r2c3"
ARROW = [arrow(ROW), figure("r1c1", 0.8)]
WHISPER, RENBAN = rule("whisper", cells=ROW), rule("renban", cells=ROW)


@pytest.mark.parametrize(
    ("drawings", "read_as", "rules"),
    [
        ([line(ROW)], "green line=whisper", [WHISPER]),
        ([line(ROW)], " Green Lines = German whispers ", [WHISPER]),
        ([line(ROW)], "green line=whisper gap=3", [rule("whisper", cells=ROW, gap=3)]),
        ([line(ROW)], "green line=dutch whisper", [rule("whisper", cells=ROW, gap=4)]),
        ([line(ROW)], "green line=parity line", [rule("modular", cells=ROW, modulus=2)]),
        ([line(ROW)], "green line=parity rule", [rule("modular", cells=ROW, modulus=2)]),
        ([line(ROW, GREY), disc("r1c1")], "grey thermometer=parity", [rule("modular", cells=ROW, modulus=2)]),
        ([line(ROW)], "green line=whisper+renban", [WHISPER, RENBAN]),
        ([line(ROW)], "green line=whisper,green line=renban", [WHISPER, RENBAN]),
        ([line(ROW)], "green line=decoration", []),
        ([line(ROW)], "green line=same-difference", [rule("same-difference", clues=[ROW])]),
        (
            [line(ROW)],
            "green line=group-line groups=[[1,2,3,4],[5,6,7,8,9]]",
            [rule("group-line", cells=ROW, groups=[[1, 2, 3, 4], [5, 6, 7, 8, 9]])],
        ),
        (FORK, "green line=whisper", [rule("whisper", cells=WALK)]),
        (FORK, "green line=region-sum-line", [rule("equal-sums", groups=["r1c2 r1c3 r2c3", "r1c4 r1c5"])]),
        (
            [line(ROW, GREY), disc("r1c1")],
            "grey thermometer=slow thermo",
            [rule("thermo", cells=ROW, slow=True)],
        ),
        (ARROW, "grey arrow=arrow", [rule("arrow", cells=ROW)]),
        (
            [arrow("r1c2 r1c4"), figure("r1c1 r1c2", 0.8, width=1.8)],
            "grey arrow=arrow",
            [rule("pill-arrow", pill="r1c1 r1c2", cells="r1c3 r1c4")],
        ),
        (
            [*ARROW, figure("r5c5", 0.8)],
            "grey arrow=decoration,white circle=counting-circles",
            [rule("counting-circles", cells="r5c5 r1c1")],
        ),
        (
            [figure("r1c1 r1c2", 0.3, BLACK, text=3)],
            "black dot=kropki",
            [rule("black-dot", cells="r1c1 r1c2", ratio=3)],
        ),
        ([text("r1c1 r1c2", "V")], "V=xv", [rule("xv", cells="r1c1 r1c2", total=5)]),
        (
            [figure((1, 1), 0.7, text="12")],
            "corner circle=quadruple",
            [rule("quadruple", cells="r1c1 r1c2 r2c1 r2c2", digits=[1, 2])],
        ),
        ([disc("r1c1"), disc("r2c2")], "grey circle=odd", [rule("odd", cells="r1c1 r2c2")]),
        ([line([(9, 0), (0, 9)])], "green diagonal=diagonal", [rule("diagonal", direction="rising")]),
        ([text((9.5, 0.5), 7)], "outside number=x-sum", [rule("x-sum", side="bottom", line=1, clue=7)]),
        ([cage(ROW, value=12)], "cage=sum", [rule("sum", cells=ROW, total=12)]),
        ([cage(ROW, value=12)], "cage=decoration", []),
    ],
)
def test_a_style_is_read_as_it_is_told(drawings, read_as, rules):
    puzzle = load(link(*drawings), read_as=read_as)
    assert list(puzzle.rules) == rules
    assert (puzzle.ignored, puzzle.styles) == ((), ())


def test_renbans_that_cross_may_be_two_lines_or_one():
    across, down = "r2c1 r2c2 r2c3", "r1c2 r2c2 r3c2"
    apart = AllOf((rule("renban", cells=across), rule("renban", cells=down)))
    puzzle = load(link(line(across), line(down)), read_as="green line=renban")
    assert puzzle.rules == (AnyOf((apart, rule("renban", cells=f"{across} r1c2 r3c2"))),)


def test_a_renban_that_is_crossed_twice_may_be_three_lines_or_one():
    lines = "r2c1 r2c2 r2c3 r2c4", "r1c2 r2c2 r3c2", "r1c3 r2c3 r3c3"
    (choice,) = load(link(*map(line, lines)), read_as="green line=renban").rules
    apart = AllOf(tuple(rule("renban", cells=cells) for cells in lines))
    assert choice == AnyOf((apart, rule("renban", cells=f"{lines[0]} r1c2 r3c2 r1c3 r3c3")))


def test_renbans_that_run_side_by_side_are_two_lines():
    upper, lower = [(0.3, 0.5), (0.3, 2.5)], [(0.7, 0.5), (0.7, 3.5)]
    puzzle = load(link(line(upper), line(lower)), read_as="green line=renban")
    assert puzzle.rules == (rule("renban", cells="r1c1-r1c3"), rule("renban", cells="r1c1-r1c4"))


def test_the_other_styles_stay_ignored():
    puzzle = load(link(line(ROW), disc("r5c5"), cage(ROW, value=12)), read_as="green line=whisper")
    assert [each.kind for each in puzzle.rules] == ["killer", "whisper"]
    assert [style.name for style in puzzle.styles] == ["grey circle"]
    assert puzzle.reading.not_applied == ("1 drawn shape",)


def test_a_whole_puzzle_reading_mixes_with_styles():
    drawings = line(ROW), cage("r5c5", value=2), shade("r9c9", "#A8A8A8")
    puzzle = load(link(*drawings), read_as="green line=whisper,tile-mover")
    assert [each.kind for each in puzzle.rules] == ["tile-mover", "whisper"]
    assert not puzzle.ignored


@pytest.mark.parametrize(
    ("drawings", "read_as", "message"),
    [
        ([line(ROW), disc("r5c5")], "red line=whisper", "this link has 'green line' and 'grey circle'"),
        ([line(ROW)], "green line=thermo", "thermo does not fit 'green line'; these do: .* whisper"),
        ([line(ROW)], "green line=equal sum", "may be region-sum-line or equal-sums"),
        ([line(ROW)], "green line=fortress", "may be maximum or minimum"),
        ([line(ROW)], "green line=wisper", "did you mean 'whisper'"),
        ([line(ROW)], "green line=", "must follow the ="),
        ([line(ROW)], "green line=whisper gapp=4", "did you mean 'gap'"),
        ([line(ROW)], "green line=whisper cells=r5c5", "the drawing gives it"),
        ([line(ROW)], "green line=sum-line", "needs a setting total="),
        ([line(ROW)], "green line=diagonal", "no main diagonal"),
        (FORK, "green line=palindrome", "several branches"),
        ([figure("r1c1", 0.8, text=4)], "white circle=odd", "no use for the label '4'"),
        ([cage(ROW, value="<9")], "cage with text=killer", "'<9' is not a number"),
    ],
)
def test_a_meaning_that_cannot_apply_is_an_error(drawings, read_as, message):
    with pytest.raises(InputError, match=message):
        load(link(*drawings), read_as=read_as)


def test_what_fits_follows_from_a_kind():
    assert fits("outside number", "skyscraper")
    assert fits("cage", "product-cage")
    assert not fits("dot", "whisper")
    assert not fits("line", "anti-knight")


PLUGIN = """
from encoders.model.styles import DrawnAs
from encoders.rules.digits.lines import Whisper

class Murmur(Whisper):
    kind = "murmur"

class Hum(Whisper):
    kind = "hum"
    drawn_as = DrawnAs(on_any_walk=True)
"""


@pytest.fixture
def plugin():
    registry.install_plugin("quiet.py", PLUGIN)
    yield
    registry.use_only_plugins({})


def test_a_line_rule_that_declares_nothing_fits_lines_but_inherits_no_leave_to_fork(plugin):
    assert load(link(line(ROW)), read_as="green line=murmur").rules == (rule("murmur", cells=ROW),)
    with pytest.raises(InputError, match="several branches"):
        load(link(*FORK), read_as="green line=murmur")


def test_a_kind_declares_how_it_forks(plugin):
    assert load(link(*FORK), read_as="green line=hum").rules == (rule("hum", cells=WALK),)


def test_a_colour_puts_a_usual_meaning_first():
    green, blue = legend(load(link(line(ROW), line("r5c1 r5c4", "#0000ff"))))
    assert green.kinds == ("whisper", "renban", "region-sum-line", "palindrome")
    assert blue.kinds[:2] == ("region-sum-line", "whisper")


def test_only_a_parity_line_among_modular_lines_may_fork():
    assert load(link(*FORK), read_as="green line=parity").rules == (rule("modular", cells=WALK, modulus=2),)
    with pytest.raises(InputError, match="several branches"):
        load(link(*FORK), read_as="green line=modular")


@pytest.mark.parametrize("kind", registry.kinds().values(), ids=registry.kinds())
def test_a_kind_declares_real_forms_and_is_usual_only_for_those_that_it_fits(kind):
    assert set(kind.drawn_as.usual) <= forms_of(kind) <= set(get_args(Form))
