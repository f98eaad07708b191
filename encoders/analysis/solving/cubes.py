"""The solutions of one hard puzzle, from many cores: it is cut into cubes, and each worker takes the next."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import islice
from uuid import uuid4

from encoders.analysis.solving.crew import Crew
from encoders.engine.lookahead import cubes_of
from encoders.engine.oracle import LongSearchError, Oracle
from encoders.engine.query import Query
from encoders.model.cell import Cell
from encoders.model.solution import Solution

_CUBES_FOR_A_WORKER = 4

_kept: dict[str, Oracle] = {}
"""In a worker: the solver of its last search, since what it learnt in one cube helps in the next."""
_kept_open = ExitStack()


def solutions_by_cubes(
    query: Query, aspects: Sequence[str], jobs: int, cluster: str | None
) -> Generator[Solution, None, None]:
    """Up to two from each cube. It ends only when every cube has been searched."""
    with closing(Crew(query, jobs, cluster)) as crew:
        if not cluster and (found := _quick_solutions(query, aspects)) is not None:
            yield from found
            return
        cubes, search = cubes_of(query, _CUBES_FOR_A_WORKER * crew.spread()), uuid4().hex
        for in_cube in crew.results(partial(_solutions_in, cube, aspects, search) for cube in cubes):
            yield from in_cube


def _quick_solutions(query: Query, aspects: Sequence[str]) -> list[Solution] | None:
    """The first two, or None if the puzzle is hard enough to be worth the workers."""
    with suppress(LongSearchError), query.oracle(aspects) as oracle:
        return list(islice(oracle.solutions(briefly=True), 2))
    return None


def _solutions_in(
    cube: Mapping[Cell, int], aspects: Sequence[str], search: str, query: Query
) -> list[Solution]:
    if search not in _kept:
        _close_kept()
        _kept[search] = _kept_open.enter_context(query.oracle(aspects))
    oracle = _kept[search]
    assumed = oracle.compiled.digit_literals(cube)
    try:
        found = list(islice(oracle.solutions(assumed), 2))
    except Exception:
        _close_kept()  # After a time-out, a solver searches on until it is closed.
        raise
    query.credit(oracle.solver_name)
    return found


def _close_kept() -> None:
    _kept.clear()
    _kept_open.close()
