"""Which styles a statement gives its meaning to. Where that is not clear, it is none."""

from collections.abc import Sequence
from functools import cache

from encoders.formats.prose import pointing
from encoders.formats.prose.clauses import Subject
from encoders.formats.prose.pointing import hue_of, possibly_meant, surely_meant
from encoders.formats.prose.statements import Prose
from encoders.formats.prose.tables import PhraseEntry, Words, entries
from encoders.model.rule import Rule
from encoders.model.styles import Style


class Chooser:
    """The choice depends on the whole prose: a colour that one sentence takes is not free for another."""

    def __init__(self, prose: Prose, styles: Sequence[Style], stated: Sequence[Rule]) -> None:
        senses = [statement.sense for statement in prose.statements]
        self._said = {
            (sense.subject, sense.entry)
            for sense in senses
            if sense.entry and sense.entry.kind and sense.role != "remark"
        }
        self._mentions = {subject for gap in prose.gaps for subject in pointing.mentions(gap.words)}
        unread_words = {word for gap in prose.gaps for word in gap.words}
        self._unread_line_rules = [
            each for each in entries() if "line" in each.forms and each.names & unread_words
        ]
        self._styles = styles
        self._stated_kinds = {rule.kind for rule in stated}
        self.styles_for = cache(self._styles_for)

    def _styles_for(self, subject: Subject, entry: PhraseEntry) -> list[Style]:
        styles = self._pointed_at(subject, entry)
        return [] if entry.one_style and len(styles) > 1 else styles

    def _pointed_at(self, subject: Subject, entry: PhraseEntry) -> list[Style]:
        candidates = pointing.candidates(entry, subject.shapes, self._styles)
        if subject.colours:
            found = [self._of_colour(colour, entry, candidates) for colour in sorted(subject.colours)]
            return [style for styles in found for style in styles] if all(found) else []
        if subject.every:
            return candidates
        spoken = {
            style.name for word in self._colours_spoken(entry) for style in possibly_meant(word, candidates)
        }
        free = [style for style in candidates if style.name not in spoken]
        if len(candidates) == 1 and not (free or entry.colours or subject.names or self._mentions):
            return candidates  # It goes on about the only ones that there are.
        if "line" in entry.forms:
            return self._lines_without_a_colour(subject, entry, free)
        return free

    def _of_colour(self, colour: str, entry: PhraseEntry, candidates: Sequence[Style]) -> list[Style]:
        if entry.kind in self._stated_kinds:  # Then a style of a near colour is probably something else.
            candidates = [style for style in candidates if style.colour == hue_of(colour)]
        return surely_meant(colour, candidates, self._colours_spoken(entry))

    def _lines_without_a_colour(self, own: Subject, entry: PhraseEntry, free: Sequence[Style]) -> list[Style]:
        """The lines that another sentence gives this kind; else those left over, or of the usual colour."""
        alike: set[str] = set()
        rivals = {each.kind for each in self._unread_line_rules}
        for subject, other in self._said:
            if "line" not in other.forms:
                continue
            if not subject.colours and not subject.every:
                rivals.add(other.kind)
            elif other.kind == entry.kind:
                alike |= {style.name for style in self.styles_for(subject, other)}
        if alike:
            return [style for style in self._styles if style.name in alike]
        colours = _usual_colours(own, entry) - self._colours_of_other_rules(entry)
        usual = [style for style in free if style.colour in colours]
        if entry.kind in self._stated_kinds or (usual and own.names):
            return usual
        is_only_kind = rivals == {entry.kind}
        is_only_line = len(pointing.candidates(entry, entry.about, self._styles)) == 1
        may_be_spoken_for = self._mentions or self._unread_line_rules
        return list(free) if is_only_kind or (is_only_line and not may_be_spoken_for) else usual

    def _colours_of_other_rules(self, entry: PhraseEntry) -> Words:
        """The usual colours of the other lines of the prose, apart from those to which it gives a colour."""
        others = [
            _usual_colours(subject, other)
            for subject, other in self._said
            if other.kind != entry.kind
            and "line" in other.forms
            and not subject.colours
            and not subject.every
        ]
        others += [each.colours for each in self._unread_line_rules if each.kind != entry.kind]
        return frozenset().union(*others)

    def _colours_spoken(self, entry: PhraseEntry) -> Words:
        """The colours that the prose gives to things of the entry's forms."""
        subjects = [subject for subject, other in self._said if other.forms & entry.forms]
        subjects += [subject for subject in self._mentions if subject.shapes & entry.about]
        return frozenset(colour for subject in subjects for colour in subject.colours)


def _usual_colours(subject: Subject, entry: PhraseEntry) -> Words:
    """A name tells more than a definition: a Dutch whisper is orange, though most whispers are green."""
    named = [each.colours for each in entries() if each.kind == entry.kind and each.names & subject.names]
    return frozenset().union(*named) or entry.colours
