"""Words for a node, from which its variable in an export gets a name."""

from collections.abc import Iterable

from encoders.core.explanation import Explanation
from encoders.language.compiler.nodes import (
    All,
    Atom,
    Cases,
    Indicator,
    Linear,
    Node,
    Not,
    OneOf,
    Operation,
    Position,
    Product,
    Sum,
    Unknown,
    Within,
)
from encoders.language.compiler.truths import opposite

_MOST_LISTED = 4


def words_for(node: Node | Linear, explanation: Explanation | None, depth: int = 3) -> str:
    """Such as "r1c1 plus r1c2 from 5 to 9". Without an export there are none, which costs nothing."""
    if explanation is None:
        return ""

    def listed(word: str, parts: Iterable[Node | Linear]) -> str:
        each = list(parts)
        shown = [words_for(part, explanation, depth - 1) for part in each[:_MOST_LISTED]]
        return f" {word} ".join(shown if len(each) <= _MOST_LISTED else [*shown, "more"])

    match node:
        case Position():
            return f"position of {node.place}"
        case Unknown(integer):
            return integer.name
        case Atom(lit):
            return explanation.name_of(lit)
        case Linear(constant, ()):
            return _number(constant)
        case Linear(0, ((variable, 1),)) | Indicator(variable):
            return words_for(variable, explanation, depth)
        case _ if depth == 0:
            return "etc"
        case Linear() | Sum():
            return _sum_in_words(node, explanation, depth)
        case Not(All(parts)):
            return "either " + listed("or", map(opposite, parts))
        case Not(claim):
            return f"not {words_for(claim, explanation, depth)}"
        case All(parts):
            return "all of " + listed("and", parts)
        case OneOf(variable, allowed):
            return f"{words_for(variable, explanation, depth)} is {' '.join(map(_number, sorted(allowed)))}"
        case Within(total, low, high):
            return f"{words_for(total, explanation, depth)} from {_number(low)} to {_number(high)}"
        case Operation(operator, left, right):
            return listed(operator.__name__, [left, right])
        case Product(factors):
            return listed("times", factors)
        case Cases(options):
            return "either " + listed("or", [value for _, value in options])
    return type(node).__name__.lower()


def _sum_in_words(total: Linear | Sum, explanation: Explanation, depth: int) -> str:
    words = []
    for variable, weight in total.terms[:_MOST_LISTED]:
        times = "" if abs(weight) == 1 else f"{abs(weight)} times "
        words += ["plus" if weight > 0 else "minus", times + words_for(variable, explanation, depth - 1)]
    if len(total.terms) > _MOST_LISTED:
        words.append("and more")
    elif isinstance(total, Linear) and total.constant:
        words += ["plus" if total.constant > 0 else "minus", str(abs(total.constant))]
    return " ".join(words).removeprefix("plus ")


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"minus {-value}"
