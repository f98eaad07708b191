"""A rule with on = "values" means of the values what its kind's own plain check means of digits."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from encoders import Example, InputError, Layout, Puzzle, check, convert, count, load, prove, rule, verify
from encoders.analysis.audit import brute_force
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.formats.native.puzzle_writer import write_toml
from encoders.model.fields import cells_in
from encoders.model.solution import Solution, in_rows
from encoders.rules.digits.lines import Thermo
from encoders.rules.expressions.on_values import reads_values, takes_values
from encoders.rules.in_prose import paragraphs
from encoders.rules.registry import kinds
from tests.formats.links.shown import as_shown
from tests.support import every_backend, sweep

KINDS = [name for name, kind in kinds().items() if takes_values(kind)]
CLOSED = "r1c1 r1c2 r2c2 r2c1 r1c1"
COLUMNS = Layout(2, 3, digits=range(1, 5), boxes=Layout(2, 3).columns)
MORE_EXAMPLES = {
    "arrow": [Example(cells="r1c1 r1c2")],
    "between": [Example(cells="r1c1 r1c2")],
    "equal-sums": [Example(groups=["r1c1 r1c2", "r2c1", "r2c2 r2c3"])],
    "killer": [Example(cells="r1c1 r2c2", total=0), Example(cells="r1c1 r2c2", total=-1)],
    "modular": [Example(cells=CLOSED, modulus=2), Example(cells="r1c1 r1c2 r2c2 r2c3 r1c1")],
    "nabner": [Example(Layout(6), cells="r1c1 r1c2 r2c2 r1c1")],
    "pill-arrow": [Example(pill="r1c1", cells="r1c2 r2c2"), Example(pill="r1c1 r1c2", cells="r2c1-r2c4")],
    "region-sum-line": [
        Example(COLUMNS, cells=CLOSED),
        Example(COLUMNS, cells="r1c1 r1c2 r2c1", pooled=True),
        Example(COLUMNS, cells="r1c1 r1c2 r2c1"),
    ],
    "sum": [Example(cells="r1c1 r1c2 r1c1", total=5)],
    "thermo": [Example(cells=CLOSED, slow=True)],
    "whisper": [Example(cells=CLOSED, gap=1)],
    "zipper": [Example(cells="r1c1 r1c2"), Example(cells="r1c1-r1c4 r2c4")],
}
VALUES = {
    "c": lambda digit, is_marked: digit,
    "2 * c if marked(c) else c": lambda digit, is_marked: 2 * digit if is_marked else digit,
    "-c if marked(c) else c - 1": lambda digit, is_marked: -digit if is_marked else digit - 1,
}


def expected(plain, digits, values):
    """The kind's own check on a grid of the values, but for where that check relies on having digits."""
    if plain.kind == "killer":
        no_repeats = len(set(digits.digits(plain.cells))) == len(plain.cells)
        return no_repeats and plain.total in (None, sum(values.digits(plain.cells)))
    if plain.kind == "black-dot":
        a, b = values.digits(plain.cells)
        return a == plain.ratio * b or b == plain.ratio * a
    if plain.kind == "negative-kropki":
        pairs = list(map(values.digits, values.layout.edges()))
        has_ratio = any(a == n * b or b == n * a for a, b in pairs for n in plain.ratios)
        return not has_ratio and replace(plain, ratios=()).holds(values)
    if plain.kind == "pill-arrow" and len(plain.pill) > 1 and min(values.digits(plain.pill)) < 0:
        return False
    return plain.holds(values)


def small_layout(example, plain):
    """Without houses, which could hide a fault. A rule on all neighbours needs very few to hold at times."""
    if any(cells_in(plain)) or plain.cells_concerned(example.layout):
        return replace(example.layout, houses=False)
    return Layout(2, digits=example.layout.digits, houses=False)


