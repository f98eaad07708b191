"""Custom rules, ids and lists of clues: from the file, through the workbench, and back to a file."""

from dataclasses import replace
from itertools import product

import pytest

import encoders
from encoders import Cell, InputError, load
from encoders.errors import printable_lines
from encoders.model.shapes import PALETTE, Badge, Label, Line, Outline
from encoders.render.terminal.grid import TextGrid
from encoders.rules.expressions.custom import Custom
from encoders.rules.expressions.drawing import in_palette
from tests.formats.links.shown import as_shown
from tests.support import run

SOLVED = "1243 3421 4132 2314"


def file(*rules, top=""):
    """A 4x4, with each rule's keys given on one line."""
    entries = "".join("\n[[rules]]\n" + rule.replace("; ", "\n") for rule in rules)
    return f"size = 4\n{top}\n{entries}\n"


def custom(require, more=""):
    return f'kind = "custom"; require = "{require}"; {more}'


CAGES = 'kind = "killer"; id = "cages"; clues = [{ cells = "r1c1 r1c2", total = 3 }, "r4c1-r4c3"]'
TILES = 'kind = "tile-mover"; id = "t"; tiles = { r1c1 = 1 }; walls = "r4c4"'
SANDWICH = 'kind = "sandwich"; id = "s"; clues = [{ side = "right", line = 1, clue = 2 }]'
DEFINITIONS = '[definitions]\none = 1\nfew = [1]\n"twice(x)" = "2 * x"'
ONLY_TEXT = 'kind = "custom"; text = "Circles are even."; clues = ["r1c1"]'
FORK = 'clues = [{ cell = "r2c1", arms = ["r1c1 r1c2", "r4c2"], "größe" = [1, [2]] }]'

TRUE_OF_THE_GRID = [
    file(custom("cell == index + 1", 'clues = ["r1c1", "r1c2", "r1c4"]')),
    file(custom("number(cells) == clue", 'clues = [{ side = "bottom", line = 1, clue = 2431 }]')),
    file(custom("cells == clue", 'clues = [{ start = "r2c4", direction = "down-left", clue = [1, 3, 3] }]')),
    file(custom("all(sum(arm) == cell for arm in arms) and größe[1][0] == 2", FORK)),
    file(
        custom("r1c2 == twice(one) and r1c1 in few"),
        top=DEFINITIONS,
    ),
    file(custom("cell == index", 'clues = ["r1c3"]'), top="[definitions]\nindex = 4"),
    file(custom("cell == clue", 'clues = ["r1c3"]'), top="[definitions]\nclue = 4"),
    file(custom("houses[size][0] == 1"), top='[definitions]\nhouses = "rows + columns"\nsize = 0'),
    file(CAGES, custom("cages.clues[0].clue == r2c1 and len(cages.cells) == 5")),
    file(custom("cell < 3", 'clues = "cages"'), CAGES),
    file('kind = "renban"; clues = "cages"', CAGES),
    file(SANDWICH, 'kind = "skyscraper"; clues = "s"'),
    file('kind = "givens"; id = "g"; digits = { r1c2 = 2 }', custom("g.clues[0].clue == r4c1")),
    file(f'kind = "custom"; id = "fork"; {FORK}', custom("sum(arms[0]) == 2 + größe[0]", 'clues = "fork"')),
    file(
        'kind = "custom"; id = "a"; clues = [{ cells = "r1c1", limit = 2 }]',
        'kind = "custom"; id = "b"; clues = "a"',
        custom("cell < limit", 'clues = "b"'),
    ),
    file('kind = "custom"; shape = "arrow"; clues = [{ cells = "r2c2", arm = "r3c3" }]', custom("r1c1 == 1")),
    file('kind = "any-of"\n[[rules.rules]]\n' + CAGES + "\n[[rules.rules]]\n" + custom("r1c1 == 4")),
]


@pytest.mark.parametrize("text", TRUE_OF_THE_GRID)
def test_a_file_means_what_it_says_and_survives_writing(text):
    puzzle = load(text)
    assert encoders.grade(puzzle, SOLVED).verdict == "right"
    assert 0 < encoders.count(puzzle).count < 288
    for form in ("toml", "json"):
        assert load(encoders.convert(puzzle, form).text) == puzzle


