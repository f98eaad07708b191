import json
import os
from pathlib import Path

import pytest

from tests.support import EXAMPLES, ROOT, run

PEAK = EXAMPLES / "peak.py"
PUZZLE = 'givens = "1... ..2. .3.. ...."\n[[rules]]\nkind = "peak"\ncells = ["r4c4", "r3c2"]\n'


def test_the_tutorials_rule_is_the_example_and_is_short():
    assert PEAK.read_text() in (ROOT / "docs/plug-ins.md").read_text()
    assert len(PEAK.read_text().splitlines()) < 40


@pytest.mark.slow
def test_a_plug_in_reaches_workers_certificates_and_bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("two.jsonl").write_text(f"{json.dumps({'input': PUZZLE})}\n" * 2)
    for command in (
        ["check", "two.jsonl", "--jobs", 2, "--backend", "z3"],
        ["prove", PUZZLE, "-o", "certificate"],
        ["verify", "certificate"],
        ["bench", "two.jsonl", "--solver", "minisat22"],
        ["rules", "peak", "--example"],
    ):
        assert run(*command, "--plugin", PEAK).returncode == 0, command
    assert "unknown kind of rule 'peak'" in run("check", PUZZLE).stderr


def test_an_installed_package_offers_rules_by_an_entry_point(tmp_path, monkeypatch):
    (tmp_path / "peaks-1.dist-info").mkdir()
    (tmp_path / "peaks-1.dist-info/METADATA").write_text("Name: peaks\nVersion: 1\n")
    (tmp_path / "peaks-1.dist-info/entry_points.txt").write_text("[gridproof.rules]\npeaks = peak\n")
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{EXAMPLES}")
    assert run("check", PUZZLE, "--timeout", 60).returncode == 0


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\n1 / 0", "line 2 failed: ZeroDivisionError"),
        ("def (", "SyntaxError"),
        ("x = 2", "defines no"),
        (PEAK.read_text().replace('"peak"', '"thermo"'), "cannot replace"),
        (PEAK.read_text().replace('"peak"', '"nurikabe"'), "cannot replace"),
        (PEAK.read_text() + "\n    style: str = ''\n", "cannot have a key of its own called 'style'"),
        (PEAK.read_text().replace("def holds", "def hold"), "lacks holds"),
    ],
    ids=["raises", "syntax", "no rule", "built-in kind", "named kind", "reserved key", "no holds"],
)
def test_a_bad_plug_in_is_bad_input(gridproof, source, message):
    Path("bad.py").write_text(source)
    outcome = gridproof("rules", "--plugin", "bad.py")
    assert outcome.status == 2
    assert message in outcome.err
