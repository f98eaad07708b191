"""What clashes in a puzzle with no solution, and what is loose in one with several."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, Unpack

from encoders.analysis.workbench.findings import CandidatesResult, WhyResult
from encoders.analysis.workbench.judging import Grid, breaches, digits_in
from encoders.analysis.workbench.switchboard import Switchboard
from encoders.core.terms import Lit, Model
from encoders.engine.settings import Options, begin
from encoders.errors import OutOfTimeError
from encoders.formats.reading import Source
from encoders.model.cell import Cell
from encoders.model.clue import Clue
from encoders.model.frozen import FrozenMap
from encoders.model.solution import Solution

_FIXES = 5


def why(puzzle: Source, *, expect: Grid | None = None, **options: Unpack[Options]) -> WhyResult:
    """Name a minimal set of clues that clash, or the loose cells and the givens that would settle them.

    With a grid to `expect`, or a solution stored in the puzzle, also name the clues that it breaks.
    """
    puzzle, settings, deadline = begin(puzzle, options)
    board = Switchboard(puzzle, settings, deadline)
    expected = (
        board.puzzle.solution if expect is None else digits_in(expect, board.puzzle, "the expected grid")
    )
    found: dict[str, Any] = {"verdict": "unknown", "complete": False}
    with suppress(OutOfTimeError):
        for clues in breaches(board, expected) if expected else ():
            found["broken"] = (*found.get("broken", ()), clues)
        if expected:
            found.setdefault("broken", ())
        with board.opened():
            lits = board.on(board.clues)
            if model := board.solver.solve(lits):
                _find_looseness(board, model, found)
            else:
                _find_clash(board, lits, found)
        found["complete"] = True
    return WhyResult(**found, **board.account.fields())


def _find_clash(board: Switchboard, lits: list[Lit], found: dict[str, Any]) -> None:
    """`found` takes each thing as soon as it is known, since time can run out at any step."""
    found["verdict"] = "none"
    try:
        board.shrink(lits)
        found["_cannot_go"] = _cannot_go(board, board.clues_of(lits))
        found["minimal"] = True
    finally:
        found["clash"] = board.clues_of(lits)


def _cannot_go(board: Switchboard, clash: Sequence[Clue]) -> tuple[Clue, ...]:
    """The clues of a clash whose deletion would not let the rest of it hold.

    A clue that is switched off keeps what it permits, such as a Box Path arrow's diagonal step.
    Deleting it takes that away too.
    """
    stuck = []
    for clue in clash:
        rest = [other for other in clash if other is not clue]
        if not board.can_hold_alone(rest):
            stuck.append(clue)
    return tuple(stuck)


def _find_looseness(board: Switchboard, first: Model, found: dict[str, Any]) -> None:
    board.compiled.encoder.clauses([lit] for lit in board.on(board.clues))
    cells, solutions = board.puzzle.layout.cells, list[Solution]()
    digits = [lit for cell in cells for lit in board.compiled.board.digits(cell).values()]
    try:
        for model in _covering_models(board, first, digits):
            solutions.append(board.read(model))
    finally:
        seen = {cell: tuple(sorted({solution[cell] for solution in solutions})) for cell in cells}
        if len(solutions) > 1:
            found.update(
                verdict="multiple", loose=FrozenMap({c: each for c, each in seen.items() if len(each) > 1})
            )
    if len(solutions) == 1:
        found["verdict"] = "unique"
        return
    for fix in islice(_fixes(board, solutions), _FIXES):
        found["fixes"] = (*found.get("fixes", ()), fix)


def _covering_models(board: Switchboard, model: Model | None, lits: Sequence[Lit]) -> Iterator[Model]:
    """Models until every literal that can be true has been. Each is asked for something new."""
    while model:
        yield model
        lits = [lit for lit in lits if not model.is_true(lit)]
        something_new = board.compiled.encoder.new_bool()
        board.compiled.encoder.implies(something_new, lits)
        board.solver.prefer(lits)
        model = board.solver.solve([something_new])


def _fixes(board: Switchboard, solutions: list[Solution]) -> Iterator[tuple[Cell, int]]:
    """A given can make the puzzle unique only if just one of the known solutions has it."""
    known = {solution.grid for solution in solutions}
    times = Counter(given for solution in solutions for given in solution.by_cell().items())
    for solution in solutions:
        another = board.other_than(solution)
        for cell, digit in solution.by_cell().items():
            if times[cell, digit] > 1:
                continue
            if not (model := board.solver.solve([another, board.compiled.board.has(cell, digit)])):
                yield cell, digit
            elif (rival := board.read(model)).grid not in known:
                known.add(rival.grid)
                times.update(rival.by_cell().items())


def candidates(puzzle: Source, **options: Unpack[Options]) -> CandidatesResult:
    """The digits that each cell takes in some solution, and the cells where each tile can end."""
    puzzle, settings, deadline = begin(puzzle, options)
    board = Switchboard(puzzle, settings, deadline)
    digits: dict[Cell, set[int]] = {cell: set() for cell in board.puzzle.layout.cells}
    stops: dict[Cell, set[Cell]] = {}
    complete = False
    with suppress(OutOfTimeError), board.opened(switchable=False):
        shared = board.compiled.board
        lits = [lit for cell in digits for lit in shared.digits(cell).values()]
        lits += [lit for ends in shared.stops.values() for lit in ends.values()]
        for model in _covering_models(board, board.solver.solve(), lits):
            solution = board.read(model)
            for cell, seen in digits.items():
                seen.add(solution[cell])
            for start, ends in shared.stops.items():
                stops.setdefault(start, set()).update(end for end, lit in ends.items() if model.is_true(lit))
        complete = True
    return CandidatesResult(
        candidates=FrozenMap({cell: tuple(sorted(seen)) for cell, seen in digits.items()}),
        stops=FrozenMap({start: tuple(sorted(ends)) for start, ends in stops.items()}),
        complete=complete,
        **board.account.fields(),
    )
