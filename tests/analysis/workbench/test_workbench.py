"""Each answer against brute force, on seeded mixes of both flagship rules, dots and a negative rule."""

import json
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, permutations
from pathlib import Path
from random import Random

import pytest

import encoders
from encoders import (
    BoxPath,
    Cell,
    Layout,
    Puzzle,
    Solution,
    TileMover,
    candidates,
    check,
    grade,
    hint,
    load,
    redundant,
    rule,
    why,
)
from encoders.analysis.audit import brute_force
from encoders.engine.oracle import Oracle
from encoders.errors import OutOfTimeError
from encoders.model.clues import PuzzleClues
from encoders.rules.registry import kinds
from tests.support import EXAMPLE_PUZZLES, EXAMPLES, every_backend, sweep

SMALL = "1 2 . . / . . 1 . / . 3 . . / . . . 4"
TILES = EXAMPLES / "tile-mover-4x4.toml"
MIXES = [(4, seed, {}) for seed in range(8)] + [(6, 0, {})]
MIXES += [
    (4, 20, {"backend": "z3"}),
    (6, 21, {"backend": "z3"}),
    (4, 22, {"backend": "z3", "encoding": "int"}),
]
every_mix = pytest.mark.parametrize(("size", "seed", "options"), sweep(MIXES, quick=MIXES[:3]), ids=str)


@cache
def universe(size):
    """An arrow, and every grid with a path in each box that may use that arrow's diagonal."""
    layout, arrow = Layout(size), (Cell(1, 1), Cell(2, 2))
    grids = [{}]
    for number, box in enumerate(layout.boxes, 1):
        paths = [
            dict(zip(order, layout.digits, strict=True))
            for order in permutations(box)
            if (size == 4 and number > 2)
            or all(a.distance(b) == 1 or (a, b) == arrow for a, b in pairwise(order))
        ]
        rivals = [(a, b) for a in box for b in grids[0] if a.row == b.row or a.column == b.column]
        grids = [
            grid | path for grid in grids for path in paths if all(path[a] != grid[b] for a, b in rivals)
        ]
    return arrow, [Solution.of(layout, grid) for grid in grids]


def solutions(puzzle):
    return [grid for grid in universe(puzzle.layout.height)[1] if brute_force.obeys(puzzle, grid)]


def mix(size, seed, wanted):
    """The first random puzzle whose number of solutions is as wanted."""
    rng, (arrow, grids) = Random(seed), universe(size)
    while True:
        grid, layout = rng.choice(grids), Layout(size)
        wall, *starts = rng.sample(layout.cells, 4)
        sums = [edge for edge in layout.edges() if sum(grid.digits(edge)) == 3]
        rules = [
            rule(
                "givens",
                digits={
                    cell: grid[rng.choice([cell] * 9 + [wall])]
                    for cell in rng.sample(layout.cells, rng.randint(1, 3))
                },
            ),
            BoxPath((3, 4) if size == 4 else (), [arrow], rng.choice(["required", "allowed"])),
            TileMover({start: rng.randint(1, 3) for start in starts}, [wall]),
            *(rule("xv", cells=edge, total=3) for edge in sums),
            rule("negative-xv", totals=[3]),
        ]
        if wanted == "multiple":
            rules = [
                rules[1],
                TileMover({starts[0]: 3}, [wall]),
                rule("negative-xv", totals=[99 if size == 6 else 8]),
            ]
        puzzle = Puzzle(layout, rules)
        if check(puzzle).verdict == wanted:
            return puzzle


def only(puzzle, named):
    """The grids that remain when all other clues are switched off."""
    names = {clue.name for clue in named}
    parts = [
        part
        for clue_set in PuzzleClues(puzzle).sets
        for part in clue_set.demanded_by([clue for clue in clue_set.clues if clue.name in names])
    ]
    demanded = Puzzle(puzzle.layout, parts)

    def obeys(grid):
        return any(
            all(part.holds(each) for part in parts) for each in brute_force.completions(demanded, grid)
        )

    return list(filter(obeys, universe(puzzle.layout.height)[1]))


def removable(puzzle, solution):
    clues = PuzzleClues(puzzle)
    lighter = {clue.name: clues.keeping(set(clues.all) - {clue}) for clue in clues.all}
    return [name for name, each in lighter.items() if solutions(each) == [solution]]


@every_mix
def test_a_clash_is_minimal(size, seed, options):
    puzzle = mix(size, seed, "none")
    result = why(puzzle, **options)
    assert (result.verdict, result.minimal, only(puzzle, result.clash)) == ("none", True, [])
    assert all(only(puzzle, set(result.clash) - {clue}) for clue in result.clash)


