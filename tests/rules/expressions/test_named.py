"""An audit shows that a named rule's formula and check agree. Here they are compared with its meaning."""

import pickle
import subprocess
import sys
from itertools import combinations, groupby, islice, pairwise
from math import prod
from random import Random

import pytest

from encoders import Cell, InputError, Layout, Puzzle, check, convert, count, limits, load, redundant, rule
from encoders.analysis.audit import brute_force
from encoders.model.cell import parse_cells
from encoders.model.solution import Solution, in_rows
from encoders.rules.expressions.named_kinds import named_kinds
from tests.formats.links.shown import as_shown
from tests.support import EXAMPLES, ROOT

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def random_grids(layout, how_many):
    random = Random(0)
    for _ in range(how_many):
        yield Solution(layout, in_rows(layout, {cell: random.choice(layout.digits) for cell in layout.cells}))


def assert_means(layout, named, meaning, grids):
    puzzle, answers = Puzzle(layout, [named]), set()
    for grid in grids:
        for solution in brute_force.completions(puzzle, grid):
            answers.add(answer := bool(meaning(solution)))
            assert puzzle.bound_rules[0].holds(solution) == answer, solution
    assert answers == {True, False}


def is_index_line(digits):
    at = dict(enumerate(digits, 1))
    return all(at.get(digit) == place for place, digit in at.items())


@pytest.mark.parametrize(
    ("kind", "keys", "meaning"),
    [
        ("ambiguous-thermo", {}, lambda ds: len(set(ds)) == 4 and sorted(ds) in (ds, ds[::-1])),
        ("average-arrow", {}, lambda ds: ds[0] == sum(ds[1:]) / 3),
        ("index-line", {}, is_index_line),
        ("same-difference", {}, lambda ds: len({abs(a - b) for a, b in pairwise(ds)}) == 1),
        ("split-pea", {}, lambda ds: ds[1] + ds[2] in (int(f"{ds[0]}{ds[3]}"), int(f"{ds[3]}{ds[0]}"))),
        ("product-cage", {"distinct": False}, lambda ds: prod(ds) == 40),
        ("product-cage", {"distinct": True}, lambda ds: prod(ds) == 40 and len(set(ds)) == 4),
    ],
)
def test_a_rule_on_four_cells(kind, keys, meaning):
    layout = Layout(1, 4, digits=range(6), houses=False)
    clue = {"cells": "r1c1-r1c4", "clue": 40 if kind == "product-cage" else None}
    named = rule(kind, clues=[clue], **keys)
    assert_means(layout, named, lambda grid: meaning(list(grid.grid[0])), brute_force.all_grids(layout))


def test_friendly():
    named = rule("friendly", clues=["r2c7"])
    assert_means(Layout(9), named, lambda grid: grid.grid[1][6] in (2, 7, 3), random_grids(Layout(9), 60))


def test_magic_square():
    def is_magic(solution):
        rows = solution.grid
        diagonals = [[rows[i][i] for i in range(3)], [rows[i][2 - i] for i in range(3)]]
        return len({sum(line) for line in [*rows, *zip(*rows, strict=True), *diagonals]}) == 1

    named = rule("magic-square", clues=["r1c1-r1c3 r2c1-r2c3 r3c1-r3c3"])
    layout = Layout(3, digits=range(1, 3), houses=False)
    assert_means(layout, named, is_magic, brute_force.all_grids(layout))
    assert_means(Layout(3), named, is_magic, brute_force.all_grids(Layout(3)))
    box = Layout(3, digits=range(1, 10), boxes=[Layout(3).cells])
    assert count(Puzzle(box, [named])).count == 8  # The turns and mirror images of the one 3x3 magic square.


@pytest.mark.parametrize(
    ("kind", "name", "factor"), [("doublers", "doubled", 2), ("negators", "negated", -1)]
)
def test_doublers_and_negators(kind, name, factor):
    def is_placed_well(solution):
        cells = solution.layers[name]
        different = [{c.row for c in cells}, {c.column for c in cells}, {solution[c] for c in cells}]
        return len(cells) == 3 and all(len(each) == 3 for each in different)

    layout = Layout(3, boxes=Layout(3).rows)
    assert_means(layout, rule(kind), is_placed_well, islice(brute_force.all_grids(layout), 2))
    values = rule("custom", require=f"all(value(c) == c * ({factor} if {name}(c) else 1) for c in grid)")
    assert count(Puzzle(Layout(4), [rule(kind), values]), over=[name]).count == with_one_in_each_house()


