"""What expressions mean, worked out from the language's description on one solved puzzle.

    1 2 | 3 4      shaded   # # . .     region   1 1 2 0     loop   r1c1 r1c2 r1c3 r2c3 r2c2 r2c1
    3 4 | 1 2               # . . #              1 0 2 0     path   r4c4 r3c3 r2c2 r2c1, a jump to r4c1
    ---------               . . . #              0 0 0 0     paths  r1c2 r1c1, and r3c1 r3c2 r3c3
    2 1 | 4 3               . # . .              3 3 3 0     ring   r2c3 r3c3 r3c2 r2c2, with a start
    4 3 | 2 1      x1 = 3

Each table pairs an expression with its value. U stands for the undefined value.
"""

from encoders.language.parsing import parse_definition
from encoders.language.scope import ListedClue, Scope
from encoders.model.cell import Cell
from encoders.model.layers.numbers import Numbers
from encoders.model.layers.partition import Partition
from encoders.model.layers.route import Route
from encoders.model.layers.shading import Shading
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from tests.fuzz.settings import Setting


def cells(text):
    return tuple(map(Cell.parse, text.split()))


LAYOUT = Layout(4, extra={"x": (1, 1)})
_DIGITS = dict(zip(LAYOUT.all_cells, map(int, "12343412214343213"), strict=True))

_LAYERS = [
    (Shading("shaded"), cells("r1c1 r1c2 r2c1 r2c4 r3c4 r4c2")),
    (Partition("region", cover=False), ((1, 1, 2, 0), (1, 0, 2, 0), (0, 0, 0, 0), (3, 3, 3, 0))),
    (Route("loop", is_closed=True), (cells("r1c1 r1c2 r1c3 r2c3 r2c2 r2c1"),)),
    (Route("ring", is_closed=True, has_start=True), (cells("r2c3 r3c3 r3c2 r2c2"),)),
    (
        Route("path", has_diagonals=True, jumps=frozenset([cells("r2c1 r4c1")])),
        (cells("r4c4 r3c3 r2c2 r2c1 r4c1"),),
    ),
    (Route("paths", is_single=False), (cells("r1c2 r1c1"), cells("r3c1 r3c2 r3c3"))),
    (Route("absent", is_optional=True), ()),
    (Numbers("n", range(-3, 4)), -2),
    (Numbers("three", range(9), count=3), (5, 0, 5)),
    (Numbers("height", range(16), per="cell"), tuple(tuple(range(row, row + 4)) for row in (0, 4, 8, 12))),
    (Numbers("weight", range(24), per="edge"), tuple(range(24))),
]
_DEFINITIONS = {
    "U": "at(0, 0)",
    "twice(x)": "2 * x",
    "first(xs)": "xs[0]",
    "marked(layer, c)": "layer(c)",
    "size(layer)": "len(layer.cells)",
    "clue_of(xs)": "xs.clue",
    "nothing()": "[]",
}
_MARKS = {
    "cages": (
        ListedClue(cells("r2c1 r1c1"), 4),
        ListedClue(cells("r2c1 r1c1"), (1, 3)),
        ListedClue(cells("r1c2")),
    ),
}

SOLUTION = Solution.of(LAYOUT, _DIGITS, **{layer.name: value for layer, value in _LAYERS})
SCOPE = Scope(
    LAYOUT,
    {each.name: each for each in (parse_definition(*entry) for entry in _DEFINITIONS.items())},
    {layer.name: layer for layer, _ in _LAYERS},
    _MARKS,
)
BINDINGS = {"cells": cells("r1c2 r1c3"), "cell": Cell(1, 2), "clue": 5, "arms": (cells("r4c4"), ())}
SETTING = Setting(Puzzle(LAYOUT), list(SCOPE.layers.values()), SCOPE, BINDINGS, [SOLUTION])

