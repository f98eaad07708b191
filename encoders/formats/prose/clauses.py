"""What a clause may mean by itself. A sense accounts for every word of it, unless it is only the gist."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from encoders.formats.prose import conditions
from encoders.formats.prose.tables import (
    Pattern,
    PhraseEntry,
    Words,
    entries,
    names,
    tells_of_a_rule,
    vocabulary,
)
from encoders.formats.prose.words import words_in

_FACTS = ("lowest", "highest", "size")
_USED = "_"
"""It stands where a phrase was, so that the words around it do not become neighbours."""

_MOST_CLAUSES = 14

_MOST_OTHER_WORDS = 6
_MOST_OTHER_WORDS_IF_UNDRAWN = 2
"""In a gist. A rule that is not drawn has no mark to bear it out."""

Role = Literal["definition", "name", "remark", "title"]


@dataclass(frozen=True)
class Subject:
    """The words that point at something drawn. `every` is for "all lines"."""

    shapes: Words = frozenset()
    colours: Words = frozenset()
    names: Words = frozenset()
    every: bool = False


@dataclass(frozen=True)
class Sense:
    """A clause that defines the rule of `entry`, names it or makes a remark on it. A title has no entry."""

    role: Role
    subject: Subject
    entry: PhraseEntry | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    facts: Sequence[tuple[str, int]] = ()
    points_back: bool = False
    """Whether it says "these digits" or the like, and so may be only about what was last spoken of."""
    count: int | None = None
    """How many marks it says that there are."""
    forbids_repeats: bool = False


Clause = tuple[Sense, ...]
"""The ways to read some words, of which the context chooses one."""


def clauses_in(text: str, by_gist: Callable[[Sense], bool] | None = None) -> list[Clause] | None:
    """The text cut at its commas into the longest clauses that can be read. None if there is no such cut.

    `by_gist` says which gists will do for a clause that cannot be read whole.
    """
    pieces = text.replace(":", ",").split(",")
    if len(pieces) > _MOST_CLAUSES:
        return None
    may_list = is_title(words_in(text))  # Elsewhere "and cages" adds to a rule, and is no title.
    from_here: dict[int, list[Clause]] = {len(pieces): []}
    for start in reversed(range(len(pieces))):
        for end in sorted(from_here, reverse=True):
            clause = " ".join(pieces[start:end])
            senses = _senses(clause, may_list)
            if by_gist and not senses:
                senses = tuple(filter(by_gist, _gists(clause))) or _conditions(clause)
            if senses:
                from_here[start] = [senses, *from_here[end]]
                break
    return from_here.get(0)


def subject_in(words: Sequence[str]) -> Subject:
    present = frozenset(words)
    return Subject(
        shapes=present.intersection(vocabulary().shapes),
        colours=present.intersection(vocabulary().hues),
        names=present & names(),
        every="all" in present and vocabulary().content.isdisjoint(present),
    )


def is_title(words: Sequence[str]) -> bool:
    """Whether the words only name things, as "Killer cages" does."""
    known = vocabulary()
    allowed = (known.harmless - known.content) | known.titles | names()
    return all(word in allowed or word in known.shapes or word in known.hues for word in words)


@lru_cache(maxsize=4096)
def _senses(clause: str, may_be_title: bool) -> Clause:
    words = words_in(clause)
    telling = [word for word in words if word not in vocabulary().harmless]
    subject, text = subject_in(words), " ".join(telling)
    only_names = is_title(words)
    points_back = bool(vocabulary().pointing_back.search(" ".join(words)))
    senses = [
        replace(
            sense,
            points_back=points_back,
            count=2 if entry.two and entry.two.search(" ".join(words)) else None,
            forbids_repeats="no_repeat" in words,
        )
        for entry in entries()
        if (sense := _sense(entry, text, subject, only_names))
    ]
    if may_be_title and not subject.names and _is_one_sort(subject.shapes):
        senses.append(Sense("title", subject))
    return tuple(senses)


@lru_cache(maxsize=4096)
def _gists(clause: str) -> Clause:
    """The rules whose name or key words the clause has, if it has no word that tells of another rule."""
    known = vocabulary()
    words = words_in(known.asides.sub("", clause))
    if known.unlike_killers.search(clause):
        return ()
    subject = subject_in(words)
    text = " ".join(word for word in words if word not in known.harmless)
    senses = []
    for entry in filter(lambda entry: entry.kind, entries()):
        cues = [cue.search(text) for cue in entry.gist]
        role: Role = (
            "definition" if cues and all(cues) else "name" if entry.names & subject.names else "remark"
        )
        numbers = [pair for cue in cues if cue and role == "definition" for pair in _numbers_in(cue)]
        own = {*entry.vocabulary, *entry.about, *entry.names, *known.hues, *(str(n) for _, n in numbers)}
        others = set(text.split()) - own - (entry.remarked if role != "definition" else frozenset())
        most = _MOST_OTHER_WORDS if entry.about else _MOST_OTHER_WORDS_IF_UNDRAWN
        is_near = len(others) <= most and not any(map(tells_of_a_rule, others))
        meant = subject
        if others and role == "definition" and not subject.shapes and ("along" in words or subject.colours):
            meant = replace(subject, shapes=frozenset({"line"}))  # The setter has a word of their own for it.
        if is_near and (sense := _with_numbers(role, entry, text, meant, numbers)):
            senses.append(replace(sense, forbids_repeats="no_repeat" in words))
    return tuple(senses)


@lru_cache(maxsize=4096)
def _conditions(clause: str) -> Clause:
    """The rules of the setter's own that the clause may state, one for each scope."""
    known = vocabulary()
    words = words_in(known.examples.sub("", clause))
    subject = subject_in(words)
    text = " ".join(word for word in words if word not in known.harmless)
    if conditions.may_be_of_only_some(" ".join(words)):
        return ()
    if known.content.isdisjoint(words) and not re.search("sum|total|differ|product|multiple|divisible", text):
        return ()  # "Prime lines" is a name, and says nothing of their digits.
    senses = []
    for scope in conditions.scopes():
        entry = scope.entry
        if len(entry.forms) > 1 and not _is_one_sort(subject.shapes):
            continue
        if not (found := _without_needs(entry, text) if entry.needs else (text, [])):
            continue
        own = {_USED, *entry.about, *own_colours(entry, text)}
        rest = [word for word in _without(found[0], [entry.words]).split() if word not in own]
        require = conditions.expression(scope, dict(found[1]).get("size", 0), rest, words)
        if require and (sense := _with_numbers("definition", entry, text, subject, [])):
            senses.append(replace(sense, settings={"require": require}))
    return tuple(senses)


