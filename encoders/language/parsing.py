"""From text to a tree. Python's own parser reads the text, and nothing ever runs it."""

import ast
import keyword
import re
import unicodedata
import warnings
from functools import lru_cache

from encoders import limits
from encoders.errors import InputError, quoted
from encoders.language.expression import Definition, Expression, ExpressionError, error_in_line

_SLIPS = {
    r"=>|≥": "write >= for 'at least'; for 'if a, then b', write 'not a or b'",
    r"=<|≤": "write <= for 'at most'",
    r"<>|≠|!==|=/=": "write != for 'differs from'",
    r"={3,}|(?<![=!<>])=(?![=<>])": "write == to compare two things",
    r"&&": "write 'and'",
    r"\|\|": "write 'or'",
    r"!(?!=)": "write 'not'",
    r"[\u00d7·]": "write * to multiply",
    r"÷": "write // to divide",
    r"[\u2212\u2013\u2014]": "write a plain - to subtract",
    r"\b(then|implies)\b": "for 'if a, then b', write 'not a or b'",
    r"\bmod\b(?!\s*\()": "write % for the remainder",
    r"\b(AND|OR|NOT|IN|IF|ELSE|FOR)\b": "write this word in small letters",
    r"(?<![\w.])\d+[a-zA-Z]\w*": "write * to multiply, as in 2 * r1c1",
    r"\b(import|def|return|while|class|from)\b": "a rule is one expression, and has no statements",
}
"""What people write by mistake, and the advice. They are looked for only in a text that does not parse."""

_NOT_OFFERED: dict[type[ast.AST], str] = {
    ast.Div: "numbers are whole: write // to divide and round down, or multiply the other side",
    ast.BitXor: "write ** for a power, or != for 'exactly one of the two'",
    ast.BitAnd: "write 'and' in place of &",
    ast.BitOr: "write 'or' in place of |, or abs(x) for |x|",
    ast.Invert: "write 'not' in place of ~",
    ast.Set: "write a list in square brackets, as in [1, 2], or set(...) for its different values",
    ast.SetComp: "write set(...) in place of the curly brackets",
    ast.Lambda: "give the function a name under [definitions]",
    ast.NamedExpr: "give the value a name under [definitions]",
    ast.Starred: "join lists with +",
    ast.keyword: "arguments have no names here; to compare two things, write ==",
}

_OFFERED = (
    *(ast.Constant, ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.Slice, ast.IfExp),
    *(ast.List, ast.Tuple, ast.ListComp, ast.GeneratorExp, ast.comprehension, ast.expr_context),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Pow),
    *(ast.UnaryOp, ast.USub, ast.UAdd, ast.Not, ast.BoolOp, ast.boolop, ast.Compare, ast.cmpop),
)

_TOO_DEEP = f"too large: the limit is {limits.EXPRESSION_DEPTH} levels of nesting in an expression"


@lru_cache(maxsize=1024)
def parse(text: str, definition: str = "") -> Expression:
    """An expression whose syntax is all part of the language. Its names are not checked yet."""
    limits.enforce(len(text), limits.EXPRESSION_CHARACTERS, "characters in an expression")
    text = "\n".join(text.encode(errors="replace").decode().splitlines())
    expression = Expression(text, _tree(text, definition), definition)
    if depth_of(expression.tree) > limits.EXPRESSION_DEPTH:
        raise expression.error(expression.tree, _TOO_DEEP)
    for node in ast.walk(expression.tree):
        if isinstance(node, ast.expr) and (complaint := _complaint(node)):
            raise expression.error(node, complaint)
    return expression


def parse_definition(heading: str, text: str) -> Definition:
    """An entry of [definitions], whose heading is like `total` or `seen(c, r)`."""
    match = re.fullmatch(r"\s*(\w+)\s*(?:\((.*)\)\s*)?", heading)
    if not match or not is_name(match[1]):
        raise InputError(f'{quoted(heading)} cannot be defined; write a name, or one such as "seen(c)"')
    name, listed = match.groups()
    parameters = None
    if listed is not None:
        parameters = tuple(each.strip() for each in listed.split(",")) if listed.strip() else ()
        if not all(map(is_name, parameters)) or len(set(parameters)) < len(parameters):
            raise InputError(f"the arguments of {quoted(heading)} must be different names, with commas")
    return Definition(name, parameters, parse(text, heading.strip()))


def is_name(text: str) -> bool:
    """Whether an expression can use this word as a name."""
    is_normal = unicodedata.is_normalized("NFKC", text)  # The parser would change any other.
    return text.isidentifier() and is_normal and not keyword.iskeyword(text)