TRUE = [
    *("prime(2)", "prime(r1c3)", "prime(number(cells))", "prime(r1c4 * r1c4 + 1)", "prime(7919)"),
    *(
        "holding(r1c2, cages) == [2]",
        "holding(r1c1, cages.clues).clue == 4",
        "holding(r2c3, rows) == rows[1]",
    ),
    *("holding(at(1, r1c1), cages).clue == 4", "len(holding(r3c4, shaded.areas)) == 2"),
    *("r1c1 == r2c3", "r1c1 is r1c1", "r1c1 is not r2c3", "r1c1 in [r2c3]", "2 not in [1, 3]", "r1c1", "-1"),
    *("1 < r1c2 <= 2 != 3", "3 > 2 >= 2", "inside(r1c2, cells)", "inside(x1, [x1])", "x1 is x1", "not U"),
    *("[1, 2] == [r1c1, r1c2]", "[1] != [1, 1]", "(1, 2) == [1, 2]", "[3, 4] in pairs(rows[0])"),
    *("[0, [1]] == [0, [1]]", "all([])", "any([U, 1])", "1 or [1] < 2", "not (0 and [1] < 2)"),
    *("not 2 < 1 < [1]", "1 if 1 else [1] < 2", "sum(cells) == clue", "shaded(U) == 0"),
    *("distinct(rows)", "distinct([])", "alike([r1c1, r2c3, True])", "alike([])", "alike([[1], [r1c1]])"),
    *("increasing(rows[0])", "increasing([])", "renban([3, 1, 2])", "renban([])", "renban([0, -1])"),
    *("palindrome([1, 2, r1c1])", "palindrome([[1, 2], [1, 2]])", "whisper([1, 4, 1], 3)", "whisper([], 9)"),
    *("entropic([1, 3, 4, 1, 2])", "entropic([-7, 2, 99])", "modular([1, 2, 3, 4, -1])", "nabner([5, 1, 3])"),
    *("region_sum([r1c1, r1c2, r1c3])", "region_sum([])", "connected([r1c1, r1c2, r1c1, r2c2])"),
    *("rectangle(boxes[1] + boxes[1])", "rectangle([r2c2])", "symmetric([r1c1, r1c2, r2c2, r2c3])"),
    *("symmetric([r1c1, r4c3])", "congruent([r1c1, r2c1, r3c1, r3c2], [r1c4, r2c4, r3c4, r3c3])"),
    *("congruent(rows[0], columns[2])", "shaded(r1c1)", "marked(shaded, r2c4)", "marked(loop, r1c3)"),
    *("region.same(r1c2, r2c1)", "region.same(r1c1, r1c1)", "region.has(r4c1)", "loop.goes(r2c1, r1c1)"),
    *("loop.joins(r1c1, r2c1)", "loop.turns(r1c1)", "path.turns(r2c2)", "path.turns(r2c1)"),
    *("ring.starts(r2c3)", "ring.turns(r2c3)", "path.starts(r4c4)", "path.ends(r4c1)", "paths.ends(r1c1)"),
]

FALSE = [
    *("prime(r1c1)", "prime(0)", "prime(-r1c2)", "prime(r1c4)", "prime(r1c3 * r1c3)", "prime(U)"),
    *("r1c1 is r2c3", "inside(r2c3, [r1c1])", "0", "U", "U == U", "U != 1", "U < 1", "U is U", "1 > 2 < 3"),
    *("U is not r1c1", "1 in [1, U]", "2 not in [1, U]", "U not in []", "1 not in U", "[1, U] != [2]"),
    *("[[U]] != []", "all([1, U])", "all(U)", "any(U)", "any([])", "inside(r1c1, [r1c1, U])"),
    *("distinct([r1c1, r2c3])", "distinct([U])", "distinct(U)", "alike([U])", "alike([[1], [1, 1]])"),
    *("increasing([1, 1])", "increasing([U])", "renban([1, 2, 2])", "renban([1, 3])", "palindrome([1, 2])"),
    *("palindrome([U])", "whisper([1, 4, 2], 3)", "whisper([], U)"),
    *("entropic([2, 1, 3])", "entropic([0, 1])"),
    *("entropic([4, 9])", "modular([1, 2, 4])", "nabner([1, 3, 4])", "nabner([1, 1])", "region_sum(rows[0])"),
    *("region_sum([x1])", "connected([])", "connected([r1c1, r2c2])", "connected([x1])", "rectangle([])"),
    *("rectangle([r1c1, r1c3])", "symmetric([])", "symmetric([r1c1, r1c2, r2c1])", "congruent([], [])"),
    *("congruent(rows[0], boxes[0])", "shaded(r2c2)", "shaded(x1)", "region.same(r3c1, r3c1)"),
    *("region.same(r1c2, r1c3)", "region.has(r2c2)", "region.has(U)", "loop(r4c4)", "loop.goes(r1c1, r2c1)"),
    *("loop.joins(r1c2, r2c2)", "loop.joins(U, r1c1)", "loop.turns(r1c2)", "loop.turns(r4c4)"),
    *("path.turns(r3c3)", "path.turns(r4c4)", "path.turns(r4c1)", "loop.starts(r1c1)", "loop.ends(r2c1)"),
    *("ring.ends(r2c2)", "path.ends(r4c4)", "path.starts(r4c1)", "absent(r1c1)"),
]

