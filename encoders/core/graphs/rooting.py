"""Ways to say that true links lead from each node that needs a root to a node that does not.

`links` has a literal for each pair of neighbours, and `needs_root` one for every node. A node's *parent*
is the next node on its way to a root. The difficulty is to keep parents from going round in a circle.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from encoders.core.binary import new_number, require_less
from encoders.core.encoder import Encoder
from encoders.core.graphs.connectivity import Node
from encoders.core.terms import Lit

Links = Mapping[tuple[Node, Node], Lit]


def parents(encoder: Encoder, links: Links[Node], needs_root: Mapping[Node, Lit]) -> None:
    """The nodes are put in an order, by the encoding of orders, and a parent is earlier than its child."""
    before = encoder.ordering(links)
    options = defaultdict(list)
    for (one, other), lit in links.items():
        options[one].append(encoder.all_of([lit, before[other, one]], "{}_has_parent_{}", one, other))
        options[other].append(encoder.all_of([lit, before[one, other]], "{}_has_parent_{}", other, one))
    encoder.clauses([-lit, *options[node]] for node, lit in needs_root.items())


def steps(encoder: Encoder, links: Links[Node], needs_root: Mapping[Node, Lit]) -> None:
    """A literal for "within k steps of a root", for every k up to the number of nodes."""
    encoder.expect(4 * len(needs_root) * len(links))
    neighbours = _neighbours(links, needs_root)
    is_reached = {node: -lit for node, lit in needs_root.items()}
    for step in range(1, len(needs_root)):
        next_reached = {}
        for node, nears in neighbours.items():
            arrivals = [encoder.all_of([link, is_reached[near]]) for near, link in nears]
            next_reached[node] = encoder.any_of(
                [is_reached[node], *arrivals], "{}_within_{}_steps", node, step
            )
        is_reached = next_reached
    encoder.clauses([lit] for lit in is_reached.values())


def depths(encoder: Encoder, links: Links[Node], needs_root: Mapping[Node, Lit]) -> None:
    """Each node has a number in binary, which is compared only with that of its parent."""
    depth = {node: new_number(encoder, len(needs_root) - 1, "depth_of_{}", node) for node in needs_root}
    for node, nears in _neighbours(links, needs_root).items():
        options = []
        for near, link in nears:
            is_parent = encoder.new_bool("{}_has_parent_{}", node, near)
            encoder.implies(is_parent, [link])
            require_less(encoder, is_parent, depth[near], depth[node])
            options.append(is_parent)
        encoder.implies(needs_root[node], options)


def _neighbours(links: Links[Node], nodes: Mapping[Node, Lit]) -> dict[Node, list[tuple[Node, Lit]]]:
    found: dict[Node, list[tuple[Node, Lit]]] = {node: [] for node in nodes}
    for (one, other), link in links.items():
        found[one].append((other, link))
        found[other].append((one, link))
    return found


ENCODINGS: dict[str, Callable[[Encoder, Any, Any], None]] = {
    "parents": parents,
    "steps": steps,
    "depths": depths,
}
