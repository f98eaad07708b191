"""Time and memory at the usual size of a job and at ten times that, and how soon too much is refused.

Usage: python -m benchmarks.scaling
"""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import ROOT, run

CLASSIC = ROOT / "examples" / "classic.txt"
SOLVE = [str(Path(sys.executable).with_name("gridproof")), "solve"]
FREE_GRID = {"size": 100, "digits": "1-9", "houses": False}


def cell(index: int) -> str:
    return f"r{index // 100 + 1}c{index % 100 + 1}"


def collection(length: int) -> str:
    return (json.dumps({"input": CLASSIC.read_text()}) + "\n") * length


def cages(number: int) -> str:
    rules = [
        {"kind": "killer", "cells": [cell(3 * n + i) for i in range(3)], "total": 15} for n in range(number)
    ]
    return json.dumps(FREE_GRID | {"rules": rules})


def lines(length: int) -> str:
    cells = list(map(cell, range(length)))
    rules = [{"kind": "whisper", "cells": cells}, {"kind": "sum-line", "cells": cells, "total": 10}]
    return json.dumps(
        FREE_GRID | {"rules": [*rules, {"kind": "regex", "lines": [cells], "pattern": ".*19.*"}]}
    )


JOBS: dict[str, tuple[Callable[[int], str], int]] = {
    "puzzles in a collection": (collection, 1000),
    "cages": (cages, 300),
    "cells on a line": (lines, 300),
}
TOO_LARGE = {
    "an empty 256x256": "size = 256",
    "a line of 20 million digits": "1" * 20_000_000,
    "a formula that outgrows the limit as it is built": json.dumps(
        {
            "size": 200,
            "digits": "1-2",
            "houses": False,
            "rules": [{"kind": "connected-values", "digits": [1]}],
        }
    ),
}


def measure(text: str) -> str:
    with tempfile.NamedTemporaryFile("w") as file:
        print(text, file=file, flush=True)
        usage = run([*SOLVE, file.name])
    return f"{usage.seconds:.1f} s, {usage.megabytes:.0f} MB, status {usage.status}"


def main() -> None:
    for name, (make, usual) in JOBS.items():
        print(*(f"{size} {name}: {measure(make(size))}" for size in (usual, 10 * usual)), sep="\n")
    for name, text in TOO_LARGE.items():
        print(f"{name}: {measure(text)}")


if __name__ == "__main__":
    main()
