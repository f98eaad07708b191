"""Does a puzzle have a solution, and has it only one?"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any, Literal, Unpack

from encoders.analysis.results import CheckResult, SolveResult
from encoders.engine.oracle import VERDICT_BY_COUNT, Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options, names_in
from encoders.errors import InputError, OutOfTimeError, quoted
from encoders.formats.loading import Source
from encoders.model.layers.layer import Layer
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.digits.givens import Givens


def check(
    puzzle: Source,
    *,
    over: str | Sequence[str] = (),
    jobs: int = 1,
    cluster: str | None = None,
    **options: Unpack[Options],
) -> CheckResult:
    """Decide whether a puzzle has no solution, exactly one, or several.

    Solutions differ if their digits do, or if they differ in an aspect named in `over`.
    A hard puzzle without layers is shared among `jobs` processes, or the workers of a Dask `cluster`.
    """
    query = Query.begin(puzzle, options)
    aspects = aspects_asked(query.puzzle, over)
    found = []
    verdict: Literal["none", "unique", "multiple", "unknown"] = "unknown"
    code, warnings = None, []
    with ExitStack() as stack:
        # It is compiled when it is first needed, and then serves the search and the tests of the layers.
        oracle = cache(lambda: stack.enter_context(query.oracle(aspects)))
        with suppress(OutOfTimeError), closing(_search(query, oracle, aspects, jobs, cluster)) as search:
            for solution in islice(search, 2):
                found.append(solution)
            verdict = VERDICT_BY_COUNT[len(found)]
        if verdict == "unique":
            warnings = _reasons_for_no_code(query, found[0])
            if query.puzzle.code and not warnings:
                code = _code(query.puzzle, found[0])
            warnings += _layers_not_forced(query, oracle, found[0], aspects)
    return CheckResult(
        verdict=verdict, solutions=tuple(found), over=aspects, code=code, **query.report(*warnings)
    )


def solve(puzzle: Source, **options: Unpack[Options]) -> SolveResult:
    """Find one solution, without asking whether there is another."""
    query = Query.begin(puzzle, options)
    try:
        solution = query.solve()
    except OutOfTimeError:
        return SolveResult(verdict="unknown", solution=None, **query.report())
    return SolveResult(verdict="solved" if solution else "none", solution=solution, **query.report())


def solutions(
    puzzle: Source, over: str | Sequence[str] = (), **options: Unpack[Options]
) -> Iterator[Solution]:
    """Each solution once, confirmed by the plain checks. The next is sought only when it is asked for.

    It ends only when there are no more. If `timeout` passes first, it raises `OutOfTimeError`.
    """
    query = Query.begin(puzzle, options)
    aspects = aspects_asked(query.puzzle, over)
    query.warn_of_ignored()
    return _each_solution(query, aspects)


def _each_solution(query: Query, aspects: Sequence[str]) -> Iterator[Solution]:
    with query.oracle(aspects) as oracle:
        yield from oracle.solutions()


def _search(
    query: Query, oracle: Callable[[], Oracle], aspects: Sequence[str], jobs: int, cluster: str | None
) -> Generator[Solution, None, None]:
    if query.puzzle.layers:  # It is never cut into cubes, so a second process would have nothing to do.
        jobs = min(jobs, 1)
    if jobs != 1 or cluster:
        from encoders.analysis.solving.cubes import solutions_by_cubes

        yield from solutions_by_cubes(query, aspects, jobs, cluster)
    elif solution := query.quickly_unique():
        yield solution
    elif _layers_to_test(query.puzzle, aspects):
        yield from oracle().solutions(
            assumptions=[]
        )  # The test needs the solution, so it is not blocked for good.
    else:
        yield from oracle().solutions()


def aspects_asked(puzzle: Puzzle, over: str | Sequence[str]) -> tuple[str, ...]:
    """The names in `over`, as the puzzle's layers spell them."""
    offered = {aspect.lower(): aspect for aspect in puzzle.aspects()}
    for name in names_in(over):
        if name not in offered:
            choices = ", ".join(offered.values())
            advice = f"choose from {choices}" if offered else "its answer is its digits alone"
            raise InputError(f"over: this puzzle has no {quoted(name)} to compare; {advice}")
    return tuple(offered[name] for name in names_in(over))


def not_forced(query: Query, solution: Solution) -> list[str]:
    """For a unique puzzle: the warnings of `check` about its solution code and its layers."""
    with ExitStack() as stack:
        oracle = cache(lambda: stack.enter_context(query.oracle()))
        return _reasons_for_no_code(query, solution) + _layers_not_forced(query, oracle, solution, ())


def _other_in(part: str, query: Query, solution: Solution) -> Solution | None:
    """A solution with the same digits that differs in a part of the code.

    It needs a formula of its own, since one that does not compare the part may leave it out.
    """
    filled = replace(query.puzzle, rules=[*query.puzzle.rules, Givens(solution.by_cell())])
    with query.about(filled).oracle([part]) as oracle:
        return oracle.rival(solution)


def _reasons_for_no_code(query: Query, solution: Solution) -> list[str]:
    reasons = []
    for part in query.puzzle.code:
        if not (layer := query.puzzle.code_owner(part)):
            continue
        try:
            other = _other_in(part, query, solution)
        except OutOfTimeError:
            reasons.append(f"no code: time ran out before the {part} was shown to be forced")
            continue
        if other:
            first = " ".join(map(str, layer.code(part, solution.layers[layer.name]))) or "nothing"
            second = " ".join(map(str, layer.code(part, other.layers[layer.name]))) or "nothing"
            reasons.append(f"no code: the {part} is not forced; {first} and {second} both work")
    return reasons


def _layers_to_test(puzzle: Puzzle, compared: Sequence[str]) -> list[Layer[Any, Any]]:
    return [
        each for each in puzzle.layers if each.should_be_forced and not set(each.aspects) <= set(compared)
    ]


def _has_another_value(layer: Layer[Any, Any], oracle: Oracle, solution: Solution) -> bool:
    """Whether the layer can differ from that of the only solution."""
    oracle.compiled.pin(solution.by_cell())
    same = [lit for aspect in layer.aspects for lit in oracle.compiled.aspect_literals(aspect, solution)]
    return oracle.solve([oracle.one_of([-lit for lit in same])]) is not None


def _layers_not_forced(
    query: Query, oracle: Callable[[], Oracle], solution: Solution, compared: Sequence[str]
) -> list[str]:
    warnings = []
    for layer in _layers_to_test(query.puzzle, compared):
        try:
            query.deadline.check()  # A search that ran out of time may still be using the formula.
            if _has_another_value(layer, oracle(), solution):
                over = ",".join(layer.aspects)
                warnings.append(
                    f'the digits are forced, but the layer "{layer.name}" is not; see --over {over}'
                )
        except OutOfTimeError:
            warnings.append(f'time ran out before the layer "{layer.name}" was shown to be forced')
    return warnings


def _code(puzzle: Puzzle, solution: Solution) -> str:
    numbers: list[int] = []
    for part in puzzle.code:
        if layer := puzzle.code_owner(part):
            numbers += layer.code(part, solution.layers[layer.name])
        else:
            numbers += solution.digits(puzzle.line(part))
    return "".join(map(str, numbers))
