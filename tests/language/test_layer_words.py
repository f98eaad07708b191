"""Expressions read any layer through its words: here a plug-in's, and Tile Mover's."""

import runpy
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path
from random import Random

import pytest

import encoders
from encoders import Cell, InputError, Layout, Puzzle, Solution, Word
from encoders.language.checking import check
from encoders.language.parsing import parse
from encoders.language.plain.evaluation import evaluate
from encoders.language.scope import Scope
from encoders.rules.tile_mover.moves import Move, Moves
from tests.fuzz.expressions import trial_of
from tests.fuzz.settings import Setting
from tests.language.meanings import cells
from tests.support import sweep

LampLayer = runpy.run_path(str(Path(__file__).parents[2] / "examples/lamps.py"))["LampLayer"]
LAYOUT = Layout(2, 3, digits=range(1, 3), houses=False)
TILES = {Cell(1, 1): 1, Cell(1, 2): 2, Cell(2, 3): 1}
BACK_ENDS = ["sat", "z3"]


@contextmanager
def trial_on(layer, backend):
    """A trial on some grids, each with some of the layer's possible values."""
    random = Random(0)
    samples = []
    for digits in random.sample(list(product(LAYOUT.digits, repeat=6)), 32):
        grid = Solution.of(LAYOUT, dict(zip(LAYOUT.cells, digits, strict=True)))
        values = list(islice(layer.possible_values(grid), 100))
        samples += [
            grid.with_layer(layer.name, value) for value in random.sample(values, min(2, len(values)))
        ]
    assert len(samples) > 8
    setting = Setting(Puzzle(LAYOUT), [layer], Scope(LAYOUT, layers={layer.name: layer}), {}, samples)
    with trial_of(setting, {"backend": backend}, layer.aspects) as trial:
        yield trial


@pytest.mark.parametrize("backend", sweep(BACK_ENDS, quick=["sat"]))
def test_the_two_statements_of_a_plug_ins_words_agree(backend):
    statements = [
        "lamps(r1c2)",
        "lamps(at(r1c1, r2c2))",
        "lamps(at(9, 9))",
        "sum(lamps.cells) == 4",
        "lamps.cells[0] is r1c2",
    ]
    with trial_on(LampLayer(), backend) as trial:
        assert [trial.difference(statement) for statement in statements] == [None] * len(statements)


@pytest.mark.parametrize("backend", sweep(BACK_ENDS, quick=["sat"]))
@pytest.mark.parametrize("is_optional", [False, True])
def test_the_two_statements_of_tile_movers_words_agree(is_optional, backend):
    statements = [
        "moves.stop(r1c1) is r2c1",
        "moves.stop(r2c2) == moves.stop(r2c2)",
        "moves.stop(at(1, r2c2)).row == 2",
        "moves.stops[1] is r2c1",
        "len(moves.starts) == 3 and moves.starts[0] is r1c1",
        "moves.route(r1c2)[1] is r2c2",
        "sum(moves.route(r1c2)) == 5",
        "len(moves.route(r1c1)) == 2",
        "moves.before(r1c1, r2c3)",
        "moves.before(r1c2, r1c1)",
        "moves.before(r1c1, r1c1) or moves.before(r2c2, r1c1)",
    ]
    layer = Moves(TILES, (), is_optional)
    with trial_on(layer, backend) as trial:
        if is_optional:  # Its rule would tie the tiles together, so that all are there or none is.
            moves, is_on = trial.board.layer("moves"), trial.encoder.new_bool()
            for start in TILES:
                moves.tie_presence(start, is_on)
        assert [trial.difference(statement) for statement in statements] == [None] * len(statements)


def test_what_tile_movers_words_mean():
    play = (Move(2, cells("r1c2 r2c2 r2c1")), Move(1, cells("r1c1 r1c2")))
    solution = Solution.of(LAYOUT, dict.fromkeys(LAYOUT.cells, 1), moves=play)
    scope = Scope(LAYOUT, layers={"moves": Moves(TILES, ())})
    meanings = {
        "moves.starts": [*cells("r1c1 r1c2")],
        "moves.stops": [*cells("r1c2 r2c1")],
        "moves.stop(r1c2)": Cell(2, 1),
        "moves.route(r1c2)": [*cells("r1c2 r2c2 r2c1")],
        "moves.route(r2c2)": None,
        "[moves.before(r1c2, r1c1), moves.before(r1c1, r1c2)]": [True, False],
    }
    assert {text: evaluate(parse(text), scope, {}, solution) for text in meanings} == meanings


FAR_APART = """
size = 4
givens = "2134 3421 1243 4312"
[[rules]]
kind = "tile-mover"
tiles = { r1c1 = 1, r4c4 = 1 }
"""


@pytest.mark.parametrize("backend", BACK_ENDS)
def test_tiles_that_cannot_meet_get_an_order_when_an_expression_asks(backend):
    for first, second in (cells("r1c1 r4c4"), cells("r4c4 r1c1")):
        rule = f'[[rules]]\nkind = "custom"\nrequire = "moves.before({first}, {second})"'
        [solution] = encoders.check(FAR_APART + rule, backend=backend).solutions
        assert [move.route[0] for move in solution.layers["moves"]] == [first, second]
    rule = '[[rules]]\nkind = "custom"\nrequire = "moves.before(r1c1, r4c4) == moves.before(r4c4, r1c1)"'
    assert encoders.check(FAR_APART + rule, backend=backend).verdict == "none"


def test_a_files_own_name_hides_a_layer_that_it_did_not_name():
    rest = '[[rules]]\nkind = "custom"\nrequire = "r1c1 == moves"\n[definitions]\nmoves = "2"'
    assert encoders.check(FAR_APART + rest).verdict == "unique"


def test_an_unused_definition_may_be_meant_for_a_layer_that_is_not_there():
    definition = '[definitions]\n"islands(layer)" = "len(layer.areas)"\n'
    assert encoders.check(FAR_APART + definition).verdict == "unique"
    with pytest.raises(InputError, match="unknown word after the dot: 'areas'"):
        encoders.check(FAR_APART + definition + '[[rules]]\nkind = "custom"\nrequire = "islands(moves)"')


@dataclass
class Worded(LampLayer):
    table: dict

    def words(self):
        return self.table


def test_a_layer_without_words_cannot_be_read():
    with pytest.raises(InputError, match="expressions cannot read the layer 'lamps'"):
        check(parse("lamps(r1c1)"), Scope(LAYOUT, layers={"lamps": Worded({})}))


def test_a_word_whose_statements_differ_is_noticed():
    wrong = Word(lambda value, c: c in value, lambda switches, c: -switches[c], cells=1, is_test=True)
    with trial_on(Worded({"()": wrong}), "sat") as trial:
        assert trial.difference("lamps(r1c1)").startswith("it is too")


@pytest.mark.parametrize("text", ["grid.count", "[x.count(1) for x in [lamps]][0]"])
def test_a_word_that_lists_have_too_keeps_its_own_brackets(text):
    with trial_on(Worded({"count": Word(len, lambda switches: None)}), "sat") as trial:
        with pytest.raises(InputError, match="'count' is"):
            trial.require(text, trial.encoder)
        with pytest.raises(InputError, match="'count' is"):
            trial.holds(text, Solution.of(LAYOUT, dict.fromkeys(LAYOUT.cells, 1), lamps=()))
