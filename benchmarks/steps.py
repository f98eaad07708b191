"""How long a solving path takes, how small its reasons are, and how its rating agrees with others'.

Usage: python -m benchmarks.steps COLLECTION.jsonl. A row may have a `rating` and a `rating_by`.
The weights were chosen on the odd rows, so only the even ones count for that.
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import correlation, fmean, median
from typing import Any

import encoders

LIMIT = 15
SMALL_REASON = 4


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    places = defaultdict(list)
    for place, value in enumerate(sorted(values)):
        places[value].append(place)
    return [fmean(places[value]) for value in values]


def spearman(pairs: Sequence[tuple[float, float]]) -> float:
    ours, theirs = zip(*pairs, strict=True)
    return correlation(ranks(ours), ranks(theirs))


def main(collection: str) -> None:
    rows: list[dict[str, Any]] = list(map(json.loads, Path(collection).read_text("utf-8").splitlines()))
    seconds, sizes, unfinished = [], [], 0
    ratings = defaultdict(list)
    for number, row in enumerate(rows, 1):
        began = time.process_time()
        path = encoders.steps(row["input"], timeout=LIMIT)
        seconds.append(time.process_time() - began)
        sizes += [len(step.reason) for step in path.steps if step.cost >= 1]
        if path.rating is None:
            unfinished += 1
        elif "rating" in row and number % 2 == 0:
            ratings[row["rating_by"]].append((path.rating, row["rating"]))
    print(f"{len(rows)} puzzles, {unfinished} unfinished")
    print(f"median {median(seconds):.2f} s, most {max(seconds):.1f} s")
    small = sum(1 for size in sizes if size <= SMALL_REASON)
    print(f"{small / max(1, len(sizes)):.0%} of {len(sizes)} reasons have at most {SMALL_REASON} units")
    for source, pairs in ratings.items():
        print(f"Spearman with {source}: {spearman(pairs):.3f} on {len(pairs)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
