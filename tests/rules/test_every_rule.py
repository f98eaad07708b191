"""Against a false "unique": a rule's models are exactly the grids that its plain check accepts."""

import pkgutil
from dataclasses import replace
from importlib import import_module

import pytest

import encoders.rules
from encoders import Example, Layout, Puzzle, Rule, audit, load, rule
from encoders.analysis.audit import brute_force
from encoders.core.encoder import Encoder
from encoders.formats.native.puzzle_writer import write_toml
from encoders.rules.digits.lines import Thermo
from encoders.rules.expressions.named_kinds import named_kinds
from encoders.rules.registry import kinds
from tests.support import AUDIT_SAMPLES, backend_sweep, sweep

every_kind = pytest.mark.parametrize("kind", kinds())


@pytest.mark.slow
@every_kind
def test_the_audit_passes(kind):
    result = audit(kind, samples=AUDIT_SAMPLES)
    assert (result.verdict, result.counter_example) == ("passed", None)
    assert any(scope.exhaustive for scope in result.scopes)


@backend_sweep("native")
@every_kind
def test_the_audit_passes_on_small_scopes_on_every_back_end(monkeypatch, options, kind):
    examples = kinds()[kind].examples
    small = [example for example in examples if len(example.layout.cells) <= 16]
    first_row = Example(Layout(1, 4, digits=range(1, 7)), **examples[0].fields)
    monkeypatch.setattr(kinds()[kind], "examples", small[:2] or [first_row])
    monkeypatch.setattr(brute_force, "MOST_GRIDS", 100)
    assert audit(kind, samples=12, **options).verdict == "passed"


@pytest.mark.parametrize("encoding", ["tree", "pairwise+chain", "adder"])
@pytest.mark.parametrize("kind", sweep(["killer", "sum", "arrow", "x-sum", "thermo"], quick=["killer"]))
def test_the_audit_passes_with_each_encoding_of_sums(kind, encoding):
    assert audit(kind, samples=20, encoding=encoding).verdict == "passed"


LOOSE = Layout(2, 3, digits=range(1, 4), houses=False)
RING = "r1c1 r1c2 r1c3 r2c3 r2c2 r2c1 r1c1"
TWO_BOXES = replace(LOOSE, boxes=LOOSE.columns[:2])
DOTTED = Layout(2, digits=range(1, 6))
# Cases in which `encode` and `holds` find their cells in different ways, and which no example reaches.
CORNERS = {
    "maximum": [Example(Layout(3, digits=range(2), houses=False), cells="r2c2 r2c3")],
    "minimum": [Example(Layout(1, digits=range(3), extra={"x": (1, 3)}), cells="x2")],
    "region-sum-line": [
        Example(TWO_BOXES, cells=cells, pooled=pooled)
        for cells in (RING, "r1c1 r1c2 r2c1 r1c3 r2c3", "r1c1 r1c2 r1c3 r1c1", "r1c1 r2c1 r1c1")
        for pooled in (False, True)
    ],
    "entropic": [Example(LOOSE, cells=RING), Example(LOOSE, cells="r1c1 r1c2 r1c1")],
    "modular": [
        Example(LOOSE, cells=cells, modulus=modulus)
        for cells in ("r1c1 r1c2 r2c2 r1c1", "r1c1 r1c2 r2c2 r2c1 r1c1", "r1c1-r1c3 r2c3 r2c2 r1c1")
        for modulus in (2, 3)
    ],
    "group-line": [
        Example(LOOSE, cells=cells, groups=[[1], [2, 3]]) for cells in (RING, "r1c1 r1c2 r2c2 r1c1")
    ],
    "negative-kropki": [Example(DOTTED).beside(rule("white-dot", cells="r2c1 r1c1"))],
    "negative-xv": [Example(DOTTED).beside(rule("xv", cells="r1c1 r1c2", total=5))],
    "windoku": [Example(Layout(6)), Example(Layout(8, 6))],
    "disjoint-groups": [Example(replace(LOOSE, boxes=LOOSE.columns))],
    "automaton": [
        Example(LOOSE, lines=["r1c1 r1c2"], transitions=transitions, accept=[len(transitions)], breaks=breaks)
        for breaks, transitions in [
            ([0, 1], [[0, 1, -1], [1, 2, 1], [2, 3, -1], [3, 4, 2]]),
            ([1, 1, 5], [[0, 1, 1], [1, 2, -1], [2, 3, -1], [3, 4, 2], [4, 5, -1]]),
        ]
    ],
    "same-digits-in-houses": [
        Example(LOOSE),
        Example(Layout(3, 2, digits=range(3), houses=False)),
        Example(replace(LOOSE, boxes=[LOOSE.cells[1:4]])),
    ],
    "chaos-count": [Example(Layout(3, region_size=3), cell="r2c2")],
}