def test_a_list_of_clues_is_one_choice():
    choices = 'kind = "any-of"\n[[rules.rules]]\nkind = "odd"; clues = ["r1c1", "r1c2"]'
    assert encoders.grade(file(choices), SOLVED).verdict == "wrong"


def test_successive_rules_of_one_kind_are_written_as_one_entry():
    thermos = ['kind = "thermo"; cells = ["r1c1", "r1c2"]', 'kind = "thermo"; cells = "r2c1-r2c2"']
    text = encoders.convert(file(*thermos), "toml").text
    assert text.endswith('kind = "thermo"\nclues = ["r1c1 r1c2", "r2c1 r2c2"]\n')


def test_tiles_and_walls_can_be_drawn():
    drawn = load(file('kind = "tile-mover"; tiles = "1... .... .... ...#"; id = "t"'))
    assert drawn == load(file(TILES))
    assert load(file(TILES.replace('"r4c4"', '".... .... .... ...#"'))) == drawn
    assert encoders.check(file(TILES, custom("t.clues[0].clue != 1"))).verdict == "none"


def test_chaos_regions_are_read_as_region_unless_the_file_has_that_name():
    chaos = 'regions = "deduced"\n'
    assert encoders.check(file(custom("len(region(r1c1)) == 3"), top=chaos)).verdict == "none"
    assert encoders.solve(file(custom("r1c1 == region"), top=chaos + "[definitions]\nregion = 2")).solution


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (file(CAGES, CAGES), "two rules have the id 'cages'"),
        (
            file(CAGES, top="[definitions]\ncages = 1"),
            "name of a definition and of a rule's id",
        ),
        (file('kind = "shading"', top="[definitions]\nshaded = 1"), "name of a layer and of a definition"),
        (file(CAGES.replace("cages", "r1c1")), "is the name of a cell"),
        (file(CAGES.replace("cages", "my cages")), "cannot be a rule's id"),
        (file(top='[definitions]\nunused = "nothing + 1"'), "in the definition of unused: unknown name"),
        (file(top='[definitions]\ngivens = "1"'), r"move it above \[definitions\]"),
        (file(top="[definitions]\nhouses = false"), "'houses' looks like a key of the puzzle"),
        (file(top="[definitions]\nBoxes = false"), "'Boxes' looks like a key of the puzzle"),
        (file(top='[definitions]\ndigits = "0-4"'), "'digits' looks like a key of the puzzle"),
        ("[definitions]\nsize = 6", "'size' looks like a key of the puzzle"),
        (
            file(custom("sum(cells) == 3", 'clues = ["r4c3 r4c4"]'), top='[definitions]\ncells = "[r1c1]"'),
            "'cells' comes from each clue",
        ),
        (
            file(
                'kind = "unknown"; name = "clue"; values = "1-4"',
                custom("cell == clue", 'clues = [{ cells = "r1c1", clue = 2 }]'),
            ),
            "'clue' comes from each clue",
        ),
        (file(custom("cell > 1", 'clues = "r1c1"')), "square brackets"),
        (file(custom("cell > 1", 'id = "a"; clues = "a"')), "takes its clues from itself"),
        (file('kind = "renban"; id = "a"; clues = "a"'), "takes its clues from itself"),
        (file('kind = "anti-king"; id = "a"', custom("1 > 2", 'clues = "a"')), "has no clues"),
        (
            file(custom("cell > clue", 'name = "big"; clues = "cages"'), CAGES),
            "'big' at r4c1 .*'clue'",
        ),
        (file(custom("cell > 1", 'clues = [{ side = "top", line = 5 }]')), "has no line 5"),
        (file(custom("cell > 1", 'clues = [{ side = "top" }]')), "a side and a line"),
        (file(custom("cell > 1", 'clues = [{ cells = "r1c1", other = "r9c9" }]')), "r9c9 is off"),
        (file(custom("r1c1 > 1", 'colour = "gren"')), "did you mean 'green'"),
        (file(custom("cell > total", 'clues = [{ cells = "r1c1", totl = 2 }]')), "did you mean 'totl'"),
        (file(top='[definitions]\nvalue(c) = "c"'), "put a heading that has brackets in quotes"),
        (file('kind = "custom"; require = r1c1 == 1'), "expressions in quotes"),
        (file('kind = "thermo"; clues = [r1c1]'), "expressions in quotes"),
        (file(custom("r1c1 == 1\nand r1c2 == 2")), "several lines goes between"),
        (file("kind = \u201cloop\u201d"), "straight quotes"),
        (file('kind = "custom"; text = "Words alone."'), "does nothing"),
        (file('kind = "thermo"; clues = []'), "expected a list"),
        (file('kind = "thermo"; cells = "r1c1 r1c2"; clues = ["r2c1 r2c2"]'), "into the clues"),
        (file('kind = "xv"; clues = ["r1c1 r1c2"]'), "clue 1: 'total' is missing"),
        (file('kind = "kropki"'), "did you mean 'white-dot', 'black-dot' or"),
    ],
)
def test_a_mistake_is_named_when_the_file_is_read(text, complaint):
    with pytest.raises(InputError, match=complaint):
        load(text)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (
            file(custom("cell > 1", 'name = "big"; clues = ["r1c1", { cells = "r2c2", totl = 5 }]')),
            "'big' at r2c2: no expression reads the key 'totl'; a clue's number goes under 'clue'",
        ),
        (
            file(custom("cell > total", 'clues = [{ cells = "r1c1", total = 1, totl = 2 }]')),
            "no expression reads the key 'totl'",
        ),
        (
            file('kind = "custom"; id = "a"; shape = "cage"; clues = [{ cells = "r1c1", clu = 5 }]'),
            "at r1c1: no expression reads the key 'clu'; did you mean 'clue'",
        ),
        (
            file('kind = "any-of"\n[[rules.rules]]\n' + custom("sum(arms[0]) > 1", FORK)),
            "no expression reads the key 'größe'",
        ),
        (file(custom("all(c > 9 for c in rows[4]) and rows[3][0] > 1")), "lists count from 0"),
        (file(custom("r1c1 == 1 or 2")), "write x in [1, 2]"),
        (file(custom("r1c2 > 1 or r1c1 != 1 and 2 and 3")), "x not in [1, 2]"),
        (file(custom("low"), top='[definitions]\nlow = "r1c1 == (1 or 2)"'), "in the definition of low"),
    ],
)
def test_a_likely_slip_gets_a_warning(text, doubt):
    [warning] = encoders.check(text).warnings
    assert doubt in warning


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("r1c1-r1c2 == 1", 0),
        ("sum([+(r1c1 - r1c2)]) == 1", 0),
        ("max([r1c1 - r1c2, 0]) == 1", 0),
        ("max([r1c1-r1c2, 0]) == 1", 1),
        ("sum([r1c1 - r1c2]) == 1", 1),
        ("sum([0] + [r1c1-r1c2]) == 1", 1),
    ],
)
def test_what_may_be_a_difference_is_one(text, warnings):
    assert encoders.count(file(custom(text))).count == 72
    assert len(encoders.check(file(custom(text))).warnings) == warnings


