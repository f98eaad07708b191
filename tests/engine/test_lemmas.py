import subprocess
import sys
from itertools import product
from random import Random

import pytest

from encoders import Layout, Puzzle, check, count, redundant, rule, why
from encoders.backends.sat import sat_solver
from encoders.core import lemmas
from encoders.engine.query import Query
from encoders.model.clues import PuzzleClues
from tests.fuzz.lemmas import SOURCES, forced, random_lemma
from tests.support import EXAMPLES, every_backend


def rows_as_sums(totals):
    """Three rows of a 9x9 add up to 135. These sums cover them in nine strips, which share no house."""
    strips = [[f"r{row + 1}c{(start + 4 * row) % 9 + 1}" for row in range(3)] for start in range(9)]
    return [rule("sum", cells=cells, total=total) for cells, total in zip(strips, totals, strict=True)]


ONE_TOO_MANY = Puzzle(Layout(9), rows_as_sums([15] * 8 + [16]))


def lemmas_used(puzzle, **options):
    with Query.begin(puzzle, options).oracle() as oracle:
        assert oracle.solve() is None
        return len(oracle.lemma_search.found)


@every_backend
def test_a_lemma_refutes_sums_that_do_not_add_up(options):
    assert lemmas_used(ONE_TOO_MANY, **options) == 1


@pytest.mark.parametrize(
    ("require", "layers"),
    [
        ("sum(cells) == 16", []),
        ("sum(cells) >= 16", []),
        ("sum(cells) == r5c5 + 15", []),
        ("sum(c * c for c in cells) <= 94", []),
        ("sum(value(c) for c in cells) <= 15", [rule("doublers")]),
    ],
    ids=["totals", "inequalities", "an unknown total", "squares", "values"],
)
def test_custom_rules_take_part(require, layers):
    strips = [", ".join(map(str, each.cells)) for each in ONE_TOO_MANY.rules]
    custom = [rule("custom", require=require.replace("cells", f"[{strip}]")) for strip in strips]
    assert lemmas_used(Puzzle(Layout(9), [*layers, *custom])) >= 1


def test_a_solver_of_ones_own_choice_gets_lemmas_too():
    assert lemmas_used(ONE_TOO_MANY, solver="cadical195") == 1


def test_a_row_with_huge_weights_does_not_hide_a_lemma():
    heavy = rule("custom", require="r9c1 * 10**13 + r9c2 + r9c3 >= 2 * 10**13")
    assert lemmas_used(Puzzle(Layout(9), [*ONE_TOO_MANY.rules, heavy])) == 1


def test_a_row_keeps_its_terms_when_the_caller_changes_its_list():
    with Query.begin("." * 16, {}).oracle() as oracle:
        encoder, terms, totals = oracle.compiled.encoder, [], []
        for cell in oracle.board.layout.rows[0]:
            terms.append((1, oracle.board[cell]))
            totals.append(encoder.total(terms, 1, 10))
        encoder.linear([(1, totals[1])], 3, 3)
        oracle.lemma_search.add_one([])
        assert oracle.admits([])


def test_a_lemma_holds_only_while_its_clues_are_on():
    clues = PuzzleClues(ONE_TOO_MANY)
    with Query.begin(ONE_TOO_MANY, {}).oracle(clue_sets=clues.sets) as oracle:
        assert not oracle.admits(oracle.on(clues.all))
        assert oracle.lemma_search.found
        assert oracle.solve(oracle.on(clues.all[1:]))
    assert len(why(ONE_TOO_MANY).clash) == 9


def test_without_presolve_there_are_no_lemmas():
    with Query.begin(ONE_TOO_MANY, {"presolve": False}).oracle() as oracle:
        assert oracle.lemma_search is None


def test_an_easy_puzzle_does_not_load_highs():
    program = f"import encoders, sys; encoders.check({str(EXAMPLES / 'classic.txt')!r}); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "pysat" in done.stdout.split()
    assert not {"highspy", "numpy"} & set(done.stdout.split())


def test_any_multipliers_give_an_inequality_that_every_solution_obeys():
    rules = [
        rule("killer", cells="r1c1 r2c1 r2c2", total=7),
        rule("any-of", rules=[rule("arrow", cells="r3c3 r3c2 r4c2"), rule("thermo", cells="r4c4 r3c3 r2c3")]),
    ]
    random, bites = Random(0), 0
    with Query.begin(Puzzle(Layout(4), rules), {}).oracle() as oracle:
        encoder, models = oracle.compiled.encoder, []
        while model := oracle.model():
            models.append(model)
            oracle.compiled.block(oracle.compiled.read(model))
        rows, marks = encoder.rows.written_out(), encoder.rows.marks()
    inequalities = [lemmas.derive(random_lemma(random, rows, marks), rows, marks) for _ in range(300)]
    for (conditions, costs, slack), model in product(inequalities, models):
        if all(map(model.is_true, conditions)):
            paid = sum(cost for each in costs for mark, cost in each.items() if model.is_true(mark))
            assert paid <= slack
            bites += 0 < paid == slack
    assert bites > 100


@pytest.mark.parametrize("source", SOURCES)
def test_forced_lemmas_change_no_answer(source):
    rules = [rule("sum", cells="r1c1 r2c3 r3c2", total=10), rule("xv", cells="r4c3 r4c4", total=5)]
    puzzle = Puzzle(Layout(4), rules)
    expected = count(puzzle).count
    with forced(source):
        assert count(puzzle).count == expected > 1


def test_lemmas_at_every_turn_leave_the_needless_clues_as_they_are(monkeypatch):
    puzzle = EXAMPLES / "doublers-6x6.toml"
    expected = [clue.name for clue in redundant(puzzle).needless]
    monkeypatch.setattr(sat_solver, "_QUICK_CONFLICTS", 1)
    assert check(puzzle).verdict == "unique"
    assert [clue.name for clue in redundant(puzzle).needless] == expected
