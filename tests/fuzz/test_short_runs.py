"""A short, seeded run of each fuzzer, and proof that each can fail. `make fuzz` has the long runs."""

from collections import Counter
from random import Random

import pytest

from encoders import Encoder, Layout, Puzzle, solve
from encoders.analysis.audit import brute_force
from encoders.language import vocabulary
from encoders.language.compiler import numbers
from encoders.rules.digits.cages import Killer
from encoders.rules.layered.shadings import ShadeCells
from encoders.rules.registry import kinds
from tests.fuzz import differential, expressions, grammar, mutants, readers
from tests.fuzz.puzzles import RuleMaker
from tests.language import meanings
from tests.support import sweep


@pytest.mark.parametrize("seed", sweep(range(8), quick=[0]))
def test_brute_force_and_the_back_ends_agree(seed):
    tally = Counter()
    assert differential.try_seed(seed, tally, puzzles=6) is None
    assert tally["puzzles"] == 6


def test_every_kind_of_rule_can_be_drawn():
    for name, kind in kinds().items():
        grid = solve(Puzzle(kind.examples[0].layout)).solution
        assert RuleMaker(Random(0), grid, [name, "thermo"]).of_kind(kind, tries=2000, must_hold=False), name


@pytest.mark.slow
def test_a_false_unique_is_found_and_shrunk(monkeypatch):
    def too_tight(self, encoder: Encoder, board, sound=Killer.encode):
        sound(self, encoder, board)
        encoder.clause([-board.has(self.cells[0], 2)])

    monkeypatch.setattr(Killer, "encode", too_tight)
    found = next(filter(None, (differential.try_seed(seed, Counter()) for seed in range(12, 52, 2))))
    [cage] = found.puzzle.rules
    assert (cage.kind, len(cage.cells) <= 2, found.what.startswith("it loses")) == ("killer", True, True)


def test_a_lost_value_of_a_layer_is_found(monkeypatch):
    def too_tight(self, encoder: Encoder, board, sound=ShadeCells.encode):
        sound(self, encoder, board)
        encoder.clause(-lit for lit in board.layer(self.name_).shaded.values())

    monkeypatch.setattr(ShadeCells, "encode", too_tight)
    puzzle = Puzzle(Layout(2), [ShadeCells()])
    assert differential.difference(puzzle, brute_force.all_grids(puzzle.layout), {}).startswith("it loses")


@pytest.mark.parametrize("seed", sweep(range(4), quick=[0]))
def test_the_compiler_and_the_evaluator_agree(seed):
    tally = Counter()
    assert expressions.try_seed(seed, tally, expressions=8) is None
    assert tally["expressions"] >= 6


def test_every_word_of_the_language_can_be_drawn():
    forms = [form for table in (grammar.LEAVES, grammar.BRANCHES) for form in table.values()]
    words = {word for form in forms for word in grammar.words_in(form)}
    assert words >= {*vocabulary.FUNCTIONS, *vocabulary.LISTS}
    tables = [vocabulary.OF_CELL, vocabulary.OF_LIST, vocabulary.OF_RULE]
    tables += [layer.words() for layer in meanings.SCOPE.layers.values()]
    assert words >= {f".{name}" for table in tables for name in table if name.isidentifier()}


def test_a_fault_in_the_compiler_is_found_and_shrunk(monkeypatch):
    monkeypatch.setattr(numbers, "quotient", lambda left, right: left // right + 1 if right else None)
    monkeypatch.setattr(expressions, "random_statement", lambda *_: "r1c1 < 99 and r1c1 // 1 == r1c1")
    assert expressions.try_seed(0, Counter()).statement == "r1c1 // 1 == r1c1"


@pytest.mark.parametrize("reader", sweep(readers.READERS, quick=["model", "text"]))
def test_mangled_input_is_read_or_refused(reader, tmp_path):
    random, samples = Random(0), [text.encode() for text in readers.READERS[reader].samples()]
    taken = {
        readers.feed(reader, readers.mangled(random.choice(samples), random), tmp_path) for _ in range(100)
    }
    assert taken == {True, False}


@pytest.mark.slow
def test_planted_faults_are_caught_or_explained():
    outcomes = Counter(outcome for *_, outcome in mutants.outcomes(["tile-mover", "box-path", "killer"]))
    assert outcomes.keys() == {"caught", "explained"}


@pytest.mark.slow
def test_every_explained_survivor_names_a_site_and_rules_in_folders_have_sites():
    names = ["box-path", "counting-circles", "entropic", "full-rank", "killer", "quadruple", "regex"]
    sites = mutants.kinds_by_site([*names, "row-indexing", "skyscraper", "tile-mover", "whisper"])
    explained = {function for functions in mutants.SURVIVORS.values() for function in functions}
    assert explained - {site.function for site in sites} == set()
    assert ["box-path"] in sites.values()
    assert ["tile-mover"] in sites.values()