@pytest.mark.parametrize("text", ["r1c1 == 1 or r1c2", "r1c1 == 1 or True", "abs(r1c1-r1c4) == 1"])
def test_what_only_looks_like_a_slip_gets_none(text):
    assert not encoders.check(file(custom(text))).warnings


def test_every_css_colour_is_accepted():
    names = pytest.importorskip("matplotlib.colors").CSS4_COLORS
    assert {in_palette(name) for name in names} == set(PALETTE) - {"ink"}


@pytest.mark.parametrize(
    ("written", "drawn"),
    [
        ("gold", "yellow"),
        ("Light Sky-Blue", "blue"),
        ("#FF0000", "red"),
        ("#008000", "green"),
        ("#808488", "grey"),
        *((name, name) for name in PALETTE),
        *((code, name) for name, code in PALETTE.items()),
    ],
)
def test_a_colour_is_drawn_as_its_like_in_the_palette(written, drawn):
    assert in_palette(written) == drawn


@pytest.mark.slow
def test_the_command_line_keeps_the_line_and_its_carets():
    done = run("check", "-", stdin=file(custom("r1c1  ==  totl", 'name = "a\\u001b[2J\\nb"')))
    heading, line, carets = done.stderr.splitlines()
    assert heading.startswith("error: line 6: rule 1: the rule 'a\\x1b[2J\\nb': unknown name 'totl'")
    assert (done.returncode, line, carets) == (2, "    r1c1  ==  totl", "              ^^^^")
    assert printable_lines("a\n    \x1b[2J\n    ^") == ["a \\x1b[2J ^"]


