import json
import runpy
import shutil
from pathlib import Path

import pytest

from encoders import EncodingError, InputError, Layout, Puzzle, load_plugin, prove, verify
from encoders.backends.sat import at_most_one, sat_solver
from encoders.backends.sat.catalogue import SAT_SOLVERS
from encoders.model.verdict_scope import Ignored, Reading
from encoders.rules import registry
from encoders.rules.digits.cages import Killer
from tests.support import EXAMPLES, FLAGSHIP, ROOT

TILES = EXAMPLES / "tile-mover-4x4.toml"
STORED = ROOT / "tests/data/format-1/certificate"
TRIVIAL = {"formula.cnf": "p cnf 1 2\n1 0\n-1 0\n", "proof.drat": "0\n"}


@pytest.fixture
def folder(tmp_path):
    assert prove(TILES, tmp_path / "certificate").verdict == "unique"
    return tmp_path / "certificate"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def failed(result):
    return result.verdict, [finding.check for finding in result.checks if not finding.passed]


@pytest.mark.parametrize("solver", [name for name, abilities in SAT_SOLVERS.items() if abilities.proves])
def test_every_proving_solver_writes_a_certificate_that_verifies(tmp_path, solver):
    prove(FLAGSHIP["tile-mover 6x6 5"]["input"], tmp_path, solver=solver, encoding="sequential")
    assert failed(verify(tmp_path, strict=True)) == ("verified", [])


def test_a_full_grid_needs_only_the_empty_clause(tmp_path):
    assert prove("1234341221434321", tmp_path).files["proof.drat"].split()[-1] == "0"
    assert verify(tmp_path).verdict == "verified"


@pytest.mark.parametrize(("puzzle", "verdict"), [("." * 16, "multiple"), ("11" + "." * 14, "none")])
def test_nothing_is_saved_unless_the_puzzle_is_unique(tmp_path, puzzle, verdict):
    assert prove(puzzle, tmp_path / "certificate").verdict == verdict
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_saved_if_the_proof_is_invalid(tmp_path, monkeypatch):
    monkeypatch.setattr(sat_solver, "refute", lambda *_: "0\n")
    with pytest.raises(EncodingError, match="invalid proof"):
        prove(TILES, tmp_path / "certificate")
    assert list(tmp_path.iterdir()) == []


def test_what_prove_refuses(folder):
    for puzzle, arguments, message in [
        (TILES, {"folder": folder}, "exists already"),
        (TILES, {"solver": "maplesat"}, "no valid proofs"),
        (Puzzle(Layout(4), reading=Reading(ignored=[Ignored("drawn line")])), {}, "1 drawn line"),
    ]:
        with pytest.raises(InputError, match=message):
            prove(puzzle, **arguments)


def test_a_loosened_puzzle_is_rejected(folder):
    edit(folder / "puzzle.toml", 'walls = "r1c2 r2c3"', "")
    assert failed(verify(folder)) == ("rejected", ["formula", "fresh-proof"])


def test_a_wrong_solution_is_rejected(folder):
    edit(folder / "solution.json", "[1, 2, 4, 3]", "[2, 1, 4, 3]")
    assert failed(verify(folder)) == ("rejected", ["solution", "formula"])


def test_wrong_moves_are_rejected(folder):
    solution = json.loads((folder / "solution.json").read_text())
    (folder / "solution.json").write_text(json.dumps(solution | {"moves": solution["moves"][::-1]}))
    assert failed(verify(folder)) == ("rejected", ["solution"])


@pytest.mark.parametrize(
    "cut", [lambda p: p[: len(p) // 3], lambda p: p.removesuffix("0\n"), lambda p: "0\n", lambda p: ""]
)
def test_a_cut_proof_is_rejected(folder, cut):
    (folder / "proof.drat").write_text(cut((folder / "proof.drat").read_text()))
    assert failed(verify(folder)) == ("rejected", ["proof"])


def test_a_trivial_formula_with_its_own_proof_is_never_relied_on(folder):
    for name, text in TRIVIAL.items():
        (folder / name).write_text(text)
    assert failed(verify(folder)) == ("reproved", ["formula"])
    assert failed(verify(folder, strict=True)) == ("rejected", ["formula"])
    edit(folder / "puzzle.toml", 'walls = "r1c2 r2c3"', "")
    assert verify(folder).verdict == "rejected"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("manifest.json", '{"format": 99}'),
        ("puzzle.toml", "size = "),
        ("solution.json", '{"grid": [[1]]}'),
        ("solution.json", json.dumps({"grid": [[5, 6, 7, 8], [7, 8, 5, 6], [6, 5, 8, 7], [8, 7, 6, 5]]})),
        ("solution.json", json.dumps({"grid": [[1] * 4] * 4, "moves": [{"tile": 1}]})),
        ("proof.drat", None),
    ],
)
def test_a_damaged_file_is_named(folder, name, text):
    (folder / name).unlink() if text is None else (folder / name).write_text(text)
    result = verify(folder)
    assert (failed(result), result.status) == (("rejected", ["files"]), 1)
    assert name in result.checks[0].detail


