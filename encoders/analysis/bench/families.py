"""Benchmark families. Except with random tiles, a member's answer is known from how it is built."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Literal

from encoders.analysis.bench.hard_members import HARDNESS, RECIPES
from encoders.analysis.random_grid import random_solution, shuffled_pattern
from encoders.core.deadline import Deadline
from encoders.core.terms import Lit
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.errors import InputError, unknown
from encoders.model.cell import Cells
from encoders.model.fields import canonical
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.box_path.planning import KingsPath, exempt_boxes_and_arrows
from encoders.rules.box_path.rule import BoxPath
from encoders.rules.digits.givens import Givens, PencilMarks
from encoders.rules.layered.shadings import YinYang
from encoders.rules.registry import rule
from encoders.rules.tile_mover.planning import Planner
from encoders.rules.tile_mover.rule import TileMover

_TITLE = re.compile(
    r"family=(?P<name>\S+) "
    r"(hardness=(?P<hardness>\d)|size=(?P<size>\d{1,4}) density=(?P<density>\d+(\.\d+)?(e-\d+)?)) "
    r"seed=(?P<seed>-?\d{1,100}) answer=(?P<answer>sat|unsat)"
)


def family(
    name: str,
    *,
    size: int | None = None,
    density: float | None = None,
    hardness: int | None = None,
    seed: int = 0,
    satisfiable: bool = True,
) -> Puzzle:
    """One member of "classic", "box-path", "tile-mover", "random-tiles", "yin-yang" or "flagship".

    Its title holds the parameters. `size` is 9 by default. `density`, 0.4 by default, is the share of cells
    with a clue, or of boxes with a path. In place of both, "box-path" and "tile-mover" take a `hardness`
    from 1 to 6. "flagship" needs one, and goes round those two families and both answers as the seed rises.
    """
    name = canonical(name)
    names = [*_FAMILIES, "flagship"]
    if name not in names:
        raise unknown("family", name, names)
    if name == "flagship":
        if hardness is None or not satisfiable:
            raise InputError("flagship needs a hardness, and chooses each member's answer itself")
        name, satisfiable = list(RECIPES)[seed % len(RECIPES)]
    if hardness is None:
        return _sized_member(
            name, 9 if size is None else size, 0.4 if density is None else density, seed, satisfiable
        )
    if size is not None or density is not None:
        raise InputError("the hardness sets the size and the density, so leave those out")
    return _hard_member(name, hardness, seed, satisfiable)


def _hard_member(name: str, hardness: int, seed: int, satisfiable: bool) -> Puzzle:
    if (name, satisfiable) not in RECIPES:
        raise InputError(f"{name} has no hardness; only box-path, tile-mover and flagship do")
    if hardness not in HARDNESS:
        raise InputError(f"the hardness is a whole number from {HARDNESS[0]} to {HARDNESS[-1]}")
    member = RECIPES[name, satisfiable](hardness, Random(seed))
    answer = "sat" if satisfiable else "unsat"
    return replace(member, title=f"family={name} hardness={hardness} seed={seed} answer={answer}")


def _sized_member(name: str, size: int, density: float, seed: int, satisfiable: bool) -> Puzzle:
    if size < 4 or not 0 < density < 1:
        raise InputError("a family needs a size of at least 4, and a density between 0 and 1")
    layout = Layout(size)
    rules = _FAMILIES[name](layout, density, Random(seed), satisfiable)
    if name == "random-tiles":
        answer = "open"
    elif satisfiable:
        answer = "sat"
    else:
        answer = "unsat"
    return Puzzle(
        layout, rules, title=f"family={name} size={size} density={density:g} seed={seed} answer={answer}"
    )


def known_answer(puzzle: Puzzle) -> Literal["sat", "unsat"] | None:
    """Whether a family's member has a solution. An edited one keeps its title, so it is built again."""
    found = _TITLE.fullmatch(puzzle.title)
    if not found or (found["size"] and int(found["size"]) != puzzle.layout.height):
        return None
    is_satisfiable = found["answer"] == "sat"
    try:
        member = family(
            found["name"],
            size=int(found["size"]) if found["size"] else None,
            density=float(found["density"]) if found["density"] else None,
            hardness=int(found["hardness"]) if found["hardness"] else None,
            seed=int(found["seed"]),
            satisfiable=is_satisfiable,
        )
    except InputError:
        return None
    if (member.title, member.layout, member.rules) != (puzzle.title, puzzle.layout, puzzle.rules):
        return None
    if puzzle.definitions:  # They could give a word of its rules another meaning.
        return None
    return "sat" if is_satisfiable else "unsat"


