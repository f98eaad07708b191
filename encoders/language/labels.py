"""What an expression asks about the text on a clue.

A label is known beforehand, so each question is answered in the tree, and no value is ever a text.
"""

import ast
from copy import deepcopy
from dataclasses import replace

from encoders.errors import quoted
from encoders.language.expression import Expression


def for_label(expression: Expression, label: str) -> Expression:
    """The expression as it reads for a clue with this label."""
    if "label" not in expression.names():
        return expression
    tree = _Answers(expression, label).visit(deepcopy(expression.tree))
    assert isinstance(tree, ast.expr)
    return replace(expression, tree=tree)


class _Answers(ast.NodeTransformer):
    """Any other use of a text stays in the tree, and is refused when the tree is checked."""

    def __init__(self, expression: Expression, label: str) -> None:
        self._expression = expression
        self._label = label

    def visit(self, node: ast.AST) -> ast.AST:
        answer = self._answer(node)
        return self.generic_visit(node) if answer is None else ast.copy_location(ast.Constant(answer), node)

    def _answer(self, node: ast.AST) -> int | None:
        label = self._label
        match node:
            case ast.Compare(
                ast.Name("label"), [ast.Eq() | ast.NotEq() as sign], [ast.Constant(str(text))]
            ) | ast.Compare(ast.Constant(str(text)), [ast.Eq() | ast.NotEq() as sign], [ast.Name("label")]):
                return label == text if isinstance(sign, ast.Eq) else label != text
            case ast.Compare(ast.Constant(str(text)), [ast.In() | ast.NotIn() as sign], [ast.Name("label")]):
                return text in label if isinstance(sign, ast.In) else text not in label
            case ast.Compare(ast.Name("label"), [ast.In() | ast.NotIn() as sign], [xs]) if _texts(xs):
                return label in _texts(xs) if isinstance(sign, ast.In) else label not in _texts(xs)
            case ast.Call(ast.Attribute(xs, "index"), [ast.Name("label")]) if _texts(xs):
                if label not in _texts(xs):
                    raise self._expression.error(xs, f"the label {quoted(label)} is not in this list")
                return _texts(xs).index(label)
        return None


def _texts(node: ast.expr) -> list[str]:
    """The items of a list of texts in quotes. Anything else has none."""
    items = node.elts if isinstance(node, ast.List | ast.Tuple) else []
    texts = [item.value for item in items if isinstance(item, ast.Constant) and isinstance(item.value, str)]
    return texts if len(texts) == len(items) else []
