"""All the rounds of a long loop at once.

In `at(x.row + a, x.column + b) for x in grid`, the rounds of `x.row + a` are worked out once for each `a`.
One look-up then finds them all, whatever `b` is.
"""

import ast
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import repeat

from encoders.language.compiler.nodes import Truth
from encoders.language.compiler.values import Items, Rounds, Value
from encoders.language.compiler.workspace import remembered, remembered_for_each, shared

FEWEST = 16
_NOT_STRAIGHT = (ast.BoolOp, ast.IfExp, ast.Not, ast.List, ast.Tuple, ast.comprehension)


@lru_cache(maxsize=1024)
def is_straight(node: ast.AST) -> bool:
    """Whether no round can skip a part of it, and each part goes through `applied`, and so takes `Rounds`."""
    if isinstance(node, _NOT_STRAIGHT) or (isinstance(node, ast.Compare) and len(node.ops) > 1):
        return False
    return all(map(is_straight, ast.iter_child_nodes(node)))


def entries(items: Items, body: Callable[[Rounds], Value]) -> list[tuple[Truth, Value]]:
    """Those of the list that a loop over the items makes."""
    presents, values = zip(*items.entries, strict=True)
    result = body(shared(Rounds, values))
    return list(zip(presents, result.values if isinstance(result, Rounds) else repeat(result), strict=False))


def applied(function: Callable[..., Value], *arguments: Hashable) -> Value:
    """What a function gives for these arguments; in each round, if any of them has rounds."""
    if Rounds in map(type, arguments):
        return remembered(_in_each_round, function, arguments)
    return remembered(function, *arguments)


def _in_each_round(function: Callable[..., Value], arguments: tuple[Hashable, ...]) -> Rounds:
    each = [value.values if isinstance(value, Rounds) else repeat(value) for value in arguments]
    return shared(Rounds, remembered_for_each(function, zip(*each, strict=False)))
