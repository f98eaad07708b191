"""A parsed expression, and errors that point into its text."""

import ast
from dataclasses import dataclass, field

from encoders.errors import InputError

_WIDEST_EXCERPT = 100


class ExpressionError(InputError):
    """A mistake in an expression. The message ends with the line, and carets under the place."""


@dataclass(frozen=True)
class Expression:
    """A text with its syntax tree. `definition` is the heading of the definition that it is the body of."""

    text: str
    tree: ast.expr = field(compare=False, repr=False)
    definition: str = ""

    def names(self) -> list[str]:
        return names_in(self.tree)

    def error(self, node: ast.expr, message: str) -> ExpressionError:
        """An error that points at one part of the tree."""
        line = self.text.split("\n")[node.lineno - 1]
        # The tree counts columns in bytes.
        start = len(line.encode()[: node.col_offset].decode())
        end = len(line)
        if node.end_lineno == node.lineno:
            end = len(line.encode()[: node.end_col_offset].decode())
        return error_in_line(message, line, start, end, self.definition)


@dataclass(frozen=True)
class Definition:
    """A name for an expression. `parameters` is None if the name stands by itself, without brackets."""

    name: str
    parameters: tuple[str, ...] | None
    body: Expression


def names_in(tree: ast.expr) -> list[str]:
    return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]


def error_in_line(message: str, line: str, start: int, end: int, definition: str = "") -> ExpressionError:
    """An error that shows a line, with carets under its characters from `start` to before `end`."""
    first = len(line) - len(line.lstrip())
    if end - first > _WIDEST_EXCERPT:
        first = max(first, start - _WIDEST_EXCERPT // 4)
    last = min(len(line.rstrip()), first + _WIDEST_EXCERPT)
    before = "... " if line[:first].strip() else ""
    after = " ..." if line[last:].strip() else ""
    excerpt = "".join(letter if letter.isprintable() else " " for letter in line[first:last])
    carets = " " * (len(before) + max(0, start - first)) + "^" * max(1, min(end, last) - start)
    place = f"in the definition of {definition}: " if definition else ""
    return ExpressionError(f"{place}{message}\n    {before}{excerpt}{after}\n    {carets}")
