"""A puzzle as one would first state it for Z3: an integer for each cell, with Distinct and sums."""

from collections.abc import Mapping
from itertools import combinations, pairwise, permutations
from typing import Any

import z3

import encoders
from encoders import Cell, Layout, Puzzle


def uniqueness_script(puzzle: Puzzle) -> str | None:
    """SMT-LIB that forbids the puzzle's solution, or None if the model lacks one of its kinds of rule."""
    layout = puzzle.layout
    if puzzle.layers or not layout.houses:
        return None
    x = {cell: z3.Int(str(cell)) for cell in layout.cells}
    solver = z3.Solver()
    solver.add([z3.And(layout.digits[0] <= each, each <= layout.digits[-1]) for each in x.values()])
    for house in (*layout.rows, *layout.columns, *layout.boxes):
        solver.add(z3.Distinct([x[cell] for cell in house]))
    for rule in puzzle.rules:
        constraints = _constraints(rule, layout, x)
        if constraints is None:
            return None
        solver.add(constraints)
    solution = encoders.solve(puzzle).solution
    assert solution
    known = z3.And([each == solution[cell] for cell, each in x.items()])
    if solver.check(known) != z3.sat:  # A model that is too tight would be refuted for the wrong reason.
        raise RuntimeError("the plain model forbids the solution")
    solver.add(z3.Not(known))
    return f"(set-logic QF_LIA)\n{solver.sexpr()}(check-sat)\n"


def _constraints(rule: Any, layout: Layout, x: Mapping[Cell, Any]) -> list[Any] | None:
    line = [x[cell] for cell in getattr(rule, "cells", ())]
    match rule.kind:
        case "givens":
            return [x[cell] == digit for cell, digit in rule.digits.items()]
        case "killer":
            return [z3.Distinct(line)] + ([] if rule.total is None else [z3.Sum(line) == rule.total])
        case "arrow":
            return [line[0] == z3.Sum(line[1:])]
        case "xv":
            return [z3.Sum(line) == rule.total]
        case "thermo":
            return [a < b for a, b in pairwise(line)]
        case "palindrome":
            return [a == b for a, b in zip(line, reversed(line), strict=True)]
        case "whisper":
            gap = rule.least_gap(layout)
            return [z3.Or(a - b >= gap, b - a >= gap) for a, b in pairwise(line)]
        case "renban":
            return [z3.Distinct(line), *[a - b < len(line) for a, b in permutations(line, 2)]]
        case "white-dot":
            return [z3.Or(a - b == rule.difference, b - a == rule.difference) for a, b in pairwise(line)]
        case "black-dot":
            return [z3.Or(a == rule.ratio * b, b == rule.ratio * a) for a, b in pairwise(line)]
        case "anti-knight":
            pairs = combinations(layout.cells, 2)
            return [x[a] != x[b] for a, b in pairs if abs((a.row - b.row) * (a.column - b.column)) == 2]
    return None