def with_one_in_each_house():
    layout = Layout(4)
    places = [
        cells
        for cells in combinations(layout.cells, 4)
        if not any(layout.in_one_house(pair) for pair in combinations(cells, 2))
    ]
    grids = brute_force.all_grids(layout)
    return sum(1 for grid in grids for cells in places if len(set(grid.digits(cells))) == 4)


def pieces(cells):
    left, found = set(cells), []
    while left:
        piece = [left.pop()]
        for cell in piece:
            near = left & {cell.shifted(*side) for side in SIDES}
            left -= near
            piece += near
        found.append(set(piece))
    return found


def blank(height, width, digit):
    """A layout with one grid, and that grid."""
    layout = Layout(height, width, digits=range(digit, digit + 1), houses=False)
    return layout, brute_force.all_grids(layout)


def test_cave():
    def is_cave(solution):
        walls = set(solution.layers["shaded"])
        cave = set(solution.layout.cells) - walls
        if len(pieces(cave)) != 1:
            return False
        if not all(any(c.row in (1, 3) or c.column in (1, 4) for c in wall) for wall in pieces(walls)):
            return False
        return seen(Cell(1, 1), cave) == 3 and seen(Cell(3, 3), cave) == 4

    def seen(cell, cave):
        total = 1
        for side in SIDES:
            looked_at = cell
            while (looked_at := looked_at.shifted(*side)) in cave:
                total += 1
        return total if cell in cave else None

    layout, grids = blank(3, 4, digit=3)
    assert_means(layout, rule("cave", clues=["r1c1", {"cells": "r3c3", "clue": 4}]), is_cave, grids)


def test_nurikabe():
    def is_nurikabe(solution):
        sea = set(solution.layers["shaded"])
        islands = pieces(set(solution.layout.cells) - sea)
        found = sorted((len(island), sorted(island & {Cell(1, 1), Cell(3, 3)})) for island in islands)
        has_pool = any(sea.issuperset(square) for square in solution.layout.squares())
        return len(pieces(sea)) == 1 and not has_pool and found == [(2, [Cell(1, 1)]), (3, [Cell(3, 3)])]

    layout, grids = blank(3, 4, digit=2)
    assert_means(layout, rule("nurikabe", clues=["r1c1", {"cells": "r3c3", "clue": 3}]), is_nurikabe, grids)


def test_minesweeper():
    def counts_mines(solution):
        mines = set(solution.layers["mine"])
        near_corner = mines & set(parse_cells("r1c2 r2c1"))
        return not mines & {Cell(1, 1), Cell(2, 2)} and len(mines) == 3 and len(near_corner) == 1

    layout, grids = blank(3, 3, digit=3)
    assert_means(
        layout, rule("minesweeper", clues=["r2c2", {"cells": "r1c1", "clue": 1}]), counts_mines, grids
    )


@pytest.mark.parametrize(("clue", "sums"), [([1, 3], [1, 3]), (3, [3]), ([], []), ([0, 2], [0, 2])])
def test_japanese_sums(clue, sums):
    def adds_up(solution):
        runs = groupby(solution.layout.cells[::-1], lambda cell: cell in solution.layers["shaded"])
        return [sum(solution.digits(list(run))) for is_shaded, run in runs if is_shaded] == sums

    layout = Layout(1, 4, digits=range(4))
    named = rule("japanese-sums", clues=[{"side": "right", "line": 1, "clue": clue}])
    assert_means(layout, named, adds_up, brute_force.all_grids(layout))


def regions_of(solution):
    numbers = {
        cell: solution.layers["region"][cell.row - 1][cell.column - 1] for cell in solution.layout.cells
    }
    return [{cell for cell in numbers if numbers[cell] == n} for n in set(numbers.values()) - {0}]