def test_cells_match_only_if_they_do_in_every_solution():
    assert candidates("." * 16).matching == ()  # The few solutions that show all candidates have look-alikes.
    found = candidates(". . 3 4 / 3 4 1 2 / . . 4 3 / 4 3 2 1")
    assert found.to_json()["matching"] == [["r1c1", "r3c2"], ["r1c2", "r3c1"]]
    assert "These cells must match: r1c1 r3c2" in found.lines()


@every_mix
def test_candidates_loose_cells_and_fixes_are_exact(size, seed, options):
    puzzle = mix(size, seed, "multiple")
    grids, found, diagnosis = solutions(puzzle), candidates(puzzle, **options), why(puzzle, **options)
    expected = {cell: tuple(sorted({grid[cell] for grid in grids})) for cell in puzzle.layout.cells}
    assert found.candidates == expected
    alike = {
        tuple(other for other in expected if all(grid[other] == grid[cell] for grid in grids))
        for cell in found.marked()
    }
    assert found.matching == tuple(sorted(cells for cells in alike if len(cells) > 1))
    assert diagnosis.loose == {cell: digits for cell, digits in expected.items() if len(digits) > 1}
    ends = {
        move.route[-1] for grid in grids for moves in puzzle.layers[0].possible_values(grid) for move in moves
    }
    assert list(found.stops.values()) == [tuple(sorted(ends))]
    fixes = {
        (cell, digit)
        for cell in expected
        for digit in expected[cell]
        if sum(g[cell] == digit for g in grids) == 1
    }
    assert set(diagnosis.fixes) <= fixes
    assert len(set(diagnosis.fixes)) == min(5, len(fixes))


@every_mix
def test_needless_clues_minimizing_and_hints(size, seed, options):
    puzzle = mix(size, seed, "unique")
    [solution] = solutions(puzzle)
    result = redundant(puzzle, minimize=True, **options)
    assert [clue.name for clue in result.needless] == removable(puzzle, solution)
    assert (solutions(result.minimized), removable(result.minimized, solution)) == ([solution], [])
    progress = {cell: solution[cell] for cell in Random(seed).sample(puzzle.layout.cells, 3)}
    step = hint(puzzle, progress, **options)
    allowed = [
        grid for grid in only(puzzle, step.clues) if all(grid[cell] == progress[cell] for cell in step.digits)
    ]
    assert {grid[step.cell] for grid in allowed} == {step.digit} == {solution[step.cell]}


@pytest.mark.parametrize("kind", sweep(kinds(), quick=["custom", "killer", "loop", "negative-kropki"]))
def test_every_rule_keeps_its_meaning_under_switches(kind):
    example = min(kinds()[kind].examples, key=lambda each: len(each.layout.cells))
    puzzle = Puzzle(example.layout, [rule(kind, **example.fields)])
    plain, switched = candidates(puzzle).candidates, why(puzzle)
    assert switched.loose == {cell: digits for cell, digits in plain.items() if len(digits) > 1}
    assert (switched.verdict == "none") == (not any(plain.values()))


@pytest.mark.parametrize(
    "example",
    sweep([path for path in EXAMPLE_PUZZLES if "9x9" not in path.name], quick=[TILES]),
    ids=lambda path: path.name,
)
def test_following_hints_solves_an_example(example):
    solution = check(example).solutions[0].by_cell()
    progress = dict(list(solution.items())[16:])  # All of a 4x4 is left to do, and a part of a larger grid.
    while (step := hint(example, progress)).verdict == "hint":
        progress[step.cell] = step.digit
    assert step.verdict == "finished"
    assert progress.items() <= solution.items()


def test_a_wrong_digit_is_named_and_not_corrected():
    result = hint(SMALL, "1 2 3 . / . . . . / . . . . / . . . .")
    assert (result.verdict, result.mistakes, result.digit, result.status) == (
        "mistakes",
        (Cell(1, 3),),
        None,
        1,
    )


def test_impossible_base_rules_blame_no_clue():
    result = why(Puzzle(Layout(9), [rule("givens", digits={"r1c1": 1}), BoxPath()]))
    assert (result.verdict, result.clash) == ("none", ())
    assert "no clue is to blame" in result.statement


def test_two_clues_can_each_go_but_not_both(gridproof):
    [row] = gridproof("redundant", SMALL, "--minimize", "-o", "lean.toml", "--draw", "a.svg", "--json").rows
    assert [clue["cells"] for clue in row["needless"]] == [["r1c1"], ["r1c2"]]
    assert len(load("lean.toml").rules[0].digits.keys() & {Cell(1, 1), Cell(1, 2)}) == 1
    assert "removed together" in Path("a.svg").read_text()


