"""Loops and paths: known counts, random rules against brute force, and the literals that expressions read."""

import json
from random import Random

import pytest

from encoders import (
    Cell,
    Example,
    InputError,
    Layout,
    Puzzle,
    audit,
    candidates,
    check,
    count,
    draw,
    load,
    prove,
    redundant,
    rule,
    solve,
    verify,
    why,
)
from encoders.engine.query import Query
from encoders.formats.native.solution_file import from_table
from encoders.model.cell import parse_cells
from encoders.model.layout import KING
from encoders.render.terminal.grid import TextGrid
from encoders.rules.in_force import is_solution
from encoders.rules.registry import kinds
from tests.support import BACKENDS


def blank(height, width, **more):
    return Layout(height, width, digits=range(1, 2), houses=False, **more)


def on_blank(shape, kind, **fields):
    return Puzzle(blank(*shape), [rule(kind, **fields)])


@pytest.mark.parametrize(
    ("shape", "kind", "fields", "expected"),
    [
        ((4, 4), "loop", {}, 213),  # The cycles of the 4x4 grid graph.
        ((4, 4), "path", {"start": "r1c1", "end": "r4c4"}, 184),  # Its corner-to-corner walks.
        ((4, 4), "loop", {"through": blank(4, 4).cells}, 6),  # Its Hamiltonian cycles.
        ((2, 2), "loop", {"start": "r1c1 r2c2"}, 1),
        ((2, 2), "loop", {"moves": "king"}, 5),  # Four triangles and the square, but no bow tie.
        ((2, 2), "loop", {"moves": "king", "jumps": ["r1c1 r2c2"]}, 7),  # A jump crosses nothing.
        ((2, 2), "loop", {"moves": "king", "posts": ["r1c2 r2c1"]}, 1),
        ((2, 2), "loop", {"moves": "king", "walls": ["r2c1 r1c2"]}, 3),
        ((2, 2), "loop", {"moves": "king", "walls": ["r1c1 r1c2"]}, 0),
        ((2, 2), "loop", {"walls": ["r1c1 r1c2"], "jumps": ["r1c2 r1c1"]}, 1),
        ((1, 2), "loop", {"jumps": ["r1c1 r1c2", "r1c2 r1c1"]}, 0),
        ((1, 3), "loop", {"jumps": ["r1c1 r1c3"]}, 1),
        ((1, 2), "path", {"jumps": ["r1c1 r1c2"]}, 1),
        ((1, 1), "path", {}, 0),
        ((1, 4), "path", {}, 6),  # One for each two ends. Two paths side by side are not one path.
        ((1, 4), "path", {"start": "r1c1 r1c2", "end": ["r1c2", "r1c4"]}, 3),
        ((3, 3), "loop", {"touch": "never"}, 5),  # Four squares and the rim.
        ((1, 5), "paths", {"count": 2}, 5),
        ((1, 5), "paths", {"count": 2, "touch": "diagonally"}, 1),
        ((2, 2), "paths", {"ends": ["r1c1 r2c2", "r1c2 r2c1"], "moves": "king"}, 0),
        ((2, 2), "paths", {"ends": ["r1c1 r1c2", "r2c2 r2c1"], "start": "r1c2 r2c1"}, 1),
    ],
)
def test_known_numbers_of_routes(shape, kind, fields, expected):
    assert count(on_blank(shape, kind, **fields), over=kind).count == expected


def test_a_loop_with_a_start_begins_there():
    [loop] = solve(on_blank((2, 2), "loop", start="r2c2")).solution.layers["loop"]
    assert str(loop[0]) == "r2c2"


def random_fields(random, kind, layout):
    cells = layout.cells
    neighbours = [(cell, near) for cell in cells for near in layout.neighbours(cell, KING)]
    fields = {
        "moves": random.choice(["orthogonal", "king", "king"]),
        "touch": random.choice(["allowed", "allowed", "diagonally", "never"]),
        "through": random.sample(cells, random.randint(0, 1)),
        "avoid": random.sample(cells, random.randint(0, 1)),
        "walls": random.sample(neighbours, random.randint(0, 2)),
        "posts": random.sample(layout.squares(), random.randint(0, 1)),
        "jumps": [random.sample(cells, 2) for _ in range(random.randint(0, 2))],
        "start": random.sample(cells, random.choice([0, 0, 3])),
    }
    if kind != "loop":
        fields["end"] = random.sample(cells, random.choice([0, 0, 3]))
    if kind == "paths":
        a, b, c, d = random.sample(cells, 4)
        fields |= random.choice([{"count": 1}, {"count": 2}, {"ends": [(a, b)]}, {"ends": [(a, b), (c, d)]}])
    return fields


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["loop", "path", "paths"])
def test_random_settings_pass_the_audit(monkeypatch, kind):
    random = Random(kind)
    layouts = [blank(2, 3), blank(3, 2)] * 6
    examples = [Example(layout, **random_fields(random, kind, layout)) for layout in layouts]
    monkeypatch.setattr(kinds()[kind], "examples", examples)
    assert audit(kind).verdict == "passed"


