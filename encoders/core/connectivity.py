"""Parts of a graph that must hang together."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, Lit

Node = TypeVar("Node", bound=Hashable)


def require_rooted(
    encoder: Encoder, links: Mapping[tuple[Node, Node], Lit], needs_root: Mapping[Node, Lit]
) -> None:
    """From a node that needs a root, true links lead to one that does not.

    Such a node has a link to an earlier one in some ordering, and going ever earlier must end.
    """
    usable = {pair: lit for pair, lit in links.items() if lit != FALSE}
    before = encoder.ordering(usable)
    parents = defaultdict(list)
    for (one, other), lit in usable.items():
        parents[one].append(encoder.all_of([lit, before[other, one]]))
        parents[other].append(encoder.all_of([lit, before[one, other]]))
    encoder.clauses([-lit, *parents[node]] for node, lit in needs_root.items())


def require_connected(
    encoder: Encoder, members: Mapping[Node, Lit], edges: Iterable[tuple[Node, Node]]
) -> None:
    """The nodes whose literals are true form one piece. No nodes at all are not a piece."""
    is_later_member = {}
    any_so_far = FALSE
    for node, lit in members.items():
        is_later_member[node] = encoder.all_of([lit, any_so_far])
        any_so_far = encoder.any_of([lit, any_so_far])
    encoder.clause([any_so_far])
    links = {(one, other): encoder.all_of([members[one], members[other]]) for one, other in edges}
    require_rooted(encoder, links, is_later_member)
