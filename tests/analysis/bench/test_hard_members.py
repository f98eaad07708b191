from dataclasses import replace
from random import Random

import pytest

from encoders import InputError, encode, family, load, solve
from encoders.analysis.bench.families import known_answer
from encoders.analysis.bench.hard_members import (
    HARDNESS,
    RECIPES,
    crowded_tiles,
    decoy_arrows,
    lone_arrow,
    miscoloured_tile,
)
from encoders.analysis.random_grid import shuffled_pattern
from encoders.model.puzzle import Puzzle
from encoders.rules.box_path.planning import comb_grid
from encoders.rules.box_path.rule import BoxPath
from encoders.rules.digits.givens import Givens


def with_grid(puzzle, solution):
    givens = Givens({cell: solution[cell] for cell in solution.layout.cells})
    return replace(puzzle, rules=[*puzzle.rules, givens])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("size", [6, 8])
def test_small_members_have_the_answer_that_they_were_built_for(size, seed):
    assert solve(crowded_tiles(size, Random(seed))).verdict == "solved"
    assert solve(decoy_arrows(size, 0.3, Random(seed))).verdict == "solved"
    assert solve(miscoloured_tile(size, Random(seed))).verdict == "none"
    assert solve(lone_arrow(size, seed, Random(seed))).verdict == "none"


def test_no_tile_4_is_left_out_for_being_shut_in():
    for seed in range(300):
        assert len(miscoloured_tile(8, Random(seed)).rules[0].tiles) == 8


def test_crowded_tiles_can_be_played_on_the_planted_grid():
    puzzle = crowded_tiles(10, Random(0))
    assert len(puzzle.rules[0].tiles) > 45
    assert solve(with_grid(puzzle, shuffled_pattern(10, Random(0)))).verdict == "solved"


@pytest.mark.parametrize("size", [4, 6, 16, 24])
def test_a_comb_grid_is_a_sudoku_whose_paths_need_no_arrow(size):
    grid = comb_grid(size, Random(size))
    layout = grid.layout
    for house in (*layout.rows, *layout.columns, *layout.boxes):
        assert sorted(grid.digits(house)) == list(layout.digits)
    assert BoxPath().holds(grid)


@pytest.mark.parametrize("hardness", HARDNESS)
def test_unsatisfiable_members_meet_the_premises_of_their_argument(hardness):
    member = family("tile-mover", hardness=hardness, seed=hardness, satisfiable=False)
    tiles = member.rules[0].tiles
    assert list(tiles.values()) == [4] * member.layout.height
    assert sum(start.row + start.column for start in tiles) % 2 == 1

    member = family("box-path", hardness=hardness, satisfiable=False)
    paths = member.rules[-1]
    assert (len(list(paths.segments())), paths.arrows_are, paths.exempt) == (1, "required", ())
    assert len(member.layout.boxes) % 2 == 0


@pytest.mark.parametrize(("name", "satisfiable"), RECIPES)
def test_a_member_is_known_by_its_title_unless_it_was_edited(gridproof, name, satisfiable):
    flags = [] if satisfiable else ["--unsat"]
    member = load(gridproof("family", name, "--hardness", 1, "--puzzle", *flags).out)
    assert known_answer(member) == ("sat" if satisfiable else "unsat")
    assert known_answer(Puzzle(member.layout, [], title=member.title)) is None


def test_flagship_goes_round_both_families_and_both_answers():
    assert [family("flagship", hardness=1, seed=seed).title for seed in range(4)] == [
        "family=tile-mover hardness=1 seed=0 answer=unsat",
        "family=box-path hardness=1 seed=1 answer=unsat",
        "family=tile-mover hardness=1 seed=2 answer=sat",
        "family=box-path hardness=1 seed=3 answer=sat",
    ]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("classic", {"hardness": 1}, "classic has no hardness"),
        ("box-path", {"hardness": 0}, "from 1 to 6"),
        ("box-path", {"hardness": 7}, "from 1 to 6"),
        ("box-path", {"hardness": 1, "size": 9}, "leave those out"),
        ("box-path", {"hardness": 1, "density": 0.4}, "leave those out"),
        ("flagship", {}, "needs a hardness"),
        ("flagship", {"hardness": 1, "satisfiable": False}, "chooses each member's answer"),
    ],
)
def test_options_that_do_not_fit_are_refused(name, options, message):
    with pytest.raises(InputError, match=message):
        family(name, **options)


@pytest.mark.parametrize(("backend", "suffix"), [("sat", ".cnf"), ("z3", ".smt2")])
def test_a_folder_gets_one_formula_for_each_seed(gridproof, tmp_path, backend, suffix):
    command = ["family", "classic", "--size", 4, "--count", 2, "--backend", backend, "--license", "CC0"]
    gridproof(*command, "--folder", tmp_path / "set")
    expected = {}
    for seed in range(2):
        formula = encode(family("classic", size=4, seed=seed), backend=backend, benchmark=True, licence="CC0")
        expected[f"classic-size4-density0.4-seed{seed}-sat{suffix}"] = formula.text
    assert {path.name: path.read_text() for path in (tmp_path / "set").iterdir()} == expected
    assert "exists already" in gridproof(*command, "--folder", tmp_path / "set").err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--folder", "set", "--puzzle"], "leave out -o and --puzzle"),
        (["--folder", "set", "-o", "one.cnf"], "leave out -o and --puzzle"),
        (["--count", 2, "--licence", "CC0"], "licence"),
    ],
)
def test_flags_that_would_be_ignored_are_refused(gridproof, flags, message):
    assert message in gridproof("family", "classic", *flags).err
