"""No proof of a satisfiable formula passes, and no altered solution."""

import copy
import json
from random import Random

import dratify
import pytest

from encoders import prove, verify
from encoders.backends.sat import dimacs, proofs
from encoders.rules.tile_mover.rule import TileMover
from tests.support import EXAMPLES

GRID = [[1, 2, 4, 3], [3, 4, 1, 2], [2, 1, 3, 4], [4, 3, 2, 1]]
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


def greedy_forgery(random, formula, clauses, variables):
    """Random deletions, and those random additions that the library accepts when it allows RAT steps."""
    clauses = list(clauses)
    steps = ""
    for _ in range(25):
        if clauses and random.random() < 0.4:
            deleted = clauses.pop(random.randrange(len(clauses)))
            steps += f"d {' '.join(map(str, deleted))} 0\n"
            continue
        added = random_clause(random, variables, random.randint(1, 2))
        step = f"{' '.join(map(str, added))} 0\n"
        if dratify.check_proof(dratify.parse_dimacs(formula), steps + step).failed_step < 0:
            steps += step
            clauses.append(added)
    return steps + "0\n"


def test_no_proof_of_a_satisfiable_formula_passes():
    random = Random(1)
    for _ in range(200):
        clauses = satisfiable_formula(random, 5)
        formula = dimacs.write((), 5, clauses)
        proof = greedy_forgery(random, formula, clauses, 5)
        assert proofs.flaw(formula, proof), (formula, proof)


def test_a_literal_does_not_outlive_the_clause_that_forced_it():
    assert "step 1 " in proofs.flaw("p cnf 3 1\n1 0\n", "2 0\n3 -2 0\nd 3 -2 0\n-3 0\n0\n")
    assert "step 2 " in proofs.flaw("p cnf 2 2\n1 0\n-1 2 0\n", "d -1 2 0\n-2 0\n0\n")


def test_a_real_proof_fails_once_a_clause_that_it_needs_is_gone():
    files = prove(EXAMPLES / "tile-mover-4x4.toml").files
    without_blocking_clause = "\n".join(files["formula.cnf"].splitlines()[:-1])
    assert proofs.flaw(files["formula.cnf"], files["proof.drat"]) is None
    assert proofs.flaw(without_blocking_clause, files["proof.drat"])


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
        proofs.as_text(bytes.fromhex("64 7f 83 80 01 00 61 82 02 ff 7f 00")) == "d -63 -8193 0\n129 -8191 0\n"
    )


def test_a_binary_proof_is_checked(tmp_path):
    binary = as_binary(prove(EXAMPLES / "tile-mover-4x4.toml", tmp_path).files["proof.drat"])
    (tmp_path / "proof.drat").write_bytes(binary)
    assert verify(tmp_path).verdict == "verified"
    (tmp_path / "proof.drat").write_bytes(b"a\0")
    assert failed(verify(tmp_path)) == ("rejected", ["proof"])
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
