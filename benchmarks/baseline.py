"""Both flagship rules in OR-Tools CP-SAT, on one worker. It shares only the reader with Gridproof."""

from itertools import pairwise, permutations
from typing import Any

from ortools.sat.python import cp_model

import encoders
from encoders import BoxPath, Cell, Givens, Layout, TileMover

Digits = dict[Cell, dict[int, Any]]
"""A Boolean for each digit of each cell."""


def verdict(text: str) -> str:
    """Solve, forbid that grid, and solve again."""
    puzzle = encoders.load(text)
    model = cp_model.CpModel()
    has = _sudoku(model, puzzle.layout)
    for rule in puzzle.rules:
        match rule:
            case Givens():
                model.add_bool_and([has[cell][digit] for cell, digit in rule.digits.items()])
            case TileMover():
                _tile_mover(model, has, puzzle.layout, rule)
            case BoxPath():
                _box_path(model, has, puzzle.layout, rule)
            case _:
                raise ValueError(f"the baseline has no {rule.kind}")
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    for answer in ("none", "unique"):
        status = solver.solve(model)
        if status == cp_model.INFEASIBLE:
            return answer
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return "unknown"
        model.add_bool_or([~lit for digits in has.values() for lit in digits.values() if solver.value(lit)])
    return "multiple"


def _sudoku(model: Any, layout: Layout) -> Digits:
    has = {cell: {digit: model.new_bool_var("") for digit in layout.digits} for cell in layout.cells}
    for digits in has.values():
        model.add_exactly_one(digits.values())
    for house in (*layout.rows, *layout.columns, *layout.boxes):
        for digit in layout.digits:
            model.add_exactly_one(has[cell][digit] for cell in house)
    return has


def _tile_mover(model: Any, has: Digits, layout: Layout, rule: TileMover) -> None:
    """A Boolean for each cell that a tile can reach at each step, and an integer for each tile's turn."""
    stops, visits = {}, {}
    for start, number in rule.tiles.items():
        steps = [{start: model.new_constant(1)}]
        for _ in range(number):
            last = steps[-1]
            reach = {near for cell in last for near in layout.neighbours(cell)} - {start, *rule.walls}
            steps.append({cell: model.new_bool_var("") for cell in sorted(reach)})
            model.add_exactly_one(steps[-1].values())
            for cell, here in steps[-1].items():
                model.add_bool_or([~here, *(last[near] for near in layout.neighbours(cell) if near in last)])
        stops[start] = steps[-1]
        for cell, here in steps[-1].items():
            model.add_implication(here, has[cell][number])
        visits[start] = {cell: model.new_bool_var("") for cell in sorted(set().union(*steps[1:]))}
        for cell, visited in visits[start].items():
            model.add_exactly_one([~visited, *(step[cell] for step in steps if cell in step)])
    turn = {start: model.new_int_var(1, len(rule.tiles), "") for start in rule.tiles}
    for mover, other in permutations(rule.tiles, 2):
        if other in visits[mover]:
            model.add(turn[other] < turn[mover]).only_enforce_if(visits[mover][other])
        if shared := [cell for cell in stops[other] if cell in visits[mover]]:
            goes_first = model.new_bool_var("")
            model.add(turn[mover] < turn[other]).only_enforce_if(goes_first)
            for cell in shared:
                model.add_bool_or([~visits[mover][cell], ~stops[other][cell], goes_first])


def _box_path(model: Any, has: Digits, layout: Layout, rule: BoxPath) -> None:
    segments = [segment for arrow in rule.arrows for segment in pairwise(arrow)]
    for number, box in enumerate(layout.boxes, 1):
        if number in rule.exempt:
            continue
        for cell in box:
            exits = [near for near in box if near in layout.neighbours(cell) or (cell, near) in segments]
            for digit, following in pairwise(layout.digits):
                model.add_bool_or([~has[cell][digit], *(has[near][following] for near in exits)])
    for tail, head in segments:
        rise = sum(digit * (has[head][digit] - has[tail][digit]) for digit in layout.digits)
        model.add(rise == 1 if rule.arrows_are == "required" else rise >= 1)
