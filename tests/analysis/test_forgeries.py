"""No proof of a satisfiable formula passes, and no altered solution."""

import copy
import json
import re
import shutil
from random import Random

import pytest

from encoders import check, prove, verify
from encoders.analysis.certificates.verifying import Check
from encoders.backends.sat import drat, lrat, lrat_checker
from encoders.core import lemmas
from encoders.core.deadline import Deadline
from encoders.core.lemmas import Lemma
from encoders.engine.oracle import Oracle
from encoders.rules.tile_mover.rule import TileMover
from tests.support import EXAMPLES, ROOT

GRID = [[1, 2, 4, 3], [3, 4, 1, 2], [2, 1, 3, 4], [4, 3, 2, 1]]
WITH_A_SUM = 'givens = "1.../..2./.3../...."\n[[rules]]\nkind = "sum"\ncells = "r4c4 r3c1 r1c3"\ntotal = 8\n'
GIVENS = 'givens = "1243/3412/2134/4321"\n'
TILE = 'kind = "tile-mover"\ntiles = { r1c1 = 3 }\n'


def failed(result):
    return result.verdict, [check.check for check in result.checks if not check.passed]


def forge(folder, puzzle, solution, formula="p cnf 1 2\n1 0\n-1 0\n", proof="0\n"):
    (folder / "manifest.json").write_text('{"format": 1, "encoding": "mixed"}')
    (folder / "puzzle.toml").write_text(puzzle)
    (folder / "solution.json").write_text(json.dumps(solution))
    (folder / "formula.cnf").write_text(formula)
    (folder / "proof.drat").write_text(proof)


def random_clause(random, variables, length):
    return [random.choice([-1, 1]) * variable for variable in random.sample(range(1, variables + 1), length)]


def satisfiable_formula(random, variables):
    model = random_clause(random, variables, variables)
    clauses = [random_clause(random, variables, random.randint(1, 3)) for _ in range(random.randint(2, 8))]
    return [clause for clause in clauses if set(clause) & set(model)]


def drat_flaw(clauses, proof):
    with pytest.raises(ValueError, match=r"step|empty clause") as caught:
        drat.check(clauses, proof, Deadline())
    return str(caught.value)


def lrat_flaw(clauses, proof):
    with pytest.raises(ValueError, match=r"step|empty clause|invalid literal") as caught:
        lrat_checker.check(clauses, proof)
    return str(caught.value)


def in_a_line(*numbers):
    return " ".join(map(str, numbers)) + "\n"


def test_no_proof_of_a_satisfiable_formula_passes():
    """Each forgery grows by any random step that the checker lets pass, and it never comes to an end."""
    random, steps_kept = Random(1), 0
    for _ in range(100):
        clauses, in_drat, in_lrat = satisfiable_formula(random, 4), "", ""
        for _ in range(30):
            clause = random_clause(random, 4, random.randint(0, 2))
            step = random.choice(["", "", "d "]) + in_a_line(*clause, 0)
            if "never derives" in drat_flaw(clauses, in_drat + step):
                in_drat += step
            hints = [random.randint(0, len(clauses) + 1) or -1 for _ in range(random.randint(0, 3))]
            step = in_a_line(random.randint(1, len(clauses) + 1), *clause, 0, *hints, 0)
            if "never derives" in lrat_flaw(clauses, in_lrat + step):
                in_lrat += step
                steps_kept += 1
    assert steps_kept > 50


def test_a_literal_does_not_outlive_the_clause_that_forced_it():
    assert "step 1 is a RAT step" in drat_flaw([[1]], "2 0\n3 -2 0\nd 3 -2 0\n-3 0\n0\n")
    assert "step 2 " in drat_flaw([[1], [-1, 2]], "d -1 2 0\n-2 0\n0\n")
    assert "step 1 does not follow" in drat_flaw([[1], [-1, 2]], "-2 0\n0\n")


def test_a_number_too_large_for_the_checker_is_a_flaw():
    with pytest.raises(ValueError, match="beyond the size"):
        drat.check([[1]], "99999999999 0\n", Deadline())


def with_a_changed_number(random, text):
    match = random.choice(list(re.finditer(r"-?\d+", text)))
    number = int(match[0])
    changed = random.choice(
        [-number, number + 1, number - 1, 0, number * 1000, "", f"{number} {number}", "d"]
    )
    return text[: match.start()] + str(changed) + text[match.end() :]


