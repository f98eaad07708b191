"""What the sentences say, each read in the light of those before it. The drawing plays no part yet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from encoders.formats.prose.clauses import (
    Clause,
    Sense,
    Subject,
    clauses_in,
    is_title,
    own_colours,
    subject_in,
)
from encoders.formats.prose.tables import PhraseEntry, Words, entries, names, tells_of_a_rule, vocabulary
from encoders.formats.prose.words import canonical, is_example, words_in
from encoders.model.verdict_scope import sentences

_BRACKETS = re.compile(r"\([^()]{12,}\)")
"""Shorter ones give a colour or a shape, and longer ones mostly explain."""

_LONGEST = 600
"""A part of a sentence with more characters is not read."""


@dataclass(frozen=True)
class Statement:
    """A clause with its whole subject, which it may take from an earlier one."""

    sentence: str
    senses: Sequence[Sense]
    """Only a remark has several: one for each rule of which it is true."""
    heading: Words = frozenset()
    """The words of its heading, if that is a name of the setter's own."""

    @property
    def sense(self) -> Sense:
        return self.senses[0]


@dataclass(frozen=True)
class Gap:
    """Words that were not understood, and the subject that was current when they came."""

    sentence: str
    words: Sequence[str]
    topic: Subject


@dataclass
class Prose:
    sentences: list[str]
    statements: list[Statement] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)


@dataclass(frozen=True)
class _Topic:
    """What was last spoken of, and the kinds that it may have. After a heading these are not yet known."""

    subject: Subject = field(default_factory=Subject)
    kinds: Words = frozenset()
    is_heading: bool = False
    """Whether it ended with a colon, so that the next line goes on with the same sentence."""


_Read = tuple[list[Clause], str, _Topic]
"""The clauses of a part of a sentence, a heading that was not understood, and the topic after them."""


def read_prose(text: str, by_gist: bool) -> Prose:
    """With `by_gist`, a sentence that cannot be read whole may still make a statement. It stays a gap."""
    prose = Prose(sentences(text))
    topic, is_following = _Topic(), True
    lead: list[str] = []  # "Eg." may have been taken for a sentence.
    spoken_of: set[str] = set()
    before = ""
    for sentence in prose.sentences:
        for written in re.split("(?i)(?<!either);", sentence):
            part = canonical(written)
            words = words_in(part)
            things = _things_in(words)
            if not words or (is_following and things <= spoken_of and is_example([*lead, *words])):
                lead = words if words == ["eg"] else []
                continue
            spoken_of |= things
            context = topic if is_following else _Topic()
            whole = _read_part(part, context, by_gist=False)
            read = _with_gist(whole, part, before, context) if by_gist else whole
            before = part
            is_following = read is not None
            if read:
                clauses, label, topic = read
                prose.statements += [
                    Statement(sentence, clause, frozenset(words_in(label))) for clause in clauses
                ]
                if label or read is not whole:
                    prose.gaps.append(Gap(sentence, (), Subject()))
            else:
                lead = []
                if by_gist:
                    prose.statements += [
                        Statement(sentence, clause) for clause in _main_clauses(written, context)
                    ]
                prose.gaps.append(Gap(sentence, words, topic.subject))
                if (subject := subject_in(words)).shapes:
                    topic = _Topic(subject)
    return prose


def _things_in(words: Iterable[str]) -> set[str]:
    """The shapes and rules that the words speak of. An example that brings up a new one is more than that."""
    known = vocabulary()
    return {word for word in words if word in known.shapes or word in names() or word.endswith("_move")}


def _read_part(part: str, topic: _Topic, by_gist: bool) -> _Read | None:
    if len(part) > _LONGEST:
        return None
    for label, heading, body in _ways_to_start(part):
        will_do = partial(_will_do, _topic_of_title(heading) if heading else topic, heading)
        clauses = clauses_in(body, will_do if by_gist else None) if body else []
        if clauses is not None and (read := _in_context(clauses, heading, topic)):
            return read[0], label, replace(read[1], is_heading=part.endswith(":"))
    return None


def _with_gist(whole: _Read | None, part: str, before: str, topic: _Topic) -> _Read | None:
    """A heading that names a rule counts for more than words which suggest another."""
    read, named = whole or _read_part(part, topic, by_gist=True), _by_heading(part)
    if named and not (read and _kinds_in(named[0]) <= _kinds_in(read[0])):
        return named
    return read or _with_part_before(part, before)


def _main_clauses(written: str, topic: _Topic) -> list[Clause]:
    """What a part defines without its asides, up to a clause that is not understood and is no proviso."""
    part = canonical(_BRACKETS.sub(_without_aside, written))
    going_on = vocabulary().going_on
    for cut in reversed(list(re.finditer("[,:]|$", part))):
        start, rest = part[: cut.start()], part[cut.end() :]
        if rest and (going_on.match(start) or going_on.match(rest)):
            continue
        if read := _read_part(start, topic, by_gist=True):
            return [senses for senses in read[0] if senses[0].role == "definition"]
    return []


def _without_aside(brackets: re.Match[str]) -> str:
    """A proviso stays. In brackets, "not" mostly tells one drawing from another."""
    start = vocabulary().going_on.match(canonical(brackets[0]))
    return brackets[0] if start and start[0] != "not" else " "


def _kinds_in(clauses: Sequence[Clause]) -> set[str]:
    return {senses[0].entry.kind for senses in clauses if senses[0].entry and senses[0].role != "remark"}


def _will_do(topic: _Topic, heading: Subject | None, gist: Sense) -> bool:
    """A gist must name its shape or its rule, unless it goes on about the rule that was last spoken of."""
    assert gist.entry
    if gist.entry.kind in topic.kinds:
        return True
    if heading and heading.names:
        return False
    says_what = gist.subject.shapes or gist.subject.names or not gist.entry.about
    return gist.role != "remark" and bool(says_what)


