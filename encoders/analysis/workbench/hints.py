"""One step for a solver who is stuck."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Unpack

from encoders.analysis.workbench.findings import HintResult
from encoders.analysis.workbench.judging import Grid, digits_in
from encoders.core.terms import Lit
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import OutOfTimeError
from encoders.formats.reading import Source
from encoders.model.cell import Cell
from encoders.model.clues import PuzzleClues
from encoders.model.solution import Solution
from encoders.rules.givens import given_digits

_SHORTLIST = 6


def hint(puzzle: Source, progress: Grid | None = None, **options: Unpack[Options]) -> HintResult:
    """Say whether the digits so far are right, and then give one forced digit with a small reason."""
    query = Query.begin(puzzle, options)
    givens = given_digits(query.puzzle)
    entered = {} if progress is None else digits_in(progress, query.puzzle, "the progress")
    entered = {cell: digit for cell, digit in entered.items() if givens.get(cell) != digit}
    found: dict[str, Any] = {"verdict": "unknown", "complete": False}
    with suppress(OutOfTimeError), query.oracle(clue_sets=PuzzleClues(query.puzzle).sets) as oracle:
        verdict, solution = oracle.verdict()
        empty = [cell for cell in query.puzzle.layout.cells if cell not in entered and cell not in givens]
        if not solution:
            found["verdict"] = verdict
        elif mistakes := tuple(cell for cell, digit in entered.items() if solution[cell] != digit):
            found.update(verdict="mistakes", mistakes=mistakes)
        elif empty:
            _find_hint(oracle, solution, entered, empty, found)
        else:
            found["verdict"] = "finished"
        found["complete"] = True
    return HintResult(progress=entered, **found, **query.report())


def _find_hint(
    oracle: Oracle, solution: Solution, entered: Mapping[Cell, int], empty: list[Cell], found: dict[str, Any]
) -> None:
    """Take the solver's own reason for each cell, and pare down the shortest. `found` gets the best."""
    has = oracle.board.has
    known = [*oracle.compiled.switches.values(), *oracle.compiled.digit_literals(entered)]
    reasons: dict[Cell, list[Lit]] = {}

    def is_forced_by(cell: Cell, lits: list[Lit]) -> bool:
        return not oracle.admits([-has(cell, solution[cell]), *lits])

    try:
        for cell in empty:
            if is_forced_by(cell, known):
                reasons[cell] = oracle.core(known)
        for cell in sorted(reasons, key=lambda cell: len(reasons[cell]))[:_SHORTLIST]:
            if is_forced_by(cell, reasons[cell]):
                oracle.minimise_core(reasons[cell], always=[-has(cell, solution[cell])])
    finally:
        if reasons:
            cell = min(reasons, key=lambda cell: len(reasons[cell]))
            digits = tuple(each for each, digit in entered.items() if has(each, digit) in reasons[cell])
            clues = oracle.clues_among(reasons[cell])
            found.update(verdict="hint", cell=cell, digit=solution[cell], clues=clues, digits=digits)
