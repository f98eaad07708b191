"""Doublers and the like. Once the prose names them, the other rules read values in place of digits."""

import re
from collections.abc import Sequence
from dataclasses import replace

from encoders.formats.prose import pointing
from encoders.formats.prose.clauses import Subject
from encoders.formats.prose.statements import Gap, Prose
from encoders.formats.prose.tables import vocabulary
from encoders.formats.prose.words import canonical, words_in
from encoders.model.frozen import FrozenMap
from encoders.model.styles import Guess, Meaning, Style

VALUE = re.compile(r"\bvalues?\b", re.IGNORECASE)
_SCOPE = re.compile(
    r"(?:(?:count_as|uncounted).{0,80}? (?:for|towards?|when calculating)|for purpose) "
    r"(?!.*\b(?:other|all|eg|such as)\b)(.*)"
)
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


def styles_in_scope(prose: Prose, styles: Sequence[Style]) -> set[str] | None:
    """Those named in "counts double for cage sums" and the like. None if the prose sets no such limit."""
    found: set[str] = set()
    for gap in prose.gaps:
        if scope := _SCOPE.search(" ".join(gap.words)):
            words = [word for word in scope[1].split() if word not in vocabulary().doubts | {"wrong"}]
            if not (named := pointing.spoken_of(Gap(gap.sentence, words, Subject()), styles)):
                return None
            found |= {style.name for style in named}
    return found or None


def on_values(guess: Guess, others: list[str], scope: set[str] | None) -> Meaning:
    """A clue keeps to digits if its sentence does, and it is out of scope or another speaks of values."""
    is_left_out = guess.style not in scope if scope else guess.sentence and any(map(VALUE.search, others))
    if is_left_out and not VALUE.search(guess.sentence):
        return guess.meaning
    return replace(guess.meaning, settings=FrozenMap({**guess.meaning.settings, "on": "values"}))