UNDEFINED = [
    *("holding(r4c4, cages)", "holding(U, rows)", "holding(r1c1, U)", "holding(r2c2, shaded.areas)"),
    *("at(5, 1)", "at(-1, 1)", "at(U, 1)", "1 // 0", "1 % 0", "2 ** -1", "0 * U", "-U", "abs(U)", "U.row"),
    *("min([])", "max([])", "max(1, U)", "rows[4]", "rows[-5]", "rows[U]", "U[0]", "grid[U:]", "grid[:U]"),
    *("[1] + U", "U + [1]", "len(U)", "leading(U)", "sum([1, U])", "product([0, U])", "set([U])"),
    *("sorted([U])", "number([U])", "range(U)", "reversed(U)", "zip([], U)", "enumerate([], U)", "pairs(U)"),
    *("shaded.cells[r1c1 * 2 ** 70]", "between(rows[0], 1, 5)", "between([1, 2, U], 1, 2)"),
    *("windows(U, 1)", "combinations(U, 0)", "runs([], U)", "stretches([r1c1, U])", "stretches([x1])"),
    *("[1, U].count(1)", "[1].index(2)", "[].count(U)", "U.count(1)", "row(U)", "box(x1)", "x1.row"),
    *("rays(U)", "neighbours(x1)", "shaded.area(U)", "region(x1)", "path.position(U)", "loop.segment(U)"),
    *("height(x1)", "weight(r1c1, r2c2)", "weight(r1c1, r1c1)", "cages.clues[2].clue", "U if 1 else 2"),
]

NUMBERS = {
    "r1c2 + r1c3 * r1c4": 14,
    "-7 // 2": -4,
    "-7 % 3": 2,
    "7 % -3": -2,
    "0 ** 0": 1,
    "(-r1c2) ** 3": -8,
    "(-1) ** 10**50": 1,
    "+r1c3": 3,
    "True + True": 2,
    "2 and 3": 1,
    "0 or 3": 1,
    "1 if U else 2": 2,
    "abs(r1c1 - 4)": 3,
    "min(r1c2, 3)": 2,
    "max(grid)": 4,
    "len([U, U])": 2,
    "[U, 7][1]": 7,
    "x1 + 0": 3,
    "sum([])": 0,
    "product([])": 1,
    "product(rows[0])": 24,
    "number(rows[1])": 3412,
    "number([])": 0,
    "number([1, 12, -1])": 219,
    "leading([1, 2, U, 1])": 2,
    "leading([1, 1])": 2,
    "grid.count(r1c1)": 4,
    "rows[1].index(1)": 2,
    "rows.index([2, 1, 4, 3])": 2,
    "r2c3.row": 2,
    "r2c3.column": 3,
    "r3c1.box": 3,
    "sum(rows[0][:r1c3])": 6,
    "len(squares)": 9,
    "len(edges)": 24,
    "twice(cell)": 4,
    "size(shaded)": 6,
    "first([r1c1]).row + first([r2c3]).row": 3,
    "n": -2,
    "three[2]": 5,
    "three.count(5)": 2,
    "height(r2c3)": 6,
    "weight(r1c1, r2c1)": 1,
    "weight(r1c3, r1c2)": 2,
    "path.position(r2c2)": 3,
    "path.position(r1c1)": 0,
    "ring.position(r2c2)": 4,
    "paths.position(r3c2)": 2,
    "cages.clues[0].clue": 4,
    "clue_of(cages.clues[0]) + len(clue_of(cages.clues[1]))": 6,
    "sum(cell for cell in [7]) + cell": 9,
}

