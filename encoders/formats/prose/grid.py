"""What the prose says of the grid itself: its size, its digits and its houses."""

from collections.abc import Iterable, Sequence

from encoders.errors import InputError
from encoders.formats.prose.clauses import Reading
from encoders.formats.prose.statements import Statement
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule


def layout_for(statements: Iterable[Statement], layout: Layout, stated: Sequence[Rule]) -> Layout:
    """The layout with the digits that the prose gives, if it gives one run, and as many as there were."""
    readings = [each.reading for each in statements if each.reading.entry and each.reading.entry.sets_digits]
    spans = {
        range(facts["lowest"], facts["highest"] + 1) for facts in (dict(each.facts) for each in readings)
    }
    if len(spans) != 1:
        return layout
    (digits,) = spans
    if len(digits) != len(layout.digits) or digits.start > 1:
        return layout
    if digits == layout.digits or layout.region_size or layout.extra:
        return layout
    changed = Layout(layout.height, layout.width, digits=digits, boxes=layout.boxes, houses=layout.houses)
    try:
        Puzzle(changed, stated)  # A given may be out of the new range.
    except InputError:
        return layout
    return changed


def is_true_of(reading: Reading, layout: Layout) -> bool:
    is_square = layout.height == layout.width == len(layout.digits)
    is_sudoku = is_square and layout.houses and len(layout.boxes) == layout.height
    if reading.entry and reading.entry.houses and not is_sudoku:
        return False
    truth = {"lowest": layout.digits[0], "highest": layout.digits[-1], "size": layout.height}
    return all(truth[name] == number for name, number in reading.facts)
