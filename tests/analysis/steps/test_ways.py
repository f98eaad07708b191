"""The lists of a clue's ways in a step's text, compared with lists that are worked out here."""

import re
from itertools import permutations, product

import pytest

from encoders import Cell, Layout, Puzzle, rule, solve, steps
from encoders.analysis.steps.walk import Walk
from encoders.engine.query import Query
from tests.analysis.steps.test_full_chains import chains_against
from tests.support import EXAMPLES

ROW = ["r1c1", "r1c2", "r1c3"]


def start_of(*rules):
    puzzle = Puzzle(Layout(9), rules)
    return Walk(Query.begin(puzzle, {}), solve(puzzle).solution)


def ways_of_the_clue(deducer):
    [unit] = [each for each in deducer.groups.units if each.stands_alone]
    return deducer.ways_of(unit)


def digits_in(found, marks):
    return sorted(tuple(marks.digit_of[lit] for lit in sorted(true)) for true, _ in found)


@pytest.mark.parametrize("total", [7, 8, 10, 15])
@pytest.mark.parametrize("without", [0, 1, 2])
def test_a_list_has_all_the_ways_or_none(total, without):
    deducer = start_of(rule("killer", cells=ROW, total=total)).deducer
    marks, ways = deducer.marks, ways_of_the_clue(deducer)
    gone = [lit for lit in ways.own if marks.digit_of[lit] == without]
    fills = [each for each in permutations(range(1, 10), 3) if sum(each) == total and without not in each]
    listed = digits_in(ways.listed(gone), marks)
    assert listed == fills or (not listed and len(fills) > 12)
    sets = sorted({tuple(sorted(each)) for each in fills})
    found = sorted(tuple(sorted(each)) for each in digits_in(ways.sets(gone), marks))
    assert found == (sets if len(sets) <= 6 else [])


def test_a_clue_whose_digits_may_repeat_has_no_sets():
    ways = ways_of_the_clue(start_of(rule("arrow", cells=["r3c3", "r3c4", "r4c3"])).deducer)
    gone = [lit for lit in ways.own if ways._marks.digit_of[lit] > 3]
    assert len(ways.listed(gone)) == 3
    assert not ways.sets(gone)


@pytest.mark.parametrize(
    ("total", "supposed", "why"),
    [
        (7, 4, "r1c1 r1c2 r1c3 are 124, 142, 214, 241, 412 or 421, but r1c1, r1c2 and r1c3 are not 4"),
        (12, 1, "it holds 1236 or 1245 in some order, but r1c1, r1c2, r1c3 and r1c4 are not 1"),
    ],
)
def test_a_chain_says_why_its_last_clue_cannot_hold(total, supposed, why):
    walk = start_of(rule("killer", cells=ROW if total == 7 else [*ROW, "r1c4"], total=total))
    [chain] = chains_against(walk.deducer, [walk.deducer.marks.of_digit(Cell(1, 9), supposed)])
    assert f"cannot hold: {why}. So r1c9 is not {supposed}." in walk._take(chain).text


def words_before(clue, *marks):
    """What a step would say of the clue, to rule out these marks."""
    walk = start_of(clue)
    [unit] = [each for each in walk.deducer.groups.units if each.stands_alone]
    closes = [walk.deducer.marks.of_digit(Cell.parse(cell), digit) for cell, digit in marks]
    return walk._narrator._by(unit, closes)


def test_sets_are_not_given_for_what_rests_on_their_order():
    clue = rule("custom", require="r1c1 < r1c2 and r1c1 + r1c2 + r1c3 + r1c4 + r1c5 + r1c6 == 21")
    assert "123456 in some order, so" in words_before(clue, ("r1c1", 7))
    assert "123456" not in words_before(clue, ("r1c1", 7), ("r1c1", 6))


def test_a_list_names_its_cells_if_they_are_not_those_of_the_clue():
    cells = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6"
    clue = rule("custom", clues=[f"{cells} r1c7"], require="max(cells[:6]) == 6")
    assert f"{cells} hold 123456 in some order" in words_before(clue, ("r1c1", 7))
    clue = rule(
        "custom", clues=[f"{cells} r1c7"], require="all(cells[i] + 1 == cells[i + 1] for i in range(5))"
    )
    assert f"{cells} are 123456, 234567, 345678 or 456789" in words_before(clue, ("r1c1", 7))


def two_clues(*rules):
    deducer = start_of(*rules).deducer
    return [deducer.ways_of(unit) for unit in deducer.groups.units if unit.stands_alone]


def test_two_clues_are_compared_by_the_lists_that_were_proved_complete():
    one, other = two_clues(rule("thermo", cells="r1c1-r1c8"), rule("thermo", cells="r4c1-r4c8"))
    closes = one.with_other(other).closes
    other._prover.refutes = lambda *_: None  # Its budget runs out.
    assert one.with_other(other).closes == closes
    assert len(other.listed()) == 9


def test_two_clues_are_not_compared_if_all_their_ways_fit():
    one, other = two_clues(rule("thermo", cells="r1c1-r1c8"), rule("killer", cells="r9c8 r9c9", total=3))
    assert [len(each.listed()) for each in (one, other)] == [9, 2]
    assert not one.with_other(other)


def walks_in_box(box, arrows):
    """Each way to write 1 to 9 along a walk that takes every arrow, and otherwise no diagonal."""
    moves = [(a, b) for a, b in product(box, box) if abs(a.row - b.row) + abs(a.column - b.column) == 1]
    walks = [(cell,) for cell in box]
    for _ in range(8):
        walks = [(*walk, b) for walk in walks for a, b in moves + arrows if a == walk[-1] and b not in walk]
    grids = [{cell: digit for digit, cell in enumerate(walk, 1)} for walk in walks]
    return [grid for grid in grids if all(grid[b] == grid[a] + 1 for a, b in arrows)]


def test_the_text_of_a_step_by_two_boxes_is_a_proof_by_itself():
    layout, path = Layout(9), steps(EXAMPLES / "box-path-9x9.toml")
    marks, compared = {(mark.subject.key, mark.option) for mark in path.start}, 0

    def as_text(grids):
        digits = ["".join(str(grid[cell]) for cell in sorted(grid)) for grid in grids]
        return sorted(f"{each[:3]}/{each[3:6]}/{each[6:]}" for each in digits)

    def fit(one, other):
        return not any(one[a] == other[b] and layout.in_one_house((a, b)) for a, b in product(one, other))

    for step in path.steps:
        if "They fit together" in step.text:
            compared += 1
            lists = []
            for sentence in step.text.split(". ")[:2]:
                box = layout.boxes[int(re.search(r"in box (\d)", sentence)[1]) - 1]
                arrows = [map(Cell.parse, each) for each in re.findall(r"(?=(r\dc\d) > (r\dc\d))", sentence)]
                grids = walks_in_box(box, list(map(tuple, arrows)))
                lists.append([grid for grid in grids if marks.issuperset(grid.items())])
                assert re.findall(r"\d+/\d+/\d+", sentence) == as_text(lists[-1])
            left = {mark for a, b in product(*lists) if fit(a, b) for mark in (a | b).items()}
            assert left.isdisjoint((cell, each) for cell in step.removes for each in step.removes[cell])
        elif re.match("By the rule box-path", step.text):
            assert step.text.count("row by row") == len(step.reason)
        marks -= {(mark.subject.key, mark.option) for mark in step.closed}
    assert compared > 2
