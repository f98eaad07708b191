"""Grids that try each place of a clue which is too large to list, such as each pair on a long line.

A *place* is a set of cells that some of the clue's clauses speak of. Each filling of a place is tried in one
grid that suits all the other places. That proves nothing of other grids, since a plain check cannot be taken
apart in the same way. So these grids are samples, but they aim at every clause.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from encoders.analysis.audit.brute_force import fillings
from encoders.backends.sat.inspection import guarded_clauses
from encoders.core.terms import TRUE, Lit
from encoders.engine.oracle import LongSearchError
from encoders.engine.query import Query
from encoders.model.clues import ClueSet
from encoders.model.solution import Solution

_MOST_FILLINGS = 9**3


def grids_by_place(
    query: Query, clue_sets: Sequence[ClueSet], most: int, random: Random
) -> Iterator[Solution]:
    """For a small place, a grid with each filling; for a large one, a grid that breaks each clause."""
    layout = query.puzzle.layout
    plain = Query(query.puzzle, replace(query.settings, presolve=False), query.deadline)
    with plain.oracle(query.puzzle.aspects(), clue_sets=clue_sets) as oracle:
        compiled, board = oracle.compiled, oracle.board
        on = list(compiled.switches.values())
        owners = {
            lit: cell for cell in layout.all_cells for lit in board.digits(cell).values() if lit != TRUE
        }
        places = guarded_clauses(compiled.formula, on, owners)
        lifted = compiled.encoder.new_bools(places)
        tries: list[tuple[Lit, list[Lit]]] = []
        for place, clauses in places.items():
            cells = tuple(sorted(place))
            if cells and (listed := fillings(layout, cells, _MOST_FILLINGS)):
                wishes = [list(map(board.has, cells, filling)) for filling in listed]
            else:
                wishes = [[-lit for lit in clause if -lit not in on] for clause in clauses]
            tries += [(lifted[place], wish) for wish in wishes]
            for clause in clauses:
                clause.append(lifted[place])  # The solver has loaded nothing yet.
        random.shuffle(tries)
        while tries and most:
            lift, wish = tries.pop()
            most -= 1
            kept = [-other for other in lifted.values() if other != lift]
            with suppress(LongSearchError):
                if model := oracle.model([*on, *kept, lift, *wish], briefly=True):
                    grid = compiled.read_unconfirmed(model)
                    yield grid
                    # The grid serves for each other place as well, if this one does not spoil it.
                    if oracle.admits([*on, *kept, -lift, *compiled.answer(grid)]):
                        tries = [each for each in tries if not all(map(model.is_true, each[1]))]
