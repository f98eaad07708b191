"""One solver for the houses of many puzzles that have nothing but givens, which it takes as assumptions.

It can only confirm that a puzzle is unique, and that answer owes nothing to earlier puzzles. Every other
puzzle gets a formula of its own, so that the solutions which it shows are always the same.
"""

import atexit
from itertools import islice

from encoders.backends.configuration import DEFAULT, Configuration
from encoders.core.deadline import Deadline
from encoders.engine.compiled import Compiled
from encoders.engine.oracle import LongSearchError, Oracle
from encoders.errors import EncodingError
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.digits.givens import Givens

_MOST_DIGITS = 9
"""On a larger grid, leaving out what the givens forbid saves more than sharing does."""
_PUZZLES_FOR_A_SOLVER = 100
"""What it has learnt of earlier puzzles only slows it down."""


class _Houses:
    def __init__(self, layout: Layout) -> None:
        formula = DEFAULT.new_formula(Deadline())
        self.oracle = Oracle(Compiled(Puzzle(layout), formula, False), DEFAULT.new_solver(formula))
        self.uses = 0

    def only_solution(self, givens: Givens) -> Solution | None:
        self.uses += 1
        assumed = self.oracle.compiled.digit_literals(givens.digits)
        try:
            found = list(islice(self.oracle.solutions(assumed, briefly=True), 2))
        except LongSearchError:
            return None
        if not all(map(givens.holds, found)):
            raise EncodingError("a bug: the solver's grid breaks the givens")
        return found[0] if len(found) == 1 else None


_last: dict[Layout, _Houses | None] = {}
"""The layout of the last such puzzle. It gets a solver when a second puzzle has it too."""
atexit.register(_last.clear)  # PySAT cannot free a solver once Python has begun to shut down.


def only_solution(puzzle: Puzzle, configuration: Configuration) -> tuple[Solution, str] | None:
    """The solution and the solver's name, if the puzzle is of that sort and is quickly proved unique."""
    layout = puzzle.layout
    if configuration != DEFAULT or len(puzzle.rules) != 1 or puzzle.layers:
        return None
    [givens] = puzzle.rules
    if type(givens) is not Givens or len(layout.digits) > _MOST_DIGITS or not layout.houses:
        return None
    try:
        houses = _last.pop(layout)  # While it is out, no other thread can use it.
    except KeyError:
        _last.clear()
        _last[layout] = None
        return None
    if houses is None or houses.uses == _PUZZLES_FOR_A_SOLVER:
        houses = _Houses(layout)
    solution, name = houses.only_solution(givens), houses.oracle.solver_name
    _last[layout] = houses
    return (solution, name) if solution else None
