"""Doublers and the like. Once the prose names them, the other rules read values in place of digits."""

import re
from dataclasses import replace

from encoders.formats.prose.statements import Prose
from encoders.formats.prose.tables import vocabulary
from encoders.formats.prose.words import canonical, words_in
from encoders.model.frozen import FrozenMap
from encoders.model.styles import Guess, Meaning

VALUE = re.compile(r"\bvalues?\b", re.IGNORECASE)
_HOUSES = ("houses", "row_column", "row")


def named_modifier(prose: Prose) -> Guess | None:
    """The prose must have just one sort of them, and say how they lie in rows, columns and boxes."""
    known = vocabulary()
    words = {sentence: set(words_in(canonical(sentence))) for sentence in prose.sentences}
    named = known.modifiers.intersection(word for each in words.values() for word in each)
    if len(named) != 1 or not named <= known.names.keys():
        return None
    [word] = named
    usual = (each for each in words if word in words[each] and not words[each].isdisjoint(_HOUSES))
    return next((Guess("", Meaning(known.names[word].kind), sentence) for sentence in usual), None)


def without_its_doubts(prose: Prose) -> Prose:
    """The sentences that say what a cell is worth stay unread, but no longer take every clue back."""
    doubts = vocabulary().doubts
    gaps = [gap if doubts.isdisjoint(gap.words) else replace(gap, words=()) for gap in prose.gaps]
    return replace(prose, gaps=gaps)


def on_values(meaning: Meaning, sentence: str, others: list[str]) -> Meaning:
    """A clue keeps to digits if its sentence does, while another clue's sentence speaks of values."""
    if not VALUE.search(sentence) and any(map(VALUE.search, others)):
        return meaning
    return replace(meaning, settings=FrozenMap({**meaning.settings, "on": "values"}))
