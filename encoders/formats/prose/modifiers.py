"""Doublers and the like. Once the prose names them, the other rules read values in place of digits."""

import re
from collections.abc import Sequence
from dataclasses import replace

from encoders.formats.prose import pointing
from encoders.formats.prose.clauses import Subject
from encoders.formats.prose.statements import Gap, Prose
from encoders.formats.prose.tables import names, vocabulary
from encoders.formats.prose.words import canonical, words_in
from encoders.model.frozen import FrozenMap
from encoders.model.styles import Guess, Meaning, Style

VALUE = re.compile(r"\bvalues?\b", re.IGNORECASE)
_SCOPE = re.compile(r"(?:(?:count_as|uncounted).{0,80}? (?:for|towards?|when calculating)|for purpose) (.*)")
_EXCEPTION = re.compile(r"\b(?:except|however|unless|not (?:for|towards?|along|in|count_as|apply)) (.*)")
_BESIDE_SHAPES = {
    "of",
    "or",
    "purpose",
    "calculating",
    "they",
    "sum",
    "total",
    "clue",
    "rule",
    "constraint",
    "killer",
}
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
    """Sentences on what a cell is worth stay unread, but take back only the clues that they except."""
    known, gaps = vocabulary(), []
    for gap in prose.gaps:
        words = gap.words
        if not known.doubts.isdisjoint(words):
            excepted = _EXCEPTION.search(" ".join(words))
            shapes = [word for word in excepted[1].split() if word in known.shapes] if excepted else []
            words = ["except", *shapes] if shapes else []
        gaps.append(replace(gap, words=words))
    return replace(prose, gaps=gaps)


def styles_in_scope(prose: Prose, styles: Sequence[Style]) -> set[str] | None:
    """Those that may read values, if each change of values is only "for cage sums" or the like."""
    known = vocabulary()
    changes = [gap for gap in prose.gaps if not {"count_as", "uncounted", "purpose"}.isdisjoint(gap.words)]
    if not changes:
        return None
    mentioning = [gap.words for gap in prose.gaps if gap not in changes]
    for gap in changes:
        scope = _SCOPE.search(" ".join(gap.words))
        if not scope or not {*known.exceptions, "not"}.isdisjoint(gap.words):
            return None
        named = set(scope[1].split()) - _BESIDE_SHAPES
        if not named or not named <= {*known.shapes, *known.hues, *names()}:
            return None
        mentioning.append(scope[1].split())
    words = [word for each in mentioning for word in each if word not in {*known.doubts, "wrong"}]
    return {style.name for style in pointing.spoken_of(Gap("", words, Subject()), styles)}


def on_values(guess: Guess, others: list[str], scope: set[str] | None) -> Meaning:
    """A clue keeps to digits if its sentence does, and it is out of scope or another speaks of values."""
    is_left_out = guess.style not in scope if scope else guess.sentence and any(map(VALUE.search, others))
    if is_left_out and not VALUE.search(guess.sentence):
        return guess.meaning
    return replace(guess.meaning, settings=FrozenMap({**guess.meaning.settings, "on": "values"}))