@pytest.mark.parametrize("kind", sweep(KINDS, quick=["arrow", "killer", "renban", "white-dot"]))
def test_the_check_and_the_formula_agree_with_the_kind(kind):
    random, answers = Random(0), set()
    for example in [*kinds()[kind].examples, *MORE_EXAMPLES.get(kind, [])]:
        plain = rule(kind, **example.fields)
        layout = small_layout(example, plain)
        rules = [rule("shading", name="marked"), rule(kind, on="values", **example.fields)]
        for text, value in VALUES.items():
            puzzle = Puzzle(layout, rules, definitions={"value(c)": text})
            cases = {True: [], False: []}
            for _ in range(60):
                digits = {cell: random.choice(layout.digits) for cell in layout.cells}
                marked = tuple(cell for cell in layout.cells if random.random() < 0.4)
                grid = Solution(layout, in_rows(layout, digits)).with_layer("marked", marked)
                values = {cell: value(digit, cell in marked) for cell, digit in digits.items()}
                on_values = Solution(layout, in_rows(layout, values))
                answer = plain.holds(grid) if text == "c" else expected(plain, grid, on_values)
                cases[answer].append(grid)
            assert_agrees(puzzle, cases, Settings(), most=12)
            answers |= {answer for answer, grids in cases.items() if grids}
    assert_agrees(puzzle, cases, Settings(backend="z3", encoding="int"), most=2)
    assert answers == {True, False}


def assert_agrees(puzzle, cases, settings, most):
    with Query(puzzle, settings, settings.start_clock()).oracle(["marked"]) as oracle:
        for answer, grids in cases.items():
            for grid in grids[:most]:
                assert puzzle.bound_rules[-1].holds(grid) == answer, (puzzle, grid)
                assert oracle.admits(oracle.compiled.answer(grid)) == answer, (puzzle, grid)


def brute_count(test):
    return sum(1 for grid in brute_force.all_grids(Layout(4)) if test(grid.grid))


def file(rules, definitions='"value(c)" = "2 * c"'):
    return load(f"size = 4\nrules = [{rules}]\n[definitions]\n{definitions}\n")


@every_backend
def test_presolve_does_not_take_a_total_of_values_for_one_of_digits(options):
    puzzle = file('{ kind = "killer", on = "values", clues = [{ cells = "r1c1 r1c2", total = 14 }] }')
    assert count(puzzle, **options).count == brute_count(lambda grid: grid[0][0] + grid[0][1] == 7) == 48


@pytest.mark.parametrize("dot_on", ["digits", "values"])
@pytest.mark.parametrize("negative_on", ["digits", "values"])
def test_a_mark_lifts_a_negative_rule_whatever_each_reads(dot_on, negative_on):
    layout = Layout(1, 3, digits=range(1, 5))
    mark = rule("xv", on=dot_on, cells="r1c1 r1c2", total=5)
    negative = rule("negative-xv", on=negative_on, totals=[5])
    assert count(Puzzle(layout, [mark, negative], definitions={"value(c)": "c"})).count == 8


def test_a_file_that_hides_built_in_names_does_not_change_the_rule():
    cage = '{ kind = "killer", on = "values", cells = "r1c1 r1c2", total = 14 }'
    hiding = """
        "sum(xs)" = "2 * xs[0]"
        "distinct(sum)" = "sum"
        values = "0"
        total = "1"
        "value(c)" = "distinct(sum([c])) + values"
    """
    assert count(file(cage, hiding)).count == 48


def test_an_unknown_for_each_cell_can_be_the_value():
    rules = [rule("unknown", name="value", values=[7, 8], per="cell"), rule("odd", on="values", cells="r1c1")]
    assert count(Puzzle(Layout(1, 2), rules), over=["value"]).count == 2 * 2


