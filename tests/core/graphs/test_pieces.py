"""The literals of `Pieces` are exact, and rule out no choice of links."""

from itertools import product

import pytest

from encoders import Cell, Layout
from encoders.core.encoder import Encoder
from encoders.core.graphs.pieces import Pieces
from encoders.core.terms import FALSE, TRUE
from encoders.model.layers.equal_regions import EqualRegionLiterals
from tests.support import backend_sweep, new_formula, new_solver

# Two zones. The first has two cycles, and its nodes are not numbered along them.
EDGES = [(0, 4), (4, 1), (1, 3), (3, 0), (2, 1), (2, 3), (6, 5)]
NODES = range(7)


def pieces_of(edges):
    piece = {node: {node} for node in NODES}
    for one, other in edges:
        merged = piece[one] | piece[other]
        piece |= dict.fromkeys(merged, merged)
    return piece


def signed(lit, is_true):
    return lit if is_true else -lit


@backend_sweep("native", "clauses")
@pytest.mark.parametrize(("largest", "is_induced"), [(None, False), (2, False), (None, True)])
def test_the_links_decide_every_literal(options, largest, is_induced):
    formula = new_formula(options)
    encoder = Encoder(formula)
    links = encoder.new_bools(EDGES)
    # The last node is in a piece even when it is alone. The others are only where they are linked.
    members = {node: encoder.any_of(lit for edge, lit in links.items() if node in edge) for node in NODES}
    members[6] = TRUE
    pieces = Pieces(encoder, members, links, largest, is_induced)
    same = {pair: pieces.same(*pair) for pair in product(NODES, repeat=2)}
    firsts = {node: pieces.is_first(node) for node in NODES}

    cases = []
    for truths in product([False, True], repeat=len(EDGES)):
        linked = [edge for edge, is_linked in zip(EDGES, truths, strict=True) if is_linked]
        piece = pieces_of(linked)
        if largest and max(map(len, piece.values())) > largest:
            continue
        is_member = {node: node == 6 or len(piece[node]) > 1 for node in NODES}
        expected = [signed(lit, is_member[a] and b in piece[a]) for (a, b), lit in same.items()]
        expected += [signed(lit, is_member[a] and a == min(piece[a])) for a, lit in firsts.items()]
        is_possible = not is_induced or all((a, b) in linked for a, b in EDGES if b in piece[a])
        pins = [signed(lit, edge in linked) for edge, lit in links.items()]
        cases.append((pins, encoder.all_of(expected), is_possible))
    with new_solver(formula, options) as solver:
        for pins, as_expected, is_possible in cases:
            assert bool(solver.solve(pins)) == is_possible
            assert not solver.solve([*pins, -as_expected])


def line_of(size, **settings):
    encoder = Encoder(new_formula({}))
    links = encoder.new_bools([(node, node + 1) for node in range(size - 1)])
    return encoder, links, Pieces(encoder, dict.fromkeys(range(size), TRUE), links, **settings)


def test_a_largest_size_leaves_only_near_mates():
    _, _, pieces = line_of(9, largest=3)
    assert list(pieces.mates(4)) == [2, 3, 4, 5, 6]
    assert pieces.same(4, 7) == FALSE


def test_neighbours_in_an_induced_piece_need_nothing_new():
    encoder, links, pieces = line_of(9, is_induced=True)
    before = encoder.new_bool()
    assert pieces.same(4, 3) == links[3, 4]
    assert encoder.new_bool() == before + 1


def test_only_the_zone_that_is_asked_about_is_built():
    def cost(size):
        encoder = Encoder(new_formula({}))
        links = encoder.new_bools([(node, node + 1) for node in range(size - 1) if node != 2])
        pieces = Pieces(encoder, dict.fromkeys(range(size), TRUE), links)
        before = encoder.new_bool()
        assert list(pieces.mates(1)) == [0, 1, 2]
        return encoder.new_bool() - before

    assert cost(3) == cost(30)


def test_pieces_refuse_a_guard():
    encoder = Encoder(new_formula({}))
    with pytest.raises(ValueError, match="without a guard"):
        Pieces(encoder.when(encoder.new_bool()), {}, {})


def test_the_regions_of_a_chaos_construction_answer_the_same_questions():
    regions = EqualRegionLiterals(Encoder(new_formula({})), Layout(2, region_size=2), 2)
    corner, right, below = Cell(1, 1), Cell(1, 2), Cell(2, 1)
    assert list(regions.mates(right).items())[:2] == [(corner, regions.same(corner, right)), (right, TRUE)]
    assert (regions.is_first(corner), regions.is_first(below)) == (TRUE, -regions.same(corner, below))
