"""The literals of a `Forest` are exact, and it rules out only pieces that are too large or not induced."""

from itertools import product

import pytest

from encoders.core.encoder import Encoder
from encoders.core.graphs.forest import Forest
from encoders.core.terms import FALSE, TRUE
from tests.core.graphs.test_pieces import EDGES, NODES, pieces_of, signed
from tests.support import backend_sweep, new_formula, new_solver

MARKED = {1, 6}


@backend_sweep("native")
@pytest.mark.parametrize("largest", [1, 2, 3, 4, 5, 9])
@pytest.mark.parametrize("saturates", [False, True])
def test_the_links_decide_every_literal(options, largest, saturates):
    formula = new_formula(options)
    encoder = Encoder(formula)
    links = encoder.new_bools(EDGES)
    # The last node is in a piece even when it is alone. The others are only where they are linked.
    members = {node: encoder.any_of(lit for edge, lit in links.items() if node in edge) for node in NODES}
    members[6] = TRUE
    forest = Forest(encoder, members, links, largest, saturates)
    has_marked = forest.has_marked({node: TRUE if node in MARKED else FALSE for node in NODES}, "mark")

    cases = []
    for truths in product([False, True], repeat=len(EDGES)):
        linked = [edge for edge, is_linked in zip(EDGES, truths, strict=True) if is_linked]
        pieces = pieces_of(linked)
        expected = []
        for node, piece in pieces.items():
            held = piece if node == 6 or len(piece) > 1 else set()
            is_saturated = saturates and len(held) >= largest
            if not is_saturated:
                expected.append(signed(forest.roots[node], node == min(held, default=None)))
            expected.append(signed(has_marked[node], held & MARKED))
            expected += [signed(lit, len(held) >= size) for size, lit in enumerate(forest.sizes[node], 1)]
        is_induced = all((a, b) in linked for a, b in EDGES if b in pieces[a])
        is_small = saturates or max(map(len, pieces.values())) <= largest
        if saturates and not is_induced:
            continue  # The caller vouches for this.
        pins = [signed(lit, edge in linked) for edge, lit in links.items()]
        cases.append((pins, encoder.all_of(expected), is_induced and is_small))
    with new_solver(formula, options) as solver:
        for pins, as_expected, is_possible in cases:
            assert bool(solver.solve(pins)) == is_possible
            assert not solver.solve([*pins, -as_expected])
