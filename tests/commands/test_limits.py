"""Past a limit comes a refusal that names it, within 2 GB. benchmarks/scaling.py has the times."""

import json
import re
import resource
import subprocess
from functools import partial

import pytest

from encoders import (
    InputError,
    Layout,
    Puzzle,
    check,
    count,
    each,
    encode,
    limits,
    load,
    prove,
    rule,
    solve,
    steps,
    verify,
    why,
)
from encoders.analysis.steps.clause_groups import ClauseGroups
from encoders.formats.links import lz_string
from encoders.model.board import Board
from tests.support import GRIDPROOF, ROOT, sweep

ROW = [f"r1c{column}" for column in range(1, 10)]


def with_rule(kind, size=9, **fields):
    return json.dumps({"size": size, "rules": [{"kind": kind, **fields}]})


def nested(depth):
    return {"kind": "all-of", "rules": [nested(depth - 1)] if depth else []}


def grid_of(size):
    return [f"r{row}c{column}" for row in range(1, size + 1) for column in range(1, size + 1)]


AREAS = {"type": 2003, "areas": [{"x": 0, "y": 0, "width": 256, "height": 256}] * 200}
PAST_A_LIMIT = {
    "one line": ("PUZZLE_CHARACTERS", lambda: "1" * 10_000_001),
    "many lines": ("PUZZLE_CHARACTERS", lambda: "\n" * 10_000_001),
    "bomb": (
        "UNPACKED_CHARACTERS",
        lambda: f"fpuzzles{lz_string.compress(json.dumps({'a': 'a' * 2_000_000}))}",
    ),
    "side": ("GRID_SIDE", lambda: "size = 100000"),
    "digits": ("DIGITS", lambda: 'digits = "1-999999999"'),
    "extra": ("EXTRA_CELLS", lambda: "extra = { x = [9999, 9999] }"),
    "areas": (
        "CLUE_CELLS",
        lambda: json.dumps({"formatVersion": "1", "puzzle": {"cells": [{}] * 81, "constraints": [AREAS]}}),
    ),
    "rules": ("NESTING", lambda: json.dumps({"rules": [nested(40)]})),
    "brackets": ("NESTING", lambda: with_rule("regex", lines=[ROW], pattern="(" * 40 + ")" * 40)),
    "repeats": ("PATTERN_SYMBOLS", lambda: with_rule("regex", lines=[ROW], pattern="(((.?){99}){99}){99}")),
    "empty grid": ("FORMULA_SIZE", lambda: "size = 256"),
    "regions": ("FORMULA_SIZE", lambda: 'size = 64\nregions = "deduced"'),
    "tiles": ("FORMULA_SIZE", lambda: with_rule("tile-mover", 30, tiles=dict.fromkeys(grid_of(30), 30))),
    "ranks": ("FORMULA_SIZE", lambda: with_rule("no-rank-ties", 40)),
}


def in_two_gigabytes(*arguments):
    return subprocess.run(
        [*GRIDPROOF, *map(str, arguments)],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)),
    )


@pytest.mark.parametrize("case", sweep(PAST_A_LIMIT, quick=["side"]))
def test_a_refusal_names_the_limit(tmp_path, case):
    limit, text = PAST_A_LIMIT[case]
    (tmp_path / "puzzle").write_text(text())
    done = in_two_gigabytes("check", tmp_path / "puzzle")
    assert (done.returncode, done.stdout) == (2, "")
    assert f"too large: the limit is {getattr(limits, limit):,} " in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [["check"], ["generate", "--from"], ["hint", "." * 16], ["bench", "--report"]]
)
def test_an_endless_file_is_not_read_to_its_end(command):
    assert in_two_gigabytes(*command, "/dev/zero").returncode == 2


@pytest.mark.parametrize("question", [check, count, encode, prove, steps, why, partial(check, backend="z3")])
@pytest.mark.parametrize("size", [90, 100])
def test_a_grid_that_is_too_large_is_refused_before_anything_is_built(monkeypatch, question, size):
    monkeypatch.setattr(Board, "__init__", lambda *_: pytest.fail("the building began"))
    with pytest.raises(InputError, match="8,000,000 variables and constraints"):
        question(f"size = {size}")


def test_givens_make_room_for_a_question_but_not_for_a_solving_path(monkeypatch):
    monkeypatch.setattr(limits, "FORMULA_SIZE", 9000)
    classic = ROOT / "examples/classic.txt"
    assert check(classic, presolve=False, solver="gluecard4").verdict == "unique"
    monkeypatch.setattr(ClauseGroups, "_new_board", lambda *_: pytest.fail("the building began"))
    with pytest.raises(InputError, match="9,000 variables and constraints"):
        steps(classic)


def test_a_formula_is_also_refused_as_it_grows(monkeypatch):
    monkeypatch.setattr(limits, "FORMULA_SIZE", 10_000)
    assert solve("size = 9").verdict == "solved"
    with pytest.raises(InputError, match="10,000 variables and constraints"):
        solve(with_rule("sum", cells=grid_of(9), weights=list(range(81)), total=16_000))


def test_the_states_of_an_automaton():
    states = range(1, limits.AUTOMATON_STATES + 2)
    fan = rule("automaton", lines=[["r1c1"]], transitions=[(0, state, 1) for state in states], accept=[1])
    with pytest.raises(InputError, match="states of an automaton"):
        check(Puzzle(Layout(4), [fan]))


def test_the_files_of_a_certificate(monkeypatch):
    monkeypatch.setattr(limits, "EVIDENCE_CHARACTERS", 1000)
    [finding] = verify(ROOT / "tests/data/format-1/certificate").checks
    assert (finding.passed, "the limit is 1,000 characters" in finding.detail) == (False, True)


def test_the_manual_gives_every_limit():
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    table = page.partition("## Size limits")[2]
    stated = [int(number.replace(",", "")) for number in re.findall(r"^\| ([\d,]+) \|", table, re.MULTILINE)]
    assert stated == [value for name, value in vars(limits).items() if name.isupper()]


def test_a_collection_is_answered_before_its_end_is_read():
    with subprocess.Popen(
        [*GRIDPROOF, "check", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b"1.....2..3.....4\n" * 300)
        process.stdin.flush()
        assert process.stdout.readline() == b"line 1: unique\n"
        process.terminate()


def test_a_collection_that_breaks_off_keeps_its_earlier_answers(tmp_path):
    (tmp_path / "many.txt").write_bytes((b"1.....2..3.....4" + b" " * 100 + b"\n") * 300 + b"\xff\n")
    *earlier, (place, last) = each(check, tmp_path / "many.txt")
    assert {result.verdict for _, result in earlier} == {"unique"}
    assert (place, last.verdict) == (f"after line {len(earlier)}", "error")


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    ["-" * 200_000 + "x\n1\n1\n1", "1-\n" * 50_000, "https://a.com/" + " " * 200_000 + "x"],
    ids=["ruler", "rows", "link"],
)
def test_long_text_that_once_took_quadratic_time_is_refused(text):
    with pytest.raises(InputError):
        load(text)


def test_a_pattern_that_backtracks_is_checked():
    assert solve(with_rule("regex", lines=[grid_of(9)], pattern="(.*)*(.*)*A|.*")).verdict == "solved"


def test_a_sum_with_a_vast_number_of_near_misses_is_refuted():
    cells = [f"r1c{column}" for column in range(1, 21)]
    rules = [rule("even", cells=cells), rule("killer", cells=cells, total=801)]
    assert solve(Puzzle(Layout(1, 20, digits=range(1, 81)), rules)).verdict == "none"
