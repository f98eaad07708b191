"""What `why` says of clashing boxes, and the changes that it offers."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from encoders import BoxPath, Cell, Layout, Puzzle, TileMover, check, count, load, rule, solutions, why
from encoders.analysis.workbench import mending
from encoders.analysis.workbench.why import clash_in
from encoders.errors import OutOfTimeError
from encoders.model.clues import PuzzleClues
from encoders.model.draft import ProposesClues
from encoders.rules.registry import kinds
from tests.support import EXAMPLES, backend_sweep

GRID = "1234 3412 2143 4321"
ONE_ARROW = Puzzle(Layout(6), [BoxPath(arrows=[["r1c1", "r2c2"]])])


def texts(result):
    return [offer.text for offer in result.offers]


def assert_true_offers(result):
    assert result.offers
    for offer in result.offers:
        checked = check(offer.puzzle)
        assert checked.verdict == offer.verdict
        assert offer.text in "\n".join(result.lines())
        if offer.verdict == "unique":
            assert result.puzzle.solution.items() <= checked.solutions[0].by_cell().items()


def with_paths_in(boxes):
    return Puzzle(Layout(9), [BoxPath(exempt=[number for number in range(1, 10) if number not in boxes])])


def test_the_boxes_that_clash_are_a_minimal_set():
    result = why(with_paths_in({1, 2, 3, 5}))
    boxes = {int(part.name.removeprefix("the path in box ")) for part in result.base_clash}
    assert (result.clash, check(with_paths_in(boxes)).verdict) == ((), "none")
    assert {check(with_paths_in(boxes - {box})).verdict for box in boxes} == {"multiple"}
    assert len(result.marked()) == 9 * len(boxes)
    assert {text.split()[0] for text in texts(result)} == {"add", "exempt"}
    assert_true_offers(result)


@backend_sweep("native", "clauses")
def test_an_arrow_in_the_clash_gets_mends(options):
    result = why(ONE_ARROW, **options)
    assert [clue.name for clue in result.clash] == ["the arrow r1c1 > r2c2"]
    assert [len(offer.edits) for offer in result.offers] == [1] * 6
    assert texts(result)[0] == "remove the arrow r1c1 > r2c2"
    assert_true_offers(result)


@pytest.mark.parametrize("reading", ["required", "allowed"])
def test_every_arrow_that_mends_alone_is_found(reading, monkeypatch):
    monkeypatch.setattr(mending, "_MENDS_OF_EACH_WAY", 20)
    layout, paths = ONE_ARROW.layout, replace(ONE_ARROW.rules[0], arrows_are=reading)
    givens = rule("givens", digits={"r1c1": 2, "r2c2": 3})
    mends = set()
    for box in layout.boxes:
        for a, b in permutations(box, 2):
            if abs(a.row - b.row) == abs(a.column - b.column) == 1:
                mended = Puzzle(layout, [givens, replace(paths, arrows=[*paths.arrows, [a, b]])])
                if check(mended).verdict != "none":
                    mends.add(f"add the arrow {a} > {b}")
    result = why(Puzzle(layout, [givens, paths]))
    singles = {offer.text for offer in result.offers if len(offer.edits) == 1 and "add" in offer.text}
    assert singles == mends != set()
    assert_true_offers(result)


def test_erasing_a_step_keeps_the_rest_of_its_arrow():
    paths = BoxPath(exempt=range(2, 10), arrows=[["r1c1", "r2c2", "r1c1"]])
    result = why(Puzzle(Layout(9), [paths]))
    offer = next(offer for offer in result.offers if "erase the arrow's step r2c2 > r1c1" in offer.edits)
    assert (Cell(1, 1), Cell(2, 2)) in offer.puzzle.rules[0].arrows
    assert_true_offers(result)


def test_mends_keep_the_expected_grid():
    result = why(Puzzle(Layout(4), [rule("givens", digits={"r1c2": 2, "r2c1": 3}), BoxPath()]), expect=GRID)
    assert [len(offer.edits) for offer in result.offers] == [4, 4]
    assert [why(offer.puzzle, expect=GRID).broken for offer in result.offers] == [(), ()]


def test_a_clash_that_has_nothing_to_do_with_the_paths_gets_only_removals():
    result = why(Puzzle(Layout(4), [rule("givens", digits={"r1c1": 1, "r1c4": 1}), BoxPath()]))
    assert (len(result.clash), result.base_clash) == (2, ())
    assert texts(result) == ["remove the given 1 at r1c1", "remove the given 1 at r1c4"]
    assert_true_offers(result)


@backend_sweep("native", "clauses")
def test_a_loose_tile_mover_is_offered_tiles_and_walls(options):
    whole = load(EXAMPLES / "tile-mover-4x4.toml")
    [tiles] = whole.rules
    intended = check(whole).solutions[0].by_cell()
    result = why(
        replace(whole, rules=[TileMover(tiles.tiles, tiles.walls[1:])], solution=intended), **options
    )
    assert all(text.startswith(("add the wall at", "add the tile")) for text in texts(result))
    assert_true_offers(result)


def test_a_loose_box_path_is_offered_the_path_that_it_lacks():
    whole = load(EXAMPLES / "box-path-9x9.toml")
    intended = check(whole).solutions[0].by_cell()
    loose = whole.rules[-1].only_in([2, 4, 6, 7, 8], whole.layout)
    result = why(replace(whole, rules=[loose], solution=intended))
    assert "require the path in box 9; add the arrow r9c9 > r8c8" in texts(result)
    assert_true_offers(result)


@pytest.mark.parametrize("kind", [name for name, kind in kinds().items() if issubclass(kind, ProposesClues)])
def test_offers_of_every_kind_only_add_clues_and_are_true(kind):
    example = kinds()[kind].examples[0]
    bare = Puzzle(example.layout, [rule(kind, **example.fields)])
    intended = check(bare).solutions[0].by_cell()
    givens = {cell: digit for cell, digit in intended.items() if digit > 2}
    result = why(replace(bare, rules=[rule("givens", digits=givens), *bare.rules]))
    assert bool(result.offers) == (result.verdict == "multiple")
    old = {clue.name for clue in PuzzleClues(result.puzzle).all}
    for offer in result.offers:
        assert old <= {clue.name for clue in PuzzleClues(offer.puzzle).all}
        assert check(offer.puzzle).verdict == "unique"


def test_an_offered_cage_names_all_its_cells_and_the_same_is_offered_again():
    cage = rule("killer", cells=["r1c1", "r1c2"], total=3)
    puzzle = Puzzle(Layout(4), [rule("givens", digits={"r1c1": 1, "r2c1": 3, "r3c3": 4}), cage])
    result = why(puzzle)
    assert_true_offers(result)
    assert all(str(cell) in offer.text for offer in result.offers for cell in offer.cells)
    assert texts(why(puzzle)) == texts(result)
    assert why(puzzle, expect="4321 2143 3412 1234").offers == ()


def test_a_time_out_among_the_offers_keeps_the_clash(monkeypatch):
    def too_late(*_):
        raise OutOfTimeError("time ran out")

    monkeypatch.setattr(mending, "_tried", too_late)
    result = why(ONE_ARROW)
    assert (result.complete, result.minimal, len(result.clash)) == (False, True, 1)
    assert texts(result) == ["remove the arrow r1c1 > r2c2"]


def test_offers_in_json(gridproof, tmp_path):
    draft = tmp_path / "draft.toml"
    draft.write_text('size = 6\n[[rules]]\nkind = "box-path"\narrows = [["r1c1", "r2c2"]]')
    [row] = gridproof("why", draft, "--json").rows
    assert row["base_clash"][0]["clue"] == "the path in box 1"
    assert (row["fixes"], list(row["offers"][0])) == (
        [],
        ["text", "edits", "cells", "verdict", "costs", "count"],
    )


def with_givens(puzzle, **digits):
    return replace(puzzle, rules=[*puzzle.rules, rule("givens", digits=digits)])


def test_a_repeated_digit_is_blamed_on_its_twin_and_not_on_half_the_grid():
    classic = load(EXAMPLES / "classic.txt")
    givens = classic.rules[0].digits
    for cell in [cell for cell in classic.layout.cells if cell not in givens][::4]:
        twin = max(other for other in givens if other.row == cell.row or other.column == cell.column)
        assert len(clash_in(with_givens(classic, **{str(cell): givens[twin]}))) == 2


def test_two_equal_givens_are_blamed_and_not_the_paths():
    puzzle = with_givens(load(EXAMPLES / "box-path-9x9.toml"), r1c1=5, r1c2=5)
    assert [clue.name for clue in clash_in(puzzle)] == ["the given 5 at r1c1", "the given 5 at r1c2"]


def test_a_removal_that_leaves_another_clash_is_a_partial_offer():
    result = why(with_givens(Puzzle(Layout(4)), r1c1=1, r1c4=1, r4c1=2, r4c4=2))
    assert (result.offers, len(result.partial_offers)) == ((), 2)
    assert {check(offer.puzzle).verdict for offer in result.partial_offers} == {"none"}
    assert "(then it still has no solution)" in "\n".join(result.lines())


def test_only_the_clue_that_the_expected_grid_breaks_is_offered_for_removal():
    result = why(with_givens(Puzzle(Layout(4)), r1c1=1, r1c4=1), expect=GRID)
    assert (texts(result), result.partial_offers) == (["remove the given 1 at r1c4"], ())


def test_fixes_keep_the_expected_grid():
    puzzle = load("..34 3412 ..43 4321")
    assert set(why(puzzle, expect=GRID).fixes) == {
        (Cell(1, 1), 1),
        (Cell(1, 2), 2),
        (Cell(3, 1), 2),
        (Cell(3, 2), 1),
    }


@pytest.mark.parametrize("expect", [None, GRID])
def test_a_very_loose_puzzle_is_offered_the_given_that_leaves_fewest(expect):
    marks = rule("pencil-marks", marks={"r1c1": [1, 2], "r2c3": [1, 2, 3]})
    puzzle = Puzzle(Layout(4), [marks], solution=load(expect).rules[0].digits if expect else {})
    times = Counter(given for each in solutions(puzzle) for given in each.by_cell().items())
    [offer] = why(puzzle).partial_offers
    allowed = puzzle.solution.items() or times
    assert offer.given in allowed
    assert offer.count == count(offer.puzzle).count == min(times[given] for given in allowed)


def test_an_offer_says_what_check_would_warn_of():
    puzzle = load('givens = "1134 3412 2143 4321"\n[[rules]]\nkind = "shading"')
    offer = why(puzzle).offers[0]
    assert offer.costs == check(offer.puzzle).warnings != ()
    assert offer.costs[0] in "\n".join(why(puzzle).lines())
