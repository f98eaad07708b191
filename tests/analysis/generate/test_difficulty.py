from dataclasses import replace

import pytest

from encoders import InputError, Layout, NoSolutionError, OutOfTimeError, Puzzle, check, generate, load, steps
from encoders.analysis.steps.walk import Walk
from encoders.rules.digits.givens import Givens, given_digits
from tests.support import run

IMAGES_ON_6X6 = {
    "half-turn": lambda row, column: (7 - row, 7 - column),
    "quarter-turn": lambda row, column: (7 - column, row),
    "mirror": lambda row, column: (row, 7 - column),
    "flip": lambda row, column: (7 - row, column),
    "diagonal": lambda row, column: (column, row),
    "anti-diagonal": lambda row, column: (7 - column, 7 - row),
}


def is_symmetric(puzzle, symmetry):
    places = {(cell.row, cell.column) for cell in given_digits(puzzle)}
    return bool(places) and places == {IMAGES_ON_6X6[symmetry](*place) for place in places}


@pytest.mark.slow
@pytest.mark.parametrize(("level", "seed"), [("easy", 2), ("medium", 1), ("hard", 1), ("expert", 2)])
def test_a_puzzle_has_the_level_that_was_asked_for(level, seed):
    made = generate(difficulty=level, seed=seed)
    assert (steps(made.text).level, made.level) == (level, level)


@pytest.mark.slow
def test_givens_ease_a_killer_and_stay_symmetric():
    made = generate("killer", seed=1, difficulty="easy", symmetry="half-turn")
    places = {(cell.row, cell.column) for cell in given_digits(made.puzzle)}
    assert places
    assert places == {(10 - row, 10 - column) for row, column in places}
    assert steps(made.text).level == "easy"


def test_a_level_out_of_reach_gives_no_puzzle(gridproof):
    with pytest.raises(NoSolutionError, match="no expert puzzle in 200 steps"):
        generate(size=4, difficulty="expert", steps=200)
    outcome = gridproof("generate", "--size", 4, "--difficulty", "expert", "--steps", 200)
    assert (outcome.status, outcome.out) == (1, "")
    assert "too easy" in outcome.err


def test_a_time_out_in_a_path_gives_no_level(monkeypatch):
    def run_out(_):
        raise OutOfTimeError

    monkeypatch.setattr(Walk, "steps", run_out)
    with pytest.raises(OutOfTimeError, match="before any easy puzzle"):
        generate(size=4, difficulty="easy")
    made = generate(size=4, rate=True)
    assert (made.rating, made.level, made.steps, made.cut_short) == (None, None, None, False)


@pytest.mark.parametrize("symmetry", IMAGES_ON_6X6)
def test_givens_are_symmetric(symmetry):
    made = generate(size=6, symmetry=symmetry)
    assert is_symmetric(made.puzzle, symmetry)
    assert made.givens == len(given_digits(made.puzzle))


def test_no_symmetric_pair_of_givens_is_needless():
    puzzle = generate(size=6, symmetry="half-turn").puzzle
    givens = given_digits(puzzle)
    for cell in givens:
        pair = [(cell.row, cell.column), (7 - cell.row, 7 - cell.column)]
        fewer = {other: digit for other, digit in givens.items() if (other.row, other.column) not in pair}
        assert check(replace(puzzle, rules=[Givens(fewer)])).verdict == "multiple"


@pytest.mark.parametrize("rule", ["classic", "thermo"])
def test_a_drafts_givens_are_kept_and_get_their_images(rule):
    draft = load("12...." + "." * 30)
    made = generate(rule, draft=draft, symmetry="quarter-turn", steps=5)
    assert given_digits(draft).items() <= given_digits(made.puzzle).items()
    assert is_symmetric(made.puzzle, "quarter-turn")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"difficulty": "hrad"}, "did you mean 'hard'"),
        ({"symmetry": "round"}, "unknown symmetry"),
        ({"symmetry": "diagonal", "draft": Puzzle(Layout(4, 6))}, "does not fit"),
    ],
)
def test_bad_wishes(options, message):
    with pytest.raises(InputError, match=message):
        generate(**options)


def test_a_seed_repeats_in_every_process(monkeypatch):
    texts = set()
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        flags = ["--rule", "killer", "--size", 6, "--difficulty", "medium", "--symmetry", "mirror"]
        texts.add(run("generate", *flags).stdout)
    [text] = texts
    assert steps(text).level == "medium"
