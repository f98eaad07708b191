"""An ordering in clauses: a direction for each edge of a graph, with no cycle."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from itertools import combinations

from encoders.core.formula import Formula, Pair
from encoders.core.terms import Lit


def orient(formula: Formula, edges: Sequence[Pair]) -> list[Lit]:
    """A literal for each edge, true if it points from its first item to its second, such that no cycle forms.

    For the edges (0, 1), (1, 2) and (0, 2) with the literals a, b and c, two clauses forbid the two ways
    round the triangle: [a, b, -c] and [-a, -b, c].

    A larger graph is first cut into triangles. Items are taken out one by one, those with the fewest
    neighbours first, and the neighbours of each are joined by new edges. After that, every cycle of four or
    more has a chord, and so holds a shorter cycle whichever way the chord points. Forbidding cycles of
    three therefore forbids them all.
    """
    # points[a][b] says that the edge between a and b points from a to b.
    points: dict[int, dict[int, Lit]] = defaultdict(dict)

    def edge(first: int, second: int) -> Lit:
        if second not in points[first]:
            points[first][second] = formula.new_bool()
            points[second][first] = -points[first][second]
        return points[first][second]

    lits = [edge(*pair) for pair in edges]
    queue = [(len(outward), rank, item) for rank, (item, outward) in enumerate(points.items())]
    ranks = {item: rank for _, rank, item in queue}
    heapify(queue)
    while queue:
        degree, _, item = heappop(queue)
        if item not in points or degree != len(points[item]):
            continue  # The item has gone, or has a newer entry in the queue.
        outward = points.pop(item)
        triangles = [(outward[a], edge(a, b), -outward[b]) for a, b in combinations(outward, 2)]
        formula.add_clauses([[x, y, z] for x, y, z in triangles] + [[-x, -y, -z] for x, y, z in triangles])
        for neighbour in outward:
            del points[neighbour][item]
            heappush(queue, (len(points[neighbour]), ranks[neighbour], neighbour))
    return lits
