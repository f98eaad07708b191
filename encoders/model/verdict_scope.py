"""What became of a puzzle's input, and so what a verdict on it covers. It words that scope."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from encoders.errors import encodable, printable
from encoders.model.cell import Cells
from encoders.model.fields import cells_in
from encoders.model.frozen import FrozenMap
from encoders.model.rule import Rule
from encoders.model.styles import Guess, Meaning, Style

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\beg\.)(?<!\bie\.)\s+|\n")


class Ignored(NamedTuple):
    """Something in the input that may be a rule, but was not applied."""

    what: str
    cells: Cells = ()
    colour: str = ""
    text: str = ""


TEXT_ONLY = "text-only rule"
"""A rule that tells solvers something, and requires nothing. Unlike what a reader ignored, these are
found afresh whenever the rules change."""


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What was guessed, not applied and not read. What was applied is in the puzzle's rules.

    A reader gives all fields but `guessed` and `unread`. The puzzle works those out from its rules and its
    prose, and adds to `ignored` the rules that are only text.
    """

    ignored: Sequence[Ignored] = ()
    styles: Sequence[Style] = field(default=(), compare=False)
    """What is drawn but has no meaning yet. It is among what is `ignored`."""
    warnings: Sequence[str] = field(default=(), compare=False)
    sentences: Sequence[str] = field(default=(), compare=False)
    """Those that were read and need no rule, such as "Normal sudoku rules apply."."""
    no_rule_guessed: bool = field(default=False, compare=False)
    """Whether a guess found no rule to add. That there is none is then the guess."""
    drawing: Sequence[object] | None = field(default=None, compare=False, repr=False)
    """What a link shows: the rules that it states, and the elements that it draws. Other input has none."""
    guessed: tuple[Guess, ...] = field(default=(), compare=False)
    unread: tuple[str, ...] = field(default=(), compare=False)

    def of(self, rules: Sequence[Rule], rules_text: str, unapplied_texts: Iterable[str]) -> "Reading":
        """The whole reading of a puzzle with these rules, nested ones included, and this prose."""
        read = set(self.sentences).union(*(rule.origin.sentences for rule in rules))
        ignored = [each for each in self.ignored if each.what != TEXT_ONLY]
        ignored += [Ignored(TEXT_ONLY, text=text) for text in unapplied_texts if text]
        return replace(
            self,
            ignored=tuple(each._replace(text=encodable(each.text)) for each in ignored),
            guessed=tuple(dict.fromkeys(guess_behind(rule) for rule in rules if rule.origin.guessed)),
            unread=tuple(sentence for sentence in sentences(rules_text) if sentence not in read),
        )

    @property
    def is_guess(self) -> bool:
        return bool(self.guessed) or self.no_rule_guessed

    @property
    def not_applied(self) -> tuple[str, ...]:
        """What is `ignored`, counted, as in "3 drawn lines". Keys and scripts are named."""
        named = (
            f"{each.what} ({each.text[:40]})" if not each.cells and each.text else each.what
            for each in self.ignored
        )
        return tuple(f"{n} {what if n == 1 else _plural(what)}" for what, n in Counter(named).items())

    def scoped(self, words: str) -> str:
        """A verdict with its scope. One line holds it all, since a puzzle of a collection gets no more."""
        gaps = []
        if self.ignored:
            gaps.append(f"not applied: {', '.join(self.not_applied)}")
        if self.unread:
            noun = "sentence" if len(self.unread) == 1 else "sentences"
            gaps.append(f"not read: {len(self.unread)} {noun} of prose")
        if self.is_guess:
            if self.styles:
                gaps.append(f"no meaning for: {', '.join(style.name for style in self.styles)}")
            guesses = ", ".join(map(str, self.guessed)) or "no further rule"
            return "; ".join([f"{words}, under a guess at the rules: {guesses}", *gaps])
        if gaps:
            return "; ".join([f"{words}, under the rules that were read", *gaps])
        return words

    def lists(self) -> dict[str, Sequence[str]]:
        """The scope in full, by heading. Empty lists are left out."""
        guesses = [guess.with_reason() for guess in self.guessed]
        lists = {
            "guessed": guesses or (["no further rule"] if self.is_guess else []),
            "not applied": self.not_applied,
            "no meaning for": [style.name for style in self.styles],
            "not read": self.unread,
        }
        return {heading: items for heading, items in lists.items() if items}

    def notes(self) -> list[str]:
        """The same lists with one line for each item, whatever the puzzle's texts hold."""
        return [printable(f"{heading}: {item}") for heading, items in self.lists().items() for item in items]

    def warnings_for(self, product: str) -> list[str]:
        """For something that is made from the puzzle, such as "picture", and may not be what was meant."""
        if self.is_guess or self.ignored:
            return [*self.warnings, self.scoped(f"the {product} was made")]
        return list(self.warnings)

    def to_json(self) -> dict[str, Any]:
        return {
            "ignored": list(self.not_applied),
            "unread": list(self.unread),
            "guessed": [guess.to_json() for guess in self.guessed],
        }


class HasReading:
    """A result that states its scope."""

    if TYPE_CHECKING:

        @property
        def reading(self) -> Reading: ...

    @property
    def ignored(self) -> tuple[str, ...]:
        """What the input held that might be a rule but was not applied."""
        return self.reading.not_applied

    @property
    def unread(self) -> tuple[str, ...]:
        """The sentences of the puzzle's prose that no rule states. Any of them may be a further rule."""
        return self.reading.unread

    @property
    def guessed(self) -> tuple[Guess, ...]:
        """What a guess took for what."""
        return self.reading.guessed


def guess_behind(rule: Rule) -> Guess:
    """It is told from the rule itself, so it stays true when someone edits the rule."""
    origin = rule.origin
    while origin.style and rule.parts():  # Lines that cross become a choice among rules of the guessed kind.
        rule = rule.parts()[0]
    values = {each.key: value for each, value in rule.field_values()}
    settings = {key: value for key, value in values.items() if key in origin.settings and _is_setting(value)}
    reason = next(iter((*origin.partly, *origin.sentences)), "")
    return Guess(origin.style, Meaning(rule.kind, FrozenMap(settings)), reason)


def _is_setting(value: object) -> bool:
    return value is not None and not any(cells_in(value))


def sentences(text: str) -> list[str]:
    """A sentence ends at a full stop or at the end of a line. One without a letter or digit is left out."""
    # Editors leave line breaks written out, and setters end sentences inside brackets or with no space.
    text = re.sub(r"(?<=[a-z0-9)][.!?])(?=[A-Z][a-z]{2})", " ", text)
    text = text.replace("\\n", "\n").replace(".) ", ".)\n")
    pieces = (piece.strip() for piece in _SENTENCE_END.split(text))
    return [piece for piece in pieces if re.search(r"\w", piece)]


def sentences_in(texts: Iterable[str]) -> tuple[str, ...]:
    """The sentences that a file lists, cut as those of its prose are."""
    return tuple(sentence for text in texts for sentence in sentences(encodable(text)))


def _plural(what: str) -> str:
    return re.sub(r"(?= between| of the| \(|$)", "s", what, count=1)