LISTS = {
    "digits": "[1, 2, 3, 4]",
    "grid[3:5]": "[r1c4, r2c1]",
    "columns[1][::-2]": "[r4c2, r2c2]",
    "boxes[1][-3:9]": "[r1c4, r2c3, r2c4]",
    "squares[1]": "[r1c2, r1c3, r2c2, r2c3]",
    "edges[:3]": "[[r1c1, r1c2], [r1c1, r2c1], [r1c2, r1c3]]",
    "cells + arms[0] + arms[1] + nothing()": "[r1c2, r1c3, r4c4]",
    "[range(3), range(1, r1c3), range(5, 0, -2), range(-1)]": "[[0, 1, 2], [1, 2], [5, 3, 1], []]",
    "enumerate(cells) + enumerate([U], 5)": "[[0, r1c2], [1, r1c3], [5, U]]",
    "reversed([U, r1c1])": "[r1c1, U]",
    "zip(cells, digits)": "[[r1c2, 1], [r1c3, 2]]",
    "[sorted([r1c3, 1, 3]), set([r1c3, 1, 3]), [min([r1c3])]]": "[[1, 3, 3], [1, 3], [3]]",
    "pairs([1, U, 3]) + pairs([1])": "[[1, U], [U, 3]]",
    "windows(digits, 3) + windows(digits, 5)": "[[1, 2, 3], [2, 3, 4]]",
    "combinations([1, 2, 3], 2) + combinations([], 0) + combinations([1], 2)": "[[1, 2], [1, 3], [2, 3], []]",
    "runs(rows[0], [1, 2, U, 1])": "[[r1c1, r1c2], [r1c4]]",
    "between(rows[0], 4, 1) + between(rows[0], 2, 2)": "[r1c2, r1c3]",
    "between([1, 5, 1, 2, 6, 2], 1, 2)": "[5, 1]",
    "pieces(rows[0], [0, 1, U]) + pieces([], [])": "[[r1c1, r1c2], [r1c3, r1c4]]",
    "pieces([r1c1, r1c2, r2c2, r2c1, r1c1], [1, 0, 1, 0])": "[[r1c2, r2c2], [r2c1, r1c1]]",
    "pieces([r1c1, r1c2, r2c2, r2c1, r1c1], [1, 0, 0, 1])": "[[r1c1], [r1c2, r2c2, r2c1]]",
    "pieces([r1c1, r1c2, r2c2, r1c1], [0, 0, 0])": "[[r1c1, r1c2, r2c2]]",
    "[0 + crosses(r1c1, c, squares) for c in [r2c2, r1c2, U]]": "[1, 0, 0]",
    "[0 + crosses(r1c1, c, edges) for c in [r2c2, r1c2, r1c3]]": "[0, 1, 0]",
    "stretches([r1c2, r1c3, r2c3, r2c2])": "[[r1c2], [r1c3, r2c3], [r2c2]]",
    "[a * b for a in digits if a > 2 for b in range(a) if b % 2]": "[3, 4, 12]",
    "[[b, a, c] for a, (b, c) in [[1, [2, 3]], [4, U], U]]": "[[2, 1, 3], [U, 4, U], [U, U, U]]",
    "[1 for c in row(U)]": "[]",
    "[row(r2c3), column(r2c3), box(r2c3)]": "[rows[1], columns[2], boxes[1]]",
    "neighbours(r2c2)": "[r1c2, r2c1, r2c3, r3c2]",
    "around(r1c2)": "[r1c1, r1c3, r2c1, r2c2, r2c3]",
    "knights(r2c2)": "[r1c4, r3c4, r4c1, r4c3]",
    "ray(r4c1, -1, 1) + ray(r1c1, 1, 2)": "[r3c2, r2c3, r1c4, r2c3]",
    "rays(r1c3)": "[[], [r1c2, r1c1], [r1c4], [r2c3, r3c3, r4c3]]",
    "[at(r1c3, r1c2)]": "[r3c2]",
    "cages.clues[r1c1]": "[r2c1, r1c1]",
    "cages.cells": "[r1c1, r1c2, r2c1]",
    "cages.clues[0] + cages.clues[1].clue": "[r2c1, r1c1, 1, 3]",
    "shaded.cells": "[r1c1, r1c2, r2c1, r2c4, r3c4, r4c2]",
    "shaded.area(r2c1)": "[r1c1, r1c2, r2c1]",
    "shaded.area(r4c4)": "[r1c3, r1c4, r2c2, r2c3, r3c1, r3c2, r3c3, r4c1, r4c3, r4c4]",
    "shaded.areas": "[[r1c1, r1c2, r2c1], [r2c4, r3c4], [r4c2]]",
    "[region(r2c3), region(r2c2)]": "[[r1c3, r2c3], []]",
    "region.all": "[[r1c1, r1c2, r2c1], [r1c3, r2c3], [r4c1, r4c2, r4c3]]",
    "path.cells": "[r2c1, r2c2, r3c3, r4c1, r4c4]",
    "path.order": "[r4c4, r3c3, r2c2, r2c1, r4c1]",
    "ring.order": "[r2c3, r3c3, r3c2, r2c2]",
    "ring.steps": "[[r2c2, r2c3], [r2c3, r3c3], [r3c2, r2c2], [r3c3, r3c2]]",
    "path.triples": "[[r2c2, r2c1, r4c1], [r3c3, r2c2, r2c1], [r4c4, r3c3, r2c2]]",
    "loop.triples[3]": "[r2c1, r1c1, r1c2]",
    "[loop.segment(r1c2), loop.segment(r4c4)]": "[[r1c1, r1c2, r2c1, r2c2], []]",
    "path.segments": "[[r2c1, r2c2], [r3c3, r4c4], [r4c1]]",
    "paths.all": "[[r1c1, r1c2], [r3c1, r3c2, r3c3]]",
    "[absent.cells, absent.order, absent.all, absent.steps]": "[[], [], [], []]",
}

