"""What the workbench's questions cost, as multiples of `check` without presolve.

Usage: python -m benchmarks.workbench COLLECTION.jsonl. It takes 50 unique 9x9s that `check` decides
within a second.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median

import encoders
from encoders import Givens, Puzzle, Solution
from encoders.formats.collections.collection import open_source
from encoders.formats.loading import parse
from encoders.model.clues import PuzzleClues

PUZZLES = 50
TIMEOUT = 10


def seconds(question: Callable[..., object], puzzle: Puzzle) -> float:
    """A question that runs out of time counts with the time that it took."""
    began = time.perf_counter()
    question(puzzle, timeout=TIMEOUT)
    return time.perf_counter() - began


def quick_puzzles(collection: str, random: Random) -> Iterator[tuple[Puzzle, Solution]]:
    entries = list(open_source(collection).entries)
    for entry in random.sample(entries, len(entries)):
        puzzle = parse(entry.text, entry.read_as)
        if str(puzzle.layout) == "9x9" and (result := encoders.check(puzzle, timeout=1)).verdict == "unique":
            yield puzzle, result.solutions[0]


def main(collection: str) -> None:
    random, ratios = Random(0), defaultdict(list)
    plain_check = partial(encoders.check, presolve=False)
    for _, (puzzle, solution) in zip(range(PUZZLES), quick_puzzles(collection, random), strict=False):
        cell = random.choice(puzzle.layout.cells)
        wrong = Givens(
            {cell: random.choice([digit for digit in puzzle.layout.digits if digit != solution[cell]])}
        )
        clues = PuzzleClues(puzzle)
        unit = seconds(plain_check, puzzle)
        ratios["why"].append(seconds(encoders.why, replace(puzzle, rules=[*puzzle.rules, wrong])) / unit)
        ratios["candidates"].append(
            seconds(encoders.candidates, clues.keeping(random.sample(clues.all, len(clues.all) - 1))) / unit
        )
        ratios["redundant"].append(seconds(encoders.redundant, puzzle) / unit)
    for question, each in ratios.items():
        print(f"{question}: median {median(each):.1f} over {len(each)} puzzles")


if __name__ == "__main__":
    main(*sys.argv[1:])
