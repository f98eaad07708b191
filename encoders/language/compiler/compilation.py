"""The compiler's one entrance."""

import ast

from encoders.core.encoder import Encoder
from encoders.errors import InputError
from encoders.language.compiler import layers
from encoders.language.compiler.emitter import Emitter
from encoders.language.compiler.unrolling import CallFrame, Unroller
from encoders.language.compiler.workspace import Workspace
from encoders.language.expression import Expression, ExpressionError
from encoders.language.scope import Bindings, Scope
from encoders.model.board import Board


def require(expression: Expression, scope: Scope, bindings: Bindings, encoder: Encoder, board: Board) -> None:
    """Require that a checked expression is true. All expressions on one board share what they define."""
    workspace = board.shared(Workspace, lambda: Workspace(board))
    unroller = board.shared((Unroller, scope), lambda: Unroller(scope, workspace))
    emitter = board.shared(Emitter, lambda: Emitter(board))
    sizes: dict[ast.expr, int] = board.shared((require, expression), dict)
    with workspace.for_one_expression():
        frame = CallFrame(expression, {name: layers.of_data(data) for name, data in bindings.items()})
        for part in _conjuncts(expression.tree):
            size_before = encoder.size
            try:
                truth = unroller.truth(part, frame)
                emitter.require(truth, encoder)
                frame = unroller.assuming(part, frame)
            except ExpressionError:
                raise
            except RecursionError:
                raise expression.error(
                    part, "too large: this is nested too deeply once written out"
                ) from None
            except InputError as error:
                sizes[part] = sizes.get(part, 0) + encoder.size - size_before
                costliest = max(sizes, key=sizes.__getitem__)
                raise expression.error(costliest, f"{error}, and this is the costliest part") from None
            sizes[part] = sizes.get(part, 0) + encoder.size - size_before
            if truth is False:
                return  # As in Python, what follows is not looked at.


def _conjuncts(tree: ast.expr) -> list[ast.expr]:
    return tree.values if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And) else [tree]
