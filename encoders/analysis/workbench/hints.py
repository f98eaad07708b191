"""The next digit for a solver who is stuck."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Unpack

from encoders.analysis.results import MEANINGS
from encoders.analysis.steps.deducer import Deducer
from encoders.analysis.steps.marks import Subject
from encoders.analysis.steps.step import Step, merged
from encoders.analysis.steps.sum_arguments import weights_of
from encoders.analysis.steps.walk import Walk, only_solution
from encoders.analysis.workbench.findings import (
    Digits,
    Finding,
    cells_of,
    clues_as_json,
)
from encoders.analysis.workbench.grade import Grid, digits_in
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import OutOfTimeError
from encoders.formats.loading import Source
from encoders.model.cell import Cell, Cells, names
from encoders.model.clues import Clue
from encoders.model.fields import plain
from encoders.model.frozen import FrozenMap
from encoders.model.solution import Solution
from encoders.rules.digits.givens import given_digits

_STUCK = "A solver is stuck here: what follows uses clues that the fog still hides."


@dataclass(frozen=True, kw_only=True)
class HintResult(Finding):
    verdict: Literal["hint", "mistakes", "finished", "none", "multiple", "unknown"] = "unknown"
    progress: Mapping[Cell, int] = field(default_factory=FrozenMap)
    mistakes: Cells = ()
    cell: Cell | None = None
    digit: int | None = None
    clues: tuple[Clue, ...] = ()
    digits: Cells = ()
    """The entered digits that, with the `clues` and the base rules, force the hint."""
    steps: tuple[Step, ...] = ()
    """The solving path up to the hint."""

    def _is_good(self) -> bool:
        return self.verdict in ("hint", "finished")

    def lines(self) -> list[str]:
        if self.verdict == "mistakes":
            return [f"mistakes: the digits at {names(self.mistakes, ', ')} are wrong"]
        if self.verdict == "finished":
            return ["finished: the grid is full and right"]
        if self.verdict != "hint":
            return [f"{self.verdict}: {MEANINGS[self.verdict]}; there is no hint"]
        opening = ["The digits so far are right."] if self.progress else []
        return [*opening, *[step.text for step in self.steps], f"hint: {self.cell} is {self.digit}"]

    def marked(self) -> Cells:
        reasons = cells_of(clue for step in self.steps[-1:] for clue in step.reason)
        return (*self.mistakes, *reasons, *filter(None, [self.cell]))

    def written(self) -> Digits:
        hinted = {} if self.cell is None or self.digit is None else {self.cell: self.digit}
        return {cell: (digit,) for cell, digit in {**self.progress, **hinted}.items()}

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "mistakes": plain(self.mistakes),
            "cell": plain(self.cell),
            "digit": self.digit,
            "clues": clues_as_json(self.clues),
            "digits": {str(cell): self.progress[cell] for cell in self.digits},
            "steps": [step.to_json() for step in self.steps],
        } | super().to_json()


def hint(puzzle: Source, progress: Grid | None = None, **options: Unpack[Options]) -> HintResult:
    """Say whether the digits so far are right, and then give the solving path up to its next digit."""
    query = Query.begin(puzzle, options)
    givens = given_digits(query.puzzle)
    entered = {} if progress is None else digits_in(progress, query.puzzle, "the progress")
    lit = query.puzzle.fog.lit if query.puzzle.fog else givens  # A given under fog has to be entered too.
    entered = {cell: digit for cell, digit in entered.items() if givens.get(cell) != digit or cell not in lit}
    found: dict[str, Any] = {}
    with suppress(OutOfTimeError):
        solution = only_solution(query)
        if not isinstance(solution, Solution):
            found["verdict"] = solution
        elif mistakes := tuple(cell for cell, digit in entered.items() if solution[cell] != digit):
            found.update(verdict="mistakes", mistakes=mistakes)
        elif all(cell in entered or cell in givens for cell in query.puzzle.layout.cells):
            found["verdict"] = "finished"
        else:
            found.update(_next_digit(Walk(query, solution, entered), givens, entered))
        found["complete"] = True
    return HintResult(progress=entered, **found, **query.report())


def _next_digit(walk: Walk, givens: Mapping[Cell, int], entered: Mapping[Cell, int]) -> dict[str, Any]:
    steps = []
    for step in walk.steps():
        steps.append(step)
        if placed := [cell for cell in step.places if not cell.group and cell not in givens]:
            break
    cells, clues = _evidence(walk.deducer)
    if (stuck_at := walk.deducer.stuck_at) is not None:
        steps[stuck_at] = replace(steps[stuck_at], text=f"{_STUCK} {steps[stuck_at].text}")
    return {
        "verdict": "hint",
        "cell": placed[0],
        "digit": steps[-1].places[placed[0]],
        "steps": tuple(merged(steps)),
        "clues": tuple(clues),
        "digits": tuple(cell for cell in cells if cell in entered),
    }


def _evidence(deducer: Deducer) -> tuple[list[Cell], list[Clue]]:
    """The filled cells and the clues that the steps rest on. With the base rules they force the digit."""
    groups, marks = deducer.groups, deducer.marks
    units = [unit for deduction in deducer.applied for unit in deduction.reason]
    used = {lit for unit in units for lit in unit.marks}
    subjects = [subject for unit in units if not unit.marks for subject in unit.subjects]
    for deduction in deducer.applied:
        if deduction.argument:
            subjects += [Subject("", cell) for cell in weights_of(deduction.argument.times)]
    # A step that leaves a cell one digit rests on all that the cell has lost.
    subjects += [marks.meaning[lit].subject for deduction in deducer.applied for lit in deduction.closes]
    used.update(lit for subject in subjects for lit in marks.all_of[subject])
    cells: dict[Cell, None] = {}
    if any(deduction.how != "single" for deduction in deducer.applied) and groups.background:
        cells = dict.fromkeys(deducer.filled)  # A layer may have read any cell.
        units += groups.free
    for lit in sorted(used):
        causes = [cell for cell, digit in deducer.filled.items() if digit == lit or digit in marks.links[lit]]
        if causes and cells.keys().isdisjoint(causes):
            own = marks.meaning[lit].subject.key
            cells[own if own in causes else causes[0]] = None
    used.update(deducer.filled[cell] for cell in cells)
    clues = [clue for unit in units for clue in (unit.clue, *unit.within)]
    clues += [clue for lit, clue in groups.pencilled_out.items() if lit in used]
    clues += [clue for pair, clue in marks.clue_of_link.items() if used.issuperset(pair)]
    clues += [clue for clue in groups.givens if clue.cells[0] in cells]
    return sorted(cells), [clue for clue in groups.clues if clue in clues]