def test_no_changed_proof_refutes_a_formula_that_has_lost_its_blocking_clause():
    files = prove(EXAMPLES / "tile-mover-4x4.toml").files
    *clauses, blocking = lrat_checker.read_formula(files["formula.cnf"])
    lrat_checker.check([*clauses, blocking], files["proof.lrat"])
    random, satisfiable = Random(0), [*clauses, [*blocking, 1]]
    for _ in range(300):
        assert lrat_flaw(satisfiable, with_a_changed_number(random, files["proof.lrat"]))


@pytest.fixture
def with_lemmas(tmp_path, monkeypatch):
    """A certificate of an easy puzzle, with a lemma that it does not need."""

    def add_a_lemma(oracle, briefly):
        rows = oracle.compiled.encoder.rows
        lemma = Lemma({len(rows.written_out()) - 1: 3}, {5}, 2)
        lemmas.require(oracle.compiled.encoder, lemmas.derive(lemma, rows.written_out(), rows.marks()))
        oracle.lemma_search.found.append(lemma)

    with monkeypatch.context() as patch:
        patch.setattr(lrat._Tracer, "decides_soon", lambda _: False)
        patch.setattr(
            "encoders.analysis.certificates.claim.Oracle", type("", (Oracle,), {"model": add_a_lemma})
        )
        assert prove(WITH_A_SUM, tmp_path).scope.lemmas == 1
    return tmp_path


def test_no_changed_file_verifies_a_false_claim(with_lemmas):
    """Without its sum the puzzle has several solutions, so the claim is false whatever the files say."""
    loose = WITH_A_SUM.partition("[[rules]]")[0]
    assert check(loose).verdict == "multiple"
    files = {path.name: path.read_text() for path in with_lemmas.iterdir()}
    (with_lemmas / "puzzle.toml").write_text(loose)
    random = Random(0)
    for name in ["lemmas.json", "formula.cnf", "proof.lrat", "solution.json"] * 15:
        (with_lemmas / name).write_text(with_a_changed_number(random, files[name]))
        assert verify(with_lemmas).verdict == "rejected"
        (with_lemmas / name).write_text(files[name])


def test_verify_derives_lemmas_without_highs(with_lemmas, monkeypatch):
    monkeypatch.setattr("highspy.Highs", None)
    result = verify(with_lemmas)
    assert (result.verdict, result.scope.lemmas) == ("verified", 1)
    assert "lemmas derived again in integers: 1" in result.checks[-1].detail


@pytest.mark.parametrize(
    "lemma", [{"divisor": 0}, {"divisor": -1}, {"divisor": 0.5}, {"multipliers": [[0, 0.5]]}]
)
def test_a_lemma_must_be_in_whole_numbers(with_lemmas, lemma):
    [stored] = json.loads((with_lemmas / "lemmas.json").read_text())
    (with_lemmas / "lemmas.json").write_text(json.dumps([stored | lemma]))
    assert verify(with_lemmas, strict=True).verdict == "rejected"


def as_binary(proof):
    packed = bytearray()
    for line in proof.splitlines():
        packed += b"d" if line.startswith("d") else b"a"
        for lit in map(int, line.removeprefix("d").split()):
            number = 2 * lit if lit >= 0 else 1 - 2 * lit
            while number > 127:
                packed.append(128 + number % 128)
                number //= 128
            packed.append(number)
    return bytes(packed)


def test_the_bytes_of_a_binary_proof():
    assert (
        drat.as_text(bytes.fromhex("64 7f 83 80 01 00 61 82 02 ff 7f 00")) == "d -63 -8193 0\n129 -8191 0\n"
    )


def test_a_binary_proof_is_checked(tmp_path):
    shutil.copytree(ROOT / "tests/data/format-1/certificate", tmp_path, dirs_exist_ok=True)
    binary = as_binary((tmp_path / "proof.drat").read_text())
    (tmp_path / "proof.drat").write_bytes(binary)
    assert verify(tmp_path).checks[1] == Check("proof", True, "the proof refutes the formula")
    (tmp_path / "proof.drat").write_bytes(b"a\0")
    assert failed(verify(tmp_path)) == ("rejected", ["proof", "formula"])
    for damaged in (binary[:-1], b"x\2\0", b"a\x82\0", b"a\1\0", b"a" + b"\xff" * 9 + b"\1\0"):
        (tmp_path / "proof.drat").write_bytes(damaged)
        [check] = verify(tmp_path).checks
        assert not check.passed
        assert "binary DRAT" in check.detail