@pytest.mark.parametrize("keys", [{"clues": ["r1c1", {"cells": "r2c3", "clue": 1}]}, {"every_cell": True}])
def test_fillomino(keys):
    def is_fillomino(solution):
        regions = regions_of(solution)
        size = {cell: len(region) for region in regions for cell in region}
        if len(size) < 6 or any(
            len(a) == len(b) and len(pieces(a | b)) == 1 for a, b in combinations(regions, 2)
        ):
            return False
        if "every_cell" in keys:
            return size == solution.by_cell()
        return size[Cell(1, 1)] == solution[Cell(1, 1)] and size[Cell(2, 3)] == 1

    layout = Layout(2, 3, houses=False)
    rows = [((2, 3, 3), (2, 3, 1)), ((2, 2, 2), (2, 2, 2)), ((3, 3, 3), (2, 2, 1)), ((1, 3, 3), (1, 3, 1))]
    assert_means(layout, rule("fillomino", **keys), is_fillomino, [Solution(layout, grid) for grid in rows])


def test_fillomino_writes_out_only_the_sizes_that_a_region_can_have(monkeypatch):
    monkeypatch.setattr(limits, "LIST_ITEMS", 4 * len(Layout(6).edges()))
    layout = Layout(6, digits=range(1, 5), houses=False)
    assert check(Puzzle(layout, rules=[rule("fillomino", largest=4, every_cell=True)])).verdict == "multiple"


@pytest.mark.parametrize(
    ("clues", "cover", "distinct"),
    [
        (["r1c2", {"cells": "r2c1 r2c2", "clue": 5}], False, True),
        (["r1c2 r2c2"], True, False),
        (["r1c1 r1c2 r2c1 r2c2", "r1c3", "r2c3"], True, False),
    ],
)
def test_galaxies(clues, cover, distinct):
    named = rule("galaxies", clues=clues, cover=cover, distinct=distinct)

    def is_galaxy(region, dot, solution):
        row, column = (2 * sum(each) / len(each) for each in list(zip(*dot.cells, strict=True))[:2])
        turned = {(row - cell.row, column - cell.column) for cell in region}
        digits = solution.digits(sorted(region))
        if distinct and len(set(digits)) < len(digits):
            return False
        is_symmetric = turned == {(cell.row, cell.column) for cell in region}
        return is_symmetric and region.issuperset(dot.cells) and dot.clue in (None, sum(digits))

    def has_galaxies(solution):
        regions = regions_of(solution)
        if len(regions) != len(clues) or (cover and sum(map(len, regions)) < 6):
            return False
        return all(any(is_galaxy(region, dot, solution) for dot in named.clues) for region in regions)

    layout = Layout(2, 3, houses=False)
    rows = [((1, 2, 3), (2, 3, 1)), ((1, 2, 1), (3, 2, 2)), ((1, 2, 3), (1, 3, 1))]
    assert_means(layout, named, has_galaxies, [Solution(layout, grid) for grid in rows])


def file(rules, definitions=""):
    return load(f"size = 4\nrules = [{rules}]\n[definitions]\n{definitions}\n")


@pytest.mark.parametrize(
    ("kind", "clues", "again"),
    [("nurikabe", ["r1c1"], "r1c1"), ("galaxies", ["r1c1 r2c1", "r1c2 r2c2", "r1c3 r2c3"], "r2c1 r1c1")],
)
def test_a_clue_that_is_listed_twice_is_one_clue(kind, clues, again):
    once = count(Puzzle(Layout(2, 3), [rule(kind, clues=clues)])).count
    assert count(Puzzle(Layout(2, 3), [rule(kind, clues=[*clues, again])])).count == once > 0


def test_the_names_of_a_file_change_nothing():
    cage = '{ kind = "product-cage", clues = [{ cells = "r1c1 r1c2", clue = 12 }] }'
    assert count(file(cage, '"product(xs)" = "12"\ncells = "[r4c4]"\nclue = "1"')).count == 48


def test_it_can_share_the_clues_of_another_rule():
    cages = '{ kind = "killer", id = "cages", clues = [{ cells = "r1c1 r1c2 r1c3", total = 6 }] }'
    assert count(file(f'{cages}, {{ kind = "product-cage", clues = "cages" }}')).count == 72


