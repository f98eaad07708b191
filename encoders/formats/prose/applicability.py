"""Whether what the prose says fits the link: its styles, its stated rules, its grid and its digits."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from encoders.errors import InputError
from encoders.formats.drawings.meanings import rules_for
from encoders.formats.prose import conditions
from encoders.formats.prose.clauses import Sense
from encoders.formats.prose.tables import PhraseEntry, vocabulary
from encoders.formats.prose.words import canonical, words_in
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.styles import Meaning, Style, all_cells, id_for
from encoders.rules import registry

_RUN = re.compile(r"\b([0-9]{1,2}) ?(?:[-~\u2013\u2014]|to|through|\.\.\.?) ?([0-9]{1,2})\b")
_LIST = re.compile(r"\b[0-9]{1,2}(?:(?:, ?|,? and | )[0-9]{1,2}\b){3,}")
_HIGHEST = 25
"""A run that goes further counts something else, such as the cells."""


def looks_usual(style: Style, entry: PhraseEntry) -> bool:
    """A square on an edge is of the form "dot", but is no Kropki dot."""
    has_colour = not entry.colours or style.colour in entry.colours
    unusual = {"square", "diamond", "dashed", "off-centre"} - entry.about
    return has_colour and unusual.isdisjoint(style.name.split())


def fitted_to(style: Style, meaning: Meaning, entry: PhraseEntry, layout: Layout) -> Meaning | None:
    """The meaning as it applies to this style, or None if it cannot."""
    is_too_large = any(len(mark.cells) > len(layout.digits) for mark in style.marks)
    if entry.with_repeats and (is_too_large or "repeats" in style.name.split()):
        meaning = replace(meaning, kind=entry.with_repeats)
    if entry.labelled is not None and entry.labelled != any(mark.label for mark in style.marks):
        return None
    if entry.full_set and any(len(mark.cells) != len(layout.digits) for mark in style.marks):
        if style.form != "cell" or len(all_cells(style.marks)) != len(layout.digits):
            return None
        # The cells of one colour hold each digit once, although they lie in several areas.
        meaning = Meaning(conditions.KIND, FrozenMap({"require": f"distinct({conditions.ALL_MARKS}.cells)"}))
    if meaning.kind == conditions.KIND:
        return _as_condition_on(style, meaning, entry, layout)
    try:
        rules = rules_for(style, meaning, layout)
    except InputError:
        return None
    # A label may say otherwise.
    return meaning if all(_has_settings(rule.on_digits, meaning, layout) for rule in rules) else None


def _as_condition_on(style: Style, meaning: Meaning, entry: PhraseEntry, layout: Layout) -> Meaning | None:
    """A condition reads a label only as a number. Only some scopes can read a line that revisits a cell."""
    require = str(meaning.settings["require"])
    for mark in style.marks:
        cells = mark.cells[1:] if entry.on_closed_lines else mark.cells
        if (mark.forks or len(set(cells)) < len(cells)) and not entry.on_any_walk:
            return None
        if conditions.reads_labels(require) and not re.fullmatch("[0-9]{0,9}", mark.label):
            return None
    if conditions.reads_labels(require) and not any(mark.label for mark in style.marks):
        return None
    settings = {"require": require}
    if conditions.ALL_MARKS in require:
        name = id_for(style.name)
        settings = {"require": require.replace(conditions.ALL_MARKS, name), "id": name}
    fitted = Meaning(meaning.kind, FrozenMap(settings))
    try:
        Puzzle(layout, rules_for(style, fitted, layout))
    except InputError:
        return None
    return fitted


def suits_grid(meaning: Meaning, layout: Layout) -> bool:
    try:
        Puzzle(layout, [undrawn_rule(meaning)])
    except InputError:
        return False
    return True


def undrawn_rule(meaning: Meaning) -> Rule:
    return registry.rule(meaning.kind, **meaning.settings)


def is_stated(meaning: Meaning, rules: Iterable[Rule], layout: Layout) -> bool:
    """Whether one of the rules is of this kind, and has these settings."""
    return any(rule.kind == meaning.kind and _has_settings(rule.on_digits, meaning, layout) for rule in rules)


def _has_settings(rule: Rule, meaning: Meaning, layout: Layout) -> bool:
    """A rule may leave a key to its default, so the two are compared by what they say."""
    if all(getattr(rule, key) == value for key, value in meaning.settings.items()):
        return True
    settings: dict[str, Any] = dict(meaning.settings)
    return replace(rule, **settings).in_full(layout) == rule.in_full(layout)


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
    if layout.grids and len(digits) != len(layout.digits):
        return layout  # The number of digits is the side of each grid.
    try:
        changed = replace(layout, digits=digits)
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


def is_true_of(sense: Sense, layout: Layout) -> bool:
    height, width = layout.grid_shape
    is_square = height == width == len(layout.digits)
    is_sudoku = is_square and layout.houses and len(layout.boxes) * height == len(layout.cells)
    if sense.entry and sense.entry.houses and not is_sudoku:
        return False
    truth = {"lowest": layout.digits[0], "highest": layout.digits[-1], "size": height}
    return all(truth[name] == number for name, number in sense.facts)