@pytest.mark.parametrize("kind", sweep(KINDS, quick=["arrow"]))
def test_it_survives_the_file_and_another_process_and_no_other_format_drops_it(kind):
    for example in kinds()[kind].examples:
        one = rule(kind, on="values", **example.fields)
        puzzle = Puzzle(example.layout, [one, one], definitions={"value(c)": "2 * c"})
        assert load(write_toml(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
        assert one != rule(kind, **example.fields) == rule(kind, on="digits", **example.fields)
    first = rule(kind, on="values", **kinds()[kind].examples[0].fields)
    puzzle = replace(puzzle, layout=Layout(9), rules=[first])
    with pytest.raises(InputError, match=f"{kind} on values"):
        convert(puzzle, "iss")
    link = convert(puzzle, "fpuzzles").text
    assert load(link).rules == puzzle.rules
    from_link = load(as_shown(link))
    assert not from_link.rules
    assert f"{kind} on values" in str(from_link.ignored)
    assert "value in place of its digit" in from_link.rules_text


def test_a_link_does_not_state_a_negative_rule_whose_marks_it_only_draws():
    puzzle = file('{ kind = "white-dot", on = "values", cells = "r1c1 r1c2" }, { kind = "negative-kropki" }')
    with pytest.raises(InputError, match="negative-kropki"):
        convert(puzzle, "fpuzzles")


def test_a_certificate_holds_it(tmp_path):
    rules = [rule("givens", digits={"r1c1": 1}), rule("even", on="values", cells="r1c1")]
    puzzle = Puzzle(Layout(2), rules, definitions={"value(c)": "2 * c"})
    assert check(puzzle).verdict == prove(puzzle, tmp_path / "proof").verdict == "unique"
    assert verify(tmp_path / "proof").status == 0


@pytest.mark.parametrize(
    ("rules", "definitions", "complaint"),
    [
        ('{ kind = "anti-knight", on = "values" }', '"value(c)" = "c"', "anti-knight cannot read values"),
        ('{ kind = "custom", on = "values", require = "1" }', '"value(c)" = "c"', "custom cannot read"),
        ('{ kind = "odd", on = "value", cells = "r1c1" }', '"value(c)" = "c"', "did you mean 'values'"),
        ('{ kind = "odd", on = "values", cells = "r1c1" }', "", r"value\(c\) is not defined"),
        ('{ kind = "odd", on = "values", cells = "r1c1" }', '"value(a, b)" = "a"', "takes 2 arguments"),
        ('{ kind = "odd", clues = [{ cells = "r1c1", on = "values" }] }', '"value(c)" = "c"', "key 'on'"),
        ('{ kind = "xv", on = "values", cells = "r1c1 r3c3", total = 5 }', '"value(c)" = "c"', "neighbours"),
    ],
)
def test_mistakes(rules, definitions, complaint):
    with pytest.raises(InputError, match=complaint):
        file(rules, definitions)


def test_a_subclass_does_not_inherit_the_expression():
    class Falling(Thermo):
        kind = "falling"

    with pytest.raises(InputError, match="falling cannot read values"):
        reads_values(Falling, "values")


def test_the_prose_says_which_clues_read_values_and_what_those_are():
    on_values = '{ kind = "thermo", on = "values", cells = "r1c1 r1c2" }'
    assert "For this rule, take each cell's value" in paragraphs(file(on_values))["Thermo"]
    mixed = paragraphs(file(f'{on_values}, {{ kind = "thermo", cells = "r3c1 r3c2" }}'))["Thermo"]
    assert "For the thermo at r1c1 r1c2" in mixed
    assert "The value of a cell c is: 2 * c." in mixed


def test_values_that_no_rule_reads_get_a_warning():
    text = 'size = 4\n[[rules]]\nkind = "doublers"\n[[rules]]\nkind = "thermo"\ncells = "r1c1 r1c2"\n'
    [warning] = load(text).warnings
    assert warning.endswith('on = "values" for thermo?')
    assert load(text + 'on = "values"').warnings == ()
    assert load(text + '[[rules]]\nkind = "custom"\nrequire = "value(r1c1) > 1"').warnings == ()


def test_a_clue_may_repeat_on_but_not_contradict_it():
    entry = '{{ kind = "thermo", on = "values", clues = [{{ cells = "r1c1 r1c2"{} }}, "r2c1 r2c2"] }}'
    assert file(entry.format(', on = "values"')) == file(entry.format(""))
    with pytest.raises(InputError, match="needs a rule of its own"):
        file(entry.format(', on = "digits"'))
