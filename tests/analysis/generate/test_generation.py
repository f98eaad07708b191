from dataclasses import replace
from pathlib import Path

import pytest

from encoders import Givens, InputError, check, family, generate, load, solve
from encoders.core.deadline import Deadline
from encoders.errors import OutOfTimeError
from tests.support import FLAGSHIP, run


def verdict_of_cp_sat(text):
    pytest.importorskip("ortools", reason="OR-Tools has no build for this Python")
    from benchmarks import baseline

    return baseline.verdict(text)


@pytest.mark.parametrize(
    ("rule", "size"),
    [("classic", 4), ("classic", 9), ("tile-mover", 4), ("tile-mover", 5), ("box-path", 6), ("box-path", 9)],
)
def test_a_generated_puzzle_is_unique_and_has_no_needless_given(rule, size):
    made = generate(rule, size=size, seed=1, steps=60)
    assert load(made.text) == made.puzzle
    assert rule == "classic" or made.puzzle.rules[-1].kind == rule
    givens, *others = made.puzzle.rules
    for cell in givens.digits if made.givens else ():
        fewer = Givens({other: digit for other, digit in givens.digits.items() if other != cell})
        assert check(replace(made.puzzle, rules=[fewer, *others])).verdict == "multiple"
    assert verdict_of_cp_sat(made.text) == "unique"


@pytest.mark.slow
def test_a_seed_gives_one_puzzle_in_every_process(monkeypatch):
    texts = []
    for hash_seed, seed in [(1, 3), (2, 3), (1, 4)]:
        monkeypatch.setenv("PYTHONHASHSEED", str(hash_seed))
        texts.append(
            run("generate", "--rule", "tile-mover", "--rule", "box-path", "--size", 4, "--seed", seed).stdout
        )
    assert texts[0] == texts[1]
    assert load(texts[0]).rules != load(texts[2]).rules


def test_a_time_out_gives_the_best_unique_puzzle_so_far(gridproof, monkeypatch):
    patience = iter(range(60))

    def check_limited_clocks(deadline):
        if deadline.remaining < 1000 and next(patience, None) is None:
            raise OutOfTimeError

    monkeypatch.setattr(Deadline, "check", check_limited_clocks)
    outcome = gridproof("generate", "--timeout", 999)
    assert (outcome.status, check(outcome.out).verdict) == (0, "unique")
    assert "time ran out" in outcome.err


def test_count_writes_a_collection(gridproof):
    assert gridproof("generate", "--size", 4, "--count", 3, "--jobs", 2, "-o", "new.jsonl").status == 0
    rows = gridproof("check", "new.jsonl", "--json").rows
    assert [(row["name"], row["verdict"]) for row in rows] == [
        (f"Classic 4x4, seed {n}", "unique") for n in range(3)
    ]
    assert [path.name for path in Path().iterdir()] == ["new.jsonl"]


@pytest.mark.parametrize(
    ("rule", "size", "message"),
    [("rows", 4, "cannot propose"), ("slow thermo", 4, "cannot propose"), ("box-path", 5, "no boxes")],
)
def test_what_cannot_be_generated(rule, size, message):
    with pytest.raises(InputError, match=message):
        generate(rule, size=size)


@pytest.mark.parametrize("name", ["classic", "box-path", "tile-mover"])
@pytest.mark.parametrize("satisfiable", [True, False])
def test_a_family_member_has_the_answer_that_it_was_built_for(name, satisfiable):
    for size, seed in [(4, 0), (6, 1), (6, 2)]:
        member = family(name, size=size, seed=seed, satisfiable=satisfiable)
        assert member == family(name, size=size, seed=seed, satisfiable=satisfiable)
        assert solve(member).verdict == ("solved" if satisfiable else "none")


@pytest.mark.parametrize("backend", ["sat", "z3"])
def test_a_familys_parameters_open_its_formula(gridproof, backend):
    first = gridproof(
        "family", "classic", "--size", 4, "--seed", 7, "--unsat", "--backend", backend
    ).out.split("\n")[0]
    assert first.endswith("family=classic size=4 density=0.4 seed=7 answer=unsat")


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name, case in FLAGSHIP.items() if "9x9" not in name and "over" not in case]
)
def test_the_baseline_agrees_with_the_suite(name):
    assert verdict_of_cp_sat(FLAGSHIP[name]["input"]) == FLAGSHIP[name]["verdict"]


def test_one_seed_gives_each_rule_a_grid_of_its_own():
    rules = ["classic", "killer", "thermo", "whisper"]
    assert len({generate(rule, size=6, seed=1, steps=5).solution.grid for rule in rules}) == len(rules)


def test_a_row_says_every_cell_and_setting():
    made = generate("whisper", size=6, seed=1, steps=5)
    row = made.to_json()
    whispers = [clue for clue in row["clues"] if "whisper" in clue["clue"]]
    assert max(len(clue["cells"]) for clue in whispers) > 3
    for clue in whispers:
        assert clue["clue"] == f"the whisper at {' '.join(clue['cells'])} (gap: 3)"
    assert "Whisper: Neighbouring digits on a thick plain green line differ by at least 3." in row["rules"]


def test_a_row_names_the_exempt_boxes():
    made = generate("box-path", size=9, seed=1, steps=5)
    exempt = made.puzzle.rules[-1].exempt
    assert exempt
    assert all(f"box {number} (at" in " ".join(made.to_json()["rules"]) for number in exempt)
