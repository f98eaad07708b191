"""Lines that are told apart by a text on them, such as "DW", and not by their colour."""

import re
from collections.abc import Sequence

from encoders.formats.drawings.elements import Stroke
from encoders.formats.prose import pointing
from encoders.formats.prose.statements import Statement
from encoders.formats.prose.tables import PhraseEntry, Words
from encoders.model.styles import Mark, Style

_OWN_CLUES = {"", "x", "v", "xv"}
"""Numbers and Roman numerals may lie on a line by chance."""


class Labels:
    """A label may give its line to a sentence, or keep it from one."""

    def __init__(self, styles: Sequence[Style], statements: Sequence[Statement]) -> None:
        self._styles = styles
        marks = [mark for style in styles if style.form != "cage" for mark in style.marks]
        texts = [mark for mark in marks if _letters(mark.label) not in _OWN_CLUES]
        self._on_marks = {
            style.name: [_tags_of(style) | _written_on(mark, texts) for mark in style.marks]
            for style in pointing.of_shapes(frozenset({"line"}), styles)
        }
        self._kinds: dict[str, set[str]] = {}
        """For each label on a line, the kinds of rule that it may stand for."""
        for label in {label for style in styles for label in self._on(style)}:
            fitting = [each.sense.entry for each in statements if _stands_for(label, each)]
            self._kinds[label] = {entry.kind for entry in fitting if entry}

    def choose(self, statement: Statement, entry: PhraseEntry, pointed_at: list[Style]) -> list[Style]:
        """The styles that a statement is about, given those that its other words point at."""
        subject = statement.sense.subject
        if "line" not in entry.forms:
            return pointed_at
        own = {
            label for label, kinds in self._kinds.items() if len(kinds) == 1 and _stands_for(label, statement)
        }
        if own:
            lines = (
                pointed_at if subject.colours else pointing.candidates(entry, subject.shapes, self._styles)
            )
            return [line for line in lines if all(on and on <= own for on in self._on_marks[line.name])]
        if subject.every:
            return pointed_at
        if subject.colours:
            return [
                line for line in pointed_at if all(self._kinds[on] <= {entry.kind} for on in self._on(line))
            ]
        return [line for line in pointed_at if not self._on(line)]

    def _on(self, style: Style) -> Words:
        return frozenset().union(*self._on_marks.get(style.name, ()))


def _letters(label: str) -> str:
    return re.sub("[^a-z]", "", label.lower())


def _tags_of(style: Style) -> Words:
    """The names of rules that the link itself gives to the strokes."""
    return frozenset(_letters(part.rule_name) for part in style.parts if isinstance(part, Stroke)) - {""}


def _written_on(line: Mark, texts: Sequence[Mark]) -> Words:
    """A text lies on a line if it is in one of its cells, or between two of them."""
    cells = set(line.cells)
    return frozenset(
        _letters(text.label)
        for text in texts
        if text.cells and len(cells.intersection(text.cells)) >= min(len(text.cells), 2)
    )


def _stands_for(label: str, statement: Statement) -> bool:
    """Whether it is the statement's heading, or the start or the initials of the name of its rule."""
    sense = statement.sense
    if not sense.entry or "line" not in sense.entry.forms or sense.role == "remark":
        return False
    names = [name.split("_") for name in sense.subject.names or sense.entry.names]
    spellings = [words for name in names for words in (name, [*name, "line"])]
    return label in statement.heading or any(
        "".join(words).startswith(label) or label == "".join(word[0] for word in words) for words in spellings
    )