def _with_part_before(part: str, before: str) -> _Read | None:
    """A rule may take two sentences: one says what a segment is, and the next that their sums agree."""
    both = " ".join(words_in(f"{before} {part}"))
    is_new = before and not _read_part(before, _Topic(), by_gist=True)
    return _read_part(both, _Topic(), by_gist=True) if is_new else None


def _by_heading(part: str) -> _Read | None:
    """A heading that names a rule gives it to the shapes that follow, whatever else is said of them."""
    head, colon, body = part.partition(":")
    words, said = words_in(head), words_in(body)
    words = [word for word in words if is_title([word]) or tells_of_a_rule(word)]
    if not (colon and subject_in(words).names and is_title(words)):
        return None
    takes_back = vocabulary().taking_back.intersection(said)
    clauses = None if takes_back else clauses_in(" ".join(words))
    if not clauses or len(clauses) > 1:
        return None
    senses = []
    for sense in clauses[0]:
        if sense.entry and _may_be_of(sense.entry, said):
            colours = sense.subject.colours or own_colours(sense.entry, " ".join(said))
            senses.append(replace(sense, subject=replace(sense.subject, colours=colours)))
    read = _in_context([tuple(senses)], None, _Topic())
    return read and (read[0], "", read[1])


def _may_be_of(entry: PhraseEntry, words: Sequence[str]) -> bool:
    """Setters lend a name to rules of their own. Then the words have another shape, or lack the key word."""
    if entry.about:
        shapes = subject_in(words).shapes
        return not shapes or not shapes.isdisjoint(entry.about)
    return not (entry.gist and words) or bool(entry.gist[0].search(" ".join(words)))


def _ways_to_start(part: str) -> Iterator[tuple[str, Subject | None, str]]:
    """A label, the subject of a heading, and the rest."""
    head, colon, body = part.partition(":")
    words = words_in(head)
    if colon and is_title(words):
        subject = subject_in(words)
        if not body and subject.names and subject.colours:
            yield "", None, head
        yield "", subject, body
    yield "", None, part.rstrip(":")
    is_plain = vocabulary().qualifiers.isdisjoint(words) and not re.search(
        r" [0-9]|\b(?:not|if|along|row|column|box)\b|^in ", head
    )
    if body and len(words) <= 5 and is_plain:
        # A setter's own name for a rule. What follows is applied, but the sentence is not called read.
        yield head, subject_in(words), body


def _in_context(
    clauses: Sequence[Clause], heading: Subject | None, topic: _Topic
) -> tuple[list[Clause], _Topic] | None:
    is_headed = heading is not None or topic.is_heading
    if heading:
        topic = _topic_of_title(heading)
    chosen = []
    for place, clause in enumerate(clauses):
        senses = _choose(clause, topic, is_same_sentence=place > 0 or is_headed)
        if not senses:
            return None
        chosen.append(senses)
        first = senses[0]
        if first.entry is None:
            topic = _topic_of_title(first.subject)
        elif first.entry.kind and first.role != "remark":
            topic = _Topic(first.subject, frozenset({first.entry.kind, first.entry.replaces}))
        elif first.subject.shapes and not first.entry.all_given and not first.entry.not_all_given:
            topic = _Topic(first.subject, frozenset(each.entry.kind for each in senses if each.entry))
    return chosen, topic


def _topic_of_title(subject: Subject) -> _Topic:
    named = [entry for entry in entries() if entry.names & subject.names]
    shapes = subject.shapes or frozenset(shape for entry in named for shape in entry.about)
    return _Topic(replace(subject, shapes=shapes), frozenset(entry.kind for entry in named))


def _choose(clause: Clause, topic: _Topic, is_same_sentence: bool) -> Clause:
    """A remark on the topic comes first; then what defines or names a rule; then any other remark."""
    completed = [_completed(sense, topic, is_same_sentence) for sense in clause]
    senses = [sense for sense in completed if sense]
    remarks = [sense for sense in senses if sense.role == "remark"]
    on_topic = [each for each in remarks if each.entry and each.entry.kind in topic.kinds]
    if on_topic and on_topic[0].subject.colours <= topic.subject.colours:
        return tuple(remarks)
    for role in ("definition", "name", "title"):
        for sense in senses:
            if sense.role == role:
                return (sense,)
    return tuple(remarks)


def _names_of(kind: str) -> Words:
    return frozenset(name for entry in entries() if entry.kind == kind for name in entry.names)


def _completed(sense: Sense, topic: _Topic, is_same_sentence: bool) -> Sense | None:
    """The sense with what its subject leaves to the topic. None if it cannot be meant here."""
    entry, own, earlier = sense.entry, sense.subject, topic.subject
    if entry is None:
        return sense
    is_same_kind = entry.kind in topic.kinds
    if entry.continues and not is_same_kind:
        return None
    if not entry.about:
        is_confined = earlier.shapes and (is_same_sentence or sense.points_back)
        return None if entry.kind and sense.role == "definition" and is_confined else sense
    shared = earlier.shapes & entry.about
    if not own.shapes and not own.names:
        if not shared:
            return None
        own = replace(own, shapes=shared)
    elif (
        not shared
        or (own.shapes and own.shapes.isdisjoint(shared))
        or entry.all_given
        or not (is_same_kind or not topic.kinds or (is_same_sentence and sense.role == "name"))
    ):
        return sense
    if not own.colours:
        own = replace(own, colours=earlier.colours, every=own.every or earlier.every)
    return replace(sense, subject=replace(own, names=own.names or earlier.names & _names_of(entry.kind)))
