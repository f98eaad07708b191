"""A solving path as pictures: for each step, the pencil marks before it and its reason."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from encoders.analysis.steps.marks import Mark
from encoders.analysis.steps.path import StepsResult
from encoders.analysis.steps.step import Step
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Badge, Fogged, Pencil, Shade, Shape
from encoders.rules.digits.givens import given_digits

_DIGIT_SIZE = 0.55


class StepFrame(NamedTuple):
    title: str
    text: str
    shapes: list[Shape]
    """What to draw besides the puzzle."""


def frames_of(path: StepsResult) -> Iterator[StepFrame]:
    """One for each step, and then one of the grid that they leave."""
    marks = set(path.start)
    entered: dict[Cell, int] = {}
    for number, step in enumerate(path.steps, 1):
        title = f"Step {number} of {len(path.steps)}: {step.title}"
        if number - 1 == path.stuck_at:
            title += ". A solver is stuck here: this step needs what the fog still hides"
        entered |= step.places
        reason = tuple(dict.fromkeys(cell for clue in step.reason for cell in clue.cells))
        lit: list[Shape] = [Shade(reason, "yellow"), Shade(tuple(step.places), "green"), Fogged(step.fogged)]
        yield StepFrame(title, step.text, [*lit, *_state(path.puzzle, marks, entered, step)])
        marks.difference_update(step.closed)
    yield StepFrame("The end", path.statement, list(_state(path.puzzle, marks, entered)))


def _state(
    puzzle: Puzzle, marks: Collection[Mark], entered: Mapping[Cell, int], step: Step | None = None
) -> Iterator[Shape]:
    """The digits that the step removes are struck out. Layers are shown as the step leaves them."""
    closed = set(step.closed) if step else set()
    options: dict[str, dict[Any, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for mark in marks:
        if mark.is_digit or mark not in closed:
            options[mark.subject.layer][mark.subject.key].append(mark.option)
    givens = given_digits(puzzle)
    for cell, digits in sorted(options[""].items()):
        if cell in entered:
            yield Badge((cell,), str(entered[cell]), size=_DIGIT_SIZE, fill="ink")
        elif cell not in givens:
            yield Pencil(cell, tuple(sorted(digits)), step.removes.get(cell, ()) if step else ())
    for layer in puzzle.layers:
        if layer.name in options:
            yield from layer.choice_shapes(options[layer.name])