@every_backend
def test_what_an_expected_grid_breaks(options):
    cage = rule("killer", cells=["r1c1", "r1c2"], total=7)
    puzzle = Puzzle(Layout(4), [cage, TileMover({"r1c2": 1, "r2c1": 1, "r4c4": 2}), rule("anti-king")])
    broken = why(puzzle, expect="1234 3412 2143 4321", **options).broken
    assert [[clue.name for clue in clues] for clues in broken] == [
        ["the cage of 7 at r1c1"],
        ["the rule anti-king, with a 4 at both r2c2 and r3c3"],
        ["the tile 1 at r1c2", "the tile 1 at r2c1"],
    ]
    stored = replace(load(TILES), solution={"r1c1": 2})
    assert "cannot all move" in why(stored, **options).lines()[0]


@pytest.mark.parametrize(
    ("puzzle", "answer", "said"),
    [
        (TILES, "1243 3421 4132 2314", "right"),
        ("." * 16, [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]], "right"),
        (TILES, "1143 3421 4132 2314", "the rule rows, with a 1 at both r1c1 and r1c2"),
        (SMALL, "1243 3421 4132 2314", "the given 1 at r2c3"),
        (SMALL, "1243 3421 4132 23..", "incomplete: 2 cells"),
        (
            'size = 2\nregions = "deduced"\n[[rules]]\nkind = "same-region"\ncells = ["r1c1", "r2c2"]',
            "12\n21",
            "same-region",
        ),
    ],
)
def test_grading_goes_by_the_rules(puzzle, answer, said):
    assert said in grade(puzzle, answer).statement


@pytest.mark.parametrize(
    "question",
    [
        partial(why, "1 2 3 . / . . . 4 / . 3 . . / . . . ."),
        partial(why, "1 2 . . / . . 1 . / . . . . / . . . 4"),
        partial(candidates, "1 2 . . / . . 1 . / . . . . / . . . 4"),
        partial(redundant, SMALL, minimize=True),
    ],
    ids=["clash", "loose", "candidates", "redundant"],
)
@pytest.mark.parametrize("answered", [0, 1, 2, 3])
def test_a_time_out_gives_a_partial_answer_and_says_so(monkeypatch, question, answered):
    answers = iter([Oracle.model] * answered)

    def solve_or_run_out(oracle, *arguments, **options):
        for real in answers:
            return real(oracle, *arguments, **options)
        raise OutOfTimeError

    monkeypatch.setattr(Oracle, "model", solve_or_run_out)
    result = question()
    assert (result.complete, result.status, "partial" in result.statement) == (False, 3, True)
    assert not json.loads(json.dumps(result.to_json())).get("minimal")


@pytest.mark.parametrize(
    "rules",
    [["killer"], ["thermo"], ["arrow"], ["kropki"], ["xv"], ["whisper"], ["renban", "killer"]],
    ids=str,
)
def test_generating_with_more_rules(rules):
    made = encoders.generate(rules, size=6, seed=2, steps=50)
    used = {each.kind for each in made.puzzle.rules} - {"givens"}
    assert used == ({"white-dot", "black-dot"} if rules == ["kropki"] else set(rules))
    row = made.to_json()
    assert grade(row["input"], row["solution"]["grid"]).verdict == "right"
    assert len(row["rules"]) >= 3 + len(used)
    assert len(row["clues"]) == made.givens + sum(each.kind != "givens" for each in made.puzzle.rules)


@pytest.mark.parametrize("rules", ["classic", "killer", "tile-mover"])
def test_a_draft_keeps_its_clues_and_reaches_its_solution(rules):
    own = [
        rule("givens", digits={"r1c1": 1}),
        rule("killer", cells=["r2c1", "r2c2"], total=7),
        TileMover({"r4c4": 3}),
    ]
    made = encoders.generate(rules, draft=Puzzle(Layout(4), own, solution={"r3c3": 2}), steps=30)
    names = [clue["clue"] for clue in made.to_json()["clues"]]
    assert {"the given 1 at r1c1", "the cage of 7 at r2c1", "the tile 3 at r4c4"} <= set(names)
    assert (check(made.puzzle).verdict, check(made.puzzle).agrees) == ("unique", True)


def test_why_does_not_promise_a_cure_that_deleting_an_arrow_disproves():
    arrows = [["r1c2", "r2c1"], ["r5c5", "r4c6"], ["r8c2", "r7c3"], ["r2c8", "r1c9"], ["r9c8", "r8c9"]]
    paths = encoders.BoxPath(exempt=[2, 4, 6, 8], arrows=arrows)
    result = encoders.why(encoders.Puzzle(encoders.Layout(9), [paths]))
    assert [clue.name for clue in result.clash] == ["the arrow r9c8 > r8c9"]
    assert "no cure" in result.lines()[0]
    assert "the rest can hold" in encoders.why("11../..../..../....").lines()[0]
