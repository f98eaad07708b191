"""A benchmark believes a solver only as far as it must."""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from encoders import InputError, bench, check, encoding, family, read_bench, rule
from encoders.analysis.bench.report import BenchReport
from encoders.core.plugged_encodings import plugged
from tests.analysis.bench.test_bench import TILES, pretend_solver
from tests.support import EXAMPLES, GRIDPROOF, program, run

ALWAYS_UNSAT = pretend_solver("print('s UNSATISFIABLE')")
SOLVED = "1234341221434321"


def saying(output, status=0):
    return pretend_solver(f"print({output!r}); raise SystemExit({status})")


@pytest.mark.slow
@pytest.mark.parametrize("others", [[], ["--solver", "minisat22", "--solver", "glucose42"]])
def test_a_solver_that_always_says_unsatisfiable_is_wrong_on_a_satisfiable_family(gridproof, others):
    gridproof("family", "classic", "--size", "4", "--count", "2", "-o", "family.jsonl")
    outcome = gridproof("bench", "family.jsonl", "--dimacs-solver", ALWAYS_UNSAT, *others, "-o", "rows.jsonl")
    assert outcome.status == 1
    assert outcome.out.splitlines()[-1].split()[-1] == "wrong"
    with Path("rows.jsonl").open() as file:
        assert [row["outcome"] for row in map(json.loads, file) if row["outside"]] == ["wrong"] * 2


@pytest.mark.slow
def test_a_wrong_contender_is_neither_ranked_nor_part_of_the_virtual_best():
    impossible = "11" + "." * 14
    report = bench([TILES, impossible], solvers=["minisat22", "glucose42"], dimacs_commands=[ALWAYS_UNSAT])
    assert [row.outcome for row in report.rows if row.outside] == ["wrong", "none"]
    assert [str(row.contender) for row in report._ranked()["virtual best"] if row.outside] == []
    *ranked, last = (line.split(",") for line in report.table("csv").splitlines()[1:])
    assert [line[1] for line in ranked] == ["2", "2", "2"]
    assert "wrong" in last


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "outcome"),
    [
        ({}, "none"),
        ({"verdict": "none"}, "none"),
        ({"verdict": "unique"}, "none"),
        ({"answer": "sat"}, "none"),
        ({"input": f'size = 4\nsolution = "{SOLVED}"'}, "wrong"),
        ({"input": f'size = 4\ngivens = "2{"." * 15}"\nsolution = "{SOLVED}"'}, "none"),
    ],
)
def test_a_known_answer_is_checked(tmp_path, keys, outcome):
    (tmp_path / "set.jsonl").write_text(json.dumps({"input": "size = 4", **keys}))
    [row] = bench([tmp_path / "set.jsonl"], dimacs_commands=[ALWAYS_UNSAT]).rows
    assert row.outcome == outcome


def test_a_collection_can_be_the_one_that_is_wrong(tmp_path):
    (tmp_path / "set.jsonl").write_text(json.dumps({"input": "size = 4", "verdict": "unique"}))
    report = bench([tmp_path / "set.jsonl"], solvers=["minisat22"])
    assert (report.rows[0].outcome, report.status) == ("multiple", 1)
    assert "the collection says" in report.disagreements[0]


@pytest.mark.slow
def test_output_is_read_as_in_the_competitions():
    dimacs = {
        saying("s INDETERMINATE"): ("timeout", ""),
        saying("s UNSATISFIABLE", 20): ("none", ""),
        saying("s UNSATISFIABLE", 10): ("crash", "exit status was 10"),
        saying("s UNSATISFIABLE", 1): ("crash", "exit status was 1"),
        saying("s UNSATISFIABLE\ns SATISFIABLE"): ("crash", "two different answers"),
        saying("s SATISFIABLE", 10): ("crash", "model is missing"),
        saying("s SATISFIABLE\nv 1 x 0", 10): ("crash", "cannot be read"),
    }
    smt = {
        saying("timeout"): ("timeout", ""),
        saying('(error "unknown constant")\nunsat'): ("crash", "follows an error"),
        saying('unsat\n(error "no model")', 1): ("none", ""),
        saying("sat"): ("crash", "model is missing"),
    }
    rows = bench([TILES], dimacs_commands=list(dimacs), smt_commands=list(smt), jobs=2).rows
    for row, (outcome, words) in zip(rows, [*dimacs.values(), *smt.values()], strict=True):
        assert (row.outcome, words in (row.error or "")) == (outcome, True), row.solver


