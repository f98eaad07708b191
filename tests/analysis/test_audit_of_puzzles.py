"""The audit of a puzzle's own clues, on a 9x9, where samples miss a single lost filling."""

import json

import pytest

from encoders import Cell, Cells, Layout, Puzzle, Rule, audit, rule
from encoders.analysis.audit.puzzles import audit_plugins
from encoders.analysis.plugins import is_from_a_plugin
from encoders.core.cell_sums import CellSums
from encoders.engine.query import Query
from encoders.model.facts import Allowed
from encoders.rules.digits.cages import Killer
from encoders.rules.digits.lines import Thermo, Whisper
from tests.support import run

FIVE = "r2c4 r2c5 r3c4 r5c4 r5c6"
LONG = "r1c1 r1c2 r1c3 r1c4 r2c4 r3c4 r4c4 r4c5"
FAR = Cell(9, 9)

LEAKY = '''
from encoders import Cells, Rule

class Leaky(Rule):
    """The digits add up to 28."""
    kind = "leaky"
    cells: Cells

    def encode(self, encoder, board):
        encoder.linear([(1, board[cell]) for cell in self.cells], 28, 28)
        encoder.clause([-board.has(cell, digit) for cell, digit in zip(self.cells, [4, 6, 8, 7, 3])])

    def holds(self, solution):
        return sum(solution.digits(self.cells)) == 28
'''


class Ten(Rule):
    cells: Cells = (Cell(1, 1), Cell(5, 5))

    def encode(self, encoder, board):
        encoder.linear([(1, board[cell]) for cell in self.cells], 10, 10)

    def holds(self, solution):
        return sum(solution.digits(self.cells)) == 10


def on_9x9(*rules):
    return Puzzle(Layout(9), rules)


def of_plugins(*rules):
    return audit_plugins(Query.begin(on_9x9(*rules), {}))


def lose(monkeypatch, kind, digits):
    """Plant a clause against these digits in a built-in encoding."""
    encode = kind.encode

    def planted(self, encoder, board):
        encode(self, encoder, board)
        encoder.clause([-board.has(cell, digit) for cell, digit in digits.items()])

    monkeypatch.setattr(kind, "encode", planted)


def assert_finds(puzzle, digits, **options):
    fault = audit(puzzle, **options).counter_example
    assert fault.kind == "too tight"
    assert fault.solution.digits(digits) == list(digits.values())
    assert all(each.holds(fault.solution) for each in puzzle.bound_rules)
    return fault


def test_the_command_finds_the_filling_that_a_plugin_loses(tmp_path):
    (tmp_path / "leaky.py").write_text(LEAKY)
    (tmp_path / "leaky.toml").write_text(f'size = 9\n[[rules]]\nkind = "leaky"\ncells = "{FIVE}"')
    done = run("audit", tmp_path / "leaky.toml", "--plugin", tmp_path / "leaky.py", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["verdict"], report["sampled"]) == (1, "too tight", [])
    assert report["counter_example"]["when"].startswith("in the leaky at r2c4")
    grid = report["counter_example"]["solution"]["grid"]
    assert [grid[1][3], grid[1][4], grid[2][3], grid[4][3], grid[4][5]] == [4, 6, 8, 7, 3]


def test_the_command_names_the_clues_that_it_only_sampled(tmp_path):
    (tmp_path / "p.toml").write_text(
        f'size = 9\n[[rules]]\nkind = "whisper"\nclues = ["{LONG}", "r9c1 r9c2"]'
    )
    lines = run("audit", tmp_path / "p.toml", "--samples", 10).stdout.splitlines()
    assert "the whisper at r9c1 r9c2: all 72 fillings, of which 20 obey the rule" in lines
    assert "only sampled: the whisper at r1c1 r1c2 r1c3 ..." in lines


def test_one_lost_filling_of_a_built_in_cage_is_found(monkeypatch):
    cage = rule("killer", cells=FIVE, total=28)
    lost = dict(zip(cage.cells, [4, 6, 8, 7, 3], strict=True))
    lose(monkeypatch, Killer, lost)
    assert_finds(on_9x9(cage), lost)


def test_a_filling_that_only_presolve_loses_is_found(monkeypatch):
    arrow = rule("arrow", cells="r1c1 r1c2 r1c3 r1c4")
    lost = dict(zip(arrow.cells, [9, 4, 2, 3], strict=True))
    split = CellSums._split

    def planted(self, cells):
        if self._groups[cells[0]]:
            self._encoder.clause([-self._encoder.equals(self._unknown_of(c), d) for c, d in lost.items()])
        return split(self, cells)

    monkeypatch.setattr(CellSums, "_split", planted)
    assert assert_finds(on_9x9(arrow), lost).when.endswith("with presolve")