def depth_of(tree: ast.expr) -> int:
    """How deeply a tree is nested. Each `for` of a comprehension counts as a level."""
    deepest = 0
    waiting: list[tuple[ast.AST, int]] = [(tree, 1)]
    while waiting:
        node, depth = waiting.pop()
        deepest = max(deepest, depth)
        if isinstance(node, ast.ListComp | ast.GeneratorExp):
            depth += len(node.generators)
        waiting += [(child, depth + 1) for child in ast.iter_child_nodes(node)]
    return deepest


def _tree(text: str, definition: str) -> ast.expr:
    # Inside brackets, an expression may run over several lines and be indented in any way.
    try:
        with warnings.catch_warnings(action="ignore"):
            outer = ast.parse(f"[\n{text}\n]", mode="eval").body
    except (RecursionError, MemoryError):
        raise InputError(_TOO_DEEP) from None
    except (SyntaxError, ValueError) as error:
        raise _syntax_error(text, error, definition) from None
    if isinstance(outer, ast.List) and len(outer.elts) == 1:
        return ast.increment_lineno(outer.elts[0], -1)
    if isinstance(outer, ast.List) and not outer.elts:
        raise InputError(f"the definition of {definition} is empty" if definition else "it is empty")
    if isinstance(outer, ast.List):
        second = ast.increment_lineno(outer.elts[1], -1)
        message = "join two statements with 'and', or put a list in square brackets"
        raise Expression(text, second, definition).error(second, message)
    line = next(line for line in text.split("\n") if line.strip())
    message = "the brackets do not match"
    if isinstance(outer, ast.ListComp):
        message = "put this inside all(...), any(...), sum(...) or square brackets"
    raise error_in_line(message, line, len(line) - len(line.lstrip()), len(line), definition)


def _syntax_error(text: str, error: Exception, definition: str) -> ExpressionError:
    lines = text.split("\n")
    for line in lines:
        for pattern, advice in _SLIPS.items():
            if slip := re.search(pattern, line.partition("#")[0]):
                return error_in_line(advice, line, *slip.span(), definition)
    if unmatched := _unmatched_bracket(lines):
        line, column = unmatched
        return error_in_line("this bracket has no partner", line, column, column + 1, definition)
    number = (getattr(error, "lineno", None) or 0) - 1
    message = _explained(str(getattr(error, "msg", "")))
    if not 1 <= number <= len(lines):
        line = text.rstrip().split("\n")[-1]
        return error_in_line("the expression ends too soon", line, len(line), len(line), definition)
    column = (getattr(error, "offset", None) or 1) - 1
    return error_in_line(message, lines[number - 1], column, column + 1, definition)


def _explained(python_message: str) -> str:
    if "'else'" in python_message:
        return "an 'if' needs an 'else', as in 'x if c else y'; for 'if a, then b', write 'not a or b'"
    if "comma" in python_message:
        return "something is missing after this: a comma, an operator or 'and'"
    if "nested" in python_message:
        return _TOO_DEEP
    if "digits" in python_message:
        return f"too large: the limit is {limits.NUMBER_DIGITS} digits in a number"
    return "the expression cannot be read from here on"


def _unmatched_bracket(lines: list[str]) -> tuple[str, int] | None:
    """The line and the column of a bracket that has no partner."""
    still_open: list[tuple[str, int]] = []
    for line in lines:
        for column, letter in enumerate(line.partition("#")[0]):
            if letter in "([":
                still_open.append((line, column))
            elif letter in ")]":
                if not still_open:
                    return line, column
                opening_line, opening_column = still_open.pop()
                if opening_line[opening_column] + letter not in ("()", "[]"):
                    return opening_line, opening_column
    return still_open[-1] if still_open else None


def _complaint(node: ast.expr) -> str | None:
    """Why this node of Python's syntax is not part of the language, if it is not."""
    own_parts = [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr)]
    for part in (node, *own_parts):
        if not isinstance(part, _OFFERED):
            return _NOT_OFFERED.get(type(part), "this is not part of the rule language")
    match node:
        case ast.Constant(value=int(number)) if number >= 10**limits.NUMBER_DIGITS:
            return f"too large: the limit is {limits.NUMBER_DIGITS} digits in a number"
        case ast.Constant(value=value) if not isinstance(value, int | str):
            return "only whole numbers, True and False can be written here"
        case ast.Call(func=function) if not isinstance(function, ast.Name | ast.Attribute):
            return "only a name can stand before brackets; write * to multiply, or 'and' to join"
        case ast.Subscript(slice=ast.Tuple()):
            return "a list takes one index at a time, as in rows[0][2]"
        case ast.ListComp(generators=loops) | ast.GeneratorExp(generators=loops):
            if any(loop.is_async or not _is_pattern(loop.target) for loop in loops):
                return "after 'for' comes a name, or several with commas"
    return None


def _is_pattern(target: ast.expr) -> bool:
    if isinstance(target, ast.Tuple | ast.List):
        return all(map(_is_pattern, target.elts))
    return isinstance(target, ast.Name)