def joined_groups(cells, steps):
    groups = {cell: {cell} for cell in cells}
    for one, other in steps:
        merged = groups[one] | groups[other]
        groups |= dict.fromkeys(merged, merged)
    return groups


@pytest.mark.parametrize("options", BACKENDS.values(), ids=list(BACKENDS))
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("loop", {"start": "r1c2 r2c3", "moves": "king"}),
        ("path", {"jumps": ["r1c1 r2c3"]}),
        ("paths", {"count": 2}),
    ],
)
def test_positions_segments_and_pieces_are_exact(kind, fields, options):
    layout = blank(2, 3)
    layout = Layout(2, 3, digits=range(1, 5), houses=False, boxes=[layout.squares()[0], layout.columns[2]])
    puzzle = Puzzle(layout, [rule(kind, **fields)])
    [layer], grid, box = puzzle.layers, solve(puzzle).solution, layout.box_numbers
    values = [
        each for each in layer.possible_values(grid) if is_solution(puzzle, grid.with_layer(kind, each))
    ]
    with Query.begin(puzzle, options).oracle() as oracle:
        route, encoder = oracle.board.layer(kind), oracle.compiled.encoder
        for value in Random(0).sample(values, 8):
            position = {cell: number for each in value for number, cell in enumerate(each, 1)}
            facts = [encoder.equals(route.positions[cell], position.get(cell, 0)) for cell in layout.cells]
            steps = [step for each in value for step in layer.steps_of(each)]
            in_a_box = [(a, b) for a, b in steps if box[a] == box[b]]
            for pieces, links in ((route.pieces, steps), (route.segments, in_a_box)):
                groups = joined_groups(position, links)
                for a in layout.cells:
                    facts += [
                        pieces.same(a, b) if b in groups.get(a, ()) else -pieces.same(a, b)
                        for b in layout.cells
                    ]
            all_are_right = encoder.all_of(facts)
            assert oracle.admits([*layer.literals(route, value), all_are_right])
            assert not oracle.admits([*layer.literals(route, value), -all_are_right])


def test_a_route_inside_any_of_binds_only_if_it_is_chosen():
    layout = Layout(1, 2, houses=False)
    one = rule("givens", digits={"r1c1": 1})
    assert count(Puzzle(layout, [rule("any-of", rules=[rule("loop"), one])])).count == 2
    either = Puzzle(layout, [rule("any-of", rules=[rule("all-of", rules=[rule("path")]), one])])
    assert (count(either).count, count(either, over="path").count) == (4, 6)


def test_check_says_when_only_the_digits_are_forced():
    assert check(on_blank((2, 2), "loop")).warnings == ()
    [warning] = check(on_blank((2, 3), "loop", name="Ring")).warnings
    assert 'the layer "Ring" is not' in warning
    assert check(on_blank((2, 3), "loop", name="Ring"), over="ring").verdict == "multiple"


def test_why_names_the_clues_that_shut_a_route_in():
    puzzle = on_blank((2, 4), "loop", through="r1c1", walls=["r1c1 r1c2"], avoid="r2c4")
    assert [clue.name for clue in why(puzzle).clash] == [
        "the visit of the loop to r1c1",
        "the wall of the loop at r1c1 r1c2",
    ]


def test_redundant_finds_a_wall_that_the_digits_do_not_need():
    puzzle = load("""
        size = [2, 3]
        digits = "1-2"
        houses = false
        [[rules]]
        kind = "loop"
        walls = ["r1c1 r1c2", "r1c1 r2c2"]
        [[rules]]
        kind = "custom"
        require = "all(loop(c) == (c == 2) for c in grid)"
    """)
    assert [clue.name for clue in redundant(puzzle).needless] == ["the wall of the loop at r1c1 r2c2"]


def test_candidates_tells_what_is_forced():
    result = candidates(on_blank((2, 4), "loop", through="r1c1", avoid="r1c4"))
    assert result.lines()[:3] == [
        "Always on loop: r1c1 r1c2 r2c1 r2c2",
        "Never on loop: r1c4 r2c4",
        "Always joined by loop: r1c2-r1c1-r2c1-r2c2",
    ]
    options = json.loads(json.dumps(result.to_json()))["layers"]["loop"]
    assert (options["r1c1 r1c2"], options["r1c3"]) == (["on"], ["on", "off"])


