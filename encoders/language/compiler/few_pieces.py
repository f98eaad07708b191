"""A list of regions or areas that is known to be short.

`region.all` has an entry for each cell that could begin a region, so on 81 cells it has 3,240 pairs. After
`len(region.all) == 3 and`, it has only three.
"""

from itertools import pairwise

from encoders.language.compiler import geometry, lists
from encoders.language.compiler.values import Items, Value, as_items, listing
from encoders.model.cell import Cell


def shortened(items: Items, most: int) -> Items:
    """A list that equals this one wherever this one has no more than `most` items."""
    pieces = [item for _, item in items.entries]
    if items.is_fixed or most < 0 or 2 * most > len(pieces) or not all(map(_is_in_reading_order, pieces)):
        return items
    if all(as_items(piece).is_fixed for piece in pieces):
        return items  # Some functions need their lengths to stay fixed.
    entries = []
    for present, piece in lists.closed_up(items, most):
        members = geometry.members(as_items(piece))
        entries.append((present, listing([(is_member, cell) for cell, is_member in members.items()])))
    return listing(entries, items.defined, is_unbroken=True)


def _is_in_reading_order(piece: Value) -> bool:
    """Whether it is a plain list of cells, which says no more than which cells are in it."""
    if not isinstance(piece, Items) or piece.defined is not True or piece.clue or piece.lines:
        return False
    cells = [item for _, item in piece.entries if isinstance(item, Cell)]
    return len(cells) == len(piece.entries) and all(a < b for a, b in pairwise(cells))
