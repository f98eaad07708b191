"""A whole solving path, with its rating and its pictures."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Unpack

from encoders.analysis.results import DONE, MEANINGS, NO, UNDECIDED, Searched, Verdict
from encoders.analysis.steps.marks import Mark
from encoders.analysis.steps.rating import level_of, rating_of
from encoders.analysis.steps.step import Step, merged
from encoders.analysis.steps.walk import Walk, only_solution
from encoders.engine.compiled import collector_paused
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import OutOfTimeError
from encoders.formats.loading import Source
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Badge, Fogged, Label, Pencil, Shade, Shape
from encoders.model.solution import Solution
from encoders.rules.digits.givens import given_digits

if TYPE_CHECKING:
    from encoders.render.pictures.page import Scene

_HARDEST_TO_NAME = 3
_DIGIT_SIZE = 0.55


@dataclass(frozen=True, kw_only=True)
class StepsResult(Searched):
    """Only a unique puzzle has `steps`. If time ran out they are not `complete`, and there is no `rating`.

    `stuck_at` is for fog: the index of the first step that needs a clue which is still hidden.
    """

    verdict: Verdict = "unknown"
    complete: bool = False
    steps: tuple[Step, ...] = field(default=(), repr=False)
    rating: float | None = None
    level: str | None = None
    stuck_at: int | None = None
    solution: Solution | None = field(default=None, repr=False)
    start: tuple[Mark, ...] = field(default=(), repr=False)
    """The pencil marks before the first step."""

    @property
    def status(self) -> int:
        if not self.complete:
            return UNDECIDED
        return DONE if self.verdict == "unique" else NO

    @property
    def hardest(self) -> tuple[int, ...]:
        """The indices of the few costliest steps that are no singles, the costliest first."""
        costly = [index for index, step in enumerate(self.steps) if step.cost >= 1]
        return tuple(sorted(costly, key=lambda index: -self.steps[index].cost)[:_HARDEST_TO_NAME])

    @property
    def statement(self) -> str:
        if self.verdict != "unique":
            return self.scoped(f"{self.verdict}: {MEANINGS[self.verdict]}; only a unique puzzle has a path")
        if not self.complete:
            return self.scoped(
                f"unique, but time ran out after {len(self.steps)} steps, so there is no rating"
            )
        words = f"{self.level}: rating {self.rating}, in {len(self.steps)} steps"
        if self.stuck_at is not None:
            is_at_end = self.stuck_at == len(self.steps)
            when = "after the last step" if is_at_end else f"before step {self.stuck_at + 1}"
            words += f"; under the fog, a solver is stuck {when}"
        return self.scoped(words)

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "complete": self.complete,
            "rating": self.rating,
            "level": self.level,
            "hardest": list(self.hardest),
            "stuck_at": self.stuck_at,
            "steps": [step.to_json() for step in self.steps],
        } | super().to_json()


def steps(puzzle: Source, **options: Unpack[Options]) -> StepsResult:
    """Solve a unique puzzle by reasoning, always taking a cheapest step, and rate how hard that was."""
    return path_of(Query.begin(puzzle, options))


@collector_paused()
def path_of(query: Query) -> StepsResult:
    found: dict[str, Any] = {}
    taken: list[Step] = []
    with suppress(OutOfTimeError):
        solution = only_solution(query)
        if not isinstance(solution, Solution):
            return StepsResult(verdict=solution, complete=True, **query.report())
        found.update(verdict="unique", solution=solution)
        walk = Walk(query, solution)
        found["start"] = walk.open_marks()
        for step in walk.steps():
            taken.append(step)
            _note_if_stuck(found, walk, taken)
        _note_if_stuck(found, walk, taken)  # The fog may have hidden nothing but the last givens.
        costs = [step.cost for step in taken]
        found.update(complete=True, rating=rating_of(walk.costs, walk.narrowness), level=level_of(costs))
    return StepsResult(steps=tuple(merged(taken)), **found, **query.report())


def _note_if_stuck(found: dict[str, Any], walk: Walk, taken: list[Step]) -> None:
    if walk.deducer.stuck_at is not None and "stuck_at" not in found:
        found["stuck_at"] = len(list(merged(taken[: walk.deducer.stuck_at])))


def scenes_of(path: StepsResult) -> Iterator["Scene"]:
    """One for each step, and then one of the grid that they leave."""
    from encoders.render.pictures.page import Scene

    own, marks = path.puzzle.shapes(), list(path.start)
    entered: dict[Cell, int] = {}
    for number, step in enumerate(path.steps, 1):
        title = f"Step {number} of {len(path.steps)}: {step.title}"
        if number - 1 == path.stuck_at:
            title += ". A solver is stuck here: this step needs what the fog still hides"
        if not step.removes:  # Otherwise the step is about the marks that those cells have had.
            entered |= step.places
        lit = [*_shades(step), Fogged(step.fogged)]
        yield Scene(title, [*own, *lit, *_state(path.puzzle, marks, entered, step)], text=step.text)
        entered |= step.places
        closed = set(step.closed)
        marks = [mark for mark in marks if mark not in closed]
    yield Scene("The end", [*own, *_state(path.puzzle, marks, entered)], text=path.statement)


def _shades(step: Step) -> list[Shape]:
    if step.weights:
        added = tuple(cell for cell, weight in step.weights.items() if weight > 0)
        return [
            Shade(added, "blue"),
            Shade(tuple(cell for cell in step.weights if cell not in added), "orange"),
            *[Label(cell, f"{abs(weight)}x") for cell, weight in step.weights.items() if abs(weight) > 1],
        ]
    reason = tuple(dict.fromkeys(cell for clue in step.reason for cell in clue.cells))
    return [Shade(reason, "yellow"), Shade(tuple(step.places), "green")]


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
