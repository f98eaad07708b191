"""check, solve and count."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Annotated, Any

from typer import Option

import encoders
from encoders.analysis.results import CheckResult, CountResult, Searched, SolveResult
from encoders.analysis.solving import uniqueness
from encoders.commands import asking, views
from encoders.commands.options import Batch, Input, OverOption, Solving
from encoders.errors import InputError, printable


def check(given: Input, solving: Solving, how: Batch, over: OverOption = None) -> None:
    """Prove that a puzzle has no solution, exactly one, or several.

    Example: gridproof check examples/tile-mover-9x9.toml
    """
    view = asking.View(_check_line, partial(_check_in_full, given), blank=CheckResult.blank_json)
    asking.ask_on_many_cores(uniqueness.check, given, solving, how, view, over=over or ())


def solve(given: Input, solving: Solving, how: Batch) -> None:
    """Find one solution, with its moves or paths.

    Example: gridproof solve examples/box-path-9x9.toml
    """
    view = asking.View(_solve_line, _solve_in_full, blank=SolveResult.blank_json)
    asking.answer(uniqueness.solve, asking.read(given.puzzle), how, view, asking.keywords(solving, given))


def count(
    given: Input,
    solving: Solving,
    how: Batch,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="Stop after this many.")] = None,
    over: OverOption = None,
    estimate: Annotated[bool, Option("--estimate", help="Estimate the count from random samples.")] = False,
    samples: Annotated[
        int | None,
        Option(metavar="N", help="For --estimate: more give a closer bound. Default: 300."),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="S", help="For --estimate: which samples. Default: 0.")
    ] = None,
) -> None:
    """Count the solutions, or estimate how many there are.

    Example: gridproof count examples/tile-mover-4x4.toml --over routes
    """
    sampling = {name: value for name, value in (("samples", samples), ("seed", seed)) if value is not None}
    if estimate:
        if limit or over:
            raise InputError(
                "--estimate is of all the grids of digits, so it takes neither --limit nor --over"
            )
        view = asking.View(
            _estimate_line, partial(_after_guesses, _estimate_line), blank=encoders.EstimateResult.blank_json
        )
        asking.ask_on_many_cores(encoders.estimate, given, solving, how, view, **sampling)
        return
    if sampling:
        raise InputError("--samples and --seed need --estimate")
    view = asking.View(_count_line, partial(_after_guesses, _count_line), blank=CountResult.blank_json)
    asking.ask_on_many_cores(encoders.count, given, solving, how, view, limit=limit, over=over or ())


def _check_in_full(given: Input, _: str, result: CheckResult) -> Iterator[str]:
    return views.checked(result, [*views.scope(result), *views.ways_on(result, given)])


def _check_line(_: str, result: CheckResult) -> str:
    remarks: list[str] = [result.verdict]
    if result.code:
        remarks.append(f"code {result.code}")
    if result.agrees is False:
        remarks.append("not the setter's solution")
    return result.scoped(", ".join(remarks))


def _solve_in_full(_: str, result: SolveResult) -> list[str]:
    return views.solved(result, f"{printable(result.statement)} {views.method(result)}")


def _solve_line(_: str, result: SolveResult) -> str:
    if not result.solution:
        return result.scoped(result.verdict)
    separator = "" if result.puzzle.layout.digits[-1] <= 9 else " "
    return result.scoped(
        separator.join("." if digit is None else str(digit) for digit in chain(*result.solution.grid))
    )


def _after_guesses(line: Callable[[str, Any], str], name: str, result: Searched) -> Iterator[str]:
    if result.reading.is_guess:
        yield from views.scope(result)
    yield line(name, result)


def _count_line(_: str, result: CountResult) -> str:
    words = "1 solution" if result.count == 1 else f"{result.count} solutions"
    if not result.exact:
        words = f"at least {words} (stopped at the limit)"
    return printable(result.scoped(words))


def _estimate_line(_: str, result: "encoders.EstimateResult") -> str:
    return printable(result.statement)
