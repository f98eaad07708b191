"""Solving paths. Only wrong marks are ever tried, so a false reason would still end in the right grid."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from pysat.solvers import Glucose42

from encoders import Cell, Layout, Puzzle, check, generate, hint, load, rule, solve, steps
from encoders.analysis.steps.walk import Walk, only_solution
from encoders.analysis.workbench.hints import _next_digit
from encoders.core.terms import TRUE
from encoders.engine.query import Query
from encoders.model.fog import Fog
from encoders.rules.registry import kinds
from tests.support import EXAMPLES, sweep

HARD = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
PATHS = {
    "easy classic": lambda: load(EXAMPLES / "classic.txt"),
    "hard classic": lambda: load(HARD),
    **{
        name: lambda name=name: load(EXAMPLES / f"{name}.toml")
        for name in ("tile-mover-4x4", "box-path-9x9", "yin-yang-6x6", "loop-6x6", "doublers-6x6")
    },
    **{
        kind: cache(lambda kind=kind: generate([kind], size=6, seed=1).puzzle)
        for kind in ("killer", "thermo", "arrow", "kropki", "renban", "tile-mover")
    },
}


def walk_of(puzzle):
    query = Query.begin(puzzle, {})
    return Walk(query, only_solution(query))


def follows(cut, units, open_marks, supposed, known=()):
    """In a fresh solver: whether the units, the links and the marks that are left rule a literal out."""
    marks = cut.marks
    clauses = [[TRUE], *cut.background, *([unit.switch] for unit in (*cut.free, *units))]
    clauses += [clause for unit in units for clause in unit.clauses]
    clauses += [[-link.one, -link.other] for link in cut.links]
    clauses += [[-a, -b] for lits in marks.all_of.values() for a, b in combinations(lits, 2) if a != -b]
    clauses += [[-lit] for lit in marks.meaning if lit not in open_marks]
    clauses += [[lit] for lit in marks.placed.values()]
    with Glucose42(bootstrap_with=clauses) as solver:
        return [not solver.solve([*known, lit]) for lit in supposed]


@pytest.mark.parametrize("name", sweep(PATHS, quick=["tile-mover-4x4", "killer"]))
def test_every_step_follows_from_its_reason_and_the_marks_alone(name):
    puzzle = PATHS[name]()
    deducer = walk_of(puzzle).deducer
    needed_reasons = 0
    for deduction in deducer.deductions():
        supposed = [-deduction.places] if deduction.places else deduction.closes
        if deduction.argument:  # test_sum_arguments.py proves those.
            deducer.apply(deduction)
            continue
        assert all(follows(deducer.groups, deduction.reason, deducer.marks.open, supposed)), deduction
        if needed_reasons < 3 and not all(follows(deducer.groups, (), deducer.marks.open, supposed)):
            needed_reasons += 1
        deducer.apply(deduction)
    assert needed_reasons == 3
    placed = {cell: deducer.marks.meaning[lit].option for cell, lit in deducer.marks.placed.items()}
    assert placed == check(puzzle).solutions[0].by_cell()


@pytest.mark.parametrize(
    "name", sweep(["easy classic", "hard classic", "box-path-9x9"], quick=["easy classic"])
)
def test_a_chain_closes_one_mark_by_the_links_that_it_tells(name):
    deducer, chains = walk_of(PATHS[name]()).deducer, 0
    for deduction in deducer.deductions():
        if deduction.inferences and chains < 12:
            chains += 1
            [supposed] = deduction.closes
            *links, (broken, _) = deduction.inferences
            so_far = [supposed]
            for unit, facts in links:
                denials = [-fact for fact in facts]
                assert all(follows(deducer.groups, [unit], deducer.marks.open, denials, so_far))
                so_far += facts
            assert follows(deducer.groups, [broken], deducer.marks.open, [TRUE], so_far) == [True]
        deducer.apply(deduction)
    assert chains


def test_the_text_of_a_chain_is_a_proof_by_itself():
    """It is read as a person would, with nothing but the pencil marks and the houses."""
    layout, path = Layout(9), steps(EXAMPLES / "classic.txt")
    houses = {"row": layout.rows, "column": layout.columns, "box": layout.boxes}
    marks, chains = {(mark.subject.key, mark.option) for mark in path.start}, 0

    def places(left, digit, sort, number):
        return [cell for cell in houses[sort][int(number) - 1] if (cell, int(digit)) in left]

    def after(left, cell, digit):
        seen = {(other, digit) for other in layout.cells if layout.in_one_house((cell, other))}
        return {mark for mark in left - seen if mark[0] != cell} | {(cell, digit)}

    for step in path.steps:
        if found := re.match(r"If (\w+) is (\d), then (.*)\. But then (.*)\. So", step.text):
            chains += 1
            supposed = Cell.parse(found[1]), int(found[2])
            left = after(marks, *supposed)
            for link in found[3].split("; "):
                if hidden := re.fullmatch(r"the (\d) of (\w+) (\d) is in (\w+)", link):
                    cell, digit = Cell.parse(hidden[4]), int(hidden[1])
                    assert places(left, *hidden.groups()[:3]) == [cell]
                else:
                    cell, digit = Cell.parse(link.split()[0]), int(link.split()[-1])
                    assert [d for c, d in left if c == cell] == [digit]
                left = after(left, cell, digit)
            if nowhere := re.fullmatch(r"(\d) has no place in (\w+) (\d)", found[4]):
                assert not places(left, *nowhere.groups())
            else:
                assert Cell.parse(found[4].removesuffix(" has no digit left")) not in dict(left)
            assert step.removes == {supposed[0]: (supposed[1],)}
        marks -= {(mark.subject.key, mark.option) for mark in step.closed}
    assert chains >= 3


@pytest.mark.parametrize("name", sweep(["killer", "thermo", "arrow", "renban"], quick=["killer"]))
def test_a_unit_says_no_more_than_its_own_clue(name):
    """Otherwise a step could follow from its units, and not from the clues that its text names."""
    puzzle = PATHS[name]()
    cut = walk_of(puzzle).deducer.groups
    for unit in [each for each in cut.units if each.stands_alone and each.clue][:4]:
        alone = Query.begin(Puzzle(puzzle.layout, [unit.clue.part]), {})
        with Glucose42(bootstrap_with=[[TRUE], *unit.clauses]) as solver:
            for solution in alone.first_solutions(5):
                digits = solution.by_cell()
                lits = cut.marks.meaning.items()
                assert solver.solve([lit if digits[m.subject.key] == m.option else -lit for lit, m in lits])


def test_a_path_is_rated_by_its_hardest_steps():
    easy, hard = steps(EXAMPLES / "classic.txt"), steps(HARD)
    assert (hard.level, hard.status) == ("expert", 0)
    assert easy.rating < hard.rating
    assert hard.steps[hard.hardest[0]].cost == max(step.cost for step in hard.steps)
    assert {"hidden single", "chain"} <= {step.technique for step in hard.steps}


def test_a_chain_that_repeats_the_units_of_an_earlier_one_adds_nothing_to_the_rating():
    walk = walk_of(load(EXAMPLES / "classic.txt"))
    taken, applied = list(walk.steps()), walk.deducer.applied
    repeats = [number for number, each in enumerate(applied) if each.is_repeat]
    assert 0 < len(repeats) == len(taken) - len(walk.costs)
    for number in repeats:
        assert any(set(applied[number].reason) <= set(each.reason) for each in applied[:number])


@pytest.mark.parametrize(("grid", "verdict"), [("." * 16, "multiple"), ("11" + "." * 14, "none")])
def test_only_a_unique_puzzle_has_a_path(grid, verdict):
    path = steps(grid)
    assert (path.verdict, path.steps, path.rating, path.status) == (verdict, (), None, 1)


def test_a_time_out_gives_no_rating():
    path = steps(EXAMPLES / "tile-mover-9x9.toml", timeout=1e-9)
    assert (path.complete, path.rating, path.level, path.status) == (False, None, None, 3)
    result = hint(EXAMPLES / "tile-mover-9x9.toml", timeout=1e-9)
    assert (result.complete, result.digit, result.status) == (False, None, 3)


def foggy(lit):
    givens = {"r1c1": 1, "r1c2": 2, "r1c3": 3, "r2c4": 2, "r3c2": 1, "r4c1": 4, "r4c3": 2}
    return Puzzle(Layout(4), [rule("givens", digits=givens)], fog=Fog(tuple(lit)))


def test_under_fog_a_path_uses_only_what_can_be_seen():
    path = steps(foggy(Layout(4).rows[0]))
    assert path.steps[0].places.keys() >= {Cell(1, 4)}
    assert Cell(4, 1) in path.steps[0].fogged
    assert path.steps[0].text.startswith("r1c4 is 4")


def test_under_fog_a_path_says_where_a_solver_is_stuck():
    assert steps(foggy([Cell(1, 1)])).stuck_at == 0
    assert "stuck before step 1" in steps(foggy([Cell(1, 1)])).statement
    assert steps(replace(foggy([]), fog=None)).stuck_at is None


@pytest.mark.parametrize(
    "clue",
    [
        rule("pencil-marks", marks={"r4c4": [1]}),
        rule("killer", cells=["r1c1", "r1c2", "r1c3"], total=6),
        rule("renban", cells=["r1c1", "r1c2", "r1c3"]),
        rule("thermo", cells=["r1c3", "r1c2", "r1c1"]),
    ],
    ids=lambda clue: clue.kind,
)
def test_a_clue_that_is_not_seen_well_enough_gives_nothing(clue):
    """The fog hides all the givens, and leaves only r1c1 and r1c2."""
    grid = solve(Puzzle(Layout(4), [clue])).solution.by_cell()
    givens = rule(
        "givens",
        digits={cell: digit for cell, digit in grid.items() if cell.row in (2, 3) or cell.column == 3},
    )
    more = rule("givens", digits={Cell(4, 1): grid[Cell(4, 1)], Cell(4, 2): grid[Cell(4, 2)]})
    puzzle = Puzzle(Layout(4), [clue, givens, more], fog=Fog((Cell(1, 1), Cell(1, 2))))
    assert steps(puzzle).stuck_at == 0
    assert hint(puzzle).steps[0].text.startswith("A solver is stuck")


def test_a_thermometer_counts_as_far_as_it_is_seen_from_its_bulb():
    thermo = rule("thermo", cells=["r1c1", "r1c2", "r1c3"])
    puzzle = foggy([Cell(1, 1), Cell(1, 2)])
    givens = {"r1c3": 3, "r2c1": 3, "r2c4": 2, "r3c2": 1, "r4c1": 4, "r4c3": 2}
    path = steps(replace(puzzle, rules=[thermo, rule("givens", digits=givens)]))
    assert path.steps[0].removes == {Cell(1, 1): (3, 4), Cell(1, 2): (1, 4)}  # The line is seen to go on.


def test_a_solver_is_stuck_if_only_hidden_givens_are_left():
    grid = check(foggy([])).solutions[0].by_cell()
    path = steps(replace(foggy([Cell(1, 1)]), rules=[rule("givens", digits=grid)]))
    assert (path.steps, path.stuck_at) == ((), 0)


@pytest.mark.parametrize("kind", ["loop", "path", "yin-yang"])
def test_a_grid_of_one_digit_has_a_path_even_with_walls(kind):
    example = kinds()[kind].examples[1]
    layout = example.layout
    path = steps(Puzzle(layout, [kinds()[kind](**example.fields), *example.companions]))
    assert (len(layout.digits), path.status) == (1, 0)
    assert {cell for step in path.steps for cell in step.places} == set(layout.cells)


def test_a_step_names_the_clue_behind_a_link_that_it_needs():
    """The 1 of box 1 is in r1c1 or r2c1, and only the cage keeps it out of r2c3."""
    cage = rule("killer", cells=["r1c1", "r2c1", "r2c3"])
    marks = rule("pencil-marks", marks={"r1c2": [2, 3, 4], "r2c2": [2, 3, 4]})
    puzzle = Puzzle(Layout(4), [cage, marks])
    walk = Walk(Query.begin(puzzle, {}), solve(puzzle).solution)
    step = next(walk.steps())
    assert 1 in step.removes[Cell(2, 3)]
    assert step.reason[-1].name == cage.name(puzzle.layout)
    assert step.text.endswith(f"This also rests on {step.reason[-1].name}.")


def test_a_hint_rests_on_all_that_its_cell_has_lost():
    cage = rule("killer", cells=["r1c1", "r2c1", "r2c3"])
    marks = rule("pencil-marks", marks={"r1c2": [2, 3, 4], "r2c2": [2, 3, 4], "r2c3": [1, 2]})
    puzzle = Puzzle(Layout(4), [cage, marks])
    found = _next_digit(Walk(Query.begin(puzzle, {}), solve(puzzle).solution), {}, {})
    assert (found["cell"], found["digit"]) == (Cell(2, 3), 2)
    assert not solve(
        Puzzle(
            Layout(4),
            [*(clue.part for clue in found["clues"]), rule("pencil-marks", marks={"r2c3": [1, 3, 4]})],
        )
    ).solution


@pytest.mark.parametrize("name", sweep(["hard classic", "yin-yang-6x6", "loop-6x6"], quick=["hard classic"]))
def test_a_chain_stops_at_its_first_contradiction(name):
    chains = [step.text for step in steps(PATHS[name]()).steps if "But then" in step.text]
    assert chains
    for text in chains:
        assert "these cannot" not in text
        for option in (r"\d", "shaded|unshaded"):
            cells = re.findall(rf"(r\dc\d) is (?:{option})\b", text.partition("But then")[0])
            assert len(set(cells)) == len(cells), text


@pytest.mark.slow
def test_no_line_ends_inside_a_name(gridproof):
    assert not re.search(r"\w-\n", gridproof("steps", EXAMPLES / "yin-yang-6x6.toml").out)


def test_the_last_cell_is_explained_by_one_house():
    puzzle = PATHS["killer"]()
    progress = check(puzzle).solutions[0].by_cell()
    last = hint(puzzle).cell
    del progress[last]
    [step] = hint(puzzle, progress).steps
    assert (step.technique, len(step.reason), list(step.places)) == ("full house", 1, [last])


def test_the_command_gives_the_promised_keys(gridproof):
    [row] = gridproof("steps", EXAMPLES / "tile-mover-4x4.toml", "--json", "--draw", "path.html").rows
    assert (row["verdict"], row["picture"]) == ("unique", "path.html")
    assert row["steps"][0].keys() >= {"places", "removes", "reason", "cost", "technique", "text"}
    assert any(step["layers"] for step in row["steps"])


@pytest.mark.parametrize(
    ("name", "lit", "hidden"),
    [
        ("tile-mover-4x4", "r1c1 r1c2 r1c3 r1c4 r2c1 r2c2 r2c3 r2c4 r3c1", r"(from|\d at) (r3c3|r4c2|r4c4)"),
        ("box-path-9x9", "r4c7 r4c8 r5c7 r5c8 r6c7", r"r[1-37-9]c\d|r\dc[1-6]"),
    ],
    ids=["tiles", "arrows"],
)
def test_fog_hides_tiles_and_arrows(name, lit, hidden):
    walk = walk_of(replace(PATHS[name](), fog=Fog(tuple(map(Cell.parse, lit.split())))))
    texts = []
    for step in walk.steps():
        if walk.deducer.stuck_at is not None or step.places:
            break
        texts.append(step.text)
    assert texts
    assert not re.search(hidden, " ".join(texts))


def test_fog_hides_a_clue_that_only_its_rule_draws():
    puzzle = load('size = 4\n[[rules]]\nkind = "average-arrow"\nclues = ["r2c3 r2c4 r3c4"]')
    givens = rule("givens", digits={"r1c1": 1, "r1c2": 2, "r2c1": 3, "r3c3": 4, "r4c2": 3})
    assert steps(replace(puzzle, rules=[*puzzle.rules, givens], fog=Fog((Cell(1, 1),)))).stuck_at == 0


def test_a_clue_points_in_a_step_of_its_own_and_knows_nothing_of_its_house():
    """The cage is 1 2 5 or 1 3 4. Only a later step may use that the rest of the row has no 1."""
    cage = rule("killer", cells=["r1c1", "r1c2", "r1c3"], total=8)
    puzzle = Puzzle(Layout(9), [cage])
    walk = Walk(Query.begin(puzzle, {}), solve(puzzle).solution)
    assert {cell for unit in walk.deducer.groups.units if unit.clue for cell in unit.cells} == set(cage.cells)
    taken = walk.steps()
    own, pointing = next(taken), next(taken)
    assert set(own.removes) == set(cage.cells)
    assert (pointing.technique, pointing.removes[Cell(1, 9)]) == ("pointing", (1,))
    assert "r1c1, r1c2 or r1c3 is 1" in pointing.text


def test_a_box_lists_its_last_few_paths_and_a_hint_names_the_arrow_in_it():
    found = hint(EXAMPLES / "box-path-9x9.toml")
    assert any("row by row, are 432/571/698 or 876/935/214, so" in step.text for step in found.steps)
    assert "the arrow r3c4 > r2c5 > r3c6" in [clue.name for clue in found.clues]


def test_a_step_blames_no_unit_for_what_a_layer_alone_rules_out_and_names_a_layer_that_it_needs():
    walk = walk_of(load(EXAMPLES / "loop-6x6.toml"))
    deducer, texts = walk.deducer, []
    for deduction in deducer.deductions():
        if deduction.how == "chain" and deduction.reason:
            assert not deducer._informed(deducer._chains).closed_by((), deduction.closes[:1])
        texts.append(walk._take(deduction).text)
    assert any(re.match("By the minesweeper clue.*This also rests on the rule loop", text) for text in texts)


def test_a_given_that_was_entered_under_fog_is_not_hinted_again():
    givens = rule(
        "givens",
        digits={"r1c1": 1, "r1c2": 2, "r1c3": 3, "r1c4": 4, "r2c4": 2, "r3c2": 1, "r4c1": 4, "r4c3": 2},
    )
    puzzle = Puzzle(Layout(4), [givens], fog=Fog((Cell(1, 1), Cell(1, 2), Cell(1, 3))))
    assert all(Cell(1, 4) not in step.places for step in hint(puzzle, "1234" + "." * 12).steps)
