"""Each picture is compared with a stored one, so that no change to a drawing goes unnoticed.

After a deliberate change, rewrite the stored pictures and look at them:
python -m tests.render.test_golden_pictures
"""

import pytest

from encoders import Layout, Puzzle, draw, load, rule
from encoders.rules.registry import own_kinds
from tests.support import EXAMPLES, ROOT

FOLDER = ROOT / "tests/data/pictures"

CHAOS = Puzzle(
    Layout(4, region_size=4),
    [
        rule("givens", digits={"r1c1": 1, "r1c2": 2, "r1c3": 3, "r2c1": 4, "r2c2": 3, "r2c3": 1}),
        rule("givens", digits={"r3c1": 2, "r3c2": 1, "r3c3": 4}),
        rule("same-region", cells=["r1c1", "r1c2", "r1c3", "r2c1"]),
        rule("same-region", cells=["r1c4", "r2c2", "r2c3", "r2c4"]),
        rule("same-region", cells=["r3c1", "r3c2", "r4c1", "r4c2"]),
    ],
)
EXTRA_CELLS = Puzzle(
    Layout(4, extra={"x": (1, 2)}),
    [rule("givens", digits={"r1c1": 1, "x1": 2}), rule("white-dot", cells=["x1", "x2"])],
)

# A solved picture needs a puzzle with one solution, its moves and regions too, or it depends on the solver.
SOLVED = {
    "tile-mover-solved": load(EXAMPLES / "tile-mover-4x4.toml"),
    "box-path-solved": load(EXAMPLES / "box-path-9x9.toml"),
    "chaos-solved": CHAOS,
}
UNSOLVED = {"extra-cells": EXTRA_CELLS}
for kind, rule_class in own_kinds().items():
    example = rule_class.examples[0]
    UNSOLVED[kind] = Puzzle(example.layout, [rule(kind, **example.fields)])
PUZZLES = SOLVED | UNSOLVED


def picture(name):
    """One element to a line, so that a difference is easy to read."""
    svg = draw(PUZZLES[name], solution=name in SOLVED).content.decode()
    return svg.replace("><", ">\n<")


@pytest.mark.parametrize("name", PUZZLES)
def test_a_picture_is_as_stored(name):
    assert picture(name) == (FOLDER / f"{name}.svg").read_text(encoding="utf-8")


def test_every_stored_picture_is_compared():
    assert {path.stem for path in FOLDER.glob("*.svg")} == set(PUZZLES)


if __name__ == "__main__":
    for name in PUZZLES:
        (FOLDER / f"{name}.svg").write_text(picture(name), encoding="utf-8", newline="\n")
