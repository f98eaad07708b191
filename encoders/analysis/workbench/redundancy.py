"""Clues that a unique puzzle can do without."""

from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from typing import Any, Unpack

from encoders.analysis.search import Search
from encoders.analysis.workbench.findings import RedundantResult
from encoders.analysis.workbench.switchboard import Switchboard
from encoders.core.deadline import Deadline
from encoders.engine.settings import Options, Settings, begin
from encoders.errors import OutOfTimeError
from encoders.formats.reading import Source
from encoders.model.clue import Clue
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.in_force import rules_in_force


def redundant(puzzle: Source, *, minimize: bool = False, **options: Unpack[Options]) -> RedundantResult:
    """The clues that can each be removed, so that the same solution stays the only one.

    With `minimize`, also remove as many as can go together.
    """
    puzzle, settings, deadline = begin(puzzle, options)
    board = Switchboard(puzzle, settings, deadline)
    found: dict[str, Any] = {"verdict": "unknown", "complete": False}
    needless, removed, warnings = list[Clue](), list[Clue](), list[str]()
    with suppress(OutOfTimeError), board.opened():
        found["verdict"], solution = board.verdict()
        if solution:
            trial = _Trial(board, solution, settings, deadline)
            needless.extend(clue for clue in board.clues if trial.can_spare([clue]))
            # A removal can wake a negative rule, and so make a clue needless that was not: go round again.
            suspects = needless if minimize else []
            while suspects:
                before = len(removed)
                removed.extend(clue for clue in suspects if trial.can_spare([*removed, clue]))
                suspects = (
                    [clue for clue in board.clues if clue not in removed] if len(removed) > before else []
                )
        found["complete"] = True
    if minimize and found["verdict"] == "unique":
        found["minimized"] = lean = board.keeping(set(board.clues).difference(removed))
        changed = (part for part in puzzle.code if lean.code_owner(part) != puzzle.code_owner(part))
        warnings += [f"the removed clues may change the {part} in the solution code" for part in changed]
    return RedundantResult(
        needless=tuple(needless), removed=tuple(removed), **found, **board.account.fields(*warnings)
    )


class _Trial:
    def __init__(
        self, board: Switchboard, solution: Solution, settings: Settings, deadline: Deadline
    ) -> None:
        self._board = board
        self._solution = solution
        self._settings = settings
        self._deadline = deadline
        self._another = board.other_than(solution)

    def can_spare(self, clues: Collection[Clue]) -> bool:
        """Switching clues off is looser than removing them, since they keep what they permit.

        So the switches usually decide, and the puzzle is compiled anew only when they cannot.
        """
        board = self._board
        kept = set(board.clues).difference(clues)
        switches = [lit if clue in kept else -lit for clue, lit in board.switches.items()]
        lighter = board.keeping(kept)
        if rival := board.solver.solve([self._another, *switches]):
            if _obeys(lighter, board.read(rival)):
                return False
        elif (own := board.solver.solve([*board.compiled.answer(self._solution), *switches])) and _obeys(
            lighter, board.read(own)
        ):
            return True
        with Search(lighter, self._settings, self._deadline) as search:
            return [solution.grid for solution in islice(search, 2)] == [self._solution.grid]


def _obeys(puzzle: Puzzle, solution: Solution) -> bool:
    return all(rule.holds(solution) for rule in rules_in_force(puzzle))
