"""What it costs to recognise the clues in a link's drawing, in CPU time.

Usage: python -m benchmarks.recognition COLLECTION.jsonl, where each line has a link as its "input".
"""

import json
import sys
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from encoders import InputError, load

STROKES = (300, 3_000, 30_000)
ROUNDS = 3


def seconds_to_load(link: str) -> float:
    """This includes unpacking the link, and so is more than recognition alone takes."""
    began = time.process_time()
    load(link)
    return time.process_time() - began


def line_in_pieces(strokes: int) -> str:
    """A puzzle with one line along its first row, which is drawn in so many strokes."""
    points = [(0.5, 0.5 + 8 * step / strokes) for step in range(strokes + 1)]
    lines = [{"wayPoints": piece, "color": "#67F067", "thickness": 10} for piece in pairwise(points)]
    return json.dumps({"cells": [[{}] * 9] * 9, "lines": lines})


def main(collection: str) -> None:
    times, refused = [], 0
    for row in Path(collection).read_text(encoding="utf-8").splitlines():
        try:
            times.append(seconds_to_load(json.loads(row)["input"]))
        except InputError:
            refused += 1
    print(f"{len(times)} links ({refused} refused): median {median(times):.4f} s, longest {max(times):.2f} s")
    for strokes in STROKES:
        link = line_in_pieces(strokes)
        if [len(mark.cells) for style in load(link).styles for mark in style.marks] != [9]:
            sys.exit(f"{strokes} strokes were not read as one line")
        print(f"{strokes:>6} strokes: {min(seconds_to_load(link) for _ in range(ROUNDS)):.3f} s")


if __name__ == "__main__":
    main(sys.argv[1])
