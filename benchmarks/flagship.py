"""The 9x9 flagship puzzles from text to verdict, on both back ends and on the CP-SAT baseline."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median

import encoders
from benchmarks import baseline

SUITE = Path(__file__).parent / "suites" / "flagship.jsonl"
SIDES: dict[str, Callable[[str], str]] = {
    "SAT": lambda text: encoders.check(text).verdict,
    "Z3": lambda text: encoders.check(text, backend="z3").verdict,
    "CP-SAT": baseline.verdict,
}


def main() -> None:
    rows = [json.loads(line) for line in SUITE.read_text(encoding="utf-8").splitlines()]
    nines = [row for row in rows if encoders.load(row["input"]).layout.height == 9]
    times: dict[str, list[float]] = {side: [] for side in SIDES}
    for decide in SIDES.values():
        decide(rows[0]["input"])  # A 4x4, to import the solver.
    for row in nines:
        for side, decide in SIDES.items():
            began = time.perf_counter()
            verdict = decide(row["input"])
            times[side].append(time.perf_counter() - began)
            if verdict != row["verdict"]:
                raise SystemExit(f"{row['name']} on {side}: {verdict}, expected {row['verdict']}")
    print(f"{len(nines)} puzzles")
    for side, seconds in times.items():
        ratio = geometric_mean(seconds) / geometric_mean(times["SAT"])
        print(f"{side:6} median {median(seconds):.3f} s  slowest {max(seconds):.2f} s  {ratio:.1f} times SAT")


if __name__ == "__main__":
    main()