def test_a_stored_certificate_outlives_its_encoding(monkeypatch):
    monkeypatch.setitem(at_most_one.ENCODINGS, "mixed", at_most_one.sequential)
    assert failed(verify(STORED)) == ("reproved", ["formula"])


def test_the_commands(gridproof):
    Path("two.sdm").write_text("1.....2..3.....4\n1...............\n")
    assert gridproof("prove", "two.sdm", "-o", "all").status == 1
    assert [path.name for path in Path("all").iterdir()] == ["0001-line-1"]
    outcome = gridproof("verify", "all/0001-line-1")
    assert (outcome.status, [line.split()[0] for line in outcome.out.splitlines()]) == (
        0,
        ["ok"] * 3 + ["verified:"],
    )
    shutil.copytree("all/0001-line-1", "damaged")
    Path("damaged/formula.cnf").write_text("junk")
    outcome = gridproof("verify", "all/0001-line-1", "damaged", "--json")
    assert (outcome.status, [row["verdict"] for row in outcome.rows]) == (1, ["verified", "rejected"])
    assert gridproof("verify", "nowhere").status == 2


def test_a_literal_too_large_for_the_checker_is_a_flaw(folder):
    edit(folder / "formula.cnf", "p cnf ", "p cnf 9999999")
    assert failed(verify(folder)) == ("rejected", ["proof", "formula"])


def test_a_formula_that_the_checker_reads_differently_is_not_todays(folder):
    lines = (folder / "formula.cnf").read_text().splitlines()
    *words, last = (word for line in lines if not line.startswith("c") for word in line.split())
    (folder / "formula.cnf").write_text(f"{' '.join(words)}\n{last}\n")  # All is lost in the header.
    (folder / "proof.drat").write_text("0\n")
    assert failed(verify(folder, strict=True)) == ("rejected", ["formula"])


def test_a_certificate_never_shows_a_wrong_solution(folder):
    edit(folder / "puzzle.toml", "size = 4", 'size = 4\nsolution = "2... .... .... ...."')
    assert failed(verify(folder)) == ("rejected", ["solution"])
    with pytest.raises(InputError, match="is another"):
        prove(folder / "puzzle.toml")


def test_a_verdict_says_that_prose_was_not_read(gridproof):
    Path("prose.toml").write_text('givens = "1.....2..3.....4"\nrules_text = "Knights differ. Kings too."\n')
    scope = ", under the rules that were read; not read: 2 sentences of prose"
    assert f"unique{scope}" in gridproof("prove", "prose.toml", "-o", "proved").out
    assert f"and no other{scope}" in gridproof("verify", "proved").out
    sentences = ["Knights differ.", "Kings too."]
    assert gridproof("verify", "proved", "--json").rows[0]["unread"] == sentences
    assert prove("prose.toml").to_json()["unread"] == sentences


def test_a_subclass_is_not_proved_as_its_parent():
    class Decoration(Killer):
        def encode(self, encoder, board):
            pass

        def holds(self, solution):
            return True

    with pytest.raises(InputError, match=r"no file can name the rule Decoration.*plug-in"):
        prove(Puzzle(Layout(4), [Decoration(cells=["r1c1"], total=1)]))


OWN_RULE = """
from encoders import Cell, Rule

class Corner(Rule):
    kind = "corner"

    def encode(self, encoder, board):
        encoder.clause([board.has(Cell(1, 1), 1)])

    def holds(self, solution):
        return solution[Cell(1, 1)] == 1
"""


def test_a_rule_of_ones_own_is_proved_once_it_is_a_plug_in(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "_plugin_kinds", {})
    monkeypatch.setattr(registry, "_plugin_sources", {})
    plugin = tmp_path / "corner.py"
    plugin.write_text(OWN_RULE)
    puzzle = Puzzle(Layout(2), [runpy.run_path(str(plugin))["Corner"]()])
    with pytest.raises(InputError, match="no file can name the rule Corner"):
        prove(puzzle)
    load_plugin(plugin)
    assert prove(puzzle).verdict == "unique"
