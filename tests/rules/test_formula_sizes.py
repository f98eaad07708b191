"""The size of each kind's formulas is compared with a stored one, so that none grows unnoticed.

After a deliberate change, rewrite the stored sizes and read the difference:
python -m tests.rules.test_formula_sizes
"""

import re
import tomllib
from collections import Counter

import pytest

from encoders import Layout, Puzzle, describe_rules, encode, rule
from encoders.rules.registry import kinds
from tests.support import ROOT

RECORD = ROOT / "tests/data/formula-sizes.toml"
HEADING = """\
# What `gridproof encode` writes for each kind of rule, grid included, added up over the kind's examples:
# the variables and clauses of DIMACS, and the constants, assertions and bracketed terms of SMT-LIB for Z3.
# To renew: python -m tests.rules.test_formula_sizes

"""

# Expressions that the compiler restates for speed, each with the side of its grid.
RESTATED = {
    "custom-balance": (6, "sum(shaded.cells) == sum(c for c in grid if not shaded(c))"),
    "custom-full-frame": (
        4,
        "len(shaded.cells) == (max(c.row for c in shaded.cells) - min(c.row for c in shaded.cells) + 1)"
        " * (max(c.column for c in shaded.cells) - min(c.column for c in shaded.cells) + 1)",
    ),
}


def puzzles_by_name():
    puzzles = {}
    for info in describe_rules():
        examples = kinds()[info.kind].examples
        puzzles[info.kind] = [
            Puzzle(each.layout, [*each.companions, rule(info.kind, **each.fields)]) for each in examples
        ]
        if any(key.name == "on" for key in info.keys):
            rules = [rule("shading", name="marked"), rule(info.kind, on="values", **examples[0].fields)]
            doubled = {"value(c)": "2 * c if marked(c) else c"}
            puzzles[f"{info.kind}-on-values"] = [Puzzle(examples[0].layout, rules, definitions=doubled)]
    for name, (side, expression) in RESTATED.items():
        puzzles[name] = [Puzzle(Layout(side), [rule("shading"), rule("custom", require=expression)])]
    return puzzles


PUZZLES = puzzles_by_name()


def size_of(puzzles):
    size = Counter()
    for puzzle in puzzles:
        variables, clauses = re.search(r"^p cnf (\d+) (\d+)$", encode(puzzle).text, re.MULTILINE).groups()
        size.update(variables=int(variables), clauses=int(clauses))
        script = re.sub(r";.*", "", encode(puzzle, backend="z3").text)
        size.update(
            constants=script.count("(declare-"), assertions=script.count("(assert"), terms=script.count("(")
        )
    return dict(size)


@pytest.fixture(scope="module")
def stored():
    return tomllib.loads(RECORD.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", PUZZLES)
def test_a_formula_is_as_large_as_stored(name, stored):
    assert size_of(PUZZLES[name]) == stored[name]


def test_every_stored_size_is_compared(stored):
    assert stored.keys() == PUZZLES.keys()


if __name__ == "__main__":
    lines = [HEADING]
    for name, puzzles in PUZZLES.items():
        numbers = ", ".join(f"{what} = {number}" for what, number in size_of(puzzles).items())
        lines.append(f"{name} = {{ {numbers} }}\n")
    RECORD.write_text("".join(lines), encoding="utf-8", newline="\n")
