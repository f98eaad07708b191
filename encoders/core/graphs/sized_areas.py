"""What follows because a connected area has a known size. A solver would be slow to find it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import TypeVar

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, Lit

Node = TypeVar("Node", bound=Hashable)

_LARGEST_ISLAND = 3


def limit_span(encoder: Encoder, rows: Sequence[Sequence[Node]], area: Mapping[Node, Lit], size: int) -> None:
    """Require that an area of a rectangle skips no row or column, and meets at most `size + 1` of them.

    This rules nothing out if the area is orthogonally connected, and has at most `size` nodes: its first
    node meets a row and a column, and each neighbour that joins it meets at most one more.
    """
    columns = list(zip(*rows, strict=True))
    met = [*_lines_met(encoder, rows, area), *_lines_met(encoder, columns, area)]
    encoder.count(met, high=size + 1)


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
    for island in small_pieces(nodes, neighbours, min(_LARGEST_ISLAND, size - 1)):
        shore = _shore(island, neighbours)
        encoder.clause([*[-area[node] for node in island], *[area[near] for near in shore]])


def small_pieces(
    nodes: Iterable[Node],
    neighbours: Mapping[Node, Iterable[Node]],
    largest: int,
    arrange: Callable[[list[Node]], list[Node]] = list,
) -> Iterator[list[Node]]:
    """Each connected set of at most `largest` nodes once, the smallest first. On a grid, the polyominoes.

    A piece lists its nodes as it grew, unless `arrange` is a function such as `sorted`.
    """
    pieces = [[node] for node in nodes]
    for size in range(1, largest + 1):
        yield from pieces
        if size < largest:
            grown = ([*piece, near] for piece in pieces for near in _shore(piece, neighbours))
            distinct = {frozenset(piece): piece for piece in grown}
            pieces = [arrange(piece) for piece in distinct.values()]


def _shore(piece: Sequence[Node], neighbours: Mapping[Node, Iterable[Node]]) -> list[Node]:
    """The nodes next to a piece, each once."""
    return list(dict.fromkeys(near for node in piece for near in neighbours[node] if near not in piece))
