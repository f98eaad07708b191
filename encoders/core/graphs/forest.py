"""Small connected pieces of a graph, each as a tree."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from typing import Generic

from encoders.core.encoder import Encoder
from encoders.core.graphs.connectivity import Node
from encoders.core.terms import FALSE, TRUE, Lit

Unary = Sequence[Lit]
"""A count, as the literals for "at least 1", "at least 2" and so on."""

LARGEST_TREE = 16
"""A forest grows with the square of the pieces' size, so past this, pairs of nodes are cheaper."""


class Forest(Generic[Node]):
    """The size and the content of each node's piece, without a literal for each two nodes.

    `members` gives each node a literal, which is true if the node is in a piece, and puts the nodes in order.
    `links` gives a literal for each pair of neighbours, which must be true only between members. Making a
    forest requires that no piece has more than `largest` nodes, and that two neighbours in one piece are
    linked themselves.

    The solver spans each piece with a tree, whose root is the piece's first node. What a piece has is
    gathered up the tree to the root, and spreads from there along the links. A node has more nodes below it
    than its children have, so no cycle can pass for a tree.

    If it `saturates`, pieces may have any size, and counting stops at `largest`. A piece of that size or more
    may have several trees, with any roots, and an ordering keeps them free of cycles. The caller then vouches
    that two neighbours in one piece are linked.
    """

    def __init__(
        self,
        encoder: Encoder,
        members: Mapping[Node, Lit],
        links: Mapping[tuple[Node, Node], Lit],
        largest: int,
        saturates: bool = False,
    ) -> None:
        self._encoder = encoder
        self._members = members
        self._links = links
        self._largest = largest
        self._saturates = saturates
        self._children: dict[Node, dict[Node, Lit]] = {node: {} for node in members}
        for (one, other), link in links.items():
            down = self._children[one][other] = encoder.new_bool("{}_has_child_{}", one, other)
            up = self._children[other][one] = encoder.new_bool("{}_has_child_{}", other, one)
            encoder.clauses([[-down, link], [-up, link], [-down, -up]])
        self.roots: dict[Node, Lit] = {}
        """Whether each node is in a piece, and comes before the others in it."""
        for node, is_member in members.items():
            parents = [self._children[near][node] for near in self._children[node]]
            encoder.count(parents, high=1)
            self.roots[node] = encoder.all_of([is_member, *[-parent for parent in parents]])
        self.sizes = self._sizes()
        """The number of nodes in each node's piece, which is 0 for a node in none."""
        self._require_roots_first()
        if saturates:
            for (parent, child), is_before in encoder.ordering(links).items():
                encoder.clause([-self._children[parent][child], is_before])

    def has_marked(self, marked: Mapping[Node, Lit], mark: object) -> dict[Node, Lit]:
        """For each node, whether its piece has a node whose literal in `marked` is true."""
        encoder = self._encoder
        in_piece = self._shared_by_pieces("a_{}_in_piece_of_{}", mark)
        below = encoder.new_bools(self._members, "a_{}_in_subtree_of_{}", mark)
        for node, children in self._children.items():
            from_children = [encoder.all_of([is_child, below[child]]) for child, is_child in children.items()]
            encoder.implies(below[node], [marked[node], *from_children])
            encoder.clause([-self.roots[node], -in_piece[node], below[node]])
            encoder.clause([-self._members[node], -marked[node], in_piece[node]])
        return in_piece

    def _shared_by_pieces(self, name: str, value: object) -> dict[Node, Lit]:
        """A new literal for each node. They agree within a piece, and are false outside all."""
        lits = self._encoder.new_bools(self._members, name, value)
        self._encoder.clauses([-lits[node], is_member] for node, is_member in self._members.items())
        for (one, other), link in self._links.items():
            self._encoder.clauses([[-link, -lits[one], lits[other]], [-link, lits[one], -lits[other]]])
        return lits

    def _require_roots_first(self) -> None:
        """Each root marks its whole piece, and can mark no earlier node. So a piece has only one root."""
        rank = {node: rank for rank, node in enumerate(self._members)}
        for root, is_root in self.roots.items():
            is_marked = self._encoder.new_bools(self._reach(root, rank), "root_{}_marks_{}", root)
            is_large = self.sizes[root][-1] if self._saturates else FALSE
            is_marked[root] = self._encoder.all_of([is_root, -is_large])
            clauses = []
            for (one, other), link in self._links.items():
                if one in is_marked or other in is_marked:
                    a, b = is_marked.get(one, FALSE), is_marked.get(other, FALSE)
                    clauses += [[-link, -a, b], [-link, a, -b], [link, -a, -b]]
            self._encoder.clauses(clauses)

    def _reach(self, root: Node, rank: Mapping[Node, int]) -> list[Node]:
        """The other nodes that can be in a piece with this first node."""
        distances = {root: 0}
        queue = deque([root])
        while queue and distances[queue[0]] < self._largest - 1:
            node = queue.popleft()
            for near in self._children[node]:
                if near not in distances and rank[near] > rank[root]:
                    distances[near] = distances[node] + 1
                    queue.append(near)
        return list(distances)[1:]

    def _sizes(self) -> dict[Node, Unary]:
        encoder = self._encoder
        above_one = range(2, self._largest + 1)
        rungs = [self._members, *[self._shared_by_pieces("{}_or_more_in_piece_of_{}", n) for n in above_one]]
        sizes: dict[Node, Unary] = {node: [rung[node] for rung in rungs] for node in self._members}
        subtrees = {
            node: [lit, *encoder.new_bools(above_one, "subtree_of_{}_at_least_{}", node).values()]
            for node, lit in self._members.items()
        }
        for node, children in self._children.items():
            counted: Unary = [self._members[node]]
            for child, is_child in children.items():
                if not self._saturates:
                    encoder.clause([-is_child, -subtrees[child][-1]])
                counted = self._sum(
                    node, counted, [encoder.all_of([is_child, lit]) for lit in subtrees[child][:-1]]
                )
            counted = [*counted, *[FALSE] * (self._largest - len(counted))]
            encoder.clauses([-higher, lower] for lower, higher in pairwise(sizes[node]))
            for count, subtree, size in zip(counted, subtrees[node], sizes[node], strict=True):
                encoder.clauses([[-count, subtree], [count, -subtree]])
                encoder.clauses([[-subtree, size], [-self.roots[node], -size, subtree]])
        return sizes

    def _sum(self, node: Node, first: Unary, second: Unary) -> Unary:
        """Two counts added up. Unless it saturates, the sum is required to be at most the largest size."""
        values = range(1, min(len(first) + len(second), self._largest) + 1)
        total = list(self._encoder.new_bools(values, "part_of_subtree_of_{}_at_least_{}", node).values())

        def at_least(count: Unary, value: int) -> Lit:
            if value == 0:
                return TRUE
            return count[value - 1] if value <= len(count) else FALSE

        highest = len(total) if self._saturates else len(total) + 1
        clauses = []
        for a, b in product(range(len(first) + 1), range(len(second) + 1)):
            if a + b <= highest:
                clauses.append([-at_least(first, a), -at_least(second, b), at_least(total, a + b)])
            if a + b < len(total):
                clauses.append([at_least(first, a + 1), at_least(second, b + 1), -total[a + b]])
        self._encoder.clauses(clauses)
        return total
