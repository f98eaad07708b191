"""What follows from the size of a connected area, or from the plane. A solver would be slow to find it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from encoders.core.encoder import Encoder
from encoders.core.graphs.connectivity import Node
from encoders.core.terms import FALSE, TRUE, Lit

_LARGEST_ISLAND = 3


def limit_span(encoder: Encoder, rows: Sequence[Sequence[Node]], area: Mapping[Node, Lit], size: int) -> None:
    """Require that an area of a rectangle skips no row or column, and meets at most `size + 1` of them.

    This rules nothing out if the area is orthogonally connected, and has at most `size` nodes: its first
    node meets a row and a column, and each neighbour that joins it meets at most one more.
    """
    area = _with_holes(rows, area)
    columns = list(zip(*rows, strict=True))
    met = [*_lines_met(encoder, rows, area), *_lines_met(encoder, columns, area)]
    encoder.count(met, high=size + 1)


def _with_holes(rows: Sequence[Sequence[Node]], area: Mapping[Node, Lit]) -> dict[Node, Lit]:
    """A node of the rectangle for which the area has no literal is a hole, and never in it."""
    return {node: area.get(node, FALSE) for row in rows for node in row}


def _lines_met(encoder: Encoder, lines: Sequence[Sequence[Node]], area: Mapping[Node, Lit]) -> list[Lit]:
    """Whether the area meets each of the parallel lines. It must step from each that it meets to the next."""
    met = [encoder.any_of([area[node] for node in line]) for line in lines]
    encoder.clauses([-first, between, -last] for first, between, last in combinations(met, 3))
    for index, (line, following) in enumerate(pairwise(lines)):
        steps = [encoder.all_of([area[a], area[b]]) for a, b in zip(line, following, strict=True)]
        encoder.clause([-met[index], -met[index + 1], *steps])
    return met


def forbid_islands(
    encoder: Encoder, area: Mapping[Node, Lit], edges: Iterable[tuple[Node, Node]], size: int
) -> None:
    """Require that each few connected nodes of an area have another next to them.

    This rules nothing out if the area is connected, and has at least `size` nodes.
    """
    neighbours = defaultdict(list)
    for one, other in edges:
        if FALSE not in (area[one], area[other]):
            neighbours[one].append(other)
            neighbours[other].append(one)
    nodes = [node for node, lit in area.items() if lit != FALSE]
    for island in _small_pieces(nodes, neighbours, min(_LARGEST_ISLAND, size - 1)):
        shore = _shore(island, neighbours)
        encoder.clause([*[-area[node] for node in island], *[area[near] for near in shore]])


def _small_pieces(
    nodes: Iterable[Node], neighbours: Mapping[Node, Iterable[Node]], largest: int
) -> Iterator[list[Node]]:
    """Each connected set of at most `largest` nodes once, the smallest first. On a grid, the polyominoes."""
    pieces = [[node] for node in nodes]
    for size in range(1, largest + 1):
        yield from pieces
        if size < largest:
            grown = ([*piece, near] for piece in pieces for near in _shore(piece, neighbours))
            distinct = {frozenset(piece): piece for piece in grown}
            pieces = list(distinct.values())


def _shore(piece: Sequence[Node], neighbours: Mapping[Node, Iterable[Node]]) -> list[Node]:
    """The nodes next to a piece, each once."""
    return list(dict.fromkeys(near for node in piece for near in neighbours[node] if near not in piece))


def forbid_crossing(
    encoder: Encoder, rows: Sequence[Sequence[Node]], one: Mapping[Node, Lit], other: Mapping[Node, Lit]
) -> None:
    """Require that two areas of a rectangle do not take turns round a 2x2 square, or round the rim.

    This rules nothing out if the areas share no node, and each is orthogonally connected.
    """
    one, other = _with_holes(rows, one), _with_holes(rows, other)
    for upper, lower in pairwise(rows):
        for (a, b), (c, d) in zip(pairwise(upper), pairwise(lower), strict=True):
            encoder.clause([-one[a], -other[b], -other[c], -one[d]])
            encoder.clause([-other[a], -one[b], -one[c], -other[d]])
    rim = _rim(rows)
    _forbid_in_turn(encoder, rim, [one, other, one, other])
    _forbid_in_turn(encoder, rim, [other, one, other, one])


def _rim(rows: Sequence[Sequence[Node]]) -> list[Node]:
    """Clockwise, and each node once, also where the rectangle is one node wide."""
    left, right = [row[0] for row in rows], [row[-1] for row in rows]
    return list(dict.fromkeys([*rows[0], *right, *reversed(rows[-1]), *reversed(left)]))


def _forbid_in_turn(encoder: Encoder, line: Sequence[Node], areas: Sequence[Mapping[Node, Lit]]) -> None:
    """The line does not meet these areas one after the other, whatever lies between them."""
    met_earlier = dict.fromkeys(line, TRUE)
    for area in areas[:-1]:
        met = FALSE
        for node in line:
            meets_here = encoder.all_of([met_earlier[node], area[node]])
            met_earlier[node] = met
            met = encoder.any_of([met, meets_here], "{rule}_rim_turn_by_{}", node)
    encoder.clauses([-met_earlier[node], -areas[-1][node]] for node in line)