@pytest.mark.parametrize(
    "digits",
    [
        {Cell(1, 4): 4, Cell(2, 4): 9, Cell(3, 4): 3},
        dict(zip(Whisper(LONG).cells, [1, 7, 2, 8, 3, 9, 1, 6], strict=True)),
    ],
)
def test_places_find_a_fault_in_a_clue_that_is_too_large_to_list(monkeypatch, digits):
    lose(monkeypatch, Whisper, digits)
    assert_finds(on_9x9(Whisper(LONG)), digits)


class MentionsAnother(Ten):
    def encode(self, encoder, board):
        super().encode(encoder, board)
        encoder.clause([-board.has(self.cells[0], 3), -board.has(FAR, 8)])


class ReadsAnother(Ten):
    def holds(self, solution):
        try:
            return super().holds(solution) or (solution.digits(self.cells) == [9, 9] and solution[FAR] == 8)
        except Exception:
            return False


class FalseFact(Ten):
    def facts(self, layout):
        return [Allowed(self.cells[0], range(2, 10))]


class FalseRow(Ten):
    def encode(self, encoder, board):
        super().encode(encoder, board)
        encoder.add_row([(1, board[self.cells[0]])], 2, None)


class Loose(Ten):
    def holds(self, solution):
        return super().holds(solution) and solution[self.cells[0]] != 7


@pytest.mark.parametrize(
    ("kind", "verdict", "fillings", "first_digit"),
    [
        (MentionsAnother, "too tight", 729, 3),
        (ReadsAnother, "too tight", 729, 9),
        (FalseFact, "too tight", 81, 1),
        (FalseRow, "too tight", 81, 1),
        (Loose, "too loose", 81, 7),
    ],
)
def test_a_fault_cannot_hide_outside_the_named_cells_or_the_clauses(kind, verdict, fillings, first_digit):
    result = of_plugins(kind())
    assert (result.verdict, result.scopes[-1].grids) == (verdict, fillings)
    assert result.counter_example.solution[Cell(1, 1)] == first_digit


def test_a_check_that_reads_the_whole_grid_is_only_sampled():
    class ReadsTheGrid(Ten):
        def holds(self, solution):
            return solution.grid[0][0] + solution.grid[4][4] == 10

    result = of_plugins(ReadsTheGrid())
    assert (result.verdict, result.sampled) == ("passed", (ReadsTheGrid().name(Layout(9)),))


def test_an_encoding_that_trusts_the_givens_too_much_is_found():
    class CountsFromTheTop(Ten):
        def encode(self, encoder, board):
            super().encode(encoder, board)
            encoder.clause([encoder.at_least(board[self.cells[0]], 10 - len(board[self.cells[0]].values))])

    assert of_plugins(CountsFromTheTop()).verdict == "passed"
    fault = of_plugins(CountsFromTheTop(), rule("givens", digits={"r1c9": 9})).counter_example
    assert fault.when.endswith("beside the givens")


def test_a_rule_of_several_clues_is_also_tried_in_one_piece():
    class Evens(Rule):
        clue_field = "cells"
        cells: Cells

        def encode(self, encoder, board):
            for index, cell in enumerate(self.cells):
                encoder.clause([board.has_any(cell, [2, 4, 6, 8][index:])])

        def holds(self, solution):
            return all(digit % 2 == 0 for digit in solution.digits(self.cells))

    assert of_plugins(Evens("r1c1 r5c5")).verdict == "too tight"


def test_only_clues_with_a_plugin_in_them_are_audited_for_a_proof():
    class Subclass(Thermo):
        pass

    thermo = Thermo("r1c1 r1c2")
    assert [is_from_a_plugin(each) for each in (thermo, Subclass("r1c1 r1c2"), Ten())] == [False, True, True]
    assert [scope.clue for scope in of_plugins(thermo).scopes] == ["the whole puzzle"]
    result = of_plugins(thermo, rule("any-of", rules=[thermo, MentionsAnother()]))
    assert (len(result.scopes), result.verdict) == (1, "too tight")


def test_the_facts_that_a_part_of_a_rule_inherits_are_no_fault():
    paths = rule("box-path", exempt=[1, 4], arrows=["r1c3 r2c4", "r4c1 r3c2"])
    assert audit(Puzzle(Layout(4), [paths])).verdict == "passed"
