"""Gridproof against Interactive Sudoku Solver (ISS), from each puzzle's text to its answer.

Usage: python -m benchmarks.peer ISS_CHECKOUT COLLECTION.jsonl OUTPUT_FOLDER
           [--easy | --hard] [--candidates N] [--limit SECONDS]

The two run one after the other on the same core. Each is timed once on every puzzle, in a process that has
warmed up on other puzzles. It needs node, and Linux to choose the core.

A row of the collection has a `name` and an `input`. Unless that is in ISS's format, `iss` has the same puzzle
for ISS. Its `kinds`, or else the constraints in ISS's text, give its family. It is hard if its `iss_ms`, the
time that ISS took in an earlier run, is over 1,000 or is null for a time-out.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import encoders
from encoders.render import plots
from encoders.render.terminal import tables

WARM_UP_LIMIT = 0.5
"""Seconds for each puzzle. A longer search would only repeat the same code."""
FAMILIES = {
    "chaos construction": {"ChaosConstruction"},
    "custom rules": {"NFA", "Pair", "PairX", "Regex", "Or", "Var", "ConnectedValues"},
    "little killer": {"LittleKiller"},
    "outside clues": {"Sandwich", "XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"},
    "killer": {"Cage"},
}
_CLASSIC_KINDS = {"Given", "Shape", "NoBoxes", "Jigsaw", "RegionSize"}
_NOT_CLUES = {"Shape", "Jigsaw", "RegionSize", "Var", "Diagonal", "FullRankTies", "SearchPriority"}
_CANNOT_BE_LOOSENED = {"Or", "And", "Replicate", "StrictKropki", "StrictXV"}
"""With these, taking a constraint away can take solutions away too."""
_HEADINGS = [
    *("Family", "Puzzles", "We decide", "ISS decides"),
    *("Our total", "ISS's total", "Ratio of totals"),
    *("Our mean", "ISS's mean", "Ratio of means"),
]

Row = dict[str, Any]
Task = tuple[str, float]
"""A puzzle's text, and the limit in seconds."""


@dataclass(frozen=True)
class Run:
    """One solver on one puzzle. A time-out has the answer "unknown", and its time is the limit."""

    answer: str
    seconds: float

    @property
    def is_decided(self) -> bool:
        return self.answer != "unknown"


@dataclass(frozen=True)
class Comparison:
    """Both solvers on one puzzle."""

    name: str
    family: str
    is_hard: bool
    ours: Run
    iss: Run


def iss_text(row: Row) -> str:
    return str(row.get("iss") or row["input"])


def constraints_of(row: Row) -> Iterator[list[str]]:
    """The kind and the arguments of each constraint in ISS's text. Each given is one constraint."""
    for piece in "".join(iss_text(row).split()).split(".")[1:]:
        kind, *arguments = piece.split("~")
        if kind in ("", "Given"):
            yield from (["Given", given] for given in arguments)
        else:
            yield [kind, *arguments]


def kinds_of(row: Row) -> set[str]:
    return set(row.get("kinds") or (kind for kind, *_ in constraints_of(row)))


def family_of(row: Row) -> str:
    kinds = kinds_of(row)
    for family, marks in FAMILIES.items():
        if kinds & marks:
            return family
    return "classic and jigsaw" if kinds <= _CLASSIC_KINDS else "lines, dots and others"


def is_hard(row: Row) -> bool:
    milliseconds = row.get("iss_ms", 0)
    return milliseconds is None or milliseconds > 1000


def loosened(rows: list[Row]) -> Iterator[Row]:
    """The rows that allow it, without every fourth clue. Both solvers read the same text."""
    for row in rows:
        if not iss_text(row).lstrip().startswith("."):
            continue  # ISS also reads plain grids, which list no constraints.
        constraints = list(constraints_of(row))
        clues = [
            i for i, (kind, *arguments) in enumerate(constraints) if arguments and kind not in _NOT_CLUES
        ]
        removed = clues[3::4]
        if removed and kinds_of(row).isdisjoint(_CANNOT_BE_LOOSENED):
            text = "".join("." + "~".join(each) for i, each in enumerate(constraints) if i not in removed)
            yield {"name": row["name"], "input": text, "iss_ms": row.get("iss_ms", 0)}


