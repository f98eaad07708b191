"""Chains of full links, each proved again from its own links in a fresh solver."""

import pytest

from encoders import Cell, Layout, Puzzle, generate, load, rule, solve
from encoders.analysis.steps.full_chains import FullChains
from encoders.analysis.steps.walk import Walk
from encoders.analysis.steps.wording import Narrator
from encoders.core.terms import TRUE
from encoders.engine.query import Query
from tests.analysis.steps.test_steps import HARD, follows, walk_of
from tests.support import sweep


def chains_against(deducer, lits, most_work=1e9):
    chains = FullChains(deducer.marks, deducer.ways_of, deducer._deadline, most_work)
    return chains.deductions(lits, deducer.groups.units)


def assert_proved(deducer, chain):
    [supposed] = chain.closes
    *links, (broken, _) = chain.inferences
    so_far = [supposed]
    for unit, facts in links:
        assert all(follows(deducer.groups, [unit], deducer.marks.open, [-fact for fact in facts], so_far))
        so_far += facts
    assert follows(deducer.groups, [broken], deducer.marks.open, [TRUE], so_far) == [True]
    assert len(chain.inferences) <= 10


@pytest.mark.parametrize("kind", sweep(["renban", "killer", "arrow", "thermo", "kropki"], quick=["thermo"]))
def test_each_link_follows_from_its_unit_and_the_links_before_it(kind):
    deducer = walk_of(generate([kind], size=6, seed=1).puzzle).deducer
    assert not chains_against(deducer, sorted(deducer.marks.open - deducer._wrong))
    chains = chains_against(deducer, sorted(deducer.marks.open))
    assert any(len(chain.inferences) > 1 for chain in chains)
    for chain in chains:
        assert_proved(deducer, chain)


@pytest.mark.slow
def test_a_path_takes_them_in_place_of_searches():
    deducer, taken = walk_of(load(HARD)).deducer, 0
    for deduction in deducer.deductions():
        if deduction.how == "full chain":
            assert_proved(deducer, deduction)
            taken += 1
        deducer.apply(deduction)
    assert taken


def test_a_clue_that_must_hold_a_digit_points():
    """Without a 1, the renban is 234 or 345 or 456. Each of them has a 4."""
    renban = rule("renban", cells=["r1c1", "r1c2", "r1c3"])
    marks = rule("pencil-marks", marks={"r1c6": [1, 4]})
    puzzle = Puzzle(Layout(6), [renban, marks])
    deducer = Walk(Query.begin(puzzle, {}), solve(puzzle).solution).deducer
    supposed = deducer.marks.of_digit(Cell(1, 5), 1)
    [chain] = chains_against(deducer, [supposed])
    assert_proved(deducer, chain)
    assert Narrator(puzzle, deducer.marks, deducer.ways_of).grounds(chain, "chain") == (
        "if r1c5 is 1, then by the renban at r1c1 r1c2 r1c3: it holds 234, 345 or 456 in some order, "
        "so r1c1, r1c2 or r1c3 is 4, so r1c6 is not 4. But then r1c6 has no digit left. So"
    )
    assert not chains_against(deducer, [supposed], most_work=-1)
