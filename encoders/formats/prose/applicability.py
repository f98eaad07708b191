"""Whether a meaning can be given to a style or to the grid, and whether the link states it already."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from encoders.errors import InputError
from encoders.formats.drawings.meanings import rules_for
from encoders.formats.prose.tables import Entry
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.styles import Meaning, Style
from encoders.rules import registry


def looks_usual(style: Style, entry: Entry) -> bool:
    """A square on an edge is of the form "dot", but is no Kropki dot."""
    has_colour = not entry.colours or style.colour in entry.colours
    return has_colour and {"square", "diamond", "dashed"}.isdisjoint(style.name.split())


def fitted_to(style: Style, meaning: Meaning, entry: Entry, layout: Layout) -> Meaning | None:
    """The meaning as it applies to this style, or None if it cannot."""
    is_too_large = any(len(mark.cells) > len(layout.digits) for mark in style.marks)
    if entry.with_repeats and (is_too_large or "repeats" in style.name.split()):
        meaning = replace(meaning, kind=entry.with_repeats)
    return meaning if _suits(meaning, entry, style, layout) else None


def _suits(meaning: Meaning, entry: Entry, style: Style, layout: Layout) -> bool:
    if entry.labelled is not None and entry.labelled != any(mark.label for mark in style.marks):
        return False
    if entry.full_set and any(len(mark.cells) != len(layout.digits) for mark in style.marks):
        return False
    try:
        rules = rules_for(style, meaning, layout)
    except InputError:
        return False
    return all(_has_settings(rule, meaning, layout) for rule in rules)  # A label may say otherwise.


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
    return any(rule.kind == meaning.kind and _has_settings(rule, meaning, layout) for rule in rules)


def _has_settings(rule: Rule, meaning: Meaning, layout: Layout) -> bool:
    """A rule may leave a key to its default, so the two are compared by what they say."""
    if all(getattr(rule, key) == value for key, value in meaning.settings.items()):
        return True
    settings: dict[str, Any] = dict(meaning.settings)
    return replace(rule, **settings).in_full(layout) == rule.in_full(layout)