def names(clues):
    return [clue.name for clue in clues]


def test_why_names_one_custom_clue_and_keeps_its_index():
    steps = custom("cell == 2 * index + 1", 'name = "step"; clues = ["r1c1", "r2c3", "r4c4"]')
    result = encoders.why(file(steps))
    assert names(result.clash) == ["the step at r4c4"]
    assert "the rest can hold" in result.lines()[0]


DOTS = 'kind = "custom"; id = "dots"; name = "dot"; clues = ["r1c1", "r1c2", "r3c3"]'


def test_why_blames_the_marks_that_a_clash_reads():
    result = encoders.why(file(DOTS, custom("alike(dots.cells)", 'name = "twins"')))
    assert names(result.clash) == ["the dot at r1c1", "the dot at r1c2", "the rule twins"]


ALMOST = 'givens = "..43 3421 4132 2314"'
TWO_WAYS = 'givens = ".2.4 .4.2 2143 4321"'
"""Its two solutions have a 1 or a 3 at r1c1."""


@pytest.mark.parametrize(
    ("rules", "needless"),
    [
        ([DOTS, custom("increasing(dots.cells[:2])")], ["the dot at r3c3"]),
        ([custom("cell == index + 1", 'name = "n"; clues = ["r1c1", "r1c2"]')], ["the n at r1c2"]),
        ([custom("cell == index + 1", 'name = "n"; clues = ["r3c2", "r1c2", "r1c3"]')], []),
        (['kind = "custom"; id = "a"; clues = ["r1c1 r1c2"]', 'kind = "thermo"; clues = "a"'], []),
    ],
)
def test_redundant_agrees_with_deleting_a_clue_by_hand(rules, needless):
    result = encoders.redundant(file(*rules, top=TWO_WAYS), minimize=True)
    assert [name for name in names(result.needless) if "given" not in name] == needless
    assert encoders.check(encoders.convert(result.minimized, "toml").text).verdict == "unique"


def test_a_link_carries_the_text_and_its_clues_never_pass_for_complete():
    text = file(custom("r1c1 < r1c2", 'text = "The first row begins by rising."'), top=f'givens = "{SOLVED}"')
    read_back = load(as_shown(encoders.convert(text, "fpuzzles").text))
    assert "The first row begins by rising." in read_back.rules_text
    assert read_back.reading.not_applied == ("1 unstated rule (custom)",)


def test_iss_refuses_a_custom_rule_by_name():
    with pytest.raises(InputError, match="rising"):
        encoders.convert(file(custom("r1c1 < r1c2", 'name = "rising"')), "iss")


PAIR = (Cell(1, 1), Cell(1, 2))


@pytest.mark.parametrize(
    ("shape", "drawn", "in_text"),
    [
        ("line", Line(PAIR, label="7"), "⁷.→"),
        ("cage", Outline(PAIR, "7"), "⁷.ᵃ"),
        ("circle", Label(PAIR[0], "7"), "⁷.○"),
        ("square", Badge(PAIR[:1], "", "square", 0.78), "⁷.□"),
        ("dot", Badge(PAIR, "7", "circle", 0.38), "⁷.•→"),
        ("arrow", Line(PAIR, "grey", 0.05, "circle", "arrow", "7"), "⁷.○→"),
        ("outside", Badge((Cell(1, 0),), "7", size=0.45), "⁷.»→"),
    ],
)
def test_each_shape_shows_its_number(shape, drawn, in_text):
    puzzle = load(file(f'kind = "custom"; shape = "{shape}"; clues = [{{ cells = "r1c1 r1c2", clue = 7 }}]'))
    assert drawn in puzzle.shapes()
    assert in_text in TextGrid(puzzle).draw()[1]


SHADED = file('kind = "shading"', custom("sum(shaded(c) for c in cells) == cell", 'clues = ["r1c1-r1c4"]'))


