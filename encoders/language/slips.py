"""Advice for what people write in place of the language's own words."""

import ast
from collections.abc import Mapping
from itertools import pairwise

from encoders.language.scope import Scope

_FOR_NAMES = {
    ("even", "is_even"): "write x % 2 == 0 for 'x is even'",
    ("odd", "is_odd"): "write x % 2 == 1 for 'x is odd'",
    ("parity",): "write x % 2, which is 0 or 1",
    ("prime", "is_prime", "primes"): "list them, as in x in [2, 3, 5, 7]",
    ("sqrt", "square", "is_square"): "square the other side, or list the squares, as in x in [1, 4, 9]",
    ("average", "mean", "avg"): "write sum(xs) == x * len(xs) for 'x is their average'",
    ("decreasing", "descending"): "write increasing(reversed(xs))",
    ("difference", "diff"): "write abs(a - b)",
    ("unshaded",): "write not shaded(c)",
}
FOR_A_NAME: Mapping[str, str] = {name: advice for names, advice in _FOR_NAMES.items() for name in names}
"""Names that the language lacks, because a short expression says the same."""

FOR_A_WORD_AFTER_A_DOT: Mapping[str, str] = {
    "digit": "a cell by itself means its digit",
    "value": "a cell by itself means its digit, and value(c) is yours to define",
    "shaded": "write shaded(c)",
    "region": "write region(c)",
    "length": "write len(xs), as in len(loop.cells)",
    "size": "write len(xs), as in len(region(c))",
    "sum": "write sum(xs)",
    "total": "write sum(xs) for the sum of the digits, or .clue for a clue's number",
}

FOR_A_LONE_NUMBER = "a number by itself is not compared with anything; write x in [1, 2], or x not in [1, 2]"
FOR_A_RUN_OF_CELLS = "in an expression, - subtracts; list the cells, or take a slice such as rows[0][:4]"


def has_a_lone_number(node: ast.expr) -> bool:
    """Whether it is like `x == 1 or 2`, which reads well in English, but is always true."""
    match node:
        case ast.BoolOp(values=values):
            return any(
                isinstance(first, ast.Compare) and _is_number(then) for first, then in pairwise(values)
            )
        case ast.Compare(comparators=[ast.BoolOp(values=values)]):
            return all(map(_is_number, values))
    return False


def has_a_run_of_cells(node: ast.expr, scope: Scope) -> bool:
    """Whether it is like `sum(r1c1-r1c4)`."""
    match node:
        case ast.Call(func=ast.Name(id="sum" | "product"), args=[ast.BinOp(first, ast.Sub(), last)]):
            return _is_cell(first, scope) and _is_cell(last, scope)
    return False


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _is_cell(node: ast.expr, scope: Scope) -> bool:
    return isinstance(node, ast.Name) and scope.cell_named(node.id) is not None
