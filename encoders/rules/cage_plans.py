"""Cutting part of a filled grid into killer cages, for setting puzzles."""

from collections.abc import Iterable

from encoders.model.cell import Cell, Cells
from encoders.model.draft import Draft

_SIZES = (2, 2, 3, 3, 3, 4, 4, 5)


def random_cages(draft: Draft, cells: Iterable[Cell]) -> list[Cells]:
    """Connected cages without repeats. A cell that would be alone, and so a given, is left out."""
    random, nears = draft.random, draft.puzzle.layout.orthogonal_neighbours
    free, cages = dict.fromkeys(sorted(cells)), []
    while free:
        # Start where there is least room, so that few cells are stranded.
        cage = [min(free, key=lambda cell: sum(near in free for near in nears[cell]) + random.random())]
        del free[cage[0]]
        for _ in range(random.choice(_SIZES) - 1):
            held = draft.solution.digits(cage)
            if onward := [
                near
                for cell in cage
                for near in nears[cell]
                if near in free and draft.solution[near] not in held
            ]:
                cage.append(random.choice(onward))
                del free[cage[-1]]
        cages.append(tuple(sorted(cage)))
    return [cage for cage in cages if len(cage) > 1]
