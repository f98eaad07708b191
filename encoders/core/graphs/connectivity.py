"""Parts of a graph that must hang together."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, Lit

Node = TypeVar("Node", bound=Hashable)


def require_rooted(
    encoder: Encoder, links: Mapping[tuple[Node, Node], Lit], needs_root: Mapping[Node, Lit]
) -> None:
    """Require that from every node that needs a root, a path leads to a node that does not: a root.

    `links` gives a literal for each pair of neighbours, and a path may use a link, in either direction,
    where that is true. `needs_root` gives a literal for each node; a node that it leaves out is a root.
    If every cell but the wells needs a root, then each cell must be joined to a well.
    """
    usable = {pair: lit for pair, lit in links.items() if lit != FALSE}
    unlisted = {node: FALSE for pair in usable for node in pair if node not in needs_root}
    encoder.connectivity(encoder, usable, {**needs_root, **unlisted})


def require_connected(
    encoder: Encoder, members: Mapping[Node, Lit], edges: Iterable[tuple[Node, Node]]
) -> None:
    """Require that the chosen nodes of a graph form one connected piece, with at least one node.

    `members` gives each node a literal, which is true if the node is chosen. `edges` lists the pairs of
    neighbours, each in one direction. For "the odd digits are orthogonally connected":

        is_odd = {cell: board.has_any(cell, [1, 3, 5, 7, 9]) for cell in board.layout.cells}
        require_connected(encoder, is_odd, board.layout.edges())
    """
    # The first chosen node is the root, to which all later ones must be joined.
    is_later_member = {}
    any_so_far = FALSE
    for node, lit in members.items():
        is_later_member[node] = encoder.all_of([lit, any_so_far], "{}_is_in_but_not_first", node)
        any_so_far = encoder.any_of([lit, any_so_far], "{rule}_begun_by_{}", node)
    encoder.clause([any_so_far])
    links = {(one, other): encoder.all_of([members[one], members[other]]) for one, other in edges}
    require_rooted(encoder, links, is_later_member)


def require_disconnected(
    encoder: Encoder, members: Mapping[Node, Lit], edges: Iterable[tuple[Node, Node]]
) -> None:
    """Require the opposite of `require_connected`: no node is chosen, or they form several pieces.

    The solver gives each node a side. Chosen neighbours are on one side, and each side has a chosen node.
    """
    side = encoder.new_bools(members, "{rule}_side_of_{}")
    for one, other in edges:
        unless = [-members[one], -members[other]]
        encoder.clauses([[*unless, -side[one], side[other]], [*unless, side[one], -side[other]]])
    is_empty = -encoder.any_of(members.values())
    encoder.clause([is_empty, *[encoder.all_of([lit, side[node]]) for node, lit in members.items()]])
    encoder.clause([is_empty, *[encoder.all_of([lit, -side[node]]) for node, lit in members.items()]])