def _is_one_sort(shapes: Words) -> bool:
    """A line may be a thermometer, but "cages are in circles" is no title."""
    forms = [vocabulary().shapes[shape] for shape in shapes]
    return not forms or bool(frozenset.intersection(*forms))


def _sense(entry: PhraseEntry, text: str, subject: Subject, only_names: bool) -> Sense | None:
    role: Role
    numbers: list[tuple[str, int]] = []
    if definition := _without_needs(entry, text):
        role, (rest, numbers) = "definition", definition
        rest = _without(rest, [*entry.remarks, entry.words])
    else:
        rest = _without(text, entry.remarks)
        is_named = bool(subject.names & entry.names)
        if rest == text and not (is_named and only_names):
            return None
        role = "name" if is_named else "remark"
        if only_names:
            rest = " ".join(word for word in rest.split() if word not in vocabulary().titles)

    accounted = {_USED, *entry.about, *entry.names, *own_colours(entry, text)}
    if "cage" in entry.about:
        accounted.add("killer")
    return _with_numbers(role, entry, text, subject, numbers) if accounted.issuperset(rest.split()) else None


def _with_numbers(
    role: Role, entry: PhraseEntry, text: str, subject: Subject, numbers: Sequence[tuple[str, int]]
) -> Sense | None:
    colours = own_colours(entry, text)
    if len(colours) > 1 and not _is_one_list(text, colours, entry.about):
        return None
    settings: dict[str, object] = {key: number for key, number in numbers if key not in _FACTS}
    if "totals" in settings:
        settings["totals"] = tuple(sorted(number for key, number in numbers if key == "totals"))
    if role == "definition" and (groups := re.findall(r"\bset_([0-9]+)", text)):
        if settings.pop("window", len(groups)) != len(groups):
            return None
        settings["groups"] = tuple(tuple(map(int, group)) for group in groups)
    facts = [*entry.facts.items(), *((key, number) for key, number in numbers if key in _FACTS)]
    own = Subject(subject.shapes & entry.about, colours, subject.names, subject.every)
    if entry.not_all_given:
        own = subject
    return Sense(role, own, entry, {**entry.settings, **settings}, facts)


def _without_needs(entry: PhraseEntry, text: str) -> tuple[str, list[tuple[str, int]]] | None:
    """What the entry's needs leave of the text, and the numbers in them. None if one is missing."""
    if not entry.needs:
        return None
    numbers = []
    for need in entry.needs:
        match = need.search(text)
        if not match:
            return None
        numbers += _numbers_in(match)
        text = f"{text[: match.start()]}{_USED}{text[match.end() :]}"
    return text, numbers


def _numbers_in(match: re.Match[str]) -> list[tuple[str, int]]:
    return [(group.split("_")[0], int(value)) for group, value in match.groupdict().items() if value]


def _without(text: str, patterns: Sequence[Pattern | None]) -> str:
    for pattern in filter(None, patterns):
        text = pattern.sub(_USED, text)
    return text


def own_colours(entry: PhraseEntry, text: str) -> Words:
    """The colours of the entry's subject. In "an arrow's grey circle" there is none."""
    if not entry.about:
        return frozenset()
    words = text.split()
    other_shapes = vocabulary().shapes.keys() - entry.about
    followed = zip(words, [*words[1:], ""], strict=False)
    return frozenset(
        word for word, after in followed if word in vocabulary().hues and after not in other_shapes
    )


def _is_one_list(text: str, colours: Words, shapes: Words) -> bool:
    """As in "red and blue lines", but not in "a red line differs from a blue line"."""
    words = text.split()
    places = [place for place, word in enumerate(words) if word in colours]
    return (colours | shapes).issuperset(words[places[0] : places[-1]])
