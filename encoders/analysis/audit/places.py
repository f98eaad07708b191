"""Grids that try each place of a clue which is too large to list, such as each pair on a long line.

A *place* is a set of cells that some of the clue's clauses speak of. A filling of a place is tried in one
grid that suits all the other places. That proves nothing of other grids, since a plain check cannot be taken
apart in the same way. So these grids are samples, but they aim at the clauses.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from encoders.analysis.audit.brute_force import fillings
from encoders.backends.sat.inspection import guarded_clauses
from encoders.core.terms import TRUE, Lit
from encoders.engine.oracle import LongSearchError
from encoders.engine.query import Query
from encoders.model.clues import ClueSet
from encoders.model.solution import Solution

_MOST_FILLINGS = 9**3
_CELLS_FOR_EACH_SAMPLE = 100
"""A try costs as many cells as the clue has, since a grid for a rule on all of them is hard to find."""


def grids_by_place(
    query: Query, clue_sets: Sequence[ClueSet], samples: int, random: Random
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
        tries = []
        for place, clauses in places.items():
            cells = tuple(sorted(place))
            if cells and (listed := fillings(layout, cells, _MOST_FILLINGS)):
                wishes = [list(map(board.has, cells, filling)) for filling in listed]
            else:
                wishes = [[-lit for lit in clause if -lit not in on] for clause in clauses]
            tries += [(place, wish) for wish in wishes]
            for clause in clauses:
                clause.append(lifted[place])  # The solver has loaded nothing yet.
        random.shuffle(tries)
        met: set[frozenset[Lit]] = set()
        unmet = ((place, wish) for place, wish in tries if frozenset(wish) not in met)
        most = samples * _CELLS_FOR_EACH_SAMPLE // max(1, len(frozenset().union(*places)))
        for place, wish in islice(unmet, most):
            kept = [-other for other in lifted.values() if other != lifted[place]]
            try:
                model = oracle.model([*on, *kept, *wish], briefly=True)
            except LongSearchError:
                return  # The other tries would be as slow.
            if not model:
                continue
            grid = compiled.read_unconfirmed(model)
            yield grid
            # A grid that breaks no clause is a try for every place at once.
            if all(any(map(model.is_true, clause[:-1])) for clause in places[place]):
                true = {cell: board.has(cell, grid[cell]) for cell in layout.all_cells}
                met.update(frozenset(true[cell] for cell in each) for each in places)
