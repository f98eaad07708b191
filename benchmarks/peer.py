"""Gridproof against Interactive Sudoku Solver (ISS), from each puzzle's text to its verdict.

Usage: python -m benchmarks.peer ISS_CHECKOUT COLLECTION.jsonl OUTPUT_FOLDER

Each side gets a core of its own, a warm process, and one pass. It needs node, and Linux to pin the cores.
A row's `kinds` give its family, and `iss_ms`, if it is null or over 1,000, marks it as hard.
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

import encoders
from encoders.render import plots, tables

LIMIT = 20
WARM_UP = [".AntiKnight.Cage~10~R1C1~R1C2"] * 30
FAMILIES = {
    "chaos construction": {"ChaosConstruction"},
    "custom rules": {"NFA", "Pair", "PairX", "Regex", "Or", "Var", "ConnectedValues"},
    "little killer": {"LittleKiller"},
    "outside clues": {"Sandwich", "XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"},
    "killer": {"Cage"},
}
_NO_RULES = {"Given", "Shape", "NoBoxes", "Jigsaw", "RegionSize"}


class Timing(NamedTuple):
    """In seconds. A time-out counts as the limit."""

    name: str
    family: str
    is_hard: bool
    ours: float
    iss: float


def family_of(row: dict[str, Any]) -> str:
    kinds = set(row.get("kinds", ()))
    otherwise = "classic and jigsaw" if kinds <= _NO_RULES else "lines, dots and others"
    return next((family for family, marks in FAMILIES.items() if kinds & marks), otherwise)


def measure(checkout: str, rows: list[dict[str, Any]], folder: Path) -> list[Timing]:
    texts = [row["input"] for row in rows]
    (folder / "texts.jsonl").write_text("".join(json.dumps(text) + "\n" for text in texts), encoding="utf-8")
    iss_core, our_core, *_ = sorted(os.sched_getaffinity(0))
    command = [
        "node",
        str(Path(__file__).with_name("iss_times.mjs")),
        str(Path(checkout).resolve()),
        str(LIMIT),
    ]
    os.sched_setaffinity(0, {iss_core})
    with (
        (folder / "texts.jsonl").open() as source,
        subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE) as iss,
    ):
        os.sched_setaffinity(0, {our_core})
        collection = "".join(json.dumps({"input": text}) + "\n" for text in [*WARM_UP, *texts])
        ours = [result for _, result in encoders.each(encoders.check, collection, timeout=LIMIT)][
            len(WARM_UP) :
        ]
        theirs = [json.loads(line) for line in iss.communicate()[0].splitlines()]
    timings = []
    for row, result, peer in zip(rows, ours, theirs, strict=True):
        if row.get("verdict") and result.verdict not in (row["verdict"], "unknown"):
            print(
                f"{row['name']}: {result.verdict}, but the collection says {row['verdict']}", file=sys.stderr
            )
        is_decided = isinstance(result, encoders.CheckResult) and result.verdict != "unknown"
        seconds = result.seconds.total if isinstance(result, encoders.CheckResult) and is_decided else LIMIT
        is_hard = (row.get("iss_ms", 0) or LIMIT * 1000) > 1000 if "iss_ms" in row else False
        timings.append(Timing(row["name"], family_of(row), is_hard, seconds, peer["seconds"] or LIMIT))
    return timings


def report(timings: list[Timing], folder: Path) -> str:
    families = defaultdict(list)
    for timing in timings:
        families[timing.family].append(timing)
    groups = dict(sorted(families.items())) | {
        "hard": [timing for timing in timings if timing.is_hard],
        "not hard": [timing for timing in timings if not timing.is_hard],
        "all": timings,
    }
    lines = [
        [
            name,
            str(len(group)),
            str(sum(timing.ours < LIMIT for timing in group)),
            str(sum(timing.iss < LIMIT for timing in group)),
            f"{sum(timing.ours for timing in group) / sum(timing.iss for timing in group):.2f}",
            f"{geometric_mean(timing.ours / timing.iss for timing in group):.2f}",
        ]
        for name, group in groups.items()
        if group
    ]
    solved = {
        "Gridproof": [t.ours for t in timings if t.ours < LIMIT],
        "ISS": [t.iss for t in timings if t.iss < LIMIT],
    }
    plots.cactus(solved, folder / "peer-cactus.png")
    points = {
        name: [(timing.ours, timing.iss) for timing in group] for name, group in sorted(families.items())
    }
    plots.scatter(points, ("Gridproof", "ISS"), LIMIT, folder / "peer-scatter.png")
    return tables.write(
        "markdown", ["Family", "Puzzles", "We decide", "ISS decides", "Total time", "Geometric mean"], lines
    )


def main(checkout: str, collection: str, output: str) -> None:
    folder = Path(output)
    folder.mkdir(parents=True, exist_ok=True)
    rows = [json.loads(line) for line in Path(collection).read_text(encoding="utf-8").splitlines()]
    timings = measure(checkout, rows, folder)
    (folder / "times.jsonl").write_text(
        "".join(json.dumps(t._asdict()) + "\n" for t in timings), encoding="utf-8"
    )
    print(report(timings, folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
