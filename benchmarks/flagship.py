"""Time the 9x9 flagship puzzles from text to verdict, in a warm process: python -m benchmarks.flagship."""

import json
import statistics
import time
from pathlib import Path

import encoders

SUITE = Path(__file__).parent / "suites" / "flagship.jsonl"


def main() -> None:
    rows = [json.loads(line) for line in SUITE.read_text(encoding="utf-8").splitlines()]
    nines = [row for row in rows if encoders.load(row["input"]).layout.height == 9]
    print(f"{len(nines)} puzzles; seconds from text to verdict")
    for backend in ("sat", "z3"):
        encoders.check(rows[0]["input"], backend=backend)  # Imports the solver.
        times = []
        for row in nines:
            began = time.perf_counter()
            verdict = encoders.check(row["input"], backend=backend).verdict
            times.append(time.perf_counter() - began)
            if verdict != row["verdict"]:
                raise SystemExit(f"{row['name']} on {backend}: {verdict}, expected {row['verdict']}")
        print(f"{backend:4} median {statistics.median(times):.3f}  slowest {max(times):.3f}")


if __name__ == "__main__":
    main()
