"""What the prose says of the grid itself: its size, its digits and its houses."""

from collections.abc import Iterable

from encoders.formats.prose.clauses import Reading
from encoders.formats.prose.statements import Statement
from encoders.model.layout import Layout


def layout_for(statements: Iterable[Statement], layout: Layout) -> Layout:
    """The layout with the digits that the prose gives, if it gives one run, and as many as there were."""
    readings = [each.reading for each in statements if each.reading.entry and each.reading.entry.sets_digits]
    spans = {range(facts["lowest"], facts["highest"] + 1) for facts in (dict(each.facts) for each in readings)}
    if len(spans) != 1:
        return layout
    (digits,) = spans
    if len(digits) != len(layout.digits) or digits.start > 1:
        return layout
    return Layout(layout.height, layout.width, digits=digits, boxes=layout.boxes, houses=layout.houses)


def is_true_of(reading: Reading, layout: Layout) -> bool:
    is_square = layout.height == layout.width == len(layout.digits)
    is_sudoku = is_square and layout.houses and len(layout.boxes) == layout.height
    if reading.entry and reading.entry.houses and not is_sudoku:
        return False
    truth = {"lowest": layout.digits[0], "highest": layout.digits[-1], "size": layout.height}
    return all(truth[name] == number for name, number in reading.facts)