MISTAKES = [
    ("1 and rows[0]", "neither true nor false", "rows[0]"),
    ("rows[0] == 10", "a list cannot be compared with a number", "rows[0] == 10"),
    ("1 in rows", "a list cannot be compared with a number", "1 in rows"),
    ("cells < cells", "needs a number, but gets a list", "cells < cells"),
    ("len(cells * 2) > 0", "needs a number, but gets a list", "cells * 2"),
    ("len(cells + 2) > 0", "needs a list, but gets a number", "cells + 2"),
    ("sum(rows) > 0", "needs a number, but gets a list", "sum(rows)"),
    ("min(cell) > 0", "needs a list, but gets a cell", "min(cell)"),
    ("cell[0] > 0", "needs a list, but gets a cell", "cell[0]"),
    ("cell is 2", "needs a cell, but gets a number", "cell is 2"),
    ("inside(cell, digits)", "needs a cell", "inside(cell, digits)"),
    ("max(cells).row > 0", "a number has no .row", "max(cells).row"),
    ("cells.row > 0", "this is a list", "cells.row"),
    ("cages.clues[0][:].clue > 0", "only an item of ID.clues", "cages.clues[0][:].clue"),
    ("all(1 for c in cell)", "needs a list", "cell"),
    ("all(1 for a, b in rows)", "2 names here, for a list of 4", "a, b"),
    ("all(1 for a, b in grid)", "needs a list", "a, b"),
    ("all(row(cell) for row in rows)", "it is not the function row", "row(cell)"),
    ("all(layer(cell, cell) for layer in [loop])", "takes 1 argument", "layer(cell, cell)"),
    ("shaded", "gets a layer", "shaded"),
    ("size(region) > 0", "in the definition of size(layer)", "layer.cells"),
    ("all(windows(grid, 0))", "at least 1", "windows(grid, 0)"),
    ("all(combinations(grid, -1))", "fewer than 0", "combinations(grid, -1)"),
    ("all(grid[::0])", "cannot be 0", "grid[::0]"),
    ("all(range(1, 2, 0))", "cannot be 0", "range(1, 2, 0)"),
    ("all(ray(cell, 0, 0))", "needs a direction", "ray(cell, 0, 0)"),
    ("all(runs(grid, [1]))", "one truth for each item", "runs(grid, [1])"),
    ("loop.position(cell)", "only if it has a start", "loop.position(cell)"),
    ("all(loop.order)", "only if it has a start", "loop.order"),
    ("all(paths.order)", "no one order", "paths.order"),
]
