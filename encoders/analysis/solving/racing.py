"""The solutions of one hard puzzle, from many cores: different solvers search it, and the first to end wins.

This suits a puzzle with layers. Its search is mostly about those, and cubes of digits would each repeat it.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from encoders.analysis.solving.crew import Crew
from encoders.backends.configuration import DEFAULT
from encoders.engine.query import Query
from encoders.model.solution import Solution

_SOLVERS = ("auto", "gluecard4", "minicard", "gluecard3")
"""All take the same formula as `auto`, so none can end the race by finding it too large."""


def suits_a_race(query: Query) -> bool:
    """A solver that the user has chosen is never exchanged for another."""
    return query.settings.configuration() == DEFAULT and bool(query.puzzle.layers)


def solutions_by_race(query: Query, aspects: Sequence[str], jobs: int, cluster: str | None) -> list[Solution]:
    """The first two, or as many as there are."""
    with closing(Crew(query, jobs, cluster)) as crew:
        for solver in _SOLVERS[: crew.spread()]:
            crew.start(partial(_solutions_with, solver, aspects))
        found: list[Solution] = crew.next_result()
        return found


def _solutions_with(solver: str, aspects: Sequence[str], query: Query) -> list[Solution]:
    own = Query(query.puzzle, replace(query.settings, solver=solver), query.deadline)
    found = own.first_solutions(2, aspects)
    query.credit(own.report()["solver"])
    return found