@pytest.mark.parametrize("text", [TRUE_OF_THE_GRID[0], SHADED], ids=["digits", "a layer"])
@pytest.mark.parametrize("verdict", ["passed", "too tight", "too loose"])
def test_the_audit_of_a_file_finds_planted_faults(monkeypatch, text, verdict):
    encode = Custom.encode

    def planted(self, encoder, board):
        if verdict == "too loose":
            return
        encode(self, encoder, board)
        if verdict == "too tight":
            encoder.clause([-board.has(Cell(2, 2), 3)])

    monkeypatch.setattr(Custom, "encode", planted)
    assert encoders.audit(text, samples=60).verdict == verdict


def test_a_certificate_holds_definitions_and_ids(tmp_path):
    text = file(CAGES, custom("cell < most", 'clues = "cages"'), top=f"{ALMOST}\n[definitions]\nmost = 3")
    assert encoders.prove(text, tmp_path / "proof").verdict == "unique"
    assert encoders.verify(tmp_path / "proof").status == 0
    assert load(tmp_path / "proof/puzzle.toml") == load(text)


@pytest.mark.parametrize(
    ("name", "kinds"),
    [("Fortress", ["maximum", "minimum"]), ("renban lines", ["renban"]), ("German whispers", ["whisper"])],
)
def test_everyday_names_lead_to_kinds(name, kinds):
    assert [info.kind for info in encoders.describe_rules(name)] == kinds


@pytest.mark.parametrize("backend", ["sat", "z3"])
@pytest.mark.parametrize(("factor", "divisor"), [(1, 7), (-3, 11), (5, 1)])
def test_the_remainder_of_a_long_number(backend, factor, divisor):
    rule = custom(f"({factor} * number(grid) + 2) % {divisor} == 0")
    text = file(rule, top='digits = "1-4"\nhouses = false').replace("size = 4", "size = [1, 4]")
    numbers = [int("".join(digits)) for digits in product("1234", repeat=4)]
    expected = sum(1 for each in numbers if (factor * each + 2) % divisor == 0)
    assert encoders.count(text, limit=1000, backend=backend).count == expected


def test_loops_with_too_many_rounds_are_refused_before_the_first():
    rule = custom("all(a + [] > 0 for a in range(999) for b in range(999) for c in range(999))")
    with pytest.raises(encoders.InputError, match="too large"):  # And not for adding a list to a number.
        encoders.check(file(rule))


def test_the_remainder_of_a_huge_power_in_arithmetic():
    text = file(custom("r1c1 ** 40 % 3 == 0"), top='givens = ".... .... .... 1234"')
    assert encoders.count(text, backend="z3", encoding="int").count == 3


@pytest.mark.parametrize("unread_id", ["", '; id = "circles"'])
def test_a_text_that_nothing_requires_is_not_applied(unread_id):
    puzzle = encoders.load(file(ONLY_TEXT + unread_id))
    for same in (puzzle, replace(puzzle, title="a copy"), encoders.convert(puzzle).text):
        assert encoders.check(same).ignored == ("1 text-only rule (Circles are even.)",)
    with pytest.raises(encoders.InputError, match="were not applied"):
        encoders.check(puzzle, strict=True)
    assert not replace(puzzle, rules=[replace(puzzle.rules[0], require="cell % 2 == 0")]).ignored


@pytest.mark.parametrize(
    "reader",
    [
        custom("cell % 2 == 0", 'clues = "circles"'),
        custom("r1c1 in circles.cells"),
        'kind = "even"; clues = "circles"',
    ],
)
def test_a_text_is_applied_by_the_rule_that_reads_its_id(reader):
    result = encoders.check(file(ONLY_TEXT + '; id = "circles"', reader), strict=True)
    assert (result.ignored, result.warnings) == ((), ())


def test_an_everyday_name_is_a_kind_with_its_settings_unless_it_is_vague():
    text = 'size = 9\n[[rules]]\nkind = "{}"\ncells = "r1c1 r1c2"\n'
    dutch = encoders.rule("whisper", cells="r1c1 r1c2", gap=4)
    assert load(text.format("Dutch whispers")).rules == (dutch,)
    assert encoders.rule("dutch whisper", cells="r1c1 r1c2") == dutch
    with pytest.raises(encoders.InputError, match="did you mean 'greater-than'"):
        load(text.format("less than"))
