"""The plain checks of a route's walls, posts and touching."""

from collections.abc import Collection, Iterable
from itertools import combinations

from encoders.model.cell import Cell, Cells

Point = tuple[float, float]


def _middle(cells: Collection[Cell]) -> Point:
    return sum(cell.row for cell in cells) / len(cells), sum(cell.column for cell in cells) / len(cells)


def meets_obstacle(steps: Iterable[Cells], walls: Iterable[Cells], posts: Iterable[Cells]) -> bool:
    """Whether one of these steps between neighbours passes through a wall, a wall's end or a post."""
    blocked = {_middle(set(post)) for post in posts}
    walled = set()
    for one, other in walls:
        walled.add(frozenset([one, other]))
        row, column = _middle([one, other])
        if one.row == other.row:
            blocked.update([(row - 0.5, column), (row + 0.5, column)])
        if one.column == other.column:
            blocked.update([(row, column - 0.5), (row, column + 0.5)])
    return any(frozenset(step) in walled or _middle(step) in blocked for step in steps)


def touches(cells: Collection[Cell], joined: Collection[frozenset[Cell]], corners_count: bool) -> bool:
    """Whether two of the cells are neighbours but not joined. A bend's two arms are no touch."""
    for one, other in combinations(cells, 2):
        if frozenset([one, other]) in joined:
            continue
        if one.distance(other) == 1:
            return True
        is_diagonal = abs(one.row - other.row) == abs(one.column - other.column) == 1
        has_bend = Cell(one.row, other.column) in cells or Cell(other.row, one.column) in cells
        if corners_count and is_diagonal and not has_bend:
            return True
    return False
