"""A balance of two long sums, as the sum of its balances in each box.

In "the shaded digits add up to as much as the loop's", a solver learns little from either grand total.
What it can settle early is by how much one side leads in a box.
"""

from collections import defaultdict
from collections.abc import Iterator

from encoders.language.compiler import numbers
from encoders.language.compiler.nodes import (
    All,
    Claim,
    Indicator,
    Linear,
    Not,
    OneOf,
    Sum,
    Terms,
    Unknown,
    Variable,
)
from encoders.model.layout import Layout

_LEAST_SIDE = 100


def by_boxes(total: Sum, layout: Layout) -> Linear | None:
    """The same number, with one term for each box. None unless it is a balance of long sums of truths."""
    terms = list(flattened(total.terms))
    truths = [(variable, weight) for variable, weight in terms if isinstance(variable, Indicator)]
    gains = sum(weight for _, weight in terms if weight > 0)
    losses = sum(-weight for _, weight in terms if weight < 0)
    if len(truths) < len(terms) or min(gains, losses) < _LEAST_SIDE:
        return None
    boxes = defaultdict(list)
    for indicator, weight in truths:
        boxes[_box_of(indicator.claim, layout)].append((weight, numbers.of_variable(indicator)))
    if len(boxes) < 2:
        return None
    return numbers.total([numbers.as_one_term(numbers.weighted_sum(parts)) for parts in boxes.values()])


def flattened(terms: Terms, factor: int = 1) -> Iterator[tuple[Variable, int]]:
    """The terms, with each sum among them replaced by its own."""
    for variable, weight in terms:
        if isinstance(variable, Sum):
            yield from flattened(variable.terms, factor * weight)
        else:
            yield variable, factor * weight


def _box_of(claim: Claim, layout: Layout) -> int | None:
    """The box of the digit that a claim reads most directly, if it reads any."""
    claims, seen = [claim], {claim}
    for each in claims:
        match each:
            case OneOf(Unknown(_, cell)) if cell:
                return layout.box_numbers.get(cell)
            case Not(inner):
                claims.append(inner)
            case All(parts):
                claims += [part for part in parts if part not in seen]
                seen.update(parts)
    return None
