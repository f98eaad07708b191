"""What the prose says of the grid itself: its size, its digits and its houses."""

import re
from collections.abc import Iterable, Sequence

from encoders.errors import InputError
from encoders.formats.prose.clauses import Reading
from encoders.formats.prose.tables import vocabulary
from encoders.formats.prose.words import canonical, words_in
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule

_RUN = re.compile(r"\b([0-9]{1,2}) ?(?:[-~\u2013\u2014]|to|through|\.\.\.?) ?([0-9]{1,2})\b")
_LIST = re.compile(r"\b[0-9]{1,2}(?:(?:, ?|,? and | )[0-9]{1,2}\b){3,}")
_HIGHEST = 25
"""A run that goes further counts something else, such as the cells."""


def layout_for(sentences: Iterable[str], layout: Layout, stated: Sequence[Rule]) -> Layout:
    """The layout with the digits that the prose gives, if it gives just one run that can fill the grid.

    A sentence counts even if it is not understood in full: with too few digits, a puzzle may look unique.
    """
    runs = {run for sentence in sentences for run in _digits_in(sentence, len(layout.digits))}
    if len(runs) != 1:
        return layout
    (digits,) = runs
    if digits == layout.digits or layout.region_size or layout.extra:
        return layout
    try:
        changed = Layout(layout.height, layout.width, digits=digits, boxes=layout.boxes, houses=layout.houses)
        Puzzle(changed, stated)  # A given may be out of the new range.
    except InputError:
        return layout
    return changed


def _digits_in(sentence: str, fewest: int) -> list[range]:
    """The runs of digits that a sentence puts in the grid. A list of digits counts as the run around it."""
    sets = [set(range(int(low), int(high) + 1)) for low, high in _RUN.findall(sentence)]
    sets += [set(map(int, re.findall("[0-9]+", listed))) for listed in _LIST.findall(sentence)]
    runs = [range(min(each), max(each) + 1) for each in sets if len(each) >= fewest and max(each) <= _HIGHEST]
    if not runs:
        return []
    words = words_in(canonical(sentence))
    return [] if any(cues.isdisjoint(words) for cues in vocabulary().giving_digits) else runs


def is_true_of(reading: Reading, layout: Layout) -> bool:
    is_square = layout.height == layout.width == len(layout.digits)
    is_sudoku = is_square and layout.houses and len(layout.boxes) == layout.height
    if reading.entry and reading.entry.houses and not is_sudoku:
        return False
    truth = {"lowest": layout.digits[0], "highest": layout.digits[-1], "size": layout.height}
    return all(truth[name] == number for name, number in reading.facts)
