"""Does a puzzle have a solution, has it only one, and how many has it?"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Unpack

from encoders.analysis.results import CheckResult, CountResult, SolveResult
from encoders.analysis.search import Search
from encoders.core.deadline import Deadline
from encoders.engine.settings import Options, Settings, begin, names_in
from encoders.errors import InputError, OutOfTimeError, quoted
from encoders.formats.reading import Source
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution

_Found = tuple[list[Solution], bool]
"""Up to so many answers, and whether the search got that far or to its end in time."""


def check(puzzle: Source, *, over: str | Sequence[str] = (), **options: Unpack[Options]) -> CheckResult:
    """Decide whether a puzzle has no solution, exactly one, or several.

    Solutions differ if their digits do, or if they differ in an aspect named in `over`.
    """
    puzzle, settings, deadline = begin(puzzle, options)
    aspects = _aspects(puzzle, over)
    with Search(puzzle, settings, deadline, aspects) as search:
        solutions, decided = _first(search, 2)
    code, warnings = None, []
    if decided and len(solutions) == 1:
        over_layer = partial(_with_these_digits, puzzle, solutions[0], settings, deadline)
        warnings = _why_no_code(puzzle, over_layer)
        code = _code(puzzle, solutions[0]) if puzzle.code and not warnings else None
        if puzzle.layout.region_size and "regions" not in aspects:
            warnings += _doubts_about_regions(*over_layer("regions"))
    return CheckResult(
        verdict=("none", "unique", "multiple")[len(solutions)] if decided else "unknown",
        solutions=tuple(solutions),
        over=aspects,
        code=code,
        **search.account.fields(*warnings),
    )


def solve(puzzle: Source, **options: Unpack[Options]) -> SolveResult:
    """Find one solution, without asking whether there is another."""
    puzzle, settings, deadline = begin(puzzle, options)
    with Search(puzzle, settings, deadline) as search:
        solutions, decided = _first(search, 1)
    return SolveResult(
        verdict="solved" if solutions else "none" if decided else "unknown",
        solution=next(iter(solutions), None),
        **search.account.fields(),
    )


def count(
    puzzle: Source, *, limit: int | None = None, over: str | Sequence[str] = (), **options: Unpack[Options]
) -> CountResult:
    """Count the solutions, up to `limit`."""
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    puzzle, settings, deadline = begin(puzzle, options)
    aspects = _aspects(puzzle, over)
    found, exact = 0, False
    with Search(puzzle, settings, deadline, aspects) as search, suppress(OutOfTimeError):
        for _ in search:
            if found == limit:
                break
            found += 1
        else:
            exact = True
    return CountResult(count=found, exact=exact, **search.account.fields())


def _aspects(puzzle: Puzzle, over: str | Sequence[str]) -> tuple[str, ...]:
    asked, offered = names_in(over), puzzle.aspects()
    for name in asked:
        if name not in offered:
            advice = f"choose from {', '.join(offered)}" if offered else "its answer is its digits alone"
            raise InputError(f"over: this puzzle has no {quoted(name)} to compare; {advice}")
    return asked


def _first(search: Search, wanted: int) -> _Found:
    solutions = []
    try:
        for solution in islice(search, wanted):
            solutions.append(solution)
    except OutOfTimeError:
        return solutions, False
    return solutions, True


def _with_these_digits(
    puzzle: Puzzle, solution: Solution, settings: Settings, deadline: Deadline, aspect: str
) -> _Found:
    """The digits are forced, but an aspect of a layer may not be."""
    with Search(puzzle, settings, deadline, [aspect], pinned=solution.by_cell()) as search:
        return _first(search, 2)


def _why_no_code(puzzle: Puzzle, over_layer: Callable[[str], _Found]) -> list[str]:
    reasons = []
    for part in puzzle.code:
        if rule := puzzle.code_owner(part):
            found, decided = over_layer(part)
            if not decided:
                reasons.append(f"no code: time ran out before the {part} was shown to be forced")
            elif len(found) > 1:
                first, second = (" ".join(map(str, rule.aspect(part, each).values())) for each in found)
                reasons.append(f"no code: the {part} is not forced; {first} and {second} both work")
    return reasons


def _doubts_about_regions(found: list[Solution], decided: bool) -> list[str]:
    if not decided:
        return ["time ran out before the regions were shown to be forced"]
    return ["the digits are forced, but the regions are not; see --over regions"] if len(found) > 1 else []


def _code(puzzle: Puzzle, solution: Solution) -> str:
    numbers: list[object] = []
    for part in puzzle.code:
        rule = puzzle.code_owner(part)
        numbers += rule.aspect(part, solution).values() if rule else solution.digits(puzzle.line(part))
    return "".join(map(str, numbers))
