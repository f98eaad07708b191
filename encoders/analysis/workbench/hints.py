"""One step for a solver who is stuck."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Unpack

from encoders.analysis.workbench.findings import HintResult
from encoders.analysis.workbench.judging import Grid, digits_in
from encoders.analysis.workbench.switchboard import Switchboard
from encoders.core.terms import Lit
from encoders.engine.settings import Options, begin
from encoders.errors import OutOfTimeError
from encoders.formats.reading import Source
from encoders.model.cell import Cell
from encoders.model.shapes import Digit
from encoders.model.solution import Solution

_SHORTLIST = 6


def hint(puzzle: Source, progress: Grid | None = None, **options: Unpack[Options]) -> HintResult:
    """Say whether the digits so far are right, and then give one forced digit with a small reason."""
    puzzle, settings, deadline = begin(puzzle, options)
    board = Switchboard(puzzle, settings, deadline)
    entered = {} if progress is None else digits_in(progress, puzzle, "the progress")
    shapes = (shape for rule in puzzle.rules for shape in rule.shapes(puzzle.layout))
    givens = {shape.cell: shape.digit for shape in shapes if isinstance(shape, Digit)}
    entered = {cell: digit for cell, digit in entered.items() if givens.get(cell) != digit}
    found: dict[str, Any] = {"verdict": "unknown", "complete": False}
    with suppress(OutOfTimeError), board.opened():
        verdict, solution = board.verdict()
        empty = [cell for cell in puzzle.layout.cells if cell not in entered and cell not in givens]
        if not solution:
            found["verdict"] = verdict
        elif mistakes := tuple(cell for cell, digit in entered.items() if solution[cell] != digit):
            found.update(verdict="mistakes", mistakes=mistakes)
        elif empty:
            _find_hint(board, solution, entered, empty, found)
        else:
            found["verdict"] = "finished"
        found["complete"] = True
    return HintResult(progress=entered, **found, **board.account.fields())


def _find_hint(
    board: Switchboard,
    solution: Solution,
    entered: Mapping[Cell, int],
    empty: list[Cell],
    found: dict[str, Any],
) -> None:
    """Take the solver's own reason for each cell, and pare down the shortest. `found` gets the best."""
    has = board.compiled.board.has
    known = [*board.on(board.clues), *(has(*each) for each in entered.items())]
    reasons: dict[Cell, list[Lit]] = {}

    def is_forced_by(cell: Cell, lits: list[Lit]) -> bool:
        return not board.solver.solve([-has(cell, solution[cell]), *lits])

    try:
        for cell in empty:
            if is_forced_by(cell, known):
                reasons[cell] = [lit for lit in known if lit in board.solver.core]
        for cell in sorted(reasons, key=lambda cell: len(reasons[cell]))[:_SHORTLIST]:
            if is_forced_by(cell, reasons[cell]):
                board.shrink(reasons[cell], always=[-has(cell, solution[cell])])
    finally:
        if reasons:
            cell = min(reasons, key=lambda cell: len(reasons[cell]))
            digits = tuple(each for each, digit in entered.items() if has(each, digit) in reasons[cell])
            found.update(
                verdict="hint",
                cell=cell,
                digit=solution[cell],
                clues=board.clues_of(reasons[cell]),
                digits=digits,
            )