def stored(routes, kind="loop", **fields):
    return from_table({"grid": [[1, 1, 1]] * 2, kind: routes}, on_blank((2, 3), kind, **fields))


@pytest.mark.parametrize(
    ("routes", "complaint"),
    [
        ([], "expected one loop, found 0"),
        ([[]], "no cells"),
        (["r1c1 r1c2"], "3 cells or more"),
        (["r1c1 r1c2 r2c2", "r1c3 r2c3 r2c2"], "found 2"),
        (["r1c1 r1c2 r1c3"], "no step from r1c3 to r1c1"),
        (["r1c1 r2c2 r1c2 r2c1"], "crosses"),
        (["r1c1 r1c2 r2c2 r1c2"], "r1c2 is visited twice"),
        (["r2c1 r2c2 r3c1"], "r3c1 is off"),
        (["r1c1 r1c2 x_r2c1"], "x_r2c1 is off"),
        (7, "expected a list"),
    ],
)
def test_a_stored_route_of_the_wrong_form_is_refused(routes, complaint):
    with pytest.raises(InputError, match=f"loop: .*{complaint}"):
        stored(routes, moves="king")


def test_stored_routes_are_put_in_order():
    assert stored(["r2c2 r2c1 r1c1 r1c2"]).layers["loop"] == (parse_cells("r1c1 r1c2 r2c2 r2c1"),)
    assert stored(["r2c2 r2c1 r1c1 r1c2"], start="r2c2").layers["loop"][0][0] == Cell(2, 2)
    assert stored(["r2c1 r2c2", "r1c2 r1c1"], "paths", count=2).layers["paths"][0] == parse_cells("r1c2 r1c1")


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ('kind = "loop", end = "r1c1"', "'end'"),
        ('kind = "loop", name = "my loop"', "name: an expression cannot use"),
        ('kind = "loop", walls = ["r1c1 r1c3"]', "walls: .* two neighbours"),
        ('kind = "loop", jumps = ["r1c1 r1c1"]', "jumps: .* another cell"),
        ('kind = "loop", posts = ["r1c1 r1c2"]', "posts: .* no corner"),
        ('kind = "loop", posts = ["r1c1 r3c3"]', "posts: .* no corner"),
        ('kind = "loop", posts = [[]]', "posts: .* no corner"),
        ('kind = "path", start = "r5c1"', "r5c1 is off"),
        ('kind = "path", start = "r1c1", end = "r1c1"', "cannot end where it starts"),
        ('kind = "paths"', "either ends"),
        ('kind = "paths", count = 1, ends = ["r1c1 r1c2"]', "either ends"),
        ('kind = "paths", count = 0', "at least 1 path"),
        ('kind = "paths", ends = ["r1c1 r1c2", "r1c2 r2c2"]', "r1c2 is listed twice"),
    ],
)
def test_a_mistake_is_named(entry, complaint):
    with pytest.raises(InputError, match=complaint):
        load(f"size = 4\nrules = [{{ {entry} }}]")


def test_the_text_grid_shows_a_path_with_its_walls():
    puzzle = on_blank(
        (2, 3), "path", moves="king", start="r1c1", end="r2c3", walls=["r1c1 r2c1"], avoid="r1c3 r2c1 r2c2"
    )
    picture = TextGrid(puzzle)
    assert picture.draw(solve(puzzle).solution) == [
        "┌──────────────┐",
        "│ 1S ━ 1    1× │",  # noqa: RUF001
        "│════     ╲    │",
        "│ 1×   1×   1E │",  # noqa: RUF001
        "└──────────────┘",
    ]
    assert "║ wall for the path" in picture.legend


def test_several_routes_are_told_apart():
    puzzle = on_blank((2, 2), "paths", ends=["r1c1 r2c1", "r1c2 r2c2"])
    assert TextGrid(puzzle).draw(solve(puzzle).solution)[1:3] == ["│ 1aP¹   1bP² │", "│ ┃      ┃    │"]
    picture = draw(puzzle, solution=True).content.decode()
    assert "#FFA630" in picture
    assert "#3CC4BC" in picture
    assert "#FFA630" not in draw(puzzle).content.decode()


def test_a_certificate_holds_the_route_and_a_changed_one_is_rejected(tmp_path):
    folder = tmp_path / "certificate"
    prove(on_blank((2, 3), "path", start="r1c1", end="r1c3", walls=["r1c2 r1c3"], avoid="r2c1"), folder)
    assert verify(folder).verdict == "verified"
    file = folder / "solution.json"
    solution = json.loads(file.read_text())
    assert solution["path"] == [["r1c1", "r1c2", "r2c2", "r2c3", "r1c3"]]
    file.write_text(json.dumps(solution | {"path": [["r1c1", "r1c2", "r1c3"]]}))
    assert verify(folder).verdict == "rejected"