def test_it_can_read_the_layer_of_another_rule():
    loop = '{ kind = "loop", through = "r1c2 r2c1", avoid = "r1c1" }'
    mines = '{ kind = "minesweeper", layer = "loop", clues = ["r1c1"] }'
    assert count(file(f"{loop}, {mines}")).count == 72  # The loop must pass r2c2 too, so r1c1 is 3.


def test_a_file_says_what_a_value_is_if_two_rules_would():
    both = '{ kind = "doublers" }, { kind = "negators" }, { kind = "odd", on = "values", cells = "r1c1" }'
    with pytest.raises(InputError, match=r"doublers and negators both define value\(c\)"):
        file(both)
    assert count(file(both, '"value(c)" = "2 * c"')).count == 0


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ('kind = "index-line"', "it has no clues"),
        ('kind = "product-cage", clues = ["r1c1 r1c2"]', "clue 1: 'clue' must be a number"),
        ('kind = "product-cage", clues = [{ cells = "r1c1 r1c1", clue = 4 }]', "listed twice"),
        ('kind = "product-cage", clues = [{ cells = "r1c1", total = 4 }]', "unknown key 'total'"),
        ('kind = "index-line", clues = [{ cells = "r1c1 r1c2", clue = 4 }]', "must be left out"),
        ('kind = "cave", clues = ["r1c1", "r2c2 r3c3"]', "clue 2: each clue is one cell"),
        ('kind = "cave", clues = [{ clue = 3 }]', "it has no cells"),
        ('kind = "cave", clues = ["r5c5"]', "r5c5"),
        ('kind = "magic-square", clues = ["r1c1-r1c4 r2c1-r2c4 r3c1"]', "nine cells of a 3x3"),
        ('kind = "galaxies", clues = ["r1c1 r2c2"]', "a dot touches"),
        ('kind = "minesweeper", layer = "snake"', "unknown shading, loop or path 'snake'"),
        ('kind = "minesweeper", layer = "snake", shaded = "r1c1"', "shaded: give this key"),
        ('kind = "split-pea", on = "values", clues = ["r1c1-r1c4"]', "split-pea cannot read values"),
    ],
)
def test_mistakes(entry, complaint):
    with pytest.raises(InputError, match=complaint):
        file(f"{{ {entry} }}")


def test_each_clue_is_one_to_the_workbench():
    rules = '{ kind = "product-cage", clues = [{ cells = "r1c1", clue = 1 }, { cells = "r2c2", clue = 1 }] }'
    found = redundant(load(f"size = 2\nrules = [{rules}]"))
    assert "the product-cage clue at r2c2 (clue 1)" in str(found.to_json())


def test_another_process_can_take_each_kind():
    puzzles = [Puzzle(k.examples[0].layout, [k(**k.examples[0].fields)]) for k in named_kinds().values()]
    program = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer)))"
    done = subprocess.run(
        [sys.executable, "-c", program], input=pickle.dumps(puzzles), capture_output=True, cwd=ROOT
    )
    assert done.stdout.strip() == b"16"


def test_a_puzzle_of_other_kinds_does_not_read_the_file():
    program = (
        "import encoders; from encoders.rules.expressions.named_kinds import named_kinds; "
        "encoders.check('examples/tile-mover-4x4.toml'); print(named_kinds.cache_info().misses)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"0"


@pytest.mark.parametrize("kind", named_kinds())
def test_a_link_tells_it_in_words(kind):
    named = named_kinds()[kind]
    puzzle = Puzzle(Layout(9), [named(**named.examples[0].fields)], solution={"r1c1": 1})
    link = convert(puzzle, "fpuzzles").text
    assert load(link).rules == puzzle.rules
    from_link = load(as_shown(link))
    assert not from_link.rules
    assert kind in str(from_link.ignored)
    assert puzzle.rules[0].prose(puzzle.layout).splitlines()[-1] in from_link.rules_text


@pytest.mark.parametrize("name", ["yin-yang", "loop", "doublers"])
def test_a_layered_example_forces_its_layer(name):
    puzzle = load(EXAMPLES / f"{name}-6x6.toml")
    assert len(puzzle.aspects()) == 1
    assert check(puzzle, over=puzzle.aspects()).verdict == "unique"
