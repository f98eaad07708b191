"""What each question costs through each interface, as a multiple of `check` through the same interface.

Usage: python -m benchmarks.questions COLLECTION... [--sample N] [--limit SECONDS] [--seed S]
           [--interfaces NAME...] [--questions NAME...]
"""

import argparse
import compileall
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import encoders
from benchmarks.server import Server, serving
from benchmarks.timing import GRIDPROOF, ROOT
from encoders import Givens, GridproofError, InputError, OutOfTimeError, Puzzle, Solution
from encoders.analysis.results import DONE, NO, UNDECIDED
from encoders.formats.collections.collection import Entry, open_source
from encoders.formats.loading import parse
from encoders.model.clues import PuzzleClues
from encoders.render.terminal import tables

CAP = 100
WARM_UP = ROOT / "examples" / "tile-mover-4x4.toml"
INTERFACES = ["command", "python", "page"]
_HEADINGS = [
    "Question",
    "Interface",
    "Puzzles",
    "Time-outs",
    "Median time",
    "Median",
    "Worst",
    "Worst puzzle",
]


class Question(NamedTuple):
    """How each interface asks it. The files are those that `inputs_of` writes."""

    file: str
    arguments: str = "{}"
    call: Callable[..., object] | None = None
    """Python's call, if it needs more than the file."""
    page: str | None = None


QUESTIONS = {
    "check": Question("unique.toml", page="verdict"),
    "solve": Question("unique.toml", page="solution"),
    "count": Question("loose.toml", f"{{}} --limit {CAP}", partial(encoders.count, limit=CAP), "count"),
    "candidates": Question("loose.toml", page="verdict"),
    "why": Question("wrong.toml", page="mends"),
    "redundant": Question("unique.toml", page="needless"),
    "grade": Question("unique.toml", "{} answer.txt", partial(encoders.grade, answer="answer.txt")),
    "hint": Question("unique.toml"),
    "steps": Question("unique.toml", page="steps"),
    "prove": Question("unique.toml", "{} -o proved", page="certificate"),
    "verify": Question("certificate"),
    "encode": Question("unique.toml", page="dimacs"),
    "draw": Question("unique.toml", "{} -o picture.svg", partial(encoders.draw, to="svg"), "svg"),
    "generate": Question(
        "loose.toml", "--from {}", lambda file, **rest: encoders.generate(draft=file, **rest)
    ),
}

Interface = Callable[[str, float], None]
"""It asks the named question within a limit. It raises an error if the question is refused."""


class Timing(NamedTuple):
    is_time_out: bool
    multiple: float
    seconds: float
    puzzle: str


