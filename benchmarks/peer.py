"""Gridproof against Interactive Sudoku Solver (ISS), from each puzzle's text to its verdict.

Usage: python -m benchmarks.peer ISS_CHECKOUT COLLECTION.jsonl OUTPUT_FOLDER [--easy] [--limit SECONDS]

The two run one after the other on the same core, each in one process. Each warms up on the easy puzzles,
and is then timed once on every puzzle. It needs node, and Linux to choose the core.

A row of the collection has a `name` and an `input` in ISS's format. Its `kinds` give its family. It is hard
if its `iss_ms`, the time that ISS took in an earlier run, is over 1,000 or is null for a time-out.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import encoders
from encoders.render import plots
from encoders.render.terminal import tables

WARM_UP_PASSES = 2
FAMILIES = {
    "chaos construction": {"ChaosConstruction"},
    "custom rules": {"NFA", "Pair", "PairX", "Regex", "Or", "Var", "ConnectedValues"},
    "little killer": {"LittleKiller"},
    "outside clues": {"Sandwich", "XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"},
    "killer": {"Cage"},
}
_CLASSIC_KINDS = {"Given", "Shape", "NoBoxes", "Jigsaw", "RegionSize"}
_HEADINGS = [
    *("Family", "Puzzles", "We decide", "ISS decides"),
    *("Our total", "ISS's total", "Ratio of totals"),
    *("Our mean", "ISS's mean", "Ratio of means"),
]

Row = dict[str, Any]


@dataclass(frozen=True)
class Run:
    """One solver on one puzzle. A time-out has the verdict "unknown", and its time is the limit."""

    verdict: str
    seconds: float

    @property
    def is_decided(self) -> bool:
        return self.verdict != "unknown"


@dataclass(frozen=True)
class Comparison:
    """Both solvers on one puzzle."""

    name: str
    family: str
    is_hard: bool
    ours: Run
    iss: Run


def family_of(row: Row) -> str:
    kinds = set(row.get("kinds", ()))
    for family, marks in FAMILIES.items():
        if kinds & marks:
            return family
    return "classic and jigsaw" if kinds <= _CLASSIC_KINDS else "lines, dots and others"


def is_hard(row: Row) -> bool:
    milliseconds = row.get("iss_ms", 0)
    return milliseconds is None or milliseconds > 1000


def run_iss(checkout: Path, texts: list[str], limit: float) -> list[Run]:
    script = Path(__file__).with_name("iss_times.mjs")
    done = subprocess.run(
        ["node", str(script), str(checkout.resolve()), str(limit)],
        input="".join(json.dumps(text) + "\n" for text in texts),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return [Run(**json.loads(line)) for line in done.stdout.splitlines()]


def run_ours(text: str, limit: float) -> Run:
    began = time.perf_counter()
    verdict = encoders.check(text, timeout=limit).verdict
    seconds = time.perf_counter() - began
    if verdict == "unknown" or seconds > limit:
        return Run("unknown", limit)
    return Run(verdict, seconds)


def measure(checkout: Path, rows: list[Row], limit: float) -> list[Comparison]:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # node inherits this core.
    warm_up = [row["input"] for row in rows if not is_hard(row)] * WARM_UP_PASSES
    texts = warm_up + [row["input"] for row in rows]
    iss_runs = run_iss(checkout, texts, limit)
    our_runs = [run_ours(text, limit) for text in texts]
    timed = slice(len(warm_up), None)
    comparisons = []
    for row, ours, iss in zip(rows, our_runs[timed], iss_runs[timed], strict=True):
        if ours.is_decided and iss.is_decided and ours.verdict != iss.verdict:
            print(f"{row['name']}: we say {ours.verdict}, and ISS says {iss.verdict}", file=sys.stderr)
        if ours.is_decided and row.get("verdict") and ours.verdict != row["verdict"]:
            print(f"{row['name']}: we say {ours.verdict}, the collection {row['verdict']}", file=sys.stderr)
        comparisons.append(Comparison(row["name"], family_of(row), is_hard(row), ours, iss))
    return comparisons


def by_family(comparisons: list[Comparison]) -> dict[str, list[Comparison]]:
    families = defaultdict(list)
    for comparison in comparisons:
        families[comparison.family].append(comparison)
    return dict(sorted(families.items()))


def table(comparisons: list[Comparison]) -> str:
    """Totals and geometric means for each family. A ratio is our time over ISS's."""
    groups = by_family(comparisons) | {
        "hard": [each for each in comparisons if each.is_hard],
        "easy": [each for each in comparisons if not each.is_hard],
        "all": comparisons,
    }
    return tables.write(
        "markdown", _HEADINGS, [_line(name, group) for name, group in groups.items() if group]
    )


def _line(name: str, group: list[Comparison]) -> list[str]:
    ours = [each.ours.seconds for each in group]
    iss = [each.iss.seconds for each in group]
    our_mean, iss_mean = geometric_mean(ours), geometric_mean(iss)
    return [
        name,
        str(len(group)),
        str(len([each for each in group if each.ours.is_decided])),
        str(len([each for each in group if each.iss.is_decided])),
        f"{sum(ours):.2f} s",
        f"{sum(iss):.2f} s",
        f"{sum(ours) / sum(iss):.2f}",
        f"{our_mean * 1000:.1f} ms",
        f"{iss_mean * 1000:.1f} ms",
        f"{our_mean / iss_mean:.2f}",
    ]


def draw(comparisons: list[Comparison], limit: float, folder: Path) -> None:
    decided = {
        "Gridproof": [each.ours.seconds for each in comparisons if each.ours.is_decided],
        "ISS": [each.iss.seconds for each in comparisons if each.iss.is_decided],
    }
    plots.cactus(decided, folder / "peer-cactus.png")
    points = {}
    for family, group in by_family(comparisons).items():
        points[family] = [(each.ours.seconds, each.iss.seconds) for each in group]
    plots.scatter(points, ("Gridproof", "ISS"), limit, folder / "peer-scatter.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path, help="a checkout of ISS")
    parser.add_argument("collection", type=Path, help="the puzzles, as JSON lines")
    parser.add_argument("output", type=Path, help="a folder for the times and the plots")
    parser.add_argument("--easy", action="store_true", help="leave out the hard puzzles")
    parser.add_argument("--limit", type=float, default=20, help="seconds for each puzzle (default: 20)")
    arguments = parser.parse_args()

    rows = [json.loads(line) for line in arguments.collection.read_text(encoding="utf-8").splitlines()]
    if arguments.easy:
        rows = [row for row in rows if not is_hard(row)]
    if all(map(is_hard, rows)):
        parser.error("the collection has no easy puzzle to warm up on")
    arguments.output.mkdir(parents=True, exist_ok=True)
    comparisons = measure(arguments.checkout, rows, arguments.limit)
    times = "".join(json.dumps(asdict(each)) + "\n" for each in comparisons)
    (arguments.output / "times.jsonl").write_text(times, encoding="utf-8")
    print(table(comparisons))
    draw(comparisons, arguments.limit, arguments.output)


if __name__ == "__main__":
    main()
