"""Each sum argument is worked out again from its own sums, by Z3's arithmetic."""

from collections import Counter
from dataclasses import replace

import pytest
import z3

from encoders import Cell, Layout, Puzzle, generate, hint, load, rule, solve, steps
from encoders.analysis.steps.path import scenes_of
from encoders.analysis.steps.walk import Walk
from encoders.engine.query import Query
from encoders.model.shapes import Shade
from tests.analysis.steps.test_steps import walk_of
from tests.support import sweep


def arguments_of(puzzle, most=12):
    deducer = walk_of(puzzle).deducer
    for deduction in deducer.deductions():
        if deduction.argument and (most := most - 1) >= 0:
            yield deduction, deducer.marks
        deducer.apply(deduction)


def deducer_of(puzzle):
    """A solver at the start of a puzzle that need not be unique."""
    return Walk(Query.begin(puzzle, {}), solve(puzzle).solution).deducer


def follows_from_its_sums(deduction, marks, layout):
    """It uses only the leftover cells, their open digits, and that a house or a named clue has no repeats."""
    argument, leftovers = deduction.argument, Counter()
    for each, times in argument.times.items():
        leftovers.update({cell: times * weight for cell, weight in each.weights.items()})
    cells = {cell: z3.Int(str(cell)) for cell, weight in leftovers.items() if weight}
    solver = z3.Solver()
    solver.add([z3.Or([cells[cell] == digit for digit in marks.digits_of(cell)]) for cell in cells])
    if argument.by == "same digits":
        for digit in layout.digits:
            solver.add(z3.Sum([z3.If(cells[cell] == digit, leftovers[cell], 0) for cell in cells]) == 0)
    else:
        total = sum(times * each.total for each, times in argument.times.items())
        solver.add(z3.Sum([leftovers[cell] * cells[cell] for cell in cells]) == total)
    cages = [unit.cells for unit in deduction.reason if unit.clue and unit.clue.part.kind == "killer"]
    for group in (*layout.rows, *layout.columns, *layout.boxes, *cages):
        if inside := [cells[cell] for cell in group if cell in cells]:
            solver.add(z3.Distinct(inside))
    assert solver.check() == z3.sat
    closed = [marks.meaning[lit] for lit in deduction.closes]
    return solver.check(z3.Or([cells[subject.key] == digit for subject, digit in closed])) == z3.unsat


@pytest.mark.parametrize(
    "case", sweep(["arrow 6 5", "killer 6 3", "killer 9 2", "arrow 9 1"], quick=["arrow 6 5"])
)
def test_every_sum_argument_follows_from_its_sums(case):
    kind, size, seed = case.split()
    puzzle = generate([kind], size=int(size), seed=int(seed)).puzzle
    solution, checked = solve(puzzle).solution, 0
    for deduction, marks in arguments_of(puzzle):
        for each in deduction.argument.times:
            assert sum(weight * solution[cell] for cell, weight in each.weights.items()) == each.total
        assert follows_from_its_sums(deduction, marks, puzzle.layout)
        checked += 1
    assert checked


def test_an_innie_in_words_in_the_picture_and_in_json():
    path = steps(generate(["killer"], size=6, seed=3).puzzle)
    number, step = next(each for each in enumerate(path.steps) if each[1].technique == "sum argument")
    assert step.text.startswith("By innies and outies: add up ")
    assert step.to_json()["weights"] == {str(cell): weight for cell, weight in step.weights.items()} != {}
    shades = [shape for shape in list(scenes_of(path))[number].shapes if isinstance(shape, Shade)]
    assert {cell for shade in shades[-2:] for cell in shade.cells} == set(step.weights)


def test_the_program_finds_a_break_in_that_no_single_area_shows():
    """Two arrows in column 1 hold five different digits, so at least 15. Their circles make at most 17."""
    arrows = [rule("arrow", cells="r3c2 r2c1 r1c1"), rule("arrow", cells="r6c2 r7c1 r8c1 r9c1")]
    deducer = deducer_of(Puzzle(Layout(9), arrows))
    deduction = deducer._sums().by_program()
    assert {each.unit.clue.part.kind for each in deduction.argument.times if each.unit.clue} == {"arrow"}
    assert deducer.marks.of_digit(Cell(3, 2), 5) in deduction.closes
    assert follows_from_its_sums(deduction, deducer.marks, Layout(9))


def test_the_law_of_leftovers():
    regions = "AAAABB\nAACBBB\nCCCCBD\nECDDDD\nEEEFDF\nEEFFFF"
    puzzle = load(f'size = 6\nregions = """\n{regions}\n"""\ngivens = {{ r2c3 = 4 }}')
    deducer = deducer_of(puzzle)
    deduction = deducer._sums().simple()
    assert deduction.argument.by == "same digits"
    assert follows_from_its_sums(deduction, deducer.marks, puzzle.layout)


def test_a_hint_lists_the_digits_that_a_sum_argument_takes_away():
    long = "r4c1 r4c3 r4c7 r4c9 r5c2 r5c4 r5c5 r5c6 r5c7 r6c2 r6c3 r6c4 r6c6 r6c9 r7c2 r8c4"
    rest = "r4c2 r4c4 r4c5 r4c6 r4c8 r5c1 r5c3 r5c8 r5c9 r6c1 r6c5 r6c7 r6c8"
    puzzle = load("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
    sums = [rule("sum", cells=long, total=85), rule("sum", cells=rest, total=57)]
    result = hint(replace(puzzle, rules=[*puzzle.rules, *sums]))
    assert (result.cell, result.digit) == (Cell(7, 2), 2)
    assert "the given 5 at r8c4" in [clue.name for clue in result.clues]
