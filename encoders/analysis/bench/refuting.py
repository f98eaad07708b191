"""Which answers of a benchmark are wrong.

A grid that the plain checks confirmed is a fact. "There is no solution" and "there is no other" are only
claims, which a fact from any contender refutes. A collection's own answer is only a claim too.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from encoders.analysis.bench.rows import BenchRow

_SOLUTIONS = {"none": 0, "solvable": 1, "unique": 1, "multiple": 2}
"""The fewest that each answer means."""
_IN_WORDS = {1: "a solution", 2: "several solutions"}


def judged(rows: Sequence[BenchRow]) -> tuple[BenchRow, ...]:
    """The rows, with "wrong" for each claim that is refuted."""
    confirmed = _confirmed(rows)
    return tuple(_judged(row, confirmed[row.puzzle]) for row in rows)


def disputed_expectations(rows: Sequence[BenchRow]) -> Iterator[str]:
    """The answers of collections that confirmed solutions refute, or that a contender denies."""
    confirmed = _confirmed(rows)
    for row in rows:
        claim = f'{row.name}: the collection says "{row.expected}"'
        if row.expected in ("none", "unique") and confirmed[row.puzzle] > _SOLUTIONS[row.expected]:
            yield f"{claim}, but the plain checks confirm {_IN_WORDS[confirmed[row.puzzle]]}"
        elif row.expected and row.solved and _SOLUTIONS[row.expected] > _SOLUTIONS[row.outcome]:
            evidence = "neither is confirmed" if row.check_seconds is None else "its proof was checked"
            yield f'{claim}, but {row.contender} answered "{row.outcome}"; {evidence}'


def refuted(row: BenchRow, reason: str) -> BenchRow:
    return replace(row, outcome="wrong", error=f'it answered "{row.outcome}", but {reason}')


def _confirmed(rows: Sequence[BenchRow]) -> dict[str, int]:
    """For each puzzle, how many solutions are certain: 0, 1, or 2 for several."""
    grids: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        if row.solution:
            grids[row.puzzle].add(row.solution)
    several = {row.puzzle for row in rows if row.outcome == "multiple"}
    return {row.puzzle: 2 if row.puzzle in several else min(2, len(grids[row.puzzle])) for row in rows}


def _judged(row: BenchRow, confirmed: int) -> BenchRow:
    if row.solved and confirmed > _SOLUTIONS[row.outcome]:
        return refuted(row, f"the plain checks confirm {_IN_WORDS[confirmed]}")
    return row
