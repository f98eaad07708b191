"""What several test files need."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from encoders.engine.settings import Settings

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
EXAMPLE_PUZZLES = sorted(EXAMPLES.glob("*.t*"))
GRIDPROOF = [sys.executable, str(ROOT / "cli.py")]
EMPTY_9X9 = "." * 81
AUDIT_SAMPLES = 60

BACKENDS = {
    "native": {},
    "clauses": {"solver": "cadical195"},
    "z3-bool": {"backend": "z3"},
    "z3-int": {"backend": "z3", "encoding": "int"},
}
every_backend = pytest.mark.parametrize("options", BACKENDS.values(), ids=BACKENDS)


def sweep(cases, quick):
    """A test's cases, of which all but those in `quick` are marked slow."""
    assert all(case in cases for case in quick)
    return [case if case in quick else _slow(case) for case in cases]


def _slow(case):
    """A tuple holds a value for each of several parameters."""
    return pytest.param(*(case if isinstance(case, tuple) else [case]), marks=pytest.mark.slow)


def backend_sweep(*quick):
    """Like `every_backend`, but only the named back ends are quick."""
    cases = sweep(BACKENDS.values(), [BACKENDS[name] for name in quick])
    return pytest.mark.parametrize("options", cases, ids=BACKENDS)


def rows_of(path):
    return [json.loads(line) for line in (ROOT / path).read_text(encoding="utf-8").splitlines()]


FLAGSHIP = {row["name"]: row for row in rows_of("benchmarks/suites/flagship.jsonl")}


def flat(solution):
    return [digit for row in solution.grid for digit in row]


def new_formula(options):
    settings = Settings(**options)
    return settings.configuration().new_formula(settings.start_clock())


def new_solver(formula, options):
    return Settings(**options).configuration().new_solver(formula)


def run(*arguments, stdin=""):
    command = [*GRIDPROOF, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120)
    assert "Traceback" not in done.stderr
    return done


def wait_for(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def program(name):
    """An outside program. A test that needs it is skipped without it, but never in CI."""
    if not shutil.which(name) and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    return name
