"""What follows because two connected areas cannot cross in a plane. A solver would be slow to find it."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, TRUE, Lit

Node = TypeVar("Node", bound=Hashable)


def forbid_crossing(
    encoder: Encoder, rows: Sequence[Sequence[Node]], one: Mapping[Node, Lit], other: Mapping[Node, Lit]
) -> None:
    """Require that two areas of a rectangle do not take turns round a 2x2 square, or round the rim.

    This rules nothing out if the areas share no node, and each is orthogonally connected.
    """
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