def rounds_of(rows: list[Row], only_hard: bool) -> list[tuple[list[Row], list[Row]]]:
    """For each process, the rows to warm up on and the rows to time."""
    hard = [row for row in rows if is_hard(row)]
    easy = [row for row in rows if not is_hard(row)]
    easy.sort(key=lambda row: (family_of(row), sorted(kinds_of(row))))  # So both halves get the same kinds.
    first, second = easy[::2], easy[1::2]
    return [(first, hard)] if only_hard else [(first, second + hard), (second, first)]


def run_iss(checkout: Path, question: str, tasks: list[Task]) -> list[Run]:
    script = Path(__file__).with_name("iss_times.mjs")
    done = subprocess.run(
        ["node", str(script), str(checkout.resolve()), question],
        input="".join(json.dumps(task) + "\n" for task in tasks),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return [Run(**json.loads(line)) for line in done.stdout.splitlines()]


def run_ours(question: str, tasks: list[Task]) -> list[Run]:
    """A new process has kept nothing of the puzzles of another round."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_run_here, question, tasks).result()


def _run_here(question: str, tasks: list[Task]) -> list[Run]:
    runs = []
    for text, limit in tasks:
        began = time.perf_counter()
        result = getattr(encoders, question)(text, timeout=limit)
        seconds = time.perf_counter() - began
        answer = result.verdict if question == "check" else _candidates_in(result)
        runs.append(Run("unknown", limit) if answer == "unknown" or seconds > limit else Run(answer, seconds))
    return runs


def _candidates_in(result: encoders.CandidatesResult) -> str:
    """As `iss_times.mjs` writes them."""
    if not result.complete:
        return "unknown"
    layout = result.puzzle.layout
    found = [result.candidates[cell] for row in layout.rows for cell in row]
    return "".join("x" if digit in digits else "." for digits in found for digit in layout.digits)


def measure(
    checkout: Path, question: str, warm_up: list[Row], rows: list[Row], limit: float
) -> list[Comparison]:
    plan = [(row, WARM_UP_LIMIT) for row in warm_up] + [(row, limit) for row in rows]
    iss_runs = run_iss(checkout, question, [(iss_text(row), seconds) for row, seconds in plan])
    our_runs = run_ours(question, [(row["input"], seconds) for row, seconds in plan])
    timed = slice(len(warm_up), None)
    comparisons = []
    for row, ours, iss in zip(rows, our_runs[timed], iss_runs[timed], strict=True):
        if iss.answer == "failed":
            print(f"{row['name']}: left out, since ISS fails on it", file=sys.stderr)
            continue
        if ours.is_decided and iss.is_decided and ours.answer != iss.answer:
            print(f"{row['name']}: we say {ours.answer}, and ISS says {iss.answer}", file=sys.stderr)
        if ours.is_decided and row.get("verdict") and ours.answer != row["verdict"]:
            print(f"{row['name']}: we say {ours.answer}, the collection {row['verdict']}", file=sys.stderr)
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
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--easy", action="store_true", help="time only the easy puzzles")
    only.add_argument("--hard", action="store_true", help="time only the hard puzzles")
    parser.add_argument(
        "--candidates", type=int, metavar="N", help="time the candidates of N loosened puzzles"
    )
    parser.add_argument("--limit", type=float, default=20, help="seconds for each puzzle (default: 20)")
    arguments = parser.parse_args()

    rows = [json.loads(line) for line in arguments.collection.read_text(encoding="utf-8").splitlines()]
    if arguments.easy:
        rows = [row for row in rows if not is_hard(row)]
    if arguments.candidates:
        rows = list(islice(loosened(rows), arguments.candidates))
    rounds = rounds_of(rows, arguments.hard)
    if not all(warm_up and timed for warm_up, timed in rounds):
        parser.error("there are too few puzzles to time some and to warm up on other, easy ones")
    arguments.output.mkdir(parents=True, exist_ok=True)
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # Both solvers inherit this core.
    question = "candidates" if arguments.candidates else "check"
    comparisons = []
    for warm_up, timed in rounds:
        comparisons += measure(arguments.checkout, question, warm_up, timed, arguments.limit)
    times = "".join(json.dumps(asdict(each)) + "\n" for each in comparisons)
    (arguments.output / "times.jsonl").write_text(times, encoding="utf-8")
    print(table(comparisons))
    agreed = [
        each.ours.answer == each.iss.answer
        for each in comparisons
        if each.ours.is_decided and each.iss.is_decided
    ]
    print(f"The two agree on {sum(agreed)} of the {len(agreed)} puzzles that both decide.")
    draw(comparisons, arguments.limit, arguments.output)


if __name__ == "__main__":
    main()
