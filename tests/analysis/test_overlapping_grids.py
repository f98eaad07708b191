"""Every question, asked of grids that overlap."""

from itertools import chain

import pytest

import encoders
from encoders import InputError, Layout, Puzzle, load
from encoders.analysis.datasets.prompt import prompt_of
from encoders.formats.collections.answer_grids import final_grid

EMPTY_TWINS = 'digits = "1-4"\ngrids = ["r1c1", "r3c3"]\n'
TWINS = f'{EMPTY_TWINS}givens = """\n. 2 . 1\n. . . .\n. . . . 3 .\n. . . . 2 .\n. . . .\n. 3 . .\n"""\n'
SAMURAI = 'grids = ["r1c1", "r1c13", "r7c7", "r13c1", "r13c13"]\n'


def as_text(solution, hole):
    return "\n".join(" ".join(str(digit or hole) for digit in row) for row in solution.grid)


@pytest.mark.parametrize("backend", ["sat", "z3"])
def test_twins_that_share_a_box_have_the_count_that_follows_from_one_grid(backend):
    one_box_given = f"{EMPTY_TWINS}givens = {{ r3c3 = 1, r3c4 = 2, r4c3 = 3, r4c4 = 4 }}"
    assert encoders.count(one_box_given, backend=backend).count == (288 // 24) ** 2


def test_twins_get_a_certificate_a_path_and_nulls_for_their_holes(tmp_path):
    [solution] = encoders.check(TWINS).solutions
    assert solution.to_json()["grid"][0][4:] == [None, None]
    assert encoders.prove(TWINS, tmp_path / "proof").verdict == "unique"
    assert encoders.verify(tmp_path / "proof").status == 0
    path = encoders.steps(TWINS)
    assert all(solution[cell] == digit for step in path.steps for cell, digit in step.places.items())
    assert sum(len(step.places) for step in path.steps) == 28 - 5
    assert encoders.candidates(TWINS).to_json()["candidates"][5][:2] == [None, None]
    assert encoders.grade(TWINS, as_text(solution, " ")).verdict == "right"


@pytest.mark.parametrize("form", ["toml", "json"])
def test_a_file_keeps_its_grids(form):
    assert load(encoders.convert(TWINS, form).text) == load(TWINS)


def test_innies_are_not_added_up_across_rows_that_overlap():
    """Rows of the two grids share cells, so together they do not total a multiple of 10."""
    solution = encoders.solve(TWINS).solution
    pairs = [row[start : start + 2] for row in solution.layout.rows for start in (0, 2)]
    cages = [encoders.rule("killer", cells=pair, total=sum(solution.digits(pair))) for pair in set(pairs)]
    counts = {encoders.count(Puzzle(solution.layout, cages), presolve=on).count for on in (True, False)}
    assert len(counts) == 1
    assert 0 not in counts


def test_a_hole_takes_no_given_and_no_clue():
    with pytest.raises(InputError, match="r1c5 is in none of the grids"):
        load(f"{EMPTY_TWINS}givens = {{ r1c5 = 1 }}")
    with pytest.raises(InputError, match="r2c5 is in none of the grids"):
        load(f'{EMPTY_TWINS}[[rules]]\nkind = "thermo"\ncells = "r2c4 r2c5"')


@pytest.mark.parametrize("hole", [".", " "])
def test_a_text_with_the_gaps_of_a_samurai_is_read_as_one_and_says_so(hole):
    solution = encoders.solve(SAMURAI).solution
    result = encoders.check(as_text(solution, hole))
    assert result.solutions[0].grid == solution.grid
    assert "samurai" in result.puzzle.warnings[0]


def test_rows_as_short_as_a_samurais_make_one_however_few_the_givens():
    layout = load(SAMURAI).layout
    rows = ["".join("." for place in row if place in layout) for row in layout.places]
    assert load("\n".join(["1........" * 2, *rows[1:]])).layout == layout


def test_three_grids_on_a_diagonal_are_no_samurai():
    three = encoders.solve('grids = ["r1c1", "r7c7", "r13c13"]').solution
    with pytest.raises(InputError, match="grids ="):
        load(as_text(three, "."))


def test_a_file_with_a_samurais_givens_must_state_its_layout():
    givens = f'givens = """\n{as_text(encoders.solve(SAMURAI).solution, ".")}"""'
    with pytest.raises(InputError, match="grids ="):
        load(givens)
    assert load(f"size = 21\n{givens}").layout == Layout(21)


def test_another_large_text_of_small_digits_is_refused():
    butterfly = encoders.solve('grids = ["r1c1", "r1c4", "r4c1", "r4c4"]').solution
    with pytest.raises(InputError, match="grids ="):
        load(as_text(butterfly, "."))
    assert load("1" + "." * 143).layout == Layout(12)


def test_a_prompt_shows_the_holes_and_an_answer_is_read_with_or_without_them():
    solution = encoders.solve(TWINS).solution
    assert ". 2 . 1 # #" in prompt_of(load(TWINS))
    for hole in "#. ":
        assert final_grid(f"Step 1 done. Here:\n{as_text(solution, hole)}", solution.layout) == solution.grid
    assert final_grid(as_text(solution, "#")[:-2], solution.layout) is None


@pytest.mark.parametrize("symmetry", ["half-turn", "diagonal"])
def test_twins_can_be_generated(symmetry):
    made = encoders.generate(draft=EMPTY_TWINS, symmetry=symmetry, seed=1).puzzle
    assert encoders.check(made).verdict == "unique"
    assert made.layout.holes.isdisjoint(chain(*(rule.digits for rule in made.rules)))


@pytest.mark.parametrize(
    ("style", "clue"),
    [
        ("outside number in a circle", encoders.rule("x-sum", side="right", line=1, clue=10)),
        ("outside arrow", encoders.rule("little-killer", start="r2c4", direction="down-left", total=6)),
    ],
)
def test_a_clue_that_is_drawn_in_a_hole_is_read_from_a_link(style, clue):
    link = encoders.convert(Puzzle(load(EMPTY_TWINS).layout, [clue]), "penpa").text
    assert load(link, read_as=f"{style}={clue.kind}").rules == (clue,)
