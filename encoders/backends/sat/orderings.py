"""Ways to put numbered items in an order, in clauses.

Each function gives a literal for each of the `edges`, true if its first item comes before its second.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import heapify, heappop, heappush
from itertools import combinations, pairwise

from encoders.core.binary import new_number, require_less
from encoders.core.encoder import Encoder
from encoders.core.formula import Pair
from encoders.core.terms import FALSE, TRUE, Lit


def triangles(encoder: Encoder, edges: Sequence[Pair]) -> list[Lit]:
    """Forbid every cycle, by vertex elimination (Rankooh and Rintanen, 2022).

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
            points[first][second] = encoder.new_bool("item{}_before_item{}", first, second)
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
        threes = [(outward[a], edge(a, b), -outward[b]) for a, b in combinations(outward, 2)]
        _forbid_cycles(encoder, threes)
        for neighbour in outward:
            del points[neighbour][item]
            heappush(queue, (len(points[neighbour]), ranks[neighbour], neighbour))
    return lits


def transitive(encoder: Encoder, edges: Sequence[Pair]) -> list[Lit]:
    """A literal for every two items, and two clauses for every three."""
    items = _items(edges)
    encoder.expect(len(items) ** 3 // 3)
    before = encoder.new_bools(list(combinations(items, 2)), "items_{}_in_order")
    _forbid_cycles(
        encoder, [(before[a, b], before[b, c], -before[a, c]) for a, b, c in combinations(items, 3)]
    )
    return [before[edge] for edge in edges]


def _forbid_cycles(encoder: Encoder, threes: Sequence[tuple[Lit, Lit, Lit]]) -> None:
    """The literals of each three go round a triangle, so they are neither all true nor all false."""
    encoder.clauses([[x, y, z] for x, y, z in threes] + [[-x, -y, -z] for x, y, z in threes])


def unary(encoder: Encoder, edges: Sequence[Pair]) -> list[Lit]:
    """Each item has a time, with a literal for each "at least t". In a tie, the lower number comes first."""
    items = _items(edges)
    encoder.expect(2 * len(items) * len(edges))
    times = {}
    for item in items:
        later = encoder.new_bools(range(1, len(items)), "time_of_item{}_at_least_{}", item)
        times[item] = [TRUE, *later.values(), FALSE]
    encoder.clauses([-higher, lower] for rungs in times.values() for lower, higher in pairwise(rungs))
    lits = [encoder.new_bool() for _ in edges]
    for lit, (first, second) in zip(lits, edges, strict=True):
        for time in range(len(items)):
            encoder.clause([-lit, -times[first][time], times[second][time]])
            encoder.clause([lit, -times[second][time], times[first][time + 1]])
    return lits


def binary(encoder: Encoder, edges: Sequence[Pair]) -> list[Lit]:
    """Each item has a time in binary. In a tie, the lower number comes first."""
    items = _items(edges)
    times = {item: new_number(encoder, len(items) - 1, "time_of_item{}", item) for item in items}
    lits = [encoder.new_bool() for _ in edges]
    for lit, (first, second) in zip(lits, edges, strict=True):
        require_less(encoder, lit, times[first], times[second], or_equal=True)
        require_less(encoder, -lit, times[second], times[first])
    return lits


def _items(edges: Sequence[Pair]) -> list[int]:
    return sorted({item for edge in edges for item in edge})


ENCODINGS: dict[str, Callable[[Encoder, Sequence[Pair]], list[Lit]]] = {
    "triangles": triangles,
    "transitive": transitive,
    "unary": unary,
    "binary": binary,
}