def _classic(layout: Layout, density: float, random: Random, satisfiable: bool) -> list[Rule]:
    """Givens taken from a full grid.

    To make it unsatisfiable, pencil marks leave k + 1 cells of a row (the pigeons) only k digits (the holes).
    """
    solution = shuffled_pattern(layout.height, random)
    given = random.sample(layout.cells, round(density * len(layout.cells)))
    if satisfiable:
        return [Givens({cell: solution[cell] for cell in given})]
    pigeons = random.sample(random.choice(layout.rows), max(2, round((1 - density) * layout.width)))
    holes = tuple(sorted(solution.digits(pigeons[1:])))
    return [
        Givens({cell: solution[cell] for cell in given if cell not in pigeons}),
        PencilMarks(dict.fromkeys(pigeons, holes)),
    ]


def _box_path(layout: Layout, density: float, random: Random, satisfiable: bool) -> list[Rule]:
    """The arrows of a grid whose boxes hold paths.

    To make it unsatisfiable, two givens put the ends of one path on cells that no path can join.
    """
    BoxPath().validate(layout)
    boxes = random.sample(layout.boxes, max(1, round(density * len(layout.boxes))))
    with_paths = Puzzle(layout, list(map(KingsPath, boxes)))
    solution = random_solution(Query(with_paths, Settings(), Deadline()), random)
    if solution is None:
        raise InputError(f"no {layout} grid has paths in those {len(boxes)} boxes; lower the density")
    paths = BoxPath(*exempt_boxes_and_arrows(solution))
    if satisfiable:
        return [paths]
    # The arrows fix how many steps are diagonal, and each other step changes colour on a chessboard.
    first, *others = sorted(boxes[0], key=solution.__getitem__)
    wrong = [cell for cell in others if cell.distance(others[-1]) % 2]
    return [Givens({first: layout.digits[0], random.choice(wrong): layout.digits[-1]}), paths]


def _tile_mover(layout: Layout, density: float, random: Random, satisfiable: bool) -> list[Rule]:
    """Tiles whose moves can be played on a full grid.

    To make it unsatisfiable, one number is put on more tiles than the grid has cells with that digit.
    """
    wanted = max(round(density * len(layout.cells)), 1 if satisfiable else layout.height + 1)
    planner = Planner(shuffled_pattern(layout.height, random), random)
    plan = planner.dense_plan(wanted)
    if len(plan) < wanted:
        raise InputError(f"{wanted} tiles would not fit; lower the density")
    tiles = planner.tiles(plan)
    if not satisfiable:
        [(number, carried)] = Counter(tiles.values()).most_common(1)
        others = [start for start in tiles if tiles[start] != number]
        tiles |= dict.fromkeys(random.sample(others, layout.height + 1 - carried), number)
    return [TileMover(tiles)]


def _random_tiles(layout: Layout, density: float, random: Random, satisfiable: bool) -> list[Rule]:
    """Any numbers on any cells, with nothing planted."""
    if not satisfiable:
        raise InputError("random-tiles has no answer built in; use tile-mover for that")
    starts = random.sample(layout.cells, round(density * len(layout.cells)))
    return [TileMover({start: random.choice(layout.digits) for start in starts})]


def _yin_yang(layout: Layout, density: float, random: Random, satisfiable: bool) -> list[Rule]:
    """A shading with clues in the rule language, taken from a full grid.

    To make it unsatisfiable, too few cells may be unshaded for each of the separate 2x2 squares to have one.
    """
    digits, shaded = shuffled_pattern(layout.height, random), _random_yin_yang(layout.height, random)
    clues = []
    for cell in sorted(random.sample(layout.cells, max(1, round(density * len(layout.cells))))):
        total = sum(digits[near] for near in layout.neighbours(cell) if near in shaded)
        clues.append({"cells": [cell], "clue": total})
    sums = rule(
        "custom",
        name="shaded sum",
        text="A circle's number is the sum of the shaded cells that share an edge with it.",
        require="sum(c for c in neighbours(cell) if shaded(c)) == clue",
        shape="circle",
        clues=clues,
    )
    if satisfiable:
        return [YinYang(), sums]
    too_few = rule("custom", require=f"sum(not shaded(c) for c in grid) < {(layout.height // 2) ** 2}")
    return [YinYang(), sums, too_few]


def _random_yin_yang(size: int, random: Random) -> Cells:
    """A solver's shading, after some cells have been given a random colour where that was possible."""
    blank = Puzzle(Layout(size, digits=range(1, 2), houses=False), [YinYang()])
    with Query(blank, Settings(), Deadline()).oracle() as oracle:
        chosen: list[Lit] = []
        for lit in random.sample(list(oracle.board.layer("shaded").shaded.values()), size * size // 3):
            wanted = random.choice([lit, -lit])
            chosen.append(wanted if oracle.admits([*chosen, wanted]) else -wanted)
        solution = oracle.solve(chosen)
    assert solution
    shaded: Cells = solution.layers["shaded"]
    return shaded


_FAMILIES: dict[str, Callable[[Layout, float, Random, bool], list[Rule]]] = {
    "classic": _classic,
    "box-path": _box_path,
    "tile-mover": _tile_mover,
    "random-tiles": _random_tiles,
    "yin-yang": _yin_yang,
}
