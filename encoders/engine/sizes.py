"""Foreseeing that a formula will be too large."""

from collections.abc import Collection, Mapping

from encoders import limits
from encoders.core.formula import Formula
from encoders.engine.presolve import presolve
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.rules.in_force import rules_in_force


def size_in_clauses(layout: Layout, domains: Mapping[Cell, Collection[int]]) -> int:
    """The least that the cells and houses of a large grid take.

    A digit of a cell is a variable, and stands in a count for the cell and for each of its houses.
    In clauses, a long count takes at least 3 for each of its literals.
    """
    candidates = sum(len(domains.get(cell, layout.digits)) for cell in layout.all_cells)
    houses = (3 if layout.boxes else 2) if layout.houses else 0
    return candidates * (1 + 3 * (1 + houses))


def refuse_a_vast_grid(puzzle: Puzzle, formula: Formula) -> None:
    """Native counts are smaller, but they become clauses in all but a brief search.

    A search can be brief where the givens leave little, even in a formula that has not been told so.
    """
    layout = puzzle.layout
    if not formula.has_arithmetic and size_in_clauses(layout, {}) > limits.FORMULA_SIZE:
        known = presolve(layout, rules_in_force(puzzle), True, formula.deadline)
        formula.expect(size_in_clauses(layout, known.domains))