@pytest.mark.parametrize("tunnel", ["x2", "region_r1c2", "r0c1"])
def test_a_tile_cannot_leave_the_grid(tmp_path, tunnel):
    puzzle = f'size = 4\nextra = {{ x = 2 }}\n[[rules]]\n{TILE}walls = ["r1c2", "r2c1"]\n'
    moves = [{"tile": 3, "route": ["r1c1", tunnel, "r1c3", "r1c4"]}]
    forge(tmp_path, puzzle, {"grid": GRID, "extra": {"x1": 1, "x2": 1}, "moves": moves})
    result = verify(tmp_path)
    assert failed(result) == ("rejected", ["files"])
    assert result.checks[0].detail.startswith("solution.json: moves: ")


def test_a_lax_plain_check_cannot_certify_a_puzzle_without_solutions(tmp_path, monkeypatch):
    monkeypatch.setattr(TileMover, "holds", lambda *_: True)
    forge(tmp_path, f'size = 4\n[[rules]]\n{TILE}walls = ["r1c2", "r2c1"]\n', {"grid": GRID, "moves": []})
    assert failed(verify(tmp_path)) == ("rejected", ["formula", "fresh-proof"])


def test_the_layer_of_an_alternative_is_checked_if_it_is_given(tmp_path):
    other = 'kind = "odd"\ncells = ["r1c1"]\n'
    puzzle = f'{GIVENS}[[rules]]\nkind = "any-of"\n[[rules.rules]]\n{other}[[rules.rules]]\n{TILE}'
    forge(tmp_path, puzzle, {"grid": GRID})
    assert verify(tmp_path).verdict == "reproved"
    forge(tmp_path, puzzle, {"grid": GRID, "moves": [{"tile": 3, "route": ["r1c1", "r4c2"]}]})
    assert failed(verify(tmp_path)) == ("rejected", ["files"])


# In each of these the layers are forced too, so that every alteration is false.
LAYERED = {
    "moves": f'{GIVENS}[[rules]]\n{TILE}walls = ["r2c1", "r2c2", "r2c3"]\n',
    "extra": f'{GIVENS}extra = {{ x = 2 }}\n[[rules]]\nkind = "clone"\n'
    'groups = [["r1c1", "r1c2"], ["x1", "x2"]]\n',
    "regions": 'size = 2\nregions = "deduced"\ngivens = "1./.."\n[[rules]]\nkind = "same-region"\n'
    'cells = ["r1c1", "r1c2"]\n',
}
STRANGERS = [0, -1, 1, 2, 3, 4, 5, 10**30, 1.5, True, None, "1", "r1c1", "r2c2", "r9c9", "x2", [], {}, [[]]]


def places(value):
    """Each list or table within a JSON value, with each of its keys."""
    if isinstance(value, list | dict):
        for key in range(len(value)) if isinstance(value, list) else value:
            yield value, key
            yield from places(value[key])


def altered(random, solution):
    solution = copy.deepcopy(solution)
    holder, key = random.choice(list(places(solution)))
    way = random.choice(["replace", "replace", "delete", "repeat"])
    if way == "replace":
        holder[key] = random.choice(STRANGERS)
    elif way == "delete":
        del holder[key]
    elif isinstance(holder, list):
        holder.insert(key, holder[key])
    else:
        holder[random.choice(["x3", "r1c1", "moves", "regions", "extra"])] = holder[key]
    return solution


@pytest.mark.parametrize("layer", LAYERED)
def test_no_altered_solution_passes(tmp_path, layer):
    solution = json.loads(prove(LAYERED[layer], tmp_path).files["solution.json"])
    assert layer in solution
    assert verify(tmp_path).verdict == "verified"
    random = Random(layer)
    for _ in range(150):
        text = json.dumps(altered(random, solution))
        if text != json.dumps(solution):
            (tmp_path / "solution.json").write_text(text)
            assert verify(tmp_path).verdict == "rejected", text