@pytest.mark.slow
def test_a_changed_program_is_measured_again(tmp_path):
    script, output = tmp_path / "solver.py", tmp_path / "rows.jsonl"
    command = shlex.join([sys.executable, str(script), "{}"])
    for version in ("1.0", "1.0", "1.1"):
        script.write_text(f"import sys; print('{version}' if '--version' in sys.argv else 's UNKNOWN')")
        bench([TILES], dimacs_commands=[command], output=output)
    first, second = map(json.loads, output.read_text().splitlines())
    assert (first["solver_version"], second["solver_version"]) == ("1.0", "1.1")
    assert [row.solver_hash for row in read_bench(output).rows] == [second["solver_hash"]]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited only on Linux")
def test_a_lower_limit_on_memory_is_no_crash(tmp_path):
    command = [
        *GRIDPROOF,
        "bench",
        str(TILES),
        "--solver",
        "minisat22",
        "--json",
        "-o",
        str(tmp_path / "rows"),
    ]
    done = subprocess.run(["sh", "-c", f"ulimit -d 2000000; {shlex.join(command)}"], capture_output=True)
    assert json.loads(done.stdout)["outcome"] == "unique"


@pytest.mark.slow
def test_shuffled_variables_change_the_search_and_not_the_answer():
    contenders = {"solvers": ["minicard", "z3"], "encodings": ["native", "bool"]}
    usual = bench([TILES], **contenders).rows
    shuffled = bench([TILES], shuffle_variables=True, **contenders).rows
    assert {(row.outcome, row.solution) for row in usual + shuffled} == {("unique", usual[0].solution)}
    assert usual[0].conflicts != shuffled[0].conflicts


@pytest.mark.slow
def test_proofs_are_checked_on_request():
    commands = [f"{program('cadical')} {{}} {{proof}}", f"{ALWAYS_UNSAT} {{proof}}"]
    impossible = family("tile-mover", size=4, satisfiable=False)
    options = {"solvers": ["glucose42"], "dimacs_commands": commands, "shuffle_variables": True}
    rows = bench([TILES, impossible], check_proofs=True, **options).rows
    assert [row.outcome for row in rows] == ["unique", "unique", "wrong", "none", "none", "wrong"]
    assert all(row.check_seconds for row in rows if row.solved)
    with pytest.raises(InputError, match="minisat22 writes no proof"):
        bench([TILES], solvers=["minisat22"], check_proofs=True)


@pytest.mark.parametrize("size", [4, 5, 6])
def test_the_layered_family_has_the_answer_that_it_states(size):
    assert check(family("yin-yang", size=size, seed=size)).solutions
    assert check(family("yin-yang", size=size, density=0.1, satisfiable=False)).verdict == "none"


def test_an_edited_member_of_a_family_has_no_known_answer():
    member = family("classic", size=4)
    edited = replace(member, rules=[*member.rules, rule("custom", require="r1c1 == r1c2")])
    assert [row.outcome for row in bench([edited], solvers=["minisat22"]).rows] == ["none"]


@pytest.mark.slow
def test_a_grid_of_numbers_that_are_no_digits_refutes_nobody():
    liar = saying("sat\n((r1c1 7))")
    rows = bench(["size = 1"], solvers=["minisat22"], smt_commands=[liar]).rows
    assert [(row.outcome, bool(row.solution)) for row in rows] == [("unique", True), ("wrong", False)]


