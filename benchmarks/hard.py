"""How many puzzles of a collection are decided in time, and what a second job gains on the slow ones.

Usage: python -m benchmarks.hard SECONDS COLLECTION.jsonl... A row has a `name`, an `input` and its `verdict`.
"""

import json
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

import encoders

SLOW_SECONDS = 5


def seconds_to_decide(row: dict[str, Any], limit: float, jobs: int) -> float | None:
    began = time.perf_counter()
    try:
        verdict = encoders.check(row["input"], timeout=limit, jobs=jobs).verdict
    except encoders.InputError as error:
        print(f"  {row['name']}: refused: {str(error).splitlines()[0]}")
        return None
    seconds = time.perf_counter() - began
    if verdict == "unknown" or seconds > limit:
        print(f"  {row['name']}: undecided with --jobs {jobs}")
        return None
    if row.get("verdict") and verdict != row["verdict"]:
        print(f"  {row['name']}: we say {verdict}, and the collection says {row['verdict']}")
    return seconds


def main(limit: float, collections: list[Path]) -> None:
    with_one = with_two = 0.0
    for collection in collections:
        rows = [json.loads(line) for line in collection.read_text(encoding="utf-8").splitlines()]
        times = []
        for row in rows:
            one = seconds_to_decide(row, limit, jobs=1)
            if one is None:
                continue
            times.append(one)
            if one >= SLOW_SECONDS:
                two = seconds_to_decide(row, limit, jobs=2) or limit
                print(f"  {row['name']}: {one:.1f} s with one job, {two:.1f} s with two")
                with_one, with_two = with_one + one, with_two + two
        print(f"{collection.name}: {len(times)} of {len(rows)} decided, in a median of {median(times):.2f} s")
    if with_two:
        print(f"slow puzzles: {with_one:.1f} s with one job, {with_two:.1f} s with two")
        print(f"  which is {with_one / with_two:.2f} times as fast")


if __name__ == "__main__":
    main(float(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
