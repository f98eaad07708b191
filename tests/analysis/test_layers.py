"""A plug-in's layer, and a second rule that reads it, in every command and inside every composite."""

import json
from itertools import combinations, product

import pytest

from encoders import InputError, check, count, load
from encoders.analysis.audit import brute_force
from tests.support import EXAMPLES, run, sweep

PLUGIN = EXAMPLES / "lamps.py"
GIVENS = {"r1c2": 2, "r1c3": 3, "r2c1": 3, "r3c1": 2, "r3c3": 4}
GRID = "1234 3412 2143 4321"
LAMPS = {"kind": "lamps"}
IMPOSSIBLE = {"kind": "givens", "digits": {"r1c1": 4, "r1c2": 4}}
NESTINGS = {
    "alone": LAMPS,
    "all-of": {"kind": "all-of", "rules": [LAMPS]},
    "any-of": {"kind": "any-of", "rules": [IMPOSSIBLE, LAMPS]},
}
METERS = ("r1c1", "r3c2", "r2c3", "r4c4")


@pytest.fixture(params=sweep(NESTINGS, quick=["alone"]))
def ask(request, tmp_path):
    def ask(command, *arguments, meters=METERS, givens=GIVENS):
        rules = [NESTINGS[request.param], *({"kind": "meter", "cell": cell} for cell in meters)]
        path = tmp_path / "puzzle.json"
        path.write_text(json.dumps({"size": 4, "givens": givens, "rules": rules}))
        return json.loads(run(command, path, *arguments, "--plugin", PLUGIN, "--json").stdout)

    return ask


def lamp_choices():
    """By hand: a lamp in each row of the grid, on an even digit, and one in each column."""
    rows = [[column for column, digit in enumerate(row, 1) if digit in "24"] for row in GRID.split()]
    columns = (choice for choice in product(*rows) if len(set(choice)) == 4)
    return [[f"r{row}c{column}" for row, column in enumerate(choice, 1)] for choice in columns]


def test_check_and_count(ask):
    result = ask("check")
    assert result["verdict"] == "unique"
    assert result["solutions"][0]["lamps"] in lamp_choices()
    assert result["warnings"] == ['the digits are forced, but the layer "lamps" is not; see --over lamps']
    assert ask("count", "--over", "lamps")["count"] == len(lamp_choices()) == 4


@pytest.mark.slow
def test_why_and_grade_blame_the_rule_that_reads_the_layer(ask):
    meters = [*METERS, "r1c2"]
    assert "the meter at r1c2" in [clue["clue"] for clue in ask("why", meters=meters)["clash"]]
    assert ask("grade", GRID)["verdict"] == "right"
    broken = [clue["clue"] for clue in ask("grade", GRID, meters=meters)["broken"]]
    assert {"the meter at r1c2", "the meter at r3c2"} == set(broken)


def test_the_rule_that_brings_a_layer_is_never_needless_while_another_reads_it(ask):
    everything = {f"r{r}c{c}": int(d) for r, row in enumerate(GRID.split(), 1) for c, d in enumerate(row, 1)}
    needless = [clue["clue"] for clue in ask("redundant", givens=everything)["needless"]]
    assert len(needless) == len(everything) + len(METERS)
    assert all(name.startswith(("the given", "the meter")) for name in needless)


@pytest.mark.slow
def test_prove_verify_and_draw(ask, tmp_path):
    folder = tmp_path / "certificate"
    assert ask("prove", "-o", folder)["verdict"] == "unique"
    assert run("verify", folder, "--plugin", PLUGIN).returncode == 0
    stored = json.loads((folder / "solution.json").read_text())
    (folder / "solution.json").write_text(json.dumps(stored | {"lamps": stored["lamps"][1:]}))
    assert run("verify", folder, "--plugin", PLUGIN).returncode == 1
    ask("draw", "-o", tmp_path / "solved.svg", "--solution")
    assert "#F0D848" in (tmp_path / "solved.svg").read_text()


@pytest.mark.slow
def test_audit_compares_the_layer_too(tmp_path):
    assert run("audit", "--plugin", PLUGIN).returncode == 0
    # No grid of digits is lost by this slip, only some of the ways to place the lamps.
    slip = PLUGIN.read_text().replace("(Example(Layout(2, 3)),)", "(Example(Layout(1, 4)),)")
    slip = slip.replace("board.has_any(cell, even)", "board.has(cell, 2)")
    (tmp_path / "slip.py").write_text(slip)
    done = run("audit", "lamps", "--plugin", tmp_path / "slip.py")
    assert (done.returncode, "too tight" in done.stdout) == (1, True)


def test_a_rule_that_reads_a_layer_which_is_not_there():
    done = run("check", "-", "--plugin", PLUGIN, stdin='size = 4\n[[rules]]\nkind = "meter"\ncell = "r1c1"')
    assert (done.returncode, "unknown layer 'lamps'" in done.stderr) == (2, True)


TILES = {"kind": "tile-mover", "tiles": {"r1c1": 2, "r2c3": 1}}


@pytest.mark.parametrize("composite", ["all-of", "any-of"])
def test_moves_inside_a_composite(composite):
    other = {"kind": "givens", "digits": {"r1c1": 1}}
    puzzle = load(json.dumps({"size": [2, 3], "rules": [{"kind": composite, "rules": [TILES, other]}]}))
    expected = [
        each for grid in brute_force.all_grids(puzzle.layout) for each in brute_force.solutions(puzzle, grid)
    ]
    assert count(puzzle, over="order,routes").count == len(expected)
    assert any(one.grid == other.grid for one, other in combinations(expected, 2))
    assert "moves" in check(puzzle).solutions[0].to_json()


def test_two_layers_cannot_share_a_name():
    with pytest.raises(InputError, match="two layers are named 'moves'"):
        load(json.dumps({"size": 4, "rules": [TILES, {"kind": "any-of", "rules": [TILES]}]}))


DARK_CORNER = '''

class DarkCorner(Rule):
    """The first cell has no lamp."""

    kind = "dark-corner"
    examples = (Example(Layout(1, 4)).beside(Lamps()),)

    def encode(self, encoder, board):
        ENCODER.clause([-board.layer("lamps")[Cell(1, 1)]])

    def holds(self, solution):
        return Cell(1, 1) not in solution.layers["lamps"]
'''


@pytest.mark.slow
@pytest.mark.parametrize(("encoder", "verdict"), [("encoder", "passed"), ("board.unguarded", "too tight")])
def test_audit_finds_a_rule_that_restricts_a_layer_while_it_is_off(tmp_path, encoder, verdict):
    plugin = tmp_path / "dark.py"
    source = PLUGIN.read_text() + DARK_CORNER.replace("ENCODER", encoder)
    # If any digit can have a lamp there is always another place for it, so no grid of digits is lost.
    plugin.write_text(source.replace("if digit % 2 == 0]", "]").replace("% 2 == 0 for cell", "for cell"))
    assert json.loads(run("audit", "dark-corner", "--plugin", plugin, "--json").stdout)["verdict"] == verdict


def test_no_code_if_the_tiles_need_not_move():
    rules = [
        {
            "kind": "any-of",
            "rules": [{"kind": "tile-mover", "tiles": {"r1c2": 1}}, {"kind": "givens", "digits": GIVENS}],
        }
    ]
    result = check(
        json.dumps({"size": 4, "givens": GRID.replace(" ", ""), "rules": rules, "code": ["tile-order"]})
    )
    assert result.code is None
    assert "nothing" in result.warnings[0]