def through_command(name: str, limit: float) -> None:
    question = QUESTIONS[name]
    command = [*GRIDPROOF, name, *question.arguments.format(question.file).split(), "--timeout", str(limit)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (DONE, NO, UNDECIDED) or "Traceback" in done.stderr:
        raise GridproofError(done.stderr.strip())


def through_python(name: str, limit: float) -> None:
    question = QUESTIONS[name]
    call = question.call or getattr(encoders, name)
    call(question.file, timeout=limit)


def through_page(server: Server, name: str, limit: float) -> None:
    question, deadline = QUESTIONS[name], time.perf_counter() + limit
    body = {"question": question.page, "text": Path(question.file).read_text("utf-8")}
    for answer in server.post("ask", body, limit):
        if "error" in answer:
            raise GridproofError(answer["error"])
        if time.perf_counter() > deadline:
            return  # Closing the connection stops the search.


def loosened(clues: PuzzleClues, solution: Solution) -> Puzzle:
    """Without every fourth clue. A rule keeps all its clues if the solution needs what they permit."""
    kept, fourths = set(clues.all), set(clues.all[3::4]) - clues.entangled()
    for clue_set in clues.sets:
        removed = fourths.intersection(clue_set.clues)
        if removed and encoders.grade(clues.keeping(kept - removed), solution.by_cell()).status == DONE:
            kept -= removed
    return clues.keeping(kept)


@contextmanager
def inputs_of(entry: Entry, names: list[str], limit: float) -> Iterator[None]:
    """Work in a new folder that has each question's input."""
    puzzle, random = parse(entry.text, entry.read_as), Random(entry.name)
    checked = encoders.check(puzzle, timeout=limit)
    if checked.verdict != "unique":
        raise InputError(checked.statement)
    solution, layout, clues = checked.solutions[0], puzzle.layout, PuzzleClues(puzzle)
    given = {clue.cells[0] for clue in clues.all if isinstance(clue.part, Givens)}
    cell = random.choice([cell for cell in layout.cells if cell not in given] or layout.cells)
    wrong = Givens({cell: random.choice([digit for digit in layout.digits if digit != solution[cell]])})
    files = {
        "unique.toml": encoders.convert(puzzle).text,
        "loose.toml": encoders.convert(loosened(clues, solution)).text,
        "wrong.toml": encoders.convert(replace(puzzle, rules=[*puzzle.rules, wrong])).text,
        "answer.txt": "\n".join(" ".join(str(solution[cell]) for cell in row) for row in layout.rows),
    }
    with TemporaryDirectory() as folder, chdir(folder):
        for file, text in files.items():
            Path(file).write_text(text, "utf-8")
        if "verify" in names:
            with suppress(InputError):  # `verify` is then reported as left out.
                encoders.prove(puzzle, "certificate", timeout=limit)
        yield


def seconds_for(ask: Interface, name: str, limit: float) -> float:
    """A time-out counts as the limit."""
    began = time.perf_counter()
    with suppress(OutOfTimeError, TimeoutError):
        ask(name, limit)
    return min(time.perf_counter() - began, limit)


def measure(
    entries: list[Entry], interfaces: dict[str, Interface], names: list[str], limit: float
) -> dict[tuple[str, str], list[Timing]]:
    """The timings of each question through each interface. `names` begins with "check"."""
    timings = defaultdict(list)
    for entry in entries:
        with _reporting(entry.name), inputs_of(entry, names, limit):
            for interface, ask in interfaces.items():
                seconds = {}
                for name in names:
                    if interface == "page" and not QUESTIONS[name].page:
                        continue
                    with _reporting(f"{entry.name}, {name} through {interface}"):
                        seconds[name] = seconds_for(ask, name, limit)
                    if seconds.get("check", limit) == limit:
                        break  # There is nothing to be a multiple of.
                for name, taken in seconds.items():
                    timing = Timing(taken == limit, taken / seconds["check"], taken, entry.name)
                    timings[name, interface].append(timing)
    return timings


@contextmanager
def _reporting(what: str) -> Iterator[None]:
    try:
        yield
    except GridproofError as error:
        print(f"left out: {what}: {error}", file=sys.stderr)


def table(timings: dict[tuple[str, str], list[Timing]]) -> str:
    """The worst comes first, and a time-out is worse than any answer."""
    lines = []
    for (name, interface), group in sorted(timings.items(), key=lambda item: max(item[1]), reverse=True):
        worst = max(group)
        lines.append(
            [
                name,
                interface,
                str(len(group)),
                str(sum(each.is_time_out for each in group)),
                f"{median(each.seconds for each in group):.3f} s",
                f"{median(each.multiple for each in group):.1f}",
                f"time-out, over {worst.multiple:.1f}" if worst.is_time_out else f"{worst.multiple:.1f}",
                worst.puzzle,
            ]
        )
    return tables.write("markdown", _HEADINGS, lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("collections", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, default=5, help="puzzles of each collection (default: 5)")
    parser.add_argument("--seed", type=int, default=0, help="which sample (default: 0)")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each question (default: 10)")
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--questions", nargs="+", choices=QUESTIONS, default=QUESTIONS)
    arguments = parser.parse_args()

    names = list(dict.fromkeys(["check", *arguments.questions]))
    sample = []
    for collection in arguments.collections:
        entries = list(open_source(collection).entries)
        sample += Random(arguments.seed).sample(entries, min(arguments.sample, len(entries)))
    compileall.compile_dir(ROOT / "encoders", quiet=1)  # As an install does.
    with ExitStack() as stack:
        interfaces: dict[str, Interface] = {}
        if "python" in arguments.interfaces:
            interfaces["python"] = through_python
        if "page" in arguments.interfaces:
            interfaces["page"] = partial(through_page, stack.enter_context(serving()))
        measure(list(open_source(WARM_UP).entries), interfaces, names, arguments.limit)
        if "command" in arguments.interfaces:  # It starts cold each time, so it needs no warm-up.
            interfaces["command"] = through_command
        print(table(measure(sample, interfaces, names, arguments.limit)))


if __name__ == "__main__":
    main()
