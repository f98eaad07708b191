"""Reading back the links that Gridproof writes, from their drawing and prose.

It needs no table of phrases: a rule is taken if we would draw it and word it just as the link does.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from encoders.errors import InputError
from encoders.formats.drawings.elements import LINE, Element
from encoders.formats.links import flagship_marks
from encoders.formats.links.fpuzzles import reader, writer
from encoders.formats.links.proposals import proposals
from encoders.formats.links.sketch import Sketch
from encoders.model.fields import fields_of
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.reading import Ignored, sentences
from encoders.model.rule import Origin, Rule
from encoders.rules import registry
from encoders.rules.in_prose import heading_of, paragraphs
from encoders.rules.stated.named import NamedRule

_MOST_ELEMENTS = 2_000
"""With more, trying each of them as a clue would take seconds."""


class OwnReading(NamedTuple):
    sketch: Sketch
    """With the rules that were found, and without the elements that draw them."""
    other_prose: str


class _Match(NamedTuple):
    rule: Rule
    marks: Counter[Ignored]
    is_named: bool
    """Whether the prose names this very clue, as it does where the picture leaves a doubt."""


def read_own_rules(sketch: Sketch, spoken_for: Collection[object]) -> OwnReading:
    """The elements that are `spoken_for` are left alone."""
    text, layout = sketch.texts.get("rules_text", ""), sketch.layout
    headed = _headed_paragraphs(text) if len(sketch.elements) <= _MOST_ELEMENTS else {}
    stated = set(sketch.rules)
    sketch = _with_flagship_rules(sketch, headed)
    free = defaultdict(list)
    for element in sketch.elements:
        if element not in spoken_for:
            free[_mark_of(element)].append(element)
    matches = [match for kind, words in headed.items() for match in _matches(kind, free, words, text, layout)]
    rules, drawn = _chosen(matches, free, layout)
    sketch = replace(sketch.without(drawn), rules=[*sketch.rules, *_with_clues_together(rules)])

    origins = {}
    for kind in dict.fromkeys(type(rule) for rule in sketch.rules if rule not in stated):
        paragraph = f"{heading_of(kind)}: {headed[kind]}"
        origins[kind] = Origin(guessed=True, sentences=tuple(sentences(paragraph)[:1]))
        if not _rest_of(headed[kind], sketch.rules, layout):
            text = text.replace(paragraph, "")
            sketch = sketch.without([Ignored(reader.UNSTATED, text=kind.kind)])
    rules = [rule if rule in stated else _guessed(rule, origins[type(rule)]) for rule in sketch.rules]
    return OwnReading(replace(sketch, rules=rules), text)


def _guessed(rule: Rule, origin: Origin) -> Rule:
    settings = {each.key for each in fields_of(type(rule)) if getattr(rule, each.name) != each.default}
    return rule.with_origin(origin._replace(settings=frozenset(settings - {"clues"})))


def _headed_paragraphs(text: str) -> dict[type[Rule], str]:
    """The words that follow the name of a kind and a colon."""
    kinds = {heading_of(kind): kind for kind in registry.kinds().values()}
    parts = [line.partition(": ") for line in text.splitlines()]
    return {kinds[heading]: words for heading, _, words in parts if heading in kinds and words}


def _is_worded_in(rule: Rule, words: str, layout: Layout) -> bool:
    return all(line in words for line in rule.prose(layout).splitlines())


def _rest_of(words: str, rules: Sequence[Rule], layout: Layout) -> str:
    lines = {line for rule in rules for line in rule.prose(layout).splitlines()}
    for line in sorted(lines, key=len, reverse=True):
        words = words.replace(line, "")
    return words.strip()


def _with_flagship_rules(sketch: Sketch, headed: Mapping[type[Rule], str]) -> Sketch:
    """These borrow the editor's own clues, which have been read as such by now."""
    for kind, words in headed.items():
        if not any(type(rule) is kind for rule in sketch.rules):
            with suppress(InputError):
                read = flagship_marks.apply(sketch, kind.kind)
                if _is_worded_in(Puzzle(read.layout, read.rules).bound_rules[-1], words, read.layout):
                    sketch = read
    return sketch


def _mark_of(element: Element) -> Ignored:
    """What shows of an element. The text of a line is a hidden tag."""
    mark = element.report
    return mark._replace(text="") if mark.what == LINE else mark


def _matches(
    kind: type[Rule], free: Mapping[Ignored, list[Element]], words: str, text: str, layout: Layout
) -> Iterator[_Match]:
    for rule in proposals(kind, list(free), words, layout):
        if _is_worded_in(rule, words, layout):
            marks = Counter(map(_mark_of, reader.read(writer.picture_of(rule, layout)).elements))
            if marks and _are_free(marks, free):
                yield _Match(rule, marks, rule.in_full(layout) in text)


def _are_free(marks: Counter[Ignored], free: Mapping[Ignored, list[Element]]) -> bool:
    return all(len(free.get(mark, ())) >= count for mark, count in marks.items())


def _chosen(
    matches: Sequence[_Match], free: Mapping[Ignored, list[Element]], layout: Layout
) -> tuple[list[Rule], set[Element]]:
    """The rules that explain the most, and their elements. Marks that fit two kinds equally get neither."""

    def strength(match: _Match) -> tuple[bool, int, int, int]:
        sorts = {mark.what for mark in match.marks}  # A line keeps its circles from a rule of circles alone.
        return match.is_named, len(sorts), match.marks.total(), len(match.rule.prose(layout))

    kinds_of = defaultdict(set)
    for match in matches:
        kinds_of[frozenset(match.marks)].add(match.rule.kind)
    rules, drawn = [], set()
    for match in sorted(matches, key=strength, reverse=True):
        is_clear = match.is_named or len(kinds_of[frozenset(match.marks)]) == 1
        if is_clear and _are_free(match.marks, free):
            rules.append(match.rule)
            drawn.update([free[mark].pop() for mark in match.marks.elements()])
    return rules, drawn


def _with_clues_together(rules: Sequence[Rule]) -> list[Rule]:
    """A named rule holds all its clues, which may share a layer."""
    others = [rule for rule in rules if not isinstance(rule, NamedRule)]
    clues: dict[Any, list[Any]] = defaultdict(list)
    for rule in rules:
        if isinstance(rule, NamedRule):
            empty: dict[str, Any] = {"clues": (), "_names": None}
            clues[replace(rule, **empty)] += vars(rule)["clues"]
    return [*others, *(replace(rule, clues=tables) for rule, tables in clues.items())]


def without_own_words(unread: Sequence[str], puzzle: Puzzle) -> tuple[str, ...]:
    """A sentence is read if we would write it of this puzzle."""
    if not unread:
        return ()
    ours: set[str] = set()
    for heading, words in paragraphs(puzzle).items():
        for sentence in sentences(words):
            ours.update([sentence, *sentences(f"{heading}: {sentence}")])
    return tuple(sentence for sentence in unread if sentence not in ours)
