import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import encoders
from encoders.rules.registry import kinds
from tests.support import EMPTY_9X9, EXAMPLES, FLAGSHIP, ROOT, program, run, sweep

TILES = EXAMPLES / "tile-mover-4x4.toml"
UNIQUE, MULTIPLE, NONE = "1.....2..3.....4", "." * 16, "11" + "." * 14


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["check", TILES], 0, "Solution code (r4, tile-order): 2314434314"),
        (["check", "--over", "routes", TILES], 1, "The digits are the same in both."),
        (["check", MULTIPLE], 1, "cells that differ"),
        (["check", NONE, "--backend", "z3"], 1, "none: "),
        (["check", EMPTY_9X9, "--timeout", "1e-9"], 3, "unknown: "),
        (["solve", TILES], 0, "   1. tile 4: r3c3 > "),
        (["solve", NONE], 1, "none: "),
        (["count", MULTIPLE], 0, "288 solutions"),
        (["count", MULTIPLE, "--limit", "5"], 3, "at least 5 solutions"),
        (["encode", TILES, "--backend", "z3"], 0, "(check-sat)"),
        (["family", "classic", "--size", "4", "-o", "-"], 0, "p cnf "),
        (["rules"], 0, "tile-mover"),
        (["rules", "Box Path"], 0, "arrows_are: "),
        (["--version"], 0, "gridproof 0."),
    ],
)
def test_output_and_status(gridproof, arguments, status, said):
    outcome = gridproof(*arguments)
    assert (outcome.status, outcome.err) == (status, "")
    assert said in outcome.out
    assert "\x1b" not in outcome.out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check", "missing.toml"], "no file 'missing.toml'"),
        (["check", "." * 80], "80 cells"),
        (["check", TILES, "--solver", "kissat404"], "aborts"),
        (["check", TILES, "--jobs", "0"], "--jobs"),
        (["encode", TILES, "--encoding", "native"], "only clauses"),
        (["encode", TILES, "-o", "no/folder.cnf"], "cannot write"),
        (["encode", f"{UNIQUE}\n{UNIQUE}"], "-o"),
        (["rules", "tile-moover"], "did you mean"),
        (["rules", "--example"], "needs a kind"),
        (["generate", "--from", TILES, "--size", "6"], "sets the size"),
        (["bench", TILES, "--report", "rows.jsonl"], "measures nothing"),
        (["redundant", TILES, "--minimize", "-o", "-"], "name a file"),
    ],
)
def test_bad_input(gridproof, arguments, said):
    outcome = gridproof(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert said in outcome.err


def test_json_of_check(gridproof):
    [row] = gridproof("check", TILES, "--json").rows
    assert row["solutions"][0]["grid"][3] == [2, 3, 1, 4]
    assert row["solutions"][0]["moves"][4] == {"tile": 1, "route": ["r2c2", "r3c2"]}


@pytest.mark.parametrize(
    "arguments",
    [["count", "missing.toml"], ["count", "size = 0"], ["check", TILES, "--solver", "x"], ["rules", "x"]],
)
def test_json_of_bad_input(gridproof, arguments):
    outcome = gridproof(*arguments, "--json")
    assert (outcome.status, set(outcome.rows[0])) == (2, {"name", "verdict", "error"})


def test_a_warning_goes_to_standard_error(gridproof):
    outcome = gridproof("check", FLAGSHIP["tile order free, code"]["input"], "--json")
    assert (outcome.status, outcome.rows[0]["code"]) == (0, None)
    assert outcome.err.startswith("warning: no code")


def test_a_collection_keeps_its_order_and_exits_with_the_highest_status(gridproof):
    Path("many.sdm").write_text("\n".join([UNIQUE, "123", NONE, UNIQUE]))
    outcome = gridproof("check", "many.sdm", "--jobs", "2", "--json")
    assert [row["verdict"] for row in outcome.rows] == ["unique", "error", "none", "unique"]
    assert outcome.status == 2


def test_a_collection_is_encoded_into_a_folder(gridproof):
    Path("many.jsonl").write_text(f"{json.dumps({'name': '../a b', 'input': UNIQUE})}\n" * 2)
    assert gridproof("encode", "many.jsonl", "-o", "out").status == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["0001-a-b.cnf", "0002-a-b.cnf"]


@pytest.mark.parametrize("kind", sweep(kinds(), quick=["custom", "killer", "tile-mover"]))
def test_a_rules_example_is_a_solvable_puzzle_file(gridproof, kind):
    Path("start.toml").write_text(gridproof("rules", kind, "--example").out, encoding="utf-8")
    outcome = gridproof("solve", "start.toml")
    assert outcome.status == 0
    assert kind in outcome.out.splitlines()[2]


def test_a_pipeline_through_an_outside_solver():
    formula = run("encode", "-", stdin=TILES.read_text()).stdout
    answer = subprocess.run([program("cadical")], input=formula, capture_output=True, text=True).stdout
    done = run("decode", TILES, "-", "--json", stdin=answer)
    assert json.loads(done.stdout)["solutions"][0]["grid"][3] == [2, 3, 1, 4]


def test_help_imports_no_solver():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", ROOT / "cli.py", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"pysat", "pysolvers", "z3"})


def test_what_a_format_or_a_removal_loses_is_said(gridproof):
    assert (
        "no place for the puzzle's solution"
        in gridproof("convert", f"{UNIQUE} 1243342143122134", "--to", "text").err
    )
    tile = {"kind": "tile-mover", "tiles": {"r1c2": 1}}
    puzzle = json.dumps({"size": 4, "givens": "..3.2..1.1.3....", "code": ["tile-order"], "rules": [tile]})
    assert "may change the tile-order" in gridproof("redundant", puzzle, "--minimize").err


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        (["audit", "odd", "--samples", 1, "--no-presolve"], "--no-presolve"),
        (["encode", "size = 4", "--solver", "glucose42"], "--solver"),
        (["prove", "1.....2..3.....4", "-o", "proof", "--strict"], "--strict"),
    ],
)
def test_a_command_refuses_a_shared_flag_that_it_has_no_use_for(gridproof, arguments, flag):
    refused = gridproof(*arguments)
    assert refused.status == 2
    assert f"No such option: {flag}" in refused.err
    assert flag not in gridproof(arguments[0], "--help").out
    assert flag in gridproof("check", "--help").out


@pytest.mark.parametrize(
    "arguments",
    [
        *(
            [command]
            for command in ("check", "solve", "count", "why", "candidates", "redundant", "hint", "steps")
        ),
        ["count", "--estimate", "--samples", 30],
        ["grade", "1243 3421 4312 2134"],
        ["prove", "-o", "proof"],
    ],
    ids=str,
)
def test_a_search_that_was_killed_has_the_usual_keys(gridproof, monkeypatch, arguments):
    command, *others = arguments
    usual = json.loads(gridproof(command, UNIQUE, *others, "--json").out)
    shutil.rmtree("proof", ignore_errors=True)
    monkeypatch.setattr("encoders.analysis.batch.ask_one", lambda *_: encoders.Failure("unknown", "killed"))
    killed = json.loads(gridproof(command, UNIQUE, *others, "--json").out)
    assert killed.keys() == {*usual, "verdict", "error"}
    stated = {key for key, value in killed.items() if value}
    assert stated - {"seconds", "confidence"} == {"name", "verdict", "error"}
    assert killed["verdict"] == "unknown"
