import re
import subprocess

import cvc5
import pytest

from encoders import InputError, Layout, NoSolutionError, OutOfTimeError, Puzzle, check, decode, encode
from tests.support import EXAMPLES, FLAGSHIP, program, run

TILES = EXAMPLES / "tile-mover-4x4.toml"
CASES = [
    "tile-mover 4x4 1",
    "tile-mover 4x4 19",
    "tile-mover 4x4 22",
    "tile-mover 6x6 1",
    "both rules 4x4, 4",
]


def cvc5_says(script, options=None):
    terms = cvc5.TermManager()
    solver = cvc5.Solver(terms)
    for name, value in {"strict-parsing": "true", **(options or {})}.items():
        solver.setOption(name, value)
    symbols = cvc5.SymbolManager(terms)
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "puzzle")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, symbols)
    return said


def cadical_says(formula):
    return subprocess.run(
        [program("cadical"), "--strict"], input=formula, capture_output=True, text=True
    ).stdout


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize(
    ("outside", "options"),
    [
        (cvc5_says, {"backend": "z3"}),
        (cvc5_says, {"backend": "z3", "encoding": "bool"}),
        (cadical_says, {}),
        (cadical_says, {"encoding": "sequential"}),
    ],
)
def test_outside_solvers_agree(outside, options, name):
    puzzle, verdict = FLAGSHIP[name]["input"], FLAGSHIP[name]["verdict"]
    answer = outside(encode(puzzle, **options).text)
    if verdict == "none":
        with pytest.raises(NoSolutionError, match="unsatisfiable"):
            decode(puzzle, answer)
        return
    solution = decode(puzzle, answer).solution
    assert verdict == "multiple" or solution.grid == check(puzzle).solutions[0].grid
    blocked = outside(encode(puzzle, uniqueness=True, **options).text).lower().split()
    assert (not {"unsat", "unsatisfiable"}.isdisjoint(blocked)) == (verdict == "unique")
    assert {"sat", "satisfiable", "unsat", "unsatisfiable"}.intersection(blocked)


def test_the_dimacs_header_is_exact_and_the_comments_map_cells():
    lines = encode(TILES).text.splitlines()
    [header] = [line for line in lines if line.startswith("p ")]
    clauses = [list(map(int, line.split())) for line in lines[lines.index(header) + 1 :]]
    assert header == f"p cnf {max(abs(lit) for clause in clauses for lit in clause)} {len(clauses)}"
    assert "c cell r1c1 1=2 2=3 3=4 4=5" in lines


def test_smt_lib_speaks_of_integers_by_default():
    text = encode(TILES, backend="z3").text
    for part in [
        "(declare-const r1c1 Int)",
        "; rule: rows\n; r1c1 r1c2 r1c3 r1c4 all differ\n",
        "; rule: tile-mover",
        "; the order has no cycle\n(assert ",
    ]:
        assert part in text


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["sat", "z3"])
def test_the_same_input_gives_the_same_bytes(monkeypatch, backend):
    texts = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        texts.add(
            run("encode", FLAGSHIP["both rules 6x6, 6"]["input"], "--backend", backend, "--uniqueness").stdout
        )
    [text] = texts
    assert len(text) > 10_000


def test_a_title_cannot_break_out_of_its_comment():
    assert "\n(assert false)" not in encode(Puzzle(Layout(4), title="a\n(assert false)"), backend="z3").text


def test_no_uniqueness_formula_for_a_puzzle_without_solution():
    with pytest.raises(NoSolutionError):
        encode("11" + "." * 14, uniqueness=True)


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        ("s UNKNOWN\n", OutOfTimeError, "did not decide"),
        ("hello\n", InputError, "neither"),
        ("s SATISFIABLE\nv 1 2 3 0\n", InputError, "r1c1 gets 2 digits"),
        ("v 1 x\n", InputError, "line 1"),
        ("sat\n" + "".join(f"({cell} 1)" for cell in Layout(4).cells), NoSolutionError, "breaks the rules"),
    ],
)
def test_a_bad_model_gives_no_grid(answer, error, message):
    with pytest.raises(error, match=message):
        decode(TILES, answer)


def test_the_integers_of_an_export_follow_its_rules():
    """The rules are stated on Booleans, so only the definitions of the integers tie these to them."""
    puzzle = """size = 4
    rules = [{ kind = "arrow", cells = "r1c1 r1c2 r2c3" }, { kind = "custom", require = "r4c4 == 2" }]
    """
    script = encode(puzzle, backend="z3").text.partition("(check-sat)")[0]
    assert re.search(r"^; .*r1c2 .*r2c3.* = 0\n\(assert ", script, re.MULTILINE)
    for claim, answer in [
        ("(= r1c1 4)", "sat"),
        ("(distinct r1c1 (+ r1c2 r2c3))", "unsat"),
        ("(= r3c1 r3c4)", "unsat"),
        ("(not (<= 1 r3c3 4))", "unsat"),
        ("(distinct r4c4 2)", "unsat"),
    ]:
        assert cvc5_says(f"{script}(assert {claim})(check-sat)").strip() == answer, claim


def test_an_export_with_abbreviated_names_keeps_its_solutions():
    puzzle = """size = 9
    rules = [{ kind = "custom", require = "r1c1 + r2c4 + r3c7 + r4c2 + r5c5 + r6c8 == 50" }]
    """
    script = encode(puzzle, backend="z3").text.partition("(check-sat)")[0]
    assert "(assert (let ((?1 " in script
    nines = "(assert (= r1c1 r2c4 r3c7 r4c2 r5c5 9))"
    for last, answer in [(4, "unsat"), (5, "sat"), (6, "unsat")]:
        assert cvc5_says(f"{script}{nines}(assert (= r6c8 {last}))(check-sat)").strip() == answer
