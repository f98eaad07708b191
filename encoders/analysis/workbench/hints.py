"""The next digit for a solver who is stuck."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

from encoders.analysis.steps.step import merged
from encoders.analysis.steps.walk import Walk, only_solution
from encoders.analysis.workbench.findings import HintResult
from encoders.analysis.workbench.grade import Grid, digits_in
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import OutOfTimeError
from encoders.formats.loading import Source
from encoders.model.cell import Cell
from encoders.model.clues import Clue
from encoders.model.solution import Solution
from encoders.rules.digits.givens import Givens, given_digits

_STUCK = "A solver is stuck here: what follows uses clues that the fog still hides."


def hint(puzzle: Source, progress: Grid | None = None, **options: Unpack[Options]) -> HintResult:
    """Say whether the digits so far are right, and then give the solving path up to its next digit."""
    query = Query.begin(puzzle, options)
    givens = given_digits(query.puzzle)
    entered = {} if progress is None else digits_in(progress, query.puzzle, "the progress")
    entered = {cell: digit for cell, digit in entered.items() if givens.get(cell) != digit}
    found: dict[str, Any] = {"verdict": "unknown", "complete": False}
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
    cells, clues = _evidence(walk)
    if walk.stuck_at is not None:
        stuck = steps[walk.stuck_at]
        steps[walk.stuck_at] = replace(stuck, text=f"{_STUCK} {stuck.text}")
    return {
        "verdict": "hint",
        "cell": placed[0],
        "digit": steps[-1].places[placed[0]],
        "steps": tuple(merged(steps)),
        "clues": tuple(clues),
        "digits": tuple(cell for cell in cells if cell in entered),
    }


def _evidence(walk: Walk) -> tuple[list[Cell], list[Clue]]:
    """The filled cells and the clues that the steps rest on. With the base rules they force the digit."""
    cut, marks = walk.solving.cut, walk.solving.marks
    units = [unit for deduction in walk.deductions for unit in deduction.reason]
    used = {lit for unit in units for lit in unit.marks}
    subjects = [subject for unit in units if not unit.marks for subject in unit.subjects]
    # A step that leaves a cell one digit rests on all that the cell has lost.
    subjects += [marks.meaning[lit].subject for deduction in walk.deductions for lit in deduction.closes]
    used.update(lit for subject in subjects for lit in marks.all_of[subject])
    cells: dict[Cell, None] = {}
    if any(deduction.how in ("chain", "search") for deduction in walk.deductions) and cut.background:
        cells = dict.fromkeys(walk.solving.filled)  # A layer may have read any cell.
        units += cut.free
    for lit in sorted(used):
        causes = [
            cell for cell, digit in walk.solving.filled.items() if digit == lit or digit in marks.links[lit]
        ]
        if causes and cells.keys().isdisjoint(causes):
            own = marks.meaning[lit].subject.key
            cells[own if own in causes else causes[0]] = None
    used.update(walk.solving.filled[cell] for cell in cells)
    clues = [clue for unit in units for clue in (unit.clue, *unit.rests_on)]
    clues += [clue for lit, clue in cut.pencilled_out.items() if lit in used]
    clues += [clue for pair, clue in marks.clue_of_link.items() if used.issuperset(pair)]
    clues += [clue for clue in cut.clues if isinstance(clue.part, Givens) and clue.cells[0] in cells]
    return sorted(cells), [clue for clue in cut.clues if clue in clues]