@pytest.mark.parametrize("kind", CORNERS)
def test_the_audit_passes_in_corner_cases(monkeypatch, kind):
    monkeypatch.setattr(kinds()[kind], "examples", CORNERS[kind])
    result = audit(kind, samples=AUDIT_SAMPLES)
    assert (result.verdict, result.counter_example) == ("passed", None)


@every_kind
def test_an_example_survives_the_puzzle_file(kind):
    for example in kinds()[kind].examples:
        puzzle = Puzzle(example.layout, [rule(kind, **example.fields)])
        assert load(write_toml(puzzle)) == puzzle


class TooTight(Thermo):
    def encode(self, encoder, board):
        super().encode(encoder, board)
        encoder.clause([-board.has(self.cells[0], 2)])


class TooLoose(Thermo):
    def encode(self, encoder, board):
        Thermo(self.cells, slow=True).encode(encoder, board)


class DeafToItsGuard(Thermo):
    def encode(self, encoder, board):
        super().encode(board.unguarded, board)


class FalseFact(Thermo):
    def facts(self, layout):
        return Thermo(self.cells[::-1]).facts(layout)


@pytest.mark.parametrize(
    ("planted", "verdict", "when", "digits"),
    [
        (TooTight, "too tight", "with presolve off", [2, 3, 4]),
        (TooLoose, "too loose", "with presolve off", [1, 1, 1]),
        (DeafToItsGuard, "too tight", "under a guard that is off", [1, 1, 1]),
        (FalseFact, "too tight", "with presolve on", [1, 2, 3]),
    ],
)
def test_a_planted_fault_is_caught_with_its_lowest_counter_example(
    monkeypatch, planted, verdict, when, digits
):
    monkeypatch.setattr(planted, "examples", [Example(cells=["r1c1", "r1c2", "r1c3"])])
    result = audit(planted)
    assert (result.verdict, result.counter_example.when, list(*result.counter_example.solution.grid)) == (
        verdict,
        when,
        digits,
    )
    assert result.scopes[-1].exhaustive


@pytest.mark.parametrize(("planted", "verdict"), [(TooTight, "too tight"), (TooLoose, "too loose")])
def test_samples_catch_a_planted_fault_too(monkeypatch, planted, verdict):
    monkeypatch.setattr(planted, "examples", [Example(Layout(9), cells=["r3c3", "r4c4", "r5c5"])])
    result = audit(planted)
    assert (result.verdict, result.scopes[-1].exhaustive) == (verdict, False)


def test_a_rule_that_rejects_nothing_is_untested():
    class Anything(Rule):
        examples = (Example(),)

        def encode(self, encoder: Encoder, board):
            pass

        def holds(self, solution):
            return True

    assert (audit(Anything).verdict, audit(Anything).status) == ("untested", 1)


def test_the_registry_finds_every_kind_that_a_class_or_a_table_declares():
    declared = set(named_kinds())
    for module in pkgutil.walk_packages(encoders.rules.__path__, "encoders.rules."):
        classes = [each for each in vars(import_module(module.name)).values() if isinstance(each, type)]
        declared |= {each.kind for each in classes if issubclass(each, encoders.Rule)}
    assert set(kinds()) == declared - {encoders.Rule.kind}
