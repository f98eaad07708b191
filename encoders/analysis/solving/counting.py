"""Counting solutions in flat memory, by splitting the puzzle into cubes."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple, Unpack

from encoders.analysis.results import CountResult
from encoders.analysis.solving.crew import Crew, Part
from encoders.analysis.solving.uniqueness import aspects_asked
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import InputError, OutOfTimeError
from encoders.formats.loading import Source
from encoders.model.cell import Cell
from encoders.model.solution import Solution

_SOLUTIONS_FOR_A_SOLVER = 300
"""Each solution adds a blocking clause, and so slows the search for the next."""
_SOLUTIONS_TO_HAND_DOWN = 60


class Cube(NamedTuple):
    """The solutions that have the `pinned` digits, other than those that have been `counted`."""

    pinned: Mapping[Cell, int]
    counted: Sequence[Solution] = ()


class Progress(NamedTuple):
    found: int
    rest: list[Cube] | None
    """The cubes that hold all that is left to count, or None if time ran out."""


def count(
    puzzle: Source,
    *,
    limit: int | None = None,
    over: str | Sequence[str] = (),
    jobs: int = 1,
    cluster: str | None = None,
    **options: Unpack[Options],
) -> CountResult:
    """Count the solutions, up to `limit`. A long count is shared among `jobs` processes, or a `cluster`."""
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    query = Query.begin(puzzle, options)
    found, exact = 0, False
    with suppress(OutOfTimeError), closing(counts(query, over, limit, jobs, cluster)) as totals:
        for found in totals:
            if limit is not None and found > limit:
                return CountResult(count=limit, exact=False, **query.report())
        exact = True
    return CountResult(count=found, exact=exact, **query.report())


def counts(
    query: Query,
    over: str | Sequence[str] = (),
    limit: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
) -> Generator[int, None, None]:
    """The number of solutions so far, now and then. If time runs out, it raises after the last of those."""
    aspects = aspects_asked(query.puzzle, over)
    waiting, total = [Cube({})], 0

    def parts() -> Iterator[Part | None]:
        while True:
            wanted = None if limit is None else limit + 1 - total
            yield partial(_count_in, waiting.pop(), aspects, wanted) if waiting else None

    with closing(Crew(query, jobs, cluster)) as crew:
        for progress in crew.results(parts()):
            total += progress.found
            yield total
            if progress.rest is None:
                raise OutOfTimeError("time ran out before the count was done")
            waiting += progress.rest


def _count_in(cube: Cube, aspects: Sequence[str], wanted: int | None, query: Query) -> Progress:
    """It stops early, with the rest untold, once it has found as many as are `wanted`."""
    seen = list(cube.counted)
    with suppress(OutOfTimeError), query.oracle(aspects, cube.pinned) as oracle:
        for solution in oracle.solutions(besides=cube.counted):
            seen.append(solution)
            found = len(seen) - len(cube.counted)
            if found == wanted:
                return Progress(found, [])
            if len(seen) >= _SOLUTIONS_FOR_A_SOLVER and solution.grid != seen[0].grid:
                oracle.compiled.block(solution)
                return Progress(found, list(_split(Cube(cube.pinned, seen), oracle)))
        return Progress(len(seen) - len(cube.counted), [])
    return Progress(len(seen) - len(cube.counted), None)


def _split(cube: Cube, oracle: Oracle) -> Iterator[Cube]:
    """Cubes that share no solution, and have all that are left. Each has few that were counted."""
    cell = _cell_to_split_at(cube, oracle) if len(cube.counted) > _SOLUTIONS_TO_HAND_DOWN else None
    if cell is None:
        yield cube
        return
    assumed = oracle.compiled.digit_literals(cube.pinned)
    counted = defaultdict(list)
    for solution in cube.counted:
        counted[solution[cell]].append(solution)
    # The last cube is counted first, and should be the smallest, so that few are ever waiting.
    for digit in sorted(oracle.board.digits(cell), key=lambda digit: len(counted[digit])):
        if oracle.admits([*assumed, oracle.board.has(cell, digit)]):
            yield from _split(Cube({**cube.pinned, cell: digit}, counted[digit]), oracle)


def _cell_to_split_at(cube: Cube, oracle: Oracle) -> Cell | None:
    """The first cell that is not pinned. There is none if the solutions differ only in their layers."""
    return next((cell for cell in oracle.board.layout.cells if cell not in cube.pinned), None)
