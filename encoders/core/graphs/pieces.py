"""The connected pieces of a graph whose links are deduced."""

from collections.abc import Mapping
from typing import Generic

from encoders.core.encoder import Encoder
from encoders.core.graphs.connectivity import Node, require_rooted
from encoders.core.terms import FALSE, TRUE, Lit


class Pieces(Generic[Node]):
    """Literals for "these two nodes are in one piece", true exactly where a path of true links joins them.

    `members` gives each node a literal, which is true if the node is in a piece, and puts the nodes in order.
    `links` gives a literal for each pair of neighbours. The caller vouches that a link is true only between
    members. The encoder has no guard, since these are definitions.

    The caller may vouch for two more things, which make the formula smaller. No piece has more than `largest`
    nodes. With `is_induced`, two neighbours in one piece are always linked themselves, as in a shaded area,
    but not on a loop that touches itself. Asking for `mates` rules out pieces that are not induced, or that
    reach further than their size allows.

    A *zone* is a set of nodes that the links could join, such as a box. Nothing is built for a zone until it
    is asked about. Then each pair in it gets a literal, which spreads along links, and so is true of all
    mates. Each node with an earlier mate must be linked to a parent, in an ordering. Every piece has a node
    without a parent; if two pieces passed for mates, the later of those two nodes would need one.
    """

    def __init__(
        self,
        encoder: Encoder,
        members: Mapping[Node, Lit],
        links: Mapping[tuple[Node, Node], Lit],
        largest: int | None = None,
        is_induced: bool = False,
    ) -> None:
        if encoder.guard != TRUE:
            raise ValueError("pieces are a definition, and need an encoder without a guard")
        self._encoder = encoder
        self._members = members
        self._largest = largest or len(members)
        self._is_induced = is_induced
        self._rank = {node: rank for rank, node in enumerate(members)}
        self._links: dict[Node, dict[Node, Lit]] = {node: {} for node in members}
        for (one, other), lit in links.items():
            if lit != FALSE:
                either_way = encoder.any_of([lit, self._links[one].get(other, FALSE)])
                self._links[one][other] = self._links[other][one] = either_way
        self._mates: dict[Node, dict[Node, Lit]] = {}
        self._has_earlier_mate: dict[Node, Lit] = {}

    def same(self, one: Node, other: Node) -> Lit:
        """Whether two nodes are in one piece. For a node and itself: whether it is in a piece."""
        if one == other:
            return self._members[one]
        if self._is_induced and other in self._links[one]:
            return self._links[one][other]
        return self.mates(one).get(other, FALSE)

    def mates(self, node: Node) -> Mapping[Node, Lit]:
        """`same` for each node that can share a piece with this one, itself included, in order."""
        if node not in self._mates:
            self._build(self._within(node, len(self._members)))
        return self._mates[node]

    def is_first(self, node: Node) -> Lit:
        """Whether the node is in a piece, and comes before the others in it."""
        self.mates(node)
        return self._encoder.all_of([self._members[node], -self._has_earlier_mate[node]])

    def _within(self, start: Node, steps: int) -> list[Node]:
        """The nodes that so many links or fewer could lead to, in order."""
        reached, frontier = {start}, {start}
        while frontier and steps:
            frontier = {near for node in frontier for near in self._links[node]} - reached
            reached |= frontier
            steps -= 1
        return sorted(reached, key=self._rank.__getitem__)

    def _build(self, zone: list[Node]) -> None:
        most_mates = len(self._within(zone[0], self._largest - 1))
        self._encoder.expect(len(zone) * most_mates)
        for node in zone:
            self._declare_mates(node)
        for node in zone:
            self._spread(node)
        self._forbid_false_mates(zone)

    def _forbid_false_mates(self, zone: list[Node]) -> None:
        links = {
            (node, near): lit
            for node in zone
            for near, lit in self._links[node].items()
            if self._rank[node] < self._rank[near]
        }
        require_rooted(self._encoder, links, {node: self._has_earlier_mate[node] for node in zone})

    def _declare_mates(self, node: Node) -> None:
        """The earlier nodes of its zone have theirs already."""
        mates = self._mates[node] = {}
        earlier = []
        for mate in self._within(node, self._largest - 1):
            if mate == node:
                mates[mate] = self._members[node]
            elif mate in self._mates:
                mates[mate] = self._mates[mate][node]
                earlier.append(mates[mate])
            elif self._is_induced and mate in self._links[node]:
                mates[mate] = self._links[node][mate]
            else:
                mates[mate] = self._encoder.new_bool("same_piece_{}_{}", node, mate)
        self._has_earlier_mate[node] = self._encoder.any_of(earlier, "{}_has_an_earlier_mate", node)

    def _spread(self, node: Node) -> None:
        """Whatever is linked to a mate of the node is its mate too."""
        mates = self._mates[node]
        clauses = [[-link, mates.get(near, FALSE)] for near, link in self._links[node].items()]
        for mate, same in mates.items():
            if mate == node:
                continue
            onward = {near: link for near, link in self._links[mate].items() if near != node}
            clauses += [[-same, -link, mates.get(near, FALSE)] for near, link in onward.items()]
            # These follow from the rest, but let a solver see sooner that a mate is cut off.
            clauses.append([-same, self._members[mate]])
            direct = self._links[mate].get(node, FALSE)
            clauses.append([-same, direct, *(mates.get(near, FALSE) for near in onward)])
        self._encoder.clauses(clauses)
