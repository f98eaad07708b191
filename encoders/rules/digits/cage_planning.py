"""Cutting part of a filled grid into killer cages, for setting puzzles."""

from collections.abc import Iterable

from encoders.model.cell import Cell, Cells
from encoders.model.draft import Draft

_SIZES = (2, 2, 3, 3, 3, 4, 4, 5)


def random_cages(draft: Draft, cells: Iterable[Cell]) -> list[Cells]:
    """Connected cages without repeats. A cell that would be alone, and so a given, is left out."""
    random, neighbours = draft.random, draft.puzzle.layout.orthogonal_neighbours
    free = dict.fromkeys(sorted(cells))  # A set that keeps its order, so that a seed gives one result.

    def room_around(cell: Cell) -> float:
        """The number of free neighbours, with ties broken at random."""
        return len(free.keys() & neighbours[cell]) + random.random()

    cages = []
    while free:
        # Start where there is least room, so that few cells are stranded.
        cage = [min(free, key=room_around)]
        del free[cage[0]]
        for _ in range(random.choice(_SIZES) - 1):
            held = draft.solution.digits(cage)
            adjacent = [near for cell in cage for near in neighbours[cell] if near in free]
            candidates = [cell for cell in adjacent if draft.solution[cell] not in held]
            if candidates:
                chosen = random.choice(candidates)
                cage.append(chosen)
                del free[chosen]
        if len(cage) > 1:
            cages.append(tuple(sorted(cage)))
    return cages
