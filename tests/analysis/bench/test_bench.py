import json
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from encoders import BenchReport, InputError, bench, read_bench
from tests.support import EXAMPLES, GRIDPROOF, ROOT, program, wait_for

TILES = EXAMPLES / "tile-mover-4x4.toml"
STORED = ROOT / "tests/data/format-1/bench.jsonl"


def pretend_solver(code):
    return shlex.join([sys.executable, "-c", code])


def rows_in(path):
    return path.read_text().count("\n") if path.exists() else 0


def test_every_sat_solver_gets_the_same_formula_and_phases_are_timed_apart():
    z3_program = Path(sys.executable).with_name("z3")
    report = bench(
        [TILES],
        solvers=["kissat404", "minisat22", "z3"],
        dimacs_commands=[f"{program('cadical')} {{}}"],
        smt_commands=[f"{shlex.quote(str(z3_program))} -in"],
        jobs=2,
    )
    assert [row.outcome for row in report.rows] == ["unique"] * 5
    assert len({(row.variables, row.clauses) for row in report.rows if row.backend == "sat"}) == 1
    assert all(row.encode_seconds and row.find_seconds and row.prove_seconds for row in report.rows)
    assert all(
        row.peak_megabytes and row.hardware["cores"] and row.versions["python-sat"] for row in report.rows
    )
    assert (report.rows[1].conflicts > 0, report.status) == (True, 0)


@pytest.mark.slow
def test_a_crash_a_hang_and_a_lack_of_memory_are_one_row_each():
    hang = "import time; time.sleep(987)"
    commands = map(pretend_solver, ["import os; os.abort()", hang, "bytearray(2**31)"])
    report = bench([TILES], dimacs_commands=list(commands), timeout=2, memory=500, jobs=2)
    assert [row.outcome for row in report.rows] == ["crash", "timeout", "crash"]
    assert all(row.clauses for row in report.rows)
    assert "MemoryError" in report.rows[2].error
    wait_for(lambda: not any(hang in (p.info["cmdline"] or ()) for p in psutil.process_iter(["cmdline"])))


@pytest.mark.slow
@pytest.mark.parametrize("lie", ["s UNSATISFIABLE", "s SATISFIABLE\nv 1 2 0"])
def test_a_lying_solver_fails_loudly(gridproof, lie):
    outcome = gridproof(
        "bench", TILES, "--solver", "minisat22", "--dimacs-solver", pretend_solver(f"print({lie!r})")
    )
    assert outcome.status == 1
    assert "DISAGREEMENT" in outcome.err


@pytest.mark.slow
def test_a_killed_run_resumes(tmp_path):
    output = tmp_path / "rows.jsonl"
    command = [*GRIDPROOF, "bench", TILES, "--solver", "minisat22", "--repeat", "5", "-o", output]
    with subprocess.Popen(command) as first:
        wait_for(lambda: rows_in(output) >= 1)
        first.kill()
    kept = output.read_text()
    output.write_text(kept + kept[:50])
    assert "PAR-2 least" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert output.read_text().startswith(kept)
    assert [json.loads(line)["seed"] for line in output.read_text().splitlines()] == list(range(5))


@pytest.mark.slow
def test_a_dask_worker_that_is_killed_loses_no_row(tmp_path):
    output, address_file = tmp_path / "rows.jsonl", tmp_path / "scheduler.json"
    dask = [sys.executable, "-m", "dask"]
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        address_file,
    ]
    processes = [subprocess.Popen([*dask, "scheduler", "--port", "0", *local])]
    processes += [
        subprocess.Popen([*dask, "worker", "--nthreads", "1", "--no-nanny", *local]) for _ in range(2)
    ]
    try:
        wait_for(lambda: address_file.exists() and address_file.read_text().endswith("}"))
        address = json.loads(address_file.read_text())["address"]
        options = ["--solver", "minisat22", "--repeat", "10", "--cluster", address, "-o", output]
        processes.append(run := subprocess.Popen([*GRIDPROOF, "bench", TILES, *options]))
        wait_for(lambda: rows_in(output) and psutil.Process(processes[1].pid).children())
        processes[1].kill()
        assert run.wait(100) == 0
    finally:
        for process in processes:
            process.kill()
            process.wait()
    rows = map(json.loads, output.read_text().splitlines())
    assert [(row["seed"], row["outcome"]) for row in rows] == [(seed, "unique") for seed in range(10)]


def test_a_file_that_is_not_a_benchmarks_is_left_alone(tmp_path):
    (tmp_path / "mine.jsonl").write_text('{"name": "a", "input": ""}')
    with pytest.raises(InputError, match="line 1 is not a benchmark row"):
        bench([TILES], output=tmp_path / "mine.jsonl")
    assert (tmp_path / "mine.jsonl").read_text() == '{"name": "a", "input": ""}'


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"solvers": ["minisat22"], "encodings": ["native"]}, "only clauses"),
        ({"solvers": ["minisat22"], "encodings": ["int"]}, "none of these solvers"),
        ({"dimacs_commands": ["no-such-solver {}"]}, "not found"),
        ({"solvers": ["lingeling"]}, "licence"),
    ],
)
def test_a_contender_that_cannot_run_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        bench([TILES], **arguments)


@pytest.fixture
def report():
    blank = replace(read_bench(STORED).rows[0], encode_seconds=0, prove_seconds=0, timeout=10)
    times = {"=a_$1$|b": [1, 2, None], "other": [3, 1, 5]}
    return BenchReport(
        tuple(
            replace(
                blank,
                solver=name,
                name=f"p{n}",
                find_seconds=seconds,
                outcome="unique" if seconds else "timeout",
            )
            for name, each in times.items()
            for n, seconds in enumerate(each)
        )
    )


def test_the_scores(report):
    assert [line.split(",")[:5] for line in report.table("csv").splitlines()[1:]] == [
        ["other / mixed", "3", "3", "3.000", "3.000"],
        ["'=a_$1$|b / mixed", "2", "3", "7.667", "2.000"],
        ["virtual best", "3", "3", "2.333", "1.000"],
    ]


def test_a_name_stays_text(report):
    assert r"| =a\_\$1\$\|b / mixed |" in report.table("markdown")
    assert r"=a\_\$1\$\textbar{}b / mixed &" in report.table("latex")


def test_two_different_unique_grids_disagree(report):
    assert report.disagreements == ()
    assert BenchReport((report.rows[0], replace(report.rows[3], solution="another"))).disagreements


def test_stored_rows_can_be_redrawn(gridproof):
    outcome = gridproof("bench", "--report", STORED, "--plots", "plots")
    assert (outcome.status, "virtual best" in outcome.out) == (0, True)
    assert [path.read_bytes()[1:4] for path in Path("plots").iterdir()] == [b"PNG"] * 2
