"""The encodings of order and of connectivity, each on the puzzles whose formula it changes.

Usage: python -m benchmarks.encodings ROWS.jsonl [COLLECTION ...]. A run resumes from its rows.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import encoders
from encoders import Puzzle
from encoders.backends.sat.encoding import names_for
from encoders.formats.collections.collection import entries_of

LIMIT = 10
SEEDS = range(3)
MEMBERS = [("tile-mover", 0.4), ("tile-mover", 0.5), ("yin-yang", 0.2), ("yin-yang", 0.4)]
EXAMPLES = Path(__file__).parent.parent / "examples"


def puzzles(collections: Sequence[str]) -> Iterator[Puzzle]:
    for name, density in MEMBERS:
        yield from (encoders.family(name, density=density, seed=seed) for seed in SEEDS)
    for entry in entries_of([*sorted(EXAMPLES.glob("*.toml")), *collections]):
        yield encoders.load(entry.source)


def main(rows: str, *collections: str) -> None:
    usual = [(puzzle, encoders.encode(puzzle).stats) for puzzle in puzzles(collections)]
    for part, rival in (("order", "binary"), ("connectivity", "depths")):
        changed = [each for each, stats in usual if encoders.encode(each, encoding=rival).stats != stats]
        choices = [f"{part}={name}" for name in names_for(part)]
        report = encoders.bench(
            changed, output=rows, solvers=["cadical195"], encodings=choices, timeout=LIMIT, jobs=2
        )
        print(report.table("markdown"), *report.disagreements, sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
