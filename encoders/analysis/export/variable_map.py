"""Which variable of an export means what, and which of its clauses belong to which rule."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from encoders.backends.smt.formulas import Script
from encoders.engine.compiled import Compiled


@dataclass(frozen=True)
class RuleSize:
    """What all the rules of one kind add to a formula. In SMT-LIB, `clauses` counts assertions."""

    rule: str
    variables: int
    clauses: int


def sizes_by_rule(compiled: Compiled) -> tuple[RuleSize, ...]:
    variables, clauses = Counter[str](), Counter[str]()
    for section, end in compiled.formula.sections():
        variables[section.rule] += end.variables - section.start.variables
        clauses[section.rule] += end.constraints - section.start.constraints
    return tuple(RuleSize(rule, variables[rule], clauses[rule]) for rule in variables)


def map_of(compiled: Compiled) -> dict[str, Any]:
    """Variables are numbers in DIMACS, and names in SMT-LIB. Clauses and assertions count from 1."""
    formula, board = compiled.formula, compiled.board
    assert formula.explanation
    in_export = formula.term if isinstance(formula, Script) else int
    cells = {}
    for cell in compiled.puzzle.layout.all_cells:
        cells[str(cell)] = {str(digit): in_export(lit) for digit, lit in board.digits(cell).items()}
    rules = []
    for section, end in formula.sections():
        if end.constraints > section.start.constraints:
            first, last = section.start.constraints + 1, end.constraints
            rules.append({"rule": section.rule, "title": section.title, "first": first, "last": last})
    variables = {name: in_export(lit) for lit, name in formula.explanation.names.items()}
    return {"cells": cells, "variables": variables, "rules": rules}