@pytest.mark.slow
def test_a_report_does_not_mix_two_versions_behind_one_wrapper(tmp_path, gridproof):
    script, output = tmp_path / "wrapper.py", tmp_path / "rows.jsonl"
    version = tmp_path / "version"
    script.write_text(
        f"import sys; print(open({str(version)!r}).read() if '--version' in sys.argv else 's UNKNOWN')"
    )
    options = {"dimacs_commands": [shlex.join([sys.executable, str(script), "{}"])], "output": output}
    version.write_text("1.0")
    bench([TILES, SOLVED], **options)
    version.write_text("2.0")
    bench([TILES], **options)
    with pytest.warns(UserWarning, match="has changed, so 1 of its rows"):
        assert [row.solver_version for row in read_bench(output).rows] == ["2.0"]
    assert "warning: " in gridproof("bench", "--report", str(output)).err


@pytest.mark.slow
@pytest.mark.filterwarnings("error::UserWarning")
def test_a_benchmark_with_only_wrong_contenders_can_be_plotted(tmp_path):
    report = bench([family("classic", size=4)], dimacs_commands=[ALWAYS_UNSAT])
    assert [path.name for path in report.plot(tmp_path)] == ["cactus.png"]


def test_a_row_without_an_answer_expects_nothing(tmp_path):
    (tmp_path / "set.jsonl").write_text(json.dumps({"input": "." * 16}) + "\n")
    report = bench(tmp_path / "set.jsonl", solvers=["minisat22"])
    assert ([row.expected for row in report.rows], report.disagreements) == ([None], ())


@pytest.mark.parametrize(
    ("check_proofs", "evidence"), [(False, "neither is confirmed"), (True, "was checked")]
)
def test_a_collections_claim_makes_no_solver_wrong(tmp_path, check_proofs, evidence):
    (tmp_path / "set.jsonl").write_text(json.dumps({"input": "11" + "." * 14, "answer": "sat"}))
    report = bench(tmp_path / "set.jsonl", solvers=["glucose42"], check_proofs=check_proofs)
    assert (report.rows[0].outcome, report.status) == ("none", 1)
    [disagreement] = report.disagreements
    assert disagreement.endswith(evidence)


@pytest.mark.slow
def test_a_changed_module_that_a_plug_in_imports_is_measured_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    Path("helpers").mkdir()
    Path("helpers/first.py").write_text("def late():\n    from . import second")
    Path("plugin.py").write_text((EXAMPLES / "peak.py").read_text() + "from helpers import first")
    measured = []
    for text in ("x = 1", "x = 1", "x = 2"):
        Path("helpers/second.py").write_text(text)
        assert run("bench", SOLVED, "--solver", "minisat22", "--plugin", "plugin.py").returncode == 0
        measured.append(len(Path("gridproof-bench.jsonl").read_text().splitlines()))
    assert measured == [1, 1, 2]


def test_a_row_of_another_gridproof_is_measured_again(tmp_path):
    output = tmp_path / "rows.jsonl"
    [row] = bench([SOLVED], solvers=["minisat22"], output=output).rows
    output.write_text(json.dumps(replace(row, gridproof_hash=None, outcome="timeout").to_json()) + "\n")
    assert bench([SOLVED], solvers=["minisat22"], output=output).rows[0].outcome == "unique"


def test_an_encoding_that_workers_lack_is_refused_before_measuring(tmp_path):
    encoding("counts", "mine")(lambda encoder, lits: None)
    try:
        with pytest.raises(InputError, match="give that file to load_plugin"):
            bench([SOLVED], solvers=["minisat22"], encodings=["mixed", "mine"], output=tmp_path / "rows")
    finally:
        del plugged["counts", "mine"]
    assert not (tmp_path / "rows").exists()


def test_an_error_is_never_ranked_as_a_time():
    [good] = bench([SOLVED], solvers=["minisat22"]).rows
    error = replace(good, outcome="error")

    def table(*rows):
        return [line.split(",")[:3] for line in BenchReport(rows).table("csv").splitlines()[1:]]

    ranked = ["minisat22 / mixed", "1", "1"]
    assert table(error) == [["minisat22 / mixed", "error", ""]]
    assert table(good, replace(error, name="bad input")) == [ranked]
    assert table(good, replace(error, encoding="mine")) == [ranked, ["minisat22 / mine", "error", ""]]
