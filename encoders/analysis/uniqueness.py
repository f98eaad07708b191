"""Does a puzzle have a solution, has it only one, and how many has it?"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Unpack

from encoders.analysis.options import Options, Settings, aspect_names
from encoders.analysis.results import CheckResult, CountResult, SolveResult
from encoders.analysis.search import Search, require_aspects
from encoders.core.deadline import Deadline
from encoders.errors import InputError, OutOfTimeError
from encoders.formats.reading import Source
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution


def check(puzzle: Source, *, over: str | Sequence[str] = (), **options: Unpack[Options]) -> CheckResult:
    """Decide whether a puzzle has no solution, exactly one, or several.

    Solutions differ if their digits do, or if they differ in an aspect named in `over`.
    """
    settings = Settings(**options)
    deadline = settings.start_clock()
    puzzle, aspects = settings.load(puzzle), aspect_names(over)
    require_aspects(puzzle, aspects)
    with Search(puzzle, settings, deadline, aspects) as search:
        solutions, decided = _first(search, 2)
    code, warnings = None, []
    if decided and len(solutions) == 1 and puzzle.code:
        warnings = _why_no_code(puzzle, solutions[0], settings, deadline)
        code = None if warnings else _code(puzzle, solutions[0])
    if decided and len(solutions) == 1 and puzzle.layout.region_size and "regions" not in aspects:
        warnings += _doubts_about_regions(puzzle, solutions[0], settings, deadline)
    return CheckResult(
        verdict=("none", "unique", "multiple")[len(solutions)] if decided else "unknown",
        solutions=tuple(solutions),
        over=aspects,
        code=code,
        **search.account(*warnings),
    )


def solve(puzzle: Source, **options: Unpack[Options]) -> SolveResult:
    """Find one solution, without asking whether there is another."""
    settings = Settings(**options)
    deadline = settings.start_clock()
    puzzle = settings.load(puzzle)
    with Search(puzzle, settings, deadline) as search:
        solutions, decided = _first(search, 1)
    return SolveResult(
        verdict="solved" if solutions else "none" if decided else "unknown",
        solution=next(iter(solutions), None),
        **search.account(),
    )


def count(
    puzzle: Source, *, limit: int | None = None, over: str | Sequence[str] = (), **options: Unpack[Options]
) -> CountResult:
    """Count the solutions, up to `limit`."""
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    settings = Settings(**options)
    deadline = settings.start_clock()
    puzzle, aspects = settings.load(puzzle), aspect_names(over)
    require_aspects(puzzle, aspects)
    found, exact = 0, False
    with Search(puzzle, settings, deadline, aspects) as search, suppress(OutOfTimeError):
        for _ in search:
            if found == limit:
                break
            found += 1
        else:
            exact = True
    return CountResult(count=found, exact=exact, **search.account())


def _first(search: Search, wanted: int) -> tuple[list[Solution], bool]:
    """Up to so many answers, and whether the search got that far or to its end in time."""
    solutions = []
    try:
        for solution in islice(search, wanted):
            solutions.append(solution)
    except OutOfTimeError:
        return solutions, False
    return solutions, True


def _why_no_code(puzzle: Puzzle, solution: Solution, settings: Settings, deadline: Deadline) -> list[str]:
    """The digits are forced, but a part of the code that comes from a layer may not be."""
    reasons = []
    for part in puzzle.code:
        if rule := puzzle.code_owner(part):
            with Search(puzzle, settings, deadline, [part], pinned=solution.by_cell()) as search:
                found, decided = _first(search, 2)
            if not decided:
                reasons.append(f"no code: time ran out before the {part} was shown to be forced")
            elif len(found) > 1:
                first, second = (" ".join(map(str, rule.aspect(part, each).values())) for each in found)
                reasons.append(f"no code: the {part} is not forced; {first} and {second} both work")
    return reasons


def _doubts_about_regions(
    puzzle: Puzzle, solution: Solution, settings: Settings, deadline: Deadline
) -> list[str]:
    with Search(puzzle, settings, deadline, ["regions"], pinned=solution.by_cell()) as search:
        found, decided = _first(search, 2)
    if not decided:
        return ["time ran out before the regions were shown to be forced"]
    return ["the digits are forced, but the regions are not; see --over regions"] if len(found) > 1 else []


def _code(puzzle: Puzzle, solution: Solution) -> str:
    numbers: list[object] = []
    for part in puzzle.code:
        rule = puzzle.code_owner(part)
        numbers += rule.aspect(part, solution).values() if rule else solution.digits(puzzle.line(part))
    return "".join(map(str, numbers))
