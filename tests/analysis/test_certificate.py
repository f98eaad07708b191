import json
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from encoders import EncodingError, InputError, Layout, Puzzle, load_plugin, prove, verify
from encoders.analysis.certificates.claim import Claim
from encoders.backends.sat import at_most_one, lrat, lrat_checker
from encoders.model.verdict_scope import Ignored, Reading
from encoders.rules import registry
from encoders.rules.digits.cages import Killer
from tests.support import EXAMPLES, FLAGSHIP, ROOT

TILES = EXAMPLES / "tile-mover-4x4.toml"
STORED = ROOT / "tests/data/format-1/certificate"
TRIVIAL = {"formula.cnf": "p cnf 1 2\n1 0\n-1 0\n", "proof.lrat": "3 0 1 2 0\n"}


@pytest.fixture
def folder(tmp_path):
    assert prove(TILES, tmp_path / "certificate").verdict == "unique"
    return tmp_path / "certificate"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def failed(result):
    return result.verdict, [finding.check for finding in result.checks if not finding.passed]


@pytest.mark.parametrize("solver", [None, "glucose42", "minisat22"])
def test_any_solver_and_encoding_give_a_certificate_that_verifies(tmp_path, solver):
    prove(FLAGSHIP["tile-mover 6x6 5"]["input"], tmp_path, solver=solver, encoding="sequential")
    assert failed(verify(tmp_path, strict=True)) == ("verified", [])


def test_a_full_grid_needs_only_the_empty_clause(tmp_path):
    assert prove("1234341221434321", tmp_path).files["proof.lrat"].splitlines()[-1].split()[1] == "0"
    assert verify(tmp_path).verdict == "verified"


@pytest.mark.parametrize(("puzzle", "verdict"), [("." * 16, "multiple"), ("11" + "." * 14, "none")])
def test_nothing_is_saved_unless_the_puzzle_is_unique(tmp_path, puzzle, verdict):
    assert prove(puzzle, tmp_path / "certificate").verdict == verdict
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_saved_if_the_proof_is_invalid(tmp_path, monkeypatch):
    monkeypatch.setattr(lrat, "refute", lambda *_: "99999 0 1 0\n")
    with pytest.raises(EncodingError, match="invalid proof"):
        prove(TILES, tmp_path / "certificate")
    assert list(tmp_path.iterdir()) == []


def test_what_prove_refuses(folder):
    for puzzle, arguments, message in [
        (TILES, {"folder": folder}, "exists already"),
        (TILES, {"over": "colour"}, "no 'colour' to compare"),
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
    "cut",
    [lambda p: p[: len(p) // 3], lambda p: p.removesuffix("0\n"), lambda p: p.splitlines()[-1], lambda p: ""],
)
def test_a_cut_proof_is_rejected(folder, cut):
    (folder / "proof.lrat").write_text(cut((folder / "proof.lrat").read_text()))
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
        ("proof.lrat", None),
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


def test_a_formula_that_checkers_could_read_differently_is_rejected(folder):
    lines = (folder / "formula.cnf").read_text().splitlines()
    *words, last = (word for line in lines if not line.startswith("c") for word in line.split())
    (folder / "formula.cnf").write_text(f"{' '.join(words)}\n{last}\n")  # All is lost in the header.
    assert failed(verify(folder)) == ("rejected", ["proof", "formula"])


@pytest.mark.parametrize("extra", ["2 0", "0"])
def test_no_clause_may_be_added_to_the_formula(folder, extra):
    formula = (folder / "formula.cnf").read_text()
    longer = re.sub(r"(p cnf \d+) (\d+)", lambda match: f"{match[1]} {int(match[2]) + 1}", formula)
    (folder / "formula.cnf").write_text(f"{longer}{extra}\n")
    assert failed(verify(folder, strict=True)) == ("rejected", ["formula"])


def test_the_formula_says_which_clauses_belong_to_which_rule(folder):
    formula = (folder / "formula.cnf").read_text()
    ranges = re.findall(r"^c clauses (\d+)-(\d+) (\S+ ?\S*)", formula, re.MULTILINE)
    assert [title for _, _, title in ranges[-2:]] == ["rule: tile-mover", "blocking clause:"]
    assert f" {ranges[-1][1]}\n" in re.search("^p cnf .*\n", formula, re.MULTILINE)[0]


def test_the_checker_runs_by_itself(folder):
    command = [
        sys.executable,
        "-I",
        "-S",
        lrat_checker.__file__,
        folder / "formula.cnf",
        folder / "proof.lrat",
    ]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "s VERIFIED UNSAT\n"
    (folder / "proof.lrat").write_text("")
    assert subprocess.run(command, capture_output=True, check=False).returncode == 1


@pytest.mark.parametrize("inner", [".", "certificate"])
def test_a_zip_file_is_verified(folder, tmp_path, inner):
    root = folder if inner == "." else folder.parent
    archive = Path(shutil.make_archive(tmp_path / "packed", "zip", root, inner))
    assert verify(archive).verdict == "verified"
    content = archive.read_bytes()
    archive.write_bytes(content[:200] + bytes(len(content) // 2) + content[200 + len(content) // 2 :])
    assert failed(verify(archive)) == ("rejected", ["files"])


def test_a_layer_is_covered_only_on_request(folder, tmp_path):
    assert verify(folder).scope.not_covered == ("order", "routes")
    assert prove(TILES, tmp_path / "order", over="order").verdict == "unique"
    result = verify(tmp_path / "order", strict=True)
    assert (result.verdict, result.scope.over, result.scope.not_covered) == (
        "verified",
        ("order",),
        ("routes",),
    )


def test_a_claim_about_a_layer_that_is_not_forced_is_rejected(tmp_path):
    puzzle = EXAMPLES / "tile-mover-9x9.toml"
    assert prove(puzzle, over="order").verdict == "multiple"
    prove(puzzle, tmp_path)
    edit(tmp_path / "manifest.json", '"over": ""', '"over": "order"')
    result = verify(tmp_path)
    assert (failed(result), result.scope.over) == (("rejected", ["formula", "fresh-proof"]), ())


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


@pytest.fixture
def leaky(tmp_path, monkeypatch):
    """A puzzle with two solutions, of which its plug-in's encoding loses one."""
    monkeypatch.setattr(registry, "_plugin_kinds", {})
    monkeypatch.setattr(registry, "_plugin_sources", {})
    (tmp_path / "corner.py").write_text(OWN_RULE.replace("== 1", "> 0"))
    load_plugin(tmp_path / "corner.py")
    return 'size = 2\n[[rules]]\nkind = "corner"\n'


def test_a_plug_in_that_is_too_tight_gets_no_certificate_and_verifies_none(leaky, tmp_path, monkeypatch):
    with pytest.raises(EncodingError, match="too tight"):
        prove(leaky)
    with monkeypatch.context() as patch:
        patch.setattr(Claim, "audit_plugins", lambda *_: ())
        assert prove(leaky, tmp_path / "certificate").verdict == "unique"
    assert failed(verify(tmp_path / "certificate")) == ("rejected", ["plug-ins"])
