"""steps."""

from collections.abc import Iterator
from textwrap import wrap
from typing import TYPE_CHECKING

import encoders
from encoders.commands import asking, scope, views
from encoders.commands.options import Batch, Input, Solving
from encoders.errors import printable

if TYPE_CHECKING:
    from encoders import Step, StepsResult

_WIDTH = 110
_UNDECIDED_KEYS: dict[str, object] = {
    "complete": False,
    "rating": None,
    "level": None,
    "hardest": [],
    "stuck_at": None,
    "steps": [],
}


def steps(given: Input, solving: Solving, how: Batch) -> None:
    """Solve a puzzle step by step, with a reason for each, and rate how hard it is.

    Example: gridproof steps examples/classic.txt
    """
    undecided = {**_UNDECIDED_KEYS, **asking.SEARCH_KEYS}
    view = asking.View(lambda _, result: result.statement, _in_full, undecided=undecided)
    asking.ask(encoders.steps, given, solving, how, view)


def _in_full(_: str, result: "StepsResult") -> Iterator[str]:
    yield from views.heading(result.puzzle)
    yield from views.grid(result.puzzle)
    yield ""
    for index, step in enumerate(result.steps):
        if index == result.stuck_at:
            yield "Here a solver is stuck. The steps below use clues that the fog still hides."
        text = printable(f"{_title(step)}: {step.text}")
        yield from wrap(text, _WIDTH, initial_indent=f"{index + 1:3}. ", subsequent_indent="     ")
    if result.hardest:
        hardest = [f"{index + 1} ({_title(result.steps[index])})" for index in result.hardest]
        yield from ["", f"Hardest steps: {'; '.join(hardest)}"]
    yield from scope.details(result)
    yield printable(result.statement)


def _title(step: "Step") -> str:
    if step.cost < 1:
        return str(step.technique)
    return f"{step.technique}, cost {step.cost:g}" if step.technique else f"cost {step.cost:g}"
