"""Advice for what people write in place of the language's own words."""

import ast
from collections.abc import Iterator, Mapping
from itertools import pairwise

from encoders.language.scope import Scope

_FOR_NAMES = {
    ("even", "is_even"): "write x % 2 == 0 for 'x is even'",
    ("odd", "is_odd"): "write x % 2 == 1 for 'x is odd'",
    ("parity",): "write x % 2, which is 0 or 1",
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
FOR_A_HOUSE_OFF_THE_GRID = "this is undefined, since lists count from 0; the last item is at [-1]"
FOR_A_RUN_OF_CELLS = "in an expression, - subtracts; list the cells, or take a slice such as rows[0][:4]"
FOR_A_DIFFERENCE_IN_A_LIST = f"{FOR_A_RUN_OF_CELLS}. If you do mean to subtract, write +(r1c1 - r1c4)"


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


def is_a_house_off_the_grid(node: ast.expr, scope: Scope) -> bool:
    """Whether it is like `rows[9]` in a 9x9. Nothing is then required of `all(... for c in rows[9])`."""
    houses = {"rows": scope.layout.rows, "columns": scope.layout.columns, "boxes": scope.layout.boxes}
    match node:
        case ast.Subscript(ast.Name(name), ast.Constant(int(index))) if name not in scope.own_names():
            return name in houses and index >= len(houses[name])
    return False


def has_a_run_of_cells(node: ast.expr, scope: Scope) -> bool:
    """Whether it is like `sum(r1c1-r1c4)`."""
    match node:
        case ast.Call(func=ast.Name(id="sum" | "product"), args=[argument]):
            return _joins_cells(argument, scope)
    return False


def sure_runs(tree: ast.expr, scope: Scope) -> Iterator[ast.expr]:
    """Each part like that of `[r1c1-r1c4]`. A list of one difference has no use but to lengthen another."""
    sums = [node for node in ast.walk(tree) if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)]
    joined = {side for node in sums for side in (node.left, node.right)}
    for holder, item in _listed_differences(tree, scope):
        if len(holder.elts) == 1 and holder not in joined and _has_no_spaces(item):
            yield item


def possible_runs(tree: ast.expr, scope: Scope) -> Iterator[ast.expr]:
    """Each part like those of `[r1c1-r1c4, r2c1]` or `[r1c1 - r1c4]`, which a writer may mean either way."""
    for holder, item in _listed_differences(tree, scope):
        if len(holder.elts) == 1 or _has_no_spaces(item):
            yield item


def _listed_differences(tree: ast.expr, scope: Scope) -> Iterator[tuple[ast.List | ast.Tuple, ast.BinOp]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.List | ast.Tuple):
            for item in node.elts:
                if isinstance(item, ast.BinOp) and _joins_cells(item, scope):
                    yield node, item


def _joins_cells(node: ast.expr, scope: Scope) -> bool:
    """Whether it is like `r1c1-r1c4` or `r1c1-r1c4-r4c4`, which are runs of cells outside an expression."""
    match node:
        case ast.BinOp(before, ast.Sub(), last) if scope.cell_written(last):
            return scope.cell_written(before) is not None or _joins_cells(before, scope)
    return False


def _has_no_spaces(node: ast.BinOp) -> bool:
    return (node.left.end_lineno, node.left.end_col_offset) == (node.right.lineno, node.right.col_offset - 1)


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int
