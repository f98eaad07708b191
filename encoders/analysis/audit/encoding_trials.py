"""Rules that each state one constraint and nothing else, so that auditing them audits an encoding."""

from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from encoders.core.encoder import Encoder
from encoders.core.graphs.connectivity import require_rooted
from encoders.model.board import Board
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Example, Rule
from encoders.model.solution import Solution

Edges = tuple[tuple[int, int], ...]

_GRAPHS: tuple[Edges, ...] = (
    ((0, 1), (0, 2), (1, 2)),
    ((0, 3), (1, 3), (1, 2), (0, 2), (2, 4)),  # a ring of four with a tail, not numbered along it
    ((0, 5), (3, 5), (1, 3), (1, 4), (2, 4)),  # a path, whose ends are as far apart as nodes can be
    ((0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (0, 5)),
    tuple(combinations(range(4), 2)),
)


def _row(cells: int, digits: range = range(2)) -> Layout:
    return Layout(1, cells, digits=digits, houses=False)


def _nodes(edges: Edges) -> range:
    return range(1 + max(map(max, edges)))


class _AtMost(Rule):
    """At most so many cells hold a 1. The cell of each number in `places` counts, and may do so twice."""

    kind = "at-most"
    examples = (
        *[Example(_row(size), places=list(range(size)), most=1) for size in (*range(3, 12), 16, 27, 40)],
        Example(_row(5), places=[0, 1, 2, 3, 4, 1], most=1),
        *[Example(_row(size), places=list(range(size)), most=most) for size, most in ((5, 2), (9, 4))],
    )

    places: tuple[int, ...]
    most: int

    def encode(self, encoder: Encoder, board: Board) -> None:
        cells = [board.layout.cells[place] for place in self.places]
        # Every other literal is a negation.
        lits = [board.has(cell, 1) if cell.column % 2 else -board.has(cell, 0) for cell in cells]
        encoder.count(lits, high=self.most)

    def holds(self, solution: Solution) -> bool:
        row = solution.digits(solution.layout.cells)
        return sum(row[place] for place in self.places) <= self.most


def telling_grids(puzzle: Puzzle) -> list[Solution]:
    """For a long count, each grid with at most one 1 too many. Random samples would miss most of those."""
    layout, rule = puzzle.layout, puzzle.rules[-1]
    if not isinstance(rule, _AtMost):
        return []
    grids = []
    for size in range(rule.most + 2):
        for ones in combinations(layout.cells, size):
            grids.append(Solution.of(layout, dict.fromkeys(layout.cells, 0) | dict.fromkeys(ones, 1)))
    return grids


class _WeightedSum(Rule):
    """The digits, each times its weight, add up to between `low` and `high`."""

    kind = "weighted-sum"
    examples = (
        Example(_row(1, range(1, 6)), weights=[2], low=3, high=8),
        Example(_row(2, range(1, 7)), weights=[1, 1], low=7, high=7),
        Example(_row(2, range(1, 7)), weights=[1, -1], low=1, high=5),
        Example(_row(3, range(5)), weights=[10, 1, -7], low=-28, high=3),
        Example(_row(4, range(1, 5)), weights=[1, 1, 1, -2], low=0, high=0),
        Example(_row(5, range(1, 4)), weights=[3, -2, 5, 1, 1], low=13, high=17),
        Example(_row(8), weights=[1, 2, 4, 8, 1, 2, 4, 8], low=15, high=15),
    )

    weights: tuple[int, ...]
    low: int
    high: int

    def encode(self, encoder: Encoder, board: Board) -> None:
        terms = zip(self.weights, board.unknowns(board.layout.cells), strict=True)
        encoder.linear(terms, self.low, self.high)

    def holds(self, solution: Solution) -> bool:
        row = solution.digits(solution.layout.cells)
        total = sum(weight * digit for weight, digit in zip(self.weights, row, strict=True))
        return self.low <= total <= self.high


class _NoCycle(Rule):
    """Each cell stands for an edge, which points forwards if it holds a 1. The edges form no cycle."""

    kind = "no-cycle"
    examples = tuple(Example(_row(len(edges)), edges=edges) for edges in _GRAPHS)

    edges: Edges

    def encode(self, encoder: Encoder, board: Board) -> None:
        before = encoder.ordering(self.edges)
        for cell, (one, other) in zip(board.layout.cells, self.edges, strict=True):
            encoder.implies(board.has(cell, 1), [before[one, other]])
            encoder.implies(board.has(cell, 0), [before[other, one]])

    def holds(self, solution: Solution) -> bool:
        row = solution.digits(solution.layout.cells)
        graph: TopologicalSorter[int] = TopologicalSorter()
        for digit, edge in zip(row, self.edges, strict=True):
            graph.add(*(edge if digit else reversed(edge)))
        try:
            graph.prepare()
        except CycleError:
            return False
        return True


class _Rooted(Rule):
    """The cells stand for edges, and then for nodes. Edges with a 1 join each node to one with a 0."""

    kind = "rooted"
    examples = tuple(Example(_row(len(edges) + len(_nodes(edges))), edges=edges) for edges in _GRAPHS)

    edges: Edges

    def encode(self, encoder: Encoder, board: Board) -> None:
        lits = [board.has(cell, 1) for cell in board.layout.cells]
        links = dict(zip(self.edges, lits, strict=False))
        require_rooted(encoder, links, dict(enumerate(lits[len(self.edges) :])))

    def holds(self, solution: Solution) -> bool:
        row = solution.digits(solution.layout.cells)
        linked = [set(edge) for edge, digit in zip(self.edges, row, strict=False) if digit]
        reached = {node for node, digit in enumerate(row[len(self.edges) :]) if digit == 0}
        for _ in linked:
            reached = reached.union(*[edge for edge in linked if edge & reached])
        return len(reached) == len(_nodes(self.edges))


TRIALS: dict[str, type[Rule]] = {
    "counts": _AtMost,
    "sums": _WeightedSum,
    "order": _NoCycle,
    "connectivity": _Rooted,
}
